// A table has no order of its own. A port finds that of a file's records in a numbering column, or else in the key.

import type { Row } from '../../../contracts/case.js';
import type { PortColumn } from '../../../contracts/port-tables.js';
import { subtract } from '../../decimal.js';
import { parseNumber } from '../value.js';
import type { StoredTable, TableFile } from './bind-table.js';
import { isNumeric } from './column-fit.js';
import type { Cell } from './table-rows.js';

/** The key by which a port must read a sequential file, if its table has nothing else to go by. */
function orderingKey({ file, settings, stored }: TableFile): PortColumn[] {
  const key = stored.table.key.map((name) => stored.paired.find((column) => column.name === name));
  const isOrderedOtherwise = file.keys.length > 0 || stored.numbering || settings.order === 'none';
  return isOrderedOtherwise || !key.every((column) => column !== undefined) ? [] : key;
}

/** Rows are stored against their order wherever the port can ask for it, so that a missing ORDER BY shows. */
export function isStoredBackwards(mapped: TableFile, stored: StoredTable): boolean {
  if (stored.numbering) return true;
  return stored === mapped.stored && (mapped.file.keys.length > 0 || orderingKey(mapped).length > 0);
}

function compareCells(column: PortColumn, a: Cell = null, b: Cell = null): number {
  const [left, right] = [a, b].map((cell) => (isNumeric(column) ? parseNumber(cell ?? '') : undefined));
  if (left && right) return Math.sign(Number(subtract(left, right).value));
  return Buffer.compare(Buffer.from(a ?? ''), Buffer.from(b ?? ''));
}

/** Whether the table cannot keep the place of some record, since neither its key nor `sorted_by` gives it. */
export function losesOrder(mapped: TableFile, records: readonly Row[], rows: readonly (readonly Cell[])[]): boolean {
  const key = orderingKey(mapped).map((column) => ({ column, at: mapped.stored.given.indexOf(column) }));
  const sortKeyOf = (index: number): string =>
    mapped.file.sorted_by
      .map(({ offset, size }) => records[index]?.bytes.toString('hex', offset, offset + size))
      .join();
  const goesBack = (row: readonly Cell[], index: number): boolean => {
    const signs = key.map(({ column, at }) => compareCells(column, rows[index - 1]?.[at], row[at]));
    return signs.find((sign) => sign !== 0) === 1 && sortKeyOf(index - 1) === sortKeyOf(index);
  };
  return key.length > 0 && rows.some((row, index) => index > 0 && goesBack(row, index));
}
