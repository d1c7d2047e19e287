import { compareEnding } from '../../compare/compare-ending.js';
import { Excuses } from '../../compare/excuses.js';
import { MappedFileComparer } from '../../compare/mappings/mapped-file-comparer.js';
import type { Case } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { StepEnding } from '../../contracts/job.js';
import type { LegacyRun, PortRun } from '../../contracts/observation.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { Reason } from '../../contracts/reason.js';
import { padded } from '../../records/charset.js';
import { legacyStyle, recordFraming } from '../../records/conventions.js';
import { frame } from '../../records/framing.js';
import { conventionsOf, isReadBack } from '../../resources/kinds.js';
import { afterStale, staleContent } from '../../resources/stale-content.js';
import type { CoverageProbes } from '../port/driver.js';
import { KEPT_STDERR } from '../port/host-wire.js';
import type { PortRunner } from '../port/port-runner.js';
import type { RunMode } from '../run-mode.js';
import { runModeOf } from '../run-mode.js';
import type { Port, ProgramSides } from '../sides.js';
import { portContent } from './hand-over.js';
import { type JobLegacy, legacyOutcome } from './job-legacy.js';
import type { StepOutcome, StepWalker, Walk } from './step-walker.js';

type RunPort = (port: PortRunner, inputs: readonly Case[], step: number) => Promise<(PortRun | undefined)[]>;
type Expected = NonNullable<LegacyRun['steps']>[number] | undefined;

/** Of the cases that are run together, this many are run in one JVM as well, where they cannot share a message. */
const IN_ONE_JVM = 25;

/** An exit status can stand for a return code or for an abend, and then means what the COBOL's ending does. */
function endingOf(run: PortRun, target: TargetConfig, expected: Expected): StepEnding {
  if (expected?.run && !compareEnding(expected.run, run, target).difference)
    return { outcome: expected.outcome, code: expected.code };
  const abends = run.uncaught || target.abend_codes?.includes(run.status);
  return abends ? { outcome: 'abend', code: 0 } : { outcome: 'normal', code: run.status };
}

/** Undefined if the port's framing cannot carry what the step should write on to the next. */
function portOutcome(
  run: PortRun,
  input: Case,
  { spec, model }: ProgramSides,
  expected: Expected,
): StepOutcome<PortRun> | undefined {
  const target = spec.target ?? {};
  const style = legacyStyle(model.charset, spec.dialect.sign);
  const conventions = model.files.map((file) => conventionsOf(file, target, style));
  const wanted = (file: number): Buffer[] => expected?.run?.files[file]?.records ?? [];
  const breaksLine = conventions.some(
    ({ resultFraming, mapping }, file) =>
      resultFraming === 'lines' &&
      !mapping &&
      !model.files[file]?.print &&
      wanted(file).some((record) => record.includes(0x0a) || record.includes(0x0d)),
  );
  if (breaksLine) return undefined;
  const ending: StepEnding = run.ending === 'exit' ? endingOf(run, target, expected) : { outcome: 'abend', code: 0 };
  // What outlasts an abend is not always compared, and so cannot be asked of the port for the steps after it.
  if (ending.outcome === 'abend' && expected?.outcome === 'abend' && expected.run)
    return { ...legacyOutcome(expected.run, model), ending, run, halts: run.ending !== 'exit' };
  return {
    ending,
    run,
    files: ending.outcome === 'normal' ? expected?.run?.files : undefined,
    halts: run.ending !== 'exit',
    content(index, length) {
      const file = model.files[index];
      const data = run.files[index];
      const own = conventions[index];
      if (!file || !data || !own) return { records: [] };
      const written = expected?.run?.files[index];
      const stale = written?.kept ? staleContent(input, file, target, style) : undefined;
      const added = (stale && afterStale(data, stale)) ?? data;
      if (!own.mapping) return portContent(file, added, own, written, length);
      const comparer = new MappedFileComparer(own.mapping, own, new Excuses(spec.compare ?? []));
      return { records: comparer.recordsIn(added, written) };
    },
  };
}

/** The port of a job, step by step: each program's target is handed what the targets before it wrote. */
export class JobPort implements Port {
  constructor(
    private readonly model: ProgramModel,
    private readonly walker: StepWalker,
    private readonly parts: readonly ProgramSides[],
    private readonly legacy: JobLegacy,
    private readonly triesOneJvm: boolean,
  ) {}

  get runMode(): RunMode {
    return runModeOf(this.fallbackReason);
  }

  get fallbackReason(): Reason | undefined {
    return this.parts.map(({ port }) => port?.fallbackReason).find((why) => why !== undefined);
  }

  fallBack(why: Reason | undefined): void {
    for (const { port } of this.parts) port?.fallBack(why);
  }

