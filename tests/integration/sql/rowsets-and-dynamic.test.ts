// Expected values follow the Db2 for z/OS SQL Reference as it is remembered. They were not taken from a run of Db2.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { standInFor } from '../../../cobol/source/stand-ins.js';
import type { LegacyRun } from '../../../contracts/observation.js';
import { adaptSqlStep } from '../../../jcl/sql-step.js';
import { cardsOf } from '../../../jcl/step-program.js';
import { jobOf } from '../../support/read-jcl.js';
import { counted, expanded, SHOWS } from '../../support/shows.js';
import { caseOf, type Rows, rowsIn, SQLCA, sqlProgram } from '../../support/sql-program.js';

const DDL = `CREATE TABLE BIN (NO SMALLINT NOT NULL PRIMARY KEY, LABEL VARCHAR(4), STOCK DECIMAL(5, 1) NOT NULL WITH DEFAULT);
CREATE TABLE TICKET (ID INTEGER GENERATED ALWAYS AS IDENTITY (START WITH 50), NO SMALLINT);
CREATE TABLE DOUBT (NO SMALLINT NOT NULL);`;

const BIN: Rows[string] = [
  ['1', 'NUT', '10.0'],
  ['2', null, '20.0'],
  ['3', 'BOLT', '30.0'],
  ['4', 'PIN', '40.0'],
  ['5', 'CAP', '50.0'],
];

const STORAGE = `${SQLCA}
01 TEXT-VALUE PIC X(30). 01 FINE PIC S9(7)V9(4) COMP-3. 01 WHOLE PIC S9(9) COMP. 01 IND PIC S9(4) COMP.
01 SHOWN PIC -(9)9. 01 DECIMALS PIC -(7)9.9(4). 01 N PIC S9(4) COMP. 01 DIGIT PIC 9.
01 ARRAYS. 05 NOS PIC S9(4) COMP OCCURS 3. 05 INDS PIC S9(4) COMP OCCURS 3.
  05 LABELS OCCURS 3. 49 LABEL-SIZE PIC S9(4) COMP. 49 LABEL-TEXT PIC X(4).
01 STMT. 49 STMT-SIZE PIC S9(4) COMP VALUE 90. 49 STMT-TEXT PIC X(90).
{DECLARE SETS CURSOR WITH ROWSET POSITIONING FOR SELECT NO, LABEL FROM BIN ORDER BY NO FOR UPDATE OF STOCK}.
{DECLARE ROLL SCROLL CURSOR WITH ROWSET POSITIONING FOR SELECT NO FROM BIN ORDER BY NO}.
{DECLARE PLAIN CURSOR FOR SELECT NO FROM BIN ORDER BY NO}.
{DECLARE NEW-IDS CURSOR WITH ROWSET POSITIONING FOR SELECT ID FROM FINAL TABLE
  (INSERT INTO TICKET (NO) VALUES (:NOS) FOR :N ROWS) ORDER BY INPUT SEQUENCE}.
{DECLARE GONE CURSOR FOR SELECT B.NO FROM OLD TABLE (DELETE FROM BIN WHERE NO > 3) B ORDER BY 1 DESC}.
{DECLARE ASKED CURSOR FOR QUERY-1}.`;

const MORE_SHOWS = `ROWS-OF. MOVE SQLERRD(3) TO WHOLE PERFORM CODE-OF PERFORM WHOLE-OF.
NOS-OF. PERFORM VARYING N FROM 1 BY 1 UNTIL N > 3 MOVE NOS(N) TO WHOLE PERFORM WHOLE-OF END-PERFORM.`;

const nos = (...numbers: number[]): string => numbers.map((one, at) => `MOVE ${one} TO NOS(${at + 1})`).join(' ');
const text = (sql: string): string => `MOVE "${sql}" TO STMT-TEXT`;
const condition = (number: number): string =>
  `MOVE ${number} TO N {GET DIAGNOSTICS CONDITION :N :WHOLE = DB2_RETURNED_SQLCODE, :IND = DB2_ROW_NUMBER} @WHOLE @IND`;

