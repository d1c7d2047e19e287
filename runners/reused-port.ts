import type { Case } from '../contracts/case.js';
import { isUnusual, recordCount } from '../contracts/case.js';
import type { PortRun } from '../contracts/observation.js';
import type { Reason } from '../contracts/reason.js';
import type { CoverageProbes } from './port/driver.js';
import type { RunMode } from './run-mode.js';
import { runModeOf } from './run-mode.js';
import type { Port } from './sides.js';

/** How many of the latest cases are kept to find what a service has kept, and how large each may be. */
const KEPT_CASES = 300;
const KEPT_RECORDS = 2000;

/** A port with a service, which goes on from case to case. It knows what came before each case, and can run that again. */
export class ReusedPort implements Port {
  readonly outlivesCases = true;
  readonly sharesState = true;
  private why?: Reason;
  /** The valid cases since the service was started: the first, and the latest. */
  private answered: readonly Case[] = [];
  private readonly earlier = new WeakMap<PortRun, readonly Case[]>();

  constructor(private readonly port: Port) {}

  get runMode(): RunMode {
    return runModeOf(this.fallbackReason);
  }

  get fallbackReason(): Reason | undefined {
    return this.why ?? this.port.fallbackReason;
  }

  /** The port itself is not told, since a case with `after` still needs a service that goes on. */
  fallBack(why: Reason | undefined): void {
    this.why ??= why;
  }

  get coverage(): CoverageProbes | undefined {
    return this.why ? undefined : this.port.coverage;
  }

  /** The cases that the service had answered before it gave a run. Undefined if it was started for that run. */
  readonly casesBefore = (run: PortRun): readonly Case[] | undefined => this.earlier.get(run);

  readonly whyUnfit = (input: Case): Reason | undefined => this.port.whyUnfit?.(input);

  restart(): Promise<void> {
    this.answered = [];
    return this.port.restart();
  }

  private note(input: Case, run: PortRun): void {
    const { answered } = this;
    this.earlier.set(run, answered);
    if (run.ending !== 'exit' || isUnusual(input)) this.answered = [];
    else if (recordCount(input) <= KEPT_RECORDS) {
      this.answered = [...answered.slice(0, 1), ...answered.slice(1).slice(-KEPT_CASES), input];
    }
  }

  /** On a new service, after the cases in `after`. */
  async runInFreshProcess({ after, ...input }: Case): Promise<PortRun | undefined> {
    if (!after) return this.port.runInFreshProcess(input);
    await this.restart();
    for (const one of after) await this.port.run([one]);
    const [run] = await this.port.run([input]);
    await this.restart();
    return run && { ...run, after_others: true };
  }

  async run(cases: readonly Case[]): Promise<(PortRun | undefined)[]> {
    if (this.why || cases.some(({ after }) => after)) return this.runEachAlone(cases);
    const runs = await this.port.run(cases);
    for (const [at, input] of cases.entries()) {
      const run = runs[at];
      if (run) this.note(input, run);
    }
    return runs;
  }

  private async runEachAlone(cases: readonly Case[]): Promise<(PortRun | undefined)[]> {
    const runs: (PortRun | undefined)[] = [];
    for (const input of cases) {
      const run = await this.runInFreshProcess(input);
      runs.push(run);
      if (run && run.ending !== 'exit') break;
    }
    return runs;
  }

  close(): Promise<void> {
    return this.port.close();
  }
}
