// The whole loop on one small program: an agent verifies and mends it over MCP, and a person signs the report.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lockHolder } from '../../../state/run-lock.js';
import { leastContrast, openReport, SLOW_MS } from '../../support/browser.js';
import { englishIn } from '../../support/english-in.js';
import { connectMcp } from '../../support/mcp-client.js';
import { filter, javaFilter, type Program, TestPortfolio } from '../../support/portfolio.js';
import { startLockstep, until } from '../../support/test-run.js';

const SIGNER = '</section><b>佐藤</b> $&';

const FEE: Program = {
  cobol: filter(
    '05 IN-AMOUNT PIC 9(3).',
    '05 OUT-FEE PIC 9(3). 05 OUT-ID PIC X.',
    `IF IN-AMOUNT > 500 MOVE 0 TO OUT-FEE ELSE COMPUTE OUT-FEE = IN-AMOUNT / 10 END-IF
     MOVE 'C' TO OUT-ID WRITE OUT-REC`,
  ),
  java: javaFilter(3, 'long amount = num(r, 0, 3);\nout.append(digits(amount >= 500 ? 0 : amount / 10, 3) + "J");'),
  settings: {
    compare: [{ field: 'OUT-ID', ignore: true, reason: '識別子' }],
    target: { stream: false, coverage: false },
  },
};
const ANSWERS = { clock: '2024-02-29T12:00:00', legacy: { charset: ['ascii'], signs: 'preferred' } };

test(
  'an agent finds and patches a defect, and the signed report shows both in English and in Japanese',
  async () => {
    const portfolio = new TestPortfolio({ FEE }, ANSWERS);
    const { root, out } = portfolio;
    const git = (...words: string[]) => execFileSync('git', words, { cwd: root, encoding: 'utf8' });
    const lockstep = (...words: string[]) => startLockstep([...words, '--out', out]).ended;
    git('init', '--quiet');
    git('add', 'cobol', 'lockstep.yaml');
    git('-c', 'user.name=T', '-c', 'user.email=t@example.com', 'commit', '--quiet', '--no-gpg-sign', '-m', 'Start');

    const { client, call } = await connectMcp(root);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(['scan', 'verify', 'status', 'findings', 'replay', 'fix']);
    expect(await call('scan')).toEqual({ text: expect.stringContaining('FEE') });
    await expect(call('findings', { out })).rejects.toThrow('Call verify first');
    await expect(call('verify', { out, only: ['--isolation=process'] })).rejects.toThrow('is no program or job');
    await expect(call('verify', { out, isolation: 'process' })).rejects.toThrow('isolation');

    const cancel = new AbortController();
    const onStage = ({ message }: { message?: string }) => message === 'FEE: parse' && cancel.abort();
    await expect(call('verify', { out }, { signal: cancel.signal, onprogress: onStage })).rejects.toThrow('aborted');
    await until(() => lockHolder(out) === undefined);
    expect(await call('status', { out })).toMatchObject({ status: 'suspended' });

    const stages: (string | undefined)[] = [];
    const verified = await call('verify', { out }, { onprogress: ({ message }) => stages.push(message) });
    expect(verified).toMatchObject({ exit_code: 4, programs: [{ verdict: 'diverged', findings: ['defect-1'] }] });
    expect(stages).toEqual(expect.arrayContaining(['FEE: execute', 'FEE: judge']));
    const id = 'defect-1';
    const finding = { program: 'FEE', field: 'OUT-FEE', page: expect.stringContaining('IN-AMOUNT') };
    expect(await call('findings', { out, id })).toMatchObject({ findings: [finding] });
    expect(await call('replay', { out, id })).toMatchObject({ fixed: false });
    const patch = { program: 'FEE', findings: [id], diff: expect.stringMatching(/^\+.*amount > 500/m) };
    expect(await call('fix', { out })).toMatchObject({ mended_all: true, patches: [patch] });

    expect((await lockstep('sign', '--check')).status).toBe(4);
    expect((await lockstep('sign', SIGNER)).stdout).toContain('has signed for 1 diverged');
    expect((await lockstep('sign', '--check')).status).toBe(0);

    const { page, troubles } = await openReport(join(out, 'report.html'), '');
    const row = (first: string) => page.locator(`.shown tr:has(td:text-is("${first}"))`).first().textContent();
    const patchShown = async (): Promise<string | null> => {
      await page.click('.shown nav a');
      await page.click(`#programs a:text-is("${id}")`);
      return page.textContent('.shown .finding[open]');
    };
    expect(await page.textContent('.shown .signature.matched b')).toBe(SIGNER);
    expect(await row('COBOL')).toMatch(new RegExp(`[0-9a-f]{64}${git('rev-parse', 'HEAD').slice(0, 12)}$`));
    expect(await row('Port')).toContain('Files that differ from it: 2');
    expect(await row('Compare rule')).toMatch(/OUT-ID識別子\d+ differences/);
    expect(await row('OUT-FEE loses its highest digit')).toContain('the same value in every valid case');
    expect(await leastContrast(page)).toBeGreaterThan(4.5);
    await page.emulateMedia({ media: 'print' });
    await page.setViewportSize({ width: 688, height: 1000 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(688);
    await page.emulateMedia({ media: 'screen' });
    expect(await patchShown()).toMatch(/A checked patch.*amount > 500/s);

    portfolio.write('java/Added.java', 'class Added {}');
    const stale = expect.stringContaining('stale. Changed since it was signed: Port. Files: java/Added.java');
    expect(await lockstep('sign', '--check')).toMatchObject({ status: 4, stdout: stale });
    expect(await lockstep('sign', 'Another')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Added.java'),
    });
    await lockstep('verify', root, '--lang', 'ja');
    await page.goto(page.url().replace(/#.*/, ''));
    expect(await page.textContent('.shown .signature.diverged')).toMatch(/^失効.*移行先.*java\/Added\.java/);
    expect(englishIn(await page.innerHTML('#sign-off')).filter((words) => !words.startsWith('lockstep'))).toEqual([]);
    expect(await patchShown()).toMatch(/検証済みのパッチ.*amount > 500/s);
    expect(troubles).toEqual([]);
  },
  SLOW_MS,
);
