import type { Case } from '../../contracts/case.js';
import type { Dialect } from '../../contracts/config.js';
import type { JobStep, StepEnding } from '../../contracts/job.js';
import type { Written } from '../../contracts/observation.js';
import type { Job, ProgramModel } from '../../contracts/program-model.js';
import { type Content, JobRun } from '../../jcl/job-run.js';
import { isSqlProcessor } from '../../jcl/sql-step.js';
import { UtilitySteps } from '../../jcl/utilities/run-utility.js';
import type { SortListener } from '../../jcl/utilities/utility.js';
import { legacyStyle } from '../../records/conventions.js';
import { isShared } from '../../resources/kinds.js';
import { handedTo } from './hand-over.js';
import { fileStates } from './step-files.js';

/** One case on its way through a job. */
export interface Walk<Run> {
  /** Its place among the cases. */
  readonly at: number;
  readonly input: Case;
  readonly state: JobRun;
  /** What each program was handed and what it did, by step. */
  readonly handed: (Case | undefined)[];
  readonly runs: (Run | undefined)[];
  /** `lost` if a side could not run one of its steps. */
  progress: 'going' | 'over' | 'lost';
}

export interface StepOutcome<Run> {
  readonly ending: StepEnding;
  readonly run?: Run;
  /** What one of the program's outputs holds. `length` is that of its dataset's records. */
  content(file: number, length: number): Content;
  /** What the COBOL did with each of its files. */
  readonly files?: readonly Written[];
  /** It did not come to an end of its own, and so neither does the job. */
  readonly halts: boolean;
}

export interface Side<Run> {
  /** The model of the job, whose files the cases give. */
  readonly whole: ProgramModel;
  /** Runs one step's program on cases. It may stop short, and gives undefined for a case that it cannot run. */
  run(step: number, walks: readonly Walk<Run>[], inputs: readonly Case[]): Promise<(StepOutcome<Run> | undefined)[]>;
  listener?(step: number, walk: Walk<Run>): SortListener;
}

const MISSING = 35;

/** Takes cases through the steps of a job, all through one step before any goes to the next. */
export class StepWalker {
  private readonly utilities: UtilitySteps;

  constructor(
    readonly job: Job,
    private readonly dialect: Dialect,
    /** That of a case which has none of its own. */
    private readonly clock: string,
  ) {
    this.utilities = new UtilitySteps(job, dialect);
  }

  /** The DD through which a step meets the case's missing or unwritable file. */
  private faulted({ dds }: JobStep, { fault }: Case): JobStep['dds'][number] | undefined {
    if (fault?.file === undefined) return undefined;
    return dds.find(
      ({ reads, writes, uses }) =>
        (fault.status === MISSING ? reads : writes) &&
        uses.some(({ dataset }) => this.job.datasets[dataset]?.file === fault.file),
    );
  }

  private async runProgram<Run>(
    index: number,
    step: JobStep,
    model: ProgramModel,
    walks: readonly Walk<Run>[],
    side: Side<Run>,
  ): Promise<void> {
    const { whole } = side;
    const style = legacyStyle(model.charset, this.dialect.sign);
    const inputs = walks.map(({ input, state }): Case => {
      const { file } = this.faulted(step, input) ?? {};
      const fault = input.fault && file !== undefined ? { ...input.fault, file } : undefined;
      const { invalid, surroundings, question } = input;
      const states = fileStates(whole, step, state, input);
      return {
        ...handedTo(this.job, step, model, state, input, style),
        ...states,
        fault,
        invalid,
        surroundings,
        question,
      };
    });
    const outcomes = await side.run(index, walks, inputs);
    for (const [at, walk] of walks.entries()) {
      const outcome = outcomes[at];
      // What a program leaves behind a failed file is its own affair, so nothing can be asked of the steps after it.
      walk.progress = !outcome ? 'lost' : outcome.halts || inputs[at]?.fault ? 'over' : 'going';
      if (!outcome) continue;
      [walk.handed[index], walk.runs[index]] = [inputs[at], outcome.run];
      for (const dd of outcome.halts ? [] : step.dds) {
        const dataset = this.job.datasets[dd.uses[0]?.dataset ?? -1];
        const isStored = isShared(model.files[dd.file ?? -1]);
        const isReported = dd.writes || isStored;
        if (!dataset || !isReported || dd.file === undefined) continue;
        const { kept, closed, records = [] } = outcome.files?.[dd.file] ?? {};
        const isUnopened = kept && !closed && records.length === 0;
        // A table is reported as it was committed, so it outlasts an abend as a closed file does.
        if (!isUnopened || dd.reads)
          walk.state.write(dd, outcome.content(dd.file, dataset.length), { extends: kept, closed: closed || isStored });
      }
      const isSqlStep = isSqlProcessor(step.program) && !outcome.halts;
      if (isSqlStep && this.job.whole && outcome.ending.code !== 0) walk.state.note('dsntep2-code');
      walk.state.end(step, outcome.ending);
    }
  }

  async walk<Run>(cases: readonly Case[], side: Side<Run>): Promise<Walk<Run>[]> {
    const { job } = this;
    const walks = cases.map(
      (input, at): Walk<Run> => ({ at, input, state: new JobRun(job, input), handed: [], runs: [], progress: 'going' }),
    );
    for (const [index, step] of job.steps.entries()) {
      const running = walks.filter(({ progress, state }) => progress === 'going' && !state.error && state.begin(step));
      const model = job.parts[step.part ?? -1]?.model;
      if (model && running.length > 0) await this.runProgram(index, step, model, running, side);
      for (const walk of model ? [] : running) {
        const ending: StepEnding = this.faulted(step, walk.input)
          ? { outcome: 'abend', code: 0 }
          : this.utilities.run(
              index,
              step,
              walk.state,
              walk.input.surroundings?.clock ?? this.clock,
              side.listener?.(index, walk),
            );
        walk.state.end(step, ending);
      }
    }
    return walks;
  }

  /** What each of the model's files holds when a walk has ended. */
  results({ state }: Walk<unknown>): (Content | undefined)[] {
    const contents: (Content | undefined)[] = [];
    for (const [index, { file }] of this.job.datasets.entries())
      if (file !== undefined) contents[file] = state.contentOf(index);
    return contents;
  }
}
