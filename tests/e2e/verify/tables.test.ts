import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defectsOf, java, type Program, TestPortfolio } from '../../support/portfolio.js';
import { SQLCA, withSql } from '../../support/sql-program.js';

const port = (rounding: string): string => `
  try (java.sql.Connection db = java.sql.DriverManager.getConnection(System.getProperty("spring.datasource.url"))) {
    java.sql.Statement sql = db.createStatement();
    sql.execute("CREATE TABLE IF NOT EXISTS sale (id serial PRIMARY KEY, amount numeric(5, 2))");
    sql.execute("CREATE TABLE IF NOT EXISTS duty (id serial PRIMARY KEY, due numeric, made_at timestamp DEFAULT now())");
    sql.execute("DELETE FROM duty");
    sql.execute("INSERT INTO duty (due) SELECT ${rounding} FROM sale, (SELECT count(*) AS n FROM band) b ORDER BY id");
  }`;
const SHARE = 'amount * least(n, 1) * 0.5';

const DUTY: Program = {
  cobol: {
    select: 'SELECT SALES ASSIGN TO SALES. SELECT DUTIES ASSIGN TO DUTIES.',
    files: 'FD SALES. 01 SALE. 05 S-AMOUNT PIC 9(3)V99. FD DUTIES. 01 DUTY-REC. 05 D-DUE PIC 9(3)V99.',
    storage: `${SQLCA} 01 BANDS PIC S9(9) COMP. 01 DONE PIC X VALUE 'N'.`,
    procedure: withSql(`{SELECT COUNT(*) INTO :BANDS FROM BAND}
      OPEN INPUT SALES OUTPUT DUTIES
      PERFORM UNTIL DONE = 'Y'
      READ SALES AT END MOVE 'Y' TO DONE
      NOT AT END COMPUTE D-DUE = S-AMOUNT * FUNCTION MIN (BANDS, 1) * 0.5 WRITE DUTY-REC END-READ
      END-PERFORM
      CLOSE SALES DUTIES GOBACK.`),
  },
  java: port(SHARE),
  settings: {
    target: { stream: false, coverage: false, files: { SALES: { table: 'sale' }, DUTIES: { table: 'duty' } } },
  },
};

test("a port makes tables for its files beside the COBOL's own, and a value with a decimal too many is a defect", async () => {
  const portfolio = new TestPortfolio({ DUTY });
  portfolio.write('sql/band.sql', 'CREATE TABLE BAND (CODE CHAR(1) NOT NULL PRIMARY KEY);');
  const { results } = await portfolio.verify();
  const [defect, ...others] = defectsOf(results.DUTY);
  expect(others).toEqual([]);
  expect(defect).toMatchObject({ kind: 'unfit-value', field: 'D-DUE' });
  expect(portfolio.read(`defects/${defect?.id}.md`)).toContain('duty.due');

  const script = join(portfolio.out, 'defects', defect?.id ?? '', 'reproduce.sh');
  const reproduce = () => spawnSync('sh', [script, '--port-only'], { encoding: 'utf8' });
  expect(reproduce()).toMatchObject({ status: 4, stdout: expect.stringContaining('D-DUE (duty.due in the port)') });
  portfolio.write('java/DUTY.java', java('DUTY', port(`trunc(${SHARE}, 2)`)));
  expect(reproduce()).toMatchObject({ status: 0 });
});
