import type { TargetConfig } from '../contracts/config.js';
import type { Difference } from '../contracts/evidence.js';
import type { Doubt, LegacyRun, Trial } from '../contracts/observation.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { Question } from '../contracts/surroundings.js';
import { conventionsOf, legacyStyle } from '../records/conventions.js';
import { withIdsAligned } from '../records/generated-ids.js';
import { compareEnding } from './compare-ending.js';
import { asWritten, FileComparer } from './compare-file.js';
import { UNSET_STORAGE } from './compare-records.js';
import { StdoutComparer } from './compare-stdout.js';
import { Excuses } from './excuses.js';
import { JobComparer, settingsOfPart } from './job-comparer.js';

const DOUBTS: Record<Doubt, string> = {
  'bad-digits': 'computes with an item that holds no number, on which the mainframe may abend',
  'zero-divisor': 'divides by zero, on which the mainframe abends',
  'sysin-exhausted': 'accepts past the end of SYSIN, which the mainframe handles otherwise',
  'key-changed': 'rewrites a record under another primary key',
  'past-table': 'finds a match just past the end of a table',
  'ruled-out': 'is handed data by an earlier step that its inputs or fields rule out',
};
const NOTHING = { records: [], advancing: [] };

function uncertain(difference: Difference, excuse: string): Difference {
  return { ...difference, class: 'legacy-uncertain', excuse };
}

/** What would be a defect if such data or surroundings occurred. */
function asQuestions(differences: readonly Difference[], question: Question): Difference[] {
  const defects = differences.filter((difference) => difference.class === 'port-defect');
  return defects.map((difference) => ({ ...difference, class: 'open-question', question }));
}

/** How the two sides of one trial stand to each other. */
export interface TrialResult {
  /** In the order that names a finding best: a failure to end, then files, standard output and the return code. */
  readonly differences: readonly Difference[];
  /** The outputs that the legacy side wrote to and that were compared. */
  readonly written: readonly string[];
  readonly excused: readonly number[];
}

/** Tells whether two runs of the legacy side left the same things behind. */
export function isSameRun(a: LegacyRun, b: LegacyRun): boolean {
  const sameFile = ({ records, advancing }: LegacyRun['files'][number], index: number): boolean => {
    const other = b.files[index] ?? NOTHING;
    return (
      records.length === other.records.length &&
      records.every((record, at) => other.records[at]?.equals(record)) &&
      `${advancing}` === `${other.advancing}`
    );
  };
  const sameStep = ({ run }: NonNullable<LegacyRun['steps']>[number], index: number): boolean => {
    const other = b.steps?.[index]?.run;
    return run && other ? isSameRun(run, other) : run === other;
  };
  const endsAlike = a.ending === b.ending && a.code === b.code;
  return endsAlike && a.stdout.equals(b.stdout) && a.files.every(sameFile) && (a.steps ?? []).every(sameStep);
}

/** Compares everything that the two sides leave behind, under a program's conventions and compare rules. */
export class TrialComparer {
  private readonly excuses: Excuses;
  private readonly files: readonly (FileComparer | undefined)[];
  private readonly stdout: StdoutComparer;
  private readonly steps?: JobComparer;

  constructor(
    private readonly model: ProgramModel,
    private readonly spec: Pick<ProgramSpec, 'compare' | 'dialect' | 'job'>,
    private readonly target: TargetConfig,
  ) {
    const style = legacyStyle(model.charset, spec.dialect.sign);
    this.excuses = new Excuses(spec.compare ?? []);
    this.stdout = new StdoutComparer(target, style);
    this.files = model.files.map((file) => {
      const comparer = new FileComparer(file, conventionsOf(file, target, style), this.excuses);
      return comparer.isIgnored ? undefined : comparer;
    });
    const { job } = model;
    const parts = job?.parts.map(({ model: own }, part) => {
      const { rules, target: port } = settingsOfPart(spec, job, part, target);
      const comparer = port && new TrialComparer(own, { ...spec, compare: rules.map(({ rule }) => rule) }, port);
      return comparer && { rules: rules.map(({ at }) => at), compare: (trial: Trial) => comparer.compare(trial) };
    });
    const results = {
      compare: (trial: Trial) => this.compareResults(trial),
      differing: (trial: Trial) => this.differing(trial),
    };
    this.steps = job && new JobComparer(model, job, parts ?? [], results);
  }

