import type { HttpConfig } from '../../../../contracts/http-config.js';
import type { PortRun } from '../../../../contracts/observation.js';
import type { Reason } from '../../../../contracts/reason.js';
import { english, isReason, reason } from '../../../../contracts/reason.js';
import { machineOf, surroundingsOf } from '../../../../contracts/surroundings.js';
import { UserError } from '../../../../contracts/user-error.js';
import { MEGABYTE } from '../../../../sandbox/confine.js';
import { readInside } from '../../../../sandbox/read-inside.js';
import { instantOf } from '../../../local-time.js';
import { serviceStarter } from '../../../native-parts.js';
import type { Capabilities, PortDriver } from '../../driver.js';
import { KEPT_STDERR } from '../../host-wire.js';
import { localeVariables } from '../../locales.js';
import type { PortSetting, StagedCase } from '../../port-command.js';
import { portCommand } from '../../port-command.js';
import { WALL_FACTOR } from '../process/run-port-process.js';
import type { CaseShape, Conversation, Ended } from './conversation.js';
import { unanswered } from './conversation.js';
import { LiveFolder } from './live-folder.js';
import { isSuccess, type Service } from './service.js';
import { ServiceToken } from './service-token.js';
import { plainRequest, startService } from './start-service.js';

/** A service that was started with the data of a case, or why it did not get ready. */
interface Started {
  readonly service: Service | Reason;
  /** All of a case that only a new process can be given. */
  readonly key: string;
  /** The case whose data it was started with, until it has answered one. */
  startedWith?: StagedCase;
  /** What a case that is not valid leaves behind is no defect, so it must not meet a valid one. */
  hasMetUnusual: boolean;
}

export interface ServiceUse {
  readonly http: HttpConfig;
  readonly shape: CaseShape;
  /** Whether a service goes on to the next case. */
  readonly isReused: boolean;
}

/** Puts cases to a service: it resets the data, and holds the conversation that the case stands for. */
export class ServiceDriver implements PortDriver {
  readonly capabilities: Capabilities;
  private readonly folder: LiveFolder;
  private readonly conversations = new WeakMap<StagedCase, Conversation | undefined>();
  private readonly token: ServiceToken;
  private starter = '';
  private started?: Started;

  constructor(
    private readonly setting: PortSetting,
    private readonly use: ServiceUse,
  ) {
    this.capabilities = { injectsFaults: true, keepsState: false, outlivesCases: use.isReused };
    this.folder = new LiveFolder(setting.folder);
    this.token = new ServiceToken(use.http.headers);
  }

  async start(): Promise<void> {
    this.starter = await serviceStarter(this.setting.cache);
  }

  private conversationOf(staged: StagedCase): Conversation | undefined {
    if (!this.conversations.has(staged)) this.conversations.set(staged, this.use.shape.conversationOf(staged));
    return this.conversations.get(staged);
  }

  canCarry(staged: StagedCase): boolean {
    return this.conversationOf(staged) !== undefined;
  }

  whyUnfit(staged: StagedCase): Reason | undefined {
    return this.use.http.skip_unfit || staged.isUnusual ? undefined : this.use.shape.whyUnfit(staged);
  }

  private keyOf(staged: StagedCase): string {
    return JSON.stringify([staged.args, staged.env, staged.properties, machineOf(this.setting.target, staged)]);
  }

  private clockOf(staged: StagedCase): number {
    return instantOf(surroundingsOf(this.setting, staged));
  }

  isStartedFor(staged: StagedCase): boolean {
    const { started } = this;
    return started?.key === this.keyOf(staged) && (staged.isUnusual === true || !started.hasMetUnusual);
  }

  /** The data is in place first, for a service that reads it as it starts. */
  async startFor(staged: StagedCase): Promise<void> {
    const { setting, starter, token } = this;
    await this.reset();
    const locale =
      setting.target.command && (await localeVariables(machineOf(setting.target, staged).locale, setting.cache));
    const command = portCommand(setting, { ...staged, locale });
    this.folder.create(staged);
    const launch = { command, starter, token, scratch: setting.scratch, clockMs: this.clockOf(staged) };
    const service = await startService(launch, this.use.http);
    if (isReason(service) && !staged.isUnusual) throw new UserError(service);
    this.started = { service, key: this.keyOf(staged), startedWith: staged, hasMetUnusual: false };
    this.folder.keepOwnFiles(staged);
  }

