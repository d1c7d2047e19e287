import { CommandError } from '../../contracts/command-error.js';
import type { Field } from '../../contracts/field.js';
import { codePage } from '../../records/code-page.js';
import { readNumber } from '../../records/number.js';
import { showField } from '../../records/show-field.js';
import type { RecordStyle } from '../../records/style.js';
import { spaceOf } from '../../records/text.js';
import type { DataItem } from './data-item.js';
import { findItem } from './find-item.js';
import { entryName } from './flatten.js';
import { extentOf } from './layout.js';
import { ruleHolds, type ViewRule } from './view-rule.js';

export interface LayoutChoices {
  /** The first applies where no rule says otherwise. */
  readonly records: readonly DataItem[];
  readonly rules: readonly ViewRule[];
  readonly style: RecordStyle;
  /** Whether records have lengths of their own, which then help to tell their layouts apart. */
  readonly variable: boolean;
  /** Whether records are lines, which get blanks where they end early. */
  readonly padded?: boolean;
  /** Whether the items after an OCCURS DEPENDING ON table follow its last entry, as they do on the mainframe. */
  readonly slide: boolean;
  /** Whether to give the fields of every description of a record or an area that no rule is about. */
  readonly redefinitions: boolean;
}

/** The fields of one record, once its layout is chosen and its tables have their lengths. */
export interface RecordShape {
  readonly fields: readonly Field[];
  /** Those of `fields` that are another view of the same bytes. */
  readonly alternatives: ReadonlySet<Field>;
  readonly size: number;
  /** Where the last entry that a counter asks for ends. */
  readonly counted: number;
  /** Whether a table is short of its greatest length. */
  readonly shortened: boolean;
  /** Why a counter could not be used. Its table then has its greatest length. */
  readonly fault?: (record: Buffer) => string;
}

/** Something about a record's bytes that its shape depends on. */
export type Question = (record: Buffer) => number;
type Ask = (question: Question) => number;

const BAD_COUNT = -1;

function endsBefore(record: Buffer, { offset }: Field, { padded, style }: LayoutChoices): boolean {
  if (!padded) return record.length <= offset;
  const space = spaceOf(codePage(style.encoding));
  return record.subarray(offset).every((byte) => byte === space);
}

/** Lays out one record, which it sees only through the answers that `ask` gives. */
export class ShapeBuilder {
  private readonly fields: Field[] = [];
  private readonly alternatives = new Set<Field>();
  /** Where each item was last put, so that a counter inside a table is read from the current entry. */
  private readonly placed = new Map<DataItem, Field>();
  private counted = 0;
  private shortened = false;
  private fault: RecordShape['fault'];

  constructor(
    private readonly choices: LayoutChoices,
    private readonly names: ReadonlyMap<DataItem, string>,
    private readonly ask: Ask,
  ) {}

  build(): RecordShape {
    const { records, variable } = this.choices;
    const byLength = () => records[this.ask(({ length }) => records.findIndex(({ size }) => size === length))];
    const record = this.chosen(records) ?? (variable && records.length > 1 ? byLength() : undefined) ?? records[0];
    if (!record) throw new CommandError('there is no record to read the file with');
    const size = this.place(record, 0, [], false);
    if (this.showsAll(records)) for (const other of records) if (other !== record) this.place(other, 0, [], true);
    const { fields, alternatives, counted, shortened, fault } = this;
    return { fields, alternatives, size, counted, shortened, fault };
  }

  private showsAll(views: readonly DataItem[]): boolean {
    return this.choices.redefinitions && !this.choices.rules.some(({ view }) => views.includes(view));
  }

  private chosen(views: readonly DataItem[]): DataItem | undefined {
    const { style } = this.choices;
    const rules = this.choices.rules.filter(({ view }) => views.includes(view));
    if (rules.length === 0) return undefined;
    return rules[this.ask((record) => rules.findIndex((rule) => ruleHolds(rule, record, style)))]?.view;
  }

  /** Puts every entry of `item` from `offset` on, and returns how many bytes they take. */
  private place(item: DataItem, offset: number, subscripts: readonly number[], alternative: boolean): number {
    if (!item.occurs) return this.placeEntry(item, offset, subscripts, alternative);
    const count = this.entryCount(item, offset, alternative);
    let end = offset;
    for (let index = 1; index <= count; index++) end += this.placeEntry(item, end, [...subscripts, index], alternative);
    if (item.occurs.dependingOn && !alternative && count > 0) this.counted = end;
    this.shortened ||= count < item.occurs.max;
    return this.choices.slide ? end - offset : extentOf(item);
  }

  private placeEntry(item: DataItem, offset: number, subscripts: readonly number[], alternative: boolean): number {
    if (item.type) {
      const name = this.names.get(item);
      const field = { name: name ? entryName(name, subscripts) : 'FILLER', offset, size: item.size, type: item.type };
      this.fields.push(field);
      this.placed.set(item, field);
      if (alternative) this.alternatives.add(field);
    }
    const redefined = new Set(item.children.map(({ redefines }) => redefines));
    let lost = 0;
    for (const child of item.children) {
      const start = offset + child.offset - item.offset - lost;
      if (redefined.has(child)) lost += this.placeViews(child, item, start, subscripts, alternative);
      else if (!child.redefines) lost += extentOf(child) - this.place(child, start, subscripts, alternative);
    }
    return item.size - lost;
  }

  /** Puts an area that has several descriptions, and returns by how much its tables fall short. */
  private placeViews(
    first: DataItem,
    group: DataItem,
    start: number,
    subscripts: readonly number[],
    alternative: boolean,
  ): number {
    const views = group.children.filter((child) => child === first || child.redefines === first);
    const view = this.chosen(views) ?? first;
    const taken = this.place(view, start, subscripts, alternative);
    const unused = Math.max(...views.map(extentOf)) - extentOf(view);
    if (unused > 0) this.fields.push({ name: 'FILLER', offset: start + taken, size: unused, type: { kind: 'text' } });
    if (this.showsAll(views)) {
      for (const other of views.slice(1)) this.place(other, start, subscripts, true);
    }
    return extentOf(view) - taken;
  }

  private entryCount(table: DataItem, offset: number, alternative: boolean): number {
    const { max = 1, dependingOn } = table.occurs ?? {};
    if (!dependingOn) return max;
    let record = table;
    while (record.parent) record = record.parent;
    const item = findItem([record], dependingOn);
    if (!item?.type) {
      // The counter is somewhere in the program, so only the record's length is left to go by.
      const after = record.size - table.offset - extentOf(table);
      return this.ask(({ length }) => Math.max(0, Math.min(max, Math.floor((length - offset - after) / table.size))));
    }
    const { style } = this.choices;
    const counter = this.placed.get(item) ?? { name: item.name, offset: item.offset, size: item.size, type: item.type };
    const count = this.ask((bytes) => {
      if (endsBefore(bytes, counter, this.choices)) return 0;
      const value = readNumber(bytes, counter, style);
      return value === undefined || value < 0 || value > max ? BAD_COUNT : Number(value);
    });
    if (count !== BAD_COUNT) return count;
    if (alternative) return 0;
    this.fault ??= (bytes) =>
      `${counter.name} is ${showField(bytes, counter, style)}, but ${table.name} OCCURS at most ${max} times DEPENDING ON it. Check the copybook, the encoding and the framing`;
    return max;
  }
}
