import type { DataItem } from '../data/data-item.js';
import type { Expression } from '../procedure/tree.js';
import { descendants, storageOf } from '../program/item-tree.js';

/** Some bytes of a record. All the entries of a table count as its first. */
export interface Range {
  readonly storage: DataItem;
  readonly offset: number;
  readonly size: number;
}

export function rangeOfItem(item: DataItem, offset = 0, size = item.size - offset): Range {
  return { storage: storageOf(item), offset: item.offset + offset, size: Math.min(size, item.size - offset) };
}

export function itemIn(operand: Expression | undefined): DataItem | undefined {
  return operand?.kind === 'reference' ? operand.item : undefined;
}

export function wholeNumberIn(operand: Expression | undefined): number | undefined {
  if (operand?.kind === 'function' && /^LENGTH( OF)?$/.test(operand.name)) return itemIn(operand.parts[0])?.size;
  const literal = operand?.kind === 'literal' ? operand.literal : undefined;
  return literal?.kind === 'number' && literal.scale === 0 ? Number(literal.value) : undefined;
}

/** Some bytes of an operand. Undefined if it is no item, or if where it starts depends on a value. */
export function rangeOf(operand: Expression | undefined, offset = 0, size?: number): Range | undefined {
  const item = itemIn(operand);
  if (operand?.kind !== 'reference' || !item) return undefined;
  const start = operand.slice ? wholeNumberIn(operand.slice.start) : 1;
  if (start === undefined) return undefined;
  const length = wholeNumberIn(operand.slice?.length) ?? item.size - start + 1;
  return length > offset ? rangeOfItem(item, start - 1 + offset, Math.min(size ?? length, length - offset)) : undefined;
}

export function overlapOf(a: Range, b: Range): Range | undefined {
  const offset = Math.max(a.offset, b.offset);
  const size = Math.min(a.offset + a.size, b.offset + b.size) - offset;
  return a.storage === b.storage && size > 0 ? { storage: a.storage, offset, size } : undefined;
}

/** The items that are exactly these bytes. */
export function itemsAt(range: Range | undefined): DataItem[] {
  if (!range) return [];
  return descendants(range.storage).filter(({ offset, size }) => offset === range.offset && size === range.size);
}