const BEHAVIOURS: [string, string, string][] = [
  [
    'a rowset fills arrays, VARCHARs and indicators, and the last comes with +100',
    `{OPEN SETS} {FETCH NEXT ROWSET FROM SETS FOR 3 ROWS INTO :NOS, :LABELS :INDS} @ROWS @NOS
    MOVE INDS(2) TO IND @IND DISPLAY LABEL-TEXT(3)(1:LABEL-SIZE(3))
    {FETCH NEXT ROWSET SETS INTO :NOS, :LABELS :INDS} @ROWS @NOS {FETCH NEXT ROWSET SETS INTO :NOS, :LABELS :INDS} @ROWS`,
    '0 3 1 2 3 -1 BOLT 100 2 4 5 3 100 0',
  ],
  [
    'a rowset must fit its arrays, and needs a cursor for rowsets',
    `MOVE 4 TO N {OPEN ROLL} {FETCH NEXT ROWSET FROM ROLL FOR :N ROWS INTO :NOS} @STATE
    {OPEN PLAIN} {FETCH NEXT ROWSET FROM PLAIN FOR 2 ROWS INTO :NOS} @CODE`,
    '-246/42873 -249',
  ],
  [
    'rowsets scroll, and a plain FETCH goes on from the first row of one',
    `{OPEN ROLL} {FETCH LAST ROWSET FROM ROLL FOR 2 ROWS INTO :NOS} {FETCH PRIOR ROWSET FROM ROLL FOR 3 ROWS INTO :NOS} @NOS
    {FETCH ROWSET STARTING AT ABSOLUTE 2 FROM ROLL FOR 3 ROWS INTO :NOS} @NOS {FETCH ROLL INTO :WHOLE} @WHOLE`,
    '1 2 3 2 3 4 3',
  ],
  [
    'WHERE CURRENT OF changes the whole rowset, or one row of it',
    `{OPEN SETS} {FETCH NEXT ROWSET FROM SETS FOR 3 ROWS INTO :NOS, :LABELS :INDS}
    {DELETE FROM BIN WHERE CURRENT OF SETS FOR ROW 2 OF ROWSET} @ROWS {UPDATE BIN SET STOCK = 0 WHERE CURRENT OF SETS} @ROWS
    {DELETE FROM BIN WHERE CURRENT OF SETS FOR ROW 4 OF ROWSET} @CODE ${counted('BIN WHERE STOCK = 0 AND NO IN (1, 3)')}`,
    '0 1 0 2 -248 2',
  ],
  [
    'an INSERT of rows takes arrays and plain values, and is undone as a whole',
    `${nos(6, 7, 1)} MOVE 2 TO FINE {INSERT INTO BIN (NO, STOCK) VALUES (:NOS, :FINE) FOR 3 ROWS} @ROWS ${counted('BIN')}
    {INSERT INTO BIN (NO, STOCK) VALUES (:NOS, :FINE) FOR 2 ROWS ATOMIC} @ROWS ${counted('BIN WHERE STOCK = 2')}`,
    '-803 0 5 0 2 2',
  ],
  [
    'NOT ATOMIC keeps the good rows, and GET DIAGNOSTICS tells of the others',
    `${nos(6, 1, 7)} {INSERT INTO BIN (NO) VALUES (:NOS) FOR 3 ROWS NOT ATOMIC CONTINUE ON SQLEXCEPTION} @ROWS
    {GET DIAGNOSTICS :WHOLE = ROW_COUNT, :IND = NUMBER} @WHOLE @IND ${condition(2)}
    {INSERT INTO BIN (NO) VALUES (:NOS) FOR 3 ROWS NOT ATOMIC CONTINUE ON SQLEXCEPTION} @STATE`,
    '-253 2 2 2 -803 2 -254/22530',
  ],
  [
    'a MERGE of rows works on them one after another',
    `${nos(1, 9, 9)} {MERGE INTO BIN B USING (VALUES (:NOS) FOR 3 ROWS) AS S (NO) ON B.NO = S.NO
      WHEN MATCHED THEN UPDATE SET STOCK = 7 WHEN NOT MATCHED THEN INSERT (NO) VALUES (S.NO)
      NOT ATOMIC CONTINUE ON SQLEXCEPTION} @ROWS ${counted('BIN WHERE STOCK = 7')}`,
    '0 3 2',
  ],
  [
    'FINAL TABLE has the new values, and OLD TABLE the old',
    `{SELECT STOCK INTO :FINE FROM FINAL TABLE (UPDATE BIN SET STOCK = STOCK + 1.55 WHERE NO = 1)} @FINE
    {SELECT BIN.STOCK INTO :FINE FROM OLD TABLE (UPDATE BIN SET STOCK = 0 WHERE NO = 1)} @FINE ${counted('BIN WHERE STOCK = 0')}
    {SELECT NO INTO :WHOLE FROM FINAL TABLE (UPDATE BIN SET STOCK = 0 WHERE NO = 9)} @CODE`,
    '11.5000 11.5000 1 100',
  ],
  [
    'a change is made though its query gives no row, and is undone if the query fails',
    `{SELECT NO INTO :WHOLE FROM OLD TABLE (DELETE FROM BIN WHERE NO = 1) WHERE STOCK = 0} @CODE ${counted('BIN')}
    {SELECT LABEL INTO :TEXT-VALUE FROM OLD TABLE (DELETE FROM BIN WHERE NO = 2)} @CODE ${counted('BIN')}`,
    '100 4 -305 4',
  ],
  [
    'a cursor makes its change when it is opened',
    `{OPEN GONE} ${counted('BIN')} {FETCH GONE INTO :WHOLE} @WHOLE
    MOVE 3 TO N {OPEN NEW-IDS} {FETCH NEXT ROWSET FROM NEW-IDS FOR 3 ROWS INTO :NOS} @NOS`,
    '3 5 50 51 52',
  ],
  [
    'a marker has the type of its other operand',
    `${text('UPDATE BIN SET STOCK = STOCK * ? WHERE NO = ?')} {PREPARE CHANGE-1 FROM :STMT}
    MOVE 1.59 TO FINE MOVE 2 TO N {EXECUTE CHANGE-1 USING :FINE, :N} @ROWS
    {SELECT STOCK INTO :FINE FROM BIN WHERE NO = 2} @FINE {EXECUTE CHANGE-1 USING :N} @STATE`,
    '0 1 30.0000 -313/07001',
  ],
  [
    'EXECUTE IMMEDIATE runs a text that the program puts together',
    `PERFORM VARYING DIGIT FROM 5 BY 1 UNTIL DIGIT > 6 MOVE SPACES TO STMT-TEXT
    STRING 'insert into BIN (NO, LABEL) values (' DIGIT ", 'N''" DIGIT "')" DELIMITED BY SIZE INTO STMT-TEXT
    {EXECUTE IMMEDIATE :STMT} @CODE END-PERFORM {SELECT LABEL INTO :TEXT-VALUE FROM BIN WHERE NO = 6} @TEXT`,
    "-803 0 [N'6]",
  ],
  [
    'a cursor runs the text that was last prepared, and can be changed through',
    `{OPEN ASKED USING :N} @CODE ${text('SELECT NO FROM BIN WHERE NO > ? ORDER BY NO FOR UPDATE')} {PREPARE QUERY-1 FROM :STMT}
    MOVE 3 TO N {OPEN ASKED USING :N} {FETCH ASKED INTO :WHOLE} @WHOLE {DELETE FROM BIN WHERE CURRENT OF ASKED}
    {PREPARE QUERY-1 FROM :STMT} @CODE {CLOSE ASKED} {EXECUTE QUERY-1} @CODE ${counted('BIN')}`,
    '-514 4 -519 -518 4',
  ],
];

