import { type Case, recordCount, withFiles } from '../contracts/case.js';
import type { Execution } from '../contracts/execution.js';
import type { ProbedRun, RunLegacy } from '../contracts/feedback.js';
import { hasEnded } from '../contracts/observation.js';
import type { Boundaries } from './boundaries.js';
import { BATCH, CaseRunner, MAX_SOLVED_ROWS, type ValidRun } from './case-runner.js';
import type { CaseSpace } from './case-space.js';
import type { Corpus } from './corpus.js';
import { dialsOf, withDialAt } from './dials.js';
import { Draft } from './draft.js';
import { BalanceKeeper } from './keep-balances.js';
import { Mutator } from './mutator.js';
import { injectOffered } from './offered-faults.js';
import { GuardSolver } from './solve-guards.js';
import { LinearSolver } from './solve-linear.js';
import { SiteSolver } from './solve-sites.js';
import type { GateExplorer, Purpose } from './steering/behind-gate.js';
import { gatesOf } from './steering/gates.js';
import { summingOf } from './steering/grow-boundaries.js';
import { Origins } from './steering/origins.js';
import { totalChecks } from './steering/overflow-totals.js';
import { measure } from './steering/path.js';
import { FrontierPusher } from './steering/push-frontier.js';
import { hasSettled, isGaining, stretchFor } from './stopping.js';
import type { BalancedGrowth } from './volume/growth.js';

export type { ValidRun };

/** Past this many cases, the search ends as soon as it is not gaining. */
const MAX_CASES = 400_000;
/** While branches are still unreached, the search goes on for this many stretches with no progress. */
const PATIENCE = 3;
const MAX_GUARDS = 40;
/** The share of mutations whose totals are put back in balance. The rest try the checks themselves. */
const BALANCED_SHARE = 0.5;
/** What lies behind gates gets as many cases as the search has run, up to this. */
const MOST_BEHIND_GATES = 40_000;
const MAX_TOTALS = 24;
const MAX_HALVES = 3;
const MAX_NUDGED = 4;
const BOUNDARY_TRIES = 22;
const LATE_BOUNDARY_TRIES = 3;
const OVERFLOW_TRIES = 3;
/** Statuses for the fault lane: a failure of the device, and others that programs often single out. 97 and 4 succeed. */
const FAULTS = [30, 92, 23, 10, 35, 22, 97, 4];
const MAX_FAULTED_OPERATIONS = 120;
/** Branches that have been tried in vain get this share of the cases, and all cases in which boundaries are solved for this. */
const SHARES = { retries: 0.35, solving: 0.5 };
/** With this many on the frontier, each would get too few tries from that share. */
const WIDE_FRONTIER = { branches: 100, retries: 0.75 };

/** The guided search over one program. Everything but the deadline is counted in cases, so that a seed repeats. */
export class Explorer {
  readonly covered: ReadonlySet<number>;
  readonly timeline: Execution['timeline'];
  readonly corpus: Corpus;
  readonly boundaries: Boundaries;
  readonly unfinished: ReadonlyMap<string, ValidRun>;
  readonly refuted: Execution['refuted'] = [];
  private mark = { effort: 0, progress: 0, reached: 0 };
  private stalled = { reached: -1, since: 0, wait: 0 };
  private readonly consulted = new Set<number>();
  private readonly examined = new Set<number>();
  private readonly varied = new Map<number, number>();
  private readonly runner: CaseRunner;
  private readonly mutator: Mutator;
  private readonly balances: BalanceKeeper;
  private readonly origins: Origins;
  private readonly sites: SiteSolver;
  private readonly pusher: FrontierPusher;

  constructor(
    private readonly space: CaseSpace,
    runLegacy: RunLegacy,
    isLate: () => boolean,
  ) {
    this.runner = new CaseRunner(space, runLegacy, isLate);
    this.covered = this.runner.covered;
    this.timeline = this.runner.timeline;
    this.corpus = this.runner.corpus;
    this.boundaries = this.runner.boundaries;
    this.unfinished = this.runner.unfinished;
    this.origins = new Origins(space);
    this.sites = new SiteSolver(space, this.origins, this.runner);
    this.balances = new BalanceKeeper(space, this.origins, this.runner.trace);
    this.mutator = new Mutator(space, () => this.corpus.pick(space.random)?.input);
    const { frontier, follow } = this.runner;
    this.pusher = new FrontierPusher({ space, frontier, origins: this.origins, mutator: this.mutator }, follow);
  }

