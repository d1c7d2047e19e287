import { relative } from 'node:path';
import type { Portfolio } from '../cobol/portfolio/portfolio.js';
import type { Unit } from '../cobol/portfolio/survey.js';
import { surveySource } from '../cobol/portfolio/survey.js';
import { memberOf } from '../cobol/program/program-name.js';
import { CopyLibrary } from '../cobol/source/copy-library.js';
import { standInFor } from '../cobol/source/stand-ins.js';
import { CommandError } from '../contracts/command-error.js';
import type { JobConfig, TargetConfig } from '../contracts/config.js';
import type { JclJob, JclStep, JobFacts } from '../contracts/job.js';
import type { PlannedProgram } from '../contracts/plan.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import { builds, type CompileStep, compileStepsOf, compiles } from '../jcl/compile-steps.js';
import { duplicateKeys } from '../jcl/duplicate-keys.js';
import { factsAlone } from '../jcl/facts-alone.js';
import type { JclLibrary, WrittenJcl } from '../jcl/jcl-library.js';
import { jobFacts } from '../jcl/job-facts.js';
import { isSkipped } from '../jcl/model/wire-steps.js';
import { unsetSymbolIn } from '../jcl/operands.js';
import { adaptSqlStep, isSqlProcessor, SQL_PROCESSOR } from '../jcl/sql-step.js';
import { isUtility } from '../jcl/utilities/open-utility.js';
import { wantedIsolation } from '../sandbox/isolation/choose-back-end.js';
import { budgetFor, defaultGate } from './config/default-settings.js';
import { suggest } from './config/nearest-name.js';
import type { ConfigFile } from './config/read-config.js';
import { resolveJobTarget } from './config/resolve-target.js';
import { namedPath } from './open-portfolio.js';
import type { PortSchemaPlanner } from './port-schema/plan-port-schema.js';
import { stageKeys } from './stage-keys.js';

/** What the planner of programs does for that of jobs. */
export interface PlanParts {
  readonly portSchema: PortSchemaPlanner['plan'];
  /** A program as a job runs it, with the record formats of that job. */
  program(unit: Unit, facts: JobFacts | undefined, hasTarget: boolean): PlannedProgram;
  /** `units` are the programs that the job runs, with those that they call. */
  recordings(
    key: string,
    recordings: NonNullable<JobConfig['recordings']>,
    units: readonly Unit[],
  ): Pick<ProgramSpec, 'recordings' | 'recordings_key' | 'sensitive' | 'shown' | 'watched'>;
  withFacts(target: TargetConfig, cobolFiles: readonly string[]): TargetConfig;
  /** The settings that every spec of the run has, and the keys of a target. */
  common(
    target: TargetConfig | undefined,
  ): Omit<ProgramSpec, 'name' | 'sources' | 'copybooks' | 'stubs' | 'coverage_gate' | 'budget_ms'>;
  readonly budgetMs?: number;
}

/** A job that has the name of a program goes by that name and this. */
const JOB_SUFFIX = '.JOB';

function placeOf({ header }: WrittenJcl): string {
  return `${header.file}:${header.line}`;
}

function distinct<T>(items: readonly T[]): T[] {
  return [...new Set(items)];
}

/** Finds the jobs that are asked for, and plans each as one program. */
export class JobPlanner {
  private byProgram?: Map<string, { written: WrittenJcl; job: JclJob }[]>;
  private compiling?: CompileStep[];

  constructor(
    private readonly library: JclLibrary,
    private readonly portfolio: Portfolio,
    private readonly file: ConfigFile,
    private readonly root: string,
  ) {
    for (const key of Object.keys(file.config.jobs)) {
      const cure = this.names.length > 0 ? suggest(key, this.names) : 'Add its JCL, or its folder to legacy.jcl';
      if (this.candidates(key).length === 0) file.fail(['jobs', key], `no JCL here has the job ${key}. ${cure}`);
    }
  }

  /** A job goes by the name on its JOB statement, or by that of its file. */
  get names(): string[] {
    return distinct(this.library.jobs.flatMap(({ name, member }) => [name, member]));
  }

