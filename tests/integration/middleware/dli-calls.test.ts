import { test } from 'vitest';
import { faultOfStatus } from '../../../contracts/middleware.js';
import { type CallRow, definitionsOf, expectCalls } from '../../support/call-rows.js';
import { dataOf, SCHOOL, SCHOOL_DBD, SCHOOL_SEGMENTS, schoolWith, segmentOf } from '../../support/school-database.js';

const GSAM = ` DBD NAME=LINES,ACCESS=(GSAM,BSAM)\n DATASET DD1=LINESIN,DD2=LINESOUT,RECFM=F,RECORD=4\n DBDGEN`;
const PSB = `
PRINTER PCB TYPE=TP,MODIFY=YES
WHOLE PCB TYPE=DB,DBDNAME=SCHOOL,PROCOPT=AP${SCHOOL_SEGMENTS}
 PCB TYPE=DB,DBDNAME=SCHOOL,PROCOPT=G
 SENSEG NAME=COURSE
 SENSEG NAME=TEACHER,PARENT=COURSE
 PCB TYPE=GSAM,DBDNAME=LINES,PROCOPT=G
 PCB TYPE=GSAM,DBDNAME=LINES,PROCOPT=L
 PSBGEN PSBNAME=SCHOOLP,CMPAT=YES`;

const PCBS = ['IO', 'ALT', 'DB', 'VIEW', 'IN', 'OUT'];
const mask = (name: string): string => `01 ${name}-PCB. 05 FILLER PIC X(8). 05 ${name}-LEVEL PIC XX.
  05 ${name}-STATUS PIC XX. 05 FILLER PIC X(8). 05 ${name}-SEGMENT PIC X(8).
  05 ${name}-KEY-LENGTH PIC S9(5) COMP. 05 FILLER PIC X(4). 05 ${name}-KEY PIC X(8).`;

const PARTS = {
  storage: `01 IO-AREA PIC X(12). 01 RSA PIC X(8). 01 PARM-COUNT PIC S9(9) COMP VALUE 3.
    01 MESSAGE-AREA. 05 LL PIC S9(4) COMP. 05 ZZ PIC XX. 05 MESSAGE-TEXT PIC X(8).
    01 AIB. 05 FILLER PIC X(20) VALUE 'DFSAIB'. 05 AIB-NAME PIC X(44) VALUE 'WHOLE'.
    05 AIB-RETURN PIC 9(4) COMP OCCURS 2. 05 FILLER PIC X(60).`,
  linkage: PCBS.map(mask).join('\n'),
  using: PCBS.map((name) => `${name}-PCB`).join(' '),
  procedure: `FEEDBACK. DISPLAY DB-LEVEL ' ' DB-SEGMENT DB-KEY(1:DB-KEY-LENGTH).
    ${PCBS.map((name) => `SHOW-${name}. IF ${name}-STATUS NOT = SPACES DISPLAY ${name}-STATUS END-IF.`).join('\n')}
    CLEAR-AREA. MOVE SPACES TO IO-AREA.
    SHOW-AREA. IF IO-AREA NOT = SPACES DISPLAY IO-AREA END-IF.
    TAKE. MOVE SPACES TO MESSAGE-TEXT CALL 'CBLTDLI' USING 'GU  ' IO-PCB MESSAGE-AREA PERFORM SHOW-IO
    IF IO-STATUS = SPACES DISPLAY MESSAGE-TEXT(1:LL - 4) END-IF.
    REPLY. CALL 'CBLTDLI' USING 'ISRT' IO-PCB MESSAGE-AREA PERFORM SHOW-IO.`,
};

/** `COURSE*D(CODE,=,C1)`, with the names and the operator padded. */
function argument(text: string): string {
  const padded = text
    .replace(/^\w+/, (name) => name.padEnd(8))
    .replace(/(\w+),(..?),/g, (_, field: string, relation: string) => field.padEnd(8) + relation.padEnd(2));
  return `'${padded} '`;
}

/** Calls, parted by `;`. Each has its function, then `@PCB`, `<data` and its arguments. */
function calls(text: string): string {
  const statements = text.split('; ').map((call) => {
    if (/^(PERFORM|CALL|MOVE) /.test(call)) return call;
    const [name = '', ...words] = call.split(' ');
    const marked = (mark: string): string | undefined => words.find((word) => word[0] === mark)?.slice(1);
    const [pcb = 'DB', data] = [marked('@'), marked('<')];
    const list = words.filter((word) => !/^[@<]/.test(word)).map(argument);
    const isGet = name[0] === 'G';
    return [
      isGet && 'PERFORM CLEAR-AREA',
      data && `MOVE '${data}' TO IO-AREA`,
      `CALL 'CBLTDLI' USING '${name.padEnd(4)}' ${pcb}-PCB IO-AREA ${list.join('\n')} PERFORM SHOW-${pcb}`,
      isGet && 'PERFORM SHOW-AREA',
    ];
  });
  return statements.flat().filter(Boolean).join('\n');
}

