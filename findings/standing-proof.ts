import { isUnusual } from '../contracts/case.js';
import { type Finding, isDefect } from '../contracts/evidence.js';
import type { Proof } from '../contracts/proof.js';
import type { ProofResult } from '../contracts/proof-result.js';
import { english, reason } from '../contracts/reason.js';

/** The real programs outrank the models. A defect on a case that the proof speaks of withdraws it. */
export function standingProof(proof: Proof | undefined, findings: readonly Finding[]): Proof {
  if (!proof) return { status: 'not-attempted', why: reason('proof-not-reached') };
  const { status, bound = 0, paths } = proof;
  const isWithin = ({ input, differences }: Finding): boolean =>
    differences.some(isDefect) && !isUnusual(input) && input.files.every(({ length }) => length <= bound);
  return status === 'proved' && findings.some(isWithin)
    ? { status: 'open', paths, why: reason('proof-contradicted') }
    : proof;
}

export function proofResult({ status, bound, paths, unwitnessed, why }: Proof): ProofResult {
  return { status, bound, paths, unwitnessed, reason: why && english(why), coded_reason: why };
}
