import type { Reason } from '../../contracts/reason.js';
import { english, reason } from '../../contracts/reason.js';
import type { BranchCounts, ProgramOutcome, Verdict } from '../../contracts/results.js';
import type { Counted } from './count-branches.js';
import { countBranches } from './count-branches.js';
import { whyBelowGate } from './coverage-gate.js';
import type { Evidence } from './evidence.js';
import { whyAlwaysStopped, whyCalleeAbsent } from './why-callee-absent.js';
import { whyNotMatched, whyUnfinished, whyUnwritten } from './why-not-matched.js';
import { whyOption, whyUnmodelled } from './why-unmodelled.js';

export interface Decision {
  readonly outcome: ProgramOutcome;
  /** The open branches that no compared case took, and that are not waived. */
  readonly missed: number[];
  /** Whether more searching could change the verdict. */
  readonly wantsMore: boolean;
}

interface Ruling {
  readonly verdict: Verdict;
  readonly why: Reason;
  readonly wantsMore?: boolean;
}

function countDefects({ spec, findings }: Evidence): number {
  const classes = ['port-defect', ...spec.diverge_on];
  return findings.filter(
    ({ differences, accepted }) => accepted === undefined && classes.includes(differences[0]?.class ?? ''),
  ).length;
}

/** What settles the verdict whether or not there is a port. */
function ruleOnCobol(evidence: Evidence): Ruling | undefined {
  const option = whyOption(evidence);
  if (option) return { verdict: 'inconclusive', why: option };
  const stopped = whyAlwaysStopped(evidence);
  if (stopped) return { verdict: 'blocked', why: stopped };
  const { baseline, unfinished } = evidence.execution;
  const alwaysCrashes = baseline.length === 0 && unfinished.every(({ legacy }) => legacy.ending === 'crash');
  const why = whyUnfinished(evidence);
  return why && { verdict: alwaysCrashes ? 'blocked' : 'inconclusive', why };
}

function ruleWithoutPort({ spec, execution }: Evidence): Ruling {
  if (spec.require_target) return { verdict: 'inconclusive', why: reason('target-required', { program: spec.name }) };
  const first = reason('baseline-made', { count: execution.baseline.length });
  const second = whyCalleeAbsent({ execution });
  return { verdict: 'baseline', why: second ? reason('and-also', { first, second }) : first };
}

function whyMatched({ findings, tally }: Evidence, { waived = 0 }: BranchCounts): Reason {
  const accepted = findings.filter((finding) => finding.accepted !== undefined).length;
  return reason('no-defect', {
    cases: tally.cases,
    accepted: accepted > 0 ? reason('but-for-accepted', { count: accepted }) : '',
    waived: waived > 0 ? reason('with-waivers', { count: waived }) : '',
  });
}

/** `missed` holds the branches of callees too, and `gated` does not. */
function ruleOnPort(evidence: Evidence, missed: readonly number[], gated: Counted): Ruling {
  const obstacle = whyNotMatched(evidence);
  if (obstacle) return { verdict: 'inconclusive', why: obstacle };
  const unwritten = whyUnwritten(evidence, missed);
  if (unwritten) return { verdict: 'inconclusive', why: whyUnmodelled(evidence, missed) ?? unwritten, wantsMore: true };
  const gate = whyBelowGate(evidence, gated);
  if (!gate) return { verdict: 'matched', why: whyMatched(evidence, gated.counts) };
  const unmodelled = whyUnmodelled(evidence, gated.missed);
  const why = unmodelled ? reason('unmodelled-and-below-gate', { unmodelled, gate }) : gate;
  return { verdict: 'inconclusive', why, wantsMore: true };
}

function rule(evidence: Evidence, missed: readonly number[], gated: Counted): Ruling {
  const count = countDefects(evidence);
  if (count > 0) return { verdict: 'diverged', why: reason('confirmed-defects', { count }) };
  return (
    ruleOnCobol(evidence) ?? (evidence.spec.target ? ruleOnPort(evidence, missed, gated) : ruleWithoutPort(evidence))
  );
}

/**
 * The verdict on a program. Thin evidence is never a pass. A subprogram that is `matched` by itself is not its callers'
 * to cover. Only the report knows which those are, so the judge gives none.
 */
export function decideVerdict(evidence: Evidence, matched: ReadonlySet<string> = new Set()): Decision {
  const { spec, model, execution, tally } = evidence;
  const { mutants } = execution;
  const whole = countBranches(evidence);
  const callees = model.calls.filter((name) => name !== model.name && matched.has(name));
  const gated = callees.length > 0 ? countBranches(evidence, callees) : whole;
  const { verdict, why, wantsMore = false } = rule(evidence, whole.missed, gated);
  const outcome = {
    verdict,
    reason: english(why),
    coded_reason: why,
    cases: {
      explored: execution.explored,
      compared: tally.cases,
      largest: tally.cases > 0 ? tally.largest : undefined,
    },
    branches: gated.counts,
    lanes: tally.lanes,
    mcdc: execution.mcdc,
    mutants: mutants && { total: mutants.total, told_apart: mutants.total - mutants.survivors.length },
    search_ended: execution.stop,
  };
  return { outcome, missed: spec.target ? whole.missed : [], wantsMore: wantsMore && execution.stop !== 'budget' };
}
