import type { DataItem, Literal } from '../data/data-item.js';
import { isAction, operandsAfter, referencesAfter } from '../procedure/operands.js';
import type { Statement } from '../procedure/tree.js';
import { descendants, lineage, storageOf } from './item-tree.js';

/** A table of more entries is no list of literals. */
const MAX_ENTRIES = 2000;

function bytesOf(literal: Literal | undefined): string[] {
  return literal?.kind === 'string' ? [literal.bytes] : [];
}

/** Where an item lies in its record, in each entry of the tables that hold it. */
function offsetsOf(item: DataItem): number[] {
  return lineage(item).reduce(
    (offsets, { occurs, size }) => {
      const count = Math.min(occurs?.max ?? 1, Math.ceil(MAX_ENTRIES / offsets.length));
      return offsets.flatMap((offset) => Array.from({ length: count }, (_, entry) => offset + entry * size));
    },
    [item.offset],
  );
}

/** What VALUE clauses put into an item: its own, or those of the storage that it describes again. */
function initialTexts(item: DataItem): string[] {
  if (item.value) return bytesOf(item.value);
  const valued = descendants(storageOf(item)).filter(({ value }) => value?.kind === 'string');
  return offsetsOf(item).flatMap((offset) => {
    const parts = valued.filter((part) => part.offset < offset + item.size && offset < part.offset + part.size);
    const start = parts[0]?.offset ?? Infinity;
    const text = parts.map(({ value, size }) => bytesOf(value).join('').padEnd(size)).join('');
    return start <= offset && start + text.length >= offset + item.size
      ? [text.slice(offset - start, offset - start + item.size)]
      : [];
  });
}

/** The literals that an item can hold: from VALUE clauses and condition names, and by way of MOVE statements. */
export function textsOf(item: DataItem, statements: readonly Statement[]): string[] {
  const moves = statements.filter((statement) => isAction(statement, 'MOVE'));
  const senders = new Set([item]);
  const texts: string[] = [];
  for (const holder of senders) {
    texts.push(...initialTexts(holder), ...holder.conditions.flatMap(({ values }) => bytesOf(values[0]?.from)));
    for (const move of moves.filter((one) => referencesAfter(one, 'TO').some((to) => to.item === holder))) {
      const [from] = operandsAfter(move, '');
      if (from?.kind === 'literal') texts.push(...bytesOf(from.literal));
      else if (from?.kind === 'reference' && from.item && !from.slice) senders.add(from.item);
    }
  }
  return texts.map((text) => text.slice(0, item.size));
}
