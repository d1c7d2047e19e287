import type { Case } from '../../contracts/case.js';
import type { SeenValue } from '../../contracts/feedback.js';
import { placeOfRecord } from '../../contracts/feedback.js';
import type { TextGrammar } from '../../contracts/program-model.js';
import type { Decimal } from '../../records/decimal.js';
import { absolute, atScale, parseDecimal, subtract } from '../../records/decimal.js';
import type { CaseSpace } from '../case-space.js';
import { Draft } from '../draft.js';
import type { Random } from '../random.js';
import { delimitersOf, tokensOf } from '../text/tokens.js';
import type { Spot } from './spots.js';
import { digitsOf } from './spots.js';

/** In a case whose current record is not known, this many records are looked through. */
const MAX_ROWS = 8;

/** A spot in the text of one field, counted from the start of that field. */
type InText = Pick<Spot, 'form' | 'offset' | 'size' | 'prefix'>;

function isEdge(text: string, at: number): boolean {
  return !/[A-Za-z0-9]/.test(text[at] ?? ' ') || !/[A-Za-z0-9]/.test(text[at - 1] ?? ' ');
}

/** Whole tokens first. A part of one is written over where it stands. */
function ofText(text: string, wanted: string, size: number, random: Random): InText[] {
  const upper = text.toUpperCase();
  const found: InText[] = [];
  for (let at = upper.indexOf(wanted); at >= 0; at = upper.indexOf(wanted, at + 1)) {
    const isWhole = isEdge(text, at) && (isEdge(text, at + wanted.length) || wanted.length === size);
    if (isWhole || wanted.length === size)
      found.push({ form: isWhole ? 'token' : 'characters', offset: at, size: wanted.length });
  }
  return random.sample(found, found.length).sort((a, b) => Number(a.form !== 'token') - Number(b.form !== 'token'));
}

/** A blank operand is an empty token, or one that the text stops short of: most often at its end. */
function ofBlank(text: string, grammar: TextGrammar, random: Random): InText[] {
  const ending = grammar.endings.map((one) => text.indexOf(one)).find((at) => at >= 0);
  const body = text.slice(0, ending);
  const delimiters = delimitersOf(grammar).filter((one) => one !== ' ' && !grammar.endings.includes(one));
  const tokens = tokensOf(body, delimiters);
  const at = (offset: number, prefix = ''): InText => ({ form: 'token', offset, size: 0, prefix });
  const empty = tokens.filter(({ from, to }) => from === to).map(({ from }) => at(from));
  const atEnd = [0, 1, 2].map((skipped) => delimiters.map((one) => at(body.length, `${one}1`.repeat(skipped) + one)));
  const inside = tokens.slice(0, -1).flatMap(({ to }) => delimiters.map((one) => at(to, one)));
  return [...empty, ...atEnd.flatMap((spots) => random.sample(spots, 3)), ...random.sample(inside, 6)];
}

function ofValue(text: string, seen: Decimal, random: Random): InText[] {
  const isEqual = (word: string): boolean => {
    const number = parseDecimal(word.replace(',', '.'));
    return number !== undefined && subtract(number, seen).value === 0n;
  };
  const spellings = [/[-+]?\d+(\.\d+)?/g, /\d+(,\d+)?/g, /\d+/g].flatMap((pattern) => [...text.matchAll(pattern)]);
  const values = new Map(spellings.filter(([word]) => isEqual(word)).map(({ 0: word, index }) => [index, word.length]));
  return random.sample([...values], 4).map(([offset, size]): InText => ({ form: 'token', offset, size }));
}

function ofLength(text: string, delimiters: readonly string[], seen: Decimal, random: Random): InText[] {
  const length = seen.scale === 0 ? Number(seen.value) : -1;
  const tokens = delimiters.flatMap((one) => tokensOf(text, [one])).concat(tokensOf(text, delimiters));
  const lengths = new Set(tokens.filter(({ from, to }) => to - from === length).map(({ from }) => from));
  return random.sample([...lengths], 3).map((offset): InText => ({ form: 'length', offset, size: length }));
}

function inText(text: string, grammar: TextGrammar, seen: SeenValue, random: Random): InText[] {
  const delimiters = delimitersOf(grammar);
  if (seen.kind === 'number') {
    // A number may also be some digits of a longer token, as the month of a date is.
    const digits = seen.size > 1 && seen.scale === 0 ? digitsOf(seen.value, seen.size).toString() : '';
    const parts = digits ? ofText(text, digits, digits.length, random).slice(0, 3) : [];
    return [
      ...parts.map((part): InText => ({ ...part, form: 'characters' })),
      ...ofValue(text, seen, random),
      ...ofLength(text, delimiters, seen, random),
    ];
  }
  const wanted = seen.bytes.toString('latin1').trim().toUpperCase();
  if (seen.repeated) return [];
  return wanted === '' ? ofBlank(text, grammar, random) : ofText(text, wanted, seen.bytes.length, random);
}

/** Where an operand stands in the delimited text of the current record. */
export function findTokenSpots(space: CaseSpace, input: Case, record: number, seen: SeenValue): Spot[] {
  const draft = new Draft(space, input);
  const place = placeOfRecord(record);
  const cells = place
    ? draft.cellsOf(place.file, place.row)
    : space.random.sample(
        draft.cells(({ slot }) => slot.grammar !== undefined),
        MAX_ROWS,
      );
  return cells.flatMap((cell) => {
    const { grammar, offset } = cell.domain.slot;
    const text = draft.get(cell).toString('latin1').trimEnd();
    const spots = grammar ? inText(text, grammar, seen, space.random) : [];
    return spots.map((spot) => ({ ...cell, ...spot, offset: offset + spot.offset }));
  });
}

/** Where a number is spelt in any text of the last few records, the latest first. A program may have read it earlier. */
export function findSpeltNumbers(space: CaseSpace, input: Case, record: number, seen: Decimal): Spot[] {
  const { file = -1, row = -1 } = placeOfRecord(record) ?? {};
  const draft = new Draft(space, input);
  const whole = String(absolute(atScale(seen, 0)));
  const rows = Array.from({ length: Math.min(row + 1, MAX_ROWS) }, (_, back) => row - back);
  const cells = rows
    .filter((one) => draft.rows(file)[one]?.bytes.includes(whole))
    .flatMap((one) => draft.cellsOf(file, one));
  return cells.flatMap((cell) => {
    const { type, offset } = cell.domain.slot;
    const spots = type.kind === 'text' ? ofValue(draft.get(cell).toString('latin1'), seen, space.random) : [];
    return spots.map((spot) => ({ ...cell, ...spot, offset: offset + spot.offset }));
  });
}
