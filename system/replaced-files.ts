// A patch is verified without a copy of the portfolio and without a change to it. While some files are replaced, a plan
// reads and hashes the new bytes, and its snapshot gets them.
import { AsyncLocalStorage } from 'node:async_hooks';

const replaced = new AsyncLocalStorage<ReadonlyMap<string, Buffer>>();

/** `files` has the new bytes of each, by its whole path. */
export function withReplacedFiles<T>(files: ReadonlyMap<string, Buffer>, work: () => Promise<T>): Promise<T> {
  return replaced.run(files, work);
}

export function replacedBytes(path: string): Buffer | undefined {
  return replaced.getStore()?.get(path);
}
