import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Catalog } from '../../../cobol/sql/catalog.js';
import { readDdl } from '../../../cobol/sql/read-ddl.js';
import { withIdsAligned } from '../../../compare/generated-ids.js';
import type { Case } from '../../../contracts/case.js';
import type { Trial } from '../../../contracts/observation.js';
import { UserError } from '../../../contracts/user-error.js';
import { readCell, writeCell } from '../../../records/table-row.js';
import { withFrozenClock } from '../../../runners/database/frozen-sql.js';
import { CaseSpace } from '../../../search/case-space.js';
import { withMissesFilled } from '../../../search/follow-ups.js';
import { Mutator } from '../../../search/mutator.js';
import { Random } from '../../../search/random.js';
import { SETTINGS } from '../../support/run-groups.js';
import { caseOf, type Rows, rowsIn, SQLCA, sqlProgram } from '../../support/sql-program.js';

const DDL = `ALTER TABLE LINES FOREIGN KEY OF_ORDER (ORDER_NO) REFERENCES ORDERS ON DELETE CASCADE;
CREATE UNIQUE INDEX X1 ON ORDERS (ORDER_NO ASC) CLUSTER;
CREATE TABLE ORDERS (ORDER_NO INTEGER NOT NULL, KIND CHAR(1) NOT NULL CHECK (KIND = 'A' OR KIND = 'B'),
  REFERENCE VARCHAR(6) UNIQUE, FOLLOWS INTEGER REFERENCES ORDERS (ORDER_NO), PLACED DATE NOT NULL, DUE DATE,
  CHECK (PLACED <= DUE));
CREATE TABLE LINES (ORDER_NO INTEGER NOT NULL, LINE_NO SMALLINT NOT NULL, PRICE DECIMAL(5, 2), STAMP TIMESTAMP, RATIO DOUBLE,
  PRIMARY KEY (ORDER_NO, LINE_NO), CHECK (LINE_NO BETWEEN 1 AND 99 AND PRICE > 0));
CREATE TABLE PICTURES (IMAGE BLOB(1M));
CREATE TABLE AUDITED (N INTEGER); CREATE TRIGGER T1 AFTER INSERT ON AUDITED FOR EACH ROW VALUES (1);`;
const STORAGE = `${SQLCA} 01 N PIC S9(9) COMP VALUE 77. 01 P PIC S9(3)V99 COMP-3. 01 SHOWN PIC -(9)9.`;

function described(procedure: string, storage = STORAGE) {
  const program = sqlProgram(DDL, { storage, procedure });
  onTestFinished(program.close);
  return program;
}

test('generated rows keep within keys and constraints, and a query that finds nothing says which row to add', async () => {
  const { model, side } = described(
    `{SELECT PRICE INTO :P FROM LINES WHERE ORDER_NO = :N AND LINE_NO = 42} MOVE SQLCODE TO SHOWN DISPLAY SHOWN.`,
  );
  const space = new CaseSpace(model, SETTINGS, new Random(1, 'test'));
  const cases: Case[] = [space.settle([])];
  const mutator = new Mutator(space, () => space.random.pick(cases));
  while (cases.length < 300) cases.push(mutator.mutate(space.random.pick(cases.slice(-20)) as Case));
  const runs = await side.probed(cases, { outputs: true });
  expect(runs.flatMap(({ refused, message }) => (refused ? message : []))).toEqual([]);
  const bytesOf = ({ files }: Case) => files.map((rows) => rows.map(({ bytes }) => bytes));
  expect(runs.map(({ files }) => files.map(({ records }) => records))).toEqual(cases.map(bytesOf));
  const lines = cases.flatMap((input) => rowsIn(model, 'LINES', bytesOf(input)));
  expect([lines.some((row) => row[2] === null), lines.some((row) => row[2] !== null)]).toEqual([true, true]);

  const filled = runs[0] && withMissesFilled(space, cases[0] as Case, runs[0], undefined);
  const keys = ['ORDERS', 'LINES'].map((dd) => rowsIn(model, dd, bytesOf(filled as Case)).at(0));
  expect([keys[0]?.[0], keys[1]?.slice(0, 2)]).toEqual(['77', ['77', '42']]);

  const orphan = caseOf(model, { LINES: [['5', '1']] });
  const faults = [
    { operation: 1, status: -911 },
    { operation: 0, status: -904, file: 1 },
    { operation: 1, status: 30 },
  ];
  const others = await side.probed([orphan, ...faults.map((fault) => ({ ...(cases[0] as Case), fault }))], {
    outputs: true,
  });
  expect(others.map(({ refused, stdout }) => refused ?? Number(stdout))).toEqual([true, -911, -904, 100]);
});

