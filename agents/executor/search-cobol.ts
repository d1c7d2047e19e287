import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hashPath, sha256 } from '../../bus/hash.js';
import { describeLegacyEnding } from '../../compare/compare-ending.js';
import { isSameRun } from '../../compare/trial-comparer.js';
import type { Case } from '../../contracts/case.js';
import { type Searched, searchedSchema } from '../../contracts/execution.js';
import type { LegacyRun } from '../../contracts/observation.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { SCHEMA_VERSION } from '../../contracts/schema-version.js';
import { UserError } from '../../contracts/user-error.js';
import { observed } from '../../sandbox/legacy-side.js';
import type { Legacy } from '../../sandbox/sides.js';
import { findTool } from '../../sandbox/toolchain.js';
import { sweepCalendar } from '../../search/calendar-sweep.js';
import { CaseSpace } from '../../search/case-space.js';
import { Explorer, type ValidRun } from '../../search/explorer.js';
import { MutantHunter } from '../../search/hunt-mutants.js';
import { measureMcdc } from '../../search/mcdc.js';
import { Random } from '../../search/random.js';
import { parseStored, writeStored } from '../artifacts.js';
import type { StageContext } from '../handler.js';

/** Shares of the budget. What the search leaves is for the port. */
const [EXPLORING, FAULTS, MUTANTS] = [0.45, 0.05, 0.2];
const MAX_KEPT = 4000;

export interface SearchTask {
  readonly context: StageContext;
  readonly spec: ProgramSpec;
  readonly model: ProgramModel;
  readonly legacy: Legacy;
  readonly seeds: readonly Case[];
  /** More seeds, taken from recordings. */
  readonly recorded: readonly Case[];
  readonly budgetMs: number;
  readonly slowWay?: string;
}

export function deadline(ms: number): () => boolean {
  const end = performance.now() + ms;
  return () => performance.now() > end;
}

/** Checks the probed runs against the real way, and says how the first that disagrees does. */
async function findDisagreement(legacy: Legacy, cover: readonly ValidRun[]): Promise<string | undefined> {
  const certain = cover.filter(({ run }) => !run.doubt);
  const real = await legacy.plain(certain.map(({ input }) => input));
  const other = real.find((run, index) => certain[index] && !isSameRun(certain[index].run, run));
  return other && `a case gave other results when it was run again with no probes (${describeLegacyEnding(other)})`;
}

async function huntMutants(
  { context, spec, model, legacy, budgetMs }: SearchTask,
  space: CaseSpace,
  explorer: Explorer,
): Promise<MutantHunter | undefined> {
  const kept = explorer.corpus.entries().map(({ input }) => input);
  const silent = Buffer.alloc(0);
  const compared = (run: LegacyRun): LegacyRun => (spec.target?.stdout === 'ignore' ? { ...run, stdout: silent } : run);
  try {
    context.progress(`${model.mutants.length} mutants`);
    await legacy.mutated(kept.slice(0, 1), {});
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
  const hunter = new MutantHunter({
    space,
    run: legacy.mutated,
    breed: async (parents) =>
      (await explorer.observe(await explorer.offspring(parents))).valid
        .filter(({ run }) => !run.doubt)
        .map(({ input }) => input),
    differ: (original, mutant) =>
      original.ending === 'abend' ? mutant.ending !== 'abend' : !isSameRun(compared(original), compared(mutant)),
    isLate: deadline(MUTANTS * budgetMs),
  });
  await hunter.run(kept);
  return hunter;
}

async function search(task: SearchTask): Promise<Searched> {
  const { context, spec, model, legacy, seeds, recorded, budgetMs } = task;
  const started = performance.now();
  const space = new CaseSpace(model, spec, new Random(spec.seed, `search ${context.round}`));
  const explorer = new Explorer(
    space,
    legacy.probed,
    deadline((spec.target ? EXPLORING : 1 - FAULTS - MUTANTS) * budgetMs),
  );
  const stop = await explorer.explore([...seeds, ...recorded], () =>
    context.progress(`${explorer.explored} cases, ${explorer.covered.size}/${model.branches.length} branches`),
  );
  await explorer.injectFaults(deadline(FAULTS * budgetMs));
  const { valid: cover } = await explorer.observe(explorer.corpus.cover().map(({ input }) => input));
  const unrepeatable = await findDisagreement(legacy, cover);
  if (unrepeatable && !legacy.realFiles) {
    legacy.realFiles = true;
    return search({
      ...task,
      seeds: [...cover.map(({ input }) => input), ...seeds],
      slowWay: `with files in memory, ${unrepeatable}`,
    });
  }

  const hunter = cover.length > 0 && !legacy.realFiles ? await huntMutants(task, space, explorer) : undefined;
  const stored = ({ input, run }: ValidRun) => ({ input, legacy: observed(run) });
  const entries = explorer.corpus.entries();
  const swept = legacy.realFiles ? [] : await sweepCalendar(space, explorer, entries);
  const found = entries.map(({ input }) => input);
  // A port with a database gets through few cases, and the calendar must not crowd out the boundaries.
  const kept = new Set([
    ...(hunter?.killers ?? []),
    ...(model.database ? found.slice(0, 300) : []),
    ...swept,
    ...found,
  ]);
  return {
    schema_version: SCHEMA_VERSION,
    explored: explorer.explored,
    spent_ms: Math.round(performance.now() - started),
    stop,
    covered: [...explorer.covered],
    timeline: explorer.timeline,
    refuted: explorer.refuted,
    mcdc: hunter && measureMcdc(model.decisions, hunter.decisions),
    mutants: hunter && {
      total: model.mutants.length,
      survivors: model.mutants.filter((_, mutant) => hunter.survivors.has(mutant)),
    },
    slow_way: task.slowWay,
    unrepeatable,
    unfinished: [...explorer.unfinished.values()].map(stored),
    baseline: cover.map(stored),
    kept: [...kept].slice(0, MAX_KEPT),
  };
}

/** The search of the COBOL, which is not repeated while all that it depends on stays the same. */
export async function searchCobol(task: SearchTask): Promise<Searched> {
  const { context, spec, slowWay } = task;
  const { seed, parm, dialect, clock, limits, budget_ms, target } = spec;
  const artifacts = ['model', 'sources', 'seeds'].map((name) => hashPath(context.inputs[name] ?? ''));
  const settings = [
    seed,
    parm,
    dialect,
    clock,
    limits,
    budget_ms,
    target && target.stdout === 'ignore',
    slowWay,
    context.round,
    task.recorded,
  ];
  const path = join(
    context.out,
    'cache',
    'search',
    `${sha256(JSON.stringify([artifacts, settings, findTool('cobc')])).slice(0, 24)}.json.gz`,
  );
  try {
    if (existsSync(path)) return parseStored(path, searchedSchema);
  } catch {
    // A damaged cache is only made again.
  }
  const searched = await search(task);
  mkdirSync(dirname(path), { recursive: true });
  writeStored(path, searchedSchema, searched);
  return searched;
}
