import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import type { Case } from '../../../contracts/case.js';
import type { LegacyRun } from '../../../contracts/observation.js';
import { LegacySide } from '../../../runners/legacy/legacy-side.js';
import { CaseSpace } from '../../../search/case-space.js';
import { Random } from '../../../search/random.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { type Cobol, filter } from '../../support/portfolio.js';

function open(program: Cobol, limits = DEFAULTS.limits) {
  const { model, sources, folder } = modelOf(program);
  const side = new LegacySide({ ...DEFAULTS, limits }, model, sources, { cache: folder, scratch: folder });
  onTestFinished(() => side.close());
  const space = new CaseSpace(model, DEFAULTS, new Random(1, ''));
  const caseOf = (...files: string[][]): Case =>
    space.settle(files.map((records) => records.map((text) => ({ bytes: Buffer.from(text), layout: 0 }))));
  return { side, caseOf };
}

const shown = ({ ending, stdout, files }: LegacyRun) => ({
  ending,
  stdout: String(stdout).split('\n'),
  files: files.map(({ records }) => records.map(String)),
});

const INDEXED = 'ORGANIZATION INDEXED RECORD KEY F-KEY ALTERNATE KEY F-GROUP WITH DUPLICATES ALTERNATE KEY F-TAG';
const RELATIVE = 'ORGANIZATION RELATIVE RELATIVE KEY SLOT';
const CHANGES = ['REWRITE F-REC', 'DELETE F'];
const starts = (key: string) => ['=', '>', '>='].map((relation) => `START F KEY ${relation} ${key}`);
const BY_KEY = ['READ F', 'READ F KEY F-GROUP', 'READ F KEY F-TAG'];

test.each([
  [
    'sequential',
    'ORGANIZATION SEQUENTIAL',
    '',
    ['READ F', 'READ F', 'READ F\nMOVE STEP-REC TO F-REC\nREWRITE F-REC', 'OPEN EXTEND F'],
  ],
  [
    'variable-length sequential',
    'ORGANIZATION SEQUENTIAL',
    'RECORD VARYING 2 TO 4 DEPENDING ON SLOT',
    ['READ F', 'READ F', 'REWRITE F-REC', 'OPEN EXTEND F'],
  ],
  ['line sequential', 'ORGANIZATION LINE SEQUENTIAL', '', ['READ F', 'READ F', 'OPEN EXTEND F']],
  [
    'indexed, sequential access',
    `${INDEXED} ACCESS SEQUENTIAL`,
    '',
    ['READ F', 'READ F', 'DELETE F', ...starts('F-KEY'), ...starts('F-GROUP')],
  ],
  ['indexed, random access', `${INDEXED} ACCESS RANDOM`, '', [...BY_KEY, ...CHANGES]],
  [
    'indexed, dynamic access',
    `${INDEXED} ACCESS DYNAMIC`,
    '',
    ['READ F', 'READ F NEXT', 'READ F NEXT', ...CHANGES, ...starts('F-KEY'), ...starts('F-GROUP')],
  ],
  [
    'relative, sequential access',
    `${RELATIVE} ACCESS SEQUENTIAL`,
    '',
    ['READ F', 'READ F', 'REWRITE F-REC', ...starts('SLOT')],
  ],
  ['relative, random access', `${RELATIVE} ACCESS RANDOM`, '', ['READ F', ...CHANGES]],
  [
    'relative, dynamic access',
    `${RELATIVE} ACCESS DYNAMIC`,
    '',
    ['READ F', 'READ F NEXT', 'READ F NEXT', 'DELETE F', ...starts('SLOT')],
  ],
])(
  'files in memory and GnuCOBOL agree on statuses, records and contents: %s',
  async (name, organization, length, own) => {
    const modes = ['INPUT', 'OUTPUT', ...(name === 'line sequential' ? [] : ['I-O', 'I-O'])];
    const steps = [
      ...modes.map((mode) => `CLOSE F\nOPEN ${mode} F`),
      'CLOSE F',
      'OPEN INPUT F',
      'WRITE F-REC',
      'WRITE F-REC',
      ...own,
      ...own,
    ];
    const { side, caseOf } = open({
      select: `SELECT F ASSIGN TO F ${organization} FILE STATUS ST.\nSELECT SCRIPT ASSIGN TO SCRIPT.`,
      files: `FD F ${length}.\n01 F-REC.\n05 F-KEY PIC X.\n05 F-GROUP PIC X.\n05 F-TAG PIC X.\n05 F-DATA PIC X.
      FD SCRIPT.\n01 STEP.\n05 STEP-NO PIC 99.\n05 STEP-SLOT PIC 9.\n05 STEP-REC PIC X(4).`,
      storage: '01 ST PIC XX.\n01 SLOT PIC 9(4) VALUE 0.',
      procedure: `OPEN INPUT SCRIPT.\nNEXT-STEP.\nREAD SCRIPT AT END GOBACK END-READ
      MOVE STEP-REC TO F-REC MOVE STEP-SLOT TO SLOT
      EVALUATE STEP-NO\n${steps.map((step, index) => `WHEN ${index}\n${step}`).join('\n')}\nEND-EVALUATE
      DISPLAY STEP ' ' ST ' ' F-REC ' ' SLOT\nGO TO NEXT-STEP.`,
    });
    const record = fc
      .tuple(
        fc.constantFrom(...'abcde'),
        fc.constantFrom(...'xy'),
        fc.constantFrom(...'1234567'),
        fc.constantFrom(...'pq '),
      )
      .map((parts) => parts.join(''));
    const stepOf = (numbers: fc.Arbitrary<number>) =>
      fc
        .tuple(numbers, fc.nat(6), record)
        .map(([step, slot, text]) => `${String(step).padStart(2, '0')}${slot}${text}`);
    const script = fc.tuple(
      stepOf(fc.nat(modes.length - 1)),
      fc.array(stepOf(fc.nat(steps.length - 1)), { minLength: 8, maxLength: 30, size: 'max' }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(record, { maxLength: 6, size: 'max' }), script, async (contents, [first, rest]) => {
        const input = caseOf(contents, [first, ...rest]);
        const [[fast], [real]] = await Promise.all([
          side.probed([input], { outputs: true }),
          side.runInFreshProcess([input]),
        ]);
        expect(shown(fast as LegacyRun)).toEqual(shown(real as LegacyRun));
      }),
      { seed: 1985, numRuns: 60, endOnFailure: true },
    );
  },
);

