import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { configSchema } from '../../../contracts/config.js';
import { readConfig } from '../../../plan/config/read-config.js';
import { programText } from '../../support/parse-text.js';
import { filter, cobol as wholeProgram } from '../../support/portfolio.js';
import { folderWith } from '../../support/sample-files.js';
import { startLockstep } from '../../support/test-run.js';

const cobol = (name: string): string => programText('DISPLAY "HELLO" GOBACK.').replace('SAMPLE', name);
const java = (name: string, comment = ''): string => `package shop;
${comment}
public class ${name} { public static void main(String[] args) { System.out.println("HELLO"); } }`;

test('init pairs a class by its name or its comment, and leaves what is in doubt unpaired', async () => {
  const programs = ['PAY-010', 'BILL', 'STOCK', 'TAX', 'TWIN', 'NULL', 'A#1'];
  const classes = {
    Pay010Job: '// Replaces STOCK for now.',
    Invoices: '/** Reads what TAX wrote. Port of BILL. */',
    Warehouse: '/* stock.cbl */',
    Summary: '// Reads what TAX wrote.',
    One: '// TWIN: first try',
    Two: '// Migrated from TWIN',
  };
  const folder = folderWith({
    ...Object.fromEntries(programs.map((name) => [`${name}.cbl`, cobol(name)])),
    ...Object.fromEntries(
      Object.entries(classes).map(([name, text]) => [`src/main/java/shop/${name}.java`, java(name, text)]),
    ),
    'src/main/java/shop/Tax.java': 'package shop; class Tax { /* static void main(String[] a) */ }',
    'src/test/java/shop/TaxMain.java': java('TaxMain'),
    'lib/codec.jar': '',
  });
  const { status, stdout } = await startLockstep(['init', folder]).ended;
  expect([status, stdout]).toEqual([0, expect.stringContaining('3 of 7')]);
  const { config } = readConfig(folder, undefined);
  expect(config.target).toEqual({ sources: ['src/main/java'], classpath: ['lib/*.jar'] });
  expect(config.programs).toEqual({
    'PAY-010': { target: { main: 'shop.Pay010Job' } },
    BILL: { target: { main: 'shop.Invoices' } },
    STOCK: { target: { main: 'shop.Warehouse' } },
    TAX: {},
    TWIN: {},
    NULL: {},
    'A#1': {},
  });
});

test('verify takes what init wrote as it stands, and says what is still to be set', async () => {
  const folder = folderWith({
    'a.cbl': cobol('GREET'),
    'b.cbl': cobol('ALONE'),
    'c.cbl': wholeProgram('COPIES', filter('05 A PIC 99.', '05 B PIC 99.', 'WRITE OUT-REC FROM IN-REC')),
    'd.cbl': wholeProgram('YEARS', {
      linkage: '01 L-IN. 05 L-DAY PIC 9(8). 01 L-OUT. 05 L-N PIC 9. 05 L-YEAR PIC 9(4) OCCURS 0 TO 2 DEPENDING L-N.',
      using: 'L-IN L-OUT',
      procedure: 'MOVE 1 TO L-N COMPUTE L-YEAR (1) = L-DAY / 10000 GOBACK.',
    }),
    'java/shop/Greet.java': java('Greet'),
    'java/Copies.java': `import java.nio.file.*; public class Copies { public static void main(String[] a) throws Exception {
      Files.write(Path.of(System.getenv("DD_OUTFILE")), Files.readAllLines(Path.of(System.getenv("DD_INFILE")))); } }`,
    'java/Years.java': `import java.util.List; class Years { record In(java.time.LocalDate day) {}
      List<Integer> of(In given) { return List.of(given.day().getYear()); } }`,
  });
  await startLockstep(['init', folder]).ended;
  const { stdout, stderr } = await startLockstep(['verify', folder, '--budget', '1s', '--jobs', '1']).ended;
  expect(stderr).toBe('');
  expect(stdout).toMatch(/GREET: matched/);
  expect(stdout).toMatch(/ALONE: baseline/);
  expect(stdout).toMatch(
    /COPIES: inconclusive: the port agrees with framing: lines for INFILE, framing: lines for OUTFILE/,
  );
  expect(stdout).toMatch(/YEARS: inconclusive: an open question: .*LocalDate.*fields: {L-DAY: {format: "yyyymmdd"}}/);
});

test.each(['lockstep.yaml', 'lockstep.yml'])('init leaves a %s alone', async (name) => {
  const folder = folderWith({ 'a.cbl': cobol('A'), [name]: 'mine: [' });
  const { status, stderr } = await startLockstep(['init', folder]).ended;
  expect([status, stderr]).toEqual([1, expect.stringContaining(`${name} already exists`)]);
  expect(readdirSync(folder).sort()).toEqual(['a.cbl', name]);
  expect(readFileSync(join(folder, name), 'utf8')).toBe('mine: [');
});

test('init writes nothing where there is no main program', async () => {
  const folder = folderWith({});
  const { status, stderr } = await startLockstep(['init', folder]).ended;
  expect([status, stderr, readdirSync(folder)]).toEqual([1, expect.stringContaining('no COBOL main program'), []]);
});

test('the shipped JSON Schema is what `npm run schema` would write now', () => {
  const read = (name: string) => JSON.parse(readFileSync(new URL(`../../../${name}`, import.meta.url), 'utf8'));
  expect(read('lockstep.schema.json')).toEqual(z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' }));
  expect(read('package.json').files).toContain('lockstep.schema.json');
});
