import { expect, test } from 'vitest';
import { MODELLED_COMMANDS } from '../../../cobol/cics/command-rules.js';
import { CALLED_SCRIPTS, cobolOfScript, expectedOfScript, SCRIPT_STORAGE } from '../../support/cics-scripts.js';
import { readOnline, runOnline } from '../../support/run-online.js';

const ITEMS = ['A1XXone   ', 'B2XXtwo   ', 'C3YYthree '];
const DEFINITIONS = {
  'region.csd': `DEFINE TRANSACTION(KID1) GROUP(G) PROGRAM(KID)
DEFINE FILE(ITEMS) GROUP(G) DSNAME(SHOP.ITEMS)
DEFINE FILE(BYSHELF) GROUP(G) DSNAME(SHOP.PATH)
DEFINE FILE(LOOSE) GROUP(G) DSNAME(SHOP.LOOSE) RECOVERY(NONE)`,
  'define.jcl': `//DEFINE JOB
//STEP EXEC PGM=IDCAMS
//SYSIN DD *
  DEFINE CLUSTER (NAME(SHOP.ITEMS) KEYS(2 0) RECORDSIZE(10 10))
  DEFINE AIX (NAME(SHOP.SHELF) RELATE(SHOP.ITEMS) KEYS(2 2))
  DEFINE PATH (NAME(SHOP.PATH) PATHENTRY(SHOP.SHELF))
/*`,
};
const STORAGE = `${SCRIPT_STORAGE}
01 K PIC XX.\n01 REC PIC X(10).\n01 H PIC S9(4) COMP.\n01 F PIC S9(8) COMP.
01 TOKEN PIC X(16).\n01 BACK PIC X(16).\n01 ABS-TIME PIC S9(15) COMP-3.`;
const RETURN = 'EXEC CICS RETURN END-EXEC.';
const OTHERS = {
  KID: { procedure: `EXEC CICS PUT CONTAINER('BOX') FROM('answer    ') END-EXEC ${RETURN}` },
  COUNTS: {
    storage: '01 CALLS PIC 9 VALUE 0.',
    linkage: '01 DFHCOMMAREA PIC X(10).',
    procedure:
      "ADD 1 TO CALLS MOVE CALLS TO DFHCOMMAREA\nEXEC CICS XCTL PROGRAM('SIGNS') COMMAREA(DFHCOMMAREA) END-EXEC.",
  },
  SIGNS: {
    linkage: '01 DFHCOMMAREA.\n05 FILLER PIC XX.\n05 CAME-FROM PIC X(8).',
    procedure: `EXEC CICS ASSIGN INVOKINGPROG(CAME-FROM) END-EXEC ${RETURN}`,
  },
};

/** A program that runs the script whose number its COMMAREA has. */
function scripted(scripts: readonly string[]) {
  const paragraphs = scripts.map((script, at) => `SCRIPT-${at}.\n${cobolOfScript(script)}\n${RETURN}`);
  const procedure = `GO TO ${scripts.map((_, at) => `SCRIPT-${at}`).join('\n')} DEPENDING ON WANTED.\n${paragraphs.join('\n')}`;
  return { storage: STORAGE, linkage: '01 DFHCOMMAREA.\n05 WANTED PIC 99.', procedure };
}
const wanting = (at: number) => ({ WANTED: String(at + 1).padStart(2, '0') });

test('each command ends normally, and with its usual conditions, as CICS has it', async () => {
  const scripts = Object.entries(CALLED_SCRIPTS);
  const read = await readOnline({ MAIN: scripted(Object.values(CALLED_SCRIPTS)), ...OTHERS }, DEFINITIONS);
  const files = { ITEMS, COUNTERS: [`${'ORDERS'.padEnd(16)}000000041`] };
  const runs = await runOnline(
    read,
    scripts.map((_, at) => ({ requests: [wanting(at)], files })),
  );
  for (const [at, [name, script]] of scripts.entries()) {
    expect.soft(runs[at]?.lines, name).toEqual(expectedOfScript(script));
    expect.soft(runs[at]?.ending, name).toBe('normal');
  }
});

test('the scripts and the tests of screens leave out no command', () => {
  const atTerminal = /^(SEND|RECEIVE|HANDLE AID|RETURN|\w+ TERMINAL)/;
  const text = Object.values(CALLED_SCRIPTS).join('\n');
  const isScripted = (name: string) => text.includes(`> ${name}`) || text.includes(`EXEC CICS ${name}`);
  expect(MODELLED_COMMANDS.filter((name) => !atTerminal.test(name) && !isScripted(name))).toEqual([]);
});

