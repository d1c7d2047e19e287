// How each kind of output is read from the three that wrote it, and how a window of it becomes a trial.
import { join } from 'node:path';
import { type Line, StdoutComparer } from '../../../compare/compare-stdout.js';
import { linesInText, linesWithControls, linesWritten, type PrintLine } from '../../../compare/print-lines.js';
import type { LegacyRun, PortRun } from '../../../contracts/observation.js';
import type { DataFile } from '../../../contracts/program-model.js';
import { recordFraming } from '../../../records/conventions.js';
import { frame } from '../../../records/framing.js';
import { conventionsOf } from '../../../resources/kinds.js';
import { type DiskRecord, diskRecords } from '../../../runners/legacy/disk-records.js';
import { readLabels } from '../../../runners/legacy/label-wire.js';
import { type MainframeOutputs, openOutput, openStdout } from '../mainframe-outputs.js';
import { textOf, writesOf } from '../print-writes.js';
import { holdsBinary } from '../recorded-file.js';
import { givenFiles, type Recording } from '../recorded-inputs.js';
import { flatMapped, mapped, printLinesIn, recordsIn, textLinesIn } from './streams.js';

/** A record, a printed line or a displayed line. */
export type Item = PrintLine & { readonly spans?: Line['spans'] };

export interface StreamedOutput {
  readonly name: string;
  /** Each takes the folder that a run has left. */
  legacy(folder: string): Iterator<Item>;
  port(folder: string): Iterator<Item>;
  readonly mainframe?: () => Iterator<Item>;
  /** What stands before every window but the first, where the start of a file has rules of its own. */
  readonly lead?: Item;
  asLegacy(items: readonly Item[]): Partial<LegacyRun>;
  asPort(items: readonly Item[]): Partial<PortRun>;
  asMainframe(items: readonly Item[]): Partial<MainframeOutputs>;
}

const SPAN_BYTES = 12;
const NOTHING = { records: [], advancing: [] };

const plain = (text: Buffer): Item => ({ spacing: '', text });
const textsOf = (items: readonly Item[]): Buffer[] => items.map(({ text }) => text);

export function fileOutput(recording: Recording, index: number): StreamedOutput {
  const { model, spec, style } = recording;
  const file = model.files[index] as DataFile;
  const given = givenFiles(recording, 'outputs')[index];
  const { resultFraming, target } = conventionsOf(file, spec.target ?? {}, style);
  const framing = recordFraming(resultFraming);
  const binary = !file.print && holdsBinary([...file.written_layouts, ...file.layouts]);
  const pathIn = (folder: string): string => join(folder, String(index));
  const portRecords = (folder: string) =>
    recordsIn(pathIn(folder), { framing, length: file.max_length, encoding: target.encoding, binary });
  const stretchesOf = ({ labels }: DiskRecord) => (file.labelling ? readLabels(labels, file) : []);
  const alone = <T, Other>(own: T, other: Other): (T | Other)[] =>
    model.files.map((_, at) => (at === index ? own : other));
  const mainframe =
    given &&
    ((): Iterator<Item> => {
      const { records, linesIn } = openOutput(recording, file, given);
      return linesIn ? printLinesIn(records, linesIn) : mapped(records, plain);
    });
  if (!file.print)
    return {
      name: file.dd,
      legacy: (folder) =>
        mapped(diskRecords(pathIn(folder)), (one) => ({ spacing: '', text: one.bytes, stretches: stretchesOf(one) })),
      port: (folder) => mapped(portRecords(folder), plain),
      mainframe,
      asLegacy(items) {
        const stretches = file.labelling && items.map((item) => [...(item.stretches ?? [])]);
        return { files: alone({ records: textsOf(items), advancing: [], stretches }, NOTHING) };
      },
      asPort: (items) => ({ files: alone(frame(textsOf(items), framing, target.encoding), null) }),
      asMainframe: (items) => ({ files: alone({ records: textsOf(items) }, undefined) }),
    };
  const printedBy = (writes: readonly DiskRecord[]): PrintLine[] => {
    const records = writes.map(({ bytes }) => bytes);
    const advancing = writes.map(({ word }) => word);
    return linesWritten(records, advancing, file.advances_before, writes.map(stretchesOf));
  };
  return {
    name: file.dd,
    legacy: (folder) => printLinesIn(diskRecords(pathIn(folder)), printedBy),
    port: (folder) =>
      resultFraming === 'asa'
        ? printLinesIn(portRecords(folder), linesWithControls)
        : printLinesIn(textLinesIn(pathIn(folder)), (lines) => linesInText(Buffer.concat(lines))),
    mainframe,
    // A port may have one more empty line above the first line of a report, and nowhere else.
    lead: { spacing: '\n', text: Buffer.from('*') },
    asLegacy: (items) => ({ files: alone(writesOf(items), NOTHING) }),
    asPort: (items) => ({ files: alone(textOf(items), null) }),
    asMainframe: (items) => ({ files: alone({ lines: [...items] }, undefined) }),
  };
}

function spansIn({ labels }: DiskRecord): LegacyRun['spans'] {
  return Array.from({ length: labels.length / SPAN_BYTES }, (_, span) => {
    const word = (at: number): number => labels.readUInt32LE(span * SPAN_BYTES + 4 * at);
    return { signed: word(0) === 1, offset: word(1), size: word(2) };
  });
}

/** The lines that the target ignores are dropped as they are read, so that the windows of the sides stay level. */
export function stdoutOutput(recording: Recording): StreamedOutput {
  const { model, spec, style } = recording;
  const given = givenFiles(recording, 'outputs')[model.files.length];
  const comparer = new StdoutComparer(spec.target ?? {}, style);
  const compared = (stdout: Buffer, spans?: LegacyRun['spans']): Item[] =>
    comparer
      .linesOf({ stdout, spans })
      .map((line) => ({ ...plain(Buffer.from(line.text, 'latin1')), spans: line.spans }));
  return {
    name: 'stdout',
    legacy: (folder) => flatMapped(diskRecords(join(folder, 'stdout')), (one) => compared(one.bytes, spansIn(one))),
    port: (folder) => flatMapped(textLinesIn(join(folder, 'stdout')), (line) => compared(line)),
    mainframe: given && (() => flatMapped(openStdout(recording, given), (line) => compared(frame([line], 'lines')))),
    asLegacy(items) {
      let start = 0;
      const spans = items.flatMap(({ text, spans: own = [] }) => {
        start += text.length;
        return own.map((span) => ({ ...span, offset: span.offset + start - text.length }));
      });
      return { stdout: Buffer.concat(textsOf(items)), spans };
    },
    asPort: (items) => ({ stdout: Buffer.concat(textsOf(items)) }),
    asMainframe: (items) => ({ stdout: items.map(({ text }) => text.subarray(0, -1)) }),
  };
}
