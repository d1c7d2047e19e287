import { SIGN_CODE } from '../../compare/signs.js';
import { TrialComparer } from '../../compare/trial-comparer.js';
import type { Case } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import { type Difference, isDefect } from '../../contracts/evidence.js';
import type { PortRun, Trial } from '../../contracts/observation.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { UserError } from '../../contracts/user-error.js';
import { fileSettings, legacyStyle } from '../../records/conventions.js';
import type { RecordStyle } from '../../records/style.js';
import { conventionsOf, kindOf } from '../../resources/kinds.js';
import { spread } from '../case-size.js';
import {
  type Alternative,
  AS_SET,
  type Change,
  changesForm,
  isRecordFile,
  targetUnder,
  withChange,
} from './alternative.js';
import { inputAlternatives } from './input-alternatives.js';
import { hasNegativeDigit, outputChanges } from './output-changes.js';
import { type BothOutputs, plainFormat } from './plain-format.js';

export interface TrialMeans {
  readonly model: ProgramModel;
  readonly spec: ConstructorParameters<typeof TrialComparer>[1] & Pick<ProgramSpec, 'alone'>;
  readonly target: TargetConfig;
  /** How many ways of handing over the inputs are tried, and on how many cases each at first. */
  readonly effort: { readonly alternatives: number; readonly probes: number };
  /** As `PortRunner.run` does, with the inputs as this target has them. */
  run(target: TargetConfig, cases: readonly Case[]): Promise<(PortRun | undefined)[]>;
}

/** What an alternative shows. With `agreed` absent, the port plainly has that form, and its values were not compared. */
export interface Better {
  readonly alternative: Alternative;
  readonly agreed?: number;
  readonly compared: number;
}

/** A port that writes one style of sign for some values and the other for the rest agrees with neither. */
export function disagrees(difference: Difference): boolean {
  return isDefect(difference) || difference.kind === SIGN_CODE;
}

/** Whether all these differences are in fields, and in less than half of those of any output. */
export function spoilsFewFields(
  differences: readonly Pick<Difference, 'output' | 'field'>[],
  files: readonly Pick<DataFile, 'dd' | 'written_layouts'>[],
): boolean {
  return differences.every(({ output, field }) => {
    const spoilt = new Set(differences.filter((other) => other.output === output).map((other) => other.field));
    const layouts = files.find(({ dd }) => dd === output)?.written_layouts ?? [];
    return field !== undefined && layouts.some(({ fields }) => 2 * spoilt.size < fields.length);
  });
}

const JSON_REFUSAL = /json\w*(exception|error)|is not valid json|in json at position/i;

/** Looks for settings under which a port agrees on the cases on which it now differs. */
export class ConfigurationTrial {
  private readonly style: RecordStyle;
  private readonly differing: ReadonlySet<Case>;
  /** What the port is handed of each input, in each case of the sample, under the user's settings. */
  private readonly asSet = new Map<DataFile, (Buffer | undefined)[]>();
  /** Each case that hits a limit costs that whole limit, so nothing is tried after one. */
  private hasStopped = false;

  /** `sample` has the cases as they ran under the user's settings. */
  constructor(
    private readonly means: TrialMeans,
    private readonly sample: readonly Trial[],
  ) {
    this.style = legacyStyle(means.model.charset, means.spec.dialect.sign);
    this.differing = new Set(this.differingUnder(AS_SET, sample).map(({ input }) => input));
  }

  private get files(): DataFile[] {
    const { model, target, spec } = this.means;
    return spec.alone ? [] : model.files.filter((file) => isRecordFile(file, target));
  }

  /**
   * Whether the port gets most fields right as it is. One that only copies bytes agrees in EBCDIC too, and its wrong
   * constants may then be right by chance.
   */
  private readsItsInput(): boolean {
    const { model, spec, target } = this.means;
    const comparer = new TrialComparer(model, spec, target);
    const differing = this.sample.filter(({ input }) => this.differing.has(input));
    const mostlyRight = differing.filter((trial) =>
      spoilsFewFields(comparer.compare(trial).differences.filter(disagrees), model.files),
    );
    return 2 * mostlyRight.length > differing.length;
  }

