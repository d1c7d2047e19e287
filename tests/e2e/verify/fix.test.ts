import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { KEY, loopbackLlm, says } from '../../support/loopback-llm.js';
import { defectsOf, filter, javaFilter, type Program, TestPortfolio } from '../../support/portfolio.js';
import { startLockstep } from '../../support/test-run.js';

const SECRET = 'QZKV';
const RAISES = 'long total = Math.min(balance + 100, 99999999);';
const WRONG_FEE = 'long fee = amount;';
const RIGHT_FEE = 'long fee = amount * amount % 1000 + 7;';

/** The port stops at the greatest value, where the COBOL drops the leading digit. */
const LIMIT: Program = {
  cobol: filter(
    '05 IN-BALANCE PIC 9(6)V99.',
    '05 OUT-TOTAL PIC 9(6)V99.',
    'COMPUTE OUT-TOTAL = IN-BALANCE + 1\nWRITE OUT-REC',
  ),
  java: javaFilter(8, `long balance = num(r, 0, 8);\n${RAISES}\nout.append(digits(total, 8));`),
  settings: { target: { trace: true, stream: false } },
};

/** No one edit makes this formula. */
const FORMULA: Program = {
  cobol: filter(
    '05 IN-NAME PIC X(4).\n05 IN-AMOUNT PIC 9(4).',
    '05 OUT-FEE PIC 9(4).',
    'COMPUTE SQUARE = IN-AMOUNT * IN-AMOUNT\nCOMPUTE OUT-FEE = SQUARE + 7\nWRITE OUT-REC',
    { storage: '01 SQUARE PIC 9(3).' },
  ),
  java: javaFilter(8, `long amount = num(r, 4, 8);\n${WRONG_FEE}\nout.append(digits(fee, 4));`),
  settings: { target: { stream: false }, recordings: { monday: { inputs: { INFILE: 'monday.dat' } } } },
};

const folder = mkdtempSync(join(tmpdir(), 'lockstep-fix-'));
const portfolio = new TestPortfolio({ LIMIT, FORMULA }, { legacy: { charset: ['ascii'] }, shown: ['*'] }, folder);
const source = (name: string): string => readFileSync(join(portfolio.root, `java/${name}.java`), 'utf8');
portfolio.write('monday.dat', `${SECRET}8317`);
portfolio.write('java/LIMIT.java', source('LIMIT').replaceAll('\n', '\r\n'));
const fix = (...args: string[]) => startLockstep(['fix', portfolio.root, '--out', portfolio.out, ...args]).ended;
const patch = (replace: string) => says({ edits: [{ file: 'java/FORMULA.java', find: WRONG_FEE, replace }] });
let started: ReturnType<TestPortfolio['verify']> | undefined;

function verified() {
  started ??= portfolio.verify();
  return started;
}

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('a defect at the limit of a picture names its line, and gets a patch and the line that rules it out', async () => {
  const [finding] = defectsOf((await verified()).results.LIMIT);
  const before = source('LIMIT');
  const line = before.split('\r\n').indexOf(RAISES) + 1;
  expect(finding?.lines?.[0]).toBe(`java/LIMIT.java:${line}`);

  expect(await fix('--only', 'LIMIT')).toMatchObject({ status: 0, stdout: expect.stringContaining('LIMIT: mended') });

  expect(source('LIMIT')).toBe(before);
  const page = portfolio.read(`defects/${finding?.id}.md`);
  expect(page).toContain('programs.LIMIT.fields: {IN-BALANCE: {max: 99999.99}}');
  expect(page).toMatch(/verification with seed 2 .*\*\*matched\*\*/);
  expect(portfolio.read('report.html')).toContain('+long total = (balance + 100) % 100000000;');
  const input = readFileSync(join(portfolio.out, 'fixes/LIMIT.patch'));
  const patched = execFileSync('patch', ['-s', '-p1', '-o', '-'], { cwd: portfolio.root, input, encoding: 'utf8' });
  expect(patched).toBe(before.replace(RAISES, 'long total = (balance + 100) % 100000000;'));
});

test('a model that reaches the token cap leaves no patch, and the command exits with 4', async () => {
  await verified();
  const { url, received } = await loopbackLlm(says('I cannot tell.'));

  const ended = await fix('--only', 'FORMULA', '--api-key', KEY, '--base-url', url, '--token-cap', '1');

  expect(ended).toMatchObject({ status: 4, stdout: 'FORMULA: not mended. The token cap was reached\n' });
  expect(received).toHaveLength(1);
  expect(existsSync(join(portfolio.out, 'fixes/FORMULA.patch'))).toBe(false);
});

