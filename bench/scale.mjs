// Verifies generated portfolios of several sizes, and shows how time, disk and the orchestrator's share grow.
// Usage: node bench/scale.mjs [--budget 30s] [SIZE...]     The sizes are 100 and 1000 unless given.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { diskUse } from '../dist/orchestrator/run-cache.js';
import { judgeFigures, scratchFolder } from './figures.mjs';
import { generatePortfolio } from './generate-portfolio.mjs';
import { timedLockstep } from './timed.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { budget: { type: 'string', default: '30s' } },
});
const sizes = positionals.length > 0 ? positionals.map(Number) : [100, 1000];
const scratch = scratchFolder();

function verify(size, jobs, label, { oneCore = false } = {}) {
  const root = join(scratch, `portfolio-${size}`);
  const out = join(scratch, `out-${size}-${jobs}${oneCore ? '-one-core' : ''}`);
  const expected = generatePortfolio(root, size);
  const args = ['verify', root, '--out', out, '--jobs', String(jobs), '--budget', values.budget];
  const run = timedLockstep(args, { oneCore });
  if (run.status === 1) throw new Error(run.stderr);
  const { programs } = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
  const wrong = programs.filter(({ name, verdict }) => verdict !== expected[name]);
  const disk = diskUse(out) / 2 ** 20;
  console.log(
    `${size} programs, ${label}: ${run.seconds.toFixed(1)} s, ${run.cpuSeconds.toFixed(1)} s of CPU, ${disk.toFixed(1)} MB of disk;`,
    `the orchestrator took ${run.ownCpuSeconds.toFixed(1)} s and ${run.megabytes} MB`,
  );
  for (const { name, verdict, reason } of wrong) console.log(`  ${name} is ${verdict}: ${reason}`);
  return { ...run, size, disk, wrong: wrong.length };
}

const runs = sizes.map((size) => ({ ...verify(size, 2, 'two jobs'), again: verify(size, 2, 'nothing changed') }));
const [small, large] = [runs[0], runs.at(-1)];
const alone = verify(small.size, 1, 'one job');
// One job is several processes, and takes more than a core if it can. Held to one, it shows what a second core adds.
const confined = verify(small.size, 1, 'one job on one core', { oneCore: true });
const allowed = (1.2 * large.size) / small.size;
judgeFigures([
  [
    'Wrong verdicts',
    [...runs, ...runs.map(({ again }) => again), alone, confined].reduce((sum, { wrong }) => sum + wrong, 0),
    { most: 0 },
  ],
  ['Growth of the time', large.seconds / small.seconds, { most: allowed }],
  ['Growth of the CPU time', large.cpuSeconds / small.cpuSeconds, { most: allowed }],
  ['Growth of the disk use', large.disk / small.disk, { most: allowed }],
  ["The orchestrator's peak memory, in MB", large.megabytes, { most: 300 }],
  // A sandbox that is killed takes its time with it, so the whole is too small and the share too large.
  ["The orchestrator's share of the CPU time, in percent", (100 * large.ownCpuSeconds) / large.cpuSeconds, { most: 5 }],
  ['The rate of two jobs against one', alone.seconds / small.seconds, { least: 1.7 }],
  ['The rate of two jobs against one on one core', confined.seconds / small.seconds, { least: 1.7 }],
  ['Running again, in percent of the first time', (100 * large.again.seconds) / large.seconds, { most: 2 }],
]);
