import type { Case } from '../contracts/case.js';
import type { TargetConfig } from '../contracts/config.js';
import { type Difference, isDefect } from '../contracts/evidence.js';
import { isDeletedByJob } from '../contracts/job.js';
import { unmadeCall } from '../contracts/method-note.js';
import { ABSENT_CALLEE, hasEnded, type LegacyRun, type Trial, type Written } from '../contracts/observation.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import { constructOf } from '../contracts/register/register.js';
import type { Question } from '../contracts/surroundings.js';
import { legacyStyle } from '../records/conventions.js';
import type { FileMapping } from '../records/mappings/file-mapping.js';
import { withoutMappings } from '../records/mappings/open-mapping.js';
import type { EarlierRow } from '../records/mappings/table/table-form.js';
import { earlierRowIn } from '../records/mappings/table/table-form.js';
import type { RecordStyle } from '../records/style.js';
import { conventionsOf, isReadBack } from '../resources/kinds.js';
import { type Stale, staleContent } from '../resources/stale-content.js';
import { compareEnding, type EndingComparison, isCompared, type Outputs } from './compare-ending.js';
import { asWritten, FileComparer } from './compare-file.js';
import { compareStale, isLeftStale } from './compare-stale.js';
import { StdoutComparer } from './compare-stdout.js';
import { Excuses, type Stands } from './excuses.js';
import { withIdsAligned } from './generated-ids.js';
import { JobComparer, settingsOfPart } from './job-comparer.js';
import { isLeftAsGiven } from './left-input.js';
import { withMadeUpValues } from './made-up-values.js';
import { MappedFileComparer } from './mappings/mapped-file-comparer.js';
import type { MappingLog } from './mappings/mapping-log.js';
import { refusalOf } from './overwriting.js';
import { NOTHING } from './same-run.js';
import { bySigns } from './signs.js';
import { withUnfitValues } from './unfit-values.js';
import { compareUpTo } from './unmade-calls.js';
import { explained, type Filling } from './unset-storage.js';

function describeUndefinedBehaviour({ kind, place }: NonNullable<LegacyRun['doubt']>): Reason {
  if (kind === 'ruled-out') return reason('handed-ruled-out-data', { place });
  return reason('reaches-unmodelled', { construct: constructOf(kind), place: place || '-' });
}

function uncertain(difference: Difference, excuse: Reason): Difference {
  return { ...difference, class: 'legacy-uncertain', excuse };
}

function asLeak(difference: Difference): Difference {
  return isDefect(difference) ? { ...difference, kind: 'state-leak' } : difference;
}

