import { expect, test } from 'vitest';
import { modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';

const STORAGE = `01 W PIC 9(4).\n01 Z PIC 9(4) VALUE 0.\n01 SPARE PIC 9(4).\n01 F PIC X VALUE 'N'.
  01 G.\n05 G-A PIC 9(4).\n05 G-B PIC 9(4).\n01 R PIC 9(4).\n01 R-X REDEFINES R PIC X(4).`;

function equivalenceOf(code: string, change: string) {
  const each = `${code}\nMOVE W TO OUT-A\nWRITE OUT-REC`;
  const program = filter('05 A PIC 9(4).\n05 B PIC 9(4).', '05 OUT-A PIC 9(5).', each, { storage: STORAGE });
  const callee = { linkage: '01 L PIC X(8).', using: 'L', procedure: 'DISPLAY L GOBACK.' };
  const { mutants } = modelOf(program, {}, { SUB: callee }).model;
  const own = mutants.filter(({ file }) => file.endsWith('MAIN'));
  const line = (own.find(({ from }) => from === 'WRITE')?.line ?? 0) - 2;
  return (own.find((one) => one.line === line && one.change === change) ?? expect.fail('no such mutant')).equivalent;
}

test.each([
  ['COMPUTE W = A / 20', 'W loses its highest digit', 'same-value'],
  ['COMPUTE W = A / 9', 'W loses its highest digit', undefined],
  ['MOVE 0 TO Z', 'MOVE is dropped', 'same-value'],
  ['MOVE 0 TO Z DISPLAY Z ADD 1 TO Z', 'MOVE is dropped', undefined],
  ['MOVE 0 TO W', 'MOVE is dropped', undefined],
  ["MOVE 'N' TO F DISPLAY F", 'MOVE is dropped', 'same-value'],
  ["MOVE 'Y' TO F DISPLAY F", 'MOVE is dropped', undefined],
  ['COMPUTE W = A / 100 IF W > 500 DISPLAY A END-IF', '> becomes >=', 'same-outcome'],
  ['COMPUTE W = A / 100 IF W > 99 DISPLAY A END-IF', '> becomes >=', undefined],
  ['IF A IS NUMERIC DISPLAY A END-IF', 'NUMERIC is negated', undefined],
  ['MOVE A TO W IF W < B MOVE B TO W END-IF', '< becomes <=', 'equal-move'],
  ['MOVE A TO W IF W < 5 MOVE 5.0 TO W END-IF', '< becomes <=', 'equal-move'],
  ['MOVE A TO W IF W < 5 MOVE 6 TO W END-IF', '< becomes <=', undefined],
  ['MOVE A TO W IF W < B MOVE B TO W DISPLAY A END-IF', '< becomes <=', undefined],
  ['MOVE A TO W IF W < B MOVE B TO W ELSE DISPLAY A END-IF', '< becomes <=', undefined],
  ['MOVE A TO SPARE', 'MOVE is dropped', 'never-read'],
  ['DIVIDE A BY 4 GIVING SPARE REMAINDER W', 'SPARE loses its highest digit', 'never-read'],
  ['DIVIDE A BY 4 GIVING SPARE REMAINDER W', 'DIVIDE is dropped', undefined],
  ['MOVE A TO SPARE W', 'MOVE is dropped', undefined],
  ['MOVE A TO G-B DISPLAY G-A', 'MOVE is dropped', 'never-read'],
  ['MOVE A TO G-B DISPLAY G', 'MOVE is dropped', undefined],
  ["MOVE A TO G-B CALL 'SUB' USING G-A", 'MOVE is dropped', undefined],
  ['MOVE A TO R DISPLAY R-X', 'MOVE is dropped', undefined],
])('in %s, the mutant "%s" is equivalent by: %s', (code, change, why) => {
  expect(equivalenceOf(code, change)).toBe(why);
});
