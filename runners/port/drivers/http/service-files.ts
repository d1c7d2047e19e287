import { closeSync, fstatSync, ftruncateSync, mkdtempSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';

type Name = 'stdout' | 'stderr' | 'clock';

/** A service's output and its clock. The files are opened before it starts, so a link put in their place is not followed. */
export class ServiceFiles {
  readonly folder: string;
  private readonly descriptors: Readonly<Record<Name, number>>;

  constructor(scratch: string) {
    this.folder = mkdtempSync(join(scratch, 'service-'));
    const open = (name: Name): number => openSync(this.pathOf(name), 'w+');
    this.descriptors = { stdout: open('stdout'), stderr: open('stderr'), clock: open('clock') };
  }

  pathOf(name: Name): string {
    return join(this.folder, name);
  }

  /** frozen-clock/clock.c reads it. */
  setClock(milliseconds: number): void {
    writeSync(this.descriptors.clock, BigInt64Array.of(BigInt(milliseconds)), 0, 8, 0);
  }

  /** What the service has printed since this was last asked. */
  take(name: 'stdout' | 'stderr'): Buffer {
    const descriptor = this.descriptors[name];
    const bytes = Buffer.alloc(fstatSync(descriptor).size);
    if (bytes.length === 0) return bytes;
    const size = readSync(descriptor, bytes, 0, bytes.length, 0);
    ftruncateSync(descriptor);
    return bytes.subarray(0, size);
  }

  remove(): void {
    for (const descriptor of Object.values(this.descriptors)) closeSync(descriptor);
    rmSync(this.folder, { recursive: true, force: true });
  }
}
