import type { Row } from '../contracts/case.js';
import type { Difference } from '../contracts/evidence.js';
import type { LegacyRun } from '../contracts/observation.js';
import type { DataFile } from '../contracts/program-model.js';
import { UserError } from '../contracts/user-error.js';
import { padded, withoutTrailingSpaces } from '../records/charset.js';
import { codePage } from '../records/code-page.js';
import { type Conventions, recordFraming } from '../records/conventions.js';
import { frame, unframe } from '../records/framing.js';
import { spaceOf } from '../records/text.js';
import { type Pairing, unequalPairs } from './align.js';
import { RecordComparer, UNSET_STORAGE } from './compare-records.js';
import type { Excuses } from './excuses.js';
import { describeSpacing, linesInText, linesWithControls, linesWritten, type PrintLine } from './print-lines.js';

type Written = LegacyRun['files'][number];

/** An input as it is left by a program that only reads it. */
export function asWritten(rows: readonly Row[] = []): Written {
  return { records: rows.map(({ bytes }) => bytes), advancing: [] };
}

/** Of a file that is wrong throughout, this many records are looked at closely. */
const MAX_DEFECTS = 20;

/** Compares one output file of the two sides. */
export class FileComparer {
  readonly records: RecordComparer;
  readonly isPrinted: boolean;

  constructor(
    private readonly file: DataFile,
    private readonly conventions: Conventions,
    excuses: Excuses,
  ) {
    this.records = new RecordComparer(file, conventions, excuses);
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

  expectedLines({ records, advancing }: Written): PrintLine[] {
    const lines = this.isPrinted
      ? linesWritten(records, advancing, this.file.advances_before)
      : records.map((text) => ({ spacing: '', text }));
    return lines.map(({ spacing, text }) => ({ spacing, text: this.sized(text, 0x20) }));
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

  private pairByKey(expected: readonly Buffer[], actual: readonly Buffer[]): Pairing[] | undefined {
    const [key] = this.file.keys;
    if (!key) return undefined;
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

  /** `otherFill` is the legacy side's file when other bytes fill its unset storage. */
  compare(written: Written, data: Buffer | null, otherFill: Written): Difference[] {
    const { dd: output } = this.file;
    const { resultFraming, target } = this.conventions;
    const expected = this.expectedLines(written);
    const other = otherFill === written ? expected : this.expectedLines(otherFill);
    const judged = (isCertain: boolean, rest: Omit<Difference, 'class' | 'output'>): Difference =>
      isCertain
        ? { class: 'port-defect', output, ...rest }
        : { class: 'legacy-uncertain', output, ...rest, excuse: UNSET_STORAGE };
    const sameCount = expected.length === other.length;
    const summary = `${written.records.length} record${written.records.length === 1 ? '' : 's'}`;
    if (!data)
      return written.records.length === 0
        ? []
        : [judged(sameCount, { kind: 'missing-file', expected: summary, actual: 'no file' })];
    const respelt = expected.map(({ text }) => this.records.respell(text));
    // A packed field may hold a line feed, which no reader of lines could tell from the end of one.
    if (!this.isPrinted && frame(respelt, recordFraming(resultFraming), target.encoding).equals(data)) return [];
    let actual: PrintLine[];
    try {
      actual = this.actualLines(data);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return [
        judged(true, {
          kind: 'framing',
          expected: `${summary}, framing ${resultFraming}`,
          actual: `${data.length} bytes: ${error.message}`,
        }),
      ];
    }

    const texts = actual.map(({ text }) => text);
    // GnuCOBOL starts on the first line and the mainframe above it, so a port may have one more empty line at the top.
    const sameSpacing = (e: number, a: number): boolean =>
      [expected[e]?.spacing, e + a === 0 && `\n${expected[e]?.spacing}`].includes(actual[a]?.spacing ?? '');
    const same = (e: number, a: number): boolean =>
      (texts[a]?.equals(respelt[e] ?? Buffer.alloc(0)) ?? false) && sameSpacing(e, a);
    const keyed = this.pairByKey(respelt, texts);
    const differences: Difference[] = [];
    let defects = 0;
    for (const pair of keyed ?? unequalPairs(expected.length, actual.length, same)) {
      const [e, a] = [pair.expected ?? -1, pair.actual ?? -1];
      const [left, right, record] = [expected[e], actual[a], (pair.expected ?? a) + 1];
      const found: Difference[] = [];
      if (!left || !right) {
        const [want, got] = [respelt[e], right?.text].map((text) => (text ? this.records.show(text) : 'no record')) as [
          string,
          string,
        ];
        found.push(
          judged(sameCount, { kind: left ? 'missing-record' : 'extra-record', record, expected: want, actual: got }),
        );
      } else if (!same(e, a)) {
        const spacings = {
          kind: 'spacing',
          record,
          expected: describeSpacing(left.spacing),
          actual: describeSpacing(right.spacing),
        };
        if (!sameSpacing(e, a)) found.push(judged(other[e]?.spacing === left.spacing, spacings));
        found.push(
          ...this.records
            .compare(left.text, right.text, other[e]?.text)
            .map((difference) => ({ ...difference, output, record })),
        );
      }
      const bytes = { expected: respelt[e], actual: right?.text };
      differences.push(...found.map((difference) => ({ ...difference, bytes })));
      defects += Number(found.some((difference) => difference.class === 'port-defect'));
      if (defects >= MAX_DEFECTS) break;
    }
    const sorted = (records: readonly Buffer[]): Buffer => Buffer.concat(records.toSorted(Buffer.compare));
    const [first] = differences.filter((difference) => difference.class === 'port-defect' && difference.field);
    if (keyed || !first || respelt.length !== texts.length || !sorted(respelt).equals(sorted(texts)))
      return differences;
    return [{ ...first, kind: 'record-order', field: undefined, span: undefined }];
  }
}
