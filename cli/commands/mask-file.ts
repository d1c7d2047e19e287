import { scryptSync } from 'node:crypto';
import { closeSync, openSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { CommandError } from '../../contracts/command-error.js';
import { english } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { DataFile } from '../../datafiles/data-file.js';
import { maskField } from '../../datafiles/mask/mask-field.js';
import { overlaps } from '../../records/collation.js';
import { type Framing, frame } from '../../records/framing.js';
import { readNumber } from '../../records/number.js';
import { fileFault } from '../../system/file-fault.js';
import { systemErrorCode } from '../../system/system-error.js';
import type { DataFlags } from '../options/data-options.js';
import { dataFileOptions } from '../options/data-options.js';
import { MaskChoice } from './mask-choice.js';

const LEAST_SECRET = 16;
const BATCH = 2000;

function readKey(path: string | undefined): Buffer {
  let secret = process.env.LOCKSTEP_MASK_KEY ?? '';
  try {
    if (path !== undefined) secret = readFileSync(path, 'utf8');
  } catch (error) {
    throw new CommandError(`--key-file ${path}: ${english(fileFault(error))}`);
  }
  if (secret.trim().length >= LEAST_SECRET) return scryptSync(secret.trim(), 'lockstep mask', 32);
  throw new CommandError(
    `mask needs a secret of at least ${LEAST_SECRET} characters, in --key-file or LOCKSTEP_MASK_KEY. Make one with: openssl rand -hex 24`,
  );
}

function writtenFraming({ reader, path }: DataFile): Framing {
  const { framing } = reader.format;
  if (framing === 'rdw-swapped' || framing === 'rdw-little')
    throw new CommandError(`${path}: the framing ${framing} can be read but not written. Use a file with RDWs`);
  return framing === 'counted' ? 'fixed' : framing;
}

function* maskedRecords(file: DataFile, choice: MaskChoice, key: Buffer, doubtful: Set<string>): Generator<Buffer> {
  for (let read = file.next(); read; read = file.next()) {
    const [record, shape] = [Buffer.from(read), file.layout.shapeOf(read)];
    if (shape.fault) file.fail(shape.fault(read));
    for (const { field, pattern, isAlternative } of choice.of(shape)) {
      // Bytes that are no number under this description belong to another.
      if (isAlternative && 'digits' in field.type && readNumber(read, field, file.style) === undefined) continue;
      if (file.lengthField && overlaps(field, file.lengthField))
        throw new CommandError(`--field: ${field.name} has the record's length, and cannot be masked. Leave it out`);
      if (isAlternative) doubtful.add(field.name);
      maskField(key, record, field, file.style, pattern);
    }
    yield record;
  }
  if (file.reader.count > 0) choice.requireAllMet();
}

function sorted(records: Iterable<Buffer>, { layout, style }: DataFile, by: MaskChoice): Buffer[] {
  const keyed = [...records].map((record) => ({
    record,
    keys: by
      .of(layout.shapeOf(record))
      .map(
        ({ field }) =>
          readNumber(record, field, style) ?? record.toString('latin1', field.offset, field.offset + field.size),
      ),
  }));
  keyed.sort((a, b) => {
    const at = a.keys.findIndex((key, index) => key !== b.keys[index]);
    return at < 0 ? 0 : (a.keys[at] ?? '') < (b.keys[at] ?? '') ? -1 : 1;
  });
  return keyed.map(({ record }) => record);
}

/** The file appears whole or not at all. */
function writeRecords(path: string, records: Iterable<Buffer>, framed: (records: Buffer[]) => Buffer): void {
  const temporary = `${path}.${process.pid}.tmp`;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(temporary, 'wx');
    const batch: Buffer[] = [];
    for (const record of records) if (batch.push(record) >= BATCH) writeFileSync(descriptor, framed(batch.splice(0)));
    writeFileSync(descriptor, framed(batch));
    renameSync(temporary, path);
  } catch (error) {
    if (descriptor !== undefined) rmSync(temporary, { force: true });
    const code = error instanceof UserError ? undefined : systemErrorCode(error);
    throw code ? new CommandError(`--output ${path} cannot be written (${code}). Check its folder`) : error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** `lockstep mask`. */
export function maskFile(path: string, flags: MaskFlags): void {
  const key = readKey(flags.keyFile);
  const file = new DataFile(path, dataFileOptions(flags, 0, true));
  // In the wrong code page, letters would be taken for punctuation, and kept.
  if (file.doubt && !flags.encoding) throw new CommandError(file.doubt);
  if (file.doubt) console.error(`lockstep: ${file.doubt}`);
  const [source, existing] = [path, flags.output].map((one) => statSync(one, { throwIfNoEntry: false }));
  if (existing && (!existing.isFile() || (existing.ino === source?.ino && existing.dev === source.dev)))
    throw new CommandError(`--output ${flags.output} is the input, or no plain file. Name a new file`);
  const [framing, doubtful] = [writtenFraming(file), new Set<string>()];
  const order = flags.sortBy && new MaskChoice(file.layout, flags.sortBy.split(','), '--sort-by');
  const records = maskedRecords(file, new MaskChoice(file.layout, flags.field, '--field'), key, doubtful);
  writeRecords(flags.output, order ? sorted(records, file, order) : records, (batch) =>
    frame(batch, framing, file.style.encoding),
  );
  if (doubtful.size > 0)
    console.error(
      `lockstep: ${[...doubtful].slice(0, 5).join(', ')} redefine other items, and were masked in every record. Say which records have them with --view`,
    );
  console.log(`${file.reader.count} records masked into ${flags.output}`);
}

export interface MaskFlags extends DataFlags {
  readonly field: readonly string[];
  readonly output: string;
  readonly keyFile?: string;
  readonly sortBy?: string;
}
