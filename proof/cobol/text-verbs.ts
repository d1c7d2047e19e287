// STRING, UNSTRING and INSPECT.
import { type ActionStatement, operandsAfter } from '../../cobol/procedure/operands.js';
import type { Expression, Operand } from '../../cobol/procedure/tree.js';
import { add } from '../terms/arithmetic.js';
import { and, between, bit, choose, not, or } from '../terms/logic.js';
import { decide, lookUp, small } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import type { ValueMap } from '../terms/tables.js';
import type { Bool, Int } from '../terms/term.js';
import { areSame, type Cells, code, findPattern, fitted, textOf } from '../values/cells.js';
import { whole } from '../values/decimal.js';
import { soleOperand, type Verb } from './data-verbs.js';
import { bytesOf, type Datum, integer, read, repeated, text, write } from './datum.js';
import type { Operands } from './operands.js';

type Worded = Operand & { readonly before: readonly string[] };

/** Each operand with the words that come between it and the one before. */
function withWords(statement: ActionStatement, operands: Operands): Worded[] {
  return statement.operands.map((operand, at) => ({
    ...operand,
    before: operands.wordsBetween(statement.operands[at - 1]?.value.to ?? statement.from, operand.value.from),
  }));
}

/** Where a POINTER points, from 0. Undefined if that is outside the item. */
function startOf(pointer: Expression | undefined, size: number, operands: Operands): number | undefined {
  const position = pointer ? operands.integer(pointer) : 1n;
  return decide(between(position, 1n, BigInt(size))) ? small(position) - 1 : undefined;
}

/** libcob takes the sign out of a signed item before it looks at its characters. */
function charactersOf(datum: Datum): Cells {
  const type = datum.kind === 'bytes' ? datum.type : undefined;
  return type?.kind === 'zoned' && type.signed ? unmodelled('SIGN') : bytesOf(datum);
}

export const stringVerb: Verb = (statement, operands) => {
  const sources: { readonly value: Expression; delimiter?: Expression }[] = [];
  let undelimited = 0;
  for (const { role, value, before } of withWords(statement, operands)) {
    if (role !== '') break;
    const isDelimiter = before.includes('DELIMITED') && !before.includes('SIZE');
    if (isDelimiter) for (const source of sources.slice(undelimited)) source.delimiter = value;
    if (before.includes('DELIMITED')) undelimited = sources.length;
    if (!isDelimiter) sources.push({ value });
  }
  const into = operands.receiver(soleOperand(statement, 'INTO'));
  const [pointer] = operandsAfter(statement, 'POINTER');
  let at = startOf(pointer, into.size, operands);
  if (at === undefined) return true;
  let overflows = false;
  for (const { value, delimiter } of sources) {
    const cells = bytesOf(operands.datum(value));
    const end = delimiter ? findPattern(cells, bytesOf(operands.datum(delimiter))) : -1;
    const sent = end < 0 ? cells : cells.slice(0, end);
    write({ ...into, offset: into.offset + at }, sent.slice(0, into.size - at));
    overflows = at + sent.length > into.size;
    at = Math.min(into.size, at + sent.length);
    if (overflows) break;
  }
  if (pointer) operands.assign(integer(BigInt(at + 1)), pointer);
  return overflows;
};

interface Delimiter {
  readonly cells: Cells;
  readonly isAll: boolean;
}

function nextField(
  cells: Cells,
  start: number,
  delimiters: readonly Delimiter[],
): { end: number; next: number; found: Cells } {
  const isAt = (at: number, { cells: own }: Delimiter): boolean =>
    decide(areSame(cells.slice(at, at + own.length), own));
  for (let end = start; end < cells.length; end++) {
    const delimiter = delimiters.find((one) => isAt(end, one));
    if (!delimiter) continue;
    let next = end + delimiter.cells.length;
    while (delimiter.isAll && isAt(next, delimiter)) next += delimiter.cells.length;
    return { end, next, found: delimiter.cells };
  }
  return { end: cells.length, next: cells.length, found: [] };
}

export const unstring: Verb = (statement, operands) => {
  const worded = withWords(statement, operands);
  const cells = charactersOf(operands.datum(soleOperand(statement, '')));
  const delimiters = worded
    .filter(({ role }) => role === 'DELIMITED')
    .map(({ value, before }) => ({ cells: bytesOf(operands.datum(value)), isAll: before.includes('ALL') }));
  const receivers: Partial<Record<string, Expression>>[] = [];
  for (const { role, value, before } of worded.filter((one) => ['INTO', 'DELIMITER', 'COUNT'].includes(one.role))) {
    const last = receivers.at(-1);
    if (last && role !== 'INTO' && before.includes(role)) last[role] = value;
    else receivers.push({ INTO: value });
  }
  const [pointer] = operandsAfter(statement, 'POINTER');
  let at = startOf(pointer, cells.length, operands);
  if (at === undefined) return true;
  let count = 0n;
  for (const { INTO: into, DELIMITER: delimiter, COUNT: counter } of receivers) {
    if (at >= cells.length || !into) break;
    const fixed: number = Math.min(cells.length, at + operands.receiver(into).size);
    const field: ReturnType<typeof nextField> =
      delimiters.length > 0 ? nextField(cells, at, delimiters) : { end: fixed, next: fixed, found: [] };
    operands.assign(text(cells.slice(at, field.end)), into);
    const blank = delimiter && field.found.length === 0 ? operands.receiver(delimiter) : undefined;
    if (blank?.type && blank.type.kind !== 'text') unmodelled('UNSTRING DELIMITER IN');
    if (blank) write(blank, fitted([], blank.size));
    else if (delimiter) operands.assign(text(field.found), delimiter);
    if (counter) operands.assign(integer(BigInt(field.end - at)), counter);
    at = field.next;
    count += 1n;
  }
  for (const tally of operandsAfter(statement, 'TALLYING')) operands.addTo(tally, whole(count));
  if (pointer) operands.assign(integer(BigInt(at + 1)), pointer);
  return at < cells.length;
};

