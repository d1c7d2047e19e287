// The bytes of one field of an input, as terms that can take every value which search/domain.ts accepts.
import type { SignStyle } from '../contracts/field.js';
import type { Domain } from '../search/domain.js';
import type { Random } from '../search/random.js';
import { edit } from './cobol/editing.js';
import { randomWithin } from './solver/local-search.js';
import { abs, greatest } from './terms/integers.js';
import { all, and, atLeast, atMost, between, equal, not, or } from './terms/logic.js';
import { demand, isAmong, small } from './terms/path.js';
import { unmodelled } from './terms/stop.js';
import { type Int, type Range, scale } from './terms/term.js';
import { isLeap, lengthOfMonth, lengthOfYear } from './values/calendar.js';
import { areNumerals, type Cells, cellsOf, code, fitted, fromNumerals, numerals, ZERO } from './values/cells.js';
import { signed } from './values/decimal.js';
import { encodeNumber, isStoredNumber, MINUS, NO_SIGN, type NumberType, PLUS } from './values/stored-number.js';

export interface FieldSetting {
  readonly domain: Domain;
  readonly sign: SignStyle;
  readonly takesAnySign: boolean;
  /** The characters that its text never has. */
  readonly excluded: string;
  /** The bytes that it has in a case which is to be followed. */
  readonly given?: Buffer;
  /** Makes a variable of this field. `usual` is asked only the first time. */
  variable(
    name: string,
    range: Range,
    usual: (random: Random) => bigint,
    given: bigint | undefined,
    isText?: boolean,
  ): Int;
}

const DATE_PARTS: Readonly<Record<string, Range>> = {
  yyyy: { lo: 1n, hi: 9999n },
  ccyy: { lo: 1n, hi: 9999n },
  yy: { lo: 0n, hi: 99n },
  mm: { lo: 1n, hi: 12n },
  ddd: { lo: 1n, hi: 366n },
  dd: { lo: 1n, hi: 31n },
  hh: { lo: 0n, hi: 23n },
  minute: { lo: 0n, hi: 59n },
  ss: { lo: 0n, hi: 59n },
};
const PRINTABLE: Range = { lo: 0x20n, hi: 0x7en };
const DIGITS: Range = { lo: ZERO, hi: ZERO + 9n };

function number(field: FieldSetting, name: string, range: Range, given: bigint | undefined): Int {
  return field.variable(name, range, (random) => randomWithin(range, random), given);
}

/** One of so many, with a path for each. */
function choice(field: FieldSetting, name: string, count: number, given: number): number {
  return small(
    field.variable(name, { lo: 0n, hi: BigInt(count - 1) }, () => 0n, field.given && BigInt(Math.max(0, given))),
  );
}

function characters(
  field: FieldSetting,
  rangeAt: (at: number) => Range,
  alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
): Int[] {
  return Array.from({ length: field.domain.slot.size }, (_, at) =>
    field.variable(
      `[${at}]`,
      rangeAt(at),
      (random) => code(random.text(alphabet, 1)),
      field.given && BigInt(field.given[at] ?? 0),
      true,
    ),
  );
}

const characterTests = new WeakMap<Domain, (byte: bigint) => bigint>();

function characterTest({ domain, excluded }: FieldSetting): (byte: bigint) => bigint {
  const { wide, slot, takesLowValues } = domain;
  const isAlphabetic = slot.type.kind === 'text' && slot.type.alphabetic && !wide;
  const isValid = (byte: number): boolean => {
    const character = wide && byte > 0x7f ? wide.decode(Buffer.of(byte)) : String.fromCharCode(byte);
    if (byte === 0 || byte === 0xff || excluded.includes(character)) return byte === 0 && takesLowValues;
    return isAlphabetic ? /[A-Za-z ]/.test(character) : !/[\p{Cc}\p{Co}\ufffd]/u.test(character);
  };
  const test = characterTests.get(domain) ?? ((byte) => BigInt(isValid(Number(byte))));
  characterTests.set(domain, test);
  return test;
}

function text(field: FieldSetting): Cells {
  const { slot, wide, takesLowValues } = field.domain;
  if (wide && (wide.doubleByte || wide.name === 'utf-8')) unmodelled(`charset ${wide.name}`);
  const range = { lo: takesLowValues ? 0n : PRINTABLE.lo, hi: wide ? 0xfen : PRINTABLE.hi };
  const cells = characters(field, (at) => (slot.template?.[at] === '9' && !slot.tested_numeric ? DIGITS : range));
  demand(all(cells.map((cell) => isAmong(cell, characterTest(field)))));
  if (takesLowValues)
    demand(or(all(cells.map((cell) => equal(cell, 0n))), all(cells.map((cell) => atLeast(cell, 1n)))));
  return cells;
}

