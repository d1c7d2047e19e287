import type { Client } from 'pg';
import { PreparedSql } from '../../cobol/sql/prepared-sql.js';
import type { Case } from '../../contracts/case.js';
import type { SqlStatement } from '../../contracts/database.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { sha256 } from '../../system/hash.js';
import { setClock } from './frozen-sql.js';
import { type Answer, type Refusal, runSteps, type Step } from './pipeline.js';
import { createDatabase, type Database } from './server.js';
import { type SqlModel, TableStore } from './table-store.js';

export interface Outcome {
  readonly answers: readonly Answer[];
  readonly refusal?: Refusal;
  /** Stands for what the tables hold afterwards. */
  readonly state: string;
}

const MAX_REMEMBERED = 100_000;
/** Each text of a dynamic statement takes room in the server. Past this many, all are dropped. */
const MAX_TEXTS = 300;
const SETTINGS = { plan_cache_mode: 'force_generic_plan', statement_timeout: '20s', client_min_messages: 'notice' };
const CONVERTERS: Record<string, string> = {
  date: 'db2.date',
  'time without time zone': 'db2.time',
  'timestamp without time zone': 'db2.timestamp',
  text: '',
};
const step = (text: string): Step => ({ text });

/** How a statement is run: the parameters that must be dates or times are checked first, as a scan may never look at them. */
interface Plan {
  readonly name: string;
  steps(values: readonly (string | null)[]): Step[];
}

type Ask = (steps: readonly Step[]) => Promise<Omit<Outcome, 'state'>>;

/**
 * The COBOL's database. A case is one transaction that is never committed, in which the program's commits are savepoints.
 * The same rows and the same changes always give the same answers, so these are remembered, and steps are held back
 * until something is asked that is new.
 */
export class Db2Session {
  private readonly plans = new Map<SqlStatement, Plan>();
  /** For each query, a statement for each of its other orders. */
  private readonly reordered = new Map<SqlStatement, SqlStatement[]>();
  private planned = 0;
  /** By the id of the EXECUTE or the OPEN, and the text. Undefined for one that cannot be run. */
  private readonly texts = new Map<string, SqlStatement | undefined>();
  /** Steps that drop the plans of texts. They are sent with the rows of the next case. */
  private readonly obsolete: Step[] = [];
  private readonly remembered = new Map<string, Outcome>();
  private held: Step[] = [];
  /** The case, until its rows have been sent. */
  private unsent?: Case;
  private state = '';
  private states = 0;
  private readonly tableKeys = new Map<string, string>();
  /** Oldest first. The first is the last commit. */
  private savepoints: { readonly name: string; readonly state: string }[] = [];
  /** That of the case, where it is not the usual one. It is rolled back with the case's rows. */
  private ownClock?: string;

  private constructor(
    readonly store: TableStore,
    private readonly database: Database,
    private readonly client: Client,
    readonly dynamic: PreparedSql | undefined,
  ) {}

