import type { Field } from '../../contracts/field.js';
import { NO_CHARACTER, VENDOR_TWINS } from '../../records/character-table.js';
import { type CodePage, codePage } from '../../records/code-page.js';
import { floatFormat, readFloat } from '../../records/float.js';
import { readNumber } from '../../records/number.js';
import { showField } from '../../records/show-field.js';
import type { RecordStyle } from '../../records/style.js';
import { differInDigit, zonedByteMap } from '../../records/zoned.js';

/** `respelled` is one value in other bytes: a negative zero, or C against F as a plus sign. */
export type FieldOutcome = 'same' | 'respelled' | 'different';

/** By byte of the first file, the byte of the second that means the same, or -1 if it takes a closer look. */
export type ByteMap = Int16Array;

export const IDENTITY: ByteMap = Int16Array.from({ length: 256 }, (_, byte) => byte);
const NOTHING: ByteMap = new Int16Array(256).fill(-1);
const ONE_TWIN = new Map(VENDOR_TWINS.map((twins) => [twins.charAt(1), twins.charAt(0)]));

/** Compares fields of two files, each in a style of its own. */
export class FieldComparer {
  private readonly pages: readonly [CodePage, CodePage];
  private readonly textMap: ByteMap;
  private readonly zonedMap: ByteMap;
  /** Whether the same bytes mean the same in both files. */
  readonly alike: boolean;

  constructor(
    private readonly styleA: RecordStyle,
    private readonly styleB: RecordStyle,
  ) {
    const [pageA, pageB] = [codePage(styleA.encoding), codePage(styleB.encoding)];
    this.pages = [pageA, pageB];
    this.textMap = pageA === pageB ? IDENTITY : textByteMap(pageA, pageB);
    const sameSigns = pageA.ebcdic ? pageB.ebcdic : !pageB.ebcdic && styleA.sign === styleB.sign;
    this.zonedMap = sameSigns && pageA === pageB ? IDENTITY : zonedByteMap(styleA, styleB);
    this.alike =
      this.zonedMap === IDENTITY && styleA.float === styleB.float && styleA.littleEndian === styleB.littleEndian;
  }

  /** Fields whose bytes all agree by this map are the same, which settles nearly all of them. */
  byteMap({ type, size }: Field, other: Field): ByteMap {
    if (size !== other.size || type.kind !== other.type.kind) return NOTHING;
    if (this.alike || type.kind === 'packed' || type.kind === 'national' || type.kind === 'address') return IDENTITY;
    if (type.kind === 'text' && type.utf8) return IDENTITY;
    if (type.kind === 'text' || type.kind === 'edited') return this.textMap;
    if (type.kind === 'zoned') return type.national ? IDENTITY : this.zonedMap;
    if (type.kind === 'binary')
      return type.native && this.styleA.littleEndian !== this.styleB.littleEndian ? NOTHING : IDENTITY;
    return type.kind === 'dbcs' && this.textMap === IDENTITY ? IDENTITY : NOTHING;
  }

  /** For whole fields of one size and kind that do not agree by their byte map: whether the bytes alone show other values. */
  plainlyDiffer({ type: { kind }, size }: Field, a: Buffer, atA: number, b: Buffer, atB: number): boolean {
    if (kind === 'packed') {
      // Only the last byte, with its sign, can spell one value in two ways.
      for (let at = 0; at < size - 1; at += 1) if (a[atA + at] !== b[atB + at]) return true;
      return (a[atA + size - 1] ?? 0) >> 4 !== (b[atB + size - 1] ?? 0) >> 4;
    }
    return this.alike && (kind === 'text' || (kind === 'zoned' && differInDigit(a, atA, b, atB, size, this.styleA)));
  }

  /** For fields that do not agree by their byte map. */
  compare(a: Buffer, fieldA: Field, b: Buffer, fieldB: Field): FieldOutcome {
    const { kind } = fieldA.type;
    const { size } = fieldA;
    const whole = fieldA.offset + size <= a.length && fieldB.offset + fieldB.size <= b.length;
    const comparable = whole && size === fieldB.size && kind === fieldB.type.kind;
    if (comparable && this.plainlyDiffer(fieldA, a, fieldA.offset, b, fieldB.offset)) return 'different';
    if (kind === 'zoned' || kind === 'packed' || kind === 'binary') {
      const first = readNumber(a, fieldA, this.styleA);
      const second = readNumber(b, fieldB, this.styleB);
      if (first !== second) return 'different';
      if (first !== undefined) return this.alike || kind === 'packed' ? 'respelled' : 'same';
    }
    const [bytesA, bytesB] = [slice(a, fieldA), slice(b, fieldB)];
    if (kind === 'float' && whole) return this.compareFloats(bytesA, bytesB);
    if (kind === 'packed' || kind === 'binary' || kind === 'address')
      return bytesA.equals(bytesB) ? 'same' : 'different';
    if (bytesA.length > 0 && bytesA.equals(bytesB) && bytesA.every((byte) => byte === 0xff)) return 'same';
    const asText = (field: Field): Field => (kind === 'zoned' ? { ...field, type: { kind: 'text' } } : field);
    const [textA, textB] = [showField(a, asText(fieldA), this.styleA), showField(b, asText(fieldB), this.styleB)];
    // Bytes that are no character all decode alike, so they prove nothing.
    if (textA.includes(NO_CHARACTER)) return bytesA.equals(bytesB) ? 'same' : 'different';
    if (textA === textB) return this.alike && whole ? 'different' : 'same';
    return !this.alike && this.pages.some((page) => page.doubleByte) && unify(textA) === unify(textB)
      ? 'same'
      : 'different';
  }

  /** Two formats have different precisions, so their floats are the same if the coarser has none nearer. */
  private compareFloats(bytesA: Buffer, bytesB: Buffer): FieldOutcome {
    const [a, b] = [readFloat(bytesA, this.styleA), readFloat(bytesB, this.styleB)];
    if (!a || !b) return !a && !b && bytesA.equals(bytesB) ? 'same' : 'different';
    const finest = Math.min(a.exponent, b.exponent);
    const gap = (a.fraction << BigInt(a.exponent - finest)) - (b.fraction << BigInt(b.exponent - finest));
    if (gap === 0n) return this.alike ? 'respelled' : 'same';
    if (floatFormat(this.styleA) === floatFormat(this.styleB) || a.fraction === 0n || b.fraction === 0n)
      return 'different';
    return (gap < 0n ? -gap : gap) * 2n <= 1n << BigInt(Math.abs(a.exponent - b.exponent)) ? 'same' : 'different';
  }
}

export const slice = (record: Buffer, { offset, size }: Field): Buffer => record.subarray(offset, offset + size);

const unify = (text: string) => [...text].map((character) => ONE_TWIN.get(character) ?? character).join('');

function textByteMap(from: CodePage, to: CodePage): ByteMap {
  return IDENTITY.map((byte) => {
    const character = from.decode(Buffer.of(byte));
    // In these, a high byte may be part of a longer character.
    const doubtful = character === NO_CHARACTER || (byte > 0x7f && (from.name === 'ascii' || from.name === 'utf-8'));
    const bytes = doubtful || character === '' ? undefined : to.encode(character);
    return bytes?.length === 1 ? (bytes[0] ?? -1) : -1;
  });
}
