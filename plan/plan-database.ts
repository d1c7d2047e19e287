import { readFileSync, statSync } from 'node:fs';
import type { Unit } from '../cobol/portfolio/survey.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { Reason } from '../contracts/reason.js';
import { findPostgres, NO_POSTGRES } from '../runners/database/installation.js';
import { filesUnder } from '../system/find-files.js';
import type { ConfigFile } from './config/read-config.js';
import { namedPath } from './open-portfolio.js';

/** A port's own scripts are written for its database, and not for Db2. */
const NOT_LEGACY = /\/(node_modules|src\/(main|test)|target|build)\//;
/** A larger file is a dump of data. */
const MAX_FOUND = 8 << 20;

interface Places {
  readonly root: string;
  readonly out: string;
  readonly jcl?: readonly string[];
}

const schemas = new WeakMap<ConfigFile, string[]>();

/** The files that the configuration names, or else the portfolio's `.ddl` and `.sql` files and the jobs that create tables. */
function schemaFiles(file: ConfigFile, { root, out, jcl = [] }: Places): string[] {
  const under = (folder: string): string[] =>
    ['ddl', 'sql'].flatMap((end) => filesUnder(folder, [out]).filter((path) => path.toLowerCase().endsWith(`.${end}`)));
  const named = file.config.database?.schema?.flatMap((given, index) => {
    const path = namedPath(file, ['database', 'schema', index], given);
    return statSync(path).isDirectory() ? filesUnder(path, [out]) : [path];
  });
  const isLegacy = (path: string): boolean =>
    !NOT_LEGACY.test(path.slice(root.length)) && statSync(path).size < MAX_FOUND;
  const createsTable = (path: string): boolean => /\bCREATE\s+TABLE\b/i.test(readFileSync(path, 'latin1'));
  return named ?? [...new Set([...under(root).filter(isLegacy), ...jcl.filter(isLegacy).filter(createsTable)])];
}

/** What a program with embedded SQL needs, and why it cannot be run if there is no server for it. */
export function planDatabase(
  units: readonly Unit[],
  file: ConfigFile,
  { findsDdl = true, ...places }: Places & { findsDdl?: boolean },
): { database?: ProgramSpec['database']; obstacle?: Reason } {
  if (!units.some(({ embedded }) => embedded.some(({ language }) => language === 'SQL'))) return {};
  const { schema: named, url } = file.config.database ?? {};
  const schema = schemas.get(file) ?? (named || findsDdl ? schemaFiles(file, places) : []);
  schemas.set(file, schema);
  return { database: { schema, url }, obstacle: url || findPostgres() ? undefined : NO_POSTGRES };
}
