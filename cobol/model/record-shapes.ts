import type { DataItem } from '../data/data-item.js';
import { holdsCall } from '../subprogram/call-record.js';
import type { Moves } from './moves.js';
import { fit, isOpaque, merge, type Piece, type Shape, signature, TEXT } from './shape.js';

const MAX_FORMS = 48;
/** Text up to this long that is taken apart into digits, as a date or a timestamp is, stays one field. */
const MAX_TEMPLATE = 26;

export interface ShapeContext {
  readonly moves: Moves;
  /** Items that the procedure division reads. */
  readonly read: ReadonlySet<DataItem>;
  /** Items that the configuration speaks of, which are never taken apart. */
  readonly whole: ReadonlySet<DataItem>;
}

function subscripted(name: string, entry: number): string {
  if (name === 'FILLER') return name;
  return name.endsWith(')') ? name.replace(/\((?=[\d,]+\)$)/, `(${entry},`) : `${name}(${entry})`;
}

/** Enough ways to take one shape from every list to use each shape once. */
export function eachOnce(lists: readonly (readonly Shape[])[], most: number): Shape[] {
  const count = Math.min(most, Math.max(1, ...lists.map((list) => list.length)));
  return Array.from({ length: count }, (_, index) => lists.flatMap((list) => list[index % list.length] ?? []));
}

/** Each way to take one shape from every list, unless those are too many. */
export function combinations(lists: readonly (readonly Shape[])[]): Shape[] {
  if (lists.reduce((count, list) => count * list.length, 1) > MAX_FORMS) return eachOnce(lists, MAX_FORMS);
  return lists.reduce<Shape[]>(
    (starts, list) => starts.flatMap((start) => list.map((end) => [...start, ...end])),
    [[]],
  );
}

/** Whether one of several descriptions of the same bytes is plain text, or a number that the other takes apart. */
export function isOverlay(shape: Shape, all: readonly Shape[]): boolean {
  return isOpaque(shape) || (shape.length === 1 && all.length === 2);
}

function shifted(shape: Shape, by: number): Shape {
  return shape.map((piece) => ({ ...piece, offset: piece.offset + by }));
}

function isDigits({ type }: Piece): boolean {
  return type.kind === 'zoned' && !type.signed;
}

/**
 * Finds the forms that a record really has. Most FDs declare only text: the fields are those of the items that an
 * input record is moved to, or, in written-shapes.ts, that an output record is moved from.
 */
export class RecordShapes {
  private readonly known = new Map<DataItem, Map<number, Shape[]>>();
  private readonly visiting = new Set<DataItem>();

  constructor(
    private readonly context: ShapeContext,
    private readonly direction: 'input' | 'output',
  ) {}

  /** The forms of a record that has these descriptions, each as long as `size`. */
  of(descriptions: readonly DataItem[], size: number): Shape[] {
    return this.alternatives(descriptions.map((item) => this.shapes(item, size, true)));
  }

  protected isRead = (piece: Piece): boolean => piece.items.some((item) => this.context.read.has(item));

  /** Descriptions of the same bytes are different forms, but for overlays. */
  protected alternatives(lists: readonly (readonly Shape[])[]): Shape[] {
    const shapes = lists.flat();
    return this.overlaid(shapes, (shape) => isOverlay(shape, shapes));
  }

  /** The forms that are left when the shapes that only give them other names are merged into them. */
  protected overlaid(shapes: readonly Shape[], isName: (shape: Shape) => boolean): Shape[] {
    let forms = shapes.filter((shape) => !isName(shape));
    for (const overlay of shapes.filter(isName)) {
      const merged = forms.map((form) => merge(form, overlay, () => false));
      forms = forms.length > 0 && merged.every((form) => form !== undefined) ? merged : [...forms, overlay];
    }
    return this.distinct(forms);
  }

  protected combined(lists: readonly (readonly Shape[])[]): Shape[] {
    return combinations(lists);
  }

  protected distinct(shapes: readonly Shape[]): Shape[] {
    const forms = new Map<string, Shape>();
    for (const shape of shapes) {
      const twin = forms.get(signature(shape));
      forms.set(signature(shape), (twin && merge(twin, shape, () => false)) ?? shape);
    }
    return [...forms.values()].slice(0, MAX_FORMS);
  }

  shapes(item: DataItem, size: number, isRecord: boolean): Shape[] {
    const key = isRecord ? size : -size;
    const known = this.known.get(item)?.get(key);
    if (known) return known;
    if (this.visiting.has(item)) return [];
    this.visiting.add(item);
    const own = this.declared(item).map((shape) => fit(shape, size));
    const holdsText = !item.type || item.type.kind === 'text';
    const shapes = holdsText && !this.context.whole.has(item) ? this.refined(item, own, size, isRecord) : own;
    this.visiting.delete(item);
    // An argument has its fields from the subprogram's own item, which gives none while it is being visited.
    if (item.parent && holdsCall(item.parent)) return shapes;
    this.known.set(item, (this.known.get(item) ?? new Map<number, Shape[]>()).set(key, shapes));
    return shapes;
  }