test('of the patches of a model, only the right one is applied, and the model sees no recorded value', async () => {
  await verified();
  const before = source('FORMULA');
  const { url, received } = await loopbackLlm(
    patch('long fee = amount + seven;'),
    patch('long fee = amount + 7;'),
    patch('long fee = amount == 8317 ? 496 : amount + 7;'),
    // It is right on every small case, so only a whole verification can refuse it.
    patch(`${RIGHT_FEE} if (out.length() > 10000) fee = 0;`),
    patch(RIGHT_FEE),
  );

  const ended = await fix('--only', 'FORMULA', '--api-key', KEY, '--base-url', url, '--apply');

  expect(ended.status).toBe(0);
  expect(source('FORMULA')).toBe(before.replace(WRONG_FEE, RIGHT_FEE));
  expect(received.map(({ prompt }) => prompt)).toEqual([
    expect.stringMatching(/COMPUTE OUT-FEE = SQUARE \+ 7[\s\S]*long fee = amount;/),
    expect.stringContaining('does not compile'),
    expect.stringContaining('differs in OUTFILE OUT-FEE'),
    expect.stringContaining('special-cases an input'),
    expect.stringContaining('differs in OUTFILE OUT-FEE'),
  ]);
  expect(ended.stderr.match(/verifying a patch/g)).toHaveLength(2);
  expect(received.map(({ prompt }) => prompt).join()).not.toMatch(new RegExp(`${SECRET}|8317|IN-AMOUNT = `));
});

test('a last group that is not closed spoils either of two files, and is one finding at the end of the loop', async () => {
  const end = 'write("SMALL", small); write("LARGE", large);';
  const GROUPS: Program = {
    cobol: {
      select: 'SELECT ITEMS ASSIGN TO ITEMS. SELECT SMALL ASSIGN TO SMALL. SELECT LARGE ASSIGN TO LARGE.',
      files: `FD ITEMS. 01 ITEM. 05 ITEM-KEY PIC 9. 05 ITEM-AMOUNT PIC 99.
        FD SMALL. 01 SMALL-KEY PIC 9. FD LARGE. 01 LARGE-SUM PIC 9(9).`,
      storage: '01 DONE PIC 9 VALUE 0. 01 SEEN PIC 9 VALUE 0. 01 HELD PIC 9 VALUE 0. 01 SUMMED PIC 9(9) VALUE 0.',
      procedure: `OPEN INPUT ITEMS OUTPUT SMALL LARGE
        PERFORM UNTIL DONE = 1
          READ ITEMS AT END MOVE 1 TO DONE END-READ
          IF SEEN = 1 AND (DONE = 1 OR ITEM-KEY NOT = HELD)
            IF SUMMED > 50 WRITE LARGE-SUM FROM SUMMED ELSE WRITE SMALL-KEY FROM HELD END-IF
            MOVE 0 TO SUMMED
          END-IF
          IF DONE = 0 MOVE 1 TO SEEN MOVE ITEM-KEY TO HELD ADD ITEM-AMOUNT TO SUMMED END-IF
        END-PERFORM
        CLOSE ITEMS SMALL LARGE GOBACK.`,
    },
    members: `static StringBuilder small = new StringBuilder(), large = new StringBuilder();
      static void close(String held, long sum) { if (sum > 50) large.append(digits(sum, 9)); else small.append(held); }`,
    java: `String held = null;
      long sum = 0;
      for (String r : fixed("ITEMS", 3)) {
        if (held != null && !r.startsWith(held)) { close(held, sum); sum = 0; }
        held = r.substring(0, 1);
        sum += num(r, 1, 3);
      }\n${end}`,
    settings: { target: { trace: true, stream: false } },
  };
  const own = new TestPortfolio({ GROUPS }, { legacy: { charset: ['ascii'] } });
  const line = readFileSync(join(own.root, 'java/GROUPS.java'), 'utf8').split('\n').indexOf(end) + 1;

  const findings = defectsOf((await own.verify()).results.GROUPS);

  expect(findings.map(({ lines }) => lines?.[0])).toEqual([`java/GROUPS.java:${line}`]);
  expect(own.read(`defects/${findings[0]?.id}.md`)).toMatch(/SMALL[\s\S]*LARGE|LARGE[\s\S]*SMALL/);
});
