import { linesInText, linesWithControls, type PrintLine } from '../../compare/print-lines.js';
import type { Case } from '../../contracts/case.js';
import type { RecordingConfig } from '../../contracts/config.js';
import type { LegacyRun } from '../../contracts/observation.js';
import type { DataFile } from '../../contracts/program-model.js';
import { withoutTrailingSpaces } from '../../records/charset.js';
import { codePage } from '../../records/code-page.js';
import { frame } from '../../records/framing.js';
import { kindOf } from '../../resources/kinds.js';
import { isConversation, readReplies } from './recorded-conversation.js';
import { RecordedFile, type RecordForm } from './recorded-file.js';
import { givenFiles, type Recording } from './recorded-inputs.js';
import { readUnload } from './unloads/read-unload.js';

/** The longest line that is taken from a recorded standard output. */
const MAX_LINE = 32_760;

/** One output as the legacy side spells it: records, or for a print file its lines. */
export type RecordedOutput = { readonly records: Buffer[] } | { readonly lines: PrintLine[] };

/** What the mainframe left behind, as far as it is recorded. */
export interface MainframeOutputs {
  readonly files: readonly (RecordedOutput | undefined)[];
  /** Without trailing spaces, which a spool does not keep. */
  readonly stdout?: readonly Buffer[];
  readonly code?: number;
}

type Given = RecordingConfig['outputs'][string];

/** An output of the mainframe's, to be read once. */
export interface OpenOutput {
  readonly records: Iterable<Buffer>;
  /** For a print file: the lines that some of its records stand for. */
  readonly linesIn?: (records: readonly Buffer[]) => PrintLine[];
}

function* recordsOf(file: RecordedFile, each = (bytes: Buffer) => bytes): Generator<Buffer> {
  try {
    for (let row = file.next(); row; row = file.next()) yield each(row.bytes);
  } finally {
    file.close();
  }
}

const trimmed = (bytes: Buffer): Buffer => withoutTrailingSpaces(bytes);

export function openOutput({ config, style }: Recording, file: DataFile, given: Given): OpenOutput {
  if (file.table) return { records: readUnload(given, config, file, file.table, style) };
  if (!file.print) {
    const form = { ...file, layouts: [...file.written_layouts, ...file.layouts], isText: kindOf(file).isLines(file) };
    return { records: recordsOf(new RecordedFile(given, config, form, style)) };
  }
  // A data set has a control character before each line. Text has one only if it is said to.
  const form = { max_length: file.max_length + 1, variable: true, layouts: [], isText: true };
  const recorded = new RecordedFile(given, config, form, style);
  const isEbcdic = codePage(given.encoding ?? config.encoding ?? 'ascii').ebcdic;
  const isPlain = recorded.framing === 'print' || (recorded.framing === 'lines' && !isEbcdic);
  const linesIn = isPlain ? (records: readonly Buffer[]) => linesInText(frame(records, 'lines')) : linesWithControls;
  return { records: recordsOf(recorded, trimmed), linesIn };
}

export function openStdout({ config, style }: Recording, given: Given): Iterable<Buffer> {
  const form: RecordForm = { max_length: MAX_LINE, variable: true, layouts: [], isText: true };
  return recordsOf(new RecordedFile({ framing: 'lines', ...given }, config, form, style), trimmed);
}

/** The recording as a case, and what GnuCOBOL has made of it. */
interface OwnRun {
  readonly input: Case;
  readonly legacy: LegacyRun;
}

function readOutput(recording: Recording, file: DataFile, given: Given, own: OwnRun): RecordedOutput {
  if (isConversation(file)) return { records: readReplies(given.path, recording, own.input, own.legacy) };
  const { records, linesIn } = openOutput(recording, file, given);
  return linesIn ? { lines: linesIn([...records]) } : { records: [...records] };
}

/** The outputs that the recording has of the mainframe's: DD names, `stdout` and `return-code`. */
export function recordedOutputs(recording: Recording): string[] {
  const given = givenFiles(recording, 'outputs');
  const names = [...recording.model.files.map(({ dd }) => dd), 'stdout'].filter((_, index) => given[index]);
  return recording.config.return_code === undefined ? names : [...names, 'return-code'];
}

/** Undefined if the recording has nothing of the mainframe's. Standard output has the index after the last file. */
export function readMainframeOutputs(
  recording: Recording,
  own: OwnRun,
  isWanted: (index: number) => boolean = () => true,
): MainframeOutputs | undefined {
  const { model, config } = recording;
  if (recordedOutputs(recording).length === 0) return undefined;
  const given = givenFiles(recording, 'outputs').map((one, index) => (isWanted(index) ? one : undefined));
  const stdout = given[model.files.length];
  return {
    files: model.files.map((file, index) => given[index] && readOutput(recording, file, given[index], own)),
    stdout: stdout && [...openStdout(recording, stdout)],
    code: config.return_code,
  };
}