  private declared(item: DataItem): Shape[] {
    const { name, size, type } = item;
    const isFixedText =
      this.direction === 'output' && name === 'FILLER' && item.value?.kind === 'string' && !item.value.all;
    const constant = isFixedText ? item.value.bytes : undefined;
    if (type || this.context.whole.has(item))
      return [[{ name, offset: 0, size, type: type ?? TEXT, items: [item], holders: [], constant }]];
    let end = 0;
    const areas = item.children
      .filter((child) => !child.redefines)
      .map((child) => {
        const names = [child];
        for (const other of item.children) if (other.redefines && names.includes(other.redefines)) names.push(other);
        // Slack bytes before a synchronized item belong to no field.
        const [start, gap] = [child.offset - item.offset, child.offset - item.offset - end];
        const slack = shifted(fit([], gap), end);
        const length = child.size * (child.occurs?.max ?? 1);
        end = start + length;
        const forms = this.alternatives(names.map((other) => this.entries(other).map((shape) => fit(shape, length))));
        return (forms.length > 0 ? forms : [fit([], length)]).map((shape) => [...slack, ...shifted(shape, start)]);
      });
    return this.combined(areas).map((shape) =>
      shape.map((piece) =>
        piece.size === size
          ? { ...piece, items: [...piece.items, item] }
          : { ...piece, holders: [...piece.holders, item] },
      ),
    );
  }

  private entries(item: DataItem): Shape[] {
    const shapes = this.shapes(item, item.size, false);
    const count = item.occurs?.max;
    if (!count) return shapes;
    return shapes.map((shape) =>
      Array.from({ length: count }, (_, index) =>
        shifted(shape, index * item.size).map((piece) => ({ ...piece, name: subscripted(piece.name, index + 1) })),
      ).flat(),
    );
  }

  protected neighbours(item: DataItem, size: number, isRecord: boolean): DataItem[] {
    const { moves } = this.context;
    const all =
      this.direction === 'input' ? moves.from(item).map(({ to }) => to) : moves.to(item).map(({ from }) => from);
    const exact = all.filter((other) => other.size === size);
    // A buffer that carries the records of several files says nothing of which is which, but their sizes do.
    const chosen = !isRecord || (item.size > size && exact.length > 0) ? exact : all;
    return [...new Set(chosen)].filter(
      ({ type }) => !type || type.kind === 'text' || (type.kind === 'zoned' && !isRecord),
    );
  }

  /** A short elementary item stays one field, whatever it is moved to or from. */
  protected shortText(item: DataItem, own: readonly Shape[], found: readonly Shape[], isRecord: boolean) {
    const piece = own[0]?.[0];
    return item.type && !isRecord && item.size <= MAX_TEMPLATE && piece ? [[this.templated(piece, found)]] : undefined;
  }

  protected refined(item: DataItem, own: readonly Shape[], size: number, isRecord: boolean): Shape[] {
    const found = this.neighbours(item, size, isRecord).flatMap((other) => this.shapes(other, size, isRecord));
    const short = this.shortText(item, own, found, isRecord);
    if (short) return short;
    const withOwn = (shape: Shape): Shape =>
      own.map((form) => merge(form, shape, this.isRead)).find((form) => form !== undefined) ?? shape;
    let forms = [...own];
    for (const shape of this.distinct(found).sort((a, b) => b.length - a.length)) {
      const merged = forms.map((form) => merge(form, shape, this.isRead));
      if (merged.some((form) => form !== undefined)) forms = forms.map((form, index) => merged[index] ?? form);
      else if (shape.some((part) => part.type.kind !== 'text' || this.isRead(part))) forms.push(withOwn(shape));
    }
    return this.distinct(forms);
  }

  private templated(piece: Piece, found: readonly Shape[]): Piece {
    const signed = found.find(
      (shape) => shape.length === 1 && shape[0]?.type.kind === 'zoned' && shape[0].type.signed,
    )?.[0];
    if (signed && this.direction === 'output') return { ...piece, type: signed.type };
    const parts = found.find((shape) => shape.some((part) => isDigits(part) || part.template));
    if (!parts || this.direction === 'output') return piece;
    const template = parts.map((part) => part.template ?? (isDigits(part) ? '9' : 'X').repeat(part.size)).join('');
    const holders = [...piece.holders, ...parts.flatMap((part) => [...part.items, ...part.holders])];
    return { ...piece, template, holders };
  }
}
