import { describeLegacyEnding } from '../../compare/compare-ending.js';
import type { Difference, Finding, Judgement } from '../../contracts/evidence.js';
import type { Execution, Tally } from '../../contracts/execution.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import type { BranchCounts, ProgramOutcome } from '../../contracts/results.js';
import { whyBelowGate } from '../coverage-gate.js';

export interface Evidence {
  readonly spec: Pick<ProgramSpec, 'target' | 'require_target' | 'coverage_gate' | 'diverge_on' | 'name'>;
  readonly model: Pick<ProgramModel, 'branches' | 'files' | 'calls' | 'name'>;
  readonly execution: Pick<
    Execution,
    'explored' | 'covered' | 'baseline' | 'unfinished' | 'unrepeatable' | 'stop' | 'refuted' | 'mcdc' | 'mutants'
  >;
  readonly tally: Tally;
  readonly findings: readonly Finding[];
  /** A difference that came and went between runs of one case. */
  readonly unsteady?: Difference;
  /** Any other reason why the port cannot be passed. */
  readonly doubt?: string;
}

export interface Ruling extends ProgramOutcome, Pick<Judgement, 'missed' | 'callees' | 'reason_if_gate_met'> {
  /** Whether more searching could change the verdict. */
  readonly wantsMore: boolean;
}

/** A few dozen cases can take every branch, and still hold no boundary and no half-cent. */
const LEAST_IF_CUT_SHORT = 100;

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** What a run has done outranks what the analysis has shown. */
function countBranches({
  model,
  execution,
  tally,
}: Evidence): Pick<Ruling, 'missed' | 'callees'> & { counts: BranchCounts } {
  const covered = new Set(execution.covered);
  const valid = new Set([
    ...tally.branches,
    ...[...execution.baseline, ...execution.unfinished].flatMap(({ legacy }) => legacy.branches),
  ]);
  const refuted = new Map(execution.refuted.map(({ branch, reach }) => [branch, reach]));
  const reach = model.branches.map((branch, index) => {
    const shown = refuted.get(index) ?? branch.reach;
    return valid.has(index) ? 'open' : shown === 'dead' && covered.has(index) ? 'fault_only' : shown;
  });
  const compared = new Set(tally.branches);
  const countsOf = (program?: string): BranchCounts => {
    const own = [...reach.keys()].filter(
      (index) => program === undefined || model.branches[index]?.program === program,
    );
    const count = (holds: (index: number) => boolean): number => own.filter(holds).length;
    return {
      total: own.length,
      covered: count((index) => covered.has(index)),
      compared: count((index) => compared.has(index)),
      dead: count((index) => reach[index] === 'dead'),
      fault_only: count((index) => reach[index] === 'fault_only'),
    };
  };
  const callees = model.calls.filter((name) => name !== model.name);
  return {
    counts: countsOf(),
    callees: callees.map((name) => ({ name, branches: countsOf(name) })),
    missed: reach.flatMap((kind, index) => (kind === 'open' && !compared.has(index) ? [index] : [])),
  };
}

/** A loop that no input gets past leaves the code behind it unseen, whatever share of the branches that is. */
function whyUnfinished({ execution }: Evidence): string | undefined {
  const finished = new Set(execution.baseline.flatMap(({ legacy }) => legacy.branches));
  const stuck = execution.unfinished.find(
    ({ legacy }) =>
      execution.baseline.length === 0 ||
      (legacy.ending !== 'crash' && legacy.branches.some((branch) => !finished.has(branch))),
  );
  if (!stuck) return undefined;
  const setting =
    { loop: ', or raise limits.seconds', 'output-limit': ', or raise limits.output_mb' }[
      stuck.legacy.ending as string
    ] ?? '';
  return `the COBOL fails on valid input: ${describeLegacyEnding(stuck.legacy)}. Correct it, or rule that input out under inputs or fields${setting}`;
}

