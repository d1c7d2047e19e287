// Each test names the topic of IBM's "z/OS DFSORT Application Programming Guide" (SC23-6878) or "DFSORT: Getting Started"
// (SC23-6880) that gives its values, or the rule from which they follow. Text and zoned digits are ASCII here.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteCodes, CodeTables } from '../../../jcl/bytes/byte-kinds.js';
import { describerOf } from '../../../jcl/bytes/describe-bytes.js';
import { readControlCards, readSymbols } from '../../../jcl/sort/control-cards.js';
import { runSort } from '../../../jcl/sort/run-sort.js';
import { parseSort } from '../../../jcl/sort/sort-plan.js';

interface Setting {
  readonly symbols?: string[];
  readonly variable?: boolean;
  readonly collation?: 'ascii' | 'ebcdic';
}

function run(control: string, inputs: string[][], { symbols = [], variable, collation = 'ascii' }: Setting = {}) {
  const plan = parseSort(
    readControlCards(control.split('\n').map((card) => (card.startsWith('*') ? card : ` ${card}`))),
    readSymbols(symbols),
  );
  const records = inputs.map((input) => input.map((text) => describerOf([])(Buffer.from(text, 'latin1'))));
  const codes = new ByteCodes(new CodeTables({ platform: 'zos', sign: 'ebcdic', collation }));
  const context = {
    codes,
    reversesTies: false,
    whole: false,
    isCodeUsed: false,
    clock: '2024-02-29T23:59:58',
    note: () => {},
  };
  const { outputs, ...result } = runSort(plan, records, variable ? undefined : inputs[0]?.[0]?.length, context);
  const texts = [...outputs].map(([dd, own]) => [dd, own.map(({ bytes }) => bytes.toString('latin1'))] as const);
  return { ...result, outputs: Object.fromEntries(texts) };
}

const sort = (control: string, input: string[], setting?: Setting) => run(control, [input], setting).outputs.SORTOUT;
const hex = (digits: string): string => Buffer.from(digits, 'hex').toString('latin1');

test.each([
  ['ZD', ['24P', '00J', '001', '24G', '248']],
  ['PD', ['247d', '001d', '001f', '247c', '248c'].map(hex)],
  ['FI', ['ff09', 'ffff', '0001', '00f7', '0100'].map(hex)],
  ['BI', ['0001', '00f7', '0100', 'ff09', 'ffff'].map(hex)],
  ['CH', ['AB7', 'AC1', 'B  ', 'B00', 'ZZZ']],
])('"DFSORT data formats": %s keys go by their values, among them -247 and +247', (format, ascending) => {
  const shuffled = [3, 0, 4, 2, 1].map((at) => ascending[at] ?? '');
  const field = `1,${ascending[0]?.length}`;
  expect(sort(`SORT FIELDS=(${field},${format},A)`, shuffled)).toEqual(ascending);
  expect(sort(`SORT FIELDS=(${field},D),FORMAT=${format}`, shuffled)).toEqual(ascending.toReversed());
});

test('"DFSORT data formats": the signs F, E, C, A, 8, 6, 4, 2 and 0 are positive, and the others negative', () => {
  const all = [...'0123456789abcdef'].map((sign) => hex(`1${sign}`));
  expect(sort('SORT FIELDS=COPY\nINCLUDE COND=(1,1,PD,GT,0)', all)).toEqual(
    [...'02468acef'].map((sign) => hex(`1${sign}`)),
  );
});

test('"DFSORT data formats": CH goes by EBCDIC codes, A being C1 and 7 being F7, if the collation is ebcdic', () => {
  expect(sort('SORT FIELDS=(1,1,CH,A)', ['7', 'A'], { collation: 'ebcdic' })).toEqual(['A', '7']);
  expect(sort('SORT FIELDS=(1,1,CH,A)', ['A', '7'])).toEqual(['7', 'A']);
});

test('"SORT/MERGE statement notes": -0 comes before +0 under SZERO, and equals it under NOSZERO', () => {
  expect(sort('SORT FIELDS=(1,1,ZD,A)', ['{', '}'])).toEqual(['}', '{']);
  expect(sort('SORT FIELDS=(1,1,ZD,A)\nOPTION NOSZERO', ['{', '}'])).toEqual(['{', '}']);
});

