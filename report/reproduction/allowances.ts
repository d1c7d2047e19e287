import { isNumeric } from '../../compare/compare-records.js';
import { Excuses } from '../../compare/excuses.js';
import { isMadeBySystem } from '../../compare/made-up-values.js';
import { covering, type Reading } from '../../compare/read-record.js';
import { differOnlyInSignStyle, hasPreferredSign, isRepresentation, isSigned } from '../../compare/signs.js';
import type { UnsetStretch, Versions } from '../../compare/unset-storage.js';
import type { CompareRule } from '../../contracts/config.js';
import type { Field } from '../../contracts/field.js';
import type { Slot } from '../../contracts/program-model.js';
import { codePage } from '../../records/code-page.js';
import { readNumber } from '../../records/number.js';
import type { RecordStyle } from '../../records/style.js';
import { withWideSpaces } from '../../records/text.js';

/** Where the port may differ from an expected record, as runner/Output.java reads it. */
export type Allowance = readonly [offset: number, size: number, kind: 'any' | 'within' | 'or' | 'fill', what: string];

const BYTES = [...Array(256).keys()];
const SIGNED_DIGITS = [...Buffer.from('{ABCDEFGHI}JKLMNOPQR0123456789pqrstuvwxy')];

function inHex(forms: readonly Buffer[]): string {
  return [...new Set(forms.map((form) => form.toString('hex').toUpperCase()))].join(',');
}

export function oneOf(offset: number, size: number, forms: readonly Buffer[]): Allowance[] {
  return forms.length === 0 ? [] : [[offset, size, 'or', inHex(forms)]];
}

/** Bytes that rest on unset storage may be as any way of filling it leaves them. */
function unsetAllowances(stretch: UnsetStretch, versions: Versions): Allowance[] {
  const { offset, size, isCopy } = stretch;
  const forms = versions.formsOf(stretch);
  return isCopy ? [[offset, size, 'fill', `${inHex([versions.blanks])};${inHex(forms)}`]] : oneOf(offset, size, forms);
}

/** The other bytes that may hold a number's sign, and leave it the same number. */
function otherSigns(record: Buffer, field: Field, style: RecordStyle): Allowance[] {
  const { type, offset, size } = field;
  const value = type.kind === 'zoned' || type.kind === 'packed' ? readNumber(record, field, style) : undefined;
  if (value === undefined) return [];
  const at = type.kind === 'zoned' && type.sign_leading ? 0 : size - 1;
  const own = record.subarray(offset, offset + size);
  const [respelt, alone] = [Buffer.from(own), { ...field, offset: 0 }];
  const forms = BYTES.filter((byte) => {
    respelt[at] = byte;
    return byte !== own[at] && readNumber(respelt, alone, style) === value && isRepresentation(field, own, respelt);
  });
  return oneOf(
    offset + at,
    1,
    forms.map((byte) => Buffer.of(byte)),
  );
}

/** The other spellings of each sign in a text, where the port has a style of its own. */
function signAllowances(text: Buffer, from: number, to: number): Allowance[] {
  const found: Allowance[] = [];
  for (let at = from + 1; at < to; at += 1) {
    const pair = text.subarray(at - 1, at + 1);
    const isTwin = (byte: number) => byte !== pair[1] && differOnlyInSignStyle(pair, Buffer.of(pair[0] ?? 0, byte));
    const twins = SIGNED_DIGITS.filter(isTwin).map((byte) => Buffer.of(byte));
    found.push(...oneOf(at, 1, twins));
  }
  return found;
}

/** In text: what is never set may be filled otherwise, and a sign may be spelt in the port's style. */
export function textAllowances(
  text: Buffer,
  [from, to]: readonly [number, number],
  versions: Versions,
  respellsSigns: boolean,
): Allowance[] {
  const end = Math.min(to, text.length);
  const unset = versions.stretches(from, end - from, false);
  const isSet = ([at]: Allowance): boolean => unset.every(({ offset, size }) => at < offset || at >= offset + size);
  const signs = respellsSigns ? signAllowances(text, from, end).filter(isSet) : [];
  return [...unset.flatMap((stretch) => unsetAllowances(stretch, versions)), ...signs].sort((a, b) => a[0] - b[0]);
}

