// Measures this checkout beside a built checkout of the last release, in one run and with no proof. Use an idle machine.
// Usage: node bench/against-release.mjs RELEASE [PORTFOLIO NAME...] [--programs 100] [--lines 2000,20000] [--budget 30s]
// `--programs 0` and `--lines 0` leave a part out. `--budget` is for the named programs. The release runs a subprogram
// only from a main program or with a target, so name programs that it can run.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { judgeFigures, scratchFolder } from './figures.mjs';
import { generateLargeProgram } from './generate-large-program.mjs';
import { generatePortfolio } from './generate-portfolio.mjs';
import { withoutProof } from './timed.mjs';
import { watchedRun } from './watched-run.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    programs: { type: 'string', default: '100' },
    lines: { type: 'string', default: '2000,20000' },
    budget: { type: 'string', default: '30s' },
  },
});
const [releaseFolder, portfolio, ...names] = positionals;
const count = Number(values.programs);
const lengths = values.lines === '0' ? [] : values.lines.split(',').map(Number);

function stop(message) {
  console.error(message);
  process.exit(2);
}

if (!releaseFolder) stop('Give the folder of a built checkout of the release');
if (portfolio && names.length === 0) stop(`Name the programs of ${portfolio} that are to be measured`);
if (!Number.isInteger(count) || count < 0) stop('--programs must be a whole number');
if (values.lines !== '0' && !(lengths.length === 2 && lengths[0] > 0 && lengths[1] > lengths[0]))
  stop('--lines must be a smaller and a larger number, as in 2000,20000');

function checkout(label, folder) {
  const cli = resolve(folder, 'dist/cli/main.js');
  if (!existsSync(cli)) stop(`${cli} is missing. Run \`npm ci\` in ${folder}`);
  return { label, cli, flags: withoutProof(cli) };
}

const release = checkout('the release', releaseFolder);
const current = checkout('this checkout', fileURLToPath(new URL('..', import.meta.url)));
const scratch = scratchFolder();
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
let runCount = 0;

async function verify({ label, cli, flags }, what, root, ...args) {
  const out = join(scratch, `out-${++runCount}`);
  const run = await watchedRun(process.execPath, [cli, 'verify', root, '--out', out, ...flags, ...args]);
  if (!existsSync(join(out, 'results.json'))) stop(`${what}, ${label}: ${run.stderr.trim()}`);
  const times = `${run.seconds.toFixed(1)} s, ${run.cpuSeconds.toFixed(1)} s of CPU`;
  console.log(`${what}, ${label}: ${times}, ${run.megabytes} MB in the largest process`);
  return { ...run, out, programs: readJson(out, 'results.json').programs };
}

/** Each checkout builds its hosts on first use, and that is not to be timed. */
async function warmUp() {
  const root = join(scratch, 'warm-up');
  generatePortfolio(root, 1);
  for (const one of [release, current]) await verify(one, 'Warming up', root);
}

async function manyPrograms() {
  const root = join(scratch, 'many');
  const expected = generatePortfolio(root, count);
  const before = await verify(release, `${count} programs`, root, '--jobs', '2');
  const now = await verify(current, `${count} programs`, root, '--jobs', '2');
  const wrong = now.programs.filter(({ name, verdict }) => verdict !== expected[name]);
  for (const { name, verdict, reason } of wrong) console.log(`  ${name} is ${verdict}: ${reason}`);
  return [
    ['Wrong verdicts', wrong.length, { most: 0 }],
    [`Time for ${count} programs, as a share of the release's`, now.seconds / before.seconds, { most: 0.2 }],
  ];
}

async function growth() {
  const runs = [];
  for (const lines of lengths) {
    const root = join(scratch, `lines-${lines}`);
    generateLargeProgram(root, lines);
    const run = await verify(current, `${lines} lines`, root, '--jobs', '1');
    console.log(`  ${run.programs[0].verdict}: ${run.programs[0].reason}`);
    runs.push(run);
  }
  const [small, large] = runs;
  const most = (1.2 * lengths[1]) / lengths[0];
  const span = `from ${lengths[0]} to ${lengths[1]} lines`;
  return [
    ['Long programs that are not matched', runs.filter(({ status }) => status !== 0).length, { most: 0 }],
    [`Growth of the time ${span}`, large.seconds / small.seconds, { most }],
    [`Growth of the peak memory ${span}`, large.megabytes / small.megabytes, { most }],
  ];
}

/** The cases that a program's search explored, over the time that the search counted, which leaves out compiling. */
async function casesASecond(one, name) {
  const { out, programs } = await verify(
    one,
    name,
    portfolio,
    '--only',
    name,
    '--jobs',
    '1',
    '--budget',
    values.budget,
  );
  const { checkpoints } = readJson(out, 'pipeline_state.json').programs.find((program) => program.name === name);
  const stored = checkpoints.findLast(({ artifacts }) => artifacts.execution)?.artifacts.execution;
  if (!stored) stop(`${name} did not run on ${one.label}: ${programs[0]?.reason}`);
  const { explored, spent_ms } = JSON.parse(gunzipSync(readFileSync(join(out, stored.path))));
  const rate = (1000 * explored) / spent_ms;
  console.log(`  ${explored} cases, ${rate.toFixed(0)} a second`);
  return rate;
}

await warmUp();
const figures = count > 0 ? await manyPrograms() : [];
if (lengths.length > 0) figures.push(...(await growth()));
for (const name of names) {
  const before = await casesASecond(release, name);
  const now = await casesASecond(current, name);
  figures.push([`Cases a second of ${name}, in times the release's`, now / before, { least: 20 }]);
}
judgeFigures(figures);
