import { expect, onTestFinished, test } from 'vitest';
import type { Case } from '../../../contracts/case.js';
import { LegacySide } from '../../../runners/legacy/legacy-side.js';
import { CaseRunner } from '../../../search/case-runner.js';
import { CaseSpace } from '../../../search/case-space.js';
import { Mutator } from '../../../search/mutator.js';
import { Random } from '../../../search/random.js';
import { Origins } from '../../../search/steering/origins.js';
import { totalChecks } from '../../../search/steering/overflow-totals.js';
import { FrontierPusher } from '../../../search/steering/push-frontier.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { type Cobol, filter } from '../../support/portfolio.js';

type Known = readonly (readonly string[])[];

/** A search that has had only these cases, and a way to see what the program displays on others. */
async function searchOf(program: Cobol, known: Known, secondFile: readonly string[] = []) {
  const { model, sources, folder } = modelOf(program);
  const side = new LegacySide(DEFAULTS, model, sources, { cache: folder, scratch: folder });
  onTestFinished(() => side.close());
  const space = new CaseSpace(model, DEFAULTS, new Random(1, 'gate'));
  const runner = new CaseRunner(space, side.probed, () => false);
  await runner.attempt(
    known.map((texts) =>
      space.settle([texts, secondFile].map((file) => file.map((text) => ({ bytes: Buffer.from(text), layout: 0 })))),
    ),
  );
  const mutator = new Mutator(space, () => undefined);
  const parts = { space, frontier: runner.frontier, origins: new Origins(space), mutator };
  const displaysOn = async (cases: readonly Case[]) =>
    (await side.probed(cases, { outputs: true })).map(({ stdout }) => String(stdout).trim().replaceAll('\n', ', '));
  return { model, runner, pusher: new FrontierPusher(parts, runner.follow), displaysOn };
}

/** What the program displays on each case that is made behind its last IF. */
async function displaysBehind(program: Cobol, known: Known): Promise<string[]> {
  const { model, pusher, displaysOn } = await searchOf(program, known);
  const gate = model.branches.findLastIndex(({ label }) => label === 'IF true');
  const [explorer = expect.fail()] = await pusher.gateExplorers([gate], 'port');
  while (!explorer.isDone) await explorer.step();
  return displaysOn([...explorer.cases]);
}

test('a table in a record is filled entry by entry, and its last entry then fails an edit', async () => {
  const program = filter(
    '05 USED PIC 9. 05 TOTAL PIC 9(4). 05 ITEM OCCURS 5. 10 KIND PIC 9(3). 10 PRICE PIC 9(3).',
    '05 OUT-TEXT PIC X.',
    `MOVE 0 TO FAULT SUMMED
    IF USED < 1 OR USED > 5 MOVE 1 TO FAULT END-IF
    PERFORM VARYING N FROM 1 BY 1 UNTIL N > USED OR FAULT NOT = 0
      ADD PRICE (N) TO SUMMED
      IF KIND (N) NOT = 417 MOVE 2 TO FAULT DISPLAY 'BAD KIND ' N END-IF
    END-PERFORM
    IF FAULT = 0 AND SUMMED NOT = TOTAL MOVE 3 TO FAULT END-IF
    IF FAULT = 0 DISPLAY 'PAID ' USED END-IF`,
    { storage: '01 FAULT PIC 9. 01 N PIC 9. 01 SUMMED PIC 9(4).' },
  );

  const displays = await displaysBehind(program, [['10250417250111201222302333403444504']]);

  expect(displays).toEqual(expect.arrayContaining(['PAID 5', 'BAD KIND 5']));
});

test('a table whose entries must all differ is filled from its first, and its last then repeats another', async () => {
  const program = filter(
    '05 USED PIC 99. 05 ITEM OCCURS 12. 10 KIND PIC 9(4). 10 PRICE PIC 9(3).',
    '05 OUT-TEXT PIC X.',
    `MOVE 0 TO FAULT
    IF USED < 1 OR USED > 12 MOVE 1 TO FAULT END-IF
    PERFORM VARYING N FROM 1 BY 1 UNTIL N > USED OR FAULT NOT = 0
      IF FUNCTION SQRT (KIND (N)) < 20 OR FUNCTION SQRT (KIND (N)) > 21 MOVE 2 TO FAULT END-IF
      PERFORM VARYING M FROM 1 BY 1 UNTIL M = N OR FAULT NOT = 0
        IF KIND (M) = KIND (N) MOVE 3 TO FAULT DISPLAY 'TWICE ' N END-IF
      END-PERFORM
    END-PERFORM
    IF FAULT = 0 DISPLAY 'PAID ' USED END-IF`,
    { storage: '01 FAULT PIC 9. 01 N PIC 99. 01 M PIC 99.' },
  );

  const displays = await displaysBehind(program, [[`010441250${'9'.repeat(77)}`]]);

  expect(displays).toEqual(expect.arrayContaining(['PAID 12', 'TWICE 12']));
});

