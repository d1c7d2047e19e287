import type { DatabaseAddress } from '../../runners/database/database-variables.js';

/** A line of a sheet: a key and its words. A line that is `false` or absent is left out. */
export type SheetLine = readonly (string | number)[] | false | undefined;

/** The folder of a case, whose real path only the runner knows. No argument or variable can hold a NUL. */
export const CASE_ROOT = '/\0case';
/** Likewise, the address of its database. */
export const DATABASE: DatabaseAddress = {
  url: '\0jdbc_url',
  port: '\0db_port',
  name: '\0db_name',
  password: '\0db_password',
};

function escaped(word: string | number): string {
  return String(word)
    .replace(/[%{\p{Cc}]/gu, (mark) => (mark === '{' ? '%7B' : encodeURIComponent(mark)))
    .replaceAll('/%00case', '{case}')
    .replace(/%00(jdbc_url|db_port|db_name|db_password)/g, '{$1}');
}

/** As runner/Sheet.java reads it. The JDK has no reader of JSON. */
export function sheet(lines: readonly SheetLine[]): string {
  return [['schema_version', 1], ...lines].map((line) => (line ? `${line.map(escaped).join('\t')}\n` : '')).join('');
}
