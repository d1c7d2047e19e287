import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { portfolioFolder } from '../../plan/config/read-config.js';
import { VERSION } from '../../system/version.js';
import { TOOLS } from '../mcp/tools.js';

const INSTRUCTIONS = `Lockstep shows that a port does what its COBOL did, or finds the input on which it does not.
Call verify, read each finding with findings, edit the port, check the edit with replay, and call verify again.
The COBOL is the reference. Do not edit it, do not special-case an input, and leave it to a person to add a rule, a waiver
or an acceptance to lockstep.yaml.`;

/** Serves the tools over standard input and output, until the client closes them. */
export async function mcp(folder: string): Promise<void> {
  const home = portfolioFolder(folder);
  const server = new McpServer({ name: 'lockstep', version: VERSION }, { instructions: INSTRUCTIONS });
  for (const [name, { description, input, annotations, call }] of Object.entries(TOOLS)) {
    server.registerTool(name, { description, inputSchema: input, annotations }, async (given, extra) => {
      const progressToken = extra._meta?.progressToken;
      let count = 0;
      const progress = (message: string): void => {
        if (progressToken === undefined) return;
        count += 1;
        const params = { progressToken, progress: count, message };
        // A client that has gone needs no progress.
        extra.sendNotification({ method: 'notifications/progress', params }).catch(() => {});
      };
      const answer = await call(given, home, { signal: extra.signal, progress });
      return { content: [{ type: 'text', text: JSON.stringify(answer) }], structuredContent: answer };
    });
  }
  // Closing cancels the calls that are under way, so that no run outlives its client.
  const close = (): void => void server.close();
  process.stdin.once('end', close);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, close);
  await server.connect(new StdioServerTransport());
}
