import type { TrialComparer } from '../../../compare/trial-comparer.js';
import { type Difference, isDefect } from '../../../contracts/evidence.js';
import type { LegacyRun, PortRun } from '../../../contracts/observation.js';
import { type Comparison, compareRecorded, MAX_DIFFERENCES, mostTelling } from '../compare-recorded.js';
import type { Recording } from '../recorded-inputs.js';
import type { Item, StreamedOutput } from './streamed-outputs.js';
import { countRest, take } from './streams.js';

const WINDOW = 2000;
/** A side that has more records than the others is given up to this many of them, so that they show as extra. */
const MAX_SURPLUS = 100;

/** A run, and the folder of what it left on disk. */
export interface OnDisk<Run> {
  readonly run: Run;
  readonly folder: string;
}

export interface Runs {
  readonly legacy: OnDisk<LegacyRun>;
  readonly fills: readonly OnDisk<LegacyRun>[];
  readonly port?: OnDisk<PortRun>;
}

export interface WindowResult extends Comparison {
  /** The number of its records changes with unset storage, and the port has a defect by one of them. */
  readonly isUneven?: boolean;
}

/** Compares one output a window at a time, as far as the first window that shows a defect. */
export class WindowComparer {
  constructor(
    private readonly recording: Recording,
    private readonly comparer: TrialComparer,
    private readonly output: StreamedOutput,
    private readonly runs: Runs,
    private readonly size = WINDOW,
  ) {}

  /** `windows` are those of the port, the mainframe, the COBOL and its other fills. */
  private compare(windows: readonly (readonly Item[])[], start: number): Comparison {
    const { recording, output, runs } = this;
    const lead = start > 0 && output.lead ? [output.lead] : [];
    const [ofPort = [], ofMainframe = [], ...ofLegacy] = windows.map((items) => [...lead, ...items]);
    const { files } = recording.model;
    const empty = { stdout: Buffer.alloc(0), spans: [], files: files.map(() => ({ records: [], advancing: [] })) };
    const [legacy = runs.legacy.run, ...fills] = [runs.legacy, ...runs.fills].map(
      ({ run }, at): LegacyRun => ({ ...run, ...empty, ...output.asLegacy(ofLegacy[at] ?? []) }),
    );
    const found = compareRecorded(recording, this.comparer, {
      input: { files: files.map(() => []) },
      legacy,
      fills,
      target: runs.port && { ...runs.port.run, files: files.map(() => null), ...output.asPort(ofPort) },
      mainframe: output.mainframe && {
        files: [],
        code: recording.config.return_code,
        ...output.asMainframe(ofMainframe),
      },
    });
    const own = (differences: readonly Difference[]): Difference[] =>
      differences
        .filter((one) => one.output === output.name)
        .map((one) => ({ ...one, record: one.record && one.record + start - lead.length }));
    return { differences: own(found.differences), disagreements: own(found.disagreements) };
  }

  /** The same window again, now that it is known how many records each side has after it. */
  private withSurplus(
    streams: readonly (Iterator<Item> | undefined)[],
    windows: Item[][],
    start: number,
  ): WindowResult {
    const next = streams.map((stream) => (stream ? take(stream, MAX_SURPLUS) : []));
    const totals = streams.map(
      (stream, at) => stream && (windows[at]?.length ?? 0) + (next[at]?.length ?? 0) + countRest(stream),
    );
    const least = Math.min(...totals.filter((total) => total !== undefined));
    const longer = windows.map((items, at) =>
      [...items, ...(next[at] ?? [])].slice(0, this.size + (totals[at] ?? least) - least),
    );
    return { ...this.compare(longer, start), isUneven: new Set(totals.slice(2)).size > 1 };
  }

  /** With `stopsAtAny`, it ends at the first difference or disagreement of any class. */
  run(stopsAtAny: boolean): WindowResult {
    const { output, runs } = this;
    const ofLegacy = [runs.legacy, ...runs.fills].map(({ folder }) => output.legacy(folder));
    const streams = [runs.port && output.port(runs.port.folder), output.mainframe?.(), ...ofLegacy];
    let differences: Difference[] = [];
    let disagreements: Difference[] = [];
    try {
      for (let start = 0; ; start += this.size) {
        const windows = streams.map((stream) => (stream ? take(stream, this.size) : []));
        if (windows.every(({ length }) => length === 0)) return { differences, disagreements };
        const first = this.compare(windows, start);
        if (stopsAtAny && first.differences.length + first.disagreements.length > 0) return first;
        const hasDefect = first.differences.some(isDefect);
        const aligned: WindowResult | undefined = hasDefect ? this.withSurplus(streams, windows, start) : undefined;
        const found = aligned?.differences.some(isDefect) ? aligned : first;
        differences = mostTelling([...differences, ...found.differences]);
        disagreements = [...disagreements, ...found.disagreements].slice(0, MAX_DIFFERENCES);
        if (hasDefect) return { differences, disagreements, isUneven: aligned?.isUneven };
      }
    } finally {
      for (const stream of streams) stream?.return?.();
    }
  }
}
