// What each kind of store leaves in a cell.
import { isText, readsAsText, textOf } from '../known-values.js';
import { type Amounts, rescaled } from './arithmetic.js';
import { type Cell, type Cells, type Reader, valueIn } from './cells.js';
import { capacityOf, digitsType, isDigits, keyOf, numberType, type Place, pictureOf, spanOf, within } from './place.js';
import { includes, intersection, only, type Ranges, union } from './ranges.js';
import type { Result, Step } from './step.js';

type Move = Extract<Step, { kind: 'move' }>;

const UNKNOWN: Reader<Ranges> = () => undefined;
/** Of longer text, a MOVE to a number is not followed. */
const MAX_DIGITS = 18;

/** The integers that are stored, if each of the amounts fits the receiver. */
export function fitted(amounts: Amounts | undefined, { to, rounded }: Omit<Result, 'value'>): Ranges | undefined {
  const type = to.type?.kind === 'edited' ? to.type : numberType(to);
  if (!type || !amounts || type.scale < 0 || type.scale > type.digits) return undefined;
  const isNegative = amounts.ranges.some(([low]) => low < 0n);
  if (isNegative && !type.signed) return undefined;
  const ranges = rescaled(amounts, type.scale, rounded ? 'either-way' : 'cut');
  const room = intersection(pictureOf(type), anyNumberIn(to) ?? pictureOf(type));
  return includes(room, ranges) ? ranges : undefined;
}

function anyNumberIn(place: Place): Ranges | undefined {
  const type = numberType(place);
  return type && capacityOf(type, place.size);
}

/** A store into one entry of a table leaves the others as they were. */
function inOneEntry(cell: Cell, stored: Reader<Ranges>): Reader<Ranges> {
  return (values) => {
    const before = valueIn(values, cell);
    const after = before && stored(values);
    return before && after && union(before, after);
  };
}

function movedNumber(cells: Cells, to: Place, from: NonNullable<Move['from']>): Reader<Ranges> {
  const isCharacters = 'at' in from && isText(from) && from.size <= MAX_DIGITS;
  const read = cells.amounts(isCharacters ? { ...from, type: digitsType(from.size) } : from);
  const anyNumber = anyNumberIn(to);
  return (values) => {
    const amounts = read(values);
    return amounts && (fitted(amounts, { to, rounded: false }) ?? anyNumber);
  };
}

/** `part` is where the cell lies in the receiver. */
function movedBytes(cells: Cells, part: Place, from: NonNullable<Move['from']>): Reader<Ranges> {
  if ('at' in from) {
    if (!readsAsText(from) || part.at + spanOf(part) > from.size) return UNKNOWN;
    const source = cells.of({ ...part, at: from.at + part.at, repeats: [...from.repeats, ...part.repeats] });
    return (values) => values.get(source.id);
  }
  if (part.repeats.length > 0 && from.kind !== 'figurative') return UNKNOWN;
  const start = from.kind === 'figurative' ? 0 : part.at;
  if (!numberType(part)) {
    const rank = cells.rankOf(from, start, part.size);
    return () => rank;
  }
  const bytes = textOf(new Map(), from, start + part.size)?.slice(start) ?? [];
  const digits = String.fromCharCode(...bytes.map((byte) => byte ?? 0));
  const number = isDigits(part) && /^\d+$/.test(digits) ? only(BigInt(digits)) : undefined;
  return () => number;
}

function moved(cells: Cells, place: Place, { to, from }: Move): Reader<Ranges> {
  if (!from) return UNKNOWN;
  const isGroup = 'at' in from && !from.type;
  if (!isText(to) && !isGroup) return keyOf(place) === keyOf(to) ? movedNumber(cells, to, from) : UNKNOWN;
  const part = isText(to) || numberType(to) ? within(to, place) : undefined;
  return part ? movedBytes(cells, part, from) : UNKNOWN;
}

export function afterMove(cells: Cells, cell: Cell, move: Move): Reader<Ranges> {
  const stored = cell.place ? moved(cells, cell.place, move) : UNKNOWN;
  return move.to.repeats.length > 0 && !move.everyEntry ? inOneEntry(cell, stored) : stored;
}

export function afterGiven(cell: Cell, { to, rangesOf }: Extract<Step, { kind: 'given' }>): Reader<Ranges> {
  const part = cell.place && within(to, cell.place);
  const ranges = part && rangesOf(part);
  return () => ranges;
}

/** A result that does not fit, or a zero divisor, leaves some number, provided that the receiver held one. */
export function afterResult(cells: Cells, cell: Cell, result: Result): Reader<Ranges> {
  const { to, value } = result;
  if (!cell.place || keyOf(cell.place) !== keyOf(to)) return UNKNOWN;
  const read = cells.amounts(value);
  const anyNumber = anyNumberIn(to);
  // The compiler makes a MOVE of a result that is one item, and a MOVE copies what is no number too.
  const isCopy = value !== undefined && 'at' in value;
  const stored: Reader<Ranges> = (values) => {
    const amounts = read(values);
    if (!amounts && isCopy) return undefined;
    return fitted(amounts, result) ?? (valueIn(values, cell) && anyNumber);
  };
  return to.repeats.length > 0 ? inOneEntry(cell, stored) : stored;
}
