import type { Row } from '../contracts/case.js';
import { type Difference, isDefect } from '../contracts/evidence.js';
import type { Written } from '../contracts/observation.js';
import type { DataFile } from '../contracts/program-model.js';
import { reason } from '../contracts/reason.js';
import { UserError } from '../contracts/user-error.js';
import { padded, withoutTrailingSpaces } from '../records/charset.js';
import { codePage } from '../records/code-page.js';
import type { ByteRange } from '../records/collation.js';
import { type Conventions, recordFraming } from '../records/conventions.js';
import { frame, unframe } from '../records/framing.js';
import { spaceOf } from '../records/text.js';
import { type Pairing, unequalPairs } from './align.js';
import type { SideValue } from './both-values.js';
import { bothValues } from './both-values.js';
import { type FieldDifference, RecordComparer } from './compare-records.js';
import { countOf } from './compare-stale.js';
import type { Excuses, Stands } from './excuses.js';
import { describeSpacing, linesInText, linesWithControls, linesWritten, type PrintLine } from './print-lines.js';
import { isSameFile } from './same-run.js';
import { explained, type Filling, underSomeFill } from './unset-storage.js';

/** An input as it is left by a program that only reads it. */
export function asWritten({ written_layouts, layouts }: DataFile, rows: readonly Row[] = []): Written {
  const stretches = layouts.map(({ size }, layout) => [{ end: size, layouts: [written_layouts.length + layout] }]);
  return {
    records: rows.map(({ bytes }) => bytes),
    advancing: [],
    stretches: rows.map(({ layout }) => stretches[layout] ?? []),
  };
}

/** A record of the legacy side, and the same as the port should spell it. */
export interface ExpectedLine extends PrintLine {
  readonly spelt: Buffer;
}

/** Of a file that is wrong throughout, this many records are looked at closely. */
export const MAX_DEFECTS = 20;
/** No more differences are listed that are no defects. */
export const MAX_EXCUSED = 2000;

/** GnuCOBOL starts on the first line and the mainframe above it, so a port may have one more empty line at the top. */
function hasSpacing(expected: PrintLine | undefined, actual: PrintLine | undefined, isFirst: boolean): boolean {
  return expected?.spacing === actual?.spacing || (isFirst && `\n${expected?.spacing}` === actual?.spacing);
}

function haveSameRecords(a: readonly Buffer[], b: readonly Buffer[]): boolean {
  const sorted = (records: readonly Buffer[]): string[] => records.map((record) => record.toString('latin1')).sort();
  if (a.length !== b.length) return false;
  const others = sorted(b);
  return sorted(a).every((record, at) => record === others[at]);
}

export function pairByKey(key: ByteRange, expected: readonly Buffer[], actual: readonly Buffer[]): Pairing[] {
  const keyOf = (record: Buffer): string => record.toString('latin1', key.offset, key.offset + key.size);
  const unmatched = new Map(expected.map((record, index) => [keyOf(record), index]));
  const pairs = actual.map((record, index): Pairing => {
    const twin = unmatched.get(keyOf(record));
    unmatched.delete(keyOf(record));
    return { expected: twin, actual: index };
  });
  const missing = [...unmatched.values()].reverse();
  // A record whose key alone is wrong is clearer as one wrong field than as one record missing and one too many.
  const joined = pairs.map((pair) => (pair.expected === undefined ? { ...pair, expected: missing.pop() } : pair));
  return [...joined, ...missing.reverse().map((index) => ({ expected: index }))];
}

/** `others` are the legacy side's file when other bytes fill its unset storage. */
export function missingFile(output: string, written: Written, others: readonly Written[]): Difference[] {
  if (written.records.length === 0) return [];
  const values = bothValues(countOf(written), reason('no-file'));
  const difference: Difference = { class: 'port-defect', output, kind: 'missing-file', ...values };
  return [others.some(({ records }) => records.length === 0) ? explained(difference) : difference];
}

/** Compares one output file of the two sides. */
export class FileComparer {
  readonly records: RecordComparer;
  readonly isPrinted: boolean;

  constructor(
    private readonly file: DataFile,
    private readonly conventions: Conventions,
    excuses: Excuses,
    private readonly filling: Filling = 'tried',
    private readonly stands?: Stands,
  ) {
    this.records = new RecordComparer(file, conventions, excuses, filling);
    this.isPrinted = file.print && recordFraming(conventions.resultFraming) === 'lines';
  }

  get isIgnored(): boolean {
    return this.records.isIgnored;
  }

  /** Where the framing keeps no lengths, every record has the greatest. */
  private sized(record: Buffer, space: number): Buffer {
    const { max_length, organization } = this.file;
    if (organization === 'relative' && record.length === 0) return Buffer.alloc(max_length);
    const framing = recordFraming(this.conventions.resultFraming);
    if (framing === 'lines') return padded(withoutTrailingSpaces(record, space), max_length, space);
    return framing === 'fixed' || organization === 'line-sequential' ? padded(record, max_length, space) : record;
  }

