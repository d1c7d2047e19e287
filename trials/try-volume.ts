import { recordCount } from '../contracts/case.js';
import type { Limits } from '../contracts/config.js';
import type { RunLegacy } from '../contracts/feedback.js';
import { hasEnded } from '../contracts/observation.js';
import { namesTables } from '../runners/database/port-schema/table-files.js';
import { MEGABYTE } from '../sandbox/confine.js';
import type { CaseSpace } from '../search/case-space.js';
import type { ValidRun } from '../search/explorer.js';
import { targetsOf } from '../search/open-questions.js';
import { PatternFinder } from '../search/volume/find-patterns.js';
import type { BalancedGrowth, Growth } from '../search/volume/growth.js';
import { grow, type Pattern } from '../search/volume/pattern.js';
import {
  ALLOWANCES,
  type Allowance,
  FIRST_SIZE,
  type Measure,
  planBalancedSizes,
  planSizes,
  type SizeFacts,
  sizeBetween,
} from '../search/volume/sizes.js';
import { growthByMapping } from './mapped-size.js';
import type { Outcome } from './outcome.js';
import type { PortBench } from './port-bench.js';
import { Stopwatch } from './stopwatch.js';

/**
 * What these cost, in probes passed: a file operation, one that the port does on a table, an SQL statement,
 * and a record handed to a step of a job.
 */
const COST_OF = { operation: 15, onTable: 300, statement: 2500, step: 100 };
/** Database runs are slow, so no more than this is spent to cross a limit. */
const MOST_WITH_DATABASE = 25e6;
const UNITS_WITH_DATABASE = 1;
const MAX_BALANCED = 8;
/** With FIRST_SIZE, a run of this size shows how the cost grows. */
const SECOND_MEASURE = 250;
/** Of the limit on output, which counts the inputs too. */
const SHARE_OF_OUTPUT = 0.75;
/** A port that needs this share of a limit for half the records may rightly need all of it for the whole. */
const NEAR_LIMIT = { timeout: 0.1, 'output-limit': 0.05 };

export interface VolumeTask {
  readonly space: CaseSpace;
  readonly runLegacy: RunLegacy;
  readonly bench: PortBench;
  readonly limits: Limits;
  /** The constants in the port's code. */
  readonly portNumbers: readonly string[];
}

type Sized = ValidRun & Measure;

/** Puts a few large cases to the port: past its chunks, the COBOL's tables and the counters of both. */
export class VolumeTrial {
  private isOver = false;
  private mostForPort = Number.POSITIVE_INFINITY;

  constructor(private readonly task: VolumeTask) {}

  /** Undefined unless the COBOL comes to a sure end. */
  private async runLegacy(growth: Growth, size: number): Promise<Sized | undefined> {
    const { space, runLegacy } = this.task;
    const input = await growth.caseOf(size);
    const [run] = input ? await runLegacy([input], { outputs: true, features: false }) : [];
    if (!input || !run || run.refused || !hasEnded(run) || run.doubt || !space.forms.fit(input, run)) return undefined;
    const { database, job } = space.model;
    const handling = recordCount(input) * (job?.steps.length ?? 0) * COST_OF.step;
    const forFile = targetsOf(space.spec).some(namesTables) ? COST_OF.onTable : COST_OF.operation;
    const cost = run.work + run.operations * (database ? COST_OF.statement : forFile) + handling;
    let bytes = run.stdout.length;
    for (const rows of input.files) for (const row of rows) bytes += row.bytes.length + 4;
    for (const { records } of run.files) for (const record of records) bytes += record.length + 4;
    const mapping = growthByMapping(space.model, targetsOf(space.spec));
    return { input, run, size, cost: Math.max(1, cost), bytes: bytes * mapping };
  }

  private async attempt(growth: Growth, size: number): Promise<Outcome | undefined> {
    const sized = await this.runLegacy(growth, size);
    return sized && (await this.task.bench.tryOne(sized));
  }

  /** The same difference with the fewest copies, found by halving. */
  private async smallest(growth: Growth, size: number, shown: Outcome): Promise<Outcome> {
    const limits = [...(this.task.space.model.traits.capacities ?? []), ...this.task.portNumbers];
    let agrees = 0;
    let differs = size;
    let best = shown;
    while (differs - agrees > 1) {
      const middle = sizeBetween(agrees, differs, limits);
      const outcome = await this.attempt(growth, middle);
      if (outcome?.isDefect) {
        differs = middle;
        best = outcome;
      } else agrees = middle;
      if (outcome && outcome.trial.target.ending !== 'exit') break;
    }
    return best;
  }

  /** What the port needs for a case, less what it needs to start. Ask when it has just run, so that its host is up. */
  private async timeForRecords(growth: Growth, sized: Sized): Promise<number> {
    const timeOf = async (run: Sized | undefined): Promise<number> => {
      const stopwatch = new Stopwatch();
      if (run) await this.task.bench.tryOne(run);
      return stopwatch.spentMs;
    };
    const forStart = await timeOf(await this.runLegacy(growth, 1));
    return (await timeOf(sized)) - forStart;
  }

