// java.time, for dates and for the time of the run.
import { add, div, mod, negate, subtract, sum } from '../../terms/arithmetic.js';
import { and, atLeast, atMost, between, choose, equal, greater, less } from '../../terms/logic.js';
import { decide, simplify, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import { type Int, scale, shift } from '../../terms/term.js';
import {
  type Day,
  dayAt,
  dayOfYear,
  epochDayOf,
  exists,
  isLeap,
  lengthOfMonth,
  lengthOfYear,
  nearestDay,
} from '../../values/calendar.js';
import { divideRounded } from '../../values/decimal.js';
import {
  check,
  enumOf,
  type Instance,
  isTrue,
  JavaObject,
  type JString,
  jvm,
  type Models,
  nonNull,
  ordinalOf,
  Plain,
  type Value,
} from '../objects.js';
import { allCells, fixedText } from '../text.js';
import type { Locale } from './charsets.js';
import { type DatePattern, formatMoment, type Moment, parseDay } from './date-patterns.js';
import { textIn } from './strings.js';

const MONTHS = enumOf(
  'Month',
  'JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER'.split(' '),
);
const WEEKDAYS = enumOf('DayOfWeek', 'MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY'.split(' '));
const UNITS = enumOf(
  'ChronoUnit',
  'NANOS MICROS MILLIS SECONDS MINUTES HOURS HALF_DAYS DAYS WEEKS MONTHS YEARS'.split(' '),
);
const STYLES = enumOf('ResolverStyle', ['STRICT', 'SMART']);
const BAD_DATE = 'DateTimeException';
const ISO_DATE: DatePattern = { pattern: 'uuuu-MM-dd', isStrict: true };
/** Beyond these years, and the days in them, nothing is modelled. */
const MOST_YEARS = 99_999_999n;

export class LocalDate extends JavaObject {
  readonly type = 'LocalDate';

  constructor(
    readonly content: Day,
    /** Where it was worked out from its epoch day, that is a simpler term than the way back would give. */
    private readonly known?: Int,
  ) {
    super();
    if (!decide(between(content.year, -MOST_YEARS, MOST_YEARS))) unmodelled('LocalDate');
  }

  get epochDay(): Int {
    return this.known ?? epochDayOf(this.content.year, dayOfYear(this.content));
  }
}

type Timed = Plain<Moment>;
type Formatter = Plain<DatePattern>;

const atEpochDay = (days: Int): LocalDate => new LocalDate(dayAt(days), simplify(days));
const monthNumber = (month: Instance | Int): Int =>
  month instanceof JavaObject ? BigInt(ordinalOf(month) + 1) : simplify(month);
const monthsOf = ({ year, month }: Pick<Day, 'year' | 'month'>): Int => shift(add(scale(year, 12n), month), -1n);
const monthAt = (months: Int) => ({ year: div(simplify(months), 12n), month: shift(mod(simplify(months), 12n), 1n) });

function checkedMonth(month: Instance | Int): Int {
  check(between(monthNumber(month), 1n, 12n), BAD_DATE);
  return monthNumber(month);
}

function dateOf(year: Int, month: Instance | Int, day: Int): LocalDate {
  const own = { year: simplify(year), month: checkedMonth(month), day: simplify(day) };
  check(exists(own), BAD_DATE);
  return new LocalDate(own);
}

function plus(own: LocalDate, count: Int, unit: string): LocalDate {
  if (unit === 'Days' || unit === 'Weeks')
    return atEpochDay(add(own.epochDay, scale(count, unit === 'Days' ? 1n : 7n)));
  const { content } = own;
  const moved = unit === 'Years' ? { year: add(content.year, count) } : monthAt(add(monthsOf(content), count));
  return new LocalDate(nearestDay({ ...content, ...moved }));
}

function unitsBetween(unit: Instance, from: Value, to: Value): Int {
  const size = ({ 7: 1n, 8: 7n, 9: 32n, 10: 384n } as Record<number, bigint>)[ordinalOf(unit)];
  if (!size || !(from instanceof LocalDate) || !(to instanceof LocalDate)) return unmodelled('ChronoUnit.between');
  const place = (date: LocalDate): Int =>
    size < 32n ? date.epochDay : add(scale(monthsOf(date.content), 32n), date.content.day);
  return divideRounded(subtract(place(to), place(from)), size, 'DOWN');
}

/** `yyyymmdd`, which orders dates as COBOL programs do. */
const numberOf = ({ content: { year, month, day } }: LocalDate): Int =>
  sum([scale(year, 10_000n), scale(month, 100n), day]);
const gap = (a: LocalDate, b: LocalDate): Int => subtract(numberOf(a), numberOf(nonNull(b)));

function compareDates(a: LocalDate, b: LocalDate): Int {
  if (decide(equal(gap(a, b), 0n))) return 0n;
  const sign = decide(less(gap(a, b), 0n)) ? -1n : 1n;
  const parts = (['year', 'month', 'day'] as const).map((part) => subtract(a.content[part], b.content[part]));
  const first = parts.reduceRight((later, part) => choose(equal(part, 0n), later, part));
  return scale(shift(mod(shift(scale(first, sign), -1n), 4n * MOST_YEARS), 1n), sign);
}

function now(): Required<Moment> {
  const [year = 0n, month = 0n, day = 0n, hour = 0n, minute = 0n, second = 0n, hundredths = 0n] = jvm()
    .world.surroundings.clock.split(/\D/)
    .map(BigInt);
  return { year, month, day, hour, minute, second, hundredths };
}

function formatted({ content }: Timed | LocalDate, { content: { pattern } }: Formatter) {
  return formatMoment(content, pattern);
}

function formatterOf(pattern: JString, locale?: Locale): Formatter {
  jvm().world.requireUsualLocale(locale?.content);
  return new Plain('DateTimeFormatter', { pattern: fixedText(pattern.text, 'DateTimeFormatter'), isStrict: false });
}

const getter = (part: keyof Moment) => (own: Timed) => own.content[part];
const yearMonth = (year: Int, month: Int): Timed => new Plain('YearMonth', { year, month, day: undefined });
const lastDay = ({ year = 0n, month = 0n }: Moment): Int => lengthOfMonth(month, isLeap(year));

export const TIME: Models = {
  ChronoUnit: { ...UNITS.models, 'between(Temporal,Temporal)': unitsBetween },
  ResolverStyle: STYLES.models,
  DayOfWeek: { ...WEEKDAYS.models, 'getValue()': (own: Instance) => ordinalOf(own) + 1 },
  Month: {
    ...MONTHS.models,
    'of(int)': (month: Int) => MONTHS.all[small(checkedMonth(month)) - 1],
    'getValue()': monthNumber,
    'length(boolean)': (own: Instance, leap: Int) => lengthOfMonth(monthNumber(own), isTrue(leap)),
  },
  Year: {
    'isLeap(long)': (year: Int) => isLeap(simplify(year)),
    'now()': () => new Plain('Year', { year: now().year }),
    'getValue()': getter('year'),
  },
  DateTimeFormatter: {
    'ofPattern(String) | ofPattern(String,Locale)': formatterOf,
    BASIC_ISO_DATE: () => new Plain('DateTimeFormatter', { pattern: 'uuuuMMdd', isStrict: true }),
    'ISO_LOCAL_DATE | ISO_DATE': () => new Plain('DateTimeFormatter', ISO_DATE),
    'withResolverStyle(ResolverStyle)': (own: Formatter, style: Instance) =>
      new Plain(own.type, { ...own.content, isStrict: ordinalOf(style) === 0 }),
    'format(TemporalAccessor)': (own: Formatter, moment: Timed) => formatted(moment, own),
  },
  'LocalDate | LocalDateTime | LocalTime | YearMonth': { 'format(DateTimeFormatter)': formatted },
  'LocalDate | LocalDateTime | YearMonth': {
    'getYear()': getter('year'),
    'getMonthValue()': getter('month'),
    'getDayOfMonth()': getter('day'),
  },
  'LocalDateTime | LocalTime': {
    'getHour()': getter('hour'),
    'getMinute()': getter('minute'),
    'getSecond()': getter('second'),
  },
  LocalTime: { 'now()': () => new Plain('LocalTime', { ...now(), year: undefined, month: undefined, day: undefined }) },
  LocalDateTime: {
    'now()': () => new Plain('LocalDateTime', now()),
    'toLocalDate()': ({ content: { year = 0n, month = 0n, day = 0n } }: Timed) => dateOf(year, month, day),
  },
  'LocalDate | YearMonth': {
    'lengthOfMonth()': ({ content }: Timed) => lastDay(content),
    'lengthOfYear()': ({ content }: Timed) => lengthOfYear(content.year ?? 0n),
    'isLeapYear()': ({ content }: Timed) => isLeap(content.year ?? 0n),
  },
  YearMonth: {
    'of(int,int) | of(int,Month)': (year: Int, month: Int) =>
      yearMonth(dateOf(year, month, 1n).content.year, monthNumber(month)),
    'from(TemporalAccessor)': ({ content: { year, month } }: LocalDate) => yearMonth(year, month),
    'atDay(int)': ({ content: { year = 0n, month = 0n } }: Timed, day: Int) => dateOf(year, month, day),
    'atEndOfMonth()': ({ content }: Plain<Day>) => new LocalDate({ ...content, day: lastDay(content) }),
    'isValidDay(int)': ({ content }: Timed, day: Int) => and(atLeast(day, 1n), atMost(day, lastDay(content))),
    'plusMonths(long)'({ content }: Plain<Day>, count: Int) {
      const { year, month } = plus(new LocalDate({ ...content, day: 1n }), count, 'Months').content;
      return yearMonth(year, month);
    },
  },
  LocalDate: {
    'now()': () => dateOf(now().year, now().month, now().day),
    'of(int,int,int) | of(int,Month,int)': dateOf,
    'ofEpochDay(long)': atEpochDay,
    'ofYearDay(int,int)'(year: Int, ordinal: Int) {
      check(and(atLeast(ordinal, 1n), atMost(ordinal, lengthOfYear(year))), BAD_DATE);
      return atEpochDay(epochDayOf(year, ordinal));
    },
    'parse(CharSequence) | parse(CharSequence,DateTimeFormatter)': (text: Value, formatter?: Formatter) =>
      new LocalDate(parseDay(allCells(textIn(text)), formatter?.content ?? ISO_DATE)),
    'toString()': (own: LocalDate) => formatMoment(own.content, ISO_DATE.pattern),
    'toEpochDay()': (own: LocalDate) => own.epochDay,
    'getDayOfYear()': (own: LocalDate) => dayOfYear(own.content),
    'getMonth()': (own: LocalDate) => MONTHS.all[small(own.content.month) - 1],
    'getDayOfWeek()': (own: LocalDate) => WEEKDAYS.all[small(mod(shift(own.epochDay, 3n), 7n))],
    'withDayOfMonth(int)': ({ content: { year, month } }: LocalDate, day: Int) => dateOf(year, month, day),
    'isBefore(ChronoLocalDate)': (a: LocalDate, b: LocalDate) => less(gap(a, b), 0n),
    'isAfter(ChronoLocalDate)': (a: LocalDate, b: LocalDate) => greater(gap(a, b), 0n),
    'isEqual(ChronoLocalDate)': (a: LocalDate, b: LocalDate) => equal(gap(a, b), 0n),
    'equals(Object)': (a: LocalDate, b: Value) => b instanceof LocalDate && equal(gap(a, b), 0n),
    'compareTo(ChronoLocalDate) | compareTo(Object)': compareDates,
    'until(Temporal,TemporalUnit)': (own: LocalDate, to: Value, unit: Instance) => unitsBetween(unit, own, to),
    ...Object.fromEntries(
      ['Days', 'Weeks', 'Months', 'Years'].flatMap((unit) => [
        [`plus${unit}(long)`, (own: LocalDate, count: Int) => plus(own, count, unit)],
        [`minus${unit}(long)`, (own: LocalDate, count: Int) => plus(own, negate(count), unit)],
      ]),
    ),
  },
  Date: { '<init>()': () => new Plain('Date', now()) },
  SimpleDateFormat: {
    '<init>(String) | <init>(String,Locale)': (pattern: JString, locale?: Locale) =>
      new Plain('SimpleDateFormat', formatterOf(pattern, locale).content),
    'format(Date)': (own: Formatter, date: Timed) =>
      /[Su]/.test(own.content.pattern) ? unmodelled('SimpleDateFormat') : formatted(date, own),
  },
};
