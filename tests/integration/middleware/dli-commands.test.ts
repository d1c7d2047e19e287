import { test } from 'vitest';
import { faultOfStatus } from '../../../contracts/middleware.js';
import { planIms } from '../../../plan/ims/plan-ims.js';
import { CALLER, type CallRow, definitionsOf, expectCalls, libraryOf } from '../../support/call-rows.js';
import { dataOf, SCHOOL, SCHOOL_DBD, SCHOOL_SEGMENTS, schoolWith, segmentOf } from '../../support/school-database.js';

const PSB = ` PCB TYPE=DB,DBDNAME=SCHOOL,PROCOPT=AP${SCHOOL_SEGMENTS}\n PSBGEN PSBNAME=SCHOOLP`;
const PARTS = {
  storage: `01 IO-AREAS VALUE SPACES. 05 C PIC X(4). 05 S PIC X(4).
    01 WANTED PIC XX VALUE 'C3'. 01 NAMED PIC X(8) VALUE 'STUDENT'. 01 KEY-AREA PIC X(6) VALUE 'C1S2'.`,
  procedure: "SHOW. IF DIBSTAT = SPACES DISPLAY C ' ' S ELSE DISPLAY DIBSTAT END-IF.",
};

/** Commands and statements, parted by `;`. A command that ends with `!` shows its status or the areas. */
function commands(text: string): string {
  const statements = text.split('; ').map((one) => {
    if (/^(MOVE|DISPLAY) /.test(one)) return one;
    return `EXEC DLI ${one.replace('!', '')} END-EXEC${one.endsWith('!') ? ' PERFORM SHOW' : ''}`;
  });
  return statements.join('\n');
}

const withCommands = ([what, text, ...rest]: CallRow): CallRow => [what, commands(text), ...rest];

const COURSE = 'SEGMENT(COURSE) INTO(C) WHERE(CODE = WANTED)';
const STUDENT = 'SEGMENT(STUDENT) INTO(S)';

const ROWS: CallRow[] = [
  ['GU', `GU USING PCB(1) ${COURSE}!; DISPLAY DIBSEGM DIBSEGLV`, 'C3bb|COURSE 01'],
  ['GE', `MOVE 'C2' TO WANTED; GET UNIQUE ${COURSE}!`, 'GE'],
  ['GN and GB', `GU ${COURSE}; GN SEGMENT(COURSE) INTO(C)!; GET NEXT SEGMENT(COURSE) INTO(C)!`, 'C5aa|GB'],
  ['GNP', `GU ${COURSE}; GNP ${STUDENT}!; GET NEXT IN PARENT ${STUDENT}!`, 'C3bb S1y2|GE'],
  ['a path', `GU ${COURSE} ${STUDENT}!`, 'C3bb S1y2'],
  ['AND and OR', `GU SEGMENT(COURSE) INTO(C) WHERE(CODE > WANTED AND ROOM = 'aa' OR ROOM = 'zz')!`, 'C5aa'],
  ['a name in an item, and LAST', 'GU SEGMENT(COURSE) LAST SEGMENT((NAMED)) INTO(S) SEGLENGTH(4)!', 'S2y2'],
  ['KEYS', `GU ${STUDENT} KEYS(KEY-AREA)!`, 'S2y2'],
  ['KEYFEEDBACK', 'GN KEYFEEDBACK(KEY-AREA) FEEDBACKLEN(6) SEGMENT(MARK) INTO(S); DISPLAY KEY-AREA', 'C1S1M1'],
  [
    'ISRT',
    "MOVE 'S5zz' TO S; ISRT SEGMENT(COURSE) WHERE(CODE = WANTED) SEGMENT(STUDENT) FROM(S)",
    '',
    schoolWith('C5', 'S5zz C5'),
  ],
  ['II', "MOVE 'C3zz' TO C; ISRT SEGMENT(COURSE) FROM(C)!", 'II', schoolWith('', '')],
  ['REPL', `GU ${COURSE}; MOVE 'C3zz' TO C; REPL SEGMENT(COURSE) FROM(C)`, '', schoolWith('C3bb', 'C3zz')],
  [
    'DLET, CHKP and ROLB',
    `GU ${COURSE}; DLET SEGMENT(COURSE) FROM(C); CHKP ID(NAMED); GN ${STUDENT}; DLET SEGMENT(STUDENT) FROM(S); ROLB`,
    '',
    schoolWith('C3bb S1y2', ''),
  ],
  ['SCHD and TERM', `SCHD PSB(SCHOOLP) NODHABEND!; TERM; TERM!; SCHD PSB(SCHOOLP); GU ${COURSE}!`, 'TC|TG|C3bb'],
  ['a status that IMS does not return', `GNP ${STUDENT}!`, '?ims-command-refused'],
  ['an option that is not modelled', `GU ${COURSE} GETFIRST('1')`, '?ims-call'],
  ['an injected status', `GU ${COURSE}!`, 'BA', { fault: { operation: 3, status: faultOfStatus('BA') } }],
];

test('each command of EXEC DLI does what its call does, and fills the DIB', async () => {
  const rows = ROWS.map(withCommands);
  const inputs = { SCHOOL: SCHOOL.split(' ').map(segmentOf) };
  await expectCalls(PARTS, rows, { inputs, ims: definitionsOf('SCHOOLP', SCHOOL_DBD, PSB), spell: dataOf });
});

test("with a table for each segment, the rows make the hierarchy, and keep their parents' keys", async () => {
  const inputs = {
    SCHOOL_COURSE: ['C1aa', 'C3bb'],
    SCHOOL_TEACHER: ['C3Told', 'C1Tann', 'C3Tnew'],
    SCHOOL_STUDENT: ['C1S1y1', 'C3S1y2'],
    SCHOOL_MARK: ['C3S1M2xx', 'C3S1M1xx'],
  };
  const rows: CallRow[] = [
    ['twins by their rule', `GU ${COURSE}; GNP INTO(S)!; GNP SEGMENT(MARK) INTO(S)!`, 'C3bb Tnew|C3bb M1xx'],
    [
      'new rows',
      "MOVE 'TbobS0zz' TO IO-AREAS; ISRT SEGMENT(COURSE) SEGMENT(TEACHER) FROM(C); ISRT SEGMENT(STUDENT) FROM(S)",
      '',
      { left: { SCHOOL_TEACHER: 'C3Told C1Tann C3Tnew C1Tbob', SCHOOL_STUDENT: 'C1S0zz C1S1y1 C3S1y2' } },
    ],
    [
      'a parent that takes its children with it',
      `GU ${COURSE}; DLET SEGMENT(COURSE) FROM(C)`,
      '',
      { left: { SCHOOL_COURSE: 'C1aa', SCHOOL_TEACHER: 'C1Tann', SCHOOL_STUDENT: 'C1S1y1', SCHOOL_MARK: '' } },
    ],
  ];
  const clues = { portFiles: Object.keys(inputs) };
  const { ims } = planIms([CALLER], clues, () => libraryOf(SCHOOL_DBD, PSB));
  await expectCalls(PARTS, rows.map(withCommands), { inputs, ims, spell: dataOf });
});
