import type { FieldType } from '../../contracts/field.js';
import type { Slot } from '../../contracts/program-model.js';
import type { DataItem } from '../data/data-item.js';

/** Bytes of a record that the program treats as one field. */
export interface Piece {
  readonly name: string;
  readonly offset: number;
  readonly size: number;
  readonly type: FieldType;
  /** The items that are exactly these bytes, wherever the record is moved. */
  readonly items: readonly DataItem[];
  /** The items that hold these bytes among others. */
  readonly holders: readonly DataItem[];
  readonly template?: string;
  readonly constant?: string;
  /** In the call of a subprogram, all that it may hold. */
  readonly values?: string[];
  /** Items that are compared with these bytes by a routine, and by no statement. */
  readonly linked?: readonly DataItem[];
  /** What the kind of resource says of the field, whatever the program does with it. */
  readonly traits?: Partial<Slot>;
}

/** Pieces in order, from offset 0 with no gaps. */
export type Shape = readonly Piece[];

export const TEXT: FieldType = { kind: 'text' };

export function itemsOf(piece: Piece): DataItem[] {
  return [...piece.items, ...piece.holders];
}

export function sizeOf(shape: Shape): number {
  const last = shape.at(-1);
  return last ? last.offset + last.size : 0;
}

/** Whether its bytes are characters, so that a text item may lie over it. */
export function isCharacters({ type }: Piece): boolean {
  return type.kind === 'text' || type.kind === 'zoned' || type.kind === 'edited';
}

export function isOpaque(shape: Shape): boolean {
  return shape.length === 1 && shape[0]?.type.kind === 'text' && shape[0].template === undefined;
}

export function signature(shape: Shape): string {
  return shape.map(({ size, type, constant }) => JSON.stringify([size, type, constant])).join();
}

/** Cuts a shape to a size, or fills it out. A number that is cut through becomes text. */
export function fit(shape: Shape, size: number): Shape {
  const kept = shape
    .filter((piece) => piece.offset < size)
    .map((piece) => {
      const left = size - piece.offset;
      return piece.size <= left
        ? piece
        : { ...piece, size: left, type: TEXT, template: piece.template?.slice(0, left) };
    });
  const offset = sizeOf(kept);
  return offset < size
    ? [...kept, { name: 'FILLER', offset, size: size - offset, type: TEXT, items: [], holders: [] }]
    : kept;
}

function union<T>(a: readonly T[], b: readonly T[]): T[] {
  return [...new Set([...a, ...b])];
}

function mergeEqual(a: Piece, b: Piece): Piece | undefined {
  const [aIsText, bIsText] = [a.type.kind === 'text', b.type.kind === 'text'];
  if (!aIsText && !bIsText && a.type.kind !== b.type.kind) return undefined;
  const typed = aIsText && !bIsText ? b : a;
  const name = typed.name === 'FILLER' ? b.name : typed.name;
  const template = typed.type.kind === 'text' ? (a.template ?? b.template) : undefined;
  return {
    ...typed,
    name,
    template,
    constant: a.constant ?? b.constant,
    items: union(a.items, b.items),
    holders: union(a.holders, b.holders),
  };
}

/**
 * One shape that says all that two of the same size say, or undefined if they are different forms of record.
 * `isRead` tells whether the program takes a text item for text, which no packed or binary field may then lie under.
 */
export function merge(a: Shape, b: Shape, isRead: (piece: Piece) => boolean): Shape | undefined {
  const merged: Piece[] = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    const [x, y] = [a[i], b[j]];
    if (!x || !y) break;
    const [wide, narrow, from] = x.size >= y.size ? [x, b, j] : [y, a, i];
    let to = from;
    while ((narrow[to]?.offset ?? Number.POSITIVE_INFINITY) < wide.offset + wide.size) to += 1;
    const parts = narrow.slice(from, to);
    if (sizeOf(parts) !== wide.offset + wide.size) return undefined;
    const isWhole = wide.size === sizeOf(a);
    if (wide.type.kind === 'text' && !isWhole && isRead(wide) && !parts.every(isCharacters)) return undefined;
    if (parts.length === 1) {
      const piece = mergeEqual(x, y);
      if (!piece) return undefined;
      merged.push(piece);
    } else if (wide.type.kind === 'text') {
      merged.push(
        ...parts.map((part) => ({ ...part, holders: union(part.holders, [...wide.items, ...wide.holders]) })),
      );
    } else if (wide.type.kind === 'zoned' && parts.every(isCharacters)) {
      // A number that is also taken apart, as a date is, stays one number.
      merged.push({
        ...wide,
        holders: union(
          wide.holders,
          parts.flatMap((part) => part.items),
        ),
      });
    } else return undefined;
    [i, j] = wide === x ? [i + 1, to] : [to, j + 1];
  }
  return merged;
}
