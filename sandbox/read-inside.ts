import { closeSync, constants, fstatSync, openSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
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

/** A file that a program left in its folder. A link to anywhere else would have us read for it what it may not. */
export function readInside(folder: string, path: string | undefined): Buffer | null {
  if (!path) return null;
  try {
    const real = realpathSync.native(path);
    const root = realpathSync.native(folder);
    return isWithin(real, root) ? readIfWithin(real, root) : null;
  } catch (error) {
    if (/^(ENOENT|ENOTDIR|ELOOP|ENXIO)$/.test(systemErrorCode(error) ?? '')) return null;
    throw error;
  }
}
