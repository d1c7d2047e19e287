import type { StoredTable } from '../../../records/mappings/table/bind-table.js';
import type { Cell } from '../../../records/mappings/table/table-rows.js';

export const quotedName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const quotedText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** Several changes as one statement, whose foreign keys are checked only when all are made. */
export function atOnce(changes: readonly string[], selected: readonly string[] = []): string {
  const parts = changes.map((change, at) => `t${at} AS (${change})`);
  return `${parts.length > 0 ? 'WITH' : ''} ${parts.join(', ')} SELECT ${selected.join(', ')}`;
}

export function insertOfRows({ table, given }: StoredTable, rows: readonly (readonly Cell[])[]): string {
  const values = rows.map((row) => `(${row.map((cell) => (cell === null ? 'NULL' : quotedText(cell))).join(', ')})`);
  const names = given.map(({ name }) => quotedName(name)).join(', ');
  return `\nINSERT INTO ${table.sql} (${names}) OVERRIDING SYSTEM VALUE VALUES\n  ${values.join(',\n  ')}\n`;
}
