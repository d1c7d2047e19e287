import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defectsOf, filter, java, TestPortfolio } from '../../support/portfolio.js';
import { startLockstep } from '../../support/test-run.js';

/** The trailer is written over the last detail, whose bytes stay in its FILLER. */
const RAISE = filter(
  '05 IN-KIND PIC X.\n05 IN-NAME PIC X(4).\n05 IN-PAY PIC 99.',
  '05 OUT-KIND PIC X.\n05 OUT-NAME PIC X(4).\n05 OUT-PAY PIC 99.',
  `MOVE 'D' TO OUT-KIND MOVE IN-NAME TO OUT-NAME COMPUTE OUT-PAY = IN-PAY + 1 WRITE OUT-REC
   MOVE 'T' TO END-KIND MOVE 'OK' TO END-STATE WRITE END-REC`,
  { files: '01 END-REC.\n05 END-KIND PIC X.\n05 END-STATE PIC XX.\n05 FILLER PIC X(4).' },
);

const port = (pay: string): string => `StringBuilder out = new StringBuilder();
  for (String line : Files.readAllLines(dd("INFILE"))) {
    String[] cells = line.split(";", -1);
    int pay = Integer.parseInt(cells[2]) + 1;
    out.append("{\\"kind\\":\\"D\\",\\"name\\":\\"" + cells[1] + "\\",\\"wage\\":" + ${pay} + "}\\n{\\"kind\\":\\"T\\",\\"state\\":\\"OK\\"}\\n");
  }
  write("OUTFILE", out);`;

test('a value that its field cannot hold is found through mappings, and the exported tests pass once it is mended', async () => {
  const files = {
    INFILE: { format: 'csv', delimiter: ';', quote: 'none' },
    OUTFILE: { format: 'json', names: { 'OUT-PAY': 'wage' } },
  };
  const settings = { text_without: ';"\\', target: { files, stream: false, coverage: false } };
  const portfolio = new TestPortfolio({ RAISE: { cobol: RAISE, java: port('pay'), settings } });
  const { results } = await portfolio.verify();
  const defects = defectsOf(results.RAISE);
  expect(defects).toMatchObject([{ kind: 'unfit-value', file: 'OUTFILE', field: 'OUT-PAY' }]);
  expect(portfolio.read(`defects/${defects[0]?.id}.md`)).toMatch(/OUT-PAY \(`wage` in the port\).*100 is beyond/);

  await startLockstep(['export', '--cases', '1', '--out', portfolio.out]).ended;
  portfolio.write('java/RAISE.java', java('RAISE', port('pay % 100')));
  const suite = spawnSync('sh', [join(portfolio.out, 'export/run-tests.sh')], { encoding: 'utf8' });
  expect(suite).toMatchObject({ status: 0, stdout: expect.stringMatching(/ [1-9]\d* tests successful/) });
});
