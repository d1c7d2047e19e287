import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { WALL_FACTOR } from '../../../../contracts/budget.js';
import type { PortRun } from '../../../../contracts/observation.js';
import { surroundingsOf } from '../../../../contracts/surroundings.js';
import type { Command } from '../../../../sandbox/command.js';
import { chosenBackEnd } from '../../../../sandbox/isolation/choose-back-end.js';
import { groupBy } from '../../../../system/group-by.js';
import { HostProcess } from '../../../host-process.js';
import { instantOf } from '../../../local-time.js';
import { jvmHost } from '../../../native-parts.js';
import { WireReader } from '../../../wire.js';
import type { CoverageProbes, PortDriver, ProbeHits } from '../../driver.js';
import { ANSWER_MARKER, readRun, writeCase } from '../../host-wire.js';
import type { StagedCase } from '../../port-command.js';
import { confinedCommand, jvmOptions, type PortSetting } from '../../port-command.js';
import { withBootJarUnpacked } from './boot-jar.js';
import { offerSpareJvm, takeSpareJvm } from './spare-jvm.js';

/** A case that takes longer is run again in a process of its own, so this need not be generous. */
const PATIENCE_MS = 4000;
const START_MS = 6000;
/** A port is slow if even the quickest of its first cases takes this much processor time, with its frameworks loaded. */
const QUICK_MS = 400;
const TIMED_CASES = 10;

interface Answered {
  readonly run: PortRun;
  readonly isStateless: boolean;
  readonly reusable: boolean;
  readonly processorMs: number;
}

/** Runs a Java port on case after case in one JVM. jvm-host/Host.java is the other end. */
export class JvmHostDriver implements PortDriver, CoverageProbes {
  readonly capabilities = { injectsFaults: true, keepsState: true };
  readonly coverage = this;
  /** What each run that it has answered reached, while the port has probes. */
  readonly hits = new WeakMap<PortRun, ProbeHits>();
  private host?: HostProcess;
  private probed?: string;
  private hostClasses = '';
  /** All that another program must share with this one in order to take over its JVM. */
  private key = '';
  private canHandOver = false;

  keepsFrameworks = false;
  private readonly firstTimesMs: number[] = [];

  constructor(private setting: PortSetting) {}

  async start(): Promise<void> {
    const { cache, javaHome } = this.setting;
    this.hostClasses = await jvmHost(cache, javaHome);
    this.setting = { ...this.setting, launch: await withBootJarUnpacked(this.setting.launch, cache) };
  }

  get isSlow(): boolean {
    return this.firstTimesMs.length === TIMED_CASES && Math.min(...this.firstTimesMs) > QUICK_MS;
  }

  /** A port with libraries may need all its time to load them, and must not be started twice for that. */
  private get patienceMs(): number {
    const { launch, limits } = this.setting;
    const hasLibraries =
      launch.kind === 'jvm' && launch.classpath.some((path) => /\/(?!postgresql)[^/]*\.jar$/.test(path));
    return Math.max(PATIENCE_MS, hasLibraries ? 1000 * limits.seconds : 0);
  }

  private makeClockFile(): string {
    const folder = join(this.setting.scratch, 'host-clock');
    const now = BigInt64Array.of(BigInt(instantOf(surroundingsOf(this.setting))));
    mkdirSync(folder, { recursive: true });
    rmSync(join(folder, 'now'), { force: true });
    writeFileSync(join(folder, 'now'), now);
    return join(folder, 'now');
  }

  private surroundingWords(staged: StagedCase): string[] {
    const usual = surroundingsOf(this.setting);
    const own = surroundingsOf(this.setting, staged);
    const changes = (['locale', 'zone'] as const).map((part) => (own[part] === usual[part] ? '' : own[part]));
    return [String(instantOf(own)), ...changes];
  }

  /** It starts in the usual surroundings, and each request says what differs from them. */
  private command({ surroundings: _own, ...staged }: StagedCase, main: string): Command {
    const { launch, folder } = this.setting;
    if (launch.kind !== 'jvm') throw new TypeError('Only a Java port runs in the JVM host');
    const port = [folder.root, main, launch.classpath.join(delimiter), this.probed ?? ''];
    const argv = [launch.java, ...jvmOptions(this.setting, staged), '-cp', this.hostClasses, 'lockstep.Host', ...port];
    const command = confinedCommand(this.setting, staged, argv);
    const reads = [...(command.reads ?? []), ...(this.probed ? [this.probed] : [])];
    return { ...command, reads, privateFolder: folder.root };
  }