test('a statement can be made to end with a warning that the program tests for, and a deadlock has its reason code', async () => {
  const { model, side } = described(`{SELECT COUNT(*) INTO :N FROM LINES} MOVE SQLERRD (3) TO SHOWN
    EVALUATE SQLCODE WHEN 222 DISPLAY 'HOLE' WHEN -911 DISPLAY SHOWN END-EVALUATE IF N = 333 DISPLAY 1 END-IF.`);
  const faulted = [222, -911].map((status) => ({ ...caseOf(model, {}), fault: { operation: 1, status } }));

  const runs = await side.probed(faulted, { outputs: true });

  expect(model.database?.codes.filter((code) => code > 0)).toEqual([162, 222]);
  expect(runs.map(({ stdout }) => String(stdout).trim())).toEqual(['HOLE', '13172872']);
});

test('a branch is open if rows can bring its SQLCODE about, and else needs a fault', () => {
  const reach = (statement: string, ...codes: string[]): string => {
    const tests = codes.map((code) => `IF SQLCODE ${code} DISPLAY 1 END-IF`);
    const { branches } = described(`{${statement}}\n${tests.join('\n')}`).model;
    return branches.flatMap((branch, at) => (at % 2 === 0 ? branch.reach : [])).join(' ');
  };
  expect(reach('SELECT LINE_NO INTO :N FROM LINES WHERE ORDER_NO = 1 AND LINE_NO = 1', '= 100', '< 0')).toBe(
    'open fault_only',
  );
  expect(reach('SELECT PRICE INTO :P FROM LINES WHERE ORDER_NO = 1', '= -811', '= -305')).toBe('open open');
  expect(reach('SELECT COUNT(*) INTO :N FROM LINES', '= 100')).toBe('fault_only');
  expect(reach('INSERT INTO LINES (ORDER_NO, LINE_NO) VALUES (:N, 1)', '= -803', '= -530', '= 100')).toBe(
    'open open fault_only',
  );
  const quotient = 'SELECT 1 / ORDER_NO INTO :P FROM LINES WHERE LINE_NO = 1';
  expect(reach(quotient, '= -802')).toBe('open');
  expect(reach(`${quotient} AND ORDER_NO > 0`, '= -802')).toBe('fault_only');
  expect(reach('SELECT 1 / LINE_NO INTO :P FROM LINES', '= -802')).toBe('fault_only');
  expect(reach('UPDATE ORDERS SET FOLLOWS = FOLLOWS + :N', '= -802', '= -406')).toBe('open fault_only');
  expect(reach('UPDATE LINES SET PRICE = PRICE + :P', '= -802', '= -406')).toBe('fault_only open');
});

test.each([
  ['{SELECT A INTO :N FROM NOWHERE}', /^MAIN.cbl:\d+: nothing defines NOWHERE\. Name its DDL under database.schema/],
  ['{DELETE FROM LINES WHERE PRICE = :ABSENT}', /the host variable ABSENT is not defined/],
  ['{FETCH C-1 INTO :N}', /the cursor C-1 is not declared/],
  ['{UPDATE LINES SET COST = 1}', /LINES has no column COST/],
  ['{INSERT INTO LINES VALUES (1, 2)}', /2 values for 5 columns/],
  ['{PREPARE S FROM :N}', /PREPARE needs its text in one host variable/],
  ['{PREPARE S INTO :N FROM :P}', /INTO in PREPARE is not covered/],
  ['{EXECUTE S USING DESCRIPTOR :N}', /DESCRIPTOR in EXECUTE is not covered/],
  ['{GET DIAGNOSTICS :N = DB2_LAST_ROW}', /DB2_LAST_ROW in GET DIAGNOSTICS is not covered/],
  ['{SELECT PRICE INTO :P FROM FINAL TABLE (DELETE FROM LINES)}', /DELETE in FINAL TABLE is not covered/],
  ['{SET :N = SOUNDEX(:P)}', /the function SOUNDEX is not covered/],
  ['{DELETE FROM PICTURES}', /^schema.sql:8: the type BLOB of PICTURES.IMAGE is not covered/],
  ['{DELETE FROM AUDITED}', /^schema.sql:9: a trigger, which AUDITED has, is not covered/],
])('%s is refused with its place and its cause', (procedure, message) => {
  expect(() => described(procedure)).toThrow(message);
});

