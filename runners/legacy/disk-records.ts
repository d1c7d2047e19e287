// The form in which cobol-host/disk-files.c keeps a file: for each record three words, then its labels and its bytes.
import { ByteWindow } from '../../records/byte-window.js';

const HEADER = 12;
const NO_LABELS = Buffer.alloc(0);

export interface DiskRecord {
  readonly bytes: Buffer;
  /** A written line's ADVANCING, or the layout of a record that was given. */
  readonly word: number;
  readonly labels: Buffer;
}

export function diskForm(rows: readonly { readonly bytes: Buffer; readonly layout: number }[]): Buffer {
  const all = Buffer.alloc(rows.reduce((size, { bytes }) => size + HEADER + bytes.length, 0));
  let at = 0;
  for (const { bytes, layout } of rows) {
    all.writeUInt32LE(bytes.length, at);
    all.writeUInt32LE(layout, at + 4);
    all.set(bytes, at + HEADER);
    at += HEADER + bytes.length;
  }
  return all;
}

export function* diskRecords(path: string): Generator<DiskRecord> {
  const window = ByteWindow.open(path);
  try {
    while (window.ensure(HEADER)) {
      const size = window.buffer.readUInt32LE(window.start);
      const word = window.buffer.readUInt32LE(window.start + 4);
      const labelsSize = window.buffer.readUInt32LE(window.start + 8);
      window.skip(HEADER);
      window.ensure(labelsSize + size);
      const labels = labelsSize > 0 ? Buffer.from(window.take(labelsSize)) : NO_LABELS;
      yield { word, labels, bytes: Buffer.from(window.take(size)) };
    }
  } finally {
    window.close();
  }
}