  private keyOf(name: string): string | undefined {
    return Object.keys(this.file.config.jobs).find((key) => key.toUpperCase() === name.toUpperCase());
  }

  private configOf(name: string): JobConfig {
    return this.file.config.jobs[this.keyOf(name) ?? ''] ?? {};
  }

  private candidates(given: string): WrittenJcl[] {
    const [name, { source }] = [given.toUpperCase(), this.configOf(given)];
    const file = source && relative(this.root, namedPath(this.file, ['jobs', given, 'source'], source));
    const among = this.library.jobs.filter(({ header }) => !file || header.file === file);
    const matches = [
      (job: WrittenJcl) => job.name === name && job.member === name,
      (job: WrittenJcl) => job.name === name,
      (job: WrittenJcl) => job.member === name,
      () => Boolean(file),
    ];
    const found = matches.map((match) => among.filter(match)).filter((jobs) => jobs.length > 0);
    // The job that compiles a program often has the name of the one that runs it.
    const running = found.map((jobs) => jobs.filter((job) => !this.onlyCompiles(job)));
    return running.find((jobs) => jobs.length > 0) ?? found[0] ?? [];
  }

  private onlyCompiles(written: WrittenJcl): boolean {
    const { steps } = this.library.expand(written);
    return steps.some(compiles) && !steps.some(({ program }) => this.portfolio.runBy(program));
  }

  /** The job that a name in `--only` stands for. One that is not listed gives way to a program of its name. */
  named(given: string): string | undefined {
    const name = given.toUpperCase();
    const bare = name.endsWith(JOB_SUFFIX) ? name.slice(0, -JOB_SUFFIX.length) : name;
    const isMeant = this.keyOf(bare) !== undefined || bare !== name || !this.portfolio.find(name);
    return isMeant && this.candidates(bare).length > 0 ? bare : undefined;
  }

  /** The jobs that the configuration does not list. */
  get unlisted(): string[] {
    const listed = Object.keys(this.file.config.jobs).flatMap((key) => this.candidates(key));
    const running = [...this.jobsByProgram].flatMap(([program, jobs]) => (this.portfolio.runBy(program) ? jobs : []));
    return distinct(running.filter(({ written }) => !listed.includes(written)).map(({ job }) => job.name));
  }

  private get jobsByProgram(): NonNullable<JobPlanner['byProgram']> {
    if (this.byProgram) return this.byProgram;
    this.byProgram = new Map();
    for (const written of this.library.jobs) {
      const job = this.library.expand(
        written,
        this.configOf(written.name).symbols ?? this.configOf(written.member).symbols,
      );
      for (const program of distinct(job.steps.map((step) => step.program)))
        if (!this.byProgram.get(program)?.push({ written, job })) this.byProgram.set(program, [{ written, job }]);
    }
    return this.byProgram;
  }

  /** The steps that run the compiler, in jobs and in files that lack only their JOB statement. */
  get compileSteps(): CompileStep[] {
    if (this.compiling) return this.compiling;
    const jobs = [...this.jobsByProgram.values()].flat().map(({ job }) => job);
    const called = new Set(jobs.flatMap(({ steps }) => steps.map(({ procedure }) => procedure)));
    const headless = this.library.procedures
      .filter(({ name, header }) => header.operation !== 'PROC' && !called.has(name))
      .map((written) => this.library.expand(written));
    this.compiling = [...distinct(jobs), ...headless].flatMap(compileStepsOf);
    return this.compiling;
  }

  get definitions(): JclLibrary['definitions'] {
    return this.library.definitions;
  }

  /** What the jobs say of a program that is verified alone. Its own `parm` wins. */
  factsFor(unit: Unit, hasParm: boolean): Pick<ProgramSpec, 'parm' | 'from_jobs'> {
    const member = memberOf(unit.path);
    const name = this.jobsByProgram.has(member) && this.portfolio.runBy(member) === unit ? member : unit.name;
    const jobs = this.jobsByProgram.get(name)?.map(({ job }) => job) ?? [];
    return factsAlone(jobs, this.library.definitions, name, hasParm);
  }

