import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { pipelineStateSchema } from '../../contracts/pipeline-state.js';
import type { PlannedProgram } from '../../contracts/plan.js';
import { resultsSchema } from '../../contracts/results.js';
import type { RunOptions } from '../../orchestrator/run.js';
import { readText } from '../../system/read-stored.js';

export const STAGES = ['parse', 'match', 'generate', 'execute', 'compare', 'judge'];

/** Whether bubblewrap cannot work on this machine. The tests then run with plain processes: see find-sandbox.ts. */
export const LACKS_SANDBOX = process.env.TESTS_LACK_SANDBOX !== undefined;

/** A line of `<out>.calls`, which scripted-agent.mjs writes. */
interface Call {
  program: string | null;
  stage: string;
  round: number;
  inputs: string[];
  found: string[];
  pid: number;
  parent: number;
  env: string[];
}

const script = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export function planned(name: string, spec: object = {}, more: Partial<PlannedProgram> = {}): PlannedProgram {
  return { name, legacy_key: 'legacy', target_key: 'target', spec, ...more };
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'lockstep test 試験-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Waits for a condition. The limit only catches a hang. */
export function until<T>(condition: () => T) {
  return vi.waitUntil(condition, { timeout: 120_000, interval: 20 });
}

export function isRunning(pid: number): boolean {
  return /\) [^ZX] /.test(readText(`/proc/${pid}/stat`) ?? '');
}

/** Starts Node in a process group of its own, which is killed when the test ends. */
export function startNode(args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, args, { detached: true, env: { ...process.env, ...env } });
  const { pid } = child;
  if (pid === undefined) throw new Error('Node did not start');
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const ended = new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    // The warning is no news to a test that did not itself ask for plain processes.
    const isWarned = LACKS_SANDBOX && !args.includes('--isolation');
    const stderr = () => (isWarned ? output.stderr.replace(/^warning: .* no sandbox.*\n/m, '') : output.stderr);
    child.on('close', (status) => resolve({ status, stdout: output.stdout, stderr: stderr() }));
  });
  const kill = (wholeGroup: boolean) => {
    if (child.exitCode === null && child.signalCode === null) process.kill(wholeGroup ? -pid : pid, 'SIGKILL');
  };
  onTestFinished(async () => {
    kill(true);
    await ended;
  });
  return { pid, output, ended, kill };
}

/** A proof may take its whole budget, so only a test that gives one has it. */
export function startLockstep(args: string[], env?: NodeJS.ProcessEnv) {
  const withoutProof = args[0] === 'verify' && !args.includes('--proof-budget') ? ['--proof-budget', '0'] : [];
  return startNode([script('../../dist/cli/main.js'), ...args, ...withoutProof], env);
}

/** A run folder, and the processes that work on it. */
export class TestRun {
  constructor(readonly out = join(temporaryFolder(), 'out')) {}

  /** Node's arguments for an orchestrator with scripted agents. */
  argsFor(programs: PlannedProgram[], options: Partial<RunOptions> = {}): string[] {
    const all = { out: this.out, programs, settings: {}, jobs: 1, taskDeadlineMs: 600_000, backOffMs: 5, ...options };
    return [script('scripted-orchestrator.mjs'), JSON.stringify(all)];
  }

  start(programs: PlannedProgram[], options?: Partial<RunOptions>, env?: NodeJS.ProcessEnv) {
    return startNode(this.argsFor(programs, options), env);
  }

  /** Runs to the end, and returns the stages that this run called, as `NAME stage`. */
  async finish(...args: Parameters<TestRun['start']>): Promise<string[]> {
    const before = this.calls().length;
    expect(await this.start(...args).ended).toMatchObject({ status: 0, stderr: '' });
    return this.calls()
      .slice(before)
      .map(({ program, stage }) => (program === null ? stage : `${program} ${stage}`));
  }

  startAgentByHand(role: string, env?: NodeJS.ProcessEnv) {
    return startNode([script('scripted-agent.mjs'), role, this.out], env);
  }

  lockstep(...args: string[]) {
    return startLockstep([...args, '--out', this.out]).ended;
  }

  calls(): Call[] {
    const lines = (readText(`${this.out}.calls`) ?? '').split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  }

  /** Waits for the nth call of a program's stage. */
  reaches(program: string | null, stage: string, nth = 1): Promise<Call> {
    return until(() => this.calls().filter((call) => call.program === program && call.stage === stage)[nth - 1]);
  }

  openGate(): void {
    writeFileSync(`${this.out}.gate`, '');
  }

  path(...parts: string[]): string {
    return join(this.out, ...parts);
  }

  results() {
    return resultsSchema.parse(JSON.parse(readFileSync(this.path('results.json'), 'utf8'))).programs;
  }

  verdicts(): Record<string, string> {
    return Object.fromEntries(this.results().map(({ name, verdict }) => [name, verdict]));
  }

  state(name: string) {
    const { programs } = pipelineStateSchema.parse(JSON.parse(readFileSync(this.path('pipeline_state.json'), 'utf8')));
    return programs.find((program) => program.name === name);
  }

  log(): Record<string, unknown>[] {
    const lines = readFileSync(this.path('logs/lockstep.jsonl'), 'utf8').split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  }

  /** The codes of the faults that tasks ended with, in order. */
  faults(): string[] {
    return this.log().flatMap(({ msg, fault }) => (msg === 'task faulted' ? [(fault as { code: string }).code] : []));
  }
}

/** What `TestRun.finish` gives for one program that is run from the given stage on. */
export function callsFrom(name: string, stage: string): string[] {
  return [...STAGES.slice(STAGES.indexOf(stage)).map((later) => `${name} ${later}`), 'report'];
}
