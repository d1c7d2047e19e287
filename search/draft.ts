import type { Case, Row } from '../contracts/case.js';
import { withFiles } from '../contracts/case.js';
import { padded } from '../records/charset.js';
import type { CaseSpace } from './case-space.js';
import type { Domain } from './domain.js';

/** One field of one record of a case. */
export interface Cell {
  readonly file: number;
  readonly row: number;
  readonly domain: Domain;
}

/** The same value in another field, as a MOVE would leave it, if that field may hold it. */
export function carried(value: Buffer, from: Domain, to: Domain): Buffer | undefined {
  const number = from.range || to.range ? from.toNumber(value) : undefined;
  const { size } = to.slot;
  const bytes =
    number === undefined
      ? padded(value, size).subarray(0, size)
      : to.fromDecimal({ value: number, scale: from.range?.scale ?? 0 }, false);
  return bytes && to.accepts(bytes) ? bytes : undefined;
}

/** A case that is being changed. Every field stays valid, and `finish` restores order and uniqueness. */
export class Draft {
  private readonly files: Row[][];
  private readonly touched = new Set<number>();

  constructor(
    readonly space: CaseSpace,
    private readonly base: Case,
  ) {
    this.files = [...base.files];
  }

  rows(file: number): readonly Row[] {
    return this.files[file] ?? [];
  }

  /** The records of a file, to be added to, removed or moved. */
  editRows(file: number): Row[] {
    if (!this.touched.has(file)) this.files[file] = [...this.rows(file)];
    this.touched.add(file);
    return this.files[file] ?? [];
  }

  cellsOf(file: number, row: number): Cell[] {
    const record = this.rows(file)[row];
    return record ? this.space.fieldsOf(file, record.layout).map((domain) => ({ file, row, domain })) : [];
  }

  cells(wanted: (domain: Domain) => boolean): Cell[] {
    const cells: Cell[] = [];
    for (const file of this.space.inputs) {
      this.rows(file).forEach(({ layout }, row) => {
        for (const domain of this.space.fieldsOf(file, layout)) if (wanted(domain)) cells.push({ file, row, domain });
      });
    }
    return cells;
  }

  get({ file, row, domain }: Cell): Buffer {
    return domain.of(this.rows(file)[row]?.bytes ?? Buffer.alloc(0));
  }

  /** Returns whether the field may hold the value. If not, it is left as it was. */
  set(cell: Cell, value: Buffer | undefined): boolean {
    return value?.length === cell.domain.slot.size && cell.domain.accepts(value) && this.force(cell, value);
  }

  /** As `set` for many fields of one record, which is copied only once. Returns whether any of them has changed. */
  setAll(file: number, row: number, domains: readonly Domain[], valueFor: (domain: Domain) => Buffer): boolean {
    const record = this.rows(file)[row];
    if (!record) return false;
    const bytes = Buffer.from(record.bytes);
    for (const domain of domains) {
      const value = valueFor(domain);
      if (value.length === domain.slot.size && domain.accepts(value)) bytes.set(value, domain.slot.offset);
    }
    if (bytes.equals(record.bytes)) return false;
    this.editRows(file)[row] = { bytes, layout: record.layout };
    return true;
  }

  /** Stores a value whether or not it is valid. Returns whether there is such a record. */
  force({ file, row, domain }: Cell, value: Buffer): boolean {
    const record = this.rows(file)[row];
    if (!record) return false;
    const bytes = Buffer.from(record.bytes);
    bytes.set(value, domain.slot.offset);
    this.editRows(file)[row] = { bytes, layout: record.layout };
    return true;
  }

  copy(from: Cell, to: Cell): boolean {
    return this.set(to, carried(this.get(from), from.domain, to.domain));
  }

  /** Writes bytes across fields. Returns whether every field may hold its share. If not, none is changed. */
  patch(file: number, row: number, offset: number, bytes: Buffer): boolean {
    const record = this.rows(file)[row];
    if (!record) return true;
    const whole = Buffer.from(record.bytes);
    bytes.copy(whole, Math.min(offset, whole.length));
    for (const domain of this.space.fieldsOf(file, record.layout)) {
      const { slot } = domain;
      if (slot.offset >= offset + bytes.length) break;
      if (offset < slot.offset + slot.size && !domain.accepts(domain.of(whole))) return false;
    }
    this.editRows(file)[row] = { bytes: whole, layout: record.layout };
    return true;
  }

  /** A row of a table whose parent is missing is dropped, unless the case `adopts` it by gaining that parent. */
  finish({ adopts = false } = {}): Case {
    const files = this.files.map((rows, file) => {
      const most = Math.max(this.space.mostRows(file), this.base.files[file]?.length ?? 0);
      return this.touched.has(file) ? this.space.arrange(file, rows.slice(0, most)) : rows;
    });
    return withFiles(this.base, this.space.join(files, adopts));
  }
}

export function isInKey({ model }: CaseSpace, { file, domain: { slot } }: Cell): boolean {
  const { keys = [] } = model.files[file] ?? {};
  return slot.is_key || keys.some(({ offset, size }) => slot.offset >= offset && slot.offset < offset + size);
}

/** The last field of the key that no two records of a file share, if it has one. */
export function lastKeyCell(draft: Draft, file: number, row: number): Cell | undefined {
  const { keys = [], sorted_by = [], unique } = draft.space.model.files[file] ?? {};
  const key = keys[0] ?? (unique ? sorted_by.at(-1) : undefined);
  return draft
    .cellsOf(file, row)
    .findLast(({ domain: { slot } }) => (key ? slot.offset < key.offset + key.size : slot.is_key));
}
