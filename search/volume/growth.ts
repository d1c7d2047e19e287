import type { Case } from '../../contracts/case.js';

/** A way to make a large case, from copies of one record. */
export interface Growth {
  /** The file that the copies are in. */
  readonly file: number;
  caseOf(copies: number): Promise<Case | undefined>;
}

/** A batch whose trailer agrees with it at every size. */
export interface BalancedGrowth extends Growth {
  /** With this many copies, a total that is checked has overflowed. */
  readonly overflowsAt: number;
}
