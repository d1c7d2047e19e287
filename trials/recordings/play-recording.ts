import { createHash } from 'node:crypto';
import { describeLegacyEnding } from '../../compare/compare-ending.js';
import { TrialComparer } from '../../compare/trial-comparer.js';
import type { Case, Row } from '../../contracts/case.js';
import { type Difference, isDefect } from '../../contracts/evidence.js';
import type { ProbedRun } from '../../contracts/feedback.js';
import { hasEnded, type LegacyRun, type PortRun } from '../../contracts/observation.js';
import { distinctReasons, type Reason, reason } from '../../contracts/reason.js';
import type { RecordedRun } from '../../contracts/recorded-runs.js';
import { ByteWindow } from '../../records/byte-window.js';
import type { Legacy, Port } from '../../runners/sides.js';
import { CaseSpace } from '../../search/case-space.js';
import { Random } from '../../search/random.js';
import { CaseMasker, MASKS } from '../masking/case-masker.js';
import { withheld } from '../masking/withhold.js';
import { type Comparison, compareRecorded, MAX_DIFFERENCES, mostTelling } from './compare-recorded.js';
import { resultsReached } from './hold-to-mainframe.js';
import { readMainframeOutputs, recordedOutputs } from './mainframe-outputs.js';
import type { DiskRun } from './on-disk/disk-run.js';
import type { RecordedRow } from './recorded-file.js';
import type { RecordedInputs, Recording } from './recorded-inputs.js';
import { dropRecords, sliceRecording } from './small-cases.js';
import { ValidityCheck } from './validity-check.js';

const MAX_FORM_ROUNDS = 3;
const REAL_RUNS = 3;
const OUT_OF_MEMORY = /\b(?:OutOfMemoryError|MemoryError)\b|heap out of memory/;

export interface Played {
  readonly run: RecordedRun;
  /** Small, valid and masked. `suspects` are those on which the port is known to differ. */
  readonly seeds: Case[];
  readonly suspects: Case[];
}

const isAlike = (a: Difference, b: Difference): boolean => a.output === b.output && a.field === b.field;

/** Runs the port once and compares it, or says why that cannot be done. */
type Attempt = () => Promise<Comparison | Reason>;

function whyUnfit(run: PortRun | undefined): Reason | undefined {
  if (!run) return reason('framing-cannot-carry-recording');
  return run.status !== 0 && OUT_OF_MEMORY.test(run.stderr) ? reason('port-lacks-memory-for-recording') : undefined;
}

/** The key of the masking is made from the data itself, so that a run repeats, and nothing that a run stores can undo it. */
function keyOf({ config }: Recording): Buffer {
  const hash = createHash('sha512').update('lockstep recording');
  for (const { path } of Object.values(config.inputs)) {
    const window = ByteWindow.open(path);
    while (window.ensure(1)) hash.update(window.take(window.available));
  }
  return hash.digest().subarray(0, 32);
}

/** Whether it takes a run of the program to tell how each record is to be converted. */
export function hasSeveralForms({ model }: Recording): boolean {
  return model.files.some(({ input, views }) => input && views.length > 0);
}

/** Runs both sides on one recording. Real data stays in here: all that it gives out has been through the masker. */
export class RecordingPlayer {
  private readonly space: CaseSpace;
  private readonly masker: CaseMasker;
  private readonly validity: ValidityCheck;
  private readonly comparer: TrialComparer;
  private readonly played: Played;
  private shown = new Set<Row>();

  constructor(
    name: string,
    private readonly recording: Recording,
    private readonly inputs: RecordedInputs,
    private readonly legacy: Legacy,
    private readonly port: Port | undefined,
  ) {
    const { model, spec } = recording;
    this.space = new CaseSpace(model, spec, new Random(spec.seed, `recording ${name}`));
    this.masker = new CaseMasker(recording, this.space, () => keyOf(recording));
    this.validity = new ValidityCheck(this.space);
    this.comparer = new TrialComparer(model, spec, spec.target ?? {});
    const lists = { recorded: [], differences: [], disagreements: [], notes: [], masked: this.masker.fields };
    const run: RecordedRun = {
      name,
      records: 0,
      parts: inputs.parts,
      outcome: 'not-compared',
      reduced: false,
      seeds: 0,
      ...lists,
    };
    this.played = { run, seeds: [], suspects: [] };
  }

