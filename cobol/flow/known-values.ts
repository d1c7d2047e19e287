import type { FieldType } from '../../contracts/field.js';
import { subtract } from '../../records/decimal.js';
import { readNumber, writeNumber } from '../../records/number.js';
import type { Literal } from '../data/data-item.js';
import type { Area } from './ranges/place.js';
import { isDigits, numberType } from './ranges/place.js';
import { HIGHEST, rankOfByte, type TextOrder } from './text-order.js';

/** The bytes whose values are certain, by address. */
export type Known = ReadonlyMap<number, number>;

/** Nothing is ever known of a longer area. A message of one line often serves as a flag. */
export const MAX_AREA = 80;

/** Added to a byte that holds a digit and a sign. How it is spelt depends on the dialect, so it is never read as text. */
const SIGNED = 0x100;

/** Stands for a byte of which all that is known is that it is not the highest, as HIGH-VALUES are. */
export const NOT_HIGHEST = 0x200;

/** What is known of a byte that is either of two. */
export function eitherByte(a: number, b: number | undefined): number | undefined {
  if (a === b) return a;
  const isLower = b !== undefined && a !== HIGHEST && b !== HIGHEST;
  return isLower && (a === NOT_HIGHEST || b === NOT_HIGHEST) ? NOT_HIGHEST : undefined;
}

export type Value = Area | Literal;

const FILL = { ZERO: '0', SPACE: ' ', 'HIGH-VALUE': '\xff', 'LOW-VALUE': '\0', QUOTE: '"', NULL: undefined };

function isArea(value: Value): value is Area {
  return 'at' in value;
}

function decimalType({ type }: Area): Extract<FieldType, { digits: number }> | undefined {
  return type?.kind === 'zoned' || type?.kind === 'packed' || (type?.kind === 'binary' && !type.native)
    ? type
    : undefined;
}

export function isText(area: Area): boolean {
  return !area.type || area.type.kind === 'text';
}

/** Whether it is compared and moved as the characters that it holds, when the other operand is text. */
export function readsAsText(area: Area): boolean {
  return isText(area) || (isDigits(area) && numberType(area)?.scale === 0);
}

/** An operand's characters, padded to `size`, with undefined for each that is not known. */
export function textOf(known: Known, value: Value, size: number): (number | undefined)[] | undefined {
  if (isArea(value)) {
    if (!readsAsText(value) || value.size > MAX_AREA) return undefined;
    return Array.from({ length: size }, (_, index) => (index < value.size ? known.get(value.at + index) : 0x20));
  }
  if (value.kind === 'number') return undefined;
  const fill = value.kind === 'figurative' ? FILL[value.name] : value.all ? value.bytes : ' ';
  const start = value.kind === 'string' ? value.bytes : '';
  return fill ? [...Buffer.from(start.padEnd(size, fill).slice(0, size), 'latin1')] : undefined;
}

/** The index of the byte that holds both a digit and the sign, if there is one. */
function signPlace({ type, size }: Area): number | undefined {
  if (type?.kind !== 'zoned' || !type.signed || type.sign_separate) return undefined;
  return type.sign_leading ? 0 : size - 1;
}

export function numberOf(known: Known, value: Value): { value: bigint; scale: number } | undefined {
  if (!isArea(value)) {
    return value.kind === 'number'
      ? value
      : value.kind === 'figurative' && value.name === 'ZERO'
        ? { value: 0n, scale: 0 }
        : undefined;
  }
  const type = decimalType(value);
  const bytes = type && textOf(known, { at: value.at, size: value.size }, value.size);
  if (!bytes?.every((byte) => byte !== undefined) || !type) return undefined;
  const signAt = signPlace(value);
  const isMisread = (byte: number, index: number): boolean =>
    byte === NOT_HIGHEST || (index === signAt) !== byte >= SIGNED;
  if (bytes.some(isMisread)) return undefined;
  const stored = readNumber(Buffer.from(bytes), { name: '', offset: 0, size: value.size, type });
  return stored === undefined ? undefined : { value: stored, scale: type.scale };
}

/** The bytes that a MOVE leaves in its receiver, as far as they are known. */
export function moved(known: Known, from: Value, to: Area): (number | undefined)[] | undefined {
  if (to.size > MAX_AREA) return isText(to) ? textOf(known, from, MAX_AREA) : undefined;
  if (isText(to)) return textOf(known, from, to.size);
  if (isDigits(to) && isArea(from) && known.get(from.at) === NOT_HIGHEST && decimalType(from)) return [NOT_HIGHEST];
  const type = decimalType(to);
  const number = numberOf(known, from);
  if (!type || !number || type.scale < number.scale) return undefined;
  const stored = number.value * 10n ** BigInt(type.scale - number.scale);
  const limit = 10n ** BigInt(type.digits);
  if (stored >= limit || stored <= (type.signed ? -limit : -1n)) return undefined;
  const bytes = Buffer.alloc(to.size);
  writeNumber(bytes, { name: '', offset: 0, size: to.size, type }, stored);
  return [...bytes].map((byte, index) => (index === signPlace(to) ? SIGNED + byte : byte));
}

export function store(known: Known, to: Area, bytes: readonly (number | undefined)[] = []): Known {
  const result = new Map([...known].filter(([at]) => at < to.at || at >= to.at + to.size));
  bytes.forEach((byte, index) => {
    if (byte !== undefined) result.set(to.at + index, byte);
  });
  return result;
}

export function isNumeric(value: Value): boolean {
  if (isArea(value)) return value.type !== undefined && value.type.kind !== 'text' && value.type.kind !== 'edited';
  return value.kind === 'number' || (value.kind === 'figurative' && value.name === 'ZERO');
}

export function lengthOf(value: Value): number {
  return isArea(value) ? value.size : value.kind === 'string' && !value.all ? value.bytes.length : 0;
}

const ANY_SIGN = [-1, 0, 1];

function compareTexts(a: (number | undefined)[], b: (number | undefined)[], order: TextOrder): number[] {
  if (order === 'own') return ANY_SIGN;
  const signs = new Set<number>();
  for (const [index, own] of a.entries()) {
    const other = b[index];
    const isKnown = own !== undefined && other !== undefined && own < SIGNED && other < SIGNED;
    if (isKnown && own === other) continue;
    if (own === HIGHEST && other === NOT_HIGHEST) return [...signs.add(1)];
    if (own === NOT_HIGHEST && other === HIGHEST) return [...signs.add(-1)];
    const x = isKnown ? rankOfByte(own, order) : undefined;
    const y = isKnown ? rankOfByte(other, order) : undefined;
    if (x !== undefined && y !== undefined) return [...signs.add(Math.sign(x - y))];
    if (own !== HIGHEST && other !== 0) signs.add(-1);
    if (other !== HIGHEST && own !== 0) signs.add(1);
    if (isKnown) return [...signs];
  }
  return [...signs.add(0)];
}

/** The signs that `left - right` can have. */
export function compareValues(known: Known, left: Value, right: Value, order: TextOrder): number[] {
  if (isNumeric(left) && isNumeric(right)) {
    const a = numberOf(known, left);
    const b = numberOf(known, right);
    return a && b ? [Math.sign(Number(subtract(a, b).value))] : ANY_SIGN;
  }
  const size = Math.max(lengthOf(left), lengthOf(right));
  const a = textOf(known, left, size);
  const b = textOf(known, right, size);
  return a && b && size > 0 ? compareTexts(a, b, order) : ANY_SIGN;
}
