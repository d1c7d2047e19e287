// One field as the text or the number that it holds, with no conversion.
import { type Field, isUtf8 } from '../../contracts/field.js';
import { reason } from '../../contracts/reason.js';
import { type CodePage, codePage } from '../code-page.js';
import { atScale, type Decimal, subtract } from '../decimal.js';
import { readFloat, shortestDecimal, writeFloat } from '../float.js';
import { floatFromDecimal } from '../float-from-decimal.js';
import { formatDecimal, readNumber, writeNumber } from '../number.js';
import { showHex } from '../show-field.js';
import type { RecordStyle } from '../style.js';
import { decodeDbcs, decodeNational, encodeDbcs, spaceOf, suitsUtf8 } from '../text.js';
import { type Misfit, misfit, parseNumber, type Scalar } from './value.js';

const NATIVE_FLOATS: RecordStyle = { encoding: 'ascii', sign: 'ascii', littleEndian: true };
/** A message shows no more of a value. */
const MAX_SHOWN = 200;

export function quoted(text: string): string {
  return JSON.stringify(text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);
}

export function holdsNumber({ type }: Field): boolean {
  return 'digits' in type || type.kind === 'float';
}

export function bytesOf(record: Buffer, { offset, size }: Field): Buffer {
  return record.subarray(offset, offset + size);
}

/** ASCII says nothing about other bytes, so each is taken for the character with its number. */
function pageOf({ type }: Field, { encoding }: RecordStyle): CodePage {
  if (isUtf8(type)) return codePage('utf-8');
  return codePage(encoding === 'ascii' ? 'latin1' : encoding);
}

function trimmed(text: string, { type }: Field): string {
  const spaces = type.kind === 'national' || type.kind === 'dbcs' ? ' \u3000' : ' ';
  let end = text.length;
  while (end > 0 && spaces.includes(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end);
}

/** The field's bytes as characters, without trailing spaces. Undefined if they are not text in the code page. */
export function charactersOf(record: Buffer, field: Field, style: RecordStyle): string | undefined {
  const bytes = bytesOf(record, field);
  const page = pageOf(field, style);
  if (field.type.kind === 'national') return trimmed(decodeNational(bytes), field);
  const text = field.type.kind === 'dbcs' ? decodeDbcs(bytes, page) : page.decode(bytes);
  return text.includes('\ufffd') ? undefined : trimmed(text, field);
}

/** Spaces in a binary field are a number like any other. */
export function isBlank(record: Buffer, field: Field, style: RecordStyle): boolean {
  return field.type.kind !== 'binary' && field.type.kind !== 'float' && charactersOf(record, field, style) === '';
}

function numberIn(record: Buffer, field: Field, style: RecordStyle): Decimal | undefined {
  const bytes = bytesOf(record, field);
  if ('scale' in field.type) {
    const value = readNumber(record, field, style);
    return value === undefined ? undefined : { value, scale: field.type.scale };
  }
  const float = bytes.length === field.size ? readFloat(bytes, style) : undefined;
  return float && shortestDecimal(float);
}

export function readPlain(record: Buffer, field: Field, style: RecordStyle): Scalar | Misfit {
  if (holdsNumber(field)) {
    const number = numberIn(record, field, style);
    if (number) return { kind: 'decimal', ...number };
    return misfit(reason('misfit-not-a-number', { value: showHex(bytesOf(record, field)) }));
  }
  const text = charactersOf(record, field, style);
  if (text !== undefined) return { kind: 'text', text };
  return misfit(reason('misfit-not-text', { value: showHex(bytesOf(record, field)), encoding: style.encoding }));
}

/** The bytes of a field that holds these characters, whatever its type. */
export function textBytes(given: string, field: Field, style: RecordStyle): Buffer | Misfit {
  const { size, type } = field;
  const text = trimmed(given, field);
  const page = pageOf(field, style);
  const tooLong = (): Misfit => misfit(reason('misfit-too-long', { value: quoted(text), size }));
  if (type.kind === 'national')
    return text.length * 2 > size ? tooLong() : Buffer.from(text.padEnd(size / 2), 'utf16le').swap16();
  const bytes = type.kind === 'dbcs' ? encodeDbcs(text, size, page) : page.encode(text);
  if (!bytes) return misfit(reason('misfit-outside-charset', { value: quoted(text), encoding: style.encoding }));
  if (type.kind === 'dbcs') return trimmed(decodeDbcs(bytes, page), field) === text ? bytes : tooLong();
  if (bytes.length > size || !suitsUtf8(bytes, type)) return tooLong();
  return Buffer.concat([bytes, Buffer.alloc(size - bytes.length, spaceOf(page))]);
}

/** A float stands for the shortest decimal that leads to it, and for its own exact value. */
function floatBytes(number: Decimal, { size }: Field, style: RecordStyle): Buffer | undefined {
  const float = readFloat(floatFromDecimal(number, size), NATIVE_FLOATS);
  if (!float) return undefined;
  const asDouble = ({ value, scale }: Decimal): number => Number(`${value}e${-scale}`);
  const meanings = [asDouble(shortestDecimal(float)), Number(float.fraction) * 2 ** float.exponent];
  return size === 8 || meanings.includes(asDouble(number)) ? writeFloat(float, size, style) : undefined;
}

export function numberBytes(number: Decimal, field: Field, style: RecordStyle): Buffer | Misfit {
  const refused = (code: 'misfit-too-precise' | 'misfit-too-large'): Misfit =>
    misfit(reason(code, { value: formatDecimal(number.value, number.scale).slice(0, MAX_SHOWN) }));
  if (!('scale' in field.type)) return floatBytes(number, field, style) ?? refused('misfit-too-precise');
  const { scale } = field.type;
  const value = atScale(number, scale);
  if (subtract(number, { value, scale }).value !== 0n) return refused('misfit-too-precise');
  const bytes = Buffer.alloc(field.size);
  const alone = { ...field, offset: 0 };
  writeNumber(bytes, alone, value, style);
  return readNumber(bytes, alone, style) === value ? bytes : refused('misfit-too-large');
}

/** The bytes of a field that holds this text, or the number that the text is. */
export function plainBytes(text: string, field: Field, style: RecordStyle): Buffer | Misfit {
  if (!holdsNumber(field)) return textBytes(text, field, style);
  const number = parseNumber(text);
  return number ? numberBytes(number, field, style) : misfit(reason('misfit-not-a-number', { value: quoted(text) }));
}
