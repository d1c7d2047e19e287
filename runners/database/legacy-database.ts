import type { Case } from '../../contracts/case.js';
import type { SqlStatement } from '../../contracts/database.js';
import type { ProbedRun } from '../../contracts/feedback.js';
import { hasEnded } from '../../contracts/observation.js';
import { english, reason } from '../../contracts/reason.js';
import { entryOf } from '../../contracts/register/register.js';
import type { RecordStyle } from '../../records/style.js';
import { WireReader, WireWriter } from '../wire.js';
import { Db2Session } from './db2-session.js';
import { HostStorage } from './host-values.js';
import { SqlFeedback } from './sql-feedback.js';
import { SqlRun } from './sql-run.js';
import type { SqlModel } from './table-store.js';
import { type Alternative, haveSameResults, Uncertainty } from './uncertainty.js';

/** The first word of a message from the host. Those below are its answers to cases. See cobol-host/sql.c. */
const [STATEMENT, END, SYNCPOINT] = [2, 3, 4];
/** A loop is found by counting statements. This many stand for a second. */
const STATEMENTS_A_SECOND = 3000;

/** Gives the reply to a message of the host, or undefined if the message is its answer to the case. */
export type Replier = (message: Buffer) => Promise<Buffer | undefined>;

/** Runs the program on one case. */
type Host = (reply: Replier) => Promise<ProbedRun[]>;

interface Serving {
  readonly seconds: number;
  /** Whether the run may be compared with a port's, so that it must say what Db2 leaves open in it. */
  readonly triesLeeway: boolean;
}

/** Answers the SQL of the COBOL, in whichever of its builds, one case at a time. */
export class LegacyDatabase {
  private session?: Promise<Db2Session>;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly statements: ReadonlyMap<string, SqlStatement>;
  private recording?: Buffer[];

  constructor(
    private readonly model: SqlModel,
    private readonly setting: { readonly clock: string; readonly url?: string; readonly style: RecordStyle },
  ) {
    this.statements = new Map(model.database.statements.map((statement) => [statement.id, statement]));
  }

  open(): Promise<Db2Session> {
    this.session ??= Db2Session.open(this.model, this.setting.clock, this.setting.url);
    return this.session;
  }

  private replier(run: SqlRun, seconds: number, recording?: Buffer[]): Replier {
    let left = seconds * STATEMENTS_A_SECOND;
    return async (message) => {
      const [wire, reply] = [new WireReader(message), new WireWriter(512)];
      const kind = wire.word();
      if (kind === END) {
        for (const records of await run.finish(wire.word() === 1)) reply.list(records);
      } else if (kind === SYNCPOINT) {
        run.syncpoint({ commits: wire.word() === 1, endsTask: wire.word() === 1 });
        reply.word(0);
      } else if (kind === STATEMENT) {
        const [isFaulted, statement] = [wire.word() === 1, this.statements.get(wire.text())];
        const storage = new HostStorage(
          Array.from({ length: wire.word() }, () => wire.bytes()),
          this.setting.style,
        );
        if (!statement) throw new Error('The COBOL runs an SQL statement that its model does not have');
        await run.run(statement, storage, isFaulted);
        left -= 1;
        reply.word(left < 0).word(storage.patches.length);
        for (const { field, bytes } of storage.patches) reply.word(field.argument).word(field.offset).bytes(bytes);
        reply.word(statement.verb === 'fetch');
      } else return undefined;
      const framed = new WireWriter(0).bytes(reply.finish()).finish();
      recording?.push(framed);
      return framed;
    };
  }

  /** The first of Db2's other ways under which the case has other results. */
  private async firstThatMatters(
    alternatives: readonly Alternative[],
    usual: ProbedRun,
    again: (uncertainty: Uncertainty) => Promise<ProbedRun[]>,
  ): Promise<ProbedRun['doubt']> {
    for (const alternative of alternatives) {
      const [other] = await again(new Uncertainty(true, alternative));
      if (!other || !haveSameResults(usual, other)) return { kind: alternative.kind, place: alternative.place };
    }
    return undefined;
  }

  private async runCase(input: Case, { seconds, triesLeeway }: Serving, host: Host): Promise<ProbedRun[]> {
    const session = await this.open();
    const refusal = await session.begin(input);
    if (refusal !== undefined) {
      const nothing = {
        branches: [],
        features: [],
        decisions: [],
        mutants: [],
        views: [],
        misses: [],
        events: [],
        spans: [],
      };
      const files = this.model.files.map(() => ({ records: [], advancing: [] }));
      const why = reason('database-refuses-rows', { said: refusal });
      return [
        {
          ...nothing,
          ending: 'crash',
          code: 0,
          message: english(why),
          coded_message: why,
          place: '',
          stdout: Buffer.alloc(0),
          files,
          operations: 0,
          work: 0,
          refused: true,
        },
      ];
    }
    const feedback = new SqlFeedback(session.store.tables, input);
    const uncertainty = new Uncertainty(triesLeeway);
    const [run] = await host(this.replier(new SqlRun(session, input, feedback, uncertainty), seconds, this.recording));
    if (!run) return [];
    const results = {
      ...run,
      features: [...run.features, ...feedback.features],
      misses: [...run.misses, ...feedback.misses],
    };
    if (this.model.dialect?.platform !== 'zos') return [results];
    const again = async (other: Uncertainty): Promise<ProbedRun[]> => {
      await session.begin(input);
      const unconfirmed = new SqlFeedback(session.store.tables, input);
      return host(this.replier(new SqlRun(session, input, unconfirmed, other), seconds));
    };
    const open = hasEnded(run) ? uncertainty.alternatives : [];
    const undefinedWays = open.filter(({ kind }) => !entryOf(kind)?.isLeeway);
    const allowedWays = open.filter(({ kind }) => triesLeeway && entryOf(kind)?.isLeeway);
    const doubt = run.doubt ?? uncertainty.doubt ?? (await this.firstThatMatters(undefinedWays, run, again));
    const leeway = doubt ? undefined : await this.firstThatMatters(allowedWays, run, again);
    const met = [doubt, leeway].flatMap((one) => one?.kind ?? []);
    const reached = [...new Set([...(run.reached ?? []), ...uncertainty.reached, ...met])];
    return [{ ...results, doubt, leeway, reached }];
  }

  /** Gives the tables a case's rows, and has `host` run the program on it. */
  serve(input: Case, serving: Serving, host: Host): Promise<ProbedRun[]> {
    const work = (): Promise<ProbedRun[]> => this.runCase(input, serving, host);
    const done = this.queue.then(work, work);
    this.queue = done;
    return done;
  }

  /** Every reply that is given during `work`. */
  async record(work: () => Promise<unknown>): Promise<Buffer> {
    const replies: Buffer[] = [];
    this.recording = replies;
    await work().finally(() => {
      this.recording = undefined;
    });
    return Buffer.concat(replies);
  }

  async close(): Promise<void> {
    const session = await this.session?.catch(() => undefined);
    this.session = undefined;
    await session?.close();
  }
}
