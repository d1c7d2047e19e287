// Input streams and readers.
import { add } from '../../terms/arithmetic.js';
import { equal, or } from '../../terms/logic.js';
import { decide, simplify, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { Int } from '../../terms/term.js';
import { type Cells, fromDigits, LINE_FEED } from '../../values/cells.js';
import { fail, type JArray, JavaObject, JString, jvm, type Models, type Value } from '../objects.js';
import { allCells, isCell, lengthOf, type Piece, type Text } from '../text.js';
import { fromBytes, NUMBER_SIZES } from './arrays.js';
import { type Charset, charsetOf, decode } from './charsets.js';
import { Stream } from './streams.js';
import { bytesOf, checkRange, slice } from './strings.js';

const RETURN = 0x0dn;

const isLineEnd = (cell: Int) => or(equal(cell, LINE_FEED), equal(cell, RETURN));

export class Source extends JavaObject {
  /** Another has been put around it and may have read ahead, or it is closed. */
  private isSpent = false;

  constructor(
    readonly type: string,
    private readonly left: Piece[],
    readonly onClose?: () => void,
  ) {
    super();
  }

  get rest(): Piece[] {
    return this.isSpent ? unmodelled(`${this.type} after close()`) : this.left;
  }

  /** With `charset`, its bytes become characters. */
  wrapped(type: string, charset?: Charset): Source {
    const text = charset ? decode(this.rest, charset) : this.rest;
    this.isSpent = true;
    return new Source(type, [...text], this.onClose);
  }

  close(): void {
    this.isSpent = true;
    this.onClose?.();
  }

  /** So many cells, or all that are left. */
  take(count: number): Cells {
    const { rest } = this;
    for (let at = 0; at < Math.min(count, rest.length); ) {
      const piece = rest[at] ?? 0n;
      if (isCell(piece)) at += 1;
      else rest.splice(at, 1, ...allCells([piece]));
    }
    return rest.splice(0, count) as Int[];
  }

  takeAll(count: number): Cells {
    const cells = this.take(count);
    return cells.length === count ? cells : fail('EOFException');
  }

  /** Null at the end. */
  readLine(): JString | null {
    const { rest } = this;
    for (let at = 0; at < rest.length; at++) {
      const piece = rest[at] ?? 0n;
      if (!isCell(piece)) {
        const isPlain =
          piece.kind === 'run' && at < rest.length - 1 && piece.cells.every((cell) => isLineEnd(cell) === false);
        if (!isPlain) rest.splice(at--, 1, ...allCells([piece]));
      } else if (decide(isLineEnd(piece))) {
        const line = rest.splice(0, at + 1).slice(0, -1);
        const next = decide(equal(piece, RETURN)) ? this.take(1) : [];
        rest.unshift(...next.filter((cell) => !decide(equal(cell, LINE_FEED))));
        return new JString(line);
      }
    }
    return rest.length > 0 ? new JString(rest.splice(0)) : null;
  }

  *lines(): Generator<Value> {
    for (let line = this.readLine(); line; line = this.readLine()) yield line;
  }
}

export function linesIn(text: Text): Generator<Value> {
  return new Source('Reader', [...text]).lines();
}

/** A file has all its bytes at hand, so a read is short only at its end. */
function readInto(own: Source, to: JArray<Int>, at: Int = 0n, count: Int = BigInt(to.items.length)): number {
  checkRange(at, add(at, count), BigInt(to.items.length), 'IndexOutOfBoundsException');
  const cells = own.take(small(count));
  to.items.splice(small(at), cells.length, ...cells);
  return cells.length;
}

const isEmpty = (own: Source): boolean => decide(equal(lengthOf(own.rest), 0n));
const wrapping = (type: string) => (inner: Source) =>
  inner instanceof Source ? inner.wrapped(type) : unmodelled(type);

export const INPUT: Models = {
  System: { in: () => new Source('BufferedInputStream', [...jvm().world.surroundings.stdin]) },
  String: { 'lines()': ({ text }: JString) => new Stream('Stream', linesIn(text)) },
  'InputStream | Reader': {
    'read()': (own: Source) => own.take(1)[0] ?? -1,
    'read(byte[]) | read(byte[],int,int) | read(char[]) | read(char[],int,int)': (
      own: Source,
      to: JArray<Int>,
      at?: Int,
      count: Int = BigInt(to.items.length),
    ) => readInto(own, to, at, count) || (small(count) === 0 ? unmodelled('read() of nothing') : -1),
  },
  'InputStream | Reader | Scanner': { 'close()': (own: Source) => own.close() },
  InputStream: {
    'readAllBytes()': (own: Source) => bytesOf(own.rest.splice(0)),
    'readNBytes(int)': (own: Source, count: Int) =>
      small(count) < 0 ? fail('IllegalArgumentException') : bytesOf(own.take(small(count))),
    'readNBytes(byte[],int,int)': readInto,
    'available()': (own: Source) => lengthOf(own.rest),
  },
  BufferedInputStream: { '<init>(InputStream) | <init>(InputStream,int)': wrapping('BufferedInputStream') },
  ByteArrayInputStream: {
    '<init>(byte[]) | <init>(byte[],int,int)': (from: JArray<Int>, at?: Int, count?: Int) =>
      new Source('ByteArrayInputStream', [...slice(from, at, count)]),
  },
  DataInputStream: {
    '<init>(InputStream)': wrapping('DataInputStream'),
    'readFully(byte[]) | readFully(byte[],int,int)'(
      own: Source,
      to: JArray<Int>,
      at?: Int,
      count: Int = BigInt(to.items.length),
    ) {
      if (readInto(own, to, at, count) < small(count)) fail('EOFException');
    },
    ...Object.fromEntries(
      Object.entries(NUMBER_SIZES).flatMap(([name, size]) => [
        [`read${name}()`, (own: Source) => fromBytes(own.takeAll(size))],
        [`readUnsigned${name}()`, (own: Source) => simplify(fromDigits(own.takeAll(size), 256n))],
      ]),
    ),
  },
  StringReader: { '<init>(String)': ({ text }: JString) => new Source('StringReader', [...text]) },
  InputStreamReader: {
    '<init>(InputStream) | <init>(InputStream,Charset) | <init>(InputStream,String)': (
      inner: Source,
      charset?: Charset,
    ) => inner.wrapped('InputStreamReader', charsetOf(charset)),
  },
  BufferedReader: {
    '<init>(Reader) | <init>(Reader,int)': wrapping('BufferedReader'),
    'readLine()': (own: Source) => own.readLine(),
    'lines()': (own: Source) => new Stream('Stream', own.lines()),
  },
  Scanner: {
    // It takes more characters for the end of a line than a reader does, but none of them is in ASCII.
    '<init>(InputStream) | <init>(InputStream,Charset) | <init>(InputStream,String)': (
      inner: Source,
      charset?: Charset,
    ) => inner.wrapped('Reader', charsetOf(charset)).wrapped('Scanner', charsetOf(undefined)),
    'hasNextLine()': (own: Source) => !isEmpty(own),
    'nextLine()': (own: Source) => own.readLine() ?? fail('NoSuchElementException'),
  },
};
