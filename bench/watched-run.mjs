// Runs a command and watches all that it starts. A sandbox that is killed never reports its use to its parent.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

const SAMPLE_MS = 200;

function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    // The process has just ended.
    return '';
  }
}

function largestKilobytes(pid) {
  const own = Number(/^VmHWM:\s*(\d+)/m.exec(readProc(`${pid}/status`))?.[1] ?? 0);
  const children = readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  return Math.max(own, ...children.map(largestKilobytes));
}

/** What the whole machine has used. Linux counts it in hundredths of a second. */
function machineSeconds() {
  const [user, nice, system] = readProc('stat').split(/\s+/).slice(1).map(Number);
  return (user + nice + system) / 100;
}

/** Returns its time by the clock, the machine's processor time, and the peak memory of its largest process. */
export async function watchedRun(command, args) {
  const started = performance.now();
  const used = machineSeconds();
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  let kilobytes = 0;
  const sampling = setInterval(() => {
    kilobytes = Math.max(kilobytes, largestKilobytes(child.pid));
  }, SAMPLE_MS);
  const [status] = await once(child, 'close');
  clearInterval(sampling);
  const seconds = (performance.now() - started) / 1000;
  return { status, stderr, seconds, cpuSeconds: machineSeconds() - used, megabytes: Math.round(kilobytes / 1024) };
}
