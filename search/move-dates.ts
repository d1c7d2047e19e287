import type { Case } from '../contracts/case.js';
import type { CaseSpace } from './case-space.js';
import type { Entry } from './corpus.js';
import type { Explorer } from './explorer.js';

/** Makes cases from a kept one by moving its dates. It remembers what the earlier ones have shown. */
export interface DateMover {
  readonly mostCases: number;
  casesFrom(base: Entry): Promise<Case[]>;
}

export type MakeDateMover = (space: CaseSpace, explorer: Explorer) => DateMover;

export async function withDatesMoved(
  mover: DateMover,
  bases: readonly Entry[],
  isLate: () => boolean,
): Promise<Case[]> {
  const kept: Case[] = [];
  for (const base of bases) {
    if (kept.length >= mover.mostCases || isLate()) break;
    kept.push(...(await mover.casesFrom(base)));
  }
  return kept;
}
