import type { Reached } from '../contracts/execution.js';
import type { LegacyRun } from '../contracts/observation.js';

/** The entries of the register that some runs reached, in the order of their ids. */
export function reachedEntries(runs: readonly Pick<LegacyRun, 'reached' | 'doubt' | 'branches'>[]): Reached[] {
  const ids = new Set(runs.flatMap(({ reached = [], doubt }) => (doubt ? [...reached, doubt.kind] : reached)));
  return [...ids].sort().map((id) => {
    const doubted = runs.filter(({ doubt }) => doubt?.kind === id);
    const place = doubted[0]?.doubt?.place;
    if (place === undefined) return { id };
    const branches = [...new Set(doubted.flatMap((run) => run.branches))].sort((a, b) => a - b);
    const called = new Map(
      doubted.flatMap(({ doubt }) => (doubt?.name === undefined ? [] : [[doubt.name, doubt.place]])),
    );
    const callees = [...called].map(([name, at]) => ({ name, place: at }));
    return { id, place, branches, ...(callees.length > 0 && { callees }) };
  });
}