  private compareFile({ input, legacy, target }: Trial, other: LegacyRun, index: number): Difference[] {
    const [comparer, data = null] = [this.files[index], target.files[index]];
    if (this.isResult(index))
      return comparer?.compare(legacy.files[index] ?? NOTHING, data, other.files[index] ?? NOTHING) ?? [];
    // A job may itself delete what it has read, so only its steps are held to their inputs.
    if (!comparer || !data || this.model.job) return [];
    const given = asWritten(input.files[index]);
    return comparer.compare(given, data, given);
  }

  private isResult(index: number): boolean {
    const { output, table } = this.model.files[index] ?? {};
    return output || table !== undefined;
  }

  private differing(given: Trial): number[] {
    const { trial } = withIdsAligned(given, this.model.files, this.spec.compare ?? []);
    const [other = trial.legacy] = trial.other_fills;
    const differs = (index: number): boolean =>
      this.compareFile(trial, other, index).some((difference) => difference.class === 'port-defect');
    return [...this.files.keys()].filter(differs);
  }

  private writtenIn({ input, legacy }: Trial): string[] {
    const files = this.model.files.filter((_, index) => {
      const [before = [], after = []] = [input.files[index], legacy.files[index]?.records];
      return (
        this.files[index] &&
        this.isResult(index) &&
        (before.length !== after.length || after.some((record, at) => !before[at]?.bytes.equals(record)))
      );
    });
    const displays = !this.stdout.isIgnored && this.stdout.linesOf(legacy.stdout).length > 0;
    return [...files.map(({ dd }) => dd), ...(displays ? ['stdout'] : [])];
  }

  private compareUnder(trial: Trial, other: LegacyRun): { differences: Difference[]; outputsCount: boolean } {
    const { input, legacy, target } = trial;
    this.excuses.counts.fill(0);
    const { difference: ending, outputsCount } = compareEnding(legacy, target, this.target);
    const endsAlike = other.ending === legacy.ending && other.code === legacy.code;
    const endings = ending ? [endsAlike ? ending : uncertain(ending, UNSET_STORAGE)] : [];
    // What a program leaves behind a failed operation is its own affair. How it ends is what the next step sees.
    if (!outputsCount || input.fault) return { differences: endings, outputsCount: false };
    const files = this.files.flatMap((_, index) => this.compareFile(trial, other, index));
    return { differences: [...files, ...this.stdout.compare(legacy, target.stdout, other), ...endings], outputsCount };
  }

  /** Without `other_fills`, all that the legacy side wrote is taken to be set. */
  compare(trial: Trial): TrialResult {
    return this.steps ? this.steps.compare(trial) : this.compareResults(trial);
  }

  private compareResults(given: Trial): TrialResult {
    const { trial, applied } = withIdsAligned(given, this.model.files, this.spec.compare ?? []);
    const { input, legacy, other_fills } = trial;
    const results = (other_fills.length > 0 ? other_fills : [legacy]).map((other) => this.compareUnder(trial, other));
    const { differences: first = [], outputsCount = false } = results[0] ?? {};
    const placeOf = ({ output, record, field, kind }: Difference): string => `${output} ${record} ${field} ${kind}`;
    const unset = new Set(
      results.slice(1).flatMap(({ differences }) => differences.filter(({ excuse }) => excuse).map(placeOf)),
    );
    const all = first.map((difference) =>
      unset.has(placeOf(difference)) ? uncertain(difference, UNSET_STORAGE) : difference,
    );
    if (input.fault || input.invalid) {
      const lane: Difference['class'] = input.fault ? 'error-handling' : 'invalid-input';
      // The mainframe abends on bad digits where GnuCOBOL runs on, so a port that abends there is right.
      const isRight = legacy.doubt !== undefined && all.some(({ kind }) => kind === 'abend');
      const differences = isRight
        ? []
        : all
            .filter((difference) => difference.class === 'port-defect')
            .map((difference) => ({ ...difference, class: lane, excuse: input.invalid }));
      return { differences, written: [], excused: [] };
    }
    const { doubt } = legacy;
    const excuse = doubt && `the legacy program ${DOUBTS[doubt.kind]}${doubt.place && ` (${doubt.place})`}`;
    const differences = all.map((difference) =>
      excuse && difference.class === 'port-defect'
        ? { ...uncertain(difference, excuse), doubt: doubt.kind }
        : difference,
    );
    if (input.question) return { differences: asQuestions(differences, input.question), written: [], excused: [] };
    return {
      differences,
      written: outputsCount ? this.writtenIn(trial) : [],
      excused: this.excuses.counts.map((count, at) => count + (applied[at] ?? 0)),
    };
  }
}
