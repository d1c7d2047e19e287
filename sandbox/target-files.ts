import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { TargetConfig } from '../contracts/config.js';

/** Every file at or under a path, in order. Dot-folders and `exclude` are left out, and links to folders not followed. */
export function filesUnder(path: string, exclude: readonly string[] = []): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  return readdirSync(path, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const inner = join(path, entry.name);
      if (!entry.isDirectory()) return statSync(inner, { throwIfNoEntry: false })?.isFile() ? [inner] : [];
      return entry.name.startsWith('.') || exclude.includes(inner) ? [] : filesUnder(inner, exclude);
    });
}

/** The paths that a class path entry or a jar's name stands for. Its last part may have `*` in it. */
export function expandPattern(base: string, pattern: string): string[] {
  const path = resolve(base, pattern);
  const [folder, name] = [dirname(path), basename(path)];
  if (!name.includes('*')) return existsSync(path) ? [path] : [];
  const parts = (name === '*' ? '*.jar' : name).split('*').map((part) => part.replace(/[^\w]/g, '\\$&'));
  const matches = new RegExp(`^${parts.join('.*')}$`);
  return (existsSync(folder) ? readdirSync(folder).sort() : []).flatMap((entry) =>
    matches.test(entry) ? [join(folder, entry)] : [],
  );
}

/** The files that a target is built from. A build or a command may use any file of the portfolio. */
export function targetInputs(target: TargetConfig, base: string, out: string): string[] {
  const { sources = [], classpath = [], jar, build, command } = target;
  const named = [...sources, ...classpath, ...(jar ? [jar] : []), ...(command ?? []), ...(build ?? [])];
  const paths = [...(build || command ? [base] : []), ...named.flatMap((pattern) => expandPattern(base, pattern))];
  return [...new Set(paths.flatMap((path) => filesUnder(path, [out])))];
}
