import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve, sep } from 'node:path';
import { CommandError } from '../contracts/command-error.js';
import type { StageContext } from '../contracts/handler.js';
import type { PlannedProgram } from '../contracts/plan.js';
import { type ProgramSpec, programSpecSchema } from '../contracts/program-spec.js';
import { english } from '../contracts/reason.js';
import { SESSION_METADATA, sessionMetadataSchema } from '../contracts/session-metadata.js';
import { readConfig } from '../plan/config/read-config.js';
import { findDesigns } from '../plan/find-designs.js';
import { openPortfolio } from '../plan/open-portfolio.js';
import { type Plan, Planner } from '../plan/plan-run.js';
import { checkFormat } from '../state/load-state.js';
import { withReadLog } from '../system/input-files.js';
import { readStored } from '../system/read-stored.js';
import { takeSnapshot, useSnapshot } from '../system/snapshot.js';

/** A run folder that has been reported, and its portfolio as that is now. */
export class ReopenedRun {
  readonly out: string;
  readonly metadata;

  constructor(given: string) {
    this.out = resolve(given);
    const isThere = existsSync(join(this.out, SESSION_METADATA));
    if (isThere) checkFormat(this.out);
    const metadata = isThere ? readStored(join(this.out, SESSION_METADATA), sessionMetadataSchema) : undefined;
    if (!metadata) throw new CommandError(`there is no report in ${this.out}. Give the --out of a \`lockstep verify\``);
    this.metadata = metadata;
  }

  /** A run folder that lay in its portfolio has moved with it, unless nothing of the portfolio is there. */
  private located(path: string): string {
    const { out, root, inputs } = this.metadata;
    const moved = resolve(this.out, relative(out, root));
    const hasMoved = out.startsWith(root + sep) && Object.keys(inputs).some((file) => existsSync(join(moved, file)));
    return hasMoved && `${path}${sep}`.startsWith(root + sep) ? join(moved, relative(root, path)) : path;
  }

  /** The plan that a run would have now. Without names, of the programs and jobs that the run was asked for. */
  planNow(only: readonly string[] | undefined = this.metadata.options?.only): Promise<Plan> {
    const root = this.located(this.metadata.root);
    if (!existsSync(root))
      throw new CommandError(`the portfolio is no longer at ${root}. Run \`lockstep verify\` where it is now`);
    return withReadLog(() => this.planAt(root, only));
  }

  /** The programs of that plan. This process then reads their files as they are now. */
  async plan(only?: readonly string[]): Promise<PlannedProgram[]> {
    const { programs, files } = await this.planNow(only);
    // The builds go into the run's cache, so they too must be made from the bytes that their keys hash.
    const parent = mkdtempSync(join(tmpdir(), 'lockstep-'));
    process.once('exit', () => rmSync(parent, { recursive: true, force: true }));
    useSnapshot(join(parent, takeSnapshot(files, parent)));
    return programs;
  }

  private async planAt(root: string, only: readonly string[] | undefined): Promise<Plan> {
    const { out, metadata } = this;
    const file = readConfig(root, metadata.config && this.located(metadata.config));
    const portfolio = openPortfolio(root, file, out);
    const documentsOf = await findDesigns(portfolio, file, root, out);
    const { seed, budget_ms: budgetMs, options } = metadata;
    const request = { root, out, only, seed, budgetMs, requireTarget: false, documentsOf, rules: options?.rules };
    return new Planner(portfolio, file, { ...request, reported: { options } }).plan();
  }

  withContext<T>(planned: PlannedProgram, work: (context: StageContext, spec: ProgramSpec) => Promise<T>): Promise<T> {
    return withStageContext(this.out, planned, work);
  }
}

/** Gives work a stage's folder that is outside the run folder, and removes it afterwards. */
export async function withStageContext<T>(
  out: string,
  { name, spec, blocked }: PlannedProgram,
  work: (context: StageContext, spec: ProgramSpec) => Promise<T>,
): Promise<T> {
  if (blocked) throw new CommandError(`${name} cannot be run: ${english(blocked)}`);
  const dir = mkdtempSync(join(tmpdir(), 'lockstep-'));
  try {
    const context = { out, program: name, spec, round: 1, dir, inputs: {}, progress: () => {} };
    return await work(context, programSpecSchema.parse(spec));
  } finally {
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}
