import { likelyLayouts } from '../../compare/choose-layout.js';
import { linesWritten, type PrintLine } from '../../compare/print-lines.js';
import { TrialComparer } from '../../compare/trial-comparer.js';
import type { Case } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { Difference } from '../../contracts/evidence.js';
import type { LegacyRun, PortRun } from '../../contracts/observation.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import { padded } from '../../records/charset.js';
import { convertRecord, needsNoConversion } from '../../records/convert-record.js';
import { frame } from '../../records/framing.js';
import type { MainframeOutputs, RecordedOutput } from './mainframe-outputs.js';
import { textOf, writesOf } from './print-writes.js';
import type { Recording } from './recorded-inputs.js';
import { withClockStopped } from './unloads/stopped-clock.js';

type Written = LegacyRun['files'][number];

const linesOf = (stdout: Buffer): Buffer[] =>
  stdout
    .toString('latin1')
    .split('\n')
    .map((line) => Buffer.from(line, 'latin1'));

/** Recorded lines with the trailing spaces that the same lines have in another output. */
function paddedLike(lines: readonly Buffer[], stdout: Buffer): Buffer[] {
  const others = linesOf(stdout);
  return lines.map((line, at) => padded(line, others[at]?.length ?? 0));
}

/** The mainframe's records, with other bytes wherever GnuCOBOL's show that the program sets none. */
function refilled(records: readonly Buffer[], own: readonly Buffer[], otherFill: readonly Buffer[]): Buffer[] {
  return records.map((record, index) => {
    const [a, b] = [own[index], otherFill[index]];
    return !a || !b || a.equals(b)
      ? record
      : Buffer.from(record.map((byte, at) => (a[at] === b[at] ? byte : (b[at] ?? byte))));
  });
}

/** The results of a job that differ in the end, by their names among its outputs. */
export function resultsReached({ job, files }: ProgramModel, { reaches = [] }: Difference): string[] {
  return reaches.map((name) => files[job?.datasets.find((dataset) => dataset.name === name)?.file ?? -1]?.dd ?? name);
}

/** Sets the mainframe's outputs for one case beside GnuCOBOL's, and holds the port to them. */
export class MainframeJudge {
  /** DD names, `stdout` and `return-code`. */
  readonly recorded: string[];
  /** `expected` is the mainframe's, and `actual` is GnuCOBOL's. */
  readonly disagreements: Difference[];
  private readonly mainframe: MainframeOutputs;

  constructor(
    private readonly recording: Recording,
    mainframe: MainframeOutputs,
    private readonly input: Case,
    private readonly legacy: LegacyRun,
    private readonly runsWithOtherInitialBytes: readonly LegacyRun[],
  ) {
    const files = mainframe.files.map((output, index) => {
      const { table } = recording.model.files[index] ?? {};
      if (!table || !output || !('records' in output)) return output;
      const own = legacy.files[index]?.records ?? [];
      return { records: withClockStopped(table, output.records, own, recording.config.clock ?? recording.spec.clock) };
    });
    this.mainframe = { ...mainframe, files };
    this.recorded = [
      ...recording.model.files.flatMap(({ dd }, index) => (mainframe.files[index] ? [dd] : [])),
      ...(mainframe.stdout ? ['stdout'] : []),
      ...(mainframe.code === undefined ? [] : ['return-code']),
    ];
    this.disagreements = this.compareWithLegacy().map(({ class: _, bytes: __, span: ___, ...difference }) => ({
      ...difference,
      class: 'legacy-uncertain',
      kind: difference.kind.replace(/^(missing|extra)-/, (_, word) => (word === 'extra' ? 'missing-' : 'extra-')),
      expected: difference.actual.replace(/^exit status/, 'return code'),
      actual: difference.expected,
    }));
  }

  private asPortFile(file: DataFile, output: RecordedOutput): Buffer {
    const { style } = this.recording;
    if ('lines' in output) return textOf(output.lines);
    const layouts = [...file.written_layouts, ...file.layouts];
    const asPort = { ...style, littleEndian: false };
    const isAlike = file.table || layouts.every(({ fields }) => needsNoConversion(fields, style, asPort));
    const respell = (record: Buffer): Buffer =>
      isAlike ? record : convertRecord(record, likelyLayouts(layouts, record, style)[0]?.fields ?? [], style, asPort);
    return frame(output.records.map(respell), file.variable ? 'rdw' : 'fixed');
  }

