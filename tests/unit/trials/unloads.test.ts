import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Catalog } from '../../../cobol/sql/catalog.js';
import { readDdl } from '../../../cobol/sql/read-ddl.js';
import { tableFile } from '../../../cobol/sql/table-file.js';
import type { RecordingConfig } from '../../../contracts/config.js';
import { codePage } from '../../../records/code-page.js';
import { legacyStyle } from '../../../records/conventions.js';
import { frame } from '../../../records/framing.js';
import { readCell } from '../../../records/table-row.js';
import { readUnload } from '../../../trials/recordings/unloads/read-unload.js';
import { temporaryFolder } from '../../support/test-run.js';

const DDL = `CREATE TABLE T (NAME VARCHAR(4), ID INTEGER NOT NULL PRIMARY KEY, PAY DECIMAL(4,1), BORN DATE NOT NULL,
  RATE REAL NOT NULL);`;

const ebcdic = (text: string): Buffer => codePage('cp037').encode(text) ?? Buffer.alloc(0);
/** Text in single quotes, and else hexadecimal digits. */
const bytesOf = (spelt: string): Buffer =>
  Buffer.concat(
    spelt.split("'").map((part, at) => (at % 2 ? ebcdic(part) : Buffer.from(part.replaceAll(' ', ''), 'hex'))),
  );

function read(data: Buffer, unload?: RecordingConfig['inputs'][string]['unload']) {
  const catalog = new Catalog();
  readDdl([{ name: 't.ddl', text: DDL }], catalog);
  const context = {
    ddOf: () => 'T',
    traits: () => ({ link: 0, decides: false }),
    ruleOf: () => undefined,
    output: true,
  };
  const file = tableFile(catalog.table(['T']) ?? expect.fail(), catalog, context);
  const table = file.table ?? expect.fail();
  const path = join(temporaryFolder(), 'rows');
  writeFileSync(path, data);
  const records = readUnload({ path, unload }, { encoding: 'cp037' }, file, table, legacyStyle(['ascii'], 'ebcdic'));
  return records.map((record) => table.columns.map((column) => readCell(record, column)));
}

const ROWS = [
  ['A, ', '1', '-12.5', '2024-02-29', '0.5'],
  [null, '-2', null, '1999-12-31', '-1'],
];
const FIRST = "00000001 00 00125d '2024-02-29' 40800000";
const SECOND = "fffffffe ff 000000 '12/31/1999' c1100000";
const PADDED = [`00 0003 'A, ' 00 ${FIRST}`, `ff 0000 00000000 ${SECOND}`];
const NOPAD = [`00 0003 'A, ' ${FIRST}`, `ff 0000 ${SECOND}`];
const withId = (rows: string[]): Buffer[] => rows.map((row) => bytesOf(`0021 ${row}`));
const DSNTIAUL =
  "0003 'A, ' 00 00 00000001 00125d 00 '2024-02-29' 40800000 0000 00000000 6f fffffffe 000000 6f '31.12.1999' c1100000";
const DELIMITED = ['"A, ",1,-012.5,2024-02-29,+0.5E+00', ',-2,,1999-12-31,-1E0'].map(ebcdic);

test.each([
  ['UNLOAD with descriptor words', frame(withId(PADDED), 'rdw'), undefined],
  ['UNLOAD in blocks', frame(withId(PADDED), 'bdw'), undefined],
  ['UNLOAD with none', frame(withId(PADDED), 'fixed'), undefined],
  ['NOPAD', frame(withId(NOPAD), 'rdw'), undefined],
  ['NOPAD with no descriptor words', frame(withId(NOPAD), 'fixed'), undefined],
  ['HEADER NONE', frame(PADDED.map(bytesOf), 'rdw'), undefined],
  ['DSNTIAUL', bytesOf(DSNTIAUL), 'dsntiaul'],
  ['DELIMITED', frame(DELIMITED, 'rdw'), 'delimited'],
  ['DELIMITED as lines', frame(DELIMITED, 'lines', 'cp037'), 'delimited'],
] as const)('the rows of %s are read', (_, data, unload) => {
  expect(read(data, unload)).toEqual(ROWS);
});

test.each([
  [
    'a number that is not packed',
    withId([PADDED[0] ?? '', `ff 0000 00000000 ${FIRST.replace('125d', '1a5d')}`]),
    /row 2 does not fit at PAY/,
  ],
  ['rows of two tables', [bytesOf(`0021 ${PADDED[0]}`), bytesOf(`0022 ${PADDED[1]}`)], /row 2 does not fit/],
  ['a row that is cut short', withId([PADDED[0]?.slice(0, -2) ?? '']), /row 1 does not fit at RATE/],
])('%s is refused with its place', (_, rows, message) => {
  expect(() => read(frame(rows, 'rdw'))).toThrow(message);
});

test('random bytes are refused with a place', () => {
  const form = fc.constantFrom('utility', 'dsntiaul', 'delimited' as const);
  const property = fc.property(fc.uint8Array({ minLength: 1 }), form, (bytes, unload) => {
    expect(() => read(Buffer.from(bytes), unload)).toThrow(/row \d+ does not fit/);
  });
  fc.assert(property, { seed: 19, numRuns: 60 });
});
