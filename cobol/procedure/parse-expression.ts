import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import type { Place } from '../../contracts/user-error.js';
import { UserError } from '../../contracts/user-error.js';
import type { QualifiedName } from '../data/data-item.js';
import { parseLiteral } from '../data/literal.js';
import { inTable } from '../program/item-tree.js';
import type { Names } from '../program/names.js';
import type { Cursor } from '../source/cursor.js';
import { BOUNDARIES } from './keywords.js';
import type { Expression, ProcedureRange, Reference, UserFunction } from './tree.js';

/** Far above what real programs have, and well within the stack. */
export const MAX_NESTING = 400;

/** What every part of the procedure parser shares. */
export interface Parser {
  readonly cursor: Cursor;
  readonly names: Names;
  readonly argumentStarts: Set<number>;
  readonly invoked: Map<UserFunction, Place>;
  readonly isZos: boolean;
  depth: number;
  /** Whether it is in the ON EXCEPTION block of a statement. */
  inException: boolean;
}

export function checkNesting(parser: Parser, further = 0): void {
  if (parser.depth + further <= MAX_NESTING) return;
  throw new UserError(reason('code-nested-too-deep', { limit: MAX_NESTING }), parser.cursor.peek());
}

export function nested<T>(parser: Parser, parse: () => T): T {
  parser.depth += 1;
  checkNesting(parser);
  const result = parse();
  parser.depth -= 1;
  return result;
}

/** Whether an identifier, a literal or a function comes next. */
export function atOperand({ cursor, names }: Parser): boolean {
  const { kind, text } = cursor.peek();
  if (kind === 'number' || kind === 'string') return true;
  return kind === 'word' && (!BOUNDARIES.has(text) || names.defines(text));
}

export function parseQualifiedName(cursor: Cursor, what: Reason): QualifiedName {
  const part = (): string => (cursor.peek().kind === 'number' ? cursor.next().text : cursor.word(what));
  const name = [part()];
  while (cursor.acceptAny('OF', 'IN')) name.push(part());
  return name;
}

export function parseRange(cursor: Cursor): ProcedureRange {
  const what = reason('expected-procedure');
  const first = parseQualifiedName(cursor, what);
  return { first, last: cursor.acceptAny('THRU', 'THROUGH') ? parseQualifiedName(cursor, what) : first };
}

/** Whether the parenthesis that comes next holds a reference modification. */
function atSlice(cursor: Cursor): boolean {
  if (!cursor.at('(')) return false;
  for (let ahead = 1, depth = 1; depth > 0; ahead += 1) {
    const key = cursor.key(ahead);
    if (key === ':' && depth === 1) return true;
    if (key === '.' || cursor.index + ahead >= cursor.tokens.length) return false;
    if (key === '(') depth += 1;
    if (key === ')') depth -= 1;
  }
  return false;
}

function parseSlice(parser: Parser): Reference['slice'] {
  const { cursor } = parser;
  if (!atSlice(cursor)) return undefined;
  cursor.expect('(');
  const start = parseExpression(parser);
  cursor.expect(':');
  const length = cursor.at(')') ? undefined : parseExpression(parser);
  cursor.expect(')');
  return { start, length };
}

function parseList(parser: Parser): Expression[] {
  const { cursor } = parser;
  const list: Expression[] = [];
  if (atSlice(cursor) || !cursor.accept('(')) return list;
  while (!cursor.accept(')')) list.push(parseExpression(parser));
  return list;
}

export function parseReference(parser: Parser): Reference {
  const { cursor, names } = parser;
  const from = cursor.index;
  if (cursor.peek().kind !== 'word' || !atOperand(parser)) cursor.fail(reason('expected-data-name'));
  const name = parseQualifiedName(cursor, reason('expected-data-name'));
  const { item, condition } = names.resolve(name);
  // After an item that is in no table, a parenthesis starts the next argument of a function.
  const subscripts = item && !inTable(item) ? [] : parseList(parser);
  return { kind: 'reference', name, item, condition, subscripts, slice: parseSlice(parser), from, to: cursor.index };
}

function parseFunction(parser: Parser, from: number): Expression {
  const { cursor } = parser;
  const name = cursor.word(reason('expected-function-name'));
  const user = parser.names.userFunction(name);
  if (user) parser.invoked.set(user, cursor.peek(-1));
  const parts = parseList(parser);
  for (const part of parts.slice(1)) parser.argumentStarts.add(part.from);
  const end = cursor.index;
  const opening = { from, to: parts[0]?.from ?? end };
  return { kind: 'function', name, parts, opening, end, slice: parseSlice(parser), user, from, to: cursor.index };
}

/** An identifier, a literal or a function. */
export function parseOperand(parser: Parser): Expression {
  const { cursor, names } = parser;
  const from = cursor.index;
  const isBareFunction = names.isFunction(cursor.key()) && (!cursor.at('LENGTH') || cursor.key(1) === '(');
  if (cursor.accept('FUNCTION') || isBareFunction) return parseFunction(parser, from);
  const register = cursor.key();
  if ((register === 'LENGTH' || register === 'ADDRESS') && !names.defines(register)) {
    cursor.next();
    cursor.accept('OF');
    const parts = [nested(parser, () => parseOperand(parser))];
    return { kind: 'function', name: `${register} OF`, parts, from, to: cursor.index };
  }
  const all = cursor.at('ALL');
  const constant = names.constant(cursor.key(Number(all)));
  if (constant) {
    cursor.index += all ? 2 : 1;
    const literal = all && constant.kind === 'string' ? { ...constant, all } : constant;
    return { kind: 'literal', literal, from, to: cursor.index };
  }
  const isWordAll = cursor.at('ALL', ')');
  const literal = isWordAll ? undefined : parseLiteral(cursor);
  if (literal) return { kind: 'literal', literal, from, to: cursor.index };
  if (!atOperand(parser)) cursor.fail(reason('expected-operand'));
  return parseReference(parser);
}

function parsePrimary(parser: Parser): Expression {
  const { cursor } = parser;
  const from = cursor.index;
  const sign = cursor.acceptAny('+', '-');
  if (sign) {
    const parts = [nested(parser, () => parsePrimary(parser))];
    return { kind: 'arithmetic', operator: sign, parts, from, to: cursor.index };
  }
  if (!cursor.accept('(')) return parseOperand(parser);
  const inner = parseExpression(parser);
  cursor.expect(')');
  return { ...inner, from, to: cursor.index };
}

const PRECEDENCE = [['+', '-'], ['*', '/'], ['**']];

function parseLevel(parser: Parser, level: number): Expression {
  const operators = PRECEDENCE[level];
  if (!operators) return parsePrimary(parser);
  const { cursor } = parser;
  let left = parseLevel(parser, level + 1);
  for (let terms = 1; ; terms += 1) {
    const operator = cursor.acceptAny(...operators);
    if (!operator) return left;
    checkNesting(parser, terms);
    const parts = [left, parseLevel(parser, level + 1)];
    left = { kind: 'arithmetic', operator, parts, from: left.from, to: cursor.index };
  }
}

export function parseExpression(parser: Parser): Expression {
  return nested(parser, () => parseLevel(parser, 0));
}
