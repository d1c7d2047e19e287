// cobc is given national and double-byte items as text of the same size. This makes statements count in characters.

import type { Print, Rewrites } from '../probes/rewrites.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { type ActionStatement, operandsAfter, receiversOf } from '../procedure/operands.js';
import type { Expression, Reference, Statement, Test } from '../procedure/tree.js';
import { expressionsOf, partsOf, statementsOf } from '../procedure/walk.js';
import { descendants, itemsOf, lineage } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { tokenAt } from './entry-tokens.js';
import { hostCall, hostFunction } from './host-calls.js';
import { CCSID, ccsidOf } from './item-shape.js';
import { subjectOf } from './literal-uses.js';
import { printTranscoded } from './measured-text.js';
import {
  codeOf,
  codeOfItem,
  dbcsCode,
  hasWideText,
  isUtf16,
  NATIONAL,
  TEXT,
  UNICODE_FUNCTIONS,
  type WideCode,
} from './wide-code.js';
import { LONGEST_LITERAL } from './wide-literals.js';

type Call = Extract<Expression, { kind: 'function' }>;

const TAKE_BYTES = ['LENGTH OF', 'BYTE-LENGTH', 'ADDRESS OF', 'HEX-OF', 'BIT-OF', ...UNICODE_FUNCTIONS];
/** The bits for the ends that TRIM works on. */
const ENDS: Readonly<Record<string, number>> = { LEADING: 1, TRAILING: 2 };

/** An operand in another code. With a receiver, it is cut or padded to fit that. */
export function converted(
  program: Program,
  from: WideCode,
  to: WideCode,
  ...operands: (readonly string[])[]
): string[] {
  return hostFunction('convert', [from, to], [`"${program.encoding}"`], ...operands);
}

function repeats(operand: Expression): boolean {
  const literal = operand.kind === 'literal' ? operand.literal : undefined;
  return literal?.kind === 'figurative' || (literal?.kind === 'string' && literal.all);
}

/** The most bytes that an operand can have in a wide code. */
function wideSize(program: Program, operand: Expression): number {
  const factor = codeOf(program, operand) === TEXT ? 2 : 1;
  if (operand.kind === 'reference') return factor * (operand.item?.size ?? 0);
  if (operand.kind === 'literal') return operand.literal.kind === 'string' ? factor * operand.literal.bytes.length : 0;
  if (operand.kind === 'function' && operand.user) return factor * (operand.user.signature?.result.size ?? 0);
  return Math.max(0, ...operand.parts.map((part) => wideSize(program, part)));
}

function isDoubleByteTest(test: Test): test is Test & { kind: 'class' } {
  return test.kind === 'class' && (test.name === 'DBCS' || test.name === 'KANJI');
}

class WideCorrector {
  constructor(
    private readonly program: Program,
    private readonly rewrites: Rewrites,
    private readonly statement: Statement,
  ) {}

  private codeOf(operand: Expression | undefined): WideCode {
    return codeOf(this.program, operand);
  }

  private doubt(): void {
    this.rewrites.note('wide-text-use', this.statement);
  }

  private convert(operand: Expression, to: WideCode): void {
    this.rewrites.replace(operand, (print) => converted(this.program, this.codeOf(operand), to, print(operand)));
  }

  private toText(operand: Expression): void {
    if (isUtf16(this.codeOf(operand))) this.convert(operand, TEXT);
  }

  private slice({ slice }: Reference): void {
    if (!slice) return;
    const { start, length } = slice;
    this.rewrites.replace({ from: start.from - 1, to: (length?.to ?? start.to + 1) + 1 }, (print) => {
      const size = length ? ['2 * (', ...print(length), ')'] : [];
      return ['( 2 * (', ...print(start), ') - 1 :', ...size, ')'];
    });
  }

  /** NATIONAL-OF or DISPLAY-OF with a CCSID, or of UTF-8. */
  private transcoded(name: string, text: Expression, ccsid: Expression | undefined): (print: Print) => string[] {
    const { program } = this;
    const own = [String(ccsidOf(program, text))];
    if (name === 'DISPLAY-OF')
      return (print) => printTranscoded(program, own, ccsid ? print(ccsid) : [String(CCSID.own)], print(text));
    return (print) => printTranscoded(program, ccsid ? print(ccsid) : own, [String(CCSID.utf16)], print(text));
  }

