import { type Case, recordCount, withFiles } from '../contracts/case.js';
import type { Execution } from '../contracts/execution.js';
import type { ProbedRun, RunLegacy, RunRequest, TraceEvent } from '../contracts/feedback.js';
import { hasEnded } from '../contracts/observation.js';
import { Boundaries } from './boundaries.js';
import type { CaseSpace } from './case-space.js';
import { OperandCopier } from './copy-operands.js';
import { Corpus, type Entry } from './corpus.js';
import { Dialogues, waitsForCard } from './dialogues.js';
import { withFormsMended, withMissesFilled } from './follow-ups.js';
import { BalanceKeeper } from './keep-balances.js';
import { Mutator } from './mutator.js';
import { GuardSolver } from './solve-guards.js';
import { LinearSolver } from './solve-linear.js';
import { Frontier } from './steering/frontier.js';
import { Origins } from './steering/origins.js';
import type { Follow } from './steering/path.js';
import { Path } from './steering/path.js';
import { FrontierPusher } from './steering/push-frontier.js';

const BATCH = 64;
const MAX_FOLLOW_UPS = 8;
/** Past this many cases, the search ends as soon as it is not gaining. */
const MAX_CASES = 400_000;
/** Each site is solved for in this many cases, and ever more seldom after that. */
const SOLVES_A_SITE = 6;
/** A longer case is solved for only if it is the first to take a branch. */
const MAX_SOLVED_ROWS = 16;
/** While branches are still unreached, the search goes on for this many stretches with no progress. */
const PATIENCE = 3;
const LEAST_STRETCH = 400;
const CASES_A_PAIR = 6;
const MAX_GUARDS = 40;
/** The key in `unfinished` of a dialogue that no case has brought to its end. */
const WAITING = 'waiting';
/** The share of mutations whose totals are put back in balance. The rest try the checks themselves. */
const BALANCED_SHARE = 0.5;
const MAX_OCCURRENCES = 24;
const MAX_HALVES = 3;
const BOUNDARY_TRIES = 16;
const OVERFLOW_TRIES = 3;
/** Statuses for the fault lane: a failure of the device, and others that programs often single out. 97 and 4 succeed. */
const FAULTS = [30, 92, 23, 10, 35, 22, 97, 4];
const MAX_FAULTED_OPERATIONS = 120;
/** Branches that have been tried in vain get this share of the cases, and all cases in which boundaries are solved for this. */
const SHARES = { retries: 0.35, solving: 0.5 };
/** With this many on the frontier, each would get too few tries from that share. */
const WIDE_FRONTIER = { branches: 100, retries: 0.75 };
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

/**
 * Whether a search is still finding things, by the cases that it has run and the count at its last gain. It is not, once
 * a whole stretch or the last third of its cases has shown nothing.
 */
export function isGaining(cases: number, lastGain: number, stretch: number): boolean {
  return cases - lastGain < Math.min(stretch, cases / 3);
}

/** This many cases with next to nothing new end a search. */
function stretchFor(branches: number): number {
  return Math.min(10_000, 1000 + 150 * branches);
}

/**
 * With every branch taken, a search that soon found all that it could has settled once it has run as long again. That
 * holds only for a small program, since a defect may need any two of its branches together.
 */
export function hasSettled(cases: number, lastGain: number, branches: number): boolean {
  const least = Math.max(LEAST_STRETCH, CASES_A_PAIR * branches ** 2);
  return cases - lastGain >= Math.min(stretchFor(branches), Math.max(least, lastGain));
}

export interface ValidRun {
  readonly input: Case;
  readonly run: ProbedRun;
}

