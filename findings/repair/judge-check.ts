import type { Judgement, StoredFinding } from '../../contracts/evidence.js';
import type { Execution } from '../../contracts/execution.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { type Reason, reason, verbatim } from '../../contracts/reason.js';
import type { ProgramOutcome } from '../../contracts/results.js';
import { placesIn } from './repair-bench.js';

/** One program in the verification of a patch. */
export interface CheckedProgram {
  readonly name: string;
  readonly outcome: Pick<ProgramOutcome, 'verdict' | 'reason' | 'coded_reason' | 'cases'>;
  readonly cutShort?: Execution['cut_short'];
  readonly doubt?: Judgement['inconclusive_reason'];
  /** Those that make it `diverged`. */
  readonly defects: readonly StoredFinding[];
}

/** The findings that count against a port. */
export function defectsAmong(stored: readonly StoredFinding[], spec: Pick<ProgramSpec, 'diverge_on'>): StoredFinding[] {
  const classes = ['port-defect', ...spec.diverge_on];
  return stored.filter(({ listed }) => listed.accepted === undefined && classes.includes(listed.class));
}

export const placesOfFindings = (stored: readonly StoredFinding[]): string[] =>
  placesIn(stored.flatMap(({ finding }) => finding.differences.slice(0, 1)));

/**
 * Why a verification does not show that a program is mended, if it does not. It may be `inconclusive` for what no patch
 * could change, such as an open question or a branch of the COBOL that no case reaches.
 */
export function whyNotMended({ name, outcome, cutShort, doubt, defects }: CheckedProgram): Reason | undefined {
  if (defects.length > 0) return reason('fix-still-differs', { places: placesOfFindings(defects) });
  if (outcome.verdict === 'matched') return undefined;
  const isWhole = outcome.verdict === 'inconclusive' && outcome.cases.compared > 0 && !cutShort && !doubt;
  const why = outcome.coded_reason ?? verbatim(outcome.reason);
  return isWhole ? undefined : reason('fix-not-checked', { program: name, why });
}
