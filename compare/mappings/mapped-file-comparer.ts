import type { Difference } from '../../contracts/evidence.js';
import { isDefect } from '../../contracts/evidence.js';
import type { Written } from '../../contracts/observation.js';
import type { DataFile, Slot } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { padded } from '../../records/charset.js';
import type { Conventions } from '../../records/conventions.js';
import { type NestedField, namedFields } from '../../records/mappings/bind-fields.js';
import type { PortRow } from '../../records/mappings/file-form.js';
import type { FileMapping } from '../../records/mappings/file-mapping.js';
import { bytesOf, holdsNumber } from '../../records/mappings/plain-value.js';
import { isScalar, parseNumber, textOf } from '../../records/mappings/value.js';
import { showField } from '../../records/show-field.js';
import { type Pairing, unequalPairs } from '../align.js';
import { bothValues } from '../both-values.js';
import { type ExpectedLine, MAX_DEFECTS, MAX_EXCUSED, missingFile, pairByKey } from '../compare-file.js';
import { type FieldDifference, RecordComparer } from '../compare-records.js';
import { countOf } from '../compare-stale.js';
import type { Excuses, Stands } from '../excuses.js';
import { filler } from '../read-record.js';
import { isSameFile } from '../same-run.js';
import { explained, underSomeFill } from '../unset-storage.js';
import { arrangeRows } from './arrange-rows.js';
import type { PartnerLog } from './partner-log.js';
import { type PairedRow, RowPairer } from './row-pairer.js';
import { type FieldCheck, overlaid, portBytes } from './wrong-fields.js';

/** A finding keeps no more of the port's row. */
const MAX_ROW = 2000;

export function asSlot(field: NestedField): Slot {
  const { name, offset, size, type, aliases = [] } = field;
  return { ...filler(offset, size), name, type, aliases: [...aliases] };
}

/** Compares one output that the port keeps in another form, value by value. */
export class MappedFileComparer {
  readonly pairer: RowPairer;
  private readonly records: RecordComparer;
  private readonly file: DataFile;

  constructor(
    readonly mapping: FileMapping,
    conventions: Conventions,
    private readonly excuses: Excuses,
    private readonly stands?: Stands,
    private readonly log?: PartnerLog,
  ) {
    this.file = mapping.file;
    this.records = new RecordComparer(this.file, conventions, excuses, 'tried');
    this.pairer = new RowPairer(mapping, (field) => excuses.ignores(this.file.dd, asSlot(field)));
  }

  get isIgnored(): boolean {
    return this.records.isIgnored;
  }

  expectedLines({ records, stretches }: Written): ExpectedLine[] {
    const { max_length, organization } = this.file;
    // Empty slots after the last record leave no trace.
    const count = organization === 'relative' ? records.findLastIndex(({ length }) => length > 0) + 1 : records.length;
    return records.slice(0, count).map((text, at) => ({
      spacing: '',
      text,
      stretches: stretches?.[at],
      spelt: padded(text, max_length),
    }));
  }

  /** Whether a compare rule excuses a field. A tolerance holds for the port's own value, whether or not that fits. */
  private isExcused(record: Buffer, { field, parts, value }: FieldCheck): boolean {
    const own = holdsNumber(field) ? this.records.valueOf(record, asSlot(field)) : undefined;
    const theirs = value && isScalar(value) ? parseNumber(textOf(value)) : undefined;
    const rules = parts.map((part) => this.excuses.ruleFor(this.file.dd, asSlot(part), own, theirs));
    if (rules.includes(-1)) return false;
    this.excuses.count(rules[0] ?? 0);
    return true;
  }

