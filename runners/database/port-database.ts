import type { Client } from 'pg';
import type { Case } from '../../contracts/case.js';
import type { PortRun } from '../../contracts/observation.js';
import { reason } from '../../contracts/reason.js';
import { surroundingsOf, type UsualSurroundings } from '../../contracts/surroundings.js';
import { UserError } from '../../contracts/user-error.js';
import { setClock } from './frozen-sql.js';
import { Gateway } from './gateway.js';
import { runSteps, type Step } from './pipeline.js';
import type { KeptFiles, SchemaSetting } from './port-schema/make-schema.js';
import { makeSchema } from './port-schema/make-schema.js';
import { quotedText } from './port-schema/sql-words.js';
import { createDatabase, type Database } from './server.js';
import { type SqlModel, TableStore } from './table-store.js';
import { makeAvailable, makeUnavailable } from './unavailable-table.js';

const step = (text: string): Step => ({ text });

/** The port's database: plain PostgreSQL, with the same tables and rows as the COBOL's. */
export class PortDatabase {
  private clockSet = '';
  kept?: KeptFiles;

  private constructor(
    private readonly usual: UsualSurroundings,
    private readonly store: TableStore,
    private readonly database: Database,
    private readonly client: Client,
    readonly gateway: Gateway,
  ) {}

  static async open(model: SqlModel, usual: UsualSurroundings, url?: string): Promise<PortDatabase> {
    const [store, database] = [new TableStore(model, 'target'), await createDatabase(url)];
    const client = database.client({
      search_path: store.searchPath,
      lock_timeout: '60s',
      plan_cache_mode: 'force_generic_plan',
    });
    const port = new PortDatabase(usual, store, database, client, new Gateway(database, store.searchPath));
    try {
      await Promise.all([client.connect(), port.gateway.listen()]);
      await store.install(client, usual.clock);
      return port;
    } catch (error) {
      await port.close();
      throw error;
    }
  }

  /** Adds the tables in which the port keeps files. */
  async keepFiles(setting: SchemaSetting): Promise<void> {
    const { client, gateway, store } = this;
    await this.enterClock({ files: [] });
    this.kept = await makeSchema({ client, gateway, made: store.ownDefinitions }, setting);
    // The session's settings were reset after the scripts.
    this.clockSet = '';
  }

  /** Leaves the tables with the rows of a case. Returns whether the database took them. */
  async reset(input: Case, isForced = false): Promise<boolean> {
    const { store, client } = this;
    if (store.isEmpty) return true;
    const renewal = store.renewal(isForced);
    const steps = [
      ...(renewal.length > 0 || store.tables.length === 0 ? renewal : [{ name: 'empty' }]),
      ...store.filling(input),
    ];
    const { answers, refusal } = await runSteps(client, steps);
    if (refusal && !/^2[23]/.test(refusal.code))
      throw new UserError(reason('port-changed-tables', { said: refusal.message }));
    return !refusal && (isForced || !store.isScattered(steps, answers) || this.reset(input, true));
  }

  private async enterClock(input: Case): Promise<void> {
    const { clock, zone } = surroundingsOf(this.usual, input);
    const statement = `${setClock(clock, zone)}; SET TIME ZONE ${quotedText(zone)}`;
    if (statement !== this.clockSet) await this.client.query(statement);
    this.clockSet = statement;
  }

  /** The table that a case makes unavailable. */
  private failingTable({ fault }: Case): string | undefined {
    const isFailing = ({ index }: { index: number }): boolean => index === fault?.file;
    return this.store.tables.find(isFailing)?.shape.sql ?? this.kept?.tables.files.find(isFailing)?.stored.table.sql;
  }

  /** By the place of each file, what the port has left in its table. */
  private async read(): Promise<Map<number, Buffer>> {
    const { store, client } = this;
    const left = (await this.kept?.tables.read()) ?? new Map<number, Buffer>();
    if (store.tables.length === 0) return left;
    const { answers, refusal } = await runSteps(client, store.reading);
    const records = refusal ? [] : store.records(answers);
    for (const [at, own] of records.entries()) left.set(store.tables[at]?.index ?? -1, Buffer.concat(own));
    return left;
  }

  /** Has `port` run on a case, and adds the rows that it leaves. Undefined if the database does not take the case. */
  async around(input: Case, port: () => Promise<PortRun | undefined>): Promise<PortRun | undefined> {
    const { client, gateway } = this;
    if (!(await this.reset(input))) return undefined;
    await this.enterClock(input);
    const isHeld = await this.kept?.tables.load(input, surroundingsOf(this.usual, input).clock);
    if (isHeld === false) return undefined;
    const failing = this.failingTable(input);
    if (failing) await client.query(makeUnavailable(failing));
    const run = await port();
    await gateway.endCase();
    if (failing) await runSteps(client, makeAvailable(failing).map(step));
    const left = await this.read();
    // It stays the same object, by which the host knows what it reached.
    if (run) run.files = run.files.map((given, index) => left.get(index) ?? given);
    return run;
  }

  async close(): Promise<void> {
    await this.gateway.close();
    await this.client.end();
    await this.database.drop();
  }
}
