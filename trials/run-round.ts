import { join } from 'node:path';
import { MappingLog } from '../compare/mappings/mapping-log.js';
import { TrialComparer } from '../compare/trial-comparer.js';
import type { Case } from '../contracts/case.js';
import type { AcceptanceUse } from '../contracts/evidence.js';
import type { Execution, Fallbacks, Tally } from '../contracts/execution.js';
import type { ProbedRun } from '../contracts/feedback.js';
import type { StageContext } from '../contracts/handler.js';
import type { PortSide } from '../contracts/port-side.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { RecordedRun } from '../contracts/recorded-runs.js';
import { runModeOf } from '../runners/run-mode.js';
import { CaseSpace } from '../search/case-space.js';
import { Explorer } from '../search/explorer.js';
import { Random } from '../search/random.js';
import { TrialHolder } from './acceptance/trial-holder.js';
import { fillerBlanker } from './blank-fillers.js';
import { withSides } from './both-sides.js';
import { checkReplies } from './check-replies.js';
import { checkInputNames } from './input-names.js';
import { schemasOf } from './kept-files.js';
import { subprogramKeepsState } from './leaks/subprogram-state.js';
import { PortBench } from './port-bench.js';
import { PortStudy } from './port-study/port-study.js';
import { PortExaminer } from './put-to-port.js';
import { recordedDigits } from './recordings/recorded-digits.js';
import { runRecordings } from './recordings/run-recordings.js';
import { searchCobol } from './search-cobol.js';
import { searchInputOf } from './search-input.js';
import { Stopwatch } from './stopwatch.js';
import { TrialLog } from './trial-log.js';

/** However long the search took, the port gets this much of the budget. */
const LEAST_FOR_PORT = 0.3;
/** The share of it that is kept for following the port's own constants and coverage. */
const FOR_FOLLOWING = 0.1;

function seedOutcomes(
  inputs: readonly Case[],
  runs: readonly ProbedRun[],
  covered: readonly number[],
  differing: WeakSet<Case>,
): Execution['seeds'] {
  const known = new Set(covered);
  return inputs.map((input, index) => {
    const { ending = 'not-run', branches = [] } = runs[index] ?? {};
    const fresh = branches.filter((branch) => !known.has(branch));
    for (const branch of fresh) known.add(branch);
    return { ending, branches, new_branches: fresh, differs: differing.has(input) };
  });
}

export interface RoundToRun {
  readonly spec: ProgramSpec;
  readonly model: ProgramModel;
  readonly seeds: readonly Case[];
  /** What the round before left. */
  readonly earlier: { readonly execution?: Execution; readonly tally?: Tally; readonly fallbacks?: Fallbacks };
}

export interface RoundRun {
  readonly execution: Execution;
  /** The cases that the next round starts from. */
  readonly corpus: Case[];
  /** Whether some case has shown a defect of the port. */
  readonly differs: boolean;
  readonly port?: PortSide;
  readonly recordings?: RecordedRun[];
  readonly acceptances?: AcceptanceUse[];
}

function hasSameModes(a: Fallbacks, b: Fallbacks): boolean {
  return runModeOf(a.legacy) === runModeOf(b.legacy) && runModeOf(a.target) === runModeOf(b.target);
}

