import type { Case } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { RunLegacy } from '../../contracts/feedback.js';
import type { LegacyRun, PortRun } from '../../contracts/observation.js';
import { type OnlineModel, REPLIES, REQUESTS } from '../../contracts/online.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { RecordStyle } from '../../records/style.js';
import { SPELT } from '../../resources/conversation/request-lines.js';
import { readTurns, type Turn } from '../legacy/turns.js';
import { AreaReply } from './area-reply.js';
import { type PortReply, portReplies, type ReadRecord } from './port-replies.js';
import { ScreenReply } from './screen-reply.js';

export type RunCases = (cases: readonly Case[]) => Promise<(PortRun | undefined)[]>;
type Model = Pick<ProgramModel, 'files'>;

/** The case with each request as the COBOL's terminal sent it. A program with no terminal has its requests as they are. */
export function asSent(input: Case, { files }: Model, turns: readonly Turn[]): Case {
  const lines = turns.flatMap(({ sent }) =>
    sent ? [{ bytes: Buffer.from(JSON.stringify(sent)), layout: SPELT }] : [],
  );
  if (lines.length === 0) return input;
  return { ...input, files: input.files.map((rows, index) => (files[index]?.dd === REQUESTS ? lines : rows)) };
}

/** Stands between an online program's cases and its port: it gives the requests their form, and reads the replies back. */
export class Conversations {
  private readonly requests: number;
  private readonly replies: number;
  private readonly reader?: ScreenReply | AreaReply;
  private readonly expected = new WeakMap<Case, { run: LegacyRun; turns: Turn[] }>();

  constructor(
    private readonly model: Model,
    private readonly online: OnlineModel,
    private readonly target: TargetConfig,
    private readonly style: RecordStyle,
    private readonly runLegacy: RunLegacy,
  ) {
    this.requests = model.files.findIndex(({ dd }) => dd === REQUESTS);
    this.replies = model.files.findIndex(({ dd }) => dd === REPLIES);
    const [requests, replies] = [model.files[this.requests], model.files[this.replies]];
    const [layout] = replies?.written_layouts ?? [];
    if (requests && replies && layout)
      this.reader = online.has_terminal
        ? new ScreenReply(layout, style)
        : new AreaReply(requests, replies, target, style);
  }

  /** What a user can type, and what then stands in each field, depends on the screens before. The COBOL shows those. */
  private async toPort(cases: readonly Case[]): Promise<readonly Case[]> {
    if (!this.online.has_terminal) return cases;
    const runs = await this.runLegacy(cases, { outputs: true, features: false });
    return cases.map((input, at) => {
      const run = runs[at];
      const turns = readTurns(run?.turns ?? [], this.online, this.style.encoding);
      const sent = { ...asSent(input, this.model, turns) };
      if (run) this.expected.set(sent, { run, turns });
      return sent;
    });
  }

  /** Gives a run the records of its replies. It is changed in place, since drivers know their runs by identity. */
  private fromPort(sent: Case, run: PortRun): void {
    const { reader } = this;
    const expected = this.expected.get(sent);
    const read = (reply: PortReply, at: number): ReadRecord | undefined =>
      reader instanceof ScreenReply
        ? reader.read(reply, { record: expected?.run.files[this.replies]?.records[at], turn: expected?.turns[at] })
        : reader?.read(reply, sent.files[this.requests]?.[at]);
    if (run.ending !== 'exit') return;
    const records = portReplies(run.stdout, this.target.http).flatMap((reply, at) => read(reply, at) ?? []);
    run.files[this.replies] = Buffer.concat(records.map(({ record }) => record));
    run.replies = {
      paths: {},
      unfit: records.flatMap(({ unfit }, at) => unfit.map((one) => ({ ...one, record: at + 1 }))),
    };
  }

  /** Has `run` give the cases to the port. */
  async hold(cases: readonly Case[], run: RunCases): ReturnType<RunCases> {
    const sent = await this.toPort(cases);
    const runs = await run(sent);
    for (const [at, input] of sent.entries()) if (runs[at]) this.fromPort(input, runs[at]);
    return runs;
  }
}
