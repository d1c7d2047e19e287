import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REGISTER } from '../../../contracts/register/sections.js';
import { edit } from '../../../records/edited.js';
import { findUnimplemented } from '../../../runners/legacy/unimplemented.js';
import type { Cobol } from '../../support/portfolio.js';
import { runCobol } from '../../support/run-cobol.js';
import { recordOf } from '../../support/sample-files.js';

/** The entry that the statements reach, what they display, and the cards that they are given. */
type Corrected = [entry: string, statements: string, shown: string, ...cards: string[]];

const COUNTED = "MOVE ALL '.' TO COUNTED(1:6) MOVE 1 TO C-COUNT";
const CORRECTED: Corrected[] = [
  ['inspect-order', "MOVE 'AAB' TO T INSPECT T REPLACING ALL 'AB' BY 'XY'\nALL 'AA' BY 'ZZ' DISPLAY T", 'ZZB     '],
  ['inspect-order', "MOVE 'AAB' TO T INSPECT T TALLYING I FOR ALL 'AB'\nJ FOR ALL 'AA' DISPLAY I J", '01'],
  [
    'inspect-order',
    "MOVE '00A0.0A' TO T INSPECT T REPLACING LEADING ZERO BY SPACE\nFIRST 'A' BY 'b' CHARACTERS BY '*' AFTER '.' DISPLAY T",
    '  b0.***',
  ],
  [
    'inspect-order',
    "MOVE -120 TO SIGNED-N INSPECT SIGNED-N REPLACING ALL '0' BY '5'\nALL '1' BY '3' MOVE SIGNED-N TO FLOATED DISPLAY FLOATED",
    '-325',
  ],
  ['variable-receiver', `${COUNTED} MOVE '4ABCDE' TO COUNTED\nDISPLAY COUNTED`, '4ABCD'],
  ['variable-receiver', `${COUNTED} MOVE 'AB' TO COUNTED(3:)\nDISPLAY COUNTED(1:6)`, '1.AB  '],
  ['variable-receiver', `${COUNTED}\nSTRING '3ABC' DELIMITED SIZE INTO COUNTED DISPLAY COUNTED`, '3ABC'],
  ['variable-receiver', `${COUNTED} ACCEPT COUNTED DISPLAY COUNTED`, '3XYZ', '3XYZ'],
  [
    'variable-receiver',
    `OPEN OUTPUT F MOVE 0 TO F-COUNT WRITE F-REC FROM '3PQR' CLOSE F\n${COUNTED}\nOPEN INPUT F READ F INTO COUNTED DISPLAY COUNTED`,
    '3PQR',
  ],
  ['variable-tail', `${COUNTED} MOVE 3 TO C-COUNT DISPLAY COUNTED(3:)`, '..'],
  ['zero-suppression', 'MOVE -1005 TO FLOATED DISPLAY FLOATED', '  -5'],
  ['zero-suppression', 'COMPUTE DATED = 5 DISPLAY DATED', '       5'],
  ['overlapping-move', "MOVE 'ABCDEFGH' TO T MOVE 6 TO I MOVE T(1:I) TO T(3:I)\nDISPLAY T", 'ABABABAB'],
  ['accept-at-end', "MOVE 'AS IT IS' TO T ACCEPT T DISPLAY T", 'AS IT IS'],
  ['accept-unedited', 'ACCEPT RIGHT-T DISPLAY RIGHT-T', 'AB  ', 'AB'],
  ['accept-unedited', 'ACCEPT FLOATED DISPLAY FLOATED', '0012', '0012'],
  ['return-code-range', "MOVE -1 TO RETURN-CODE DISPLAY 'END'", 'END'],
];

