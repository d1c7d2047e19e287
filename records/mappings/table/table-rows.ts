// The records of a case as the rows of the port's tables.

import type { Row } from '../../../contracts/case.js';
import type { PortColumn } from '../../../contracts/port-tables.js';
import type { FileMapping, Unfit } from '../file-mapping.js';
import { settingFor } from '../pair-names.js';
import { isScalar, textOf, type Value, valueAt } from '../value.js';
import { allStored, type StoredTable, type TableFile } from './bind-table.js';
import { madeUpValue } from './spare-columns.js';

/** A value as PostgreSQL reads it. */
export type Cell = string | null;

/** The rows of each table, with a cell for each of its `given` columns. */
export type TableRows = ReadonlyMap<StoredTable, readonly (readonly Cell[])[]>;

function cellOf(value: Value): Cell {
  if (isScalar(value)) return value.kind === 'null' ? null : textOf(value);
  const cells = value.kind === 'list' ? value.items.map(cellOf) : [];
  return `{${cells.map((cell) => (cell === null ? 'NULL' : `"${cell.replace(/["\\]/g, '\\$&')}"`))}}`;
}

class RowWriter {
  readonly rows: Map<StoredTable, Cell[][]>;

  constructor(
    private readonly mapped: TableFile,
    private readonly clock: string,
  ) {
    this.rows = new Map(allStored(mapped.stored).map((stored) => [stored, []]));
  }

  /** `position` is that of a record in its file, or of an entry in its OCCURS. */
  add(stored: StoredTable, value: Value, position: number, parent?: ReadonlyMap<string, Cell>): void {
    const { settings } = this.mapped;
    const rows = this.rows.get(stored) ?? [];
    const cellFor = (column: PortColumn): Cell => {
      const parentColumn = stored.link.get(column.name);
      if (parentColumn !== undefined) return parent?.get(parentColumn) ?? null;
      const own = stored.paired.includes(column) ? valueAt(value, [column.name]) : undefined;
      if (own) return cellOf(own);
      // It stands for a field of another kind of record.
      if (stored.paired.includes(column)) return null;
      if (column === stored.numbering && (!parent || isPosition(stored))) return String(position);
      return settingFor(settings.columns, column) ?? madeUpValue(column, rows.length + 1, this.clock);
    };
    const cells = new Map(stored.given.map((column) => [column.name, cellFor(column)]));
    rows.push([...cells.values()]);
    for (const child of stored.children) {
      const list = valueAt(value, [child.table.name]);
      for (const [index, entry] of list?.kind === 'list' ? list.items.entries() : [])
        this.add(child, entry, index + (settings.first_index ?? 1), cells);
    }
  }
}

/** Whether a child's numbering counts the entries of each parent. An id counts the rows of all. */
export function isPosition({ numbering, table }: StoredTable): boolean {
  return numbering !== undefined && numbering.sequence === undefined && `${table.key}` !== numbering.name;
}

/** The rows in the order of the records, or the first value that its column cannot hold. */
export function tableRows(
  mapped: TableFile,
  mapping: FileMapping,
  records: readonly Row[],
  clock: string,
): TableRows | Unfit {
  // An empty slot of a relative file has no row.
  const isRecord = ({ bytes }: Row): boolean => bytes.length > 0 || mapped.file.organization !== 'relative';
  const positions = records.flatMap((row, at) => (isRecord(row) ? at + 1 : []));
  const trees = mapping.treesOf(records.filter(isRecord));
  if (!Array.isArray(trees)) return trees;
  const writer = new RowWriter(mapped, clock);
  for (const [at, tree] of trees.entries()) writer.add(mapped.stored, tree, positions[at] ?? 0);
  return writer.rows;
}
