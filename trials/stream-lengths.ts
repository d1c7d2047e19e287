// How many cases a port gets that add no coverage of the COBOL.
import type { ProgramModel, Site } from '../contracts/program-model.js';

const STREAM = { least: 300, base: 1000, aBranch: 200, most: 30_000 };
/** Each of these cases has some thirty amounts. */
const AMOUNTS = { aResult: 15, most: 300, timesForFloats: 6 };
const UNUSUAL = { base: 30, aBranch: 5, most: 300, mostWithTables: 40 };

export interface StreamFacts {
  readonly branches: number;
  /** How many cases the search of the COBOL needed. */
  readonly explored: number;
  /** How many had been streamed when one last reached new code of the port. */
  readonly lastGain: number;
}

/** A program that was soon searched through gets few, and a port gets more for as long as they reach new code in it. */
export function streamLength({ branches, explored, lastGain }: StreamFacts): number {
  const most = Math.min(STREAM.most, STREAM.base + STREAM.aBranch * branches);
  return Math.min(most, Math.max(STREAM.least, branches ** 2, Math.min(explored, most) / 2, 3 * lastGain));
}

/** How many cases try other amounts. Only results that may have decimals need them, unless the port uses floating point. */
export function amountsLength(sites: readonly Site[], usesFloats: boolean): number {
  const results = sites.filter((site) => site.kind === 'result' && (usesFloats || site.scale > 0 || site.rounded));
  return Math.min(AMOUNTS.most, AMOUNTS.aResult * results.length) * (usesFloats ? AMOUNTS.timesForFloats : 1);
}

/** Beside the covering cases, this many are tried in other surroundings and with unusual data. */
export function unusualBases({ branches, database }: Pick<ProgramModel, 'branches' | 'database'>): number {
  return Math.min(database ? UNUSUAL.mostWithTables : UNUSUAL.most, UNUSUAL.base + UNUSUAL.aBranch * branches.length);
}
