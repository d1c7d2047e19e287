import type { Layout, Slot } from '../../contracts/program-model.js';
import { readNumber } from '../number.js';
import type { RecordStyle } from '../style.js';
import { holdersOf, namedFields } from './bind-fields.js';

/** The fields of one record. A table that depends on a counter has all its entries, and `unused` are those past it. */
export interface FieldsInUse {
  readonly fields: readonly Slot[];
  readonly unused: ReadonlySet<Slot>;
}

/** A layout whose table has its greatest length. */
interface Counted {
  readonly fields: readonly Slot[];
  readonly counter: Slot;
  readonly byCount: Map<number, FieldsInUse>;
}

const entryOf = (field: Slot) => holdersOf(field).find(({ counter }) => counter !== undefined);
const NONE: ReadonlySet<Slot> = new Set();

/** The items after the table follow its last entry. */
function cutTo(fields: readonly Slot[], count: number): FieldsInUse {
  const startOf = (entry: number) => fields.find((field) => entryOf(field)?.entry === entry)?.offset;
  const most = Math.max(...fields.map((field) => entryOf(field)?.entry ?? 0));
  const last = fields.findLastIndex((field) => entryOf(field) !== undefined);
  const first = startOf(1) ?? 0;
  const lastEnd = (fields[last]?.offset ?? 0) + (fields[last]?.size ?? 0);
  const lost = (most - count) * ((startOf(2) ?? lastEnd) - first);
  const slid = fields.map((field, at) => (at > last ? { ...field, offset: field.offset - lost } : field));
  return { fields: slid, unused: new Set(slid.filter((field) => (entryOf(field)?.entry ?? 0) > count)) };
}

/** A model has a layout for only some counts of a table. This gives the fields for any. */
export class TableLengths {
  private readonly counted = new Map<readonly Slot[], Counted>();
  private readonly plain = new WeakMap<readonly Slot[], FieldsInUse>();

  /** Each list has the layouts of one way of numbering forms. */
  constructor(
    lists: readonly (readonly Layout[])[],
    private readonly style: RecordStyle,
  ) {
    for (const layouts of lists)
      for (const form of new Set(layouts.map((layout) => layout.form)))
        this.addForm(layouts.filter((layout) => layout.form === form).map(({ fields }) => fields));
  }

  private addForm(lengths: readonly (readonly Slot[])[]): void {
    const fields = lengths.reduce((most, other) =>
      namedFields(other).length > namedFields(most).length ? other : most,
    );
    const name = fields.map(entryOf).find(Boolean)?.counter;
    const counter = fields.find((field) => name !== undefined && [field.name, ...field.aliases].includes(name));
    if (!counter) return;
    const counted = { fields, counter, byCount: new Map() };
    for (const own of lengths) this.counted.set(own, counted);
  }

  /** The same object each time for the same fields and count. A count that is out of range leaves the table whole. */
  inUse(record: Buffer, fields: readonly Slot[]): FieldsInUse {
    const counted = this.counted.get(fields);
    const count = counted && Number(readNumber(record, counted.counter, this.style) ?? -1);
    const whole = counted?.fields ?? fields;
    if (!counted || count === undefined || count < 0 || !whole.some((field) => entryOf(field)?.entry === count + 1)) {
      const own = this.plain.get(whole) ?? { fields: whole, unused: NONE };
      this.plain.set(whole, own);
      return own;
    }
    const own = counted.byCount.get(count) ?? cutTo(whole, count);
    counted.byCount.set(count, own);
    return own;
  }

  /** The fields of a layout with its table at its greatest length. */
  fullest(fields: readonly Slot[]): readonly Slot[] {
    return this.counted.get(fields)?.fields ?? fields;
  }
}
