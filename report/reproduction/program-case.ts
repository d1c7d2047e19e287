import { settingsOfPart } from '../../compare/job-comparer.js';
import type { Case } from '../../contracts/case.js';
import type { Execution } from '../../contracts/execution.js';
import type { PortShapes } from '../../contracts/mapping-config.js';
import type { LegacyRun } from '../../contracts/observation.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { specOfStep } from '../../jcl/model/step-spec.js';

/** A case with what the COBOL made of it: all that is needed to hold a port to it. */
export interface ProgramCase {
  readonly model: ProgramModel;
  readonly spec: ProgramSpec;
  readonly input: Case;
  readonly legacy: LegacyRun;
  /** The COBOL again, with other bytes in the storage that it never sets. The port may agree with any of them. */
  readonly runsWithOtherInitialBytes: readonly LegacyRun[];
  /** Whether even the spelling of a sign is held against the port. */
  readonly isStrict?: boolean;
  /** How the port has named the fields of the files that it keeps in another form. */
  readonly portShapes?: PortShapes;
  readonly portSchemas?: Execution['port_schemas'];
  /** Where the replies of a subprogram's service were seen to have each field. */
  readonly replyPaths?: Readonly<Record<string, string>>;
}

/** One step's share of a job's case, under the job's compare rules too. Undefined unless the step ran a COBOL program. */
export function caseOfStep(whole: ProgramCase, step: number): ProgramCase | undefined {
  const { job } = whole.model;
  const part = job?.steps[step]?.part ?? -1;
  const model = job?.parts[part]?.model;
  const { input, run } = whole.legacy.steps?.[step] ?? {};
  if (!job || !model || !input || !run) return undefined;
  const { rules } = settingsOfPart(whole.spec, job, part, {});
  return {
    model,
    spec: {
      ...specOfStep(whole.spec, whole.model, step),
      // What other jobs do with the program's files does not hold in this one.
      ...(job.kind === 'job' && { from_jobs: undefined }),
      compare: rules.map(({ rule }) => rule),
    },
    input: { ...input, invalid: whole.input.invalid },
    legacy: run,
    runsWithOtherInitialBytes: whole.runsWithOtherInitialBytes.flatMap(({ steps }) => steps?.[step]?.run ?? []),
    isStrict: whole.isStrict,
    portShapes: whole.portShapes,
    portSchemas: whole.portSchemas,
  };
}
