// String, and the methods that read a StringBuilder as well.
import { add, mod, subtract } from '../../terms/arithmetic.js';
import { all, and, any, atLeast, atMost, choose, equal, greater } from '../../terms/logic.js';
import { decide, isAmong, lookUp, simplify, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import { type Bool, type Int, scale, shift } from '../../terms/term.js';
import { areSame, type Cells, characterSet, findPattern, lowerCase, orderOf, upperCase } from '../../values/cells.js';
import { signExtend } from '../../values/stored-number.js';
import { itemAt } from '../execute.js';
import { boxed, check, JArray, JString, jvm, type Models, nonNull, type Value } from '../objects.js';
import {
  allCells,
  areEqual,
  asLeftRun,
  concat,
  isCell,
  lengthOf,
  padded,
  repeatCell,
  substring,
  type Text,
  withoutTrailing,
} from '../text.js';
import { type Charset, charsetOf, decode, encode, type Locale } from './charsets.js';
import { joinTexts, show } from './show.js';

/** A String or a StringBuilder. */
type HasText = Pick<JString, 'text'>;

const OUT_OF_BOUNDS = 'StringIndexOutOfBoundsException';
const CHARACTERS = 0x10000n;

const isOtherSpace = characterSet(/[\t-\r\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000]/);
export const isWhitespace = (value: bigint): bigint => (value >= 0x1cn && value <= 0x20n ? 1n : isOtherSpace(value));
const isControlOrSpace = (value: bigint): bigint => BigInt(value <= 0x20n);

export function textIn(sequence: Value): Text {
  return show(nonNull(sequence));
}

export function checkRange(start: Int, end: Int, length: Int, exception = OUT_OF_BOUNDS): void {
  for (const holds of [atLeast(start, 0n), atMost(start, end), atMost(end, length)]) check(holds, exception);
}

export function part(text: Text, start: Int, end: Int = lengthOf(text), exception = OUT_OF_BOUNDS): Text {
  checkRange(start, end, lengthOf(text), exception);
  return substring(text, start, end);
}

/** `count` items of an array from `offset` on, or all of them. */
export function slice(
  { items }: JArray<Int>,
  offset: Int = 0n,
  count: Int = BigInt(items.length),
  exception = 'IndexOutOfBoundsException',
): Text {
  return part([...items], offset, add(offset, count), exception);
}

export function bytesOf(text: Text): JArray<Int> {
  return new JArray('byte[]', [...allCells(text)]);
}

export function changeCase(cell: Int, map: typeof upperCase): Int {
  return decide(atMost(cell, 0x7fn)) ? lookUp(cell, map) : unmodelled('Character beyond ASCII');
}

function mapCells(text: Text, map: (cell: Int) => Int): Text {
  return text.map((piece) => {
    if (isCell(piece)) return map(piece);
    return piece.kind === 'run' ? { ...piece, cells: piece.cells.map(map), filler: undefined } : piece;
  });
}

function inCase(map: typeof upperCase) {
  return ({ text }: JString, locale?: Locale): Text => {
    jvm().world.requireUsualLocale(locale?.content);
    return mapCells(text, (cell) => changeCase(cell, map));
  };
}

function withoutLeading(text: Text, test: (value: bigint) => bigint): Text {
  const { cells, length } = asLeftRun(text);
  let start = 0;
  while (start < cells.length && decide(and(greater(length, BigInt(start)), isAmong(cells[start] ?? 0n, test))))
    start += 1;
  return start === 0 ? text : substring(cells, BigInt(start), length);
}

function stripped(text: Text, test: (value: bigint) => bigint): Text {
  return withoutTrailing(withoutLeading(text, test), (cell) => isAmong(cell, test));
}

function hasAt(text: Text, pattern: Cells, at: number): Bool {
  const own = asLeftRun(text);
  return (
    at >= 0 &&
    and(atLeast(own.length, BigInt(at + pattern.length)), areSame(own.cells.slice(at, at + pattern.length), pattern))
  );
}

function patternOf(sought: Value): Cells {
  return sought instanceof JString ? allCells(sought.text) : [sought as Int];
}

/** The place of a character in a fixed text is a table. Any other is a chain of choices. */
function indexOf({ text }: HasText, sought: Value, from: Int | undefined, isLast: boolean): Int {
  const cells = allCells(text).map(simplify);
  const pattern = patternOf(nonNull(sought));
  const given = from === undefined ? (isLast ? cells.length : 0) : small(from);
  const first = isLast ? 0 : Math.min(Math.max(given, 0), cells.length);
  const last = Math.min(isLast ? given : cells.length, cells.length - pattern.length);
  const places = Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => (isLast ? last - at : first + at));
  const [only, second] = pattern;
  if (only !== undefined && second === undefined && cells.every((cell) => typeof cell === 'bigint'))
    return lookUp(only, (value) => BigInt(places.find((at) => cells[at] === value) ?? -1));
  return places.reduceRight((later: Int, at) => choose(hasAt(cells, pattern, at), BigInt(at), later), -1n);
}

