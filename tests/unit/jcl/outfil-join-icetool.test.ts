// Expected values follow IBM's "z/OS DFSORT Application Programming Guide" as it is remembered, and no run of DFSORT.
import { describe, expect, test } from 'vitest';
import { sqlStatementsIn } from '../../../jcl/sql-step.js';
import { type JobSetting, jobModelOf, runJob } from '../../support/run-job.js';

const inStream = (dd: string, text: string): string => `//${dd} DD *\n${text.replace(/^/gm, '| ')}`;
const given = (dd: string, format: string): string => `//${dd} DD DSN=${dd},DISP=SHR,${format}`;
const made = (...dds: string[]): string[] => dds.map((dd) => `//${dd} DD DSN=${dd},DISP=(,CATLG)`);
const step = (program: string, ...dds: string[]): string => [`//RUN EXEC PGM=${program}`, ...dds].join('\n');

const SALES = ['A105', 'A207', 'B110', 'C101', 'C202'];

function outfil(operands: string, records = SALES, setting: JobSetting = {}, format = 'LRECL=4') {
  const control = inStream('SYSIN', `OPTION COPY\nOUTFIL ${operands}`);
  const outputs = made(...(operands.includes('(X,Y)') ? ['X', 'Y'] : ['SORTOUT']));
  return runJob(step('SORT', given('SORTIN', format), ...outputs, control), { SORTIN: records }, setting);
}

describe('OUTFIL', () => {
  test.each([
    ['STARTREC=2,ENDREC=4', 'A207|B110|C101'],
    ["STARTREC=2,OMIT=(1,1,CH,EQ,C'B'),ACCEPT=2", 'A207|C101'],
    ['SAMPLE=(3,2)', 'A105|A207|C101|C202'],
    ['ENDREC=1,REPEAT=2,BUILD=(1,1,SEQNUM,1,ZD)', 'A1|A2'],
    ["ENDREC=1,BUILD=(1,2,2/,C'>',3,2)", 'A1 |   |>05'],
    ["ENDREC=2,HEADER1=('TOP'),TRAILER1=('END')", '1TOP |1A105| A207|1END '],
    ["ENDREC=1,HEADER1=('H'),HEADER2=('P'),TRAILER1=('T'),\nBLKCCH2,BLKCCT1", '1H   | P   | A105| T   '],
    ['REMOVECC,NODETAIL,BUILD=(20X),\nTRAILER1=(COUNT,TOT=(3,2,ZD,M11,LENGTH=3),X,1,2)', '       5025 C2      '],
    [
      'REMOVECC,NODETAIL,TRAILER1=(MIN=(3,2,ZD,M11),\nMAX=(3,2,ZD,M11),/,AVG=(3,2,ZD,M11),COUNT+2=(M11,LENGTH=2))',
      '0110|0507',
    ],
    ['REMOVECC,NODETAIL,BUILD=(19X),HEADER1=(DATE=(4MD-),12:TIME)', '2024-02-29 23:59:58'],
    ['REMOVECC,LINES=3,ENDREC=3,HEADER2=(1,2,PAGE=(EDIT=(TT)))', 'A101|A105|A207|B102|B110'],
    [
      "REMOVECC,NODETAIL,SECTIONS=(1,1,HEADER3=('>',1,2),\nTRAILER3=(TOT=(3,2,ZD,EDIT=(TT)),SUBCOUNT=(EDIT=(TT))))",
      '>A1 |1202|>B1 |1003|>C1 |0305',
    ],
    [
      "REMOVECC,NODETAIL,ENDREC=3,SECTIONS=(1,1,TRAILER3=('=',1,1),\n2,1,TRAILER3=('-',1,2))",
      '-A1 |-A2 |=A  |-B1 |=B  ',
    ],
    ['ENDREC=3,SECTIONS=(1,1,SKIP=P)', '1A105| A207|1B110'],
  ])('%j', async (operands, expected) => {
    const { left, doubt } = await outfil(operands, SALES, { whole: true });
    expect([left.SORTOUT?.join('|'), doubt]).toEqual([expected, undefined]);
  });

  test.each([
    ['SPLIT', 'A105,B110,C202 A207,C101'],
    ['SPLITBY=2', 'A105,A207,C202 B110,C101'],
    ['SPLIT1R=2', 'A105,A207 B110,C101,C202'],
  ])('%s shares the records out', async (operand, expected) => {
    const { left } = await outfil(`FNAMES=(X,Y),${operand}`);
    expect(`${left.X} ${left.Y}`).toBe(expected);
  });

  test('a report of no records has its header and its trailer, and NULLOFL gives the code', async () => {
    const { left, codes } = await outfil("REMOVECC,NULLOFL=RC4,HEADER1=('H'),TRAILER1=(COUNT=(EDIT=(TT)))", []);
    expect([left.SORTOUT, codes]).toEqual([['H   ', '00  '], [4]]);
  });

  test('VTOF fills short records, and FTOV with VLTRIM trims them', async () => {
    const fixed = await outfil("VTOF,BUILD=(5,3),VLFILL=C'*'", ['A', 'BCDE'], {}, 'RECFM=VB,LRECL=8');
    expect(fixed.left.SORTOUT).toEqual(['A**', 'BCD']);
    expect((await outfil("FTOV,VLTRIM=C' '", ['AB  ', '    '])).left.SORTOUT).toEqual(['AB', ' ']);
  });

  test.each(["HEADER1=('A',2/,'B')", "TRAILER2=('P')", 'SECTIONS=(1,1,SKIP=2L)'])(
    'under %s, a port of the whole job is not held to the spacing',
    async (operands) => {
      expect((await outfil(operands, SALES, { whole: true })).doubt).toBe('sort-report-spacing');
      expect((await outfil(operands)).doubt).toBeUndefined();
    },
  );
});

