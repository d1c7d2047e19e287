import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { findFiles } from '../../../cobol/source/find-files.js';
import { cards, encoded, folderWith } from '../../support/sample-files.js';

const PROGRAM = cards(' IDENTIFICATION DIVISION.', ' PROGRAM-ID. A.');
const BINARY = Buffer.alloc(300, 1);

test('files are sorted by what they hold, not by their names', () => {
  const root = folderWith({
    PLAIN: PROGRAM,
    'history.txt': cards('* A CHANGE'.padEnd(66)).repeat(400) + PROGRAM,
    'host.bin': encoded(
      PROGRAM.replace(/(.*)\n/g, (_, line) => line.padEnd(80)),
      'cp037',
    ),
    'record.cbl': cards(' 05 A PIC X.'),
    'steps.txt': cards(' ADD-UP.', '     ADD A TO B.'),
    NIGHT: "//NIGHT JOB 'X'\n//S1 EXEC PGM=A\n",
    'design.md': '| Field | PIC |\n|---|---|\n',
    'README.md': `| a |\n|---|\n${PROGRAM}`,
    'notes.txt': `This is how it starts:\n${PROGRAM}`,
    'Port.java': `/*\n${PROGRAM}*/`,
    'load.cbl': BINARY,
    'data.dat': BINARY,
  });
  const { unreadable, ...found } = findFiles([root], []);
  const names = Object.entries(found).map(([kind, paths]) => [kind, paths.map((path) => relative(root, path))]);
  expect(Object.fromEntries(names)).toEqual({
    programs: ['PLAIN', 'history.txt', 'host.bin'],
    copybooks: ['record.cbl', 'steps.txt'],
    jcl: ['NIGHT'],
    designs: ['design.md'],
    maps: [],
    csd: [],
  });
  expect(unreadable).toEqual([{ path: join(root, 'load.cbl'), reason: { code: 'source-is-binary', values: {} } }]);
});

test('each file is found once, past link loops, and never in hidden or excluded folders', () => {
  const root = folderWith({ 'src/A': PROGRAM, '.git/B': PROGRAM, 'node_modules/C': PROGRAM, 'out/D': PROGRAM });
  symlinkSync(root, join(root, 'src/up'));
  symlinkSync(join(root, 'src'), join(root, 'alias'));
  symlinkSync(join(root, 'gone'), join(root, 'broken.cbl'));
  const { programs, unreadable } = findFiles([root, join(root, 'src/A')], [join(root, 'out')]);
  expect(programs).toEqual([join(root, 'src/A')]);
  expect(unreadable.map(({ path }) => path)).toEqual([join(root, 'broken.cbl')]);
});
