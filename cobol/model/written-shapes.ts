import { MAX_WRITTEN_FORMS } from '../../contracts/program-model.js';
import type { DataItem } from '../data/data-item.js';
import { descendants, lineage } from '../program/item-tree.js';
import { combinations, eachOnce, isOverlay, RecordShapes, type ShapeContext } from './record-shapes.js';
import { fit, itemsOf, merge, type Shape, signature } from './shape.js';
import type { Store, Stores } from './stores.js';

function firstOfEach(shapes: readonly Shape[], keyOf: (shape: Shape) => string): Shape[] {
  const seen = new Set<string>();
  return shapes.filter((shape) => seen.size < seen.add(keyOf(shape)).size);
}

function heldIn(shape: Shape, holder: DataItem): Shape {
  return shape.map((piece) => (itemsOf(piece).length > 0 ? { ...piece, holders: [...piece.holders, holder] } : piece));
}

/**
 * The forms that an item's own declaration gives it in an output. Forms are kept apart wherever their names differ,
 * even if their pictures are the same, since a compare rule for the one must not excuse the other.
 */
class DeclaredShapes extends RecordShapes {
  private readonly numbers = new Map<DataItem, number>();

  constructor(
    context: ShapeContext,
    protected readonly stores: Stores,
  ) {
    super(context, 'output');
  }

  protected override refined(_item: DataItem, own: readonly Shape[], _size: number, _isRecord: boolean): Shape[] {
    return [...own];
  }

  private numberOf = (item: DataItem): number => {
    if (!this.numbers.has(item)) this.numbers.set(item, this.numbers.size);
    return this.numbers.get(item) ?? 0;
  };

  protected override distinct(shapes: readonly Shape[]): Shape[] {
    const namesOf = (shape: Shape): string =>
      shape.map((piece) => [...new Set(itemsOf(piece).map(this.numberOf))].sort().join()).join(' ');
    if (shapes.length < 2) return [...shapes];
    return firstOfEach(shapes, (shape) => `${signature(shape)} ${namesOf(shape)}`).slice(0, MAX_WRITTEN_FORMS);
  }

  /** Each way to combine different pictures, and each name at least once. */
  protected override combined(lists: readonly (readonly Shape[])[]): Shape[] {
    const pictures = lists.map((list) => (list.length < 2 ? list : firstOfEach(list, signature)));
    return this.distinct([...eachOnce(lists, MAX_WRITTEN_FORMS), ...combinations(pictures)]);
  }

  /** Plain text over other fields is a form of its own if the program uses both. Else it is one more name for them. */
  protected apart(lists: readonly (readonly Shape[])[], isUsed: (item: DataItem) => boolean) {
    const shapes = lists.flat();
    const uses = (shape: Shape): boolean => shape.some((piece) => itemsOf(piece).some(isUsed));
    const hasRivals = shapes.length > 1 && shapes.filter(uses).length > 1;
    const own = hasRivals ? shapes.filter((shape) => isOverlay(shape, shapes) && uses(shape)) : [];
    const isName = (shape: Shape): boolean => isOverlay(shape, shapes) && !own.includes(shape);
    return { forms: this.overlaid(shapes, isName), own, uses };
  }

  protected override alternatives(lists: readonly (readonly Shape[])[]): Shape[] {
    if (lists.length === 1) return [...lists.flat()];
    const isSet = (item: DataItem): boolean =>
      this.stores.into(item).some((store) => store.item === item && store.kind !== 'blank');
    return this.apart(lists, isSet).forms;
  }
}

/** The forms of a record that is written: its own, and that of each item which is moved to it. */
export class WrittenShapes extends DeclaredShapes {
  private readonly declaredShapes: DeclaredShapes;

  constructor(context: ShapeContext, stores: Stores) {
    super(context, stores);
    this.declaredShapes = new DeclaredShapes(context, stores);
  }

  /** A record of plain text may be named in a WRITE when the fields of any other description have been set. */
  override of(descriptions: readonly DataItem[], size: number): Shape[] {
    const lists = descriptions.map((item) => this.shapes(item, size, true));
    if (lists.length === 1) return this.distinct(lists.flat());
    const written = new Set(descriptions.filter((item) => this.stores.isWritten(item)));
    const { forms, own, uses } = this.apart(lists, (item) => written.has(item));
    const structured = forms.filter((form) => form.length > 1);
    const joined = own.flatMap((text) => structured.flatMap((form) => [merge(form, text, () => false) ?? form]));
    return this.distinct([...forms.filter((form) => own.length === 0 || uses(form)), ...joined]);
  }

  /** Whether an item can hold anything but what is moved to it from these sources. */
  private hasOwnContent(item: DataItem, sources: readonly DataItem[]): boolean {
    const groups = lineage(item).slice(1);
    const isOwn = ({ kind, item: receiver, partners }: Store): boolean => {
      if (kind === 'return') return false;
      if (kind === 'blank') return this.stores.isWritten(item);
      if (kind !== 'move') return true;
      return receiver === item ? !partners.every((from) => sources.includes(from)) : !groups.includes(receiver);
    };
    const hasValue = descendants(item).some(({ value }) => value && value.kind !== 'figurative');
    return hasValue || this.stores.into(item).some(isOwn);
  }

  protected override refined(item: DataItem, own: readonly Shape[], size: number, isRecord: boolean): Shape[] {
    const sources = this.neighbours(item, size, isRecord);
    const found = sources.flatMap((other) => this.shapes(other, size, isRecord));
    const short = this.shortText(item, own, found, isRecord);
    if (short || found.length === 0) return short ?? [...own];
    const declared = this.declaredShapes.shapes(item, item.size, false).map((shape) => fit(shape, size));
    const named = (shape: Shape): Shape[] => {
      const twins = declared.length > 1 ? declared.filter((form) => signature(form) === signature(shape)) : [];
      const merged = (twins.length > 0 ? twins : declared).map((form) => merge(form, shape, this.isRead));
      const fitting = merged.filter((form) => form !== undefined);
      return fitting.length > 0 ? fitting : [heldIn(shape, item)];
    };
    return this.distinct([...found.flatMap(named), ...(this.hasOwnContent(item, sources) ? own : [])]);
  }
}
