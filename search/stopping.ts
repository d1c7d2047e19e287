// When a search has run long enough. All is counted in cases, so that a seed repeats.

const LEAST_STRETCH = 400;
const CASES_A_PAIR = 6;

/**
 * Whether a search is still finding things, by the cases that it has run and the count at its last gain. It is not, once
 * a whole stretch or the last third of its cases has shown nothing.
 */
export function isGaining(cases: number, lastGain: number, stretch: number): boolean {
  return cases - lastGain < Math.min(stretch, cases / 3);
}

/** This many cases with next to nothing new end a search. */
export function stretchFor(branches: number): number {
  return Math.min(10_000, 1000 + 150 * branches);
}

/**
 * With every branch taken, a search that soon found all that it could has settled once it has run as long again. That
 * holds only for a small program, since a defect may need any two of its branches together.
 */
export function hasSettled(cases: number, lastGain: number, branches: number): boolean {
  const least = Math.max(LEAST_STRETCH, CASES_A_PAIR * branches ** 2);
  return cases - lastGain >= Math.min(stretchFor(branches), Math.max(least, lastGain));
}
