import { stepTrialOf } from '../../compare/step-trial.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { Finding } from '../../contracts/evidence.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { caseOfStep, type ProgramCase } from './program-case.js';

/** The least that must run for a finding to show: in a job, the one program in which the sides part. */
export interface FindingScope extends ProgramCase {
  /** Absent for a finding in the COBOL alone. */
  readonly target?: TargetConfig;
  /** Which of a job's parts it is. */
  readonly part?: number;
  readonly sqlReplies?: Buffer;
  /** What a script cannot supply without Lockstep. */
  readonly needs?: 'database' | 'job' | 'recording' | 'earlier-cases';
}

function needsOf({ recording, target, sql_replies }: Finding, { model, spec }: ProgramCase): FindingScope['needs'] {
  if (recording !== undefined) return 'recording';
  if (target?.after_others) return 'earlier-cases';
  if (model.job) return spec.job?.whole && target ? undefined : 'job';
  return model.database && !sql_replies ? 'database' : undefined;
}

export function scopeOf(finding: Finding, model: ProgramModel, spec: ProgramSpec): FindingScope {
  const { input, legacy, target, other_fills = [], differences } = finding;
  const [first] = differences;
  // What a run excuses must not be excused in the very finding that reports it.
  const runsWithOtherInitialBytes = first?.class === 'legacy-uncertain' ? [] : other_fills;
  const whole = { model, spec, input, legacy, runsWithOtherInitialBytes, isStrict: first?.class === 'representation' };
  const step = first && target && stepTrialOf(model, { input, legacy, other_fills, target }, first)?.step;
  const own = (step !== undefined && caseOfStep(whole, step)) || whole;
  return {
    ...own,
    target: target && own.spec.target,
    part: model.job?.steps[step ?? -1]?.part,
    sqlReplies: finding.sql_replies,
    replyPaths: target?.replies?.paths,
    needs: needsOf(finding, own),
  };
}
