// A port on tables against the same port on files, in cases a second. A case is what it is in a search: it is made, run on
// the COBOL, run on the port and compared. The goal is held to processor time, which is what a budget counts.
// Usage: node bench/tables.mjs [PORTFOLIO CONFIG_ON_FILES CONFIG_ON_TABLES PROGRAM]
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildModel } from '../dist/cobol/model/build-model.js';
import { Application } from '../dist/cobol/program/application.js';
import { parsePrograms } from '../dist/cobol/program/parse-programs.js';
import { CopyLibrary } from '../dist/cobol/source/copy-library.js';
import { readSource } from '../dist/cobol/source/read-source.js';
import { TrialComparer } from '../dist/compare/trial-comparer.js';
import { isDefect } from '../dist/contracts/evidence.js';
import { readConfig } from '../dist/plan/config/read-config.js';
import { openPortfolio } from '../dist/plan/open-portfolio.js';
import { Planner } from '../dist/plan/plan-run.js';
import { LegacySide } from '../dist/runners/legacy/legacy-side.js';
import { PortRunner } from '../dist/runners/port/port-runner.js';
import { processorMs } from '../dist/sandbox/processor-time.js';
import { CaseSpace } from '../dist/search/case-space.js';
import { Explorer } from '../dist/search/explorer.js';
import { Random } from '../dist/search/random.js';

const [WARMING, ROUNDS, BATCH, LEAST] = [5, 10, 100, 0.2];
const own = fileURLToPath(new URL('tables', import.meta.url));
const [folder = own, onFiles = 'on-files.yaml', onTables = 'on-tables.yaml', name = 'RESTOCK'] = process.argv.slice(2);
const root = resolve(folder);
const out = mkdtempSync(join(tmpdir(), 'lockstep-bench-'));

async function open(config, label) {
  const file = readConfig(root, join(root, config));
  const request = { root, out, only: [name], seed: 1, requireTarget: true };
  const [{ spec }] = new Planner(openPortfolio(root, file, out), file, request).plan().programs;
  const library = new CopyLibrary(spec.copybooks, spec.root);
  const programs = spec.sources.flatMap((path) => parsePrograms(readSource(path, library), spec));
  const { model, sources } = buildModel(new Application(programs[0], programs), programs, spec);
  const folders = { cache: join(out, 'cache'), scratch: join(out, label) };
  mkdirSync(folders.scratch);
  const legacy = new LegacySide(spec, model, sources, folders);
  await legacy.prepare();
  const port = await PortRunner.open(spec, spec.target, model, out, folders);
  const explorer = new Explorer(new CaseSpace(model, spec, new Random(1, 'bench')), legacy.probed, () => false);
  const comparer = new TrialComparer(model, spec, spec.target);
  return { label, legacy, port, explorer, comparer, cases: 0, wallMs: 0, processorMs: 0 };
}

async function round(side, counts) {
  const started = { wall: performance.now(), processor: processorMs(0) };
  const { valid } = await side.explorer.observe(BATCH);
  const runs = await side.port.run(valid.map(({ input }) => input));
  for (const [at, { input, run: legacy }] of valid.entries()) {
    const { differences } = side.comparer.compare({ input, legacy, other_fills: [], target: runs[at] });
    if (differences.some(isDefect)) throw new Error(`The port ${side.label} differs: ${differences[0].kind}`);
  }
  if (!counts) return;
  side.cases += valid.length;
  side.wallMs += performance.now() - started.wall;
  side.processorMs += processorMs(0) - started.processor;
}

const sides = [await open(onFiles, 'on files'), await open(onTables, 'on tables')];
try {
  // The two take turns, so that a busy machine slows both alike.
  for (let at = 0; at < WARMING + ROUNDS; at += 1) for (const side of sides) await round(side, at >= WARMING);
} finally {
  await Promise.all(sides.flatMap(({ legacy, port }) => [legacy.close(), port.close()]));
  rmSync(out, { recursive: true, force: true });
}
const rate = (side, time) => (1000 * side.cases) / side[time];
for (const side of sides) {
  const [wall, processor] = ['wallMs', 'processorMs'].map((time) => rate(side, time).toFixed(0));
  console.log(`${name} ${side.label}: ${processor} cases a second of processor time, and ${wall} by the clock`);
}
const [wall, processor] = ['wallMs', 'processorMs'].map((time) => rate(sides[1], time) / rate(sides[0], time));
console.log(
  `Ratio ${processor.toFixed(2)} in processor time, and ${wall.toFixed(2)} by the clock; the goal is ${LEAST}`,
);
process.exitCode = processor >= LEAST ? 0 : 1;
