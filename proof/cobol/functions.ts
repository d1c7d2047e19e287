// The intrinsic functions.
import { EBCDIC_CODES } from '../../records/collation.js';
import { div, mod, sum } from '../terms/arithmetic.js';
import { and, atLeast, atMost, between, compare, equal, greater, less } from '../terms/logic.js';
import { decide, lookUp, simplify } from '../terms/path.js';
import { Stop, unmodelled } from '../terms/stop.js';
import { type Bool, type Int, scale, shift } from '../terms/term.js';
import { type Day, dayAt, dayOfYear, epochDayOf, exists, lengthOfYear } from '../values/calendar.js';
import { type Cells, cellsOf, isBlank, lowerCase, SPACE, upperCase } from '../values/cells.js';
import {
  aligned,
  atScale,
  type Decimal,
  magnitudeOf,
  minus,
  modulo,
  plus,
  remainder,
  whole,
} from '../values/decimal.js';
import { bytesOf, type Datum, integer, isNumeric, numberOf, text } from './datum.js';
import type { Instance } from './instance.js';
import { numberInText } from './number-in-text.js';

export class ZeroDivisor {
  constructor(readonly isInFunction = false) {}
}

/** The epoch day of 31 December 1600, which is COBOL's day 0. */
const DAY_ZERO = -134_775n;
const LAST_DAY = 3_067_671n;

function requireArgument(isGood: Bool): void {
  if (!decide(isGood)) throw new Stop('undefined', 'bad-function-argument');
}

function splitDate(date: Int): Day {
  return {
    year: simplify(div(date, 10_000n)),
    month: simplify(mod(div(date, 100n), 100n)),
    day: simplify(mod(date, 100n)),
  };
}

function dayOfInteger(days: Int): Day {
  requireArgument(between(days, 1n, LAST_DAY));
  const day = dayAt(shift(days, DAY_ZERO));
  // It changes nothing, and shows that the year has four digits.
  return { ...day, year: mod(day.year, 10_000n) };
}

const OF_DAYS: Readonly<Record<string, (argument: Int) => Int>> = {
  'INTEGER-OF-DATE'(date) {
    const day = splitDate(date);
    requireArgument(and(between(day.year, 1601n, 9999n), exists(day)));
    return shift(epochDayOf(day.year, dayOfYear(day)), -DAY_ZERO);
  },
  'INTEGER-OF-DAY'(date) {
    const year = simplify(div(date, 1000n));
    const ordinal = simplify(mod(date, 1000n));
    requireArgument(and(between(year, 1601n, 9999n), atLeast(ordinal, 1n), atMost(ordinal, lengthOfYear(year))));
    return shift(epochDayOf(year, ordinal), -DAY_ZERO);
  },
  'DATE-OF-INTEGER'(days) {
    const { year, month, day } = dayOfInteger(days);
    return sum([scale(year, 10_000n), scale(month, 100n), day]);
  },
  'DAY-OF-INTEGER'(days) {
    const day = dayOfInteger(days);
    return sum([scale(day.year, 1000n), dayOfYear(day)]);
  },
  'TEST-DATE-YYYYMMDD'(date) {
    const day = splitDate(date);
    if (!decide(between(day.year, 1601n, 9999n))) return 1n;
    if (!decide(between(day.month, 1n, 12n))) return 2n;
    return decide(exists(day)) ? 0n : 3n;
  },
};

function dividing(operate: (of: Int, by: Int) => Int): (a: Decimal, b: Decimal) => Decimal {
  return (a, b) => {
    const [of, by, common] = aligned(a, b);
    if (decide(equal(by, 0n))) throw new ZeroDivisor(true);
    return { value: operate(of, by), scale: common };
  };
}

function best(isBetter: (a: Int, b: Int) => Bool): (...numbers: Decimal[]) => Decimal {
  return (...numbers) => numbers.reduce((a, b) => (decide(isBetter(minus(b, a).value, 0n)) ? b : a));
}

