// A record holds its text in ASCII and its numbers as the mainframe does. A utility sees no fields, only bytes, so it
// must be told for each byte which it is.
import { type ByteRange, codesUnder, type OrderDialect, partOf } from '../../records/collation.js';

export const TEXT = 0;
/** The digit of a zoned number that carries its sign. */
export const SIGN = 1;
/** Packed or binary: the same on both machines. */
export const RAW = 2;
export const LIKELY_TEXT = 3;
export const LIKELY_RAW = 4;
/** Added to the kind of a byte that comes from a hexadecimal constant, until its place in the output settles it. */
export const FROM_HEX = 8;

/** Bytes past the end of `kinds` are likely text. */
export interface KindedBytes {
  readonly bytes: Buffer;
  readonly kinds: Uint8Array;
}

export function kindAt(kinds: Uint8Array, at: number): number {
  return kinds[at] ?? LIKELY_TEXT;
}

export function ofKind(bytes: Buffer, kind: number): KindedBytes {
  return { bytes, kinds: new Uint8Array(bytes.length).fill(kind) };
}

export const NO_BYTES = ofKind(Buffer.alloc(0), TEXT);

/** A constant, whose bytes are all of one kind, so many times over. */
export function repeated({ bytes, kinds }: KindedBytes, times: number): KindedBytes {
  return ofKind(Buffer.concat(Array(times).fill(bytes)), kinds[0] ?? RAW);
}

/** A part of a record. What the record lacks of it is `fill`. */
export function partAt({ bytes, kinds }: KindedBytes, { offset, size }: ByteRange, fill: number): KindedBytes {
  const part = ofKind(Buffer.alloc(size, fill), TEXT);
  const count = bytes.subarray(offset, offset + size).copy(part.bytes);
  for (let at = 0; at < count; at += 1) part.kinds[at] = kindAt(kinds, offset + at);
  return part;
}

/** A copy of a record with other bytes at an offset. It grows by blanks as far as it must. */
export function withBytesAt(record: KindedBytes, offset: number, added: KindedBytes): KindedBytes {
  const result = partAt(record, { offset: 0, size: Math.max(record.bytes.length, offset + added.bytes.length) }, 0x20);
  added.bytes.copy(result.bytes, offset);
  for (let at = 0; at < added.bytes.length; at += 1) result.kinds[offset + at] = kindAt(added.kinds, at);
  return result;
}

type Table = Readonly<Uint8Array>;

const UNCHANGED = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const SIGNED_DIGIT = {
  offset: 0,
  size: 1,
  type: { kind: 'zoned', digits: 1, scale: 0, signed: true, sign_leading: false, sign_separate: false },
} as const;

/** By kind: text, a sign, and what is raw. */
function tablesUnder(dialect: OrderDialect): Table[] {
  const { text, sign } = codesUnder(dialect.collation);
  return [text, partOf(SIGNED_DIGIT, dialect) ? sign : text, UNCHANGED];
}

function inverse(table: Table): Table {
  const back = new Uint8Array(table.length);
  for (const [byte, code] of table.entries()) back[code] = byte;
  return back;
}

const isBeyondAscii = (byte: number): boolean => byte > 0x7f && byte < 0xff;

/** An order of text with the characters beyond ASCII just after the space, or backwards just before HIGH-VALUE. */
function withOthersAt(end: 'low' | 'high', table: Table): Table {
  const all = [...inverse(table)];
  const others = all.filter(isBeyondAscii);
  const order = all.filter((byte) => !isBeyondAscii(byte));
  if (end === 'low') order.splice(order.indexOf(0x20) + 1, 0, ...others);
  else order.splice(-1, 0, ...others.reverse());
  return inverse(Uint8Array.from(order));
}

/** The tables of a dialect, each by kind. `others` tries another place for the characters beyond ASCII. */
export class CodeTables {
  readonly toHost: readonly Table[];
  readonly fromHost: readonly Table[];
  readonly toOrder: readonly Table[];

  constructor(
    readonly dialect: OrderDialect,
    others?: 'low' | 'high',
  ) {
    this.toHost = tablesUnder({ ...dialect, collation: 'ebcdic' });
    this.fromHost = this.toHost.map(inverse);
    this.toOrder = tablesUnder(dialect).map((table, kind) =>
      others && kind !== RAW ? withOthersAt(others, table) : table,
    );
  }
}

const isControl = (byte: number): boolean => byte > 0 && byte < 0x20;

/** Translates the bytes of one run of a utility. With `isContrary`, each guess at a kind is made the other way. */
export class ByteCodes {
  /** Whether it has translated a byte whose kind is not known. */
  hasGuessed = false;
  /** Whether it has given the order of a character that ASCII lacks. */
  hasLeftAscii = false;

  constructor(
    readonly tables: CodeTables,
    private readonly isContrary = false,
  ) {}

  private settled(given: number): number {
    const kind = given & ~FROM_HEX;
    if (kind < LIKELY_TEXT) return kind;
    this.hasGuessed = true;
    return (kind === LIKELY_TEXT) === this.isContrary ? RAW : TEXT;
  }

  private through(tables: readonly Table[], bytes: Buffer, kinds: Uint8Array): Buffer {
    const result = Buffer.allocUnsafe(bytes.length);
    for (const [at, byte] of bytes.entries()) result[at] = tables[this.settled(kindAt(kinds, at))]?.[byte] ?? byte;
    return result;
  }

  /** A PIC X item may hold a whole record. Control characters show that there is more than text in it. */
  private kindsOf({ bytes, kinds }: KindedBytes): Uint8Array {
    const hidesNumber = bytes.some((byte, at) => kinds[at] === TEXT && isControl(byte));
    return hidesNumber ? kinds.map((kind) => (kind === TEXT ? LIKELY_TEXT : kind)) : kinds;
  }

  /** The bytes as the mainframe has them. */
  host(part: KindedBytes): Buffer {
    return this.through(this.tables.toHost, part.bytes, this.kindsOf(part));
  }

  /** Bytes that compare as these do under the collation. */
  ordered(part: KindedBytes): Buffer {
    this.hasLeftAscii ||= part.bytes.some((byte, at) => part.kinds[at] === TEXT && isBeyondAscii(byte));
    return this.through(this.tables.toOrder, part.bytes, this.kindsOf(part));
  }

  /** Bytes of the mainframe's as they would be spelt in the place of `like`. */
  spelt(host: Buffer, like: KindedBytes): KindedBytes {
    const kinds = this.kindsOf(like);
    return { bytes: this.through(this.tables.fromHost, host, kinds), kinds };
  }
}
