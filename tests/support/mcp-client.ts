import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { onTestFinished } from 'vitest';
import { SLOW_MS } from './browser.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** The protocol's own client, talking to `lockstep mcp` until the test ends. */
export async function connectMcp(portfolio: string) {
  const client = new Client({ name: 'test', version: '1' });
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [MAIN, 'mcp', portfolio], env }));
  onTestFinished(() => client.close());
  const send = (name: string, input: Record<string, unknown> = {}, options: RequestOptions = {}) =>
    client.callTool({ name, arguments: input }, undefined, { timeout: SLOW_MS, ...options });
  const call = async (...request: Parameters<typeof send>): Promise<unknown> => {
    const { isError, content, structuredContent } = await send(...request);
    if (isError) throw new Error(JSON.stringify(content));
    return structuredContent;
  };
  return { client, call };
}
