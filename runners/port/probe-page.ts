import { closeSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';

const STEPS = 16;
const CURSOR = 20;
const MARKS = 64;
/** Each node of the port's sources has a byte. */
export const MAX_SITES = 1 << 19;
const EVENTS = MARKS + MAX_SITES;
const SIZE = 16 << 20;
const MODES = { off: 0, marking: 1, tracing: 2 };

/** What the probes are to do in the next runs. */
export interface Orders {
  readonly mode?: keyof typeof MODES;
  readonly edit?: number;
  /** A test that gives the other answer once, when it is evaluated for the `count`th time. */
  readonly flip?: { readonly site: number; readonly count: number };
}

/** The value of one expression. `identity` is the same for the same object, and 0 for a primitive. */
export interface ProbeEvent {
  readonly site: number;
  readonly identity: number;
  /** Of a number, a text or an array of bytes, which has one character for each. */
  readonly text?: string;
}

/** The file that a port's probes map into memory. java/probe/Probe.java is the other end. */
export class ProbePage {
  private readonly file: number;

  constructor(readonly path: string) {
    this.file = openSync(path, 'w+');
    ftruncateSync(this.file, SIZE);
    this.order({}, 0, 0);
  }

  order({ mode = 'off', edit = -1, flip }: Orders, steps: number, sites: number): void {
    const head = Buffer.alloc(MARKS + (mode === 'marking' ? sites : 0));
    const words = [MODES[mode], edit, flip?.site ?? -1, flip?.count ?? 0, steps, EVENTS];
    for (const [at, word] of words.entries()) head.writeInt32LE(word, 4 * at);
    writeSync(this.file, head, 0, head.length, 0);
  }

  private read(position: number, size: number): Buffer {
    const bytes = Buffer.alloc(size);
    readSync(this.file, bytes, 0, size, position);
    return bytes;
  }

  get stepsLeft(): number {
    return this.read(STEPS, 4).readInt32LE();
  }

  /** For each site, 1 if it ran and was not false, plus 2 if it was false. */
  marks(sites: number): Buffer {
    return this.read(MARKS, sites);
  }

  /** The port can write anything here, so nothing in the page is trusted to fit. */
  events(): ProbeEvent[] {
    const end = Math.min(SIZE, Math.max(EVENTS, this.read(CURSOR, 4).readInt32LE()));
    const bytes = this.read(EVENTS, end - EVENTS);
    const events: ProbeEvent[] = [];
    for (let at = 0; at + 12 <= bytes.length; ) {
      const length = bytes.readInt32LE(at + 8);
      const next = at + 12 + 2 * Math.max(0, length);
      const text = length < 0 ? undefined : bytes.toString('utf16le', at + 12, next);
      events.push({ site: bytes.readInt32LE(at), identity: bytes.readInt32LE(at + 4), text });
      at = next;
    }
    return events;
  }

  close(): void {
    closeSync(this.file);
  }
}
