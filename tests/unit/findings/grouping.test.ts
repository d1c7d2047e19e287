import { expect, test } from 'vitest';
import { sortByCause } from '../../../findings/grouping/same-cause.js';
import type { Inquiry, Study } from '../../../findings/grouping/study-symptom.js';

const symptom = (name: string, kind = 'value', ...details: string[]) => ({ name, details, difference: { kind } });
const statement = (verb: string, text: string) => ({ source: { verb, text }, operands: [] });
const MOVE = statement('MOVE', 'MOVE A TO B C');
const ADD = statement('ADD', 'ADD A TO TOTAL');
const DIVIDE = statement('COMPUTE', 'COMPUTE FEE = A / B');

function study(lead: ReturnType<typeof symptom>, { near = [], ...more }: Record<string, unknown> = {}): Study {
  return { lead, tied: [lead], near: new Set(near as string[]), instead: [], ...more } as unknown as Study;
}

/** How many causes the studies have. A symptom shows in a tenth of the cases, unless `shares` says otherwise. */
function causes(studies: Study[], shares: Record<string, number> = {}): number {
  const idOf = ({ name, details }: Study['lead']) => [name, ...details].join(' ');
  return sortByCause({ idOf, shareOf: (name: string) => shares[name] ?? 0.1 } as Inquiry, studies).length;
}

const crash = (...places: string[]) =>
  study({ name: 'abend', details: places, difference: { kind: 'abend', crash: { places } } as { kind: string } });

const FEE = symptom('FEE');
const TAX = symptom('TAX');
const OFF_BY_ONE = symptom('FEE rounding', 'rounding');
const COMMON = { FEE: 0.9, TAX: 0.9 };
const eachNearTheOther = [study(FEE, { near: ['TAX'] }), study(TAX, { near: ['FEE'] })];
const code = (from: string, to: string) => study(symptom('CODE', 'text', from, to));

test.each<[string, Study[], Record<string, number>?]>([
  ['the same symptom', [study(FEE), study(FEE)]],
  ['one mutant that cures both', [study(FEE, { mutant: 4 }), study(TAX, { mutant: 4 })]],
  ['two rare symptoms, each one change from the other', eachNearTheOther],
  ['two rare symptoms from one MOVE', [study(FEE, { origin: MOVE }), study(TAX, { origin: MOVE })]],
  ['a sum that is now and then off by one', [study(FEE, { origin: ADD }), study(OFF_BY_ONE, { origin: ADD })], COMMON],
  ['one fault of spelling in two fields', [study(symptom('FEE', 'padding')), study(symptom('TAX', 'padding'))]],
  ['a code that is wrong in two ways, with one value in common', [code('E1', 'E2'), code('E3', 'E2')]],
  ['a rare form that shows where the usual one ends', [study(FEE, { instead: [['TAX'], ['TAX']] }), study(TAX)]],
  [
    'a record that comes late, or is missing',
    [study(symptom('A', 'record-order'), { origin: MOVE }), study(symptom('B', 'missing-record'), { origin: MOVE })],
  ],
  ['two symptoms that a third joins', [code('E1', 'E2'), code('E3', 'E4'), code('E2', 'E3')]],
])('one cause: %s', (_, studies, shares) => {
  expect(causes(studies, shares)).toBe(1);
});

test.each<[string, Study[], Record<string, number>?]>([
  ['crashes at two lines', [crash('A.java:3', 'A.java:9'), crash('A.java:5', 'A.java:9')]],
  ['crashes of one helper for two callers', [crash('A.java:3', 'A.java:8'), crash('A.java:3', 'A.java:9')]],
  ['two fields that nothing ties', [study(FEE), study(TAX)]],
  ['one field, and two mutants', [study(FEE, { mutant: 4 }), study(FEE, { mutant: 5 })]],
  ['one field, and a mutant that cures only one', [study(FEE, { mutant: 4 }), study(FEE)]],
  ['two common symptoms, each one change from the other', eachNearTheOther, COMMON],
  [
    'a wrong quotient, and its rounding',
    [study(FEE, { origin: DIVIDE }), study(OFF_BY_ONE, { origin: DIVIDE })],
    COMMON,
  ],
  ['a code whose two faults share only its usual value', [code('E1', 'OK'), code('E2', 'OK')]],
  [
    'a rare fault of spelling, one change from a wrong value',
    [study(symptom('FEE', 'letter-case'), { near: ['TAX'] }), study(TAX, { near: ['FEE'] })],
  ],
  ['two symbols of editing', [study(symptom('FEE', 'editing', ',')), study(symptom('FEE', 'editing', '$'))]],
  [
    'an edited field beside a wrong one',
    [study(symptom('FEE', 'editing'), { near: ['TAX'] }), study(TAX, { near: ['FEE'] })],
  ],
])('two causes: %s', (_, studies, shares) => {
  expect(causes(studies, shares)).toBe(2);
});
