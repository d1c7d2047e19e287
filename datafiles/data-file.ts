import type { DataItem } from '../cobol/data/data-item.js';
import type { DataOptions } from '../cobol/data/data-options.js';
import { FileLayout } from '../cobol/data/file-layout.js';
import { flatten } from '../cobol/data/flatten.js';
import { extentOf } from '../cobol/data/layout.js';
import { readCopybook } from '../cobol/data/read-copybook.js';
import { namedItem, parseViewRule } from '../cobol/data/view-rule.js';
import { CommandError } from '../contracts/command-error.js';
import type { Field } from '../contracts/field.js';
import { english } from '../contracts/reason.js';
import { ByteWindow } from '../records/byte-window.js';
import { codePage } from '../records/code-page.js';
import { type FileStart, guessFraming, recordsIn } from '../records/guess-framing.js';
import { type ReadableFraming, RecordReader } from '../records/record-reader.js';
import { partialRecord } from '../records/splitter.js';
import type { RecordStyle } from '../records/style.js';
import { decodeDbcs, spaceOf } from '../records/text.js';
import { lengthFieldOf, lengthIn } from './length-field.js';

export interface DataFileOptions {
  readonly copybook: string;
  readonly copyFolders: readonly string[];
  readonly style: RecordStyle;
  /** Found by content if it is not given, and so is `national`. */
  readonly framing?: ReadableFraming;
  readonly national?: 'utf-16' | 'dbcs';
  readonly mainframe: boolean;
  readonly decimalComma: boolean;
  readonly currency: string;
  /** The one record of the copybook to use. */
  readonly record?: string;
  readonly recordLength?: number;
  /** Under the framing `counted`, the field in which each record has its length. */
  readonly lengthField?: string;
  readonly views: readonly string[];
  readonly redefinitions: boolean;
}

const HEAD_BYTES = 128 * 1024;
const FOREIGN_STARTS: Readonly<Record<string, string>> = {
  '1f8b08': 'a gzip archive. Unpack it first',
  '504b0304': 'a zip archive or a spreadsheet. Unpack or export it first',
};

/** A data file that is open for reading, with the copybook that describes it. */
export class DataFile {
  readonly reader: RecordReader;
  readonly layout: FileLayout;
  readonly style: RecordStyle;
  /** Whether each record's length is written in the file. */
  readonly variable: boolean;
  readonly lengthField: Field | undefined;
  /** What looks wrong about the options, short of being an error. */
  readonly doubt: string | undefined;

  constructor(
    readonly path: string,
    options: DataFileOptions,
  ) {
    const { style } = options;
    const page = codePage(style.encoding);
    let records = chooseRecords(options, options.national ? options.national === 'dbcs' : page.doubleByte);
    const length = options.recordLength ?? Math.max(...records.map(extentOf));
    const window = ByteWindow.open(path);
    window.ensure(HEAD_BYTES);
    const head = window.peek(Math.min(window.available, HEAD_BYTES));
    const lengthField = options.lengthField === undefined ? undefined : lengthFieldOf(records, options.lengthField);
    const lengthOf = (bytes: Buffer) => (lengthField ? lengthIn(bytes, lengthField, style, length) : length);
    const likelySizeOf = (bytes: Buffer): number => {
      const size = lengthOf(bytes);
      return typeof size === 'number' ? size : length;
    };
    const binary = records.some(holdsBinary);
    const start = { head, size: window.size, encoding: page.name, length, binary, sizeOf: likelySizeOf };
    if (!binary) checkNotForeign(path, head);
    const framing = options.framing ?? guessFraming(start);
    if (framing === 'fixed' && start.size !== undefined && start.size % length !== 0) refuseSize(path, start, records);
    if (!options.national && page.doubleByte && !readsAsDbcs(start, framing, records))
      records = chooseRecords(options, false);

    this.style = style;
    this.variable = framing !== 'fixed' && framing !== 'lines';
    this.lengthField = lengthField;
    const sizeOf = (bytes: Buffer): number => {
      const size = lengthField ? lengthOf(bytes) : this.layout.shapeOf(bytes).size;
      return typeof size === 'number' ? size : this.fail(size.fault, this.reader.count + 1);
    };
    this.reader = new RecordReader(window, { framing, length, encoding: page.name, binary, sizeOf });
    this.doubt = doubtAboutEncoding(path, head, page.ebcdic);
    const rules = options.views.map((text) => parseViewRule(text, records));
    const { mainframe: slide, redefinitions } = options;
    this.layout = new FileLayout({
      records,
      rules,
      style,
      variable: this.variable && (framing !== 'counted' || lengthField !== undefined),
      padded: framing === 'lines',
      slide,
      redefinitions,
    });
  }

