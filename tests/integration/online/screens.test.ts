import { expect, test } from 'vitest';
import { cobolOfScript, SCRIPT_STORAGE } from '../../support/cics-scripts.js';
import { readOnline, runOnline } from '../../support/run-online.js';

const MAPS = {
  'FORMS.bms': `FORMS    DFHMSD TYPE=MAP,MODE=INOUT,LANG=COBOL,TIOAPFX=YES
FORM     DFHMDI SIZE=(24,80)
WHO      DFHMDF POS=(1,1),LENGTH=5,ATTRB=(UNPROT,IC),INITIAL='anon'
QTY      DFHMDF POS=(2,1),LENGTH=4,ATTRB=(UNPROT,NUM)
NOTE     DFHMDF POS=(3,1),LENGTH=6,ATTRB=ASKIP
         DFHMSD TYPE=FINAL`,
};
const MAP = "MAP('FORM') MAPSET('FORMS')";
const MAIN = {
  storage: `${SCRIPT_STORAGE}\n01 STEP PIC 9 VALUE 0.\n01 LINE-IN PIC X(8).\n01 F PIC S9(8) COMP.\nCOPY FORMS.\nCOPY DFHAID.\nCOPY DFHBMSCA.`,
  linkage: '01 DFHCOMMAREA PIC 9.',
  procedure: cobolOfScript(`IF EIBCALEN = 0
    MOVE 'hello' TO NOTEO
    EXEC CICS SEND ${MAP} ERASE END-EXEC GO TO AGAIN END-IF
    EVALUATE EIBAID
    WHEN DFHPF1
    MOVE 'bob' TO WHOO MOVE DFHBMFSE TO WHOA MOVE -1 TO QTYL
    > SEND ${MAP} DATAONLY CURSOR -> 0/0
    WHEN DFHPF2
    > SEND CONTROL ERASEAUP -> 0/0
    WHEN DFHPF3
    > SEND TEXT FROM('bye') ERASE -> 0/0
    EXEC CICS RETURN END-EXEC
    WHEN DFHPF4
    > SEND FROM('name?') ERASE -> 0/0
    > RECEIVE INTO(LINE-IN) -> 0/0
    DISPLAY LINE-IN
    WHEN DFHPF5
    EXEC CICS HANDLE AID PF5(ON-KEY) END-EXEC
    EXEC CICS RECEIVE ${MAP} END-EXEC
    WHEN DFHPF6
    > INQUIRE TERMINAL(EIBTRMID) UCTRANST(F) -> 0/0
    ? F = 451
    > SET TERMINAL(EIBTRMID) UCTRANST(7) -> 16/43
    > SET TERMINAL(EIBTRMID) UCTRANST(DFHVALUE(UCTRAN)) -> 0/0
    WHEN OTHER
    > RECEIVE ${MAP} -> 0/0
    INSPECT WHOI REPLACING ALL LOW-VALUE BY '~'
    INSPECT QTYI REPLACING ALL LOW-VALUE BY '~'
    MOVE WHOL TO STEP DISPLAY STEP '[' WHOI '][' QTYI ']'
    END-EVALUATE.
    AGAIN.
    EXEC CICS RETURN TRANSID('FORM') COMMAREA(STEP) END-EXEC.
    ON-KEY.
    DISPLAY 'KEY' GO TO AGAIN.`),
};

test('the screen keeps its fields, and sends only those that are modified', async () => {
  const conversations = [
    [{ WHO: 'Al', QTY: '7x' }],
    [{}],
    [{ aid: 'CLEAR', WHO: 'Al' }],
    [{ WHO: '\0\0\0\0\0' }],
    [{ aid: 'PF1' }, {}],
    [{ aid: 'PF2', QTY: '12' }],
    [{ aid: 'PF3' }, { aid: 'PF3' }],
    [{ aid: 'PF4' }, { text: 'Eve' }],
    [{ aid: 'PF5' }],
    [{ aid: 'PF6' }, { WHO: 'Al' }],
  ].map((requests) => ({ requests: [{}, ...requests] as Record<string, string>[] }));
  const runs = await runOnline(await readOnline({ MAIN }, MAPS), conversations);
  const [typed, untouched, cleared, erased, dataOnly, inputErased, ended, plain, handled, capitals] = runs;
  const first = { map: 'FORM', WHO: 'anon', NOTE: 'hello', cursor: 'WHO' };

  expect(typed?.replies[0]).toEqual(first);
  expect(typed?.turns.map(({ sent }) => sent)).toEqual([
    { aid: 'ENTER', fields: {} },
    { aid: 'ENTER', fields: { WHO: 'Al', QTY: '7' } },
  ]);
  // Text goes to the left with blanks, and a number to the right with zeros.
  expect(typed?.lines).toEqual(['0/0', '2[Al   ][0007]']);
  expect([untouched?.lines[0], cleared?.lines[0]]).toEqual(['36/0', '36/0']);
  expect(untouched?.turns[1]?.sent?.fields).toEqual({ WHO: 'anon', QTY: '' });
  expect(cleared?.replies[1]).toEqual({});
  expect(erased?.lines).toEqual(['0/0', '0[~~~~~][~~~~]']);
  expect(dataOnly?.replies[1]).toEqual({ ...first, WHO: 'bob', cursor: 'QTY' });
  expect(dataOnly?.lines.at(-1)).toBe('5[bob  ][~~~~]');
  expect(inputErased?.replies[1]).toEqual({ map: 'FORM', NOTE: 'hello', cursor: 'WHO' });
  expect(ended?.replies.slice(1)).toEqual([{ outcome: 'END', text: 'bye' }, first]);
  expect([plain?.replies[1], plain?.lines.at(-1)]).toEqual([{ text: 'name?' }, 'Eve']);
  expect(handled?.lines).toEqual(['KEY']);
  expect(capitals?.lines).toEqual(['0/0', '451', '16/43', '0/0', '0/0', '2[AL   ][~~~~]']);
  expect(runs.flatMap(({ doubt }) => doubt ?? [])).toEqual([]);
});

test('a task and its SQL are one unit of work, with a table that a job creates', async () => {
  const job =
    "//MAKE JOB\n//DDL EXEC PGM=IKJEFT01\n//SYSIN DD *\nSET CURRENT SQLID = 'A';\nCREATE TABLE NOTES (TEXT CHAR(2) NOT NULL);\n/*";
  const insert = 'EXEC SQL INSERT INTO NOTES (TEXT) VALUES (:NOTE) END-EXEC';
  const program = {
    storage: '01 NOTE PIC XX.\nEXEC SQL INCLUDE SQLCA END-EXEC.',
    linkage: '01 DFHCOMMAREA.\n05 GIVEN PIC XX.',
    procedure: `MOVE GIVEN TO NOTE ${insert}
      IF NOTE = 'RB' EXEC CICS SYNCPOINT ROLLBACK END-EXEC END-IF
      IF NOTE = 'SP' EXEC CICS SYNCPOINT END-EXEC ${insert} END-IF
      IF NOTE = 'AB' OR 'SP' EXEC CICS ABEND ABCODE('OOPS') END-EXEC END-IF
      EXEC CICS RETURN END-EXEC.`,
  };
  const requests = ['OK', 'RB', 'AB', 'SP'].map((GIVEN) => ({ GIVEN }));
  const [run] = await runOnline(await readOnline({ MAIN: program }, { 'make.jcl': job }), [{ requests }]);
  expect(run?.recordsOf('NOTES').sort()).toEqual(['OK', 'SP']);
});
