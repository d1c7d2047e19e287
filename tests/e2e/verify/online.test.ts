import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { openReport, SLOW_MS } from '../../support/browser.js';
import { englishIn } from '../../support/english-in.js';
import { defectsOf, TestPortfolio } from '../../support/portfolio.js';
import { startLockstep } from '../../support/test-run.js';

function reproduce({ out }: TestPortfolio, id = 'defect-1') {
  return spawnSync('sh', [`defects/${id}/reproduce.sh`], { cwd: out, encoding: 'utf8' });
}

test(
  'the online example has one defect, and the signed report shows its conversation and its patch in both languages',
  async () => {
    const portfolio = new TestPortfolio();
    const { root, out } = portfolio;
    const source = fileURLToPath(new URL('../../../examples/wallet', import.meta.url));
    cpSync(source, root, { recursive: true, filter: (path) => !path.endsWith('.lockstep') });
    const lockstep = (...words: string[]) => startLockstep([...words, '--out', out]).ended;

    const { verdicts, results } = await portfolio.verify();
    expect(verdicts).toEqual({ BONUS: 'matched', TOPUP: 'diverged' });
    expect(defectsOf(results.TOPUP)).toMatchObject([{ id: 'defect-1', statement: 'cobol/TOPUP.cbl:61' }]);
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
      expect(await page.locator('.shown .finding[open] pre mark').allTextContents()).toContain('20000');
      return page.textContent('.shown .finding[open]');
    };
    expect(await findingShown()).toMatch(
      /(?=.*Request 2: ENTER.*TOP UP A TRAVEL CARD).*A checked patch.*total > LIMIT/s,
    );
    await portfolio.verify('--lang', 'ja');
    await page.goto(page.url().replace(/#.*/, ''));
    expect(await findingShown()).toMatch(/(?=.*リクエスト 2: .*移植版の画面).*検証済みのパッチ.*total > LIMIT/s);
    const english = englishIn(await page.innerHTML('.shown .finding[open]'));
    expect(english.filter((words) => !words.startsWith('lockstep'))).toEqual([]);
    expect(troubles).toEqual([]);

    spawnSync('patch', ['-p1'], { cwd: root, input: readFileSync(join(out, 'fixes/TOPUP.patch')) });
    expect(reproduce(portfolio).status).toBe(0);
  },
  SLOW_MS,
);

test('a service that keeps what an abended task wrote is diverged', async () => {
  const cobol = {
    storage: '01 REC.\n05 REC-KEY PIC 9.\n05 REC-TEXT PIC X VALUE "W".',
    linkage: '01 DFHCOMMAREA.\n05 WANTED PIC 9.\n05 ANSWER PIC X.',
    procedure: `MOVE WANTED TO REC-KEY
      EXEC CICS WRITE FILE('SEATS') FROM(REC) RIDFLD(REC-KEY) END-EXEC
      IF WANTED = 7 EXEC CICS ABEND ABCODE('SEVN') END-EXEC END-IF
      MOVE 'Y' TO ANSWER
      EXEC CICS RETURN END-EXEC.`,
  };
  const java = `var server = com.sun.net.httpserver.HttpServer.create(new java.net.InetSocketAddress("127.0.0.1", Integer.parseInt(System.getenv("PORT"))), 0);
    server.createContext("/", exchange -> {
      String key = new String(exchange.getRequestBody().readAllBytes()).replaceAll(".*WANTED.:.(.).*", "$1");
      boolean fails = true;
      try {
        fails = fixed("SEATS", 2).stream().anyMatch(seat -> seat.startsWith(key));
        if (!fails) write("SEATS", text(dd("SEATS")) + key + "W");
      } catch (Exception broken) { throw new IOException(broken); }
      byte[] reply = "{\\"ANSWER\\":\\"Y\\"}".getBytes();
      exchange.sendResponseHeaders(fails || key.equals("7") ? 500 : 200, reply.length);
      exchange.getResponseBody().write(reply);
      exchange.close();
    });
    server.start();`;
  const portfolio = new TestPortfolio({ BOOK: { cobol, java, settings: { target: { http: { path: '/' } } } } });
  const { results } = await portfolio.verify('--budget', '8s');
  expect(defectsOf(results.BOOK)[0]).toMatchObject({ file: 'SEATS' });
  expect(reproduce(portfolio)).toMatchObject({ status: 4, stdout: expect.stringContaining('SEATS') });
});
