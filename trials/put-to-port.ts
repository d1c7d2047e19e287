import { type Case, recordCount } from '../contracts/case.js';
import type { Limits } from '../contracts/config.js';
import { hasEnded } from '../contracts/observation.js';
import type { RunMode } from '../runners/run-mode.js';
import type { Legacy } from '../runners/sides.js';
import { type CaseSpace, MAX_ROWS } from '../search/case-space.js';
import type { Explorer, ValidRun } from '../search/explorer.js';
import { faultCases, invalidCases } from '../search/other-lanes.js';
import { atOtherClocks, onOtherMachines } from '../search/other-surroundings.js';
import { smallestTakers } from '../search/smallest-takers.js';
import { UnusualData } from '../search/unusual-data.js';
import type { PortBench } from './port-bench.js';
import { followPort } from './port-study/follow-port.js';
import type { PortStudy } from './port-study/port-study.js';
import { amountsLength, streamLength, unusualBases } from './stream-lengths.js';
import type { TrialLog } from './trial-log.js';
import { VolumeTrial } from './try-volume.js';

/**
 * How much a port gets in each mode: cases at a time; cases that look for more defects once there is one; cases however
 * late it is; valid cases that are made invalid; and what the length of the stream is divided by.
 */
const EFFORTS = {
  hosted: { batch: 100, afterDefect: 2500, leastCases: 200, invalidBases: 8, streamDivisor: 1 },
  process: { batch: 4, afterDefect: 25, leastCases: 0, invalidBases: 1, streamDivisor: 50 },
};
/** The cases that the COBOL is given at a time. */
const BATCH = 100;
const AMOUNTS_BATCH = 15;
/** With each such batch go this many small cases, whose totals are kept in balance. */
const BALANCED_BATCH = 90;
/** Each case that hits a limit costs that whole limit. */
const MAX_STOPPED = 2;
const MAX_BASE_RECORDS = 20;
const ON_HALVES = 3;

export interface PortTrial {
  readonly space: CaseSpace;
  readonly explorer: Explorer;
  readonly legacy: Legacy;
  readonly bench: PortBench;
  /** Absent for a job that has a port for each step. */
  readonly study?: PortStudy;
  readonly log: TrialLog;
  readonly limits: Limits;
  /** Whether the port gets more than the cases that the search kept. */
  readonly streams: boolean;
  readonly isLate: () => boolean;
}

export interface Offered {
  readonly cover: readonly ValidRun[];
  readonly seeded: readonly ValidRun[];
  /** Those that killed a mutant. The port cannot pass without them. */
  readonly killers: readonly Case[];
  readonly kept: readonly Case[];
  /** How many cases the search ran. */
  readonly explored: number;
}

/** Decides which cases the port gets, and in which order. */
export class PortExaminer {
  /** Small cases on which the port agrees. */
  private readonly agreed: ValidRun[] = [];

  constructor(private readonly trial: PortTrial) {}

  private get effort(): (typeof EFFORTS)[RunMode] {
    return EFFORTS[this.trial.bench.runMode];
  }

  /** Returns whether the port got them all. */
  private async examine(runs: readonly ValidRun[], isDone = (): boolean => false): Promise<boolean> {
    const { bench } = this.trial;
    let at = 0;
    while (at < runs.length && bench.stopped < MAX_STOPPED && !isDone()) {
      const outcomes = await bench.tryAll(runs.slice(at, at + this.effort.batch));
      for (const outcome of outcomes) if (outcome) bench.record(outcome);
      at += outcomes.length;
    }
    return at >= runs.length;
  }

  private readonly isDone = (): boolean => {
    const { log, bench } = this.trial;
    const isLate = this.trial.isLate() && bench.compared >= this.effort.leastCases;
    return bench.stopped > 0 || isLate || log.sinceDefect > this.effort.afterDefect;
  };

  /** For cases that are made from valid ones, and that must reach both sides just as they are. */
  private async examineAsGiven(cases: readonly Case[]): Promise<void> {
    const { space, legacy, bench } = this.trial;
    for (let at = 0; at < cases.length && bench.stopped === 0; at += BATCH) {
      const batch = cases.slice(at, at + BATCH);
      const runs = await legacy.probed(batch, { outputs: true, features: false });
      const usable = batch.flatMap((input, index) => {
        const run = runs[index];
        if (!run || run.refused || !hasEnded(run)) return [];
        return input.fault || input.invalid || space.forms.fit(input, run) ? [{ input, run }] : [];
      });
      await this.examine(usable);
    }
  }

  /** Invalid data and failing files. What they show is kept apart from what valid cases do. */
  private async examineOtherLanes(cover: readonly ValidRun[]): Promise<void> {
    const { space } = this.trial;
    const clean = cover.filter(({ run }) => run.ending === 'normal' && !run.doubt);
    const [first] = clean;
    if (!first) return;
    const writing = (file: number): Case | undefined =>
      clean.find(({ run }) => (run.files[file]?.records.length ?? 0) > 0)?.input;
    await this.examineAsGiven(
      clean.slice(0, this.effort.invalidBases).flatMap(({ input }) => invalidCases(space, input)),
    );
    await this.examineAsGiven(faultCases(space, writing, first.input));
  }

