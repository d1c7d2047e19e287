// The order of the mainframe's bytes. runners/legacy/cobol-host/order.c is given these codes for the running program.
import type { Dialect } from '../contracts/config.js';
import type { Field } from '../contracts/field.js';
import type { DataFile, ProgramModel } from '../contracts/program-model.js';
import { codePage } from './code-page.js';
import { NATIVE } from './style.js';
import { signPosition, zonedByteMap } from './zoned.js';

export type OrderDialect = Pick<Dialect, 'platform' | 'collation' | 'sign'>;
export type ByteRange = Pick<Field, 'offset' | 'size'>;

/** A model with no dialect runs as GnuCOBOL runs it. */
export function orderOf({ dialect }: Pick<ProgramModel, 'dialect'>): OrderDialect {
  const { platform = 'gnucobol', collation = 'ascii', sign = 'ebcdic' } = dialect ?? {};
  return { platform, collation, sign };
}

/** Bytes of a key that do not order as text does. */
export interface KeyPart extends ByteRange {
  readonly kind: 'packed' | 'binary' | 'double-byte' | 'sign';
  /** Set where the same bytes are also described as text. */
  readonly mayBeText?: boolean;
}

/** For each byte of the legacy side, the byte that orders in its place. No two have the same. */
type Codes = Readonly<Uint8Array>;

const HIGH_VALUE = 0xff;
const UNCHANGED: Codes = Uint8Array.from({ length: 256 }, (_, byte) => byte);

/** The byte that had the code gets the old code of this one. */
function assign(codes: Uint8Array, byte: number, code: number): void {
  codes[codes.indexOf(code)] = codes[byte] ?? 0;
  codes[byte] = code;
}

function ebcdicCodes(): Codes {
  const codes = Uint8Array.from(codePage('cp037').encode(Buffer.from(UNCHANGED).toString('latin1')) ?? []);
  assign(codes, HIGH_VALUE, HIGH_VALUE);
  return codes;
}

/** The code of each character in code page 037. HIGH-VALUE is the highest on both sides. */
export const EBCDIC_CODES = ebcdicCodes();

const FROM_EBCDIC = UNCHANGED.map((code) => EBCDIC_CODES.indexOf(code));

/** The mainframe's bytes taken for text, as the legacy side spells it. */
export function asText(host: Buffer): Buffer {
  return Buffer.from(host.map((code) => FROM_EBCDIC[code] ?? code));
}

function textCodes(collation: Dialect['collation']): Codes {
  return collation === 'ebcdic' ? EBCDIC_CODES : UNCHANGED;
}

function signCodes(collation: Dialect['collation'], sign: Dialect['sign']): Codes {
  const codes = Uint8Array.from(textCodes(collation));
  const zones = zonedByteMap({ ...NATIVE, sign }, { ...NATIVE, encoding: 'cp037' });
  for (const [byte, code] of zones.entries()) {
    // In the ASCII style, a plain digit has the plus sign.
    const isPlus = sign === 'ascii' && code >= 0xf0;
    if (code >= 0xc0) assign(codes, byte, isPlus ? code - 0x30 : code);
  }
  return codes;
}

/** A sign is in order as it stands where its style is that of the collation, so each collation has one other. */
const SIGN_CODES = { ebcdic: signCodes('ebcdic', 'ascii'), ascii: signCodes('ascii', 'ebcdic') };

/** The codes of text, and of a digit that carries a sign. */
export function codesUnder(collation: Dialect['collation']): { text: Codes; sign: Codes } {
  return { text: textCodes(collation), sign: SIGN_CODES[collation] };
}

/** Respells the legacy side's text so that its bytes compare as the text does under a collation. */
export function collatorOf(collation: Dialect['collation'] = 'ascii'): (bytes: Buffer) => Buffer {
  if (collation === 'ascii') return (bytes) => bytes;
  return (bytes) => Buffer.from(bytes.map((byte) => EBCDIC_CODES[byte] ?? byte));
}

const PRINTABLE_IN_EBCDIC = UNCHANGED.slice(0x20, 0x7f).sort((a, b) => (EBCDIC_CODES[a] ?? 0) - (EBCDIC_CODES[b] ?? 0));

