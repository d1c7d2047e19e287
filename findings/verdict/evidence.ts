import type { Discarded, Finding } from '../../contracts/evidence.js';
import type { Execution, Tally } from '../../contracts/execution.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import type { Reason } from '../../contracts/reason.js';

/** All that a verdict rests on. */
export interface Evidence {
  readonly spec: Pick<
    ProgramSpec,
    'target' | 'require_target' | 'coverage_gate' | 'diverge_on' | 'name' | 'waived' | 'job' | 'compare'
  >;
  readonly model: Pick<
    ProgramModel,
    'branches' | 'files' | 'calls' | 'name' | 'charset' | 'mutants' | 'dialect' | 'writes' | 'job'
  >;
  readonly execution: Pick<
    Execution,
    | 'explored'
    | 'covered'
    | 'reached'
    | 'baseline'
    | 'unfinished'
    | 'stop'
    | 'cut_short'
    | 'unfit'
    | 'refuted'
    | 'mcdc'
    | 'mutants'
  >;
  readonly tally: Tally;
  readonly findings: readonly Finding[];
  readonly discarded: readonly Discarded[];
  /** What the judge has seen, beside the findings, that keeps the port from passing. */
  readonly inconclusiveReason?: Reason;
}
