// Makes the port's own schema: by its scripts, and by starting the port once if they lack a table.

import type { Client } from 'pg';
import { mustOverwrite } from '../../../compare/overwriting.js';
import type { TargetConfig } from '../../../contracts/config.js';
import type { PortRun } from '../../../contracts/observation.js';
import type { MadeSchema } from '../../../contracts/port-tables.js';
import type { DataFile } from '../../../contracts/program-model.js';
import type { ProgramSpec } from '../../../contracts/program-spec.js';
import { reason } from '../../../contracts/reason.js';
import { UserError } from '../../../contracts/user-error.js';
import { tablesNamed } from '../../../records/mappings/table/table-shape.js';
import type { RecordStyle } from '../../../records/style.js';
import type { Gateway } from '../gateway.js';
import { describeSequences, describeTables } from './describe-tables.js';
import { FileTables } from './file-tables.js';
import { runScripts } from './run-scripts.js';
import { quotedName } from './sql-words.js';
import { bindTableFiles, tableOf } from './table-files.js';

export interface SchemaSetting {
  readonly spec: Pick<ProgramSpec, 'port_schema' | 'root' | 'compare' | 'job' | 'from_jobs'>;
  readonly target: TargetConfig;
  readonly files: readonly DataFile[];
  readonly style: RecordStyle;
  /** Runs the port on a case with no records. At the first start it is told to make its tables. */
  readonly startPort: (isFirst: boolean) => Promise<PortRun | undefined>;
}

/** The files that one port keeps as tables, and the schema that has those. */
export interface KeptFiles {
  readonly tables: FileTables;
  readonly schema: MadeSchema;
}

interface Connected {
  readonly client: Client;
  readonly gateway: Gateway;
  /** The statements that have made the tables of the COBOL's own SQL. */
  readonly made: readonly string[];
}

const SHOWN_ERRORS = 300;

const failureOf = (run: PortRun | undefined): string => run?.stderr.trim().slice(0, SHOWN_ERRORS) ?? '';

/** A name with no schema finds its table in any. */
async function widenSearchPath({ client, gateway }: Connected): Promise<void> {
  const listed = gateway.searchPath.split(',');
  const schemas = (await describeTables(client)).map(({ schema }) => schema).filter((name) => name !== 'public');
  gateway.searchPath = [...new Set([...listed, ...schemas.map(quotedName)])].join(',');
  await client.query("SELECT set_config('search_path', $1, false)", [gateway.searchPath]);
}

export async function makeSchema(
  connected: Connected,
  { spec, target, files, style, startPort }: SchemaSetting,
): Promise<KeptFiles> {
  const { client, gateway, made } = connected;
  const ofCobol = [...(await describeTables(client)), ...(await describeSequences(client))].map(({ sql }) => sql);
  const isThePorts = ({ sql }: { sql: string }): boolean => !ofCobol.includes(sql);
  const wanted = files.flatMap((file) => tableOf(file, target) ?? []);
  const findMissing = async (): Promise<string | undefined> => {
    await widenSearchPath(connected);
    const found = await describeTables(client);
    return wanted.find((name) => tablesNamed(name, found).length === 0);
  };

  const definitions = await runScripts(client, spec, { wanted, made });
  const isMadeByPort = (await findMissing()) !== undefined;
  const first = isMadeByPort ? await startPort(true) : undefined;
  await gateway.endCase();
  const missing = isMadeByPort ? await findMissing() : undefined;
  if (missing && definitions.length === 0 && first?.status !== 0 && failureOf(first))
    throw new UserError(reason('port-made-no-table', { table: missing, said: failureOf(first) }));

  const own = (await describeTables(client)).filter(isThePorts);
  const sequences = (await describeSequences(client)).filter(isThePorts);
  const mapped = bindTableFiles({ files, target, rules: spec.compare ?? [], style }, own);
  const tables = await FileTables.open(client, mapped, { tables: own, sequences });
  const mayBeThere = ({ dd }: DataFile): boolean => mustOverwrite(spec, target, dd) !== false;
  await tables.tryEarlierRows(mapped.filter(({ canBeStale, file }) => canBeStale && mayBeThere(file)));
  if (first?.status === 0) {
    await tables.load({ files: [] }, '');
    const second = await startPort(false);
    await gateway.endCase();
    if (second?.status !== 0) throw new UserError(reason('port-starts-only-once', { said: failureOf(second) }));
  }
  const { adjustments } = tables;
  const emptied = tables.emptied.map(({ sql }) => sql);
  const schema = {
    emptied,
    definitions,
    made_by_port: isMadeByPort,
    adjustments,
    earlier_rows: tables.takingEarlierRows,
    search_path: gateway.searchPath,
    tables: own,
  };
  return { tables, schema };
}
