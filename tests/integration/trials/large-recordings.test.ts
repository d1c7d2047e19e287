import { expect, test } from 'vitest';
import { playRecordings } from '../../support/play-recordings.js';
import { type Program, TestPortfolio } from '../../support/portfolio.js';

/** More than one run takes in memory, under the limit below. */
const RECORDS = 26_000;
const LIMITS = { memory_mb: 128 };

/** Each output rests on a running total, which no run in parts could give. The PARM tells the port what to get wrong. */
const RUNNING: Program = {
  cobol: {
    select: 'SELECT IN-FILE ASSIGN TO INFILE.\nSELECT OUT-FILE ASSIGN TO OUTFILE.\nSELECT LIST-FILE ASSIGN TO LISTING.',
    files: `FD IN-FILE.\n01 IN-AMOUNT PIC 9(5).\nFD OUT-FILE.\n01 OUT-REC.\n05 OUT-TOTAL PIC 9(10).
      FD LIST-FILE.\n01 LIST-LINE PIC X(5).`,
    storage: "01 AT-EOF PIC X VALUE 'N'.\n01 TOTAL PIC 9(10) VALUE 0.",
    linkage: '01 PARM.\n05 PARM-LENGTH PIC S9(4) COMP.\n05 PARM-TEXT PIC X(8).',
    using: 'PARM',
    procedure: `OPEN INPUT IN-FILE OUTPUT OUT-FILE LIST-FILE
      PERFORM UNTIL AT-EOF = 'Y' READ IN-FILE AT END MOVE 'Y' TO AT-EOF NOT AT END
      ADD IN-AMOUNT TO TOTAL MOVE TOTAL TO OUT-TOTAL WRITE OUT-REC
      WRITE LIST-LINE FROM IN-AMOUNT AFTER 2 DISPLAY IN-AMOUNT
      END-READ END-PERFORM
      CLOSE IN-FILE OUT-FILE LIST-FILE GOBACK.`,
  },
  java: `StringBuilder out = new StringBuilder(), list = new StringBuilder(), said = new StringBuilder();
    long total = 0;
    boolean isWrong = args[0].startsWith("WRONG");
    for (String r : fixed("INFILE", 5)) {
      total += num(r, 0, 5);
      if (!isWrong || !r.equals("23999")) out.append(digits(total, 10));
      list.append(isWrong && r.equals("04001") ? "\\n\\n" : "\\n").append(r + "\\n");
      said.append(r + "\\nINFO step\\n");
    }
    write("OUTFILE", out); write("LISTING", list); System.out.print(said);`,
};

test('a recording that is too large for memory is run whole, and held to the mainframe to its last record', async () => {
  const outputs = { OUTFILE: 'out.dat', LISTING: { path: 'list.txt', framing: 'asa' }, stdout: 'said.txt' };
  const real = { parm: 'RIGHT', inputs: { INFILE: 'in.dat' }, outputs, return_code: 0 };
  const recordings = {
    faithful: real,
    wrong: { ...real, parm: 'WRONG', outputs: { ...outputs, stdout: 'longer.txt' } },
  };
  const target = { stdout: { ignore_lines: ['^INFO'] } };
  const portfolio = new TestPortfolio(
    { RUNNING: { ...RUNNING, settings: { recordings, target } } },
    { limits: LIMITS, shown: ['IN-AMOUNT'] },
  );
  const amounts = Array.from({ length: RECORDS }, (_, at) => String(at + 1).padStart(5, '0'));
  const totals = amounts.map((amount) => String((Number(amount) * (Number(amount) + 1)) / 2).padStart(10, '0'));
  portfolio.write('in.dat', amounts.join(''));
  portfolio.write('out.dat', totals.join(''));
  portfolio.write('list.txt', amounts.map((amount) => `0${amount}\n`).join(''));
  portfolio.write('said.txt', `${amounts.join('\n')}\n`);
  portfolio.write('longer.txt', `${amounts.join('\n')}\nDONE\n`);
  const { runs, suspects } = await playRecordings(portfolio, 'RUNNING');

  const recorded = ['OUTFILE', 'LISTING', 'stdout', 'return-code'];
  const whole = { records: RECORDS, parts: 1, recorded };
  expect(runs.faithful).toMatchObject({ ...whole, outcome: 'matched', differences: [], disagreements: [] });
  expect(runs.faithful?.unchecked).toBeUndefined();
  const lastLine = { output: 'stdout', kind: 'missing-line', record: RECORDS + 1 };
  expect(runs.wrong).toMatchObject({ ...whole, outcome: 'differs', reduced: true, disagreements: [lastLine] });
  expect(suspects.map(({ files }) => files[0]?.map(({ bytes }) => bytes.toString()))).toEqual([['23999']]);
  // Line 4,001 is the first of a window.
  expect(runs.wrong?.differences).toMatchObject([
    { output: 'OUTFILE', kind: 'missing-record', record: 23_999 },
    { output: 'LISTING', kind: 'spacing', record: 4001 },
    lastLine,
  ]);
});
