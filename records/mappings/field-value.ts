// One field to the value that the port has for it, and back.
import type { Field } from '../../contracts/field.js';
import { reason } from '../../contracts/reason.js';
import { subtract } from '../decimal.js';
import type { RecordStyle } from '../style.js';
import { fromIso, toIso, usualPatterns } from './date-pattern.js';
import {
  bytesOf,
  charactersOf,
  holdsNumber,
  isBlank,
  numberBytes,
  plainBytes,
  quoted,
  readPlain,
  textBytes,
} from './plain-value.js';
import type { ScalarType } from './port-shape.js';
import { isScalar, type Misfit, misfit, NULL, parseNumber, type Scalar, textOf, type Value } from './value.js';

/** How the port holds a field. With nothing said, text is text and a number is a decimal. */
export interface FieldForm {
  readonly type?: ScalarType;
  /** The pattern of a date in the COBOL. Without it, the usual one for the field's length. */
  readonly pattern?: string;
  /** The COBOL text of each constant, or of `true` and `false`. A boolean is otherwise Y or N, or as a number 1 or 0. */
  readonly values?: Readonly<Record<string, string>>;
  /** Whether the port is given null for blanks, and for a date of zeros. Its own null is always taken for those. */
  readonly nullable?: boolean;
}

function codesOf(field: Field, { values, type }: FieldForm): Readonly<Record<string, string>> | undefined {
  if (values || type !== 'boolean') return values;
  return holdsNumber(field) ? { true: '1', false: '0' } : { true: 'Y', false: 'N' };
}

function patternsOf(field: Field, { pattern }: FieldForm): readonly string[] {
  return pattern === undefined ? usualPatterns(field) : [pattern];
}

function isSame(a: Scalar, b: Scalar): boolean {
  if (a.kind === 'decimal' && b.kind === 'decimal') return subtract(a, b).value === 0n;
  return a.kind === b.kind && textOf(a) === textOf(b);
}

function readConstant(plain: Scalar, codes: Readonly<Record<string, string>>): Scalar | Misfit {
  const isCode = (code: string): boolean => {
    const number = plain.kind === 'decimal' ? parseNumber(code) : undefined;
    return isSame(plain, number ? { kind: 'decimal', ...number } : { kind: 'text', text: code.trimEnd() });
  };
  const text = Object.entries(codes).find(([, code]) => isCode(code))?.[0];
  if (text === 'true' || text === 'false') return { kind: 'boolean', value: text === 'true' };
  if (text !== undefined) return { kind: 'enum', text };
  const known = Object.values(codes).map(quoted);
  return misfit(reason('misfit-no-constant', { value: quoted(textOf(plain)), known }));
}

function readDate(plain: Scalar, patterns: readonly string[], nullable: boolean): Scalar | Misfit {
  const own = textOf(plain);
  if (nullable && plain.kind === 'decimal' && plain.value === 0n) return NULL;
  for (const pattern of patterns) {
    const digits = plain.kind === 'decimal' ? pattern.replace(/[-/.: ]/g, '') : undefined;
    const text = digits ? toIso(own.padStart(digits.length, '0'), digits) : toIso(own, pattern);
    if (text) return { kind: 'date', text };
  }
  return misfit(reason('misfit-not-a-date', { value: quoted(own), pattern: patterns[0] ?? 'yyyymmdd' }));
}

/** The value that the port is to have for a field. Text comes without its trailing spaces. */
export function readValue(record: Buffer, field: Field, form: FieldForm, style: RecordStyle): Scalar | Misfit {
  if (form.nullable && isBlank(record, field, style)) return NULL;
  const plain = readPlain(record, field, style);
  if (plain.kind === 'misfit') return plain;
  const codes = codesOf(field, form);
  if (codes) return readConstant(plain, codes);
  if (form.type === 'date') return readDate(plain, patternsOf(field, form), form.nullable === true);
  if (form.type === 'enum') return { kind: 'enum', text: textOf(plain) };
  if (form.type === 'text' && plain.kind === 'decimal') {
    const isDigits = field.type.kind === 'zoned' && !field.type.signed && field.type.scale === 0;
    return { kind: 'text', text: textOf(plain).padStart(isDigits ? field.size : 0, '0') };
  }
  if (form.type !== 'decimal' || plain.kind !== 'text') return plain;
  // Other text would not come back from a number as it was.
  if (plain.text.length === field.size && /^\d+$/.test(plain.text))
    return { kind: 'decimal', value: BigInt(plain.text), scale: 0 };
  return misfit(reason('misfit-not-a-number', { value: quoted(plain.text) }));
}

