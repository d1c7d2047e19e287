import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import type { Role } from '../contracts/stage.js';
import { inheritedEnvironment } from './agent-environment.js';

/**
 * A search makes much that is soon thrown away. Threads that help to collect it only take time from the other jobs. With
 * its usual inlining, V8's compiler takes over a third of the time of a small program.
 */
const NODE_OPTIONS = ['--max-semi-space-size=32', '--single-threaded-gc', '--max-inlined-bytecode-size-cumulative=120'];
const STDERR_KEPT = 4000;
/**
 * A death is told this late, so that its last words have arrived, and so that a Ctrl-C, which reaches the whole
 * process group, is seen as a suspension before it is seen as a dead agent.
 */
const DEATH_DELAY_MS = 100;

export interface Death {
  readonly how: Reason;
  readonly stderr: string;
}

export interface AgentProcess {
  readonly death: Death | undefined;
  readonly died: Promise<Death>;
  /** Resolves once the process is gone. */
  kill(): Promise<void>;
}

export interface AgentLaunch {
  /** It must call `serveAsChild`. */
  readonly script: string;
  readonly role: Role;
  readonly out: string;
  /** Added to what an agent inherits. It is never stored or logged. */
  readonly environment: Readonly<Record<string, string>>;
}

/** The agent stays in our process group, so that whatever signals the group reaches it. */
export function spawnAgent({ script, role, out, environment }: AgentLaunch, id: string): AgentProcess {
  const env = { ...inheritedEnvironment(role), ...environment };
  const child = spawn(process.execPath, [...NODE_OPTIONS, script, role, out, id], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let stderr = '';
  let death: Death | undefined;
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_KEPT);
  });
  const ended = new Promise<Reason>((resolve) => {
    child.on('error', (error) => resolve(reason('agent-not-started', { error: error.message })));
    child.on('exit', (status, signal) =>
      resolve(signal ? reason('agent-killed', { signal }) : reason('agent-exited', { status: String(status) })),
    );
  });
  const died = ended.then(async (how) => {
    await sleep(DEATH_DELAY_MS);
    const lastError = stderr.match(/^(\w*Error\b|FATAL ERROR).*/gm)?.at(-1);
    death = { how: lastError ? reason('agent-last-error', { how, error: lastError }) : how, stderr };
    return death;
  });
  return {
    died,
    get death() {
      return death;
    },
    async kill() {
      child.kill('SIGKILL');
      await ended;
      child.stderr?.destroy();
    },
  };
}
