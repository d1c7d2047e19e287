import type { Judgement } from '../contracts/evidence.js';
import type { BranchCounts, ProgramOutcome } from '../contracts/results.js';

/** Undefined if the gate, which is in percent, is met. */
export function whyBelowGate({ total, dead, fault_only, compared }: BranchCounts, gate: number): string | undefined {
  const open = total - dead - fault_only;
  return compared * 100 >= open * gate
    ? undefined
    : `below the coverage gate: ${compared} of ${open} branches were compared, and ${gate}% must be`;
}

/**
 * A subprogram that is `matched` by itself is no longer its callers' to cover. That is known only when all programs
 * have been judged, so a verdict that the gate decided is decided again.
 */
export function withoutMatchedCallees(
  outcome: ProgramOutcome,
  { callees, reason_if_gate_met }: Pick<Judgement, 'callees' | 'reason_if_gate_met'>,
  matched: ReadonlySet<string>,
  gate: number,
): ProgramOutcome {
  const leaving = callees.filter(({ name }) => matched.has(name));
  if (leaving.length === 0) return outcome;
  const branches = { ...outcome.branches };
  for (const key of Object.keys(branches) as (keyof BranchCounts)[])
    for (const callee of leaving) branches[key] = (branches[key] ?? 0) - (callee.branches[key] ?? 0);
  if (reason_if_gate_met === undefined) return { ...outcome, branches };
  const below = whyBelowGate(branches, gate);
  return { ...outcome, branches, verdict: below ? 'inconclusive' : 'matched', reason: below ?? reason_if_gate_met };
}
