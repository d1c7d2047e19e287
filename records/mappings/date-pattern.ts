// Dates and times between ISO 8601 and a pattern such as `yyyymmdd`. In a pattern, `mm` after `hh` is the minutes, `ddd`
// is the day of the year, and each `f` is a digit of the fraction of a second.
import type { Field } from '../../contracts/field.js';

type Unit = 'year' | 'month' | 'day' | 'ordinal' | 'hour' | 'minute' | 'second' | 'fraction';
type Parts = Partial<Record<Unit, string>>;

const UNITS: Readonly<Record<string, Unit>> = {
  yyyy: 'year',
  ccyy: 'year',
  yy: 'year',
  mm: 'month',
  ddd: 'ordinal',
  dd: 'day',
  hh: 'hour',
  ss: 'second',
};
const ISO =
  /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?)?(?:(?:^|(?<=\d)[T ])(?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d)(?:\.(?<fraction>\d+))?)?)?$/;
/** A year of two digits is from 1950 to 2049. */
const FIRST_OF_OLD_CENTURY = '50';
const DAY_MS = 86_400_000;

function tokensOf(pattern: string): { text: string; unit?: Unit }[] {
  let isTime = false;
  return (pattern.match(/yyyy|ccyy|yy|mm|ddd|dd|hh|ss|f+|./gi) ?? []).map((text) => {
    const unit = /^f/i.test(text) ? 'fraction' : UNITS[text.toLowerCase()];
    isTime ||= unit === 'hour';
    return { text, unit: isTime && unit === 'month' ? 'minute' : unit };
  });
}

const newYear = (year: string): number => Date.parse(`${year}-01-01T00:00:00Z`);

/** The instant at which the parts begin, if they name one. */
function instantOf({ year = '2000', month = '01', day = '01', hour = '00', minute = '00', second = '00' }: Parts) {
  const text = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  const time = Date.parse(`${text}Z`);
  return year !== '0000' && !Number.isNaN(time) && new Date(time).toISOString().startsWith(text) ? time : undefined;
}

/** Undefined if the text does not have the pattern, or names no real day or time. */
export function toIso(text: string, pattern: string): string | undefined {
  if (text.length !== pattern.length) return undefined;
  const parts: Parts = {};
  let at = 0;
  for (const token of tokensOf(pattern)) {
    const own = text.slice(at, at + token.text.length);
    at += own.length;
    if (token.unit ? !/^\d+$/.test(own) : own !== token.text) return undefined;
    if (token.unit) parts[token.unit] = own;
  }
  if (parts.year?.length === 2) parts.year = (parts.year < FIRST_OF_OLD_CENTURY ? '20' : '19') + parts.year;
  if (parts.year && parts.ordinal) {
    const day = new Date(newYear(parts.year) + (Number(parts.ordinal) - 1) * DAY_MS).toISOString();
    if (!day.startsWith(parts.year)) return undefined;
    parts.month = day.slice(5, 7);
    parts.day = day.slice(8, 10);
  }
  if (instantOf(parts) === undefined) return undefined;
  const { year, month, day, hour, minute = '00', second = '00', fraction } = parts;
  const date = [year, month, day].filter(Boolean).join('-');
  const time = hour && `${hour}:${minute}:${second}${fraction ? `.${fraction}` : ''}`;
  return [date, time].filter(Boolean).join('T');
}

/** Undefined if it is no ISO date or time, or if the pattern would drop a part of it or needs one that it lacks. */
export function fromIso(iso: string, pattern: string): string | undefined {
  const given: Parts = { ...ISO.exec(iso)?.groups };
  const time = given.year || given.hour ? instantOf(given) : undefined;
  if (time === undefined) return undefined;
  const tokens = tokensOf(pattern);
  const room = (unit: Unit): number => tokens.find((token) => token.unit === unit)?.text.length ?? 0;
  const { year, day, hour = '00', minute = '00', second = '00', fraction = '' } = given;
  const ordinal = year && day && String(Math.floor((time - newYear(year)) / DAY_MS) + 1).padStart(3, '0');
  const parts: Parts = { ...given, ordinal, hour, minute, second };
  const dropsTime = (['hour', 'minute', 'second'] as const).some((unit) => !room(unit) && Number(parts[unit]) > 0);
  const dropsDay = day !== undefined && !room('day') && !room('ordinal');
  if (dropsTime || dropsDay || /[1-9]/.test(fraction.slice(room('fraction')))) return undefined;
  parts.fraction = fraction.padEnd(room('fraction'), '0').slice(0, room('fraction'));
  const pieces = tokens.map(({ text, unit }) => (unit ? parts[unit]?.slice(-text.length) : text));
  return pieces.includes(undefined) ? undefined : pieces.join('');
}

const BY_LENGTH: Readonly<Record<number, readonly string[]>> = {
  7: ['yyyyddd'],
  8: ['yyyymmdd'],
  10: ['yyyy-mm-dd'],
  14: ['yyyymmddhhmmss'],
  19: ['yyyy-mm-dd hh:mm:ss', 'yyyy-mm-dd-hh.mm.ss', 'yyyy-mm-ddThh:mm:ss'],
  26: ['yyyy-mm-dd-hh.mm.ss.ffffff', 'yyyy-mm-dd hh:mm:ss.ffffff', 'yyyy-mm-ddThh:mm:ss.ffffff'],
};

/** The patterns that a date has in such a field where the configuration gives none, the most usual first. */
export function usualPatterns({ size, type }: Field): readonly string[] {
  if (!('digits' in type)) return BY_LENGTH[size] ?? [];
  // A packed or binary date often has a digit to spare.
  const patterns = BY_LENGTH[type.digits === 9 ? 8 : type.digits] ?? [];
  return type.scale === 0 ? patterns.filter((pattern) => /^[a-z]+$/.test(pattern)) : [];
}
