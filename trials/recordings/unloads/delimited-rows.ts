// The rows of UNLOAD with DELIMITED, under its default delimiters.
import { CsvError, parse } from 'csv-parse/sync';
import type { TableColumn } from '../../../contracts/database.js';
import { codePage } from '../../../records/code-page.js';
import type { RecordStyle } from '../../../records/style.js';
import { isText } from '../../../records/table-row.js';
import { type Cells, fits, inIsoForm, type Misfit } from './unloaded-row.js';

const LINE_ENDS = ['\r\n', '\n', '\u0085'];

function cellOf(column: TableColumn, text: string | null, legacy: RecordStyle): string | null | undefined {
  if (text === null) return null;
  if (isText(column)) {
    const page = codePage(legacy.encoding === 'ascii' ? 'latin1' : legacy.encoding);
    return page.encode(text)?.toString('latin1');
  }
  const plain = text.trim().replace(/^\+/, '').replace(/\.$/, '');
  if (column.kind === 'float') return plain !== '' && Number.isFinite(Number(plain)) ? plain : undefined;
  return column.kind === 'number' ? plain : inIsoForm(column, plain);
}

/** A field with nothing in it, not even quotes, is NULL. */
export function delimitedRows(text: string, columns: readonly TableColumn[], legacy: RecordStyle): Cells[] | Misfit {
  let written: Cells[];
  try {
    const cast = (value: string, { quoting }: { quoting: boolean }) => (value === '' && !quoting ? null : value);
    written = parse(text, { cast, record_delimiter: LINE_ENDS, relax_column_count: true, bom: true });
  } catch (error) {
    // Its message quotes the data.
    if (error instanceof CsvError) return { row: Number(error.records) + 1 };
    throw error;
  }
  const rows: Cells[] = [];
  for (const fields of written) {
    const row = rows.length + 1;
    if (fields.length !== columns.length) return { row, column: columns[fields.length] };
    const cells: Cells = [];
    for (const [at, column] of columns.entries()) {
      const cell = cellOf(column, fields[at] ?? null, legacy);
      if (!fits(column, cell)) return { row, column };
      cells.push(cell);
    }
    rows.push(cells);
  }
  return rows;
}
