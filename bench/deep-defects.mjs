// Scores the search on bench/deep-defects: each faithful port must be `matched`, and each planted one `diverged`.
//   node bench/deep-defects.mjs [--seeds 1,2,3] [--only A,B] [--rounds 1,2,3,4,5] [--budget 2m] [--jobs 2] [--out DIR]
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { judgeFigures, scratchFolder } from './figures.mjs';
import { timedLockstep, withoutProof } from './timed.mjs';

const PORTFOLIO = fileURLToPath(new URL('deep-defects', import.meta.url));
const SHOWN_TO_LOCKSTEP = ['cobol', 'copy', 'java', 'lockstep.yaml'];
const DEFECTS = JSON.parse(readFileSync(join(PORTFOLIO, 'defects.json'), 'utf8'));

function stop(message) {
  console.error(message);
  process.exit(2);
}

function readOptions() {
  const text = { type: 'string' };
  try {
    return parseArgs({ options: { seeds: text, only: text, rounds: text, budget: text, jobs: text, out: text } })
      .values;
  } catch (error) {
    return stop(`${error.message}. The options are --seeds, --only, --rounds, --budget, --jobs and --out.`);
  }
}

/** The items of a list option, or all that it may name if it is not given. */
function chosen(option, known) {
  const items = options[option]?.split(',') ?? known;
  const unknown = items.find((item) => !known.includes(item));
  if (unknown !== undefined) stop(`--${option} has "${unknown}". Choose from ${known.join(',')}.`);
  return [...new Set(items)];
}

const options = readOptions();
const seeds = (options.seeds ?? '1,2,3').split(',');
if (!seeds.every((seed) => /^\d+$/.test(seed))) stop('--seeds takes whole numbers, such as 1,2,3.');
const programs = chosen('only', [...new Set(DEFECTS.map((defect) => defect.program))]);
const rounds = chosen('rounds', ['1', '2', '3', '4', '5']);
const scratch = scratchFolder();
const given = ['budget', 'jobs'].flatMap((name) => (options[name] ? [`--${name}`, options[name]] : []));
const flags = [...given, ...withoutProof()];
const copy = join(scratch, 'portfolio');
const out = resolve(options.out ?? scratch);

function plant(defect) {
  const path = join(copy, defect.file);
  const parts = readFileSync(path, 'utf8').split(defect.find);
  if (parts.length !== 2) stop(`${defect.id}: its text must occur once in ${defect.file}.`);
  writeFileSync(path, parts.join(defect.replace));
}

/** Every run of a seed has the same run folder, whose cache holds the search of the COBOL. */
function verify(seed, label, defects) {
  for (const name of SHOWN_TO_LOCKSTEP) cpSync(join(PORTFOLIO, name), join(copy, name), { recursive: true });
  for (const defect of defects) plant(defect);
  const folder = join(out, `seed-${seed}`);
  const results = join(folder, 'results.json');
  rmSync(results, { force: true });
  const run = timedLockstep(['verify', copy, '--out', folder, '--seed', seed, '--only', programs.join(','), ...flags]);
  if (!existsSync(results)) stop(`verify exited with ${run.status} and left no results:\n${run.stderr}`);
  cpSync(results, join(out, `seed-${seed}-${label}.json`));
  console.log(`seed ${seed}, ${label}: ${Math.round(run.seconds)} s, ${Math.round(run.cpuSeconds)} s of CPU`);
  return new Map(JSON.parse(readFileSync(results, 'utf8')).programs.map((result) => [result.name, result]));
}

function describe({ verdict, reason, branches }) {
  const coverage = branches ? `, ${branches.covered}/${branches.total} branches` : '';
  return `${verdict}${coverage}: ${reason}`;
}

let matched = 0;
let found = 0;
for (const seed of seeds) {
  const faithful = verify(seed, 'faithful', []);
  for (const [name, result] of faithful) {
    if (result.verdict === 'matched') matched += 1;
    else console.log(`  the faithful ${name} is ${describe(result)}`);
  }
  for (const round of rounds) {
    const defects = programs.map((name) => DEFECTS.find((defect) => defect.id === `${name}-${round}`));
    const planted = verify(seed, `round-${round}`, defects);
    for (const { id, program, kind } of defects) {
      const result = planted.get(program);
      if (faithful.get(program).verdict === 'diverged')
        console.log(`  ${id} does not count: its faithful port diverged`);
      else if (result.verdict === 'diverged') found += 1;
      else console.log(`  missed ${id} (${kind}): ${describe(result)}`);
    }
  }
}

const ports = seeds.length * programs.length;
judgeFigures([
  ['faithful ports matched', matched, { least: ports }],
  ['defects found', found, { least: ports * rounds.length }],
]);
