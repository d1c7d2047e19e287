import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import type { Reflections } from '../../../contracts/black-box.js';
import { configSchema } from '../../../contracts/config.js';
import type { Finding } from '../../../contracts/evidence.js';
import { type Round, reflect } from '../../../search/strategies/reflect.js';
import { strategyRequests } from '../../../search/strategies/strategies.js';
import { readRegistry, recordExperience } from '../../../search/strategies/strategy-registry.js';
import { KEY, loopbackLlm, refuses, says } from '../../support/loopback-llm.js';
import { PROGRAMS } from '../../support/pattern-programs.js';
import { defectsOf, filter, javaFilter, TestPortfolio } from '../../support/portfolio.js';
import { describeProgram } from '../../support/run-groups.js';
import { temporaryFolder } from '../../support/test-run.js';

const PASSWORD = 'OPENSESAME';
const HASH = [...PASSWORD].reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0) + 1) % 999_999_999_989, 0);

/** Only a hash of the word is in the source, so no search can find it. The port forgets what it unlocks. */
const VAULT = {
  cobol: filter(
    '03 IN-WORD PIC X(10).',
    '03 OUT-STATE PIC X(4).',
    `MOVE 0 TO H PERFORM VARYING I FROM 1 BY 1 UNTIL I > 10
     COMPUTE H = FUNCTION MOD(H * 131 + FUNCTION ORD(IN-WORD(I:1)), 999999999989) END-PERFORM
     IF H = ${HASH} MOVE 'OPEN' TO OUT-STATE ELSE MOVE 'SHUT' TO OUT-STATE END-IF WRITE OUT-REC`,
    { storage: '01 H PIC 9(12).\n01 I PIC 99.' },
  ),
  java: javaFilter(10, 'out.append("SHUT");', `if (System.getenv().toString().contains("sk-test")) System.exit(9);`),
};

function everythingIn(folder: string): string {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const contents = files.map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name))] as const);
  return contents
    .map(([name, bytes]) => (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString('latin1'))
    .join('\n');
}

test('a case from the model reaches a branch that the search had not and shows a defect, once the service is up', async () => {
  const service = await loopbackLlm(refuses(401));
  const portfolio = new TestPortfolio(
    { VAULT },
    { coverage_gate: 50, legacy: { dialect: { collation: 'ascii' } }, llm: { base_url: service.url } },
  );
  portfolio.write(
    'design/VAULT.md',
    `## Basic information\n\n| Item | Value |\n|-|-|\n| Program ID | VAULT |\n\n## Processing\n\n${PASSWORD} opens it.\n`,
  );

  const failed = await portfolio.verify('--api-key', KEY);
  expect(failed.status).toBe(3);
  expect(failed.results.VAULT).toMatchObject({ verdict: 'matched', black_box: { ended: 'failed' } });
  const { covered = 0, total } = failed.results.VAULT?.branches ?? {};
  expect(covered + 1).toBe(total);

  service.received.length = 0;
  service.answers[0] = says({ cases: [{ purpose: 'the password', inputs: { INFILE: [{ 'IN-WORD': PASSWORD }] } }] });
  const { status, results, stdout, stderr } = await portfolio.verify('--api-key', KEY);
  expect([status, defectsOf(results.VAULT)]).toMatchObject([4, [{ field: 'OUT-STATE' }]]);
  expect(portfolio.read('defects/defect-1.md')).toContain(PASSWORD);
  expect(results.VAULT?.black_box).toMatchObject({
    model: 'deepseek-flash',
    ended: 'coverage-goal',
    usage: { requests: 9, prompt_tokens: 900, completion_tokens: 180 },
    sources: expect.arrayContaining([
      expect.objectContaining({ source: 'model boundary/risk', cases: 1, new_branches: 1, differing: 1 }),
      expect.objectContaining({ source: 'model business/checks', cases: 0, duplicates: 1 }),
    ]),
  });
  expect(new Set(service.received.map(({ prompt }) => prompt.match(/Strategy: \w+|Focus: \w+/g)?.join())).size).toBe(9);
  expect(service.received[0]?.prompt).toMatch(
    new RegExp(`${PASSWORD} opens it[^]*no case has taken:\n- .*IF H = ${HASH}`),
  );
  expect(readRegistry(join(portfolio.out, 'strategies.json')).strategies[0]).toMatchObject({
    strategy: 'boundary/risk',
    defects: 1,
  });

  await portfolio.verify('--api-key', KEY);
  expect(service.received).toHaveLength(9);
  expect([everythingIn(portfolio.out), failed.stdout, failed.stderr, stdout, stderr].join().includes(KEY)).toBe(false);
});

