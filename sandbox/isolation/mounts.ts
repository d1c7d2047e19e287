// What a sandbox sees of the file system. Everything keeps its own path, so no word of a command has to change.
import { lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { systemErrorCode } from '../../system/system-error.js';
import { findTool } from '../../system/toolchain.js';
import type { Command } from '../command.js';
import { installationOf, systemFolders } from './toolchain-folders.js';
import { wardenPath } from './warden.js';

/** `borrow` may be written, with no effect outside. `empty` is a folder that hides another, and cannot be written. */
export type Mount =
  | { readonly kind: 'read' | 'write' | 'borrow' | 'link'; readonly path: string; readonly source: string }
  | { readonly kind: 'empty' | 'temporary'; readonly path: string };

/** A mount, and the first link on the way to it. */
type Wish = Mount & { readonly link?: string };

/** The most that a sandbox may keep in each of its temporary folders, which are in memory. */
export const TEMPORARY_BYTES = 512 << 20;

export const isWithin = (path: string, folder: string): boolean => `${path}${sep}`.startsWith(join(folder, sep));

function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (systemErrorCode(error)) return undefined;
    throw error;
  }
}

function firstLink(path: string): string | undefined {
  if (path === sep) return undefined;
  return firstLink(dirname(path)) ?? (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? path : undefined);
}

/** A path must be there under each name that it has on the way through its links. */
function wishesFor(kind: 'read' | 'write' | 'borrow', given: string, hidden: readonly string[] = []): Wish[] {
  const source = realPathOf(given);
  if (source === undefined) return [];
  const wishes: Wish[] = [{ kind, path: source, source }];
  for (let path = resolve(given); path !== source; ) {
    const link = firstLink(path);
    if (link === undefined) break;
    if (hidden.some((folder) => isWithin(dirname(link), folder))) return [];
    wishes.push({ kind, path, source, link });
    path = resolve(dirname(link), readlinkSync(link), relative(link, path));
  }
  return wishes;
}

let system: Mount[] | undefined;

/** The machine's toolchain. Links such as /bin stay links. */
export function systemMounts(): Mount[] {
  system ??= systemFolders().flatMap((path): Mount[] => {
    const source = realPathOf(path);
    if (source === undefined) return [];
    return [{ kind: source !== path && dirname(path) === sep ? 'link' : 'read', path, source }];
  });
  return system;
}

function isRedundant(wish: Wish, around: Mount | undefined): boolean {
  if (!around) return false;
  if (around.kind === 'link' || (around.path === wish.path && around.kind === wish.kind)) return true;
  if (!('source' in around) || !('source' in wish)) return false;
  if (wish.kind === 'read' || wish.kind === around.kind) return true;
  // The sandbox has the link itself, and will follow it.
  return wish.link !== undefined && isWithin(dirname(wish.link), around.path);
}

function hide(real: string, shown: readonly Wish[]): Wish[] {
  return shown.flatMap((mount): Wish[] => {
    if (mount.kind !== 'read' || !isWithin(real, mount.source)) return [];
    const path = join(mount.path, relative(mount.source, real));
    return [statSync(real).isDirectory() ? { kind: 'empty', path } : { kind: 'write', path, source: '/dev/null' }];
  });
}

/** The folders that lead from /tmp to a mount would otherwise be as writable as /tmp is. */
function approachTo({ path }: Mount): Mount[] {
  const [, top] = /^(\/tmp\/[^/]+)\//.exec(path) ?? [];
  return top ? [{ kind: 'empty', path: top }] : [];
}

/** In the order in which they must be made: each folder before what lies in it. */
export function mountsFor(command: Command): Mount[] {
  const { argv, cwd, reads = [], writes = [], borrows = [], temporary = [], database } = command;
  const hidden = (command.hidden ?? []).flatMap((path) => realPathOf(path) ?? []);
  const program = command.starts ?? argv[0] ?? '';
  const isMade = hidden.some((folder) => isWithin(realPathOf(dirname(program)) ?? '', folder));
  const tools = [...(isMade ? [] : [program]), findTool('cobc')?.path ?? '', findTool('prlimit')?.path ?? ''];
  const readable = [wardenPath(), ...tools.flatMap(installationOf), ...reads, ...(database ? [database.socket] : [])];
  const shown: Wish[] = [
    ...systemMounts(),
    ...['/tmp', ...temporary].map((path): Wish => ({ kind: 'temporary', path })),
    ...[cwd, ...writes].flatMap((path) => wishesFor('write', path)),
    ...borrows.flatMap((path) => wishesFor('borrow', path)),
    ...[...new Set(readable)].flatMap((path) => wishesFor('read', path, hidden)),
  ];
  const approaches = shown.flatMap(approachTo).filter(({ path }) => !shown.some((mount) => mount.path === path));
  const wishes = [...shown, ...hidden.flatMap((path) => hide(path, shown)), ...approaches];
  const mounts: Mount[] = [];
  for (const wish of wishes.sort((a, b) => a.path.length - b.path.length)) {
    const around = mounts.findLast(({ path }) => isWithin(wish.path, path));
    if (isRedundant(wish, around)) continue;
    if (around?.path === wish.path) mounts.splice(mounts.indexOf(around), 1);
    mounts.push(wish);
  }
  return mounts;
}
