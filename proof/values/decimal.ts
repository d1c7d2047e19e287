// Exact decimal arithmetic. Both interpreters use these functions, so the same sum gives the same term on both sides.
import { powerOfTen } from '../../records/decimal.js';
import { add, div, mod, multiply, negate, quotient, subtract } from '../terms/arithmetic.js';
import { and, atLeast, equal, less } from '../terms/logic.js';
import { decide, rangeOf, simplify } from '../terms/path.js';
import { type Int, primitive, scale, shift, soleAtom } from '../terms/term.js';

/** `value / 10^scale`. */
export interface Decimal {
  readonly value: Int;
  readonly scale: number;
}

export type Rounding = 'UP' | 'DOWN' | 'CEILING' | 'FLOOR' | 'HALF_UP' | 'HALF_DOWN' | 'HALF_EVEN';

export interface Signed {
  readonly magnitude: Int;
  readonly isNegative: boolean;
}

/** With a path for each sign. Zero is not negative. */
export function signed(given: Int): Signed {
  const term = simplify(given);
  const isNegative = decide(less(term, 0n));
  return { magnitude: isNegative ? negate(term) : term, isNegative };
}

/** As `signed`, but zero may have either sign. The sign of a product is decided by those of its factors. */
function looselySigned(given: Int): Signed {
  const term = simplify(given);
  const atom = typeof term === 'bigint' || term.constant !== 0n ? undefined : soleAtom(primitive(term).base);
  if (atom?.kind === 'product' && rangeOf(term).lo < 0n) for (const factor of atom.factors) looselySigned(factor);
  const { lo, hi } = rangeOf(term);
  return lo < 0n && hi <= 0n ? { magnitude: negate(term), isNegative: true } : signed(term);
}

export function magnitudeOf(term: Int): Int {
  return looselySigned(term).magnitude;
}

export function withSign({ magnitude, isNegative }: Signed): Int {
  return isNegative ? negate(magnitude) : magnitude;
}

function remainderOf(of: Int, by: Int): Int {
  return typeof by === 'bigint' ? mod(of, by) : subtract(of, multiply(quotient(of, by), by));
}

function roundMagnitude(of: Int, by: Int, mode: Exclude<Rounding, 'CEILING' | 'FLOOR'>): Int {
  if (mode === 'DOWN') return quotient(of, by);
  if (mode === 'UP') return quotient(shift(add(of, by), -1n), by);
  const twice = scale(of, 2n);
  if (mode === 'HALF_DOWN') return div(roundMagnitude(twice, by, 'UP'), 2n);
  const up = div(shift(quotient(twice, by), 1n), 2n);
  if (mode === 'HALF_UP') return up;
  const isTie = equal(remainderOf(add(twice, by), scale(by, 2n)), 0n);
  return decide(and(isTie, equal(mod(up, 2n), 1n))) ? shift(up, -1n) : up;
}

/** The path has decided that `by` is not zero. */
export function divideRounded(of: Int, by: Int, mode: Rounding): Int {
  if (typeof by === 'bigint' && by > 0n && mod(of, by) === 0n) return div(of, by);
  const divisor = looselySigned(by);
  // What is worked out with a quotient rests on this being known.
  decide(atLeast(divisor.magnitude, 1n));
  const dividend = looselySigned(of);
  const isNegative = dividend.isNegative !== divisor.isNegative;
  const isDirected = mode === 'CEILING' || mode === 'FLOOR';
  const directed = (mode === 'FLOOR') === isNegative ? 'UP' : 'DOWN';
  const magnitude = roundMagnitude(dividend.magnitude, divisor.magnitude, isDirected ? directed : mode);
  return withSign({ magnitude, isNegative });
}

/** It has the sign of `of`. */
export function remainder(of: Int, by: Int): Int {
  const divisor = magnitudeOf(by);
  const { magnitude, isNegative } = looselySigned(of);
  return withSign({ magnitude: remainderOf(magnitude, divisor), isNegative });
}

/** It has the sign of `by`. */
export function modulo(of: Int, by: Int): Int {
  const { magnitude, isNegative } = looselySigned(by);
  return withSign({ magnitude: remainderOf(simplify(isNegative ? negate(of) : of), magnitude), isNegative });
}

/** The digits of a number at another scale. */
export function atScale(number: Decimal, to: number, mode: Rounding = 'DOWN'): Int {
  if (to >= number.scale) return scale(number.value, powerOfTen(to - number.scale));
  return divideRounded(number.value, powerOfTen(number.scale - to), mode);
}

/** The digits of two numbers at the greater of their scales. */
export function aligned(a: Decimal, b: Decimal): [left: Int, right: Int, scale: number] {
  const common = Math.max(a.scale, b.scale);
  return [atScale(a, common), atScale(b, common), common];
}

export function plus(a: Decimal, b: Decimal): Decimal {
  const [left, right, common] = aligned(a, b);
  return { value: add(left, right), scale: common };
}

export function negated({ value, scale }: Decimal): Decimal {
  return { value: negate(value), scale };
}

export function minus(a: Decimal, b: Decimal): Decimal {
  return plus(a, negated(b));
}

export function times(a: Decimal, b: Decimal): Decimal {
  return { value: multiply(simplify(a.value), simplify(b.value)), scale: a.scale + b.scale };
}

/** The quotient at a scale is that of these two whole numbers. */
export function asFraction(a: Decimal, b: Decimal, to: number): [of: Int, by: Int] {
  const gap = to + b.scale - a.scale;
  return [scale(a.value, powerOfTen(Math.max(gap, 0))), scale(simplify(b.value), powerOfTen(Math.max(-gap, 0)))];
}

export function dividedBy(a: Decimal, b: Decimal, to: number, mode: Rounding): Decimal {
  return { value: divideRounded(...asFraction(a, b, to), mode), scale: to };
}

export function whole(value: Int): Decimal {
  return { value, scale: 0 };
}
