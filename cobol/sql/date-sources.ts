import type { FieldRule } from '../../contracts/config.js';
import type { DataItem } from '../data/data-item.js';
import { acceptedItem } from '../model/file-uses.js';
import { ARITHMETIC_VERBS } from '../procedure/arithmetic.js';
import { receiversOf } from '../procedure/operands.js';
import { referencesIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { filesAfter } from '../program/file-statements.js';
import { descendants, storageOf } from '../program/item-tree.js';

/** Bytes of a record. */
interface Part {
  readonly storage: DataItem;
  readonly offset: number;
  readonly size: number;
}

function partOf(item: DataItem): Part {
  return { storage: storageOf(item), offset: item.offset, size: item.size };
}

function overlaps(a: Part, b: Part): boolean {
  return a.storage === b.storage && a.offset < b.offset + b.size && b.offset < a.offset + a.size;
}

function holds(whole: Part, part: Part): boolean {
  return overlaps(whole, part) && whole.offset <= part.offset && part.offset + part.size <= whole.offset + whole.size;
}

/**
 * Tells whether an item may be given what is no date: something computed, or from an input field for which `rules`
 * has no format and no values. Constants, the clock and columns are taken to give dates.
 */
export function dateDoubter(
  application: Application,
  rules: ReadonlyMap<string, FieldRule>,
): (item: DataItem) => boolean {
  const programs = application.members.map(({ program }) => program);
  const inputs = programs.flatMap(({ files, linkage }) => [...files.flatMap(({ records }) => records), ...linkage]);
  const ruled = [...inputs, ...programs.flatMap(({ workingStorage }) => workingStorage)]
    .flatMap((record) => descendants(record))
    .filter(({ name }) => rules.get(name)?.format ?? rules.get(name)?.values)
    .map(partOf);
  const stores = application.members.flatMap(({ program, statements }) =>
    statements.flatMap((statement) => {
      if (statement.kind !== 'action' || statement.sql) return [];
      const receivers = receiversOf(statement);
      const named = statement.operands
        .flatMap(({ value }) => referencesIn(value))
        .filter((one) => !receivers.includes(one));
      const records = filesAfter(program, statement, '').flatMap((file) => file.records);
      const sources = [...records, ...named.flatMap(({ item }) => item ?? [])];
      const isDoubtful = ARITHMETIC_VERBS.includes(statement.verb) || acceptedItem(statement) !== undefined;
      const copies = statement.verb === 'MOVE' || statement.verb === 'READ';
      return receivers.flatMap(({ item }) => (item ? [{ to: item, sources, isDoubtful, copies }] : []));
    }),
  );
  return (item) => {
    const parts = [partOf(item)];
    for (const part of parts) {
      if (ruled.some((whole) => holds(whole, part))) continue;
      if (inputs.some((record) => storageOf(record) === part.storage)) return true;
      for (const { to, sources, isDoubtful, copies } of stores.filter((store) => overlaps(partOf(store.to), part))) {
        if (isDoubtful) return true;
        const isShifted = copies && !to.type && holds(partOf(to), part);
        const found = sources.map(partOf).map((source) => {
          const shifted = { ...part, storage: source.storage, offset: source.offset + part.offset - to.offset };
          return isShifted && holds(source, shifted) ? shifted : source;
        });
        parts.push(...found.filter((source) => !parts.some((seen) => holds(seen, source))));
      }
    }
    return false;
  };
}
