import { existsSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { filesUnder } from '../../system/find-files.js';
import { readUserFile } from '../../system/plain-text.js';
import { type Included, isChangelog, readChangelog } from './read-changelog.js';
import { inScriptOrder } from './script-order.js';

export const IS_SCRIPT = /\.(sql|ddl)$/i;
export const MAY_BE_CHANGELOG = /\.(xml|ya?ml|json)$/i;

/** Turns files and folders into the scripts that they stand for. */
export class ScriptLister {
  constructor(private readonly places: { readonly root: string; readonly out: string }) {}

  textOf(path: string): string {
    return readUserFile(path, relative(this.places.root, path)).toString();
  }

  isChangelog(path: string): boolean {
    return MAY_BE_CHANGELOG.test(path) && isChangelog(path, this.textOf(path));
  }

  /** A path that is not relative to its changelog starts at the root of the class path, which is a folder above it. */
  private find(changelog: string, { path, isRelative }: Included): string {
    const folders = [dirname(changelog)];
    for (let up = dirname(changelog); !isRelative && up !== dirname(up); up = dirname(up)) folders.push(dirname(up));
    const found = folders.map((folder) => join(folder, path)).find(existsSync);
    if (found) return found;
    throw new UserError(reason('changelog-names-no-file', { changelog: relative(this.places.root, changelog), path }));
  }

  private included(path: string, within: readonly string[]): string[] | undefined {
    if (within.includes(path)) return [];
    if (!this.isChangelog(path)) return IS_SCRIPT.test(path) ? [path] : [];
    const entries = readChangelog(relative(this.places.root, path), this.textOf(path));
    const files = entries?.flatMap((entry) => filesUnder(this.find(path, entry), [this.places.out]));
    const lists = files?.map((file) => this.included(file, [...within, path]));
    return lists?.every((list) => list !== undefined) ? [...new Set(lists.flat())] : undefined;
  }

  /** The changelog that leads to the most scripts, which is the one that includes the others. */
  private ofChangelogs(changelogs: readonly string[]): string[] {
    const lists = changelogs.map((path) => this.included(path, []));
    if (!lists.every((list) => list !== undefined)) return [];
    return lists.sort((a, b) => b.length - a.length)[0] ?? [];
  }

  /** In their order. There are none for a changelog that only Liquibase can run. */
  scriptsAt(path: string): string[] {
    const files = filesUnder(path, [this.places.out]);
    const changelogs = files.filter((file) => this.isChangelog(file));
    if (changelogs.length > 0) return this.ofChangelogs(changelogs);
    if (!statSync(path).isDirectory()) return files;
    // Members that come from a mainframe have no extension.
    const scripts = files.filter((file) => IS_SCRIPT.test(file) || !/\.[^/]*$/.test(relative(path, file)));
    return inScriptOrder(scripts.map((file) => relative(path, file))).map((file) => join(path, file));
  }
}
