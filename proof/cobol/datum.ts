// What a statement reads and writes.
import type { DataItem, Literal } from '../../cobol/data/data-item.js';
import type { ProgramDialect } from '../../cobol/program/dialect.js';
import type { FieldType } from '../../contracts/field.js';
import { decide } from '../terms/path.js';
import { Stop, unmodelled } from '../terms/stop.js';
import type { Int } from '../terms/term.js';
import { areNumerals, type Cells, cellsOf, fromNumerals, SPACE, ZERO } from '../values/cells.js';
import { type Decimal, type Signed, signed, withSign } from '../values/decimal.js';
import { decodeBinary, decodeNumber, holdsNumber, isStoredNumber } from '../values/stored-number.js';

/** Bytes of storage. A group has no `type`, and a reference modification is text with no `item`. */
export interface Place {
  readonly area: Int[];
  readonly offset: number;
  readonly size: number;
  readonly type?: FieldType;
  readonly item?: DataItem;
}

export type Datum =
  | ({ readonly kind: 'bytes'; readonly cells: Cells } & Pick<Place, 'type' | 'item'>)
  /** `written` are the digits of a literal. */
  | { readonly kind: 'number'; readonly number: Decimal; readonly written?: string }
  | { readonly kind: 'fill'; readonly pattern: Cells; readonly isZero: boolean };

export const TEXT: FieldType = { kind: 'text' };

const FIGURATIVES = { ZERO, SPACE, 'HIGH-VALUE': 0xffn, 'LOW-VALUE': 0n, QUOTE: 0x22n };

export function text(cells: Cells): Datum {
  return { kind: 'bytes', cells, type: TEXT };
}

export function integer(value: Int): Datum {
  return { kind: 'number', number: { value, scale: 0 } };
}

export const ZEROS: Datum = { kind: 'fill', pattern: [ZERO], isZero: true };
export const SPACES: Datum = { kind: 'fill', pattern: [SPACE], isZero: false };

export function datumOfLiteral(literal: Literal, written?: string): Datum {
  if (literal.kind === 'number') return { kind: 'number', number: literal, written: written?.replace(/\D/g, '') };
  if (literal.kind === 'string')
    return literal.all
      ? { kind: 'fill', pattern: cellsOf(literal.bytes), isZero: false }
      : text(cellsOf(literal.bytes));
  if (literal.name === 'NULL') unmodelled('NULL');
  return { kind: 'fill', pattern: [FIGURATIVES[literal.name]], isZero: literal.name === 'ZERO' };
}

export function read({ area, offset, size }: Place): Int[] {
  return area.slice(offset, offset + size);
}

export function write({ area, offset }: Place, cells: Cells): void {
  for (const [at, cell] of cells.entries()) area[offset + at] = cell;
}

export function datumAt(place: Place): Datum {
  return { kind: 'bytes', cells: read(place), type: place.type, item: place.item };
}

/** An item of the group at a place, in the first entry of any table between them. */
export function placeWithin(group: Place, item: DataItem): Place {
  const offset = group.offset + item.offset - (group.item?.offset ?? 0);
  return { area: group.area, offset, size: item.size, type: item.type, item };
}

export function repeated(pattern: Cells, size: number): Int[] {
  return Array.from({ length: size }, (_, at) => pattern[at % pattern.length] ?? SPACE);
}

export function isNumeric(datum: Datum): boolean {
  return datum.kind === 'bytes' ? isStoredNumber(datum.type) : datum.kind === 'number' || datum.isZero;
}

/** Zero may be negative, which a MOVE keeps. */
export function signedOf(datum: Datum, dialect: ProgramDialect): Signed & { readonly scale: number } {
  if (datum.kind === 'number') return { ...signed(datum.number.value), scale: datum.number.scale };
  if (datum.kind === 'fill') return datum.isZero ? { magnitude: 0n, isNegative: false, scale: 0 } : unmodelled('ALL');
  const { cells, type } = datum;
  if (type?.kind === 'edited') unmodelled(`PIC ${datum.item?.picture}`);
  const isNumber = decide(isStoredNumber(type) ? holdsNumber(cells, type, dialect.sign) : areNumerals(cells));
  if (!isNumber) throw new Stop('undefined', 'bad-digits');
  if (!isStoredNumber(type)) return { magnitude: fromNumerals(cells), isNegative: false, scale: 0 };
  return { ...decodeNumber(cells, type, dialect.sign), scale: type.scale };
}

export function numberOf(datum: Datum, dialect: ProgramDialect): Decimal {
  if (datum.kind === 'number') return datum.number;
  if (datum.kind === 'bytes' && datum.type?.kind === 'binary')
    return { value: decodeBinary(datum.cells, datum.type), scale: datum.type.scale };
  const number = signedOf(datum, dialect);
  return { value: withSign(number), scale: number.scale };
}

/** The bytes that STRING, UNSTRING and INSPECT see. A figurative constant is one character. */
export function bytesOf(datum: Datum): Cells {
  if (datum.kind === 'fill') return datum.pattern;
  if (datum.kind === 'bytes') return datum.cells;
  return datum.written === undefined ? unmodelled('FUNCTION') : cellsOf(datum.written);
}