test('"SUM statement notes": 231 and 306 make 53G under NZDPRINT, and 23A and 306 make 537 under ZDPRINT', () => {
  const control = 'SORT FIELDS=(1,1,CH,A)\nSUM FIELDS=(2,3,ZD)\nOPTION';
  expect(sort(`${control} NZDPRINT`, ['K231', 'K306'])).toEqual(['K53G']);
  // A value that is not summed keeps its sign.
  expect(sort(`${control} ZDPRINT`, ['K23A', 'K306', 'L23A'])).toEqual(['K537', 'L23A']);
});

test('"SUM statement notes": adding the zoned value 3.5 abends, and a total that would overflow is not made', () => {
  const control = 'SORT FIELDS=(1,1,CH,A)\nSUM FIELDS=(2,3,ZD)';
  expect(run(control, [['K3.5', 'K001']]).abends).toBe(true);
  expect(run(control, [['K900', 'K100', 'K001']])).toEqual({
    code: 0,
    abends: false,
    outputs: { SORTOUT: ['K900', 'K101'] },
  });
  expect(run(`${control}\nOPTION OVFLO=RC4`, [['K900', 'K100']]).code).toBe(4);
});

test('"SUM control statement": the first of equal records is kept, and BI, FI and PD fields are added', () => {
  expect(sort('SORT FIELDS=(1,1,CH,A),EQUALS\nSUM FIELDS=NONE', ['Bx', 'Ay', 'Bz', 'Aw'])).toEqual(['Ay', 'Bx']);
  const records = [`K${hex('00ff fffe 247d'.replaceAll(' ', ''))}1`, `K${hex('00010001250c')}2`];
  expect(sort('SORT FIELDS=(1,1,CH,A)\nSUM FIELDS=(2,2,BI,4,2,FI,6,2,PD)', records)).toEqual([
    `K${hex('0100ffff003c')}1`,
  ]);
});

test('"OUTREC method" and "INREC method" give the same 23 bytes: positions 10-12, 20-27, 33-43 and 5', () => {
  const record = (flag: string, key: string, amount: string): string =>
    `....${flag}....\0\0\x01.......${key}.....named${hex(amount)}zz`.padEnd(80, '.');
  const input = [
    record('M', 'KEY-TWO ', '00000002'),
    record('L', 'KEY-ONE ', '00000009'),
    record('N', 'KEY-ONE ', '00000001'),
    record('Z', 'KEY-TWO ', '00000003'),
  ];
  const wanted = [`\0\0\x01KEY-ONE named${hex('00000001')}zzN`, `\0\0\x01KEY-TWO named${hex('00000005')}zzM`];
  const [include, fields] = ["INCLUDE COND=(5,1,GE,C'M'),FORMAT=CH", 'FIELDS=(10,3,20,8,33,11,5,1)'];
  expect(sort(`${include}\nOUTREC ${fields}\nSORT FIELDS=(20,8,CH,A,10,3,FI,A)\nSUM FIELDS=(38,4,BI)`, input)).toEqual(
    wanted,
  );
  expect(sort(`${include}\nINREC ${fields}\nSORT FIELDS=(4,8,CH,A,1,3,FI,A)\nSUM FIELDS=(17,4,BI)`, input)).toEqual(
    wanted,
  );
});

test('"Sort with OMIT, SUM, OUTREC, DYNALLOC and ZDPRINT" gives records of 22 bytes', () => {
  const control = `OMIT COND=(5,1,CH,EQ,C'M')
    SORT FIELDS=(20,8,CH,A,10,3,FI,D)
    SUM FIELDS=(16,4,ZD)
    OPTION DYNALLOC,ZDPRINT
    OUTREC FIELDS=(10,3,20,8,16,4,2Z,5,1,C' SUM')`;
  const input = [
    '....A....aaa...001ASAME-KEY',
    '....M....aaa...0500SAME-KEY',
    '....B....aaa...002BSAME-KEY',
    '....C....bbb...0007SAME-KEY',
  ];
  expect(sort(control, input)).toEqual(['bbbSAME-KEY0007\0\0C SUM', 'aaaSAME-KEY0033\0\0A SUM']);
});

