import { groupBy } from '../../system/group-by.js';
import type { DataItem } from '../data/data-item.js';
import type { Application } from '../program/application.js';
import { descendants, recordsOf } from '../program/item-tree.js';

/**
 * Items of several programs that have one name, place and picture, of which one is in a LINKAGE SECTION. They are the
 * same field, though its record may get there through tables and text items that hide this.
 */
export function findSameFields({ members }: Application): DataItem[][] {
  if (members.length < 2) return [];
  const fieldsOf = (records: readonly DataItem[]): DataItem[] =>
    records.flatMap((record) => descendants(record)).filter(({ type, name }) => type && name !== 'FILLER');
  const passed = new Set(members.flatMap(({ program }) => fieldsOf(program.linkage)));
  const all = members.flatMap(({ program }) => fieldsOf(recordsOf(program)));
  const groups = groupBy(all, ({ name, offset, size, type }) => [JSON.stringify([name, offset, size, type])]);
  // A lone item at the start of its record has only its name to go by.
  const isOneField = (items: readonly DataItem[]): boolean => items.some((item) => passed.has(item) && item.offset > 0);
  return [...groups.values()].filter((items) => items.length > 1 && isOneField(items));
}
