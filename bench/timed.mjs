import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const cli = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const reportUsage =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** User and system time of the children that have ended. Linux counts it in hundredths of a second. */
function childSeconds() {
  const fields = readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /, '')
    .split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/** Runs a command, and adds how long it took by the clock and on all processors together. */
export function timed(command, args) {
  const [start, used] = [performance.now(), childSeconds()];
  const run = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  return { ...run, seconds: (performance.now() - start) / 1000, cpuSeconds: childSeconds() - used };
}

const firstCore = () => /^Cpus_allowed_list:\s*(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8'))[1];

/** The flags with which a build's `verify` attempts no proof. The release has none to attempt. */
export function withoutProof(main = cli) {
  const { stdout } = spawnSync(process.execPath, [main, 'verify', '--help'], { encoding: 'utf8' });
  return stdout.includes('--proof-budget') ? ['--proof-budget', '0'] : [];
}

/** As `timed` for `lockstep`, with the peak memory and the CPU time of its own process. */
export function timedLockstep(args, { oneCore = false } = {}) {
  const [command, ...before] = [...(oneCore ? ['taskset', '--cpu-list', firstCore()] : []), process.execPath];
  const run = timed(command, [...before, '--import', reportUsage, cli, ...args]);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(/^\{"userCPUTime.*/m.exec(run.stderr)?.[0] ?? '{}');
  return { ...run, megabytes: Math.round(maxRSS / 1024), ownCpuSeconds: (userCPUTime + systemCPUTime) / 1e6 };
}
