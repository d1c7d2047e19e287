// Where Db2 for z/OS and PostgreSQL differ. Expected values were worked out from the rules in IBM's manuals.
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Dialect } from '../../../contracts/config.js';
import type { LegacyRun } from '../../../contracts/observation.js';
import { entryOf } from '../../../contracts/register/register.js';
import { SQL } from '../../../contracts/register/sql.js';
import { PortDatabase } from '../../../runners/database/port-database.js';
import { sqlModel } from '../../../runners/database/table-store.js';
import { counted, expanded, SHOWS, value } from '../../support/shows.js';
import { caseOf, type Rows, SQLCA, sqlProgram } from '../../support/sql-program.js';

const DDL = `
CREATE TABLE TASK (NO SMALLINT NOT NULL);
CREATE TABLE NUMS (K INTEGER NOT NULL PRIMARY KEY, S SMALLINT NOT NULL, I INTEGER NOT NULL, B BIGINT NOT NULL,
  WIDE DECIMAL(15, 2) NOT NULL, NARROW DECIMAL(5, 2), HUGE DECIMAL(20, 4) NOT NULL);
CREATE VIEW SHARES (K, SHARE) AS SELECT K, WIDE / NARROW FROM NUMS;
CREATE TABLE CODES (SHELF SMALLINT NOT NULL, CODE CHAR(2) NOT NULL, NOTE VARCHAR(4), PRIMARY KEY (SHELF, CODE));
CREATE TABLE GRADES (GRADE CHAR(1) NOT NULL CHECK (GRADE BETWEEN 'A' AND '5'), MARK CHAR(1) DEFAULT X'5C');
CREATE DATABASE WORLD CCSID UNICODE;
CREATE TABLESPACE NAMES IN WORLD;
CREATE TABLE ABROAD (CODE CHAR(2) NOT NULL PRIMARY KEY) IN WORLD.NAMES;
CREATE TABLE BADGES (OWNER INTEGER NOT NULL, BADGE INTEGER, CARD INTEGER, SEEN TIMESTAMP(0));
CREATE UNIQUE INDEX ONE_BADGE ON BADGES (OWNER, BADGE);
CREATE UNIQUE WHERE NOT NULL INDEX ONE_CARD ON BADGES (CARD);
CREATE TABLE HEADS (K INTEGER NOT NULL PRIMARY KEY);
CREATE TABLE LINES (K INTEGER REFERENCES HEADS);
CREATE TABLE PROBES (ID INTEGER GENERATED ALWAYS AS IDENTITY, ROUGH REAL, CLOSE DOUBLE, TOKEN CHAR(2) FOR BIT DATA);
CREATE SEQUENCE ROUND_ROBIN START WITH 2 MINVALUE 1 MAXVALUE 3 CYCLE;
CREATE SEQUENCE LAST_ONES AS SMALLINT START WITH 32766 NO CYCLE;`;

const ROWS: Rows = {
  NUMS: [
    ['1', '200', '2000000000', '1', '100', '3', '2'],
    ['2', '32767', '2000000000', '2', '9999999999999', '0', '3'],
    ['3', '1', '1', '2', '1', null, '3'],
  ],
  CODES: [
    ['1', '1', 'x'],
    ['1', 'A', '9'],
    ['1', 'a', 'X'],
    ['2', 'A', null],
  ],
  ABROAD: [['1'], ['A'], ['a']],
  HEADS: [['1'], ['2'], ['3']],
};

const STORAGE = `${SQLCA} 01 TASK-NO PIC S9(4) COMP. 01 TEXT-VALUE PIC X(40). 01 WHOLE PIC S9(9) COMP. 01 IND PIC S9(4) COMP.
01 FINE PIC S9(7)V9(4) COMP-3. 01 SHOWN PIC -(9)9. 01 DECIMALS PIC -(7)9.9(4). 01 HALF PIC S9(4) COMP VALUE 200.
01 RATE PIC S9(3)V99 COMP-3 VALUE 3. 01 ORDINAL PIC X(7) VALUE '2024060'. 01 TWO PIC XX.
01 MESSAGES. 05 FILLER PIC S9(4) COMP VALUE 288. 05 MESSAGE-TEXT PIC X(288). 01 LINE-SIZE PIC S9(9) COMP VALUE 72.`;

