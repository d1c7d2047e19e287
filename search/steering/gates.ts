// A gate is a branch that few cases get through, and behind which there is more to see.
import type { ProgramModel } from '../../contracts/program-model.js';
import { groupBy } from '../../system/group-by.js';
import { testsFlag } from './turns.js';

/** A branch that this many runs have not been enough to find is hard to get through. */
const HARD = 300;
const MAX_LIMITS = 2;

type Model = Pick<ProgramModel, 'branches' | 'branch_places' | 'sites'>;

/** For each branch, those that it leads to directly. */
export function branchesInside({ branches, branch_places }: Omit<Model, 'sites'>): Map<number, number[]> {
  return groupBy([...branches.keys()], (branch) => branch_places?.[branch]?.within ?? []);
}

/** The branches that are taken once a counter has come to a constant, as when a table is full. */
function limitsOf({ sites }: Model): number[] {
  return sites.flatMap(({ kind, arm, sources = [] }) => {
    const isLimit = sources.includes(null) && sources.some((source) => source?.counted_in?.length);
    return kind === 'comparison' && isLimit && arm !== undefined ? [arm] : [];
  });
}

/**
 * The branches that were hard to find, the hardest first: some limits, and those with decisions behind them or
 * that set no flag, as a failed edit does. `foundAfter` is how many runs came before the first that took a branch.
 */
export function gatesOf(model: Model, foundAfter: (branch: number) => number): number[] {
  const hardest = (branches: Iterable<number>): number[] =>
    [...new Set(branches)]
      .filter((branch) => foundAfter(branch) >= HARD && !model.branches[branch]?.abend_only)
      .sort((a, b) => foundAfter(b) - foundAfter(a));
  const inside = branchesInside(model);
  const sources = model.sites.flatMap((site) => (testsFlag(site) && site.sources) || []);
  const setters = new Set(sources.flatMap((source) => source?.set_other ?? []));
  const onward = [...model.branches.keys()].filter((branch) => inside.has(branch) || !setters.has(branch));
  return [...new Set([...hardest(limitsOf(model)).slice(0, MAX_LIMITS), ...hardest(onward)])];
}
