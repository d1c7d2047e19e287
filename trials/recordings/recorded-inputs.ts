import { statSync } from 'node:fs';
import type { RecordingConfig } from '../../contracts/config.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { encodeText } from '../../records/charset.js';
import { type OrderDialect, primaryKeyOf } from '../../records/collation.js';
import type { RecordStyle } from '../../records/style.js';
import { isSetting, isShared, kindOf } from '../../resources/kinds.js';
import { isConversation, readRequests } from './recorded-conversation.js';
import { RecordedFile, type RecordedRow } from './recorded-file.js';
import { readUnload } from './unloads/read-unload.js';

/** What one run takes, for each megabyte of `limits.memory_mb`. */
const [BYTES_A_MEGABYTE, ROWS_A_MEGABYTE] = [32 * 1024, 200];

export interface Recording {
  /** Its place in the configuration, for messages. */
  readonly at: string;
  readonly config: RecordingConfig;
  readonly spec: ProgramSpec;
  readonly model: ProgramModel;
  readonly style: RecordStyle;
  /** Every word of the program's source. */
  readonly names: readonly string[];
}

/** The names by which a recording may give a file, the clearest first. None if it cannot give it on this side. */
function namesOf({ job }: ProgramModel, file: DataFile, index: number, side: 'inputs' | 'outputs'): string[] {
  const isFile = (side === 'inputs' ? file.input : file.output) && !isSetting(file) && !isShared(file);
  if (!isFile && !file.table) return [];
  const dataset = file.table ? undefined : job?.datasets.find((one) => one.file === index);
  return [...(dataset ? [dataset.name] : []), file.dd];
}

/** For each of the model's files, what one side of a recording gives for it. A name that fits none is refused. */
export function givenFiles({ at, config, model }: Recording, side: 'inputs' | 'outputs') {
  const files = model.files.map((file, index) => namesOf(model, file, index, side));
  const known = [...files, ...(side === 'outputs' ? [['stdout']] : [])];
  const given = known.map((): RecordingConfig['inputs'][string] | undefined => undefined);
  for (const [name, recorded] of Object.entries(config[side])) {
    const isNamed = (own: string | undefined): boolean => own?.toUpperCase() === name.toUpperCase();
    const byDataset = known.findIndex(([first]) => isNamed(first));
    const index = byDataset >= 0 ? byDataset : known.findIndex((names) => names.some(isNamed));
    const wrong = { setting: `${at}.${side}`, name, known: known.flatMap((names) => names.slice(0, 1)) };
    if (index < 0)
      throw new UserError(
        wrong.known.length > 0
          ? reason('recording-names-no-file', wrong)
          : reason('recording-has-no-files', { setting: wrong.setting, name }),
      );
    if (recorded.unload && !model.files[index]?.table)
      throw new UserError(reason('unload-of-no-table', { path: recorded.path, dd: name }));
    given[index] = recorded;
  }
  return given;
}

/** An indexed file is loaded in the order of its keys, whatever order it was recorded in. */
function inKeyOrder(file: DataFile, rows: RecordedRow[], at: string, dialect: OrderDialect): RecordedRow[] {
  const { dd } = file;
  const [key] = file.keys;
  const primaryKey = primaryKeyOf(file, dialect);
  if (!key || !primaryKey) return rows;
  const keys = new Map(rows.map((row) => [row, primaryKey(row.bytes)]));
  const keyOf = (row: RecordedRow): Buffer => keys.get(row) ?? row.bytes;
  const sorted = rows.toSorted((a, b) => keyOf(a).compare(keyOf(b)));
  const twin = sorted.find((row, index) => index > 0 && keyOf(row).equals(keyOf(sorted[index - 1] ?? row)));
  if (!twin) return sorted;
  throw new UserError(
    reason('recorded-key-repeats', { setting: `${at}.inputs.${dd}`, record: rows.indexOf(twin) + 1, key: key.name }),
  );
}

/** The input files of a recording. If they are too large for memory, each part has a slice of the large ones. */
export class RecordedInputs {
  readonly parts: number;
  readonly bytes: number;
  /** The files that the program reads and the recording does not give. They are empty. */
  readonly missing: string[];
  records = 0;
  private readonly files: (RecordedFile | undefined)[] = [];
  private readonly whole: (RecordedRow[] | undefined)[] = [];
  private readonly shares: number[];

  /** With `fineness`, there are so many times as many parts as memory calls for. */
  constructor(
    private readonly recording: Recording,
    fineness = 1,
  ) {
    const { model, spec } = recording;
    const given = givenFiles(recording, 'inputs');
    try {
      for (const [index, file] of model.files.entries()) this.open(file, index, given[index]);
    } catch (error) {
      this.close();
      throw error;
    }
    this.missing = model.files.flatMap(({ dd, input }, index) =>
      input && !this.files[index] && !this.whole[index] ? [dd] : [],
    );
    this.bytes = given.reduce((sum, file) => sum + (file ? statSync(file.path).size : 0), 0);
    this.shares = model.files.map(({ max_length }, index) => {
      const size = (this.files[index]?.size ?? 0) / spec.limits.memory_mb;
      return Math.max(size / BYTES_A_MEGABYTE, size / Math.max(1, max_length) / ROWS_A_MEGABYTE);
    });
    this.parts = fineness * Math.max(1, Math.ceil(this.shares.reduce((sum, share) => sum + share, 0)));
  }

  private open(file: DataFile, index: number, given: RecordingConfig['inputs'][string] | undefined): void {
    const { config, model, spec, style, at } = this.recording;
    if (isSetting(file)) {
      const parm = config.parm ?? spec.parm;
      if (parm === undefined) throw new UserError(reason('recording-lacks-parm', { setting: at }));
      this.whole[index] = [{ bytes: encodeText(parm, model.charset), layout: 0 }];
    } else if (given && isConversation(file)) {
      const requests = readRequests(given.path, this.recording, file);
      this.whole[index] = requests;
      this.records += requests.length;
    } else if (given && file.table) {
      const records = readUnload(given, config, file, file.table, style);
      this.whole[index] = records.map((bytes) => ({ bytes, layout: 0 }));
      this.records += records.length;
    } else if (given) {
      this.files[index] = new RecordedFile(given, config, { ...file, isText: kindOf(file).isLines(file) }, style);
    }
  }

  /** Whether a file is in slices. What is looked up by key, and a small file such as a control card, is whole in every part. */
  isSliced(index: number): boolean {
    return (this.shares[index] ?? 0) > (this.recording.model.files[index]?.keyed ? 1 : 0.01);
  }

  /** The files of one part, counting from 0. Ask for each in turn. */
  part(number: number): RecordedRow[][] {
    return this.recording.model.files.map((file, index) => {
      const [reader, kept] = [this.files[index], this.whole[index]];
      if (kept || !reader) return kept ?? [];
      const isWhole = !this.isSliced(index);
      const until = isWhole || number === this.parts - 1 ? undefined : (reader.size * (number + 1)) / this.parts;
      const rows = inKeyOrder(file, reader.take(until), this.recording.at, this.recording.spec.dialect);
      this.records += rows.length;
      if (isWhole) this.whole[index] = rows;
      return rows;
    });
  }

  /** A record again, now that the program has shown which forms it can have. */
  inForms(file: number, row: RecordedRow, forms: readonly number[]): RecordedRow {
    return (row.raw && this.files[file]?.rowOf(row.raw, forms)) ?? row;
  }

  close(): void {
    for (const file of this.files) file?.close();
  }
}