  /** With `dd`, those that differ in that file. */
  private differingUnder(alternative: Alternative, trials: readonly Trial[], dd?: string): Trial[] {
    const { model, spec, target } = this.means;
    const counts = (one: Difference): boolean => disagrees(one) && (dd === undefined || one.output === dd);
    try {
      const comparer = new TrialComparer(model, spec, targetUnder(target, alternative));
      return trials.filter((trial) => comparer.compare(trial).differences.some(counts));
    } catch (error) {
      // A file may have no such mapping.
      if (error instanceof UserError) return [...trials];
      throw error;
    }
  }

  private outputsOf(file: DataFile, trials: readonly Trial[]): BothOutputs[] {
    const index = this.means.model.files.indexOf(file);
    return trials.flatMap(({ legacy, target }) => {
      const data = target.files[index];
      return data ? [{ records: legacy.files[index]?.records ?? [], data }] : [];
    });
  }

  /** Adds for each output the settings under which it differs least. The port need not run again for these. */
  private fitOutputs(start: Alternative, trials: readonly Trial[]): Alternative {
    const read = Object.values(start.files);
    let best = start;
    for (const file of this.files.filter(({ output, dd }) => output && !start.files[dd]?.format)) {
      let least = this.differingUnder(best, trials, file.dd).length;
      const before = best;
      const conventions = conventionsOf(file, targetUnder(this.means.target, before), this.style);
      const changes = least > 0 ? outputChanges(file, this.outputsOf(file, trials), conventions, read) : [];
      for (const other of changes.map((change) => withChange(before, file.dd, change))) {
        const count = least > 0 ? this.differingUnder(other, trials, file.dd).length : 0;
        if (count < least) best = other;
        least = Math.min(least, count);
      }
    }
    return best;
  }