/** The guided search over one program. Everything but the deadline is counted in cases, so that a seed repeats. */
export class Explorer {
  explored = 0;
  readonly covered = new Set<number>();
  /** After how many cases coverage rose, and to what. */
  readonly timeline: Execution['timeline'] = [];
  readonly corpus = new Corpus();
  readonly boundaries: Boundaries;
  /** The smallest valid case for each way and place in which the program fails to end. */
  readonly unfinished = new Map<string, ValidRun>();
  readonly refuted: Execution['refuted'] = [];
  private effort = 0;
  private mark = { effort: 0, progress: 0, reached: 0 };
  private readonly consulted = new Set<number>();
  private readonly examined = new Set<number>();
  private readonly mutator: Mutator;
  private readonly balances: BalanceKeeper;
  private readonly origins: Origins;
  private readonly frontier: Frontier;
  private readonly dialogues: Dialogues;
  private sample = 0;
  private readonly unsolved: Entry[] = [];
  private readonly solves: number[] = [];
  private readonly reached = new Set<number>();
  private readonly pioneers = new Set<Entry>();

  constructor(
    private readonly space: CaseSpace,
    private readonly runLegacy: RunLegacy,
    private isLate: () => boolean,
  ) {
    this.origins = new Origins(space);
    this.boundaries = new Boundaries(space.model.sites);
    this.frontier = new Frontier(space.model, space.random);
    this.dialogues = new Dialogues(space);
    this.balances = new BalanceKeeper(space, this.origins, this.trace);
    this.mutator = new Mutator(space, () => this.corpus.pick(space.random)?.input);
  }

  /** In small batches where runs are slow, so that the deadline is kept. Past it, the rest are not run. */
  private async execute(cases: readonly Case[], request: RunRequest): Promise<ProbedRun[]> {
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
    if (run.branches.some((branch) => !this.reached.has(branch))) this.pioneers.add(entry);
    for (const branch of run.branches) this.reached.add(branch);
    return true;
  }

