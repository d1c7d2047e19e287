import { delimiter, join } from 'node:path';
import { CodedError } from '../contracts/coded-error.js';
import { reason, verbatim } from '../contracts/reason.js';
import { buildOnce } from '../sandbox/build-cache.js';
import type { Command } from '../sandbox/command.js';
import { nativePart } from '../sandbox/part-cache.js';
import { runProcess } from '../sandbox/run-process.js';
import { requireTools } from '../system/toolchain.js';
import { KeptTool } from './kept-tool.js';

const WALL_MS = 10 * 60_000;
/** Without a first size, a JVM takes a share of the machine's memory, and fills it before it collects. */
export const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xms96m'];

/** What is learnt of a port's code never bears on a verdict, so a tool that fails only leaves a gap in the report. */
export class JavaToolFailure extends CodedError {}

function failureOf(stderr: string, ending: string, status: number): JavaToolFailure {
  const said = stderr.trim().split('\n')[0]?.slice(0, 200);
  return new JavaToolFailure(said ? verbatim(said) : reason('java-tool-ended', { ending, status }));
}

async function runToEnd(command: Command): Promise<void> {
  const { ending, status, stderr } = await runProcess(command, { wallMs: WALL_MS });
  if (ending !== 'exit' || status !== 0) throw failureOf(stderr, ending, status);
}

/** One of Lockstep's own Java programs, built on first use with the port's JDK. */
export class JavaTool {
  private constructor(
    private readonly java: string,
    readonly classes: string,
    private readonly libraries: readonly string[],
  ) {}

  static async build(
    name: string,
    out: string,
    javaHome?: string,
    libraries: readonly string[] = [],
  ): Promise<JavaTool> {
    const { java, javac } = requireTools(['java', 'javac'], javaHome);
    const tools = [javac, ...libraries.map((path) => ({ path, version: '' }))];
    const { source, sources, folder } = nativePart(new URL(name, import.meta.url), tools, () => join(out, 'cache'));
    const options = [...QUICK_START.map((option) => `-J${option}`), '-cp', ['.', ...libraries].join(delimiter)];
    await buildOnce(folder, async (cwd) => {
      await runToEnd({ argv: [javac.path, ...options, '-d', '.', ...sources], cwd, reads: [source, ...libraries] });
    });
    return new JavaTool(java.path, folder, libraries);
  }

  private command(main: string, args: readonly string[], cwd: string, reads: readonly string[]): Command {
    const classpath = [this.classes, ...this.libraries];
    const argv = [this.java, ...QUICK_START, '-cp', classpath.join(delimiter), `lockstep.${main}`, ...args];
    return { argv, cwd, reads: [...classpath, ...reads] };
  }

  run(main: string, args: readonly string[], cwd: string, reads: readonly string[]): Promise<void> {
    return runToEnd(this.command(main, args, cwd, reads));
  }

  /** For a tool that writes no file, and answers request after request. */
  async ask(
    main: string,
    cwd: string,
    request: readonly string[],
    args: readonly string[] = [],
    reads = args,
  ): Promise<string[]> {
    const answer = await KeptTool.ask(this.command(main, args, cwd, reads), request);
    if ('said' in answer) throw failureOf(answer.said, 'exit', answer.status);
    return answer;
  }
}
