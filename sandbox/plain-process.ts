import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { constants } from 'node:os';
import { requireTools } from '../system/toolchain.js';
import type { Command, Confined, Exit } from './command.js';
import { ErrorText } from './error-text.js';
import type { BackEnd } from './isolation/back-end.js';

export function environmentOf({ cwd, env }: Command): Record<string, string> {
  return { PATH: process.env.PATH ?? '', LANG: 'C.UTF-8', TZ: 'UTC', HOME: cwd, TMPDIR: cwd, ...env };
}

/** The command's words, after those that set its limits. */
export function limitedArgv({ argv, cpuSeconds, memoryBytes, fileBytes }: Command): string[] {
  return [
    requireTools(['prlimit']).prlimit.path,
    '--core=0',
    ...(cpuSeconds ? [`--cpu=${cpuSeconds}:${cpuSeconds + 1}`] : []),
    ...(memoryBytes ? [`--data=${memoryBytes}`] : []),
    ...(fileBytes ? [`--fsize=${fileBytes}`] : []),
    '--',
    ...argv,
  ];
}

/** Starts a process in a group of its own. It dies with this process, however that dies. */
export function spawnGroup(
  argv: readonly string[],
  cwd: string,
  env: Record<string, string>,
): ChildProcessWithoutNullStreams {
  const { setpriv } = requireTools(['setpriv']);
  const child = spawn(setpriv.path, ['--pdeathsig', 'KILL', ...argv], { cwd, env, detached: true });
  // A program is free to leave its input unread.
  child.stdin.on('error', () => {});
  child.on('exit', () => killGroup(child));
  return child;
}

/** Starts a command under its limits, with no sandbox. */
export function startProcess(command: Command): ChildProcessWithoutNullStreams {
  return spawnGroup(limitedArgv(command), command.cwd, environmentOf(command));
}

/** Ends a process and whatever it started. */
export function killGroup(child: ChildProcessWithoutNullStreams): void {
  try {
    if (child.pid) process.kill(-child.pid, 'SIGKILL');
  } catch {
    // The group is gone already.
  }
}

export function follow(child: ChildProcessWithoutNullStreams): Confined {
  const errors = new ErrorText();
  child.stderr.on('data', errors.add);
  const ended = new Promise<Exit>((resolve, reject) => {
    child.on('error', reject).on('close', (code, name) => {
      const signal = name ? constants.signals[name] : 0;
      resolve({ status: code ?? 128 + signal, signal });
    });
  });
  const kill = (): void => {
    if (child.exitCode === null && child.signalCode === null) killGroup(child);
    // A descendant that has left the group could hold the pipes open for ever.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  return { pid: child.pid, stdin: child.stdin, stdout: child.stdout, ended, startMs: 0, errors: errors.text, kill };
}

export const plainProcesses: BackEnd = {
  name: 'process',
  start: (command) => follow(startProcess(command)),
};