/** The printable character that is `step` places on in a collation. Any other byte goes by its value. */
export function nextInOrder(byte: number, step: number, collation: Dialect['collation']): number {
  const place = collation === 'ebcdic' ? PRINTABLE_IN_EBCDIC.indexOf(byte) : -1;
  return place < 0 ? byte + step : (PRINTABLE_IN_EBCDIC[place + step] ?? byte);
}

/** To agree to ASCII's order is to agree to it for text. On z/OS, +10 still comes before +11. */
function movesSigns({ platform, collation, sign }: OrderDialect): boolean {
  return sign !== collation && (collation === 'ebcdic' || platform === 'zos');
}

/** The bytes of one field that do not order as text does, if it has any. */
export function partOf({ offset, size, type }: Omit<Field, 'name'>, dialect: OrderDialect): KeyPart | undefined {
  if ((type.kind === 'text' && !type.utf8) || type.kind === 'edited') return undefined;
  if (type.kind === 'zoned' && !type.national) {
    const isOverpunched = type.signed && !type.sign_separate;
    return isOverpunched && movesSigns(dialect)
      ? { kind: 'sign', offset: offset + signPosition(type), size: 1 }
      : undefined;
  }
  if (dialect.collation === 'ascii') return undefined;
  if (type.kind === 'packed' && !type.signless) return { kind: 'packed', offset, size };
  return { kind: type.kind === 'dbcs' ? 'double-byte' : 'binary', offset, size };
}

export function overlaps(a: ByteRange, b: ByteRange): boolean {
  return a.offset < b.offset + b.size && b.offset < a.offset + a.size;
}

export function partsOf(fields: readonly Field[], dialect: OrderDialect): KeyPart[] {
  return fields.flatMap((field) => partOf(field, dialect) ?? []);
}

/** Those parts of a file's records that lie in its keys. One order serves all of its layouts. */
export function keyPartsOf(file: DataFile, dialect: OrderDialect, keys: readonly ByteRange[] = file.keys): KeyPart[] {
  if (keys.length === 0) return [];
  const isInKey = (part: KeyPart): boolean => keys.some((key) => overlaps(key, part));
  const layouts = file.layouts.length > 0 ? file.layouts : file.written_layouts;
  const byLayout = layouts.map(({ fields }) => partsOf(fields, dialect).filter(isInKey));
  const parts: KeyPart[] = [];
  for (const part of byLayout.flat()) {
    if (parts.some((other) => overlaps(other, part))) continue;
    const isInAll = byLayout.every((own) => own.some((other) => overlaps(other, part)));
    parts.push({ ...part, mayBeText: !isInAll });
  }
  return parts;
}

/** Gives a key of any record as bytes that compare as the mainframe's do. A short record is padded with spaces. */
export function keyReader(
  key: ByteRange,
  parts: readonly KeyPart[],
  collation: Dialect['collation'],
): (record: Buffer) => Buffer {
  const { text, sign } = codesUnder(collation);
  const tables = Array.from({ length: key.size }, (_, at) => {
    const part = parts.find((one) => overlaps(one, { offset: key.offset + at, size: 1 }));
    if (!part) return text;
    return part.kind === 'sign' ? sign : UNCHANGED;
  });
  return (record) => {
    const bytes = Buffer.allocUnsafe(key.size);
    for (let at = 0; at < key.size; at += 1) bytes[at] = tables[at]?.[record[key.offset + at] ?? 0x20] ?? 0;
    return bytes;
  };
}

/** Gives the key by which an indexed file holds its records. */
export function primaryKeyOf(file: DataFile, dialect: OrderDialect): ((record: Buffer) => Buffer) | undefined {
  const [key] = file.keys;
  return key && keyReader(key, keyPartsOf(file, dialect), dialect.collation);
}

/** As `keyReader`, for records with these fields. Bytes that no field describes are text. */
export function mainframeKey(
  key: ByteRange,
  fields: readonly Field[],
  dialect: OrderDialect,
): (record: Buffer) => Buffer {
  return keyReader(key, partsOf(fields, dialect), dialect.collation);
}
