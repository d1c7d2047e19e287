import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../support/test-run.js';

const forbidden = [
  ['bus', 'cli', 'imports-point-down'],
  ['contracts', 'cobol', 'imports-point-down'],
  ['trials', 'findings', 'imports-point-down'],
  ['search', 'proof', 'imports-point-down'],
  ['proof', 'findings', 'imports-point-down'],
  ['orchestrator', 'cobol', 'orchestrator-knows-no-cobol'],
  ['orchestrator', 'report', 'orchestrator-knows-no-cobol'],
  ['agents/judge', 'agents/parser', 'agents-never-import-each-other'],
  ['agents/runtime', 'agents/parser', 'agents-never-import-each-other'],
] as const;
const allowed = [
  ['cli', 'agents/parser'],
  ['agents/judge', 'agents/runtime'],
  ['agents/judge', 'agents/judge/deep'],
  ['orchestrator', 'state'],
  ['proof', 'trials'],
  ['state', 'bus'],
] as const;

test('the layer check fails on every forbidden import, of a type too, and on a circle, and on no other', () => {
  const root = temporaryFolder();
  for (const [index, [from, to]] of [...forbidden, ...allowed].entries()) {
    const files = {
      [`${to}/to-${index}.ts`]: 'export type T = 1;',
      [`${from}/from-${index}.ts`]: `import type { T } from './${relative(from, to)}/to-${index}.js'; export type U = T;`,
    };
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
    }
  }
  writeFileSync(join(root, 'cobol/a.ts'), "import type { B } from './b.js'; export type A = B[];");
  writeFileSync(join(root, 'cobol/b.ts'), "import type { A } from './a.js'; export type B = { a: A };");
  const args = ['--config', resolve('.dependency-cruiser.cjs'), '.'];
  const { status, stdout } = spawnSync(resolve('node_modules/.bin/depcruise'), args, { cwd: root, encoding: 'utf8' });

  expect(status).toBe(forbidden.length + 1);
  expect(stdout).toContain('no-circular: cobol/a.ts');
  for (const [index, [from, , rule]] of forbidden.entries())
    expect(stdout).toContain(`${rule}: ${from}/from-${index}.ts`);
});
