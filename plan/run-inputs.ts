import { relative } from 'node:path';
import type { SnapshotPlan } from '../contracts/plan.js';
import { contentOf, type Places } from '../runners/port/watched-files.js';
import { isWithin } from '../sandbox/isolation/mounts.js';
import { BUILD_FOLDER } from '../system/build-hash.js';
import { hashInput, inputsRead } from '../system/input-files.js';
import { memoised } from './memoised.js';

/** The files that a plan rests on, each with the one hash that the keys, the snapshot and the report have for it. */
export class RunInputs implements SnapshotPlan {
  readonly copies = new Map<string, string>();
  readonly folders = new Set<string>();
  readonly links = new Map<string, string>();
  /** The files that planning has read by itself. */
  readonly rest = new Set<string>();
  /** The digest of each folder that counts for a port's key, and whose files are not listed. */
  readonly digests = new Map<string, string>();
  private readonly hashes = new Map<string, string>();
  private readonly readBefore = new Set(inputsRead());

  constructor(private readonly places: Places) {}

  /** The hash of a file that no stage reads. */
  note(path: string): string | undefined {
    const hash = this.hashes.get(path) ?? hashInput(path);
    if (hash) this.hashes.set(path, hash);
    return hash;
  }

  /** The hash of a file that stages read from the snapshot. */
  copy(path: string): string | undefined {
    const hash = this.note(path);
    if (hash && !isWithin(path, BUILD_FOLDER)) this.copies.set(path, hash);
    return hash;
  }

  /** The digest of a file or folder that is read in place. Put it under `watched` in the spec. */
  readonly watch = memoised((path): string => {
    const { digest, hashes } = contentOf(path, this.places);
    for (const [file, hash] of hashes) if (!this.hashes.has(file)) this.hashes.set(file, hash);
    return digest;
  });

  /** Adds what planning has read by itself: JCL, procedures and control cards. */
  copyRest(): void {
    for (const path of inputsRead()) {
      if (this.readBefore.has(path) || this.hashes.has(path)) continue;
      this.copy(path);
      this.rest.add(path);
    }
  }

  /** By its path from `root`, the hash of each of the user's files. */
  listed(root: string): Record<string, string> {
    const own = [...this.hashes].filter(([path]) => !isWithin(path, BUILD_FOLDER));
    own.sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(own.map(([path, hash]) => [relative(root, path), hash]));
  }
}
