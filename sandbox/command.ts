import type { Readable, Writable } from 'node:stream';

/** A program to start, with all that it may use. A sandbox gives it the system's toolchain, and no more than this. */
export interface Command {
  readonly argv: readonly string[];
  /** It may write here. */
  readonly cwd: string;
  /** Added to a clean environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** The program that it starts for each case, whose installation it may then read in place of its own. */
  readonly starts?: string;
  /** Files and folders that it may read, beside its own executable. */
  readonly reads?: readonly string[];
  /** More folders that it may write. They must exist. */
  readonly writes?: readonly string[];
  /** One of `writes` that holds `cwd`, and that nobody else looks at. A back end may keep it in memory, empty at first. */
  readonly privateFolder?: string;
  /** Folders that it finds empty and may write, and caches that it may change. What it does to either is thrown away. */
  readonly temporary?: readonly string[];
  readonly borrows?: readonly string[];
  /** What it must not see of its `reads`. A link that lies in one of these opens no way out. */
  readonly hidden?: readonly string[];
  /**
   * The one server that it may reach, by the path of its Unix socket. With `port`, it finds the server at that port of
   * 127.0.0.1 too. The server itself must listen there as well, for a program that is not isolated.
   */
  readonly database?: { readonly socket: string; readonly port?: number };
  /** Lockstep's own tool, such as the database server. It gets its limits, and no sandbox. */
  readonly trusted?: boolean;
  readonly cpuSeconds?: number;
  readonly memoryBytes?: number;
  /** For any one file that it writes. */
  readonly fileBytes?: number;
}

export interface Exit {
  /** As a shell gives it: 128 and the signal's number for a program that was killed. */
  readonly status: number;
  /** 0 if it exited. */
  readonly signal: number;
}

/** A command that has been started, under whichever back end. */
export interface Confined {
  /** The process that was started on this machine, which leads a group of its own. A container has none. */
  readonly pid?: number;
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Settles once it and all that it started are gone. It rejects if the fault was the back end's. */
  readonly ended: Promise<Exit>;
  /** How long the back end may take to start it, which no limit on its time should count. */
  readonly startMs: number;
  /** The start and the end of what it has written to standard error. */
  errors(): string;
  kill(): void;
}
