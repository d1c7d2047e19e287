import type { FileFraming } from '../../contracts/config.js';
import type { DataFile } from '../../contracts/program-model.js';
import type { Conventions } from '../../records/conventions.js';
import { readNumber } from '../../records/number.js';
import type { RecordStyle } from '../../records/style.js';
import { type Change, EBCDIC_PAGES } from './alternative.js';
import { type BothOutputs, plainFormat } from './plain-format.js';

const EBCDIC_LINE_FEED = 0x25;

/** Whether a record has a negative number whose sign is part of a digit. Only that shows which style a port has. */
export function hasNegativeDigit(file: DataFile, records: readonly Buffer[], style: RecordStyle): boolean {
  const fields = [...file.layouts, ...file.written_layouts]
    .flatMap((layout) => layout.fields)
    .filter(({ type }) => type.kind === 'zoned' && type.signed && !type.sign_separate);
  return records.some((record) => fields.some((field) => (readNumber(record, field, style) ?? 0n) < 0n));
}

function framingsOf(file: DataFile, all: readonly Buffer[]): FileFraming[] {
  const ofLines: FileFraming[] = file.print ? ['print', 'asa'] : ['lines'];
  const isDescribed = all.every((data) => data.length >= 4 && data.readUInt16BE(2) === 0);
  return [
    ...(all.some((data) => data.includes('\n') || data.at(-1) === EBCDIC_LINE_FEED) ? ofLines : []),
    ...(all.every((data) => data.length % file.max_length === 0) ? (['fixed'] as const) : []),
    ...(isDescribed ? (['rdw', 'gnucobol', 'bdw'] as const) : []),
  ];
}

/**
 * The settings under which a port's output might be right, going by its bytes, with the fewest changes first. A file that
 * is read too has its signs and encoding from the way in which it is handed over. `read` has the settings that the port
 * has been found to need for its inputs.
 */
export function outputChanges(
  file: DataFile,
  outputs: readonly BothOutputs[],
  { resultFraming, legacy, target }: Conventions,
  read: readonly Change[],
): Change[] {
  const all = outputs.map(({ data }) => data).filter((data) => data.length > 0);
  if (all.length === 0) return [];
  const others = framingsOf(file, all).filter((framing) => framing !== resultFraming);
  if (file.input) return others.map((result_framing) => ({ result_framing }));
  const format = plainFormat(file, outputs);
  if (format) return format.format === 'csv' ? [format, { ...format, header: true }] : [format];

  const showsSigns =
    read.some(({ sign }) => sign) || outputs.some(({ records }) => hasNegativeDigit(file, records, legacy));
  const signs: Change[] = showsSigns ? [{ sign: target.sign === 'ascii' ? 'ebcdic' : 'ascii' }] : [];
  const isWide = all.some((data) => data.some((byte) => byte >= 0x80));
  const widePages = [...read.flatMap(({ encoding }) => encoding ?? []), ...EBCDIC_PAGES, 'utf-8'];
  const pages = [...(isWide ? widePages : []), legacy.encoding].filter((name) => name !== target.encoding);
  const encodings = [...new Set(pages)].map((encoding) => ({ encoding }));
  const framings = others.map((framing) => ({ framing }));
  const changes = [{}, ...encodings].flatMap((encoding) =>
    [{}, ...signs].flatMap((sign) => [{}, ...framings].map((framing) => ({ ...framing, ...sign, ...encoding }))),
  );
  return changes.slice(1).sort((a, b) => Object.keys(a).length - Object.keys(b).length);
}
