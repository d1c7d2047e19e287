// Compiles the TypeScript into dist/ and copies the files that are built or read at run time beside it.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const { status } = spawnSync(process.execPath, [tsc, '--project', root], { stdio: 'inherit' });
for (const folder of JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8')).include) {
  cpSync(join(root, folder), join(root, 'dist', folder), { recursive: true, filter: (path) => !path.endsWith('.ts') });
}
// A host is built from every file in its folder, so one whose source has gone must not stay.
for (const file of readdirSync(join(root, 'dist'), { recursive: true })) {
  if (/\.(c|h|java|py)$/.test(file) && !existsSync(join(root, file))) rmSync(join(root, 'dist', file));
}
chmodSync(join(root, 'dist/cli/main.js'), 0o755);
process.exit(status ?? 1);
