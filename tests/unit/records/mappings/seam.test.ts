import { expect, test } from 'vitest';
import { nestedFields } from '../../../../cobol/data/nested-fields.js';
import type { Conversions } from '../../../../contracts/mapping-config.js';
import { bindFields } from '../../../../records/mappings/bind-fields.js';
import { fromIso, toIso } from '../../../../records/mappings/date-pattern.js';
import { agrees, type FieldForm, readValue, valueBytes } from '../../../../records/mappings/field-value.js';
import { parseJson, printJson } from '../../../../records/mappings/json-value.js';
import { pairNames } from '../../../../records/mappings/pair-names.js';
import { shapeOf } from '../../../../records/mappings/port-shape.js';
import { recordToTree, treeToRecord } from '../../../../records/mappings/record-tree.js';
import { NULL, showPath } from '../../../../records/mappings/value.js';
import { NATIVE } from '../../../../records/style.js';
import { recordOf } from '../../../support/sample-files.js';

const json = (text: string) => parseJson(text) ?? NULL;
const fieldsOf = (entries: string) => nestedFields(recordOf(entries.replaceAll('. ', '.\n')));
const fieldOf = (clauses: string) => fieldsOf(`01 A ${clauses}.`)[0] ?? expect.fail('no field');

test.each([
  ['ACCT-ID ACCT-NAME', 'acctName acct_id', {}, 'acct_id acctName'],
  ['L-KIND L-QTY', 'qty kind', {}, 'kind qty'],
  ['ACCT-CURR-BAL ACCT-ID', 'currentBalance accountId', {}, 'currentBalance accountId'],
  ['A-BAL A-NEW-BAL', 'newBal bal', {}, 'bal newBal'],
  ['LINE-1 LINE-2', 'line2 line1', {}, 'line1 line2'],
  ['M-ID M-QTY', 'item_id quantity', { 'm-id': 'ITEM_ID' }, 'item_id quantity'],
  ['M-ID M-QTY', 'id qty', { 'M-ID': 'key' }, '- qty'],
  ['OLD-BAL NEW-BAL', 'bal', {}, '- -'],
  ['ACCT-ID', 'acctId acct_id', {}, '-'],
  ['X-PRICE X-COST', 'price discount', {}, 'price -'],
])('%s and %s, with names %j, pair as %s', (cobol, port, names, paired) => {
  const items = cobol.split(' ').map((name) => ({ name }));
  const { pairs } = pairNames(items, port.split(' '), names);
  expect(items.map((item) => pairs.get(item) ?? '-').join(' ')).toBe(paired);
});

test.each([
  ['20240229', 'yyyymmdd', '2024-02-29'],
  ['24060', 'yyddd', '2024-02-29'],
  ['31/12/99', 'dd/mm/yy', '1999-12-31'],
  ['2024-02-29-23.59.58.500000', 'yyyy-mm-dd-hh.mm.ss.ffffff', '2024-02-29T23:59:58.500000'],
  ['235958', 'hhmmss', '23:59:58'],
  ['20230229', 'yyyymmdd', undefined],
  ['23366', 'yyddd', undefined],
  ['00000000', 'yyyymmdd', undefined],
])('%s as %s is the date %s', (text, pattern, iso) => {
  expect(toIso(text, pattern)).toBe(iso);
  if (iso) expect(fromIso(iso, pattern)).toBe(text);
});

const COLOURS = { values: { RED: 'R', GREEN: 'G' } };

test.each<[string, FieldForm, string, string]>([
  ['PIC S99V9', {}, '-1.50', '01N'],
  ['PIC 999', {}, '"1E+2"', '100'],
  ['PIC 999', {}, 'null', '   '],
  ['PIC 999', {}, '"1#3"', '1#3'],
  ['PIC X(4)', {}, '"AB      "', 'AB  '],
  ['PIC X(4)', {}, '12', '0012'],
  ['PIC X', {}, 'true', 'Y'],
  ['PIC 9(8)', {}, '"2024-02-29"', '20240229'],
  ['PIC ZZ9.99-', {}, '-1.5', '  1.50-'],
  ['PIC X', COLOURS, '"GREEN"', 'G'],
  ['PIC X', COLOURS, '"G"', 'misfit-unknown-constant'],
  ['PIC 999', {}, '1000', 'misfit-too-large'],
  ['PIC 999', {}, '-1', 'misfit-too-large'],
  ['PIC 99V9', {}, '1.2500000000000000001', 'misfit-too-precise'],
  ['PIC S999', {}, '"12A"', 'misfit-not-a-number'],
  ['PIC XX', {}, '"ABC"', 'misfit-too-long'],
  ['PIC XX', {}, '"あ"', 'misfit-outside-charset'],
  ['PIC XX', {}, '["A"]', 'misfit-not-one-value'],
  ['PIC 9(8)', { type: 'date' }, '"2024-02-29T10:00"', 'misfit-date-parts'],
  ['COMP-1', {}, '0.1000000001', 'misfit-too-precise'],
])('%s with %j takes %s as %j', (clauses, form, value, stored) => {
  const bytes = valueBytes(json(value), fieldOf(clauses), form, NATIVE);
  expect(Buffer.isBuffer(bytes) ? bytes.toString() : bytes.why.code).toBe(stored);
});

