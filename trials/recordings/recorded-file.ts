import { likelyLayouts } from '../../compare/choose-layout.js';
import type { Row } from '../../contracts/case.js';
import type { FileFraming, RecordingConfig } from '../../contracts/config.js';
import type { DataFile, Layout } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { ByteWindow } from '../../records/byte-window.js';
import { padded, withoutTrailingSpaces } from '../../records/charset.js';
import { codePage } from '../../records/code-page.js';
import { recordFraming } from '../../records/conventions.js';
import { convertRecord, needsNoConversion } from '../../records/convert-record.js';
import { guessFraming } from '../../records/guess-framing.js';
import { RecordReader } from '../../records/record-reader.js';
import type { RecordStyle } from '../../records/style.js';
import { fitText, spaceOf } from '../../records/text.js';

const HEAD_BYTES = 128 * 1024;
const MACHINE_KINDS = ['packed', 'binary', 'float', 'national', 'address'];

/** A record as the legacy side holds it. `raw` is how the file had it, where that is otherwise. */
export interface RecordedRow extends Row {
  readonly raw?: Buffer;
}

/** What a file of a recording is read as. Standard output has the shape of a file too. */
export type RecordForm = Pick<DataFile, 'max_length' | 'variable' | 'layouts'> & { readonly isText: boolean };

/** Whether its records may hold any byte, a line feed among them. */
export function holdsBinary(layouts: readonly Layout[]): boolean {
  return layouts.some(({ fields }) => fields.some(({ type }) => MACHINE_KINDS.includes(type.kind)));
}

/** One file of a recording, read a record at a time and respelt for the legacy side. */
export class RecordedFile {
  readonly size: number;
  readonly framing: FileFraming;
  private readonly reader: RecordReader;
  private readonly style: RecordStyle;
  /** The layouts with their fixed texts in the file's own code page. */
  private readonly respelt: readonly Layout[];
  private readonly isAlike: boolean;
  private readonly space: number;

  constructor(
    private readonly given: RecordingConfig['inputs'][string],
    recording: RecordingConfig,
    private readonly form: RecordForm,
    private readonly legacy: RecordStyle,
  ) {
    const page = codePage(given.encoding ?? recording.encoding ?? legacy.encoding);
    this.style = { encoding: page.name, sign: given.sign ?? recording.sign ?? 'ebcdic' };
    this.isAlike =
      form.layouts.every(({ fields }) => needsNoConversion(fields, this.style, legacy)) &&
      page.name === legacy.encoding;
    this.space = spaceOf(page);
    const window = ByteWindow.open(given.path);
    window.ensure(HEAD_BYTES);
    this.size = window.size ?? 0;
    const binary = holdsBinary(form.layouts);
    const format = { length: form.max_length, encoding: page.name, binary };
    const guessed = guessFraming({
      ...format,
      head: window.peek(Math.min(window.available, HEAD_BYTES)),
      size: this.size,
    });
    const usual =
      form.isText && !page.ebcdic ? 'lines' : form.variable && !form.isText && guessed === 'fixed' ? 'rdw' : guessed;
    this.framing = given.framing ?? recording.framing ?? usual;
    this.reader = new RecordReader(window, { ...format, framing: recordFraming(this.framing) });
    const respell = (text: string, size: number): string =>
      fitText(codePage(legacy.encoding).decode(Buffer.from(text, 'latin1')), size, page).toString('latin1');
    this.respelt = form.layouts.map((layout) => ({
      ...layout,
      fields: layout.fields.map((field) => ({
        ...field,
        constant: field.constant && respell(field.constant, field.size),
      })),
    }));
  }

  /** How many of its bytes have been read. */
  get position(): number {
    return this.reader.window.position;
  }

  /** A record under its likeliest layout, or the likeliest of some forms. Only text changes with the code page. */
  rowOf(raw: Buffer, forms?: readonly number[]): RecordedRow {
    if (this.isAlike && this.respelt.length <= 1) return { bytes: Buffer.from(raw), layout: 0 };
    const allowed = this.respelt.filter(({ form }) => !forms || forms.includes(form));
    const [likeliest] = likelyLayouts(allowed, raw, this.style);
    const bytes = convertRecord(raw, likeliest?.fields ?? [], this.style, this.legacy);
    const layout = likeliest ? this.respelt.indexOf(likeliest) : 0;
    return this.respelt.length > 1 ? { bytes, layout, raw: Buffer.from(raw) } : { bytes, layout };
  }

  next(): RecordedRow | undefined {
    const record = this.reader.next();
    if (!record) return undefined;
    const { max_length, variable } = this.form;
    const { space } = this;
    const isLine = recordFraming(this.framing) === 'lines';
    const fitted =
      isLine && record.length > max_length ? padded(withoutTrailingSpaces(record, space), max_length, space) : record;
    if (fitted.length <= max_length) return this.rowOf(variable ? fitted : padded(fitted, max_length, space));
    throw new UserError(
      reason('recorded-record-too-long', {
        path: this.given.path,
        record: this.reader.count,
        size: fitted.length,
        most: max_length,
      }),
    );
  }

  /** The records up to this byte of the file, or to its end. */
  take(until = Number.POSITIVE_INFINITY): RecordedRow[] {
    const rows: RecordedRow[] = [];
    while (this.position < until) {
      const row = this.next();
      if (!row) break;
      rows.push(row);
    }
    return rows;
  }

  close(): void {
    this.reader.window.close();
  }
}
