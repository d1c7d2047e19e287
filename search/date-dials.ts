// A date that is turned as a number soon is no date. So it has a dial for days and one for years.
import { isDate } from './dates.js';
import type { Dial } from './dial.js';
import type { Cell } from './draft.js';
import { inPattern } from './groups/calendar.js';

const DAY_MS = 86_400_000;
const YEARS = { first: 1601, last: 9999 };
const DATE = /(?<![\d.])(1[6-9]\d\d|[2-9]\d{3})(-?)(0[1-9]|1[0-2])\2(\d\d)(?!\d)/g;
const IN_EVERY_MONTH = 28;

export interface DateInText {
  readonly at: number;
  readonly pattern: string;
  /** For a day that its month lacks, that of one which it has. */
  readonly time: number;
  /** It exists, and is of our times. Any other may well be a plain number. */
  readonly isUsual: boolean;
}

export function datesInText(text: string): DateInText[] {
  return [...text.matchAll(DATE)].map(({ 0: word, 1: year, 2: dash, 3: month, 4: day, index }) => {
    const pattern = ['yyyy', 'mm', 'dd'].join(dash);
    const exists = isDate(word, pattern);
    const time = Date.UTC(Number(year), Number(month) - 1, exists ? Number(day) : IN_EVERY_MONTH);
    return { at: index, pattern, time, isUsual: exists && /^(19|20)/.test(word) };
  });
}

export function hasUsualDate(text: string): boolean {
  return datesInText(text).some(({ isUsual }) => isUsual);
}

/** Both stand at 0. `bytesOf` gives the field's bytes for the text with another date. */
export function dateDialsIn(cell: Cell, text: string, bytesOf: (text: string) => Buffer | undefined): Dial[] {
  return datesInText(text).flatMap(({ at, pattern, time }): Dial[] => {
    const date = new Date(time);
    const year = date.getUTCFullYear();
    const bytesAt = (moved: number): Buffer | undefined =>
      bytesOf(
        text.slice(0, at) +
          inPattern(new Date(moved).toISOString().slice(0, 10), pattern) +
          text.slice(at + pattern.length),
      );
    const days = {
      min: BigInt((Date.UTC(YEARS.first, 0, 1) - time) / DAY_MS),
      max: BigInt((Date.UTC(YEARS.last, 11, 31) - time) / DAY_MS),
      bytes: (count: bigint) => bytesAt(time + Number(count) * DAY_MS),
    };
    const years = {
      min: BigInt(YEARS.first - year),
      max: BigInt(YEARS.last - year),
      bytes: (count: bigint) => bytesAt(Date.UTC(year + Number(count), date.getUTCMonth(), date.getUTCDate())),
    };
    return [days, years].map((dial) => ({ cell, at: 0n, ...dial }));
  });
}