  private async converse(service: Service, conversation: Conversation): Promise<Ended> {
    const { limits } = this.setting;
    const { http } = this.use;
    const seconds = WALL_FACTOR * limits.seconds;
    const reset = plainRequest('POST', http.reset, http);
    const ended = await service.converse(
      { wallMs: 1000 * seconds, bytes: limits.output_mb * MEGABYTE },
      async (send) => {
        const answer = reset && (await send(reset));
        if (answer && answer.kind !== 'reply') return unanswered(answer);
        if (answer && !isSuccess(answer))
          throw new UserError(reason('service-refuses-reset', { path: http.reset ?? '', status: answer.status }));
        // What it printed as it started, or between cases, belongs to no case.
        service.files.take('stdout');
        service.files.take('stderr');
        return conversation(send);
      },
    );
    return ended.ending === 'timeout' ? { ...ended, ended_as: reason('service-is-silent', { seconds }) } : ended;
  }

  private runOf(staged: StagedCase, ended: Ended, printed: Buffer, errors: Buffer): PortRun {
    const { folder, limits } = this.setting;
    const { status, uncaught, ended_as, replies } = ended;
    const stderr = this.token.hide(errors).toString().replaceAll(folder.root, '').slice(0, KEPT_STDERR);
    const stopped = { status, uncaught, stdout: Buffer.alloc(0), stderr, files: folder.watched.map(() => null) };
    const read = (path: string | undefined): Buffer | null => {
      const bytes = readInside(folder.root, path);
      return bytes && this.token.hide(bytes);
    };
    const left = folder.watched.map(read);
    const shown = read(folder.stdoutPath);
    const size = [...left, shown, printed].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);
    if (size > limits.output_mb * MEGABYTE) return { ...stopped, ending: 'output-limit' };
    if (ended.ending !== 'exit') return { ...stopped, ending: ended.ending, ended_as };
    const found = left.map((bytes, index) => ended.files?.get(index) ?? bytes);
    const stdout = (folder.stdoutPath ? shown : (ended.stdout ?? this.token.hide(printed))) ?? Buffer.alloc(0);
    return {
      ending: 'exit',
      status,
      uncaught,
      ended_as,
      replies,
      stdout,
      stderr,
      files: folder.leftBehind(staged, found),
    };
  }

  private async answer(staged: StagedCase, started: Started): Promise<PortRun> {
    const { service } = started;
    const conversation = this.conversationOf(staged);
    if (!conversation) throw new TypeError('No request can carry this case');
    if (isReason(service)) {
      const ended = {
        ending: 'no-reply',
        status: 1,
        uncaught: false,
        ended_as: reason('service-did-not-start'),
      } as const;
      return this.runOf(staged, ended, Buffer.alloc(0), Buffer.from(english(service)));
    }
    if (started.startedWith !== staged) this.folder.fill(staged);
    started.startedWith = undefined;
    started.hasMetUnusual ||= staged.isUnusual === true;
    service.files.setClock(this.clockOf(staged));
    const ended = await this.converse(service, conversation);
    return this.runOf(staged, ended, service.files.take('stdout'), service.files.take('stderr'));
  }

  /** Answers the cases in order, up to and with the first that the service does not survive. */
  async run(cases: readonly StagedCase[]): Promise<PortRun[]> {
    const runs: PortRun[] = [];
    for (const staged of cases) {
      if (!this.isStartedFor(staged)) await this.startFor(staged);
      const run = this.started && (await this.answer(staged, this.started));
      if (run) runs.push(run);
      if (run?.ending !== 'exit' || !this.use.isReused) await this.reset();
      if (run?.ending !== 'exit') break;
    }
    return runs;
  }

  async reset(): Promise<void> {
    const { started } = this;
    this.started = undefined;
    if (started && !isReason(started.service)) await started.service.stop();
  }
}
