import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defectsOf, java, type Program, TestPortfolio } from '../../support/portfolio.js';

const DEFINITIONS = ` DBD NAME=SHOP,ACCESS=HIDAM
 SEGM NAME=BUYER,PARENT=0,BYTES=3
 FIELD NAME=(BUYERNO,SEQ,U),START=1,BYTES=2
 SEGM NAME=BILL,PARENT=BUYER,BYTES=5
 FIELD NAME=(BILLNO,SEQ,U),START=1,BYTES=2
 DBDGEN
 PCB TYPE=DB,DBDNAME=SHOP,PROCOPT=A
 SENSEG NAME=BUYER
 SENSEG NAME=BILL,PARENT=BUYER
 PSBGEN PSBNAME=SHOPPSB`;

const writeOff = (relation: string): string => `
  try (java.sql.Connection db = java.sql.DriverManager.getConnection(System.getProperty("spring.datasource.url"))) {
    java.sql.Statement sql = db.createStatement();
    sql.execute("CREATE TABLE IF NOT EXISTS buyer (buyer_no int PRIMARY KEY, grade char(1))");
    sql.execute("CREATE TABLE IF NOT EXISTS bill (buyer_no int REFERENCES buyer, bill_no int, owed int, PRIMARY KEY (buyer_no, bill_no))");
    sql.execute("DELETE FROM bill WHERE owed ${relation} 50 AND buyer_no IN (SELECT buyer_no FROM buyer WHERE grade = 'A')");
  }`;

const WRITEOFF: Program = {
  cobol: {
    storage: `01 BUYER. 05 BUYER-NO PIC 99. 05 GRADE PIC X. 01 BILL. 05 BILL-NO PIC 99. 05 OWED PIC 999.`,
    procedure: `EXEC DLI GN SEGMENT(BUYER) INTO(BUYER) END-EXEC
      PERFORM UNTIL DIBSTAT = 'GB'
      PERFORM UNTIL DIBSTAT = 'GE' OR GRADE NOT = 'A'
      EXEC DLI GNP SEGMENT(BILL) INTO(BILL) END-EXEC
      IF DIBSTAT = SPACES AND OWED < 50 EXEC DLI DLET SEGMENT(BILL) FROM(BILL) END-EXEC END-IF
      END-PERFORM
      EXEC DLI GN SEGMENT(BUYER) INTO(BUYER) END-EXEC
      END-PERFORM GOBACK.`,
  },
  java: writeOff('<='),
  settings: {
    target: { stream: false, coverage: false, files: { SHOP_BUYER: { table: 'buyer' }, SHOP_BILL: { table: 'bill' } } },
  },
};

test('a port with a table for each segment is held to the database, and its defect is shrunk and reproduced', async () => {
  const portfolio = new TestPortfolio({ WRITEOFF });
  portfolio.write('ims/shop.dbd', DEFINITIONS);
  const { results } = await portfolio.verify();
  const [defect, ...others] = defectsOf(results.WRITEOFF);
  expect(others).toEqual([]);
  expect(defect).toMatchObject({ kind: 'missing-record' });
  expect(portfolio.read(`defects/${defect?.id}.md`)).toMatch(/OWED.*\b50\b/);

  const script = join(portfolio.out, 'defects', defect?.id ?? '', 'reproduce.sh');
  const reproduce = () => spawnSync('sh', [script, '--port-only'], { encoding: 'utf8' }).status;
  expect(reproduce()).toBe(4);
  portfolio.write('java/WRITEOFF.java', java('WRITEOFF', writeOff('<')));
  expect(reproduce()).toBe(0);
});