  private delivered(file: DataFile, input: Case, target: TargetConfig): Buffer | undefined {
    const rows = input.files[this.means.model.files.indexOf(file)] ?? [];
    try {
      return kindOf(file).fill(file, rows, conventionsOf(file, target, this.style))?.file;
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  /** The cases with records in the file that the port would be handed otherwise. */
  private changedBy(file: DataFile, change: Change): Trial[] {
    const { target } = this.means;
    const index = this.means.model.files.indexOf(file);
    // Any record is written otherwise in another format, and wide records take long to write.
    if (change.format) return this.sample.filter(({ input }) => input.files[index]?.length);
    const other = targetUnder(target, withChange(AS_SET, file.dd, change));
    const asSet = this.asSet.get(file) ?? this.sample.map(({ input }) => this.delivered(file, input, target));
    this.asSet.set(file, asSet);
    return this.sample.filter(({ input }, at) => {
      const now = asSet[at];
      return now?.length && this.delivered(file, input, other)?.equals(now) === false;
    });
  }

  /**
   * A port that expects another form fails on much of what it is handed. With signs, it fails on positive numbers too:
   * one that knows both styles and has some values wrong is defective. With an encoding, it fails on a single record
   * too: one that only sorts in ASCII's order would agree on any EBCDIC bytes.
   */
  private explains(file: DataFile, change: Change): boolean {
    const changed = this.changedBy(file, change);
    const index = this.means.model.files.indexOf(file);
    const isPositive = ({ input }: Trial): boolean =>
      !hasNegativeDigit(file, input.files[index]?.map(({ bytes }) => bytes) ?? [], this.style);
    const oftenDiffer = (trials: readonly Trial[]): boolean =>
      3 * trials.filter(({ input }) => this.differing.has(input)).length >= trials.length;
    const single = changed.filter(({ input }) => input.files[index]?.length === 1);
    if (change.encoding && !oftenDiffer(single)) return false;
    return changed.length > 0 && oftenDiffer(changed) && (!change.sign || oftenDiffer(changed.filter(isPositive)));
  }

  private alternatives(): Alternative[] {
    const { method } = this.means.target;
    if (method) return method.text ? [] : [{ files: {}, text: 'padded' }];
    const inputs = this.files.filter((file) => file.input);
    return inputAlternatives(inputs, (file, change) => this.explains(file, change));
  }

  /** Without the cases that the alternative cannot carry. */
  private async rerun(alternative: Alternative, trials: readonly Trial[]): Promise<Trial[]> {
    const inputs = trials.map(({ input }) => input);
    const runs = await this.means.run(targetUnder(this.means.target, alternative), inputs).catch((error) => {
      if (error instanceof UserError) return [];
      throw error;
    });
    this.hasStopped ||= runs.some((run) => run && run.ending !== 'exit');
    return trials.flatMap((trial, at) => {
      const target = runs[at];
      return target ? [{ ...trial, target }] : [];
    });
  }

  /** It must spoil no case and mend most. If some still differ, it must be a change of form that the port needs. */
  private weigh(inputs: Alternative, trials: readonly Trial[]): Better | undefined {
    const alternative = this.fitOutputs(inputs, trials);
    const left = this.differingUnder(alternative, trials);
    const mended = trials.filter((trial) => !left.includes(trial)).map(({ input }) => input);
    const mendsMost = (cases: readonly Case[]): boolean =>
      cases.length === 0 || 2 * cases.filter((input) => mended.includes(input)).length > cases.length;
    // One record alone reads the same in several framings.
    const longer = [...this.differing].filter(({ files }) => files.some((rows) => rows.length > 1));
    const spoils = left.some(({ input }) => !this.differing.has(input));
    if (spoils || !mendsMost([...this.differing]) || !mendsMost(longer)) return undefined;
    if (left.length > 0 && !Object.values(alternative.files).some(changesForm)) return undefined;
    if (left.length > 0 && this.readsItsInput()) return undefined;
    return { alternative, agreed: trials.length - left.length, compared: trials.length };
  }

  private plainOutputs(start: Alternative, trials: readonly Trial[]): Better | undefined {
    let alternative = start;
    for (const file of this.files.filter(({ input, output }) => output && !input)) {
      const format = plainFormat(file, this.outputsOf(file, trials));
      if (format) alternative = withChange(alternative, file.dd, format);
    }
    return alternative === start ? undefined : { alternative, compared: trials.length };
  }

  /** The port's names are not known, but a parser of JSON that refuses every record says enough. */
  private plainInputs(failing: readonly Trial[]): Better | undefined {
    const { model, target } = this.means;
    // A port that is given JSON already may be refusing that.
    const readsJson = model.files.some(({ input, dd }) => input && fileSettings(target, dd).format?.startsWith('json'));
    if (readsJson || target.http?.body !== undefined) return undefined;
    if (failing.length === 0 || !failing.every((trial) => JSON_REFUSAL.test(trial.target.stderr))) return undefined;
    const inputs = this.files.filter(({ input, layouts }) => input && layouts.some(({ fields }) => fields.length > 1));
    const files = Object.fromEntries(inputs.map(({ dd }): [string, Change] => [dd, { format: 'json' }]));
    return inputs.length > 0 ? { alternative: { files }, compared: failing.length } : undefined;
  }

  /** The cases with records, if the port ends otherwise than the COBOL on all of them. */
  private alwaysFailing(): Trial[] {
    const inputs = this.files.filter((file) => file.input).map((file) => this.means.model.files.indexOf(file));
    const isFilled = ({ files }: Case): boolean => inputs.every((index) => files[index]?.length);
    const normal = this.sample.filter(({ input, legacy }) => legacy.ending === 'normal' && isFilled(input));
    return this.differingUnder(AS_SET, normal, 'return-code').length === normal.length ? normal : [];
  }

  /** Undefined if the settings are as good as any, and the differences are the port's own. */
  async findBetter(): Promise<Better | undefined> {
    const { effort } = this.means;
    const suspects = this.sample.filter(({ input }) => this.differing.has(input));
    if (suspects.length === 0) return undefined;
    const failing = this.alwaysFailing();
    let best = this.weigh(AS_SET, this.sample);
    let plain = this.plainOutputs(AS_SET, this.sample);
    const isWhole = (): boolean => best !== undefined && best.agreed === best.compared;
    const probes = spread(suspects, effort.probes);
    for (const alternative of isWhole() ? [] : this.alternatives().slice(0, effort.alternatives)) {
      if (this.hasStopped || isWhole()) break;
      const probed = await this.rerun(alternative, probes);
      const endsAlike = probed.length > 0 && this.differingUnder(alternative, probed, 'return-code').length === 0;
      if (failing.length > 0 && endsAlike) plain ??= this.plainOutputs(alternative, probed);
      const left = this.differingUnder(this.fitOutputs(alternative, probed), probed);
      if (this.hasStopped || left.length === probed.length) continue;
      const trials = await this.rerun(alternative, this.sample);
      const better = this.hasStopped ? undefined : this.weigh(alternative, trials);
      if (better && (better.agreed ?? 0) > (best?.agreed ?? 0)) best = better;
    }
    return best ?? plain ?? this.plainInputs(failing);
  }
}
