import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SIGNATURES } from '../../contracts/sign-off.js';
import { explainRunFolderError } from '../../orchestrator/run-folder-error.js';
import { type RunStatus, readRunStatus } from '../../orchestrator/run-status.js';
import {
  alignColumns,
  createLiveArea,
  escapeControls,
  formatDuration,
  isTerminal,
  printable,
} from '../output/terminal.js';
import { writeOutput } from '../output/write-output.js';

const WATCH_MS = 1000;

/** With `watch`, shows the run again and again until it is no longer live; as JSON, one line each time. */
export async function status(options: { out: string; watch?: boolean; json?: boolean }): Promise<void> {
  const out = resolve(options.out);
  const draw = isTerminal(process.stdout) && !options.json ? createLiveArea(process.stdout) : undefined;
  let shown = '';
  for (;;) {
    const current = read(out);
    const goesOn = options.watch && current.live;
    const { signatures, said } = await signaturesOf(out, current);
    const json = escapeControls(JSON.stringify({ ...current, signatures }));
    const lines = options.json ? [json] : [...describe(out, current), ...said.map(printable)];
    const text = `${lines.join('\n')}\n`;
    if (draw && goesOn) draw(lines);
    else if (draw) draw([], text);
    else if (text !== shown && !(await writeOutput(text))) return;
    shown = text;
    if (!goesOn) return;
    await sleep(WATCH_MS);
  }
}

/** Checking them plans the portfolio again, which only a signed run pays for. */
async function signaturesOf(out: string, { live }: RunStatus): Promise<{ signatures?: object[]; said: string[] }> {
  if (live || !existsSync(join(out, SIGNATURES))) return { said: [] };
  const { checkSignatures, describeSignature } = await import('../signed-run.js');
  const signatures = await checkSignatures(out);
  return { signatures, said: signatures.map(describeSignature) };
}

function read(out: string): RunStatus {
  try {
    return readRunStatus(out);
  } catch (error) {
    throw explainRunFolderError(out, error);
  }
}

function describe(out: string, current: RunStatus): string[] {
  const { counts, programs_per_hour, time_left_ms, agents, needs_agents, needs_a_person } = current;
  const states = Object.entries(counts).flatMap(([state, count]) => (count > 0 ? [`${count} ${state}`] : []));
  const lines = [printable(`${out}: ${headline(current)}`), `Programs: ${states.join(', ') || 'none'}`];
  if (time_left_ms !== null) {
    lines.push(`Rate: ${programs_per_hour} programs an hour, about ${formatDuration(time_left_ms)} left`);
  }
  const agentRows = agents.map(({ role, pid, host, activity }) => {
    const doing = activity ? [activity.program ?? 'the report', activity.text].filter(Boolean).join(': ') : 'idle';
    return [`  ${role}`, printable(`process ${pid} on ${host}`), printable(doing)];
  });
  if (agents.length > 0) lines.push('Agents:', ...alignColumns(agentRows));
  const needs = [
    ...needs_agents.map((role) => `  tasks wait for \`lockstep agent ${role}\``),
    ...needs_a_person.map(({ name, reason }) => printable(`  ${name}: ${reason}`)),
  ];
  return needs.length > 0 ? [...lines, 'Needs a person:', ...needs] : lines;
}

function headline({ status, reason, orchestrator, started_ms }: RunStatus): string {
  const resume = 'The same `lockstep verify` resumes it.';
  if (orchestrator) {
    return `running for ${formatDuration(Date.now() - started_ms)} (process ${orchestrator.pid} on ${orchestrator.host})`;
  }
  if (status === 'finished') return 'finished';
  return status === 'suspended' ? `suspended (${reason}). ${resume}` : `dead: it stopped before its end. ${resume}`;
}