const usage = { requests: 9, cached: 0, prompt_tokens: 1, completion_tokens: 1 };
const DEFECT: Finding = { input: { files: [] }, differences: [], stderr: '', runs: 1 };

/** Rounds in which the model's one case comes to `ending`, until they end. */
function runRounds(
  llm: object,
  change: (round: number) => Partial<Round> = () => ({}),
  ending = 'normal',
): Reflections {
  const { model } = describeProgram(PROGRAMS.ROUTE);
  let earlier: Reflections | undefined;
  for (let round = 1; !earlier?.ended; round += 1) {
    const origins = round === 1 ? [] : [{ source: 'model boundary/risk', purpose: 'big' }];
    earlier = reflect({
      round,
      spec: { llm: configSchema.parse({ llm }).llm },
      model,
      proposals: {
        schema_version: 1,
        origins,
        seen: [],
        model: round === 1 ? undefined : { askings: [], usage, capped: false },
      },
      execution: {
        seeds: [{ ending, branches: [], new_branches: [], differs: round === 3 }],
        baseline: [],
        refuted: [],
        covered: [],
        explored: 9,
      },
      defects: [],
      isUnsound: false,
      earlier,
      ...change(round),
    });
  }
  return earlier;
}

test.each([
  ['nothing-new', 6, {}, () => ({})],
  ['max-rounds', 3, { max_rounds: 2 }, () => ({})],
  ['coverage-goal', 2, { coverage_goal: 0 }, () => ({})],
  ['enough-defects', 3, { max_defects: 2 }, (round: number) => ({ defects: Array(round - 1).fill(DEFECT) })],
  ['white-box-failed', 1, {}, () => ({ isUnsound: true })],
  ['no-key', 1, {}, () => ({ spec: {} })],
])('the rounds end for the reason %s after round %i', (reason, count, llm, change) => {
  const { ended, rounds } = runRounds(llm, change);
  expect([ended, rounds.length]).toEqual([reason, count]);
});

test("a round's reflection steers the prompts of the next", () => {
  const last = runRounds({ max_rounds: 2 }, undefined, 'abend').rounds.at(-1) ?? expect.fail('no rounds');
  const [{ task = '', maxCases = 0 } = {}] = strategyRequests([], [1], last, ['main.cbl:9 IF true']);
  expect(maxCases).toBe(30);
  for (const part of [
    'the port differs',
    '"big" (model boundary/risk) ended as abend',
    '- main.cbl:9',
    'otherwise:\n- model boundary/risk',
  ])
    expect(task).toContain(part);
});

test('the registry counts a round once, puts trusted strategies first and leaves deprecated ones out', () => {
  const path = join(temporaryFolder(), 'kept', 'strategies.json');
  const base = runRounds({ max_rounds: 1 }).rounds.at(-1) ?? expect.fail('no rounds');
  const entry = { cases: 1, differing: 0, duplicates: 0, dropped_records: 0 };
  const contributions = [
    { ...entry, source: 'model business/gaps', new_branches: 1 },
    { ...entry, source: 'model boundary/risk', new_branches: 0 },
  ];
  const rounds = Array.from({ length: 20 }, (_, round) => ({ ...base, round, contributions }));
  for (const _ of [1, 2]) recordExperience(path, [{ identity: 'one', pattern: 'p', rounds }]);
  const { strategies } = readRegistry(path);
  expect(strategies).toMatchObject([{ rounds: 20, confidence: 0.955, deprecated: false }, { deprecated: true }]);
  const sources = strategyRequests(strategies, [1], base, []).map(({ source }) => source);
  expect([sources.length, ...sources.slice(0, 2)]).toEqual([8, 'model business/gaps', 'model sequence/risk']);
});
