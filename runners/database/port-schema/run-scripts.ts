import { relative } from 'node:path';
import type { Client } from 'pg';
import type { ProgramSpec } from '../../../contracts/program-spec.js';
import { readSourceText } from '../../../rules/read-text.js';
import { db2Functions } from '../db2-library.js';
import { runStatements } from './run-statements.js';
import { schemaStatements } from './schema-statements.js';

const callsDb2 = (text: string): boolean => /\bdb2\./.test(text);

/** Runs the scripts of a port's schema, beside the tables that `made` has made for the COBOL's SQL. Returns what took effect. */
export function runScripts(
  client: Client,
  { port_schema, root }: Pick<ProgramSpec, 'port_schema' | 'root'>,
  { wanted, made }: { readonly wanted: readonly string[]; readonly made: readonly string[] },
): Promise<string[]> {
  const scripts = (port_schema?.scripts ?? []).map((path) => {
    const name = relative(root, path);
    return { name, text: readSourceText(path, name) };
  });
  const statements = schemaStatements(scripts, {
    wanted: wanted.map((name) => name.replace(/.*\./, '').toLowerCase()),
    made,
  });
  const first = statements.find(({ text }) => callsDb2(text));
  const library =
    first && !made.some(callsDb2) ? db2Functions({ collation: 'ascii' }).map((text) => ({ ...first, text })) : [];
  return runStatements(client, [...library, ...statements]);
}