test('"INCLUDE control statement", example 4: a short record is taken under VLSCMP, left under VLSHRT, and else fatal', () => {
  const control = "INCLUDE COND=(7,2,CH,EQ,C'T1',OR,\n  (1,2,BI,GE,X'001A',AND,20,2,CH,EQ,25,2,CH))\nOPTION COPY";
  const [short, equal, unequal] = ['..T1..', `..T2${'.'.repeat(11)}AB...AB`, `..T2${'.'.repeat(11)}AB...CD`];
  const input = [short, equal, unequal];
  expect(sort(`${control},VLSCMP`, input, { variable: true })).toEqual([short, equal]);
  expect(sort(`${control},VLSHRT`, input, { variable: true })).toEqual([equal]);
  expect(run(control, [input], { variable: true }).code).toBe(16);
});

test('"INCLUDE control statement": AND binds before OR, a string is padded or cut to its field, and there are SS and NUM', () => {
  const copy = (condition: string, input: string[]) => sort(`OPTION COPY\nINCLUDE COND=(${condition})`, input);
  expect(copy("1,1,CH,EQ,C'A',OR,1,1,CH,EQ,C'B',AND,2,1,ZD,GT,5", ['A1', 'B1', 'B6', 'C6'])).toEqual(['A1', 'B6']);
  expect(copy("1,3,CH,EQ,C'A',OR,1,3,CH,EQ,C'BCDE'", ['A  ', 'AA ', 'BCD'])).toEqual(['A  ', 'BCD']);
  expect(copy("1,2,SS,EQ,C'AB,CD'", ['AB', 'BC', 'CD'])).toEqual(['AB', 'CD']);
  expect(copy('1,2,ZD,EQ,NUM', ['1J', ' 1', 'J1'])).toEqual(['1J']);
  expect(copy("1,1,CH,NE,X'40'", [' ', '@'])).toEqual(['@']);
});

test('"Editing numeric fields": the four regions of its table, under M4 and two patterns', () => {
  const control =
    'OPTION COPY\nOUTREC FIELDS=(1,6,PD,M4,X,\n 7,7,PD,EDIT=(SI,III,III,IIT.TTT),SIGNS=(,-),X,\n 14,5,PD,EDIT=(TT-TT-TTTT))';
  const input = [
    '01524900810c0000000020000c005122003c',
    '00065781053d0721500532006c011292003c',
    '00000000000c0000982630735d002152004c',
    '00000003562d0003826254999d012032003c',
  ];
  expect(sort(control, input.map(hex))).toEqual([
    ' +15,249,008.10             20.000 05-12-2003',
    '    -657,810.53    721,500,532.006 11-29-2003',
    '          +0.00       -982,630.735 02-15-2004',
    '         -35.62     -3,826,254.999 12-03-2003',
  ]);
});

test('"Converting numeric fields to different formats": four bytes of BI make ten readable digits, or as many as LENGTH says', () => {
  expect(
    sort('OPTION COPY\nOUTREC BUILD=(1,4,BI,TO=ZD,X,1,4,BI,TO=ZD,LENGTH=6,1,4,BI,TO=PD)', [hex('000000f7')]),
  ).toEqual([`0000000247 000247${hex('00000000247c')}`]);
});

test('"OUTREC control statement": columns, OVERLAY, SEQNUM and IFTHEN', () => {
  expect(sort("OPTION COPY\nOUTREC BUILD=(3:2,1,2C'-',8:SEQNUM,2,ZD,START=5,INCR=5)", ['ab', 'cd'])).toEqual([
    '  b--  05',
    '  d--  10',
  ]);
  expect(sort("OPTION COPY\nINREC OVERLAY=(2:C'!',5:1,2)", ['abc'])).toEqual(['a!c a!']);
  const clauses = "IFTHEN=(WHEN=(1,1,CH,EQ,C'H'),BUILD=(C'HEAD')),\n IFTHEN=(WHEN=NONE,OVERLAY=(1:C'D'))";
  expect(sort(`OPTION COPY\nOUTREC ${clauses}`, ['H1', 'X2'])).toEqual(['HEAD', 'D2  ']);
  expect(sort("OPTION COPY\nOUTREC BUILD=(1,4,C'>',6)", ['ab', 'cdef'], { variable: true })).toEqual(['>b', '>def']);
});

test('"MERGE control statement": sorted inputs are interleaved, and one out of order gives code 16', () => {
  const control = 'MERGE FIELDS=(1,1,CH,A),EQUALS';
  expect(
    run(control, [
      ['A1', 'C1'],
      ['A2', 'B2'],
    ]).outputs.SORTOUT,
  ).toEqual(['A1', 'A2', 'B2', 'C1']);
  expect(run(control, [['C1', 'A1'], []]).code).toBe(16);
});