  expectedLines({ records, advancing, stretches }: Written): ExpectedLine[] {
    const lines = this.isPrinted
      ? linesWritten(records, advancing, this.file.advances_before, stretches)
      : records.map((text, at) => ({ spacing: '', text, stretches: stretches?.[at] }));
    return lines.map(({ spacing, text: own, stretches }) => {
      const text = this.sized(own, 0x20);
      return { spacing, text, stretches, spelt: this.records.respell({ text, stretches }) };
    });
  }

  private actualLines(data: Buffer): PrintLine[] {
    const { resultFraming, target } = this.conventions;
    const records = (): Buffer[] => unframe(data, recordFraming(resultFraming), this.file.max_length, target.encoding);
    const printed = !this.isPrinted
      ? undefined
      : resultFraming === 'asa'
        ? linesWithControls(records())
        : linesInText(data);
    const lines = printed ?? records().map((text) => ({ spacing: '', text }));
    return lines.map(({ spacing, text }) => ({ spacing, text: this.sized(text, spaceOf(codePage(target.encoding))) }));
  }

  /** `otherFills` are the legacy side's file when other bytes fill its unset storage. */
  compare(written: Written, data: Buffer | null, runsWithOtherInitialBytes: readonly Written[] = []): Difference[] {
    const { dd: output } = this.file;
    const { resultFraming, target } = this.conventions;
    const others = runsWithOtherInitialBytes.filter((other) => !isSameFile(written, other));
    if (!data) return missingFile(output, written, others);
    const expected = this.expectedLines(written);
    // A packed field may hold a line feed, which no reader of lines could tell from the end of one.
    const spelt = expected.map((line) => line.spelt);
    if (!this.isPrinted && frame(spelt, recordFraming(resultFraming), target.encoding).equals(data)) return [];
    let actual: PrintLine[];
    try {
      actual = this.actualLines(data);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const wanted = reason('records-with-framing', { records: countOf(written), framing: resultFraming });
      const found = reason('bytes-not-framed', { count: data.length, why: error.reason });
      return [{ class: 'port-defect', output, kind: 'framing', ...bothValues(wanted, found) }];
    }
    const filled = others.map((other) => this.expectedLines(other));
    return underSomeFill(expected, filled, this.filling, (own, aligned) => this.compareLines(own, actual, aligned));
  }

  private compareLines(
    expected: readonly ExpectedLine[],
    actual: readonly PrintLine[],
    aligned: readonly (readonly ExpectedLine[])[],
  ): Difference[] {
    const spelt = expected.map((line) => line.spelt);
    const texts = actual.map(({ text }) => text);
    const same = (e: number, a: number): boolean =>
      spelt[e] !== undefined && texts[a]?.equals(spelt[e]) === true && hasSpacing(expected[e], actual[a], e + a === 0);
    const [key] = this.file.keys;
    const keyed = key && pairByKey(key, spelt, texts);
    const differences: Difference[] = [];
    let defects = 0;
    for (const { expected: e = -1, actual: a = -1 } of keyed ?? unequalPairs(expected.length, actual.length, same)) {
      if (same(e, a)) continue;
      const others = aligned.flatMap((other) => other[e] ?? []);
      const found = this.compareLine(expected[e], actual[a], others, e + a === 0).filter(
        (one) => !this.stands?.({ ...one, output: this.file.dd }),
      );
      const isWrong = found.some(isDefect);
      if (!isWrong && differences.length >= MAX_EXCUSED) continue;
      const place = {
        output: this.file.dd,
        record: (e < 0 ? a : e) + 1,
        bytes: { expected: spelt[e], actual: texts[a] },
      };
      differences.push(...found.map((difference) => ({ ...difference, ...place })));
      defects += Number(isWrong);
      if (defects >= MAX_DEFECTS) break;
    }
    const first = differences.find((difference) => isDefect(difference) && difference.field);
    if (keyed || !first || !haveSameRecords(spelt, texts)) return differences;
    return [{ ...first, kind: 'record-order', field: undefined, span: undefined }];
  }

  private compareLine(
    expected: ExpectedLine | undefined,
    actual: PrintLine | undefined,
    others: readonly ExpectedLine[],
    isFirst: boolean,
  ): FieldDifference[] {
    if (!expected || !actual) {
      const shown = (text?: Buffer): SideValue => (text ? this.records.show(text) : reason('no-record'));
      const kind = expected ? 'missing-record' : 'extra-record';
      return [{ class: 'port-defect', kind, ...bothValues(shown(expected?.spelt), shown(actual?.text)) }];
    }
    const fields = this.records.compare(expected, actual.text, others);
    if (hasSpacing(expected, actual, isFirst)) return fields;
    const spacing: FieldDifference = {
      class: 'port-defect',
      kind: 'spacing',
      ...bothValues(describeSpacing(expected.spacing), describeSpacing(actual.spacing)),
    };
    return [others.some((other) => hasSpacing(other, actual, isFirst)) ? explained(spacing) : spacing, ...fields];
  }
}
