import { type Case, recordCount } from '../contracts/case.js';
import type { Execution } from '../contracts/execution.js';
import type { ProbedRun, RunLegacy, RunRequest } from '../contracts/feedback.js';
import { hasEnded } from '../contracts/observation.js';
import { Boundaries } from './boundaries.js';
import type { CaseSpace } from './case-space.js';
import { Corpus, type Entry } from './corpus.js';
import { Dialogues, waitsForCard } from './dialogues.js';
import { withFormsMended, withMissesFilled } from './follow-ups.js';
import type { Trace } from './solve-linear.js';
import { Frontier } from './steering/frontier.js';
import { type Follow, Path } from './steering/path.js';

export const BATCH = 64;
/** A longer case is solved for only if it is the first to take a branch. */
export const MAX_SOLVED_ROWS = 16;
const MAX_FOLLOW_UPS = 8;
/** The key in `unfinished` of a dialogue that no case has brought to its end. */
const WAITING = 'waiting';
/** A run that is stopped costs one case for so many of its probes. */
const WORK_A_CASE = 6000;

/** A limit takes long to reach, and a crash may take a new host. */
function costOf({ ending, work }: ProbedRun): number {
  if (ending === 'loop' || ending === 'output-limit') return 4 + Math.ceil(work / WORK_A_CASE);
  return ending === 'crash' ? 4 : 1;
}

function stopOf({ ending, place }: ProbedRun): string {
  return ending === 'crash' ? place : ending;
}

export interface ValidRun {
  readonly input: Case;
  readonly run: ProbedRun;
}

/** Runs the cases of a search, mends those that are not yet valid, and keeps what they show. */
export class CaseRunner {
  explored = 0;
  /** The cases that it has run, with a slow one counted as several. */
  effort = 0;
  /** Runs with the same number report the same events of a long loop. */
  sample = 0;
  readonly covered = new Set<number>();
  /** The branches that a valid case has taken, and then ended. */
  readonly reached = new Set<number>();
  /** After how many cases coverage rose, and to what. */
  readonly timeline: Execution['timeline'] = [];
  readonly corpus = new Corpus();
  readonly boundaries: Boundaries;
  readonly frontier: Frontier;
  /** The smallest valid case for each way and place in which the program fails to end. */
  readonly unfinished = new Map<string, ValidRun>();
  /** New entries whose operands have not been solved for. */
  readonly unsolved: Entry[] = [];
  /** Those of the new entries that were the first to take a branch. */
  readonly pioneers = new Set<Entry>();
  /** At a terminal, the same cases with those branches, until each has been continued. */
  readonly toContinue = new Map<Case, readonly number[]>();
  private readonly dialogues: Dialogues;

  constructor(
    private readonly space: CaseSpace,
    private readonly runLegacy: RunLegacy,
    public isLate: () => boolean,
  ) {
    this.boundaries = new Boundaries(space.model.sites);
    this.frontier = new Frontier(space.model, space.random);
    this.dialogues = new Dialogues(space);
  }

  /** In small batches where runs are slow, so that the deadline is kept. Past it, the rest are not run. */
  async execute(cases: readonly Case[], request: RunRequest): Promise<ProbedRun[]> {
    const runs: ProbedRun[] = [];
    while (runs.length < cases.length && (this.explored === 0 || !this.isLate())) {
      const size = this.effort > 2 * this.explored || this.explored === 0 ? 2 : BATCH;
      for (const run of await this.runLegacy(cases.slice(runs.length, runs.length + size), request)) {
        runs.push(run);
        this.explored += 1;
        this.effort += costOf(run);
        for (const branch of run.branches) this.covered.add(branch);
        if (this.covered.size > (this.timeline.at(-1)?.branches ?? 0))
          this.timeline.push({ cases: this.explored, branches: this.covered.size });
      }
    }
    return runs;
  }

  private keep({ input, run }: ValidRun): boolean {
    if (!hasEnded(run)) {
      const key = waitsForCard(run) ? WAITING : stopOf(run);
      if (key === WAITING && this.reached.size > 0) return false;
      const known = this.unfinished.get(key);
      if (!known || recordCount(input) < recordCount(known.input)) this.unfinished.set(key, { input, run });
      return false;
    }
    this.unfinished.delete(WAITING);
    this.dialogues.noteEnded(input);
    this.frontier.add(input, run);
    this.boundaries.add(input, run);
    const entry = this.corpus.add(input, run);
    if (!entry) return false;
    if (entry.size <= MAX_SOLVED_ROWS) this.unsolved.push(entry);
    const fresh = run.branches.filter((branch) => !this.reached.has(branch));
    if (fresh.length > 0) this.pioneers.add(entry);
    if (fresh.length > 0 && this.space.model.online?.has_terminal) this.toContinue.set(input, fresh);
    for (const branch of run.branches) this.reached.add(branch);
    return true;
  }

  /** Runs cases and what they lead to. Returns the runs of the cases themselves, and every run that was valid. */
  async attempt(cases: readonly Case[], request: RunRequest = {}): Promise<{ first: ProbedRun[]; valid: ValidRun[] }> {
    const { space } = this;
    const valid: ValidRun[] = [];
    let first: ProbedRun[] | undefined;
    for (let [wave, depth] = [cases, 0]; wave.length > 0 && depth <= MAX_FOLLOW_UPS; depth += 1) {
      const runs = await this.execute(wave, depth === 0 ? request : { outputs: request.outputs });
      first ??= runs;
      wave = wave.flatMap((input, index) => {
        const run = runs[index];
        if (!run || run.refused) return [];
        const misfits = space.forms.check(input, run);
        if (misfits.length > 0) {
          const mended = withFormsMended(space, input, misfits);
          this.dialogues.noteMended(input, mended);
          return [mended];
        }
        valid.push({ input, run });
        const isNew = this.keep({ input, run });
        if (waitsForCard(run)) return this.dialogues.finish(input) ?? [];
        const odds = isNew ? 1 : run.ending === 'abend' ? 0.7 : 0.15;
        const wantsMore = run.misses.length > 0 && space.random.chance(odds);
        return (wantsMore && withMissesFilled(space, input, run, this.corpus.pick(space.random)?.input)) || [];
      });
    }
    return { first: first ?? [], valid };
  }

  readonly trace: Trace = async (cases) =>
    (await this.attempt(cases, { trace: true, sample: this.sample })).first.map(({ events }) => events);

  /** For cases that are too large to be kept or mended. */
  readonly followLarge: Follow = async (cases) => {
    const runs = await this.runLegacy(cases, { trace: true, sample: this.sample });
    return cases.map((input, at) => {
      const run = runs[at];
      const isSound = run && !run.refused && !run.doubt && hasEnded(run) && this.space.forms.fit(input, run);
      return isSound ? new Path(input, run) : undefined;
    });
  };

  /** A case that has to be mended first gets the path of the mended one. */
  readonly follow: Follow = async (cases) => {
    const request = { trace: true, sample: this.sample };
    const { first, valid } = await this.attempt(cases, request);
    const own = new Map(valid.map(({ input, run }) => [input, run]));
    const [only] = first;
    const needsMending = cases.length === 1 && only && (valid[0]?.run !== only || waitsForCard(only));
    const mended = needsMending ? valid.find(({ run }) => !waitsForCard(run))?.input : undefined;
    if (mended) return (await this.execute([mended], request)).map((run) => new Path(mended, run));
    return cases.map((input) => {
      const run = own.get(input);
      return run && new Path(input, run);
    });
  };
}