  /** The mainframe takes the place of a port, so that what excuses a port excuses it too. */
  private compareWithLegacy(): Difference[] {
    const { mainframe, legacy, input } = this;
    const { model, spec, style } = this.recording;
    const { stdout } = spec.target ?? {};
    const framingOf = ({ print, variable }: DataFile) => (print ? 'print' : variable ? 'rdw' : 'fixed');
    const conventions: TargetConfig = {
      sign: style.sign,
      abend_codes: [],
      stdout: mainframe.stdout ? (typeof stdout === 'object' ? stdout : 'compare') : 'ignore',
      files: Object.fromEntries(model.files.map((file) => [file.dd, { framing: framingOf(file) }])),
    };
    const ended = legacy.ending === 'normal';
    const target: PortRun = {
      ending: 'exit',
      status: (mainframe.code ?? (ended ? legacy.code : 0)) & 0xff,
      uncaught: false,
      stdout: frame(paddedLike(mainframe.stdout ?? [], legacy.stdout), 'lines'),
      stderr: '',
      files: model.files.map((file, index) =>
        mainframe.files[index] ? this.asPortFile(file, mainframe.files[index]) : null,
      ),
    };
    const trial = {
      input,
      legacy: { ...legacy, doubt: undefined, leeway: undefined },
      other_fills: [...this.runsWithOtherInitialBytes],
      target,
    };
    const compared = ended
      ? trial
      : { ...trial, legacy: { ...trial.legacy, ending: 'abend' as const }, other_fills: [] };
    return new TrialComparer(model, spec, conventions, 'anything')
      .compare(compared)
      .differences.filter((one) => one.class === 'port-defect' && (!ended || this.recorded.includes(one.output)));
  }

  private written(index: number, output: RecordedOutput, fill: LegacyRun): Written {
    const before = this.recording.model.files[index]?.advances_before ?? false;
    const textsIn = ({ files }: LegacyRun): Buffer[] => {
      const { records = [], advancing = [] } = files[index] ?? {};
      return 'lines' in output ? linesWritten(records, advancing, before).map(({ text }) => text) : records;
    };
    const own = 'lines' in output ? output.lines.map(({ text }) => text) : output.records;
    const texts = refilled(own, textsIn(this.legacy), textsIn(fill));
    if (!('lines' in output)) return { records: texts, advancing: [] };
    return writesOf(output.lines.map(({ spacing, text }, at): PrintLine => ({ spacing, text: texts[at] ?? text })));
  }

  /** GnuCOBOL's run tells more than a recording does, so it stands for each output on which the two agree. */
  private expected(fill: LegacyRun, port: PortRun): LegacyRun {
    const { mainframe, legacy } = this;
    const ended = legacy.ending === 'normal';
    const outranks = (name: string): boolean => !ended || this.disagreements.some(({ output }) => output === name);
    const files = this.recording.model.files.map(({ dd }, index) => {
      const output = mainframe.files[index];
      return output && outranks(dd)
        ? this.written(index, output, fill)
        : (fill.files[index] ?? { records: [], advancing: [] });
    });
    const lines = outranks('stdout') && mainframe.stdout && paddedLike(mainframe.stdout, port.stdout);
    const displayed = lines && {
      stdout: frame(refilled(lines, linesOf(legacy.stdout), linesOf(fill.stdout)), 'lines'),
      spans: [],
    };
    const code = mainframe.code ?? (ended ? legacy.code : port.status);
    return { ...fill, ending: 'normal', code, doubt: undefined, leeway: undefined, files, ...displayed };
  }

  private held(comparer: TrialComparer, target: PortRun): readonly Difference[] {
    const { input, legacy, runsWithOtherInitialBytes } = this;
    const fills = legacy.ending === 'normal' ? runsWithOtherInitialBytes : [];
    const other_fills = fills.map((fill) => this.expected(fill, target));
    return comparer.compare({ input, legacy: this.expected(legacy, target), other_fills, target }).differences;
  }

  /**
   * A job that is run step by step has been compared with GnuCOBOL at every step. So only the results on which GnuCOBOL
   * is wrong are held to the mainframe, and a step's difference that reaches no others is left to that.
   */
  private differencesOfSteps(
    { steps: _steps, ...results }: PortRun,
    againstLegacy: readonly Difference[],
  ): Difference[] {
    const { model, spec, style } = this.recording;
    const wrong = this.disagreements.map(({ output }) => output);
    const held = this.held(new TrialComparer(model, spec, { sign: style.sign }), results);
    if (this.legacy.ending !== 'normal') return held.filter((one) => this.isHeld(one));
    const isOverruled = (one: Difference): boolean => {
      const reached = one.output === 'stdout' ? [one.output] : resultsReached(model, one);
      return reached.length > 0 && reached.every((output) => wrong.includes(output));
    };
    return [
      ...held.filter(({ output }) => wrong.includes(output)),
      ...againstLegacy.filter((one) => !isOverruled(one)),
    ];
  }

  private isHeld({ output }: Difference): boolean {
    return this.recorded.includes(output) || (this.legacy.ending !== 'normal' && output === 'return-code');
  }

  /** `againstLegacy` is how the port differs from GnuCOBOL, which still counts for the outputs that are not recorded. */
  differences(comparer: TrialComparer, target: PortRun, againstLegacy: readonly Difference[]): Difference[] {
    const ended = this.legacy.ending === 'normal';
    if (ended && againstLegacy.length + this.disagreements.length === 0) return [];
    if (target.steps) return this.differencesOfSteps(target, againstLegacy);
    const held = this.held(comparer, target).filter((one) => this.isHeld(one));
    return [...held, ...(ended ? againstLegacy.filter((one) => !this.isHeld(one)) : [])];
  }
}
