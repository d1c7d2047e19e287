// From the records that an OUTFIL has taken to those of its DDs.

import { withoutTrailingSpaces } from '../../records/charset.js';
import type { KindedBytes } from '../bytes/byte-kinds.js';
import { NO_BYTES, partAt, repeated, withBytesAt } from '../bytes/byte-kinds.js';
import type { UtilityContext } from '../utilities/utility.js';
import type { SortOutput } from './outfil-plan.js';
import { lineLength } from './outfil-plan.js';
import type { Reformat } from './reformat.js';
import { type Reformatter, withoutRdw } from './reformatter.js';
import { controlBytes, widthOf } from './report-plan.js';
import type { ReportContext } from './write-report.js';
import { writeReport } from './write-report.js';

const BLANK = 0x20;

/** Those that STARTREC, ENDREC and SAMPLE let pass. */
export function inRange({ range }: SortOutput, records: readonly KindedBytes[]): KindedBytes[] {
  const { start, end, period, sampled } = range;
  return records.slice(Math.max(0, start - 1), end).filter((_, at) => at % period < sampled);
}

function filled(record: KindedBytes, length: number, fill: KindedBytes | undefined): KindedBytes {
  const lacking = length - record.bytes.length;
  return fill && lacking > 0 ? withBytesAt(record, record.bytes.length, repeated(fill, lacking)) : record;
}

/** A variable record keeps at least one byte. */
function trimmed(record: KindedBytes, byte: KindedBytes | undefined): KindedBytes {
  const size = byte ? withoutTrailingSpaces(record.bytes, byte.bytes[0]).length : record.bytes.length;
  return size > 0 && size === record.bytes.length
    ? record
    : partAt(record, { offset: 0, size: Math.max(1, size) }, BLANK);
}

function shares({ dds, split }: SortOutput, records: readonly KindedBytes[]): [string, readonly KindedBytes[]][] {
  if (!split) return dds.map((dd) => [dd, records]);
  const ddOf = (at: number): number => {
    const turn = Math.floor(at / split.records);
    return split.rotates ? turn % dds.length : Math.min(turn, dds.length - 1);
  };
  return dds.map((dd, number) => [dd, records.filter((_, at) => ddOf(at) === number)]);
}

/** By DD, and without RDWs. `length` is that of the records that it is given, and undefined if they are variable. */
export function writeOutfil(
  output: SortOutput,
  taken: readonly KindedBytes[],
  length: number | undefined,
  reformatter: Reformatter,
  context: UtilityContext,
): [string, readonly KindedBytes[]][] {
  const { lines, repeats, convertsTo, fill, report } = output;
  const hasRdw = length === undefined && convertsTo !== 'fixed';
  const built = (record: KindedBytes, line: Reformat | undefined): KindedBytes => {
    if (line?.clauses[0]?.pieces.length === 0) return NO_BYTES;
    const given = filled(record, line?.leastLength ?? 0, fill);
    const [result = given] = reformatter.reformat(line, [given], hasRdw ? undefined : (length ?? 0));
    return hasRdw ? withoutRdw(result) : result;
  };
  const shapes = lines.length > 0 ? lines : [undefined];
  const details = taken.map((record) =>
    shapes.flatMap((line) => Array.from({ length: repeats }, () => built(record, line))),
  );
  const noteSpacing = (): void => {
    if (context.whole) context.note('sort-report-spacing');
  };
  const numberIn: ReportContext['numberIn'] = (record, field) => reformatter.numberIn(record, field);
  const written = report ? writeReport(report, taken, details, { ...context, numberIn, noteSpacing }) : details.flat();
  const size = controlBytes(report) + Math.max(lineLength(output, length ?? 0), widthOf(report));
  const sized = hasRdw ? written : written.map((record) => partAt(record, { offset: 0, size }, BLANK));
  const isVariable = hasRdw || convertsTo === 'variable';
  return shares(output, isVariable ? sized.map((record) => trimmed(record, output.trimmed)) : sized);
}