  /** What stands for a function, up to its closing parenthesis. */
  private respeltCall({ name, parts: [first, second] }: Call): ((print: Print) => string[]) | undefined {
    if (!first) return undefined;
    const code = this.codeOf(first);
    if (name === 'NATIONAL-OF' || name === 'DISPLAY-OF') {
      if (second || ccsidOf(this.program, first) === CCSID.utf8) return this.transcoded(name, first, second);
      return (print) => converted(this.program, code, name === 'NATIONAL-OF' ? NATIONAL : TEXT, print(first));
    }
    const isWideLiteral =
      first.kind === 'literal' && /^[NG]$/.test(this.program.source.tokens[first.from]?.prefix ?? '');
    if (name === 'LENGTH' && (code !== TEXT || isWideLiteral)) {
      const bytes = (print: Print): string[] =>
        code === TEXT ? converted(this.program, TEXT, NATIONAL, print(first)) : print(first);
      return (print) => ['FUNCTION INTEGER ( FUNCTION LENGTH (', ...bytes(print), ') / 2 )'];
    }
    if (code === TEXT) return undefined;
    if (name === 'REVERSE') return (print) => hostFunction('reverse', [], print(first));
    const ends = ENDS[second?.kind === 'reference' ? (second.name[0] ?? '') : ''] ?? 3;
    if (name === 'TRIM') return (print) => hostFunction('trim', [code, ends], print(first));
    const changesCase = name.endsWith('ER-CASE') && code === NATIONAL;
    return changesCase
      ? (print) => hostFunction('letterCase', [Number(name === 'UPPER-CASE')], print(first))
      : undefined;
  }

  private call(call: Call): void {
    const { tokens } = this.program.source;
    const { name, parts } = call;
    if (call.user) return;
    const rewrite = this.respeltCall(call);
    if (rewrite) {
      const nameAt = (parts[0]?.from ?? 0) - 2;
      const to = (parts.at(-1)?.to ?? 0) + 1;
      this.rewrites.replace({ from: nameAt - Number(tokens[nameAt - 1]?.text === 'FUNCTION'), to }, rewrite);
      const isSliced = to < call.to && tokens[to]?.text === '(';
      if (isSliced && this.codeOf(call) !== TEXT) this.doubt();
    } else if (name.includes('NUMVAL')) for (const part of parts) this.toText(part);
    else if (!TAKE_BYTES.includes(name) && parts.some((part) => this.codeOf(part) !== TEXT)) this.doubt();
  }

  /** The code in which two operands are compared. Nothing is converted for a group. */
  private commonCode(sides: readonly Expression[]): WideCode {
    const codes = sides.map((side) => this.codeOf(side));
    const isGroup = (side: Expression): boolean =>
      side.kind === 'reference' && !side.slice && !!side.item && !side.item.type && !side.item.national;
    if (sides.some(isGroup)) return TEXT;
    return codes.includes(NATIONAL) ? NATIONAL : Math.max(...codes);
  }

  /** In SEARCH ALL, a key must stay as it is. */
  private isKey(operand: Expression): boolean {
    const table = this.statement.kind === 'search' && this.statement.all ? this.statement.table.item : undefined;
    return operand.kind === 'reference' && !!operand.item && !!table && lineage(operand.item).includes(table);
  }

  /** Both sides get one code and one size. An abbreviated condition prints its subject once, so one size serves all. */
  private comparisons(): void {
    const wanted = new Map<Expression, WideCode>();
    for (const test of comparisonsOf(this.statement)) {
      if (isDoubleByteTest(test) && isUtf16(dbcsCode(this.program))) this.doubt();
      if (test.kind === 'class' && test.name !== 'OMITTED') this.toText(test.subject);
      // The comparisons of a condition name have literals of the right size.
      if (test.kind !== 'relation' || test.right.from === test.right.to) continue;
      const sides = [test.left, test.right];
      const code = this.commonCode(sides);
      for (const side of code === TEXT ? [] : sides) wanted.set(side, code);
      if (code === TEXT) this.blankGroup(test.left, test.right);
    }
    const keys = [...wanted.keys()].filter((side) => this.isKey(side));
    const size = Math.max(
      0,
      ...(keys.length > 0 ? keys : [...wanted.keys()]).map((side) => wideSize(this.program, side)),
    );
    for (const [side, code] of wanted) {
      if (repeats(side) || this.isKey(side)) continue;
      const operands = (print: Print) => [[`"${this.program.encoding}"`], print(side)];
      this.rewrites.replace(side, (print) =>
        hostFunction('compared', [this.codeOf(side), code, size], ...operands(print)),
      );
    }
  }

