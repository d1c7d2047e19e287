// Every file of the user's that bears on a result is read through here. While a run is planned, each read is logged, so
// the keys hash the very bytes that the plan was made from. In an agent, each read is served from the run's snapshot.
import { AsyncLocalStorage } from 'node:async_hooks';
import { readFileSync } from 'node:fs';
import { hashPath, sha256 } from './hash.js';
import { replacedBytes } from './replaced-files.js';
import { changedAtStart, inSnapshot } from './snapshot.js';

interface ReadLog {
  /** By path, the hash of the bytes that were read first. */
  readonly hashes: Map<string, string>;
  changed?: string;
}

const logs = new AsyncLocalStorage<ReadLog>();

function note(log: ReadLog, path: string, hash: string): void {
  const first = log.hashes.get(path) ?? hash;
  log.hashes.set(path, first);
  if (first !== hash) log.changed = path;
}

export function readInput(path: string): Buffer {
  const bytes = replacedBytes(path) ?? readFileSync(inSnapshot(path));
  const log = logs.getStore();
  if (log) note(log, path, sha256(bytes));
  return bytes;
}

/** The hash of a file as it was first read. One that is not there has none. */
export function hashInput(path: string): string | undefined {
  const log = logs.getStore();
  const replaced = replacedBytes(path);
  const hash = log?.hashes.get(path) ?? (replaced ? sha256(replaced) : hashPath(path));
  if (log && hash) note(log, path, hash);
  return hash;
}

/** The files that the plan has read so far. */
export function inputsRead(): string[] {
  return [...(logs.getStore()?.hashes.keys() ?? [])];
}

/** Makes a plan, and refuses it if two reads of one file gave different bytes. */
export async function withReadLog<T>(plan: () => T | Promise<T>): Promise<T> {
  const log: ReadLog = { hashes: new Map() };
  const made = await logs.run(log, plan);
  if (log.changed) throw changedAtStart(log.changed);
  return made;
}
