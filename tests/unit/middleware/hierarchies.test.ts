import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Row } from '../../../contracts/case.js';
import { inHierarchicOrder } from '../../../resources/segment/hierarchic-order.js';
import { withParents } from '../../../resources/segment/segment-tables.js';
import { definitionsOf } from '../../support/call-rows.js';
import { DEFAULTS, modelOf } from '../../support/model-of.js';
import { dataOf, SCHOOL_DBD, SCHOOL_SEGMENTS, segmentOf } from '../../support/school-database.js';

const ims = definitionsOf('P', SCHOOL_DBD, ` PCB TYPE=DB,DBDNAME=SCHOOL${SCHOOL_SEGMENTS}\n PSBGEN PSBNAME=P`);
const READER = { storage: '01 IO-AREA PIC X(4).', procedure: 'EXEC DLI GN INTO(IO-AREA) END-EXEC GOBACK.' };
const rowOf = (text: string): Row => ({ bytes: Buffer.from(text), layout: 0 });
const textsOf = (rows: readonly Row[]): string[] => rows.map(({ bytes }) => dataOf(bytes.toString()));

test('any list of segments becomes a database, and a database stays as it is', () => {
  const [file] = modelOf(READER, { ims }).model.files;
  const arranged = (texts: string[]) =>
    textsOf(file ? inHierarchicOrder(file, texts.map(segmentOf).map(rowOf), DEFAULTS.dialect) : []);
  const keysOf = (text: string, letter: string): string[] => text.match(new RegExp(`${letter}\\d`, 'g')) ?? [];
  const ascends = (keys: string[]): boolean => keys.every((key, at) => at === 0 || key > (keys[at - 1] ?? ''));
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[CTSM][1-3]xx$/), { maxLength: 12 }), (texts) => {
      const database = arranged(texts);
      const text = database.join('');
      expect(database.map(([letter]) => letter).join('')).toMatch(/^(CT*(SM*)*)*$/);
      expect([keysOf(text, 'C'), ...text.split('C').map((course) => keysOf(course, 'S'))].every(ascends)).toBe(true);
      expect(new Set(keysOf(text, 'C'))).toEqual(new Set(keysOf(texts.join(''), 'C')));
      expect(arranged(database)).toEqual(database);
    }),
    { seed: 17 },
  );
});

test.each([
  ['C1aa C2aa||C1S1yy|C1S1M1xx', 'C1aa C2aa||C1S1yy|C1S1M1xx'],
  ['C1aa C2aa||C1S1yy C7S1yy C7S2yy|C7S2M1xx', 'C1aa C2aa||C1S1yy C2S1yy C2S2yy|C2S2M1xx'],
  ['C1aa|C9Tann||C1S1M1xx', 'C1aa|C1Tann||'],
  ['|C1Tann|C1S1yy|C1S1M1xx', '|||'],
])('the tables %s become %s, in which each segment has a parent', (given, expected) => {
  const databases = ims?.databases.map((one) => ({ ...one, tables: one.segments.map(({ name }) => name) })) ?? [];
  const { files } = modelOf(READER, { ims: ims && { ...ims, databases } }).model;
  const tables = given.split('|').map((table) => (table.match(/\S+/g) ?? []).map(rowOf));
  const joined = withParents(files, tables, (_, rows) => [...rows]);
  expect(joined.map((rows) => textsOf(rows).join(' ')).join('|')).toBe(expected);
});

test.each(['GU SEGMENT(COURSE) WHERE(CODE IO-AREA)', 'GU SEGMENT(COURSE', "GU 'COURSE'"])(
  'EXEC DLI %s is refused at its line',
  (command) => {
    const procedure = `EXEC DLI ${command} END-EXEC GOBACK.`;
    expect(() => modelOf({ ...READER, procedure }, { ims })).toThrow(/MAIN:\d+.*EXEC DLI/);
  },
);
