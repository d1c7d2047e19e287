import { expect, test } from 'vitest';
import { runCobol } from '../../support/run-cobol.js';
import { expectRows } from '../../support/run-rows.js';

const POINTERS = {
  storage: `01 P POINTER. 88 NOWHERE VALUE NULL.
    01 STEPPED REDEFINES P PIC S9(8) COMP.
    01 MORE USAGE POINTER. 05 Q. 05 R.
    01 LETTERS. 05 FIRST-HALF PIC X(4) VALUE 'ABCD'. 05 LAST-HALF PIC X(4) VALUE 'EFGH'.
    01 HEAP-ID PIC S9(9) COMP VALUE 0. 01 WANTED PIC S9(9) COMP VALUE 16.
    01 FC. 05 TOKEN. COPY CEEIGZCT. 10 PIC X(8). 05 PIC X(4).
    01 ROUTINE PIC X(8).
    01 NAMES. 05 PIC X(8) VALUE 'SHOW'. 05 PIC X(8) VALUE 'LINES'.
    01 REDEFINES NAMES. 05 NAME-OF PIC X(8) OCCURS 2.`,
  linkage: `01 BLOCK-A. 05 A-WORD POINTER OCCURS 256.
    01 BLOCK-B. 05 B-WORD POINTER OCCURS 256.
    01 PAIR PIC XX.
    01 NODE. 05 NEXT-NODE POINTER. 05 LABEL-OF PIC X(4) VALUE 'NEW'.
    01 LIST. 05 COUNT-OF PIC 9. 05 PIC X OCCURS 1 TO 9 DEPENDING ON COUNT-OF.
    01 DD. 05 DD-SIZE PIC X. 05 PIC XXX. 05 DD-NAME PIC X(8). 05 PIC X(8).`,
};
const TO_TCB = 'SET ADDRESS OF BLOCK-A TO NULL SET ADDRESS OF BLOCK-A TO A-WORD (136)\n';
const SHOW = { linkage: '01 GIVEN PIC XX.', using: 'GIVEN', procedure: 'DISPLAY GIVEN GOBACK.' };

test('pointers, control blocks, storage and calls are as on z/OS', async () => {
  await expectRows(
    POINTERS,
    [
      ['SET P TO ADDRESS OF LETTERS ADD 2 TO STEPPED\nSET ADDRESS OF PAIR TO P DISPLAY PAIR', 'CD'],
      ["SET Q TO ADDRESS OF LAST-HALF SET P TO ADDRESS OF LETTERS\nADD 4 TO STEPPED IF P = Q DISPLAY 'SAME'", 'SAME'],
      [
        "SET ADDRESS OF PAIR TO NULL SET Q R TO ADDRESS OF PAIR\nIF NOWHERE AND R = NULL AND ADDRESS OF PAIR = NULL\nAND ADDRESS OF NODE = Q DISPLAY 'NULL'",
        'NULL',
      ],
      [
        "SET ADDRESS OF LIST TO P SET Q TO ADDRESS OF LIST\nIF ADDRESS OF LIST = NULL AND Q = NULL DISPLAY 'NULL'",
        'NULL',
      ],
      ['MOVE 99999999 TO STEPPED SET ADDRESS OF PAIR TO P', '?unknown-address'],
      [`${TO_TCB}SET ADDRESS OF BLOCK-B TO A-WORD (4) DISPLAY BLOCK-B (1:8)`, '$$$$$$$$'],
      [
        `${TO_TCB}SET ADDRESS OF BLOCK-B TO A-WORD (46) DISPLAY BLOCK-B (361:8)\nSET ADDRESS OF BLOCK-B TO B-WORD (80) DISPLAY BLOCK-B (13:3)`,
        'MAIN    |JOB',
      ],
      [
        `${TO_TCB}SET P TO A-WORD (4) ADD 24 TO STEPPED SET ADDRESS OF DD TO P\nPERFORM UNTIL DD-SIZE = LOW-VALUE DISPLAY DD-NAME\nADD LENGTH OF DD TO STEPPED SET ADDRESS OF DD TO P END-PERFORM`,
        'SYSOUT  |ROWS    |$$$$$$$$',
      ],
      [
        "CALL 'CEEGTST' USING HEAP-ID WANTED ADDRESS OF NODE FC\nMOVE 'GOT' TO LABEL-OF SET P TO ADDRESS OF NODE\nCALL 'CEEFRST' USING P FC IF CEE000 DISPLAY LABEL-OF END-IF\nCALL 'CEEFRST' USING P FC IF CEE0PA DISPLAY 'TWICE'",
        'GOT |TWICE',
      ],
      ["ALLOCATE NODE INITIALIZED RETURNING P DISPLAY LABEL-OF\nFREE P IF NOWHERE DISPLAY 'FREED'", 'NEW |FREED'],
      ["SET P TO ADDRESS OF LAST-HALF CALL 'SHOW' USING BY VALUE P", 'EF'],
      ['MOVE NAME-OF (1) TO ROUTINE CALL ROUTINE USING LETTERS', 'AB'],
      ["CALL NAME-OF (2) ON EXCEPTION DISPLAY 'NONE' END-DISPLAY\nNOT ON EXCEPTION DISPLAY 'FOUND'", 'NONE'],
      ["CALL 'HOOK' ON EXCEPTION DISPLAY 'NONE'", 'NONE'],
      ["CALL 'HOOK' NOT ON EXCEPTION DISPLAY 'FOUND'", '?absent-callee'],
      ["STRING 'SYS' 'TEM  ' DELIMITED SIZE INTO ROUTINE CALL ROUTINE", '?absent-callee'],
    ],
    { subprograms: { SHOW } },
  );
});