  get outlivesCases(): boolean {
    return this.parts.some(({ port }) => port?.outlivesCases);
  }

  get sharesState(): boolean {
    return this.parts.some(({ port }) => port?.sharesState);
  }

  async restart(): Promise<void> {
    await Promise.all(this.parts.map(({ port }) => port?.restart()));
  }

  /** Batches have one program. In a job, each step's port is measured when it is verified alone. */
  get coverage(): CoverageProbes | undefined {
    return this.parts[this.walker.job.steps[0]?.part ?? -1]?.port?.coverage;
  }

  /** It stops short with the first side that does. */
  private async walk(cases: readonly Case[], runPort: RunPort): Promise<Walk<PortRun>[]> {
    const expected = await this.legacy.expected(cases);
    let answered = cases.length;
    const walks = await this.walker.walk<PortRun>(cases, {
      whole: this.model,
      run: async (step, all, handed) => {
        const part = this.parts[this.walker.job.steps[step]?.part ?? -1];
        const inputs = handed.filter((_, at) => (all[at]?.at ?? 0) < answered);
        if (!part) return [];
        // A program that has no target yet runs as COBOL on this side too.
        if (!part.port)
          return (await part.legacy.probed(inputs, { outputs: true })).map((run) => ({
            ...legacyOutcome(run, part.model),
            run: undefined,
          }));
        const runs = await runPort(part.port, inputs, step);
        if (runs.length < inputs.length) answered = all[runs.length]?.at ?? answered;
        return runs.map((run, at) => {
          const input = inputs[at];
          return run && input && portOutcome(run, input, part, expected[all[at]?.at ?? -1]?.steps?.[step]);
        });
      },
    });
    return walks.slice(0, answered);
  }

  private stepsOf({ state, runs }: Walk<PortRun>): PortRun['steps'] {
    return state.endings.map((ending, step) => ({ ...ending, run: runs[step] }));
  }

  /** The job's results are spelt as a port with no settings would spell them. */
  private joined(walk: Walk<PortRun>): PortRun | undefined {
    if (walk.progress === 'lost') return undefined;
    const { endings } = walk.state;
    const runs = walk.runs.filter((run) => run !== undefined);
    const results = this.walker.results(walk);
    const failed = endings.findIndex(({ outcome }) => outcome === 'abend' || outcome === 'jcl-error');
    const files = this.model.files.map((file, index) => {
      const content = isReadBack(file) ? results[index] : undefined;
      if (!content || file.print) return content?.printed ?? null;
      const framing = recordFraming(conventionsOf(file, {}, legacyStyle([], 'ebcdic')).resultFraming);
      return frame(
        content.records.map((record) =>
          framing === 'fixed' ? padded(record, file.max_length, record.length && 0x20) : record,
        ),
        framing,
      );
    });
    return {
      ending: runs.at(-1)?.ending ?? 'exit',
      status: failed < 0 ? Math.max(0, ...endings.map(({ code }) => code)) & 0xff : (walk.runs[failed]?.status ?? 1),
      uncaught: failed >= 0 && (walk.runs[failed]?.uncaught ?? true),
      stdout: Buffer.concat(runs.map(({ stdout }) => stdout)),
      stderr: runs
        .map(({ stderr }) => stderr)
        .join('')
        .slice(0, KEPT_STDERR),
      files,
      steps: this.stepsOf(walk),
    };
  }

  /** Runs the batches again with the port's classes kept from each to the next, as a scheduler in one JVM would. */
  private async withOneJvm(input: Case, run: PortRun | undefined): Promise<PortRun | undefined> {
    const keepsState = this.parts.every(({ port }) => port?.capabilities.keepsState !== false);
    if (!this.triesOneJvm || !keepsState || run?.ending !== 'exit' || input.fault || input.invalid) return run;
    const [walk] = await this.walk([input], (port, inputs, step) => port.run(inputs, { keepsState: step > 0 }));
    return walk && walk.progress !== 'lost' ? { ...run, one_jvm: this.stepsOf(walk) } : run;
  }

  async runInFreshProcess(input: Case): Promise<PortRun | undefined> {
    const [walk] = await this.walk([input], (port, inputs) =>
      Promise.all(inputs.map((one) => port.runInFreshProcess(one))),
    );
    return this.withOneJvm(input, walk && this.joined(walk));
  }

  async run(cases: readonly Case[]): Promise<(PortRun | undefined)[]> {
    const runs: (PortRun | undefined)[] = [];
    for (const walk of await this.walk(cases, (port, inputs) => port.run(inputs)))
      runs.push(walk.at < IN_ONE_JVM ? await this.withOneJvm(walk.input, this.joined(walk)) : this.joined(walk));
    return runs;
  }

  async close(): Promise<void> {
    await Promise.all(this.parts.map(({ port }) => port?.close()));
  }
}
