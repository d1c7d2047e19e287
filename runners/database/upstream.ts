import type { Socket } from 'node:net';
import type { Client } from 'pg';
import { MessageSplitter, message } from './messages.js';
import { runSteps } from './pipeline.js';
import type { Database, Settings } from './server.js';

const [QUERY, SYNC, READY, IDLE] = Buffer.from('QSZI');

/** A session of the server, which Lockstep has logged in to and lends to a port. */
export class Upstream {
  private readonly greeting = [message('R', Buffer.alloc(4))];
  private backend = 0;
  private own: ((...values: unknown[]) => void)[] = [];
  private splitter = new MessageSplitter();
  /** Requests whose answers have not ended, and whether the last has been sent whole. */
  private unanswered = 0;
  private isSynced = true;
  private status = IDLE;

  private constructor(
    private readonly database: Database,
    readonly settings: Settings,
    private readonly client: Client,
  ) {}

  static async open(database: Database, settings: Settings): Promise<Upstream> {
    const upstream = new Upstream(database, settings, database.client(settings));
    const { client, greeting } = upstream;
    const note = ({ parameterName, parameterValue }: Record<string, string>): unknown =>
      greeting.push(message('S', Buffer.from(`${parameterName}\0${parameterValue}\0`)));
    client.connection.on('parameterStatus', note).once('backendKeyData', ({ processID }: { processID: number }) => {
      upstream.backend = processID;
    });
    await client.connect();
    client.connection.off('parameterStatus', note);
    greeting.push(message('K', Buffer.alloc(8)), message('Z', Buffer.from('I')));
    return upstream;
  }

  get isWaiting(): boolean {
    return this.unanswered === 0 && this.isSynced && this.splitter.isBetweenMessages;
  }

  /** It is in no transaction, and runs nothing. */
  get isAtRest(): boolean {
    return this.isWaiting && this.status === IDLE;
  }

  /** From now on the server's messages go to the port. */
  attach(socket: Socket): void {
    const { stream } = this.client.connection;
    this.own = stream.listeners('data') as typeof this.own;
    [this.splitter, this.status] = [new MessageSplitter(), IDLE];
    stream.removeAllListeners('data').on('data', (chunk: Buffer) => {
      for (const one of this.splitter.add(chunk) ?? []) {
        if (one[0] === READY) [this.unanswered, this.status] = [this.unanswered - 1, one[5]];
      }
      // A port that does not read must not fill Lockstep's memory.
      if (socket.write(chunk)) return;
      stream.pause();
      socket.once('drain', () => stream.resume());
    });
    socket.write(Buffer.concat(this.greeting));
  }

  forward(messages: readonly Buffer[]): void {
    for (const [type] of messages) {
      this.isSynced = type === QUERY || type === SYNC;
      this.unanswered += Number(this.isSynced);
    }
    if (messages.length > 0) this.client.connection.stream.write(Buffer.concat(messages));
  }

  /** Takes it back, and undoes all that the port has left in it. Returns whether it can be lent again. */
  async detach(): Promise<boolean> {
    const { stream } = this.client.connection;
    stream.removeAllListeners('data');
    try {
      if (!this.isWaiting || stream.destroyed) throw new Error('The session is busy');
      for (const listener of this.own) stream.on('data', listener);
      stream.resume();
      if (this.status !== IDLE) await runSteps(this.client, [{ text: 'ROLLBACK' }]);
      await this.client.query('DISCARD ALL');
      return true;
    } catch {
      stream.destroy();
      // It would go on with its statement, and keep its locks.
      const other = this.database.client({});
      await other
        .connect()
        .then(() => other.query('SELECT pg_terminate_backend($1)', [this.backend]))
        .catch(() => {});
      await other.end();
      return false;
    }
  }

  end(): Promise<void> {
    return this.client.end();
  }
}
