import { appendFileSync } from 'node:fs';
import { constants } from 'node:os';
import { CodedError } from '../contracts/coded-error.js';
import { reason } from '../contracts/reason.js';
import { type Command, MEGABYTE, startConfined } from './confine.js';

export interface Finished {
  readonly ending: 'exit' | 'timeout' | 'output-limit';
  /** As a shell gives it: 128 and the signal's number for a program that was killed. */
  readonly status: number;
  readonly stdout: Buffer;
  readonly stderr: string;
}

export interface Bounds {
  readonly input?: Buffer;
  readonly wallMs: number;
  readonly outputBytes?: number;
  /** The file to which its standard output is added, in place of being returned. */
  readonly outputPath?: string;
  /** Asked a few times a second. */
  readonly hasWrittenTooMuch?: () => boolean;
}

const { SIGKILL, SIGXCPU, SIGXFSZ } = constants.signals;

/** Runs a confined program to its end, or to one of its limits. */
export async function runProcess(command: Command, bounds: Bounds): Promise<Finished> {
  const child = startConfined(command);
  const output: Buffer[] = [];
  let outputSize = 0;
  let writeError: unknown;
  let ending: Finished['ending'] = 'exit';
  const stop = (why: Finished['ending']): void => {
    if (ending === 'exit') ending = why;
    child.kill();
  };
  const deadline = setTimeout(() => stop('timeout'), bounds.wallMs + child.startMs);
  const watch = setInterval(() => bounds.hasWrittenTooMuch?.() && stop('output-limit'), 250);
  const keep = (chunk: Buffer): void => {
    try {
      if (bounds.outputPath) appendFileSync(bounds.outputPath, chunk);
      else output.push(chunk);
    } catch (error) {
      writeError = error;
      child.kill();
    }
  };
  child.stdout.on('data', (chunk: Buffer) => {
    outputSize += chunk.length;
    if (outputSize > (bounds.outputBytes ?? 64 * MEGABYTE)) stop('output-limit');
    else keep(chunk);
  });
  child.stdin.end(bounds.input);
  const { status, signal } = await child.ended.finally(() => {
    clearTimeout(deadline);
    clearInterval(watch);
  });
  if (writeError) throw writeError;
  if (signal === SIGXCPU) ending = 'timeout';
  if (signal === SIGXFSZ || bounds.hasWrittenTooMuch?.()) ending = 'output-limit';
  // No limit of ours sends this signal, so it is no result: an operator or the kernel took the process.
  if (signal === SIGKILL && ending === 'exit')
    throw new CodedError(reason('process-killed-from-outside', { program: command.argv[0] ?? '' }));
  return { ending, status, stdout: Buffer.concat(output), stderr: child.errors() };
}

const BUILD_MS = 30 * 60_000;

/** Runs a compiler or a build tool, and returns what it said if it failed. `hear` gets that in any case. */
export async function runBuild(command: Command, confirm?: (said: string) => void): Promise<string | undefined> {
  const { ending, status, stdout, stderr } = await runProcess(command, { wallMs: BUILD_MS });
  const said = `${stderr}${stdout}`;
  confirm?.(said);
  if (said.includes('No space left on device'))
    throw Object.assign(new Error('The disk is full'), { code: 'ENOSPC', syscall: 'write' });
  if (ending !== 'exit') return `${said}\n(${ending})`;
  return status === 0 ? undefined : said || `(exit ${status})`;
}
