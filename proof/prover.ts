// Takes every path of every shape, the smallest shapes first.
import { type Case, isUnusual, recordCount } from '../contracts/case.js';
import type { Proof, ProofProgress } from '../contracts/proof.js';
import { type Reason, reason } from '../contracts/reason.js';
import { Frontier } from './frontier.js';
import { type Models, type PathResult, runPath } from './path-runner.js';
import type { Prediction } from './prediction.js';
import type { Replayer } from './replay.js';
import { Input } from './terms/input.js';
import { Stop } from './terms/stop.js';
import { termCount } from './terms/term.js';

/** One record cannot show what a program carries from each to the next. */
export const BOUND = 2;
const REPLAYED_AT_ONCE = 48;
/** Of the budget: what one record a file gets before the kept cases have their turn, and what those get. */
const SHARES = { first: 0.6, kept: 0.2 };
const LONGEST_KEPT_CASE = 12;
const PATHS_A_KEPT_CASE = 12;
/** After this many paths that a model could not finish, a bound is given up unless most others are compared. */
const PATIENCE = 40;
/** Terms are kept until the proof ends, and this many take about a gigabyte. */
const MOST_TERMS = 1_200_000;

export interface Budget {
  /** The share of it that is used. */
  readonly used: () => number;
  readonly report: (text: string) => void;
  /** Is told of each bound that closes. */
  readonly save: (progress: ProofProgress) => void;
}

/** The paths of one bound, or those near the kept cases. */
class Level {
  readonly frontier = new Frontier();
  waiting: Prediction[] = [];
  paths = 0;
  unwitnessed = 0;
  open = 0;
  /** Why the first path that is not closed is not. */
  why?: Reason;

  get isHopeless(): boolean {
    return this.open > PATIENCE && this.open > 2 * this.paths;
  }
}

export class Prover {
  private closed?: ProofProgress;
  private level = new Level();

  constructor(
    private readonly models: Models,
    private readonly replayer: Replayer,
    private readonly budget: Budget,
    /** What an earlier attempt had closed. */
    earlier?: ProofProgress,
  ) {
    this.closed = earlier;
    for (const branch of earlier?.branches ?? []) replayer.branches.add(branch);
  }

  private get isOver(): boolean {
    return this.replayer.found !== undefined || termCount() > MOST_TERMS;
  }

  private async flush(level: Level): Promise<void> {
    const { waiting } = level;
    level.waiting = [];
    const doubt = waiting.length > 0 ? await this.replayer.replay(waiting) : undefined;
    level.why ??= doubt;
  }

  private async count(level: Level, { status, why, prediction }: PathResult): Promise<void> {
    level.why ??= why;
    level.paths += Number(status === 'equal');
    level.unwitnessed += Number(status === 'equal' && !prediction);
    level.open += Number(why !== undefined);
    if (prediction) level.waiting.push(prediction);
    if (level.waiting.length >= REPLAYED_AT_ONCE || status === 'differs') await this.flush(level);
  }

  /** Returns whether it has come to the end of the level's paths. */
  private async explore(level: Level, untilShare: number, bound: number): Promise<boolean> {
    while (!this.isOver && !level.isHopeless && this.budget.used() < untilShare) {
      const branching = level.frontier.take();
      if (!branching) break;
      const result = await runPath(this.models, branching);
      for (const next of result.next) level.frontier.add(next);
      await this.count(level, result);
      if (level.waiting.length === 0) this.budget.report(`${level.paths} paths at ${bound} records a file`);
    }
    await this.flush(level);
    return level.frontier.size === 0;
  }

