import { constants } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { CodedError } from '../../../../contracts/coded-error.js';
import { reason } from '../../../../contracts/reason.js';
import type { Command, Confined, Exit } from '../../../../sandbox/command.js';
import { MEGABYTE, startConfined } from '../../../../sandbox/confine.js';
import { chosenBackEnd } from '../../../../sandbox/isolation/choose-back-end.js';
import type { Delivery, HttpRequest, ReplyLimits } from './http-client.js';
import { HttpClient } from './http-client.js';
import { freePort, listenerOf } from './machine-ports.js';
import { ServiceFiles } from './service-files.js';
import type { ServiceToken } from './service-token.js';
import { Tunnel } from './tunnel.js';
import { waitUntilIdle } from './wait-until-idle.js';

/** In a sandbox every port is free. */
const SANDBOX_PORT = 8080;
const POLL_MS = 15;
/** How long a service that has closed a connection is given to show that it has ended. */
const ENDING_MS = 25;
const ENDED_MS = 5000;

/** With `closed`, the service gave no reply and is still there. */
export type Answer = Delivery | { readonly kind: 'died'; readonly status: number };
export type Send = (request: HttpRequest) => Promise<Answer>;

export type Start =
  | { readonly kind: 'ready' | 'port-taken' | 'not-listening' | 'not-ready' }
  | { readonly kind: 'died'; readonly status: number };

export interface ServiceLaunch {
  /** As for a port that ends with its case. `{port}` may stand in its words and variables. */
  readonly command: Command;
  /** The path of service-starter's build. */
  readonly starter: string;
  readonly scratch: string;
  readonly clockMs: number;
  readonly token: ServiceToken;
}

function throughStarter(
  { command, starter }: ServiceLaunch,
  port: number,
  tunnel: Tunnel,
  files: ServiceFiles,
): Command {
  const fill = (text: string): string => text.replaceAll('{port}', String(port));
  const variables = Object.entries(command.env ?? {}).map(([name, value]) => [name, fill(value)]);
  const outputs = [files.pathOf('stdout'), files.pathOf('stderr')];
  return {
    ...command,
    argv: [starter, String(port), tunnel.path, ...outputs, ...command.argv.map(fill)],
    starts: command.argv[0],
    env: { ...Object.fromEntries(variables), LOCKSTEP_CLOCK_FILE: files.pathOf('clock') },
    reads: [...(command.reads ?? []), starter, tunnel.path],
    writes: [...(command.writes ?? []), files.folder],
    // A limit on processor time would count all its cases together.
    cpuSeconds: undefined,
  };
}

/** A service that runs in its sandbox, and takes requests. It knows nothing of cases. */
export class Service {
  private readonly ended: Promise<void>;
  private end?: Exit | Error;

  private constructor(
    private readonly process: Confined,
    private readonly tunnel: Tunnel,
    readonly files: ServiceFiles,
    private readonly port: number,
    private readonly launched: ServiceLaunch,
  ) {
    const note = (end: Exit | Error): void => {
      this.end = end;
      tunnel.close();
    };
    this.ended = process.ended.then(note, note);
  }

  static async launch(launch: ServiceLaunch): Promise<Service> {
    const port = chosenBackEnd().name === 'process' ? await freePort() : SANDBOX_PORT;
    const files = new ServiceFiles(launch.scratch);
    const tunnel = new Tunnel();
    try {
      files.setClock(launch.clockMs);
      await tunnel.listen();
      const process = startConfined(throughStarter(launch, port, tunnel, files));
      return new Service(process, tunnel, files, port, launch);
    } catch (error) {
      tunnel.close();
      files.remove();
      throw error;
    }
  }

  /** Undefined while it runs. It throws if the end was no doing of the service's. */
  private get death(): Extract<Answer, { kind: 'died' }> | undefined {
    const { end } = this;
    const [program = ''] = this.launched.command.argv;
    if (end instanceof Error) throw end;
    if (end?.signal === constants.signals.SIGKILL)
      throw new CodedError(reason('process-killed-from-outside', { program }));
    return end && { kind: 'died', status: end.status };
  }

  private async waitForEnd(milliseconds: number): Promise<void> {
    const stop = new AbortController();
    await Promise.race([this.ended, delay(milliseconds, undefined, stop)]);
    stop.abort();
  }

  /** With no sandbox, no connection is made before the port is known to be the service's own. */
  private async listener(): Promise<'nobody' | 'own' | 'other'> {
    const { pid = 0 } = this.process;
    if (chosenBackEnd().name === 'process') return listenerOf(this.port, pid);
    const socket = await this.tunnel.connect();
    socket?.destroy();
    return socket ? 'own' : 'nobody';
  }

  /** Waits until it listens, and then until it answers `check` with success. */
  async waitUntilReady(seconds: number, check?: HttpRequest): Promise<Start> {
    const deadline = performance.now() + 1000 * seconds + this.process.startMs;
    const left = (): number => deadline - performance.now();
    let listens = false;
    while (left() > 0) {
      const listener: string = listens ? 'own' : await this.listener();
      if (listener === 'other') return { kind: 'port-taken' };
      if (this.death) return this.death;
      listens = listener === 'own';
      const limits = { wallMs: left(), bytes: MEGABYTE };
      const answer = listens && check && (await this.converse(limits, (send) => send(check)));
      if (answer ? isSuccess(answer) : listens) {
        await waitUntilIdle(this.process.pid);
        return this.death ?? { kind: 'ready' };
      }
      await this.waitForEnd(POLL_MS);
    }
    return { kind: listens ? 'not-ready' : 'not-listening' };
  }

  /** A connection closes when a handler fails, and also when the whole service does. */
  private async explainClosing(): Promise<Answer> {
    await this.waitForEnd(ENDING_MS);
    if (!this.end && (await this.listener()) !== 'own') await this.waitForEnd(ENDED_MS);
    return this.death ?? { kind: 'closed' };
  }

  /** Lets `talk` send any number of requests in a row. The limits are for each. */
  async converse<T>(limits: ReplyLimits, talk: (send: Send) => Promise<T>): Promise<T> {
    const client = new HttpClient(() => this.tunnel.connect(), this.port);
    try {
      return await talk(async (request) => {
        const { token } = this.launched;
        const delivery = await client.send({ ...request, headers: token.fill(request.headers) }, limits);
        if (delivery.kind === 'reply') return { ...delivery, body: token.hide(delivery.body) };
        return delivery.kind === 'closed' ? this.explainClosing() : delivery;
      });
    } finally {
      client.close();
    }
  }

  async stop(): Promise<void> {
    this.process.kill();
    await this.ended;
    this.files.remove();
  }
}

export function isSuccess(answer: Answer): boolean {
  return answer.kind === 'reply' && answer.status >= 200 && answer.status < 300;
}
