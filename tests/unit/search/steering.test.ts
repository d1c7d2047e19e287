import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { TraceEvent } from '../../../contracts/feedback.js';
import { Boundaries } from '../../../search/boundaries.js';
import { CaseSpace } from '../../../search/case-space.js';
import { Random } from '../../../search/random.js';
import { monthEndsNear } from '../../../search/shift-dates.js';
import { likenessOf } from '../../../search/steering/earlier-edits.js';
import { Frontier } from '../../../search/steering/frontier.js';
import { groupsAround } from '../../../search/steering/repeat-records.js';
import { obstaclesIn } from '../../../search/steering/turns.js';
import { hasSettled } from '../../../search/stopping.js';
import { tokensOf } from '../../../search/text/tokens.js';
import { amountsLength, streamLength } from '../../../trials/stream-lengths.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';

const DECISION = {
  storage: '01 A PIC 9. 01 B PIC 9.',
  procedure: `ACCEPT A ACCEPT B
    EVALUATE TRUE WHEN A = 1 CONTINUE WHEN A > 4 AND NOT (B < 3) CONTINUE END-EVALUATE GOBACK.`,
};

test.each([
  ['an earlier arm that holds must fail', [0], 0, { branch: 1, leave: false }, ['0: 1,-1']],
  ['the test of its own arm that fails must hold', [1, -1], 2, { branch: 1, leave: false }, ['1: 1']],
  ['a test under NOT holds with the other signs', [1, 1, -1], 2, { branch: 1, leave: false }, ['2: 0,1']],
  [
    'any test of the arm that was taken may fail for OTHER',
    [1, 1, 0],
    1,
    { branch: 2, leave: false },
    ['1: 0,-1', '2: -1'],
  ],
  ['any arm may hold in order to leave OTHER', [1, -1], 2, { branch: 2, leave: true }, ['0: 0', '1: 1']],
  ['an evaluation that went elsewhere has nothing to leave', [0], 0, { branch: 1, leave: true }, []],
])('%s', (_, signs, branch, goal, expected) => {
  const events = signs.map((sign, site) => ({ site, sign, branch }) as TraceEvent);

  expect(
    obstaclesIn(modelOf(DECISION).model.sites, events, goal).map(({ event, signs }) => `${event.site}: ${signs}`),
  ).toEqual(expected);
});

test('the grammar of a line is learnt from UNSTRING, INSPECT and the comparisons after them', () => {
  const { model } = modelOf(
    filter(
      '05 IN-LINE PIC X(60).',
      '05 OUT-TEXT PIC X.',
      `INSPECT IN-LINE TALLYING N FOR CHARACTERS BEFORE INITIAL '!'
      UNSTRING IN-LINE DELIMITED BY SEPARATOR INTO VERB COUNT IN N PAIR
      MOVE PAIR TO HELD
      UNSTRING HELD DELIMITED BY '=' OR ALL SPACE INTO VERB AMOUNT
      IF FUNCTION UPPER-CASE (VERB) = 'SET' AND AMOUNT IS NUMERIC CONTINUE END-IF`,
      {
        storage:
          "01 N PIC 99. 01 VERB PIC X(4). 01 PAIR PIC X(20). 01 HELD PIC X(20). 01 AMOUNT PIC X(5). 01 SEPARATOR PIC X VALUE ';'.",
      },
    ),
  );
  const pair = { delimiters: ['=', ' '], parts: [{ words: ['SET'] }, { size: 5, is_number: true }] };

  expect(model.files[0]?.layouts[0]?.fields[0]?.grammar).toMatchObject({
    endings: ['!'],
    splits: [{ delimiters: [';'], repeats: false, parts: [{ words: ['SET'], is_number: false }, { splits: [pair] }] }],
  });
});

test('tokens and their delimiters make up the whole text', () => {
  fc.assert(
    fc.property(
      fc.array(fc.stringMatching(/^[a-c]{0,3}$/), { minLength: 1 }),
      fc.constantFrom(',', '::'),
      (words, delimiter) => {
        const text = words.join(delimiter);
        expect(tokensOf(text, ['::', ',']).map(({ from, to }) => text.slice(from, to))).toEqual(words);
      },
    ),
    { seed: 1 },
  );
});

test.each([
  ['only ever read as text', "IF AREA-X = '   10' OR AREA-X = SPACES CONTINUE END-IF", [true, true, false]],
  ['also read as a number', "IF AREA-X = '   10' OR AREA-9 > 5 CONTINUE END-IF", [false, false, false]],
])('digits that are %s may hold the texts that they are compared with: %s', (_, each, accepted) => {
  const { model } = modelOf(
    filter('05 AREA-X PIC X(5). 05 AREA-9 REDEFINES AREA-X PIC 9(5). 05 REST PIC X.', '05 OUT-TEXT PIC X.', each),
  );
  const [domain] = new CaseSpace(model, DEFAULTS, new Random(1, '')).fieldsOf(0, 0);

  expect(['   10', '     ', '   11'].map((text) => domain?.accepts(Buffer.from(text)))).toEqual(accepted);
});

