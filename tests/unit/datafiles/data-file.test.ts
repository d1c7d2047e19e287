import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type DataFlags, dataFileOptions } from '../../../cli/options/data-options.js';
import { compareDataFiles } from '../../../datafiles/compare/data-files.js';
import { DataFile } from '../../../datafiles/data-file.js';
import { JsonLines } from '../../../datafiles/json-lines.js';
import { codePage } from '../../../records/code-page.js';
import { EBCDIC_SINGLE } from '../../../records/code-page-tables.js';
import { frame } from '../../../records/framing.js';
import { cards, folderWith, hex } from '../../support/sample-files.js';

function open(entries: string[], data: string | Buffer, flags: Partial<DataFlags> = {}, file: 0 | 1 = 0): DataFile {
  const folder = folderWith({ 'r.cpy': cards(...entries.map((entry) => ` ${entry}`)), data });
  return new DataFile(join(folder, 'data'), dataFileOptions({ copybook: join(folder, 'r.cpy'), ...flags }, file, true));
}

function values(file: DataFile): string[] {
  const lines = new JsonLines(file, false);
  const records: string[] = [];
  for (let line = lines.next(); line; line = lines.next()) records.push(Object.values(JSON.parse(line)).join());
  return records;
}

const WORD = ['05 W PIC X(4).'];

test.each([
  ['lines with no last line end', 'A\r\nBC\r\nD', 'ascii', 'lines'],
  ['two lines that make one record', 'A\nBC', 'ascii', 'lines'],
  ['lines with many blanks after them', 'A          \nB           ', 'ascii', 'lines'],
  ["EBCDIC's new line", hex('c115c2c3'), 'cp037', 'lines'],
  ['a packed number in PIC X', hex('00151c40c1c2c3c4'), 'cp037', 'fixed'],
  ['a binary number in PIC X', hex('41000a4243444546'), 'ascii', 'fixed'],
])('in a file whose size fits fixed records, %s', (_, data, encoding, framing) => {
  expect(open(WORD, data, { encoding: [encoding] }).reader.format.framing).toBe(framing);
});

const LOAN = ['05 K PIC X.', '05 N PIC 9.', '05 T PIC X OCCURS 1 TO 2 DEPENDING ON N.', '05 E PIC X.'];

test('a record or a line that ends before its counter has no entries, but a bad counter is still an error', () => {
  const described = frame([Buffer.from('A2xy.'), Buffer.from('B')], 'rdw');
  expect(values(open(LOAN, described, { framing: ['rdw'] }))).toEqual(['A,2,x,y,.', 'B']);
  expect(values(open(LOAN, 'A1x.\nB\n'))).toEqual(['A,1,x,.', "B,invalid X'20',"]);
  expect(() => values(open(LOAN, 'A1x.\nB x\n'))).toThrow('record 2: N is');
  expect(() => values(open(LOAN, 'A1x.B', { framing: ['counted'] }))).toThrow('it needs 3 bytes, and 1 are left');
});

const MEMO = ['01 MEMO.', '05 K PIC X.', '05 BYTES PIC 9.', '05 WORDS PIC X(3).'];
const BY_FIELD = { lengthField: 'bytes' };

test('records that hold their own length are read, and compared with those of another framing', () => {
  expect(values(open(MEMO, 'A4xyB2C5xyz', BY_FIELD))).toEqual(['A,4,xy', 'B,2', 'C,5,xyz']);
  const flags = { ...BY_FIELD, framing: ['counted', 'rdw'] } as const;
  const isEqualTo = (...texts: string[]): boolean => {
    const other = open(
      MEMO,
      frame(
        texts.map((text) => Buffer.from(text)),
        'rdw',
      ),
      flags,
      1,
    );
    return compareDataFiles(open(MEMO, 'A4xyB2', flags), other, { keys: [], ignore: [], examples: 1 }).equal;
  };
  expect([isEqualTo('A4xy', 'B2'), isEqualTo('A4xz', 'B2'), isEqualTo('A4xy', 'B2 ')]).toEqual([true, false, false]);
});

test.each([
  ['A2B0', BY_FIELD, 'record 2: BYTES is 0, but a record has from 2 to 5 bytes'],
  ['A6wxyz', BY_FIELD, 'record 1: BYTES is 6'],
  ['A?', BY_FIELD, "BYTES is invalid X'3F'"],
  ['A2B', BY_FIELD, 'it needs 2 bytes, and 1 are left'],
  ['A5x', BY_FIELD, 'it needs 5 bytes, and 3 are left'],
  ['A2', { lengthField: 'K' }, 'K is no whole number'],
  ['A2', { ...BY_FIELD, framing: ['rdw' as const] }, '--length-field is for the framing counted'],
])('%s with %j is refused in words', (data, flags, words) => {
  expect(() => values(open(MEMO, data, flags))).toThrow(words);
});

test.each([
  ['IBM-1025', 'ed9e9b8d77', 'Волга'],
  ['cp870', 'bace84b7', 'Łódź'],
  ['cp875', '41428a8b', 'ΑΒαβ'],
  ['cp838', '4243', 'กข'],
  ['1026', '5a5b', 'Ğİ'],
])('%s is read and written', (name, bytes, text) => {
  expect(codePage(name).decode(hex(bytes))).toBe(text);
  expect(codePage(name).encode(text)).toEqual(hex(bytes));
});

test('every EBCDIC code page has the blank and the digits at their usual codes', () => {
  const unusual = Object.keys(EBCDIC_SINGLE).filter((name) => codePage(name).decode(hex('40f0f9')) !== ' 09');
  expect(unusual).toEqual([]);
});
