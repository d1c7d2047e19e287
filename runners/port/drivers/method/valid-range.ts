import type { FieldRule } from '../../../../contracts/config.js';
import type { Field } from '../../../../contracts/field.js';
import { atScale, parseDecimal, powerOfTen } from '../../../../records/decimal.js';
import { formatDecimal } from '../../../../records/number.js';

type Digits = { readonly digits: number; readonly scale: number; readonly signed: boolean };

/** Text is a number only where `fields` gives it bounds. */
function digitsOf({ type, size }: Field, rule: FieldRule): Digits | undefined {
  if ('digits' in type) return type.kind === 'edited' ? undefined : type;
  const isBounded = type.kind === 'text' && (rule.min ?? rule.max) !== undefined;
  return isBounded ? { digits: size, scale: 0, signed: false } : undefined;
}

/** The least and the greatest number that a field has in a valid case. Undefined if it is no decimal number. */
export function validRange(field: Field, rule: FieldRule = {}): { min: string; max: string } | undefined {
  const type = digitsOf(field, rule);
  if (!type) return undefined;
  const { digits, scale, signed } = type;
  const stored = (texts: readonly (string | undefined)[]): bigint[] =>
    texts.flatMap((text) => parseDecimal(text ?? '') ?? []).map((number) => atScale(number, scale));
  const ascending = (numbers: bigint[]): bigint[] => numbers.toSorted((a, b) => Number(a - b));
  const most = powerOfTen(digits) - 1n;
  const listed = ascending(stored(rule.values ?? []));
  const min = listed[0] ?? ascending([signed ? -most : 0n, ...stored([rule.min])]).at(-1) ?? 0n;
  const max = listed.at(-1) ?? ascending([most, ...stored([rule.max])])[0] ?? most;
  return { min: formatDecimal(min, scale), max: formatDecimal(max, scale) };
}
