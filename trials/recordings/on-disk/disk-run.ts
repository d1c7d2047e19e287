import { appendFileSync, copyFileSync, existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bothValues } from '../../../compare/both-values.js';
import { isSameRun } from '../../../compare/same-run.js';
import { TrialComparer } from '../../../compare/trial-comparer.js';
import { TELLING_FILLS } from '../../../compare/unset-storage.js';
import type { Case, Row } from '../../../contracts/case.js';
import type { Difference } from '../../../contracts/evidence.js';
import type { LegacyRun, PortRun } from '../../../contracts/observation.js';
import type { DataFile } from '../../../contracts/program-model.js';
import { reason } from '../../../contracts/reason.js';
import { UserError } from '../../../contracts/user-error.js';
import { fileSettings, writeInput } from '../../../records/conventions.js';
import { conventionsOf } from '../../../resources/kinds.js';
import { diskForm, diskRecords } from '../../../runners/legacy/disk-records.js';
import { FURTHER_FILLS } from '../../../runners/legacy/other-initial-bytes.js';
import type { ProgramSides } from '../../../runners/sides.js';
import { hashPath } from '../../../system/hash.js';
import { compareRecorded } from '../compare-recorded.js';
import { readMainframeOutputs } from '../mainframe-outputs.js';
import type { Recording } from '../recorded-inputs.js';
import { type OnDisk, type Runs, WindowComparer, type WindowResult } from './compare-windows.js';
import { fileOutput, type StreamedOutput, stdoutOutput } from './streamed-outputs.js';

/** How many records on each side of a difference are tried as a small case. */
const NEIGHBOURS = 5000;

/** One recording, run whole on both sides with its sequential files on disk. It holds the other files in memory. */
export class DiskRun {
  private input: Case = { files: [] };
  private readonly counts = new Map<number, number>();
  private readonly comparer: TrialComparer;
  private legacy?: OnDisk<LegacyRun>;
  private fills?: OnDisk<LegacyRun>[];

  constructor(
    private readonly recording: Recording,
    private readonly sides: ProgramSides,
    private readonly onDisk: readonly number[],
    private readonly root: string,
  ) {
    const { model, spec } = recording;
    const target = spec.target ?? {};
    // A window of a report is compared as text, whatever the port wrote it as.
    const files = model.files.map(({ dd, print }) => {
      const own = fileSettings(target, dd);
      return [dd, print ? { ...own, result_framing: 'print' } : own];
    });
    this.comparer = new TrialComparer(model, spec, { ...target, files: Object.fromEntries(files) });
    for (const folder of ['for-cobol', 'for-port']) mkdirSync(join(root, folder), { recursive: true });
    for (const index of onDisk)
      for (const side of ['for-cobol', 'for-port']) writeFileSync(this.pathOf(side, index), '');
  }

  private pathOf(folder: string, index: number): string {
    return join(this.root, folder, String(index));
  }

  private fileAt(index: number): DataFile {
    return this.recording.model.files[index] as DataFile;
  }

  /** Adds a part of the inputs. `isNew` tells the files that it brings more of. False if the port's framing cannot carry it. */
  add({ files }: Case, isNew: (index: number) => boolean): boolean {
    const { spec, style } = this.recording;
    this.input = { files: files.map((rows, index) => (this.onDisk.includes(index) ? [] : rows)) };
    for (const index of this.onDisk.filter((one) => this.fileAt(one).input && isNew(one))) {
      const file = this.fileAt(index);
      const rows = files[index] ?? [];
      const forPort = writeInput(file, rows, conventionsOf(file, spec.target ?? {}, style));
      if (!forPort) return false;
      appendFileSync(this.pathOf('for-port', index), forPort);
      appendFileSync(this.pathOf('for-cobol', index), diskForm(rows));
      this.counts.set(index, (this.counts.get(index) ?? 0) + rows.length);
    }
    return true;
  }

  private async runCobol(fill?: number): Promise<OnDisk<LegacyRun> | undefined> {
    const name = `cobol-${fill ?? 'usual'}`;
    const folder = join(this.root, name);
    mkdirSync(folder);
    writeFileSync(join(folder, 'stdout'), '');
    for (const index of this.onDisk) {
      const place = this.fileAt(index).output ? copyFileSync : linkSync;
      place(this.pathOf('for-cobol', index), this.pathOf(name, index));
    }
    const run = await this.sides.legacy.runOnDisk(this.input, folder, fill);
    if (run?.ending !== 'normal') return undefined;
    // A last line with no end is still in the host's answer.
    if (run.stdout.length > 0) appendFileSync(join(folder, 'stdout'), diskForm([{ bytes: run.stdout, layout: 0 }]));
    return { run: { ...run, stdout: Buffer.alloc(0), spans: [] }, folder };
  }

  /** Whether the COBOL got to a normal end. Nothing can be compared otherwise. */
  async runLegacy(): Promise<boolean> {
    this.legacy = await this.runCobol();
    return this.legacy !== undefined;
  }

