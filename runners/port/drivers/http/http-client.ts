import { Agent, type ClientRequestArgs, request as sendRequest } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';

export interface HttpRequest {
  readonly method: string;
  /** The path and the query, escaped. */
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
}

export interface HttpReply {
  readonly kind: 'reply';
  readonly status: number;
  readonly body: Buffer;
  /** Its Set-Cookie headers. */
  readonly cookies?: readonly string[];
}

/** With `closed`, the connection was refused, or ended before a whole reply had come. */
export type Delivery = HttpReply | { readonly kind: 'closed' | 'timeout' | 'output-limit' };

export interface ReplyLimits {
  readonly wallMs: number;
  readonly bytes: number;
}

type Connect = () => Promise<Socket | undefined>;

class ConnectingAgent extends Agent {
  constructor(private readonly connect: Connect) {
    super({ keepAlive: true, maxSockets: 1 });
  }

  override createConnection(
    _options: ClientRequestArgs,
    done: (error: Error | null, socket?: Duplex) => void,
  ): undefined {
    this.connect().then((socket) => done(socket ? null : new Error('The connection was refused'), socket), done);
    return undefined;
  }
}

/** Sends requests in a row, on one connection for as long as the server keeps it. No request is ever sent twice. */
export class HttpClient {
  private readonly agent: Agent;

  constructor(
    connect: Connect,
    private readonly port: number,
  ) {
    this.agent = new ConnectingAgent(connect);
  }

  send({ method, url, headers, body }: HttpRequest, limits: ReplyLimits): Promise<Delivery> {
    return new Promise((resolve) => {
      const { agent, port } = this;
      const length = body === undefined ? {} : { 'content-length': Buffer.byteLength(body) };
      const options = { agent, host: 'localhost', port, method, path: url, headers: { ...headers, ...length } };
      const request = sendRequest(options);
      const deadline = setTimeout(() => end({ kind: 'timeout' }), limits.wallMs);
      const end = (delivery: Delivery): void => {
        clearTimeout(deadline);
        resolve(delivery);
        if (delivery.kind !== 'reply') request.destroy();
      };
      request.on('error', () => end({ kind: 'closed' }));
      request.on('response', (response) => {
        const chunks: Buffer[] = [];
        let size = 0;
        response.on('data', (chunk: Buffer) => {
          size += chunk.length;
          if (size > limits.bytes) end({ kind: 'output-limit' });
          else chunks.push(chunk);
        });
        response.on('error', () => end({ kind: 'closed' }));
        response.on('end', () =>
          end({
            kind: 'reply',
            status: response.statusCode ?? 0,
            body: Buffer.concat(chunks),
            cookies: response.headers['set-cookie'],
          }),
        );
      });
      request.end(body);
    });
  }

  close(): void {
    this.agent.destroy();
  }
}