  private describe(line: ExpectedLine, check: FieldCheck, others: readonly ExpectedLine[]): FieldDifference {
    const { field, path, value } = check;
    const { offset, size } = field;
    const record = line.spelt;
    const port_field = path.length > 0 ? this.mapping.form.nameOf(path) : undefined;
    const bytes = portBytes(this.mapping, check);
    if (!Buffer.isBuffer(bytes)) {
      const values = bothValues(showField(record, field, this.mapping.style), bytes.why);
      const kind = value || check.fault ? 'unfit-value' : 'missing-field';
      const span = { offset, size, first: offset };
      const difference: FieldDifference = {
        class: 'port-defect',
        kind,
        field: field.name,
        port_field,
        span,
        ...values,
      };
      const isUnset = others.some(({ spelt }) => !bytesOf(spelt, field).equals(bytesOf(record, field)));
      return isUnset && !check.fault && (!value || value.kind === 'null') ? explained(difference) : difference;
    }
    const actual = Buffer.from(record);
    bytes.copy(actual, offset);
    const difference = { ...this.records.describe(asSlot(field), record, actual), port_field };
    const versions = this.records.versionsOf(line, others, record.length);
    return versions.explain(actual, offset, size, holdsNumber(field)) ? explained(difference) : difference;
  }

  private compareRow(
    line: ExpectedLine | undefined,
    row: PortRow | undefined,
    paired: PairedRow | undefined,
    others: readonly ExpectedLine[],
  ): FieldDifference[] {
    const own = line ? this.records.show(line.text) : reason('no-record');
    const theirs = row?.shown.slice(0, MAX_ROW) ?? reason('no-record');
    if (!line || !row)
      return [{ class: 'port-defect', kind: line ? 'missing-record' : 'extra-record', ...bothValues(own, theirs) }];
    const hasNoPartner = paired?.bound.bindings.fields.length === 0 && paired.misses > 0;
    if (!paired || hasNoPartner)
      return [{ class: 'port-defect', kind: 'malformed-record', ...bothValues(own, theirs) }];
    const wrong = paired.wrong.filter((check) => !this.isExcused(paired.record, check));
    return wrong.map((check) => this.describe(line, check, others));
  }

  /** The same for two records with the same values in their fields. */
  private valuesIn(line: Pick<ExpectedLine, 'text' | 'stretches'>): string {
    const [inUse] = this.pairer.layoutsOf(line);
    const record = padded(line.text, this.file.max_length);
    const fields = namedFields(inUse?.fields ?? []).filter(
      (field) => !inUse?.unused.has(field) && !this.excuses.ignores(this.file.dd, field),
    );
    return JSON.stringify(fields.map((field) => showField(record, field, this.mapping.style)));
  }

  private hasSameRecords(expected: readonly ExpectedLine[], rows: readonly PortRow[]): boolean {
    if (expected.length !== rows.length) return false;
    const own = expected.map((line) => this.valuesIn(line)).sort();
    const theirs = rows.map((row) => this.valuesIn({ text: this.pairer.recordOf(row) })).sort();
    return own.every((values, at) => values === theirs[at]);
  }

  private byKey(expected: readonly ExpectedLine[], rows: readonly PortRow[]): Pairing[] | undefined {
    const [key] = this.file.keys;
    const own = expected.map(({ spelt }) => spelt);
    return (
      key &&
      pairByKey(
        key,
        own,
        rows.map((row) => this.pairer.recordOf(row)),
      )
    );
  }

  /** Rows that have no order of their own, in that of the records. */
  private arranged(expected: readonly ExpectedLine[], rows: readonly PortRow[]): readonly PortRow[] {
    if (!this.mapping.form.isUnordered) return rows;
    return arrangeRows(expected, rows, {
      ofLine: (line) => this.valuesIn(line),
      ofRow: (row) => this.valuesIn({ text: this.pairer.recordOf(row) }),
      distance: (line, row) => this.pairer.pair(line, row)?.wrong.length ?? Number.MAX_SAFE_INTEGER,
    });
  }

