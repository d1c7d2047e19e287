import type { TrialComparer, TrialResult } from '../compare/trial-comparer.js';
import { type Case, recordCount } from '../contracts/case.js';
import { isDefect } from '../contracts/evidence.js';
import type { Trial } from '../contracts/observation.js';
import { hasEnded } from '../contracts/observation.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import type { KeptFiles } from '../runners/database/port-schema/make-schema.js';
import type { RunMode } from '../runners/run-mode.js';
import type { Legacy, Port } from '../runners/sides.js';
import type { ValidRun } from '../search/explorer.js';
import type { Compared } from './acceptance/acceptances.js';
import type { TrialHolder } from './acceptance/trial-holder.js';
import { takeTableQuestion } from './kept-files.js';
import type { LeakMeans } from './leaks/leak-finder.js';
import { LeakFinder } from './leaks/leak-finder.js';
import type { Outcome } from './outcome.js';
import type { PortStudy } from './port-study/port-study.js';
import type { TrialLog } from './trial-log.js';

/** Cases that both ways of running the port must agree on before the fast one is trusted. */
const CALIBRATION = 3;
/** Where state may pass from case to case, it could also hide a defect that only a new process has. */
const WIDER_CALIBRATION = 12;
/** A lead is run hundreds of times. */
const LONGEST_LEAD = 200;

export interface BenchParts {
  readonly legacy: Legacy;
  readonly port: Port;
  /** Absent for a job that has a port for each step. */
  readonly study?: PortStudy;
  readonly comparer: TrialComparer;
  readonly log: TrialLog;
  /** Absent where nothing is accepted. */
  readonly holder?: TrialHolder;
  /** The case without what the port's mappings do not carry. */
  readonly blanked?: (input: Case) => Case;
  /** Whether the COBOL itself may carry something over from these cases. Without it, it never does. */
  readonly mayKeepState?: LeakMeans['mayKeepState'];
  readonly keptFiles?: ReadonlyMap<string, KeptFiles>;
  readonly report: (compared: number) => void;
}

function counts({ differences }: TrialResult): boolean {
  return differences.some((difference) => difference.class === 'port-defect' || difference.class === 'open-question');
}

/** Runs the port on cases that the COBOL has run, compares the two, and logs what that shows. */
export class PortBench {
  compared = 0;
  /** How many valid cases have run into a limit. */
  stopped = 0;
  /** The cases that have reached new code of the port, the newest last. */
  readonly leads: Case[] = [];

  /** The question that the first case raises which no request could carry, or no table hold. */
  unfit?: Reason;
  private readonly leaks: LeakFinder;

  constructor(private readonly parts: BenchParts) {
    const { port, mayKeepState = async () => false } = parts;
    this.leaks = new LeakFinder({
      port,
      mayKeepState,
      outcomeOf: async (trial) => (await this.outcomesOf([trial]))[0],
    });
  }

  get runMode(): RunMode {
    return this.parts.port.runMode;
  }

  /** Also shows at once if the port does not start. */
  async calibrate(runs: readonly ValidRun[]): Promise<void> {
    const { port, comparer, study } = this.parts;
    for (const [at, { input, run: legacy }] of port.runMode === 'process' ? [] : runs.entries()) {
      if (at >= (port.sharesState ? WIDER_CALIBRATION : CALIBRATION)) return;
      const alone = await port.runInFreshProcess(input);
      if (alone?.ending !== 'exit') {
        if (alone) port.fallBack(reason('port-hit-limit-at-once'));
        if (alone) return;
        continue;
      }
      // The second run shows what the first left behind.
      const hosted = (await port.run([input, input])).at(-1);
      const [a, b] = [alone, hosted].map(
        (run) => run && JSON.stringify(comparer.compare({ input, legacy, other_fills: [], target: run }).differences),
      );
      if (a !== b && study?.isMeasuring) {
        await study.stopMeasuring(reason('probes-change-result'));
        return this.calibrate(runs);
      }
      if (a !== b) {
        if (hosted) await this.recordIfLeak({ input, legacy, other_fills: [], target: hosted });
        port.fallBack(reason('host-changes-result'));
        return;
      }
    }
  }

