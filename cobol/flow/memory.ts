import type { FieldType } from '../../contracts/field.js';
import type { DataItem } from '../data/data-item.js';
import type { Expression } from '../procedure/tree.js';
import { descendants, isMeasured, isWide, lineage, recordOf, storageOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { Area } from './ranges/place.js';
import { OPAQUE, type Place, spanOf, TEXT } from './ranges/place.js';

/** Where the caller's arguments lie, by the LINKAGE record that receives each. */
export type Bindings = ReadonlyMap<DataItem, number>;

/** Records lie this far apart. */
export const SPACING = 2 ** 32;

export function constant(expression: Expression | undefined): number | undefined {
  const literal = expression?.kind === 'literal' ? expression.literal : undefined;
  return literal?.kind === 'number' ? Number(literal.value) : undefined;
}

/** Gives every record an address, so that groups, REDEFINES and arguments alias as they do at run time. */
export class Memory {
  private readonly bases = new Map<DataItem | string, number>();
  private readonly shared = new Map<DataItem, DataItem | string>();
  private readonly linkage = new Set<DataItem>();
  private readonly unstable = new Set<DataItem>();
  /** For storage with OCCURS DEPENDING ON, the offset from which its items can move or change their length. */
  private readonly variableFrom = new Map<DataItem, number>();
  private readonly records = new Set<number>();
  private next = 0;

  constructor(programs: readonly Program[]) {
    for (const program of programs) {
      for (const record of program.linkage) this.linkage.add(record);
      for (const file of program.files) {
        const area = program.sharedAreas.find((names) => names.includes(file.name))?.[0] ?? file.name;
        for (const record of file.records) this.shared.set(record, `${program.name} ${area}`);
      }
      const records = [...program.files.flatMap((file) => file.records), ...program.workingStorage, ...program.linkage];
      for (const record of [...records, ...program.localStorage]) {
        if (record.external) this.distrust(record);
        const storage = storageOf(record);
        for (const table of descendants(record).filter((item) => item.occurs?.dependingOn)) {
          const { offset } = lineage(table).findLast(({ occurs }) => occurs) ?? table;
          this.variableFrom.set(storage, Math.min(offset, this.variableFrom.get(storage) ?? offset));
        }
      }
    }
  }

  /** Marks storage that can change, or move, behind the analysis's back. Nothing is ever known of it. */
  distrust(item: DataItem): void {
    this.unstable.add(storageOf(item));
  }

  /** The address of something that is no item: a register, or a fact about a file. */
  named(key: DataItem | string): number {
    let base = this.bases.get(key);
    if (base === undefined) {
      base = this.next;
      this.bases.set(key, base);
      this.next += SPACING;
    }
    return base;
  }

  private base(item: DataItem, bindings: Bindings): number | undefined {
    const storage = storageOf(item);
    if (this.linkage.has(storage)) return bindings.get(storage);
    const base = this.named(this.shared.get(recordOf(item)) ?? storage);
    this.records.add(base);
    return base;
  }

  /** Whether an address is in the storage of a program, and no register or flag of the analysis. */
  isInRecord(address: number): boolean {
    return this.records.has(address - (address % SPACING));
  }

  /** All the bytes that a store into an item, with any subscripts, may change. */
  extent(item: DataItem, bindings: Bindings): Area | undefined {
    const base = this.base(item, bindings);
    if (base === undefined) return undefined;
    const place = this.place(item, bindings);
    if (place) return { at: place.at, size: spanOf(place) };
    const record = recordOf(item);
    const storage = storageOf(item);
    const start = this.unstable.has(storage) ? 0 : Math.min(item.offset, this.variableFrom.get(storage) ?? 0);
    return { at: base + start, size: record.size * (record.occurs?.max ?? 1) - start };
  }

  /** The bytes of an item, in every entry of the tables that hold it. Undefined where they can move. */
  place(item: DataItem, bindings: Bindings): Place | undefined {
    const base = this.base(item, bindings);
    const storage = storageOf(item);
    const repeats = lineage(item)
      .flatMap(({ occurs, size }) => (occurs ? [{ count: occurs.max, stride: size }] : []))
      .reverse();
    const isFixed = item.offset + spanOf({ size: item.size, repeats }) <= (this.variableFrom.get(storage) ?? Infinity);
    if (base === undefined || this.unstable.has(storage) || !isFixed || isMeasured(item)) return undefined;
    // A store into a justified or edited text item does more than copy.
    const isEdited = item.type?.kind === 'text' && /[B0/]/.test(item.picture?.replace(/\(\d+\)/g, '') ?? '');
    const isNationalGroup = item.national && !item.type;
    const type = item.justified || isEdited || isNationalGroup ? OPAQUE : item.type;
    return { at: base + item.offset, size: item.size, type, repeats, item };
  }

  /** The bytes of an item that is in no table. */
  area(item: DataItem, bindings: Bindings): Area | undefined {
    const place = this.place(item, bindings);
    return place?.repeats.length === 0 ? place : undefined;
  }

  /** The bytes of an operand, where they depend on no value but its subscripts. */
  placeOf(expression: Expression, bindings: Bindings): Place | undefined {
    if (expression.kind !== 'reference') return undefined;
    const place = expression.item && this.place(expression.item, bindings);
    if (!place || !expression.slice) return place;
    const start = constant(expression.slice.start);
    if (start === undefined || isWide(place.item)) return undefined;
    const size = expression.slice.length ? constant(expression.slice.length) : place.size - start + 1;
    if (size === undefined || start < 1 || size < 1 || start - 1 + size > place.size) return undefined;
    return { at: place.at + start - 1, size, type: TEXT, repeats: place.repeats };
  }

  /** A special register or an index, which no item shares its bytes with. */
  register(name: string, digits = 9): Place {
    const type: FieldType = { kind: 'binary', digits, scale: 0, signed: true, native: false };
    return { at: this.named(name), size: 4, type, repeats: [] };
  }
}
