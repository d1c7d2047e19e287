// The query that reads a file back from its tables: a JSON object for each record, with its child rows as lists.

import type { PortColumn } from '../../../contracts/port-tables.js';
import type { StoredTable, TableFile } from '../../../records/mappings/table/bind-table.js';
import { isNumeric } from '../../../records/mappings/table/column-fit.js';
import { EMPTY_SLOT } from '../../../records/mappings/table/table-form.js';
import { isPosition } from '../../../records/mappings/table/table-rows.js';
import { quotedName, quotedText } from './sql-words.js';

/** Empty slots of a relative file are filled in up to this one. */
const MOST_SLOTS = 100_000;

function columnValue(row: string, { name, kind, is_array, sql_type }: PortColumn, zone: string): string {
  const column = `${row}.${quotedName(name)}`;
  if (is_array) return column;
  if (sql_type === 'timestamp with time zone') return `${column} AT TIME ZONE ${zone}`;
  return kind === 'other' ? `${column}::text` : column;
}

function orderOf(row: string, { numbering, table }: StoredTable): string {
  const names = [...(numbering ? [numbering.name] : []), ...table.key];
  return [...names.map((name) => `${row}.${quotedName(name)}`), `${row}.ctid`].join(', ');
}

function belongsTo(row: string, parent: string, { link }: StoredTable): string {
  return [...link].map(([own, theirs]) => `${row}.${quotedName(own)} = ${parent}.${quotedName(theirs)}`).join(' AND ');
}

/** What stands for an entry that has no row, before one that has. */
function emptyEntry({ paired, children }: StoredTable): string {
  const columns = paired.map((column) => [column.name, isNumeric(column) ? 0 : null]);
  return JSON.stringify(Object.fromEntries([...columns, ...children.map(({ table }) => [table.name, []])]));
}

class RecordQuery {
  constructor(
    private readonly mapped: TableFile,
    private readonly zone: string,
  ) {}

  private object(stored: StoredTable, depth: number): string {
    const row = `r${depth}`;
    const columns = stored.paired.map(
      (column) => `${columnValue(row, column, this.zone)} AS ${quotedName(column.name)}`,
    );
    const lists = stored.children.map((child) => `${this.list(child, depth + 1)} AS ${quotedName(child.table.name)}`);
    return `(SELECT row_to_json(whole.*) FROM (SELECT ${[...columns, ...lists].join(', ')}) whole)`;
  }

  /** The objects of the rows that `from` has, by their numbers, with `gap` for each number up to `last` that no row has. */
  private placed(
    stored: StoredTable,
    depth: number,
    from: string,
    [first, last]: readonly number[],
    gap: string,
  ): string {
    const place = `r${depth}.${quotedName(stored.numbering?.name ?? '')}::numeric`;
    const rows = `SELECT ${place} AS place, ${this.object(stored, depth)} AS object FROM ${from}`;
    const places = `generate_series(${first}, (SELECT least(coalesce(max(${place}), -1), ${last}) FROM ${from})) place`;
    return `SELECT coalesce(object, ${quotedText(gap)}) FROM (${rows}) found FULL JOIN ${places} USING (place) ORDER BY place`;
  }

  private list(child: StoredTable, depth: number): string {
    const from = `${child.table.sql} r${depth} WHERE ${belongsTo(`r${depth}`, `r${depth - 1}`, child)}`;
    const first = this.mapped.settings.first_index ?? 1;
    const entries = isPosition(child)
      ? this.placed(child, depth, from, [first, first + child.room - 1], emptyEntry(child))
      : `SELECT ${this.object(child, depth)} FROM ${from} ORDER BY ${orderOf(`r${depth}`, child)}`;
    return `ARRAY(${entries})`;
  }

  /** A child's row whose parent is gone counts as a record too many. */
  private orphans(parent: StoredTable): string[] {
    return parent.children.flatMap((child) => {
      const hasParent = `EXISTS (SELECT FROM ${parent.table.sql} r0 WHERE ${belongsTo('r1', 'r0', child)})`;
      const object = `json_build_object(${quotedText(child.table.name)}, ARRAY[${this.object(child, 1)}])`;
      return [`SELECT ${object} FROM ${child.table.sql} r1 WHERE NOT ${hasParent}`, ...this.orphans(child)];
    });
  }

  text(condition: string): string {
    const { file, stored } = this.mapped;
    const from = `${stored.table.sql} r0 WHERE ${condition}`;
    const records =
      file.organization === 'relative'
        ? this.placed(stored, 0, from, [1, MOST_SLOTS], EMPTY_SLOT)
        : `SELECT ${this.object(stored, 0)} FROM ${from} ORDER BY ${orderOf('r0', stored)}`;
    const lists = [records, ...this.orphans(stored)].map((query) => `ARRAY(${query})`);
    return `SELECT array_to_string(${lists.join(' || ')}, chr(10))`;
  }
}

/**
 * It gives one text, with a line for each record. `zone` is SQL for the time zone of the port's local time, and
 * `condition` is SQL about the row `r0`.
 */
export function recordQuery(mapped: TableFile, zone: string, condition = 'true'): string {
  return new RecordQuery(mapped, zone).text(condition);
}
