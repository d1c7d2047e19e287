// From the scripts of a port's schema to the statements that make it in Lockstep's database.
import { Catalog } from '../../../cobol/sql/catalog.js';
import { readDdl } from '../../../cobol/sql/read-ddl.js';
import { writeDdl } from '../../../cobol/sql/write-ddl.js';
import type { Place } from '../../../contracts/user-error.js';
import { withFrozenClock } from '../frozen-sql.js';
import { splitScript } from './split-script.js';

export interface Script {
  readonly name: string;
  readonly text: string;
}

export interface SchemaStatement {
  readonly text: string;
  readonly place: Place;
}

/** Words that only Db2 has in a definition. */
const OF_DB2 = new RegExp(
  [
    String.raw`\b(CCSID|STOGROUP|BUFFERPOOL|WITH\s+DEFAULT|FOR\s+(BIT|SBCS|MIXED)\s+DATA|WHERE\s+NOT\s+NULL)\b`,
    String.raw`\b(SET\s+CURRENT|CURRENT\s+(DATE|TIME|TIMESTAMP)|CREATE\s+(ALIAS|SYNONYM)|(VAR)?GRAPHIC\s*\()`,
    String.raw`\)\s*IN\s+(DATABASE\s+)?[\w$#@]`,
  ].join('|'),
  'i',
);
/** These say where a schema lies and who may use it. Lockstep has settled both. */
const OF_THE_SITE = new RegExp(
  [
    String.raw`^(GRANT|REVOKE|COMMENT|BEGIN|START|COMMIT|END|USE|CONNECT|ANALYZE|VACUUM)\b`,
    String.raw`^(CREATE|ALTER|DROP)\s+(DATABASE|ROLE|USER|GROUP|TABLESPACE|DEFAULT\s+PRIVILEGES)\b`,
    String.raw`^SET\s+(?!(SESSION\s+)?(search_path|SCHEMA|check_function_bodies)\b)`,
    String.raw`^ALTER\b.*\bOWNER\s+TO\s+\S+$`,
  ].join('|'),
  'is',
);
const NAME = String.raw`(?:(?:"[^"]+"|[^\s".(]+)\.)*("[^"]+"|[^\s".(]+)`;
const BEFORE_SUBJECT = [
  String.raw`(?:CREATE|ALTER|DROP)\s+(?:OR\s+REPLACE\s+|UNLOGGED\s+)?(?:TABLE|VIEW|SEQUENCE)(?:\s+IF\s+(?:NOT\s+)?EXISTS)?`,
  String.raw`CREATE\s+(?:UNIQUE\s+)?INDEX\b.*?\bON`,
  String.raw`INSERT\s+INTO|DELETE\s+FROM|UPDATE`,
].join('|');
const SUBJECT = new RegExp(String.raw`^(?:${BEFORE_SUBJECT})\s+(?:ONLY\s+)?${NAME}`, 'is');

/** The table, view or sequence that a statement makes or changes, in small letters and without its schema. */
export function subjectOf(statement: string): string | undefined {
  return SUBJECT.exec(statement)?.[1]?.replaceAll('"', '').toLowerCase();
}

function isOfDb2({ text }: Script): boolean {
  return splitScript(text).some((statement) => OF_DB2.test(statement.text.replace(/'[^']*'/g, "''")));
}

/** `wanted` are the tables whose faults matter. */
function translated(scripts: readonly Script[], wanted: readonly string[]): SchemaStatement[] {
  const catalog = new Catalog();
  readDdl(scripts, catalog);
  const fault = catalog.tables.find(({ name, fault }) => fault && wanted.includes(name.toLowerCase()))?.fault;
  if (fault) throw fault;
  const entries = catalog.entries.filter((entry) => entry.kind !== 'view' && !entry.fault);
  const placeOf = (text: string): Place =>
    entries.find(({ name }) => name.toLowerCase() === subjectOf(text))?.place ?? { file: '', line: 1 };
  const { target } = writeDdl(entries, { catalog, spell: ({ text }) => text });
  return target.map((text) => ({ text, place: placeOf(text) }));
}

function asWritten({ name, text }: Script): SchemaStatement[] {
  return splitScript(text)
    .filter((statement) => !OF_THE_SITE.test(statement.text))
    .map((statement) => ({
      text: withFrozenClock(statement.text).replace(/^(CREATE\s+SCHEMA\b.*)\sAUTHORIZATION\s+\S+$/is, '$1'),
      place: { file: name, line: statement.line },
    }));
}

/**
 * Db2's scripts are translated, and all others run as they are written. What a script says of the COBOL's own tables
 * is left out, as `made` has made those from the COBOL's DDL.
 */
export function schemaStatements(
  scripts: readonly Script[],
  { wanted, made }: { readonly wanted: readonly string[]; readonly made: readonly string[] },
): SchemaStatement[] {
  const ofDb2 = scripts.filter(isOfDb2);
  const others = scripts.filter((script) => !ofDb2.includes(script));
  const taken = new Set(made.flatMap((text) => subjectOf(text) ?? []));
  const all = [...translated(ofDb2, wanted), ...others.flatMap(asWritten)];
  return all.filter(({ text }) => !taken.has(subjectOf(text) ?? ''));
}
