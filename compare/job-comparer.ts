import type { Case } from '../contracts/case.js';
import type { CompareRule, TargetConfig } from '../contracts/config.js';
import type { Difference } from '../contracts/evidence.js';
import type { JobStep, StepEnding } from '../contracts/job.js';
import type { Trial, UndefinedBehaviour } from '../contracts/observation.js';
import { ABSENT_CALLEE } from '../contracts/observation.js';
import type { Job, ProgramModel } from '../contracts/program-model.js';
import { type ProgramSpec, programSpecSchema } from '../contracts/program-spec.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import { isShared } from '../resources/kinds.js';
import { bothValues } from './both-values.js';
import { hasReturnCode } from './compare-ending.js';
import { trialOfStep } from './step-trial.js';

/** What a job's comparer needs of the comparer of one program. */
interface Result {
  readonly differences: readonly Difference[];
  readonly written: readonly string[];
  readonly excused: readonly number[];
}

export interface PartComparer {
  compare(trial: Trial): Result;
  /** For each of its compare rules, the index among those of the job. */
  readonly rules: readonly number[];
}

/** The comparer of the job's own files. */
export interface ResultsComparer {
  compare(trial: Trial): Result;
  /** The files that differ, however the two sides ended. */
  differing(trial: Trial): number[];
}

/** The DD names under which a part keeps datasets that `owner` writes, each with the owner's own name for it. */
function sharedWith({ steps }: Job, part: number, owner: string): { own: string; theirs: string }[] {
  const written = steps
    .filter(({ program }) => program === owner)
    .flatMap(({ dds }) => dds.filter(({ writes }) => writes));
  const kept = steps.filter((step) => step.part === part).flatMap(({ dds }) => dds.filter(({ reads }) => reads));
  return kept.flatMap(({ name: own, uses: [use] }) =>
    written.filter(({ uses }) => use && uses[0]?.dataset === use.dataset).map(({ name: theirs }) => ({ own, theirs })),
  );
}

/**
 * A part's target, and the compare rules that hold for it, each with its index among the job's. Beside the job's and its
 * own, those are another program's for a table or a file that both have, since what they excuse stays in it.
 */
export function settingsOfPart(
  { job: planned, compare = [] }: Pick<ProgramSpec, 'compare' | 'job'>,
  job: Job,
  part: number,
  target: TargetConfig,
): { rules: { rule: CompareRule; at: number }[]; target?: TargetConfig } {
  if (!planned) return { rules: compare.map((rule, at) => ({ rule, at })), target };
  const program = job.steps.find((step) => step.part === part)?.program ?? '';
  const specs = Object.entries(planned.programs).map(([name, spec]) => ({ ...programSpecSchema.parse(spec), name }));
  const owners = specs.flatMap(({ name, compare: own = [] }) => own.map(() => name));
  const rules = compare.flatMap((rule, at) => {
    const owner = owners[at - planned.own_rules] ?? program;
    if (owner === program) return [{ rule, at }];
    const shared = sharedWith(job, part, owner).filter(
      ({ theirs }) => (rule.file ?? theirs).toUpperCase() === theirs.toUpperCase(),
    );
    return shared.map(({ own }) => ({ rule: { ...rule, file: own }, at }));
  });
  return { rules, target: specs.find(({ name }) => name === program)?.target };
}

const STEP_ENDINGS = { abend: 'step-abends', bypassed: 'step-is-bypassed', 'jcl-error': 'step-has-jcl-error' } as const;

function describe({ outcome, code }: StepEnding): Reason {
  return outcome === 'normal' ? reason('ended-with-return-code', { code }) : reason(STEP_ENDINGS[outcome]);
}

function isExcused({ class: found }: Difference): boolean {
  return found === 'legacy-uncertain' || found === 'representation';
}

function inStep(difference: Difference, step: JobStep | undefined): Difference {
  return step?.batch === undefined ? { ...difference, step: step?.name } : { ...difference, batch: step.batch };
}

/** Compares a job step by step, as far as the first at which the sides part. What differs after that follows from it. */
export class JobComparer {
  constructor(
    private readonly model: ProgramModel,
    private readonly job: Job,
    /** Undefined for a program that has no target. */
    private readonly parts: readonly (PartComparer | undefined)[],
    private readonly results: ResultsComparer,
  ) {}

  /** The name that a step's output has among the job's own files, if it is one. */
  private resultUnder({ dds }: JobStep, dd: string): string | undefined {
    const dataset = this.job.datasets[dds.find(({ name }) => name === dd)?.uses[0]?.dataset ?? -1];
    return this.model.files[dataset?.file ?? -1]?.dd;
  }

  /** A row counts as new, and its id as generated, if any step so far has added it. */
  private withFirstRows({ dds }: JobStep, handed: Case, given: Case): Case['files'] {
    return handed.files.map((rows, file) => {
      const source = dds.find((dd) => dd.file === file)?.source ?? -1;
      return (isShared(this.model.files[source]) && given.files[source]) || rows;
    });
  }

