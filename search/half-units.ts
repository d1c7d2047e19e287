import { absolute, type Decimal, powerOfTen } from '../records/decimal.js';

interface Ratio {
  readonly top: bigint;
  readonly bottom: bigint;
}

/** A quotient comes cut after some 38 places. The fraction that it stands for agrees with it to about this many. */
const TOLERANCE = powerOfTen(30);

function modulo(value: bigint, modulus: bigint): bigint {
  return ((value % modulus) + modulus) % modulus;
}

/** The simplest fraction that a decimal stands for, by its continued fraction. */
function simplest({ value, scale }: Decimal): Ratio {
  if (scale <= 0) return { top: value * powerOfTen(-scale), bottom: 1n };
  const [whole, unit] = [absolute(value), powerOfTen(scale)];
  let [rest, divisor, top, bottom, earlierTop, earlierBottom] = [whole, unit, 1n, 0n, 0n, 1n];
  do {
    const term = rest / divisor;
    [rest, divisor] = [divisor, rest % divisor];
    [top, earlierTop, bottom, earlierBottom] = [term * top + earlierTop, top, term * bottom + earlierBottom, bottom];
  } while (divisor !== 0n && absolute(whole * bottom - top * unit) * TOLERANCE > unit * bottom);
  return { top: value < 0n ? -top : top, bottom };
}

/** `divisor` is the greatest that divides both, and `a * factor` leaves it when divided by `b`. */
function euclid(a: bigint, b: bigint): { divisor: bigint; factor: bigint } {
  let [x, y, factor, next] = [a, b, 1n, 0n];
  while (y !== 0n) [x, y, factor, next] = [y, x % y, next, factor - (x / y) * next];
  return { divisor: x, factor };
}

/**
 * A result was `before`, and became `after` when a field grew by `step`. If it is linear in that field, this gives the
 * changes to the field that leave it exactly half-way between two values of a receiver with `scale` decimals:
 * `first`, and every `period` from there. With `whole`, they leave it exactly on such a value.
 */
export function changesToHalf(
  before: Decimal,
  after: Decimal,
  step: bigint,
  scale: number,
  whole = false,
): { first: bigint; period: bigint } | undefined {
  const [a, b] = [before, after].map(({ value, scale: own }) => simplest({ value, scale: own - scale })) as [
    Ratio,
    Ratio,
  ];
  const modulus = 2n * a.bottom * b.bottom * absolute(step);
  const start = 2n * a.top * b.bottom * absolute(step);
  const slope = 2n * (b.top * a.bottom - a.top * b.bottom) * (step < 0n ? -1n : 1n);
  const { divisor, factor } = euclid(modulo(slope, modulus), modulus);
  const gap = (whole ? 0n : modulus / 2n) - start;
  if (gap % divisor !== 0n) return undefined;
  const period = modulus / divisor;
  return { first: modulo((gap / divisor) * factor, period), period };
}
