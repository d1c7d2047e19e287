import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { openReport, SLOW_MS } from '../../support/browser.js';
import { englishIn } from '../../support/english-in.js';
import { defectsOf, TestPortfolio } from '../../support/portfolio.js';
import { startLockstep } from '../../support/test-run.js';

function reproduce({ out }: TestPortfolio, ...flags: string[]) {
  return spawnSync('sh', ['defects/defect-1/reproduce.sh', ...flags], { cwd: out, encoding: 'utf8' });
}

test(
  'the online example has one defect, and the signed report shows its conversation and its patch in both languages',
  async () => {
    const portfolio = new TestPortfolio();
    const { root, out } = portfolio;
    const source = fileURLToPath(new URL('../../../examples/wallet', import.meta.url));
    cpSync(source, root, { recursive: true, filter: (path) => !path.endsWith('.lockstep') });
    const settings = parse(readFileSync(join(root, 'lockstep.yaml'), 'utf8'));
    const requests = portfolio.write('real.jsonl', '{"aid":"ENTER"}\n{"aid":"ENTER","fields":{"CARD":"731904"}}\n');
    settings.programs.TOPUP.recordings = { real: { inputs: { REQUESTS: requests } } };
    portfolio.write('lockstep.yaml', stringify(settings));
    const lockstep = (...words: string[]) => startLockstep([...words, '--out', out]).ended;

    const { verdicts, results } = await portfolio.verify();
    expect(verdicts).toEqual({ BONUS: 'matched', TOPUP: 'diverged' });
    expect(defectsOf(results.TOPUP)).toMatchObject([{ id: 'defect-1', statement: 'cobol/TOPUP.cbl:61' }]);
    expect(portfolio.read('summary.md')).toContain('Outcome: **matched**. Input records: 2.');
    expect(portfolio.read('defects/defect-1.md')).toMatch(
      /The port shows:.*\| +THE CARD WOULD HOLD TOO MUCH +\|\n +\^{30}\n/s,
    );
    expect(reproduce(portfolio)).toMatchObject({ status: 4, stdout: expect.stringContaining('Reply 2, NOTICE') });

    expect((await lockstep('fix', root)).status).toBe(0);
    await lockstep('sign', 'Tester');
    const { page, troubles } = await openReport(join(out, 'report.html'), '');
    const findingShown = async (): Promise<string | null> => {
      expect(await page.textContent('.shown .signature b')).toBe('Tester');
      await page.click('.shown nav a');
      await page.click('#programs a:text-is("defect-1")');
      const marked = await page.locator('.shown .finding[open] pre mark').allTextContents();
      expect(marked.map((text) => text.trim())).toContain('THE CARD WOULD HOLD TOO MUCH');
      return page.textContent('.shown .finding[open]');
    };
    expect(await findingShown()).toMatch(
      /(?=.*Request 2: ENTER.*TOP UP A TRAVEL CARD).*A checked patch.*total > LIMIT/s,
    );
    await portfolio.verify('--lang', 'ja');
    await page.goto(page.url().replace(/#.*/, ''));
    expect(await findingShown()).toMatch(/(?=.*リクエスト 2: .*移植版の画面).*検証済みのパッチ.*total > LIMIT/s);
    const english = englishIn(await page.innerHTML('.shown .finding[open]'));
    expect(english.filter((words) => !/^(lockstep|private)/.test(words))).toEqual([]);
    expect(troubles).toEqual([]);

    spawnSync('patch', ['-p1'], { cwd: root, input: readFileSync(join(out, 'fixes/TOPUP.patch')) });
    expect(reproduce(portfolio, '--port-only').status).toBe(0);
  },
  SLOW_MS,
);