  private compareSteps(trial: Trial): Result {
    const [differences, written, excused]: [Difference[], Set<string>, number[]] = [[], new Set(), []];
    const { fault, invalid, question } = trial.input;
    let doubt: { kind: UndefinedBehaviour; place: string } | undefined;
    for (const [index, step] of this.job.steps.entries()) {
      const [legacy, target] = [trial.legacy.steps?.[index], trial.target.steps?.[index]];
      if (!legacy || !target) break;
      // Once the COBOL has done what the mainframe would not, nothing after it is sure.
      doubt ??= legacy.doubt ?? legacy.run?.doubt;
      if (legacy.run?.doubt?.kind === ABSENT_CALLEE) break;
      const [own, part] = [trialOfStep(this.model, trial, index)?.trial, this.parts[step.part ?? -1]];
      const result =
        own &&
        part?.compare({
          ...own,
          input: { ...own.input, files: this.withFirstRows(step, own.input, trial.input), fault, invalid, question },
          legacy: { ...own.legacy, doubt },
        });
      const found = [...(result?.differences ?? [])];
      const endsAlike =
        legacy.outcome === target.outcome && (legacy.outcome !== 'normal' || legacy.code === target.code);
      if (!result && !endsAlike && !fault && !invalid && !question && differences.length === 0)
        found.push({
          class: 'port-defect',
          kind: 'step-ending',
          output: 'return-code',
          ...bothValues(describe(legacy), describe(target)),
        });
      differences.push(...found.map((difference) => inStep(difference, step)));
      for (const name of result?.written ?? []) written.add(name).add(this.resultUnder(step, name) ?? name);
      for (const [rule, count] of (result?.excused ?? []).entries()) {
        const at = part?.rules[rule] ?? 0;
        excused[at] = (excused[at] ?? 0) + count;
      }
      const isUnsure = doubt ? found.length > 0 : found.some((difference) => difference.doubt);
      if (!endsAlike || !found.every(isExcused) || isUnsure) break;
    }
    return { differences, written: [...written], excused: Array.from(excused, (count) => count ?? 0) };
  }

  private reachedIn(trial: Trial): string[] {
    const { legacy, target } = trial;
    const abends = target.steps?.some(({ outcome }) => outcome === 'abend' || outcome === 'jcl-error');
    const endsAlike = legacy.ending === 'abend' ? abends : !abends && hasReturnCode(target, legacy.code);
    const files = this.results
      .differing(trial)
      .map((file) => this.job.datasets.find((one) => one.file === file)?.name ?? '');
    return [...files, ...(endsAlike ? [] : ['return-code'])];
  }

  /** With one port for the whole job only the results are seen, and each is put down to the step that last writes it. */
  private compareWhole(trial: Trial): Result {
    const result = this.results.compare(trial);
    const datasetOf = (output: string): number =>
      this.job.datasets.findIndex(({ file }) => this.model.files[file ?? -1]?.dd === output);
    const defects = result.differences.filter((one) => !isExcused(one));
    const reaches = [...new Set(defects.map(({ output }) => this.job.datasets[datasetOf(output)]?.name ?? output))];
    const writerOf = ({ output }: Difference): number => {
      const dataset = datasetOf(output);
      const step = this.job.steps.findLastIndex(({ dds }) =>
        dds.some(({ writes, uses }) => writes && uses[0]?.dataset === dataset),
      );
      return step < 0 ? this.job.steps.length : step;
    };
    const ordered = result.differences.toSorted((a, b) => writerOf(a) - writerOf(b));
    return {
      ...result,
      differences: ordered.map((one) => ({ ...inStep(one, this.job.steps[writerOf(one)]), reaches })),
    };
  }

  compare(trial: Trial): Result {
    if (!trial.target.steps) return this.compareWhole(trial);
    const result = this.compareSteps(trial);
    const isValid = !trial.input.fault && !trial.input.invalid && !trial.input.question;
    const filled = this.model.files.filter(
      ({ output, input }, file) => output && !input && trial.legacy.files[file]?.records.length,
    );
    const carried = result.written.length > 0 && isValid ? filled.map(({ dd }) => dd) : [];
    const written = [...new Set([...result.written, ...(this.job.kind === 'job' ? carried : [])])];
    if (!result.differences.every(isExcused)) {
      const reaches = this.job.kind === 'job' && isValid ? this.reachedIn(trial) : undefined;
      return { ...result, written, differences: result.differences.map((one) => ({ ...one, reaches })) };
    }
    const { one_jvm: steps } = trial.target;
    const again = steps ? this.compareSteps({ ...trial, target: { ...trial.target, steps } }).differences : [];
    const leaks = again.filter((one) => !isExcused(one)).map((one) => ({ ...one, kind: 'state-leak' }));
    return { ...result, written, differences: [...leaks, ...result.differences] };
  }
}
