// BigDecimal and BigInteger. The digits are a term, and the scale is the same on the whole path.
import { powerOfTen } from '../../../records/decimal.js';
import { mod, negate } from '../../terms/arithmetic.js';
import { atLeast, atMost, choose, compare, equal, greater, less, not } from '../../terms/logic.js';
import { concrete, decide, rangeOf, simplify, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import { type Int, scale as scaled } from '../../terms/term.js';
import { fromDigits } from '../../values/cells.js';
import type { Decimal, Rounding } from '../../values/decimal.js';
import {
  aligned,
  asFraction,
  atScale,
  dividedBy,
  magnitudeOf,
  minus,
  modulo,
  plus,
  remainder,
  times,
  whole,
} from '../../values/decimal.js';
import { signExtend } from '../../values/stored-number.js';
import {
  check,
  enumOf,
  fail,
  type Instance,
  JArray,
  JavaObject,
  type JString,
  type Model,
  type Models,
  nonNull,
  ordinalOf,
  Plain,
  Real,
  type Value,
} from '../objects.js';
import { fits, wrap } from '../operations.js';
import { allCells, type Text, unknownText } from '../text.js';
import { parseDecimal, parseInteger } from './parsing.js';
import { realText, signedText } from './show.js';

const ROUNDINGS = ['UP', 'DOWN', 'CEILING', 'FLOOR', 'HALF_UP', 'HALF_DOWN', 'HALF_EVEN'] as const;
const MODES = enumOf('RoundingMode', [...ROUNDINGS, 'UNNECESSARY']);
const INEXACT = 'ArithmeticException';
const MOST_DIGITS = 400;

export class BigNumber extends JavaObject implements Decimal {
  constructor(
    readonly type: 'BigDecimal' | 'BigInteger',
    readonly value: Int,
    readonly scale: number,
    /** Its value is right, but the JDK may have it at another scale, which would take a path for each to tell. */
    readonly isLoose = false,
  ) {
    super();
    if (Math.abs(scale) > MOST_DIGITS) unmodelled('BigDecimal.scale()');
  }

  /** A result that is worked out from this number and another. */
  with({ value, scale }: Decimal, other?: BigNumber): BigNumber {
    return new BigNumber(this.type, value, scale, this.isLoose || other?.isLoose);
  }

  get exact(): this {
    return this.isLoose ? unmodelled('BigDecimal.scale()') : this;
  }
}

export const bigDecimal = ({ value, scale }: Decimal, isLoose = false): BigNumber =>
  new BigNumber('BigDecimal', value, scale, isLoose);
export const bigInteger = (value: Int): BigNumber => new BigNumber('BigInteger', value, 0);

type Context = Plain<{ readonly digits: number; readonly mode: Rounding | undefined }>;

/** Undefined for UNNECESSARY. */
export function roundingOf(mode: Instance | Int): Rounding | undefined {
  const ordinal = mode instanceof JavaObject || mode === null ? ordinalOf(mode) : small(mode);
  return ordinal < 0 || ordinal > ROUNDINGS.length ? fail('IllegalArgumentException') : ROUNDINGS[ordinal];
}

function divisor(number: BigNumber): BigNumber {
  check(not(equal(number.value, 0n)), INEXACT);
  return number;
}

function divide(a: Decimal, b: Decimal, to: number, mode: Rounding | undefined): BigNumber {
  if (!mode) check(equal(remainder(...asFraction(a, b, to)), 0n), INEXACT);
  return bigDecimal(dividedBy(a, b, to, mode ?? 'DOWN'));
}

function setScale(number: Decimal, to: number, mode: Rounding | undefined): BigNumber {
  return to >= number.scale
    ? bigDecimal({ value: atScale(number, to), scale: to })
    : divide(number, whole(1n), to, mode);
}

/** The greatest `n` from `least` on for which `of` is at least `by * 10^n`, with a path for each. */
function orderOfSize(of: Int, by: Int, least: number): number {
  const reaches = (n: number) =>
    atLeast(scaled(of, powerOfTen(Math.max(0, -n))), scaled(by, powerOfTen(Math.max(0, n))));
  let lo = least;
  let hi = Math.max(lo, String(rangeOf(of).hi).length);
  while (lo < hi) {
    const middle = Math.ceil((lo + hi) / 2);
    if (decide(reaches(middle))) lo = middle;
    else hi = middle - 1;
  }
  return lo;
}

function round(number: BigNumber, { content: { digits, mode } }: Context): BigNumber {
  const lost = digits === 0 ? 0 : orderOfSize(magnitudeOf(number.value), 1n, digits - 1) + 1 - digits;
  return lost === 0 ? number : bigDecimal(setScale(number, number.scale - lost, mode), true);
}

/** It is modelled where the divisor is fixed and has no factors but 2 and 5, so that the quotient always ends. */
function divideExactly(a: BigNumber, b: BigNumber): BigNumber | undefined {
  const by = simplify(divisor(b).value);
  const more =
    typeof by === 'bigint'
      ? Array.from({ length: 40 }, (_, at) => at).find((count) => powerOfTen(count) % by === 0n)
      : undefined;
  if (more === undefined) return undefined;
  return bigDecimal(dividedBy(a, b, a.scale - b.scale + more, 'DOWN'), more > 0 || a.isLoose || b.isLoose);
}

function divideInContext(a: BigNumber, b: BigNumber, context: Context): BigNumber {
  const { digits, mode } = context.content;
  const exact = divideExactly(a, b);
  if (exact || digits === 0) return round(exact ?? unmodelled('BigDecimal.divide(BigDecimal)'), context);
  if (decide(equal(a.value, 0n))) return bigDecimal(whole(0n), true);
  const by = magnitudeOf(b.value);
  const order = orderOfSize(magnitudeOf(a.value), by, -String(rangeOf(by).hi).length);
  return bigDecimal(divide(a, b, digits - 1 - order + a.scale - b.scale, mode), true);
}

function remainderOf(a: BigNumber, b: BigNumber): BigNumber {
  const [of, by, scale] = aligned(a, divisor(b));
  return new BigNumber(a.type, remainder(of, by), scale, a.isLoose || b.isLoose || b.scale > a.scale);
}

function wholeQuotient(a: BigNumber, b: BigNumber): BigNumber {
  const quotient = setScale(dividedBy(a, divisor(b), 0, 'DOWN'), Math.max(0, a.scale - b.scale), undefined);
  return new BigNumber(a.type, quotient.value, quotient.scale, a.isLoose || b.isLoose || b.scale > a.scale);
}

function withoutTrailingZeros(number: BigNumber): BigNumber {
  if (decide(equal(number.value, 0n))) return bigDecimal(whole(0n));
  let own: Decimal = number;
  while (decide(equal(mod(simplify(own.value), 10n), 0n))) own = setScale(own, own.scale - 1, 'DOWN');
  return bigDecimal(own);
}

function plainText(number: BigNumber): Text {
  if (number.isLoose) return unknownText('BigDecimal.scale()');
  return signedText(atScale(number, Math.max(0, number.scale)), { decimals: Math.max(0, number.scale) });
}

function textOf(number: BigNumber): Text {
  const { scale, value } = number;
  const isPlain = scale >= 0 && (scale <= 6 || decide(atLeast(magnitudeOf(value), powerOfTen(scale - 6))));
  return isPlain ? plainText(number) : unknownText('BigDecimal.toString() with an exponent');
}

function movePoint(number: BigNumber, left: number): BigNumber {
  const moved = { value: number.value, scale: number.scale + left };
  return left === 0 && number.scale < 0
    ? unmodelled('BigDecimal.movePointLeft(0)')
    : number.with(setScale(moved, Math.max(0, moved.scale), undefined));
}

function fromBytes({ items }: JArray<Int>, isSigned: boolean): Int {
  const bits = fromDigits(items, 256n);
  return simplify(
    isSigned ? signExtend(items.length > 0 ? bits : fail('NumberFormatException'), 8 * items.length) : bits,
  );
}

function fromDouble(real: Real): BigNumber {
  const digits = allCells(realText(real, 'Double'));
  return bigDecimal(parseDecimal(digits));
}

const difference = (a: BigNumber, b: BigNumber): Int => minus(a, nonNull(b)).value;

function sharedModels(type: BigNumber['type']): Record<string, Model> {
  const of = (value: bigint) => () => new BigNumber(type, value, 0);
  const narrowed = Object.entries({ short: 16, int: 32, long: 64 }).flatMap(([name, bits]): [string, Model][] => [
    [`${name}Value()`, (own: BigNumber) => wrap(atScale(own, 0), bits)],
    [
      `${name}ValueExact()`,
      (own: BigNumber) => {
        const { value } = setScale(own, 0, undefined);
        check(fits(value, bits), INEXACT);
        return value;
      },
    ],
  ]);
  return {
    ...Object.fromEntries(narrowed),
    ZERO: of(0n),
    ONE: of(1n),
    TEN: of(10n),
    'valueOf(long)': (value: Int) => new BigNumber(type, value, 0),
    [`add(${type})`]: (a: BigNumber, b: BigNumber) => a.with(plus(a, b), b),
    [`subtract(${type})`]: (a: BigNumber, b: BigNumber) => a.with(minus(a, b), b),
    [`multiply(${type})`]: (a: BigNumber, b: BigNumber) => a.with(times(a, b), b),
    [`remainder(${type})`]: remainderOf,
    [`divideAndRemainder(${type})`]: (a: BigNumber, b: BigNumber) =>
      new JArray(`${type}[]`, [wholeQuotient(a, b), remainderOf(a, b)]),
    'negate()': (own: BigNumber) => own.with({ value: negate(own.value), scale: own.scale }),
    'abs()': (own: BigNumber) => own.with({ value: magnitudeOf(own.value), scale: own.scale }),
    'signum()': (own: BigNumber) => compare(own.value, 0n),
    'pow(int)'(own: BigNumber, exponent: Int) {
      check(atLeast(exponent, 0n), INEXACT);
      return own.with(
        new Array<Decimal>(decide(atMost(exponent, 64n)) ? small(exponent) : unmodelled('pow(int)'))
          .fill(own)
          .reduce(times, whole(1n)),
      );
    },
    [`compareTo(${type}) | compareTo(Object)`]: (a: BigNumber, b: BigNumber) => compare(difference(a, b), 0n),
    [`max(${type})`]: (a: BigNumber, b: BigNumber) => (decide(less(difference(a, b), 0n)) ? b : a),
    [`min(${type})`]: (a: BigNumber, b: BigNumber) => (decide(greater(difference(a, b), 0n)) ? b : a),
    'equals(Object)': (a: BigNumber, b: Value) =>
      b instanceof BigNumber && b.type === type && a.exact.scale === b.exact.scale && equal(a.value, b.value),
    'toString()': textOf,
  };
}

const context = (digits: number, mode: Rounding | undefined): Context => new Plain('MathContext', { digits, mode });
const inContext = (operate: typeof plus) => (a: BigNumber, b: BigNumber, own: Context) =>
  round(a.with(operate(a, b), b), own);

export const BIG_NUMBERS: Models = {
  RoundingMode: MODES.models,
  MathContext: {
    '<init>(int) | <init>(int,RoundingMode)': (digits: Int, mode?: Instance) =>
      context(small(digits), mode === undefined ? 'HALF_UP' : roundingOf(mode)),
    UNLIMITED: () => context(0, 'HALF_UP'),
    DECIMAL32: () => context(7, 'HALF_EVEN'),
    DECIMAL64: () => context(16, 'HALF_EVEN'),
    DECIMAL128: () => context(34, 'HALF_EVEN'),
  },
  BigInteger: {
    ...sharedModels('BigInteger'),
    TWO: () => bigInteger(2n),
    '<init>(String) | <init>(String,int)': ({ text }: JString, radix: Int = 10n) =>
      bigInteger(parseInteger(allCells(text), concrete(radix))),
    '<init>(byte[])': (bytes: JArray<Int>) => bigInteger(fromBytes(bytes, true)),
    '<init>(int,byte[])': (sign: Int, bytes: JArray<Int>) =>
      Math.abs(small(sign)) === 1
        ? bigInteger(scaled(fromBytes(bytes, false), concrete(sign)))
        : unmodelled('BigInteger(0,byte[])'),
    'divide(BigInteger)': wholeQuotient,
    'mod(BigInteger)'(a: BigNumber, b: BigNumber) {
      check(atLeast(b.value, 1n), INEXACT);
      return bigInteger(modulo(a.value, b.value));
    },
  },
  BigDecimal: {
    ...sharedModels('BigDecimal'),
    '<init>(String)': ({ text }: JString) => bigDecimal(parseDecimal(allCells(text))),
    '<init>(char[])': ({ items }: JArray<Int>) => bigDecimal(parseDecimal(items)),
    '<init>(int) | <init>(long) | valueOf(long,int)': (value: Int, scale: Int = 0n) =>
      bigDecimal({ value, scale: small(scale) }),
    '<init>(BigInteger) | <init>(BigInteger,int)': ({ value }: BigNumber, scale: Int = 0n) =>
      bigDecimal({ value, scale: small(scale) }),
    '<init>(double)': ({ value }: Real) =>
      Number.isInteger(value) ? bigDecimal(whole(BigInt(value))) : unmodelled('BigDecimal(double)'),
    'valueOf(double)': fromDouble,
    'add(BigDecimal,MathContext)': inContext(plus),
    'subtract(BigDecimal,MathContext)': inContext(minus),
    'multiply(BigDecimal,MathContext)': inContext(times),
    'round(MathContext)': round,
    'divide(BigDecimal)': (a: BigNumber, b: BigNumber) =>
      divideExactly(a, b) ?? unmodelled('BigDecimal.divide(BigDecimal)'),
    'divide(BigDecimal,MathContext)': divideInContext,
    'divide(BigDecimal,RoundingMode) | divide(BigDecimal,int)': (a: BigNumber, b: BigNumber, mode: Instance) =>
      divide(a, divisor(b), a.exact.scale, roundingOf(mode)),
    'divide(BigDecimal,int,RoundingMode) | divide(BigDecimal,int,int)': (
      a: BigNumber,
      b: BigNumber,
      to: Int,
      mode: Instance,
    ) => divide(a, divisor(b), small(to), roundingOf(mode)),
    'divideToIntegralValue(BigDecimal)': wholeQuotient,
    'setScale(int) | setScale(int,RoundingMode) | setScale(int,int)': (own: BigNumber, to: Int, mode?: Instance) =>
      setScale(own, small(to), mode === undefined ? undefined : roundingOf(mode)),
    'movePointLeft(int)': (own: BigNumber, count: Int) => movePoint(own, small(count)),
    'movePointRight(int)': (own: BigNumber, count: Int) => movePoint(own, -small(count)),
    'scaleByPowerOfTen(int)': (own: BigNumber, count: Int) =>
      own.with({ value: own.value, scale: own.scale - small(count) }),
    'stripTrailingZeros()': withoutTrailingZeros,
    'scale()': (own: BigNumber) => own.exact.scale,
    'precision()'(own: BigNumber) {
      const magnitude = magnitudeOf(own.exact.value);
      const counts = Array.from(String(rangeOf(magnitude).hi), (_, at) => at);
      return counts
        .slice(1)
        .reduce((fewer: Int, at) => choose(atLeast(magnitude, powerOfTen(at)), BigInt(at + 1), fewer), 1n);
    },
    'unscaledValue()': (own: BigNumber) => bigInteger(own.exact.value),
    'toBigInteger()': (own: BigNumber) => bigInteger(atScale(own, 0)),
    'toBigIntegerExact()': (own: BigNumber) => bigInteger(setScale(own, 0, undefined).value),
    'toPlainString()': plainText,
    'doubleValue()'({ value, scale }: BigNumber) {
      const digits = simplify(value);
      return typeof digits === 'bigint' ? new Real(Number(`${digits}e${-scale}`)) : unmodelled('double');
    },
  },
};
