import { isSameRun } from '../../compare/same-run.js';
import { TELLING_FILLS } from '../../compare/unset-storage.js';
import type { Case } from '../../contracts/case.js';
import type { LegacyRun } from '../../contracts/observation.js';

/** What else a faithful port may take unset storage to hold. Each costs a build, so they wait until it matters. */
export const FURTHER_FILLS = [...Buffer.from(' 0')];

type RunFilled = (fill: number, cases: readonly Case[]) => Promise<LegacyRun[]>;

/** For each case, its runs with other bytes in the storage that the program does not set. */
export async function runWithOtherInitialBytes(cases: readonly Case[], run: RunFilled): Promise<LegacyRun[][]> {
  const all = cases.map((input) => ({ input, runs: [] as LegacyRun[] }));
  const add = async (fills: readonly number[], some: typeof all): Promise<void> => {
    if (some.length === 0) return;
    const inputs = some.map(({ input }) => input);
    const answers = await Promise.all(fills.map((fill) => run(fill, inputs)));
    for (const [at, { runs }] of some.entries()) runs.push(...answers.flatMap((ofFill) => ofFill[at] ?? []));
  };
  await add(TELLING_FILLS, all);
  const restingOnIt = all.filter(({ runs: [a, b] }) => a && b && !isSameRun(a, b));
  await add(FURTHER_FILLS, restingOnIt);
  return all.map(({ runs }) => runs);
}
