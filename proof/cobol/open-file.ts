// Files as lists of records. Each operation gives the status that runners/legacy/cobol-host/memory-files.c does.
import type { ProgramFile } from '../../cobol/program/program.js';
import type { Field } from '../../contracts/field.js';
import type { DataFile } from '../../contracts/program-model.js';
import type { ByteRange, OrderDialect } from '../../records/collation.js';
import { decide } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import { areSame, type Cells } from '../values/cells.js';
import { orderBytes } from './collation.js';

export interface StoredRecord {
  readonly cells: Cells;
  /** Its place among the records of the input, if it is one of them. */
  readonly origin?: number;
  /** libcob's word for the ADVANCING phrase. */
  readonly advancing?: number;
}

/** The records of an indexed file are in no order. */
export class Dataset {
  wasWritable = false;
  /** How many SELECTs have it open, and how many of those may change it. */
  users = 0;
  writers = 0;

  constructor(
    readonly file: DataFile,
    public records: StoredRecord[],
    public isAbsent: boolean,
  ) {}
}

export type OpenMode = 'INPUT' | 'OUTPUT' | 'I-O' | 'EXTEND';
export type Fetched = StoredRecord | number;

const part = (cells: Cells, { offset, size }: ByteRange): Cells => cells.slice(offset, offset + size);

export class OpenFile {
  private next = 0;
  /** Of an indexed file: the key from which the next record is looked for. */
  private position?: { readonly key: Cells; readonly isInclusive: boolean };
  private isExhausted = false;
  private lastRead?: StoredRecord;
  private lastWritten?: Cells;
  private readonly key?: ByteRange;

  constructor(
    readonly dataset: Dataset,
    readonly mode: OpenMode,
    private readonly access: ProgramFile['access'],
    private readonly dialect: OrderDialect,
  ) {
    const [key, alternate] = dataset.file.keys;
    if (alternate && mode !== 'INPUT') unmodelled('ALTERNATE RECORD KEY');
    if (key && mode === 'EXTEND') unmodelled('OPEN EXTEND');
    // What one SELECT sees of another's writes is a matter of buffers.
    if (dataset.writers > 0 || (dataset.users > 0 && mode !== 'INPUT')) unmodelled(`OPEN ${dataset.file.dd}`);
    this.key = key;
    if (mode === 'OUTPUT') dataset.records = [];
    dataset.wasWritable ||= mode !== 'INPUT';
    dataset.writers += Number(mode !== 'INPUT');
    dataset.users += 1;
  }

  close(): void {
    this.dataset.writers -= Number(this.mode !== 'INPUT');
    this.dataset.users -= 1;
  }

  private get canRead(): boolean {
    return this.mode === 'INPUT' || this.mode === 'I-O';
  }

  private get fields(): readonly Field[] {
    const { layouts, written_layouts } = this.dataset.file;
    return (layouts[0] ?? written_layouts[0])?.fields ?? [];
  }

  private order(a: Cells, b: Cells): number {
    const size = Math.min(a.length, b.length);
    return orderBytes(a.slice(0, size), b.slice(0, size), this.fields, this.dialect, this.key?.offset);
  }

  private keyOf({ cells }: StoredRecord): Cells {
    return this.key ? part(cells, this.key) : [];
  }

  private find(key: ByteRange, area: Cells): StoredRecord | undefined {
    return this.dataset.records.find(({ cells }) => decide(areSame(part(cells, key), part(area, key))));
  }

  /** The record with the lowest key from a position on. Those of the input are known to be in order. */
  private first(position: OpenFile['position']): StoredRecord | undefined {
    const from = this.lastRead?.origin;
    let best: StoredRecord | undefined;
    for (const record of this.dataset.records) {
      const areGiven = record.origin !== undefined && best?.origin !== undefined;
      if (areGiven) continue;
      const byOrigin = from !== undefined && record.origin !== undefined ? record.origin - from : undefined;
      const order = position ? (byOrigin ?? this.order(this.keyOf(record), position.key)) : 1;
      if (order < 0 || (order === 0 && !position?.isInclusive)) continue;
      if (!best || this.order(this.keyOf(record), this.keyOf(best)) < 0) best = record;
    }
    return best;
  }

  private fetched(record: StoredRecord | undefined, status: number): Fetched {
    this.lastRead = record;
    this.isExhausted = !record;
    if (record) this.position = { key: this.keyOf(record), isInclusive: false };
    return record ?? status;
  }

  readNext(): Fetched {
    if (!this.canRead) return 47;
    if (this.isExhausted) return this.dialect.platform === 'zos' || !this.key ? 46 : unmodelled('READ NEXT');
    if (this.position?.key.length === 0 && this.key) unmodelled('ALTERNATE RECORD KEY');
    if (this.key && !this.position && this.dataset.records.some(({ origin }) => origin === undefined))
      unmodelled('READ NEXT');
    return this.fetched(this.key ? this.first(this.position) : this.dataset.records[this.next++], 10);
  }

  readByKey(key: ByteRange, area: Cells): Fetched {
    if (!this.canRead) return 47;
    const known = this.dataset.file.keys.find(({ offset, size }) => offset === key.offset && size === key.size);
    if (!known || known.duplicates) unmodelled('ALTERNATE RECORD KEY');
    const fetched = this.fetched(this.find(key, area), 23);
    if (known !== this.key) this.position = { key: [], isInclusive: false };
    return fetched;
  }

  start(relation: '=' | '>' | '>=', key: ByteRange, area: Cells): number {
    if (!this.canRead || this.access === 'RANDOM') return 47;
    if (key.offset !== this.key?.offset || key.size > this.key.size) unmodelled('ALTERNATE RECORD KEY');
    this.lastRead = undefined;
    const record =
      relation === '=' && key.size === this.key.size
        ? this.find(key, area)
        : this.first({ key: part(area, key), isInclusive: relation !== '>' });
    const isFound =
      record !== undefined && (relation !== '=' || decide(areSame(part(record.cells, key), part(area, key))));
    this.isExhausted = !isFound;
    if (isFound) this.position = { key: this.keyOf(record), isInclusive: true };
    return isFound ? 0 : 23;
  }

  write(record: StoredRecord): number {
    const isSequential = this.access === 'SEQUENTIAL';
    this.lastRead = undefined;
    if (this.mode !== 'OUTPUT' && this.mode !== (isSequential ? 'EXTEND' : 'I-O')) return 48;
    if (this.key && isSequential) {
      const order = this.lastWritten ? this.order(this.lastWritten, this.keyOf(record)) : -1;
      if (order >= 0) return 21;
      this.lastWritten = this.keyOf(record);
    } else if (this.key && this.find(this.key, record.cells)) return 22;
    this.dataset.records.push(record);
    return 0;
  }

  /** REWRITE, or with `deletes` DELETE. */
  change(cells: Cells, deletes: boolean): number {
    const { lastRead, key, dataset } = this;
    this.lastRead = undefined;
    if (this.mode !== 'I-O') return 49;
    const subject = key && this.access !== 'SEQUENTIAL' ? this.find(key, cells) : lastRead;
    if (!subject) return this.access === 'SEQUENTIAL' ? 43 : 23;
    const isLike =
      subject.cells.length === cells.length && (!key || decide(areSame(this.keyOf(subject), part(cells, key))));
    if (deletes ? !key : !isLike || dataset.file.organization === 'line-sequential')
      unmodelled(deletes ? 'DELETE' : 'REWRITE');
    dataset.records.splice(
      dataset.records.indexOf(subject),
      1,
      ...(deletes ? [] : [{ cells, origin: subject.origin }]),
    );
    return 0;
  }
}
