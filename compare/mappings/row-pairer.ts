import type { Layout, Slot } from '../../contracts/program-model.js';
import { padded } from '../../records/charset.js';
import { type BoundFields, type NestedField, namedFields } from '../../records/mappings/bind-fields.js';
import type { FieldsInUse } from '../../records/mappings/fields-in-use.js';
import type { PortRow } from '../../records/mappings/file-form.js';
import type { FileMapping } from '../../records/mappings/file-mapping.js';
import { keyOfShape, type PortShape, shapeOf } from '../../records/mappings/port-shape.js';
import { isScalar, textOf, type Value, valueAt } from '../../records/mappings/value.js';
import type { LegacyRecord } from '../compare-records.js';
import { LayoutReader, type Reading } from '../read-record.js';
import { type FieldCheck, overlaid, wrongFields } from './wrong-fields.js';

/** A record of the COBOL's beside a row of the port's. */
export interface PairedRow {
  readonly record: Buffer;
  readonly inUse: FieldsInUse;
  readonly shape: PortShape;
  readonly bound: BoundFields;
  readonly wrong: readonly FieldCheck[];
  /** How many fields and values of the two have no partner. */
  readonly misses: number;
}

/** Rows of a port that leaves out what is empty can have many shapes. */
const MAX_SHAPES = 2000;

const isEmpty = (value: Value | undefined): boolean => !value || (isScalar(value) && textOf(value) === '');

function isCloser(a: PairedRow, b: PairedRow): boolean {
  return a.misses === b.misses ? a.wrong.length < b.wrong.length : a.misses < b.misses;
}

/** Finds which of a row's values stands for each field of a record, whichever layout that has. */
export class RowPairer {
  private readonly reader: LayoutReader;
  private readonly bound = new WeakMap<FieldsInUse, Map<string, BoundFields>>();
  /** The fields of records that were put together from several layouts. */
  private readonly pieced = new Map<string, readonly Slot[]>();

  constructor(
    private readonly mapping: FileMapping,
    private readonly isIgnored: (field: NestedField) => boolean,
  ) {
    this.reader = new LayoutReader(mapping.file, mapping.style);
  }

  bind(inUse: FieldsInUse, shape: PortShape): BoundFields {
    const byShape = this.bound.get(inUse) ?? new Map<string, BoundFields>();
    const key = keyOfShape(shape);
    const known = byShape.get(key);
    if (known) return known;
    const { fields, unused } = inUse;
    const used = fields.filter((field) => !unused.has(field));
    const isKept = (field: Slot): boolean => !this.isIgnored(field);
    const own = this.mapping.form.pair(fields, shape, [used, fields.filter(isKept), used.filter(isKept)]);
    const isDue = (field: NestedField): boolean => !this.isIgnored(field) && used.some((one) => one === field);
    const bound = { ...own, unpaired: own.unpaired.filter(isDue) };
    if (byShape.size >= MAX_SHAPES) byShape.clear();
    this.bound.set(inUse, byShape.set(key, bound));
    return bound;
  }

  private likeliest({ wholes, fields }: Reading): readonly Slot[] {
    if (wholes.length > 0) return fields;
    const key = fields.map(({ name, offset, size }) => `${name} ${offset} ${size}`).join();
    if (!this.pieced.has(key)) this.pieced.set(key, fields);
    return this.pieced.get(key) ?? fields;
  }

  /**
   * The other layouts that the record may have. None may have FILLER over data of the likeliest, except where all its
   * own fields were written with it, and that data is what an earlier record left.
   */
  private others(record: Buffer, reading: Reading): Layout[] {
    const isWritten = (field: Slot): boolean => reading.fieldsAt(field.offset).includes(field);
    const hasData = ({ offset, size }: Slot): boolean =>
      record.subarray(offset, offset + size).some((byte) => byte !== 0x20);
    const data = namedFields(reading.fields).filter(hasData);
    return this.reader.layouts.filter(({ fields }) => {
      const named = namedFields(fields);
      if (fields === reading.fields || !named.some(isWritten)) return false;
      if (reading.wholes.length === 0 && named.every(isWritten)) return true;
      const isNamed = (at: number): boolean => named.some(({ offset, size }) => at >= offset && at < offset + size);
      const isCovered = ({ offset, size }: Slot): boolean =>
        record.subarray(offset, offset + size).every((byte, at) => byte === 0x20 || isNamed(offset + at));
      return data.every(isCovered);
    });
  }

  /** Each set of fields that a record may have, the likeliest first. */
  *layoutsOf({ text, stretches }: LegacyRecord): Generator<FieldsInUse> {
    const { lengths, file } = this.mapping;
    const record = padded(text, file.max_length);
    const reading = this.reader.read(text, stretches);
    yield lengths.inUse(record, this.likeliest(reading));
    if (this.reader.layouts.length < 2) return;
    for (const { fields } of this.others(record, reading)) yield lengths.inUse(record, fields);
  }

  pairAs(record: Buffer, inUse: FieldsInUse, value: Value): PairedRow {
    const shape = shapeOf(value);
    const bound = this.bind(inUse, shape);
    const spare = bound.unused.filter((path) => !isEmpty(valueAt(value, path)));
    const wrong = wrongFields(this.mapping, record, inUse, bound, value);
    return { record, inUse, shape, bound, wrong, misses: bound.unpaired.length + spare.length };
  }

  /** The closest way to pair the two. Undefined if the row is malformed. */
  pair(expected: LegacyRecord, { values }: PortRow): PairedRow | undefined {
    const record = padded(expected.text, this.mapping.file.max_length);
    let best: PairedRow | undefined;
    for (const inUse of this.layoutsOf(expected))
      for (const value of values) {
        const paired = this.pairAs(record, inUse, value);
        if (paired.misses === 0 && paired.wrong.length === 0) return paired;
        if (!best || isCloser(paired, best)) best = paired;
      }
    return best;
  }

  /** A row with no record beside it, as a record of the layout that fits it best. What does not fit is blank. */
  recordOf({ values }: PortRow): Buffer {
    const { lengths, file } = this.mapping;
    const blank = Buffer.alloc(file.max_length, ' ');
    let best: PairedRow | undefined;
    for (const { fields } of this.reader.layouts)
      for (const value of values) {
        const paired = this.pairAs(blank, lengths.inUse(blank, fields), value);
        if (!best || paired.misses < best.misses) best = paired;
      }
    return best ? overlaid(this.mapping, best) : blank;
  }
}