  /**
   * A port that is stopped on a large case has a defect only if one of half the size leaves it far within that limit.
   * Otherwise the case was too large for it, and the half takes its place.
   */
  private async stoppedOrHalf(growth: Growth, size: number, stopped: Outcome): Promise<Outcome> {
    const { bench, limits } = this.task;
    const half = size > 1 ? await this.runLegacy(growth, Math.floor(size / 2)) : undefined;
    const outcome = half && (await bench.tryOne(half));
    if (!half || !outcome) return stopped;
    if (outcome.trial.target.ending !== 'exit') return this.stoppedOrHalf(growth, half.size, outcome);
    const ending = stopped.trial.target.ending === 'timeout' ? 'timeout' : 'output-limit';
    const shareOfLimit =
      ending === 'timeout'
        ? (await this.timeForRecords(growth, half)) / (1000 * limits.seconds)
        : half.bytes / (limits.output_mb * MEGABYTE);
    if (shareOfLimit < NEAR_LIMIT[ending]) return stopped;
    this.mostForPort = half.size;
    return outcome;
  }

  private async put(growth: Growth, sized: Sized): Promise<void> {
    const { bench } = this.task;
    const first = await bench.tryOne(sized);
    if (!first) return;
    let outcome = first;
    if (first.trial.target.ending !== 'exit') outcome = await this.stoppedOrHalf(growth, sized.size, first);
    else if (first.isDefect) outcome = await this.smallest(growth, sized.size, first);
    bench.record(outcome);
    this.isOver = outcome.isDefect || bench.stopped > 0;
  }

  /** Tries ever larger sizes. Returns whether the COBOL ended normally on them all. */
  private async climb(growth: Growth, allowance: Allowance, plan: (facts: SizeFacts) => number[]): Promise<boolean> {
    const { space, limits, portNumbers } = this.task;
    const { database, traits } = space.model;
    const isWhole = (sized: Sized | undefined): sized is Sized =>
      sized?.run.ending === 'normal' && (sized.input.files[growth.file]?.length ?? 0) >= sized.size;
    const small = await this.runLegacy(growth, SECOND_MEASURE);
    const first = await this.runLegacy(growth, FIRST_SIZE);
    const sizes = plan({
      capacities: traits.capacities ?? [],
      portNumbers,
      measures: small && isWhole(first) ? [small, first] : undefined,
      mostBytes: SHARE_OF_OUTPUT * limits.output_mb * MEGABYTE,
      allowance: database ? { ...allowance, pastTable: Math.min(allowance.pastTable, MOST_WITH_DATABASE) } : allowance,
    });
    for (const size of sizes) {
      if (size > this.mostForPort) break;
      const sized = size === FIRST_SIZE ? first : await this.runLegacy(growth, size);
      if (sized) await this.put(growth, sized);
      if (!isWhole(sized) || this.isOver) return false;
    }
    return true;
  }

  /** Returns whether any of the patterns got to its largest size. Those after it are left out. */
  private async climbOne(patterns: readonly Pattern[], allowance: Allowance): Promise<boolean> {
    for (const pattern of patterns) {
      const growth: Growth = { file: pattern.unit.file, caseOf: async (size) => grow(this.task.space, pattern, size) };
      if (!this.isOver && (await this.climb(growth, allowance, planSizes))) return true;
    }
    return false;
  }

  /** Copies of a record put its batch out of balance, and the program may then do little with them. These batches balance. */
  async runBalanced(growths: readonly BalancedGrowth[]): Promise<void> {
    // A batch that overflows early needs only the first size, and the search has made a smaller one already.
    const early = growths.filter(({ overflowsAt }) => overflowsAt <= FIRST_SIZE).slice(0, 1);
    const late = growths.filter(({ overflowsAt }) => overflowsAt > FIRST_SIZE).slice(0, MAX_BALANCED);
    for (const growth of [...early, ...late])
      if (!this.isOver)
        await this.climb(growth, ALLOWANCES.main, (facts) => planBalancedSizes(growth.overflowsAt, facts));
  }

  /** `runs` are small cases on which the port agrees. */
  async run(runs: readonly ValidRun[]): Promise<void> {
    const { space, runLegacy } = this.task;
    const found = await new PatternFinder(space, runLegacy).find(runs);
    let hasMain = false;
    for (const { distinct, grouped } of found.slice(0, space.model.database ? UNITS_WITH_DATABASE : undefined)) {
      const isMain = !hasMain;
      if (await this.climbOne(distinct, isMain ? ALLOWANCES.main : ALLOWANCES.other)) hasMain = true;
      // Where unique keys keep the records from being all different, the long group is the largest case.
      const forGroup = isMain ? ALLOWANCES.group : ALLOWANCES.other;
      if (await this.climbOne([grouped], hasMain ? forGroup : ALLOWANCES.main)) hasMain = true;
    }
  }
}
