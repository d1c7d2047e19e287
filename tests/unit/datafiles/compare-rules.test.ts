import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type CompareOptions, compareDataFiles } from '../../../datafiles/compare/data-files.js';
import { DataFile } from '../../../datafiles/data-file.js';
import { NATIVE } from '../../../records/style.js';
import { cards, folderWith } from '../../support/sample-files.js';

function compare(entries: string, a: string, b: string, options: Partial<CompareOptions>) {
  const folder = folderWith({ 'r.cpy': cards(` 01 R. ${entries}`), a, b });
  const open = (name: string): DataFile =>
    new DataFile(join(folder, name), {
      ...{ copybook: join(folder, 'r.cpy'), copyFolders: [], style: NATIVE, framing: 'fixed' },
      ...{ mainframe: true, decimalComma: false, currency: '$', views: [], redefinitions: false },
    });
  return compareDataFiles(open('a'), open('b'), { keys: [], ignore: [], examples: 1, ...options });
}

test.each([
  ['9(3)V99', '0.01', '10000', '10001', true],
  ['9(3)V99', '0.01', '10000', '09998', false],
  ['S9V9', '0.2', '0A', '0J', true],
  ['ZZ9.99', '0.01', '  9.99', ' 10.00', true],
  ['9(3)V99', '1%', '20000', '19800', true],
  ['9(3)V99', '1%', '20000', '20201', false],
  ['9(3)', '1%', '000', '001', false],
  ['9(3)', '999', '000', '   ', false],
  ['X(26)', '5s', '2024-02-29-23.59.58.000000', '2024-03-01 00:00:03.000000', true],
  ['X(26)', '5s', '2024-02-29-23.59.58.000000', '2024-03-01-00.00.03.000001', false],
  ['X(26)', '1d', '2024-02-29-23.59.58.000000', '2024-02-30-00.00.00.000000', false],
  ['9(8)', '1d', '20231231', '20240101', true],
  ['9(8)', '1d', '20240228', '20240301', false],
  ['9(8)', '2s:hhmmssff', '23595950', '00000150', true],
  ['9(8)', '2s:hhmmssff', '23595950', '00000151', false],
  ['X(10)', '1d:dd/mm/yyyy', '31/01/2024', '01/02/2024', true],
])('in PIC %s, a tolerance of %s between %j and %j holds: %s', (picture, limit, a, b, holds) => {
  const { equal, tolerated } = compare(`05 F PIC ${picture}.`, a, b, { tolerances: [`F=${limit}`] });
  expect([equal, tolerated]).toEqual([holds, holds ? [{ field: 'F', records: 1 }] : undefined]);
});

test("a group's tolerance holds for each of its numbers in every record, and for no text", () => {
  const entries = '05 G. 10 N PIC 99 OCCURS 2. 10 T PIC X.';
  const found = compare(entries, '10101'.repeat(200), `${'10111'.repeat(199)}10122`, { tolerances: ['G=1'] });
  expect(found.tolerated).toEqual([{ field: 'N(2)', records: 199 }]);
  expect(found.fields.map(({ field }) => field)).toEqual(['N(2)', 'T']);
});

const TYPED = '05 T PIC X. 05 N PIC 99.';

test.each<[Partial<CompareOptions>, boolean, object]>([
  [{ where: ['T=D'] }, false, { a: 2, b: 1 }],
  [{ where: ['T=D', 'N<20'] }, true, { a: 3, b: 2 }],
  [{ skip: ['T=H,X', 'N>=20'] }, true, { a: 3, b: 2 }],
  [{ where: ['T!=H,X', 'N<=10.0'], keys: ['N'] }, true, { a: 3, b: 2 }],
])('with %j the files are equal: %s', (options, equal, skipped) => {
  expect(compare(TYPED, 'H01X05D10D20', 'H02D10D21', options)).toMatchObject({ equal, skipped });
});

test('a record whose number is no number is compared, under its own place in the file', () => {
  const { examples } = compare(TYPED, 'H01D10D??', 'D10D!!', { where: ['N>5'] });
  expect(examples).toMatchObject([{ record_a: 3, record_b: 2, field: 'N' }]);
});

test.each<[Partial<CompareOptions>, string]>([
  [{ tolerances: ['N'] }, 'write FIELD=0.01'],
  [{ tolerances: ['N=-1'] }, 'write FIELD=0.01'],
  [{ tolerances: ['T=1'] }, 'T holds no number'],
  [{ tolerances: ['N=5s'] }, 'say how N spells a time'],
  [{ tolerances: ['M=1'] }, 'the copybook has no item M'],
  [{ where: ['N>ten'] }, "'ten' is none"],
  [{ skip: ['T'] }, 'write FIELD=A,B'],
  [{ where: ['T=d'] }, 'nothing was compared'],
])('%j is refused', (options, message) => {
  expect(() => compare(TYPED, 'D10', 'D11', options)).toThrow(message);
});
