// A service listens a little before its start is over. What it prints or stores after that would count for the first case.
import { setTimeout as delay } from 'node:timers/promises';
import { isAnyThreadBusy } from '../../../../sandbox/processor-time.js';

const POLL_MS = 10;
const IDLE_POLLS = 3;
/** A service may be busy for ever with work of its own. */
const MOST_MS = 3000;
/** For a container, whose threads cannot be seen. */
const UNSEEN_MS = 500;

/** A thread that waits for a processor counts as busy, so a busy machine does not cut this short. */
export async function waitUntilIdle(pid: number | undefined): Promise<void> {
  if (pid === undefined) return delay(UNSEEN_MS);
  const deadline = performance.now() + MOST_MS;
  for (let idle = 0; idle < IDLE_POLLS && performance.now() < deadline; ) {
    await delay(POLL_MS);
    idle = isAnyThreadBusy(pid) ? 0 : idle + 1;
  }
}
