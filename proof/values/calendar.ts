// The Gregorian calendar, for COBOL's date functions and java.time alike.
import { add, div, mod, subtract, sum } from '../terms/arithmetic.js';
import { all, and, atLeast, atMost, between, bit, choose, equal, not, or } from '../terms/logic.js';
import { lookUp, simplify } from '../terms/path.js';
import { type Bool, type Int, remembered, scale, shift } from '../terms/term.js';

export interface Day {
  readonly year: Int;
  readonly month: Int;
  readonly day: Int;
}

const LENGTHS = [31n, 28n, 31n, 30n, 31n, 30n, 31n, 31n, 30n, 31n, 30n, 31n];
/** From 1 January of the year 1 to 1 January 1970. */
const DAYS_TO_1970 = 719_162n;

const usualLength = (month: bigint): bigint => LENGTHS[Number(month) - 1] ?? 31n;
const daysBefore = (month: bigint): bigint =>
  LENGTHS.slice(0, Math.max(0, Number(month) - 1)).reduce((a, b) => a + b, 0n);

export function isLeap(year: Int): Bool {
  const divides = (by: bigint): Bool => equal(mod(year, by), 0n);
  return and(divides(4n), or(not(divides(100n)), divides(400n)));
}

/** The month has few values, though they need not all be months. */
export function lengthOfMonth(month: Int, leap: Bool): Int {
  return add(lookUp(month, usualLength), bit(and(equal(month, 2n), leap)));
}

export function lengthOfYear(year: Int): Int {
  return shift(bit(isLeap(year)), 365n);
}

export function exists({ year, month, day }: Day): Bool {
  return all([between(month, 1n, 12n), between(day, 1n, 31n), atMost(day, lengthOfMonth(month, isLeap(year)))]);
}

export function dayOfYear({ year, month, day }: Day): Int {
  return sum([lookUp(month, daysBefore), bit(and(atLeast(month, 3n), isLeap(year))), day]);
}

/** Days since 1 January 1970, of a day of a year. */
export function epochDayOf(year: Int, ordinal: Int): Int {
  const before = shift(simplify(year), -1n);
  const leapDays = add(subtract(div(before, 4n), div(before, 100n)), div(before, 400n));
  return sum([scale(before, 365n), leapDays, ordinal, -DAYS_TO_1970 - 1n]);
}

/** Howard Hinnant's method, in years that start in March. Each `mod` changes nothing, and shows the range of a part. */
function workOutDay(epochDay: Int): Day {
  const days = shift(epochDay, 719_468n);
  const ofEra = mod(days, 146_097n);
  const withoutLeapDays = sum([
    ofEra,
    scale(div(ofEra, 1460n), -1n),
    div(ofEra, 36_524n),
    scale(div(ofEra, 146_096n), -1n),
  ]);
  const year = mod(div(withoutLeapDays, 365n), 400n);
  const ofYear = mod(subtract(ofEra, subtract(add(scale(year, 365n), div(year, 4n)), div(year, 100n))), 366n);
  const month = div(shift(scale(ofYear, 5n), 2n), 153n);
  const isNextYear = atLeast(month, 10n);
  return {
    year: sum([year, scale(div(days, 146_097n), 400n), bit(isNextYear)]),
    month: shift(mod(shift(month, 2n), 12n), 1n),
    day: shift(mod(subtract(ofYear, div(shift(scale(month, 153n), 2n), 5n)), 31n), 1n),
  };
}

export function dayAt(epochDay: Int): Day {
  const days = simplify(epochDay);
  return typeof days === 'bigint' ? workOutDay(days) : remembered(days, 'day', 0, () => workOutDay(days));
}

/** The same day of another month, or that month's last. */
export function nearestDay({ year, month, day }: Day): Day {
  const last = lengthOfMonth(month, isLeap(year));
  return { year, month, day: choose(atMost(day, last), day, last) };
}