/** The order is decided as the COBOL decides it. The exact difference is a term whose sign is plain to see. */
export function compareTexts(a: Text, b: Text): Int {
  const left = asLeftRun(a);
  const right = asLeftRun(b);
  const size = Math.min(left.cells.length, right.cells.length);
  const areFixed = typeof left.length === 'bigint' && typeof right.length === 'bigint';
  if (!areFixed) return compareTexts(allCells(a), allCells(b));
  const x = padded(left, size);
  const y = padded(right, size);
  const order = orderOf(x, y);
  if (order === 0) return subtract(left.length, right.length);
  const gap = x.reduceRight(
    (later: Int, cell, at) => choose(equal(cell, y[at] ?? 0n), later, subtract(cell, y[at] ?? 0n)),
    0n,
  );
  return scale(shift(mod(shift(scale(gap, BigInt(order)), -1n), CHARACTERS), 1n), BigInt(order));
}

function replace({ text }: JString, sought: Value, by: Value): Text {
  const pattern = allCells(textIn(sought));
  const [only, second] = pattern;
  const other = textIn(by);
  const [one] = other;
  if (only === undefined) return unmodelled('String.replace("")');
  if (second === undefined && other.length === 1 && one !== undefined && isCell(one))
    return mapCells(text, (cell) => choose(equal(cell, only), one, cell));
  const cells = allCells(text);
  const parts: Text[] = [];
  let start = 0;
  for (let at = findPattern(cells, pattern); at >= 0; at = findPattern(cells, pattern, start)) {
    parts.push(cells.slice(start, at));
    start = at + pattern.length;
  }
  return joinTexts([...parts, cells.slice(start)], other);
}

function repeat({ text }: JString, count: Int): Text {
  check(atLeast(count, 0n), 'IllegalArgumentException');
  const [only] = text;
  if (only !== undefined && text.length === 1 && isCell(only)) return repeatCell(only, count);
  return concat(...new Array<Text>(small(count)).fill(text));
}

function charAt({ text }: HasText, index: Int): Value {
  if (text.every(isCell)) return itemAt(text, index, OUT_OF_BOUNDS);
  return allCells(part(text, index, shift(index, 1n)))[0] ?? 0n;
}

const showing = (type: string) => (value: Value) => show(boxed(value, type));
const lowered = ({ text }: JString): Text => mapCells(text, (cell) => changeCase(cell, lowerCase));

