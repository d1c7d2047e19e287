// Which screens a baseline leaves to their own runs. Every screen of an application can often be reached from every other.

export interface Screens<T> {
  /** Those that it can give the terminal to. */
  next(screen: T): readonly T[];
  /** What it costs to build and search. */
  sizeOf(screen: T): number;
}

/** The screens that are kept beside the one in hand may have this many bytes of source, or as many as the first way needs. */
const MOST_BYTES = 64_000;

/** For each screen that can be reached from some others, the cheapest way there, with both its ends. */
function cheapestWays<T>(screens: Screens<T>, starts: readonly T[], main: T): Map<T, T[]> {
  const costOf = (way: readonly T[]): number => way.reduce((sum, one) => sum + screens.sizeOf(one), 0);
  const ways = new Map(starts.map((start) => [start, [start]]));
  const pending = new Set(starts);
  for (const screen of pending) {
    pending.delete(screen);
    for (const next of screens.next(screen).filter((one) => one !== main)) {
      const way = [...(ways.get(screen) ?? []), next];
      const known = ways.get(next);
      if (known && costOf(known) <= costOf(way)) continue;
      ways.set(next, way);
      pending.add(next);
    }
  }
  return ways;
}

/**
 * The other screens that a conversation needs in order to leave `main` and come back to it, as through a sign-on and a
 * menu. The cheapest ways are kept: those from each screen that it leads to, and then those through each that leads to it.
 */
export function screensOnWaysBack<T>(screens: Screens<T>, main: T): Set<T> {
  const costOf = (way: Iterable<T>): number => [...way].reduce((sum, one) => sum + screens.sizeOf(one), 0);
  const byCost = (ways: T[][]): T[][] => ways.sort((a, b) => costOf(a) - costOf(b));
  const waysBack = (starts: readonly T[]): T[][] =>
    byCost(
      [...cheapestWays(screens, starts, main)].flatMap(([last, way]) =>
        screens.next(last).includes(main) ? [way] : [],
      ),
    );
  const firsts = screens.next(main).filter((one) => one !== main);
  const kept = new Set<T>();
  for (const way of [...byCost(firsts.flatMap((first) => waysBack([first]).slice(0, 1))), ...waysBack(firsts)])
    if (kept.size === 0 || costOf(new Set([...kept, ...way])) <= MOST_BYTES) for (const one of way) kept.add(one);
  return kept;
}
