import type { Field } from '../contracts/field.js';
import type { ProgramModel, Slot } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { reason } from '../contracts/reason.js';
import { UserError } from '../contracts/user-error.js';
import { encodeText, LOW_VALUES, legacyEncoding, padded, withoutTrailingSpaces } from '../records/charset.js';
import { type CodePage, codePage } from '../records/code-page.js';
import { atScale, type Decimal, parseDecimal, powerOfTen } from '../records/decimal.js';
import { floatFromDecimal } from '../records/float-from-decimal.js';
import { readNumber, writeNumber } from '../records/number.js';
import type { RecordStyle } from '../records/style.js';
import { decodeNational, suitsUtf8 } from '../records/text.js';
import { isDate } from './dates.js';

/** The stored integers that a field can hold. */
export interface Range {
  readonly digits: number;
  readonly scale: number;
  readonly min: bigint;
  readonly max: bigint;
}

function isPrintable(byte: number): boolean {
  return byte >= 0x20 && byte < 0x7f;
}

function isDigit(byte: number | undefined): boolean {
  return byte !== undefined && byte >= 0x30 && byte <= 0x39;
}

/** The values that one field may have in a valid case. Values are the field's own bytes. */
export class Domain {
  /** Present for a number, and for text that must be all digits. */
  readonly range?: Range;
  /** The only values allowed, where the configuration lists them. */
  readonly listed?: readonly Buffer[];
  /** The constants that the program holds for it, as far as it can hold them. */
  readonly constants: readonly Buffer[];
  /** The code page of characters beyond ASCII, if it may hold any. */
  readonly wide?: CodePage;
  /** The code page of a national or DBCS field that is not in UTF-16. */
  readonly doubleByte?: CodePage;
  /** Whether it may be all binary zeros, though it is text. */
  readonly takesLowValues: boolean;
  /** Whether the user has said what its text may hold. */
  readonly hasCharset: boolean;
  private readonly takesAnySign: boolean;
  /** The characters that its text never has. */
  private readonly excluded: Buffer;
  private readonly own: Field;
  private readonly inRecord: Field;

  constructor(
    readonly slot: Slot,
    model: Pick<ProgramModel, 'charset' | 'links' | 'dialect'>,
    private readonly style: RecordStyle,
    said: Pick<ProgramSpec, 'charset' | 'signs' | 'text_without'> = {},
  ) {
    const { type, size, rule, template } = slot;
    const charset = rule?.charset ?? model.charset;
    const encoding = legacyEncoding(charset);
    const link = model.links[slot.link];
    this.hasCharset = (rule?.charset ?? said.charset) !== undefined;
    const isKnownWide = type.kind !== 'text' || link?.texts.some((text) => /\P{ASCII}/u.test(text));
    this.wide = encoding !== 'ascii' && (this.hasCharset || isKnownWide) ? codePage(encoding) : undefined;
    const isUtf16 = type.kind === 'national' && model.dialect?.platform === 'zos';
    this.doubleByte = this.wide?.doubleByte && !isUtf16 ? this.wide : undefined;
    this.takesLowValues = slot.tested_low_values || charset.includes(LOW_VALUES);
    this.takesAnySign = said.signs === 'any';
    this.excluded = Buffer.from(said.text_without?.replace(/[^!-~]/g, '') ?? '');
    const isDigits =
      type.kind === 'text' &&
      size <= 31 &&
      ((rule?.min ?? rule?.max) !== undefined || (template === '9'.repeat(size) && !slot.tested_numeric));
    const digits = {
      kind: 'zoned',
      digits: size,
      scale: 0,
      signed: false,
      sign_leading: false,
      sign_separate: false,
    } as const;
    this.own = { name: slot.name, offset: 0, size, type: isDigits && !rule?.values ? digits : type };
    this.inRecord = { ...this.own, offset: slot.offset };
    this.range = this.findRange();
    this.listed = rule?.values?.map((value) => {
      const number = this.range && parseDecimal(value);
      const bytes = number
        ? this.fromDecimal(number, true)
        : this.range
          ? undefined
          : (this.fromWideText(value) ?? padded(encodeText(value, [...charset, ...model.charset]), size));
      if (bytes?.length === size) return bytes;
      throw new UserError(reason('field-value-does-not-fit', { name: slot.name, value }));
    });
    const numbers = (link?.numbers ?? [])
      .flatMap((text) => parseDecimal(text) ?? [])
      .map((number) => this.fromDecimal(number, true));
    const texts = (link?.texts ?? []).map((text) =>
      Buffer.from(text.padEnd(size, this.space).slice(0, size), 'latin1'),
    );
    this.constants = [...numbers, ...texts]
      .filter((bytes) => bytes !== undefined)
      .filter((bytes) => this.accepts(bytes));
  }

