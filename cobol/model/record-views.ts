import type { DataFile } from '../../contracts/program-model.js';
import { isCards } from '../../resources/kinds.js';
import type { DataItem } from '../data/data-item.js';
import { mark } from '../probes/markers.js';
import { isAction, receiversOf } from '../procedure/operands.js';
import type { Statement } from '../procedure/tree.js';
import { expressionsOf, referencesIn } from '../procedure/walk.js';
import { storageOf } from '../program/item-tree.js';
import type { ShapedFile } from './describe-files.js';
import { acceptedItem } from './file-uses.js';
import type { Moves } from './moves.js';
import { planLabels } from './record-labels.js';
import type { Piece } from './shape.js';

/** The host keeps track of this many work areas. */
const MAX_HOLDERS = 255;

function placeOf({ offset, size, type }: Piece): string {
  return `${offset} ${size} ${JSON.stringify(type)}`;
}

/** What a probe says: a field that only some forms have is used, or a work area is given a record. */
export type RecordUse = { readonly file: number; readonly holder: number } & (
  | { readonly kind: 'view'; readonly view: number }
  /** `source` is another holder, or -1 for the record that the statement reads. */
  | { readonly kind: 'hold'; readonly source: number }
);

/**
 * Where a file has several forms of record, only the program knows which one a record must have. These probes make it
 * say so: each use of a field that some forms lack is reported with the record that the field came from.
 */
export class RecordViews {
  readonly probes = new Map<Statement, string[]>();
  readonly uses = new Map<Statement, RecordUse[]>();
  private readonly holders: DataItem[] = [];

  constructor(
    private readonly statements: readonly Statement[],
    private readonly moves: Moves,
  ) {}

  private add(statement: Statement, probe: string): void {
    const probes = this.probes.get(statement) ?? [];
    if (!probes.includes(probe)) this.probes.set(statement, [...probes, probe]);
  }

  private use(statement: Statement, use: RecordUse): void {
    this.uses.set(statement, [...(this.uses.get(statement) ?? []), use]);
    this.add(statement, mark(use.kind, use.file, use.holder, use.kind === 'view' ? use.view : use.source));
  }

  /** A number for the work area that an item lies in; 0 for the file's own record area. */
  private holderOf(item: DataItem, shaped: ShapedFile): number {
    const storage = storageOf(item);
    if (!isCards(shaped.file) && shaped.records.some((record) => storageOf(record) === storage)) return 0;
    if (!this.holders.includes(storage)) this.holders.push(storage);
    const number = this.holders.indexOf(storage) + 1;
    return number <= MAX_HOLDERS ? number : 0;
  }

  /** Adds the probes for the records that one file reads and writes, and returns what their numbers stand for. */
  watch(shaped: ShapedFile, file: number): Pick<DataFile, 'views' | 'labelling'> {
    const { labelling, statements } = planLabels(shaped);
    for (const [number, statement] of statements.entries()) this.add(statement, mark('label', file, number));
    return { views: this.viewsOf(shaped, file), labelling };
  }

  private viewsOf(shaped: ShapedFile, file: number): number[][] {
    if (shaped.forms.length < 2 || shaped.needsNoViews) return [];
    const places = shaped.forms.map((form) => new Set(form.map(placeOf)));
    const formsOf = new Map<DataItem, Set<number>>();
    for (const piece of shaped.forms.flat()) {
      const forms = places.flatMap((set, form) => (set.has(placeOf(piece)) ? [form] : []));
      for (const item of piece.items) formsOf.set(item, new Set([...(formsOf.get(item) ?? []), ...forms]));
    }
    const carriers = new Set(shaped.forms.flat().flatMap((piece) => [...piece.items, ...piece.holders]));
    const views: string[] = [];
    const view = (statement: Statement, item: DataItem, forms: Iterable<number>): void => {
      const key = [...forms].sort().join();
      if (!views.includes(key)) views.push(key);
      this.use(statement, { kind: 'view', file, holder: this.holderOf(item, shaped), view: views.indexOf(key) });
    };

    for (const statement of this.statements) {
      const overwritten = isAction(statement, 'MOVE', 'INITIALIZE', 'ACCEPT', 'READ') ? receiversOf(statement) : [];
      for (const reference of expressionsOf(statement).flatMap(referencesIn)) {
        const item = reference.item ?? reference.condition?.parent;
        const forms = item && !overwritten.includes(reference) ? formsOf.get(item) : undefined;
        if (item && forms && forms.size < shaped.forms.length) view(statement, item, forms);
      }
      const accepted = isCards(shaped.file) ? acceptedItem(statement) : shaped.receipts?.get(statement);
      if (accepted) this.use(statement, { kind: 'hold', file, holder: this.holderOf(accepted, shaped), source: -1 });
    }
    for (const { from, to, statement } of this.moves.all) {
      if (!carriers.has(from) || !carriers.has(to) || isAction(statement, 'CALL')) continue;
      const [source, holder] = [this.holderOf(from, shaped), this.holderOf(to, shaped)];
      if (holder !== 0)
        this.use(statement, { kind: 'hold', file, holder, source: isAction(statement, 'READ') ? -1 : source });
    }
    return views.map((key) => key.split(',').map(Number));
  }
}