test('an abend undoes only what is recoverable, a fault can strike, and what is not modelled stops only its case', async () => {
  const changes = `MOVE 'A1' TO K MOVE 'A1' TO REC
    > DELETE FILE('ITEMS') RIDFLD(K) -> 0/0
    > WRITE FILE('LOOSE') FROM(REC) RIDFLD(K) -> 0/0
    > WRITEQ TD QUEUE('LOG') FROM(K) -> 0/0`;
  const scripts = [
    changes,
    `${changes}\nEXEC CICS ABEND ABCODE('OOPS') END-EXEC`,
    `${changes}\nMOVE 0 TO H DIVIDE H INTO F`,
    "EXEC CICS WEB OPEN HOST('A') END-EXEC",
    "EXEC CICS READ FILE('ITEMS') SET(ADDRESS OF DFHCOMMAREA) RIDFLD(K) END-EXEC",
  ];
  const read = await readOnline({ MAIN: scripted(scripts) }, DEFINITIONS);
  const cases = scripts.map((_, at) => ({ requests: [wanting(at)], files: { ITEMS } }));
  const [ended, abended, divided, command, option] = await runOnline(read, cases);
  expect(ended?.recordsOf('ITEMS')).toEqual(ITEMS.slice(1));
  for (const run of [abended, divided]) {
    expect(run?.replies).toMatchObject([{ outcome: 'ABEND' }]);
    expect([run?.recordsOf('ITEMS'), run?.recordsOf('LOOSE'), run?.recordsOf('LOG')]).toEqual([
      ITEMS,
      ['A1        '],
      ['A1'],
    ]);
  }
  expect([abended?.turns[0]?.abend, divided?.turns[0]?.abend]).toEqual(['OOPS', 'ASRA']);
  expect(command?.doubt).toMatchObject({ kind: 'cics-command', name: 'WEB OPEN' });
  expect(option?.doubt).toMatchObject({ kind: 'cics-command', name: 'READ SET' });

  const fault = ended?.offers?.find(({ operation }) => operation === 2);
  const [faulted] = await runOnline(read, [{ ...cases[0], requests: [wanting(0)], fault }]);
  expect(faulted?.lines).toEqual(['17/0', '0/0', '0/0']);
});

test('a branch after a command is dead only if no condition leads to it', async () => {
  const { model } = await readOnline({
    MAIN: {
      storage: STORAGE,
      procedure: `EXEC CICS READ FILE('ITEMS') INTO(REC) RIDFLD(K) RESP(R) END-EXEC
        EVALUATE R WHEN DFHRESP(NORMAL) CONTINUE WHEN DFHRESP(NOTFND) DISPLAY 1 WHEN OTHER DISPLAY 2 END-EVALUATE
        EXEC CICS RETURN TRANSID('MAIN') COMMAREA(K) RESP(R) END-EXEC
        IF R = DFHRESP(NORMAL) DISPLAY 3 END-IF.`,
    },
  });
  expect(model.branches.map(({ reach }) => reach)).toEqual(['open', 'open', 'fault_only', 'dead', 'fault_only']);
});

test('an application too large to write out keeps its flags apart, and a link may change all that it is passed', async () => {
  const times = (count: number, text: string) => Array(count).fill(text).join('\n');
  const { model } = await readOnline({
    MAIN: {
      storage: '01 HOW PIC X. 01 PASSED. 05 ASKED PIC X. 05 BEYOND PIC X.',
      procedure: `MOVE 'NN' TO PASSED
        ${times(40, "MOVE '1' TO HOW PERFORM SHOW MOVE '3' TO HOW PERFORM SHOW")}
        IF BEYOND = 'Y' DISPLAY 'CHANGED' END-IF
        EXEC CICS RETURN END-EXEC GOBACK.
        SHOW. IF HOW = '2' DISPLAY 'NEVER' END-IF
        EXEC CICS LINK PROGRAM('SUB') COMMAREA(ASKED) END-EXEC.`,
    },
    SUB: {
      storage: '01 N PIC 9(4) VALUE 0.',
      linkage: '01 DFHCOMMAREA. 05 FIRST-BYTE PIC X. 05 NEXT-BYTE PIC X.',
      procedure: `IF FIRST-BYTE = 'N' MOVE 'Y' TO NEXT-BYTE END-IF
        ${times(60, 'PERFORM COUNTING')} GOBACK.
        COUNTING. ${times(50, 'ADD 1 TO N')}.`,
    },
  });
  const isDead = model.branches.filter(({ label }) => label === 'IF true').map(({ reach }) => reach === 'dead');
  expect(isDead).toEqual([false, true, false]);
});

test('a task with no COMMAREA passes it to DSNTIAC, and tests a level-88 name just before its table', async () => {
  const MAIN = {
    storage: `01 SQL-AREA PIC X(136) VALUE LOW-VALUES.
      01 MESSAGES.\n05 FILLER PIC S9(4) COMP VALUE 720.\n05 TEXT-AREA PIC X(720).\n01 WIDTH PIC S9(9) COMP VALUE 72.
      01 ROW PIC 9 VALUE 0.\n01 PICKS.\n05 FILLER PIC X VALUE 'S'.\n05 PICK PIC X OCCURS 3.\n88 IS-PICKED VALUE 'S'.`,
    linkage: '01 DFHCOMMAREA.\n05 FILLER PIC X OCCURS 1 TO 32767 TIMES DEPENDING ON EIBCALEN.',
    procedure: `CALL 'DSNTIAC' USING DFHEIBLK DFHCOMMAREA SQL-AREA MESSAGES WIDTH DISPLAY TEXT-AREA (2:8)
      EVALUATE TRUE WHEN ROW = 0 AND IS-PICKED (ROW) DISPLAY 'PICKED' END-EVALUATE ${RETURN}`,
  };
  const [run] = await runOnline(await readOnline({ MAIN }), [{ requests: [{}] }]);
  expect(run).toMatchObject({ ending: 'normal', lines: ['DSNT400I', 'PICKED'] });
});