test.each([
  [450, 100, 6, false],
  [500, 100, 6, true],
  [2900, 1500, 6, false],
  [3000, 1500, 6, true],
  [22_000, 20_000, 6, true],
  [5000, 100, 30, false],
  [5500, 100, 30, true],
])('after %i cases with the last gain at %i and %i branches, settled is %s', (cases, last, branches, settled) => {
  expect(hasSettled(cases, last, branches)).toBe(settled);
});

test.each([
  ['a program that was soon searched through', { branches: 12, explored: 500, lastGain: 0 }, 300],
  ['one with many branches', { branches: 40, explored: 500, lastGain: 0 }, 1600],
  ['one that took long', { branches: 12, explored: 50_000, lastGain: 0 }, 1700],
  ['a port in which cases still reach new code', { branches: 12, explored: 500, lastGain: 400 }, 1200],
  ['never more than its size calls for', { branches: 12, explored: 500, lastGain: 3000 }, 3400],
])('the stream for %s', (_, facts, length) => {
  expect(streamLength(facts)).toBe(length);
});

test('other amounts are tried for results with decimals, and far more for a port with floating point', () => {
  const result = (scale: number) => ({ kind: 'result', integer_digits: 5, scale, rounded: false }) as const;

  expect(amountsLength([result(0)], false)).toBe(0);
  expect(amountsLength([result(0), result(2)], false)).toBe(15);
  expect(amountsLength([result(0), result(2)], true)).toBe(180);
});

test.each([
  ['records that all start alike give the shortest groups', [7, 7, 7, 7, 7, 7], 3, ['3-3', '2-3', '3-4', '1-3']],
  ['a group starts as the record after it does', [7, 7, 8, 9, 7], 3, ['1-3', '0-3', '3-3', '2-3']],
  ['a group may go on past the record', [7, 8, 9, 7], 0, ['0-2', '0-0']],
  ['no group starts before the file', [7, 8], 0, ['0-0']],
])('%s', (_, sites, record, groups) => {
  const events = sites.map((site, at) => ({ site, record: at }));

  expect(groupsAround(events, record).map(({ last, length }) => `${last - length + 1}-${last}`)).toEqual(groups);
});

test('a branch with many others behind it is tried more often, and none for ever', () => {
  const inner = Array.from({ length: 8 }, (_, at) => `IF B = ${at} CONTINUE END-IF`).join(' ');
  const { model } = modelOf({
    ...DECISION,
    procedure: `ACCEPT A ACCEPT B IF A = 1 CONTINUE END-IF IF A = 2 ${inner} END-IF GOBACK.`,
  });
  const frontier = new Frontier(model, new Random(1, 'frontier'));
  frontier.add({ files: [] }, { branches: [1, 3] });
  const tried: number[] = [];
  for (let next = frontier.next(); next; next = frontier.next()) {
    tried.push(...next.branches);
    for (const branch of next.branches) frontier.noteTry(branch);
  }

  expect(tried.slice(0, 10)).toEqual([0, 2, 2, 2, 2, 0, 2, 2, 2, 2]);
  expect(tried).toHaveLength(80);
});

test('branches are alike if their decisions test the same names in the same way', () => {
  const procedure =
    'ACCEPT A ACCEPT B IF A > 1 CONTINUE END-IF IF A > 2 CONTINUE END-IF IF B > 2 CONTINUE END-IF IF A = 2 CONTINUE END-IF GOBACK.';
  const keys = likenessOf(modelOf({ ...DECISION, procedure }).model);

  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 1, 0, 1, 4, 5, 6, 7]);
});

test.each([
  [2023, '2024-02-29', '2023-02-28'],
  [2024, '2024-02-29', '2025-02-28'],
  [2099, '2104-02-29', '2099-02-28'],
  [2001, '2000-02-29', '2001-02-28'],
])('the month ends near %i have a leap day and a February without one', (year, leap, common) => {
  expect(monthEndsNear(year).slice(1, 3)).toEqual([leap, common]);
});

test('cases on the boundary of a test of order are kept, one of each shape', () => {
  const boundaries = new Boundaries([
    { kind: 'comparison', holds: [1] },
    { kind: 'comparison', holds: [0] },
  ]);
  const isKept = (records: number, site: number, sign: number) => {
    const input = { files: [Array(records).fill({ bytes: Buffer.from('A'), layout: 0 })] };
    boundaries.add(input, { events: [{ site, sign } as TraceEvent], branches: [0] });
    return boundaries.cases.has(input);
  };

  expect([isKept(1, 0, 0), isKept(1, 0, 0), isKept(2, 0, 0)]).toEqual([true, false, true]);
  expect([isKept(3, 0, 1), isKept(3, 1, 0)]).toEqual([false, false]);
});
