import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../main.js', import.meta.url));
/** A stage may be silent for minutes, and a client gives up on a request that shows no progress. */
const REPEAT_MS = 10_000;

/** What a call of a tool is given by its client. */
export interface Caller {
  readonly signal: AbortSignal;
  progress(message: string): void;
}

export interface Ended {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Flags with their values joined on, so that no value is taken for another flag. */
export function flags(values: Readonly<Record<string, string | number | boolean | undefined>>): string[] {
  return Object.entries(values).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? `--${name}` : `--${name}=${value}`;
  });
}

/**
 * Runs `lockstep` in a process of its own, since the commands print, set the exit code and catch signals. Each line is
 * progress if `tellsProgress`. A call that is cancelled gets SIGTERM, on which a run suspends itself.
 */
export async function runCommand(words: readonly string[], caller: Caller, tellsProgress = true): Promise<Ended> {
  const { signal, progress } = caller;
  signal.throwIfAborted();
  const child = spawn(process.execPath, [MAIN, ...words], { stdio: ['ignore', 'pipe', 'pipe'] });
  const stop = (): boolean => child.kill('SIGTERM');
  signal.addEventListener('abort', stop);
  let latest = `lockstep ${words[0]}`;
  progress(latest);
  const repeating = setInterval(() => progress(latest), REPEAT_MS);
  const [stdout = [], stderr = []] = [child.stdout, child.stderr].map((input) => {
    const lines: string[] = [];
    createInterface({ input }).on('line', (line) => {
      lines.push(line);
      if (!tellsProgress) return;
      latest = line;
      progress(line);
    });
    return lines;
  });
  try {
    const [exitCode] = await once(child, 'close');
    return { exitCode: exitCode ?? 1, stdout: stdout.join('\n'), stderr: stderr.join('\n') };
  } finally {
    clearInterval(repeating);
    signal.removeEventListener('abort', stop);
  }
}