test('an order gets a second line, and a record of another case for one of them, with its count mended', async () => {
  const program = filter(
    '05 TAG PIC X. 05 NUM PIC 9(3).',
    '05 OUT-TEXT PIC X.',
    `ADD 1 TO SEEN
    EVALUATE TAG
      WHEN 'L' ADD 1 TO USED MOVE 'L' TO SHAPE (SEEN:1)
        IF NUM NOT = USED MOVE 1 TO FAULT END-IF
      WHEN 'D' MOVE 'D' TO SHAPE (SEEN:1)
      WHEN 'T' IF NUM NOT = SEEN OR USED = 0 MOVE 2 TO FAULT END-IF
        IF FAULT = 0 DISPLAY SHAPE END-IF
    END-EVALUATE`,
    {
      storage:
        '01 FAULT PIC 9 VALUE 0. 01 SEEN PIC 999 VALUE 0. 01 USED PIC 999 VALUE 0. 01 SHAPE PIC X(999) VALUE SPACES.',
    },
  );

  const displays = await displaysBehind(program, [['L001', 'T002'], ['D700']]);

  expect(displays).toEqual(expect.arrayContaining(['LL', 'LD', 'LDL', 'LLLLL']));
});

test.each([
  {
    form: 'fields',
    record: '05 TAG PIC X. 05 HOW-MANY PIC 9(3). 05 NUM PIC 9(6).',
    split: '',
    storage: '',
    known: [['T000000000'], ['D000000012']],
  },
  {
    form: 'delimited text',
    record: '05 IN-LINE PIC X(20).',
    split: "INITIALIZE TAG HOW-MANY NUM UNSTRING IN-LINE DELIMITED BY ',' OR ' ' INTO TAG HOW-MANY NUM",
    storage: '01 TAG PIC X. 01 HOW-MANY PIC 9(3). 01 NUM PIC 9(6).',
    known: [['T,0,0'.padEnd(20)], ['D,0,12'.padEnd(20)]],
  },
])('a batch in $form balances after its hash total has overflowed', async ({ record, split, storage, known }) => {
  const program = filter(
    record,
    '05 OUT-TEXT PIC X.',
    `${split}
    EVALUATE TRUE
      WHEN TAG = 'D' ADD 1 TO SEEN ADD NUM TO WIDE COMPUTE HASH = HASH + NUM
      WHEN TAG NOT = 'T' CONTINUE
      WHEN HOW-MANY NOT = SEEN DISPLAY 'COUNT'
      WHEN NUM NOT = HASH DISPLAY 'HASH'
      WHEN OTHER DISPLAY 'BALANCED ' WIDE (1:3)
    END-EVALUATE`,
    { storage: `${storage} 01 SEEN PIC 999 VALUE 0. 01 HASH PIC 9(6) VALUE 0. 01 WIDE PIC 9(9) VALUE 0.` },
  );
  const { model, pusher, displaysOn } = await searchOf(program, known);

  const [check = expect.fail(), ...others] = totalChecks(model);
  const displays = await displaysOn(await ((await pusher.fillerOf(check)) ?? expect.fail()).fill());

  expect(others).toEqual([]);
  expect(displays).toContainEqual(expect.stringMatching(/^BALANCED (?!000)/));
});

test('a total of keys that is checked against another file gets the thousand records that it needs to overflow', async () => {
  const program: Cobol = {
    select: `SELECT ITEMS ASSIGN TO ITEMS ORGANIZATION INDEXED RECORD KEY ITEM-KEY.
      SELECT TOTALS ASSIGN TO TOTALS.`,
    files: 'FD ITEMS. 01 ITEM-REC. 05 ITEM-KEY PIC 9(9). FD TOTALS. 01 TOTAL-REC. 05 GIVEN PIC 9(12).',
    storage: '01 HASH PIC 9(12) VALUE 0. 01 SEEN PIC 9(5) VALUE 0. 01 DONE PIC 9 VALUE 0.',
    procedure: `OPEN INPUT ITEMS TOTALS
      PERFORM UNTIL DONE = 1
        READ ITEMS AT END MOVE 1 TO DONE NOT AT END ADD 1 TO SEEN ADD ITEM-KEY TO HASH END-READ
      END-PERFORM
      READ TOTALS AT END GOBACK END-READ
      IF GIVEN = HASH DISPLAY 'BALANCED ' SEEN END-IF
      GOBACK.`,
  };
  const { model, pusher, displaysOn } = await searchOf(program, [['000000042']], ['000000000042']);

  const filler = (await pusher.fillerOf(totalChecks(model)[0] ?? expect.fail())) ?? expect.fail();
  const displays = await displaysOn(await filler.fill());

  expect(displays).toContainEqual(expect.stringMatching(/^BALANCED 010\d\d$/));
});

