import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { KeptTool } from '../../java/kept-tool.js';
import { nameList } from '../../plan/config/flag-values.js';
import { type LlmOptions, llmAccess } from '../../plan/config/llm-access.js';
import { portfolioFolder, readConfig } from '../../plan/config/read-config.js';
import type { Plan } from '../../plan/plan-run.js';
import { writeReports } from '../../report/write-reports.js';
import { prepareIsolation } from '../../sandbox/isolation/choose-back-end.js';
import { lockRunFolder } from '../../state/run-lock.js';
import { withReadLog } from '../../system/input-files.js';
import { takeSnapshot, withSnapshot } from '../../system/snapshot.js';
import { applyPatches } from '../fix/apply-patches.js';
import { type CurrentRun, currentRun } from '../fix/current-run.js';
import { type FixOutcome, FixRun } from '../fix/fix-run.js';
import { PatchChecker } from '../fix/patch-checker.js';
import type { ReportedProgram } from '../fix/reported-run.js';
import { escapeControls, printable, shownPath } from '../output/terminal.js';
import { planVerify, type VerifyOptions } from './verify.js';

/** The flags of `lockstep fix`. Those that it shares with `verify` default to what the run in `out` had. */
export interface FixOptions
  extends LlmOptions,
    Pick<VerifyOptions, 'config' | 'out' | 'only' | 'budget' | 'proofBudget' | 'jobs' | 'onEvent'> {
  /** Changes the port's sources. Without it, no file outside the run folder is changed. */
  readonly apply?: boolean;
  /** Told what is being done for a program. `onEvent` is told of each verification. */
  onProgress?(program: string, text: string): void;
}

export interface FixResult {
  /** As the command's: 0 if every `diverged` program was mended, and else 4. */
  readonly exitCode: number;
  readonly out: string;
  readonly programs: readonly FixOutcome[];
}

/** A patch may reach programs that the run left out, and the run may have some that are planned only by name. */
async function planAll(root: string, { options, report }: CurrentRun): Promise<Plan> {
  const planOf = async (only?: readonly string[]) =>
    (await withReadLog(() => planVerify(root, { ...options, only }))).plan;
  const whole = await planOf();
  const names = new Set([...whole.programs, ...report.programs].map(({ name }) => name));
  return names.size > whole.programs.length ? planOf([...names]) : whole;
}

async function mendAll(
  root: string,
  run: CurrentRun,
  diverged: readonly ReportedProgram[],
  options: FixOptions,
): Promise<FixOutcome[]> {
  const { out } = run.report;
  const access = llmAccess(options, readConfig(root, run.options.config).config.llm);
  const { programs: planned, files } = await planAll(root, run);
  const parent = mkdtempSync(join(tmpdir(), 'lockstep-'));
  try {
    return await withSnapshot(join(parent, takeSnapshot(files, parent)), async () => {
      const checker = new PatchChecker(root, run, planned);
      const fixing = new FixRun({ root, out, planned, checker, access, progress: options.onProgress ?? (() => {}) });
      const outcomes: FixOutcome[] = [];
      for (const program of diverged) outcomes.push(await fixing.mend(program));
      await writeReports(run.report);
      const applied = options.apply ? await applyPatches(root, checker, fixing.passed) : [];
      return outcomes.map((one) => (one.mended ? { ...one, applied: applied.includes(one.name) } : one));
    });
  } finally {
    await KeptTool.stopAll();
    rmSync(parent, { recursive: true, force: true });
  }
}

/**
 * Leaves a checked patch in the run folder for each `diverged` program that it can mend. It prints nothing. What keeps it
 * from starting is thrown as a `UserError`.
 */
export function fix(folder: string, options: FixOptions = {}): Promise<FixResult> {
  return withSnapshot(undefined, async () => {
    const root = portfolioFolder(folder);
    const out = resolve(options.out ?? join(root, '.lockstep'));
    const names = nameList('--only', options.only, 'A,B');
    const { config, budget, proofBudget, jobs, onEvent } = options;
    const run = await currentRun(root, out, { config, budget, proofBudget, jobs, onEvent }, names);
    const isWanted = ({ name }: ReportedProgram): boolean =>
      names?.some((one) => one.toUpperCase() === name.toUpperCase()) ?? true;
    const diverged = run.report.programs.filter((one) => one.outcome.verdict === 'diverged' && isWanted(one));
    if (diverged.length === 0) return { exitCode: 0, out, programs: [] };
    await prepareIsolation();
    const lock = await lockRunFolder(out);
    const programs = await mendAll(root, run, diverged, options).finally(lock.release);
    const isDone = (one: FixOutcome): boolean => one.mended && (one.applied || !options.apply);
    return { exitCode: programs.every(isDone) ? 0 : 4, out, programs };
  });
}

function describe(outcome: FixOutcome, apply: boolean): string[] {
  const { name } = outcome;
  if (!outcome.mended) return [printable(`${name}: not mended. ${outcome.reason}`)];
  const { patch, diff, verdict, model, applied } = outcome;
  const state = applied ? ', applied' : ', not applied: it does not pass together with the others';
  const heading = `${name}: mended${model ? ` by ${model}` : ''}, and ${verdict} with a new seed. ${shownPath(patch)}${apply ? state : ''}`;
  const lines = diff.trimEnd().split(/\r?\n/);
  return [printable(heading), ...lines.map((line) => `  ${escapeControls(line.replaceAll('\t', '    '))}`.trimEnd())];
}

export async function fixCommand(folder: string, options: FixOptions): Promise<void> {
  const onProgress = (program: string, text: string): void => console.error(printable(`${program}: ${text}`));
  const { exitCode, programs } = await fix(folder, { ...options, onProgress });
  process.exitCode = exitCode;
  for (const line of programs.flatMap((one) => describe(one, options.apply === true))) console.log(line);
  if (programs.length === 0) console.log('No program has diverged, so there is nothing to mend.');
  else if (programs.some((one) => one.mended))
    console.log(
      options.apply
        ? 'Run `lockstep verify` for a report of the mended port.'
        : 'Review each patch, then apply it with `patch -p1` in the portfolio, or with --apply.',
    );
}
