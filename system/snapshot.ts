// A snapshot is a copy of the files that a plan has hashed, each under its whole path. Agents parse, build and run from
// it, so the user may go on editing. It is made when a run starts, and removed when the run ends.

import { AsyncLocalStorage } from 'node:async_hooks';
import { constants, copyFileSync, lstatSync, mkdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { CommandError } from '../contracts/command-error.js';
import type { SnapshotPlan } from '../contracts/plan.js';
import type { UserError } from '../contracts/user-error.js';
import { BUILD_FOLDER } from './build-hash.js';
import { hashPath, sha256 } from './hash.js';
import { replacedBytes } from './replaced-files.js';
import { unlessMissing } from './system-error.js';

/** In a run folder, where its snapshot lies. */
export const SNAPSHOTS = '.snapshot';

export function changedAtStart(path: string): UserError {
  return new CommandError(`${path} changed while the run was being planned. Run the command again`);
}

function copyFile(path: string, hash: string, copy: string): void {
  const replaced = replacedBytes(path);
  if (replaced) writeFileSync(copy, replaced);
  else unlessMissing(() => copyFileSync(path, copy, constants.COPYFILE_FICLONE));
  if (hashPath(copy) !== hash) throw changedAtStart(path);
}

/** Makes the snapshot in `parent`, and returns its name there. The same files give the same name. */
export function takeSnapshot({ copies, folders, links }: SnapshotPlan, parent: string): string {
  const name = sha256(JSON.stringify([...copies])).slice(0, 12);
  const root = join(parent, name);
  const parents = [...copies.keys(), ...links.keys()].map(dirname);
  for (const folder of new Set([sep, ...folders, ...parents])) mkdirSync(join(root, folder), { recursive: true });
  for (const [path, hash] of copies) copyFile(path, hash, join(root, path));
  // Links come last, and never lie above another entry, so nothing is written through one.
  for (const [path, target] of links) {
    const link = join(root, path);
    if (!lstatSync(link, { throwIfNoEntry: false })) symlinkSync(target, link);
  }
  return name;
}

export function removeSnapshot(out: string): void {
  rmSync(join(out, SNAPSHOTS), { recursive: true, force: true, maxRetries: 2 });
}

interface Snapshot {
  readonly root: string;
  readonly identity: string;
}

let ofProcess: Snapshot | undefined;
const scoped = new AsyncLocalStorage<{ readonly snapshot?: Snapshot }>();

function inUse(): Snapshot | undefined {
  const scope = scoped.getStore();
  return scope ? scope.snapshot : ofProcess;
}

function identityOf(folder: string): string {
  const stats = statSync(folder, { bigint: true, throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.ctimeNs}`;
}

/** From now on this process reads the user's files from the snapshot in this folder. */
export function useSnapshot(root: string): void {
  ofProcess = { root, identity: identityOf(root) };
}

/** The same for one piece of work. With no `root`, that reads the user's files themselves. */
export function withSnapshot<T>(root: string | undefined, work: () => Promise<T>): Promise<T> {
  return scoped.run({ snapshot: root === undefined ? undefined : { root, identity: identityOf(root) } }, work);
}

export const snapshotRoot = (): string | undefined => inUse()?.root;

/** Throws if the snapshot has gone, as when its run has ended. What was made from it meanwhile may lack a file. */
export function requireSnapshot(): void {
  const current = inUse();
  if (!current) return;
  const { root, identity } = current;
  if (identityOf(root) !== identity) throw new Error(`the snapshot ${root} was removed`);
}

/** Where to read a file or folder of the user's. Lockstep's own files are covered by the hash of its build. */
export function inSnapshot(path: string): string {
  const current = inUse();
  if (!current) return path;
  const whole = resolve(path);
  const staysPut = [current.root, resolve(BUILD_FOLDER)].some((folder) => `${whole}${sep}`.startsWith(folder + sep));
  return staysPut ? whole : join(current.root, whole);
}

/** A path or a message with the user's own paths in place of those in the snapshot. */
export function withUserPaths(text: string): string {
  const current = inUse();
  return current ? text.replaceAll(current.root + sep, sep) : text;
}