test('"OPTION control statement": COPY keeps the order, SKIPREC comes before INCLUDE and STOPAFT after it', () => {
  expect(sort("OPTION COPY,SKIPREC=1,STOPAFT=2\nOMIT COND=(1,1,CH,EQ,C'X')", [...'DXCBA'])).toEqual(['C', 'B']);
});

test('"OUTFIL control statements": each output takes its own records, and SAVE the rest', () => {
  const control = "OPTION COPY\nOUTFIL FNAMES=REST,SAVE\nOUTFIL FILES=1,INCLUDE=(1,1,CH,EQ,C'A'),BUILD=(2,1)";
  expect(run(control, [['A1', 'B2', 'A3']]).outputs).toMatchObject({ SORTOF1: ['1', '3'], REST: ['B2'] });
});

test('"Using symbols for fields and constants": * follows the field before, = repeats, and a symbol is a column too', () => {
  const symbols = [
    '* A comment',
    'Kind,1,1,CH   a remark',
    'SKIP,1',
    'First,*,2,ZD',
    'Second,*,=,=',
    "Wanted,'K'",
    'Least,+5',
  ];
  const control =
    '* A comment\nINCLUDE COND=(Kind,EQ,Wanted,AND,First,GE,Least)  a remark\nSORT FIELDS=(Second,D)\nOUTREC BUILD=(Kind,First:Second,First,M10)';
  expect(sort(control, ['K.0501', 'L.0902', 'K.0403', 'K.0704'], { symbols })).toEqual(['K 04 7', 'K 01 5']);
});

test.each([
  ['MODS E15=(EXIT,4096)', 'the statement MODS is not supported'],
  ['SORT FIELDS=(1,2,Y2T,A)', 'the format Y2T is not supported'],
  ['OPTION COPY\nOUTREC BUILD=(1,2,TRAN=LTOU)', 'TRAN=LTOU in a reformatted record is not supported'],
  ['OPTION COPY\nOUTFIL IFTRAIL=(HD=YES)', 'IFTRAIL in OUTFIL is not supported'],
  ['OPTION COPY\nOUTFIL HEADER1=(YDDD=(D4/))', 'YDDD=(D4/) in a reformatted record is not supported'],
  ['OPTION COPY\nOUTFIL STARTREC=X', 'STARTREC takes a whole number'],
  ['OPTION COPY,CHALT', 'the option CHALT is not supported'],
  ['SORT FIELDS=(NAME,A)', 'NAME stands where a field belongs'],
  ['SORT FIELDS=(1,4,ZD,A)\nSUM FIELDS=(3,4,ZD)', 'overlaps a key'],
  ["OPTION COPY\nOMIT COND=(1,2,PD,EQ,C'A')", 'cannot be compared'],
  ['INCLUDE COND=ALL', 'no SORT, MERGE or OPTION COPY'],
])('%j is refused in words', (control, words) => {
  expect(() => sort(control, [])).toThrow(words);
});

test('any records come out in the order of their keys, equal ones as they came, and SUM loses nothing', () => {
  const row = fc.tuple(fc.constantFrom('A', 'B', 'C'), fc.integer({ min: -99, max: 99 }));
  const spelt = (value: number): string => hex(`${String(Math.abs(value)).padStart(5, '0')}${value < 0 ? 'd' : 'c'}`);
  const property = fc.property(fc.array(row, { minLength: 1 }), (rows) => {
    const input = rows.map(([key, value], at) => `${key}${spelt(value)}${at % 10}`);
    const order = [...rows.entries()].sort(([, a], [, b]) => b[0].localeCompare(a[0]) || a[1] - b[1]);
    expect(sort('SORT FIELDS=(1,1,CH,D,2,3,PD,A)', input)).toEqual(order.map(([at]) => input[at]));
    const totals = [...new Set(rows.map(([key]) => key))]
      .sort()
      .map((key) => key + spelt(rows.reduce((sum, [own, value]) => sum + (own === key ? value : 0), 0)));
    expect(sort('SORT FIELDS=(1,1,CH,A)\nSUM FIELDS=(2,3,PD)\nOUTREC BUILD=(1,4)', input)).toEqual(totals);
  });
  fc.assert(property, { seed: 11, numRuns: 100 });
});
