/** A record on both sides, or on one alone. Indexes count from 0. */
export interface Pairing {
  readonly expected?: number;
  readonly actual?: number;
}

/** The most steps that looking for the next records which agree may take on each side. */
const LOOK_AHEAD = 100;

/**
 * Pairs two sequences and yields the pairs that differ. Where one is longer, the records that it has too many are
 * found by looking ahead, so that one missing record does not make every later one differ.
 */
export function* unequalPairs(
  expectedCount: number,
  actualCount: number,
  same: (expected: number, actual: number) => boolean,
): Generator<Pairing> {
  let expected = 0;
  let actual = 0;
  const agreesLater = (surplus: number): boolean => {
    for (let skip = 1; skip <= Math.min(Math.abs(surplus), LOOK_AHEAD); skip += 1)
      if (surplus > 0 ? same(expected, actual + skip) : same(expected + skip, actual)) return true;
    return false;
  };
  while (expected < expectedCount || actual < actualCount) {
    const surplus = actualCount - actual - (expectedCount - expected);
    const bothLeft = expected < expectedCount && actual < actualCount;
    if (bothLeft && same(expected, actual)) {
      expected += 1;
      actual += 1;
    } else if (bothLeft && !agreesLater(surplus)) yield { expected: expected++, actual: actual++ };
    else yield surplus > 0 ? { actual: actual++ } : { expected: expected++ };
  }
}
