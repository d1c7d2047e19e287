// Runs as a worker thread of an agent, since a handler may keep the main thread busy for minutes.
// It imports no schema, so that it starts fast.
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import type { Activity } from '../contracts/presence.js';
import { liveness } from '../system/process-identity.js';
import type { HeartbeatSetup } from './start-heartbeat.js';

const LOOK_MS = 250;
/** An agent with nothing new to say beats at only one of this many looks. */
const LOOKS_A_BEAT = 2;
const GRACE_MS = 5000;

const { path, masters, heartbeat } = workerData as HeartbeatSetup;

let looksToBeat = LOOKS_A_BEAT;

parentPort?.on('message', (activity: Activity | null) => {
  heartbeat.activity = activity;
  looksToBeat = 1;
});

const timer = setInterval(() => {
  if (masters.some((master) => liveness(master) === 'dead') || !existsSync(dirname(path))) leave();
  else if (--looksToBeat === 0) beat();
}, LOOK_MS);
beat();

function beat(): void {
  heartbeat.beat += 1;
  looksToBeat = LOOKS_A_BEAT;
  try {
    // No fsync: a beat means nothing after a reboot.
    writeFileSync(`${path}.next`, `${JSON.stringify(heartbeat)}\n`);
    renameSync(`${path}.next`, path);
  } catch {
    // The folder is gone, which the next beat sees, or the disk is full, and then the lease should lapse.
  }
}

/** An idle agent is asked to exit. A busy one might never hear. */
function leave(): void {
  clearInterval(timer);
  parentPort?.postMessage('dismissed');
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), heartbeat.activity ? 0 : GRACE_MS);
}
