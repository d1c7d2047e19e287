import type { Mutation } from '../../contracts/mutant.js';
import { powerOfTen } from '../../records/decimal.js';
import { formatDecimal } from '../../records/number.js';
import { isCommand } from '../cics/commands.js';
import type { Literal } from '../data/data-item.js';
import { ARITHMETIC_VERBS, decimalType, isCorresponding } from '../procedure/arithmetic.js';
import { impliedLiteral } from '../procedure/conditions.js';
import { isAction, receiversOf } from '../procedure/operands.js';
import type { Condition, Expression, Reference, Relation, Span, Statement } from '../procedure/tree.js';
import { blocksOf, partsOf, statementsIn } from '../procedure/walk.js';
import { isMeasured } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { computesOf } from '../semantics/lower.js';
import { type Value, valuesIn } from '../semantics/value.js';
import { isSql } from '../sql/sql-call.js';

/** Tokens from `from` up to `to` give way to a literal, or to text. */
export interface Substitution {
  readonly from: number;
  readonly to: number;
  readonly by: Literal | string;
}

/** A mutation, and the tokens that it changes. */
export interface Change extends Mutation {
  readonly span: Span;
}

export interface ConditionChange {
  readonly condition: Condition;
  readonly change: Change;
}

export type StatementChange = { readonly change: Change } & (
  | { readonly kind: 'substitute'; readonly substitution: Substitution }
  | { readonly kind: 'drop' }
  /** The receiver loses its highest digit. */
  | { readonly kind: 'narrow'; readonly receiver: Expression; readonly modulus: string }
  /** The receiver loses its last character. */
  | { readonly kind: 'shorten'; readonly receiver: Expression; readonly size: number }
);

const NEIGHBOURS: Record<Relation, Relation> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>', '=': '<>', '<>': '=' };
const OPPOSITES: Record<string, string> = { '+': '-', '-': '+', '*': '/', '/': '*' };
const DROPPED_SQL = ['INSERT', 'UPDATE', 'DELETE', 'MERGE', 'COMMIT', 'ROLLBACK'];
const DROPPED_COMMANDS = ['WRITE', 'REWRITE', 'DELETE', 'WRITEQ TD', 'WRITEQ TS', 'SYNCPOINT', 'LINK', 'START'];
const DROPPED = [
  ...ARITHMETIC_VERBS,
  'MOVE',
  'SET',
  'INITIALIZE',
  'STRING',
  'UNSTRING',
  'INSPECT',
  'DISPLAY',
  'CALL',
  'WRITE',
  'REWRITE',
  'DELETE',
  'RELEASE',
];

function shown(literal: Literal): string {
  return literal.kind === 'number'
    ? formatDecimal(literal.value, literal.scale)
    : literal.kind === 'string'
      ? `'${literal.bytes.replace(/[^ -~]/g, '?').slice(0, 20)}'`
      : literal.name;
}

/** A number one unit more, or text with another first character. */
function nextTo(literal: Literal): Literal | undefined {
  if (literal.kind === 'number') return { ...literal, value: literal.value + 1n };
  if (literal.kind !== 'string' || literal.all || !/^[ -~]/.test(literal.bytes)) return undefined;
  const [first = ''] = literal.bytes;
  return {
    ...literal,
    bytes: (/\d/.test(first) ? String((Number(first) + 1) % 10) : first === 'Q' ? 'R' : 'Q') + literal.bytes.slice(1),
  };
}

function literalChange(span: Span, from: Literal, to: Literal): Change {
  return { operator: 'replace-literal', span, from: shown(from), to: shown(to) };
}

/** From the first operand of a condition to its last. */
function operandSpan(condition: Condition): Span {
  switch (condition.kind) {
    case 'not':
      return operandSpan(condition.condition);
    case 'and':
    case 'or':
      return { from: operandSpan(condition.left).from, to: operandSpan(condition.right).to };
    case 'relation':
      return { from: condition.left.from, to: condition.right.to };
    case 'class':
      return condition.subject;
    case 'name':
      return condition.reference;
  }
}

/** Each condition that differs from this one in one operator or constant. */
export function conditionChanges(condition: Condition): ConditionChange[] {
  const span = operandSpan(condition);
  switch (condition.kind) {
    case 'not':
      return conditionChanges(condition.condition).map((inner) => ({
        ...inner,
        condition: { kind: 'not', condition: inner.condition },
      }));
    case 'and':
    case 'or': {
      const other = condition.kind === 'and' ? 'or' : 'and';
      return [
        {
          condition: { ...condition, kind: other },
          change: { operator: 'replace-connective', span, from: condition.kind.toUpperCase(), to: other.toUpperCase() },
        },
        ...conditionChanges(condition.left).map((inner) => ({
          ...inner,
          condition: { ...condition, left: inner.condition },
        })),
        ...conditionChanges(condition.right).map((inner) => ({
          ...inner,
          condition: { ...condition, right: inner.condition },
        })),
      ];
    }
    case 'relation': {
      const { operator, right } = condition;
      const changes: ConditionChange[] = [
        {
          condition: { ...condition, operator: NEIGHBOURS[operator] },
          change: { operator: 'replace-relation', span, from: operator, to: NEIGHBOURS[operator] },
        },
      ];
      const literal = right.kind === 'literal' && nextTo(right.literal);
      if (literal)
        changes.push({
          condition: { ...condition, right: impliedLiteral(literal) },
          change: literalChange(right, right.literal, literal),
        });
      return changes;
    }
    default: {
      const [name = ''] = condition.kind === 'name' ? condition.reference.name : [condition.name];
      const change: Change = { operator: 'negate-test', span, from: name, to: `NOT ${name}` };
      return [{ condition: { kind: 'not', condition }, change }];
    }
  }
}

