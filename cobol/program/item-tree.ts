import { isUtf8 } from '../../contracts/field.js';
import type { DataItem } from '../data/data-item.js';

/** The part of a program that describes its records. */
interface DataDivision {
  readonly files: readonly { readonly records: readonly DataItem[] }[];
  readonly workingStorage: readonly DataItem[];
  readonly localStorage: readonly DataItem[];
  readonly linkage: readonly DataItem[];
}

/** An item, then the groups that hold it, out to its record. */
export function lineage(item: DataItem): DataItem[] {
  const items: DataItem[] = [];
  for (let at: DataItem | undefined = item; at; at = at.parent) items.push(at);
  return items;
}

export function inTable(item: DataItem): boolean {
  return item.occurs !== undefined || (item.parent !== undefined && inTable(item.parent));
}

/** An item and everything under it, in source order. */
export function descendants(item: DataItem, found: DataItem[] = []): DataItem[] {
  found.push(item);
  for (const child of item.children) descendants(child, found);
  return found;
}

export function recordOf(item: DataItem): DataItem {
  return item.parent ? recordOf(item.parent) : item;
}

/** The record whose storage an item lies in: its own, or the one that its own redefines. */
export function storageOf(item: DataItem): DataItem {
  const record = recordOf(item);
  return record.redefines ? storageOf(record.redefines) : record;
}

/** Every record that a program describes. */
export function recordsOf({ files, workingStorage, localStorage, linkage }: DataDivision): DataItem[] {
  return [...files.flatMap(({ records }) => records), ...workingStorage, ...localStorage, ...linkage];
}

export function itemsOf(program: DataDivision): DataItem[] {
  return recordsOf(program).flatMap((record) => descendants(record));
}

/** Whether it is national or double-byte text, whose positions are two bytes each. */
export function isWide(item: DataItem | undefined): boolean {
  return item?.type ? item.type.kind === 'national' || item.type.kind === 'dbcs' : item?.national === true;
}

/** Whether its text is not simply its bytes: it has a dynamic length, or is in UTF-8. */
export function isMeasured(item: DataItem | undefined): boolean {
  return item !== undefined && (item.lengthLimit !== undefined || isUtf8(item.type));
}
