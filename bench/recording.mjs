// Verifies a program with a recording of a tenth of RECORDS and then of all, each with the mainframe's output.
// With --differing, the larger output differs in its last record. Usage: node bench/recording.mjs [RECORDS] [--differing]
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { judgeFigures, scratchFolder } from './figures.mjs';
import { watchedRun } from './watched-run.mjs';

const cli = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const RECORDS = Number(process.argv[2] ?? 10_000_000);
const AT_ONCE = 10_000;

const COBOL = `IDENTIFICATION DIVISION.
PROGRAM-ID. RUNNING.
ENVIRONMENT DIVISION.
INPUT-OUTPUT SECTION.
FILE-CONTROL.
SELECT IN-FILE ASSIGN TO INFILE.
SELECT OUT-FILE ASSIGN TO OUTFILE.
DATA DIVISION.
FILE SECTION.
FD IN-FILE.
01 IN-REC. 05 IN-KEY PIC X(20). 05 IN-AMOUNT PIC 9(5).
FD OUT-FILE.
01 OUT-REC. 05 OUT-KEY PIC X(20). 05 OUT-TOTAL PIC 9(15).
WORKING-STORAGE SECTION.
01 AT-EOF PIC X VALUE 'N'.
01 TOTAL PIC 9(15) VALUE 0.
PROCEDURE DIVISION.
OPEN INPUT IN-FILE OUTPUT OUT-FILE
PERFORM UNTIL AT-EOF = 'Y'
READ IN-FILE AT END MOVE 'Y' TO AT-EOF NOT AT END
ADD IN-AMOUNT TO TOTAL MOVE IN-KEY TO OUT-KEY MOVE TOTAL TO OUT-TOTAL WRITE OUT-REC
END-READ END-PERFORM
CLOSE IN-FILE OUT-FILE GOBACK.
`;

const JAVA = `import java.io.*;
public class Running {
  public static void main(String[] args) throws IOException {
    try (InputStream in = new BufferedInputStream(new FileInputStream(System.getenv("DD_INFILE")));
        OutputStream out = new BufferedOutputStream(new FileOutputStream(System.getenv("DD_OUTFILE")))) {
      long total = 0;
      for (byte[] record = new byte[25]; in.readNBytes(record, 0, 25) == 25; ) {
        total += Long.parseLong(new String(record, 20, 5));
        out.write(record, 0, 20);
        out.write(Long.toString(1_000_000_000_000_000L + total).getBytes(), 1, 15);
      }
    }
  }
}
`;

const CONFIG = `programs:
  RUNNING:
    target: { sources: [java], main: Running }
    recordings:
      month: { inputs: { INFILE: in.dat }, outputs: { OUTFILE: out.dat }, return_code: 0 }
`;

function writePortfolio(root, records, isLastWrong) {
  mkdirSync(join(root, 'java'), { recursive: true });
  writeFileSync(join(root, 'RUNNING.cbl'), COBOL);
  writeFileSync(join(root, 'java/Running.java'), JAVA);
  writeFileSync(join(root, 'lockstep.yaml'), CONFIG);
  let total = 0;
  for (let first = 1; first <= records; first += AT_ONCE) {
    let input = '';
    let output = '';
    for (let number = first; number < first + AT_ONCE && number <= records; number += 1) {
      const key = `K${number}`.padEnd(20);
      const amount = (number * 7919) % 100_000;
      total += amount + Number(isLastWrong && number === records);
      input += key + String(amount).padStart(5, '0');
      output += key + String(total).padStart(15, '0');
    }
    appendFileSync(join(root, 'in.dat'), input);
    appendFileSync(join(root, 'out.dat'), output);
  }
}

async function measure(root, records, isLastWrong) {
  writePortfolio(root, records, isLastWrong);
  const run = await watchedRun(process.execPath, [cli, 'verify', root, '--jobs', '1']);
  const summary = readFileSync(join(root, '.lockstep/summary.md'), 'utf8');
  const { verdict } = JSON.parse(readFileSync(join(root, '.lockstep/results.json'), 'utf8')).programs[0];
  console.log(`${records} records: ${verdict} in ${run.seconds.toFixed(0)} s, largest process ${run.megabytes} MB`);
  const isWhole = summary.includes(`Input records: ${records}. Runs: 1.`);
  const isRight = isLastWrong ? summary.includes(`record ${records}`) : verdict === 'matched';
  return { ...run, isRight: isWhole && isRight };
}

const folder = scratchFolder();
const tenth = await measure(join(folder, 'tenth'), RECORDS / 10, false);
const whole = await measure(join(folder, 'whole'), RECORDS, process.argv[3] === '--differing');
judgeFigures([
  ['runs that were whole and right', Number(tenth.isRight) + Number(whole.isRight), { least: 2 }],
  ['memory, against a tenth of the records', whole.megabytes / tenth.megabytes, { most: 1.5 }],
]);
