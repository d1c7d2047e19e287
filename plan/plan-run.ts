import { relative, resolve } from 'node:path';
import { memberNames } from '../cobol/portfolio/member-names.js';
import type { Portfolio } from '../cobol/portfolio/portfolio.js';
import type { Unit } from '../cobol/portfolio/survey.js';
import type { LlmSettings } from '../contracts/black-box.js';
import type { TargetConfig } from '../contracts/config.js';
import type { JobFacts } from '../contracts/job.js';
import type { PlannedProgram, SnapshotPlan } from '../contracts/plan.js';
import type { ProgramSpec, RunSettings } from '../contracts/program-spec.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import { LOW_VALUES } from '../records/charset.js';
import { ruleFiles } from '../rules/rule-book.js';
import { dialectFlags } from '../runners/legacy/build-legacy.js';
import { wantedIsolation } from '../sandbox/isolation/choose-back-end.js';
import { sha256 } from '../system/hash.js';
import { requireTools } from '../system/toolchain.js';
import { fullVersion } from '../system/version.js';
import { budgetFor, clocksOf, defaultGate } from './config/default-settings.js';
import { suggest } from './config/nearest-name.js';
import type { ConfigFile } from './config/read-config.js';
import { checkEncoding, resolveTarget } from './config/resolve-target.js';
import { checkShownNames, shownItems } from './config/shown-names.js';
import type { DocumentFinder } from './find-designs.js';
import { ImsLibrary } from './ims/ims-library.js';
import { planIms } from './ims/plan-ims.js';
import { openJcl } from './open-jcl.js';
import { compileStepsFor } from './plan-compile-steps.js';
import { planDatabase } from './plan-database.js';
import { JobPlanner, type PlanParts } from './plan-jobs.js';
import { onlineTarget, planOnline } from './plan-online.js';
import { planRecordings, recordedFiles } from './plan-recordings.js';
import { planSubprogram } from './plan-subprogram.js';
import { PortKeys } from './port-keys.js';
import { PortSchemaPlanner } from './port-schema/plan-port-schema.js';
import { RunInputs } from './run-inputs.js';
import { selectSubjects } from './select-subjects.js';
import { stageKeys } from './stage-keys.js';

export interface RunRequest {
  readonly root: string;
  readonly out: string;
  readonly only?: readonly string[];
  readonly seed: number;
  /** Without it, each program has as much as its size calls for. */
  readonly budgetMs?: number;
  /** Without it, no proof is attempted. */
  readonly proofBudgetMs?: number;
  readonly requireTarget: boolean;
  readonly documentsOf?: DocumentFinder;
  /** Where to look for JCL, if that is not where the programs are and the configuration does not say. */
  readonly jclFolder?: string;
  /** The folder of the user's own pattern rules. */
  readonly rules?: string;
  /** Both are given only with a key. */
  readonly llm?: LlmSettings;
  readonly registry?: string;
  /** What only the reports are told. */
  readonly reported?: Pick<RunSettings, 'lang' | 'options'>;
}

export interface Plan {
  readonly programs: PlannedProgram[];
  readonly settings: RunSettings;
  readonly files: SnapshotPlan & Pick<RunInputs, 'rest' | 'digests'>;
}

const MAX_NAMED = 20;

/** Turns a portfolio and its configuration into the orchestrator's plan. What cannot start throws; the rest is planned. */
export class Planner {
  private readonly keys = new Map<string, string>();
  private readonly tools: Record<string, string> = { lockstep: fullVersion(), node: process.versions.node };
  private readonly inputs: RunInputs;
  private readonly rulesKey: string;
  private readonly portKeys: PortKeys;
  private readonly portSchemas: PortSchemaPlanner;
  private jobPlanner?: JobPlanner;
  private imsLibrary?: ImsLibrary;

  constructor(
    private readonly portfolio: Portfolio,
    private readonly file: ConfigFile,
    private readonly request: RunRequest,
  ) {
    const places = { base: file.base, out: request.out };
    this.inputs = new RunInputs(places);
    this.portKeys = new PortKeys(places, this.inputs, recordedFiles(file));
    this.portSchemas = new PortSchemaPlanner(file, request, this.inputs);
    this.rulesKey = this.hashRules(request.rules);
    const { programs, legacy } = file.config;
    for (const [index, name] of (legacy.charset ?? []).entries())
      if (name !== LOW_VALUES) checkEncoding(file, ['legacy', 'charset', index], name);
    for (const key of Object.keys(programs)) {
      const unit =
        portfolio.find(key) ??
        file.fail(
          ['programs', key],
          `no source has the PROGRAM-ID ${key}. ${suggest(
            key,
            portfolio.units.map(({ name }) => name),
          )}`,
        );
      if (this.keys.has(unit.name)) file.fail(['programs', key], `${unit.name} is listed twice. Join the two entries`);
      this.keys.set(unit.name, key);
    }
  }

