// Dates and times as text, in patterns whose parts are all numbers of a fixed width.
import { mod } from '../../terms/arithmetic.js';
import { all, and, between, equal } from '../../terms/logic.js';
import { decide, simplify } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import { type Int, shift } from '../../terms/term.js';
import { type Day, dayOfYear, exists, nearestDay } from '../../values/calendar.js';
import { areNumerals, type Cells, cellsOf, code, fromNumerals, numerals } from '../../values/cells.js';
import { check, fail } from '../objects.js';

export interface Moment extends Partial<Day> {
  readonly hour?: Int;
  readonly minute?: Int;
  readonly second?: Int;
  readonly hundredths?: Int;
}

export interface DatePattern {
  readonly pattern: string;
  /** Otherwise a day that its month lacks becomes that month's last. */
  readonly isStrict: boolean;
}

const UNPARSABLE = 'DateTimeParseException';
const PARTS = /'[^']+'|([A-Za-z])\1*|./gs;

const isLiteral = (part: string): boolean => /^('.+'|[^A-Za-z'[\]{}#])$/s.test(part);
const literalOf = (part: string): string => part.replaceAll("'", '');

function numberFor(part: string, moment: Moment): Int | undefined {
  const { year, month, day, hour, minute, second, hundredths } = moment;
  if (/^(yyyy|uuuu|yy|uu)$/.test(part))
    return year !== undefined && decide(between(year, 1n, 9999n)) ? year : undefined;
  if (part === 'DDD' && year !== undefined && month !== undefined && day !== undefined)
    return dayOfYear({ year, month, day });
  if (part === 'hh' && hour !== undefined) return shift(mod(shift(hour, 11n), 12n), 1n);
  return { MM: month, dd: day, HH: hour, mm: minute, ss: second, SS: hundredths }[part];
}

export function formatMoment(moment: Moment, pattern: string): Cells {
  return (pattern.match(PARTS) ?? []).flatMap((part) => {
    if (isLiteral(part)) return cellsOf(literalOf(part));
    if (/^S{3,9}$/.test(part)) return [...formatMoment(moment, 'SS'), ...cellsOf('0'.repeat(part.length - 2))];
    return numerals(simplify(numberFor(part, moment) ?? unmodelled(`DateTimeFormatter ${pattern}`)), part.length);
  });
}

export function parseDay(cells: Cells, { pattern, isStrict }: DatePattern): Day {
  const refuse = (): never => unmodelled(`DateTimeFormatter ${pattern}`);
  const parts = pattern.match(PARTS) ?? [];
  const letters = parts
    .filter((part) => !isLiteral(part))
    .sort()
    .join(' ');
  // A strict formatter finds no year in `yyyy`, for want of an era.
  if (!(isStrict ? /^MM dd (uuuu|uu)$/ : /^MM dd (uuuu|uu|yyyy|yy)$/).test(letters)) refuse();
  const size = parts.map(literalOf).join('').length;
  if (cells.length < size) fail(UNPARSABLE);
  if (cells.length > size) refuse();
  const numbers = new Map<string, Int>();
  let at = 0;
  for (const part of parts) {
    const own = cells.slice(at, at + literalOf(part).length);
    at += own.length;
    const fits = isLiteral(part)
      ? all(own.map((cell, place) => equal(cell, code(literalOf(part).charAt(place)))))
      : areNumerals(own);
    check(fits, UNPARSABLE);
    if (!isLiteral(part))
      numbers.set(part.replace(/^[uy]+$/, 'year'), shift(fromNumerals(own), /^(uu|yy)$/.test(part) ? 2000n : 0n));
  }
  const [year = 0n, month = 0n, day = 0n] = ['year', 'MM', 'dd'].map((name) => numbers.get(name));
  check(
    and(between(year, BigInt(letters.endsWith('y')), 9999n), between(month, 1n, 12n), between(day, 1n, 31n)),
    UNPARSABLE,
  );
  if (decide(exists({ year, month, day }))) return { year, month, day };
  return isStrict ? fail(UNPARSABLE) : nearestDay({ year, month, day });
}