interface Phrase {
  readonly kind: string;
  readonly counter?: Expression;
  readonly pattern?: Cells;
  replacement?: Datum;
  start: number;
  end: number;
}

const KINDS = ['ALL', 'LEADING', 'FIRST', 'TRAILING', 'CHARACTERS', 'CONVERTING'];

/** The phrases of an INSPECT, with the part of the subject that each looks at. */
function phrasesOf(statement: ActionStatement, subject: Cells, operands: Operands): Phrase[] {
  const [, ...rest] = withWords(statement, operands);
  const closing = operands.wordsBetween(statement.operands.at(-1)?.value.to ?? 0, statement.to);
  const phrases: Phrase[] = [];
  const open = (kind: string, counter?: Expression, pattern?: Cells) =>
    phrases.push({ kind, counter, pattern, start: 0, end: subject.length });
  let counter: Expression | undefined;
  let kind = '';
  for (const [at, { value, before }] of rest.entries()) {
    if (before.includes('CHARACTERS')) open('CHARACTERS', counter);
    kind = before.findLast((word) => KINDS.includes(word)) ?? kind;
    const phrase = phrases.at(-1);
    if ((rest[at + 1]?.before ?? closing)[0] === 'FOR') counter = value;
    else if (phrase && (before.includes('BY') || before.includes('TO'))) phrase.replacement = operands.datum(value);
    else if (phrase && (before.includes('BEFORE') || before.includes('AFTER'))) {
      const delimiter = bytesOf(operands.datum(value));
      const found = findPattern(subject, delimiter, phrase.start, phrase.end);
      if (before.includes('BEFORE')) phrase.end = found < 0 ? phrase.end : found;
      else phrase.start = found < 0 ? phrase.end : found + delimiter.length;
    } else open(kind, counter, bytesOf(operands.datum(value)));
  }
  if (closing.includes('CHARACTERS')) open('CHARACTERS', counter);
  return phrases;
}

const conversions = new Map<string, ValueMap>();

function convert(subject: Cells, { pattern = [], replacement, start, end }: Phrase): Int[] {
  const from = textOf(pattern);
  const to =
    replacement &&
    textOf(replacement.kind === 'fill' ? repeated(replacement.pattern, pattern.length) : bytesOf(replacement));
  if (from === undefined || to?.length !== from.length) return unmodelled('INSPECT CONVERTING');
  const map: ValueMap =
    conversions.get(from + to) ??
    ((byte) => {
      const place = from.indexOf(String.fromCharCode(Number(byte)));
      return place < 0 ? byte : code(to.charAt(place));
    });
  conversions.set(from + to, map);
  return subject.map((cell, at) => (at >= start && at < end ? lookUp(cell, map) : cell));
}

/** Where each phrase is about one character, its matches are terms, and all texts share one path. */
function scan(subject: Cells, phrases: readonly Phrase[]): { cells: Int[]; counts: Int[] } {
  const isLazy = phrases.every(({ pattern }) => (pattern?.length ?? 1) === 1);
  const cells = [...subject];
  const states = phrases.map((phrase) => ({ phrase, count: 0n as Int, isSpent: false as Bool }));
  for (let at = 0, step = 1; at < subject.length; at += step, step = 1) {
    let isFree: Bool = true;
    for (const state of states) {
      const { kind, pattern, replacement, start, end } = state.phrase;
      const size = pattern?.length ?? 1;
      const isInside = at >= start && at + size <= end;
      const fits: Bool =
        isInside && and(isFree, not(state.isSpent), pattern ? areSame(subject.slice(at, at + size), pattern) : true);
      const matches: Bool = isLazy ? fits : decide(fits);
      if (kind === 'FIRST') state.isSpent = or(state.isSpent, matches);
      if (kind === 'LEADING' && at >= start) state.isSpent = not(matches);
      if (matches === false) continue;
      state.count = add(state.count, bit(matches));
      isFree = and(isFree, not(matches));
      step = size;
      if (replacement?.kind === 'bytes' && replacement.cells.length !== size) unmodelled('INSPECT REPLACING');
      for (const [place, cell] of (replacement ? repeated(bytesOf(replacement), size) : []).entries())
        cells[at + place] = choose(matches, cell, cells[at + place] ?? 0n);
    }
  }
  return { cells, counts: states.map(({ count }) => count) };
}

export const inspect: Verb = (statement, operands) => {
  const { keywords } = statement;
  const target = statement.operands[0]?.value ?? unmodelled('INSPECT');
  if (keywords.has('TRAILING')) unmodelled('INSPECT TRAILING');
  const subject = charactersOf(operands.datum(target));
  const phrases = phrasesOf(statement, subject, operands);
  const replacing = phrases.filter(({ replacement }) => replacement);
  const tallying = phrases.filter(({ replacement }) => !replacement);
  if (operands.instance.dialect.platform !== 'zos' && Math.max(replacing.length, tallying.length) > 1)
    unmodelled('INSPECT');
  for (const [at, count] of scan(subject, tallying).counts.entries())
    operands.addTo(tallying[at]?.counter ?? unmodelled('INSPECT'), whole(count));
  const [first] = replacing;
  if (!first) return false;
  const place = operands.place(target);
  write(place, keywords.has('CONVERTING') ? convert(read(place), first) : scan(read(place), replacing).cells);
  return false;
};
