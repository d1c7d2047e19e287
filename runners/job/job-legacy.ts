import type { Case } from '../../contracts/case.js';
import type { ProbedRun, RunRequest, TraceEvent } from '../../contracts/feedback.js';
import { hasEnded, type LegacyRun } from '../../contracts/observation.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { Reason } from '../../contracts/reason.js';
import { siteOfStep } from '../../jcl/model/join-models.js';
import type { SortListener } from '../../jcl/utilities/utility.js';
import { runWithOtherInitialBytes } from '../legacy/other-initial-bytes.js';
import type { RunMode } from '../run-mode.js';
import { runModeOf } from '../run-mode.js';
import type { Legacy, ProgramSides } from '../sides.js';
import { legacyContent } from './hand-over.js';
import { featureOf, joinFeedback, joinRuns } from './join-runs.js';
import { afterDispositions } from './step-files.js';
import type { StepOutcome, StepWalker, Walk } from './step-walker.js';

/** Whether a part is handed data that its `inputs` or `fields` rule out. */
export type IsRuledOut = (part: number, input: Case) => boolean;

type RunPart<Run> = (part: ProgramSides, inputs: readonly Case[], index: number) => Promise<(Run | undefined)[]>;

const MAX_SORT_EVENTS = 200;

export function legacyOutcome<Run extends LegacyRun>(run: Run, { files }: ProgramModel): StepOutcome<Run> {
  return {
    ending: { outcome: run.ending === 'normal' ? 'normal' : 'abend', code: run.code },
    run,
    files: run.files,
    halts: !hasEnded(run) || ('refused' in run && run.refused === true),
    content(index, length) {
      const [file, written] = [files[index], run.files[index]];
      return file && written ? legacyContent(file, written, length) : { records: [] };
    },
  };
}

/** The COBOL of a whole job. */
export class JobLegacy implements Legacy {
  fallbackReason: Reason | undefined;
  private readonly latest = new WeakMap<Case, LegacyRun>();
  private readonly tests = new Map<object, number>();

  constructor(
    private readonly model: ProgramModel,
    private readonly walker: StepWalker,
    private readonly parts: readonly ProgramSides[],
    private readonly isRuledOut: IsRuledOut,
  ) {}

  get runMode(): RunMode {
    return runModeOf(this.fallbackReason);
  }

  fallBack(why: Reason | undefined): void {
    this.fallbackReason ??= why;
    for (const { legacy } of this.parts) legacy.fallBack(why);
  }

  async prepare(): Promise<void> {
    for (const { legacy } of this.parts) await legacy.prepare();
  }

  private walk<Run extends LegacyRun>(
    cases: readonly Case[],
    runPart: RunPart<Run>,
    listener?: (step: number, walk: Walk<Run>) => SortListener,
  ): Promise<Walk<Run>[]> {
    const run = async (index: number, walks: readonly Walk<Run>[], handed: readonly Case[]) => {
      const step = this.walker.job.steps[index];
      const part = this.parts[step?.part ?? -1];
      if (step?.part === undefined || !part) return [];
      // The operations of a job are counted on from step to step.
      const inputs = handed.map((input, at) => {
        const { input: { fault } = input, runs = [] } = walks[at] ?? {};
        const done = runs.reduce((sum, one) => sum + (one && 'operations' in one ? Number(one.operations) : 0), 0);
        return fault && fault.operation > done
          ? { ...input, fault: { ...fault, operation: fault.operation - done } }
          : input;
      });
      const number = step.part;
      return (await runPart(part, inputs, number)).map((one, at) => {
        const input = handed[at];
        const isUnreal = one && input && !one.doubt && !input.invalid && this.isRuledOut(number, input);
        const doubt = { kind: 'ruled-out', place: `${step.file}:${step.line}` } as const;
        return one && legacyOutcome(afterDispositions(isUnreal ? { ...one, doubt } : one, step), part.model);
      });
    };
    return this.walker.walk(cases, { whole: this.model, run, listener });
  }

  private joined(walk: Walk<LegacyRun>): LegacyRun {
    return joinRuns(this.model, this.walker.job, walk, this.walker.results(walk));
  }

  private async probe(
    cases: readonly Case[],
    { trace }: RunRequest,
    runPart: RunPart<ProbedRun>,
  ): Promise<ProbedRun[]> {
    const seen = cases.map(() => ({ features: new Set<number>(), events: [] as TraceEvent[] }));
    const walks = await this.walk(cases, runPart, (step, { at }) => ({
      tested: (test, order, operands) => {
        if (!this.tests.has(test)) this.tests.set(test, this.tests.size);
        const { features, events = [] } = seen[at] ?? {};
        features?.add(featureOf('decision', -1, this.tests.get(test) ?? 0, Math.sign(order)));
        if (!trace || events.length >= MAX_SORT_EVENTS) return;
        const site = siteOfStep(this.model, step);
        const nth = events.length;
        events.push({ site, nth, sign: Math.sign(order), record: -1, branch: -1, wrapped: false, values: operands() });
      },
      ordered: (key) => seen[at]?.features.add(featureOf('decision', -2, step, key)),
      grouped: (first, second = -1) => seen[at]?.features.add(featureOf('decision', -3, step, first * 8 + second)),
    }));
    return walks.map((walk) => {
      const { features = [], events = [] } = seen[walk.at] ?? {};
      return { ...this.joined(walk), ...joinFeedback(this.walker.job, walk, { features: [...features], events }) };
    });
  }

  probed = async (cases: readonly Case[], request: RunRequest): Promise<ProbedRun[]> => {
    const runs = await this.probe(cases, request, ({ legacy }, inputs) =>
      legacy.probed(inputs, { ...request, outputs: true }),
    );
    for (const [at, input] of request.outputs ? cases.entries() : []) if (runs[at]) this.latest.set(input, runs[at]);
    return runs;
  };

  mutated = async (cases: readonly Case[], request: RunRequest): Promise<ProbedRun[]> => {
    const { parts, whole } = this.walker.job;
    const runs = await this.probe(cases, request, ({ legacy, model }, inputs, part) => {
      const own = (request.mutant ?? -1) - (parts[part]?.first.mutant ?? 0);
      return legacy.mutated(inputs, {
        outputs: true,
        mutant: own >= 0 && own < model.mutants.length ? own : undefined,
      });
    });
    // A mutant is told apart only by what would be compared with the port.
    return whole ? runs.map((run) => ({ ...run, steps: undefined })) : runs;
  };

  /** The probed runs of cases, which are most often at hand. */
  async expected(cases: readonly Case[]): Promise<(LegacyRun | undefined)[]> {
    const unknown = cases.filter((input) => !this.latest.has(input));
    if (unknown.length > 0) await this.probed(unknown, { outputs: true });
    return cases.map((input) => this.latest.get(input));
  }

  /** Unset bytes that one step writes reach the next, so each fill has a run of the whole job. */
  runsWithOtherInitialBytes(cases: readonly Case[]): Promise<LegacyRun[][]> {
    return runWithOtherInitialBytes(cases, async (fill, some) => {
      const walks = await this.walk(some, ({ legacy }, inputs) => legacy.filled(fill, inputs));
      return walks.map((walk) => this.joined(walk));
    });
  }

  async runInFreshProcess(cases: readonly Case[]): Promise<LegacyRun[]> {
    return (await this.walk(cases, ({ legacy }, inputs) => legacy.runInFreshProcess(inputs))).map((walk) =>
      this.joined(walk),
    );
  }

  async close(): Promise<void> {
    await Promise.all(this.parts.map(({ legacy }) => legacy.close()));
  }
}
