import { expect, test } from 'vitest';
import { withOtherAmounts } from '../../../search/amounts.js';
import { CaseSpace } from '../../../search/case-space.js';
import { Random } from '../../../search/random.js';
import { sweepNearTexts } from '../../../search/text/near-texts.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { type Cobol, filter } from '../../support/portfolio.js';

function caseOf(program: Cobol, records: readonly string[]) {
  const space = new CaseSpace(modelOf(program).model, DEFAULTS, new Random(1, 'near'));
  return { space, base: space.settle([records.map((text) => ({ bytes: Buffer.from(text), layout: 0 }))]) };
}

function swept(program: Cobol, ...records: string[]): string[] {
  const { space, base } = caseOf(program, records);
  return sweepNearTexts(space, [base]).map(({ files }) => files[0]?.map(({ bytes }) => bytes).join('|') ?? '');
}

test('a constant is given in small letters and moved to the right, and in small letters within a longer text', () => {
  const program = filter(
    '05 KIND PIC X(3). 05 NOTE-TEXT PIC X(6).',
    '05 OUT-TEXT PIC X.',
    "IF KIND = 'AB' AND NOTE-TEXT (2:3) = 'JPY' WRITE OUT-REC END-IF",
  );

  expect(swept(program, 'AB -JPY-1').sort()).toEqual([' AB-JPY-1', 'AB -jpy-1', 'ab -JPY-1']);
});

test('of two records with one key, each in turn gets a key that only looks like the other', () => {
  const program = filter(
    '05 NAME PIC X(3).',
    '05 OUT-TEXT PIC X.',
    'IF NAME = HELD WRITE OUT-REC END-IF MOVE NAME TO HELD',
    {
      storage: '01 HELD PIC X(3) VALUE SPACES.',
    },
  );

  expect(swept(program, 'XYZ', 'XYZ').sort()).toEqual([' K |K  ', 'K  | K ', 'K  |k  ', 'k  |K  ']);
});

test('other amounts are most often of the same size, and now and then fill their picture', () => {
  const program = filter(
    '05 PRICE PIC 9(7)V99.',
    '05 DUE PIC 9(9)V99.',
    'COMPUTE DUE = PRICE * 3 IF DUE > 5 WRITE OUT-REC END-IF',
  );
  const { space, base } = caseOf(program, ['000001250']);

  const cases = Array.from({ length: 40 }, () => withOtherAmounts(space, base, new Set()));
  const prices = cases.flatMap(({ files }) => files[0]?.map(({ bytes }) => Number(String(bytes))) ?? []);
  const large = prices.filter((price) => price > 10_000_000).length / prices.length;

  expect(large).toBeGreaterThan(0.02);
  expect(large).toBeLessThan(0.3);
});
