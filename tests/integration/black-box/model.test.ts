import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { LlmSettings } from '../../../contracts/black-box.js';
import { english } from '../../../contracts/reason.js';
import { NATIVE } from '../../../records/style.js';
import { showInputs } from '../../../report/test-data/show-case.js';
import { sqlScript } from '../../../report/test-data/sql-script.js';
import { readDocuments } from '../../../rules/documents/read-documents.js';
import { matchRule } from '../../../rules/match-rule.js';
import { reviewDesign } from '../../../rules/review/review-design.js';
import { readRuleBook } from '../../../rules/rule-book.js';
import { InputSpace } from '../../../search/groups/input-space.js';
import { consultLlm } from '../../../search/llm/consult-llm.js';
import { Prompter } from '../../../search/llm/prompt.js';
import { Random } from '../../../search/random.js';
import { groupsRequest } from '../../../search/strategies/strategies.js';
import { type Answer, KEY, loopbackLlm, queues, refuses, says, stalls } from '../../support/loopback-llm.js';
import { describeProgram, SETTINGS } from '../../support/run-groups.js';
import { folderWith } from '../../support/sample-files.js';
import {
  COPY_DEFINITIONS,
  COPYBOOK,
  DB_DEFINITIONS,
  SQL_DESIGN,
  SQL_PROGRAM,
  stockCatalog,
} from '../../support/stock-system.js';

const { rule } = matchRule(readRuleBook(), 'DB更新', []);
const caseOf = (records: unknown[], group = 1) => ({ group, purpose: 'a test', inputs: { INFILE: records } });
const oneCase = says({ cases: [caseOf([{ 'IN-ITEM': '7', 'IN-QTY': -12 }])] });

/** The model is asked for two groups of the stock program. Waits are noted and not waited. */
async function consult(answers: Answer[], more: Partial<LlmSettings> = {}) {
  const files = { 'design.md': SQL_DESIGN, 'copy.md': COPY_DEFINITIONS, 'db.md': DB_DEFINITIONS };
  const folder = folderWith(files);
  const source = describeProgram(SQL_PROGRAM, {}, { 'ZAICNYU.cpy': COPYBOOK }, stockCatalog());
  const documents = readDocuments(
    Object.keys(files).map((name) => join(folder, name)),
    folder,
  );
  const { model, design } = reviewDesign(documents, source.application, source.model, undefined);
  const space = new InputSpace(model, design, SETTINGS, new Random(1, 'test'));
  const service = await loopbackLlm(...answers);
  const limits = { max_tokens: 32_768, timeout_seconds: 120, max_rounds: 1, max_defects: 1, coverage_goal: 100 };
  const waits: number[] = [];
  const ask = () =>
    consultLlm({
      settings: { base_url: service.url, model: 'test-model', ...limits, ...more },
      key: KEY,
      folder,
      run: 'one',
      space,
      prompter: new Prompter(space, design, rule, undefined),
      requests: [groupsRequest([1, 2])],
      wait: async (ms) => waits.push(ms),
    });
  const result = await ask();
  const { cases = [], dropped = [] } = result.conversations[0] ?? {};
  const records = cases.map(({ input }) => showInputs(model, input, NATIVE).INFILE);
  return { ...result, ...service, cases, dropped, records, waits, ask, model };
}

test('a reply becomes cases, and the prompt has the design, the layouts, the rule, the format and the groups', async () => {
  const { records, received, usage } = await consult([oneCase]);
  expect(records).toEqual([[{ 'IN-ITEM': '7', 'IN-KIND': '1', 'IN-QTY': '-12', 'IN-MEMO': 'MEMO001' }]]);
  expect(usage).toEqual({ requests: 1, cached: 0, prompt_tokens: 100, completion_tokens: 20 });
  expect(received).toMatchObject([
    {
      authorization: `Bearer ${KEY}`,
      body: { model: 'test-model', max_tokens: 32_768, response_format: { type: 'json_object' } },
    },
  ]);
  const sent = received[0]?.body.messages.map(({ content }) => content).join('\n');
  const parts = [
    '在庫管理',
    '出庫は減算する',
    'IN-QTY (数量): a number from -99999 to 99999',
    rule.text,
    '{"cases":',
    '2. The row to be changed',
  ];
  for (const part of parts) expect(sent).toContain(part);
});

