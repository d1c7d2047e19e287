import { absolute, powerOfTen } from '../../../records/decimal.js';
import { greatest, hull, type Interval, least, type Ranges, rangesOf } from './ranges.js';
import type { Operator } from './step.js';

/** The numbers `n / 10^scale`, for each n in the ranges. */
export interface Amounts {
  readonly ranges: Ranges;
  readonly scale: number;
}

/** The decimal places to which a quotient is bounded. */
const QUOTIENT_SCALE = 20;
/** A compiler may drop digits of an intermediate result that is longer. */
const MAX_DIGITS = 30;

function floor(top: bigint, bottom: bigint): bigint {
  const cut = top / bottom;
  return cut * bottom !== top && top < 0n !== bottom < 0n ? cut - 1n : cut;
}

function ceiling(top: bigint, bottom: bigint): bigint {
  return -floor(-top, bottom);
}

/** What becomes of decimal places that are dropped: `exact` keeps only the numbers that have none. */
export type Dropping = 'cut' | 'either-way' | 'exact';

export function rescaled({ ranges, scale }: Amounts, wanted: number, dropping: Dropping = 'exact'): Ranges {
  if (wanted === scale) return ranges;
  const unit = powerOfTen(Math.abs(wanted - scale));
  const convert = ([low, high]: Interval): Interval => {
    if (wanted > scale) return [low * unit, high * unit];
    if (dropping === 'cut') return [low / unit, high / unit];
    return dropping === 'exact' ? [ceiling(low, unit), floor(high, unit)] : [floor(low, unit), ceiling(high, unit)];
  };
  return rangesOf(ranges.map(convert));
}

/** Holds the amounts however many of their decimal places a compiler keeps. */
export function withPlacesLost(amounts: Amounts): Amounts {
  const ranges = rescaled({ ranges: rescaled(amounts, 0, 'either-way'), scale: 0 }, amounts.scale);
  return { ranges, scale: amounts.scale };
}

function between(values: bigint[], scale: number): Amounts | undefined {
  const limit = powerOfTen(MAX_DIGITS + scale);
  if (values.some((value) => absolute(value) >= limit)) return undefined;
  return { ranges: [[least(...values), greatest(...values)]], scale };
}

/** Bounds on the exact result. Undefined where there are none, as when a divisor may be zero. */
export function calculate(operator: Operator, left: Amounts, right: Amounts): Amounts | undefined {
  const scale = Math.max(left.scale, right.scale);
  const a = hull(rescaled(left, scale));
  const b = hull(rescaled(right, scale));
  if (!a || !b) return undefined;
  if (operator === '+') return between([a[0] + b[0], a[1] + b[1]], scale);
  if (operator === '-') return between([a[0] - b[1], a[1] - b[0]], scale);
  if (operator === 'mod') return scale === 0 && b[0] > 0n ? between([0n, b[1] - 1n], 0) : undefined;
  if (operator === '*') {
    const products = a.flatMap((x) => b.map((y) => x * y));
    return between(products, 2 * scale);
  }
  const divisors = rescaled(right, scale);
  if (divisors.some(([low, high]) => low <= 0n && high >= 0n)) return undefined;
  const tops = a.map((x) => x * powerOfTen(QUOTIENT_SCALE));
  const quotients = tops.flatMap((top) => divisors.flat().flatMap((y) => [floor(top, y), ceiling(top, y)]));
  return between(quotients, QUOTIENT_SCALE);
}
