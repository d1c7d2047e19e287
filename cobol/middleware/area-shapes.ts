// The records of a queue or a database, made from the areas that the program passes to its calls.
import type { DataItem } from '../data/data-item.js';
import type { FileUse, ShapesOf } from '../model/file-uses.js';
import { fit, type Piece, type Shape, sizeOf, TEXT } from '../model/shape.js';
import type { Application } from '../program/application.js';
import { recordsOf } from '../program/item-tree.js';

/** What a record with a descriptor word can hold. */
export const LARGEST_RECORD = 32_756;

export const PLAIN_FILE = {
  assigned_to_literal: false,
  variable: true,
  keyed: false,
  print: false,
  advances_before: false,
  keys: [],
} satisfies Partial<FileUse['file']>;

/** Some bytes of an item that a call reads or fills. */
export interface Area {
  readonly item: DataItem;
  readonly offset: number;
  readonly size: number;
}

/** An item with those that describe its storage again. */
export function descriptionsOf(item: DataItem, { members }: Application): DataItem[] {
  const original = item.redefines ?? item;
  const siblings = item.parent?.children ?? members.flatMap(({ program }) => recordsOf(program));
  return siblings.filter((other) => other === original || other.redefines === original);
}

export function withoutStart(shape: Shape, start: number): Shape {
  return shape
    .filter(({ offset, size }) => offset + size > start)
    .map((piece) => {
      const lost = start - piece.offset;
      if (lost <= 0) return { ...piece, offset: piece.offset - start };
      return { ...piece, offset: 0, size: piece.size - lost, type: TEXT, template: piece.template?.slice(lost) };
    });
}

/** The forms of what any of these areas hold. Areas that hold the same bytes may be two names for one form. */
export function shapesOfAreas(areas: readonly Area[], shapesOf: ShapesOf, application: Application): Shape[] {
  const places = areas.filter(
    (area, at) => areas.findIndex((one) => one.offset === area.offset && one.size === area.size) === at,
  );
  return places.flatMap(({ offset, size }) => {
    const items = areas.filter((area) => area.offset === offset && area.size === size).map(({ item }) => item);
    const shapes = shapesOf([...new Set(items.flatMap((item) => descriptionsOf(item, application)))], offset + size);
    return shapes.length > 0 ? shapes.map((shape) => withoutStart(shape, offset)) : [fit([], size)];
  });
}

export function textPiece(name: string, offset: number, size: number, more: Partial<Piece> = {}): Piece {
  return { name, offset, size, type: TEXT, items: [], holders: [], ...more };
}

/** A shape after the pieces that the port finds before it. */
export function behind(header: Shape, shape: Shape): Shape {
  return [...header, ...shape.map((piece) => ({ ...piece, offset: piece.offset + sizeOf(header) }))];
}