const OF_NUMBERS: Readonly<Record<string, (...numbers: Decimal[]) => Decimal>> = {
  ABS: (a) => ({ value: magnitudeOf(a.value), scale: a.scale }),
  INTEGER: (a) => whole(atScale(a, 0, 'FLOOR')),
  'INTEGER-PART': (a) => whole(atScale(a, 0)),
  MAX: best(greater),
  MIN: best(less),
  MOD: dividing(modulo),
  RANGE: (...numbers) => minus(best(greater)(...numbers), best(less)(...numbers)),
  REM: dividing(remainder),
  SIGN: (a) => whole(compare(a.value, 0n)),
  SUM: (...numbers) => numbers.reduce(plus),
};

function trimmed(cells: Cells, side: string | undefined): Cells {
  // The versions of GnuCOBOL differ on its length.
  if (decide(isBlank(cells))) unmodelled('FUNCTION TRIM (SPACES)');
  let start = 0;
  let end = cells.length;
  while (side !== 'TRAILING' && start < end - 1 && decide(equal(cells[start] ?? 0n, SPACE))) start += 1;
  while (side !== 'LEADING' && start < end - 1 && decide(equal(cells[end - 1] ?? 0n, SPACE))) end -= 1;
  return cells.slice(start, end);
}

export function requireAscii(cell: Int): void {
  if (!decide(less(cell, 0x80n))) unmodelled('charset');
}

const ebcdicCode = (byte: bigint): bigint => BigInt(EBCDIC_CODES[Number(byte)] ?? 0);

function ofText(
  name: string,
  cells: Cells,
  side: string | undefined,
  { dialect, program }: Instance,
): Datum | undefined {
  switch (name) {
    case 'LENGTH':
    case 'LENGTH OF':
    case 'BYTE-LENGTH':
      return integer(BigInt(cells.length));
    case 'UPPER-CASE':
    case 'LOWER-CASE':
      cells.forEach(requireAscii);
      return text(cells.map((cell) => lookUp(cell, name === 'UPPER-CASE' ? upperCase : lowerCase)));
    case 'REVERSE':
      return text(cells.toReversed());
    case 'TRIM':
      return text(trimmed(cells, side));
    case 'NUMVAL':
      return dialect.platform === 'zos'
        ? { kind: 'number', number: numberInText(cells, program.decimalComma ? ',' : '.') }
        : undefined;
    case 'ORD': {
      const [cell = 0n] = cells;
      if (dialect.collation === 'ascii') return integer(shift(cell, 1n));
      requireAscii(cell);
      return integer(shift(lookUp(cell, ebcdicCode), 1n));
    }
    default:
      return undefined;
  }
}

/** The date and the time as `yyyymmddhhmmsscc`. */
export function clockDigits({ clock }: Instance): string {
  return clock.replace(/\D/g, '').padEnd(16, '0');
}

/** `side` is the LEADING or TRAILING of a TRIM. */
export function applyFunction(
  name: string,
  parts: readonly Datum[],
  side: string | undefined,
  instance: Instance,
): Datum {
  const { dialect } = instance;
  const [first] = parts;
  if (name === 'CURRENT-DATE' && instance.isUtc) return text(cellsOf(`${clockDigits(instance)}+0000`));
  const ofDays = OF_DAYS[name];
  const ofNumbers = OF_NUMBERS[name];
  const numbers = (): Decimal[] =>
    parts.map((part) => (isNumeric(part) ? numberOf(part, dialect) : unmodelled(`FUNCTION ${name}`)));
  if (first && ofDays && dialect.intdate === 'ansi') return integer(ofDays(atScale(numbers()[0] ?? whole(0n), 0)));
  if (first && ofNumbers) return { kind: 'number', number: ofNumbers(...numbers()) };
  const result = first?.kind === 'bytes' && parts.length === 1 && ofText(name, bytesOf(first), side, instance);
  return result || unmodelled(`FUNCTION ${name}`);
}
