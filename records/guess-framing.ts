import { UserError } from '../contracts/user-error.js';
import { ByteWindow } from './byte-window.js';
import { withoutTrailingSpaces } from './charset.js';
import type { CodePage } from './code-page.js';
import { codePage, SHIFT_IN, SHIFT_OUT } from './code-page.js';
import { DESCRIPTOR_BYTES } from './descriptor-splitter.js';
import { type FileFormat, type Framing, type ReadableFraming, RecordReader } from './record-reader.js';
import { spaceOf } from './text.js';

export interface FileStart extends Omit<FileFormat, 'framing'> {
  readonly head: Buffer;
  /** Of the whole file, if that is known. */
  readonly size: number | undefined;
}

const FORM_FEED = 0x0c;
const LINE_ENDS = [0x0a, 0x0d, 0x15, 0x25, 0x1a];

/** `fixed`, unless the start of the file shows that it is something else. */
export function guessFraming(start: FileStart): Framing {
  const { size, length } = start;
  const divides = size === undefined || size % length === 0;
  // One descriptor may be a binary field that happens to look like one; a chain of them is not.
  const described = (framing: Framing) => {
    const sizes = recordsIn(start, framing).map((record) => record.length + DESCRIPTOR_BYTES);
    return sizes.length > 0 && (!divides || (sizes.length > 2 && sizes.some((one) => one !== length)));
  };
  if (described('bdw')) return 'bdw';
  if (described('rdw')) return 'rdw';
  return hasLines(start, divides) ? 'lines' : 'fixed';
}

/** Tabs, form feeds and the shifts around DBCS belong to text. */
function isControl(byte: number, page: CodePage): boolean {
  const tab = page.ebcdic ? 0x05 : 0x09;
  return byte < spaceOf(page) && ![tab, FORM_FEED, SHIFT_OUT, SHIFT_IN].includes(byte);
}

function hasLines(start: FileStart, divides: boolean): boolean {
  const { head, size, length, binary } = start;
  if (binary) {
    const lines = recordsIn(start, 'lines');
    const evenly = (ending: number) =>
      lines.every((_, index) => LINE_ENDS.includes(head[(index + 1) * (length + ending) - 1] ?? 0x0a));
    return head.length > length && lines.length > (divides ? 2 : 0) && (evenly(1) || evenly(2));
  }
  const lines = recordsIn({ ...start, length: 0 }, 'lines');
  const lengths = lines.map((line) => line.length);
  if (lengths.length === 0 || lengths[0] === head.length) return false;
  if (!divides || lengths.every((one) => one === length)) return lengths.length > 1 || (lengths[0] ?? 0) <= length;
  // The size fits both, and a PIC X item may hold the odd line feed among other bytes that are no text.
  const ended = head.length !== size || LINE_ENDS.includes(head.at(-1) ?? 0);
  const page = codePage(start.encoding);
  const isText = lines.every((line) => !line.some((byte) => isControl(byte, page)));
  // Lines somewhat too long are best refused as lines, and blanks past the record's end are dropped.
  const longest = lengths.length > 2 ? length * 2 : length;
  const space = spaceOf(page);
  return (ended || isText) && lines.every((line) => withoutTrailingSpaces(line, space).length <= longest);
}

/** The whole records in the head of a file, or none if it cannot be read in that framing. */
export function recordsIn(start: FileStart, framing: ReadableFraming): Buffer[] {
  const window = ByteWindow.over(start.head);
  const reader = new RecordReader(window, { ...start, framing });
  const records: Buffer[] = [];
  const cut = start.head.length !== start.size;
  try {
    for (let record = reader.next(); record; record = reader.next()) records.push(record);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return cut && window.position > start.head.length / 2 ? records : [];
  }
  return cut && records.length > 1 ? records.slice(0, -1) : records;
}
