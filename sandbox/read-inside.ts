import { closeSync, constants, fstatSync, openSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { systemErrorCode } from '../system/system-error.js';
import { isWithin } from './isolation/mounts.js';

/** A service still runs, and may have changed the path since it was resolved. So the open file is asked where it lies. */
function readIfWithin(path: string, folder: string): Buffer | null {
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const isOwn = fstatSync(file).isFile() && isWithin(readlinkSync(`/proc/self/fd/${file}`), folder);
    return isOwn ? readFileSync(file) : null;
  } finally {
    closeSync(file);
  }
}

/** A link to anywhere else would have us read for a program what it may not. */
function withFileInside<T>(folder: string, path: string | undefined, use: (real: string, root: string) => T): T | null {
  if (!path) return null;
  try {
    const real = realpathSync.native(path);
    const root = realpathSync.native(folder);
    return isWithin(real, root) ? use(real, root) : null;
  } catch (error) {
    if (/^(ENOENT|ENOTDIR|ELOOP|ENXIO)$/.test(systemErrorCode(error) ?? '')) return null;
    throw error;
  }
}

/** A file that a program left in its folder. */
export function readInside(folder: string, path: string | undefined): Buffer | null {
  return withFileInside(folder, path, readIfWithin);
}

/** Where such a file really is. The program must have ended. */
export function pathInside(folder: string, path: string | undefined): string | null {
  return withFileInside(folder, path, (real) => (statSync(real).isFile() ? real : null));
}
