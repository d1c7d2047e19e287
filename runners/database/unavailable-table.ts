// A table with a fault goes by another name for as long as the port runs.

const OTHER_NAME = 'lockstep_unavailable';

export function makeUnavailable(table: string): string {
  return `ALTER TABLE ${table} RENAME TO ${OTHER_NAME}`;
}

/** A port that makes its own tables may have made another in its place. */
export function makeAvailable(table: string): string[] {
  const [, schema = '', name = ''] = /^((?:"(?:[^"]|"")*"\.|[^".]+\.)?)(.*)$/s.exec(table) ?? [];
  return [`DROP TABLE IF EXISTS ${table} CASCADE`, `ALTER TABLE ${schema}${OTHER_NAME} RENAME TO ${name}`];
}
