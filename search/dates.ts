import type { Random } from './random.js';

const PARTS = /yyyy|ccyy|yy|mm|ddd|dd|hh|ss|f+/g;
/** Leap years and others, century turns of both kinds, and the ends of the usual two-digit windows. */
const YEARS: [number, ...number[]] = [
  1900, 1949, 1950, 1969, 1970, 1999, 2000, 2001, 2023, 2024, 2025, 2049, 2050, 2099, 2100, 2400,
];

function daysIn(year: number, month: number): number {
  return new Date(Date.UTC(2000 + (year % 400), month, 0)).getUTCDate();
}

/** The pattern of the date or timestamp that text of this size most often holds. */
export const USUAL_PATTERNS: Readonly<Record<number, readonly [string, ...string[]]>> = {
  6: ['yyyymm', 'yymmdd', 'hhmmss'],
  7: ['yyyyddd'],
  8: ['yyyymmdd'],
  10: ['yyyy-mm-dd'],
  14: ['yyyymmddhhmmss'],
  26: ['yyyy-mm-dd-hh.mm.ss.000000'],
};

/** A date in a pattern, often at the end of a month. Unless it must be `real`, it is sometimes a day too far. */
export function drawDate(random: Random, pattern: string, real: boolean): string {
  const year = random.chance(0.5) ? random.pick(YEARS) : random.between(2022, 2026);
  const month = random.chance(0.5) ? random.pick([2, 2, 2, 12, 1]) : random.between(1, 12);
  const last = daysIn(year, month);
  const beyond = !real && random.chance(0.25) ? 1 : 0;
  const day = random.chance(0.5)
    ? last + beyond
    : random.pick([1 - beyond, random.between(1, last), random.between(1, last)]);
  const ofYear = (Date.UTC(year, month - 1, day) - Date.UTC(year, 0, 0)) / 86_400_000;
  const clock = (most: number): number => random.pick([0, most, random.between(0, most)]);
  let inTime = false;
  return pattern
    .toLowerCase()
    .replace(PARTS, (part) => {
      inTime ||= part === 'hh';
      const values: Record<string, number> = {
        yy: year % 100,
        mm: inTime ? clock(59) : month,
        ddd: ofYear,
        dd: day,
        hh: clock(23),
        ss: clock(59),
      };
      if (part.startsWith('f')) return random.text(random.pick(['0', '9', '0123456789', '0123456789']), part.length);
      return String(values[part] ?? year).padStart(part.length, '0');
    })
    .replace('t', 'T');
}

const expressions = new Map<string, RegExp>();

function expressionFor(pattern: string): RegExp {
  const source = (): string => pattern.replaceAll('.', '\\.').replace(PARTS, (part) => `(\\d{${part.length}})`);
  const expression = expressions.get(pattern) ?? new RegExp(`^${source()} *$`, 'i');
  expressions.set(pattern, expression);
  return expression;
}

/** Whether text is a date or time that exists, in a pattern. */
export function isDate(text: string, pattern: string): boolean {
  const lower = pattern.toLowerCase();
  const found = expressionFor(lower).exec(text);
  if (!found) return false;
  const names: string[] = lower.match(PARTS) ?? [];
  const hour = names.indexOf('hh');
  const values = new Map(
    names.map((name, index) => [
      name === 'mm' && hour >= 0 && index > hour ? 'minute' : name,
      Number(found?.[index + 1]),
    ]),
  );
  const year = values.get('yyyy') ?? values.get('ccyy') ?? 2000 + (values.get('yy') ?? 0);
  const within = (name: string, least: number, most: number): boolean =>
    (values.get(name) ?? least) >= least && (values.get(name) ?? least) <= most;
  return (
    year >= 1 &&
    within('mm', 1, 12) &&
    within('dd', 1, daysIn(year, values.get('mm') ?? 1)) &&
    within('ddd', 1, 337 + daysIn(year, 2)) &&
    within('hh', 0, 23) &&
    within('minute', 0, 59) &&
    within('ss', 0, 59)
  );
}
