import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildLegacy } from '../../../runners/legacy/build-legacy.js';
import { temporaryFolder } from '../../support/test-run.js';

test('large sources that are compiled side by side all reach the module', async () => {
  const source = (name: string, items: number) => {
    const storage = Array.from({ length: items }, (_, at) => `01 ITEM-${at} PIC X. *> ${'-'.repeat(150)}`);
    const head = ['IDENTIFICATION DIVISION.', `PROGRAM-ID. ${name}.`, 'DATA DIVISION.', 'WORKING-STORAGE SECTION.'];
    return { text: [...head, ...storage, 'PROCEDURE DIVISION.', `DISPLAY 'IN ${name}'.\n`].join('\n'), origins: [] };
  };
  const { path } = await buildLegacy(temporaryFolder(), [source('SMALL', 1500), source('LARGE', 4000)], []);
  expect(
    readFileSync(path, 'latin1')
      .match(/IN (SMALL|LARGE)/g)
      ?.sort(),
  ).toEqual(['IN LARGE', 'IN SMALL']);
});