test('an indexed file of 100,000 records is written out of order, rewritten, and read by either key', async () => {
  const each = (statements: string) => `PERFORM VARYING N FROM 0 BY 1 UNTIL N = 100000
    COMPUTE F-KEY = FUNCTION MOD(N * 7919, 100000) ${statements} END-PERFORM`;
  const { side, caseOf } = open(
    {
      select: `SELECT F ASSIGN TO F ORGANIZATION INDEXED ACCESS DYNAMIC
        RECORD KEY F-KEY ALTERNATE KEY F-GROUP WITH DUPLICATES.`,
      files: 'FD F.\n01 F-REC.\n05 F-KEY PIC 9(5).\n05 F-GROUP PIC 9(6).',
      storage: '01 N PIC 9(6) VALUE 0.',
      procedure: `OPEN I-O F ${each('MOVE N TO F-GROUP WRITE F-REC')}
        ${each('READ F ADD 1 TO F-GROUP REWRITE F-REC')}
        MOVE 2 TO F-GROUP READ F KEY F-GROUP DISPLAY F-KEY CLOSE F.`,
    },
    { ...DEFAULTS.limits, seconds: 20 },
  );
  const [run] = await side.probed([caseOf([])], { outputs: true });
  const records = run?.files[0]?.records.map(String) ?? [];
  expect([run?.ending, String(run?.stdout), records.length]).toEqual(['normal', '07919\n', 100_000]);
  expect(records.every((record, at) => Number(record.slice(0, 5)) === at)).toBe(true);
});

