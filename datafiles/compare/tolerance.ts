import type { DataItem } from '../../cobol/data/data-item.js';
import { namedItem } from '../../cobol/data/view-rule.js';
import { descendants } from '../../cobol/program/item-tree.js';
import { CommandError } from '../../contracts/command-error.js';
import type { Field } from '../../contracts/field.js';
import { absolute, type Decimal, isWithin, parseDecimal, subtract } from '../../records/decimal.js';
import { toIso, usualPatterns } from '../../records/mappings/date-pattern.js';
import { readNumber } from '../../records/number.js';
import { showField } from '../../records/show-field.js';
import type { RecordStyle } from '../../records/style.js';

/** One field of one record. */
export interface FieldIn {
  readonly record: Buffer;
  readonly field: Field;
  readonly style: RecordStyle;
}

export interface Tolerance {
  readonly items: readonly DataItem[];
  /** False for a value that is no number or no time. */
  allows(a: FieldIn, b: FieldIn): boolean;
}

const FORM = /^(?<name>[^=]+)=(?<amount>[\d.]+)(?:(?<percent>%)|(?<unit>ms|[smhd])(?::(?<pattern>.+))?)?$/;
const UNIT_MS: Readonly<Record<string, bigint>> = { ms: 1n, s: 1000n, m: 60_000n, h: 3_600_000n, d: 86_400_000n };
const PATTERN = /^(?:yyyy|ccyy|yy|mm|ddd|dd|hh|ss|f|[-/.:, TZ])+$/i;
const DAY_MS = 86_400_000n;

export function numberIn({ record, field, style }: FieldIn): Decimal | undefined {
  if (field.type.kind === 'float') return parseDecimal(showField(record, field, style));
  const value = readNumber(record, field, style);
  return value !== undefined && 'scale' in field.type ? { value, scale: field.type.scale } : undefined;
}

/** In milliseconds, exactly. A time of day with no date has `isOfDay`. */
function instantIn(one: FieldIn, pattern: string): { ms: Decimal; isOfDay: boolean } | undefined {
  const shown = showField(one.record, one.field, one.style);
  const iso = toIso(
    /^\d+$/.test(shown) && 'digits' in one.field.type ? shown.padStart(pattern.length, '0') : shown,
    pattern,
  );
  if (!iso) return undefined;
  const [whole = '', fraction = ''] = iso.split('.');
  const isOfDay = /^\d\d:/.test(whole);
  const dated = isOfDay ? `1970-01-01T${whole}` : whole;
  const start = Date.parse(dated.includes('T') ? `${dated}Z` : dated);
  if (Number.isNaN(start)) return undefined;
  const digits = fraction.padEnd(3, '0');
  const scale = digits.length - 3;
  return { ms: { value: BigInt(start) * 10n ** BigInt(scale) + BigInt(digits), scale }, isOfDay };
}

function timesAllowed(limit: Decimal, patterns: readonly string[]): Tolerance['allows'] {
  const read = (one: FieldIn) => patterns.map((pattern) => instantIn(one, pattern)).find(Boolean);
  return (a, b) => {
    const first = read(a);
    const second = read(b);
    if (!first || !second) return false;
    // One second before midnight and one after it are two seconds apart.
    const shifts = first.isOfDay ? [0n, DAY_MS, -DAY_MS] : [0n];
    return shifts.some((value) => isWithin(subtract(first.ms, { value, scale: 0 }), second.ms, limit));
  };
}

function numbersAllowed(amount: Decimal, isPercent: boolean): Tolerance['allows'] {
  return (a, b) => {
    const first = numberIn(a);
    const second = numberIn(b);
    if (!first || !second) return false;
    const share = { value: amount.value * absolute(first.value), scale: amount.scale + first.scale + 2 };
    return isWithin(first, second, isPercent ? share : amount);
  };
}

/** Reads `FIELD=0.01`, `FIELD=0.5%`, `FIELD=5s` or `FIELD=5s:hhmmss`. */
export function parseTolerance(text: string, records: readonly DataItem[]): Tolerance {
  const fail = (what: string): never => {
    throw new CommandError(`--tolerance ${text}: ${what}`);
  };
  const { name = '', amount: written = '', percent, unit, pattern } = FORM.exec(text)?.groups ?? {};
  const amount = parseDecimal(written) ?? fail('write FIELD=0.01, FIELD=0.5% or FIELD=5s');
  const item = namedItem(records, name, '--tolerance');
  if (!unit) {
    const items = descendants(item).filter(({ type }) => type && ('digits' in type || type.kind === 'float'));
    if (items.length === 0) fail(`${item.name} holds no number. For a time, give a unit, as in ${item.name}=5s`);
    return { items, allows: numbersAllowed(amount, percent !== undefined) };
  }
  const { offset, size, type = fail(`${item.name} is a group. Name the one field that holds the whole time`) } = item;
  const patterns = pattern ? [pattern] : usualPatterns({ name, offset, size, type });
  if (patterns.length === 0 || !patterns.every((one) => PATTERN.test(one)))
    fail(`say how ${item.name} spells a time, as in ${item.name}=${written}${unit}:yyyymmddhhmmss`);
  return { items: [item], allows: timesAllowed({ ...amount, value: amount.value * (UNIT_MS[unit] ?? 1n) }, patterns) };
}
