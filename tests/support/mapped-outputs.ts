// Outputs that ports keep in other forms, each with what a comparison must say. Lockstep and its stand-alone runner are
// both held to them.
import { MappingLog } from '../../compare/mappings/mapping-log.js';
import { TrialComparer } from '../../compare/trial-comparer.js';
import type { CompareRule, FileSettings, TargetConfig } from '../../contracts/config.js';
import { withPortFacts } from '../../plan/port-facts.js';
import { DEFAULTS, modelOf } from './model-of.js';
import { type Cobol, filter } from './portfolio.js';
import { legacyRun, portRun } from './runs.js';
import { folderWith } from './sample-files.js';

export interface MappedFile {
  readonly title: string;
  readonly program: Cobol;
  readonly settings: FileSettings;
  readonly copybook?: string;
  readonly compare?: CompareRule[];
  readonly records: string[];
  /** What the port writes, and each difference as its kind and its fields. The first has none. */
  readonly outputs: readonly (readonly [written: string, ...differences: string[]])[];
}

const writing = (fields: string, more: Partial<Cobol> = {}): Cobol =>
  filter('05 A PIC X.', fields, 'WRITE OUT-REC', more);

export const PLAIN = writing('05 OUT-ID PIC X(4).\n05 FILLER PIC X.\n05 OUT-DUE PIC S9(3)V99.');
const PLAIN_RECORDS = ['A1   0012E', 'B,2  0300}'];

const NESTED = writing(`05 O-DAY PIC 9(8).\n05 O-VIP PIC X.\n05 O-STATE PIC X.\n05 O-HOME.\n10 H-CITY PIC X(3).
  05 O-ITEM OCCURS 3.\n10 I-QTY PIC 9.\n10 I-CODE PIC X.`);
const CONVERSIONS = { dates: { 'O-DAY': 'ddmmyyyy' }, values: { 'O-STATE': { OPEN: 'O', CLOSED: 'C' } } };
const nested = (day: string, vip: string, state: string, items: string): string =>
  `{"day":${day},"vip":${vip},"state":"${state}","home":{"city":null},"items":[${items}]}\n`;
const ITEMS = '{"qty":1,"code":"X"},{"qty":2}';

const TWO_LAYOUTS = filter(
  '05 A PIC X.',
  '05 H-KIND PIC X.\n05 H-DAY PIC 9(4).\n05 FILLER PIC X(2).',
  `IF A = 'H' MOVE 'H' TO H-KIND MOVE 1 TO H-DAY WRITE OUT-REC
   ELSE MOVE 'D' TO D-KIND MOVE 'ABCD' TO D-NAME MOVE 1 TO D-SUM WRITE DETAIL-REC END-IF`,
  { files: '01 DETAIL-REC.\n05 D-KIND PIC X.\n05 D-NAME PIC X(4).\n05 D-SUM PIC 99.' },
);

const VARYING: Cobol = {
  select: 'SELECT IN-FILE ASSIGN TO INFILE.\nSELECT OUT-FILE ASSIGN TO OUTFILE.',
  files: `FD IN-FILE.\n01 IN-REC PIC X.
    FD OUT-FILE RECORD VARYING FROM 2 TO 20 DEPENDING ON OUT-SIZE.\n01 OUT-REC PIC X(20).`,
  storage: '01 OUT-SIZE PIC 99.\n01 BRIEF.\n05 S-ID PIC 99.\n01 WHOLE.\n05 L-ID PIC 99.\n05 L-SUM PIC 9V9.',
  procedure: `OPEN INPUT IN-FILE OUTPUT OUT-FILE
    MOVE 2 TO OUT-SIZE MOVE BRIEF TO OUT-REC(1:OUT-SIZE) WRITE OUT-REC
    MOVE 4 TO OUT-SIZE MOVE WHOLE TO OUT-REC(1:OUT-SIZE) WRITE OUT-REC.`,
};

const COUNTED = writing('05 O-COUNT PIC 99.\n05 O-SUM PIC 9 OCCURS 0 TO 30 DEPENDING ON O-COUNT.\n05 O-END PIC X.');

const KEYED = writing('05 OUT-ID PIC X(4).\n05 FILLER PIC X.\n05 OUT-DUE PIC S9(3)V99.', {
  select: 'SELECT IN-FILE ASSIGN TO INFILE.\nSELECT OUT-FILE ASSIGN TO OUTFILE ORGANIZATION INDEXED RECORD KEY OUT-ID.',
});

