// The rows that Db2's UNLOAD utility and DSNTIAUL write: every column of the table, in the order of its DDL.
import type { TableColumn } from '../../../contracts/database.js';
import { codePage } from '../../../records/code-page.js';
import { convertRecord } from '../../../records/convert-record.js';
import { readFloat, shortestDecimal } from '../../../records/float.js';
import { formatDecimal, readNumber } from '../../../records/number.js';
import type { RecordStyle } from '../../../records/style.js';
import { isText } from '../../../records/table-row.js';
import { type Cells, fits, inIsoForm, type Misfit } from './unloaded-row.js';

export interface RowForm {
  /** UNLOAD starts each row with the table's id, unless it is told HEADER NONE. */
  readonly header: 0 | 2;
  /** Whether a VARCHAR fills its greatest length. It does not under NOPAD. */
  readonly isPadded: boolean;
  /** UNLOAD has X'FF' before a NULL, and DSNTIAUL a question mark after it. */
  readonly nulls: 'before' | 'after';
}

export const ROW_FORMS: Record<'utility' | 'dsntiaul', readonly RowForm[]> = {
  utility: ([2, 0] as const).flatMap((header) =>
    [true, false].map((isPadded): RowForm => ({ header, isPadded, nulls: 'before' })),
  ),
  dsntiaul: [{ header: 0, isPadded: true, nulls: 'after' }],
};

const INTEGER_SIZES: Readonly<Record<string, number>> = { smallint: 2, integer: 4, bigint: 8 };
const LENGTH_SIZE = 2;

function sizeOf({ kind, sql_type, value, is_single }: TableColumn): number {
  if (kind === 'float') return is_single ? 4 : 8;
  return 'digits' in value.type ? (INTEGER_SIZES[sql_type] ?? (value.type.digits >> 1) + 1) : value.size;
}

/** Reads rows of one form from the bytes of one file. */
export class BinaryRows {
  private at = 0;
  private data: Buffer = Buffer.alloc(0);
  private id?: number;
  private readonly nullMarks: readonly (number | undefined)[];

  constructor(
    private readonly columns: readonly TableColumn[],
    private readonly form: RowForm,
    private readonly style: RecordStyle,
    private readonly legacy: RecordStyle,
  ) {
    this.nullMarks = form.nulls === 'before' ? [0xff] : [0x6f, codePage(style.encoding).encode('?')?.[0]];
  }

  private take(size: number): Buffer | undefined {
    this.at += size;
    return this.at <= this.data.length ? this.data.subarray(this.at - size, this.at) : undefined;
  }

  private valueBytes(column: TableColumn): Buffer | undefined {
    const most = sizeOf(column);
    if (column.kind !== 'varchar') return this.take(most);
    const length = this.take(LENGTH_SIZE)?.readUInt16BE();
    if (length === undefined || length > most) return undefined;
    return this.take(this.form.isPadded ? most : length)?.subarray(0, length);
  }

  private valueOf(column: TableColumn, bytes: Buffer): string | undefined {
    const { type } = column.value;
    const whole = { name: '', offset: 0, size: bytes.length };
    if (type.kind === 'float') {
      const exact = readFloat(bytes, this.style);
      const number = exact && shortestDecimal(exact);
      return number && formatDecimal(number.value, number.scale);
    }
    if (column.sql_type in INTEGER_SIZES)
      return String(BigInt.asIntN(8 * bytes.length, BigInt(`0x${bytes.toString('hex')}`)));
    if ('digits' in type) {
      const { digits, scale } = type;
      const stored = readNumber(bytes, { ...whole, type: { kind: 'packed', digits, scale, signed: true } });
      return stored === undefined ? undefined : formatDecimal(stored, scale);
    }
    const text = convertRecord(bytes, [{ ...whole, type }], this.style, this.legacy).toString('latin1');
    return isText(column) ? text : inIsoForm(column, text);
  }

  private cellOf(column: TableColumn): string | null | undefined {
    const markAt = (where: RowForm['nulls']): number | undefined =>
      column.null_at !== undefined && this.form.nulls === where ? this.take(1)?.[0] : 0;
    const before = markAt('before');
    const bytes = this.valueBytes(column);
    const after = markAt('after');
    if (!bytes || before === undefined || after === undefined) return undefined;
    if (before + after === 0) return this.valueOf(column, bytes);
    return this.nullMarks.includes(before + after) ? null : undefined;
  }

  /** The cells of the next row, or the column at which it does not fit. */
  private row(): Cells | Pick<Misfit, 'column'> {
    const id = this.form.header > 0 ? this.take(this.form.header)?.readUInt16BE() : 0;
    this.id ??= id;
    if (id === undefined || id !== this.id) return { column: this.columns[0] };
    const cells: Cells = [];
    for (const column of this.columns) {
      const cell = this.cellOf(column);
      if (!fits(column, cell)) return { column };
      cells.push(cell);
    }
    return cells;
  }

  /** With `isFramed`, each record is one row. Otherwise the rows follow one another. */
  read(records: readonly Buffer[], isFramed: boolean): Cells[] | Misfit {
    const rows: Cells[] = [];
    for (const record of records) {
      this.data = record;
      for (this.at = 0; this.at < record.length; ) {
        const row = this.row();
        if (!Array.isArray(row)) return { ...row, row: rows.length + 1 };
        if (isFramed && this.at < record.length) return { row: rows.length + 1 };
        rows.push(row);
      }
    }
    return rows;
  }
}
