import { expect, test } from 'vitest';
import { flatten } from '../../../cobol/data/flatten.js';
import { rewritesOf } from '../../../cobol/mainframe/corrections.js';
import { unitsOf } from '../../../cobol/portfolio/survey.js';
import { emitSource } from '../../../cobol/probes/instrument.js';
import { statementsOf } from '../../../cobol/procedure/walk.js';
import { convertRecord } from '../../../records/convert-record.js';
import { showField } from '../../../records/show-field.js';
import { NATIVE } from '../../../records/style.js';
import { modelOf } from '../../support/model-of.js';
import { parseText, programText } from '../../support/parse-text.js';
import { type Cobol, cobol, filter } from '../../support/portfolio.js';

const reaches = (main: Cobol, functions: Record<string, Cobol> = {}): string =>
  modelOf(main, {}, functions)
    .model.branches.map(({ reach }) => reach)
    .join(' ');

const storage = `01 G. 05 A PIC 99 VALUE 1. 05 T PIC X(4) VALUE 'T'. 01 DOC PIC X(80) VALUE SPACE. 01 TINY PIC X(20).
  01 D PIC X DYNAMIC VALUE 'AB'. 01 U PIC U(2). 01 SEEN PIC 9 VALUE 0.`;
const FAILS = "ON EXCEPTION DISPLAY 'FAILED' NOT ON EXCEPTION DISPLAY 'DONE' END-JSON";

test.each([
  [`JSON GENERATE DOC FROM G ${FAILS}`, 'dead open'],
  [`JSON GENERATE TINY FROM G ${FAILS}`, 'open open'],
  [
    'JSON GENERATE DOC FROM G IF JSON-CODE = 0 AND A = 1 CONTINUE END-IF IF DOC = SPACE CONTINUE END-IF',
    'open dead open open',
  ],
  ['JSON PARSE DOC INTO G IF A = 1 CONTINUE END-IF IF JSON-STATUS = 0 CONTINUE END-IF', 'open open open open'],
  [
    'XML PARSE DOC PROCESSING PROCEDURE P IF SEEN = 2 CONTINUE END-IF GOBACK.\nP. IF SEEN = 1 MOVE 2 TO SEEN ELSE MOVE 1 TO SEEN END-IF',
    'open open open open',
  ],
  [
    "MOVE 'ABC' TO D IF LENGTH OF D = 3 CONTINUE END-IF MOVE 'ABC' TO U IF U = 'AB' CONTINUE END-IF",
    'open open open open',
  ],
])('no branch that can be taken is called dead: %s', (procedure, expected) => {
  expect(reaches({ storage, procedure: `${procedure}.` })).toBe(expected);
});

test('a function is followed from any state, and not at all if it changes a parameter', () => {
  const main = {
    configuration: 'REPOSITORY. FUNCTION F.',
    storage,
    procedure: 'MOVE F(A) TO SEEN IF A = 1 CONTINUE END-IF GOBACK.',
  };
  const doing = (statement: string): Record<string, Cobol> => ({
    F: {
      storage: '01 C PIC 9 VALUE 0.',
      linkage: '01 X PIC 99. 01 R PIC 9.',
      using: 'X',
      returning: 'R',
      procedure: `IF C = 1 ${statement} END-IF MOVE 1 TO C R GOBACK.`,
    },
  });
  expect(reaches(main, doing('CONTINUE'))).toBe('open dead open open');
  expect(reaches(main, doing('MOVE 2 TO X'))).toBe('open open open open');
});

test('a prototype names a function of another member, and is not given to cobc', () => {
  const prototype = cobol('F', { linkage: '01 R PIC 9.', returning: 'R', procedure: '' }).replace(
    'ID. F.',
    "ID. F AS 'far' IS PROTOTYPE.",
  );
  const { main, programs } = parseText(prototype + programText('DISPLAY FUNCTION F.'));
  expect(unitsOf(programs).map(({ name, calls }) => [name, calls.map((call) => call.name)])).toEqual([
    ['SAMPLE', ['FAR']],
  ]);
  expect(emitSource(main.source, programs).text).not.toMatch(/FUNCTION-ID|END FUNCTION/);
});

test.each([
  ['JSON GENERATE DOC FROM G INDICATING A IS JSON NULL USING "Y" IN T', 'json-generate'],
  ['XML PARSE DOC VALIDATING WITH TINY PROCESSING PROCEDURE P.\nP. EXIT', 'xml-parse'],
  ["UNSTRING DOC DELIMITED ',' INTO D", 'dynamic-length-use'],
])('a form that is not modelled is noted: %s', (procedure, entry) => {
  const { main } = parseText(programText(`${procedure}.`, { data: storage }));
  expect(statementsOf(main.procedure).flatMap((statement) => rewritesOf(main).notesOf(statement))).toContain(entry);
});

test('an input that is parsed is given documents with the values that the program tests for', () => {
  const each = 'JSON PARSE IN-TEXT INTO G IF A > 40 DISPLAY T END-IF';
  const { model } = modelOf(filter('05 IN-TEXT PIC X(40).', '05 O PIC X.', each, { storage }));
  expect(model.links.flatMap(({ texts }) => texts)).toContain('{"G":{"A":41,"T":"A"}}');
});

test('a PIC U field is UTF-8 in a record of any code page', () => {
  const { main } = parseText(
    programText('GOBACK.', { data: '01 R. 05 C PIC X. 05 B PIC U BYTE-LENGTH 3. 05 U PIC U(1).' }),
  );
  const fields = main.workingStorage.flatMap(flatten);
  const ebcdic = { ...NATIVE, encoding: 'cp037' };
  const record = convertRecord(Buffer.from('Aé 寿 '), fields, NATIVE, ebcdic);
  expect(record.toString('hex')).toBe('c1c3a920e5afbf20');
  expect(fields.map((field) => showField(record, field, ebcdic))).toEqual(['A', 'é', '寿']);
});
