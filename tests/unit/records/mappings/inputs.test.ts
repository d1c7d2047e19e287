import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Excuses } from '../../../../compare/excuses.js';
import { MappedFileComparer } from '../../../../compare/mappings/mapped-file-comparer.js';
import { MappingLog } from '../../../../compare/mappings/mapping-log.js';
import type { FileSettings } from '../../../../contracts/config.js';
import type { Slot } from '../../../../contracts/program-model.js';
import { english } from '../../../../contracts/reason.js';
import { withPortFacts, wordsIn } from '../../../../plan/port-facts.js';
import { legacyStyle } from '../../../../records/conventions.js';
import { checkMapping } from '../../../../records/mappings/check-mapping.js';
import { writeNumber } from '../../../../records/number.js';
import { conventionsOf } from '../../../../resources/kinds.js';
import { fillerBlanker } from '../../../../trials/blank-fillers.js';
import { modelOf } from '../../../support/model-of.js';
import { filter } from '../../../support/portfolio.js';
import { bytes } from '../../../support/runs.js';
import { folderWith } from '../../../support/sample-files.js';

const STYLE = legacyStyle([], 'ebcdic');

const OWN_LAYOUT = `       01 OWN.
         05 P-LINE OCCURS 2.
           10 P-CODE PIC X(3).
           10 P-QTY PIC 9(4) COMP.
         05 P-SUM PIC S9(18)V99 SIGN LEADING SEPARATE.
         05 P-NAME PIC X(8).
         05 P-RATE PIC S9V9(4) COMP-3.
         05 P-COUNT PIC S9(9).
         05 P-SHOWN PIC S9(3)V9.
         05 P-CITY PIC N(3).
`;

/** The input of a program that only reads these fields, as a port with this source is given it. */
function inputOf(fields: string, settings: FileSettings, source = '') {
  const { model } = modelOf(filter(fields, '05 B PIC X.', 'WRITE OUT-REC'));
  const planned = withPortFacts({ files: { INFILE: settings } }, folderWith({ 'OWN.cpy': OWN_LAYOUT }), [], () => []);
  const target = { ...planned, facts: { copybooks: planned.facts?.copybooks ?? {}, ...wordsIn([source], fields) } };
  const file = model.files[0] ?? expect.fail('no file');
  const conventions = conventionsOf(file, target, STYLE);
  const mapping = conventions.mapping ?? expect.fail('no mapping');
  const given = (...records: string[]): string => {
    const written = mapping.write(records.map((record) => ({ bytes: bytes(record), layout: 0 })));
    if (Buffer.isBuffer(written)) return written.toString();
    const log = new MappingLog();
    log.noteUnfit(written, mapping);
    return log.unfit ? english(log.unfit) : 'left out';
  };
  return { model, target, file, conventions, mapping, given };
}

const EVERY_TYPE = `05 IN-NAME PIC X(6).\n05 FILLER PIC XX.\n05 IN-SUM PIC S9(16)V99 COMP-3.\n05 IN-RATE PIC SV9(4).
  05 IN-COUNT PIC S9(9) COMP-5.\n05 IN-SHOWN PIC ZZ9.9-.\n05 IN-HOME.\n10 IN-CITY PIC X(3).
  05 IN-LINE OCCURS 2.\n10 IN-QTY PIC 999.\n10 IN-CODE PIC XX.`;

function anyValue(slot: Slot): fc.Arbitrary<Buffer> {
  const { type, size, name } = slot;
  if (name === 'FILLER') return fc.constant(Buffer.alloc(size, ' '));
  if (!('digits' in type)) {
    const unit = fc.constantFrom(...'Aa 0,|;"\'\\\n\r{\0é');
    return fc.string({ unit, maxLength: size }).map((text) => bytes(text.padEnd(size)));
  }
  const max = 10n ** BigInt(type.digits) - 1n;
  return fc.bigInt({ min: type.signed ? -max : 0n, max }).map((value) => {
    const field = Buffer.alloc(size);
    writeNumber(field, { ...slot, offset: 0 }, value, STYLE);
    return field;
  });
}

test.each<FileSettings>([
  { format: 'csv' },
  { format: 'csv', header: true, delimiter: '||', quote: "'", encoding: 'cp037' },
  { format: 'json', names: { 'IN-HOME': 'home', 'IN-CITY': 'town' } },
  { format: 'json-array' },
  { copybook: 'OWN.cpy', encoding: 'cp037', framing: 'rdw' },
])('records go through %j and come back the same, and another record does not pass for them', (settings) => {
  const { file, conventions, mapping } = inputOf(EVERY_TYPE, settings);
  const comparer = new MappedFileComparer(mapping, conventions, new Excuses([]));
  const record = fc.tuple(...(file.layouts[0]?.fields ?? []).map(anyValue)).map((fields) => Buffer.concat(fields));
  const comesBack = fc.property(fc.array(record, { maxLength: 3 }), record, (records, other) => {
    const data = mapping.write(records.map((one) => ({ bytes: one, layout: 0 })));
    if (!Buffer.isBuffer(data)) expect.fail(english(data.why));
    expect(comparer.recordsIn(data, undefined)).toEqual(records);
    expect(comparer.compare({ records, advancing: [] }, data)).toEqual([]);
    const changed = [other, ...records.slice(1)];
    expect(comparer.compare({ records: changed, advancing: [] }, data).length > 0).toBe(!records[0]?.equals(other));
  });
  fc.assert(comesBack, { seed: 1, numRuns: 40 });
});

