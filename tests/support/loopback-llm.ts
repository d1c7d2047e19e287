import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const KEY = 'sk-test-4f1c9a7e52b8';

export interface Received {
  readonly authorization?: string;
  readonly body: {
    model: string;
    max_tokens?: number;
    response_format?: unknown;
    thinking?: unknown;
    messages: { content: string }[];
  };
  /** The last message. */
  readonly prompt: string;
}
export type Answer = (response: ServerResponse, request: Received) => void;

const JSON_TYPE = { 'content-type': 'application/json' };

export const says =
  (content: unknown, finish_reason = 'stop'): Answer =>
  (response) => {
    const message = { role: 'assistant', content: typeof content === 'string' ? content : JSON.stringify(content) };
    const usage = { prompt_tokens: 100, completion_tokens: 20 };
    // DeepSeek sends empty lines while a request waits its turn.
    if (!response.headersSent) response.writeHead(200, JSON_TYPE);
    response.end(`\n\n${JSON.stringify({ choices: [{ message, finish_reason }], usage })}`);
  };

/** Its error quotes the key, as some services do. */
export const refuses =
  (status: number, headers = {}, message = 'refused'): Answer =>
  (response, { authorization }) =>
    response
      .writeHead(status, { ...JSON_TYPE, ...headers })
      .end(JSON.stringify({ error: { message: `${message}: ${authorization}` } }));

/** Holds the request in a queue for this long, with an empty line ten times a second. */
export const queues =
  (ms: number, then: Answer): Answer =>
  (response, request) => {
    response.writeHead(200, JSON_TYPE).write('\n');
    const keepAlive = setInterval(() => response.write('\n'), 100);
    setTimeout(() => {
      clearInterval(keepAlive);
      then(response, request);
    }, ms);
  };

export const stalls: Answer = (response) => response.writeHead(200, JSON_TYPE).write('{"choices":[');

/** A stand-in for the service, which gives these answers in turn and then the last for ever. */
export async function loopbackLlm(
  ...answers: Answer[]
): Promise<{ url: string; received: Received[]; answers: Answer[] }> {
  const received: Received[] = [];
  const server = createServer(async (request, response) => {
    const body: Received['body'] = JSON.parse(await text(request));
    const seen = { authorization: request.headers.authorization, body, prompt: body.messages.at(-1)?.content ?? '' };
    (answers[received.push(seen) - 1] ?? answers.at(-1))?.(response, seen);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, received, answers };
}