test('a case notes the routine that it lacks, and a test of a made-up name', async () => {
  const procedure = `ACCEPT ROUTINE IF ROUTINE = 'CALL' CALL 'ABSENT' END-IF
    ${TO_TCB}SET ADDRESS OF PAIR TO A-WORD (4)
    IF PAIR = SPACES OR (ROUTINE = 'TEST' AND PAIR = 'PR') DISPLAY 'PRODUCTION' END-IF GOBACK.`;
  const cases = ['CALL', 'TEST', 'NONE'].map((card) => ({ SYSIN: [card] }));
  const [calls, ...others] = await runCobol({ ...POINTERS, procedure }, { cases });

  expect(calls?.doubt).toEqual({ kind: 'absent-callee', name: 'ABSENT', place: expect.stringMatching(/^MAIN:\d+$/) });
  expect(others.map(({ reached }) => reached?.filter((id) => id.startsWith('made-up')))).toEqual([
    ['made-up-value', 'made-up-test'],
    ['made-up-value'],
  ]);
});

test('a RECORD KEY in the work area has the same place in the record', async () => {
  const [run] = await runCobol({
    select: 'SELECT F ASSIGN TO F INDEXED RECORD KEY IS NUMBER-OF OF WORK STATUS FS.',
    files: 'FD F.\n01 F-REC PIC X(4).',
    storage: '01 WORK. 05 PIC X. 05 NUMBER-OF PIC 99. 05 PIC X.\n01 FS PIC XX.',
    procedure: `OPEN OUTPUT F MOVE 'Z01Z' TO WORK WRITE F-REC FROM WORK
      MOVE 'A02A' TO WORK WRITE F-REC FROM WORK DISPLAY FS
      MOVE 'B01B' TO WORK WRITE F-REC FROM WORK DISPLAY FS GOBACK.`,
  });

  expect(run?.lines).toEqual(['00', '21']);
});

test('a feedback code is recognised in a token that has binary items and the facility as text', async () => {
  const [run] = await runCobol({
    storage: `01 HEAP-ID PIC S9(9) COMP VALUE 0. 01 WANTED PIC S9(9) COMP VALUE -1. 01 P POINTER.
      01 FC. 05 TOKEN. COPY CEEIGZCT.
      10 SEVERITY PIC S9(4) COMP. 10 MESSAGE-NUMBER PIC S9(4) COMP. 10 FLAGS PIC X. 10 FACILITY PIC XXX.
      05 PIC S9(9) COMP.`,
    procedure: `CALL 'CEEGTST' USING HEAP-ID WANTED P FC
      IF CEE0P8 DISPLAY 'BAD SIZE' END-IF GOBACK.`,
  });

  expect(run?.lines).toEqual(['BAD SIZE']);
});

test('a word that GnuCOBOL reserves and does not implement may name a section', async () => {
  const [run] = await runCobol({
    procedure: "FIRST-PART SECTION.\nPERFORM TIMESTAMP GOBACK.\nTIMESTAMP SECTION.\nDISPLAY 'NOW'.",
  });

  expect(run?.lines).toEqual(['NOW']);
});
