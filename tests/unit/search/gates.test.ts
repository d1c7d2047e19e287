import { expect, test } from 'vitest';
import type { TraceEvent } from '../../../contracts/feedback.js';
import type { Site } from '../../../contracts/program-model.js';
import { datesInText } from '../../../search/date-dials.js';
import { gatesOf } from '../../../search/steering/gates.js';
import { outerTests } from '../../../search/steering/outer-tests.js';
import { modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';

test.each([
  ['DTM+2:20240229:102', ['6 2024-02-29 usual']],
  ['H,7,2023-12-31', ['4 2023-12-31 usual']],
  ['20230231', ['0 2023-02-28']],
  ['21000228', ['0 2100-02-28']],
  ['20241301', []],
  ['2024-0101', []],
  ['120240101', []],
  ['1.20240101', []],
])('the dates in %s', (text, expected) => {
  const found = datesInText(text).map(
    ({ at, time, isUsual }) => `${at} ${new Date(time).toISOString().slice(0, 10)}${isUsual ? ' usual' : ''}`,
  );
  expect(found).toEqual(expected);
});

test('a gate was hard to find, and is a limit or no failed edit', () => {
  const { model } = modelOf(
    filter(
      '05 KIND PIC 9(3).',
      '05 OUT-TEXT PIC X.',
      `MOVE 0 TO FAULT ADD 1 TO SEEN
      IF KIND = 1 MOVE 7 TO FAULT END-IF
      IF FAULT = 0 DISPLAY 'CLEAN' END-IF
      IF SEEN = 9 MOVE 8 TO FAULT END-IF
      IF KIND = 2 DISPLAY 'EASY' END-IF`,
      { storage: '01 FAULT PIC 9. 01 SEEN PIC 99 VALUE 0.' },
    ),
  );
  const [edit = 0, clean = 0, limit = 0, easy = 0] = [...model.branches.keys()]
    .filter((branch) => model.branches[branch]?.label === 'IF true')
    .slice(-4);
  const foundAfter = { [edit]: 9000, [clean]: 5000, [limit]: 1000, [easy]: 20 };

  expect(gatesOf(model, (branch) => foundAfter[branch] ?? 0)).toEqual([limit, clean]);
});

test('of a loop, the first and the last test for each record can be turned', () => {
  const sites: Site[] = [{ kind: 'comparison', holds: [1] }];
  const event = (nth: number, record: number, sign: number, branch = 0): TraceEvent => ({
    site: 0,
    nth,
    record,
    sign,
    branch,
    wrapped: false,
    values: [],
  });
  const events = [event(0, 0, -1), event(1, 0, 0), event(2, 0, 1, 5), event(3, 1, -1)];

  const tests = outerTests(sites, events, 5);

  expect(tests.map(({ turn, round }) => `${turn.event.nth} ${round} ${turn.signs}`)).toEqual([
    '0 0 1',
    '2 2 0,-1',
    '3 0 1',
  ]);
  // The first and the last differ only in their side of the gate.
  expect(new Set(tests.map(({ key }) => key)).size).toBe(3);
});
