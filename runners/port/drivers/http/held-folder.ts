import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { systemErrorCode } from '../../../../system/system-error.js';

const { O_CREAT, O_DIRECTORY, O_EXCL, O_NOFOLLOW, O_NONBLOCK, O_RDONLY, O_WRONLY } = constants;

/** Undefined if the file is not there, or cannot be opened so. */
function openIfPossible(path: Buffer, flags: number): number | undefined {
  try {
    return openSync(path, flags);
  } catch (error) {
    if (/^(ENOENT|ELOOP|EACCES|ENXIO)$/.test(systemErrorCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** A service may remove a file of its own at any time. */
function unlessGone(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (systemErrorCode(error) !== 'ENOENT') throw error;
  }
}

/**
 * A folder that a running program can change too. It is held open, and each step names only one of its entries and follows
 * no link. So no link that the program puts anywhere, at any moment, leads a step out of it.
 */
export class HeldFolder {
  private constructor(private readonly descriptor: number) {}

  /** It throws if the last step of the path is a link. */
  static hold<T>(path: string | Buffer, work: (folder: HeldFolder) => T): T {
    const descriptor = openSync(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    try {
      return work(new HeldFolder(descriptor));
    } finally {
      closeSync(descriptor);
    }
  }

  /** Node has no openat. A name is bytes, since it need not be UTF-8. */
  private pathOf(name: string | Buffer): Buffer {
    return Buffer.concat([Buffer.from(`/proc/self/fd/${this.descriptor}/`), Buffer.from(name)]);
  }

  get entries(): Dirent<Buffer>[] {
    return readdirSync(this.pathOf(''), { withFileTypes: true, encoding: 'buffer' });
  }

  enter(name: string | Buffer, work: (folder: HeldFolder) => void): void {
    unlessGone(() => HeldFolder.hold(this.pathOf(name), work));
  }

  remove(entry: Dirent<Buffer>): void {
    const path = this.pathOf(entry.name);
    if (!entry.isDirectory()) {
      unlessGone(() => unlinkSync(path));
      return;
    }
    this.enter(entry.name, (inner) => {
      for (const one of inner.entries) inner.remove(one);
    });
    unlessGone(() => rmdirSync(path));
  }

  makeFolder(name: string): void {
    mkdirSync(this.pathOf(name));
  }

  link(name: string, target: string): void {
    symlinkSync(target, this.pathOf(name));
  }

  /** A plain file that has no other name is opened as it is. Anything else gives way to a new one. */
  private openForWriting(name: string): number {
    const path = this.pathOf(name);
    const present = openIfPossible(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK);
    if (present !== undefined) {
      const stats = fstatSync(present);
      if (stats.isFile() && stats.nlink === 1) return present;
      closeSync(present);
    }
    unlessGone(() => unlinkSync(path));
    return openSync(path, O_WRONLY | O_CREAT | O_EXCL);
  }

  /** In place, since a service may keep the file open. */
  write(name: string, bytes: Buffer): void {
    const file = this.openForWriting(name);
    try {
      writeFileSync(file, bytes);
      // Emptying a file first would make some file systems write it to the disk at once.
      ftruncateSync(file, bytes.length);
    } finally {
      closeSync(file);
    }
  }
}