  /** Runs cases and what they lead to. Returns the runs of the cases themselves, and every run that was valid. */
  private async attempt(
    cases: readonly Case[],
    request: RunRequest = {},
  ): Promise<{ first: ProbedRun[]; valid: ValidRun[] }> {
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

  private trace = async (cases: readonly Case[]): Promise<(readonly TraceEvent[])[]> =>
    (await this.attempt(cases, { trace: true, sample: this.sample })).first.map(({ events }) => events);

  /** A case that has to be mended first gets the path of the mended one. */
  private follow: Follow = async (cases) => {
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

  /** One event of each site that is still worth solving for. A case that broke new ground has all of its sites solved. */
  private choose(events: readonly TraceEvent[], isPioneer: boolean): TraceEvent[] {
    const { random } = this.space;
    const groups = new Map<number, TraceEvent[]>();
    for (const event of events) {
      const key = 2 * event.site + Number(event.wrapped);
      if (!groups.get(key)?.push(event)) groups.set(key, [event]);
    }
    const solved = (key: number): number => this.solves[key] ?? 0;
    const wanted = [...groups].filter(([key]) =>
      random.chance((isPioneer ? 4 : 1) * (SOLVES_A_SITE / (solved(key) + 1)) ** 2),
    );
    const fresh = random.sample(wanted, wanted.length).sort(([a], [b]) => solved(a) - solved(b));
    return fresh.slice(0, MAX_OCCURRENCES).flatMap(([key, group]) => {
      this.solves[key] = solved(key) + 1;
      // A site in a loop over a table meets another entry each time.
      return random.sample(group, solved(key) <= 2 ? 8 : 1);
    });
  }

  private async solve(entry: Entry): Promise<void> {
    const [events = []] = await this.trace([entry.input]);
    const chosen = this.choose(events, this.pioneers.delete(entry));
    if (chosen.length === 0) return;
    const copier = new OperandCopier(this.space, this.origins, entry.input);
    await this.attempt(chosen.flatMap((event) => copier.candidates(event)));
    const numeric = chosen.filter((event) => event.values[0]?.kind === 'number');
    if (numeric.length > 0)
      await this.attempt(await new LinearSolver(this.space, entry.input, this.trace).solve(events, numeric));
  }

  /** A mutation of each of these cases, or of this many from the corpus. */
  async offspring(of: readonly Case[] | number): Promise<Case[]> {
    const { space, corpus } = this;
    const parents =
      typeof of === 'number'
        ? Array.from({ length: of }, () => corpus.pick(space.random)?.input ?? space.settle([]))
        : of;
    const family = parents.map((parent) => ({ parent, child: this.mutator.mutate(parent) }));
    const mended = family.filter(
      ({ child }) => recordCount(child) <= MAX_SOLVED_ROWS && space.random.chance(BALANCED_SHARE),
    );
    return [
      ...family.filter((member) => !mended.includes(member)).map(({ child }) => child),
      ...(await this.balances.mend(mended)),
    ];
  }

  /** These cases, each with many other amounts. */
  otherAmounts(bases: readonly Case[]): Case[] {
    return bases.map((base) => this.mutator.otherAmounts(base));
  }

  /** These cases, each with a few other amounts, and with its totals still in balance. */
  balancedAmounts(bases: readonly Case[]): Promise<Case[]> {
    return this.balances.mend(bases.map((parent) => ({ parent, child: this.mutator.fewOtherAmounts(parent) })));
  }

  /** Cases like this one in which a rounded result lies exactly on a half, or at the end of its picture. */
  async onHalves(base: Case): Promise<Case[]> {
    const { model, random } = this.space;
    const [events = []] = await this.trace([base]);
    const rounded = events.filter(({ site }) => {
      const own = model.sites[site];
      return own?.kind === 'result' && own.rounded;
    });
    if (rounded.length === 0) return [];
    return new LinearSolver(this.space, base, this.trace).solve(events, random.sample(rounded, MAX_HALVES));
  }

  /** The branches that a valid case may reach, and that none has. */
  private get unreached(): number[] {
    const refuted = new Set(this.refuted.map(({ branch }) => branch));
    return this.space.model.branches.flatMap(({ reach }, branch) =>
      reach === 'open' && !this.reached.has(branch) && !refuted.has(branch) ? [branch] : [],
    );
  }

  /** Hands the branches that mutation has not cracked to Z3, each once. Returns whether that reached any. */
  private async consultSolver(): Promise<boolean> {
    const solver = new GuardSolver(this.space);
    const before = this.reached.size;
    const hasNeighbour = (branch: number): boolean => this.reached.has(branch - 1) || this.reached.has(branch + 1);
    const wanted = this.unreached.filter(
      (branch) => !this.examined.has(branch) || (!this.consulted.has(branch) && hasNeighbour(branch)),
    );
    const entries = wanted.length === 0 ? [] : this.corpus.entries();
    for (const branch of wanted.slice(0, MAX_GUARDS)) {
      if (this.isLate()) break;
      const refutation = this.examined.has(branch) ? undefined : await solver.refute(branch);
      this.examined.add(branch);
      if (refutation) this.refuted.push(refutation);
      if (refutation) this.frontier.drop(branch);
      // A branch's neighbours in number are most often the other outcomes of its decision.
      const near = entries.filter(({ branches }) => branches.some((other) => Math.abs(other - branch) === 1));
      if (refutation || near.length === 0) continue;
      this.consulted.add(branch);
      await this.attempt(
        await solver.crack(
          branch,
          this.space.random.sample(near, 6).map(({ input }) => input),
        ),
      );
    }
    return this.reached.size > before;
  }

  private get stretch(): number {
    return this.space.inputs.length === 0 ? 0 : stretchFor(this.space.model.branches.length);
  }

  get isGaining(): boolean {
    return this.effort === 0 || isGaining(this.effort, this.mark.effort, this.stretch);
  }

  private markGain(): void {
    this.mark = { effort: this.effort, progress: this.corpus.progress, reached: this.reached.size };
  }

  /** Steers towards the branches that have not been tried yet. Then it retries, solves and mutates, each for its share. */
  private async work(pusher: FrontierPusher, spent: Record<'retries' | 'solving' | 'mutating', number>): Promise<void> {
    const before = this.effort;
    const total = spent.retries + spent.solving + spent.mutating;
    const next = this.frontier.next();
    this.sample = this.space.random.below(1 << 20);
    const { retries } = this.frontier.size > WIDE_FRONTIER.branches ? WIDE_FRONTIER : SHARES;
    if (next && (next.tries === 0 || spent.retries < retries * total)) {
      await pusher.push(next);
      if (next.tries > 0) spent.retries += this.effort - before;
      return;
    }
    const maySolve = spent.solving < SHARES.solving * (total - spent.retries);
    const entry = maySolve ? (this.pioneers.values().next().value ?? this.unsolved.pop()) : undefined;
    if (entry) await this.solve(entry);
    else await this.attempt(await this.offspring(BATCH));
    spent[entry ? 'solving' : 'mutating'] += this.effort - before;
  }

  /** A port may have `>=` for `>`, so no search ends before it has tried for each boundary that it has not met. */
  private async meetBoundaries(pusher: FrontierPusher): Promise<void> {
    for (let tries = 0; tries < BOUNDARY_TRIES; tries += 1) {
      for (const site of this.boundaries.unmet)
        if (!this.isLate() && !this.boundaries.isMet(site)) await pusher.pushBoundary(site, tries);
      for (const [site, input] of tries < OVERFLOW_TRIES ? [...this.boundaries.afterOverflow] : [])
        if (!this.isLate()) await pusher.pushAfterOverflow(site, input, tries);
    }
  }

  /** Searches from these cases until a long stretch has shown next to nothing new. */
  async explore(seeds: readonly Case[], report: () => void): Promise<Execution['stop']> {
    await this.attempt(seeds);
    const { space, frontier, origins, mutator } = this;
    const pusher = new FrontierPusher({ space, frontier, origins, mutator }, this.follow);
    const stop = await this.exploreBranches(pusher, report);
    await this.meetBoundaries(pusher);
    return stop;
  }

  private async exploreBranches(pusher: FrontierPusher, report: () => void): Promise<Execution['stop']> {
    const { stretch } = this;
    this.markGain();
    const spent = { retries: 0, solving: 0, mutating: 0 };
    while (!this.isLate()) {
      const { mark } = this;
      if (this.effort >= MAX_CASES && !this.isGaining) return 'case-limit';
      const isSettled = stretch === 0 || hasSettled(this.effort, mark.effort, this.space.model.branches.length);
      if (isSettled && this.unreached.length === 0) return 'goals-met';
      if (this.effort - mark.effort >= stretch && !(await this.consultSolver())) {
        if (this.unreached.length === 0) return 'goals-met';
        if (this.effort - mark.effort >= PATIENCE * stretch) return 'no-progress';
      }
      await this.work(pusher, spent);
      if (this.corpus.progress > mark.progress * 1.02 || this.reached.size > mark.reached) this.markGain();
      report();
    }
    return 'budget';
  }

  /** Makes each file operation of the covering cases fail in turn, which reaches the error handling. */
  async injectFaults(isLate: () => boolean): Promise<void> {
    this.isLate = isLate;
    const { branches } = this.space.model;
    const isDone = (): boolean => branches.every(({ reach }, branch) => reach === 'dead' || this.covered.has(branch));
    const cover = this.corpus.cover();
    for (const status of [...(this.space.model.database?.codes ?? []), ...FAULTS]) {
      for (const { input, operations } of cover) {
        const faulted = Array.from({ length: operations }, (_, index) => ({
          ...input,
          fault: { operation: index + 1, status },
        }));
        if (!isDone()) await this.execute(this.space.random.sample(faulted, MAX_FAULTED_OPERATIONS), {});
      }
    }
  }

  /**
   * Runs cases for their outputs, whatever the time: these, or this many new ones that need add no coverage. `valid` has
   * those that can be compared, and the cases that they led to.
   */
  async observe(cases: readonly Case[] | number): Promise<{ inputs: Case[]; first: ProbedRun[]; valid: ValidRun[] }> {
    this.isLate = () => false;
    const inputs =
      typeof cases === 'number'
        ? await this.offspring(cases)
        : cases.map((one) => withFiles(one, this.space.settle(one.files).files));
    const { first, valid } = await this.attempt(inputs, { outputs: true });
    return { inputs, first, valid: valid.filter(({ run }) => hasEnded(run)) };
  }
}
