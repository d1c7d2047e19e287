import type { Labelling, LabelStep } from '../../contracts/program-model.js';
import type { DataItem } from '../data/data-item.js';
import type { Statement } from '../procedure/tree.js';
import { inTable, lineage, recordOf } from '../program/item-tree.js';
import type { ShapedFile } from './describe-files.js';
import { itemsOf, type Piece } from './shape.js';
import type { Store, Stores, Write } from './stores.js';

/** The bytes of a larger area keep no labels, and so may have any of its forms. */
const MAX_AREA = 1 << 16;

/** A step whose areas have no numbers yet. */
type Planned = Omit<LabelStep, 'area' | 'from'> & {
  readonly statement: Statement;
  readonly item: DataItem;
  readonly from?: DataItem;
};

/**
 * Where a file is written in several forms, only the run can tell which a record has. So the host labels each byte on
 * its way to the file with the forms that describe it: a store sets the labels, a move copies them, and a WRITE takes
 * them with the record. This plans those steps for one file.
 */
class LabelPlanner {
  private readonly pieces = new Map<DataItem, Set<Piece>>();
  private readonly forms = new Map<Piece, number[]>();
  /** For each area that carries the file's records, the forms that it can have. */
  private readonly areas = new Map<DataItem, Set<number>>();

  private readonly stores: Stores;

  constructor(private readonly shaped: ShapedFile) {
    const { stores } = shaped;
    this.stores = stores;
    for (const [form, shape] of shaped.written.entries()) {
      for (const piece of shape) {
        this.forms.set(piece, [...(this.forms.get(piece) ?? []), form]);
        for (const item of itemsOf(piece)) {
          const area = stores.areaOf(item);
          this.pieces.set(item, (this.pieces.get(item) ?? new Set<Piece>()).add(piece));
          if (area.size <= MAX_AREA) this.areas.set(area, (this.areas.get(area) ?? new Set<number>()).add(form));
        }
      }
    }
  }

  /** The forms that have an item, or those in which it holds the bytes of any of `sources`. */
  private formsOf(item: DataItem, sources?: readonly DataItem[]): number[] {
    const isShared = (piece: Piece): boolean => sources?.some((source) => this.pieces.get(source)?.has(piece)) ?? true;
    const pieces = [...(this.pieces.get(item) ?? [])].filter(isShared);
    return [...new Set(pieces.flatMap((piece) => this.forms.get(piece) ?? []))];
  }

  private isTracked(item: DataItem): boolean {
    return this.areas.has(this.stores.areaOf(item));
  }

  private stepsOf({ kind, statement, item, offset, size, partners }: Store): Planned[] {
    const parameters = kind === 'argument' ? partners.filter((partner) => this.pieces.has(partner)) : [];
    if (parameters.length > 0)
      return parameters.map((to) => ({ kind: 'share', statement, item: to, from: item, offset: 0, size, forms: [] }));
    if (!this.isTracked(item)) return [];
    const stored = { kind: 'store', statement, item, offset, size, forms: this.formsOf(item) } as const;
    const table = lineage(item).findLast(({ occurs }) => occurs);
    // No label tells the entries of a table apart.
    if (table) return [{ ...stored, offset: table.offset, size: table.size * (table.occurs?.max ?? 1) }];
    const forms = kind === 'move' ? this.formsOf(item, partners) : [];
    if (forms.length === 0) return [stored];
    return [{ ...stored, forms, from: partners.find((source) => this.isTracked(source) && !inTable(source)) }];
  }

  /** A description that no WRITE names may be written under the name of any other. */
  private stepOfWrite({ statement, record }: Write, unnamed: readonly number[]): Planned {
    const forms = [...this.formsOf(record), ...unnamed];
    return { kind: 'write', statement, item: record, offset: 0, size: this.shaped.file.max_length, forms };
  }

  plan(): Planned[] {
    const { stores, shaped } = this;
    const writes = stores.writes.filter(({ record }) => shaped.records.includes(record));
    const named = new Set(writes.flatMap(({ record }) => this.formsOf(record)));
    const unnamed = [...shaped.written.keys()].filter((form) => !named.has(form));
    const steps = stores.all.flatMap((store) => this.stepsOf(store));
    // The stores to an area tell nothing unless one of them narrows its forms.
    const narrows = ({ item, from, forms }: Planned): boolean =>
      from !== undefined || (forms.length > 0 && forms.length < (this.areas.get(stores.areaOf(item))?.size ?? 0));
    const shared = steps.flatMap(({ kind, from }) => (kind === 'share' && from ? [from] : []));
    const telling = new Set(
      [...steps.filter(narrows).map(({ item }) => item), ...shared].map((item) => stores.areaOf(item)),
    );
    const kept = steps.filter(({ item }) => telling.has(stores.areaOf(item)));
    return writes.length === 0 ? [] : [...kept, ...writes.map((write) => this.stepOfWrite(write, unnamed))];
  }
}

/** The labelling of a file, and the statement before which each of its lists of steps is carried out. */
export function planLabels(shaped: ShapedFile): { labelling?: Labelling; statements: readonly Statement[] } {
  const { stores } = shaped;
  const planned = shaped.written.length + shaped.forms.length > 1 ? new LabelPlanner(shaped).plan() : [];
  const numbers = new Map<DataItem, number>();
  const areas: number[] = [];
  const numberOf = (item: DataItem): number => {
    const area = numbers.get(stores.areaOf(item)) ?? areas.length;
    numbers.set(stores.areaOf(item), area);
    areas[area] = Math.min(MAX_AREA, Math.max(areas[area] ?? 0, recordOf(item).size));
    return area;
  };
  const steps = new Map<Statement, LabelStep[]>();
  for (const { statement, item, from, ...step } of planned) {
    const source = from && { area: numberOf(from), offset: from.offset, size: from.size };
    steps.set(statement, [...(steps.get(statement) ?? []), { ...step, area: numberOf(item), from: source }]);
  }
  return {
    labelling: steps.size > 0 ? { areas, steps: [...steps.values()] } : undefined,
    statements: [...steps.keys()],
  };
}
