import { isUtf8 } from 'node:buffer';
import { mkdtempSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { TrialComparer } from '../../compare/trial-comparer.js';
import { recordCount } from '../../contracts/case.js';
import type { Difference } from '../../contracts/evidence.js';
import type { RunLegacy } from '../../contracts/feedback.js';
import type { StageContext } from '../../contracts/handler.js';
import type { Trial } from '../../contracts/observation.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import type { Reason } from '../../contracts/reason.js';
import { topLevelOf } from '../../java/java-coverage.js';
import { JavaOutline } from '../../java/java-outline.js';
import type { JavaNode, JavaSource } from '../../java/java-tree.js';
import { type CompileError, JavaWorkbench, type Texts } from '../../java/java-workbench.js';
import type { Wrap } from '../../java/weave.js';
import { type CodePage, codePage } from '../../records/code-page.js';
import { buildPort } from '../../runners/port/build-port.js';
import { withBootJarUnpacked } from '../../runners/port/drivers/jvm/boot-jar.js';
import { classPathInputs, manifestClosure } from '../../runners/port/port-inputs.js';
import { PortOverlay } from '../../runners/port/port-overlay.js';
import { PortRunner } from '../../runners/port/port-runner.js';
import { MAX_SITES, type Orders, type ProbePage } from '../../runners/port/probe-page.js';
import { findArtifact } from '../../state/artifacts.js';
import { readInput } from '../../system/input-files.js';

const MAX_FILES = 300;
/**
 * How many probes and turns of loops a run may pass for each record before it counts as endless. With an edit or a flip,
 * it may pass some `times` what the port took without one, and `more`.
 */
const STEPS = { unchanged: 1_000_000, times: 20, more: 3000 };
const MAX_STEPS = 2 ** 31 - 1;
/** A run that hangs or ends the JVM costs seconds. */
const MAX_STOPPED = 2;
/** Such a source is only whole after an annotation processor has seen it, so its built class stays. */
const NEEDS_PROCESSOR = /^import lombok\./m;

/** One port of one program, which may be a step of a job. */
export interface PortSubject {
  readonly spec: ProgramSpec;
  readonly model: ProgramModel;
  readonly comparer: TrialComparer;
  /** Why it needs a process for each case, if it does. */
  readonly slowWay?: Reason;
}

/** javac reads a port's sources as one or the other. */
export function pageOfSource(bytes: Buffer): CodePage {
  return codePage(isUtf8(bytes) ? 'utf-8' : 'cp932');
}

async function readSources(context: StageContext, spec: ProgramSpec, jar: string | undefined): Promise<Texts> {
  const outline = spec.target && (await JavaOutline.of(spec, spec.target, context.out, jar));
  const studied = findArtifact(context, 'port');
  const running = Object.keys(studied?.probes ?? {}).map(topLevelOf);
  const files = new Set(outline?.reachable(running).map(({ file }) => file));
  const texts = [...files].slice(0, MAX_FILES).map((file) => {
    const bytes = readInput(resolve(spec.root, file));
    return [file, pageOfSource(bytes).decode(bytes)] as const;
  });
  return new Map(texts.filter(([, text]) => !NEEDS_PROCESSOR.test(text)));
}

/** Runs changed copies of a Java port: with probes, with edits, or with a patch. No verdict rests on what it shows. */
export class PortLab {
  sources: readonly JavaSource[] = [];
  /** The index of each is its probe's site. */
  nodes: readonly JavaNode[] = [];
  private isChanged = false;
  private stopped = 0;
  private usualSteps = 0;

  private constructor(
    readonly subject: PortSubject,
    private readonly workbench: JavaWorkbench,
    private readonly overlay: PortOverlay,
    private readonly runner: PortRunner,
    private readonly originals: readonly JavaSource[],
  ) {
    this.use(originals);
  }

  /** Undefined unless the port is Java whose sources are listed. Call it within `withSides`. */
  static async open(context: StageContext, subject: PortSubject, runLegacy: RunLegacy): Promise<PortLab | undefined> {
    const { out, dir } = context;
    const { spec, model } = subject;
    const { target } = spec;
    if (!target) return undefined;
    const cache = join(out, 'cache');
    const launch = await withBootJarUnpacked(await buildPort(spec, target, out, cache), cache);
    if (launch.kind !== 'jvm') return undefined;
    const texts = await readSources(context, spec, target.jar && launch.classpath[0]);
    if (texts.size === 0) return undefined;
    const javaHome = target.java_home && resolve(spec.base, target.java_home);
    const classpath = manifestClosure(launch.classpath);
    const workbench = await JavaWorkbench.open({ out, javaHome }, classpath, classPathInputs(classpath));
    const { sources } = await workbench.parse(texts);
    if (sources.length === 0) return undefined;
    const scratch = mkdtempSync(join(dir, 'scratch', 'lab-'));
    const overlay = new PortOverlay(scratch);
    const runner = await PortRunner.open(spec, target, model, out, { cache, scratch }, { overlay, runLegacy }).catch(
      (error) => {
        overlay.page.close();
        throw error;
      },
    );
    runner.fallBack(subject.slowWay);
    return new PortLab(subject, workbench, overlay, runner, sources);
  }

  private use(sources: readonly JavaSource[]): void {
    this.sources = sources;
    this.nodes = sources.flatMap(({ nodes }) => nodes).slice(0, MAX_SITES);
  }

  get page(): ProbePage {
    return this.overlay.page;
  }

  /** How much a run costs, which decides how many are made. */
  get pace(): 'quick' | 'slow' | 'process' {
    const { model, spec, slowWay } = this.subject;
    if (slowWay) return 'process';
    return model.database || spec.target?.http || this.runner.keptFiles ? 'slow' : 'quick';
  }

  /** Whether so many runs of the present copy have met a limit that no more are made. */
  get isSpent(): boolean {
    return this.stopped >= MAX_STOPPED;
  }

  /** From now on these texts stand for the user's. If they do not compile, nothing changes. */
  async change(changed: Texts): Promise<CompileError[]> {
    const texts = new Map(this.originals.map(({ file, text }) => [file, changed.get(file) ?? text]));
    const { sources, errors } =
      changed.size > 0 ? await this.workbench.parse(texts) : { sources: this.originals, errors: [] };
    if (errors.length > 0) return errors;
    this.use(sources);
    this.isChanged = changed.size > 0;
    return [];
  }

  /** Builds the port with these wraps. Returns those that javac took, or undefined if it took nothing. */
  async load(wraps: readonly Wrap[]): Promise<Set<number> | undefined> {
    // A changed constant is copied into every class that reads it.
    const compiled = await this.workbench.compile(wraps, this.isChanged ? this.sources : []);
    await this.runner.restart();
    this.overlay.replace(compiled?.classes ?? {});
    this.stopped = 0;
    this.usualSteps = 0;
    return compiled && new Set(wraps.map(({ id }) => id).filter((id) => !compiled.refused.has(id)));
  }

  /** Each trial with the run of the present copy. It stops short after one that meets a limit. */
  async run(trials: readonly Trial[], orders: Orders = {}): Promise<(Trial | undefined)[]> {
    if (this.isSpent || trials.length === 0) return [];
    const records = trials.reduce((sum, { input }) => sum + recordCount(input) + 1, 0);
    const isChanged = (orders.edit ?? orders.flip) !== undefined;
    const steps = Math.min(
      MAX_STEPS,
      records * (isChanged ? STEPS.times * this.usualSteps + STEPS.more : STEPS.unchanged),
    );
    this.page.order(orders, steps, this.nodes.length);
    const runs = await this.runner.run(trials.map(({ input }) => input));
    if (!isChanged) this.usualSteps = Math.max(this.usualSteps, Math.ceil((steps - this.page.stepsLeft) / records));
    if (runs.some((run) => run && run.ending !== 'exit')) this.stopped += 1;
    return runs.map((target, at) => target && trials[at] && { ...trials[at], target });
  }

  differencesIn(trial: Trial): readonly Difference[] {
    return this.subject.comparer.compare(trial).differences;
  }

  async close(): Promise<void> {
    await this.runner.close();
    this.page.close();
  }
}
