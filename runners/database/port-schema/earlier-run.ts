// In a case with stale outputs, the table of each starts with a row. It is told from the port's own rows by the
// transaction that wrote it, which also marks a table of Lockstep's.
import type { Case } from '../../../contracts/case.js';
import { allStored, type StoredTable } from '../../../records/mappings/table/bind-table.js';
import { earlierRows } from '../../../records/mappings/table/earlier-row.js';
import type { Cell } from '../../../records/mappings/table/table-rows.js';
import { recordQuery } from './record-query.js';
import { insertOfRows, quotedText } from './sql-words.js';
import type { NumberedTableFile } from './table-files.js';

export const MAKE_MARK = 'CREATE TABLE lockstep.earlier_run AS SELECT true AS has_run';
const IS_EARLIER = 'r0.xmin = (SELECT xmin FROM lockstep.earlier_run)';

/** Of the files whose tables take such a row, those that have one in a case. */
export function staleTables(
  files: readonly NumberedTableFile[],
  taking: readonly string[],
  { stale = [] }: Pick<Case, 'stale'>,
): NumberedTableFile[] {
  return files.filter(({ file: { dd } }) => taking.includes(dd) && stale.includes(dd));
}

/**
 * The row is made up, so no check or foreign key may judge it. Each is dropped and made again as NOT VALID, which still
 * holds for all that the port writes.
 */
function insertUnchecked(stored: StoredTable, row: readonly Cell[]): string {
  const table = `${quotedText(stored.table.sql)}::regclass`;
  const definition = "regexp_replace(pg_get_constraintdef(oid), ' NOT VALID$', '')";
  const block = `DECLARE dropping text; adding text; BEGIN
    SELECT string_agg(format('DROP CONSTRAINT %I', conname), ', '),
      string_agg(format('ADD CONSTRAINT %I %s NOT VALID', conname, ${definition}), ', ')
    INTO dropping, adding FROM pg_constraint WHERE conrelid = ${table} AND contype IN ('c', 'f') AND coninhcount = 0;
    IF dropping IS NOT NULL THEN
      SET CONSTRAINTS ALL IMMEDIATE;
      EXECUTE format('ALTER TABLE %s %s', ${table}, dropping);
    END IF;
    ${insertOfRows(stored, [row])};
    IF adding IS NOT NULL THEN EXECUTE format('ALTER TABLE %s %s', ${table}, adding); END IF;
  END`;
  return `DO ${quotedText(block)}`;
}

/** They must run in one transaction. */
export function addEarlierRows(files: readonly NumberedTableFile[]): string[] {
  const inserts = files.flatMap((mapped) => {
    const { file, mapping } = mapped;
    const bindings = file.written_layouts.flatMap(({ fields }) => mapping.form.place(fields).bindings.fields);
    return [...earlierRows(mapped, bindings)].map(([stored, row]) => insertUnchecked(stored, row));
  });
  return files.length > 0 ? ['UPDATE lockstep.earlier_run SET has_run = true', ...inserts] : [];
}

/** Two values in SQL: whether the row or one of its children is still there, and the records beside it. */
export function afterEarlierRow(mapped: NumberedTableFile, zone: string): { isLeft: string; records: string } {
  const found = allStored(mapped.stored).map(({ table }) => `EXISTS (SELECT FROM ${table.sql} r0 WHERE ${IS_EARLIER})`);
  return { isLeft: `(${found.join(' OR ')})`, records: `(${recordQuery(mapped, zone, `NOT (${IS_EARLIER})`)})` };
}