export interface Leniency {
  readonly dd: string;
  readonly rules: readonly CompareRule[];
  readonly style: RecordStyle;
  readonly respellsSigns: boolean;
  readonly isStrict: boolean;
  readonly takesAnySign: boolean;
}

function widthOf({ ignore, tolerance }: CompareRule): number {
  return ignore ? Number.MAX_VALUE : Number(tolerance);
}

/** The compare rules that name a field, the widest first. */
export function rulesFor(field: Slot, { dd, rules }: Pick<Leniency, 'dd' | 'rules'>): CompareRule[] {
  const excuses = new Excuses(rules);
  return rules.filter((rule) => excuses.names(rule, dd, field)).sort((a, b) => widthOf(b) - widthOf(a));
}

/** The narrowest of the rules for a field's bytes, if each layout that they may have has one. */
function commonRule(
  field: Slot,
  places: readonly number[],
  reading: Reading,
  leniency: Leniency,
): CompareRule | undefined {
  const rules = [field, ...reading.fieldsOver(places)].map((rival) => {
    const [rule] = rulesFor(rival, leniency);
    const isTwin = rival.offset === field.offset && rival.size === field.size;
    return rule?.ignore || isTwin ? rule : undefined;
  });
  if (rules.includes(undefined)) return undefined;
  return rules.filter((rule) => rule !== undefined).sort((a, b) => widthOf(a) - widthOf(b))[0];
}

function fieldAllowances(record: Buffer, field: Slot, reading: Reading, versions: Versions, leniency: Leniency) {
  const { style, respellsSigns, isStrict, takesAnySign } = leniency;
  const { offset, type } = field;
  const size = Math.min(field.size, record.length - offset);
  const places = Array.from({ length: size }, (_, at) => offset + at);
  const isNamed = rulesFor(field, leniency).length > 0;
  const rule = isNamed ? commonRule(field, places, reading, leniency) : undefined;
  const isMade = isMadeBySystem(field, record.subarray(offset, offset + size), style.encoding);
  if (rule?.ignore || isMade) return [[offset, size, 'any', '']] satisfies Allowance[];
  const ignored = isNamed ? places.filter((at) => commonRule(field, [at], reading, leniency)?.ignore) : [];
  if (ignored.length > 0) return ignored.map((at): Allowance => [at, 1, 'any', '']);
  const own = record.subarray(offset, offset + size);
  const wide = type.kind === 'dbcs' ? withWideSpaces(own, codePage(style.encoding)) : own;
  if (!wide.equals(own) && versions.stretches(offset, size, false).length === 0) return oneOf(offset, size, [wide]);
  if (!isNumeric(field))
    return textAllowances(record, [offset, offset + size], versions, respellsSigns && type.kind === 'text');
  const unset = versions.stretches(offset, size, true);
  if (unset.length > 0) return unset.flatMap((stretch) => unsetAllowances(stretch, versions));
  if (rule?.tolerance !== undefined) return [[offset, size, 'within', rule.tolerance]] satisfies Allowance[];
  if (isStrict || size < field.size) return [];
  const isFree = (takesAnySign && isSigned(field)) || !hasPreferredSign(record, field, style);
  return isFree ? otherSigns(record, field, style) : [];
}

/** All that a run excuses in one record, in order of offset. */
export function recordAllowances(
  record: Buffer,
  reading: Reading,
  versions: Versions,
  leniency: Leniency,
): Allowance[] {
  return covering(reading.fields, record.length)
    .filter(({ offset }) => offset < record.length)
    .flatMap((field): Allowance[] => fieldAllowances(record, field, reading, versions, leniency));
}