  /** Returns the JVM, and what its first request must say of this program if it has served another. */
  private async launch(first: StagedCase): Promise<{ host: HostProcess; introduction: string[] }> {
    const { launch, folder } = this.setting;
    const main = (launch.kind === 'jvm' && launch.main) || '';
    const variables = groupBy(Object.entries(first.env), ([name]) => [name.startsWith('DD_') ? 'files' : 'others']);
    this.key = JSON.stringify(this.command({ ...first, env: Object.fromEntries(variables.get('others') ?? []) }, ''));
    const spare = await takeSpareJvm(this.key);
    if (spare) return { host: spare, introduction: [main, ...(variables.get('files') ?? []).flat()] };
    mkdirSync(folder.work, { recursive: true });
    const command = this.command(first, main);
    const clockFile = this.makeClockFile();
    const gateway = command.database && { LOCKSTEP_GATEWAY: `${command.database.port}:${command.database.socket}` };
    const env = { ...command.env, ...gateway, LOCKSTEP_CLOCK_FILE: clockFile };
    const writes = [...(command.writes ?? []), dirname(clockFile)];
    return { host: new HostProcess({ ...command, env, writes }, ANSWER_MARKER), introduction: [] };
  }

  async useProbed(folder: string | undefined): Promise<void> {
    await this.reset();
    this.probed = folder;
  }

  private request(staged: StagedCase, keepClasses: boolean, introduction: readonly string[]): Buffer {
    const wire = writeCase(this.setting.folder, staged);
    return wire.word(keepClasses).list(this.surroundingWords(staged)).list(introduction).finish();
  }

  private read(answer: Buffer, staged: StagedCase): Answered {
    const wire = new WireReader(answer);
    const uncaught = wire.word() === 1;
    const run = readRun(wire, this.setting.folder, staged, () => uncaught);
    const hits = new Map(Array.from({ length: wire.word() }, () => [wire.text(), wire.bytes()] as const));
    if (this.probed) this.hits.set(run, hits);
    const isStateless = wire.word() === 1;
    const reusable = wire.word() === 1;
    if (wire.word() === 1) this.keepsFrameworks = true;
    return { run, isStateless, reusable, processorMs: wire.word() };
  }

  /**
   * Answers the cases in order, and stops short at one that hangs or ends the JVM. With `keepClasses`, each finds the
   * static state that the run before it left.
   */
  async run(cases: readonly StagedCase[], keepClasses: boolean): Promise<PortRun[]> {
    const runs: PortRun[] = [];
    for (let first = cases[0]; first; first = cases[runs.length]) {
      let patience = this.patienceMs + (this.host ? 0 : START_MS);
      const { host, introduction } = this.host ? { host: this.host, introduction: [] } : await this.launch(first);
      this.host = host;
      const rest = cases.slice(runs.length);
      this.canHandOver = false;
      host.send(
        Buffer.concat(rest.map((staged, at) => this.request(staged, keepClasses, at === 0 ? introduction : []))),
      );
      for (let next = cases[runs.length]; this.host && next; next = cases[runs.length]) {
        const asked = performance.now();
        const answer: Buffer | undefined = await this.host.answer(patience);
        const read = answer && this.read(answer, next);
        if (!read?.reusable) await this.reset();
        if (!read) return runs;
        runs.push(read.run);
        // As in the budget, a port that only waits is charged a share of that time.
        const chargedMs = Math.max(read.processorMs, (performance.now() - asked) / WALL_FACTOR);
        if (this.firstTimesMs.length < TIMED_CASES) this.firstTimesMs.push(chargedMs);
        // A JVM with requests that are not answered yet is no use to another program.
        this.canHandOver = read.isStateless && runs.length === cases.length;
        patience = this.patienceMs;
      }
    }
    return runs;
  }

  async close(): Promise<void> {
    const { host } = this;
    if (!host || !this.canHandOver || !chosenBackEnd().hasPrivateFolders) return this.reset();
    this.host = undefined;
    await offerSpareJvm(this.key, host);
  }

  async reset(): Promise<void> {
    const { host } = this;
    this.host = undefined;
    await host?.stop();
  }
}