/** Each part is a variable of its own. */
function date(field: FieldSetting, format: string, given: string | undefined): Cells {
  const values = new Map<string, Int>();
  const cells = [...format.toLowerCase().matchAll(/yyyy|ccyy|yy|mm|ddd|dd|hh|ss|./g)].flatMap(({ 0: part, index }) => {
    const name = part === 'mm' && values.has('hh') ? 'minute' : part;
    const range = DATE_PARTS[name];
    if (values.has(name) || (!range && /[a-z]/.test(part))) unmodelled(`format: ${format}`);
    if (!range) return cellsOf(part);
    const own = given === undefined ? undefined : BigInt(given.slice(index, index + part.length));
    const usual = (random: Random): bigint =>
      part.length === 4 ? 2024n : randomWithin({ lo: range.lo, hi: range.hi < 28n ? range.hi : 28n }, random);
    values.set(name, field.variable(name, range, usual, own));
    return numerals(values.get(name) ?? 0n, part.length);
  });
  const year = values.get('yyyy') ?? values.get('ccyy') ?? values.get('yy') ?? 2000n;
  demand(atMost(values.get('dd') ?? 1n, lengthOfMonth(values.get('mm') ?? 1n, isLeap(year))));
  demand(atMost(values.get('ddd') ?? 1n, lengthOfYear(year)));
  return cells;
}

/** A magnitude and a sign, so that no path is taken for the sign of a field that nothing looks at. */
function storedNumber(field: FieldSetting, type: NumberType, { min, max }: { min: bigint; max: bigint }): Cells {
  const { domain, given } = field;
  const { size, rule } = domain.slot;
  const value = given && domain.toNumber(given);
  if (type.kind === 'binary' && !rule?.format)
    return encodeNumber(number(field, 'value', { lo: min, hi: max }, value), PLUS, type, size, field.sign);
  const mayLackSign = field.takesAnySign && type.signed && !(type.kind === 'zoned' && type.sign_separate);
  const lacksSign = given && value !== undefined && !domain.fromNumber(value)?.equals(given);
  if (min >= 0n || rule?.format) {
    const digits = rule?.format && date(field, rule.format, value?.toString().padStart(rule.format.length, '0'));
    if (digits && (areNumerals(digits) !== true || digits.length > type.digits)) unmodelled(`format: ${rule?.format}`);
    const magnitude = digits ? fromNumerals(digits) : number(field, 'value', { lo: min, hi: max }, value);
    demand(between(magnitude, min, max));
    const sign = mayLackSign
      ? scale(number(field, 'unsigned', { lo: 0n, hi: 1n }, given && BigInt(lacksSign ?? false)), NO_SIGN)
      : PLUS;
    return encodeNumber(magnitude, sign, type, size, field.sign);
  }
  const magnitude = number(
    field,
    'magnitude',
    { lo: 0n, hi: greatest(-min, abs(max)) },
    value === undefined ? value : abs(value),
  );
  const givenSign = lacksSign ? NO_SIGN : BigInt((value ?? 0n) < 0n);
  const sign = field.variable('sign', { lo: PLUS, hi: mayLackSign ? NO_SIGN : MINUS }, () => PLUS, given && givenSign);
  const isNegative = equal(sign, MINUS);
  demand(
    and(or(not(isNegative), atLeast(magnitude, greatest(1n, -max))), or(not(isNegative), atMost(magnitude, -min))),
  );
  demand(or(isNegative, atMost(magnitude, max)));
  return encodeNumber(magnitude, sign, type, size, field.sign);
}

/** What a program that tests a number may find in its place. Undefined on the paths on which it is a number. */
function notNumber(field: FieldSetting, type: NumberType): Cells | undefined {
  const { domain, given } = field;
  const { rule, other_texts: texts = [], tested_numeric: isTested, size } = domain.slot;
  if (rule) return undefined;
  // One path serves digits and all else.
  if (isTested && type.kind === 'zoned' && !type.signed && texts.every((one) => /^[ -~]*$/.test(one)))
    return characters(field, () => PRINTABLE, '0123456789');
  const known = [...texts, ...(isTested && type.kind === 'packed' ? [' '.repeat(size)] : [])];
  const hasAnyText = isTested && type.kind === 'zoned';
  const place =
    given && domain.toNumber(given) === undefined ? known.indexOf(given.toString('latin1')) + 1 || known.length + 1 : 0;
  const chosen = choice(field, 'kind', 1 + known.length + Number(hasAnyText), place);
  if (chosen <= known.length) return chosen === 0 ? undefined : fitted(cellsOf(known[chosen - 1] ?? ''), size);
  const cells = characters(field, () => PRINTABLE);
  const digits = type.signed ? cells.toSpliced(type.kind === 'zoned' && type.sign_leading ? 0 : -1, 1) : cells;
  demand(digits.length > 0 ? not(areNumerals(digits)) : equal(cells[0] ?? 0n, code(' ')));
  return cells;
}

export function fieldCells(field: FieldSetting): Cells {
  const { domain, given } = field;
  const { listed, range, slot } = domain;
  const { type, size, rule } = slot;
  if (listed)
    return cellsOf(
      listed[
        choice(
          field,
          'listed',
          listed.length,
          listed.findIndex((one) => given?.equals(one)),
        )
      ] ?? '',
    );
  if (range && type.kind === 'edited') {
    const value = number(field, 'value', { lo: range.min, hi: range.max }, given && domain.toNumber(given));
    return slot.other_texts || rule?.format ? unmodelled(slot.name) : edit(signed(value), type);
  }
  const digits = {
    kind: 'zoned',
    digits: size,
    scale: 0,
    signed: false,
    sign_leading: false,
    sign_separate: false,
  } as const;
  const stored = type.kind === 'text' ? digits : type;
  if (range && isStoredNumber(stored)) return notNumber(field, stored) ?? storedNumber(field, stored, range);
  if (type.kind !== 'text' || type.utf8) return unmodelled(slot.name);
  return rule?.format ? fitted(date(field, rule.format, given?.toString('latin1')), size) : text(field);
}