const ORDER = `05 IN-ORDER-ID PIC 9(3).\n05 IN-DAY.\n10 IN-YY PIC 99.\n10 IN-MM PIC 99.\n05 FILLER PIC X.
  05 IN-LINE OCCURS 2.\n10 IN-QTY PIC 9.\n10 IN-CODE PIC X.`;

test.each<[FileSettings, string, string]>([
  [{ format: 'csv' }, '', '7,24,2,1,A,2,\n'],
  [{ format: 'csv', header: true }, '', 'orderId,yy,mm,qty1,code1,qty2,code2\n7,24,2,1,A,2,\n'],
  [{ format: 'csv', port_fields: ['day', 'note', 'order_id'], as_text: ['IN-ORDER-ID'] }, '', '2402,,007\n'],
  [
    { format: 'json' },
    'int orderId = o.get("order_id"); o.get("day"); o.get("lines").get("quantity").get("code");',
    '{"order_id":7,"day":"2402","lines":[{"quantity":1,"code":"A"},{"quantity":2,"code":""}]}\n',
  ],
  [
    { format: 'json-array', nulls: ['IN-CODE'], names: { 'IN-ORDER-ID': 'key.number' } },
    'record In(int inYy, int inMm, List<Line> inLines) {} record Line(int inQty, String inCode) {}',
    '[{"key":{"number":7},"inYy":24,"inMm":2,"inLines":[{"inQty":1,"inCode":"A"},{"inQty":2,"inCode":null}]}]\n',
  ],
  [
    { format: 'csv', header: true },
    'in.get("yy"); in.get("order_id"); in.get("mm"); in.get("qty1"); out.put("code"); out.put("orderId");',
    'order_id,yy,mm,qty1,code_1,qty_2,code_2\n7,24,2,1,A,2,\n',
  ],
  [{ format: 'json', port_fields: ['orderId', 'all[].qty'] }, '', '{"orderId":7,"all":[{"qty":1},{"qty":2}]}\n'],
])('with %j, a port whose source is %j is given %j', (settings, source, text) => {
  expect(inputOf(ORDER, settings, source).given('0072402?1A2 ')).toBe(text);
});

const CODES = '05 IN-DAY PIC 9(8).\n05 IN-KIND PIC X.\n05 IN-NOTE PIC X(3).\n05 IN-SUM PIC S99.';
const CONVERTED: FileSettings = {
  format: 'csv',
  quote: '',
  dates: { 'IN-DAY': 'yyyymmdd' },
  values: { 'IN-KIND': { true: 'Y', false: 'N' } },
};

test.each([
  ['20240229YabcAB', /^2024-02-29,true,abc,AB\n$/],
  ['00000000N     ', /^,false,,\n$/],
  ['20240229Y   -1', /,X'2D31'\n$/],
  ['20230229Y   01', /IN-DAY, its #1: "20230229" is not a date.* set fields: \{IN-DAY: \{format: yyyymmdd\}\}/],
  ['20240229?   01', /set fields: \{IN-KIND: \{values: \["Y","N"\]\}\}/],
  ['20240229Ya,c01', /"a,c" holds a delimiter.* set text_without: ","/],
])('the record %j is given as text, or raises a question: %s', (record, text) => {
  expect(inputOf(CODES, CONVERTED).given(record)).toMatch(text);
});

test("a value that is too long for the port's own layout is never cut", () => {
  const fields = '05 IN-NAME PIC X(9).';
  expect(inputOf(fields, { copybook: 'OWN.cpy' }).given('123456789')).toMatch(/its P-NAME: "123456789" is longer/);
  expect(inputOf(fields, { copybook: 'OWN.cpy', skip_unfit: true }).given('123456789')).toBe('left out');
});

test('the COBOL gets blanks in a FILLER that the port is not given', () => {
  const { model, target } = inputOf(ORDER, { format: 'json' });
  const blanked = fillerBlanker(model, { target });
  const caseOf = (record: string) => ({ files: [[{ bytes: bytes(record), layout: 0 }], []] });
  expect(blanked(caseOf('0072402?1A2 '))).toEqual(caseOf('0072402 1A2 '));
});

test('a setting for a field that the file lacks is refused, and so is a mapping of a report', () => {
  const { file } = inputOf(ORDER, { format: 'json' });
  const settings = { format: 'json', names: { 'IN-ID': 'id' } } as const;
  expect(() => checkMapping(file, settings, ['INFILE'])).toThrow(/names IN-ID, which is no field/);
  expect(() => checkMapping({ ...file, print: true }, settings)).toThrow(/INFILE cannot have a format/);
});
