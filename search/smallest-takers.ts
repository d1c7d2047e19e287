/** Adds branches to a set, and tells whether any was new. */
export function addsTo(known: Set<number>, branches: readonly number[]): boolean {
  const before = known.size;
  for (const branch of branches) known.add(branch);
  return known.size > before;
}

/** The smallest case for each branch, those with the most branches first. */
export function smallestTakers<Taker extends { size: number; branches: readonly number[] }>(
  all: readonly Taker[],
): Taker[] {
  const taken = new Set<number>();
  return all
    .toSorted((a, b) => a.size - b.size)
    .filter(({ branches }) => addsTo(taken, branches))
    .sort((a, b) => b.branches.length - a.branches.length);
}
