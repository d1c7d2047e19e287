import { absolute, powerOfTen } from '../../records/decimal.js';
import { isDate } from '../../search/dates.js';
import type { Domain } from '../../search/domain.js';
import { meaningOf } from '../../search/groups/field-meaning.js';

const word = (words: string): RegExp => new RegExp(`(^|[-_])(${words})S?($|[-_(\\d])`, 'i');
const RATE = [word('RATE|RT|PCT|PERC|PERCENT|MARGIN|APR|RITSU'), /率/];
const COUNT = [word('DAY|MONTH|WEEK|HOUR|TERM|AGE|QTY|QUANTITY|SURYO'), /数量|日数/];
const AMOUNT = [
  word('AMT|AMOUNT|CENT|BAL|BALANCE|PRICE|COST|FEE|TOTAL|LIMIT|SALARY|PAY|KINGAKU|GAKU|TANKA'),
  /額|単価|残高/,
];

/** In whole units. A currency with no decimals has larger numbers. */
const MOST = { rate: 30n, count: 999n, amount: 999_999n, wholeAmount: 99_999_999n };
/** A picture of this many digits is chosen with room to spare. A shorter one is often filled. */
const ROOMY_DIGITS = 6;
const YEARS = { before: 110, after: 50 };

function mostByName(name: string, scale: number): bigint | undefined {
  const isNamed = (patterns: readonly RegExp[]): boolean => patterns.some((pattern) => pattern.test(name));
  if (isNamed(AMOUNT)) return scale > 0 ? MOST.amount : MOST.wholeAmount;
  if (isNamed(RATE)) return MOST.rate;
  if (isNamed(COUNT)) return MOST.count;
  // A whole number of no known use may be an account's, which has all its digits.
  return scale > 0 ? MOST.amount : undefined;
}

/** What everyday data holds, as far as names, literals, recordings and the configuration tell. */
export class OrdinaryValues {
  /** `recordedDigits` has, by name, the most digits that a recording has shown in a field. */
  constructor(
    private readonly year: number,
    private readonly recordedDigits: Readonly<Record<string, number>> = {},
  ) {}

  /** The pattern of the date that a field holds, if it has a whole year. */
  datePattern(domain: Domain): string | undefined {
    const { date } = meaningOf(domain, []);
    return date && /^(yyyy|ccyy)/i.test(date) && !domain.listed ? date : undefined;
  }

  /** The greatest ordinary size of a stored integer. Undefined if every value that the field can hold is ordinary. */
  most(domain: Domain): bigint | undefined {
    const { range, slot, constants } = domain;
    const isStated = (slot.rule?.max ?? slot.rule?.values) !== undefined;
    if (!range || isStated || meaningOf(domain, []).date) return undefined;
    const whole = mostByName(slot.name, range.scale);
    if (whole === undefined) return undefined;
    const byName = (whole + 1n) * powerOfTen(Math.max(0, range.scale)) - 1n;
    const byPicture = range.digits >= ROOMY_DIGITS ? range.max / 10n : range.max;
    // Real values lie on both sides of what the program tests for, unless that is the picture's own limit.
    const tested = constants.map((bytes) => absolute(domain.toNumber(bytes) ?? 0n)).filter((one) => one < range.max);
    const recorded = powerOfTen(this.recordedDigits[slot.name] ?? 0) - 1n;
    const bounds = [byName < byPicture ? byName : byPicture, recorded, ...tested.map((one) => 2n * one)];
    const most = bounds.reduce((a, b) => (a > b ? a : b));
    return most < range.max ? most : undefined;
  }

  /** A field that is zero or blank plays no part in a shrunk case, so it counts as ordinary. */
  has(domain: Domain, bytes: Buffer): boolean {
    const number = domain.toNumber(bytes);
    const pattern = this.datePattern(domain);
    if (pattern) {
      const text = domain.range ? String(number).padStart(pattern.length, '0') : bytes.toString('latin1');
      const age = this.year - Number(text.slice(0, 4));
      const isNear = age <= YEARS.before && -age <= YEARS.after;
      return /^[0 ]*$/.test(text) || (isDate(text, pattern) && isNear);
    }
    const most = this.most(domain);
    return most === undefined || number === undefined || absolute(number) <= most;
  }
}
