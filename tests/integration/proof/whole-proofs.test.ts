import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import type { StageContext } from '../../../contracts/handler.js';
import type { ProgramSpec } from '../../../contracts/program-spec.js';
import { english } from '../../../contracts/reason.js';
import { legacySpecOf } from '../../../contracts/stage-input.js';
import { whyNotAttempted } from '../../../proof/attempt.js';
import { MODELS } from '../../../proof/java/jdk/models.js';
import { prove } from '../../../proof/prove.js';
import { writeArtifact } from '../../../state/artifacts.js';
import { readProgram } from '../../../trials/reading/read-program.js';
import { filter, java, javaFilter, TestPortfolio } from '../../support/portfolio.js';

const TOTALS = filter(
  '05 I-AMOUNT PIC 9(9).',
  '05 O-TOTAL PIC 9(10).',
  'ADD I-AMOUNT TO W-TOTAL MOVE W-TOTAL TO O-TOTAL WRITE OUT-REC',
  { storage: '01 W-TOTAL PIC 9(10) VALUE 0.', procedure: "DISPLAY 'DONE' IF W-TOTAL = 0 MOVE 4 TO RETURN-CODE END-IF" },
);
const END = 'System.out.println("DONE"); System.err.println(total); System.exit(total == 0 ? 4 : 0);';
const portWith = (add: string, end = END): string =>
  `long total = 0;\n${javaFilter(9, `long n = num(r, 0, 9);\n${add}\nout.append(digits(total, 10));`, end)}`;

const PORTS = {
  Faithful: portWith('total += Math.abs(n);'),
  SecondRecord: portWith('total += total == 123456789 && n == 987654321 ? 1 : n;'),
  ExitCode: portWith('total += n;', END.replace('total == 0', 'total % 999999937 == 0')),
  Floating: portWith('total += (long) (n * 1.0);'),
};

const folder = mkdtempSync(join(tmpdir(), 'lockstep-proof-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const portfolio = new TestPortfolio({ TOTALS: { cobol: TOTALS, java: PORTS.Faithful } }, {}, folder);
for (const [name, main] of Object.entries(PORTS)) portfolio.write(`java/${name}.java`, java(name, main));
const planned = portfolio.plan()[0]?.spec as ProgramSpec;
const { model, sources } = await readProgram(legacySpecOf(planned));

function proofOf(main: string, budget = 200_000, told: string[] = []) {
  const target = { ...planned.target, main };
  const spec = { ...planned, target, proof_budget_ms: budget };
  const dir = join(folder, 'task');
  mkdirSync(dir, { recursive: true });
  const inputs: Record<string, string> = {};
  const progress = (text: string) => void told.push(text);
  const context: StageContext = { out: portfolio.out, program: spec.name, spec, round: 1, dir, inputs, progress };
  inputs.sources = join(dir, writeArtifact(context, 'sources', sources).sources ?? '');
  return prove(context, { spec, target, model, kept: [], fallbacks: {} });
}

test('a faithful port is proved, and a second attempt goes on from the bounds that have closed', async () => {
  const told: string[] = [];
  const first = await proofOf('Faithful');

  expect(first).toMatchObject({ status: 'proved', bound: 2, unwitnessed: 0 });
  expect(await proofOf('Faithful', 1, told)).toEqual(first);
  expect(told).toEqual([]);
});

test.each([
  ['SecondRecord', ['123456789', '987654321']],
  ['ExitCode', ['999999937']],
])('the one input on which %s is wrong is found', async (main, records) => {
  const { status, trials = [] } = await proofOf(main);

  expect(status).toBe('open');
  expect(trials.map(({ input }) => input.files.flat().map(({ bytes }) => String(bytes)))).toEqual([records]);
});

test('what is not modelled leaves the proof open, with its line', async () => {
  const { status, why } = await proofOf('Floating');

  expect([status, why && english(why)]).toEqual(['open', expect.stringMatching(/^double .*Floating\.java:9\)/)]);
});

test('a proof that has no time is open', async () => {
  expect(await proofOf('SecondRecord', 1)).toMatchObject({ status: 'open', why: { code: 'proof-out-of-budget' } });
});

test('a model that the real JVM contradicts withdraws the proof', async () => {
  const models = MODELS.get('Math') ?? expect.fail();
  const right = models.get('abs(long)') ?? expect.fail();
  models.set('abs(long)', () => 0n);
  const proof = await proofOf('TOTALS').finally(() => models.set('abs(long)', right));

  expect(proof).toMatchObject({ status: 'open', why: { code: 'proof-model-wrong' } });
});

const unheardOf = { unheard_of: true };

test.each<[string | undefined, object, object?, object?]>([
  [undefined, {}],
  [undefined, {}, { jvm_args: ['-Xmx1g'] }],
  ['turned off', { proof_budget_ms: 0 }],
  ['batches', { batches: 2 }],
  ['CICS', { online: {} }],
  ['ims', { ims: {} }],
  ['unheard_of', unheardOf],
  ['target.unheard_of', {}, unheardOf],
  ['target.files.unheard_of', {}, { files: { INFILE: unheardOf } }],
  ['target.command', {}, { command: ['port'] }],
  ['-javaagent', {}, { jvm_args: ['-javaagent:a.jar'] }],
  ['SQL', {}, {}, { database: {} }],
  ['middleware', {}, {}, { middleware: {} }],
  ['queue', {}, {}, { files: model.files.map((file) => ({ ...file, organization: 'queue' })) }],
])('only what is listed is attempted: %s', (words, ofSpec, ofTarget, ofModel) => {
  const spec = { ...planned, proof_budget_ms: 1, target: { ...planned.target, ...ofTarget }, ...ofSpec };
  const why = whyNotAttempted(spec, { ...model, ...ofModel }, false);

  expect(why && english(why)).toEqual(words && expect.stringContaining(words));
});
