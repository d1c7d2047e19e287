import { join, resolve } from 'node:path';
import type { Case } from '../../contracts/case.js';
import { isUnusual } from '../../contracts/case.js';
import type { TargetConfig } from '../../contracts/config.js';
import type { RunLegacy } from '../../contracts/feedback.js';
import type { PortRun } from '../../contracts/observation.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import type { Reason } from '../../contracts/reason.js';
import { isReason, reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { fileSettings, legacyStyle } from '../../records/conventions.js';
import { checkMapping } from '../../records/mappings/check-mapping.js';
import { isSetting } from '../../resources/kinds.js';
import { chosenBackEnd } from '../../sandbox/isolation/choose-back-end.js';
import { withJdbcDriver } from '../database/jdbc-driver.js';
import type { PortDatabase } from '../database/port-database.js';
import type { KeptFiles } from '../database/port-schema/make-schema.js';
import type { Folders } from '../legacy/legacy-side.js';
import { frozenClock } from '../native-parts.js';
import { Conversations, type RunCases } from '../online/conversations.js';
import type { HasRunMode, RunMode } from '../run-mode.js';
import { runModeOf } from '../run-mode.js';
import { buildPort } from './build-port.js';
import { CaseFolder } from './case-folder.js';
import type { Capabilities, CoverageProbes, PortDriver } from './driver.js';
import type { FilesOnDisk } from './drivers/process/files-on-disk.js';
import { portKindOf } from './kinds.js';
import { addFileTables, needsDatabase, openDatabase } from './open-database.js';
import type { PortSetting, StagedCase } from './port-command.js';
import type { PortOverlay } from './port-overlay.js';

/** A driver, with the folder in which its cases lie. */
interface Way {
  readonly driver: PortDriver;
  readonly folder: CaseFolder;
}

/** Undefined if the port's framing cannot carry the case. */
function stage({ folder, driver }: Way, input: Case): StagedCase | undefined {
  const staged = folder.stage(input);
  const whole = staged && { ...staged, surroundings: input.surroundings, isUnusual: isUnusual(input) };
  return whole && driver.canCarry?.(whole) !== false ? whole : undefined;
}

function checkFileNames(spec: ProgramSpec, target: TargetConfig, model: ProgramModel): void {
  const known = model.files.map(({ dd }) => dd);
  const isKnown = (dd: string): boolean => known.some((name) => name.toUpperCase() === dd.toUpperCase());
  const dd = Object.keys(target.files ?? {}).find((name) => !isKnown(name));
  if (dd === undefined || !spec.own_files?.includes(dd)) return;
  const setting = spec.job ? `jobs.${spec.job.jcl.name}` : `programs.${spec.name}`;
  throw new UserError(reason('target-names-no-file', { setting, dd, known }));
}

/** A port that has been built. It gives each case to the fastest of its drivers that can run it. */
export class PortRunner implements HasRunMode {
  private constructor(
    private readonly fresh: Way,
    private readonly hosted: Way | undefined,
    private why: Reason | undefined,
    private readonly database: PortDatabase | undefined,
    private readonly conversations: Conversations | undefined,
  ) {}

  static async open(
    spec: ProgramSpec,
    target: TargetConfig,
    model: ProgramModel,
    out: string,
    { cache, scratch }: Folders,
    { overlay, runLegacy }: { overlay?: PortOverlay; runLegacy?: RunLegacy } = {},
  ): Promise<PortRunner> {
    checkFileNames(spec, target, model);
    for (const file of model.files) checkMapping(file, fileSettings(target, file.dd), spec.own_files);
    const [own, clockLibrary] = await Promise.all([buildPort(spec, target, out, cache), frozenClock(cache)]);
    const built = (await overlay?.launchOf(own, cache)) ?? own;
    const style = legacyStyle(model.charset, spec.dialect.sign);
    // A path that is wrong is found before there is a server to stop.
    const hasDatabase = needsDatabase(model, target);
    if (hasDatabase) new CaseFolder(scratch, model.files, target, style, { url: '', port: '', name: '', password: '' });
    const launch = hasDatabase ? withJdbcDriver(built) : built;
    const { clock, limits } = spec;
    const database = hasDatabase ? await openDatabase(spec, target, model) : undefined;
    const { forPort, address } = database?.gateway ?? {};
    const javaHome = target.java_home && resolve(spec.base, target.java_home);
    // The host's working folder must outlive each case, so the two drivers do not share one.
    const settingIn = (root: string): PortSetting => {
      const folder = new CaseFolder(root, model.files, target, style, forPort);
      return {
        launch,
        target: overlay?.targetOf(target) ?? target,
        files: model.files,
        style,
        endpoint: spec.endpoint,
        folder,
        limits,
        clock,
        clockLibrary,
        cache,
        scratch,
        javaHome,
        database: address,
      };
    };

    const kind = portKindOf(target);
    const alone = settingIn(join(scratch, 'case'));
    const fresh = { driver: kind.fresh(alone), folder: alone.folder };
    // Where each host has a folder of its own in memory, all have one path, which outlasts the task as a JVM may.
    const inHost = settingIn(join(chosenBackEnd().hasPrivateFolders ? cache : scratch, 'host'));
    const host = kind.hosted(inHost, { parmVaries: spec.parm === undefined && model.files.some(isSetting) });
    const conversations = model.online && runLegacy && new Conversations(model, model.online, target, style, runLegacy);
    const runner = isReason(host)
      ? new PortRunner(fresh, undefined, host, database, conversations)
      : new PortRunner(fresh, { driver: host, folder: inHost.folder }, undefined, database, conversations);
    try {
      await Promise.all(runner.drivers.map((driver) => driver.start()));
      if (database) await addFileTables(database, { spec, target, model }, fresh);
    } catch (error) {
      await runner.close();
      throw error;
    }
    return runner;
  }

  /** The same running port, given its cases as another target has them. It is closed with this one. */
  under(target: TargetConfig): Pick<PortRunner, 'run'> {
    const way = ({ driver, folder }: Way): Way => ({ driver, folder: folder.under(target) });
    return new PortRunner(
      way(this.fresh),
      this.hosted && way(this.hosted),
      this.why,
      this.database,
      this.conversations,
    );
  }

  private get drivers(): PortDriver[] {
    return this.hosted ? [this.fresh.driver, this.hosted.driver] : [this.fresh.driver];
  }

  /** A port that is only slow gets as few cases as one with no host, and still gets them in its host. */
  private get trustsHost(): boolean {
    return !this.why || this.why.code === 'port-is-slow';
  }

  /** The way in which cases are run now. */
  private get usual(): Way {
    return this.hosted && this.trustsHost ? this.hosted : this.fresh;
  }

  get runMode(): RunMode {
    return runModeOf(this.why);
  }

  get fallbackReason(): Reason | undefined {
    return this.why;
  }

  fallBack(why: Reason | undefined): void {
    if (why && this.trustsHost) this.why = why;
  }

  get capabilities(): Capabilities {
    return this.usual.driver.capabilities;
  }

  /** Undefined if it keeps no file as a table. */
  get keptFiles(): KeptFiles | undefined {
    return this.database?.kept;
  }

  get coverage(): CoverageProbes | undefined {
    return this.usual.driver.coverage;
  }

  get outlivesCases(): boolean {
    return this.capabilities.outlivesCases === true;
  }

  /** Whether a case in its host may meet anything that an earlier one left. */
  get sharesState(): boolean {
    return this.outlivesCases || this.usual.driver.keepsFrameworks === true;
  }

  /** Why a case got no run, if that is a question for the user. */
  whyUnfit(input: Case): Reason | undefined {
    const { driver, folder } = this.fresh;
    const staged = driver.whyUnfit && folder.stage(input);
    return staged && driver.whyUnfit?.({ ...staged, isUnusual: isUnusual(input) });
  }

  /** The next case starts the port anew. */
  async restart(): Promise<void> {
    await this.hosted?.driver.reset();
  }

  /** The tables are filled before the case and read after it. */
  private async runOne(way: Way, input: Case, keepsState: boolean): Promise<PortRun | undefined> {
    const staged = stage(way, input);
    if (!staged) return undefined;
    if (this.database && way.driver.isStartedFor?.(staged) === false) {
      await way.driver.reset();
      const start = async (): Promise<undefined> => void (await way.driver.startFor?.(staged));
      await this.database.around({ ...input, fault: undefined }, start);
    }
    const run = async (): Promise<PortRun | undefined> => (await way.driver.run([staged], keepsState))[0];
    return this.database ? this.database.around(input, run) : run();
  }

  /** As its users would run it. Undefined if the port's framing cannot carry the case. */
  async runInFreshProcess(input: Case): Promise<PortRun | undefined> {
    const [run] = await this.conversing([input], async ([sent = input]) => [
      await this.runOne(this.fresh, sent, false),
    ]);
    return run;
  }

  private conversing(cases: readonly Case[], run: RunCases): ReturnType<RunCases> {
    return this.conversations ? this.conversations.hold(cases, run) : run(cases);
  }

  get takesFilesOnDisk(): boolean {
    return this.fresh.driver.capabilities.takesFilesOnDisk === true && !this.database;
  }

  /** The same, for a case whose large files are not in it. */
  async runOnDisk(input: Case, onDisk: FilesOnDisk): Promise<PortRun | undefined> {
    const staged = stage(this.fresh, input);
    return staged && (await this.fresh.driver.run([{ ...staged, onDisk }], false))[0];
  }

  private hostFor(cases: readonly Case[]): Way | undefined {
    const { usual } = this;
    const canRun = usual.driver.capabilities.injectsFaults || cases.every(({ fault }) => !fault);
    return usual !== this.fresh && canRun ? usual : undefined;
  }

  /** The runs of the first cases, as far as the host answers them. One that cannot be staged has none. */
  private async runHosted(host: Way, cases: readonly Case[], keepsState: boolean): Promise<(PortRun | undefined)[]> {
    const staged = cases.map((input) => stage(host, input));
    const answers = await host.driver.run(
      staged.filter((one) => one !== undefined),
      keepsState,
    );
    const runs: (PortRun | undefined)[] = [];
    for (const one of staged) {
      if (one && answers.length === 0) break;
      runs.push(one && answers.shift());
    }
    return runs;
  }

  /** It stops short after a case that hits a limit, as the next may well do so too. */
  run(cases: readonly Case[], { keepsState = false } = {}): Promise<(PortRun | undefined)[]> {
    return this.conversing(cases, (sent) => this.runInOrder(sent, keepsState));
  }

  private async runInOrder(cases: readonly Case[], keepsState: boolean): Promise<(PortRun | undefined)[]> {
    const runs: (PortRun | undefined)[] = [];
    const batchHost = this.database ? undefined : this.hostFor(cases);
    while (runs.length < cases.length) {
      if (batchHost) runs.push(...(await this.runHosted(batchHost, cases.slice(runs.length), keepsState)));
      const next = cases[runs.length];
      if (!next || (runs.at(-1)?.ending ?? 'exit') !== 'exit') break;
      const host = this.database && this.hostFor([next]);
      const run = (host && (await this.runOne(host, next, keepsState))) ?? (await this.runOne(this.fresh, next, false));
      runs.push(run);
      if (run && run.ending !== 'exit') break;
    }
    if (this.hosted?.driver.isSlow) this.fallBack(reason('port-is-slow'));
    return runs;
  }

  async close(): Promise<void> {
    await Promise.all(this.drivers.map((driver) => driver.close?.() ?? driver.reset()));
    await this.database?.close();
  }
}