test('a prompt that has been answered is not paid for again', async () => {
  const { ask, received } = await consult([oneCase]);
  expect((await ask()).usage).toMatchObject({ requests: 1, cached: 1 });
  expect(received).toHaveLength(1);
});

test.each([
  [401, 'Check the key'],
  [402, 'Top up the balance'],
])('a %i is not retried, and its message has the cure and not the key', async (status, cure) => {
  const { failure, received } = await consult([refuses(status)]);
  expect(received).toHaveLength(1);
  expect(JSON.stringify(failure)).not.toContain(KEY);
  expect(failure && english(failure)).toContain(`answered ${status} refused: Bearer [key]. ${cure}`);
});

test('a 429 is retried after the time that the service asks for', async () => {
  const { waits, cases } = await consult([refuses(429, { 'retry-after': '7' }), refuses(429), oneCase]);
  expect([waits, cases.length]).toEqual([[7000, 2000], 1]);
});

test('a 500 is retried after 1, 2 and 4 seconds, and then fails', async () => {
  const { waits, failure } = await consult([refuses(500)]);
  expect(waits).toEqual([1000, 2000, 4000]);
  expect(failure && english(failure)).toMatch(/answered 500 .* the last of 4 attempts/);
});

test('a stall in mid-body is given up and retried', async () => {
  const { waits, cases } = await consult([stalls, oneCase], { timeout_seconds: 2 });
  expect([waits[0], cases.length]).toEqual([1000, 1]);
});

test('a page that is no completion is retried, and a service with no JSON mode is asked without it', async () => {
  const page: Answer = (response) => response.end('<html>Sign in</html>');
  const { received, cases } = await consult([page, refuses(400, {}, 'response_format is not supported'), oneCase]);
  expect([received[2]?.body.response_format, cases.length]).toEqual([undefined, 1]);
});

test('a reply that is cut off keeps its whole cases, and is asked for more compactly, then group by group', async () => {
  const cut = says(
    `{"cases":[${JSON.stringify(caseOf([{ 'IN-ITEM': '1' }]))},{"group":2,"inputs":{"INFILE":[{"IN-`,
    'length',
  );
  const { received, cases } = await consult([
    cut,
    says('', 'length'),
    says({ cases: [caseOf([{ 'IN-ITEM': '2' }], 2)] }),
  ]);
  expect(cases.map(({ group }) => group)).toEqual([1, 2]);
  expect(received[1]?.prompt).toContain('Use no spaces or line breaks');
  expect(received[2]?.prompt).toMatch(/Groups wanted\n\n2\. [^\n]*\n\n/);
});

test('fenced and half-valid JSON gives its good cases, and an empty reply is asked for again', async () => {
  const good = '{"inputs":{"infile":[{"IN-MEMO":"a } b",},]}}';
  const { records } = await consult([
    says(''),
    says(`Here:\n\`\`\`json\n{"cases":[{"inputs":{oops}},${good}]}\n\`\`\``),
  ]);
  expect(records).toMatchObject([[{ 'IN-MEMO': 'a } b' }]]);
});

test('a model that never gives JSON fails the step, and its replies are not kept for the next run', async () => {
  const { failure, ask } = await consult([says('I cannot.'), says('{"cases": [[['), oneCase]);
  expect(failure && english(failure)).toContain('gave no case that could be read in 2 replies');
  expect((await ask()).failure).toBeUndefined();
});

