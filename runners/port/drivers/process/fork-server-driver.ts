import { mkdirSync } from 'node:fs';
import type { PortRun } from '../../../../contracts/observation.js';
import { machineOf } from '../../../../contracts/surroundings.js';
import { environmentOf } from '../../../../sandbox/plain-process.js';
import { HostProcess } from '../../../host-process.js';
import { forkServer } from '../../../native-parts.js';
import { WireReader } from '../../../wire.js';
import type { PortDriver } from '../../driver.js';
import { ANSWER_MARKER, readRun, writeCase } from '../../host-wire.js';
import { localeVariables } from '../../locales.js';
import type { PortSetting, StagedCase } from '../../port-command.js';
import { confinedCommand, portEnvironment } from '../../port-command.js';
import { isUncaught } from './run-port-process.js';
import { PYTHON_SERVER, serverCommand } from './server-command.js';

/** A case that takes longer is run again in a sandbox of its own, so this need not be generous. */
const PATIENCE_MS = 3000;
const START_MS = 6000;
/** A port is slow if each of its first cases takes more processor time than this. */
const QUICK_MS = 15;
const TIMED_CASES = 2;

interface Server {
  readonly process: HostProcess;
  readonly environment: Readonly<Record<string, string>>;
  /** How many more cases it may be given. */
  left: number;
}

/**
 * The copies of one Python share the seed of its hashes, and so the order of its sets. A port that depends on that
 * order must meet many seeds, so the first interpreters serve few cases.
 */
function casesForInterpreter(served: number): number {
  return Math.min(200, Math.max(8, Math.floor(served / 4)));
}

/** Runs a command on case after case in one sandbox, each in a clean folder and a process of its own. */
export class ForkServerDriver implements PortDriver {
  readonly capabilities = { injectsFaults: true, keepsState: false };
  private server?: Server;
  private built = '';
  private served = 0;
  private readonly firstTimesMs: number[] = [];
  /** The folders of the compiled locales that its cases have needed. */
  private readonly locales = new Set<string>();

  constructor(private readonly setting: PortSetting) {}

  async start(): Promise<void> {
    this.built = await forkServer(this.setting.cache);
  }

  get isSlow(): boolean {
    return this.firstTimesMs.length === TIMED_CASES && Math.min(...this.firstTimesMs) > QUICK_MS;
  }

  private async inItsLocale(staged: StagedCase): Promise<StagedCase> {
    const { target, cache } = this.setting;
    const locale = await localeVariables(machineOf(target, staged).locale, cache);
    if (locale.LOCPATH && !this.locales.has(locale.LOCPATH)) {
      this.locales.add(locale.LOCPATH);
      // A sandbox cannot be shown another folder once it runs.
      await this.reset();
    }
    return { ...staged, locale };
  }

  /** It starts in the usual surroundings, and each request has the variables that differ from those. */
  private async launch({ surroundings: _own, ...first }: StagedCase): Promise<Server> {
    const { launch, folder } = this.setting;
    if (launch.kind !== 'command') throw new TypeError('Only a command runs in the fork server');
    mkdirSync(folder.work, { recursive: true });
    const usual = confinedCommand(this.setting, await this.inItsLocale(first), launch.argv);
    const { argv, copiesInterpreter } = serverCommand(launch.argv, this.built);
    const reads = [...(usual.reads ?? []), ...this.locales, this.built, PYTHON_SERVER];
    const command = { ...usual, argv, reads, starts: launch.argv[0], privateFolder: folder.root };
    return {
      process: new HostProcess(command, ANSWER_MARKER),
      environment: environmentOf(usual),
      left: copiesInterpreter ? casesForInterpreter(this.served) : Number.POSITIVE_INFINITY,
    };
  }

  private request(staged: StagedCase, { environment }: Server): Buffer {
    const { folder, limits } = this.setting;
    const own = Object.entries(portEnvironment(this.setting, staged));
    const changed = own.filter(([name, value]) => environment[name] !== value).map((variable) => variable.join('='));
    return writeCase(folder, staged)
      .bytes(Buffer.from(folder.root))
      .list(changed)
      .word(limits.seconds)
      .word(limits.output_mb)
      .finish();
  }

  /** Adds the runs of as many of the cases as one server answers. Returns false if it failed on the next. */
  private async runOnServer(first: StagedCase, cases: readonly StagedCase[], runs: PortRun[]): Promise<boolean> {
    let patience = this.server ? PATIENCE_MS : PATIENCE_MS + START_MS;
    const server = this.server ?? (await this.launch(first));
    this.server = server;
    const batch = cases.slice(0, server.left);
    server.process.send(Buffer.concat(batch.map((staged) => this.request(staged, server))));
    for (const staged of batch) {
      const answer = await server.process.answer(patience);
      if (!answer) return false;
      const wire = new WireReader(answer);
      runs.push(readRun(wire, this.setting.folder, staged, isUncaught));
      const spentMs = wire.word() / 1000;
      if (this.firstTimesMs.length < TIMED_CASES) this.firstTimesMs.push(spentMs);
      this.served += 1;
      const isClean = wire.word() === 1;
      server.left = isClean ? server.left - 1 : 0;
      if (server.left === 0) break;
      patience = PATIENCE_MS;
    }
    return true;
  }

  /** Answers the cases in order, and stops short at one that hangs, is ended by a signal or writes too much. */
  async run(given: readonly StagedCase[]): Promise<PortRun[]> {
    const cases: StagedCase[] = [];
    for (const staged of given) cases.push(await this.inItsLocale(staged));
    const runs: PortRun[] = [];
    for (let first = cases[0]; first; first = cases[runs.length]) {
      const hasAnswered = await this.runOnServer(first, cases.slice(runs.length), runs);
      if (!hasAnswered || this.server?.left === 0) await this.reset();
      if (!hasAnswered) break;
    }
    return runs;
  }

  async reset(): Promise<void> {
    const { server } = this;
    this.server = undefined;
    await server?.process.stop();
  }
}