test('with no DDL, a table is what its DECLARE TABLE says, and with no SQLCA there is an error', () => {
  const storage = `${STORAGE} {DECLARE A.RATES TABLE (CODE CHAR(2) NOT NULL, RATE DECIMAL(5, 2))}`;
  const [file] = described('{SELECT RATE INTO :P FROM A.RATES}', storage).model.files;
  expect(file?.layouts[0]?.fields.map(({ name }) => name)).toEqual(['CODE', 'RATE', 'RATE(NULL)']);
  expect(() => described('{COMMIT}', '01 N PIC 9.')).toThrow(/no SQLCA/);
});

test('damaged SQL and DDL give a UserError or a result, and nothing else', () => {
  const words = `SELECT INTO FROM WHERE SET VALUES UPDATE INSERT MERGE USING WHEN FETCH OPEN CURRENT OF LINES PRICE :N :P ( ) , = . ' 1 CAST AS TRIM WITH + DAYS`;
  const texts = (from: string) =>
    fc.array(fc.constantFrom(...from.split(' ')), { maxLength: 12 }).map((parts) => parts.join(' '));
  fc.assert(
    fc.property(
      texts(words.replace(" '", '')),
      texts(`${words} CREATE TABLE ALTER ADD CHECK PRIMARY KEY CHAR ;`),
      (sql, ddl) => {
        readDdl([{ name: 'x', text: `CREATE TABLE T (${ddl}); ${ddl}` }], new Catalog());
        try {
          described(`{${sql}}`);
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test('a value that is written into a row reads back the same', () => {
  const [orders, lines] = described('{DELETE FROM ORDERS}').model.files;
  const decimal = fc.integer({ min: -99_999, max: 99_999 }).map((cents) => (cents / 100).toFixed(2));
  const text = fc.string({ maxLength: 6, unit: fc.constantFrom(' ', 'a', '\0', '\xff') });
  fc.assert(
    fc.property(fc.option(text), fc.option(decimal), (...values) => {
      for (const [at, file] of [orders, lines].entries()) {
        const [row, column] = [Buffer.alloc(file?.max_length ?? 0), file?.table?.columns[2] ?? expect.fail()];
        writeCell(row, column, values[at] ?? null);
        expect(readCell(row, column)).toBe(values[at]);
      }
    }),
    { seed: 1 },
  );
});

test('generated ids may differ, but not which rows refer to which', () => {
  const { model } = described('{DELETE FROM ORDERS}');
  const rowsWith = (a: string, b: string, lineOf: string): Rows => ({
    ORDERS: [
      ['1', 'A', 'OLD'],
      [a, 'A', 'FIRST'],
      [b, 'B', 'SECOND', a],
    ],
    LINES: [[lineOf, '1']],
  });
  const recordsOf = (rows: Rows) =>
    caseOf(model, rows).files.map((own) => own.map(({ bytes }) => bytes).sort(Buffer.compare));
  const isAlike = (theirs: Rows): boolean => {
    const ours = recordsOf(rowsWith('2', '3', '2'));
    const trial = {
      input: caseOf(model, { ORDERS: [['1', 'A', 'OLD']] }),
      legacy: { files: ours.map((records) => ({ records })) },
      target: { files: recordsOf(theirs).map((records) => Buffer.concat(records)) },
    } as Trial;
    const aligned = withIdsAligned(trial, model.files, [{ field: 'ORDER_NO', generated: true, reason: 'test' }]);
    return aligned.trial.target.files.every((data, at) => data?.equals(Buffer.concat(ours[at] ?? [])));
  };
  expect([
    isAlike(rowsWith('51', '50', '51')),
    isAlike(rowsWith('3', '2', '3')),
    isAlike(rowsWith('51', '50', '50')),
  ]).toEqual([true, true, false]);
});

test("the clock is stopped in a port's SQL, but not in its literals or names", () => {
  const kept = `'now()', "current_date", t.localtime, my_now(), E'\\' current_date' -- now()`;
  expect(withFrozenClock(`SELECT NOW( ), Current_Timestamp(3), ${kept}`)).toBe(
    `SELECT lockstep."now"(), lockstep."current_timestamp"(), ${kept}`,
  );
});
