import type { MutantPart } from '../../cobol/mutants/mutant-parts.js';
import { inParts } from '../../cobol/mutants/mutant-parts.js';
import type { Case } from '../../contracts/case.js';
import type { ProbedRun, RunLegacy, RunRequest } from '../../contracts/feedback.js';
import type { LegacyRun } from '../../contracts/observation.js';
import type { EmittedSource, LegacySources, ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import type { Reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { legacyStyle } from '../../records/conventions.js';
import { LegacyDatabase } from '../database/legacy-database.js';
import { sqlModel } from '../database/table-store.js';
import { cobolHost } from '../native-parts.js';
import type { HasRunMode, RunMode } from '../run-mode.js';
import { runModeOf } from '../run-mode.js';
import { buildLegacy, dialectFlags, type LegacyModule, ownChecks, RUN_TIME_CHECKS } from './build-legacy.js';
import { LegacyRunner } from './legacy-runner.js';
import { runWithOtherInitialBytes } from './other-initial-bytes.js';
import { NO_INDEXED_FILES, tryToolchain } from './try-toolchain.js';

export interface Folders {
  /** For builds, which last as long as the run folder. */
  readonly cache: string;
  /** For the folders of cases. */
  readonly scratch: string;
}

/** Only what is stored of a run, in memory of its own. */
export function observed({
  ending,
  code,
  message,
  coded_message,
  place,
  doubt,
  leeway,
  reached,
  branches,
  stdout,
  spans,
  files,
  turns,
  steps,
}: LegacyRun): LegacyRun {
  const copied = files.map((file) => ({ ...file, records: file.records.map((bytes) => Buffer.from(bytes)) }));
  const own = {
    turns: turns?.map((bytes) => Buffer.from(bytes)),
    ending,
    code,
    message,
    coded_message,
    place,
    doubt,
    leeway,
    reached,
    branches,
    stdout: Buffer.from(stdout),
    spans,
    files: copied,
  };
  return steps ? { ...own, steps: steps.map((step) => ({ ...step, run: step.run && observed(step.run) })) } : own;
}

/** A number is the probed build with that byte in its unset storage. */
type Variant = 'plain' | 'probed' | 'traced' | number | MutantPart;

/** The COBOL in each of its builds. Each is compiled when it is first needed. */
export class LegacySide implements HasRunMode {
  fallbackReason: Reason | undefined;
  private readonly runners = new Map<Variant, LegacyRunner>();
  private parts?: readonly MutantPart[];
  private readonly database?: LegacyDatabase;

  constructor(
    private readonly spec: Pick<ProgramSpec, 'dialect' | 'clock' | 'limits' | 'database' | 'target'>,
    private readonly model: ProgramModel,
    readonly sources: LegacySources,
    private readonly folders: Folders,
  ) {
    const setting = {
      clock: spec.clock,
      url: spec.database?.url,
      style: legacyStyle(model.charset, spec.dialect.sign),
    };
    this.database = model.database && new LegacyDatabase(sqlModel(model), setting);
  }

  get runMode(): RunMode {
    return runModeOf(this.fallbackReason);
  }

  fallBack(why: Reason | undefined): void {
    this.fallbackReason ??= why;
  }

  private async build(variant: Variant): Promise<LegacyModule> {
    const { cache } = this.folders;
    const { plain, probed, branch_probed, traced } = this.sources;
    const isIndexed = this.model.files.some(({ organization }) => organization === 'indexed');
    if (isIndexed && !(await tryToolchain()).hasIndexedFiles) throw new UserError(NO_INDEXED_FILES);
    const flags = dialectFlags(this.spec.dialect);
    const compile = (sources: readonly EmittedSource[], used: readonly string[]): Promise<LegacyModule> =>
      buildLegacy(cache, sources, used, this.spec.dialect.platform);
    if (variant === 'plain') return compile(plain, [...flags, ...ownChecks(this.model)]);
    if (variant === 'traced') return compile(traced, flags);
    const checked = [
      ...flags,
      ...RUN_TIME_CHECKS,
      ...(typeof variant === 'number' ? [`-fdefaultbyte=${variant}`] : []),
    ];
    if (typeof variant === 'object') return compile(variant.sources, checked);
    try {
      return await compile(probed, checked);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // If the fault is the user's, the plain source shows it best.
      await compile(plain, flags);
      return compile(branch_probed, checked);
    }
  }

  private async runner(variant: Variant): Promise<LegacyRunner> {
    const runMode = variant === 'plain' ? 'process' : this.runMode;
    let runner = this.runners.get(variant);
    if (runner?.runMode !== runMode) {
      await runner?.close();
      const [host, module] = await Promise.all([cobolHost(this.folders.cache), this.build(variant)]);
      const { model, folders, spec } = this;
      // Many mutants loop, and each costs the whole limit.
      const limits = typeof variant === 'object' ? { ...spec.limits, seconds: 1, output_mb: 2 } : spec.limits;
      runner = new LegacyRunner({
        host,
        module,
        model,
        usual: spec,
        limits,
        scratch: folders.scratch,
        runMode,
        database: this.database,
      });
      this.runners.set(variant, runner);
    }
    return runner;
  }

  /** Compiles the probed build, so that its errors come first and its time is not the search's. */
  async prepare(): Promise<void> {
    const ready = await Promise.allSettled([this.runner('probed'), this.database?.open()]);
    for (const part of ready) if (part.status === 'rejected') throw part.reason;
  }

  /** With probes and run-time checks. */
  probed = async (cases: readonly Case[], request: RunRequest): Promise<ProbedRun[]> =>
    (await this.runner('probed')).run(cases, request);

  /** With this byte in all storage that the program does not set. */
  async filled(fill: number, cases: readonly Case[]): Promise<ProbedRun[]> {
    return (await this.runner(fill)).run(cases, { outputs: true, fill });
  }

  /** For each case, its runs with other bytes in all storage that the program does not set. */
  runsWithOtherInitialBytes(cases: readonly Case[]): Promise<LegacyRun[][]> {
    return runWithOtherInitialBytes(cases, (fill, some) => this.filled(fill, some));
  }

  /** With the mutant that the request names in force. With none, each run tells which mutants it reaches. */
  mutated: RunLegacy = async (cases, request) => {
    this.parts ??= inParts(this.sources.mutated);
    const { mutant } = request;
    const parts = mutant === undefined ? this.parts : [this.parts.find(({ has }) => has(mutant)) ?? this.parts[0]];
    let runs: ProbedRun[] = [];
    for (const part of parts.filter((one) => one !== undefined)) {
      const earlier = runs;
      const own = await (await this.runner(part)).run(cases, request);
      runs =
        parts.length === 1
          ? own
          : own.map((run, at) => ({
              ...run,
              mutants: [...(earlier[at]?.mutants ?? []), ...run.mutants.filter(part.has)],
            }));
    }
    return runs;
  };

  /** One case, in a host of its own that keeps its large files and what it displays in the folder `disk`. */
  async runOnDisk(input: Case, disk: string, fill?: number): Promise<ProbedRun | undefined> {
    const runner = new LegacyRunner({ ...(await this.runner(fill ?? 'probed')).setting, disk });
    const [run] = await runner.run([input], { outputs: true, features: false, fill }).finally(() => runner.close());
    return run;
  }

  /** With events for each statement. */
  async traced(cases: readonly Case[]): Promise<ProbedRun[]> {
    return (await this.runner('traced')).run(cases, { outputs: true });
  }

  /** With no probes, a process for each case, and GnuCOBOL's own files. */
  async runInFreshProcess(cases: readonly Case[]): Promise<LegacyRun[]> {
    return (await this.runner('plain')).run(cases, { outputs: true });
  }

  /** What the database replies to the plain program on a case. After the case, these make a host run it with no database. */
  async sqlReplies(input: Case): Promise<Buffer> {
    return this.database?.record(() => this.runInFreshProcess([input])) ?? Buffer.alloc(0);
  }

  async close(): Promise<void> {
    await Promise.all([...this.runners.values()].map((runner) => runner.close()));
    await this.database?.close();
  }
}
