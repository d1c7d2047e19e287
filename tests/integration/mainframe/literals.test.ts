import { expect, test } from 'vitest';
import { rewritesOf } from '../../../cobol/mainframe/corrections.js';
import { kindOfHex } from '../../../cobol/mainframe/hex-meaning.js';
import { statementsOf } from '../../../cobol/procedure/walk.js';
import { parsePrograms } from '../../../cobol/program/parse-programs.js';
import { dialectSchema } from '../../../contracts/config.js';
import { modelOf } from '../../support/model-of.js';
import { parseText, programText } from '../../support/parse-text.js';
import { expectRows } from '../../support/run-rows.js';
import { encoded, read } from '../../support/sample-files.js';

test.each([
  ['00', 'neutral'],
  ['0D0A', 'neutral'],
  ['FFFF', 'neutral'],
  ['40', 'text'],
  ['7D', 'text'],
  ['F1F2C3', 'text'],
  ['C1C200', 'text'],
  ['0D25', 'text'],
  ['20', 'bytes'],
  ['80', 'bytes'],
  ['00C1', 'bytes'],
  ['123C', 'bytes'],
  ['025C', 'bytes'],
  ['C1C2C3C4C5C6C7C8C9CA', 'table'],
])('X"%s" is %s', (hex, kind) => {
  expect(kindOfHex(Buffer.from(hex, 'hex').toString('latin1'))).toBe(kind);
});

test('a hexadecimal literal is text or bytes, by what it meets', () =>
  expectRows(
    {
      configuration: `SPECIAL-NAMES. SYMBOLIC CHARACTERS TICK IS 126 TAB-KEY IS 6
        CLASS MARKS IS X"6B" X"F0" THRU X"F2".`,
      storage: `
        01 COMMA-SIGN PIC X VALUE X"6B". 01 WORD PIC X(6) VALUE "O'k,1%". 01 ONE PIC X. 88 DIGIT VALUE X"F0" THRU X"F9".
        01 FLAGS PIC X. 88 OPENED VALUE X"80". 88 LOCKED VALUE X"40". 88 SHARED VALUE X"20".
        01 AMOUNT PIC S999 COMP-3. 01 AMOUNT-X REDEFINES AMOUNT PIC XX.
        01 MIXED. 05 PIC XX. 05 COUNTED PIC 999 COMP-3.
        01 CODE-NO PIC 9(4) COMP VALUE 0. 01 REDEFINES CODE-NO. 05 PIC X. 05 LOW-BYTE PIC X.
        01 MASK PIC X VALUE X"F0". 01 BITS PIC 9(4) COMP VALUE 0. 01 REDEFINES BITS. 05 PIC X. 05 BITS-X PIC X.
        01 HELD. 05 PIC X(4). 05 PLACE POINTER. 01 ALSO-HELD. 05 PIC X(4). 05 POINTER.`,
    },
    [
      ['DISPLAY COMMA-SIGN X"C88593" TICK', ",Hel'"],
      ['MOVE X"F5" TO ONE IF ONE = "5" AND DIGIT AND ONE NOT = X"40" DISPLAY ONE', '5'],
      ['INSPECT WORD REPLACING ALL X"7D" BY X"40" ALL COMMA-SIGN BY X"5E" DISPLAY WORD', 'O k;1%'],
      ['INSPECT WORD CONVERTING X"0025272C31" TO SPACES DISPLAY WORD', "O'k,1%"],
      ['STRING X"7F" X"00C1" DELIMITED SIZE INTO WORD IF WORD (2:2) = X"00C1" DISPLAY WORD (1:1)', '"'],
      ['IF COMMA-SIGN IS MARKS AND WORD (5:1) IS MARKS AND WORD (3:1) IS NOT MARKS DISPLAY "Y"', 'Y'],
      ['SET LOCKED TO TRUE IF NOT SHARED DISPLAY FLAGS', '@'],
      ['MOVE X"404C" TO AMOUNT-X DISPLAY AMOUNT', '404'],
      ['MOVE SPACES TO AMOUNT-X IF AMOUNT-X = X"4040" DISPLAY "BLANK"', 'BLANK'],
      ['MOVE X"C1C2505F" TO MIXED DISPLAY MIXED (1:2) COUNTED', 'AB505'],
      ['MOVE MASK TO BITS-X DISPLAY BITS', '0240'],
      ['MOVE WORD TO LOW-BYTE DISPLAY CODE-NO', '?number-over-text'],
      ['INSPECT WORD CONVERTING "ABC" TO X"414243"', '?code-table'],
      ['INITIALIZE HELD MOVE HELD TO ALSO-HELD SET PLACE TO NULL DISPLAY "Y"', 'Y'],
      ['DISPLAY LENGTH OF HELD', '000000008'],
    ],
  ));

