import type { Stretch } from '../contracts/observation.js';
import type { DataFile, Layout, Slot } from '../contracts/program-model.js';
import type { RecordStyle } from '../records/style.js';
import { likelyLayouts } from './choose-layout.js';

export function filler(offset: number, size: number): Slot {
  const unused = { aliases: [], link: 0, decides: false, tested_numeric: false, tested_low_values: false };
  return { name: 'FILLER', offset, size, type: { kind: 'text' }, ...unused };
}

/** The fields in order, with filler wherever they leave bytes of a record out. */
export function covering(fields: readonly Slot[], length: number): Slot[] {
  const all: Slot[] = [];
  let end = 0;
  for (const field of fields.toSorted((a, b) => a.offset - b.offset)) {
    if (field.offset > end) all.push(filler(end, field.offset - end));
    all.push(field);
    end = Math.max(end, field.offset + field.size);
  }
  return length > end ? [...all, filler(end, length - end)] : all;
}

/** The bytes up to `end`, with the layouts that they may have, the likeliest first. */
interface Part {
  readonly end: number;
  readonly layouts: readonly Layout[];
}

/** A field that is cut through is text. */
function fieldsWithin({ fields }: Layout, start: number, end: number): Slot[] {
  return fields.flatMap((field): Slot[] => {
    const offset = Math.max(start, field.offset);
    const size = Math.min(end, field.offset + field.size) - offset;
    if (size <= 0) return [];
    return size === field.size ? [field] : [{ ...field, offset, size, type: { kind: 'text' } }];
  });
}

/** How one record is taken apart. */
export class Reading {
  /** The layouts that may describe all of it. There are none if it was put together from several. */
  readonly wholes: readonly Layout[];
  /** The likeliest fields, in order. */
  readonly fields: readonly Slot[];

  constructor(private readonly parts: readonly Part[]) {
    this.wholes = (parts[0]?.layouts ?? []).filter((layout) => parts.every(({ layouts }) => layouts.includes(layout)));
    this.fields = this.wholes[0]?.fields ?? this.pieced();
  }

  private pieced(): Slot[] {
    const runs: { start: number; layout: Layout }[] = [];
    for (const [at, { layouts }] of this.parts.entries()) {
      const before = runs.at(-1)?.layout;
      const [layout] = layouts;
      if (layout && !(before && layouts.includes(before))) runs.push({ start: this.parts[at - 1]?.end ?? 0, layout });
    }
    return runs.flatMap(({ start, layout }, at) => fieldsWithin(layout, start, runs[at + 1]?.start ?? layout.size));
  }

  /** The field that holds a byte, under each layout that the byte may have. */
  fieldsAt(at: number): Slot[] {
    const part = this.parts.find(({ end }) => at < end) ?? this.parts.at(-1);
    const holds = ({ offset, size }: Slot): boolean => at >= offset && at < offset + size;
    return (part?.layouts ?? []).map(({ fields, size }) => fields.find(holds) ?? filler(size, at + 1 - size));
  }

  /** The fields that these bytes may lie in. A compare rule excuses the bytes only if it excuses each. */
  fieldsOver(places: Iterable<number>): Slot[] {
    return [...new Set([...places].flatMap((at) => this.fieldsAt(at)))];
  }
}

/** One form at another length, such as a table with another count, is no other layout. */
function formOf({ form, fields: [first] }: Layout): string {
  return `${form} ${first?.name} ${first?.aliases}`;
}

/** Reads each record of a file with the layout that the program wrote it with, as far as the run tells that. */
export class LayoutReader {
  readonly layouts: readonly Layout[];
  private readonly certain = new Map<Layout | undefined, Reading>();

  constructor(
    file: Pick<DataFile, 'written_layouts' | 'layouts'>,
    private readonly style: RecordStyle,
  ) {
    this.layouts = [...file.written_layouts, ...file.layouts];
  }

  private certainly(layout: Layout | undefined): Reading {
    const reading = this.certain.get(layout) ?? new Reading(layout ? [{ end: layout.size, layouts: [layout] }] : []);
    this.certain.set(layout, reading);
    return reading;
  }

  /** Without stretches, it may have any layout whose fixed texts it has. */
  read(record: Buffer, stretches: readonly Stretch[] = []): Reading {
    if (this.layouts.length < 2) return this.certainly(this.layouts[0]);
    const [only, ...more] = stretches;
    if (only?.layouts.length === 1 && more.length === 0) return this.certainly(this.layouts[only.layouts[0] ?? 0]);
    const given = only ? stretches : [{ end: record.length, layouts: [] }];
    // A line that is cut short tells nothing of the stretches after its end.
    const present = given.filter((_, at) => at === 0 || (given[at - 1]?.end ?? 0) < record.length);
    const ranked = new Map<string, Layout[]>();
    const parts = present.map(({ end, layouts }) => {
      const key = `${layouts}`;
      if (!ranked.has(key)) ranked.set(key, this.ranked(record, layouts));
      return { end, layouts: ranked.get(key) ?? [] };
    });
    return new Reading(parts);
  }

  private ranked(record: Buffer, indexes: readonly number[]): Layout[] {
    const allowed = indexes.length > 0 ? indexes.flatMap((index) => this.layouts[index] ?? []) : this.layouts;
    const likely = likelyLayouts(allowed, record, this.style);
    if (likely.length < 2) return likely;
    const forms = new Set<string>();
    return likely.filter((layout) => forms.size < forms.add(formOf(layout)).size);
  }
}
