import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Formula, Term } from '../../../contracts/formula.js';
import { changesToHalf } from '../../../search/half-units.js';
import { measureMcdc } from '../../../search/mcdc.js';
import { SmtText } from '../../../search/smt-text.js';
import { check } from '../../../search/solve-guards.js';

test('a change that is said to leave a result on a half does so, and one is found whenever there is one', () => {
  const divisor = fc.constantFrom(3n, 7n, 200n, 360n, 365n, 1200n, 36_500n);
  fc.assert(
    fc.property(
      fc.bigInt(-99_999n, 99_999n),
      fc.bigInt(1n, 9999n),
      divisor,
      fc.constantFrom(1n, -1n, 17n),
      (amount, rate, days, step) => {
        const quotient = (value: bigint) => ({ value: (value * rate * 10n ** 40n) / days, scale: 40 });
        const isHalf = (value: bigint) => (2n * value * rate) % days === 0n && (value * rate) % days !== 0n;
        const changes = changesToHalf(quotient(amount), quotient(amount + step), step, 0);
        if (changes)
          expect([0n, 1n, -3n].map((n) => isHalf(amount + changes.first + n * changes.period))).toEqual([
            true,
            true,
            true,
          ]);
        else expect(Array.from({ length: Number(days) }, (_, value) => BigInt(value)).some(isHalf)).toBe(false);
      },
    ),
    { seed: 1959, numRuns: 200 },
  );
});

test('the changes that leave a share of a year whole are a year apart', () => {
  const share = (premium: bigint) => ({ value: (premium * 351n * 10n ** 40n) / 365n, scale: 40 });

  expect(changesToHalf(share(1000n), share(1001n), 1n, 0, true)).toEqual({ first: 95n, period: 365n });
});

test.each([
  ['-7', '2', false, true, -3n],
  ['-7', '2', true, true, -4n],
  ['7', '-2', false, false, 3n],
  ['2469', '2', true, true, 35n],
  ['1', '3', true, true, 0n],
])(
  'the solver stores %s / %s as COBOL does (rounded: %s, signed: %s)',
  async (top, bottom, rounded, signed, expected) => {
    const stored: Term = [
      'store',
      ['/', ['number', top], ['number', bottom]],
      { digits: 2, scale: 0, signed, rounded },
    ];
    const formula: Formula = ['=', ['variable', 0], stored];
    const { values } = await check(new SmtText([{ digits: 2, scale: 0, signed: true }]).assert(formula));
    expect(values.get(0)).toBe(expected);
  },
);

test('MC/DC needs, for each test, two evaluations that it alone tells apart', () => {
  const shown = (...held: number[]) => measureMcdc([['or', ['and', 0, 1], 2]], [held.flatMap((bits) => [0, bits])]);
  expect(shown(0b011, 0b000)).toEqual({ conditions: 3, shown: 1 });
  expect(shown(0b011, 0b000, 0b001).shown).toBe(2);
  expect(shown(0b011, 0b000, 0b001, 0b100).shown).toBe(3);
  expect(shown(0b011, 0b100).shown).toBe(0);
});
