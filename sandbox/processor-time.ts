import { readdirSync } from 'node:fs';
import { readText } from '../system/read-stored.js';

/** Linux counts in hundredths of a second, whatever its own tick. */
const TICK_MS = 10;
/** Reading /proc costs time too, so it is done no more often than this. */
const SAMPLE_MS = 100;
/** After the name in /proc/PID/stat: the places of its own user and system time, then those of its ended children. */
const [FIRST_TIME, TIMES] = [11, 4];

const latest = { at: Number.NEGATIVE_INFINITY, ticks: 0, totalMs: 0 };

function readProc(path: string): string {
  try {
    return readText(`/proc/${path}`) ?? '';
  } catch {
    // The process ended while its file was being read.
    return '';
  }
}

function ticksOfTree(pid: number | string): number {
  const stat = readProc(`${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(') ') + 2).split(' ');
  const own = fields.slice(FIRST_TIME, FIRST_TIME + TIMES).map(Number);
  const children = readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean).map(ticksOfTree);
  return [...own, ...children].reduce((sum, ticks) => sum + ticks, 0);
}

function threadsOf(pid: number | string): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map((thread) => `${pid}/task/${thread}`);
  } catch {
    // The process has ended.
    return [];
  }
}

/** Whether a process, or any that it has started, runs or waits for a processor or a disk. */
export function isAnyThreadBusy(pid: number | string): boolean {
  const threads = threadsOf(pid);
  if (threads.some((thread) => /\) [RD] [^)]*$/.test(readProc(`${thread}/stat`)))) return true;
  return readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean).some(isAnyThreadBusy);
}

/**
 * The processor time that this process and all that it has started have used. A killed sandbox takes its count with
 * it, so only the rises are added up. A container, or a database server of the user's, is not seen.
 */
export function processorMs(maxAgeMs = SAMPLE_MS): number {
  if (performance.now() - latest.at < maxAgeMs) return latest.totalMs;
  const ticks = ticksOfTree(process.pid);
  latest.totalMs += TICK_MS * Math.max(0, ticks - latest.ticks);
  latest.ticks = ticks;
  latest.at = performance.now();
  return latest.totalMs;
}
