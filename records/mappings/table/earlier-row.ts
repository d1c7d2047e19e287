// The row that stands for what an earlier run has left in the table of an output.
import type { FileSettings } from '../../../contracts/config.js';
import type { PortColumn, PortTable } from '../../../contracts/port-tables.js';
import type { Binding } from '../bind-fields.js';
import { settingFor } from '../pair-names.js';
import type { StoredTable, TableFile } from './bind-table.js';
import { isNumeric } from './column-fit.js';
import { isVersion, madeUpValue } from './spare-columns.js';
import type { Cell } from './table-rows.js';

/** A port that does not empty the table is unlikely to write the same key. */
const RARE = { text: '~EARLIER', digits: '7373737', clock: '2001-07-03T07:37:37' };
const SMALLINT_DIGITS = 4;

function rareNumber({ kind, size, scale = 0 }: PortColumn): string {
  if (kind === 'integer' && size === 2) return RARE.digits.slice(0, SMALLINT_DIGITS);
  if (kind !== 'decimal' || size === undefined) return RARE.digits;
  return RARE.digits.slice(0, Math.max(0, size - scale)) || '0';
}

/** `bindings` say which columns have only certain values. A key is rare, so that a row and its parent have the same. */
function cellFor(column: PortColumn, table: PortTable, settings: FileSettings, bindings: readonly Binding[]): Cell {
  const { name, kind, size } = column;
  const own = bindings.find(({ path }) => path[0] === name);
  const listed = own?.form.values ? Object.keys(own.form.values) : own?.field.rule?.values;
  const isKey = table.key.includes(name) || table.references.some(({ columns }) => columns.includes(name));
  const usual = isKey || !(kind === 'text' || isNumeric(column)) ? undefined : listed?.[0];
  if (column.is_array || isVersion(column)) return madeUpValue(column, 1, RARE.clock);
  const given = settingFor(settings.columns, column) ?? usual;
  if (given !== undefined) return given;
  if (isNumeric(column)) return rareNumber(column);
  return kind === 'text' ? RARE.text.slice(0, size) : madeUpValue(column, 1, RARE.clock);
}

/** For the file's table and each of its child tables, a cell for each of the `given` columns. */
export function earlierRows(
  { stored: top, settings }: TableFile,
  bindings: readonly Binding[],
): Map<StoredTable, Cell[]> {
  const rows = new Map<StoredTable, Cell[]>();
  const add = (stored: StoredTable, parent?: ReadonlyMap<string, Cell>): void => {
    const cells = new Map<string, Cell>();
    for (const column of stored.given) {
      const inherited = parent?.get(stored.link.get(column.name) ?? '');
      cells.set(column.name, inherited ?? cellFor(column, stored.table, settings, parent ? [] : bindings));
    }
    rows.set(stored, [...cells.values()]);
    for (const child of stored.children) add(child, cells);
  };
  add(top);
  return rows;
}
