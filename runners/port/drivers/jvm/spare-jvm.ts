// A JVM host that has finished one program, and waits for the next. Starting a JVM and compiling the JDK's code in it
// costs more than all the cases of a small program do.
import type { HostProcess } from '../../../host-process.js';

const IDLE_MS = 30_000;

let isWanted = false;
let spare: { readonly key: string; readonly host: HostProcess; readonly timer: NodeJS.Timeout } | undefined;

/** For a process that verifies one program after another. Any other would only wait for the JVM before it ends. */
export function keepSpareJvms(): void {
  isWanted = true;
}

/** The spare JVM, if it was started as `key` says. Any other is stopped. */
export async function takeSpareJvm(key?: string): Promise<HostProcess | undefined> {
  const taken = spare;
  spare = undefined;
  clearTimeout(taken?.timer);
  if (taken?.key === key) return taken?.host;
  await taken?.host.stop();
  return undefined;
}

/** Keeps a JVM as the spare one, or stops it. */
export async function offerSpareJvm(key: string, host: HostProcess): Promise<void> {
  if (!isWanted || spare) return host.stop();
  spare = { key, host, timer: setTimeout(takeSpareJvm, IDLE_MS) };
}