describe('JOINKEYS', () => {
  const KEYS = 'JOINKEYS FILE=F1,FIELDS=(1,1,A)\nJOINKEYS FILE=F2,FIELDS=(2,1,A)';
  const REFORMAT = "REFORMAT FIELDS=(F1:1,2,F2:1,1,?),FILL=C'.'";
  const body = (control: string, ...more: string[]): string =>
    step(
      'SORT',
      given('SORTJNF1', 'LRECL=2'),
      given('SORTJNF2', 'LRECL=3'),
      ...made('SORTOUT'),
      inStream('SYSIN', control),
      ...more,
    );
  const FILES = { SORTJNF1: ['B1', '71', 'A1', 'B2'], SORTJNF2: ['xB ', 'yC ', 'zB ', 'w7 '] };

  test.each([
    [REFORMAT, 'B1xB B1zB B2xB B2zB 71wB'],
    [`JOIN UNPAIRED,F1\n${REFORMAT}`, 'A1.1 B1xB B1zB B2xB B2zB 71wB'],
    [`JOIN UNPAIRED,ONLY\n${REFORMAT}`, 'A1.1 ..y2'],
    ['JOIN UNPAIRED,F1,ONLY', 'A1'],
    ['JOIN UNPAIRED,F2,ONLY', 'yC '],
    [`JOIN UNPAIRED,F1,F2\n${REFORMAT}\nOMIT COND=(4,1,CH,EQ,C'B')\nOUTREC BUILD=(4,1)`, '1 2'],
  ])('%j, in EBCDIC order', async (control, expected) => {
    const { left } = await runJob(body(`${KEYS}\n${control}\nOPTION COPY`), FILES);
    expect(left.SORTOUT?.join(' ')).toBe(expected);
  });

  test('JNF1CNTL works on its file before the join', async () => {
    const control = inStream('JNF1CNTL', "OMIT COND=(1,1,CH,EQ,C'7')\nINREC OVERLAY=(2:C'9')\nSUM FIELDS=NONE");
    const { left } = await runJob(body(`${KEYS}\n${REFORMAT}\nSORT FIELDS=(3,1,CH,D)`, control), FILES);
    expect(left.SORTOUT).toEqual(['B9zB', 'B9xB']);
  });

  test('a file that is said to be SORTED and is not stops the step, or under NOSEQCK is in doubt', async () => {
    const sorted = (words: string) => runJob(body(`${KEYS},${words}\n${REFORMAT}\nOPTION COPY`), FILES);
    expect(await sorted('SORTED')).toMatchObject({ codes: [16], doubt: undefined });
    expect(await sorted('SORTED,NOSEQCK')).toMatchObject({ doubt: 'join-unsorted' });
  });

  test('the search is told that the keys of both files share their values, and which file is sorted', () => {
    const { files } = jobModelOf(body(`${KEYS},SORTED\n${REFORMAT}\nOPTION COPY`));
    const linkAt = (file: number, at: number) =>
      files[file]?.layouts[0]?.fields.find(({ offset }) => offset === at)?.link;
    expect(linkAt(0, 0)).toBe(linkAt(1, 1));
    expect(linkAt(0, 0)).not.toBe(linkAt(1, 0));
    expect(files.map(({ sorted_by, max_length }) => `${sorted_by.length} ${max_length}`)).toEqual([
      '0 2',
      '1 3',
      '0 4',
    ]);
  });

  test.each([
    [`${KEYS}\nOPTION COPY`, 'needs a REFORMAT'],
    [`${KEYS}\nREFORMAT FIELDS=(F1:1,4,F2:5)\nOPTION COPY`, 'a position with no length in REFORMAT is not supported'],
    [`${KEYS.replace('(2,1,A)', '(2,2,A)')}\n${REFORMAT}\nOPTION COPY`, 'the keys of F1 and F2 differ'],
    [`${KEYS}\n${REFORMAT}\nSORT FIELDS=(5,1,CH,A)`, 'the records that REFORMAT builds have 4'],
    [`${REFORMAT}\nOPTION COPY`, 'exactly one JOINKEYS for F1'],
  ])('%j is refused in words', (control, words) => {
    expect(() => jobModelOf(body(control))).toThrow(words);
  });
});

