// Which scripts make the tables in which a port keeps its files. With none, the port is asked to make them.

import { statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { TargetConfig } from '../../contracts/config.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { type Reason, reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { findPostgres, NO_POSTGRES } from '../../runners/database/installation.js';
import { filesUnder } from '../../system/find-files.js';
import { groupBy } from '../../system/group-by.js';
import { sha256 } from '../../system/hash.js';
import type { ConfigFile } from '../config/read-config.js';
import { namedPath } from '../open-portfolio.js';
import type { RunInputs } from '../run-inputs.js';
import { IS_SCRIPT, MAY_BE_CHANGELOG, ScriptLister } from './list-scripts.js';
import { inScriptOrder, isMigration } from './script-order.js';

const NOT_THE_PORTS = /(^|\/)(node_modules|src\/test|target|build)\//;
/** A larger file is a dump of data. */
const MAX_FOUND = 8 << 20;
const MAKES_TABLE = /\b(?:CREATE\s+(?:UNLOGGED\s+)?TABLE(?:\s+IF\s+NOT\s+EXISTS)?|RENAME\s+TO)\s+([^\s(;]+)/gi;

/** These block a program. Any other fault is one of the configuration, and ends the command. */
const OF_ONE_PROGRAM = ['table-made-twice', 'changelog-names-no-file', 'changelog-unreadable', 'text-unreadable'];

/** Scripts that run together. Of two sets that make a table, the one of the lower rank is the port's. */
interface ScriptSet {
  readonly place: string;
  readonly rank: number;
  readonly scripts: readonly string[];
  readonly tables: ReadonlySet<string>;
}

export type PortSchemaSettings = Pick<ProgramSpec, 'port_schema' | 'port_schema_key'>;

function plainName(table: string): string {
  return (table.split('.').at(-1) ?? '').replaceAll('"', '').toLowerCase();
}

/** The folder that Flyway is given, which may have further folders in it. */
function migrationFolder(path: string): string {
  return /^.*\/migrations?(?=\/)/.exec(path)?.[0] ?? dirname(path);
}

export class PortSchemaPlanner {
  private readonly lister: ScriptLister;
  private named?: ScriptSet;
  private found?: ScriptSet[];

  constructor(
    private readonly file: ConfigFile,
    private readonly places: { readonly root: string; readonly out: string },
    private readonly inputs: RunInputs,
  ) {
    this.lister = new ScriptLister(places);
  }

  private setOf(place: string, rank: number, scripts: readonly string[]): ScriptSet {
    const made = scripts.flatMap((path) => [...this.lister.textOf(path).matchAll(MAKES_TABLE)]);
    return { place, rank, scripts, tables: new Set(made.map(([, name = '']) => plainName(name))) };
  }

  private namedSet(): ScriptSet {
    const paths = (this.file.config.database?.schema ?? []).map((given, index) =>
      namedPath(this.file, ['database', 'schema', index], given),
    );
    return this.setOf('', 0, [...new Set(paths.flatMap((path) => this.lister.scriptsAt(path)))]);
  }

  /** Migrations come first, then the scripts among a port's resources, and then any folder of DDL. */
  private foundSets(): ScriptSet[] {
    const { root, out } = this.places;
    const files = filesUnder(root, [out]).filter((path) => !NOT_THE_PORTS.test(relative(root, path)));
    const changelogs = files.filter(
      (path) => /changelog/i.test(relative(root, path)) && MAY_BE_CHANGELOG.test(path) && this.lister.isChangelog(path),
    );
    const holders = [...new Set(changelogs.map(dirname))];
    const isUnder = (path: string): boolean => holders.some((folder) => path.startsWith(`${folder}/`));
    const ofLiquibase = holders.filter((folder) => !isUnder(folder));
    const scripts = files.filter((path) => IS_SCRIPT.test(path) && !isUnder(path) && statSync(path).size < MAX_FOUND);
    const hasJavaMigration = files.some((path) => /^V\d[\d_]*__\w*\.(java|kt)$/.test(basename(path)));
    const folders = groupBy(scripts, (path) => [isMigration(path) ? migrationFolder(path) : dirname(path)]);
    const others = [...folders].flatMap(([folder, paths]): ScriptSet[] => {
      const ordered = inScriptOrder(paths.map((path) => relative(folder, path))).map((path) => join(folder, path));
      if (paths.some(isMigration)) return hasJavaMigration ? [] : [this.setOf(folder, 1, ordered)];
      const defines = (path: string): boolean => /\b(CREATE|ALTER)\s/i.test(this.lister.textOf(path));
      const isOwn = (path: string): boolean => defines(path) || basename(path) === 'data.sql';
      return [this.setOf(folder, folder.includes('/src/main/') ? 2 : 3, ordered.filter(isOwn))];
    });
    return [...ofLiquibase.map((folder) => this.setOf(folder, 1, this.lister.scriptsAt(folder))), ...others];
  }

  private setFor(table: string): ScriptSet | undefined {
    this.named ??= this.namedSet();
    if (this.named.tables.has(plainName(table))) return this.named;
    this.found ??= this.foundSets().sort((a, b) => a.rank - b.rank);
    const [first, second] = this.found.filter(({ tables }) => tables.has(plainName(table)));
    if (!first || first.rank !== second?.rank) return first;
    const places = [first, second].map(({ place }) => relative(this.places.root, place) || '.');
    throw new UserError(reason('table-made-twice', { table, places }));
  }

  private settingsFor(tables: readonly string[]): PortSchemaSettings {
    const sets = new Set(tables.flatMap((table) => this.setFor(table) ?? []));
    const scripts = [...new Set([...sets].flatMap((set) => set.scripts))];
    const url = this.file.config.database?.url;
    const hashes = scripts.map((path) => this.inputs.copy(path));
    return { port_schema: { scripts, url }, port_schema_key: sha256(JSON.stringify([hashes, url])) };
  }

  /** Nothing for a port that keeps no file as a table. */
  plan(target: TargetConfig | undefined): { settings?: PortSchemaSettings; obstacle?: Reason } {
    const tables = Object.values(target?.files ?? {}).flatMap(({ table }) => table ?? []);
    if (tables.length === 0) return {};
    if (!this.file.config.database?.url && !findPostgres()) return { obstacle: NO_POSTGRES };
    try {
      return { settings: this.settingsFor(tables) };
    } catch (error) {
      if (!(error instanceof UserError) || !OF_ONE_PROGRAM.includes(error.code)) throw error;
      return { obstacle: error.reason };
    }
  }
}
