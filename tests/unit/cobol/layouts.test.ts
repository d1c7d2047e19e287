import { expect, test } from 'vitest';
import type { Layout } from '../../../contracts/program-model.js';
import { recogniseShapes } from '../../../rules/recognise-shapes.js';
import { modelOf } from '../../support/model-of.js';
import { filter } from '../../support/portfolio.js';

const shown = (layouts: readonly Layout[] = []) =>
  layouts.map(({ fields }) => fields.map(({ name, size, type }) => `${name} ${size} ${type.kind}`).join(', '));

test('an opaque FD takes the fields of the items that its record is moved to or from', () => {
  const { model } = modelOf(
    filter(
      '05 IN-KEY PIC X(2).\n05 IN-REST PIC X(5).',
      '05 OUT-ALL PIC X(7).',
      'MOVE IN-REC TO ITEM\nADD 1 TO IT-AMOUNT\nWRITE OUT-REC FROM ITEM',
      {
        storage: '01 ITEM.\n05 IT-KEY PIC 9(2).\n05 IT-AMOUNT PIC S9(5) COMP-3.\n05 FILLER PIC X(2).',
      },
    ),
  );
  expect(shown(model.files[0]?.layouts)).toEqual(['IT-KEY 2 zoned, IT-AMOUNT 3 packed, FILLER 2 text']);
  expect(shown(model.files[1]?.written_layouts)).toContain('IT-KEY 2 zoned, IT-AMOUNT 3 packed, FILLER 2 text');
});

test('a redefinition is another form of record, unless it only shows the same bytes as text', () => {
  const { model } = modelOf(
    filter(
      '05 DUE PIC X(4).\n05 DUE-N REDEFINES DUE PIC 9(4).\n05 HEAD.\n10 TITLE-TEXT PIC X(1).\n10 FILLER PIC X(3).\n05 BODY REDEFINES HEAD.\n10 AMOUNT PIC 9(3) COMP-3.\n10 FILLER PIC X(2).',
      '05 OUT-ALL PIC X.',
      'IF DUE NUMERIC DISPLAY DUE-N TITLE-TEXT ELSE DISPLAY AMOUNT END-IF',
    ),
  );
  expect(shown(model.files[0]?.layouts)).toEqual([
    'DUE-N 4 zoned, AMOUNT 2 packed, FILLER 2 text',
    'DUE-N 4 zoned, TITLE-TEXT 1 text, FILLER 3 text',
  ]);
  expect(model.files[0]?.layouts[0]?.fields.map((field) => field.tested_numeric)).toEqual([true, false, false]);
});

test('a variable table gives a layout for each count, with what follows it moved up', () => {
  const { model } = modelOf(
    filter(
      '05 N PIC 9.\n05 E PIC X(2) OCCURS 0 TO 2 DEPENDING ON N.\n05 TAIL PIC X.',
      '05 OUT-ALL PIC X.',
      'DISPLAY TAIL',
    ),
  );
  expect(
    model.files[0]?.layouts.map(({ size, fields }) => [size, fields[0]?.rule?.values, fields.at(-1)?.offset]),
  ).toEqual([
    [2, ['0'], 1],
    [4, ['1'], 3],
    [6, ['2'], 5],
  ]);
});

test('key breaks, matching, look-ups and field checks are recognised from the source', () => {
  const { model } = modelOf({
    select:
      'SELECT A ASSIGN TO A.\nSELECT B ASSIGN TO B.\nSELECT C ASSIGN TO C ORGANIZATION INDEXED ACCESS RANDOM RECORD KEY C-KEY.',
    files:
      "FD A.\n01 A-REC.\n05 A-KEY PIC X(2).\n05 A-GROUP PIC X(3).\n05 A-KIND PIC X.\n88 IS-GOOD VALUE 'G'.\nFD B.\n01 B-KEY PIC X(2).\nFD C.\n01 C-KEY PIC X(4).",
    storage: '01 HELD PIC X(3).',
    procedure: `OPEN INPUT A B C READ A READ B READ C
      IF A-KEY < B-KEY OR A-GROUP NOT = HELD OR IS-GOOD MOVE A-GROUP TO HELD END-IF GOBACK.`,
  });
  expect(recogniseShapes(model).map(({ name, evidence }) => `${name}: ${evidence}`)).toEqual([
    expect.stringMatching(/^copy and edit/),
    'field check: The program tests A-KIND',
    'key break: A-GROUP of A is compared with a saved copy of itself',
    'matching: A-KEY of A is compared with B-KEY of B',
    'keyed look-up: C is read by key',
  ]);
});

test('a field is known in a subprogram by its name and place, though it gets there in parts', () => {
  const fields = '05 KEY-OF PIC X(4). 05 RATE PIC 9(3). 05 OTHER-RATE PIC 9(3).';
  const main = filter(fields, '05 OUT-ALL PIC X.', "MOVE IN-REC (1:10) TO HELD CALL 'RATES' USING HELD", {
    storage: '01 HELD PIC X(10).',
  });
  const rates = {
    linkage: `01 GIVEN. ${fields}`,
    using: 'GIVEN',
    procedure: 'IF RATE NOT NUMERIC DISPLAY 1 END-IF GOBACK.',
  };
  const slots = modelOf(main, {}, { RATES: rates }).model.files[0]?.layouts[0]?.fields;

  expect(slots?.map(({ name, tested_numeric }) => `${name} ${tested_numeric}`)).toEqual([
    'KEY-OF false',
    'RATE true',
    'OTHER-RATE false',
  ]);
});

test('a field that is only moved to an entry of a variable table does not make its record variable', () => {
  const main = filter(
    '05 N PIC 9. 05 CODE-OF PIC X(2). 05 REST PIC X(3).',
    '05 OUT-ALL PIC X.',
    'MOVE CODE-OF TO E (N)',
    {
      storage: '01 HELD. 05 E PIC X(2) OCCURS 1 TO 5 DEPENDING ON N.',
    },
  );

  expect(modelOf(main).model.files[0]?.layouts.map(({ size }) => size)).toEqual([6]);
});
