// Gives each operand that is a dynamic-length or UTF-8 item the bytes that its text has at that moment.

import { isUtf8 } from '../../contracts/field.js';
import type { DataItem } from '../data/data-item.js';
import type { Print, Rewrite, Rewrites } from '../probes/rewrites.js';
import { type ActionStatement, ARGUMENT_ROLES, isAction } from '../procedure/operands.js';
import type { Expression, FunctionCall, Reference, Span, Statement } from '../procedure/tree.js';
import { expressionsOf, functionsIn, innerExpressions, referencesIn, statementsOf } from '../procedure/walk.js';
import { descendants, isMeasured, itemsOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { Token } from '../source/token.js';
import { DynamicCorrector } from './correct-dynamic.js';
import { isPassedByReference } from './correct-functions.js';
import { correctUtf8 } from './correct-utf8.js';
import { charactersOf } from './item-shape.js';
import { respellMeasuredEntries } from './measured-entries.js';
import type { Named } from './measured-text.js';
import { printContent, printPart } from './measured-text.js';
import { UNICODE_FUNCTIONS } from './wide-code.js';

/**
 * `storage`: the item as it is held, for what knows that form. `text`: a sender. `place`: text that is changed where it
 * lies, or that cobc takes no function for. `unknown`: a use that is not modelled for a dynamic-length item.
 */
type Use = 'storage' | 'text' | 'place' | 'unknown';

const STORED_INTO: Readonly<Record<string, readonly string[]>> = {
  MOVE: ['TO'],
  INITIALIZE: [''],
  CALL: [...ARGUMENT_ROLES, 'RETURNING'],
  ENTRY: ['USING'],
  JSON: ['GENERATE', 'FROM', 'INTO'],
  XML: ['GENERATE', 'FROM'],
};

function useOfOperand({ verb, keywords }: ActionStatement, role: string, item: DataItem): Use {
  if (STORED_INTO[verb]?.includes(role)) return 'storage';
  if (verb === 'STRING' && role === 'INTO') return item.lengthLimit ? 'storage' : 'place';
  if (verb === 'INSPECT')
    return role === '' && !keywords.has('REPLACING') && !keywords.has('CONVERTING') ? 'text' : 'place';
  if (verb === 'UNSTRING') return role === 'INTO' || role === 'DELIMITER' ? 'unknown' : 'text';
  if (['MOVE', 'DISPLAY', 'STRING', 'CALL', 'JSON', 'XML'].includes(verb)) return 'text';
  return ['WRITE', 'REWRITE', 'RELEASE'].includes(verb) && role === 'FROM' && item.lengthLimit ? 'text' : 'unknown';
}

function useOfArgument(call: FunctionCall, argument: Expression, item: DataItem): Use {
  const takesBytes = call.name === 'LENGTH OF' || call.name === 'BYTE-LENGTH';
  if (isPassedByReference(call, argument) || (takesBytes && !item.lengthLimit)) return 'storage';
  return call.name === 'ADDRESS OF' ? 'unknown' : 'text';
}

function holdsDynamic(item: DataItem): boolean {
  return !item.type && descendants(item).some(({ lengthLimit }) => lengthLimit);
}

class MeasuredCorrector {
  private readonly seen = new Set<Expression>();

  constructor(
    private readonly program: Program,
    private readonly rewrites: Rewrites,
    private readonly statement: Statement,
  ) {}

  private doubt(item: DataItem): void {
    this.rewrites.note(isUtf8(item.type) && !item.lengthLimit ? 'utf-8-use' : 'dynamic-length-use', this.statement);
  }

  /** Its name and subscripts, without the parentheses around it. */
  private nameOf({ from, to, slice }: Reference): Span {
    let depth = 0;
    while (this.program.source.tokens[from + depth]?.text === '(') depth += 1;
    return { from: from + depth, to: slice ? slice.start.from - 1 : to - depth };
  }

  /** The subject of an INSPECT that counts nothing. */
  private mayBeEmpty(reference: Reference): boolean {
    const { statement } = this;
    const onlyChanges = isAction(statement, 'INSPECT') && !statement.keywords.has('TALLYING');
    return onlyChanges && statement.operands[0]?.value === reference;
  }

  private respelling(reference: Reference, item: DataItem, use: Use): Rewrite | undefined {
    const { program } = this;
    const named = (print: Print): Named => ({ item, pieces: print(this.nameOf(reference)) });
    const bounds = [reference.slice?.start, reference.slice?.length].filter((bound) => bound !== undefined);
    const printBounds = (print: Print): string[][] => bounds.map((bound) => print(bound));
    if (reference.slice) return (print) => printPart(program, named(print), printBounds(print));
    if (use === 'storage' || (!item.lengthLimit && !charactersOf(item))) return undefined;
    if (use === 'text' && item.lengthLimit) return (print) => printContent(program, named(print));
    return (print) => printPart(program, named(print), [['1']], this.mayBeEmpty(reference));
  }

  private reference(reference: Reference, item: DataItem, use: Use): void {
    const { rewrites, statement } = this;
    // The operands of SQL have no tokens of their own.
    const isInSql = statement.verb === 'EXEC';
    rewrites.note(item.lengthLimit ? 'dynamic-length' : 'utf-8', statement);
    if (isInSql || (use === 'unknown' && item.lengthLimit)) this.doubt(item);
    const rewrite = isInSql ? undefined : this.respelling(reference, item, use);
    if (rewrite) rewrites.replace(reference, rewrite);
  }

  /** The register is the length of the text, unless a SET stores into it. */
  private lengthRegister(call: FunctionCall, whole: Reference, item: DataItem): void {
    const printLength = (print: Print): string[] => printContent(this.program, { item, pieces: print(whole) });
    this.rewrites.replace(call, (print) => ['FUNCTION LENGTH (', ...printLength(print), ')']);
    // A callee would get it in the machine's order of bytes.
    if (this.statement.verb === 'CALL') this.doubt(item);
    for (const subscript of whole.subscripts) this.visit(subscript, () => 'text');
  }

  private visit(expression: Expression, useOf: (item: DataItem) => Use): void {
    if (this.seen.has(expression)) return;
    this.seen.add(expression);
    const [first] = expression.kind === 'function' && expression.name === 'LENGTH OF' ? expression.parts : [];
    if (expression.kind === 'function' && first?.kind === 'reference' && first.item?.lengthLimit && !first.slice) {
      this.lengthRegister(expression, first, first.item);
      return;
    }
    for (const inner of innerExpressions(expression))
      this.visit(inner, (item) => (expression.kind === 'function' ? useOfArgument(expression, inner, item) : 'text'));
    if (expression.kind !== 'reference' || !expression.item) return;
    const { item } = expression;
    if (isMeasured(item)) this.reference(expression, item, useOf(item));
  }

  /** A group that holds a dynamic-length item has other bytes on z/OS. */
  private checkGroups(): void {
    const { statement } = this;
    const operands = statement.kind === 'action' ? statement.operands : [];
    const isPassed = (reference: Reference): boolean =>
      (!isAction(statement, 'MOVE') &&
        operands.some(({ role, value }) => value === reference && STORED_INTO[statement.verb]?.includes(role))) ||
      functionsIn(statement).some((call) => isPassedByReference(call, reference));
    const replaces = isAction(statement, 'INITIALIZE') && statement.keywords.has('REPLACING');
    for (const reference of expressionsOf(statement).flatMap(referencesIn)) {
      const { item } = reference;
      const replaced = item && replaces ? descendants(item).find(isMeasured) : undefined;
      if (replaced) this.doubt(replaced);
      if (item && holdsDynamic(item) && (reference.slice || !isPassed(reference))) this.doubt(item);
    }
  }

  run(): void {
    const { statement } = this;
    this.checkGroups();
    if (statement.kind === 'action') {
      const takesKeys = isAction(statement, 'SORT', 'MERGE', 'START', 'READ', 'WRITE', 'REWRITE', 'RELEASE');
      for (const { role, value } of statement.operands) {
        const isPadded = (item: DataItem): boolean => takesKeys && !item.lengthLimit && role !== 'INTO';
        this.visit(value, (item) => (isPadded(item) ? 'storage' : useOfOperand(statement, role, item)));
      }
    }
    // A key of SEARCH ALL must stay as it is.
    const keepsKeys = statement.kind === 'search' && statement.all;
    for (const expression of expressionsOf(statement))
      this.visit(expression, (item) => (keepsKeys && !item.lengthLimit ? 'storage' : 'text'));
  }
}

function hasMeasuredText(program: Program): boolean {
  const isSign = ({ kind, text, prefix }: Token): boolean =>
    prefix === 'U' || (kind === 'word' && UNICODE_FUNCTIONS.includes(text));
  const { parent, procedure, source } = program;
  return (
    itemsOf(program).some(isMeasured) ||
    procedure.invoked.size > 0 ||
    source.tokens.some(isSign) ||
    (!!parent && hasMeasuredText(parent))
  );
}

export function correctMeasured(program: Program, rewrites: Rewrites): void {
  if (!hasMeasuredText(program)) return;
  respellMeasuredEntries(program, rewrites);
  const dynamic = new DynamicCorrector(program, rewrites);
  for (const statement of statementsOf(program.procedure)) {
    new MeasuredCorrector(program, rewrites, statement).run();
    dynamic.statement(statement);
    correctUtf8(program, rewrites, statement);
  }
}