  private async runFills(): Promise<OnDisk<LegacyRun>[]> {
    const runs: (OnDisk<LegacyRun> | undefined)[] = [];
    for (const fill of TELLING_FILLS) runs.push(await this.runCobol(fill));
    const [a, b] = runs;
    const isSame = a && b && isSameRun(a.run, b.run) && hashPath(a.folder) === hashPath(b.folder);
    for (const fill of isSame ? [] : FURTHER_FILLS) runs.push(await this.runCobol(fill));
    return runs.filter((run) => run !== undefined);
  }

  /** Undefined if the port's framing cannot carry the files that are in memory. */
  async runPort(): Promise<OnDisk<PortRun> | undefined> {
    const results = join(this.root, 'port');
    rmSync(results, { recursive: true, force: true });
    mkdirSync(results);
    const sourceOf = (index: number) => (this.fileAt(index).input ? this.pathOf('for-port', index) : undefined);
    const files = new Map(this.onDisk.map((index) => [index, sourceOf(index)]));
    const run = await this.sides.port?.runOnDisk(this.input, { files, results });
    return run && { run, folder: results };
  }

  private changedInputs({ folder }: OnDisk<PortRun>): Difference[] {
    const isChanged = (index: number): boolean => {
      const left = join(folder, String(index));
      return (
        !this.fileAt(index).output && existsSync(left) && hashPath(left) !== hashPath(this.pathOf('for-port', index))
      );
    };
    const values = bothValues(reason('input-as-given'), reason('input-was-changed'));
    return this.onDisk
      .filter(isChanged)
      .map((index) => ({ class: 'port-defect', kind: 'text', output: this.fileAt(index).dd, ...values }));
  }

  private compareOutput(output: StreamedOutput, runs: Runs, stopsAtAny: boolean): WindowResult {
    try {
      return new WindowComparer(this.recording, this.comparer, output, runs).run(stopsAtAny);
    } catch (error) {
      // A fault in the mainframe's file is the user's to mend, and one in the port's is a defect.
      const isOfPort = error instanceof UserError && runs.port && error.message.includes(runs.port.folder);
      if (!isOfPort) throw error;
      const values = bothValues(reason('value-withheld'), reason('value-withheld'));
      return {
        differences: [{ class: 'port-defect', kind: 'framing', output: output.name, ...values }],
        disagreements: [],
      };
    }
  }

  /** The ending and the files that are in memory, and then each output that is on disk. */
  private *results(runs: Runs, stopsAtAny: boolean): Generator<WindowResult> {
    const { recording, onDisk, input } = this;
    const { legacy, fills, port } = runs;
    const isInMemory = (index: number): boolean => !onDisk.includes(index) && index < input.files.length;
    const mainframe = readMainframeOutputs(recording, { input, legacy: legacy.run }, isInMemory);
    const observed = { input, legacy: legacy.run, fills: fills.map(({ run }) => run), target: port?.run, mainframe };
    yield compareRecorded(recording, this.comparer, observed);
    const outputs = onDisk.filter((index) => this.fileAt(index).output).map((index) => fileOutput(recording, index));
    for (const output of [...outputs, stdoutOutput(recording)]) yield this.compareOutput(output, runs, stopsAtAny);
  }

  /** The runs with other bytes in unset storage are made only once something differs. */
  async compare(port: OnDisk<PortRun> | undefined): Promise<WindowResult[]> {
    const { legacy } = this;
    if (!legacy) return [];
    const changed = { differences: port ? this.changedInputs(port) : [], disagreements: [] };
    for (const found of this.fills ? [] : this.results({ legacy, fills: [], port }, true)) {
      if (found.differences.length + found.disagreements.length === 0) continue;
      this.fills = await this.runFills();
      break;
    }
    return this.fills ? [...this.results({ legacy, fills: this.fills, port }, false), changed] : [changed];
  }

  /** The inputs around the place that a difference most likely comes from. */
  neighbourhood({ output, record = 0 }: Difference): Case {
    const index = this.recording.model.files.findIndex(({ dd }) => dd === output);
    const written = join(this.legacy?.folder ?? '', index < 0 ? 'stdout' : String(index));
    let total = 0;
    for (const _ of existsSync(written) ? diskRecords(written) : []) total += 1;
    const share = total > 0 ? Math.min(1, record / total) : 0;
    const around = (file: number): Row[] => {
      const middle = share * (this.counts.get(file) ?? 0);
      const rows: Row[] = [];
      let number = 0;
      for (const { bytes, word } of diskRecords(this.pathOf('for-cobol', file))) {
        number += 1;
        if (number > middle + NEIGHBOURS) break;
        if (number > middle - NEIGHBOURS) rows.push({ bytes, layout: word });
      }
      return rows;
    };
    return { files: this.input.files.map((rows, file) => (this.onDisk.includes(file) ? around(file) : rows)) };
  }

  close(): void {
    rmSync(this.root, { recursive: true, force: true });
  }
}
