// Files of any size as sequences of records or lines, of which only a few are in memory at a time.
import { existsSync } from 'node:fs';
import type { PrintLine } from '../../../compare/print-lines.js';
import { ByteWindow } from '../../../records/byte-window.js';
import { type FileFormat, RecordReader } from '../../../records/record-reader.js';

/** Text with no line feed in this many bytes is taken in pieces. */
const LONGEST_LINE = 1 << 17;
const PRINTED_AT_ONCE = 1000;

export function* mapped<From, To>(items: Iterable<From>, each: (item: From) => To): Generator<To> {
  for (const item of items) yield each(item);
}

export function* flatMapped<From, To>(items: Iterable<From>, each: (item: From) => Iterable<To>): Generator<To> {
  for (const item of items) yield* each(item);
}

/** The next items, or as many as are left. */
export function take<T>(items: Iterator<T>, count: number): T[] {
  const taken: T[] = [];
  while (taken.length < count) {
    const { done, value } = items.next();
    if (done) break;
    taken.push(value);
  }
  return taken;
}

export function countRest(items: Iterator<unknown>): number {
  let count = 0;
  while (!items.next().done) count += 1;
  return count;
}

/** A file that is not there has none. */
function* readWith(path: string, open: (window: ByteWindow) => () => Buffer | undefined): Generator<Buffer> {
  if (!existsSync(path)) return;
  const window = ByteWindow.open(path);
  try {
    const next = open(window);
    for (let bytes = next(); bytes; bytes = next()) yield Buffer.from(bytes);
  } finally {
    window.close();
  }
}

export function recordsIn(path: string, format: FileFormat): Generator<Buffer> {
  return readWith(path, (window) => {
    const reader = new RecordReader(window, format);
    return () => reader.next();
  });
}

/** Each with its line feed, if it has one. */
export function textLinesIn(path: string): Generator<Buffer> {
  return readWith(path, (window) => () => {
    window.ensure(LONGEST_LINE);
    const end = window.peek(Math.min(window.available, LONGEST_LINE)).indexOf(0x0a) + 1;
    return window.available > 0 ? window.take(end || Math.min(window.available, LONGEST_LINE)) : undefined;
  });
}

/**
 * What `linesIn` would give for all the pieces of a print file. The spacing of a line comes from the pieces since the
 * last line with text, so each batch starts again from the piece that has that line.
 */
export function* printLinesIn<Piece>(
  pieces: Iterable<Piece>,
  linesIn: (pieces: readonly Piece[]) => PrintLine[],
  batchSize = PRINTED_AT_ONCE,
): Generator<PrintLine> {
  const withText = (some: readonly Piece[]): PrintLine[] => linesIn(some).filter(({ text }) => text.length > 0);
  let batch: Piece[] = [];
  let given = 0;
  for (const piece of pieces) {
    const own = batch.push(piece) > batchSize ? withText([piece]).length : 0;
    if (own === 0) continue;
    yield* withText(batch).slice(given);
    batch = [piece];
    given = own;
  }
  yield* linesIn(batch).slice(given);
}
