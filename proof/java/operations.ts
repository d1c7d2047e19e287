// The JVM's arithmetic. An int or a long is a whole number, which wraps only on a path on which it overflows.
import { add, contentOf, div, mod, multiply, negate, subtract, sum } from '../terms/arithmetic.js';
import { between, compare, equal, not } from '../terms/logic.js';
import { concrete, currentPath, decide, lookUp, rangeOf, simplify, simplifyCondition } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import { type Bool, type Int, scale, soleAtom } from '../terms/term.js';
import { divideRounded, remainder } from '../values/decimal.js';
import { signExtend } from '../values/stored-number.js';
import { check, Real, type Value } from './objects.js';

const MOST_SYMBOLIC_BITS = 16;

export function fits(term: Int, bits: number): Bool {
  const half = 1n << BigInt(bits - 1);
  return between(term, -half, half - 1n);
}

/** After one overflow a path takes no more sides, since a hash overflows at every step. */
export function wrap(term: Int, bits: number): Int {
  if (typeof term === 'bigint') return BigInt.asIntN(bits, term);
  const path = currentPath();
  const isSafe = simplifyCondition(fits(term, bits));
  if (isSafe === true || (!path.hasOverflowed && !path.isMerging && !term.isText && decide(isSafe))) return term;
  path.hasOverflowed ||= !path.isMerging && !term.isText;
  return signExtend(simplify(term), bits);
}

function maskedBy(term: Int, mask: bigint): Int {
  if (mask < 0n) return subtract(term, maskedBy(term, ~mask));
  const runs = [...[...mask.toString(2)].reverse().join('').matchAll(/1+/g)];
  return sum(
    runs.map(({ index, 0: ones }) => {
      const unit = 1n << BigInt(index);
      return scale(mod(div(term, unit), 1n << BigInt(ones.length)), unit);
    }),
  );
}

/** Whether all the bits of `low` are below all those of `high`. */
function isBelow(low: Int, high: Int): boolean {
  const content = contentOf(high);
  const { lo, hi } = rangeOf(low);
  return lo >= 0n && hi < (content & -content);
}

function bitwiseAnd(left: Int, right: Int): Int {
  const a = simplify(left);
  const b = simplify(right);
  if (typeof b === 'bigint') return typeof a === 'bigint' ? a & b : maskedBy(a, b);
  if (typeof a === 'bigint') return maskedBy(b, a);
  if (isBelow(a, b) || isBelow(b, a)) return 0n;
  const [narrow] = [a, b]
    .map(rangeOf)
    .filter(({ lo }) => lo >= 0n)
    .sort((x, y) => Number(x.hi - y.hi));
  const count = narrow?.hi.toString(2).length ?? Number.POSITIVE_INFINITY;
  if (count > MOST_SYMBOLIC_BITS) unmodelled('&');
  const bits = Array.from({ length: count }, (_, at) => 1n << BigInt(at));
  return sum(bits.map((unit) => scale(div(add(mod(div(a, unit), 2n), mod(div(b, unit), 2n)), 2n), unit)));
}

export function divideInts(a: Int, b: Int, bits: number): Int {
  check(not(equal(b, 0n)), 'ArithmeticException');
  return wrap(typeof a === 'bigint' && typeof b === 'bigint' ? a / b : divideRounded(a, b, 'DOWN'), bits);
}

function remainderOfInts(a: Int, b: Int): Int {
  check(not(equal(b, 0n)), 'ArithmeticException');
  return typeof a === 'bigint' && typeof b === 'bigint' ? a % b : remainder(a, b);
}

const unitOf = (count: Int, bits: number): bigint => 1n << (concrete(count) & BigInt(bits - 1));

type OnInts = (a: Int, b: Int, bits: number) => Int;

/** In the order of their opcodes. */
export const ARITHMETIC: readonly (readonly [OnInts, (a: number, b: number) => number])[] = [
  [(a, b, bits) => wrap(add(a, b), bits), (a, b) => a + b],
  [(a, b, bits) => wrap(subtract(a, b), bits), (a, b) => a - b],
  [(a, b, bits) => wrap(multiply(simplify(a), simplify(b)), bits), (a, b) => a * b],
  [divideInts, (a, b) => a / b],
  [remainderOfInts, (a, b) => a % b],
  [(a, _, bits) => wrap(negate(a), bits), (a) => -a],
];

export const BITWISE: readonly OnInts[] = [
  (a, b, bits) => signExtend(scale(simplify(a), unitOf(b, bits)), bits),
  (a, b, bits) => div(simplify(a), unitOf(b, bits)),
  (a, b, bits) => signExtend(div(mod(simplify(a), 1n << BigInt(bits)), unitOf(b, bits)), bits),
  bitwiseAnd,
  (a, b) => subtract(add(a, b), bitwiseAnd(a, b)),
  (a, b) => subtract(add(a, b), scale(bitwiseAnd(a, b), 2n)),
];

const FEW_VALUES = 20n;

export function realOf(term: Int, type: string): Real {
  const { lo, hi } = rangeOf(term);
  // A count of digits, as in `Math.pow(10, n)`, has few enough values for a path each.
  const value = hi - lo < FEW_VALUES ? concrete(term) : simplify(term);
  if (typeof value !== 'bigint' || (type === 'float' && value !== BigInt.asIntN(53, value))) return unmodelled(type);
  return new Real(type === 'float' ? Math.fround(Number(value)) : Number(value));
}

export function truncate({ value }: Real, bits: number): bigint {
  const most = (1n << BigInt(bits - 1)) - 1n;
  if (Number.isNaN(value)) return 0n;
  if (Math.abs(value) >= 2 ** (bits - 1)) return value > 0 ? most : -most - 1n;
  return BigInt(Math.trunc(value));
}

const NUMBER_TYPES = ['int', 'long', 'float', 'double'];

/** From `i2l` on: the type that each conversion takes, and the one that it gives. */
export const CONVERSIONS: readonly (readonly [string, string])[] = [
  ...NUMBER_TYPES.flatMap((from) => NUMBER_TYPES.filter((to) => to !== from).map((to) => [from, to] as const)),
  ['int', 'byte'],
  ['int', 'char'],
  ['int', 'short'],
];

const asByte = (value: bigint): bigint => BigInt.asIntN(8, value);

export function signedByte(term: Int): Int {
  return soleAtom(term)?.kind === 'table' ? lookUp(term, asByte) : signExtend(simplify(term), 8);
}

export function convert(value: Value, to: string): Value {
  if (value instanceof Real && (to === 'float' || to === 'double'))
    return new Real(to === 'float' ? Math.fround(value.value) : value.value);
  const whole = value instanceof Real ? truncate(value, to === 'long' ? 64 : 32) : (value as Int);
  if (to === 'float' || to === 'double') return realOf(whole, to);
  if (to === 'byte') return signedByte(whole);
  if (to === 'char') return simplify(mod(whole, 0x10000n));
  return to === 'long' ? whole : wrap(whole, to === 'int' ? 32 : 16);
}

/** `unordered` is the result if either is no number. */
export function compareValues(a: Value, b: Value, unordered: bigint): Int {
  if (!(a instanceof Real) || !(b instanceof Real)) return compare(a as Int, b as Int);
  return Number.isNaN(a.value) || Number.isNaN(b.value)
    ? unordered
    : BigInt(Number(a.value > b.value) - Number(a.value < b.value));
}