export const STRINGS: Models = {
  'String | StringBuilder | StringBuffer': {
    'length()': ({ text }: HasText) => lengthOf(text),
    'isEmpty()': ({ text }: HasText) => equal(lengthOf(text), 0n),
    'charAt(int)': charAt,
    'substring(int) | substring(int,int) | subSequence(int,int)': ({ text }: HasText, start: Int, end?: Int) =>
      part(text, start, end),
    'indexOf(int) | indexOf(int,int) | indexOf(String) | indexOf(String,int)': (
      own: HasText,
      sought: Value,
      from?: Int,
    ) => indexOf(own, sought, from, false),
    'lastIndexOf(int) | lastIndexOf(int,int) | lastIndexOf(String) | lastIndexOf(String,int)': (
      own: HasText,
      sought: Value,
      from?: Int,
    ) => indexOf(own, sought, from, true),
    'getChars(int,int,char[],int)'({ text }: HasText, start: Int, end: Int, to: JArray<Int>, at: Int) {
      const cells = allCells(part(text, start, end));
      checkRange(at, shift(at, BigInt(cells.length)), BigInt(to.items.length));
      to.items.splice(small(at), cells.length, ...cells);
    },
  },
  String: {
    '<init>()': () => '',
    '<init>(String) | <init>(StringBuilder)': ({ text }: HasText) => [...text],
    '<init>(char[]) | <init>(char[],int,int) | valueOf(char[]) | valueOf(char[],int,int) | copyValueOf(char[])': (
      from: JArray<Int>,
      at?: Int,
      count?: Int,
    ) => slice(from, at, count, OUT_OF_BOUNDS),
    '<init>(byte[]) | <init>(byte[],Charset) | <init>(byte[],String)': (from: JArray<Int>, charset?: Charset) =>
      decode(slice(from), charsetOf(charset)),
    '<init>(byte[],int,int) | <init>(byte[],int,int,Charset) | <init>(byte[],int,int,String)': (
      from: JArray<Int>,
      at: Int,
      count: Int,
      charset?: Charset,
    ) => decode(slice(from, at, count, OUT_OF_BOUNDS), charsetOf(charset)),
    ...Object.fromEntries(
      ['int', 'long', 'char', 'boolean', 'double', 'Object'].map((type) => [`valueOf(${type})`, showing(type)]),
    ),
    'toString()': (own: JString) => own,
    'getBytes() | getBytes(Charset) | getBytes(String)': ({ text }: JString, charset?: Charset) =>
      bytesOf(encode(text, charsetOf(charset))),
    'toCharArray()': ({ text }: JString) => new JArray('char[]', [...allCells(text)]),
    'equals(Object)': ({ text }: JString, other: Value) => other instanceof JString && areEqual(text, other.text),
    'contentEquals(CharSequence)': ({ text }: JString, other: Value) => areEqual(text, textIn(other)),
    'equalsIgnoreCase(String)': (own: JString, other: JString | null) =>
      other !== null && areEqual(lowered(own), lowered(other)),
    'compareTo(String) | compareTo(Object)': (own: JString, other: JString) =>
      compareTexts(own.text, nonNull(other).text),
    'compareToIgnoreCase(String)': (own: JString, other: JString) => compareTexts(lowered(own), lowered(other)),
    'hashCode()': ({ text }: JString) =>
      signExtend(
        allCells(text).reduce((hash: Int, cell) => add(scale(hash, 31n), simplify(cell)), 0n),
        32,
      ),
    'isBlank()': ({ text }: JString) => {
      const own = asLeftRun(text);
      return all(padded(own, own.cells.length).map((cell) => isAmong(cell, isWhitespace)));
    },
    'startsWith(String) | startsWith(String,int)': ({ text }: JString, start: JString, at: Int = 0n) =>
      hasAt(text, allCells(start.text), small(at)),
    'endsWith(String)': ({ text }: JString, end: JString) =>
      hasAt(allCells(text), allCells(end.text), allCells(text).length - allCells(end.text).length),
    'regionMatches(int,String,int,int)'({ text }: JString, at: Int, other: JString, from: Int, count: Int) {
      const pattern = allCells(other.text).slice(small(from), small(add(from, count)));
      return small(from) >= 0 && pattern.length === small(count)
        ? hasAt(text, pattern, small(at))
        : unmodelled('String.regionMatches');
    },
    'contains(CharSequence)'({ text }: JString, sought: Value) {
      const pattern = allCells(textIn(sought));
      return any(Array.from({ length: asLeftRun(text).cells.length + 1 }, (_, at) => hasAt(text, pattern, at)));
    },
    'concat(String)': (own: JString, other: JString) => concat(own.text, other.text),
    'repeat(int)': repeat,
    'trim()': ({ text }: JString) => stripped(text, isControlOrSpace),
    'strip()': ({ text }: JString) => stripped(text, isWhitespace),
    'stripLeading()': ({ text }: JString) => withoutLeading(text, isWhitespace),
    'stripTrailing()': ({ text }: JString) => withoutTrailing(text, (cell) => isAmong(cell, isWhitespace)),
    'toUpperCase() | toUpperCase(Locale)': inCase(upperCase),
    'toLowerCase() | toLowerCase(Locale)': inCase(lowerCase),
    'replace(CharSequence,CharSequence)': replace,
    'replace(char,char)': (own: JString, sought: Int, by: Int) =>
      replace(own, boxed(sought, 'char'), boxed(by, 'char')),
  },
};