const IN_DOUBT: [entry: string, statements: string, ...cards: string[]][] = [
  ['accept-several-cards', 'ACCEPT TWO-CARDS', 'FIRST', 'SECOND'],
  ['open-reversed', 'OPEN INPUT F REVERSED'],
  ['close-reel', 'OPEN INPUT F CLOSE F REEL'],
  ['function-random', 'IF FUNCTION RANDOM > 0.5 CONTINUE END-IF'],
  ['when-compiled', 'MOVE WHEN-COMPILED TO T'],
  ['when-compiled', 'MOVE FUNCTION WHEN-COMPILED(1:8) TO T'],
  ['stop-literal', "STOP 'MOUNT THE TAPE'", 'GO'],
  ['repeated-literal', "MOVE ALL '12' TO SIGNED-N"],
  ['inserted-zero', 'MOVE 12 TO THOUSANDS MOVE THOUSANDS TO SIGNED-N'],
  ['length-as-text', 'MOVE LENGTH OF PAIR TO T'],
  ['sign-as-text', 'IF SEPARATE-N = T CONTINUE END-IF'],
  ['address-value', 'DISPLAY P-NUMBER'],
  ['index-item', 'SET SAVED TO NARROW-AT SET WIDE-AT TO SAVED'],
  ['recursive-perform', 'PERFORM AGAIN'],
  ['not-implemented', "EXHIBIT CHANGED T\nMOVE 'X' TO T"],
];

/** What is much like the above, and means the same here as on z/OS. */
const SURE = `OPEN INPUT F WITH NO REWIND CLOSE F MOVE ALL '9' TO SIGNED-N
  IF SEPARATE-N = ZERO CONTINUE END-IF SET P TO NULL
  SET SAVED TO NARROW-AT SET NARROW-AT TO SAVED EXHIBIT T
  MOVE T(2:7) TO T(1:7) MOVE -12 TO FLOATED
  INSPECT T REPLACING ALL 'A' BY 'B' MOVE 4095 TO RETURN-CODE`;

const STEPS = [
  ...CORRECTED.map(([, statements, , ...cards]) => ({ statements, cards })),
  ...IN_DOUBT.map(([, statements, ...cards]) => ({ statements, cards })),
  { statements: SURE, cards: [] },
];

const programOf = (steps: typeof STEPS): Cobol => ({
  select: 'SELECT F ASSIGN TO F.',
  files: 'FD F.\n01 F-REC.\n05 F-COUNT PIC 9.\n05 FILLER PIC X OCCURS 0 TO 5 DEPENDING ON F-COUNT.',
  storage: `01 STEP PIC 99.\n01 T PIC X(8) VALUE SPACE.\n01 RIGHT-T PIC X(4) JUSTIFIED.
    01 PAIR.\n05 I PIC 9 VALUE 0.\n05 J PIC 9 VALUE 0.\n01 TWO-CARDS PIC X(160).
    01 SIGNED-N PIC S999.\n01 SEPARATE-N PIC S9 SIGN LEADING SEPARATE VALUE 1.
    01 FLOATED PIC ---9.\n01 DATED PIC ZZ/ZZ/ZZ.\n01 THOUSANDS PIC 9099.
    01 COUNTED.\n05 C-COUNT PIC 9.\n05 FILLER PIC X OCCURS 0 TO 5 DEPENDING ON C-COUNT.
    01 P POINTER.\n01 P-NUMBER REDEFINES P PIC 9(9) COMP.\n01 SAVED USAGE INDEX.
    01 TABLES.\n05 NARROW PIC X OCCURS 4 INDEXED NARROW-AT.
    05 WIDE PIC XX OCCURS 4 INDEXED WIDE-AT.`,
  procedure: `ACCEPT STEP EVALUATE STEP
    ${steps.map(({ statements }, step) => `WHEN ${step}\n${statements}`).join('\n')}
    END-EVALUATE GOBACK.
    AGAIN.\nADD 1 TO I IF I < 2 PERFORM AGAIN END-IF.`,
});

const casesOf = (steps: typeof STEPS) =>
  steps.map(({ cards }, step) => ({ SYSIN: [String(step).padStart(2, '0'), ...cards] }));

test('each statement is corrected or in doubt, and only in the cases that reach it', async () => {
  const runs = await runCobol(programOf(STEPS), { cases: [...casesOf(STEPS), {}] });
  const ids = new Set([...(REGISTER['Statements and functions'] ?? []), ...(REGISTER.Files ?? [])].map(({ id }) => id));
  const seen = runs.map(({ lines, reached = [], doubt }) => ({
    lines,
    reached: reached.filter((id) => ids.has(id)),
    doubt: doubt?.kind,
  }));

  expect(seen.slice(0, CORRECTED.length)).toEqual(
    CORRECTED.map(([id, , shown]) => ({ lines: [shown], reached: [id] })),
  );
  expect(runs[CORRECTED.length - 1]?.code).toBe(4095);
  expect(seen.slice(CORRECTED.length).map(({ doubt }) => doubt)).toEqual([
    ...IN_DOUBT.map(([id]) => id),
    undefined,
    'sysin-exhausted',
  ]);
  expect(seen.at(-2)?.reached).toEqual([]);
  expect(runs.at(-3)?.doubt?.place).toMatch(/^MAIN:\d+, cobc: EXHIBIT CHANGED is not implemented$/);
});

