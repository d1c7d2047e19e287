import type { Row } from '../contracts/case.js';
import type { FileFraming, FileSettings, TargetConfig } from '../contracts/config.js';
import type { DataFile } from '../contracts/program-model.js';
import { legacyEncoding, padded, withoutTrailingSpaces } from './charset.js';
import { codePage } from './code-page.js';
import { convertRecord, needsNoConversion } from './convert-record.js';
import { type Framing, frame } from './framing.js';
import { lineFeedOf } from './line-splitter.js';
import type { FileMapping } from './mappings/file-mapping.js';
import type { RecordStyle } from './style.js';
import { spaceOf } from './text.js';

/** How one file is spelt on each side. */
export interface Conventions {
  readonly framing: FileFraming;
  readonly resultFraming: FileFraming;
  readonly legacy: RecordStyle;
  readonly target: RecordStyle;
  /** Present if the port keeps the file in another form. */
  readonly mapping?: FileMapping;
}

/** What the configuration says of one file. DD names match in any letter case. */
export function fileSettings(target: TargetConfig, dd: string): FileSettings {
  return Object.entries(target.files ?? {}).find(([name]) => name.toUpperCase() === dd.toUpperCase())?.[1] ?? {};
}

/** The conventions of a file whose inputs have this framing, and whose text has this encoding unless it has its own. */
export function conventionsWith(
  file: DataFile,
  target: TargetConfig,
  legacy: RecordStyle,
  { framing, encoding }: { readonly framing: FileFraming; readonly encoding: string },
): Conventions {
  const own = fileSettings(target, file.dd);
  return {
    framing,
    resultFraming: file.output ? (own.result_framing ?? own.framing ?? target.result_framing ?? framing) : framing,
    legacy,
    target: { encoding: codePage(own.encoding ?? encoding).name, sign: own.sign ?? target.sign ?? 'ebcdic' },
  };
}

/** GnuCOBOL keeps floating point, and COMP-5 as its own platform has it, in the byte order of the machine. */
export function legacyStyle(charset: readonly string[], sign: RecordStyle['sign']): RecordStyle {
  return { encoding: legacyEncoding(charset), sign, littleEndian: true };
}

export function recordFraming(framing: FileFraming): Framing {
  return framing === 'print' || framing === 'asa' ? 'lines' : framing;
}

/** An input as the port reads it, or undefined if its framing cannot carry these bytes, as lines cannot a line feed. */
export function writeInput(file: DataFile, rows: readonly Row[], conventions: Conventions): Buffer | undefined {
  const { legacy, target } = conventions;
  const framing = recordFraming(conventions.framing);
  const space = spaceOf(codePage(target.encoding));
  const areAlike = file.layouts.map(({ fields }) => needsNoConversion(fields, legacy, target));
  const records = rows.map(({ bytes, layout }) => {
    const fields = file.layouts[layout]?.fields ?? [];
    const record = areAlike[layout] ? bytes : convertRecord(bytes, fields, legacy, target);
    if (framing === 'fixed') return padded(record, file.max_length, space);
    // Columns are kept at full width. Free text is saved as an editor would save it.
    const isFreeText = file.organization === 'line-sequential' && (file.variable || fields.length === 1);
    return isFreeText ? withoutTrailingSpaces(record, space) : record;
  });
  const breaksLine = (record: Buffer): boolean =>
    record.includes(lineFeedOf(codePage(target.encoding))) || record.includes(0x0d);
  return framing === 'lines' && records.some(breaksLine) ? undefined : frame(records, framing, target.encoding);
}