/** Searches the COBOL for cases, and runs the port on them. */
export async function runRound(context: StageContext, round: RoundToRun): Promise<RoundRun> {
  const { spec, model, seeds } = round;
  const earlier = round.earlier.execution;
  const asked: Fallbacks = { legacy: model.needs_real_files, ...round.earlier.fallbacks };
  context.progress('compiling');
  const recorded = await runRecordings(context, spec, model, asked);

  return withSides(context, spec, model, asked, async ({ legacy, port, rebuilt, keptFiles }) => {
    // The steps of a job have their ports read when they are verified alone.
    const onePort = !spec.job || spec.job.whole ? spec.target : undefined;
    const study = onePort && (await PortStudy.open(context, spec, onePort, port?.coverage));
    // A round that is there to give a side a process for each case starts its budget afresh.
    const spent = earlier && hasSameModes(earlier.slow_ways, asked) ? earlier.spent_ms : 0;
    const budgetMs = Math.max(spec.budget_ms - spent, spec.budget_ms * LEAST_FOR_PORT);
    const input = searchInputOf(context, spec, model, { recorded: recorded.seeds, fallbackReason: asked.legacy });
    const task = { input, model, seeds, legacy, budgetMs, progress: context.progress };
    const { killers, kept, slow_way, ...searched } = await searchCobol(task, join(context.out, 'cache'));
    legacy.fallBack(slow_way);

    // From here on nothing depends on whether the search was run just now, or read back.
    const stopwatch = new Stopwatch();
    const space = new CaseSpace(model, spec, new Random(spec.seed, `port ${context.round}`));
    const explorer = new Explorer(space, legacy.probed, () => false);
    const cover = searched.baseline.map(({ input }) => input);
    const corpusCases = [...cover, ...killers, ...kept];
    const { valid: covering } = await explorer.observe(cover);
    const seeded = await explorer.observe(covering.length > 0 ? seeds : []);
    const holder = await TrialHolder.open(context, spec, model, rebuilt);
    const log = new TrialLog(model.branches, round.earlier.tally);
    const ownSpace = new CaseSpace(model, spec, new Random(spec.seed, `follow ${context.round}`));
    const follower = new Explorer(ownSpace, legacy.probed, () => false);
    const mappingLog = new MappingLog();
    let isWhole = true;
    if (port && spec.target && covering.length > 0) {
      const comparer = new TrialComparer(model, { ...spec, mappingLog }, spec.target);
      const blanked = fillerBlanker(model, spec);
      const report = (count: number): void => context.progress(`${count} cases put to the port`);
      const mayKeepState = subprogramKeepsState.bind(undefined, { spec, model, legacy });
      const bench = new PortBench({
        legacy,
        port,
        study,
        comparer,
        log,
        holder,
        blanked,
        keptFiles,
        mayKeepState,
        report,
      });
      // Starting JVMs is no search.
      await stopwatch.uncounted(() => checkReplies(spec, model, port, covering));
      await stopwatch.uncounted(() => bench.calibrate(covering));
      const examiner = new PortExaminer({
        space,
        explorer,
        legacy,
        bench,
        study,
        log,
        limits: spec.limits,
        streams: spec.target.stream !== false,
        isLate: stopwatch.past(Math.max(budgetMs - searched.spent_ms, budgetMs * LEAST_FOR_PORT)),
      });
      const real = await explorer.observe([...recorded.suspects, ...recorded.seeds]);
      isWhole = await examiner.run({
        cover: covering,
        seeded: [...real.valid, ...seeded.valid],
        killers,
        kept,
        explored: searched.explored,
      });
      mappingLog.check();
      const names = { model, legacy, port, cases: corpusCases, blanked };
      if (log.hasDefect) await stopwatch.uncounted(() => checkInputNames(names, mappingLog.guessedInputs));
      const isLate = stopwatch.past(stopwatch.spentMs + budgetMs * FOR_FOLLOWING);
      await examiner.follow(ownSpace, follower, corpusCases, isLate);
      mappingLog.unfit ??= bench.unfit;
    }
    const addsNothing = earlier && spent > 0 && searched.covered.every((branch) => earlier.covered.includes(branch));
    const cutShort = searched.cut_short ?? (isWhole || log.hasDefect ? undefined : 'port');

    const execution: Execution = {
      ...searched,
      // A later round that found nothing new takes nothing from an earlier one that was whole.
      cut_short: addsNothing && !earlier.cut_short ? undefined : cutShort,
      explored: (earlier?.explored ?? 0) + searched.explored + explorer.explored + follower.explored,
      spent_ms: Math.round((earlier?.spent_ms ?? 0) + searched.spent_ms + stopwatch.spentMs),
      covered: [
        ...new Set([...(earlier?.covered ?? []), ...searched.covered, ...explorer.covered, ...follower.covered]),
      ].sort((a, b) => a - b),
      seeds: seedOutcomes(
        covering.length > 0 ? seeded.inputs : seeds,
        seeded.first,
        earlier?.covered ?? [],
        log.differing,
      ),
      slow_ways: { legacy: slow_way, target: port?.fallbackReason },
      unfit: earlier?.unfit ?? mappingLog.unfit,
      port_shapes: mappingLog.shapesAfter(earlier?.port_shapes),
      recorded_digits: recordedDigits(space, recorded.seeds),
      port_schemas: schemasOf(keptFiles),
      trials: log.trials,
      tally: log.tally,
    };
    const portSide = await study?.finish(model.constants);
    return {
      execution,
      corpus: corpusCases,
      differs: log.hasDefect,
      port: portSide,
      recordings: recorded.runs,
      acceptances: holder?.uses,
    };
  });
}
