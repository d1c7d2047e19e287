// In a case with stale outputs, the table of each starts with a row. It is told from the port's own rows by the
// transaction that wrote it, which also marks a table of Lockstep's.
import type { Case } from '../../../contracts/case.js';
import { earlierRow } from '../../../records/mappings/table/earlier-row.js';
import { recordQuery } from './record-query.js';
import { insertOfRows } from './sql-words.js';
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

/** They must run in one transaction. */
export function addEarlierRows(files: readonly NumberedTableFile[]): string[] {
  const inserts = files.map((mapped) => {
    const { file, mapping, stored } = mapped;
    const bindings = file.written_layouts.flatMap(({ fields }) => mapping.form.place(fields).bindings.fields);
    return insertOfRows(stored, [earlierRow(mapped, bindings)]);
  });
  return files.length > 0 ? ['UPDATE lockstep.earlier_run SET has_run = true', ...inserts] : [];
}

/** Two values in SQL: whether the row is still there, and the records beside it. */
export function afterEarlierRow(mapped: NumberedTableFile, zone: string): { isLeft: string; records: string } {
  return {
    isLeft: `EXISTS (SELECT FROM ${mapped.stored.table.sql} r0 WHERE ${IS_EARLIER})`,
    records: `(${recordQuery(mapped, zone, `NOT (${IS_EARLIER})`)})`,
  };
}
