import type { DataItem } from '../../cobol/data/data-item.js';
import type { ProgramDialect } from '../../cobol/program/dialect.js';
import { recordsOf, storageOf } from '../../cobol/program/item-tree.js';
import type { Program } from '../../cobol/program/program.js';
import { unmodelled } from '../terms/stop.js';
import type { Int } from '../terms/term.js';
import { filled } from '../values/cells.js';
import { type Datum, datumOfLiteral, type Place } from './datum.js';
import { setInitial } from './move.js';

export type Address = Pick<Place, 'area' | 'offset'>;

const LARGEST_RECORD = 200_000;

/** No initial value depends on the input, so all paths share these. */
const images = new WeakMap<DataItem, readonly Int[]>();

function initialValue({ value }: DataItem): Datum | undefined {
  const written = value?.kind === 'number' ? String(value.value) : undefined;
  return value && datumOfLiteral(value, written);
}

/** The storage of one program. */
export class Instance {
  readonly dialect: ProgramDialect;
  /** The index names and the special registers. */
  readonly registers = new Map<string, Int>();
  private readonly addresses = new Map<DataItem, Address>();

  constructor(
    readonly program: Program,
    /** The local time, as `2024-02-29T23:59:58`. */
    readonly clock: string,
    readonly isUtc: boolean,
  ) {
    this.dialect = program.dialect;
    if (program.collating) unmodelled('COLLATING SEQUENCE');
    if (program.sharedAreas.length > 0) unmodelled('SAME RECORD AREA');
    if (program.dialect.osvs) unmodelled('arithmetic_osvs');
    for (const { records, maxLength } of program.files) {
      const area = filled(Math.max(maxLength, ...records.map(({ size }) => size)), 0n);
      for (const record of records) this.addresses.set(record, { area, offset: 0 });
    }
  }

  /** Gives the program its arguments, and fresh LOCAL-STORAGE. */
  enter(passed: readonly Address[]): void {
    const { procedure, localStorage, linkage } = this.program;
    for (const record of [...localStorage, ...linkage]) this.addresses.delete(record);
    for (const [at, { item }] of procedure.using.entries()) {
      const address = passed[at];
      if (item && address) this.addresses.set(storageOf(item), address);
    }
  }

  private imageOf(record: DataItem): readonly Int[] {
    let image = images.get(record);
    if (!image) {
      const sharers = recordsOf(this.program).filter((other) => storageOf(other) === record);
      const size = Math.max(...sharers.map(({ size, occurs }) => size * (occurs?.max ?? 1)));
      if (size > LARGEST_RECORD) unmodelled(record.name);
      const area = filled(size, 0n);
      for (let at = 0; at < (record.occurs?.max ?? 1); at++) {
        const place = { area, offset: at * record.size, size: record.size, type: record.type, item: record };
        setInitial(place, initialValue, this.dialect);
      }
      image = area;
      images.set(record, image);
    }
    return image;
  }

  /** Where the record of an item starts. */
  addressOf(item: DataItem): Address {
    const record = storageOf(item);
    if (record.external) unmodelled('EXTERNAL');
    let address = this.addresses.get(record);
    if (!address) {
      const { workingStorage, localStorage } = this.program;
      if (!workingStorage.includes(record) && !localStorage.includes(record)) unmodelled(record.name);
      address = { area: [...this.imageOf(record)], offset: 0 };
      this.addresses.set(record, address);
    }
    return address;
  }
}