  /** A program of the portfolio, or the one that Lockstep supplies for steps that run SQL. */
  private unitOf(program: string): Unit | undefined {
    const own = this.portfolio.runBy(program);
    const path = !own && program === SQL_PROCESSOR ? standInFor(program, 'cbl') : undefined;
    return path ? surveySource(path, new CopyLibrary([], this.root))[0] : own;
  }

  private obstacleOf(step: JclStep, blocked: Reason | undefined): Reason | undefined {
    const { name, program, file, line } = step;
    if (blocked) return reason('step-program-blocked', { step: name, program, why: blocked });
    if (isUtility(program) || this.unitOf(program)) return undefined;
    return reason('step-program-unknown', { file, line, step: name, program });
  }

  private recordingsOf(key: string, programs: readonly string[], parts: PlanParts): Partial<ProgramSpec> {
    const { recordings } = this.configOf(key);
    if (!recordings) return {};
    const mains = programs.flatMap((program) => this.portfolio.runBy(program) ?? []);
    return parts.recordings(key, recordings, distinct(mains.flatMap((unit) => this.portfolio.closureOf(unit).units)));
  }

  plan(given: string, parts: PlanParts): PlannedProgram {
    const [name, key, config] = [given.toUpperCase(), this.keyOf(given) ?? given, this.configOf(given)];
    const [written, rival] = this.candidates(given);
    if (!written) throw new CommandError(`there is no job ${given}`);
    const jcl = { ...this.library.expand(written, config.symbols), name };
    const { inputs, fields, compare = [], accepted, waived = [], stays_cobol = [] } = config;
    const skip = [...(config.skip ?? []), ...jcl.steps.filter(builds).map((step) => step.name)];
    for (const [index, one] of skip.entries())
      if (!jcl.steps.some((step) => isSkipped(step, [one])))
        this.file.fail(
          ['jobs', key, 'skip', index],
          `${name} has no step ${one}. ${suggest(
            one,
            jcl.steps.map((step) => step.name),
          )}`,
        );
    const staysCobol = (step: JclStep, names = stays_cobol): boolean =>
      isSkipped(step, names) || names.some((one) => one.toUpperCase() === step.program);
    for (const [index, one] of stays_cobol.entries())
      if (!jcl.steps.some((step) => staysCobol(step, [one]))) {
        const known = jcl.steps.flatMap((step) => [step.name, step.program]);
        this.file.fail(
          ['jobs', key, 'stays_cobol', index],
          `${name} has no step or program ${one}. ${suggest(one, known)}`,
        );
      }
    const steps = jcl.steps.filter((step) => !isSkipped(step, skip));
    const whole = resolveJobTarget(this.file, key);
    const sqlSteps = steps.filter(({ program }) => isSqlProcessor(program) && !this.portfolio.runBy(program));
    const adapted = sqlSteps.map((step) => adaptSqlStep(step, steps.slice(steps.indexOf(step) + 1)));
    const sql = distinct(adapted.flatMap(({ statements }) => statements));
    const programs = new Map<string, PlannedProgram>();
    for (const step of steps) {
      const unit = this.unitOf(step.program);
      const formats = Object.entries(jobFacts([jcl], step.program)?.files ?? {}).map(
        ([dd, facts]): [string, JobFacts['files'][string]] => [dd, { ...facts, sorted_by: [], unique: false }],
      );
      const keys = duplicateKeys(this.library.definitions, [jcl], step.program);
      const facts = {
        files: Object.fromEntries(formats),
        duplicate_keys: keys,
        ims: step.ims,
        sql: sqlSteps.includes(step) ? sql : undefined,
      };
      if (unit && !programs.has(step.program)) programs.set(step.program, parts.program(unit, facts, !whole));
      // A PARM that the scheduler fills in is not in the JCL.
      const { parm } = (programs.get(step.program)?.spec ?? {}) as Partial<ProgramSpec>;
      if (step.parm === undefined || unsetSymbolIn(step.parm)) step.parm = parm ?? step.parm;
    }
    const planned = [...programs.values()];
    const specs = planned.map(({ spec }) => spec as ProgramSpec);
    const isOfSkipped = ({ file, line }: JclJob['faults'][number]): boolean =>
      jcl.steps.some((step) => isSkipped(step, skip) && step.file === file && step.line === line);
    const fatal = jcl.faults.find((fault) => fault.fatal && !isOfSkipped(fault));
    const tables = parts.portSchema(whole);
    const blocked =
      tables.obstacle ??
      (rival && reason('job-name-ambiguous', { first: placeOf(written), second: placeOf(rival), name })) ??
      (fatal && reason('at', { file: fatal.file, line: fatal.line, what: fatal.what })) ??
      (steps.length === 0 ? reason('job-runs-no-step', { file: jcl.file, line: jcl.line }) : undefined) ??
      adapted.map(({ obstacle }) => obstacle).find(Boolean) ??
      steps.map((step) => this.obstacleOf(step, programs.get(step.program)?.blocked)).find(Boolean);

    const common = parts.common(blocked ? undefined : whole);
    const unported = specs.filter(({ target }) => !target);
    const inCobol = whole
      ? []
      : steps.filter(
          (step) => !sqlSteps.includes(step) && unported.some((spec) => spec === programs.get(step.program)?.spec),
        );
    const isPorted = unported.length < specs.length;
    const target =
      whole ?? (isPorted ? { stream: specs.some((spec) => spec.target && spec.target.stream !== false) } : undefined);
    if (isPorted)
      for (const step of inCobol)
        jcl.faults.push({
          file: step.file,
          line: step.line,
          what: reason('step-runs-cobol-on-both-sides', { program: step.program, step: step.name }),
          fatal: false,
        });
    const cobolFiles = distinct(specs.flatMap((one) => [...one.sources, ...one.copybooks]));
    const recorded = blocked ? {} : this.recordingsOf(key, [...programs.keys()], parts);
    const spec: ProgramSpec = {
      ...common,
      ...recorded,
      name: this.portfolio.find(name) ? name + JOB_SUFFIX : name,
      sources: distinct(specs.flatMap((one) => one.sources)),
      copybooks: distinct(specs.flatMap((one) => one.copybooks)),
      stubs: distinct(specs.flatMap((one) => one.stubs)),
      compile_steps: Object.fromEntries(specs.flatMap(({ compile_steps = {} }) => Object.entries(compile_steps))),
      watched: Object.fromEntries([common, recorded, ...specs].flatMap(({ watched = {} }) => Object.entries(watched))),
      database: specs.find((one) => one.database)?.database,
      ...tables.settings,
      inputs,
      fields,
      accepted: [...(accepted ?? []), ...specs.flatMap((one) => one.accepted ?? [])],
      waived: [...waived, ...specs.flatMap((one) => one.waived ?? [])],
      compare: [...compare, ...specs.flatMap((one) => one.compare ?? [])],
      text_without: [config, ...specs].map((one) => one.text_without ?? '').join('') || undefined,
      target: whole && !blocked ? parts.withFacts(whole, cobolFiles) : target,
      own_files: Object.keys(config.target?.files ?? {}),
      require_target: common.require_target && !target,
      coverage_gate: config.coverage_gate ?? this.file.config.coverage_gate ?? defaultGate(target !== undefined),
      budget_ms: parts.budgetMs ?? specs.reduce((sum, one) => sum + one.budget_ms, budgetFor([], false)),
      job: {
        jcl,
        programs: Object.fromEntries([...programs].map(([program, one]) => [program, one.spec])),
        skip,
        unported: inCobol.filter((step) => !staysCobol(step)).map((step) => step.name),
        own_rules: compare.length,
        whole: whole !== undefined,
      },
    };
    const files = planned.map((one) => one.legacy_key);
    const tools = [wantedIsolation(), planned.map((one) => one.target_key)];
    return {
      name: spec.name,
      ...stageKeys(spec, { files, tools, blocked }),
      spec: JSON.parse(JSON.stringify(spec)),
      blocked,
    };
  }
}