  static async open(model: SqlModel, clock: string, url?: string): Promise<Db2Session> {
    const [store, database] = [new TableStore(model, 'legacy'), await createDatabase(url)];
    const scans = { enable_indexscan: store.hasMisleadingIndex ? 'off' : 'on' };
    const client = database.client({ ...SETTINGS, ...scans, search_path: store.searchPath });
    const { statements, dynamic } = model.database;
    const session = new Db2Session(
      store,
      database,
      client,
      dynamic === undefined ? undefined : new PreparedSql(dynamic),
    );
    try {
      await session.client.connect();
      await store.install(session.client, clock);
      const ask: Ask = (steps) => runSteps(client, steps);
      for (const statement of statements) if (statement.text) await session.prepareWithOrders(statement, ask);
      await session.client.query('BEGIN');
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  private async prepareWithOrders(statement: SqlStatement, ask: Ask): Promise<void> {
    const { id, other_orders = [] } = statement;
    const others = other_orders.map((text, at) => ({ ...statement, id: `${id} order ${at}`, text }));
    this.reordered.set(statement, others);
    for (const one of [statement, ...others]) await this.prepare(one, ask);
  }

  /** Asks PostgreSQL what each text parameter stands for, and has it converted by Db2's rules. */
  private async prepare(statement: SqlStatement, ask: Ask): Promise<void> {
    const { text, inputs, constants, place } = statement;
    const name = `statement${this.planned++}`;
    const isText = (number: number): boolean =>
      number <= inputs.length + constants.length &&
      !text.includes(`$${number}::numeric`) &&
      !new RegExp(`\\(\\$${number}::(int|bigint|float8)\\)`).test(text);
    const typed = (convert: (number: number) => string | undefined): string =>
      text.replace(/"[^"]*"|\$(\d+)/g, (whole, number?: string) => {
        const converter = number && isText(Number(number)) ? convert(Number(number)) : undefined;
        return converter === undefined ? whole : `${converter}(${whole}::bpchar)`;
      });
    const asked = await ask([
      step(`PREPARE trial AS ${text}`),
      step("SELECT unnest(parameter_types)::text FROM pg_prepared_statements WHERE name = 'trial'"),
      step('DEALLOCATE trial'),
    ]);
    const types = asked.answers[1]?.rows.map(([type]) => type ?? '');
    const converterOf = (number: number): string | undefined => {
      const type = types?.[number - 1] ?? 'text';
      return /int|numeric|double/.test(type) ? 'db2.number' : CONVERTERS[type];
    };
    const checked = [...inputs, ...constants].flatMap((_, at) => (isText(at + 1) && converterOf(at + 1) ? [at] : []));
    const checks = checked.map((at, index) => `${converterOf(at + 1)}($${index + 1}::bpchar)`);
    const { refusal } = await ask([
      step(`PREPARE ${name} AS ${typed(converterOf)}`),
      step(`PREPARE check_${name} AS SELECT ${checks.join(', ')}`),
    ]);
    if (refusal)
      throw new UserError(reason('postgres-refuses-statement', { place, said: (asked.refusal ?? refusal).message }));
    const steps: Plan['steps'] = (values) => [
      ...(checked.length > 0 ? [{ name: `check_${name}`, values: checked.map((at) => values[at] ?? null) }] : []),
      { name, values },
    ];
    this.plans.set(statement, { name, steps });
  }

  /** The statement that an EXECUTE or an OPEN runs with a text. Undefined if that cannot be run. */
  async statementAt(site: SqlStatement, text: string): Promise<SqlStatement | undefined> {
    const key = `${site.id} ${text}`;
    if (this.texts.has(key)) return this.texts.get(key);
    let statement = this.dynamic?.statementAt(site, text);
    try {
      if (statement?.text) await this.prepareWithOrders(statement, (steps) => this.attempt(steps));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (statement) this.drop(statement);
      statement = undefined;
    }
    this.texts.set(key, statement);
    return statement;
  }

  private drop(statement: SqlStatement): void {
    for (const one of [statement, ...this.ordersOf(statement)]) {
      const name = this.plans.get(one)?.name;
      if (name) this.obsolete.push(step(`DEALLOCATE ${name}`), step(`DEALLOCATE check_${name}`));
      this.plans.delete(one);
    }
    this.reordered.delete(statement);
  }

  private async send(steps: readonly Step[]): Promise<Omit<Outcome, 'state'>> {
    const { store, unsent, held } = this;
    [this.unsent, this.held] = [undefined, []];
    for (let isForced = false; ; isForced = true) {
      const renewal = unsent
        ? [
            step('ROLLBACK'),
            step('BEGIN'),
            ...this.obsolete.splice(0),
            ...store.renewal(isForced),
            step('COMMIT AND CHAIN'),
          ]
        : [];
      const clock = unsent && this.ownClock ? [step(setClock(this.ownClock))] : [];
      const before = [...renewal, ...clock, ...(unsent ? store.filling(unsent) : []), ...held];
      const { answers, refusal } = await runSteps(this.client, [...before, ...steps]);
      if (!isForced && store.isScattered(before, answers)) continue;
      if (refusal && steps.length > 0 && answers.length < before.length)
        throw new Error(`PostgreSQL refused what it took before: ${refusal.message}`);
      return { answers: answers.slice(before.length), refusal };
    }
  }

  /** Sends steps within a case. If one is refused, the transaction is left as it was. */
  private async attempt(steps: readonly Step[]): Promise<Omit<Outcome, 'state'>> {
    const { answers, refusal } = await this.send([step('SAVEPOINT one'), ...steps, step('RELEASE one')]);
    // A transaction that has failed takes nothing else until this is done.
    if (refusal) this.held.push(step('ROLLBACK TO one'), step('RELEASE one'));
    return { answers: answers.slice(1), refusal };
  }

