import type { Case } from '../../../contracts/case.js';
import type { StoredTable } from '../../../records/mappings/table/bind-table.js';
import { isStoredBackwards, losesOrder } from '../../../records/mappings/table/row-order.js';
import { type Cell, type TableRows, tableRows } from '../../../records/mappings/table/table-rows.js';
import type { NumberedTableFile } from './table-files.js';
import { type Unheld, unheldOrder, unheldValue } from './unheld.js';

/** The rows of every table that a case fills, in the order in which they are stored. */
export function caseRows(files: readonly NumberedTableFile[], input: Case, clock: string): TableRows | Unheld {
  const all = new Map<StoredTable, readonly (readonly Cell[])[]>();
  for (const mapped of files.filter(({ file }) => file.input)) {
    const records = input.files[mapped.index] ?? [];
    const made = tableRows(mapped, mapped.mapping, records, clock);
    if ('why' in made) return unheldValue(mapped, made);
    if (losesOrder(mapped, records, made.get(mapped.stored) ?? [])) return unheldOrder(mapped);
    for (const [part, rows] of made) all.set(part, isStoredBackwards(mapped, part) ? rows.toReversed() : rows);
  }
  return all;
}
