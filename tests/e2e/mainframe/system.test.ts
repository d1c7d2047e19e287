import { expect, test } from 'vitest';
import { cobol, TestPortfolio } from '../../support/portfolio.js';

const SHOWS_JOB = {
  storage: '01 CARD PIC X.',
  linkage: '01 BLOCK-OF. 05 WORD-OF POINTER OCCURS 136.',
  procedure: `SET ADDRESS OF BLOCK-OF TO NULL SET ADDRESS OF BLOCK-OF TO WORD-OF (136)
    SET ADDRESS OF BLOCK-OF TO WORD-OF (4)
    DISPLAY 'JOB ' BLOCK-OF (1:8) DISPLAY 'DONE' GOBACK.`,
};
const printing = (...lines: string[]) => lines.map((line) => `System.out.println("${line}");`).join('\n');

test('a made-up name and an absent routine give no defect and no pass, and members are programs', async () => {
  const portfolio = new TestPortfolio(
    {
      OWNJOB: { cobol: SHOWS_JOB, java: printing('JOB NIGHTLY', 'DONE') },
      WRONG: { cobol: SHOWS_JOB, java: printing('JOB NIGHTLY', 'GONE') },
      ONEARM: {
        cobol: {
          storage: '01 CARD PIC X.',
          procedure: "ACCEPT CARD IF CARD = 'Y' CALL 'ABSENT' END-IF CALL 'SECOND' GOBACK.",
        },
        java: printing('SECOND'),
      },
    },
    { coverage_gate: 1 },
  );
  for (const member of ['FIRST', 'SECOND']) {
    const source = cobol('SKELETON', { procedure: `DISPLAY '${member}' GOBACK.\nEND PROGRAM SKELETON.` });
    portfolio.write(`cobol/${member}.cbl`, source);
  }
  const { verdicts, results } = await portfolio.verify();

  expect(verdicts).toMatchObject({
    OWNJOB: 'inconclusive',
    WRONG: 'diverged',
    ONEARM: 'inconclusive',
    FIRST: 'baseline',
  });
  expect(results.ONEARM?.reason).toMatch(/ABSENT \(cobol\/ONEARM\.cbl:\d+\).*legacy\.stubs/);
  expect(results.ONEARM?.findings).toEqual([]);
});