  /** The next record, which may be overwritten by the call after this one. */
  next(): Buffer | undefined {
    const { length } = this.reader.format;
    const record = this.reader.next();
    if (!record || record.length <= length) return record;
    const space = spaceOf(codePage(this.style.encoding));
    if (!this.variable && record.subarray(length).every((byte) => byte === space)) return record.subarray(0, length);
    return this.fail(
      `it has ${record.length} bytes, which is longer than the record length, ${length}. Check the copybook, the encoding and the framing, or give --record-length`,
    );
  }

  /** Reports a fault in a record, by default the one that was taken last. */
  fail(fault: string, number = this.reader.count): never {
    throw new CommandError(`${this.path}: record ${number}: ${fault}`);
  }
}

/** The option is a symbol, or a list such as `U=EUR,F=CHF`. */
function currencyOf({ currency, style }: DataFileOptions): Pick<DataOptions, 'currency' | 'currencySigns'> {
  const currencySigns = new Map(
    [...currency.matchAll(/([^,])=([^,]+)/g)].map(([, symbol = '', text = '']) => {
      const bytes = codePage(style.encoding).encode(text)?.toString('latin1') ?? text;
      return [symbol.toUpperCase(), { text, bytes }];
    }),
  );
  return currencySigns.size === 0 ? { currency } : { currency: [...currencySigns.keys()].join(''), currencySigns };
}

function chooseRecords(options: DataFileOptions, nIsDbcs: boolean): DataItem[] {
  const { mainframe, decimalComma, record } = options;
  const layout = { mainframe, decimalComma, nIsDbcs, ...currencyOf(options) };
  const records = readCopybook(options.copybook, options.copyFolders, layout);
  if (record === undefined) return records;
  const chosen = namedItem(records, record, '--record');
  if (!records.includes(chosen)) throw new CommandError(`--record: ${chosen.name} is not at level 01. Name its record`);
  return [chosen];
}

function holdsBinary({ type, children }: DataItem): boolean {
  return type ? !['text', 'zoned', 'edited', 'dbcs'].includes(type.kind) : children.some(holdsBinary);
}

function checkNotForeign(path: string, head: Buffer): void {
  const hex = head.toString('hex', 0, 6);
  const utf16 = /^(?:fffe..00|feff00)/.test(hex)
    ? 'UTF-16 text. Save it as UTF-8, or in its original code page'
    : undefined;
  const what = Object.entries(FOREIGN_STARTS).find(([magic]) => hex.startsWith(magic))?.[1] ?? utf16;
  if (what) throw new CommandError(`${path}: it is ${what}`);
}

/** A file of the wrong size is refused before any of it is read, with whatever would explain the size. */
function refuseSize(path: string, start: FileStart, records: readonly DataItem[]): never {
  const { size = 0, length, head } = start;
  const guess = guessFraming(start);
  const fitting = records.find((record) => size % extentOf(record) === 0);
  const stray = size === head.length && /^(?:\r?\n)?\cZ?$/.test(head.toString('latin1', size - (size % length)));
  let hint = '';
  if (guess !== 'fixed') hint = `: it looks like --framing ${guess}`;
  else if (fitting) hint = `: it would fit --record ${fitting.name}`;
  else if (stray) hint = ': a line end or end-of-file mark was added, as by a transfer in text mode';
  const number = Math.floor(size / length) + 1;
  throw new CommandError(`${path}: record ${number}: ${english(partialRecord(size % length, length))}${hint}`);
}

/** PIC N in a Japanese code page is DBCS or UTF-16, by a compiler option. UTF-16 does not read as valid pairs. */
function readsAsDbcs(start: FileStart, framing: ReadableFraming, [record]: readonly DataItem[]): boolean {
  const fields = record ? flatten(record).filter(({ type }) => type.kind === 'dbcs') : [];
  if (fields.length === 0) return true;
  const page = codePage(start.encoding);
  const texts = recordsIn(start, framing)
    .slice(0, 20)
    .flatMap((bytes) => fields.map(({ offset, size }) => decodeDbcs(bytes.subarray(offset, offset + size), page)));
  return texts.filter((text) => /[^ \u00a0-\ufffc]/.test(text) && /[^\0]/.test(text)).length * 2 <= texts.length;
}

function doubtAboutEncoding(path: string, head: Buffer, ebcdic: boolean): string | undefined {
  let [asEbcdic, asAscii] = [0, 0];
  for (const byte of head.subarray(0, 8192)) {
    if (byte === 0x40 || (byte >= 0xf0 && byte <= 0xf9)) asEbcdic += 1;
    else if (byte === 0x20 || (byte >= 0x30 && byte <= 0x39)) asAscii += 1;
  }
  const [expected, other] = ebcdic ? [asEbcdic, asAscii] : [asAscii, asEbcdic];
  if (other < 8 || other < expected * 10) return undefined;
  return ebcdic
    ? `${path} does not look like EBCDIC. Check --encoding`
    : `${path} looks like EBCDIC. Try --encoding cp037`;
}