  /**
   * Follows the search's kept cases, which may be longer than the bound, and turns where the port decides something that
   * the COBOL did not. It proves nothing, but finds an input that differs wherever one takes such a path.
   */
  private async hunt(kept: readonly Case[]): Promise<void> {
    const until = Math.min(1, this.budget.used() + SHARES.kept);
    const level = new Level();
    const branches = [...this.replayer.branches];
    const cases = kept.filter((one) => !isUnusual(one) && recordCount(one) <= LONGEST_KEPT_CASE);
    const goesOn = (): boolean => !this.isOver && !level.isHopeless && this.budget.used() < until;
    for (const given of cases.sort((a, b) => recordCount(a) - recordCount(b))) {
      if (!goesOn()) break;
      const near = this.inputOf(given);
      if (near) level.frontier.add({ shape: given.files.map(({ length }) => length), decisions: [], turn: -1, near });
    }
    for (let left = PATHS_A_KEPT_CASE * level.frontier.size; left > 0 && goesOn(); left--) {
      const branching = level.frontier.take();
      if (!branching) break;
      const result = await runPath(this.models, branching);
      for (const next of result.next) if (next.turn >= result.portStart) level.frontier.add(next);
      await this.count(level, result);
    }
    await this.flush(level);
    this.replayer.branches.clear();
    for (const branch of branches) this.replayer.branches.add(branch);
  }

  /** A valid case that the terms cannot be shows that they leave valid inputs out. */
  private inputOf(given: Case): Input | undefined {
    try {
      const input = this.models.maker.inputOf(given);
      if (!input) this.replayer.mismatch ??= reason('proof-inputs-wrong');
      return input;
    } catch (error) {
      if (error instanceof Stop) return undefined;
      throw error;
    }
  }

  private close(bound: number): void {
    const { level, closed, replayer } = this;
    const paths = (closed?.paths ?? 0) + level.paths;
    this.closed = {
      bound,
      paths,
      unwitnessed: (closed?.unwitnessed ?? 0) + level.unwitnessed,
      branches: [...replayer.branches].sort((a, b) => a - b),
    };
    if (!replayer.mismatch) this.budget.save(this.closed);
  }

  /** Returns why the next bound is not closed, unless the last one is. */
  private async raiseBound(kept: readonly Case[]): Promise<Reason | undefined> {
    let why: Reason | undefined;
    let hasHunted = false;
    const hunt = async (): Promise<void> => {
      if (!hasHunted) await this.hunt(kept);
      hasHunted = true;
    };
    for (let bound = (this.closed?.bound ?? -1) + 1; bound <= BOUND && !this.isOver; bound++) {
      const level = new Level();
      const shapes = this.models.maker.shapesAt(bound);
      for (const shape of shapes) level.frontier.add({ shape, decisions: [], turn: -1, near: new Input() });
      if (!why) this.level = level;
      let isWhole = bound < BOUND && (await this.explore(level, SHARES.first, bound));
      if (!isWhole) await hunt();
      isWhole ||= await this.explore(level, 1, bound);
      const late = reason('proof-out-of-budget', { bound, paths: level.paths, left: level.frontier.size });
      const isEmpty = shapes.length > 0 && level.paths === level.unwitnessed;
      // A solver that is out of time answers that it does not know.
      why ??=
        (this.budget.used() >= 1 && level.why?.code === 'proof-undecided' ? late : level.why) ??
        (isWhole ? undefined : late);
      why ??= isEmpty ? reason('proof-no-valid-input') : undefined;
      if (!why) this.close(bound);
      if (!isWhole) break;
    }
    await hunt();
    return why;
  }

  async run(kept: readonly Case[]): Promise<Proof> {
    const stopped = await this.raiseBound(kept);
    const { closed, level } = this;
    const { found, mismatch } = this.replayer;
    const paths = (closed?.paths ?? 0) + (stopped ? level.paths : 0);
    if (found) return { status: 'open', why: reason('proof-found-difference'), paths, trials: [found] };
    if (mismatch) return { status: 'open', why: mismatch, paths };
    if (closed && closed.bound > 0) return { status: 'proved', ...closed, why: stopped };
    return { status: 'open', why: stopped ?? reason('proof-out-of-budget', { bound: 0, paths: 0, left: 1 }), paths };
  }
}