function valueChanges(value: Expression, { source }: Program): StatementChange[] {
  const substitute = (change: Change, substitution: Substitution): StatementChange[] => [
    { kind: 'substitute', change, substitution },
  ];
  return (value.kind === 'reference' ? [] : partsOf(value)).flatMap((part) => {
    const literal = part.kind === 'literal' && part.to === part.from + 1 && nextTo(part.literal);
    if (literal)
      return substitute(literalChange(part, part.literal, literal), {
        from: part.from,
        to: part.to,
        by: literal,
      });
    const [left, right] = part.kind === 'arithmetic' ? part.parts : [];
    const operator = (left && right && source.tokens[left.to]?.text) ?? '';
    const by = OPPOSITES[operator];
    if (!left || !by) return [];
    const span = { from: left.to, to: left.to + 1 };
    return substitute({ operator: 'replace-arithmetic', span, from: operator, to: by }, { ...span, by });
  });
}

function mayHaveMoreDecimals(value: Value, scale: number): boolean {
  return (
    value.places.decimals > scale ||
    valuesIn(value).some((part) => part.kind === 'operation' && ['/', '**'].includes(part.operator))
  );
}

/** A port can only get the size of a receiver wrong where the operands can fill it. */
function sizeChanges(receiver: Reference, sources: readonly Expression[]): StatementChange[] {
  const [name = ''] = receiver.name;
  const { item, slice } = receiver;
  const [source] = sources;
  if (item?.type?.kind === 'text' && !slice && !item.justified && !isMeasured(item)) {
    const isFilled = source?.kind === 'reference' && !source.slice && (source.item?.size ?? 0) >= item.size;
    if (!isFilled || item.size <= 1) return [];
    const to = `${name}(1:${item.size - 1})`;
    const change: Change = { operator: 'lose-last-character', span: receiver, from: name, to };
    return [{ kind: 'shorten', change, receiver, size: item.size }];
  }
  const type = decimalType(receiver);
  const whole = type && type.kind !== 'edited' ? type.digits - type.scale : 0;
  const isFilled = sources
    .flatMap((value) => (value.kind === 'reference' ? [value] : partsOf(value)))
    .map(decimalType)
    .some((one) => one && one.digits - one.scale >= whole);
  if (!isFilled || whole <= 1) return [];
  const modulus = String(powerOfTen(whole - 1));
  const to = `FUNCTION REM(${name}, ${modulus})`;
  return [
    { kind: 'narrow', change: { operator: 'lose-highest-digit', span: receiver, from: name, to }, receiver, modulus },
  ];
}

function removal(statement: Statement, verb: string): StatementChange {
  return { kind: 'drop', change: { operator: 'drop-statement', span: statement, from: verb, to: '' } };
}

function roundingChange(receiver: Reference, isRounded: boolean): StatementChange {
  if (isRounded) {
    const span = { from: receiver.to, to: receiver.to + 1 };
    const change: Change = { operator: 'drop-rounded', span, from: 'ROUNDED', to: '' };
    return { kind: 'substitute', change, substitution: { ...span, by: '' } };
  }
  const change: Change = { operator: 'add-rounded', span: receiver, from: '', to: 'ROUNDED' };
  return { kind: 'substitute', change, substitution: { from: receiver.to, to: receiver.to, by: 'ROUNDED' } };
}

/** Changes of operators, constants, ROUNDED and sizes in one statement, and its removal. */
export function statementChanges(statement: Statement, program: Program): StatementChange[] {
  if (isSql(statement)) {
    const verb = statement.sql.tokens[0]?.text ?? '';
    return DROPPED_SQL.includes(verb) ? [removal(statement, verb)] : [];
  }
  if (isCommand(statement, ...DROPPED_COMMANDS)) return [removal(statement, statement.cics.name)];
  // A change writes its statement out again, and SQL is precompiled only where it stands.
  if (statementsIn(blocksOf(statement)).some(isSql)) return [];
  const isPlainPerform = statement.kind === 'perform' && statement.range !== undefined;
  const drop: StatementChange[] =
    isPlainPerform || isAction(statement, ...DROPPED) ? [removal(statement, statement.verb)] : [];
  if (!isAction(statement, 'MOVE', ...ARITHMETIC_VERBS) || isCorresponding(statement)) return drop;
  const [receiver] = receiversOf(statement);
  const sources = statement.operands
    .filter(({ value }) => !receiversOf(statement).some((one) => one === value))
    .map(({ value }) => value);
  const changes = [...drop, ...sources.flatMap((value) => valueChanges(value, program))];
  if (receiver && !statement.phrase) changes.push(...sizeChanges(receiver, sources));
  const type = decimalType(receiver);
  if (!receiver || !type || statement.verb === 'MOVE') return changes;

  const rounded = statement.operands.some((operand) => operand.value === receiver && operand.rounded);
  const [result] = computesOf(program, statement);
  // A result in floating point is rounded whatever the statement says.
  const hasMoreDecimals = result && !result.value.floatDigits && mayHaveMoreDecimals(result.value, type.scale);
  if (hasMoreDecimals && !statement.keywords.has('MODE') && !statement.keywords.has('REMAINDER')) {
    changes.push(roundingChange(receiver, rounded));
  }
  return changes;
}
