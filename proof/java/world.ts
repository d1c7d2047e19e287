import { dirname, resolve } from 'node:path';
import { rangeOf } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import { lengthOf, type Piece, type Text } from './text.js';

/** Text that a stream has been given, and has not passed on. */
export interface Buffered {
  readonly pending: Text;
  /** From this length on, a part of it would have been passed on. */
  readonly room: number;
}

export interface PortSurroundings {
  readonly work: string;
  readonly folders: readonly string[];
  readonly env: ReadonlyMap<string, Text>;
  readonly properties: ReadonlyMap<string, Text>;
  readonly stdin: Text;
  /** The local time, as `2024-02-29T23:59:58`. */
  readonly clock: string;
  readonly locale: string;
  readonly zone: string;
}

/** All that is outside the port. */
export class World {
  readonly stdout: Piece[] = [];
  readonly buffers: Buffered[] = [];
  /** The files that a stream writes to, or reads from as it goes. */
  readonly writing = new Set<string>();
  readonly reading = new Set<string>();

  constructor(
    readonly surroundings: PortSurroundings,
    /** By absolute path. */
    readonly files: Map<string, Piece[]>,
  ) {}

  /** The models know what is in the folders of a case, and nothing else of the machine. */
  pathOf(name: string): string {
    const { work, folders } = this.surroundings;
    const path = resolve(work, name);
    return folders.includes(dirname(path)) && !folders.includes(path) ? path : unmodelled(name);
  }

  /** What a buffer holds is lost if it is never flushed. That is known only while it has not been full. */
  requireKnownBuffers(): void {
    if (this.buffers.some(({ pending, room }) => rangeOf(lengthOf(pending)).hi >= room)) unmodelled('flush()');
  }

  /** Numbers and letters are spelt as in the root locale. */
  requireUsualLocale(locale = this.surroundings.locale): void {
    if (!/^(und|en|en-(US|GB)|ja|ja-JP)$/.test(locale)) unmodelled(`Locale ${locale}`);
  }
}