  /** Which bytes of a record are text depends on its form, which only the program can tell for sure. */
  private async runLegacy(files: RecordedRow[][]): Promise<ProbedRun> {
    const { forms } = this.space;
    for (let round = 1; ; round += 1) {
      const [run] = (await this.legacy.probed([{ files }], { outputs: true })) as [ProbedRun];
      const misfits = forms.check({ files }, run);
      if (misfits.length === 0 || round > MAX_FORM_ROUNDS) {
        this.shown = new Set(misfits.length > 0 ? [] : run.views.flatMap(({ file, row }) => files[file]?.[row] ?? []));
        return run;
      }
      const wanted = new Map(misfits.map(({ file, row, forms: own }) => [files[file]?.[row], own]));
      for (const [file, rows] of files.entries()) {
        for (const [at, row] of rows.entries()) {
          const own = wanted.get(row) ?? forms.expectedOf(file, row);
          if (own) rows[at] = this.inputs.inForms(file, row, own);
        }
      }
    }
  }

  private async reduce(whole: Case, wanted: Difference): Promise<void> {
    const shows = async (input: Case): Promise<boolean> => {
      const [legacy] = await this.legacy.probed([input], { outputs: true });
      const [target] = (legacy && hasEnded(legacy) && (await this.port?.run([input]))) || [];
      if (!legacy || !target) return false;
      const differs = (other_fills: LegacyRun[] = []): boolean =>
        this.comparer
          .compare({ input, legacy, other_fills, target })
          .differences.some((difference) => isDefect(difference) && isAlike(difference, wanted));
      return differs() && differs((await this.legacy.runsWithOtherInitialBytes([input]))[0]);
    };
    if (wanted.kind === 'hang' || wanted.kind === 'output-limit' || !(await shows(whole))) return;
    const few = await dropRecords(this.recording.model.files, whole, shows);
    const { run, suspects } = this.played;
    for (let mask = 0; mask < MASKS && !run.reduced; mask += 1) {
      const small = this.masker.release(few, this.shown, mask);
      run.reduced = await shows(small);
      if (run.reduced) suspects.push(small);
    }
  }

  /** A defect counts only if it shows in the same way each time. */
  private async steadily(attempt: Attempt): Promise<Comparison | Reason> {
    const first = await attempt();
    if (!('differences' in first)) return first;
    const summary = (one: Comparison | Reason): string =>
      JSON.stringify('differences' in one ? one.differences.filter(isDefect) : []);
    for (let runs = 1; first.differences.some(isDefect) && runs < REAL_RUNS; runs += 1)
      if (summary(await attempt()) !== summary(first)) return reason('port-unsteady-on-recording');
    return first;
  }

  /** `caseFor` gives the records among which to look for a small case with a defect. */
  private async judge(
    attempt: Attempt,
    isValid: boolean,
    caseFor: (defect: Difference) => Promise<Case>,
  ): Promise<void> {
    const { run } = this.played;
    const found = await this.steadily(attempt);
    if (!('differences' in found)) {
      run.unchecked ??= found;
      return;
    }
    run.disagreements = [...found.disagreements];
    if (!this.port) return;
    const [defect] = found.differences.filter(isDefect);
    if (defect && !run.reduced) await this.reduce(await caseFor(defect), defect);
    if (run.outcome !== 'differs') run.outcome = defect ? 'differs' : 'matched';
    // What the mainframe really did needs no rule to make it valid.
    const isOfMainframe = (one: Difference): boolean =>
      [one.output, ...resultsReached(this.recording.model, one)].some((output) => run.recorded.includes(output));
    const classed = found.differences.map(
      (one): Difference =>
        isDefect(one) && !isValid && !isOfMainframe(one) ? { ...one, class: 'invalid-input' } : one,
    );
    run.differences = mostTelling([...run.differences, ...classed]);
  }

  private async takeSeeds(input: Case): Promise<void> {
    const slices = await sliceRecording(this.recording.model.files, input, this.legacy.probed);
    this.played.seeds.push(...slices.map((slice) => this.masker.release(slice, this.shown)));
  }

  private whyFailed(legacy: ProbedRun): Reason {
    if (legacy.refused) return reason('recorded-rows-refused');
    const { showsOutputs } = this.masker.secrets;
    const ending = showsOutputs ? describeLegacyEnding(legacy) : `${legacy.ending} ${legacy.place}`;
    return reason('cobol-fails-on-recording', { ending });
  }