  /** One character for each byte. */
  private get space(): string {
    return this.fromWideText('')?.toString('latin1', 0, 2) ?? ' ';
  }

  /** Text with its padding, if the field is national or DBCS and its code has the characters. */
  fromWideText(text: string): Buffer | undefined {
    const { type, size } = this.slot;
    if (type.kind !== 'national' && type.kind !== 'dbcs') return undefined;
    if (this.doubleByte) return this.doubleByte.encode(text.padEnd(size / 2, '\u3000'));
    return Buffer.from(text.padEnd(size / 2), 'utf16le').swap16();
  }

  private findRange(): Range | undefined {
    const { type } = this.own;
    if (!('digits' in type)) return undefined;
    const { digits, scale, signed } = type;
    const most = powerOfTen(digits) - 1n;
    const bound = (text: string | undefined, up: boolean): bigint | undefined => {
      const number = text === undefined ? undefined : parseDecimal(text);
      if (!number) return undefined;
      const cut = atScale(number, scale);
      const lost = number.value - atScale({ value: cut, scale }, number.scale);
      return cut + (up && lost > 0n ? 1n : !up && lost < 0n ? -1n : 0n);
    };
    const [least, low, high] = [
      signed ? -most : 0n,
      bound(this.slot.rule?.min, true),
      bound(this.slot.rule?.max, false),
    ];
    const [min, max] = [
      low !== undefined && low > least ? low : least,
      high !== undefined && high < most ? high : most,
    ];
    if (min <= max) return { digits, scale, min, max };
    throw new UserError(reason('field-range-empty', { name: this.slot.name }));
  }

  /** The bytes of a stored integer, if the field can hold it. Text takes it as digits. */
  fromNumber(value: bigint): Buffer | undefined {
    const { range, own } = this;
    if (own.type.kind === 'float') return floatFromDecimal({ value, scale: 0 }, own.size);
    if (!range)
      return own.type.kind === 'text' && value >= 0n && String(value).length <= own.size
        ? Buffer.from(String(value).padStart(own.size, '0'))
        : undefined;
    if (value < range.min || value > range.max) return undefined;
    const bytes = Buffer.allocUnsafe(own.size);
    writeNumber(bytes, own, value, this.style);
    return bytes;
  }

  fromDecimal(number: Decimal, exactly: boolean): Buffer | undefined {
    if (this.own.type.kind === 'float') return floatFromDecimal(number, this.own.size);
    const scale = this.range?.scale ?? 0;
    const stored = atScale(number, scale);
    return exactly && atScale({ value: stored, scale }, number.scale) !== number.value
      ? undefined
      : this.fromNumber(stored);
  }

  /** The stored integer, or the number that text spells. */
  toNumber(bytes: Buffer): bigint | undefined {
    if (this.range) return readNumber(bytes, this.own, this.style);
    return this.own.type.kind === 'text' && bytes.length <= 31 && bytes.every(isDigit)
      ? BigInt(bytes.toString('latin1'))
      : undefined;
  }