/** The row of DOUBT chooses one. */
const DOUBTS: [string, string][] = [
  ['sql-text-not-read', `${text('DELETE FROM BIN WHERE (NO = 1')} {EXECUTE IMMEDIATE :STMT}`],
  ['sql-text-not-read', `${text('DELETE FROM BIN WHERE COLOUR = 1')} {EXECUTE IMMEDIATE :STMT} ${counted('BIN')}`],
  ['sql-keep-dynamic', `${text('DELETE FROM BIN WHERE NO = 1')} {PREPARE LATE FROM :STMT} {COMMIT} {EXECUTE LATE}`],
  [
    'sql-marker-overflow',
    `${text('DELETE FROM BIN WHERE LABEL = ?')} {PREPARE LONG FROM :STMT} MOVE 'WASHER' TO TEXT-VALUE {EXECUTE LONG USING :TEXT-VALUE}`,
  ],
  ['sql-rowset-condition', '{OPEN SETS} {FETCH NEXT ROWSET FROM SETS FOR 3 ROWS INTO :NOS, :LABELS} @CODE'],
  [
    'sql-rowset-at-start',
    '{OPEN ROLL} {FETCH ABSOLUTE 2 FROM ROLL} {FETCH PRIOR ROWSET FROM ROLL FOR 3 ROWS INTO :NOS}',
  ],
  [
    'sql-conditions',
    `${nos(1, 2, 7)} {INSERT INTO BIN (NO) VALUES (:NOS) FOR 3 ROWS NOT ATOMIC CONTINUE ON SQLEXCEPTION} ${condition(2)}`,
  ],
  ['sql-count-of-change', '{SELECT COUNT(*) INTO :N FROM OLD TABLE (DELETE FROM BIN WHERE NO > 2)} @ROWS'],
];

