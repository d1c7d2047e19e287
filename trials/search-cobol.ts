import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeLegacyEnding } from '../compare/compare-ending.js';
import { isSameRun, mutantJudge } from '../compare/same-run.js';
import { type Case, recordCount } from '../contracts/case.js';
import { type Searched, searchedSchema } from '../contracts/execution.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import { UserError } from '../contracts/user-error.js';
import { observed } from '../runners/legacy/legacy-side.js';
import type { Legacy } from '../runners/sides.js';
import { sweepCalendar } from '../search/calendar-sweep.js';
import { CaseSpace } from '../search/case-space.js';
import type { Entry } from '../search/corpus.js';
import { dateEdges } from '../search/date-edges.js';
import { Explorer, type ValidRun } from '../search/explorer.js';
import { inOtherFileStates, withFilesAbsent } from '../search/file-states.js';
import { EFFORTS, MutantHunter } from '../search/hunt-mutants.js';
import { measureMcdc } from '../search/mcdc.js';
import { withDatesMoved } from '../search/move-dates.js';
import { Random } from '../search/random.js';
import { reachedEntries } from '../search/reached-entries.js';
import { dateShifts } from '../search/shift-dates.js';
import { smallestTakers } from '../search/smallest-takers.js';
import { sweepEmptyParts } from '../search/text/empty-parts.js';
import { sweepNearTexts } from '../search/text/near-texts.js';
import { parseStored, writeStored } from '../state/artifacts.js';
import { sha256 } from '../system/hash.js';
import type { SearchInput } from './search-input.js';
import { Stopwatch } from './stopwatch.js';

/**
 * The share of the budget that may be spent by the end of each step, so that each gets what those before it left. A
 * search that is still gaining may go on for longer. The rest is for the port.
 */
const SPENT_BY = {
  withPort: { search: 0.4, gainingSearch: 0.6, mutants: 0.85 },
  alone: { search: 0.75, gainingSearch: 0.75, mutants: 1 },
};
/** Shares that a step gets however long those before it took. */
const FOR_FAULTS = { batch: 0.05, online: 0.15 };
const FOR_GATES = 0.1;
const LEAST_FOR_MUTANTS = 0.3;
const FOR_CALENDAR = 0.1;
const FOR_TOTALS = 0.05;
const MAX_KEPT = { cases: 5500, bytes: 8_000_000 };
const MAX_MOVED_RECORDS = 24;
/** This many of the richest cases kill most mutants, and so are tried first. */
const BEFORE_BOUNDARIES = 40;
const SEEDS_A_CLOCK = 4;

export interface SearchTask {
  readonly input: SearchInput;
  /** These two are what `input` has the hashes of. */
  readonly model: ProgramModel;
  readonly seeds: readonly Case[];
  readonly legacy: Legacy;
  /** What the earlier rounds have left of the budget. */
  readonly budgetMs: number;
  readonly progress: (text: string) => void;
}

/** Checks the probed runs against runs with no probes, and says how the first that disagrees does. */
async function findDisagreement(legacy: Legacy, cover: readonly ValidRun[]): Promise<Reason | undefined> {
  const certain = cover.filter(({ run }) => !run.doubt);
  const real = await legacy.runInFreshProcess(certain.map(({ input }) => input));
  const other = real.find((run, index) => certain[index] && !isSameRun(certain[index].run, run));
  return other && reason('probes-change-cobol', { ending: describeLegacyEnding(other) });
}

