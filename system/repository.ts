import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { groupBy } from './group-by.js';

const GIT_MS = 60_000;
const GIT_BYTES = 1 << 28;

/** The top of the git work tree that holds a folder, if one does. */
export function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

/** Undefined if git is missing or refuses. It writes nothing, and gets no key from the environment. */
function git(repository: string, ...words: string[]): string | undefined {
  const { PATH, HOME } = process.env;
  const options = { cwd: repository, env: { PATH, HOME }, timeout: GIT_MS, maxBuffer: GIT_BYTES };
  const argv = ['--no-optional-locks', '-c', 'core.fsmonitor=false', ...words];
  const { status, stdout } = spawnSync('git', argv, { ...options, encoding: 'utf8' });
  return status === 0 ? stdout : undefined;
}

/** The commit of each repository that holds some of the files, and how many of them are not as it has them. */
export function commitsOf(files: readonly string[]): { repository: string; commit: string; uncommitted: number }[] {
  const folders = [...groupBy(files, (file) => [dirname(file)])];
  const repositories = groupBy(folders, ([folder]) => [repositoryOf(folder) ?? []].flat());
  return [...repositories].flatMap(([repository, own]) => {
    const commit = git(repository, 'rev-parse', '--verify', 'HEAD')?.trim();
    const tracked = commit && git(repository, 'ls-files', '-z');
    const changed = commit && git(repository, 'status', '--porcelain', '-z', '--no-renames', '--untracked-files=no');
    if (!commit || tracked === undefined || changed === undefined) return [];
    const committed = new Set(tracked.split('\0'));
    // Each entry starts with two letters of status and a space.
    for (const entry of changed.split('\0')) committed.delete(entry.slice(3));
    const uncommitted = own.flatMap(([, paths]) => paths).filter((path) => !committed.has(relative(repository, path)));
    return [{ repository, commit, uncommitted: uncommitted.length }];
  });
}
