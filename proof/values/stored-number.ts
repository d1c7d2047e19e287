// The bytes of zoned, packed and binary items, as records/ has them for values that are known.
import type { FieldType, SignStyle, TypeOfKind } from '../../contracts/field.js';
import { hasMachineOrder } from '../../records/binary.js';
import { signPosition } from '../../records/zoned.js';
import { add, div, mod } from '../terms/arithmetic.js';
import { all, and, atMost, equal, or } from '../terms/logic.js';
import { decide, isAmong, lookUp, simplify } from '../terms/path.js';
import { mapValues, type ValueMap } from '../terms/tables.js';
import { type Bool, type Int, scale, shift } from '../terms/term.js';
import { areNumerals, type Cells, code, digitsOf, fromDigits, fromNumerals, numerals, ZERO } from './cells.js';
import { type Signed, signed, withSign } from './decimal.js';

export type NumberType = TypeOfKind<'zoned' | 'packed' | 'binary'>;

/** The sign of a number as a term. */
export const PLUS = 0n;
export const MINUS = 1n;
export const NO_SIGN = 2n;

function overpunching(marks: string) {
  const place = (byte: bigint): number => marks.indexOf(String.fromCharCode(Number(byte)));
  return {
    byte: ((index) => BigInt(marks.charCodeAt(Number(index)) || 0)) satisfies ValueMap,
    digit: ((byte) => (place(byte) < 0 ? undefined : BigInt(place(byte) % 10))) satisfies ValueMap,
    isValid: (byte: bigint) => BigInt(place(byte) >= 0),
    isNegative: (byte: bigint) => BigInt(place(byte) >= 10 && place(byte) < 20),
  };
}

/** For each style, the digits with a plus, with a minus and with no sign. */
const OVERPUNCH = {
  ebcdic: overpunching('{ABCDEFGHI}JKLMNOPQR0123456789'),
  ascii: overpunching('0123456789pqrstuvwxy0123456789'),
};

const packedSign: ValueMap = (sign) => [0xcn, 0xdn, 0xfn][Number(sign)];

export function isStoredNumber(type: FieldType | undefined): type is NumberType {
  return type?.kind === 'packed' || type?.kind === 'binary' || (type?.kind === 'zoned' && !type.national);
}

/** The digits that the item has room for. `sign` is not used for a binary item, whose `magnitude` may be negative. */
export function encodeNumber(magnitude: Int, sign: Int, type: NumberType, size: number, style: SignStyle): Int[] {
  if (type.kind === 'binary') {
    const bytes = digitsOf(magnitude, size, 256n);
    return hasMachineOrder(type) ? bytes.reverse() : bytes;
  }
  if (type.kind === 'packed') {
    const last = type.signless ? [] : [type.signed ? mapValues(sign, packedSign) : 0xfn];
    const halves = [...digitsOf(magnitude, type.digits), ...last];
    if (halves.length < 2 * size) halves.unshift(0n);
    return Array.from({ length: size }, (_, at) => add(scale(halves[2 * at] ?? 0n, 16n), halves[2 * at + 1] ?? 0n));
  }
  const cells = numerals(magnitude, type.digits);
  const at = signPosition(type);
  if (at < 0) return cells;
  if (type.sign_separate) return cells.toSpliced(at, 0, shift(scale(sign, 2n), code('+')));
  return cells.with(at, mapValues(add(shift(cells[at] ?? ZERO, -ZERO), scale(sign, 10n)), OVERPUNCH[style].byte));
}

export function encodeSigned(number: Signed, type: NumberType, size: number, style: SignStyle): Int[] {
  const isNegative = number.isNegative && type.signed;
  const digits = type.kind === 'binary' ? withSign({ ...number, isNegative }) : number.magnitude;
  return encodeNumber(digits, isNegative ? MINUS : PLUS, type, size, style);
}

