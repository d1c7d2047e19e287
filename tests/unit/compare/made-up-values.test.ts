import { expect, test } from 'vitest';
import { withMadeUpValues } from '../../../compare/made-up-values.js';
import type { Difference } from '../../../contracts/evidence.js';
import type { LegacyRun, Trial } from '../../../contracts/observation.js';

const MADE_UP = ['made-up-value'];
const runOf = (lines: string, reached: string[]) =>
  ({ ending: 'normal', code: 0, reached, stdout: Buffer.from(lines) }) as LegacyRun;
const linesOf = ({ stdout }: LegacyRun): Buffer[] =>
  String(stdout)
    .split('|')
    .map((line) => Buffer.from(line));

test.each([
  ['in the name', '## 1|END', MADE_UP, 1, 0, 'legacy-uncertain'],
  ['beside the name', '## 1|END', MADE_UP, 1, 2, 'port-defect'],
  ['in another record', '## 1|END', MADE_UP, 2, 0, 'port-defect'],
  ['in an output whose length changes', '## 1|## 2|END', MADE_UP, 2, 0, 'legacy-uncertain'],
  ['after a test of the name', '## 1|END', [...MADE_UP, 'made-up-test'], 2, 0, 'legacy-uncertain'],
  ['where nothing was made up', '## 1|END', [], 1, 0, 'port-defect'],
])('a difference %s', (_, other, reached, record, offset, expected) => {
  const trial = { legacy: runOf('$$ 1|END', reached), other_fills: [runOf(other, reached)] } as Trial;
  const place = { record, span: { offset, size: 2, first: offset }, bytes: { expected: Buffer.alloc(4) } };
  const difference = { class: 'port-defect', output: 'OUT', ...place } as Difference;

  expect(withMadeUpValues([difference], trial, linesOf)[0]?.class).toBe(expected);
});
