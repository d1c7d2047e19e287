// PostgreSQL rounds or cuts some values as it stores them, and says nothing. So each is tried here first.
import type { PortColumn } from '../../../contracts/port-tables.js';
import { atScale, type Decimal, powerOfTen, subtract } from '../../decimal.js';
import { parseNumber, type Scalar } from '../value.js';

const FLOAT_DIGITS = 9;

export function isNumeric({ kind }: PortColumn): boolean {
  return kind === 'integer' || kind === 'decimal' || kind === 'float';
}

function hasScale(number: Decimal, scale: number): boolean {
  return subtract(number, { value: atScale(number, scale), scale }).value === 0n;
}

/** A float comes back as the shortest decimal that leads to it. */
function comesBack(number: Decimal, size: number): boolean {
  const double = Number(`${number.value}e${-number.scale}`);
  const single = Math.fround(double);
  const spellings = Array.from({ length: FLOAT_DIGITS }, (_, at) => single.toPrecision(at + 1));
  const shortest = size === 8 ? String(double) : spellings.find((text) => Math.fround(Number(text)) === single);
  const back = parseNumber(shortest ?? '');
  return back !== undefined && subtract(number, back).value === 0n;
}

function holdsNumber({ kind, size, scale = 0 }: PortColumn, number: Decimal): boolean {
  if (size === undefined) return true;
  if (kind === 'float') return comesBack(number, size);
  if (!hasScale(number, scale)) return false;
  const stored = atScale(number, scale);
  if (kind === 'integer') return BigInt.asIntN(8 * size, stored) === stored;
  return stored < powerOfTen(size) && -stored < powerOfTen(size);
}

function holdsDate({ kind, scale = 0 }: PortColumn, iso: string): boolean {
  const hasDay = /^\d{4}-\d\d-\d\d/.test(iso);
  const fraction = /\.(\d*)$/.exec(iso)?.[1] ?? '';
  if (kind === 'date') return hasDay && !/T.*[1-9]/.test(iso);
  return hasDay === (kind === 'timestamp') && !/[1-9]/.test(fraction.slice(scale));
}

function holdsText({ size, labels }: PortColumn, text: string): boolean {
  if (labels) return labels.includes(text);
  return !text.includes('\0') && (size === undefined || text.length <= size || [...text].length <= size);
}

/** Whether a column would give this very value back. What PostgreSQL refuses by itself need not be found here. */
export function columnHolds(column: PortColumn, value: Scalar): boolean {
  const { kind } = column;
  if (value.kind === 'null') return column.nullable || column.is_array;
  if (value.kind === 'boolean') return kind !== 'text' || holdsText(column, String(value.value));
  const number = value.kind === 'decimal' ? value : parseNumber(value.text);
  if (isNumeric(column)) return number !== undefined && holdsNumber(column, number);
  if (value.kind === 'decimal') return true;
  if (kind === 'date' || kind === 'time' || kind === 'timestamp') return holdsDate(column, value.text);
  return holdsText(column, value.text);
}