describe('ICETOOL', () => {
  const RECORDS = ['C1 ', 'A12', 'B1 ', 'C2x', 'C 3', 'A2 '];
  const body = (toolin: string, ...more: string[]): string =>
    step('ICETOOL', given('IN', 'LRECL=3'), ...made('OUT', 'REST'), inStream('TOOLIN', toolin), ...more);
  const tool = (toolin: string, ...more: string[]) => runJob(body(toolin, ...more), { IN: RECORDS });

  test.each([
    ['SELECT', 'ALLDUPS', 'A12|A2 |C1 |C2x|C 3'],
    ['SELECT', 'NODUPS', 'B1 '],
    ['SELECT', 'FIRST', 'A12|B1 |C1 '],
    ['SELECT', 'LAST', 'A2 |B1 |C 3'],
    ['SELECT', 'FIRSTDUP(2)', 'A12|A2 |C1 |C2x'],
    ['SELECT', 'LASTDUP', 'A2 |C 3'],
    ['SELECT', 'HIGHER(2)', 'C1 |C2x|C 3'],
    ['SELECT', 'EQUAL(2)', 'A12|A2 '],
    ['SPLICE', 'WITH(3,1)', 'A1 |C13'],
    ['SPLICE', 'WITH(3,1) WITHALL KEEPNODUPS', 'A1 |B1 |C1x|C13'],
    ['SPLICE', 'WITH(2,1) WITH(3,1) WITHANY', 'A22|C23'],
    ['SPLICE', 'WITH(3,1) WITH(2,1) WITHEACH KEEPBASE', 'A12|A1 |C1 |C x'],
  ])('%s with %s', async (operator, operands, expected) => {
    const { left } = await tool(`${operator} FROM(IN) TO(OUT) - a remark\n ON(1,1,CH) ${operands}`);
    expect(left.OUT?.join('|')).toBe(expected);
  });

  test('SELECT sorts further by its USING, and an OUTFIL may shape what it discards', async () => {
    const using = inStream('CTL1CNTL', 'SORT FIELDS=(1,1,CH,A,2,1,CH,D)\nOUTFIL FNAMES=REST,BUILD=(1,2)');
    const { left } = await tool('SELECT FROM(IN) TO(OUT) DISCARD(REST) ON(1,1,CH) FIRST USING(CTL1)', using);
    expect([left.OUT, left.REST]).toEqual([
      ['A2 ', 'B1 ', 'C2x'],
      ['A1', 'C1', 'C '],
    ]);
  });

  test('operators add to a MOD dataset and read it in one step', async () => {
    const toolin =
      'COPY FROM(IN) TO(T1) USING(ONLY)\nSUBSET FROM(IN) TO(T1) KEEP INPUT RRN(2) LAST\nSORT FROM(T1) TO(OUT,REST) USING(DOWN)';
    const dds = [inStream('ONLYCNTL', "INCLUDE COND=(1,1,CH,EQ,C'B')"), inStream('DOWNCNTL', 'SORT FIELDS=(1,2,CH,D)')];
    const { left, roles } = await tool(toolin, '//T1 DD DSN=&&T1,DISP=(MOD,PASS)', ...dds);
    expect([left.OUT, left.REST, roles['&&T1']]).toEqual([['B1 ', 'A2 ', 'A12'], left.OUT, 'temporary']);
  });

  test.each([
    ['COUNT FROM(IN) EMPTY', 0, 6],
    ['COUNT FROM(IN) NOTEMPTY', 12, 0],
    ['COUNT FROM(IN) HIGHER(5) RC4', 4, 6],
    ['COUNT FROM(IN) SUB(2) EQUAL(4) RC8', 8, 6],
    ['MODE CONTINUE\nCOUNT FROM(IN) LOWER(7)', 12, 6],
    ['VERIFY FROM(IN) ON(2,1,ZD)', 12, 0],
    ['STATS FROM(IN) ON(2,1,ZD)', 0, 6],
  ])('%j gives %i, and a COPY after it writes %i records', async (toolin, code, count) => {
    const { codes, left } = await tool(`${toolin}\nCOPY FROM(IN) TO(OUT)`);
    expect([codes, left.OUT?.length]).toEqual([[code], count]);
  });

  test('COUNT writes its count', async () => {
    expect((await tool("COUNT FROM(IN) WRITE(OUT) TEXT('N (ALL) ') DIGITS(3)")).left.OUT).toEqual(['N (ALL) 006']);
  });

  test.each([
    ['DISPLAY FROM(IN) LIST(OUT) ON(1,1,CH)', 'the operator DISPLAY is not supported'],
    ['COPY FROM(IN) TO(OUT) LOCALE(FR)', 'LOCALE in COPY is not supported'],
    ['SORT FROM(IN) TO(OUT) USING(NONE)', 'USING names NONECNTL'],
    ['SELECT FROM(IN) TO(OUT) FIRST', 'SELECT has no ON'],
  ])('%j is refused in words', (toolin, words) => {
    expect(() => jobModelOf(body(toolin))).toThrow(words);
  });
});

test("DSNTEP2's statements end at their terminator, and run on from column 72", () => {
  const cards = [
    '* A remark; no statement',
    "DELETE FROM T WHERE A = ';  --' -- so; it goes",
    `${'; UPDATE T SE'.padStart(72)}00000030`,
    'T A = 1;',
    '--#SET TERMINATOR #',
    'COMMIT# SELECT 1',
  ];
  expect(sqlStatementsIn(cards)).toEqual([
    "DELETE FROM T WHERE A = ';  --'",
    'UPDATE T SET A = 1',
    'COMMIT',
    'SELECT 1',
  ]);
});