  /** Other clocks, unusual data, other machines and large cases. No budget spares a port these. */
  private async examineUnusual(covering: readonly ValidRun[]): Promise<void> {
    const { space, bench, log, legacy, limits, study } = this.trial;
    const agrees = ({ input }: ValidRun): boolean => !log.differing.has(input);
    const cover = covering.filter(agrees).map(({ input }) => input);
    const count = bench.runMode === 'process' ? 0 : unusualBases(space.model);
    const others = this.agreed.filter(agrees);
    const stride = Math.ceil(others.length / count);
    const more = others.filter((_, at) => count > 0 && at % stride === 0).map(({ input }) => input);
    await this.examineAsGiven(atOtherClocks(space.spec, { cover, more }));
    // A port with a defect would show it again in each of these, and seem to differ for another reason.
    if (log.hasDefect) return;
    const unusual = new UnusualData(space);
    await this.examineAsGiven(unusual.together([...cover, ...more.slice(0, count / 10)]));
    if (bench.runMode === 'hosted') await this.examineAsGiven(unusual.singly([...cover, ...more]));
    await this.examineAsGiven(onOtherMachines(space.spec, { cover, more }));
    if (log.hasDefect || bench.stopped > 0) return;
    const volume = new VolumeTrial({
      space,
      runLegacy: legacy.probed,
      bench,
      limits,
      portNumbers: study?.literals ?? [],
    });
    await volume.run([...covering.filter(agrees), ...others]);
    if (!log.hasDefect && bench.stopped === 0) await volume.runBalanced(await this.trial.explorer.balancedGrowths());
  }

  private async examineKept(cases: readonly Case[], isDone: () => boolean): Promise<boolean> {
    for (let at = 0; at < cases.length; at += BATCH) {
      if (isDone()) return false;
      const { valid } = await this.trial.explorer.observe(cases.slice(at, at + BATCH));
      if (!(await this.examine(valid, isDone))) return false;
      if (this.agreed.length < MAX_ROWS)
        this.agreed.push(...valid.filter(({ input }) => recordCount(input) <= MAX_BASE_RECORDS));
    }
    return true;
  }

  /** Cases that add no coverage, since a port can have branches that the COBOL lacks. */
  private async stream(explored: number): Promise<void> {
    const { explorer, space, bench, streams } = this.trial;
    const facts = { branches: space.model.branches.length, explored, lastGain: 0 };
    const length = (): number => (streams ? streamLength(facts) : BATCH) / this.effort.streamDivisor;
    for (let made = 0; made < length() && !this.isDone(); made += BATCH) {
      const leads = bench.leads.length;
      await this.examine((await explorer.observe(BATCH)).valid, this.isDone);
      if (bench.leads.length > leads) facts.lastGain = made + BATCH;
    }
  }

  /** Other amounts in the cases that go furthest into the program. */
  private async streamAmounts(runs: readonly ValidRun[]): Promise<void> {
    const { explorer, space, study, log } = this.trial;
    const { random, model } = space;
    const clean = runs.filter(
      ({ input, run }) => run.ending === 'normal' && !run.doubt && recordCount(input) <= MAX_BASE_RECORDS,
    );
    const all = clean.map(({ input, run }) => ({ input, branches: run.branches, size: recordCount(input) }));
    const takers = smallestTakers(all);
    const deepOnes = (pool: typeof all, count: number): Case[] =>
      Array.from({ length: count }).flatMap(() => {
        const rivals = Array.from({ length: 3 }, () => random.pick(pool)).filter((one) => one !== undefined);
        return rivals.sort((a, b) => b.branches.length - a.branches.length)[0]?.input ?? [];
      });
    const divisor = this.effort.streamDivisor * (model.database ? 5 : 1);
    const length = amountsLength(model.sites, study?.usesFloats ?? false) / divisor;
    for (let made = 0; made < length && !log.hasDefect && !this.isDone(); made += AMOUNTS_BATCH) {
      const many = explorer.otherAmounts(deepOnes(all, AMOUNTS_BATCH));
      const few = await explorer.balancedAmounts(deepOnes(takers, BALANCED_BATCH));
      // Floating point goes wrong on a half, which other amounts seldom give by chance.
      const halves: Case[] = [];
      for (const base of study?.usesFloats ? few.slice(0, ON_HALVES) : [])
        halves.push(...(await explorer.onHalves(base)));
      await this.examine((await explorer.observe([...many, ...few, ...halves])).valid, this.isDone);
    }
  }

  /** Returns whether the port got all the cases that it must. */
  async run({ cover, seeded, killers, kept, explored }: Offered): Promise<boolean> {
    const { space, bench, streams } = this.trial;
    await this.examine(cover);
    // What the covering cases reach is the port's counterpart of the COBOL, and no lead to anything else.
    bench.leads.length = 0;
    // The seeds are few, but for a slow port they must wait for the cases that are known to tell most.
    if (bench.runMode === 'hosted') await this.examine(seeded);
    const isWhole = await this.examineKept(killers, bench.runMode === 'process' ? this.isDone : () => false);
    if (bench.runMode === 'process') await this.examine(seeded, this.isDone);
    await this.examineKept(kept, this.isDone);
    if (space.inputs.length > 0) await this.stream(explored);
    if (streams) await this.streamAmounts([...cover, ...this.agreed]);
    if (bench.stopped === 0) await this.examineUnusual(cover);
    if (bench.stopped > 0) return false;
    await this.examineOtherLanes(cover);
    return isWhole;
  }

  /** It comes after `run`, with its own choices and time, so that it can only add to what that finds. */
  async follow(space: CaseSpace, explorer: Explorer, known: readonly Case[], isLate: () => boolean): Promise<void> {
    const { study, bench, streams } = this.trial;
    if (!study || !streams || space.inputs.length === 0 || bench.stopped > 0) return;
    const examine = async (runs: readonly ValidRun[]): Promise<void> => void (await this.examine(runs));
    const isDone = (): boolean => bench.stopped > 0 || isLate();
    await followPort({ space, explorer, study, leads: bench.leads, runMode: bench.runMode, examine, isDone }, known);
  }
}
