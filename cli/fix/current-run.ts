import { join, resolve } from 'node:path';
import { CommandError } from '../../contracts/command-error.js';
import type { ReportContext } from '../../contracts/handler.js';
import { SESSION_METADATA, type SessionMetadata, sessionMetadataSchema } from '../../contracts/session-metadata.js';
import { damagedArtifact, latestArtifacts } from '../../orchestrator/program-folder.js';
import { checkFormat, loadState } from '../../state/load-state.js';
import { hashPath } from '../../system/hash.js';
import { readStored } from '../../system/read-stored.js';
import { type VerifyOptions, verify } from '../commands/verify.js';
import { reportedRun } from './reported-run.js';

export interface CurrentRun {
  readonly report: ReportContext;
  /** The options that repeat it, with no language model. */
  readonly options: VerifyOptions & { readonly seed: number };
}

/** A portfolio that has moved has its configuration in the same place within it. */
function optionsOf(metadata: SessionMetadata | undefined, root: string): VerifyOptions {
  if (!metadata) return {};
  const { seed, budget_ms, proof_budget_ms, config, lang, options } = metadata;
  return {
    seed,
    lang,
    budget: budget_ms === undefined ? undefined : `${budget_ms}ms`,
    proofBudget: proof_budget_ms === undefined ? undefined : `${proof_budget_ms}ms`,
    config: config?.startsWith(join(metadata.root, '/')) ? root + config.slice(metadata.root.length) : config,
    only: options?.only,
    rules: options?.rules,
    requireTarget: options?.require_target,
  };
}

function isCurrent(metadata: SessionMetadata, report: ReportContext, root: string): boolean {
  const { programs } = loadState(report.out);
  const isIntact = report.programs.every(({ name, inputs }) => {
    const state = programs.get(name);
    const artifacts = state ? Object.fromEntries(latestArtifacts(state)) : {};
    const isSame = Object.entries(inputs).every(
      ([input, path]) => join(report.out, artifacts[input]?.path ?? '') === path,
    );
    return isSame && !damagedArtifact(report.out, artifacts);
  });
  const isUnchanged = Object.entries(metadata.inputs).every(([file, hash]) => hashPath(resolve(root, file)) === hash);
  return metadata.root === root && isIntact && isUnchanged;
}

/** The run in `out`. If there is none, or a file has changed since, the portfolio is verified first. */
export async function currentRun(
  root: string,
  out: string,
  given: VerifyOptions,
  names?: readonly string[],
): Promise<CurrentRun> {
  checkFormat(out);
  const metadata = readStored(join(out, SESSION_METADATA), sessionMetadataSchema);
  const stored = optionsOf(metadata, root);
  const stated = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const options = { ...stored, ...stated, out, seed: metadata?.seed ?? 1, apiKey: '' };
  const earlier = reportedRun(out);
  const hasAll = names?.every((name) => earlier?.programs.some((one) => one.name.toUpperCase() === name.toUpperCase()));
  const hasConfig = given.config === undefined || resolve(given.config) === stored.config;
  if (metadata && earlier && hasAll !== false && hasConfig && isCurrent(metadata, earlier, root))
    return { report: earlier, options };
  const { results } = await verify(root, { ...options, only: names ?? stored.only });
  const report = results && reportedRun(out);
  if (!report) throw new CommandError('the verification was stopped before it could report. Run the command again');
  return { report, options };
}