let cursors = 0;
/** Displays the first column of each row of a query. */
function rows(query: string): string {
  const name = `C${++cursors}`;
  return `{DECLARE ${name} CURSOR FOR ${query}} {OPEN ${name}} PERFORM UNTIL SQLCODE NOT = 0
    {FETCH ${name} INTO :TEXT-VALUE} IF SQLCODE = 0 DISPLAY FUNCTION TRIM (TEXT-VALUE) END-IF END-PERFORM DISPLAY '/'`;
}
const from = (source: string, ...expressions: string[]): string =>
  expressions.map((one) => `{SELECT ${one} INTO :TEXT-VALUE FROM ${source}} @TEXT`).join('\n');
const ofFirst = (...expressions: string[]): string => from('NUMS WHERE K = 1', ...expressions);
const flags = "DISPLAY '<' SQLWARN0 SQLWARN2 SQLWARN3 SQLWARN6 '>'";

/** A title, the statements, what they display, and the entry of the register that then puts the case in doubt or leaves its results open. */
type Behaviour = readonly [string, string, string, string?];

const BEHAVIOURS: Behaviour[] = [
  [
    'integers give an INTEGER, or a BIGINT',
    ofFirst('S * S', ':HALF * S', '-S - 32767', 'I + I', 'I + B + I', '-7 / 2', 'MOD(-7, 2)', 'POWER(2, 3) / 3'),
    '[40000] [40000] [-32967] -802 [4000000001] [-3] [-1] [2]',
  ],
  [
    'a function of integers gives an integer',
    `${ofFirst('ROUND(S, 0) / 3', 'ABS(S) / 3', 'COALESCE(S, 0) / 3', 'COALESCE(S, 0.0) / 3', 'INTEGER(WIDE) / 3')}
    ${from('NUMS', 'SUM(B) / 2', 'COUNT(*) / 2', 'MAX(B) / 3')}`,
    '[66] [66] [66] [66.6666666666] [33] [2] [1] [0]',
  ],
  [
    'under DEC15 a quotient has the scale 15 - (p - s + s)',
    ofFirst(
      'WIDE / NARROW',
      'WIDE / :RATE',
      'WIDE / 3',
      'NARROW / 7',
      'S / 7.0',
      'WIDE / NARROW * 100',
      '1 + 2.0 / 3 * 3',
    ),
    '[33] [33] [33.33] [0.428571428571] [28.571428571] [3300] [2.99999999999998]',
  ],
  [
    'an operand of more than 15 digits brings the rules of DEC31',
    ofFirst('HUGE / 3', 'NARROW / HUGE', 'B / 3.0', 'HUGE * HUGE'),
    '[0.666666666] [1.500000000000] [0.3333333] [4.0000]',
  ],
  [
    'a decimal result that needs more than 15 digits overflows',
    `${from('NUMS WHERE K = 2', 'WIDE + 1', 'WIDE * 1.5', 'WIDE + HUGE')} ${value('10000000000000000000000000. * 1')}`,
    '-802 -802 [10000000000002.0000] -802',
  ],
  [
    'types pass through views, nested queries, CASE and conditions',
    `${from('SHARES WHERE K = 1', 'SHARE', 'SHARE / 2')} ${from('(SELECT WIDE AS W FROM NUMS WHERE K = 1) T', 'W / 3.00')}
    {WITH T (W) AS (SELECT WIDE FROM NUMS WHERE K = 1) SELECT W / 3.0 INTO :TEXT-VALUE FROM T} @TEXT
    ${ofFirst('CASE WHEN K = 1 THEN WIDE ELSE 0 END / 3', '(SELECT MIN(WIDE) FROM NUMS) / 3')}
    ${counted('NUMS WHERE K = 1 AND WIDE / NARROW = 33')}
    {UPDATE NUMS SET HUGE = WIDE / NARROW WHERE K = 1} ${ofFirst('HUGE')}
    ${rows('SELECT (B + 1) * 2 FROM NUMS GROUP BY B + 1 ORDER BY 1 DESC')}`,
    '[33] [16] [33] [33.3] [33.33] [0.33] 1 [33.0000] 6 4 /',
  ],
  [
    'AVG and SUM have the type of their argument',
    `${from('NUMS', 'AVG(B)', 'AVG(DISTINCT B)', 'AVG(NARROW)', 'AVG(HUGE)', 'SUM(S)', 'SUM(I)', 'SUM(WIDE)')}
    ${from('NUMS WHERE K <> 2', 'AVG(WIDE) / 3')} ${rows('SELECT AVG(B) OVER (ORDER BY K) FROM NUMS ORDER BY K')}`,
    '[1] [1] [1.500000000000] [2.666666666666] [32968] -802 -802 [16.83] 1 1 1 /',
  ],
  [
    'CHAR and DIGITS follow the type of an expression',
    ofFirst("CHAR(S + 1) || '|'", 'DIGITS(NARROW * 2)', "CHAR(COALESCE(NULLIF(NARROW, 3), 0)) || '|'"),
    '[201        |] [0000000600] [.00            |]',
  ],
  [
    'an error in a select list is +802 with an indicator, and comes with its row',
    `MOVE 7 TO FINE {SELECT 1 + ROUND(S / NARROW, 1), K INTO :FINE:IND, :WHOLE FROM NUMS WHERE K = 2} @STATE @IND @FINE @WHOLE
    {SELECT SUM(I) INTO :WHOLE:IND FROM NUMS} @CODE ${rows('SELECT 6 / (2 - K) FROM NUMS ORDER BY K')} @CODE`,
    '802/01519 -2 7.0000 2 802 6 / -802',
  ],
  [
    'DATE takes a year with the number of a day',
    value("DATE('2024060')", 'DATE(:ORDINAL)', "DATE('2023366')", "DATE('20240229101010')", "DATE(' 2024-02-29')"),
    '[2024-02-29] [2024-02-29] -181 [2024-02-29] -180',
  ],
  [
    'a date stays within the years 1 to 9999',
    value(
      "DATE('9999-12-31') + 1 DAY",
      "DATE('0001-01-01') - 1 MONTH",
      "TIMESTAMP('9999-12-31-23.59.59') + 1 SECOND",
      "LAST_DAY('9999-12-01')",
      "DATE(DAYS('2024-02-28') + 1)",
    ),
    '-183 -183 -183 [9999-12-31] [2024-02-29]',
  ],
  [
    'the fraction of a second is cut off',
    `{INSERT INTO BADGES (OWNER, SEEN) VALUES (1, '2024-12-31-23.59.59.9')} ${from('BADGES', 'SEEN')}`,
    '[2024-12-31-23.59.59]',
  ],
  [
    'a unique index takes one NULL, unless it says WHERE NOT NULL',
    `{INSERT INTO BADGES (OWNER) VALUES (1)} {INSERT INTO BADGES (OWNER) VALUES (2)} @CODE
    {INSERT INTO BADGES (OWNER) VALUES (1)} @CODE {UPDATE BADGES SET OWNER = 3} @CODE`,
    '0 -803 -803',
  ],
  [
    'a key is checked when the statement ends',
    `{UPDATE NUMS SET K = K + 1} @CODE {UPDATE NUMS SET K = K - 1} @CODE {UPDATE NUMS SET K = K / 2} @CODE
    {INSERT INTO BADGES (OWNER) VALUES (1), (2)} {UPDATE BADGES SET OWNER = 3 - OWNER} @CODE`,
    '0 0 -803 0',
  ],
  [
    'SUBSTR must stay within the declared length',
    from(
      "CODES WHERE CODE = 'a'",
      "SUBSTR(NOTE, 1, 4) || '|'",
      'SUBSTR(NOTE, 2, 4)',
      'SUBSTR(CODE, 4)',
      'SUBSTR(CODE || NOTE, 3, 4)',
    ),
    '[X   |] -138 -138 [X]',
  ],
  [
    "ORDER BY has EBCDIC's order, however it names its keys",
    `${rows('SELECT CODE FROM CODES WHERE SHELF = 1 ORDER BY CODE')} ${rows('SELECT NOTE AS CODE FROM CODES WHERE SHELF = 1 ORDER BY CODE DESC')}
    ${rows('SELECT DISTINCT C.CODE FROM CODES C ORDER BY CODE')} ${rows("SELECT CODE FROM CODES UNION ALL SELECT '2' FROM TASK ORDER BY 1")}
    ${rows('SELECT CODE FROM CODES ORDER BY SHELF DESC, NOTE FETCH FIRST 2 ROWS ONLY')}
    ${rows('SELECT CODE FROM (SELECT CODE, RANK() OVER (ORDER BY CODE) AS N FROM CODES) T WHERE N = 1')}
    ${rows('SELECT * FROM (SELECT CODE FROM CODES ORDER BY 1 DESC FETCH FIRST 1 ROW ONLY) T ORDER BY 1')}`,
    'a A 1 / 9 X x / a A 1 / a A A 1 2 / A 1 / a / 1 /',
  ],
  [
    "comparisons, MIN, MAX and CHECK have EBCDIC's order",
    `${counted("CODES WHERE CODE < 'B'")} ${counted("CODES WHERE CODE BETWEEN 'A' AND '9'")} MOVE HIGH-VALUES TO TWO ${counted('CODES WHERE CODE < :TWO')}
    ${counted('CODES WHERE CODE > ALL (SELECT NOTE FROM CODES WHERE SHELF = 1 AND NOTE < CODE)')} ${from('CODES', 'MIN(CODE)', 'MAX(CODE)')} ${value("MAX('1', 'A', 'a')")}
    {INSERT INTO GRADES (GRADE) VALUES ('3')} @CODE {INSERT INTO GRADES (GRADE) VALUES ('b')} @CODE`,
    '3 3 4 3 [a] [1] [1] 0 -545',
  ],
  [
    'so has a comparison of rows of values',
    `MOVE 'A' TO TWO ${rows('SELECT CODE FROM CODES WHERE (SHELF, CODE) >= (1, :TWO) ORDER BY SHELF, CODE')}`,
    'A 1 A /',
  ],
  [
    "with no ORDER BY, rows come in EBCDIC's order of the key, the groups or the distinct values",
    `${rows('SELECT CODE FROM CODES WHERE SHELF = 1')} ${rows('SELECT NOTE FROM CODES WHERE NOTE IS NOT NULL GROUP BY NOTE')}
    ${rows('SELECT DISTINCT NOTE FROM CODES WHERE SHELF = 1')} ${rows("SELECT CODE FROM CODES UNION SELECT 'b' FROM TASK")}`,
    'a A 1 / x X 9 / x X 9 / a b A 1 /',
    'sql-open-order',
  ],
  ['the order of groups is open', rows('SELECT CODE FROM CODES GROUP BY CODE'), 'a A 1 /', 'sql-open-order'],
  ['so is that of rows which tie', rows('SELECT K FROM NUMS WHERE K > 1 ORDER BY B'), '2 3 /', 'sql-open-order'],
  ['and which row is the first', from('HEADS FETCH FIRST 1 ROW ONLY', 'K'), '[1]', 'sql-open-order'],
  [
    'an open order that the results do not show leaves no doubt',
    `MOVE 0 TO WHOLE {DECLARE ANY-WAY CURSOR FOR SELECT K FROM HEADS} {OPEN ANY-WAY}
    PERFORM 3 TIMES {FETCH ANY-WAY INTO :IND} ADD IND TO WHOLE END-PERFORM @WHOLE`,
    '6',
  ],
  [
    "a table in UNICODE has ASCII's order",
    `${rows('SELECT CODE FROM ABROAD ORDER BY CODE DESC')} ${rows('SELECT CODE FROM ABROAD')} ${counted("ABROAD WHERE 'B' > CODE")} ${from('ABROAD', 'MAX(CODE)')}`,
    'a A 1 / 1 A a / 2 [a]',
    'sql-open-order',
  ],
  [
    'a hexadecimal constant is EBCDIC',
    `${value("X'C1F140C2'")} ${counted("CODES WHERE CODE BETWEEN X'00' AND X'FF'")} {INSERT INTO GRADES (GRADE) VALUES (X'F1')} ${from('GRADES', 'GRADE || MARK')}`,
    '[A1 B] 4 [1*]',
  ],
  [
    'SQLWARN tells of a NULL that is left out, too few host variables, and a date that is moved',
    `{SELECT SUM(NARROW) INTO :FINE FROM NUMS} ${flags} {SELECT SUM(NARROW) INTO :FINE FROM NUMS WHERE K < 3} ${flags}
    {SELECT K, S INTO :WHOLE FROM NUMS WHERE K = 1} ${flags} {SET :TEXT-VALUE = DATE('2024-01-31') + 1 MONTH} ${flags}
    {SET :TEXT-VALUE = DATE('2024-01-31') + 1 DAY} ${flags}`,
    '<WW  > <    > <W W > <W  W> <    >',
  ],
  ['-811 leaves no doubt if the values are not used', '{SELECT K INTO :WHOLE FROM NUMS} @CODE', '-811'],
  ['-811 leaves the values in doubt', '{SELECT K INTO :WHOLE FROM NUMS} @WHOLE', '1', 'sql-after-811'],
  ['a DELETE of every row leaves no doubt if its count is not used', '{DELETE FROM CODES} @CODE', '0'],
  ['its count is in doubt', '{DELETE FROM CODES} MOVE SQLERRD (3) TO WHOLE @WHOLE', '4', 'sql-mass-delete'],
  [
    'a warning about a row of a cursor is in doubt',
    `{DECLARE SUMS CURSOR FOR SELECT COUNT(NARROW) FROM NUMS GROUP BY B} {OPEN SUMS} {FETCH SUMS INTO :WHOLE} ${flags}`,
    '<    >',
    'sql-warning-of-row',
  ],
  [
    'a change of the rows that a cursor has fetched leaves no doubt',
    `{DECLARE WALK CURSOR FOR SELECT K, S FROM NUMS ORDER BY K} {OPEN WALK} {FETCH WALK INTO :WHOLE, :IND}
    {UPDATE NUMS SET S = 0 WHERE K = :WHOLE} {FETCH WALK INTO :WHOLE, :IND} {DELETE FROM NUMS WHERE K < 3} {FETCH WALK INTO :WHOLE, :IND} @IND`,
    '1',
  ],
  [
    'a change of a row that it has yet to fetch is in doubt',
    '{OPEN WALK} {FETCH WALK INTO :WHOLE, :IND} {UPDATE NUMS SET S = 0 WHERE K = 2} {FETCH WALK INTO :WHOLE, :IND} @IND',
    '32767',
    'sql-cursor-sees-change',
  ],
  [
    "an error in a cursor's condition is in doubt",
    rows('SELECT K FROM NUMS WHERE S / NARROW > 1'),
    '/',
    'sql-error-in-row',
  ],
  [
    'a quotient with a negative scale is in doubt',
    ofFirst('WIDE / 3.000'),
    '[33.333333333333333]',
    'sql-negative-scale',
  ],
  ['a quotient of text is in doubt', ofFirst("NARROW / '2'"), '[1.500000000000000]', 'sql-untyped-quotient'],
  [
    'a duplicate in the shift of a key that others refer to is in doubt',
    `${counted('LINES')} {UPDATE HEADS SET K = K + 1} @CODE`,
    '0 -803',
    'sql-referred-key-shift',
  ],
  [
    'the hour 24 is in doubt',
    "{INSERT INTO BADGES (OWNER, SEEN) VALUES (1, '2024-01-01-24.00.00')} @CODE",
    '0',
    'sql-hour-24',
  ],
  [
    'the order of Kanji is in doubt',
    `{UPDATE CODES SET NOTE = '東' WHERE SHELF = 2} ${counted("CODES WHERE NOTE = 'X'")} ${counted("CODES WHERE NOTE > 'X'")}`,
    '1 1',
    'sql-order-beyond-ascii',
  ],
  [
    "X'01' is in doubt",
    'MOVE LOW-VALUES TO TWO MOVE ONE-BYTE TO TWO (1:1) {UPDATE CODES SET NOTE = :TWO} @CODE',
    '0',
    'sql-byte-one',
  ],
  [
    'a sequence starts again or fails at the end of its range',
    value(...Array(3).fill('NEXT VALUE FOR ROUND_ROBIN'), ...Array(3).fill('NEXT VALUE FOR LAST_ONES')),
    '[2] [3] [1] [32766] [32767] -359',
  ],
  [
    'a DOUBLE is rounded to 15 digits on its way to a decimal, and bit data may be tested for equality',
    `{INSERT INTO PROBES (ID, CLOSE, TOKEN) VALUES (DEFAULT, 2.9999999999999996E0, 'AB')}
    {SELECT CLOSE INTO :FINE FROM PROBES WHERE TOKEN = 'AB'} @FINE`,
    '3.0000',
  ],
  ['a REAL is in doubt', '{INSERT INTO PROBES (ROUGH) VALUES (1.1)} @CODE', '0', 'sql-floating-point'],
  ['so is arithmetic in floating point', counted('PROBES WHERE CLOSE * 3 > 1'), '0', 'sql-floating-point'],
  ['so is a function in floating point', ofFirst('SQRT(S + 25)'), '[15]', 'sql-floating-point'],
  ['the order of bit data is in doubt', counted("PROBES WHERE TOKEN > 'A'"), '0', 'sql-bit-data-order'],
  [
    'a value for a generated column is in doubt',
    '{INSERT INTO PROBES (ID) VALUES (5)} @CODE',
    '0',
    'sql-generated-always',
  ],
  ['SQLERRMC is open', '{INSERT INTO HEADS VALUES (1)} DISPLAY SQLERRMC', '(TOKENS OF DB2)', 'sql-message'],
  [
    'so is the text of DSNTIAR',
    "{DELETE FROM LINES} CALL 'DSNTIAR' USING SQLCA MESSAGES LINE-SIZE DISPLAY MESSAGE-TEXT (1:72)",
    'DSNT404I SQLCODE = 100, NOT FOUND',
    'sql-message',
  ],
  ['RETURN-CODE is open after a statement', 'MOVE 8 TO RETURN-CODE {ROLLBACK}', '', 'sql-return-code'],
  ['unless it is set again', 'MOVE 8 TO RETURN-CODE {ROLLBACK} MOVE 4 TO RETURN-CODE', ''],
];

