/** Both ends are included. */
export type Interval = readonly [low: bigint, high: bigint];

/** A set of integers, as intervals in ascending order that do not touch. */
export type Ranges = readonly Interval[];

/** A set with more intervals loses its smallest gaps. */
const MAX_INTERVALS = 32;

export function ascending(a: bigint, b: bigint): number {
  return Number(a > b) - Number(a < b);
}

export function least(...values: bigint[]): bigint {
  return values.reduce((a, b) => (ascending(a, b) > 0 ? b : a));
}

export function greatest(...values: bigint[]): bigint {
  return values.reduce((a, b) => (ascending(a, b) < 0 ? b : a));
}

export function only(value: bigint): Ranges {
  return [[value, value]];
}

function withoutSmallestGap(ranges: Ranges): Ranges {
  const gaps = ranges.slice(1).map(([low], before) => low - (ranges[before]?.[1] ?? low));
  const at = gaps.indexOf(least(...gaps));
  return ranges.toSpliced(at, 2, hull(ranges.slice(at, at + 2)) ?? [0n, 0n]);
}

/** A set that holds all these intervals. */
export function rangesOf(intervals: readonly Interval[]): Ranges {
  const joined: Interval[] = [];
  for (const [low, high] of intervals.toSorted(([a], [b]) => ascending(a, b))) {
    if (low > high) continue;
    const last = joined.at(-1);
    if (last && low <= last[1] + 1n) joined[joined.length - 1] = [last[0], greatest(last[1], high)];
    else joined.push([low, high]);
  }
  let ranges: Ranges = joined;
  while (ranges.length > MAX_INTERVALS) ranges = withoutSmallestGap(ranges);
  return ranges;
}

/** Undefined for the empty set. */
export function hull(ranges: Ranges): Interval | undefined {
  const first = ranges[0];
  const last = ranges.at(-1);
  return first && last && [first[0], last[1]];
}

export function includes(whole: Ranges, part: Ranges): boolean {
  return whole === part || part.every(([low, high]) => whole.some(([from, to]) => from <= low && high <= to));
}

/** One of the two itself, if it holds the other. */
export function union(a: Ranges, b: Ranges): Ranges {
  if (includes(a, b)) return a;
  return includes(b, a) ? b : rangesOf([...a, ...b]);
}

export function intersection(a: Ranges, b: Ranges): Ranges {
  if (includes(b, a)) return a;
  return rangesOf(a.flatMap(([low, high]) => b.map(([from, to]): Interval => [greatest(low, from), least(high, to)])));
}

/** Those of `left` for which `left - right` can have one of the signs. */
export function fitting(left: Ranges, signs: readonly number[], right: Ranges): Ranges {
  const own = hull(left);
  const other = hull(right);
  if (!own || !other) return [];
  const allowed: Interval[] = signs.includes(0) ? [...right] : [];
  if (signs.includes(-1)) allowed.push([own[0], other[1] - 1n]);
  if (signs.includes(1)) allowed.push([other[0] + 1n, own[1]]);
  return intersection(left, rangesOf(allowed));
}

/** Moves each end that is new in `grown` out to the next of the limits, so that a loop is followed only a few times. */
export function widened(old: Ranges, grown: Ranges, limits: readonly bigint[]): Ranges {
  return rangesOf(
    grown.map(([low, high]): Interval => {
      const below = limits.filter((limit) => limit <= low);
      const above = limits.filter((limit) => limit >= high);
      return [
        below.length === 0 || old.some(([from]) => from === low) ? low : greatest(...below),
        above.length === 0 || old.some(([, to]) => to === high) ? high : least(...above),
      ];
    }),
  );
}
