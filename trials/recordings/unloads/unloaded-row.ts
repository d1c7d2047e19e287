import type { TableColumn, TableShape } from '../../../contracts/database.js';
import { cellBytes, writeCell } from '../../../records/table-row.js';

/** Values as records/table-row.ts spells them. */
export type Cells = (string | null)[];

/** Where a file is not what it was taken for. `row` counts from 1. */
export interface Misfit {
  readonly row: number;
  readonly column?: TableColumn;
}

const MOMENTS: Partial<Record<TableColumn['kind'], RegExp>> = {
  date: /^\d{4}-\d\d-\d\d$/,
  time: /^\d\d\.\d\d\.\d\d$/,
  timestamp: /^\d{4}-\d\d-\d\d-\d\d\.\d\d\.\d\d(\.\d+)?$/,
};

/** A date or a time in Db2's ISO form, from that or its USA, EUR or JIS form. Undefined if it is none. */
export function inIsoForm({ kind }: TableColumn, text: string): string | undefined {
  const iso = text
    .replace(/^(\d\d)\/(\d\d)\/(\d{4})$/, '$3-$1-$2')
    .replace(/^(\d\d)\.(\d\d)\.(\d{4})$/, '$3-$2-$1')
    .replaceAll(':', '.');
  return MOMENTS[kind]?.test(iso) ? iso : undefined;
}

/** Undefined stands for bytes that were no value at all. */
export function fits(column: TableColumn, cell: string | null | undefined): cell is string | null {
  if (cell === null) return column.null_at !== undefined;
  return cell !== undefined && cellBytes(column.value, cell) !== undefined;
}

export function recordOf({ columns }: TableShape, size: number, cells: Cells): Buffer {
  const record = Buffer.alloc(size);
  for (const [at, column] of columns.entries()) writeCell(record, column, cells[at] ?? null);
  return record;
}
