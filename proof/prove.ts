// The stage: builds both sides, and proves or refutes within the proof's budget.
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TrialComparer } from '../compare/trial-comparer.js';
import type { Case } from '../contracts/case.js';
import type { TargetConfig } from '../contracts/config.js';
import type { Fallbacks } from '../contracts/execution.js';
import type { StageContext } from '../contracts/handler.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { type Proof, type ProofProgress, proofProgressSchema } from '../contracts/proof.js';
import { buildPort } from '../runners/port/build-port.js';
import { CaseSpace } from '../search/case-space.js';
import { Random } from '../search/random.js';
import { parseStored, writeStored } from '../state/artifacts.js';
import { sha256 } from '../system/hash.js';
import { fullVersion } from '../system/version.js';
import { withSides } from '../trials/both-sides.js';
import { Stopwatch } from '../trials/stopwatch.js';
import { openModels } from './open-models.js';
import { reasonOfStop } from './path-runner.js';
import { Prover } from './prover.js';
import { Replayer } from './replay.js';
import { Solver } from './solver/solver.js';
import { Stop } from './terms/stop.js';
import { forgetTerms } from './terms/term.js';

export interface ProofTask {
  readonly spec: ProgramSpec;
  readonly target: TargetConfig;
  readonly model: ProgramModel;
  /** The search's kept cases. */
  readonly kept: readonly Case[];
  readonly fallbacks: Fallbacks;
}

/** The bounds that have closed are kept under a hash of all that they rest on, which no budget is a part of. */
function progressPath({ out, inputs }: StageContext, { spec, model }: ProofTask): string {
  const basis = { ...spec, budget_ms: undefined, proof_budget_ms: undefined };
  const sources = inputs.sources && sha256(readFileSync(inputs.sources));
  return join(
    out,
    'cache',
    'proof',
    `${sha256(JSON.stringify([fullVersion(), basis, model, sources])).slice(0, 24)}.json`,
  );
}

function readProgress(path: string): ProofProgress | undefined {
  try {
    return existsSync(path) ? parseStored('proved', path, proofProgressSchema) : undefined;
  } catch {
    // A cache that is damaged is made again.
    return undefined;
  }
}

export function prove(context: StageContext, task: ProofTask): Promise<Proof> {
  const { spec, target, model, kept } = task;
  return withSides(context, spec, model, task.fallbacks, async ({ legacy, port }) => {
    if (!port) throw new Error('A proof was asked of a program with no port');
    const launch = await buildPort(spec, target, context.out, join(context.out, 'cache'));
    const space = new CaseSpace(model, spec, new Random(spec.seed, 'proof'));
    // Starting the hosts is no proving.
    await Promise.all([legacy.probed(kept.slice(0, 1), {}), port.run(kept.slice(0, 1))]);
    const stopwatch = new Stopwatch();
    const used = (): number => stopwatch.spentMs / (spec.proof_budget_ms ?? 0);
    const solver = new Solver(spec.seed, () => used() >= 1);
    const path = progressPath(context, task);
    const save = (progress: ProofProgress): void => {
      mkdirSync(dirname(path), { recursive: true });
      writeStored('proved', path, proofProgressSchema, progress);
    };
    try {
      const replayer = new Replayer({ legacy, port, space, kept, comparer: new TrialComparer(model, spec, target) });
      const models = openModels(spec, target, space, launch, solver);
      const proof = await new Prover(
        models,
        replayer,
        { used, report: context.progress, save },
        readProgress(path),
      ).run(kept);
      if (proof.status !== 'proved') rmSync(path, { force: true });
      return proof;
    } catch (error) {
      if (error instanceof Stop) return { status: 'open', why: reasonOfStop(error), paths: 0 };
      throw error;
    } finally {
      solver.z3.close();
      forgetTerms();
    }
  });
}