  private hashRules(folder: string | undefined): string {
    if (folder === undefined) return '';
    this.inputs.folders.add(folder);
    return sha256(JSON.stringify(ruleFiles(folder).map((path) => [relative(folder, path), this.inputs.copy(path)])));
  }

  private get jobs(): JobPlanner {
    const { request, file, portfolio } = this;
    this.jobPlanner ??= new JobPlanner(
      openJcl(request.root, file, portfolio, request.out, request.jclFolder),
      portfolio,
      file,
      request.root,
    );
    return this.jobPlanner;
  }

  private readonly imsDefinitions = (): ImsLibrary => {
    this.imsLibrary ??= ImsLibrary.under(this.request.root, this.request.out);
    return this.imsLibrary;
  };

  /** What builds and runs a program: the tools, Lockstep itself, and the sandbox. */
  private versionsFor(target: TargetConfig | undefined): string[] {
    const compiles = target?.sources !== undefined && !target.build;
    const names = target && !target.command ? (['java', 'javac'] as const) : compiles ? (['javac'] as const) : [];
    const found = {
      ...requireTools(['cobc', 'gcc', 'prlimit', 'setpriv']),
      ...requireTools(names, target?.java_home && resolve(this.file.base, target.java_home)),
    };
    for (const [name, { version }] of Object.entries(found)) this.tools[name] = version;
    return [...Object.values(found).map(({ version }) => version), fullVersion(), wantedIsolation()];
  }

  private get jobParts(): PlanParts {
    const { request, file } = this;
    const { legacy, limits, diverge_on } = file.config;
    return {
      budgetMs: request.budgetMs,
      program: (unit, facts, hasTarget) => this.planProgram(unit, undefined, { facts, hasTarget }),
      recordings: (key, recordings, units) => ({
        ...planRecordings(file, ['jobs', key], recordings, this.inputs),
        shown: shownItems(file, units, request.root),
      }),
      portSchema: (target) => this.portSchemas.plan(target),
      withFacts: (target, cobolFiles) => this.portKeys.withFacts(target, cobolFiles),
      common: (target) => {
        const versions = this.versionsFor(target);
        const { root, seed, requireTarget: require_target, llm, rules, registry } = request;
        const settings = {
          charset: legacy.charset,
          signs: legacy.signs,
          dialect: legacy.dialect,
          ...clocksOf(file.config),
          limits,
          diverge_on,
        };
        const keys = target && this.portKeys.of(target, versions);
        return { ...settings, root, base: file.base, seed, require_target, llm, rules, registry, ...keys };
      },
    };
  }

