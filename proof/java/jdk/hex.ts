// HexFormat, with which ports read and write packed numbers.
import { add, div, mod } from '../../terms/arithmetic.js';
import { isAmong, lookUp, simplify } from '../../terms/path.js';
import { type Int, scale } from '../../terms/term.js';
import { code } from '../../values/cells.js';
import { check, JArray, type Models, Plain, type Value } from '../objects.js';
import { signedByte } from '../operations.js';
import { allCells } from '../text.js';
import { textIn } from './strings.js';

/** It holds the character of each digit. */
type HexFormat = Plain<(digit: bigint) => bigint>;

const inLowerCase = (digit: bigint): bigint => code(digit.toString(16));
const inUpperCase = (digit: bigint): bigint => code(digit.toString(16).toUpperCase());
const digitOf = (cell: bigint): bigint =>
  BigInt(cell < 0x80n ? '0123456789abcdef'.indexOf(String.fromCharCode(Number(cell)).toLowerCase()) : -1);
const isDigit = (cell: bigint): bigint => BigInt(digitOf(cell) >= 0n);

function spell({ content: characterOf }: HexFormat, bytes: readonly Int[]): Int[] {
  const digits = bytes.flatMap((byte) => [div(simplify(mod(byte, 256n)), 16n), mod(byte, 16n)]);
  return digits.map((digit) => lookUp(simplify(digit), characterOf));
}

function parse(_: HexFormat, text: Value): JArray<Int> {
  const cells = allCells(textIn(text));
  check(cells.length % 2 === 0, 'IllegalArgumentException');
  const digits = cells.map((cell) => {
    check(isAmong(cell, isDigit), 'NumberFormatException');
    return lookUp(cell, digitOf);
  });
  const byteAt = (at: number): Int => signedByte(add(scale(digits[2 * at] ?? 0n, 16n), digits[2 * at + 1] ?? 0n));
  return new JArray(
    'byte[]',
    Array.from({ length: digits.length / 2 }, (_, at) => byteAt(at)),
  );
}

export const HEX: Models = {
  HexFormat: {
    'of() | withLowerCase()': () => new Plain('HexFormat', inLowerCase),
    'withUpperCase()': () => new Plain('HexFormat', inUpperCase),
    'formatHex(byte[])': (own: HexFormat, { items }: JArray<Int>) => spell(own, items),
    'toHexDigits(byte)': (own: HexFormat, byte: Int) => spell(own, [byte]),
    'parseHex(CharSequence)': parse,
  },
};