function dateBytes(iso: string, field: Field, patterns: readonly string[], style: RecordStyle): Buffer | Misfit {
  const [pattern = 'yyyymmdd'] = patterns;
  const text = fromIso(iso, pattern);
  if (text === undefined) return misfit(reason('misfit-date-parts', { value: quoted(iso), pattern }));
  return plainBytes(holdsNumber(field) ? text.replace(/\D/g, '') : text, field, style);
}

function nullBytes(field: Field, { type }: FieldForm, style: RecordStyle): Buffer | Misfit {
  if (type === 'date' && holdsNumber(field)) return plainBytes('0', field, style);
  if (field.type.kind !== 'binary' && field.type.kind !== 'float') return textBytes('', field, style);
  return misfit(reason('misfit-not-a-number', { value: 'null' }));
}

/** What a text that the field cannot take as it is may still mean: a boolean, a date, or the field's own characters. */
function otherMeaning(text: string, field: Field, form: FieldForm, style: RecordStyle): Buffer | Misfit | undefined {
  const code = /^(true|false)$/.test(text) ? codesOf(field, { type: 'boolean' })?.[text] : undefined;
  if (code !== undefined) return plainBytes(code, field, style);
  const patterns = patternsOf(field, form);
  const date = patterns.length > 0 ? dateBytes(text, field, patterns, style) : undefined;
  if (Buffer.isBuffer(date)) return date;
  if (field.type.kind !== 'zoned' || field.type.national || parseNumber(text)) return undefined;
  // Bad digits stay as they are. Text that only looks like a signed digit is not a number.
  const bytes = textBytes(text, field, style);
  const isNumber = Buffer.isBuffer(bytes) && readPlain(bytes, { ...field, offset: 0 }, style).kind === 'decimal';
  return isNumber ? undefined : bytes;
}

/** The bytes of a field that holds the port's value exactly. */
export function valueBytes(value: Value, field: Field, form: FieldForm, style: RecordStyle): Buffer | Misfit {
  if (!isScalar(value)) return misfit(reason('misfit-not-one-value'));
  const text = textOf(value);
  const codes = codesOf(field, value.kind === 'boolean' ? { ...form, type: 'boolean' } : form);
  if (codes && Object.hasOwn(codes, text)) return plainBytes(codes[text] ?? '', field, style);
  if (/^ *$/.test(text)) return nullBytes(field, form, style);
  if (codes) return misfit(reason('misfit-unknown-constant', { value: quoted(text), known: Object.keys(codes) }));
  if (value.kind === 'date' || form.type === 'date') return dateBytes(text, field, patternsOf(field, form), style);
  if (value.kind === 'decimal') {
    if (holdsNumber(field)) return numberBytes(value, field, style);
    return textBytes(/^\d+$/.test(text) ? text.padStart(field.size, '0') : text, field, style);
  }
  const plain = plainBytes(text, field, style);
  const other = Buffer.isBuffer(plain) ? undefined : otherMeaning(text, field, form, style);
  return Buffer.isBuffer(other) ? other : plain;
}

/** Stores the port's value in a field. One that does not fit leaves the record as it was. */
export function writeValue(
  record: Buffer,
  field: Field,
  form: FieldForm,
  value: Value,
  style: RecordStyle,
): Misfit | undefined {
  const bytes = valueBytes(value, field, form, style);
  if (!Buffer.isBuffer(bytes)) return bytes;
  bytes.copy(record, field.offset);
  return undefined;
}

/** Whether a field holds the port's value, in whichever way: with another sign code, or as an edited number's text. */
export function agrees(record: Buffer, field: Field, form: FieldForm, value: Value, style: RecordStyle): boolean {
  const bytes = valueBytes(value, field, form, style);
  if (Buffer.isBuffer(bytes) && bytes.equals(bytesOf(record, field))) return true;
  if (!isScalar(value)) return false;
  const own = readPlain(record, field, style);
  const theirs = Buffer.isBuffer(bytes) ? readPlain(bytes, { ...field, offset: 0 }, style) : undefined;
  if (own.kind !== 'misfit' && theirs && theirs.kind !== 'misfit' && isSame(own, theirs)) return true;
  const text = textOf(value);
  if (text === '' && isBlank(record, field, style)) return true;
  if (field.type.kind === 'edited') return charactersOf(record, field, style)?.trim() === text.trim();
  if (own.kind !== 'text') return false;
  if (value.kind === 'date' || form.type === 'date')
    return patternsOf(field, form).some((pattern) => fromIso(text, pattern) === own.text);
  return value.kind === 'decimal' && !form.values && own.text === text;
}
