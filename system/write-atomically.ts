import { randomBytes } from 'node:crypto';
import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Matches what a process that was killed in mid-write leaves behind. */
export const TEMPORARY_NAME = /^\.[0-9a-f]{12}\.tmp$/;

function replaceFile(path: string, data: string | Uint8Array, isSynced: boolean): void {
  const temporary = join(dirname(path), `.${randomBytes(6).toString('hex')}.tmp`);
  const descriptor = openSync(temporary, 'wx');
  try {
    try {
      writeFileSync(descriptor, data);
      if (isSynced) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Whenever the process or the machine dies, `path` holds all of its old content or all of the new. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  replaceFile(path, data, true);
}

/** The same when the process dies. It does not wait for the disk, so the reader must check what a power cut may have left. */
export function writeUnsynced(path: string, data: string | Uint8Array): void {
  replaceFile(path, data, false);
}
