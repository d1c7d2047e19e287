import type { Scalar, Value } from './value.js';

export type ScalarType = Exclude<Scalar['kind'], 'null'>;

/** What the port has for a record. A scalar with no `type` takes whatever the field holds. */
export type PortShape =
  | { readonly kind: 'scalar'; readonly type?: ScalarType }
  | { readonly kind: 'list'; readonly of?: PortShape }
  | { readonly kind: 'object'; readonly properties: ReadonlyMap<string, PortShape> };

export const ANY_SCALAR: PortShape = { kind: 'scalar' };

/** Columns of no known type. */
export function columnsShape(names: readonly string[]): PortShape {
  return { kind: 'object', properties: new Map(names.map((name) => [name, ANY_SCALAR])) };
}

/** All that either has. A null is a scalar until another value shows it to be more. */
export function mergeShapes(a: PortShape | undefined, b: PortShape): PortShape {
  if (!a || a.kind === 'scalar') return b;
  if (a.kind === 'list' && b.kind === 'list') return b.of ? { kind: 'list', of: mergeShapes(a.of, b.of) } : a;
  if (a.kind !== 'object' || b.kind !== 'object') return a;
  const properties = new Map(a.properties);
  for (const [name, shape] of b.properties) properties.set(name, mergeShapes(properties.get(name), shape));
  return { kind: 'object', properties };
}

/** The shape of a value that came with no schema. */
export function shapeOf(value: Value): PortShape {
  if (value.kind === 'list')
    return { kind: 'list', of: value.items.map(shapeOf).reduce<PortShape | undefined>(mergeShapes, undefined) };
  if (value.kind !== 'object') return ANY_SCALAR;
  return { kind: 'object', properties: new Map([...value.properties].map(([name, own]) => [name, shapeOf(own)])) };
}

/** The same for two shapes that have the same names in the same order. */
export function keyOfShape(shape: PortShape): string {
  if (shape.kind === 'scalar') return '';
  if (shape.kind === 'list') return shape.of ? `[${keyOfShape(shape.of)}]` : '[?]';
  return `{${[...shape.properties].map(([name, own]) => JSON.stringify(name) + keyOfShape(own))}}`;
}

/** A value of which this is the shape, with null for each scalar. */
export function emptyValueOf(shape: PortShape): Value {
  if (shape.kind === 'scalar') return { kind: 'null' };
  if (shape.kind === 'list') return { kind: 'list', items: shape.of ? [emptyValueOf(shape.of)] : [] };
  return { kind: 'object', properties: new Map([...shape.properties].map(([name, own]) => [name, emptyValueOf(own)])) };
}
