import { expect, test } from 'vitest';
import { codePage } from '../../../records/code-page.js';
import { playRecordings } from '../../support/play-recordings.js';
import { filter, type Program, TestPortfolio } from '../../support/portfolio.js';
import { SQLCA, withSql } from '../../support/sql-program.js';

const DDL = `CREATE TABLE ACCOUNT (ID SMALLINT NOT NULL PRIMARY KEY, OWNER VARCHAR(6) NOT NULL,
  BALANCE DECIMAL(5) NOT NULL, SEEN TIMESTAMP);`;

const JOB = `//NIGHT JOB
//ORDER EXEC PGM=SORT
//SORTIN DD DSN=BANK.PAYMENTS,DISP=SHR
//SORTOUT DD DSN=&&SORTED,DISP=(,PASS)
//SYSIN DD *
 SORT FIELDS=(1,2,ZD,A)
//POST EXEC PGM=POST
//INFILE DD DSN=&&SORTED,DISP=OLD
//OUTFILE DD DSN=BANK.REFUSED,DISP=(,CATLG)
`;

const POST: Program = {
  cobol: filter(
    '05 IN-ID PIC 99. 05 IN-PAID PIC 999.',
    '05 OUT-ID PIC 99.',
    withSql(`{UPDATE ACCOUNT SET BALANCE = :IN-PAID, SEEN = CURRENT TIMESTAMP WHERE ID = :IN-ID}
      IF SQLCODE = 100 WRITE OUT-REC FROM IN-ID END-IF`),
    { storage: SQLCA },
  ),
  java: `try (java.sql.Connection db = java.sql.DriverManager.getConnection(System.getenv("JDBC_URL"))) {
      StringBuilder out = new StringBuilder();
      for (String r : fixed("INFILE", 5)) {
        String set = "UPDATE account SET balance = " + num(r, 2, 5) + ", seen = CURRENT_TIMESTAMP";
        if (db.createStatement().executeUpdate(set + " WHERE id = " + num(r, 0, 2)) == 0) out.append(r, 0, 2);
      }
      write("OUTFILE", out);
    }`,
};

const ebcdic = (text: string): Buffer => codePage('cp037').encode(text) ?? Buffer.alloc(0);
const hex = (digits: string): Buffer => Buffer.from(digits, 'hex');

/** As UNLOAD writes it, after a transfer that drops the descriptor words. */
function row(id: number, balance: number, seen?: string): Buffer {
  const stamp = seen ? [hex('00'), ebcdic(seen)] : [hex('ff'), Buffer.alloc(26)];
  const packed = hex(`${String(balance).padStart(5, '0')}c`);
  return Buffer.concat([hex(`0007000${id}0005`), ebcdic('ZELDA'), hex('00'), packed, ...stamp]);
}

test("a job with SQL is held to the mainframe's datasets and to the tables that it unloaded", async () => {
  const real = {
    encoding: 'cp037',
    clock: '2024-03-31T22:15:00',
    inputs: { 'bank.payments': 'payments.dat', ACCOUNT: 'before.unl' },
    outputs: { 'BANK.REFUSED': 'refused.dat', ACCOUNT: 'after.unl' },
    return_code: 0,
  };
  const recordings = { same: real, other: { ...real, outputs: { ACCOUNT: 'other.unl' } } };
  const portfolio = new TestPortfolio({ POST }, { jobs: { NIGHT: { recordings } } });
  const later = '2024-03-31-22.15.07.123456';
  portfolio.write('night.jcl', JOB);
  portfolio.write('tables.ddl', DDL);
  portfolio.write('payments.dat', ebcdic('091110222208333'));
  portfolio.write('refused.dat', ebcdic('0809'));
  portfolio.write('before.unl', Buffer.concat([row(2, 20), row(1, 10)]));
  portfolio.write('after.unl', Buffer.concat([row(1, 10), row(2, 222, later)]));
  portfolio.write('other.unl', Buffer.concat([row(1, 10), row(2, 223, later)]));
  const { runs, seeds } = await playRecordings(portfolio, 'NIGHT');

  expect(runs.same).toMatchObject({ outcome: 'matched', records: 5, differences: [], disagreements: [], notes: [] });
  expect(runs.same?.recorded.toSorted()).toEqual(['ACCOUNT', 'OUTFILE', 'return-code']);
  const balance = { output: 'ACCOUNT', field: 'BALANCE', expected: '(withheld)' };
  expect(runs.other).toMatchObject({ outcome: 'differs', differences: [balance], disagreements: [balance] });
  const rows = seeds.flatMap(({ files }) => files.flat());
  expect(rows.some(({ bytes }) => bytes.length > 30)).toBe(true);
  expect(rows.filter(({ bytes }) => bytes.includes('ZELDA'))).toEqual([]);
});
