import { z } from 'zod';
import type { Case } from '../contracts/case.js';
import type { TargetConfig } from '../contracts/config.js';
import type { StageContext } from '../contracts/handler.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { programSpecSchema } from '../contracts/program-spec.js';
import type { Reason } from '../contracts/reason.js';
import { specOfStep } from '../jcl/model/step-spec.js';
import { wantedIsolation } from '../sandbox/isolation/choose-back-end.js';
import { buildHash } from '../system/build-hash.js';
import { hashPath } from '../system/hash.js';
import { findTool } from '../system/toolchain.js';

/** All of a target that the search of the COBOL looks at. */
type SearchedTarget = Pick<TargetConfig, 'stdout' | 'abend_outputs' | 'zone'>;

const SETTINGS = {
  seed: true,
  parm: true,
  dialect: true,
  clock: true,
  other_clocks: true,
  charset: true,
  signs: true,
  text_without: true,
  limits: true,
  budget_ms: true,
  from_jobs: true,
  test_data: true,
} as const;
const settingsSchema = z.object(programSpecSchema.pick(SETTINGS).shape);

/** All that the search of the COBOL is given, and so all that its key hashes. A change to the port is not in it. */
export interface SearchInput {
  readonly spec: z.infer<typeof settingsSchema> & {
    readonly target?: SearchedTarget;
    readonly stepTargets?: readonly (SearchedTarget | undefined)[];
  };
  readonly round: number;
  /** Seeds that were taken from recordings. */
  readonly recorded: readonly Case[];
  readonly fallbackReason?: Reason;
  /** The hashes of the model, the sources and the seeds, and the tools that run them. */
  readonly basis: unknown;
}

function searchedOf({ target }: ProgramSpec): SearchedTarget | undefined {
  if (!target) return undefined;
  const { stdout, abend_outputs, zone } = target;
  return { stdout: stdout === 'ignore' ? stdout : undefined, abend_outputs, zone };
}

export function searchInputOf(
  { inputs, round }: Pick<StageContext, 'inputs' | 'round'>,
  spec: ProgramSpec,
  model: ProgramModel,
  rest: Pick<SearchInput, 'recorded' | 'fallbackReason'>,
): SearchInput {
  const artifacts = ['model', 'sources', 'seeds'].map((name) => hashPath(inputs[name] ?? ''));
  const stepTargets = model.job?.steps.map((_, step) => searchedOf(specOfStep(spec, model, step)));
  return {
    spec: { ...settingsSchema.parse(spec), target: searchedOf(spec), stepTargets },
    round,
    ...rest,
    basis: [artifacts, buildHash(), wantedIsolation(), findTool('cobc')],
  };
}
