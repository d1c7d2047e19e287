import type { FieldType } from '../../contracts/field.js';
import type { Hierarchy, SegmentType } from '../../contracts/middleware.js';
import { overlaps } from '../../records/collation.js';
import { NAME_SIZE } from '../../resources/segment/segment-layouts.js';
import type { DataItem } from '../data/data-item.js';
import { type Area, behind, PLAIN_FILE, shapesOfAreas, textPiece } from '../middleware/area-shapes.js';
import type { FileUse, ShapesOf } from '../model/file-uses.js';
import { fit, isOpaque, itemsOf, type Piece, type Shape, sizeOf, TEXT } from '../model/shape.js';
import type { Statement } from '../procedure/tree.js';
import type { Application } from '../program/application.js';

/** An area that holds a segment. `isGuess` says that the call does not name the segment. */
export interface SegmentArea extends Area {
  readonly segment: SegmentType;
  readonly isGuess: boolean;
}

/** What an application does with one database. */
export interface DatabaseTraffic {
  readonly hierarchy: Hierarchy;
  readonly read: SegmentArea[];
  readonly written: SegmentArea[];
  /** The area that each get fills. */
  readonly receipts: Map<Statement, DataItem>;
  /** The fields that a qualification names, each with the items that hold its values. */
  readonly sought: { segment: SegmentType; field: string; items: DataItem[] }[];
  isLoaded: boolean;
  isChanged: boolean;
}

const LENGTH_SIZE = 2;

function binary(size: number): FieldType {
  return { kind: 'binary', digits: size === 2 ? 4 : 9, scale: 0, signed: true, native: false };
}

function typeOfField({ type, size }: SegmentType['fields'][number]): FieldType {
  if (type === 'P' && size <= 16) return { kind: 'packed', digits: 2 * size - 1, scale: 0, signed: true };
  return (type === 'F' && size === 4) || (type === 'H' && size === 2) ? binary(size) : TEXT;
}

/** The fields of the DBD, for a segment whose own the program does not describe. The key goes before any that overlap it. */
function definedShape(segment: SegmentType, opaque: Piece | undefined): Shape {
  const isKey = ({ offset, size }: Piece): boolean => offset === segment.key?.offset && size === segment.key.size;
  const holders = opaque ? itemsOf(opaque) : [];
  const fields = segment.fields.map((field) =>
    textPiece(field.name, field.offset, field.size, { type: typeOfField(field), holders }),
  );
  const length = segment.is_variable ? [textPiece('LL', 0, LENGTH_SIZE, { type: binary(LENGTH_SIZE) })] : [];
  const kept: Piece[] = [];
  for (const field of [...length, ...fields.filter(isKey), ...fields])
    if (field.size > 0 && !kept.some((other) => overlaps(other, field))) kept.push(field);
  const ordered = kept.sort((a, b) => a.offset - b.offset);
  const filled = fit(
    ordered.reduce<Shape>((shape, field) => [...fit(shape, field.offset), field], []),
    segment.size,
  );
  // Text that the program passes on is worth varying, as FILLER is not.
  return filled.map((piece) => (opaque && piece.name === 'FILLER' ? { ...piece, name: opaque.name, holders } : piece));
}

/** An area that serves several segments has a description for each, which its size tells. */
function likeliest(shapes: readonly Shape[], segment: SegmentType): readonly Shape[] {
  const fitting = shapes.filter((shape) =>
    shape.some((piece) => itemsOf(piece).some(({ size }) => size === segment.size)),
  );
  return fitting.length > 0 ? fitting : shapes;
}

function areasOf(areas: readonly SegmentArea[], segment: SegmentType): SegmentArea[] {
  const own = areas.filter((area) => area.segment === segment);
  const named = own.filter(({ isGuess }) => !isGuess);
  return named.length > 0 ? named : own;
}

/** Marks the key and the fields that are searched by, and gives a segment of variable length its length. */
function marked(shape: Shape, segment: SegmentType, { sought }: DatabaseTraffic): Shape {
  return shape.map((piece): Piece => {
    if (segment.is_variable && piece.offset === 0 && piece.size === LENGTH_SIZE)
      return { ...piece, type: binary(LENGTH_SIZE), values: [String(sizeOf(shape))] };
    const searches = sought.filter((one) => one.segment === segment);
    const fields = searches.flatMap(({ field, items }) =>
      segment.fields.filter((one) => one.name === field && overlaps(one, piece)).map(({ size }) => ({ size, items })),
    );
    const isKey = segment.key !== undefined && overlaps(segment.key, piece);
    const linked = fields.flatMap(({ size, items }) => (size === piece.size ? items : []));
    const decides = fields.length > 0 || (isKey && piece.items.length > 0);
    return { ...piece, linked, traits: { ...(isKey && { is_key: true }), ...(decides && { decides }) } };
  });
}

/** The forms of each segment's data. */
export class SegmentForms {
  constructor(
    private readonly traffic: DatabaseTraffic,
    private readonly application: Application,
  ) {}

  private of(segment: SegmentType, areas: readonly SegmentArea[], shapesOf: ShapesOf): Shape[] {
    const shapes = likeliest(shapesOfAreas(areas, shapesOf, this.application), segment);
    const described = shapes.map((shape) => (isOpaque(shape) ? definedShape(segment, shape[0]) : shape));
    const sized = described.map((shape) => (segment.is_variable ? shape : fit(shape, segment.size)));
    return sized.map((shape) => marked(shape, segment, this.traffic));
  }

  /** Those that a case may give it. There is at least one. */
  given(segment: SegmentType, shapesOf: ShapesOf): Shape[] {
    const gets = areasOf(this.traffic.read, segment);
    const own = this.of(segment, gets.length > 0 ? gets : areasOf(this.traffic.written, segment), shapesOf);
    return own.length > 0 ? own : [marked(definedShape(segment, undefined), segment, this.traffic)];
  }

  written(segment: SegmentType, shapesOf: ShapesOf): Shape[] {
    return this.of(segment, areasOf(this.traffic.written, segment), shapesOf);
  }
}

function afterName({ name }: SegmentType, shapes: readonly Shape[]): Shape[] {
  return shapes.map((shape) => behind([textPiece('SEGMENT', 0, NAME_SIZE, { constant: name, values: [name] })], shape));
}

export function databaseUse(traffic: DatabaseTraffic, application: Application): FileUse {
  const { hierarchy, receipts, isLoaded, isChanged } = traffic;
  const { name, segments } = hierarchy;
  const data = new SegmentForms(traffic, application);
  const sizes = segments.map(({ size }) => NAME_SIZE + size);
  return {
    file: {
      ...PLAIN_FILE,
      dd: name,
      organization: 'hierarchy',
      min_length: NAME_SIZE,
      max_length: Math.max(...sizes),
      input: !isLoaded,
      output: isChanged,
      hierarchy,
    },
    records: [],
    keyItems: [],
    keepsLengths: true,
    receipts,
    shapes(readShapes, writtenShapes) {
      const forms = segments.map((segment) => afterName(segment, data.given(segment, readShapes)));
      const changed = segments.flatMap((segment) => afterName(segment, data.written(segment, writtenShapes)));
      return {
        forms: isLoaded ? [] : forms.flat(),
        written: changed,
        // A record's name tells its form, unless a segment has several.
        needsNoViews: forms.every((own) => own.length === 1),
      };
    },
  };
}
