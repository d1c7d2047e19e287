import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { DatabaseAddress } from './database-variables.js';
import { withFrozenClock } from './frozen-sql.js';
import { MessageSplitter, message } from './messages.js';
import type { Database, Settings } from './server.js';
import { socketFolder } from './socket-folder.js';
import { Upstream } from './upstream.js';

const [PROTOCOL_3, ASKS_TLS, ASKS_GSS] = [3, 80_877_103, 80_877_104];
/** A port that never closes its connections loses the oldest. */
const MAX_OPEN = 32;
/** How long a statement may go on after its case has ended. */
const GRACE_MS = 200;
/** Settings that a port's driver may choose. */
const PASSED = /^(TimeZone|DateStyle|extra_float_digits|search_path)$/i;

function withClockStopped(whole: Buffer): Buffer {
  const type = String.fromCharCode(whole[0] ?? 0);
  if (type !== 'P' && type !== 'Q') return whole;
  const start = type === 'P' ? whole.indexOf(0, 5) + 1 : 5;
  const end = whole.indexOf(0, start);
  const sql = withFrozenClock(whole.toString('latin1', start, end));
  return message(type, Buffer.concat([whole.subarray(5, start), Buffer.from(sql, 'latin1'), whole.subarray(end)]));
}

/**
 * What a port takes for its PostgreSQL server. Every connection leads to the case's database, so the port learns no
 * password and reaches no other. It stops the clock in the port's SQL, and keeps sessions for the next case, since
 * starting one costs more than most cases do.
 */
export class Gateway {
  private readonly secret = randomBytes(12).toString('hex');
  private readonly folder = socketFolder();
  private readonly servers: Server[] = [];
  private readonly sockets = new Map<Socket, Upstream | undefined>();
  private readonly idle: Upstream[] = [];
  private readonly settling = new Set<Promise<void>>();
  readonly address = { socket: join(this.folder, 'socket'), port: 0 };

  constructor(
    private readonly database: Database,
    public searchPath: string,
  ) {}

  get url(): string {
    return `jdbc:postgresql://127.0.0.1:${this.address.port}/${this.secret}?user=lockstep&sslmode=disable&assumeMinServerVersion=13`;
  }

  /** Any password will do. */
  get forPort(): DatabaseAddress {
    return { url: this.url, port: String(this.address.port), name: this.secret, password: 'lockstep' };
  }

  async listen(): Promise<void> {
    for (const place of [{ path: this.address.socket }, { host: '127.0.0.1', port: 0 }]) {
      const server = createServer({ noDelay: true }, (socket) => this.accept(socket));
      this.servers.push(server);
      await new Promise<void>((resolve, reject) => server.on('error', reject).listen(place, resolve));
      if ('host' in place) this.address.port = (server.address() as AddressInfo).port;
    }
  }

  private accept(socket: Socket): void {
    const splitter = new MessageSplitter();
    this.sockets.set(socket, undefined);
    for (const oldest of [...this.sockets.keys()].slice(0, -MAX_OPEN)) this.hangUp(oldest);
    socket.on('error', () => {}).on('close', () => this.hangUp(socket));
    socket.on('data', (chunk: Buffer) => {
      const upstream = this.sockets.get(socket);
      const messages = splitter.add(chunk, upstream !== undefined);
      if (!messages) this.hangUp(socket);
      else if (!upstream) for (const startup of messages) this.start(socket, startup);
      else {
        const end = messages.findIndex(([type]) => type === 'X'.charCodeAt(0));
        upstream.forward(messages.slice(0, end < 0 ? undefined : end).map(withClockStopped));
        if (end >= 0) this.hangUp(socket);
      }
    });
  }

  private start(socket: Socket, startup: Buffer): void {
    const code = startup.length < 8 ? 0 : startup.readUInt32BE(4);
    if (code === ASKS_TLS || code === ASKS_GSS) return void socket.write('N');
    const words = startup.toString('utf8', 8).split('\0');
    const given = words.flatMap((name, at) => (at % 2 === 0 ? [[name, words[at + 1] ?? ''] as const] : []));
    const refuse = (why: string): unknown => socket.end(message('E', Buffer.from(`SFATAL\0C08004\0M${why}\0\0`)));
    if (code >> 16 !== PROTOCOL_3 || new Map(given).get('database') !== this.secret)
      return void refuse('Lockstep serves only the database that JDBC_URL names');
    this.lease({
      search_path: this.searchPath,
      ...Object.fromEntries(given.filter(([name]) => PASSED.test(name))),
    }).then(
      (upstream) => {
        if (!this.sockets.has(socket)) return upstream.end();
        this.sockets.set(socket, upstream);
        return upstream.attach(socket);
      },
      (error: Error) => refuse(error.message),
    );
  }

  private async lease(settings: Settings): Promise<Upstream> {
    await Promise.all(this.settling);
    const at = this.idle.findIndex((upstream) => JSON.stringify(upstream.settings) === JSON.stringify(settings));
    return (at < 0 ? undefined : this.idle.splice(at, 1)[0]) ?? Upstream.open(this.database, settings);
  }

  private hangUp(socket: Socket): void {
    const upstream = this.sockets.get(socket);
    this.sockets.delete(socket);
    socket.destroy();
    if (!upstream) return;
    const done: Promise<void> = upstream.detach().then((isFit) => {
      if (isFit) this.idle.push(upstream);
      this.settling.delete(done);
    });
    this.settling.add(done);
  }

  /** Rolls back what the port has left uncommitted, as its end would. A connection with nothing pending may stay. */
  async endCase(): Promise<void> {
    // A pool may be testing a connection, which it would not know to be closed.
    const isBusy = (): boolean => [...this.sockets.values()].some((upstream) => upstream?.isWaiting === false);
    for (let waited = 0; waited < GRACE_MS && isBusy(); waited += 1) await setTimeout(1);
    for (const [socket, upstream] of this.sockets) if (upstream && !upstream.isAtRest) this.hangUp(socket);
    await Promise.all(this.settling);
  }

  async close(): Promise<void> {
    for (const server of this.servers) server.close();
    for (const socket of this.sockets.keys()) this.hangUp(socket);
    await Promise.all(this.settling);
    await Promise.all(this.idle.splice(0).map((upstream) => upstream.end()));
    rmSync(this.folder, { recursive: true, force: true });
  }
}