test.each<[string, FieldForm, string, string]>([
  ['PIC S99V9', {}, '01N', '-1.5'],
  ['PIC X(3)', { nullable: true }, '   ', 'null'],
  ['PIC X', { type: 'boolean' }, 'N', 'false'],
  ['PIC X', COLOURS, 'R', '"RED"'],
  ['PIC 9(8)', { type: 'date' }, '20240229', '"2024-02-29"'],
  ['PIC 9(8)', { type: 'date', nullable: true }, '00000000', 'null'],
  ['PIC 9(8)', { type: 'date' }, '20230229', 'misfit-not-a-date'],
  ['PIC X', COLOURS, 'B', 'misfit-no-constant'],
  ['PIC 999', {}, '1 3', 'misfit-not-a-number'],
])('%s with %j gives %j as %s', (clauses, form, stored, given) => {
  const value = readValue(Buffer.from(stored), fieldOf(clauses), form, NATIVE);
  expect(value.kind === 'misfit' ? value.why.code : printJson(value)).toBe(given);
});

test.each([
  ['PIC S999', '123', '123', true],
  ['PIC S999', '00}', '0', true],
  ['PIC Z,ZZ9.99-', '1,234.50-', '"1,234.50-"', true],
  ['PIC X(4)', '12  ', '12', true],
  ['PIC X(4)', '0012', '"12"', false],
  ['PIC 999', '000', 'null', false],
  ['PIC 999', '   ', '0', false],
  ['PIC 99V9', '012', '1.24', false],
  ['PIC 999', '234', '1234', false],
])('%s holding %j agrees with %s: %s', (clauses, stored, value, isSame) => {
  expect(agrees(Buffer.from(stored), fieldOf(clauses), {}, json(value), NATIVE)).toBe(isSame);
});

const order = () =>
  fieldsOf(
    '01 R. 05 O-ID PIC XX. 05 O-DAY. 10 YY PIC 99. 10 MM PIC 99. 05 O-HOME. 10 H-CITY PIC XX. 10 H-ZIP PIC 9. ' +
      '05 FILLER PIC X. 05 O-COUNT PIC 9. 05 O-ITEM OCCURS 2. 10 I-QTY PIC 9. 10 I-CODE PIC X.',
  );

test.each<[string, Conversions]>([
  [
    '{"id":"A","day":"2402","home":{"city":"LA","zip":7},"count":1,"items":[{"qty":3,"code":"X"},{"qty":0,"code":""}]}',
    {},
  ],
  ['{"id":"A","yy":24,"mm":2,"city":"LA","zip":7,"count":1,"qty1":3,"code1":"X","qty_2":0,"item2Code":""}', {}],
  [
    '{"id":"A","day":"2402","at":{"town":"LA","zip":7},"lines":[{"qty":3,"code":"X"}]}',
    { names: { 'H-CITY': 'at.town', 'O-COUNT': 'lines.length' } },
  ],
])('a record goes to %s and back', (text, conversions) => {
  const { bindings, unpaired, unused } = bindFields(order(), shapeOf(json(text)), conversions);
  expect([unpaired, unused]).toEqual([[], []]);
  const { value, misfits } = recordToTree(Buffer.from('A 2402LA7 13X0 '), bindings, NATIVE);
  expect([printJson(value), misfits]).toEqual([text, []]);
  const record = Buffer.from('?'.repeat(15));
  expect(treeToRecord(value, bindings, record, NATIVE)).toEqual([]);
  expect(record.toString()).toBe(conversions.names ? 'A 2402LA7?13X??' : 'A 2402LA7?13X0 ');
});

test('what has no partner on either side is named, and so is a list that is too long', () => {
  const value = json('{"id":"A","extra":1,"items":[{"qty":1},{"qty":2},{"qty":3}]}');
  const { bindings, unpaired, unused } = bindFields(order(), shapeOf(value));
  expect(unpaired.map(({ name }) => name).join(' ')).toBe('YY MM H-CITY H-ZIP O-COUNT I-CODE(1) I-CODE(2)');
  expect(unused.map(showPath)).toEqual(['extra']);
  const misfits = treeToRecord(value, bindings, Buffer.alloc(15), NATIVE);
  expect(misfits.map(({ why }) => why.code)).toEqual(['misfit-too-many-entries']);
});

test('JSON keeps every digit, and a name that stands twice is refused', () => {
  expect(printJson(json('{"a": [12345678901234567.80, "x\\"y", {}]}'))).toBe('{"a":[12345678901234567.80,"x\\"y",{}]}');
  expect(['{"a":1,"a":2}', '{"a":1', ''].map(parseJson)).toEqual([undefined, undefined, undefined]);
});