  private async recordIfLeak(trial: Trial): Promise<void> {
    const [outcome] = this.parts.port.outlivesCases ? await this.outcomesOf([trial]) : [];
    const leak = outcome && (await this.leaks.explain(outcome));
    if (leak) this.record(leak);
  }

  private judge(trial: Trial): Compared {
    return { trial, result: this.parts.comparer.compare(trial) };
  }

  /** A port that fails with fresh outputs too has not refused to overwrite one, and that case then takes the place. */
  private async unlessFreshFailsToo(stale: Compared): Promise<Compared> {
    const refusal = stale.result.differences.find(({ question }) => question === 'overwriting');
    if (!refusal) return stale;
    const input = { ...stale.trial.input, stale: undefined };
    const [target] = await this.parts.port.run([input]);
    const fresh = target && this.judge({ ...stale.trial, input, target });
    return fresh?.result.differences.some(({ output }) => output === refusal.output) ? fresh : stale;
  }

  /** The COBOL is run again on each case that the port would not be given whole. */
  private async asCarried(runs: readonly ValidRun[]): Promise<readonly ValidRun[]> {
    const { blanked, legacy } = this.parts;
    const inputs = runs.map(({ input }) => blanked?.(input) ?? input);
    const changed = inputs.filter((input, at) => input !== runs[at]?.input);
    if (changed.length === 0) return runs;
    const again = await legacy.probed(changed, { outputs: true });
    return runs.map((given, at) => {
      const input = inputs[at] ?? given.input;
      const run = again[changed.indexOf(input)];
      return run && !run.refused && hasEnded(run) ? { input, run } : given;
    });
  }

  private async outcomesOf(trials: readonly (Trial | undefined)[]): Promise<(Outcome | undefined)[]> {
    const { legacy, holder } = this.parts;
    const outcomes: (Compared | undefined)[] = [];
    for (const trial of trials) outcomes.push(trial && (await this.unlessFreshFailsToo(this.judge(trial))));
    const differing = outcomes.flatMap((outcome, at) => (outcome && counts(outcome.result) ? { ...outcome, at } : []));
    const fills = await legacy.runsWithOtherInitialBytes(differing.map(({ trial }) => trial.input));
    for (const [index, { trial, at }] of differing.entries())
      outcomes[at] = this.judge({ ...trial, other_fills: fills[index] ?? [] });
    return ((await holder?.hold(outcomes)) ?? outcomes).map(
      (one) => one && { ...one, isDefect: one.result.differences.some(isDefect) },
    );
  }

  /**
   * It stops short after a case that hits a limit, or that shows a service to keep state. One that the port's framing
   * cannot carry has no outcome.
   */
  async tryAll(given: readonly ValidRun[]): Promise<(Outcome | undefined)[]> {
    const { port, report } = this.parts;
    report(this.compared);
    const runs = await this.asCarried(given);
    const answers = await port.run(runs.map(({ input }) => input));
    const question = this.parts.keptFiles && takeTableQuestion(this.parts.keptFiles);
    if (runs.every(({ input }) => !input.invalid && !input.fault)) this.unfit ??= question;
    const trials = answers.map((target, at) => {
      const valid = runs[at];
      if (valid && !target) this.parts.comparer.noteUnfit(valid.input, valid.run);
      if (valid && !target) this.unfit ??= port.whyUnfit?.(valid.input);
      return target && valid && { input: valid.input, legacy: valid.run, other_fills: [], target };
    });
    const outcomes = await this.outcomesOf(trials);
    for (const [at, outcome] of outcomes.entries()) {
      const leak = outcome?.isDefect && (await this.leaks.explain(outcome));
      if (leak) return [...outcomes.slice(0, at), leak];
    }
    return outcomes;
  }

  async tryOne(run: ValidRun): Promise<Outcome | undefined> {
    return (await this.tryAll([run]))[0];
  }

  record({ trial, result }: Outcome): void {
    const { log, study } = this.parts;
    this.stopped += Number(trial.target.ending !== 'exit');
    log.add(trial, result);
    this.parts.holder?.count(trial);
    // What a case reaches on a guess about the data is no lead for valid cases.
    const isNew = !trial.input.question && study?.note(trial, result.differences);
    if (isNew && recordCount(trial.input) <= LONGEST_LEAD) this.leads.push(trial.input);
    this.compared += 1;
  }
}