function whyThin({ model, tally, unsteady, doubt, execution }: Evidence): string | undefined {
  if (doubt) return doubt;
  if (unsteady) {
    const where = [unsteady.output, unsteady.field].filter(Boolean).join(' ');
    return `the port differs from itself: ${where} is not the same in each run of one case. Make it repeatable, or add a compare rule`;
  }
  if (execution.unrepeatable) return `the COBOL differs from itself: ${execution.unrepeatable}`;
  const unsure = tally.outputs.find(({ written, uncertain }) => 2 * uncertain > written);
  if (unsure)
    return `${unsure.name} only ever differed as legacy-uncertain. See the finding; if the bytes do not matter, add a compare rule`;
  if (tally.cases === 0) return 'nothing was compared: no valid case could be put to the port. Check its framing';
  if (execution.stop === 'budget' && tally.cases < LEAST_IF_CUT_SHORT)
    return `the budget ran out with only ${plural(tally.cases, 'case')} compared. Raise --budget`;
  const written = new Set(tally.outputs.map(({ name }) => name));
  const files = model.files.filter(({ output }) => output).map(({ dd }) => dd);
  const wrote =
    files.length > 0 ? files.some((dd) => written.has(dd)) : written.has('stdout') || tally.return_codes.length > 1;
  return wrote
    ? undefined
    : `only empty output: no compared case made the COBOL write to ${files.join(' or ') || 'standard output'}. Describe its real inputs under inputs and fields`;
}

/** The verdict on a program. Thin evidence is never a pass. */
export function rule(evidence: Evidence): Ruling {
  const { spec, model, execution, tally, findings } = evidence;
  const { mutants } = execution;
  const { counts, missed, callees } = countBranches(evidence);
  const ruling = (verdict: Ruling['verdict'], reason: string, wantsMore = false): Ruling => ({
    verdict,
    reason,
    cases: { explored: execution.explored, compared: tally.cases },
    branches: counts,
    lanes: tally.lanes,
    mcdc: execution.mcdc,
    mutants: mutants && { total: mutants.total, told_apart: mutants.total - mutants.survivors.length },
    search_ended: execution.stop,
    missed: spec.target ? missed : [],
    callees,
    wantsMore: wantsMore && execution.stop !== 'budget',
  });

  const counted = ['port-defect', ...spec.diverge_on];
  const counting = findings.filter(({ differences }) => counted.includes(differences[0]?.class ?? ''));
  const defects = counting.filter(({ accepted }) => accepted === undefined).length;
  if (defects > 0) return ruling('diverged', plural(defects, 'confirmed defect'));
  const unfinished = whyUnfinished(evidence);
  if (unfinished)
    return ruling(
      execution.baseline.length === 0 && execution.unfinished.every(({ legacy }) => legacy.ending === 'crash')
        ? 'blocked'
        : 'inconclusive',
      unfinished,
    );
  if (!spec.target && spec.require_target)
    return ruling('inconclusive', `no target is configured. Add programs.${spec.name}.target to the configuration`);
  if (!spec.target)
    return ruling('baseline', `no target: ${plural(execution.baseline.length, 'case')} with expected outputs`);
  const thin = whyThin(evidence);
  if (thin) return ruling('inconclusive', thin, thin.startsWith('only empty'));

  const but = counting.length > 0 ? `, but for ${plural(counting.length, 'accepted finding')}` : '';
  const reason_if_gate_met = `no defect in ${plural(tally.cases, 'compared case')}${but}`;
  const below = whyBelowGate(counts, spec.coverage_gate);
  if (!below) return { ...ruling('matched', reason_if_gate_met), reason_if_gate_met };
  const places = [...new Set(missed.map((index) => `${model.branches[index]?.file}:${model.branches[index]?.line}`))];
  const cure = execution.stop === 'budget' ? 'Raise --budget' : 'Give the values that reach them under fields';
  const reason = `${below}. Not compared: ${places.slice(0, 3).join(', ')}${places.length > 3 ? ' and more' : ''}. ${cure}`;
  return { ...ruling('inconclusive', reason, true), reason_if_gate_met };
}
