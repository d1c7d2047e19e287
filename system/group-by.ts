/** The entries under each of their keys, in their order. */
export function groupBy<T, Key>(entries: readonly T[], keysOf: (entry: T) => readonly Key[]): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const entry of entries) {
    for (const key of keysOf(entry)) if (!groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  return groups;
}