let program: ReturnType<typeof sqlProgram>;
let runs: LegacyRun[] = [];

beforeAll(async () => {
  const choices = DOUBTS.map(([, steps], at) => `IF SQLCODE = 0 AND IND = ${at}\n${steps}\nGOBACK.`);
  const steps = BEHAVIOURS.map(([, own], at) => `STEP-${at}. DISPLAY '#' ${own}\n{ROLLBACK}.`);
  const parts = ['{SELECT NO INTO :IND FROM DOUBT}.', ...choices, ...steps, 'GOBACK.', SHOWS, MORE_SHOWS];
  program = sqlProgram(DDL, { storage: STORAGE, procedure: expanded(parts.join('\n')) });
  const { model, side } = program;
  const doubted = DOUBTS.map((_, at) => caseOf(model, { BIN, DOUBT: [[String(at)]] }));
  runs = await side.runInFreshProcess([...doubted, caseOf(model, { BIN })]);
}, 300_000);
afterAll(() => program?.close());

test.each(BEHAVIOURS.map(([title, , expected], at) => [title, at, expected] as const))('%s', (_, at, expected) => {
  const shown = String(runs.at(-1)?.stdout).split('#\n')[at + 1];
  expect(shown?.trim().replaceAll('\n', ' ')).toBe(expected);
});

test('what is not known of Db2 puts a case in doubt, and nothing else does', () => {
  expect(runs.map(({ doubt }) => doubt?.kind)).toEqual([...DOUBTS.map(([kind]) => kind), undefined]);
  expect(runs.at(-1)?.reached).toEqual(expect.arrayContaining(['sql-rowset', 'sql-dynamic']));
});

test('a constant text that Lockstep cannot run is refused by name', () => {
  const procedure = `${text('SELECT SOUNDEX(LABEL) FROM BIN')} {PREPARE QUERY-1 FROM :STMT} {OPEN ASKED}.`;
  expect(() => sqlProgram(DDL, { storage: STORAGE, procedure })).toThrow('the function SOUNDEX is not covered');
});

test("DSNTEP2 runs a step's statements, goes on after an error, and ends with the highest code", async () => {
  const [step] = jobOf(`
    //SQL EXEC PGM=DSNTEP4
    //SYSIN DD *
    | INSERT INTO BIN (NO, LABEL, STOCK)
    |   SELECT 6, 'A;B', 1 FROM SYSIBM.SYSDUMMY1 WHERE 'X' = 'X';
    | SELECT * FROM BIN WHERE NO = 9; DELETE FROM BIN WHERE NO = 1;`).steps;
  if (!step) throw new Error('The job has no step');
  const { statements: sql } = adaptSqlStep(step, []);
  const source = readFileSync(standInFor('DSNTEP2', 'cbl') ?? '', 'utf8');
  const settings = { from_jobs: { files: {}, sql } };
  const { model, side, close } = sqlProgram(DDL, { procedure: '' }, settings, { 'MAIN.cbl': source });
  onTestFinished(close);
  const cards = (cardsOf(step, 'SYSIN') ?? []).map((card) => ({ bytes: Buffer.from(card.padEnd(80)), layout: 0 }));
  const caseWith = (...numbers: string[]) => {
    const { files } = caseOf(model, { BIN: numbers.map((number) => [number, null, '0.0']) });
    return { files: files.with(0, cards) };
  };

  const ended = await side.runInFreshProcess([caseWith('1'), caseWith('2'), caseWith('1', '6')]);

  const left = ended.map(({ files }) =>
    rowsIn(
      model,
      'BIN',
      files.map(({ records }) => records),
    ).join(' '),
  );
  expect(ended.map(({ code }) => code)).toEqual([0, 4, 8]);
  expect(left).toEqual(['6,A;B,1.0', '2,,0.0 6,A;B,1.0', '6,,0.0']);
});
