import { join, resolve, sep } from 'node:path';
import { CommandError } from '../../contracts/command-error.js';
import { english } from '../../contracts/reason.js';
import type { Results } from '../../contracts/results.js';
import { duration, nameList, proofBudget, wholeNumber } from '../../plan/config/flag-values.js';
import { type LlmOptions, llmAccess } from '../../plan/config/llm-access.js';
import { portfolioFolder, readConfig } from '../../plan/config/read-config.js';
import { describeParts } from '../../plan/describe-parts.js';
import { findDesigns } from '../../plan/find-designs.js';
import { openPortfolio } from '../../plan/open-portfolio.js';
import { type Plan, Planner, type RunRequest } from '../../plan/plan-run.js';
import { rankPrograms } from '../../plan/rank-programs.js';
import { describeLlmUse, RULES_ALONE } from '../../report/text/black-box-words.js';
import { readRuleBook } from '../../rules/rule-book.js';
import { readRegistry } from '../../search/strategies/strategy-registry.js';
import { withReadLog } from '../../system/input-files.js';
import { exitCode } from '../exit-code.js';
import { type OperatingOptions, readOperation } from '../options/run-options.js';
import { createProgress, printResults } from '../output/progress.js';
import { printable, shownPath, warn } from '../output/terminal.js';
import { type Launch, runPlan } from '../run-plan.js';

/** The flags of `lockstep verify`, with the same defaults. */
export interface VerifyOptions extends LlmOptions, OperatingOptions, Pick<Launch, 'onEvent'> {
  readonly config?: string;
  readonly out?: string;
  readonly only?: string | readonly string[];
  readonly seed?: number | string;
  /** Processor time for one program, such as `30s`. */
  readonly budget?: string;
  /** The same for its proof. `0` turns proofs off. */
  readonly proofBudget?: string;
  readonly requireTarget?: boolean;
  readonly rules?: string;
  readonly registry?: string;
  /** Of `report.html`: `en` or `ja`. */
  readonly lang?: string;
}

export interface VerifyResult {
  /** As the command's. */
  readonly exitCode: number;
  readonly out: string;
  /** The content of `results.json`. Absent if the run was stopped before it could report. */
  readonly results?: Results;
}

export async function planVerify(folder: string, options: VerifyOptions): Promise<{ plan: Plan; launch: Launch }> {
  const root = portfolioFolder(folder);
  const out = resolve(options.out ?? join(root, '.lockstep'));
  if (`${root}${sep}`.startsWith(`${out}${sep}`))
    throw new CommandError(`--out is ${options.out}, which holds the portfolio. Give a folder of its own`);
  const only = nameList('--only', options.only, 'A,B');
  const seed = wholeNumber('--seed', options.seed ?? 1, 0);
  const budgetMs = options.budget === undefined ? undefined : duration(options.budget);
  const operation = readOperation(options);
  const { lang = 'en' } = options;
  if (lang !== 'en' && lang !== 'ja') throw new CommandError(`--lang is ${lang}. Give en or ja`);
  const file = readConfig(root, options.config);
  const access = llmAccess(options, file.config.llm);
  const rules = options.rules === undefined ? undefined : resolve(options.rules);
  const registry = access && resolve(options.registry ?? join(out, 'strategies.json'));
  // A fault in either would otherwise block every program, one by one.
  if (rules) readRuleBook(rules);
  if (registry) readRegistry(registry);

  const portfolio = openPortfolio(root, file, out);
  const documentsOf = await findDesigns(portfolio, file, root, out);
  const requireTarget = options.requireTarget === true;
  const request: RunRequest = {
    root,
    out,
    only,
    seed,
    budgetMs,
    proofBudgetMs: proofBudget(options.proofBudget),
    requireTarget,
    documentsOf,
    rules,
    registry,
    llm: access?.settings,
    reported: { lang, options: { only, require_target: requireTarget, rules, jobs: operation.jobs } },
  };
  const plan = new Planner(portfolio, file, request).plan();
  const settings = { ...plan.settings, parts: describeParts(plan) };
  return {
    plan: { ...plan, programs: rankPrograms(plan.programs, file.config), settings },
    launch: { ...operation, out, key: access?.key, onEvent: options.onEvent },
  };
}

/** Verifies the portfolio in `folder`. What keeps the run from starting is thrown as a `UserError`. */
export async function verify(folder: string, options: VerifyOptions = {}): Promise<VerifyResult> {
  const { plan, launch } = await withReadLog(() => planVerify(folder, options));
  const { results, suspended } = await runPlan(plan, launch);
  return { exitCode: results ? exitCode(results, suspended) : 5, out: launch.out, results };
}

/** Programs share documents and a service, so what several of them say is said once. */
function printBlackBox({ programs }: Results): void {
  const reports = programs.flatMap(({ name, black_box }) => (black_box ? [{ name, ...black_box }] : []));
  for (const warning of new Set(reports.flatMap(({ warnings }) => warnings))) warn(warning);
  const lines = reports.flatMap((report) => [
    report.model === null ? english(RULES_ALONE) : `${report.name}: ${english(describeLlmUse(report))}`,
    ...(report.failure ? [`The black-box step failed: ${report.failure}`] : []),
  ]);
  for (const line of new Set(lines)) console.log(printable(line));
}

export async function verifyCommand(folder: string, options: VerifyOptions): Promise<void> {
  const progress = createProgress(process.stdout);
  const {
    exitCode: code,
    out,
    results,
  } = await verify(folder, { ...options, onEvent: progress.onEvent }).finally(progress.close);
  process.exitCode = code;
  if (!results) return;
  printBlackBox(results);
  printResults(process.stdout, results);
  console.log(`Results: ${printable(join(shownPath(out), 'summary.md'))}`);
}