async function huntMutants(
  { input: { spec }, model, legacy, budgetMs, progress }: SearchTask,
  space: CaseSpace,
  explorer: Explorer,
  stopwatch: Stopwatch,
): Promise<{ hunter: MutantHunter; isWhole: boolean } | undefined> {
  const found = explorer.corpus.entries().map(({ input }) => input);
  const kept = [...new Set([...found.slice(0, BEFORE_BOUNDARIES), ...explorer.boundaries.cases, ...found])];
  try {
    progress(`${model.mutants.length} mutants`);
    await stopwatch.uncounted(() => legacy.mutated(kept.slice(0, 1), {}));
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
  const { mutants: share } = SPENT_BY[spec.target ? 'withPort' : 'alone'];
  const hosted = model.database ? EFFORTS.database : EFFORTS.hosted;
  const hunter = new MutantHunter({
    space,
    run: legacy.mutated,
    breed: async (parents) =>
      (await explorer.observe(await explorer.offspring(parents))).valid
        .filter(({ run }) => !run.doubt)
        .map(({ input }) => input),
    differ: mutantJudge(model, spec),
    isLate: stopwatch.past(Math.max(share * budgetMs, stopwatch.spentMs + LEAST_FOR_MUTANTS * budgetMs)),
    effort: legacy.runMode === 'process' ? EFFORTS.process : hosted,
  });
  return { hunter, isWhole: await hunter.run(kept) };
}

/** The smallest clean case for each branch. */
function basesOf({ corpus }: Explorer): Entry[] {
  return smallestTakers(corpus.entries().filter(({ clean, size }) => clean && size <= MAX_MOVED_RECORDS));
}

/** Cases with dates at the edges of paths and of months, where a port's date library may differ. */
async function moveDates(
  space: CaseSpace,
  explorer: Explorer,
  stopwatch: Stopwatch,
  budgetMs: number,
): Promise<Case[]> {
  const bases = basesOf(explorer);
  const deadline = (): (() => boolean) => stopwatch.past(stopwatch.spentMs + (FOR_CALENDAR / 2) * budgetMs);
  const edges = await withDatesMoved(dateEdges(space, explorer), bases, deadline());
  return [...edges, ...(await withDatesMoved(dateShifts(space, explorer), bases, deadline()))];
}

function firstOf(cases: readonly Case[]): Case[] {
  let bytes = 0;
  const fits = ({ files }: Case): boolean => {
    for (const rows of files) for (const row of rows) bytes += row.bytes.length;
    return bytes <= MAX_KEPT.bytes;
  };
  return cases.slice(0, MAX_KEPT.cases).filter(fits);
}

async function search(task: SearchTask): Promise<Searched> {
  const { model, legacy, seeds, budgetMs, progress } = task;
  const { spec, round, recorded } = task.input;
  const stopwatch = new Stopwatch();
  const space = new CaseSpace(model, spec, new Random(spec.seed, `search ${round}`));
  const shares = SPENT_BY[spec.target ? 'withPort' : 'alone'];
  const isLate = (): boolean =>
    stopwatch.spentMs > budgetMs * (explorer.isGaining ? shares.gainingSearch : shares.search);
  const explorer: Explorer = new Explorer(space, legacy.probed, isLate);
  const atClocks = space.searchedClocks.flatMap((clock) =>
    seeds.slice(0, SEEDS_A_CLOCK).map((seed) => ({ ...seed, surroundings: { clock } })),
  );
  const absent = seeds.flatMap((seed) => withFilesAbsent(model, seed));
  const stop = await explorer.explore([...seeds, ...recorded, ...atClocks, ...absent], () =>
    progress(`${explorer.explored} cases, ${explorer.covered.size}/${model.branches.length} branches`),
  );
  const wasGaining = stop === 'budget' && explorer.isGaining;
  const gatesEnd = Math.max(shares.search * budgetMs, stopwatch.spentMs + FOR_GATES * budgetMs);
  const behindGates = spec.target ? await explorer.exploreBehindGates(stopwatch.past(gatesEnd)) : [];
  await explorer.injectFaults(
    stopwatch.past(stopwatch.spentMs + FOR_FAULTS[model.online ? 'online' : 'batch'] * budgetMs),
  );
  const { valid: cover } = await explorer.observe(explorer.corpus.cover().map(({ input }) => input));
  const unrepeatable = await stopwatch.uncounted(() => findDisagreement(legacy, cover));
  if (unrepeatable && legacy.runMode === 'hosted') {
    legacy.fallBack(reason('with-files-in-memory', { what: unrepeatable }));
    return search({
      ...task,
      seeds: [...cover.map(({ input }) => input), ...seeds],
    });
  }

  const { hunter, isWhole = true } = (cover.length > 0 && (await huntMutants(task, space, explorer, stopwatch))) || {};
  const killers = hunter?.killers ?? new Set();
  const stored = ({ input, run }: ValidRun) => ({ input, legacy: observed(run) });
  const entries = explorer.corpus.entries();
  const isLateForCalendar = stopwatch.past(
    Math.max(shares.mutants * budgetMs, stopwatch.spentMs + FOR_CALENDAR * budgetMs),
  );
  const swept = legacy.runMode === 'process' ? [] : await sweepCalendar(space, explorer, entries, isLateForCalendar);
  const shifted =
    legacy.runMode === 'hosted' && spec.target ? await moveDates(space, explorer, stopwatch, budgetMs) : [];
  const isLateForTotals = stopwatch.past(stopwatch.spentMs + FOR_TOTALS * budgetMs);
  const grown = legacy.runMode === 'hosted' && spec.target ? await explorer.growBoundaries(isLateForTotals) : [];
  const textBases = legacy.runMode === 'hosted' && spec.target ? basesOf(explorer) : [];
  const emptied = sweepEmptyParts(
    space,
    textBases.map(({ input }) => input),
  );
  // A case that has killed a mutant shows what its texts decide.
  const telling = [...killers].filter((input) => recordCount(input) <= MAX_MOVED_RECORDS);
  const lookAlikes =
    textBases.length > 0 ? sweepNearTexts(space, [...telling, ...textBases.map(({ input }) => input)]) : [];
  const found = entries.map(({ input }) => input);
  // A port with a database gets through few cases, and the calendar must not crowd out the boundaries.
  const kept = new Set([
    ...(model.database ? found.slice(0, 300) : []),
    ...swept,
    ...shifted,
    ...grown,
    ...behindGates,
    ...found,
    ...explorer.boundaries.cases,
  ]);
  const otherStates = spec.target ? await inOtherFileStates(model, spec, explorer, cover) : [];
  return {
    explored: explorer.explored,
    spent_ms: Math.round(stopwatch.spentMs),
    stop,
    cut_short: (wasGaining && 'search') || (isWhole ? undefined : 'mutants'),
    covered: [...explorer.covered],
    reached: reachedEntries(entries),
    timeline: explorer.timeline,
    refuted: explorer.refuted,
    mcdc: hunter && measureMcdc(model.decisions, hunter.decisions),
    mutants: hunter && {
      total: model.mutants.length,
      survivors: model.mutants.filter((_, mutant) => hunter.survivors.has(mutant)),
    },
    slow_way: legacy.fallbackReason,
    unrepeatable,
    unfinished: [...explorer.unfinished.values()].map(stored),
    baseline: cover.map(stored),
    killers: [...otherStates, ...killers],
    kept: [...firstOf([...kept].filter((input) => !killers.has(input))), ...firstOf(emptied), ...firstOf(lookAlikes)],
  };
}

/** The search of the COBOL, which is not repeated while its input stays the same. */
export async function searchCobol(task: SearchTask, cache: string): Promise<Searched> {
  const key = sha256(JSON.stringify(task.input)).slice(0, 24);
  const path = join(cache, 'search', `${key}.json.gz`);
  try {
    if (existsSync(path)) return parseStored('searched', path, searchedSchema);
  } catch {
    // A damaged cache is only made again.
  }
  const searched = await search(task);
  mkdirSync(dirname(path), { recursive: true });
  writeStored('searched', path, searchedSchema, searched);
  return searched;
}
