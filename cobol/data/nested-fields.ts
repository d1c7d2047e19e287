import type { Holder } from '../../contracts/field.js';
import type { NestedField } from '../../records/mappings/bind-fields.js';
import type { DataItem } from './data-item.js';
import { checkFieldCount, entryName } from './flatten.js';

/** An item as the holder of a field. A group with no name is none, unless it is a table. */
export function asHolder(item: DataItem, entry: number | undefined): Holder[] {
  if (item.occurs) return [{ name: item.name, entry, counter: item.occurs.dependingOn?.[0] }];
  return item.children.length > 0 && item.name !== 'FILLER' ? [{ name: item.name }] : [];
}

/**
 * The fields that `flatten` gives, each with the groups and tables below `item` that it lies in. `views` take the place of
 * the items that they redefine.
 */
export function nestedFields(item: DataItem, views: readonly DataItem[] = []): NestedField[] {
  checkFieldCount(item, false);
  const visit = (part: DataItem, shift: number, within: readonly Holder[]): NestedField[] => {
    if (part.children.length === 0) {
      const subscripts = within.flatMap(({ entry }) => entry ?? []);
      const name = part.name === 'FILLER' ? part.name : entryName(part.name, subscripts);
      return [{ name, offset: part.offset + shift, size: part.size, type: part.type ?? { kind: 'text' }, within }];
    }
    const children = part.children.filter((child) =>
      child.redefines ? views.includes(child) : !views.some(({ redefines }) => redefines === child),
    );
    return children.flatMap((child) =>
      Array.from({ length: child.occurs?.max ?? 1 }, (_, index) =>
        visit(child, shift + index * child.size, [...within, ...asHolder(child, index + 1)]),
      ).flat(),
    );
  };
  return visit(item, -item.offset, []);
}
