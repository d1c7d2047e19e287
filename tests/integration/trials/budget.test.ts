import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { processorMs } from '../../../sandbox/processor-time.js';
import { EFFORTS, MutantHunter } from '../../../search/hunt-mutants.js';
import { Random } from '../../../search/random.js';
import { isGaining } from '../../../search/stopping.js';
import { chargedMs } from '../../../trials/stopwatch.js';

test.each([
  ['a quiet machine', 1300, 1000, 1300],
  ['a busy one', 1300, 6000, 1300],
  ['a port that sleeps', 10, 24_000, 2000],
])('what is charged on %s', (_, processor, wall, charged) => {
  expect(chargedMs({ processorMs: 50, wallMs: 70 }, { processorMs: 50 + processor, wallMs: 70 + wall })).toBe(charged);
});

test('the processor time of a child that is still running counts, and stays counted when it is killed', async () => {
  const before = processorMs(0);
  const burn = 'while (process.cpuUsage().user < 300000); console.log("done"); setInterval(() => {}, 1000)';
  const child = spawn('sh', ['-c', '"$0" -e "$1"; true', process.execPath, burn], { detached: true });
  await once(child.stdout, 'data');
  const running = processorMs(0);
  process.kill(-Number(child.pid), 'SIGKILL');
  await once(child, 'close');
  expect(running - before).toBeGreaterThanOrEqual(280);
  expect(processorMs(0)).toBeGreaterThanOrEqual(running);
});

test.each([
  [900, 800, 5000, true],
  [900, 500, 5000, false],
  [90_000, 86_000, 5000, true],
  [90_000, 84_000, 5000, false],
])('after %i cases with the last gain at %i and a stretch of %i, gaining is %s', (cases, last, stretch, gaining) => {
  expect(isGaining(cases, last, stretch)).toBe(gaining);
});

/** Mutant n is killed only by the case with n records. The time runs out after this many runs. */
async function hunt(runsAllowed: number) {
  const cases = Array.from({ length: 30 }, (_, count) => ({ files: [Array(count).fill({})] }));
  let runs = 0;
  const hunter = new MutantHunter({
    space: { model: { mutants: [{}, {}, {}] }, random: new Random(1, 'hunt') },
    run: async (inputs, { mutant }) => {
      runs += inputs.length;
      return inputs.map(({ files }) => ({
        ending: 'normal',
        code: Number(mutant !== undefined && files[0]?.length === [0, 25, 99][mutant]),
        mutants: [0, 1, 2],
        decisions: [],
      }));
    },
    breed: async (parents) => [...parents],
    differ: (original, mutant) => original.code !== mutant.code,
    isLate: () => runs > runsAllowed,
    effort: EFFORTS.hosted,
  } as ConstructorParameters<typeof MutantHunter>[0]);
  return { isWhole: await hunter.run(cases), survivors: [...hunter.survivors] };
}

test('the hunt says whether each mutant had its tries', async () => {
  expect(await hunt(Number.POSITIVE_INFINITY)).toEqual({ isWhole: true, survivors: [2] });
  expect(await hunt(40)).toEqual({ isWhole: false, survivors: [1, 2] });
  expect(await hunt(150)).toEqual({ isWhole: false, survivors: [2] });
});