function halvesOf(cells: Cells, type: TypeOfKind<'packed'>): { digits: Int[]; sign: Int } {
  const halves = cells.flatMap((cell) => [div(cell, 16n), mod(cell, 16n)]);
  return type.signless ? { digits: halves, sign: 0xfn } : { digits: halves.slice(0, -1), sign: halves.at(-1) ?? 0n };
}

/** Whether the bytes are a number with one of the usual signs: C, D or F. */
export function holdsNumber(cells: Cells, type: NumberType, style: SignStyle): Bool {
  if (type.kind === 'binary') return true;
  if (type.kind === 'packed') {
    const { digits, sign } = halvesOf(cells, type);
    const signs = type.signed ? [0xcn, 0xdn, 0xfn] : [0xfn];
    const spare = digits.length > type.digits ? equal(digits[0] ?? 0n, 0n) : true;
    const hasSign = type.signed && sign !== 0xfn && typeof sign !== 'bigint' && sign.lo >= 0xcn && sign.hi <= 0xdn;
    return and(
      spare,
      hasSign || or(...signs.map((one) => equal(sign, one))),
      all(digits.map((one) => atMost(one, 9n))),
    );
  }
  const at = signPosition(type);
  const sign = cells[at];
  if (sign === undefined) return areNumerals(cells);
  const isSign = type.sign_separate ? isAmong(sign, isPlusOrMinus) : isAmong(sign, OVERPUNCH[style].isValid);
  return and(isSign, areNumerals(cells.toSpliced(at, 1)));
}

const isPlusOrMinus = (byte: bigint): bigint => BigInt(byte === code('+') || byte === code('-'));

/** Of bytes that hold a number, with a path for each sign. Zero may be negative. */
export function decodeNumber(cells: Cells, type: NumberType, style: SignStyle): Signed {
  if (type.kind === 'binary') return signed(decodeBinary(cells, type));
  if (type.kind === 'packed') {
    const { digits, sign } = halvesOf(cells, type);
    return { isNegative: decide(equal(sign, 0xdn)), magnitude: simplify(fromDigits(digits)) };
  }
  const at = signPosition(type);
  const sign = cells[at];
  if (sign === undefined) return { magnitude: fromNumerals(cells), isNegative: false };
  if (type.sign_separate)
    return { isNegative: decide(equal(sign, code('-'))), magnitude: fromNumerals(cells.toSpliced(at, 1)) };
  const isNegative = decide(isAmong(sign, OVERPUNCH[style].isNegative));
  return { isNegative, magnitude: fromNumerals(cells.with(at, shift(lookUp(sign, OVERPUNCH[style].digit), ZERO))) };
}

/** The value of the lowest bits of a number, the highest of which is its sign. */
export function signExtend(term: Int, bits: number): Int {
  const half = 1n << BigInt(bits - 1);
  return typeof term === 'bigint' ? BigInt.asIntN(bits, term) : shift(mod(shift(term, half), 2n * half), -half);
}

export function decodeBinary(cells: Cells, type: TypeOfKind<'binary'>): Int {
  const bits = fromDigits(hasMachineOrder(type) ? cells.toReversed() : cells, 256n);
  return simplify(type.signed ? signExtend(bits, 8 * cells.length) : bits);
}

/** Of a signed zoned item, the byte that has the sign, in another style. */
export function restyleSign(cell: Int, from: SignStyle): Int {
  return lookUp(cell, RESTYLED[from]);
}

function restyling(from: string, to: string): ValueMap {
  return (byte) => {
    const place = from.indexOf(String.fromCharCode(Number(byte)));
    return place < 0 ? byte : code(to.charAt(place));
  };
}

const RESTYLED = {
  ebcdic: restyling('{ABCDEFGHI}JKLMNOPQR', '0123456789pqrstuvwxy'),
  ascii: restyling('0123456789pqrstuvwxy', '{ABCDEFGHI}JKLMNOPQR'),
};