  /** `inJob` is given for a program that is planned as a part of a job. */
  private planProgram(unit: Unit, testData?: string, inJob?: { facts?: JobFacts; hasTarget: boolean }): PlannedProgram {
    const { portfolio, request, file } = this;
    const { legacy, limits, coverage_gate, diverge_on, programs } = file.config;
    const key = this.keys.get(unit.name);
    const {
      target: own,
      source: _source,
      critical: _critical,
      recordings,
      accepted,
      waived,
      one_jvm,
      ...settings
    } = programs[key ?? ''] ?? {};
    const configured = inJob?.hasTarget === false ? undefined : resolveTarget(file, key);
    const region =
      unit.online &&
      planOnline(
        portfolio,
        unit,
        { hasPort: configured !== undefined, inJob: inJob !== undefined },
        this.jobs.definitions,
      );
    const { units, obstacle } = region?.closure ?? portfolio.closureOf(unit);
    const fromJobs = !inJob && !testData ? this.jobs.factsFor(unit, settings.parm !== undefined) : {};
    const fromJob = (inJob?.facts ?? fromJobs.from_jobs)?.ims;
    // The steps of a job hand a database on, so all keep it in one way.
    const ofJobs = inJob ? Object.values(file.config.jobs).map(({ target }) => target) : [];
    const ofOthers = inJob ? [file.config, ...Object.values(programs)].map(({ target }) => target) : [];
    const portFiles = [configured, ...ofJobs, ...ofOthers].flatMap((one) => Object.keys(one?.files ?? {}));
    const clues = { configured: settings.psb, fromJob, portFiles };
    const { ims, obstacle: noPsb } = planIms(units, clues, this.imsDefinitions);
    const isCalled = !inJob && !region && ((unit.takesArguments && !fromJob) || configured?.method !== undefined);
    const alone = isCalled && !obstacle ? planSubprogram(unit, request.root, file, key ?? '', configured) : undefined;
    const asOnline =
      region && configured && !obstacle ? onlineTarget(unit, request.root, file, key ?? '', configured) : undefined;
    const target = alone?.target ?? asOnline?.target ?? configured;
    const { database, obstacle: noServer } = planDatabase(units, file, {
      ...request,
      jcl: portfolio.files.jcl,
      findsDdl: !testData,
    });
    const notRunnable = testData ? noServer : undefined;
    const tables = this.portSchemas.plan(testData ? undefined : target);
    const blocked =
      obstacle ??
      noPsb ??
      (alone ?? asOnline)?.obstacle ??
      (testData ? undefined : noServer) ??
      tables.obstacle ??
      (testData ? undefined : this.portKeys.obstacleOf(target));
    const versions = this.versionsFor(target);
    const [sources, copybooks] = [
      [...new Set(units.map(({ path }) => path))],
      [...new Set([...units.flatMap((member) => member.copybooks), ...(region?.mapsets ?? [])])],
    ];
    const { build_key, port_key, watched } = target && !blocked ? this.portKeys.of(target, versions) : {};
    const { watched: recordedInPlace, ...recorded } =
      key && recordings && !inJob ? planRecordings(file, ['programs', key], recordings, this.inputs) : {};
    const stubs = units.filter((member) => portfolio.isStub(member)).map(({ name }) => name);
    const documents = alone ? undefined : request.documentsOf?.(unit.name, copybooks, database !== undefined);
    const spec: ProgramSpec = {
      ...settings,
      ...(inJob && { from_jobs: inJob.facts, batches: undefined }),
      ...fromJobs,
      ims,
      has_broker: [configured, ...ofJobs].some((one) => one?.jms) || undefined,
      online: region?.online,
      name: unit.name,
      design_encoding: legacy.design_encoding,
      charset: legacy.charset,
      signs: legacy.signs,
      dialect: legacy.dialect,
      compile_steps: legacy.dialect.platform === 'zos' ? compileStepsFor(units, this.jobs.compileSteps) : undefined,
      seed: request.seed,
      ...clocksOf(file.config),
      ...alone?.settings,
      not_runnable: notRunnable,
      target: target && !blocked ? this.portKeys.withFacts(target, [...sources, ...copybooks]) : target,
      accepted,
      waived,
      one_jvm,
      ...recorded,
      shown: recordedInPlace && !blocked ? shownItems(file, units, request.root) : undefined,
      own_files: Object.keys(own?.files ?? {}),
      port_key,
      llm: request.llm,
      database,
      ...tables.settings,
      limits,
      coverage_gate: coverage_gate ?? defaultGate(target !== undefined),
      diverge_on,
      budget_ms: request.budgetMs ?? budgetFor([...sources, ...copybooks], database !== undefined),
      proof_budget_ms: target && !inJob ? request.proofBudgetMs : undefined,
      require_target: request.requireTarget && !target,
      build_key,
      watched: { ...watched, ...recordedInPlace },
      root: request.root,
      base: file.base,
      sources,
      by_member: memberNames(units),
      copybooks,
      stubs,
      documents,
      rules: request.rules,
      registry: request.registry,
      test_data: testData,
    };
    const { design, definitions = [] } = documents ?? {};
    const hashes = [
      ...sources,
      ...copybooks,
      ...(design ? [design] : []),
      ...definitions,
      ...(database?.schema ?? []),
    ].map((path) => [relative(request.root, path), this.inputs.copy(path)]);
    return {
      name: unit.name,
      ...stageKeys(spec, { files: [hashes, this.rulesKey], tools: versions, blocked }),
      spec: JSON.parse(JSON.stringify(spec)),
      blocked,
    };
  }

  /** Ask once the programs are planned, which finds the tools. */
  private settings(notes: Reason[]): RunSettings {
    const { root, seed, budgetMs } = this.request;
    const { legacy, coverage_gate = defaultGate(true) } = this.file.config;
    const { clock } = clocksOf(this.file.config);
    const compiler_flags = dialectFlags(legacy.dialect);
    if (this.file.path) this.inputs.note(this.file.path);
    this.inputs.copyRest();
    return {
      root,
      seed,
      budget_ms: budgetMs,
      proof_budget_ms: this.request.proofBudgetMs,
      clock,
      coverage_gate,
      compiler_flags,
      dialect: legacy.dialect,
      tools: this.tools,
      isolation: wantedIsolation(),
      inputs: this.inputs.listed(root),
      notes,
      config: this.file.path,
      ...this.request.reported,
    };
  }

  /** For `lockstep generate`: one program, whose test data goes into `folder`. */
  planTestData(unit: Unit, folder: string): Plan {
    return { programs: [this.planProgram(unit, folder)], settings: this.settings([]), files: this.inputs };
  }

  plan(): Plan {
    const { portfolio, request } = this;
    const { units, jobs } = selectSubjects(portfolio, request, {
      file: this.file,
      keys: this.keys,
      jobs: () => this.jobs,
    });
    checkShownNames(this.file, portfolio, request.root);
    const plannedJobs = jobs.map((name) => this.jobs.plan(name, this.jobParts));
    const programs = [...units.map((unit) => this.planProgram(unit)), ...plannedJobs];
    const unlisted = request.only ? [] : this.jobs.unlisted;
    const names = unlisted.slice(0, MAX_NAMED);
    const tooMany = unlisted.length > MAX_NAMED;
    const notes = names.length > 0 ? [reason(tooMany ? 'many-jobs-not-listed' : 'jobs-not-listed', { names })] : [];
    return {
      programs,
      settings: this.settings(notes),
      files: this.inputs,
    };
  }
}