  private compareRows(
    expected: readonly ExpectedLine[],
    given: readonly PortRow[],
    aligned: readonly (readonly ExpectedLine[])[],
  ): Difference[] {
    const { dd: output } = this.file;
    const rows = this.file.keys.length > 0 ? given : this.arranged(expected, given);
    const pairOf = (e: number, a: number): PairedRow | undefined => {
      const paired = expected[e] && rows[a] && this.pairer.pair(expected[e], rows[a]);
      if (paired) this.log?.notePair(paired, expected.length === rows.length);
      return paired;
    };
    const same = (e: number, a: number): boolean =>
      expected[e]?.text.length === 0 && rows[a]?.isEmptySlot ? true : isSame(pairOf(e, a));
    const isInOrder = expected.length === rows.length && expected.every((_, at) => same(at, at));
    if (isInOrder) return [];
    const keyed = this.byKey(expected, rows);
    const differences: Difference[] = [];
    let defects = 0;
    for (const { expected: e = -1, actual: a = -1 } of keyed ?? unequalPairs(expected.length, rows.length, same)) {
      if (same(e, a)) continue;
      const paired = pairOf(e, a);
      const others = aligned.flatMap((other) => other[e] ?? []);
      const all = this.compareRow(expected[e], rows[a], paired, others);
      const found = all.filter((one) => !this.stands?.({ ...one, output }));
      const isWrong = found.some(isDefect);
      if (!isWrong && differences.length >= MAX_EXCUSED) continue;
      const bytes = { expected: expected[e]?.spelt, actual: paired && overlaid(this.mapping, paired) };
      const place = { output, record: (e < 0 ? a : e) + 1, bytes, port_row: rows[a]?.shown.slice(0, MAX_ROW) };
      differences.push(...found.map((difference) => ({ ...difference, ...place })));
      defects += Number(isWrong);
      if (defects >= MAX_DEFECTS) break;
    }
    const first = differences.find((difference) => isDefect(difference) && difference.field);
    if (keyed || !first || !this.hasSameRecords(expected, rows)) return differences;
    return [{ ...first, kind: 'record-order', field: undefined, port_field: undefined, span: undefined }];
  }

  compare(written: Written, data: Buffer | null, runsWithOtherInitialBytes: readonly Written[] = []): Difference[] {
    const { dd: output } = this.file;
    const others = runsWithOtherInitialBytes.filter((other) => !isSameFile(written, other));
    if (!data) return missingFile(output, written, others);
    const rows = this.mapping.form.read(data);
    this.log?.noteRows(rows, written.records.length);
    if (!Array.isArray(rows))
      return [{ class: 'port-defect', output, kind: 'framing', ...bothValues(countOf(written), rows.why) }];
    const filled = others.map((other) => this.expectedLines(other));
    return underSomeFill(this.expectedLines(written), filled, 'tried', (own, aligned) =>
      this.compareRows(own, rows, aligned),
    );
  }

  /** The port's rows as records, for the next step of a job. What the port has no value for is as the COBOL wrote it. */
  recordsIn(data: Buffer, written: Written | undefined): Buffer[] {
    const read = this.mapping.form.read(data);
    if (!Array.isArray(read)) return [];
    const expected = written ? this.expectedLines(written) : [];
    const rows = this.arranged(expected, read);
    const twins = new Map(this.byKey(expected, rows)?.map((pair) => [pair.actual, pair.expected]));
    return rows.map((row, at) => {
      if (row.isEmptySlot) return Buffer.alloc(0);
      const twin = expected[twins.get(at) ?? at];
      const paired = twin && this.pairer.pair(twin, row);
      if (!twin || !paired) return this.pairer.recordOf(row);
      return paired.wrong.length === 0 ? twin.text : overlaid(this.mapping, paired).subarray(0, twin.text.length);
    });
  }
}

/** A row with none of the record's fields is not the same as a blank record. */
function isSame(paired: PairedRow | undefined): boolean {
  return paired?.wrong.length === 0 && (paired.misses === 0 || paired.bound.bindings.fields.length > 0);
}
