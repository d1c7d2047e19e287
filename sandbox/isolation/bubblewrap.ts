import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import type { Command } from '../command.js';
import { environmentOf, follow, spawnGroup } from '../plain-process.js';
import type { BackEnd } from './back-end.js';
import { type Mount, mountsFor, TEMPORARY_BYTES } from './mounts.js';
import { throughWarden, wardenArgv, wardenPath } from './warden.js';

/** What this machine's bubblewrap and kernel allow. */
interface Abilities {
  readonly namespaces: readonly string[];
  readonly sizes: boolean;
  overlays(): boolean;
}

const AS_USER = ['--unshare-all', '--cap-drop', 'ALL'];
/** In a user namespace, root could no longer read a portfolio that belongs to somebody else. */
const AS_ROOT = [
  ...['ipc', 'pid', 'net', 'uts'].map((space) => `--unshare-${space}`),
  ...['--cap-drop', 'ALL', '--cap-add', 'CAP_DAC_OVERRIDE'],
];

const LARGEST_FILES = 4;
const ALLOW_NAMESPACES = reason('bubblewrap-cure-namespaces');

function mountWords(mount: Mount, abilities: Abilities): string[] {
  const { path } = mount;
  switch (mount.kind) {
    case 'empty':
      return ['--tmpfs', path];
    case 'temporary':
      return [...(abilities.sizes ? ['--size', String(TEMPORARY_BYTES)] : []), '--tmpfs', path];
    case 'link':
      return ['--symlink', mount.source, path];
    case 'write':
      return [mount.source === '/dev/null' ? '--dev-bind' : '--bind', mount.source, path];
    default:
      return mount.kind === 'borrow' && abilities.overlays()
        ? ['--overlay-src', mount.source, '--tmp-overlay', path]
        : ['--ro-bind', mount.source, path];
  }
}

/** Making a file on disk costs more than a small case does. The room is enough for several files of the greatest size. */
function privateFolderWords({ privateFolder, cwd, fileBytes = 0 }: Command, abilities: Abilities): string[] {
  if (!privateFolder) return [];
  const size = Math.max(TEMPORARY_BYTES, LARGEST_FILES * fileBytes);
  return [...(abilities.sizes ? ['--size', String(size)] : []), '--tmpfs', privateFolder, '--dir', cwd];
}

/** The command's variables come as words, so that one such as LD_PRELOAD has no hold on bubblewrap itself. */
function sandboxWords(command: Command, abilities: Abilities): string[] {
  const mounts: Mount[] = [{ kind: 'temporary', path: '/dev/shm' }, ...mountsFor(command)];
  const sealed = [...mounts.filter(({ kind }) => kind === 'empty').map(({ path }) => path), '/dev', '/'];
  return [
    ...abilities.namespaces,
    ...['--die-with-parent', '--as-pid-1', '--hostname', 'localhost', '--proc', '/proc', '--dev', '/dev'],
    ...mounts.flatMap((mount) => mountWords(mount, abilities)),
    ...privateFolderWords(command, abilities),
    ...sealed.flatMap((path) => ['--remount-ro', path]),
    ...Object.entries(environmentOf(command)).flatMap((variable) => ['--setenv', ...variable]),
    ...['--chdir', command.cwd, '--', ...wardenArgv(command)],
  ];
}

const searchPath = () => ({ PATH: process.env.PATH ?? '' });

/** Runs an empty command in a real sandbox, and returns what went wrong. */
function tryOut(abilities: Abilities, borrows: string[] = []): string | undefined {
  const words = sandboxWords({ argv: ['true'], cwd: dirname(wardenPath()), borrows }, abilities);
  const { status, stderr } = spawnSync('bwrap', words, { env: searchPath(), encoding: 'utf8', timeout: 60_000 });
  return status === 0 && stderr.endsWith('warden 0 0\n') ? undefined : stderr.trim().split('\n')[0] || 'timeout';
}

export function openBubblewrap(): BackEnd | { readonly why: Reason } {
  const help = spawnSync('bwrap', ['--help'], { env: searchPath(), encoding: 'utf8' });
  if (help.error) return { why: reason('bubblewrap-missing', { cure: ALLOW_NAMESPACES }) };
  if (help.status !== 0) return { why: reason('bubblewrap-broken', { cure: ALLOW_NAMESPACES }) };
  let failure: string | undefined;
  for (const namespaces of process.getuid?.() === 0 ? [AS_ROOT, AS_USER] : [AS_USER]) {
    let overlays: boolean | undefined;
    const abilities: Abilities = {
      namespaces,
      sizes: help.stdout.includes('--size'),
      overlays: () => {
        overlays ??= tryOut({ ...abilities, overlays: () => true }, [dirname(dirname(wardenPath()))]) === undefined;
        return overlays;
      },
    };
    failure = tryOut(abilities);
    if (failure !== undefined) continue;
    return {
      name: 'bubblewrap',
      hasPrivateFolders: true,
      start: (command) =>
        throughWarden(follow(spawnGroup(['bwrap', ...sandboxWords(command, abilities)], command.cwd, searchPath()))),
    };
  }
  return { why: reason('bubblewrap-fails', { said: failure ?? '', cure: ALLOW_NAMESPACES }) };
}