test('analysis sees the same literal as the build, on each platform', () => {
  const main = { storage: '01 ONE PIC X VALUE X"C1".', procedure: 'IF ONE = "A" DISPLAY 1 ELSE DISPLAY 2. GOBACK.' };
  const reach = (platform: string) =>
    modelOf(main, { dialect: dialectSchema.parse({ platform }) }).model.branches.map((branch) => branch.reach);
  expect(reach('zos')).toEqual(['open', 'dead']);
  expect(reach('gnucobol')).toEqual(['dead', 'open']);
});

test.each([
  ['GEBÜHR', 'LIST', ['national-source']],
  ['5 §', 'CODEPAGE(273)', ['national-source']],
  ['5 §', 'LIST', []],
  ['BETRAG', 'CODEPAGE(273)', []],
])('the literal %s of a source in cp273, under %s, reaches %j', (literal, option, entries) => {
  const lines = ['ID DIVISION.', 'PROGRAM-ID. FEES.', 'PROCEDURE DIVISION.', `    DISPLAY '${literal}'.`];
  const source = read(encoded(lines.map((line) => `       ${line}`.padEnd(80)).join(''), 'cp273'));
  const programs = parsePrograms(source, { dialect: dialectSchema.parse({ collation: 'ascii', options: [option] }) });
  const noted = programs.flatMap((one) => statementsOf(one.procedure).flatMap((each) => rewritesOf(one).notesOf(each)));
  expect(noted).toEqual(entries);
});

const COPYBOOKS = {
  'SETS.cpy': '       >>DEFINE LEVEL AS 2 * (1 + 2)\n',
  'TESTS.cpy': [
    '>>EVALUATE LEVEL',
    '>>WHEN 1 THRU 5',
    '01 LOW PIC X.',
    '>>WHEN OTHER',
    '01 HIGH PIC X.',
    '>>END-EVALUATE',
  ]
    .map((line) => `       ${line}\n`)
    .join(''),
};
const TAKEN = (condition: string): string => `>>IF ${condition}\n01 YES PIC X.\n>>ELSE\n01 NAY PIC X.\n>>END-IF`;

test.each([
  ['>>DEFINE LEVEL AS 3\nCOPY TESTS.', '', 'LOW'],
  ['COPY SETS.\nCOPY TESTS.', '', 'HIGH'],
  ['>>DEFINE LEVEL 1\nCOPY TESTS.\n>>DEFINE LEVEL 9 OVERRIDE\nCOPY TESTS.', '', 'LOW,HIGH'],
  [`COPY SETS.\n${TAKEN('LEVEL IS GREATER THAN OR EQUAL TO 6 AND NOT (LEVEL - 1 = 4 OR OTHER DEFINED)')}`, '', 'YES'],
  [`>>IF B"0"\nCOPY SETS.\nCOPY NOWHERE.\n>>END-IF\n${TAKEN('LEVEL IS DEFINED')}`, '', 'NAY'],
  [`COPY SETS.\n>>DEFINE LEVEL OFF\n${TAKEN('LEVEL IS NOT DEFINED')}`, '', 'YES'],
  [`>>DEFINE SITE AS "A OR B"\n${TAKEN('SITE = "A OR B"')}`, '', 'YES'],
  ['>>DEFINE LEVEL AS PARAMETER\nCOPY TESTS.', 'DEFINE(LEVEL=4)', 'LOW'],
  [`>>DEFINE TRACE AS PARAMETER\n${TAKEN('TRACE')}`, 'DEF(TRACE)', 'YES'],
  [`>>DEFINE TRACE AS PARAMETER\n${TAKEN('TRACE IS DEFINED')}`, 'DEF(TRACE),NODEFINE', 'NAY'],
  [`>>DEFINE SITE PARAMETER\n${TAKEN('SITE NOT = "Osaka"')}`, "DEFINE(SITE:'Osaka')", 'NAY'],
])('directives %j under the options %j', (data, option, names) => {
  const source = read(programText('GOBACK.', { data }), COPYBOOKS);
  const [program] = parsePrograms(source, { dialect: dialectSchema.parse({ options: [option || 'LIST'] }) });
  expect(program?.workingStorage.map(({ name }) => name).join()).toBe(names);
  expect([program?.source.missing, program?.dialect.unmodelled]).toEqual([[], []]);
});

test('a source that takes parameters lists the copybooks of every arm', () => {
  const data = '>>DEFINE TRACE AS PARAMETER\n>>IF TRACE OR IGY-ARCH > 9\nCOPY SETS.\n>>END-IF';
  const { source } = parseText(programText('GOBACK.', { data }), COPYBOOKS).main;
  expect(source.copybooks).toEqual([expect.stringMatching(/SETS/)]);
  expect(source.asksCompiler).toBe(true);
});
