import { constants, copyFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { pathInside } from '../../../../sandbox/read-inside.js';
import type { CaseFolder } from '../../case-folder.js';

/** The files of a case that are too large for memory, by their places among the model's. */
export interface FilesOnDisk {
  /** Each with the path of what it starts as, if it is an input. */
  readonly files: ReadonlyMap<number, string | undefined>;
  /** What the port leaves of each goes into this folder under its number, and its standard output as `stdout`. */
  readonly results: string;
}

export function placeFiles({ files }: FilesOnDisk, folder: CaseFolder): void {
  for (const [index, source] of files) {
    const path = folder.pathOf(index);
    if (source && path) copyFileSync(source, path, constants.COPYFILE_FICLONE);
  }
}

/** Takes them out of the case's folder, where they would be read into memory. */
export function collectFiles({ files, results }: FilesOnDisk, folder: CaseFolder): void {
  const left = [...files.keys()].map((index) => ({ name: String(index), path: folder.watched[index] }));
  for (const { name, path } of [...left, { name: 'stdout', path: folder.stdoutPath }]) {
    const real = pathInside(folder.root, path);
    if (real) renameSync(real, join(results, name));
  }
}