test('a crash, a loop or an abend costs its own case alone, and no case sees what the last one left', async () => {
  const each = `EVALUATE IN-CODE
    WHEN 'C' SET ADDRESS OF NOWHERE TO NULL MOVE 'X' TO NOWHERE
    WHEN 'L' PERFORM UNTIL AT-EOF = 'Z' CONTINUE END-PERFORM
    WHEN 'S' MOVE 9 TO N MOVE 'X' TO CELL (N)
    WHEN 'A' MOVE 'Z' TO OUT-LEFT CALL 'CEE3ABD' USING ABEND-CODE
    END-EVALUATE
    ADD 1 TO SHARED-COUNT N MOVE N TO OUT-N MOVE SHARED-COUNT TO OUT-SHARED WRITE OUT-REC MOVE 'Z' TO OUT-LEFT
    MOVE 300 TO RETURN-CODE`;
  const storage =
    '01 N PIC 9 VALUE 0.\n01 SHARED-COUNT PIC 9 COMP-5 EXTERNAL.\n01 ABEND-CODE PIC S9(9) COMP VALUE 999.\n01 CELLS.\n05 CELL PIC X OCCURS 2.';
  const program = filter('05 IN-CODE PIC X.', '05 OUT-N PIC 9.\n05 OUT-SHARED PIC 9.\n05 OUT-LEFT PIC X.', each, {
    storage,
    linkage: '01 NOWHERE PIC X.',
  });
  const { side, caseOf } = open(program, { ...DEFAULTS.limits, seconds: 1 });
  const runs = await side.probed(
    [...'.C.L.S.A.'].map((code) => caseOf([code])),
    { outputs: true },
  );

  expect(runs.filter((_, index) => index % 2 === 1).map(({ ending, code }) => `${ending} ${code}`)).toEqual([
    'crash 0',
    'loop 0',
    'crash 1',
    'abend 999',
  ]);
  expect(runs[5]?.message).toMatch(/subscript of 'CELL' out of bounds/);
  for (const run of runs.filter((_, index) => index % 2 === 0)) {
    expect([run.ending, run.code, String(run.files[1]?.records)]).toEqual(['normal', 300, '11\0']);
  }
});

test('bad digits are in doubt only where they are computed with, and a look just past a table is not', async () => {
  const each = `IF IN-N NOT NUMERIC AND IN-USE = 'N' MOVE IN-N TO OUT-N ELSE COMPUTE OUT-N = IN-N + 1 END-IF
    PERFORM VARYING N FROM 1 BY 1 UNTIL CELL (N) = IN-USE OR N > 2 CONTINUE END-PERFORM`;
  const storage = "01 N PIC 9.\n01 CELLS VALUE 'AB'.\n05 CELL PIC X OCCURS 2.";
  const { side, caseOf } = open(filter('05 IN-N PIC 9(2).\n05 IN-USE PIC X.', '05 OUT-N PIC 9(2).', each, { storage }));
  const runs = await side.probed(
    // The byte after the record is one of padding.
    ['12Y', 'X N', 'X Y', '12\0'].map((record) => caseOf([record])),
    {},
  );
  expect(runs.map(({ ending, doubt }) => doubt?.kind ?? ending)).toEqual([
    'normal',
    'normal',
    'bad-digits',
    'past-table',
  ]);
});

test('a fixed sign before a floating currency sign shows the sign of the value, as on the mainframe', async () => {
  const storage = '01 QUIET PIC -$$$9.\n01 LOUD PIC +$$$9.';
  const procedure = ['12', '-12', '0']
    .map((value) => `COMPUTE QUIET LOUD = ${value} DISPLAY QUIET '|' LOUD`)
    .join('\n');
  const { side, caseOf } = open({ storage, procedure: `${procedure}.` });
  expect(String((await side.runInFreshProcess([caseOf()]))[0]?.stdout)).toBe('  $12|+ $12\n- $12|- $12\n   $0|+  $0\n');
});

test('a word that only GnuCOBOL reserves can be a name', async () => {
  const { side, caseOf } = open({
    storage: '01 MINUS PIC 9 VALUE 7.',
    procedure: 'PERFORM CONDITION\nGOBACK.\nCONDITION.\nDISPLAY MINUS.',
  });
  expect(String((await side.probed([caseOf()], { outputs: true }))[0]?.stdout)).toBe('7\n');
});

test.each([
  ['', '35'],
  ['OPTIONAL', '05'],
])('a missing %s file opens with status %s', async (optional, status) => {
  const select = `SELECT ${optional} F ASSIGN TO F FILE STATUS ST.`;
  const { side, caseOf } = open({
    select,
    files: 'FD F.\n01 R PIC X.',
    storage: '01 ST PIC XX.',
    procedure: 'OPEN INPUT F DISPLAY ST.',
  });
  const [run] = await side.runInFreshProcess([{ ...caseOf([]), fault: { operation: 0, status: 35, file: 0 } }]);
  expect(String(run?.stdout)).toBe(`${status}\n`);
});