  get explored(): number {
    return this.runner.explored;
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

  /** The case with one of its numbers or dates a little further on, if it then takes the same branches. */
  private async nudged(base: Case): Promise<Case> {
    const { space, runner } = this;
    const dials = space.random.sample(dialsOf(new Draft(space, base)), MAX_NUDGED);
    const moved = dials.flatMap(
      (dial) => withDialAt(space, base, dial, dial.at + BigInt(space.random.between(1, 200))) ?? [],
    );
    const [own, ...others] = await runner.follow([base, ...moved]);
    return others.find((path) => path && `${path.run.branches}` === `${own?.run.branches}`)?.input ?? base;
  }

  /** Cases like this one in which a result lies exactly on a half or a whole unit, or at the end of its picture. */
  async onHalves(given: Case): Promise<Case[]> {
    const { model, random } = this.space;
    // Whether a double is off also depends on the other factors, such as a count of days.
    const base = await this.nudged(await this.nudged(given));
    const [events = []] = await this.runner.trace([base]);
    const inexact = events.filter((event) => {
      const own = model.sites[event.site];
      return own?.kind === 'result' && (own.rounded || (measure(event)?.scale ?? 0) > own.scale);
    });
    if (inexact.length === 0) return [];
    return new LinearSolver(this.space, base, this.runner.trace).solve(events, random.sample(inexact, MAX_HALVES));
  }

  /** The branches that a valid case may reach, and that none has. */
  private get unreached(): number[] {
    const refuted = new Set(this.refuted.map(({ branch }) => branch));
    return this.space.model.branches.flatMap(({ reach }, branch) =>
      reach === 'open' && !this.runner.reached.has(branch) && !refuted.has(branch) ? [branch] : [],
    );
  }

  /** Hands the branches that mutation has not cracked to Z3, each once. Returns whether that reached any. */
  private async consultSolver(): Promise<boolean> {
    const solver = new GuardSolver(this.space);
    const before = this.runner.reached.size;
    const hasNeighbour = (branch: number): boolean =>
      this.runner.reached.has(branch - 1) || this.runner.reached.has(branch + 1);
    const wanted = this.unreached.filter(
      (branch) => !this.examined.has(branch) || (!this.consulted.has(branch) && hasNeighbour(branch)),
    );
    const entries = wanted.length === 0 ? [] : this.corpus.entries();
    for (const branch of wanted.slice(0, MAX_GUARDS)) {
      if (this.runner.isLate()) break;
      const refutation = this.examined.has(branch) ? undefined : await solver.refute(branch);
      this.examined.add(branch);
      if (refutation) this.refuted.push(refutation);
      if (refutation) this.runner.frontier.drop(branch);
      // A branch's neighbours in number are most often the other outcomes of its decision.
      const near = entries.filter(({ branches }) => branches.some((other) => Math.abs(other - branch) === 1));
      if (refutation || near.length === 0) continue;
      this.consulted.add(branch);
      await this.runner.attempt(
        await solver.crack(
          branch,
          this.space.random.sample(near, 6).map(({ input }) => input),
        ),
      );
    }
    return this.runner.reached.size > before;
  }

  private get stretch(): number {
    return this.space.inputs.length === 0 ? 0 : stretchFor(this.space.model.branches.length);
  }

  get isGaining(): boolean {
    return this.runner.effort === 0 || isGaining(this.runner.effort, this.mark.effort, this.stretch);
  }

  private markGain(): void {
    this.mark = { effort: this.runner.effort, progress: this.corpus.progress, reached: this.runner.reached.size };
  }

  /** Steers towards the branches that have not been tried yet. Then it retries, solves and mutates, each for its share. */
  private async work(spent: Record<'retries' | 'solving' | 'mutating', number>): Promise<void> {
    await this.mutator.typist?.continueNew(this.runner);
    const before = this.runner.effort;
    const total = spent.retries + spent.solving + spent.mutating;
    const next = this.runner.frontier.next();
    this.runner.sample = this.space.random.below(1 << 20);
    const { retries } = this.runner.frontier.size > WIDE_FRONTIER.branches ? WIDE_FRONTIER : SHARES;
    if (next && (next.tries === 0 || spent.retries < retries * total)) {
      await this.pusher.push(next);
      if (next.tries > 0) spent.retries += this.runner.effort - before;
      return;
    }
    const maySolve = spent.solving < SHARES.solving * (total - spent.retries);
    const entry = maySolve ? (this.runner.pioneers.values().next().value ?? this.runner.unsolved.pop()) : undefined;
    if (entry) await this.sites.solve(entry);
    else await this.runner.attempt(await this.offspring(BATCH));
    spent[entry ? 'solving' : 'mutating'] += this.runner.effort - before;
  }

  /** A port may have `>=` for `>`, so no search ends before it has tried for each boundary that it has not met. */
  private async meetBoundaries(most: number): Promise<void> {
    for (let tries = 0; tries < most; tries += 1) {
      for (const site of this.boundaries.unmet)
        if (!this.runner.isLate() && !this.boundaries.isMet(site)) await this.pusher.pushBoundary(site, tries);
      for (const [site, input] of tries < OVERFLOW_TRIES ? [...this.boundaries.afterOverflow] : [])
        if (!this.runner.isLate()) await this.pusher.pushAfterOverflow(site, input, tries);
    }
  }

  /** Searches from these cases until a long stretch has shown next to nothing new. */
  async explore(seeds: readonly Case[], report: () => void): Promise<Execution['stop']> {
    await this.runner.attempt(seeds);
    const stop = await this.exploreBranches(report);
    await this.meetBoundaries(BOUNDARY_TRIES);
    return stop;
  }

  private get gates(): number[] {
    return gatesOf(this.space.model, (branch) => this.runner.frontier.foundAfter(branch));
  }

  private async varyBehind(branches: readonly number[], purpose: Purpose, cases: number): Promise<GateExplorer[]> {
    const { runner } = this;
    const end = runner.effort + cases;
    const gates = runner.isLate() ? [] : await this.pusher.gateExplorers(branches, purpose);
    const mayGoOn = (gate: GateExplorer): boolean => !gate.isDone && runner.effort < end && !runner.isLate();
    // For the port each gate gets its share. A new branch needs all that the nearest gate has to give.
    while (gates.some(mayGoOn))
      for (const gate of gates.filter(mayGoOn).slice(0, purpose === 'port' ? undefined : 1)) await gate.step();
    return gates;
  }

  /** Other cases that get through the branches that were hard to find. It also meets the boundaries that had no time. */
  async exploreBehindGates(isLate: () => boolean): Promise<Case[]> {
    const wasLate = this.runner.isLate();
    this.runner.isLate = isLate;
    if (wasLate) await this.meetBoundaries(LATE_BOUNDARY_TRIES);
    const overflowed: Case[] = [];
    for (const check of totalChecks(this.space.model).slice(0, MAX_TOTALS))
      if (!isLate()) overflowed.push(...((await (await this.pusher.fillerOf(check))?.fill()) ?? []));
    const gates = await this.varyBehind(this.gates, 'port', Math.min(MOST_BEHIND_GATES, this.runner.effort));
    return [...overflowed, ...gates.flatMap(({ cases }) => [...cases])];
  }

  /** Cases in which a total is on its boundary after several records have added to it. */
  async growBoundaries(isLate: () => boolean): Promise<Case[]> {
    this.runner.isLate = isLate;
    const grown: Case[] = [];
    const ofTotals = [...this.boundaries.smallest].filter(([site]) => summingOf(this.space.model, site).length > 0);
    for (const [site, input] of ofTotals.slice(0, MAX_TOTALS))
      if (!isLate()) grown.push(...(await this.pusher.growBoundary(site, input)));
    return grown;
  }

  /** How to make large batches that pass the checks of their totals. That which overflows soonest comes first. */
  async balancedGrowths(): Promise<BalancedGrowth[]> {
    const growths: BalancedGrowth[] = [];
    for (const check of totalChecks(this.space.model).slice(0, MAX_TOTALS)) {
      const filler = await this.pusher.fillerOf(check);
      growths.push(...((await filler?.growths(this.runner.followLarge)) ?? []));
    }
    return growths.sort((a, b) => a.overflowsAt - b.overflowsAt);
  }

  /**
   * After half a stretch with no new branch, varies the cases that come nearest. They may lack a record that another has.
   * Each time that this is in vain, it waits three times as long.
   */
  private async varyNearMisses(): Promise<void> {
    const { runner, varied, stretch } = this;
    const { effort, reached } = runner;
    if (reached.size > this.stalled.reached) this.stalled = { reached: reached.size, since: effort, wait: stretch / 2 };
    if (effort - this.stalled.since < this.stalled.wait) return;
    const misses = runner.frontier.nearMisses();
    const { gates: hardest } = this;
    const wanted = misses.length > 0 ? [...hardest.slice(0, 1), ...misses, ...hardest] : [];
    wanted.sort((a, b) => (varied.get(a) ?? 0) - (varied.get(b) ?? 0));
    const gates = await this.varyBehind(wanted, 'coverage', stretch);
    for (const { gate } of gates.filter(({ hasStarted }) => hasStarted)) varied.set(gate, (varied.get(gate) ?? 0) + 1);
    this.stalled = { ...this.stalled, since: runner.effort, wait: 3 * this.stalled.wait };
  }

  private async exploreBranches(report: () => void): Promise<Execution['stop']> {
    const { stretch } = this;
    this.markGain();
    const spent = { retries: 0, solving: 0, mutating: 0 };
    while (!this.runner.isLate()) {
      const { mark } = this;
      if (this.runner.effort >= MAX_CASES && !this.isGaining) return 'case-limit';
      const isSettled = stretch === 0 || hasSettled(this.runner.effort, mark.effort, this.space.model.branches.length);
      if (isSettled && this.unreached.length === 0) return 'goals-met';
      if (this.runner.effort - mark.effort >= stretch && !(await this.consultSolver())) {
        if (this.unreached.length === 0) return 'goals-met';
        if (this.runner.effort - mark.effort >= PATIENCE * stretch) return 'no-progress';
      }
      await this.varyNearMisses();
      await this.work(spent);
      if (this.corpus.progress > mark.progress * 1.02 || this.runner.reached.size > mark.reached) this.markGain();
      report();
    }
    return 'budget';
  }

  /** Makes each file operation of the covering cases fail in turn, which reaches the error handling. */
  async injectFaults(isLate: () => boolean): Promise<void> {
    this.runner.isLate = isLate;
    const { branches, database, fault_codes = [] } = this.space.model;
    const isDone = (): boolean => branches.every(({ reach }, branch) => reach === 'dead' || this.covered.has(branch));
    const cover = this.corpus.cover();
    if (this.space.model.online) await injectOffered(this.runner, database?.codes ?? [], isDone);
    for (const status of [...(database?.codes ?? []), ...fault_codes, ...FAULTS]) {
      for (const { input, operations } of cover) {
        const faulted = Array.from({ length: operations }, (_, index) => ({
          ...input,
          fault: { operation: index + 1, status },
        }));
        if (!isDone()) await this.runner.execute(this.space.random.sample(faulted, MAX_FAULTED_OPERATIONS), {});
      }
    }
  }

  /**
   * Runs cases for their outputs, whatever the time: these, or this many new ones that need add no coverage. `valid` has
   * those that can be compared, and the cases that they led to.
   */
  async observe(cases: readonly Case[] | number): Promise<{ inputs: Case[]; first: ProbedRun[]; valid: ValidRun[] }> {
    this.runner.isLate = () => false;
    const inputs =
      typeof cases === 'number'
        ? await this.offspring(cases)
        : cases.map((one) => withFiles(one, this.space.settle(one.files).files));
    const { first, valid } = await this.runner.attempt(inputs, { outputs: true });
    return { inputs, first, valid: valid.filter(({ run }) => hasEnded(run)) };
  }
}