  private async playPart(part: number): Promise<void> {
    const { recording, inputs, port } = this;
    const { run } = this.played;
    const input = { files: inputs.part(part) };
    const legacy = await this.runLegacy(input.files);
    const isValid = this.validity.check(input);
    if (part === 0) await this.takeSeeds(input);
    const mainframe = inputs.parts === 1 ? readMainframeOutputs(recording, { input, legacy }) : undefined;
    if (legacy.ending === 'abend' && !mainframe)
      run.notes.push(reason('cobol-abends-on-recording', { place: legacy.place }));
    if (!port && !mainframe) return;
    if (legacy.refused || (!hasEnded(legacy) && !mainframe)) {
      run.unchecked ??= this.whyFailed(legacy);
      return;
    }
    const [fills = []] = hasEnded(legacy) ? await this.legacy.runsWithOtherInitialBytes([input]) : [];
    if (mainframe) run.recorded = recordedOutputs(recording);
    const attempt: Attempt = async () => {
      const target = await port?.runInFreshProcess(input);
      const observed = { input, legacy, fills, target, mainframe };
      return (port && whyUnfit(target)) ?? compareRecorded(recording, this.comparer, observed);
    };
    await this.judge(attempt, isValid, async () => input);
  }

  /** Runs it in memory: whole if it fits, and else part by part. */
  async play(report: (text: string) => void): Promise<Played> {
    const { parts } = this.inputs;
    for (let part = 0; part < parts; part += 1) {
      report(`part ${part + 1} of ${parts}`);
      await this.playPart(part);
    }
    if (parts > 1 && recordedOutputs(this.recording).length > 0)
      this.played.run.unchecked ??= reason('recording-was-split', { parts });
    return this.finished();
  }

  /** Runs it whole, with its large files on disk. Undefined if the COBOL does not get to a normal end so. */
  async playOnDisk(disk: DiskRun, report: (text: string) => void): Promise<Played | undefined> {
    const { recording, inputs, port } = this;
    const { run } = this.played;
    let isValid = true;
    for (let part = 0; part < inputs.parts; part += 1) {
      report(`reading part ${part + 1} of ${inputs.parts}`);
      const input = { files: inputs.part(part) };
      if (part === 0 || hasSeveralForms(recording)) await this.runLegacy(input.files);
      if (part === 0) await this.takeSeeds(input);
      const isNew = (index: number): boolean => part === 0 || inputs.isSliced(index);
      const added = { files: input.files.map((rows, index) => (isNew(index) ? rows : [])) };
      if (!this.validity.check(added)) isValid = false;
      if (!disk.add(input, isNew)) return undefined;
    }
    report('running the COBOL');
    if (!(await disk.runLegacy())) return undefined;
    Object.assign(run, { parts: 1, recorded: recordedOutputs(recording) });
    const attempt: Attempt = async () => {
      report('running the port, and comparing');
      const target = await disk.runPort();
      const unfit = port && whyUnfit(target?.run);
      if (unfit) return unfit;
      const results = await disk.compare(target);
      const uneven = results.find(({ isUneven }) => isUneven)?.differences[0];
      if (uneven) return reason('recording-rests-on-unset-storage', { output: uneven.output });
      const differences = results.flatMap((one) => one.differences);
      return { differences, disagreements: results.flatMap((one) => one.disagreements) };
    };
    await this.judge(attempt, isValid, async (defect) => {
      const near = disk.neighbourhood(defect);
      await this.runLegacy(near.files);
      return near;
    });
    return this.finished();
  }

  private finished(): Played {
    const { inputs, played } = this;
    const { run } = played;
    const missing = inputs.missing.length > 0 ? [reason('recording-lacks-inputs', { files: inputs.missing })] : [];
    const shown = (differences: Difference[]): Difference[] =>
      differences.slice(0, MAX_DIFFERENCES).map((one) => (this.masker.secrets.showsOutputs ? one : withheld(one)));
    return {
      ...played,
      run: {
        ...run,
        records: inputs.records,
        seeds: played.seeds.length,
        differences: shown(run.differences),
        disagreements: shown(run.disagreements),
        notes: distinctReasons([...missing, ...run.notes, ...this.validity.notes]),
      },
    };
  }
}