/** What would be a defect if such data or surroundings occurred. */
function asQuestions(differences: readonly Difference[], question: Question): Difference[] {
  const defects = differences.filter(isDefect);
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

/** A trial in which the legacy side's run and those under other fills are the ones that end as the port does. */
interface Judged {
  readonly trial: Trial;
  readonly endings: readonly Difference[];
  readonly outputs: Outputs;
}

/** Compares everything that the two sides leave behind, under a program's conventions and compare rules. */
export class TrialComparer {
  private readonly style: RecordStyle;
  private readonly excuses: Excuses;
  private readonly files: readonly (FileComparer | MappedFileComparer | undefined)[];
  private readonly mappings: readonly (FileMapping | undefined)[];
  private readonly parts: readonly (TrialComparer | undefined)[];
  private readonly stdout: StdoutComparer;
  private readonly steps?: JobComparer;

  constructor(
    private readonly model: ProgramModel,
    private readonly spec: Pick<ProgramSpec, 'compare' | 'dialect' | 'job' | 'from_jobs' | 'signs'> & {
      readonly stands?: Stands;
      /** It is told what each trial shows of the mappings. */
      readonly mappingLog?: MappingLog;
    },
    private readonly target: TargetConfig,
    private readonly filling: Filling = 'tried',
  ) {
    const style = legacyStyle(model.charset, spec.dialect.sign);
    this.style = style;
    this.excuses = new Excuses(spec.compare ?? []);
    this.stdout = new StdoutComparer(target, style, filling, spec.stands);
    // The results of a job that is run step by step are records, whatever form its programs give them.
    const ofResults = model.job && !model.job.whole ? withoutMappings(target) : target;
    this.mappings = model.files.map((file) => conventionsOf(file, ofResults, style).mapping);
    this.files = model.files.map((file) => {
      const conventions = conventionsOf(file, ofResults, style);
      const { mapping } = conventions;
      const log = mapping && spec.mappingLog?.of(model.name, mapping);
      const comparer = mapping
        ? new MappedFileComparer(mapping, conventions, this.excuses, spec.stands, log)
        : new FileComparer(file, conventions, this.excuses, filling, spec.stands);
      return comparer.isIgnored ? undefined : comparer;
    });
    const { job } = model;
    const parts = job?.parts.map(({ model: own }, part) => {
      const { rules, target: port } = settingsOfPart(spec, job, part, target);
      const comparer = port && new TrialComparer(own, { ...spec, compare: rules.map(({ rule }) => rule) }, port);
      return (
        comparer && { comparer, rules: rules.map(({ at }) => at), compare: (trial: Trial) => comparer.compare(trial) }
      );
    });
    this.parts = parts?.map((part) => part?.comparer) ?? [];
    const results = {
      compare: (trial: Trial) => this.unaccepted(this.compareResults(trial)),
      differing: (trial: Trial) => this.differing(trial),
    };
    this.steps = job && new JobComparer(model, job, parts ?? [], results);
  }

  /** Logs why the port could not be given a case, if that is because of a mapping. */
  noteUnfit(input: Case, { steps = [] }: Pick<LegacyRun, 'steps'>): void {
    if (input.invalid || input.fault) return;
    for (const [index, mapping] of this.mappings.entries()) {
      const written =
        mapping?.file.input && !mapping.settings.table ? mapping.write(input.files[index] ?? []) : undefined;
      if (mapping && written && !Buffer.isBuffer(written)) this.spec.mappingLog?.noteUnfit(written, mapping);
    }
    for (const [index, step] of steps.entries())
      if (step.input) this.parts[this.model.job?.steps[index]?.part ?? -1]?.noteUnfit(step.input, {});
  }

  private noteInputs({ files }: Case, agrees: boolean): void {
    for (const [index, mapping] of this.mappings.entries())
      if (mapping && files[index]?.length) this.spec.mappingLog?.of(this.model.name, mapping).noteInput(agrees);
  }

  private staleIn({ input, target }: Trial, index: number): Stale | EarlierRow | undefined {
    const file = this.model.files[index];
    if (input.stale && this.mappings[index]?.settings.table) return earlierRowIn(target.files[index] ?? null);
    return file && staleContent(input, file, this.target, this.style);
  }

  private compareFile(trial: Trial, index: number): Difference[] {
    const { input, legacy, target, other_fills } = trial;
    const file = this.model.files[index];
    const comparer = this.files[index];
    const data = target.files[index] ?? null;
    if (!file || !comparer) return [];
    if (!isReadBack(file))
      return data && !isDeletedByJob(this.model, index)
        ? comparer.compare(asWritten(file, input.files[index]), data)
        : [];
    const written = legacy.files[index] ?? NOTHING;
    const updated = { file, rows: input.files[index] ?? [], written, data };
    if (isLeftAsGiven(updated, this.target, () => conventionsOf(file, this.target, this.style))) return [];
    const others = other_fills.map(({ files }) => files[index] ?? NOTHING);
    const compare = (own: Buffer | null): Difference[] => comparer.compare(written, own, others);
    const stale = this.staleIn(trial, index);
    if (!stale) return compare(data);
    const differences = compareStale(file.dd, stale, written, data, compare);
    // Whether the file is opened at all may rest on unset storage.
    const agreesWith = (other: Written): boolean =>
      other.kept !== written.kept &&
      !compareStale(file.dd, stale, other, data, (own) => comparer.compare(other, own, others)).some(isDefect);
    return others.some(agreesWith) ? differences.map(explained) : differences;
  }

  /** With a job that is run step by step, no port has seen the stale content of its results. */
  private differing(given: Trial): number[] {
    const { trial } = withIdsAligned(given, this.model.files, this.spec.compare ?? []);
    const fresh = { ...trial, input: { ...trial.input, stale: undefined } };
    return [...this.files.keys()].filter((index) => this.compareFile(fresh, index).some(isDefect));
  }

  private comparedFiles({ trial, outputs }: Judged): number[] {
    return this.model.files.flatMap((file, index) =>
      isCompared(outputs, file, trial.legacy.files[index], this.spec) ? [index] : [],
    );
  }

  private writtenIn(judged: Judged): string[] {
    const { input, legacy } = judged.trial;
    const isChanged = (index: number): boolean => {
      const before = input.files[index] ?? [];
      const after = legacy.files[index]?.records ?? [];
      return before.length !== after.length || after.some((record, at) => !before[at]?.bytes.equals(record));
    };
    const files = this.comparedFiles(judged).filter(
      (index) => this.files[index] && isReadBack(this.model.files[index]) && isChanged(index),
    );
    const displays = judged.outputs === 'all' && !this.stdout.isIgnored && this.stdout.linesOf(legacy).length > 0;
    return [...files.map((index) => this.model.files[index]?.dd ?? ''), ...(displays ? ['stdout'] : [])];
  }

  /** A way of filling unset storage explains nothing unless the port ends as the COBOL does with it. */
  private judgeEnding(trial: Trial): Judged {
    const { input, legacy, target } = trial;
    const endingOf = (run: LegacyRun): EndingComparison => compareEnding(run, target, this.target);
    const { difference } = endingOf(legacy);
    const ended = trial.other_fills.filter(hasEnded);
    const [first, ...rest] = [legacy, ...ended].filter((run) => !endingOf(run).difference);
    const endsAlike = ({ ending, code }: LegacyRun): boolean => ending === legacy.ending && code === legacy.code;
    const isUnset = first !== undefined || (this.filling === 'anything' && !trial.other_fills.every(endsAlike));
    const endings = difference ? [isUnset ? explained(difference) : difference] : [];
    const judged = { ...trial, legacy: first ?? legacy, other_fills: first ? rest : ended.filter(endsAlike) };
    // What a program leaves behind a failed operation is its own affair. How it ends is what the next step sees.
    return { trial: judged, endings, outputs: input.fault ? 'none' : endingOf(judged.legacy).outputs };
  }

  /** The outputs with stale content that a port has not touched, if it has failed, and the tables that it has not emptied. */
  private notOverwritten(judged: Judged): string[] {
    const { trial, endings } = judged;
    const { legacy, target } = trial;
    const abends = legacy.ending === 'abend' ? endings.length === 0 : endings.length > 0 && target.status !== 0;
    const fails = target.ending === 'exit' && abends;
    const isLeft = (index: number): boolean => {
      const stale = this.staleIn(trial, index);
      const written = legacy.files[index] ?? NOTHING;
      if (stale === undefined || stale === 'gone') return false;
      if (stale === 'left') return !written.kept && (fails || this.comparedFiles(judged).includes(index));
      return fails && isLeftStale(stale, written, target.files[index] ?? null);
    };
    return this.model.files.filter((_, index) => isLeft(index)).map(({ dd }) => dd);
  }

  private linesOf(run: LegacyRun, output: string): Buffer[] {
    if (output === 'stdout') return this.stdout.linesOf(run).map(({ text }) => Buffer.from(text, 'latin1'));
    const index = this.model.files.findIndex(({ dd }) => dd === output);
    return this.files[index]?.expectedLines(run.files[index] ?? NOTHING).map(({ spelt }) => spelt) ?? [];
  }

  private differencesIn(judged: Judged): Difference[] {
    const { trial, outputs, endings } = judged;
    const files = this.comparedFiles(judged).flatMap((index) => this.compareFile(trial, index));
    const { legacy, target, other_fills } = trial;
    const lines =
      outputs === 'none' ? [] : this.stdout.compare(legacy, target.stdout, other_fills, outputs === 'closed');
    return [...withUnfitValues(files, target).map((one) => bySigns(one, this.spec.signs)), ...lines, ...endings];
  }

  /** Without `other_fills`, all that the legacy side wrote is taken to be set. */
  compare(trial: Trial): TrialResult {
    const result = this.steps ? this.steps.compare(trial) : this.unaccepted(this.compareResults(trial));
    return trial.target.after_others ? { ...result, differences: result.differences.map(asLeak) } : result;
  }

  private unaccepted(result: TrialResult): TrialResult {
    const { stands } = this.spec;
    return stands ? { ...result, differences: result.differences.filter((one) => !stands(one)) } : result;
  }

  /** Undefined if a method could be given all its arguments. */
  private compareUnmade(trial: Trial): Difference[] | undefined {
    const call = unmadeCall(trial.target);
    const file = call && this.model.files[call.file];
    return file && compareUpTo(call, trial, file, (...sides) => this.files[call.file]?.compare(...sides) ?? []);
  }

  private compareResults(given: Trial): TrialResult {
    const { trial, applied } = withIdsAligned(given, this.model.files, this.spec.compare ?? []);
    const { input, legacy } = trial;
    if (legacy.doubt?.kind === ABSENT_CALLEE) return { differences: [], written: [], excused: [] };
    const unmade = this.target.method && this.compareUnmade(trial);
    if (unmade) return { differences: unmade, written: [], excused: [] };
    this.excuses.counts.fill(0);
    const judged = this.judgeEnding(trial);
    const found = withMadeUpValues(this.differencesIn(judged), trial, (run, output) => this.linesOf(run, output));
    const left = this.notOverwritten(judged);
    const all = left.length > 0 ? refusalOf(this.spec, this.target, left, found) : found;
    if (input.fault || input.invalid) {
      const lane: Difference['class'] = input.fault ? 'error-handling' : 'invalid-input';
      // The mainframe abends on bad digits where GnuCOBOL runs on, so a port that abends there is right.
      const isRight = legacy.doubt !== undefined && all.some(({ kind }) => kind === 'abend');
      const differences = isRight
        ? []
        : all.filter(isDefect).map((difference) => ({ ...difference, class: lane, excuse: input.invalid }));
      return { differences, written: [], excused: [] };
    }
    const doubt = legacy.doubt ?? legacy.leeway;
    const excuse = doubt && describeUndefinedBehaviour(doubt);
    const differences = all.map((difference) =>
      excuse && difference.class === 'port-defect'
        ? { ...uncertain(difference, excuse), doubt: doubt.kind }
        : difference,
    );
    if (!input.question) this.noteInputs(input, !all.some(isDefect));
    if (input.question) return { differences: asQuestions(differences, input.question), written: [], excused: [] };
    return {
      differences,
      written: left.length > 0 ? [] : this.writtenIn(judged),
      excused: this.excuses.counts.map((count, at) => count + (applied[at] ?? 0)),
    };
  }
}