export const MAPPED_FILES: readonly MappedFile[] = [
  {
    title: 'delimited text',
    program: PLAIN,
    settings: { format: 'csv' },
    records: PLAIN_RECORDS,
    outputs: [
      ['A1,1.25\n"B,2",-30\n'],
      ['\xef\xbb\xbf"A1  ",+001.250\r\n"B,2",-3E1'],
      ['A1,1.26\n"B,2",-30\n', 'rounding OUT-DUE #2'],
      ['A1,1.251\n"B,2",-30\n', 'unfit-value OUT-DUE #2'],
      ['A1,1001.25\n"B,2",-30\n', 'unfit-value OUT-DUE #2'],
      ['A1  X,1.25\n"B,2",-30\n', 'unfit-value OUT-ID #1'],
      [' A1,1.25\n"B,2",-30\n', 'padding OUT-ID #1'],
      ['A1,\n"B,2",-30\n', 'invalid-number OUT-DUE #2'],
      ['A1,1.25\nB,2,-30\n', 'malformed-record'],
      ['A1,1.25,0\n"B,2",-30\n', 'malformed-record'],
      ['A1,1.25\n"B,2,-30\n', 'framing'],
      ['A1,1.25\n', 'missing-record'],
      ['"B,2",-30\nA1,1.25\n', 'record-order'],
    ],
  },
  {
    title: 'a header, and compare rules',
    program: PLAIN,
    settings: { format: 'csv', header: true, delimiter: '|', quote: '', names: { 'OUT-DUE': 'owed' } },
    compare: [{ field: 'OUT-DUE', tolerance: '0.01', reason: 'rounding' }],
    records: PLAIN_RECORDS,
    outputs: [
      ['owed|made_at|id\n1.25|now|A1\n-30|now|B,2\n'],
      ['id|owed\nA1|1.2549\nB,2|-30\n'],
      ['id|owed\nA1|1.2601\nB,2|-30\n', 'unfit-value OUT-DUE owed'],
      ['id|owed\nA1\nB,2|-30\n', 'missing-field OUT-DUE'],
      ['id|owed\nA1|1.25|x\nB,2|-30\n', 'malformed-record'],
    ],
  },
  {
    title: 'a column that a rule lets the port leave out',
    program: PLAIN,
    settings: { format: 'csv' },
    compare: [{ field: 'OUT-ID', ignore: true, reason: 'not kept' }],
    records: PLAIN_RECORDS,
    outputs: [['1.25\n-30\n'], ['1.25\n30\n', 'sign OUT-DUE #1']],
  },
  {
    title: 'a tag before the fields, and two delimiters',
    program: PLAIN,
    settings: { format: 'csv', delimiter: '|', other_delimiters: [';'], skip_columns: 1 },
    records: PLAIN_RECORDS,
    outputs: [['T|A1;1.25\nU|B,2|-30\n'], ['T|A1;1.35\nU|B,2|-30\n', 'value OUT-DUE #3']],
  },
  {
    title: 'JSON Lines',
    program: NESTED,
    settings: { format: 'json', ...CONVERSIONS },
    records: ['29022024YO   1X2 0 '],
    outputs: [
      [nested('"2024-02-29"', 'true', 'OPEN', ITEMS)],
      [nested('"2024-02-29T00:00"', '"Y"', 'OPEN', `${ITEMS},{"qty":0,"code":" "}`)],
      [nested('"2024-02-28"', 'true', 'OPEN', ITEMS), 'value O-DAY day'],
      [nested('"2024-02-29T01:00"', 'true', 'OPEN', ITEMS), 'unfit-value O-DAY day'],
      [nested('"2024-02-29"', 'false', 'OPEN', ITEMS), 'text O-VIP vip'],
      [nested('"2024-02-29"', 'true', 'O', ITEMS), 'unfit-value O-STATE state'],
      [nested('"2024-02-29"', 'true', 'OPEN', '{"qty":1,"code":"X"}'), 'missing-field I-QTY(2) items[1].qty'],
      [nested('"2024-02-29"', 'true', 'OPEN', `${ITEMS},{},{}`), 'unfit-value I-CODE(3) items'],
      [nested('"2024-02-29"', 'true,"vip":true', 'OPEN', ITEMS), 'malformed-record'],
      ['{}\n', 'malformed-record'],
    ],
  },
  {
    title: 'numbered columns, and dates in a pattern',
    program: NESTED,
    settings: { format: 'csv', header: true, date_format: 'yyyy/mm/dd', ...CONVERSIONS },
    records: ['29022024YO   1X2 0 '],
    outputs: [
      ['day,vip,state,city,qty1,code1,qty2,code2,qty3,code3\n2024/02/29,true,OPEN,,1,X,2,,0,\n'],
      ['day,vip,state,city,qty1,code1,qty2,code2,qty3,code3\n2024-02-29,Y,OPEN,,1,X,2,,0,\n', 'unfit-value O-DAY day'],
    ],
  },
  {
    title: 'an array of an indexed file',
    program: KEYED,
    settings: { format: 'json-array' },
    records: PLAIN_RECORDS,
    outputs: [
      ['[ {"outId": "B,2", "outDue": -30.0},\n {"outId": "\\u00411", "outDue": "1.25"} ]'],
      ['[{"outId":"B,2","outDue":30},{"outId":"A1","outDue":1.25}]', 'sign OUT-DUE outDue'],
      ['[{"outId":"A1","outDue":1.25},{"outId":"A1","outDue":1.25}]', 'text OUT-ID outId', 'value OUT-DUE outDue'],
      ['[{"outId":"A1","outDue":1.25},', 'framing'],
    ],
  },
  {
    title: 'two layouts',
    program: TWO_LAYOUTS,
    settings: { format: 'json' },
    records: ['H0229  ', 'DANNA42'],
    outputs: [
      ['{"kind":"H","day":229}\n{"kind":"D","name":"ANNA","sum":42}\n'],
      ['{"kind":"H","day":229}\n{"kind":"D","name":"ANNA"}\n', 'missing-field D-SUM'],
      ['{"kind":"H","day":228}\n{"kind":"D","name":"ANNA","sum":42}\n', 'value H-DAY day'],
    ],
  },
  {
    title: 'groups that are moved to a variable record at its length',
    program: VARYING,
    settings: { format: 'csv' },
    records: ['07', '0715'],
    outputs: [['7\n7,1.5\n'], ['7\n7,1.7\n', 'value L-SUM #2'], ['7\n7\n', 'malformed-record']],
  },
  {
    title: 'a table that depends on a counter',
    program: COUNTED,
    settings: { format: 'json' },
    records: ['1111234567890E', '00F'],
    outputs: [
      ['{"sums":[1,1,2,3,4,5,6,7,8,9,0],"end":"E"}\n{"sums":[],"end":"F"}\n'],
      ['{"sums":[1,1,2,3,4,5,6,7,8,9,1],"end":"E"}\n{"sums":[],"end":"F"}\n', 'value O-SUM(11) sums[10]'],
      ['{"sums":[1,1,2,3,4,5,6,7,8,9,0],"end":"E"}\n{"sums":[0],"end":"F"}\n', 'value O-COUNT sums.length'],
    ],
  },
  {
    title: "the port's own layout",
    program: PLAIN,
    settings: { copybook: 'OWN.cpy' },
    copybook: '       01 OWN.\n         05 P-DUE PIC S9(4)V999 COMP-3.\n         05 P-ID PIC X(6).\n',
    records: PLAIN_RECORDS,
    outputs: [
      ['\x00\x01\x25\x0cA1    \x00\x30\x00\x0dB,2   '],
      ['\x00\x01\x25\x1cA1    \x00\x30\x00\x0dB,2   ', 'unfit-value OUT-DUE P-DUE'],
      ['\x00\x01\x25\x0cA1   X\x00\x30\x00\x0dB,2   ', 'unfit-value OUT-ID P-ID'],
      ['\x00\x01\x25\x0cA1    \x00\x30\x00\x0dB,2  ', 'framing'],
    ],
  },
];

/** Both sides of a mapped file, ready to be compared. */
export function mappedSides({ program, settings, copybook, compare, records }: Omit<MappedFile, 'title' | 'outputs'>) {
  const { model } = modelOf(program);
  const given: TargetConfig = { files: { OUTFILE: settings } };
  const target = withPortFacts(given, folderWith({ 'OWN.cpy': copybook ?? '' }), [], () => []);
  const mappingLog = new MappingLog();
  const comparer = new TrialComparer(model, { ...DEFAULTS, compare, mappingLog }, target);
  const trial = { input: { files: [[], []] }, legacy: legacyRun(records), other_fills: [] };
  const differencesOf = (written: string): string[] =>
    comparer
      .compare({ ...trial, target: portRun(written) })
      .differences.map(({ kind, field, port_field }) => [kind, field, port_field].filter(Boolean).join(' '));
  return { model, target, trial, mappingLog, differencesOf };
}
