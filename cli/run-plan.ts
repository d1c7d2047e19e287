import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { KEY_VARIABLE } from '../contracts/black-box.js';
import { WALL_FACTOR } from '../contracts/budget.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { type Results, resultsSchema } from '../contracts/results.js';
import { runPortfolio } from '../orchestrator/run.js';
import type { RunEvent } from '../orchestrator/run-event.js';
import { describeBasis } from '../plan/describe-basis.js';
import type { Plan } from '../plan/plan-run.js';
import { tryToolchain } from '../runners/legacy/try-toolchain.js';
import { prepareIsolation, sweepSandboxes } from '../sandbox/isolation/choose-back-end.js';
import { buildHash } from '../system/build-hash.js';
import { readStored } from '../system/read-stored.js';
import type { Operation } from './options/run-options.js';

/** Time for the builds, a model and running differences again, which the budget does not count. */
const GRACE_MS = 45 * 60_000;
const LONGEST_TIMER_MS = 20 * 86_400_000;

export const AGENT_SCRIPT = fileURLToPath(new URL('../agents/main.js', import.meta.url));

export interface Launch extends Operation {
  readonly out: string;
  readonly key?: string;
  onEvent?(event: RunEvent): void;
}

/** Runs a plan on the bus. There are no results if the run was stopped before it could write them. */
export async function runPlan(
  plan: Plan,
  { key, ...launch }: Launch,
): Promise<{ results?: Results; suspended: boolean }> {
  const { settings } = plan;
  const longestBudget = plan.programs.reduce(
    (most, { spec }) => Math.max(most, (spec as ProgramSpec).budget_ms, (spec as ProgramSpec).proof_budget_ms ?? 0),
    0,
  );
  const { variables, warning } = await prepareIsolation();
  await tryToolchain();
  const { suspended } = await runPortfolio({
    ...launch,
    programs: describeBasis(plan),
    files: plan.files,
    settings,
    warning,
    needs: {
      root: settings.root,
      tools: settings.tools,
      key: key !== undefined,
      isolation: settings.isolation,
      build: buildHash(),
    },
    agentScript: AGENT_SCRIPT,
    taskDeadlineMs: Math.min(LONGEST_TIMER_MS, WALL_FACTOR * longestBudget + GRACE_MS),
    environment: variables,
    secrets: key === undefined ? undefined : { generator: { [KEY_VARIABLE]: key } },
  });
  // The engine may have gone since. Whoever reaches it next sweeps it.
  await sweepSandboxes().catch(() => {});
  return { results: readStored(join(launch.out, 'results.json'), resultsSchema), suspended };
}