const [C1, C3, S1] = ['COURSE(CODE,=,C1)', 'COURSE(CODE,=,C3)', 'STUDENT(NUMBER,=,S1)'];
const times = (count: number, call: string): string => Array(count).fill(call).join('; ');
const UNCHANGED = schoolWith('', '');

const ROWS: CallRow[] = [
  ['every segment in turn', times(11, 'GN'), 'C1aa|Tann|GK|S1y1|M1xx|M2xx|GA|S2y2|GA|C3bb|S1y2|GA|C5aa|GB|C1aa'],
  ['one type in turn', times(4, 'GN STUDENT'), 'S1y1|S2y2|S1y2|GB'],
  ['a path of keys', `GU ${C1} ${S1} MARK; PERFORM FEEDBACK`, 'M1xx|03 MARK C1S1M1'],
  ['a missing key', `GU ${C3} STUDENT(NUMBER,=,S2); PERFORM FEEDBACK; GN`, 'GE|01 COURSE C3|GA|C5aa'],
  ['the place of a missing root', 'GU COURSE(CODE,EQ,C2); GN COURSE', 'GE|C3bb'],
  ['a key that is behind', `GU ${C3}; GN ${C1}`, 'C3bb|GE'],
  ['a field that is no key', times(3, 'GN COURSE(ROOM,=,aa)'), 'C1aa|C5aa|GB'],
  ['other relations', 'GU COURSE(CODE,>,C1); GU COURSE(CODE,GE,C4); GU COURSE(ROOM,NE,aa)', 'C3bb|C5aa|C3bb'],
  ['AND', 'GU COURSE(CODE,>,C1&ROOM,=,aa)', 'C5aa'],
  ['OR', times(3, 'GN COURSE(CODE,=,C5|ROOM,=,bb)'), 'C3bb|C5aa|GB'],
  ['within a parent', `GU ${C1}; ${times(3, 'GNP STUDENT')}; GN COURSE`, 'C1aa|S1y1|S2y2|GE|C3bb'],
  ['all within a parent', `GU ${C1} ${S1}; ${times(3, 'GNP')}`, 'S1y1|M1xx|M2xx|GE'],
  ['a type that is behind', `GU ${C1}; GNP STUDENT; GNP TEACHER; GNP TEACHER*F`, 'C1aa|S1y1|GE|Tann'],
  ['no parentage', `GNP; GU COURSE(CODE,=,C2); GNP; GU ${C1}; GNP COURSE`, 'GP|GE|GP|C1aa|GP'],
  ['a path call', `GU COURSE*D(CODE,=,C1) STUDENT*D MARK`, 'C1aaS1y1M1xx'],
  ['the last twin', `GU ${C1} STUDENT*L`, 'S2y2'],
  ['parentage by P', `GU COURSE*P(CODE,=,C1) ${S1}; GNP STUDENT`, 'S1y1|S2y2'],
  ['staying by U and V', `GU ${C3} STUDENT; GN COURSE*U STUDENT; GU ${C1}; GN COURSE*V- MARK`, 'S1y2|GE|C1aa|M1xx'],
  ['a concatenated key', 'GU MARK*C(C1S1M2)', 'M2xx'],
  [
    'wrong arguments',
    'GU NOTHING; GU STUDENT COURSE; GU COURSE(NONE,=,C1); GU COURSE(CODE,??,C1); WHAT',
    'AC|AC|AK|AJ|AD',
  ],
  ['a view of some segments', `${times(3, 'GN @VIEW')}; GU @VIEW STUDENT`, 'C1aa|Tann|GA|C3bb|AC'],
  ['a view that only gets', 'GHU @VIEW; REPL @VIEW; DLET @VIEW; ISRT @VIEW COURSE', 'C1aa|AM|AM|AM', UNCHANGED],
  ['a position for each PCB', `GU ${C3}; GN @VIEW COURSE; GN COURSE`, 'C3bb|C1aa|C5aa'],
  ['a new root', 'ISRT <C2cc COURSE; GN COURSE', 'C3bb', schoolWith('C3', 'C2cc C3')],
  ["the mainframe's order of keys", 'ISRT <CZcc COURSE', '', schoolWith('C1', 'CZcc C1')],
  ['a key that is there', `ISRT <C3cc COURSE; ISRT <S1zz ${C1} STUDENT`, 'II|II', UNCHANGED],
  ['a missing parent', 'ISRT <S1zz COURSE(CODE,=,C2) STUDENT', 'GE', UNCHANGED],
  ['a parent by position', `GU ${C3}; ISRT <S0zz STUDENT`, 'C3bb', schoolWith('C3bb', 'C3bb S0zz')],
  ['twins with one key', `ISRT <M1yy ${C1} ${S1} MARK`, '', schoolWith('M1xx', 'M1xx M1yy')],
  ['the rule FIRST, and L', `ISRT <Tbob ${C1} TEACHER; ISRT <Tcat TEACHER*L`, '', schoolWith('Tann', 'Tbob Tann Tcat')],
  ['a new path', 'ISRT <C4ddS7y7 COURSE*D STUDENT', '', schoolWith('C5', 'C4dd S7y7 C5')],
  ['a qualified insert', `ISRT <C2cc ${C1}; ISRT`, 'AJ|AH', UNCHANGED],
  ['REPL', `GHU ${C3}; REPL <C3zz`, 'C3bb', schoolWith('C3bb', 'C3zz')],
  ['no hold', `GU ${C3}; REPL <C3zz; DLET; GHN; GN; DLET`, 'C3bb|DJ|DJ|S1y2|GA|C5aa|DJ', UNCHANGED],
  ['a changed key', `GHU ${C3}; REPL <C4bb`, 'C3bb|DA', UNCHANGED],
  [
    'part of a path',
    'GHU COURSE*D(CODE,=,C3) STUDENT; REPL <C3zzS1zz COURSE*N',
    'C3bbS1y2',
    schoolWith('S1y2', 'S1zz'),
  ],
  ['DLET', `GU ${C1}; GHNP STUDENT; DLET; GNP STUDENT`, 'C1aa|S1y1|S2y2', schoolWith('S1y1 M1xx M2xx', '')],
  ['CHKP', `GHU ${C3}; DLET; CHKP @IO; GHN COURSE; DLET; ROLB @IO`, 'C3bb|C1aa', schoolWith('C3bb S1y2', '')],
  ['ROLL', `GHU ${C3}; REPL <C3zz; ISRT <C2cc COURSE; ROLL @IO`, 'C3bb|U0778', UNCHANGED],
  ['XRST and SYNC', 'XRST @IO; ISRT <C6cc COURSE; SYNC @IO; ROLL @IO', 'U0778', schoolWith('C5aa', 'C5aa C6cc')],
  ['reading GSAM', `${times(3, 'GN @IN')}; ISRT @IN`, 'line|more|GB|AM'],
  ['writing GSAM', 'OPEN @OUT; ISRT @OUT <first; ISRT @OUT <next; CLSE @OUT', '', { left: { LINESOUT: 'firs next' } }],
  [
    'a GSAM record by its address',
    "CALL 'CBLTDLI' USING 'GN  ' IN-PCB IO-AREA RSA; GN @IN; CALL 'CBLTDLI' USING 'GU  ' IN-PCB IO-AREA RSA; PERFORM SHOW-AREA",
    'more|line',
  ],
  [
    'messages',
    'PERFORM TAKE; PERFORM REPLY; GN @IO; PERFORM TAKE 2 TIMES',
    'ask|QD|again|QC',
    { left: { IMSOUT: 'ask' } },
  ],
  ['a reply that is backed out', 'PERFORM TAKE; PERFORM REPLY; ROLL @IO', 'ask|U0778', { left: { IMSOUT: '' } }],
  [
    'another destination',
    "PERFORM TAKE; CHNG @ALT <PRT1; CALL 'CBLTDLI' USING 'ISRT' ALT-PCB MESSAGE-AREA; CALL 'CBLTDLI' USING 'PURG' ALT-PCB",
    'ask',
    { left: { PRINTER: 'PRT1    ask' } },
  ],
  ['a count of operands', "CALL 'CBLTDLI' USING PARM-COUNT 'GN  ' DB-PCB IO-AREA RSA; GN", 'Tann'],
  [
    'AIBTDLI',
    `CALL 'AIBTDLI' USING 'GU  ' AIB IO-AREA ${argument(C3)}; CALL 'AIBTDLI' USING 'GNP ' AIB IO-AREA 'TEACHER  ' DISPLAY IO-AREA(1:4) ' ' AIB-RETURN(2)`,
    'C3bb 2304',
  ],
  ['a call that is not modelled', 'GN; STAT', 'C1aa|?ims-call'],
  ['a command code that is not modelled', 'GU COURSE*R1', '?ims-call'],
  ['an injected status', 'GN; GN', 'C1aa|AO', { fault: { operation: 4, status: faultOfStatus('AO') } }],
];

test('each call of DL/I gives the segment, the status and the position that IMS gives', async () => {
  const rows = ROWS.map(([what, text, ...rest]): CallRow => [what, calls(text), ...rest]);
  await expectCalls(PARTS, rows, {
    inputs: { SCHOOL: SCHOOL.split(' ').map(segmentOf), LINESIN: ['line', 'more'], IMSIN: ['ask', 'again'] },
    ims: definitionsOf('SCHOOLP', SCHOOL_DBD, GSAM, PSB),
    spell: dataOf,
  });
});
