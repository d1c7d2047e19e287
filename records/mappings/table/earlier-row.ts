// The row that stands for what an earlier run has left in the table of an output.
import type { PortColumn } from '../../../contracts/port-tables.js';
import type { Binding } from '../bind-fields.js';
import { settingFor } from '../pair-names.js';
import type { TableFile } from './bind-table.js';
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

/** A cell for each of the table's `given` columns. `bindings` say which columns have only certain values. */
export function earlierRow({ stored, settings }: TableFile, bindings: readonly Binding[]): Cell[] {
  const { key, references } = stored.table;
  return stored.given.map((column) => {
    const { name, kind, size } = column;
    const own = bindings.find(({ path }) => path[0] === name);
    const listed = own?.form.values ? Object.keys(own.form.values) : own?.field.rule?.values;
    const usual = key.includes(name) || !(kind === 'text' || isNumeric(column)) ? undefined : listed?.[0];
    if (column.is_array || isVersion(column)) return madeUpValue(column, 1, RARE.clock);
    if (column.nullable && references.some(({ columns }) => columns.includes(name))) return null;
    const given = settingFor(settings.columns, column) ?? usual;
    if (given !== undefined) return given;
    if (isNumeric(column)) return rareNumber(column);
    return kind === 'text' ? RARE.text.slice(0, size) : madeUpValue(column, 1, RARE.clock);
  });
}