/** Each behaviour is a case of its own, which the row of TASK selects. */
function programOf(texts: readonly string[], dialect: Partial<Dialect> = {}) {
  const steps = texts.map((text, at) => `STEP-${at}. ${text}\nGOBACK.`);
  const start = `{SELECT NO INTO :TASK-NO FROM TASK} GO TO\n${texts.map((_, at) => `STEP-${at}`).join('\n')} DEPENDING ON TASK-NO.`;
  const storage = `${STORAGE} 01 NUMBER-ONE PIC S9(4) COMP VALUE 1. 01 FILLER REDEFINES NUMBER-ONE. 05 FILLER PIC X. 05 ONE-BYTE PIC X.`;
  const program = sqlProgram(
    DDL,
    { storage, procedure: expanded([start, ...steps, SHOWS].join('\n')) },
    { dialect, charset: ['ascii', 'cp932'] },
  );
  const cases = texts.map((_, at) => caseOf(program.model, { ...ROWS, TASK: [[String(at + 1)]] }));
  return { ...program, run: () => program.side.runInFreshProcess(cases) };
}

const shownBy = (run: LegacyRun | undefined): string =>
  run?.message || (run?.stdout.toString('latin1') ?? '').trim().replaceAll('\n', ' ');

describe('on z/OS', () => {
  let program: ReturnType<typeof programOf>;
  let runs: LegacyRun[];
  beforeAll(async () => {
    program = programOf(BEHAVIOURS.map(([, text]) => text));
    runs = await program.run();
  }, 300_000);
  afterAll(() => program?.close());

  test.each(BEHAVIOURS.map(([title, , shown, doubt], at) => [title, at, shown, doubt] as const))(
    '%s',
    (_, at, shown, doubt) =>
      expect([shownBy(runs[at]), (runs[at]?.doubt ?? runs[at]?.leeway)?.kind]).toEqual([shown, doubt]),
  );

  test('the runs name the entries of the register that they reach', () => {
    const reached = new Set(runs.flatMap((run) => run.reached ?? []));
    // rowsets-and-dynamic.test.ts reaches these.
    const elsewhere = /^sql-(rowset.*|(keep-)?dynamic|text-not-read|marker-overflow|conditions|count-of-change)$/;
    expect(SQL.map(({ id }) => id).filter((id) => !reached.has(id) && !elsewhere.test(id))).toEqual([]);
    expect([...reached].filter((id) => !entryOf(id))).toEqual([]);
  });

  test("the port's database has the same keys, defaults and views, and PostgreSQL's order", async () => {
    const port = await PortDatabase.open(sqlModel(program.model), { clock: '2024-02-29T23:59:58' });
    onTestFinished(() => port.close());
    await port.reset(caseOf(program.model, ROWS));
    const client = new pg.Client(port.gateway.url.replace('jdbc:', ''));
    await client.connect();
    const answers = [];
    for (const text of [
      'SELECT share FROM shares WHERE k = 1',
      "SELECT string_agg(code, '' ORDER BY code) FROM codes WHERE shelf = 1",
      'INSERT INTO badges (owner) VALUES (1), (2) RETURNING owner',
      'INSERT INTO badges (owner) VALUES (1)',
    ])
      answers.push(
        await client.query({ text, rowMode: 'array' }).then(
          ({ rows }) => `${rows}`,
          ({ code }) => code,
        ),
      );
    await client.end();
    expect(answers).toEqual(['33', '1Aa', '1,2', '23505']);
  });

  test.each<[Partial<Dialect>, string]>([
    [{ collation: 'ascii', options: ["SQL('DEC(31)')"] }, '[33.3333333333] [33.333333333] 1 A a / [a] / [A]'],
    [{ platform: 'gnucobol' }, '[33.333333333333333] [33.333333333333333] 1 A a / [a] / [\xc1]'],
  ])('the dialect %j has rules of its own', async (dialect, shown) => {
    const ordered = rows('SELECT CODE FROM CODES WHERE SHELF = 1 ORDER BY CODE');
    const text = `${ofFirst('WIDE / NARROW', 'WIDE / 3.000')} ${ordered} ${from('CODES', 'MAX(CODE)')} DISPLAY '/' ${value("X'C1'")}`;
    const other = programOf([text], dialect);
    onTestFinished(other.close);
    const [run] = await other.run();
    expect([shownBy(run), run?.doubt]).toEqual([shown, undefined]);
  });
});
