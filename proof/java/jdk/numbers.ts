// The boxes of the primitive types, Character and Math.
import { add, mod, multiply, negate, subtract } from '../../terms/arithmetic.js';
import { and, atLeast, atMost, between, choose, compare, equal, less, not } from '../../terms/logic.js';
import { concrete, currentPath, decide, isAmong, lookUp, simplify, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import { type Bool, type Int, shift } from '../../terms/term.js';
import { characterSet, code, lowerCase, textOf, upperCase } from '../../values/cells.js';
import { divideRounded, magnitudeOf, modulo } from '../../values/decimal.js';
import {
  BOXES,
  Box,
  boxed,
  check,
  fail,
  JavaObject,
  type JString,
  type Model,
  type Models,
  nonNull,
  Real,
  type Value,
} from '../objects.js';
import { convert, fits, truncate, wrap } from '../operations.js';
import { allCells } from '../text.js';
import { hexText } from './format.js';
import { digitOf, latin, parseInteger } from './parsing.js';
import { hashOf, show } from './show.js';
import { changeCase, isWhitespace, part, textIn } from './strings.js';

const BITS = { byte: 8, short: 16, int: 32, long: 64 };

function exactly(number: Int, bits: number, exception = 'ArithmeticException'): Int {
  check(fits(number, bits), exception);
  return number;
}

/** As in a branch of the port's own, a condition on text is part of the term, and one on numbers is decided. */
function pick(condition: Bool, yes: Int, no: Int): Int {
  const isLazy = typeof condition !== 'boolean' && (condition.isText || currentPath().isMerging);
  return choose(isLazy ? condition : decide(condition), yes, no);
}

const max = (a: Int, b: Int): Int => pick(atLeast(a, b), a, b);
const min = (a: Int, b: Int): Int => pick(atMost(a, b), a, b);

function nonZero(divisor: Int): Int {
  check(not(equal(divisor, 0n)), 'ArithmeticException');
  return divisor;
}

function boxModels(type: string): Record<string, Model> {
  const order = type === 'int' || type === 'long' || type === 'boolean' ? compare : subtract;
  return {
    [`valueOf(${type})`]: (value: Int) => boxed(value, type),
    [`${type}Value()`]: (own: Box) => own.value,
    [`toString(${type})`]: (value: Int) => show(boxed(value, type)),
    'toString()': show,
    ...(type !== 'double' &&
      type !== 'float' && {
        [`hashCode(${type})`]: (value: Int) => hashOf(boxed(value, type)),
        [`compare(${type},${type})`]: order,
        [`compareTo(${BOXES[type]}) | compareTo(Object)`]: (own: Box, other: Box) =>
          order(own.value, nonNull(other).value),
        'equals(Object)': (own: Box, other: Value) =>
          other instanceof Box && other.type === own.type && equal(own.value, other.value),
        'hashCode()': hashOf,
      }),
  };
}

function integerModels(type: keyof typeof BITS, name: string): Record<string, Model> {
  const bits = BITS[type];
  const parse = (text: JString | null, radix: Int = 10n): Int =>
    exactly(
      parseInteger(allCells((text ?? fail('NumberFormatException')).text), concrete(radix)),
      bits,
      'NumberFormatException',
    );
  return {
    [`parse${name}(String) | parse${name}(String,int)`]: parse,
    [`parse${name}(CharSequence,int,int,int)`]: (text: Value, start: Int, end: Int, radix: Int) =>
      exactly(
        parseInteger(allCells(part(textIn(text), start, end, 'IndexOutOfBoundsException')), concrete(radix)),
        bits,
        'NumberFormatException',
      ),
    'valueOf(String) | valueOf(String,int)': (text: JString, radix?: Int) => boxed(parse(text, radix), type),
    [`signum(${type})`]: (value: Int) => compare(value, 0n),
    [`sum(${type},${type})`]: (a: Int, b: Int) => wrap(add(a, b), bits),
    [`max(${type},${type})`]: max,
    [`min(${type},${type})`]: min,
    [`toHexString(${type})`]: (value: Int) => hexText(simplify(mod(value, 1n << BigInt(bits))), 1),
    [`toUnsignedInt(${type}) | toUnsignedLong(${type})`]: (value: Int) => mod(value, 1n << BigInt(bits)),
  };
}

function mathModels(type: 'int' | 'long'): Record<string, Model> {
  const bits = BITS[type];
  const two = (name: string): string => `${name}(${type},${type})${type === 'long' ? ` | ${name}(long,int)` : ''}`;
  return {
    [`abs(${type})`]: (value: Int) => wrap(magnitudeOf(value), bits),
    [`max(${type},${type})`]: max,
    [`min(${type},${type})`]: min,
    [two('floorDiv')]: (a: Int, b: Int) => wrap(divideRounded(a, nonZero(b), 'FLOOR'), bits),
    [two('floorMod')]: (a: Int, b: Int) => modulo(a, nonZero(b)),
    [two('addExact')]: (a: Int, b: Int) => exactly(add(a, b), bits),
    [two('subtractExact')]: (a: Int, b: Int) => exactly(subtract(a, b), bits),
    [two('multiplyExact')]: (a: Int, b: Int) => exactly(multiply(simplify(a), simplify(b)), bits),
    [`negateExact(${type})`]: (value: Int) => exactly(negate(value), bits),
    [`incrementExact(${type})`]: (value: Int) => exactly(shift(value, 1n), bits),
  };
}

function power({ value: base }: Real, { value: exponent }: Real): Real {
  const isExact =
    Number.isInteger(base) && Number.isInteger(exponent) && exponent >= 0 && Math.abs(base ** exponent) <= 2 ** 53;
  return isExact ? new Real(Number(BigInt(base) ** BigInt(exponent))) : unmodelled('Math.pow(double,double)');
}

const CLASSES = {
  isDigit: /\p{Nd}/u,
  isLetter: /\p{L}/u,
  isLetterOrDigit: /[\p{L}\p{Nd}]/u,
  isAlphabetic: /\p{Alphabetic}/u,
  isUpperCase: /\p{Uppercase}/u,
  isLowerCase: /\p{Lowercase}/u,
  isSpaceChar: /\p{Z}/u,
  isISOControl: /\p{Cc}/u,
};

function classModel([name, pattern]: [string, RegExp]): [string, Model] {
  const test = characterSet(pattern);
  return [`${name}(char) | ${name}(int)`, (cell: Int) => decide(atLeast(cell, 0n)) && isAmong(latin(cell), test)];
}

function digitIn(cell: Int, radix: Int): Int {
  const limit = concrete(radix);
  return lookUp(digitOf(cell), (digit) => (digit < limit && limit >= 2n && limit <= 36n ? digit : -1n));
}

const digitCharacter = (digit: bigint): bigint => code(digit.toString(36));

class Counter extends JavaObject {
  constructor(
    readonly type: string,
    public value: Int = 0n,
  ) {
    super();
  }

  add(amount: Int, givesNew: boolean): Int {
    const before = this.value;
    this.value = wrap(add(before, amount), this.type === 'AtomicLong' ? 64 : 32);
    return givesNew ? this.value : before;
  }
}

export const BOXED: Models = Object.fromEntries(Object.entries(BOXES).map(([type, box]) => [box, boxModels(type)]));

export const NUMBERS: Models = {
  Byte: integerModels('byte', 'Byte'),
  Short: integerModels('short', 'Short'),
  Integer: integerModels('int', 'Int'),
  Long: integerModels('long', 'Long'),
  'Byte | Short | Integer | Long | Float | Double': Object.fromEntries(
    ['byte', 'short', 'int', 'long', 'float', 'double'].map((type) => [
      `${type}Value()`,
      (own: Box) => convert(own.value, type),
    ]),
  ),
  Boolean: {
    TRUE: () => boxed(1n, 'boolean'),
    FALSE: () => boxed(0n, 'boolean'),
    'parseBoolean(String)': (text: JString | null) =>
      text !== null && /^true$/i.test(textOf(allCells(text.text)) ?? unmodelled('Boolean.parseBoolean')),
  },
  Character: {
    ...Object.fromEntries(Object.entries(CLASSES).map(classModel)),
    'isWhitespace(char) | isWhitespace(int)': (cell: Int) => isAmong(cell, isWhitespace),
    'toUpperCase(char) | toUpperCase(int)': (cell: Int) => changeCase(cell, upperCase),
    'toLowerCase(char) | toLowerCase(int)': (cell: Int) => changeCase(cell, lowerCase),
    'digit(char,int) | digit(int,int)': digitIn,
    'getNumericValue(char) | getNumericValue(int)': (cell: Int) =>
      decide(less(cell, 0x80n)) ? digitIn(cell, 36n) : unmodelled('Character beyond ASCII'),
    'forDigit(int,int)': (digit: Int, radix: Int) =>
      decide(and(small(radix) >= 2 && small(radix) <= 36, between(digit, 0n, concrete(radix) - 1n)))
        ? lookUp(digit, digitCharacter)
        : 0n,
  },
  'Math | StrictMath': {
    ...mathModels('int'),
    ...mathModels('long'),
    'toIntExact(long)': (value: Int) => exactly(value, 32),
    'pow(double,double)': power,
    'abs(double)': ({ value }: Real) => new Real(Math.abs(value)),
    'floor(double)': ({ value }: Real) => new Real(Math.floor(value)),
    'ceil(double)': ({ value }: Real) => new Real(Math.ceil(value)),
    'round(double)': ({ value }: Real) => truncate(new Real(Math.round(value)), 64),
  },
  AtomicInteger: { '<init>() | <init>(int)': (value?: Int) => new Counter('AtomicInteger', value) },
  AtomicLong: { '<init>() | <init>(long)': (value?: Int) => new Counter('AtomicLong', value) },
  'AtomicInteger | AtomicLong': {
    'get() | longValue()': (own: Counter) => own.value,
    'set(int) | set(long)': (own: Counter, value: Int) => void Object.assign(own, { value }),
    'incrementAndGet()': (own: Counter) => own.add(1n, true),
    'getAndIncrement()': (own: Counter) => own.add(1n, false),
    'decrementAndGet()': (own: Counter) => own.add(-1n, true),
    'addAndGet(int) | addAndGet(long)': (own: Counter, amount: Int) => own.add(amount, true),
    'getAndAdd(int) | getAndAdd(long)': (own: Counter, amount: Int) => own.add(amount, false),
  },
};
