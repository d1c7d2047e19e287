import { expect, test } from 'vitest';
import { crashSiteOf } from '../../../compare/crash-site.js';
import { editedKind } from '../../../compare/edited-kind.js';
import type { Difference } from '../../../contracts/evidence.js';
import type { Slot } from '../../../contracts/program-model.js';
import type { TracedStatement } from '../../../contracts/traced-statement.js';
import { chooseRule, type RuleFacts } from '../../../findings/cause/choose-rule.js';
import { offsetInOriginal, offsetInPiece } from '../../../findings/port-lines/follow-bytes.js';
import { Target } from '../../../findings/port-lines/lab-cases.js';
import { OrdinaryValues } from '../../../findings/witness/ordinary-values.js';
import { NATIVE } from '../../../records/style.js';
import { Domain } from '../../../search/domain.js';

const EDITED = { kind: 'edited', picture: '--,---,--9.99', digits: 9, scale: 2, signed: true } as const;

test.each([
  ['1,234.50', '1234.5', 'editing'],
  ['1,234.50', '1.234,50', 'editing'],
  ['-12.00', '12.00-', 'editing'],
  ['0.00', '', 'editing'],
  ['12.34', '1234', 'value'],
  ['-2.00', '1002.00', 'high-order-truncation'],
  ['345.00', '20000345.00', 'high-order-truncation'],
  ['-12.00', '+12.00', 'sign'],
  ['75.10', '*****', 'value'],
  ['12.34', '12.345', 'rounding'],
])('the edited %j against %j is %s', (expected, actual, kind) => {
  expect(editedKind(expected, actual, { name: 'DUE', offset: 0, size: 13, type: EDITED }, EDITED)).toBe(kind);
});

const frames = (...places: string[]): string => places.map((place) => `\tat ${place}\n`).join('');
const OF_JDK = 'java.base/java.util.Objects.checkIndex(Objects.java:361)';

test.each([
  [
    `Exception in thread "main" java.lang.ArithmeticException: 12 is too many\n${frames(OF_JDK, 'acme.pay.Fees.cut(Fees.java:7)', 'org.lib.Rows.each(Rows.java:3)', 'acme.pay.Main.main(Main.java:20)')}`,
    { exception: 'java.lang.ArithmeticException', places: ['Fees.java:7', 'Main.java:20'] },
  ],
  [
    `java.lang.RuntimeException: x\n${frames('acme.pay.Main.main(Main.java:9)')}Caused by: java.io.IOException\n${frames('acme.pay.In.read(In.java:4)')}`,
    { exception: 'java.io.IOException', places: ['In.java:4', 'Main.java:9'] },
  ],
  [
    'Traceback (most recent call last):\n  File "/a/pay.py", line 9, in main\n  File "/a/pay.py", line 3, in cut\nZeroDivisionError: 1/0\n',
    { exception: 'ZeroDivisionError', places: ['pay.py:3', 'pay.py:9'] },
  ],
  ['bad record\n', undefined],
])('the crash in %j', (stderr, site) => {
  expect(crashSiteOf(stderr, 'acme.pay.Main')).toEqual(site);
});

const statement = (text: string, more: object = {}) =>
  ({
    source: { verb: text.split(' ')[0], text },
    operands: [],
    has_size_error: false,
    ...more,
  }) as unknown as TracedStatement;
const only = (one: TracedStatement) => ({ statement: one, chain: [one] });
const ROUNDS = statement('COMPUTE A ROUNDED = B * C', { operands: [{ rounded: true }] });

test.each<[string, Partial<RuleFacts>, string | undefined]>([
  ['rounding', only(ROUNDS), 'rounded'],
  ['rounding', only(statement('COMPUTE A = B / C')), 'truncated'],
  ['rounding', only(statement('ADD 1 TO A')), undefined],
  ['value', only(statement('ADD B TO A', { has_size_error: true })), 'size-error'],
  ['text', only(statement("MOVE 'X' TO A")), undefined],
  ['text', only(statement("IF A = 'X'")), undefined],
  ['text', only(statement('IF A > B')), 'comparison'],
  ['value', { ...only(ROUNDS), mutant: { operator: 'replace-relation' } }, 'comparison'],
  ['value', { ...only(ROUNDS), mutant: { operator: 'drop-statement' } }, undefined],
  ['date', only(statement('MOVE IN-DATE TO OUT-DATE')), undefined],
  ['date', only(statement('MOVE FUNCTION CURRENT-DATE TO NOW')), 'date'],
  ['record-order', only(statement('WRITE OUT-REC')), undefined],
  ['abend', {}, undefined],
])('the rule for %s, case %#', (kind, facts, topic) => {
  expect(chooseRule({ kind, chain: [], ...facts })?.topic).toBe(topic);
});

function domainOf(name: string, digits: number, scale: number, more: Partial<Slot> = {}): Domain {
  const type = { kind: 'zoned', digits, scale, signed: false, sign_leading: false, sign_separate: false } as const;
  const slot = { name, offset: 0, size: digits, type, aliases: [], link: 0, ...more } as Slot;
  const links = [
    { numbers: [], texts: [] },
    { numbers: ['2000000'], texts: [] },
  ];
  return new Domain(slot, { charset: ['ascii'], links }, NATIVE);
}

test.each<[string, Domain, string, boolean]>([
  ['a rate of 12.5', domainOf('INT-RATE', 6, 2), '001250', true],
  ['a rate of 3,906', domainOf('INT-RATE', 6, 2), '390600', false],
  ['a rate that the user allows', domainOf('INT-RATE', 6, 2, { rule: { max: '5000' } }), '390600', true],
  ['three million', domainOf('BALANCE', 11, 2), '00300000000', false],
  ['three million beside a test for two', domainOf('BALANCE', 11, 2, { link: 1 }), '00300000000', true],
  ['three million where recordings have such', domainOf('RECORDED-AMT', 11, 2), '00300000000', true],
  ['an account number', domainOf('ACCT-NO', 11, 0), '99999999999', true],
  ['a date', domainOf('DUE-DATE', 8, 0), '20240229', true],
  ['no real date', domainOf('DUE-DATE', 8, 0), '20230229', false],
  ['a far date', domainOf('DUE-DATE', 8, 0), '24000101', false],
])('whether %s is ordinary', (_, domain, digits, isOrdinary) => {
  expect(new OrdinaryValues(2024, { 'RECORDED-AMT': 9 }).has(domain, Buffer.from(digits))).toBe(isOrdinary);
});

test('a byte is found in the piece that holds it, and in the text that it was cut from', () => {
  expect(['0042', 'AB', 'X'].map((piece) => offsetInPiece('AB0042AB', 4, piece))).toEqual([2, undefined, undefined]);
  expect(['..0042..', '9X42', '7'].map((text) => offsetInOriginal('0042', 2, text))).toEqual([4, 2, undefined]);
});

const wrong = (field: string, actual = '2'): Difference => ({
  class: 'port-defect',
  kind: 'value',
  output: 'OUT',
  field,
  expected: '7',
  actual,
});
const [FEE, TAX] = [wrong('FEE'), wrong('TAX')];

test.each<[string, Difference[] | undefined]>([
  ['none', [FEE, TAX]],
  ['clears', []],
  ['cures', [TAX]],
  ['eases', [FEE]],
  ['alters', [wrong('FEE', '3'), TAX]],
  ['breaks', [wrong('CODE')]],
  ['breaks', undefined],
])('the effect of an edit is %s, case %#', (effect, after) => {
  expect(new Target(FEE).effectOf([FEE, TAX], after)).toBe(effect);
});