  /** The stored integer that a whole record has in this field. */
  numberIn(record: Buffer): bigint | undefined {
    return this.range && readNumber(record, this.inRecord, this.style);
  }

  /** A number that is not negative, with sign F or no sign, if the field is signed and can be written so. */
  withoutSign(value: Buffer): Buffer | undefined {
    const { type } = this.own;
    const canLoseSign = type.kind === 'packed' || (type.kind === 'zoned' && !type.sign_separate);
    const number = canLoseSign && type.signed ? this.toNumber(value) : undefined;
    if (!canLoseSign || number === undefined || number < 0n) return undefined;
    const bytes = Buffer.alloc(value.length);
    writeNumber(bytes, { ...this.own, type: { ...type, signed: false } }, number, this.style);
    return bytes;
  }

  of(record: Buffer): Buffer {
    return record.subarray(this.slot.offset, this.slot.offset + this.slot.size);
  }

  private isText(bytes: Buffer): boolean {
    if (this.excluded.some((byte) => bytes.includes(byte))) return false;
    if (bytes.every(isPrintable))
      return (
        this.slot.type.kind !== 'text' || !this.slot.type.alphabetic || /^[A-Za-z ]*$/.test(bytes.toString('latin1'))
      );
    if (this.takesLowValues && bytes.every((byte) => byte === 0)) return true;
    return this.wide !== undefined && !/[\p{Cc}\p{Co}\ufffd]/u.test(this.wide.decode(bytes)) && !bytes.includes(0xff);
  }

  /** Non-digits are the program's to handle only if it tests for them. A bad sign alone is read too many ways. */
  private isTestedJunk(bytes: Buffer): boolean {
    const { tested_numeric, rule, type } = this.slot;
    if (!rule && this.slot.other_texts?.includes(bytes.toString('latin1'))) return true;
    if (!tested_numeric || rule || !bytes.every(isPrintable)) return false;
    if (type.kind === 'packed') return bytes.every((byte) => byte === 0x20);
    if (type.kind !== 'zoned') return false;
    const digits = !type.signed ? bytes : type.sign_leading ? bytes.subarray(1) : bytes.subarray(0, -1);
    return digits.length === 0 ? bytes[0] === 0x20 : !digits.every(isDigit);
  }

  accepts(bytes: Buffer): boolean {
    const { rule, template, tested_numeric, type } = this.slot;
    if (this.listed) return this.listed.some((value) => value.equals(bytes));
    if (this.range) {
      const value = this.toNumber(bytes);
      if (value === undefined) return this.isTestedJunk(bytes);
      const preferred = this.fromNumber(value);
      const isUnsigned = this.takesAnySign && preferred && this.withoutSign(preferred)?.equals(bytes);
      return (
        Boolean(preferred?.equals(bytes) || isUnsigned) &&
        (!rule?.format || isDate(String(value).padStart(rule.format.length, '0'), rule.format))
      );
    }
    if (rule?.format) return isDate(bytes.toString('latin1'), rule.format);
    if (type.kind === 'float') return Number.isFinite(bytes.length === 4 ? bytes.readFloatLE() : bytes.readDoubleLE());
    if (type.kind === 'address') return bytes.every((byte) => byte === 0);
    if (type.kind === 'national' || type.kind === 'dbcs') return this.isWideText(bytes);
    const hasDigits =
      !template || tested_numeric || [...template].every((kind, at) => kind !== '9' || isDigit(bytes[at]));
    return hasDigits && this.isText(bytes) && suitsUtf8(bytes, type);
  }

  /** Two bytes a character. UTF-16 holds ASCII, and what else the charset has. */
  private isWideText(bytes: Buffer): boolean {
    if (this.doubleByte) return this.isText(bytes) && withoutTrailingSpaces(bytes).length % 2 === 0;
    const text = (this.wide ?? codePage('ascii')).encode(decodeNational(bytes));
    return text !== undefined && this.isText(text);
  }
}