  private async remember(key: string, ask: () => Promise<Omit<Outcome, 'state'>>): Promise<Outcome> {
    const known = this.remembered.get(key);
    if (known) return known;
    const outcome = { ...(await ask()), state: String(++this.states) };
    if (this.remembered.size >= MAX_REMEMBERED) this.remembered.clear();
    // A sequence moves on whatever is rolled back, so with one, no answer can be used again.
    if (!this.store.hasCounters) this.remembered.set(key, outcome);
    return outcome;
  }

  /** Starts a case. Returns why the database does not take its rows, if it does not. */
  async begin(input: Case): Promise<string | undefined> {
    if (this.texts.size > MAX_TEXTS) {
      for (const statement of this.texts.values()) if (statement) this.drop(statement);
      this.texts.clear();
    }
    for (const { index, file } of this.store.tables)
      this.tableKeys.set(
        file.dd,
        sha256((input.files[index] ?? []).map(({ bytes }) => bytes.toString('latin1')).join('')).slice(0, 24),
      );
    this.ownClock = input.surroundings?.clock;
    [this.unsent, this.held] = [input, [step('SAVEPOINT s0')]];
    const { refusal, state } = await this.remember([this.ownClock, ...this.tableKeys.values()].join(), () =>
      this.send([]),
    );
    [this.state, this.savepoints] = [state, [{ name: '', state }]];
    return refusal?.message;
  }

  /** Runs a query or a change. One that is refused leaves the transaction as it was. */
  async execute(
    statement: SqlStatement,
    values: readonly (string | null)[],
  ): Promise<{ answer?: Answer; refusal?: Refusal }> {
    const { verb, changes, tables } = statement;
    const plan = this.plans.get(statement);
    const isSteady = !changes && !this.store.tables.some(({ file }) => file.output && tables.includes(file.dd));
    const key = `${isSteady ? tables.map((dd) => this.tableKeys.get(dd)) : this.state} ${this.ownClock} ${plan?.name} ${JSON.stringify(values)}`;
    const steps = plan?.steps(values) ?? [];
    let isSent = false;
    const { answers, refusal, state } = await this.remember(key, () => {
      isSent = true;
      return this.attempt(steps);
    });
    const answer = refusal ? undefined : answers[steps.length - 1];
    // The query of a change may give no row though some were changed.
    if (changes && answer && (answer.count > 0 || verb !== 'change')) {
      this.state = state;
      if (!isSent) this.held.push(...steps.slice(-1));
    }
    return { answer, refusal };
  }

  /** A query with each of its other orders. */
  ordersOf(statement: SqlStatement): readonly SqlStatement[] {
    return this.reordered.get(statement) ?? [];
  }

  /** The answers to a query in other orders that Db2 may give its rows. */
  async inOtherOrders(statement: SqlStatement, values: readonly (string | null)[]): Promise<Answer[]> {
    const answers: Answer[] = [];
    for (const other of this.ordersOf(statement)) {
      const { answer } = await this.execute(other, values);
      if (answer) answers.push(answer);
    }
    return answers;
  }

  private placeOf(name: string): number {
    return this.savepoints.findLastIndex((savepoint) => savepoint.name === name);
  }

  commit(): void {
    if (this.state !== this.savepoints[0]?.state || this.savepoints.length > 1)
      this.held.push(step('RELEASE s0'), step('SAVEPOINT s0'));
    this.savepoints = [{ name: '', state: this.state }];
  }

  savepoint(name: string): void {
    this.held.push(step(`SAVEPOINT s${this.savepoints.push({ name, state: this.state }) - 1}`));
  }

  /** To a savepoint, or with none, to the last commit. Returns whether there is one of that name. */
  rollBack(name = ''): boolean {
    const at = this.placeOf(name);
    const savepoint = this.savepoints[at];
    if (!savepoint) return false;
    if (savepoint.state !== this.state || this.savepoints.length > 1) this.held.push(step(`ROLLBACK TO s${at}`));
    [this.state, this.savepoints.length] = [savepoint.state, at + 1];
    return true;
  }

  release(name: string): boolean {
    const at = this.placeOf(name);
    if (at < 1) return false;
    this.held.push(step(`RELEASE s${at}`));
    this.savepoints.length = at;
    return true;
  }

  /** The records of each table as they stand. */
  async records(): Promise<Buffer[][]> {
    const { answers } = await this.remember(`${this.state} rows`, () => this.send(this.store.reading));
    return this.store.records(answers);
  }

  async close(): Promise<void> {
    await this.client.end();
    await this.database.drop();
  }
}
