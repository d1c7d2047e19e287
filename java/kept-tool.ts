import { createInterface } from 'node:readline';
import type { Command, Confined } from '../sandbox/command.js';
import { startConfined } from '../sandbox/confine.js';

const IDLE_MS = 30_000;
const WALL_MS = 10 * 60_000;

export interface ToolEnding {
  readonly said: string;
  readonly status: number;
}

/**
 * A Java tool that answers lines with lines, each ended by an empty one. Starting its JVM costs far more than a small
 * program's question does, so it stays up for a while in case another program has one.
 */
export class KeptTool {
  private static readonly idle = new Map<string, KeptTool>();
  private readonly child: Confined;
  private readonly lines: AsyncIterator<string, undefined>;
  private readonly ended: Promise<ToolEnding>;
  private timer?: NodeJS.Timeout;

  private constructor(command: Command, key: string) {
    this.child = startConfined(command);
    const reader = createInterface(this.child.stdout);
    this.lines = reader[Symbol.asyncIterator]();
    this.ended = Promise.allSettled([this.child.ended]).then(([exit]) => {
      if (KeptTool.idle.get(key) === this) KeptTool.idle.delete(key);
      clearTimeout(this.timer);
      reader.close();
      return { said: this.child.errors(), status: exit.status === 'fulfilled' ? exit.value.status : 1 };
    });
  }

  /** Returns the lines of the answer, or what the tool said as it failed. */
  static async ask(command: Command, request: readonly string[]): Promise<string[] | ToolEnding> {
    const key = JSON.stringify(command);
    const kept = KeptTool.idle.get(key);
    KeptTool.idle.delete(key);
    const tool = kept ?? new KeptTool(command, key);
    const answer = await tool.answer(request);
    if (!answer) clearTimeout(tool.timer);
    // One that was kept may have been stopped at that very moment.
    if (!answer) return kept ? KeptTool.ask(command, request) : tool.ended;
    KeptTool.idle.set(key, tool);
    return answer;
  }

  /** For a process that is about to end, and would otherwise wait for them. */
  static async stopAll(): Promise<void> {
    const tools = [...KeptTool.idle.values()];
    KeptTool.idle.clear();
    for (const tool of tools) tool.child.kill();
    await Promise.all(tools.map(({ ended }) => ended));
  }

  private stopAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.child.kill(), ms);
  }

  private async answer(request: readonly string[]): Promise<string[] | undefined> {
    this.stopAfter(WALL_MS);
    this.child.stdin.write([...request, '', ''].join('\n'));
    const answer: string[] = [];
    for (let line = (await this.lines.next()).value; line !== ''; line = (await this.lines.next()).value) {
      if (line === undefined) return undefined;
      answer.push(line);
    }
    this.stopAfter(IDLE_MS);
    return answer;
  }
}
