import { expect, test } from 'vitest';
import type { Cobol } from '../../support/portfolio.js';
import { runSteps, type Step } from '../../support/run-steps.js';

const TEXT: Cobol = {
  configuration: 'REPOSITORY. FUNCTION ALL INTRINSIC.',
  storage: `01 D PIC X DYNAMIC LENGTH. 88 IS-YES VALUE 'YES'.
    01 SHORT-D PIC X DYNAMIC LIMIT 3 VALUE 'AB'.
    01 HOLDER. 05 BEFORE-IT PIC X VALUE '<'. 05 INNER PIC X DYNAMIC OCCURS 2. 05 AFTER-IT PIC X VALUE '>'.
    01 U3 PIC U(3) VALUE U'\\u00E9t\\u00E9'. 01 B4 PIC U BYTE-LENGTH 4 USAGE UTF-8. 01 UD PIC U DYNAMIC.
    01 WIDE PIC N(4). 01 T PIC X(6). 01 N PIC 99 VALUE 0. 01 PAGE-NO PIC 9(4) VALUE 1208.`,
  procedure: "SHOW. DISPLAY '<' D '>'.",
};

const TEXT_STEPS: Step[] = [
  [
    "PERFORM SHOW MOVE 'AB ' TO D PERFORM SHOW MOVE SPACES TO D PERFORM SHOW MOVE 12 TO D PERFORM SHOW",
    '<>|<AB >|< >|<12>',
  ],
  ["DISPLAY SHORT-D '.' MOVE 'ABCDE' TO SHORT-D D T DISPLAY SHORT-D D T '.'", 'AB.|ABCABCDEABCDE .'],
  [
    "MOVE 'ABCDE' TO D MOVE 'x' TO D(2:2) DISPLAY D(2:) LENGTH OF D SET LENGTH OF D TO 2 PERFORM SHOW",
    'x DE000000005|<Ax>',
  ],
  ["MOVE TRIM(' A ') TO D STRING D 'BC' DELIMITED SIZE INTO D PERFORM SHOW MOVE LENGTH(D) TO N DISPLAY N", '<ABC>|03'],
  ["MOVE 3 TO N STRING 'XY' DELIMITED SIZE INTO SHORT-D POINTER N\nON OVERFLOW DISPLAY SHORT-D N END-STRING", 'ABX04'],
  ["SET IS-YES TO TRUE IF IS-YES AND D = 'YES ' PERFORM SHOW END-IF INITIALIZE D PERFORM SHOW", '<YES>|<>'],
  [
    "INSPECT D TALLYING N FOR CHARACTERS MOVE 'ABA' TO D INSPECT D REPLACING ALL 'A' BY 'c'\nUNSTRING D DELIMITED 'B' INTO T DISPLAY N D T",
    '00cBcc     ',
  ],
  ["MOVE 'LONG' TO INNER(1) MOVE 'S' TO INNER(2) DISPLAY BEFORE-IT INNER(1) INNER(2) AFTER-IT", '<LONGS>'],
  ["MOVE 'A' TO D DISPLAY D(2:1)", '?dynamic-length-use'],
  ['MOVE HOLDER TO T', '?dynamic-length-use'],

  ["DISPLAY U3 '.' U3(3:1) LENGTH(U3) LENGTH OF U3", 'été.é000000003000000012'],
  ["MOVE U3 TO B4 DISPLAY B4 '.' MOVE 'ABCD' TO U3 DISPLAY U3 '.' MOVE ZERO TO U3 DISPLAY U3", 'ét .|ABC.|000'],
  ["MOVE U3 TO WIDE MOVE WIDE TO UD DISPLAY UD '.' IF WIDE = U'\\u00E9t\\u00E9' DISPLAY 'SAME' END-IF", 'été .|SAME'],
  ["MOVE 'a' TO B4 IF B4 > 'Z' AND B4 < U3 DISPLAY 'BYTES' END-IF", 'BYTES'],
  [
    "MOVE UX'41C3A9F09F9880' TO UD COMPUTE N = ULENGTH(UD) * 10 + UPOS(UD 3)\nDISPLAY N USUBSTR(UD 2 1) UWIDTH(UD 3) USUPPLEMENTARY(UD) UVALID(UD) UVALID(UX'41C3')",
    '34é000000004000000004000000000000000002',
  ],
  ["MOVE 'ab' TO U3 STRING U3 'c' DELIMITED SIZE INTO B4 DISPLAY UPPER-CASE(B4)", 'AB C'],
  ['INSPECT U3 TALLYING N FOR CHARACTERS', '?utf-8-use'],
  ['MOVE REVERSE(U3) TO UD', '?utf-8-use'],

  [
    "MOVE NX'00E90041' TO WIDE MOVE DISPLAY-OF(WIDE, PAGE-NO) TO T DISPLAY T '.'\nDISPLAY DISPLAY-OF(NATIONAL-OF(T(1:3) 1208) 1208)",
    'éA   .|éA',
  ],
  ["DISPLAY DISPLAY-OF(NATIONAL-OF('Ab1' 273) 819)", 'Ab1'],
  ["DISPLAY DISPLAY-OF(NATIONAL-OF('A[' 273))", '?wide-text-use'],
];

