import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import type { ProgramResult } from '../../../contracts/results.js';
import { readText } from '../../../system/read-stored.js';
import { defectsOf, TestPortfolio } from '../../support/portfolio.js';
import { until } from '../../support/test-run.js';

function example(folder?: string): TestPortfolio {
  const portfolio = new TestPortfolio({}, {}, folder);
  const source = fileURLToPath(new URL('../../../examples/payroll', import.meta.url));
  cpSync(source, portfolio.root, { recursive: true, filter: (path) => !path.endsWith('.lockstep') });
  return portfolio;
}

function filesOf(folder: string): Record<string, number> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(paths.map((path) => [path, statSync(join(folder, path)).mtimeMs]));
}

const folder = mkdtempSync(join(tmpdir(), 'lockstep-example-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const defectFiles = (portfolio: TestPortfolio, results: Record<string, ProgramResult>): string[] =>
  Object.values(results).flatMap(({ findings }) => findings.map(({ id }) => portfolio.read(`defects/${id}.json`)));

async function runCalmly() {
  const portfolio = example(folder);
  const before = filesOf(portfolio.root);
  const first = await portfolio.verify();
  return { portfolio, before, first, defects: defectFiles(portfolio, first.results) };
}
let started: ReturnType<typeof runCalmly> | undefined;

/** Whichever test comes first starts the undisturbed run that they share. */
function calmRun() {
  started ??= runCalmly();
  return started;
}

test('the example has one faithful port and one defect, and mending it redoes that port alone, with no new search', async () => {
  const { portfolio, before, first } = await calmRun();

  expect(first).toMatchObject({ status: 4, stderr: '', verdicts: { PAYSLIP: 'matched', OVERTIME: 'diverged' } });
  expect(first.results.PAYSLIP?.branches).toEqual({ total: 12, covered: 12, compared: 12, dead: 0, fault_only: 0 });
  const [defect, ...others] = defectsOf(first.results.OVERTIME);
  expect(defect).toMatchObject({ kind: 'rounding', file: 'EXTRAPAY', field: 'EP-AMOUNT' });
  expect(others).toEqual([]);
  const page = portfolio.read(`defects/${defect?.id}.md`);
  const [, expected, actual] = /EP-AMOUNT \| `([\d.]+)` \| `([\d.]+)`/.exec(page) ?? [];
  expect(Math.round(100 * (Number(expected) - Number(actual)))).toBe(1);
  expect(page).toMatch(/\| 1 \| TS-NUMBER \|/);
  expect(page).not.toMatch(/\| 2 \| TS-NUMBER \|/);
  expect(portfolio.read('summary.md')).toContain('1 matched, 1 diverged');
  expect(filesOf(portfolio.root)).toEqual(before);

  const again = await portfolio.verify();
  expect(JSON.stringify(again.results)).toBe(JSON.stringify(first.results).replaceAll('"new"', '"known"'));
  expect(again.stdout).not.toMatch(/: (parse|execute)/);

  const searches = filesOf(join(portfolio.out, 'cache/search'));
  const port = readFileSync(join(portfolio.root, 'java/payroll/Overtime.java'), 'utf8');
  portfolio.write('java/payroll/Overtime.java', port.replace('RoundingMode.HALF_EVEN', 'RoundingMode.HALF_UP'));
  const mended = await portfolio.verify();
  expect(mended).toMatchObject({ status: 0, verdicts: { OVERTIME: 'matched', PAYSLIP: 'matched' } });
  expect(mended.stdout).toContain('OVERTIME: redoing, as the port changed');
  expect(mended.stdout).not.toMatch(/PAYSLIP: (redoing|execute)/);
  expect(filesOf(join(portfolio.out, 'cache/search'))).toEqual(searches);
});

test('a run whose whole process group is killed again and again ends as an undisturbed one does', async () => {
  const [{ first: expected, defects }, disturbed] = [await calmRun(), example()];

  const agents = join(disturbed.out, 'bus/agents');
  const isDoing = (pattern: RegExp): boolean =>
    existsSync(agents) &&
    readdirSync(agents).some((id) => pattern.test(readText(join(agents, id, 'heartbeat.json')) ?? ''));
  const moments = [
    (stdout: string) => stdout.includes(': execute'),
    () => isDoing(/put to the port/),
    (stdout: string) => stdout.includes(': judge'),
  ];
  for (const isTime of moments) {
    const run = disturbed.start('--jobs', '2');
    await until(() => isTime(run.output.stdout));
    run.kill(true);
    expect((await run.ended).status).toBeNull();
  }
  const resumed = await disturbed.verify();

  expect(resumed.status).toBe(4);
  expect(resumed.stdout).not.toMatch(/: (parse|match|generate)$/m);
  expect(resumed.results).toEqual(expected.results);
  expect(defectFiles(disturbed, resumed.results)).toEqual(defects);
  const state = JSON.parse(disturbed.read('pipeline_state.json'));
  expect(state.programs.map(({ last_error }: { last_error: unknown }) => last_error ?? null)).toEqual([null, null]);
  const commands = readdirSync('/proc').map((pid) => (/^\d+$/.test(pid) ? commandOf(pid) : ''));
  expect(commands.filter((command) => command.includes(disturbed.out))).toEqual([]);
});

test('the faithful port is proved for two records, and its verdict stays what it was', async () => {
  const { portfolio, first } = await calmRun();
  const { results, verdicts } = await portfolio.verify('--only', 'PAYSLIP', '--proof-budget', '200s');

  expect(first.results.PAYSLIP?.proof).toMatchObject({
    status: 'not-attempted',
    coded_reason: { code: 'proof-turned-off' },
  });
  expect(verdicts.PAYSLIP).toBe('matched');
  expect(results.PAYSLIP?.proof).toMatchObject({ status: 'proved', bound: 2 });
  expect(portfolio.read('summary.md')).toContain('every valid input in which no file has more records than 2');
});

function commandOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
}
