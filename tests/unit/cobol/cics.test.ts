import { expect, test } from 'vitest';
import { readMapSet } from '../../../cobol/cics/map-set.js';
import { readCsd } from '../../../cobol/cics/read-csd.js';
import { symbolicMap } from '../../../cobol/cics/symbolic-map.js';
import { screensOnWaysBack } from '../../../plan/ways-back.js';
import { drawScreen } from '../../../report/pages/draw-screen.js';
import { Random } from '../../../search/random.js';
import { modelOf } from '../../support/model-of.js';

const mapSet = (fields: readonly string[]) =>
  readMapSet(['SET1     DFHMSD TYPE=MAP,LANG=COBOL,TIOAPFX=YES', 'MAP1     DFHMDI SIZE=(24,80)', ...fields], 'set.bms');

test('a symbolic map has each field where the screen expects it', () => {
  const random = new Random(1, 'maps');
  for (let round = 0; round < 20; round += 1) {
    const lengths = Array.from({ length: random.between(1, 6) }, () => random.between(1, 70));
    const set = mapSet(lengths.map((length, at) => `F${at}       DFHMDF POS=(${at + 1},1),LENGTH=${length}`));
    const entries = symbolicMap(set).join('\n');
    const input = entries.slice(0, entries.indexOf('01 MAP1O'));
    const { model } = modelOf({
      select: 'SELECT F ASSIGN TO F.',
      files: `FD F.\n${input}`,
      procedure: 'OPEN INPUT F READ F.',
    });
    const offsetOf = (name: string) => model.files[0]?.layouts[0]?.fields.find((field) => field.name === name)?.offset;
    for (const { name, length_at, data_at } of set.maps[0]?.fields ?? [])
      expect([offsetOf(`${name}L`), offsetOf(`${name}I`)]).toEqual([length_at, data_at]);
  }
});

test('a macro goes on after column 72, also inside a literal, and a bad one is refused with its line', () => {
  const first = "         DFHMDF POS=(2,3),LENGTH=50,INITIAL='it''s, && ".padEnd(71, '.');
  const [field] = mapSet([`${first}X`, "               end'"]).maps[0]?.fields ?? [];
  expect(field).toMatchObject({ position: 82, initial: expect.stringMatching(/^it's, & \.+end$/) });
  expect(() => mapSet(['A        DFHMDF POS=(X,1),LENGTH=1'])).toThrow(/^set\.bms:3: this field needs POS/);
});

test('the CSD is read out of a job, with keywords cut short', () => {
  const job = [
    '//CSD EXEC PGM=DFHCSDUP',
    '//SYSIN DD *',
    '* DEFINE FILE(OLD)',
    ' DEF TRANS(AB01) GROUP(G)',
    '   PROG(first)',
    '/*',
  ];
  expect(readCsd(job).map(({ type, name, attributes }) => [type, name, attributes.get('PROGRAM')])).toEqual([
    ['TRANSACTION', 'AB01', 'FIRST'],
  ]);
});

test('a baseline keeps the screens that lead back to its own', () => {
  const ways: Record<string, string[]> = { own: ['signon'], signon: ['menu'], menu: ['own', 'other'], other: ['menu'] };
  expect([...screensOnWaysBack({ next: (one) => ways[one] ?? [], sizeOf: () => 1 }, 'own')]).toEqual([
    'signon',
    'menu',
  ]);
});

test('a screen is drawn with its marked fields, and without its dark ones', () => {
  const { maps } = mapSet(['A        DFHMDF POS=(1,1),LENGTH=4', 'B        DFHMDF POS=(1,6),LENGTH=2']);
  const values = new Map([
    ['A', Buffer.from('hide')],
    ['B', Buffer.from('<b')],
  ]);
  const [, row, under] = drawScreen({ maps, values, dark: new Set('A'), marked: new Set('B'), encoding: 'ascii' });
  expect(row).toEqual(['|', ' '.repeat(6), { mark: '<b' }, ' '.repeat(72), '|']);
  expect(under).toEqual([`${' '.repeat(7)}^^`]);
});