test.each([
  {
    form: 'fields',
    record: '05 TAG PIC X. 05 AMOUNT PIC 9(5). 05 HOW-MANY PIC 9(6). 05 GIVEN PIC 9(9).',
    split: '',
    storage: '',
    known: [[`T${'0'.repeat(20)}`], [`D00012${'0'.repeat(15)}`]],
  },
  {
    form: 'delimited text',
    record: '05 IN-LINE PIC X(30).',
    split:
      "INITIALIZE TAG AMOUNT HOW-MANY GIVEN UNSTRING IN-LINE DELIMITED BY ',' OR ' ' INTO TAG AMOUNT HOW-MANY GIVEN",
    storage: '01 TAG PIC X. 01 AMOUNT PIC 9(5). 01 HOW-MANY PIC 9(6). 01 GIVEN PIC 9(9).',
    known: [['T,0,0,0'.padEnd(30)], ['D,12,0,0'.padEnd(30)]],
  },
])(
  'a batch in $form balances with the ten thousand records that overflow its total',
  async ({ record, split, storage, known }) => {
    const program = filter(
      record,
      '05 OUT-TEXT PIC X.',
      `${split}
    EVALUATE TRUE
      WHEN TAG = 'D' ADD 1 TO SEEN ADD AMOUNT TO WIDE SUMMED
      WHEN TAG NOT = 'T' CONTINUE
      WHEN HOW-MANY NOT = SEEN DISPLAY 'COUNT'
      WHEN GIVEN NOT = SUMMED DISPLAY 'TOTAL'
      WHEN OTHER DISPLAY 'BALANCED ' WIDE (1:3)
    END-EVALUATE`,
      { storage: `${storage} 01 SEEN PIC 9(6) VALUE 0. 01 SUMMED PIC 9(9) VALUE 0. 01 WIDE PIC 9(12) VALUE 0.` },
    );
    const { model, pusher, runner, displaysOn } = await searchOf(program, known);
    const filler = (await pusher.fillerOf(totalChecks(model)[0] ?? expect.fail())) ?? expect.fail();

    const growths = await filler.growths(runner.followLarge);
    const growth = growths.find(({ overflowsAt }) => overflowsAt === 10_201) ?? expect.fail();

    expect(await displaysOn([(await growth.caseOf(growth.overflowsAt)) ?? expect.fail()])).toEqual(['BALANCED 001']);
  },
);

test('a balance that is zero with no entries is brought to zero again with several', async () => {
  const program = filter(
    '05 TAG PIC X. 05 AMOUNT PIC 9(3)V99.',
    '05 OUT-TEXT PIC X.',
    `EVALUATE TAG
      WHEN 'C' ADD AMOUNT TO BALANCE ADD 1 TO SEEN
      WHEN 'D' SUBTRACT AMOUNT FROM BALANCE ADD 1 TO SEEN
      WHEN 'E' IF BALANCE < 0 DISPLAY 'OVERDRAWN' ELSE DISPLAY SEEN ' ' BALANCE END-IF
    END-EVALUATE`,
    { storage: '01 BALANCE PIC S9(7)V99 VALUE 0 SIGN LEADING SEPARATE. 01 SEEN PIC 9 VALUE 0.' },
  );
  const { model, pusher, runner, displaysOn } = await searchOf(program, [['C01710'], ['D00935']]);
  const site = model.sites.findLastIndex(({ kind }) => kind === 'comparison');
  const start = { files: [[{ bytes: Buffer.from('E00000'), layout: 0 }], []] };
  await runner.follow([start]);

  const displays = await displaysOn(await pusher.growBoundary(site, start));

  expect(displays.filter((shown) => !/^\d \+0+\.?0+$/.test(shown))).toEqual([]);
  expect(displays).toContainEqual(expect.stringMatching(/^[4-9] /));
});

test('a value that moves in steps is brought onto its boundary once another term is zero', async () => {
  const program = filter(
    '05 PAY PIC 9(5). 05 ALLOWANCES PIC 99.',
    '05 OUT-TEXT PIC X.',
    `COMPUTE YEARLY = PAY * 1009 - ALLOWANCES * 7
    IF YEARLY > 504500 DISPLAY 'HIGH' END-IF`,
    { storage: '01 YEARLY PIC S9(9).' },
  );
  const { model, pusher, runner } = await searchOf(program, [['0030017']]);
  const site = model.sites.findLastIndex(({ kind }) => kind === 'comparison');

  await pusher.pushBoundary(site, 0);
  expect(runner.boundaries.isMet(site)).toBe(false);
  for (let tries = 16; tries < 22; tries += 1) await pusher.pushBoundary(site, tries);
  expect(runner.boundaries.isMet(site)).toBe(true);
});