test('under platform gnucobol, they are as GnuCOBOL has them', async () => {
  const steps = STEPS.filter(({ statements }) => /'ZZ'|-1005|AS IT IS|CHANGED/.test(statements));
  const runs = await runCobol(programOf(steps), { cases: casesOf(steps), dialect: { platform: 'gnucobol' } });
  expect(runs.slice(0, 3).map(({ lines }) => lines[0])).toEqual(['AXY     ', '-005', '        ']);
  expect(runs[3]?.doubt).toBeUndefined();
});

test('a clause that cobc has not implemented puts every case in doubt', async () => {
  const [run] = await runCobol({
    select: 'SELECT F ASSIGN TO F LOCK MODE AUTOMATIC WITH ROLLBACK.',
    files: 'FD F.\n01 F-REC PIC X.',
    procedure: 'GOBACK.',
  });
  expect(run?.doubt?.kind).toBe('not-implemented');
  expect(run?.doubt?.place).toMatch(/^MAIN:6, cobc: WITH ROLLBACK is not implemented$/);
});

test.each([
  ['on its line', 3, 'ADD TABLE', ['ADD TABLE A']],
  ['on the line of the next statement', 4, 'ADD TABLE', ['ADD TABLE A']],
  ['that names no verb', 4, 'RETRY', []],
  ['that names the verb of no statement near it', 5, 'ADD TABLE', []],
])('a warning %s', (_, line, what, meant) => {
  const text = '  PROCEDURE DIVISION .\n  ADD 1 TO N MOVE 1 TO N\n  ADD TABLE A\n  DISPLAY " ADD "\n  GOBACK .\n';
  const said = `source0.cob:${line}: warning: ${what} is not implemented [-Wpending]`;
  const [found] = findUnimplemented(said, [{ text, origins: [] }]);
  expect(found?.statements.map((at) => text.slice(at, at + 11))).toEqual(meant);
});

const PICTURES = `---9 $$$$.$$ +++.++ --,--9 $$,$$9.99- +$$9 -$$$9 $---9 $ZZ9+ ZZ/ZZ/ZZ Z0Z9 ZZBZZ9 **,***.** ***.**-
  $**9.99DB $B*,***.**BBCR 9.99CR ZZ,ZZZ- ZZZVZZ $$$V99 99/99/99 .ZZ +9,999 ZZ9.99B- $$B$$9`.split(/\s+/);

test('edited numbers are those of the record codec', async () => {
  const sizes = fc
    .integer({ min: 0, max: 9 })
    .chain((digits) => fc.integer({ min: -(10 ** digits), max: 10 ** digits }));
  const values = [0, -1, 1005000, ...fc.sample(sizes, { seed: 7, numRuns: 150 })];
  const [run] = await runCobol(
    {
      storage: `01 N PIC S9(7)V999 SIGN LEADING SEPARATE.\n${PICTURES.map((picture, at) => `01 E${at} PIC ${picture}.`).join('\n')}`,
      procedure: `PERFORM ${values.length} TIMES ACCEPT N
        ${PICTURES.map((_, at) => `MOVE N TO E${at} DISPLAY E${at}\nCOMPUTE E${at} = N * 1 + 0 DISPLAY E${at}`).join('\n')}\nEND-PERFORM GOBACK.`,
    },
    { cases: [{ SYSIN: values.map((value) => (value < 0 ? '-' : '+') + String(Math.abs(value)).padStart(10, '0')) }] },
  );
  const types = PICTURES.map((picture) => recordOf(`01 E PIC ${picture}.`).type);
  const expected = values.flatMap((value) =>
    types.map((type) => type?.kind === 'edited' && edit(BigInt(value) / 10n ** BigInt(3 - type.scale), type)),
  );
  expect(run?.lines).toEqual(expected.flatMap((line) => [line, line]));
});