test('a record that does not fit is sent back once with the reason, then dropped and counted', async () => {
  const bad = [
    { 'IN-ITEM': '12345' },
    { 'IN-MEMO': 'thirteen long' },
    { 'IN-QTY': '1.5' },
    { 'IN-MEMO': '漢字' },
    { EXPECTED: '1' },
  ];
  const repairs = {
    records: [
      { id: 1, record: { 'IN-ITEM': '1234' } },
      { id: 2, record: bad[1] },
    ],
  };
  const { records, dropped, received } = await consult([says({ cases: [caseOf(bad)] }), says(repairs)]);
  expect(received).toHaveLength(2);
  expect(received[1]?.prompt).toContain('must be a number from 0 to 9999');
  expect(records).toMatchObject([[{ 'IN-ITEM': '1234' }]]);
  expect(dropped).toHaveLength(4);
  expect(dropped[0]).toBe(
    'INFILE: IN-MEMO is "thirteen long", and must be text of at most 12 bytes in printable ASCII',
  );
});

test("rows are checked against their columns and their parents, and a model's text stays a literal in the SQL", async () => {
  const inputs = {
    HINMOKU: [
      { ITEM_CD: '1', ITEM_NM: "'); --" },
      { ITEM_CD: '2', STATE: 'Q' },
      { ITEM_CD: '3', ITEM_NM: null },
    ],
    ZAIKO: [
      { ITEM_CD: '1', COUNTED: '2024-02-29', QTY: null },
      { ITEM_CD: '9' },
      { ITEM_CD: '1', QTY: '40000' },
      { ITEM_CD: '1', COUNTED: '2023-02-29' },
    ],
  };
  const { cases, dropped, model } = await consult([says({ cases: [{ inputs }] }), says('{}')]);
  expect(dropped).toHaveLength(5);
  expect(
    sqlScript(['one\nDROP'], model, cases[0]?.input ?? { files: [] })
      .split('\n')
      .toSpliced(1, 1),
  ).toEqual([
    '-- one DROP',
    'DELETE FROM ZAIKO;',
    'DELETE FROM HINMOKU;',
    "INSERT INTO HINMOKU (ITEM_CD, ITEM_NM, STATE) VALUES (1, '''); --', 'A');",
    "INSERT INTO ZAIKO (ITEM_CD, COUNTED, QTY) VALUES (1, '2024-02-29', NULL);",
    '',
  ]);
});

test('nothing more is asked once the cap on tokens is reached', async () => {
  const { capped, failure, received } = await consult([says('', 'length')], { token_cap: 200 });
  expect([capped, failure, received.length]).toEqual([true, undefined, 2]);
});

test('a request that waits in the queue for longer than the timeout is sent once', async () => {
  const { received, cases } = await consult([queues(3000, oneCase)], { timeout_seconds: 2 });
  expect([received.length, cases.length]).toEqual([1, 1]);
});

test.each<[string, Answer, number]>([
  ['a lost reply counts against the cap', (response) => response.destroy(), 1],
  ['a request that never left the queue costs nothing', queues(0, (response) => response.end()), 2],
  ['a refusal costs nothing', refuses(503), 2],
])('%s', async (_, first, sent) => {
  const { received, capped } = await consult([first, oneCase], { token_cap: 30_000 });
  expect([received.length, capped]).toEqual([sent, sent === 1]);
});

test.each([
  [{ model: 'deepseek-flash' }, { type: 'disabled' }],
  [{ model: 'deepseek-flash', thinking: true }, { type: 'enabled' }],
  [{ model: 'another-model' }, undefined],
])('with %j, thinking is sent as %j', async (settings, sent) => {
  const { received } = await consult([oneCase], settings);
  expect(received[0]?.body.thinking).toEqual(sent);
});

test('a service that does not know of thinking is asked without it', async () => {
  const answers = [refuses(400, {}, 'Unrecognized request argument: thinking'), oneCase];
  const { received, cases } = await consult(answers, { model: 'deepseek-flash' });
  expect([received[1]?.body.thinking, cases.length]).toEqual([undefined, 1]);
});