test('dynamic-length and UTF-8 items hold the text that they do on z/OS', async () => {
  expect(await runSteps(TEXT, TEXT_STEPS)).toEqual(TEXT_STEPS);
});

const FUNCTIONS: Record<string, Cobol> = {
  HALF: {
    linkage: '01 X PIC S9(3)V9. 01 R PIC S9(3)V99 COMP-3.',
    using: 'X',
    returning: 'R',
    procedure: 'COMPUTE R = X / 2 GOBACK.',
  },
  FACT: {
    linkage: '01 K PIC 9(4) COMP. 01 R PIC 9(9) COMP.',
    using: 'BY VALUE K',
    returning: 'R',
    procedure: 'IF K < 2 MOVE 1 TO R ELSE COMPUTE R = K * FUNCTION FACT(K - 1) END-IF GOBACK.',
  },
  QUOTED: {
    linkage: '01 T PIC X(3). 01 R PIC X(5).',
    using: 'T',
    returning: 'R',
    procedure: "STRING '[' T ']' DELIMITED SIZE INTO R MOVE 'set' TO T GOBACK.",
  },
  NEXTNO: {
    storage: '01 C PIC 9 VALUE 0.',
    linkage: '01 R PIC 9.',
    returning: 'R',
    procedure: 'ADD 1 TO C MOVE C TO R GOBACK.',
  },
};

const FUNCTION_STEPS: Step[] = [
  ['MOVE HALF(A) TO SHOWN DISPLAY SHOWN MOVE FUNCTION HALVE(-3) TO SHOWN DISPLAY SHOWN', '  2.55| -1.50'],
  ['COMPUTE N = 100 + HALF(A) / 4 * 100 DISPLAY N', '0163'],
  ['COMPUTE N = FACT(5) + FACT(HALF(N + 6)) DISPLAY N', '0126'],
  ["STRING '<' QUOTED('A') QUOTED(T) DELIMITED SIZE INTO LONG-T DISPLAY LONG-T T", '<[A  ][xyz] set'],
  ["IF QUOTED('B')(2:1) = TRIM(' B') DISPLAY 'SAME' END-IF", 'SAME'],
  ['IF NEXTNO = 1 COMPUTE N = NEXTNO * 10 END-IF PERFORM UNTIL NEXTNO > 3 ADD 1 TO N END-PERFORM DISPLAY N', '0021'],
  ['MOVE NEXTNO TO N A ADD NEXTNO TO N A EVALUATE NEXTNO WHEN 9 CONTINUE WHEN 2 + 1 DISPLAY N END-EVALUATE', '0003'],
  ['COMPUTE N = HALF(A) * FUNCTION SQRT(2)', '?float-digits'],
  ['DISPLAY FACT(1 2)', '?function-mismatch'],
];

test('a user-defined function runs once for each invocation, with its arguments converted', async () => {
  const main = {
    configuration:
      "REPOSITORY. FUNCTION HALF FUNCTION HALVE AS 'half' FUNCTION FACT\nFUNCTION QUOTED FUNCTION NEXTNO FUNCTION TRIM INTRINSIC.",
    storage:
      "01 A PIC S9(3)V9 VALUE 5.1. 01 SHOWN PIC --9.99. 01 N PIC 9(4) VALUE 0.\n01 T PIC X(3) VALUE 'xyz'. 01 LONG-T PIC X(12) VALUE SPACE.",
    procedure: '',
  };
  expect(await runSteps(main, FUNCTION_STEPS, { subprograms: FUNCTIONS })).toEqual(FUNCTION_STEPS);
});