  /** In EBCDIC a double-byte space is two spaces, so a group of blank DBCS items is equal to SPACES. */
  private blankGroup(group: Expression, other: Expression): void {
    const isSpace = other.kind === 'literal' && other.literal.kind === 'figurative' && other.literal.name === 'SPACE';
    const items = group.kind === 'reference' && group.item ? descendants(group.item) : [];
    if (!isSpace || this.isKey(group) || !items.some(({ type }) => type?.kind === 'dbcs')) return;
    this.rewrites.replace(group, (print) => hostFunction('singleSpaces', [dbcsCode(this.program)], print(group)));
  }

  /** The host runs the statement on copies that have one byte for each character. */
  private characters(statement: ActionStatement, subject: Expression): void {
    const code = this.codeOf(subject);
    const { tokens } = this.program.source;
    const isInspect = statement.verb === 'INSPECT';
    const isCounter = ({ to }: Expression): boolean => tokens[to]?.text === 'FOR';
    for (const { role, value } of statement.operands) {
      const own = this.codeOf(value);
      const isNumber = value.kind === 'reference' && !value.slice && 'digits' in (value.item?.type ?? {});
      if (value === subject || repeats(value) || isCounter(value) || ['POINTER', 'COUNT', 'TALLYING'].includes(role))
        continue;
      const differs = own !== code && !isNumber && (isUtf16(own) || isUtf16(code));
      // cobc takes a function only as a sender of STRING and UNSTRING, and after CHARACTERS BY, where it wants one byte.
      const takesFunction = isInspect
        ? tokens[value.from - 2]?.text === 'CHARACTERS' && role === 'BY'
        : role !== 'INTO' && role !== 'DELIMITER';
      if (takesFunction && (differs || (isInspect && code !== TEXT))) this.convert(value, code);
      else if (differs) this.doubt();
    }
    if (code === TEXT) return;
    const span = isInspect ? statement : tokenAt(statement.from);
    const after = isInspect ? hostCall('WIDE', [`"${TEXT}"`]) : [];
    this.rewrites.replace(span, (print) => [...hostCall('WIDE', [`"${code}"`]), ...print(span), ...after]);
  }

  private action(statement: ActionStatement): void {
    const subject = subjectOf(statement);
    const operands = statement.operands.map(({ value }) => value);
    const isEdited = ({ item }: Reference): boolean =>
      codeOfItem(this.program, item) !== TEXT && /[B0/]/.test(item?.picture?.replace(/\(\d+\)/g, '') ?? '');
    if (statement.verb === 'MOVE' && receiversOf(statement).some(isEdited)) this.doubt();
    if (subject) this.characters(statement, subject);
    else if (statement.verb === 'DISPLAY') for (const operand of operandsAfter(statement, '')) this.toText(operand);
    else if (['ACCEPT', 'EXEC'].includes(statement.verb) && operands.some((one) => isUtf16(this.codeOf(one))))
      this.doubt();
  }

  run(): void {
    const parts = [...new Set(expressionsOf(this.statement).flatMap(partsOf))];
    if (parts.some((part) => this.codeOf(part) !== TEXT)) this.rewrites.note('wide-text', this.statement);
    // Inner parts first, so that what wraps an operand prints it as it is respelt.
    for (const part of parts.toReversed()) {
      if (part.kind === 'function') this.call(part);
      else if (part.kind === 'reference' && this.codeOf(part) !== TEXT) this.slice(part);
    }
    this.comparisons();
    if (this.statement.kind === 'action') this.action(this.statement);
  }
}

export function correctWide(program: Program, rewrites: Rewrites): void {
  if (!hasWideText(program.source)) return;
  rewrites.writeTests((test, print) =>
    isDoubleByteTest(test)
      ? [...hostFunction('isDoubleByte', [dbcsCode(program)], print(test.subject)), '= "Y"']
      : undefined,
  );
  for (const statement of statementsOf(program.procedure)) new WideCorrector(program, rewrites, statement).run();
  for (const item of itemsOf(program)) {
    const literals = [item.value, ...item.conditions.flatMap(({ values }) => values.map(({ from }) => from))];
    const isShort = item.size > LONGEST_LITERAL && literals.some((one) => one?.kind === 'string' && !one.all);
    if (isShort && codeOfItem(program, item) !== TEXT) rewrites.note('wide-text-use');
  }
}
