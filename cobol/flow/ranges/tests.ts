// Which outcomes of a test are possible, and what each tells of the values.
import type { DataItem } from '../../data/data-item.js';
import { isNumeric, lengthOf } from '../known-values.js';
import { rescaled } from './arithmetic.js';
import { type Cell, type Cells, MAX_TEXT, type Reader, valueIn } from './cells.js';
import { capacityOf, isDigits, numberType, type Place, within } from './place.js';
import { fitting, hull, intersection, only, type Ranges, rangesOf } from './ranges.js';
import type { Quantity, Step } from './step.js';
import type { ValueTable } from './value-table.js';

/** What is known once a test has come out one way. Undefined if it cannot. */
export type Narrowing = (values: ValueTable, holds: boolean) => ValueTable | undefined;

type Compare = Extract<Step, { kind: 'compare' }>;

interface Side {
  readonly read: Reader<{ ranges: Ranges; scale: number }>;
  readonly cell?: Cell;
}

const SIGNS = [-1, 0, 1];
const MAX_LIMITS = 96;

function isNumber(quantity: Quantity): boolean {
  return quantity === undefined || 'operator' in quantity || isNumeric(quantity);
}

function numberSide(cells: Cells, quantity: Quantity, unsure: (item: DataItem) => void): Side {
  const isItem = quantity !== undefined && 'at' in quantity && numberType(quantity) !== undefined;
  return { read: cells.amounts(quantity, unsure), cell: isItem ? cells.of(quantity) : undefined };
}

function textSide(cells: Cells, quantity: Quantity, size: number): Side {
  const cell = cells.textCell(quantity, size);
  const isLiteral = quantity !== undefined && 'kind' in quantity;
  const rank = isLiteral ? cells.rankOf(quantity, 0, size) : undefined;
  return {
    cell,
    read: (values) => {
      const ranges = cell ? valueIn(values, cell) : rank;
      return ranges?.length ? { ranges, scale: 0 } : undefined;
    },
  };
}

function sidesOf(cells: Cells, { left, right }: Compare, unsure: (item: DataItem) => void): Side[] {
  const both = [left, right];
  if (both.every(isNumber)) return both.map((quantity) => numberSide(cells, quantity, unsure));
  const size = Math.max(...both.map((one) => (one === undefined || 'operator' in one ? Infinity : lengthOf(one))));
  return size > 0 && size <= MAX_TEXT ? both.map((quantity) => textSide(cells, quantity, size)) : [];
}

function noteLimits(cell: Cell, other: Ranges): void {
  if (cell.limits.size >= MAX_LIMITS) return;
  for (const end of hull(other) ?? []) for (const step of [-1n, 0n, 1n]) cell.limits.add(end + step);
}

/** Narrows the first side by the second. What holds of one entry of a table says nothing of the others. */
function narrowed(values: ValueTable, own: Side, signs: readonly number[], other: Side): ValueTable | undefined {
  const a = own.read(values);
  const b = other.read(values);
  if (!a || !b) return values;
  const scale = Math.max(a.scale, b.scale);
  const ranges = rescaled({ ranges: fitting(rescaled(a, scale), signs, rescaled(b, scale)), scale }, a.scale);
  if (own.cell) noteLimits(own.cell, rescaled(b, a.scale, 'cut'));
  if (ranges.length === 0) return undefined;
  return own.cell?.place?.repeats.length === 0 ? values.with(own.cell.id, ranges) : values;
}

export function comparing(cells: Cells, step: Compare, unsure: (item: DataItem) => void): Narrowing {
  const [left, right] = sidesOf(cells, step, unsure);
  if (!left || !right) return (values) => values;
  return (values, holds) => {
    const signs = SIGNS.filter((sign) => step.signs.includes(sign) === holds);
    const opposite = signs.map((sign) => 0 - sign);
    const once = narrowed(values, left, signs, right);
    return once && narrowed(once, right, opposite, left);
  };
}

/** A test that was made before, with no change to its operands since, comes out as it did then. */
export function repeating(outcome: Cell, signs: readonly number[]): Narrowing {
  const setOf = (holds: boolean): Ranges =>
    rangesOf(SIGNS.filter((sign) => signs.includes(sign) === holds).flatMap((sign) => only(BigInt(sign))));
  const yes = setOf(true);
  const no = setOf(false);
  return (values, holds) => {
    const ranges = intersection(valueIn(values, outcome) ?? [], holds ? yes : no);
    return ranges.length > 0 ? values.with(outcome.id, ranges) : undefined;
  };
}

/** A NUMERIC test. `inside` gives the cells of all numbers that lie in its subject. */
export function testingNumeric(cells: Cells, subject: Place, inside: () => readonly Cell[]): Narrowing {
  const own = numberType(subject) && cells.of(subject);
  const isText = !subject.type || subject.type.kind === 'text';
  return (values, holds) => {
    if (!holds) return own && isDigits(subject) && values.get(own.id)?.length ? undefined : values;
    if (subject.repeats.length > 0) return values;
    return inside().reduce((known, cell) => {
      const { place } = cell;
      const type = place && numberType(place);
      const isShown =
        cell === own || (place && (isText || isDigits(subject)) && isDigits(place) && within(subject, place));
      return type && isShown && !known.get(cell.id) ? known.with(cell.id, capacityOf(type, place.size)) : known;
    }, values);
  };
}
