import type { DataItem } from '../data/data-item.js';
import { descendants } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { Mentions } from './mentions.js';
import type { Warning } from './warning.js';

/** Precompilers add statements that use these records. */
const IMPLICITLY_USED = /^(?:SQLCA|SQLDA|DFH.*)$/;

/**
 * Items of WORKING-STORAGE and LOCAL-STORAGE that nothing refers to, by name or through a group, a redefinition or a
 * renaming that covers them. A group that is wholly unused is reported once.
 */
export function unusedItems(program: Program, mentions: Mentions): Warning[] {
  const isNamed = ({ name, conditions, occurs }: DataItem): boolean =>
    (name !== 'FILLER' && mentions.has(name)) ||
    conditions.some((condition) => mentions.has(condition.name)) ||
    (occurs?.indexes ?? []).some((index) => mentions.has(index));

  const unusedIn = (item: DataItem, siblings: readonly DataItem[]): DataItem[] => {
    const isOverlaid = item.redefines !== undefined || (item.name === 'FILLER' && siblings.some((s) => s.redefines));
    if (isNamed(item) || isOverlaid) return [];
    if (item.name !== 'FILLER' && !descendants(item).some(isNamed)) return [item];
    // A copybook's record is shared, and few programs need all its fields.
    const own = item.children.filter(({ place }) => place.file === program.place.file);
    return own.flatMap((child) => unusedIn(child, item.children));
  };

  const records = [...program.workingStorage, ...program.localStorage];
  return records
    .filter(
      ({ name, external, renamings, span }) =>
        span && !external && renamings.length === 0 && !IMPLICITLY_USED.test(name),
    )
    .flatMap((record) => unusedIn(record, records))
    .map(({ name, place }) => ({ kind: 'unused-item', name, place, message: `${name} is never used` }));
}
