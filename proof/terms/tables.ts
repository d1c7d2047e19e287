// A function of a term with few values, such as a byte, is a table. Tables are composed, and straight ones are sums.
import { Stop } from './stop.js';
import type { Int, Ranges, Sum } from './term.js';
import { atomTerm, entryOf, ownRange, primitive, remembered, scale, shift, soleAtom } from './term.js';

export const LARGEST_TABLE = 1024n;

/** Undefined for a value that the caller knows not to occur. */
export type ValueMap = (value: bigint) => bigint | undefined;

function tableOf(index: Sum, start: bigint, entries: readonly (bigint | undefined)[]): Int {
  const given = entries.flatMap((value, at) => (value === undefined ? [] : [{ at: start + BigInt(at), value }]));
  const [first, second] = given;
  if (!first || !second) return first?.value ?? 0n;
  const slope = (second.value - first.value) / (second.at - first.at);
  if (given.every(({ at, value }) => value === first.value + slope * (at - first.at)))
    return shift(scale(index, slope), first.value - slope * first.at);
  const values: bigint[] = [];
  for (const { at, value } of given) while (BigInt(values.length) <= at - first.at) values.push(value);
  return atomTerm({ kind: 'table', index, start: first.at, values });
}

/** The result is right wherever `within` is. Give the same `map` again and again, as results are kept by it. */
export function mapValues(term: Int, map: ValueMap, within: Ranges = ownRange): Int {
  if (typeof term === 'bigint') return map(term) ?? 0n;
  const { base, factor } = primitive(term);
  const atom = soleAtom(base);
  const inner = atom?.kind === 'table' ? atom : undefined;
  const index = inner?.index ?? base;
  const { lo, hi } = within(index);
  if (hi - lo >= LARGEST_TABLE) throw new Stop('too-many-values');
  const byMap = remembered(term, 'map', `${lo} ${hi}`, () => new WeakMap<ValueMap, Int>());
  let result = byMap.get(map);
  if (result === undefined) {
    const entries: (bigint | undefined)[] = [];
    for (let at = lo; at <= hi; at++) entries.push(map(factor * (inner ? entryOf(inner, at) : at) + term.constant));
    result = tableOf(index, lo, entries);
    byMap.set(map, result);
  }
  return result;
}

/** Whether a term is a multiple of one table, plus any constant, so that any function of it is a table too. */
export function isOfTable(term: Sum): boolean {
  const atom = soleAtom(primitive(term).base);
  return atom?.kind === 'table' && atom.index.hi - atom.index.lo < LARGEST_TABLE;
}
