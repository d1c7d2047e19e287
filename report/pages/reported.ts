import type { Finding, Judgement } from '../../contracts/evidence.js';
import type { Execution, Tally } from '../../contracts/execution.js';
import type { ReportContext } from '../../contracts/handler.js';
import type { Patch } from '../../contracts/patch.js';
import type { JavaMethod, PortSide } from '../../contracts/port-side.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import { type ProgramSpec, programSpecSchema } from '../../contracts/program-spec.js';
import type { Proof } from '../../contracts/proof.js';
import { english } from '../../contracts/reason.js';
import type { RecordedRun } from '../../contracts/recorded-runs.js';
import type { ListedFinding, ProgramResult } from '../../contracts/results.js';
import type { FindingLedger } from '../../findings/finding-ledger.js';
import { likelyMethod } from '../../findings/likely-method.js';
import { proofResult, standingProof } from '../../findings/standing-proof.js';
import { decideVerdict } from '../../findings/verdict/decide-verdict.js';
import type { Experience } from '../../search/strategies/strategy-registry.js';
import { findArtifact } from '../../state/artifacts.js';
import type { BlackBoxNotes } from './black-box-result.js';
import { blackBoxOf } from './black-box-result.js';

export interface ShownFinding {
  readonly listed: ListedFinding;
  readonly finding: Finding;
  readonly method?: JavaMethod;
}

/** All that is known of a program that was judged. It is large, so the reporter holds one at a time. */
export interface Judged {
  readonly spec: ProgramSpec;
  readonly model: ProgramModel;
  readonly judgement: Judgement;
  readonly execution: Execution;
  readonly tally: Tally;
  /** Whether any port was run. In a job, the targets are those of its steps. */
  readonly hasPort: boolean;
  readonly port?: PortSide;
  /** What `lockstep fix` has left for the port as it is now. */
  readonly patch?: Patch;
  readonly proof?: Proof;
  readonly recordings: readonly RecordedRun[];
  readonly findings: readonly ShownFinding[];
}

export interface Reported {
  readonly result: ProgramResult;
  readonly isJob: boolean;
  readonly spec?: ProgramSpec;
  readonly judged?: Judged;
  readonly blackBoxNotes?: BlackBoxNotes;
  readonly experience?: Experience;
}

/** Reads a program's artifacts, and has the ledger give its findings their ids. */
export function gather(
  program: ReportContext['programs'][number],
  ledger: FindingLedger,
  matched: ReadonlySet<string>,
  patch?: Patch,
): Reported {
  const spec = programSpecSchema.safeParse(program.spec).data;
  const blackBox = spec && blackBoxOf(program, spec);
  const result = {
    name: spec?.job?.jcl.name ?? program.name,
    ...program.outcome,
    findings: [],
    proof: spec?.target && proofResult(standingProof(undefined, [])),
    black_box: blackBox?.result,
  };
  const reported = {
    result,
    isJob: spec?.job !== undefined,
    spec,
    blackBoxNotes: blackBox?.notes,
    experience: blackBox?.experience,
  };
  // A program that was stopped in a later round has the judgement of an earlier one, which its outcome does not rest on.
  const judgement = program.outcome.cases.explored > 0 ? findArtifact(program, 'judgement') : undefined;
  const [model, execution] = judgement ? [findArtifact(program, 'model'), findArtifact(program, 'execution')] : [];
  if (!spec || !judgement || !model || !execution) return reported;

  const port = findArtifact(program, 'port');
  const settled = ledger.settle(program.name, judgement, { model, spec }, program.trace_id);
  const findings = settled.findings.map(({ listed, finding }) => {
    const method = likelyMethod(port, finding);
    return { listed: { ...listed, method: method?.name }, finding, method };
  });
  const tally = findArtifact(program, 'comparison')?.tally ?? execution.tally;
  const recordings = findArtifact(program, 'recordings')?.runs ?? [];
  const hasPort = spec.target !== undefined || tally.cases > 0;
  const proof = hasPort ? standingProof(findArtifact(program, 'proof'), judgement.findings) : undefined;
  const evidence = { ...judgement, spec, model, execution, tally, inconclusiveReason: judgement.inconclusive_reason };
  return {
    ...reported,
    result: {
      ...result,
      ...decideVerdict(evidence, matched).outcome,
      findings: findings.map(({ listed }) => listed),
      proof: proof && proofResult(proof),
      fixed: settled.fixed.length > 0 ? settled.fixed.map(({ listed }) => listed) : undefined,
      reached: execution.reached?.length ? execution.reached.map(({ id }) => id) : undefined,
      warnings: judgement.warnings.length > 0 ? judgement.warnings.map(english) : undefined,
    },
    judged: { spec, model, judgement, execution, tally, hasPort, port, patch, proof, recordings, findings },
  };
}
