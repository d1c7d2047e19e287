import type { Client } from 'pg';
import { reason } from '../../../contracts/reason.js';
import { UserError } from '../../../contracts/user-error.js';
import { runSteps } from '../pipeline.js';
import type { SchemaStatement } from './schema-statements.js';

const NO_SUCH_SCHEMA = '3F000';
const SCHEMA_EXISTS = '42P06';
const NO_SUCH_OBJECT = ['42P01', '42704', '42883', NO_SUCH_SCHEMA];
const QUALIFIER = /^CREATE\s[^(]*?\s("[^"]+"|[\w$]+)\./i;

/** Runs one statement. Returns those that took effect for it. */
async function runStatement(client: Client, { text, place }: SchemaStatement): Promise<string[]> {
  // PostgreSQL would wait for the rows.
  if (/^COPY\b/i.test(text)) throw new UserError(reason('schema-copies-rows'), place);
  const { refusal } = await runSteps(client, [{ text }]);
  if (!refusal) return [text];
  if (refusal.code === SCHEMA_EXISTS || (/^DROP\b/i.test(text) && NO_SUCH_OBJECT.includes(refusal.code))) return [];
  // Flyway and Db2 make a schema that no statement does.
  const schema = refusal.code === NO_SUCH_SCHEMA ? QUALIFIER.exec(text)?.[1] : undefined;
  const making = `CREATE SCHEMA ${schema}`;
  if (schema && !(await runSteps(client, [{ text: making }, { text }])).refusal) return [making, text];
  throw new UserError(reason('schema-is-refused', { said: refusal.message }), place);
}

/** Makes a port's schema. Returns the statements that would make it again. */
export async function runStatements(client: Client, statements: readonly SchemaStatement[]): Promise<string[]> {
  const done: string[] = [];
  for (const statement of statements) done.push(...(await runStatement(client, statement)));
  // A script may have set the search path.
  await client.query('RESET ALL');
  return done;
}
