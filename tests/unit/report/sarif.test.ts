import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { artifactLocation } from '../../../report/formats/sarif.js';
import { folderWith } from '../../support/sample-files.js';

test.each([
  ['.git/HEAD', '.', 'java/Pay.java', 'java/Pay.java'],
  ['.git/HEAD', 'apps/pay roll', 'java/Pay.java', 'apps/pay%20roll/java/Pay.java'],
  ['.git/HEAD', 'apps/payroll', '../../port/Pay#1.java', 'port/Pay%231.java'],
  ['apps/.git', 'apps/payroll', 'PAY.cbl', 'payroll/PAY.cbl'],
])('with %s, a portfolio in %s has %s at %s', (marker, portfolio, file, uri) => {
  expect(artifactLocation(join(folderWith({ [marker]: '' }), portfolio), file)).toEqual({ uri, uriBaseId: 'SRCROOT' });
});

test('a file outside the repository has its whole address', () => {
  const folder = folderWith({ 'cobol/.git': '' });
  const uri = pathToFileURL(join(folder, 'port/Pay.java')).href;
  expect(artifactLocation(join(folder, 'cobol'), '../port/Pay.java')).toEqual({ uri });
});
