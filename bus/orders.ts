import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Order, orderSchema } from '../contracts/messages.js';
import { SCHEMA_VERSION } from '../contracts/schema-version.js';
import { writeAtomically } from '../system/write-atomically.js';
import { busLayout } from './layout.js';
import { listMessages, readMessage, removeMessage, writeMessage } from './sealed-message.js';
import { setAside } from './set-aside.js';

/** Leaves an order for whoever holds the run's lock. Returns a test of whether it is still waiting. */
export function postOrder(out: string, traceId: string, data: Order['data']): () => boolean {
  const { orders } = busLayout(out);
  const now = Date.now();
  const id = `${now}-${data.action}-${randomBytes(4).toString('hex')}`;
  const order: Order = { schema_version: SCHEMA_VERSION, trace_id: traceId, task_id: id, ts_ms: now, data };
  mkdirSync(orders, { recursive: true });
  writeMessage(join(orders, `${id}.json`), order, writeAtomically);
  return () => listMessages(orders).includes(`${id}.json`);
}

/** Hands over the waiting orders, oldest first. Each is removed only once `obey` has returned. */
export function takeOrders(out: string, obey: (order: Order['data']) => void): void {
  const { orders } = busLayout(out);
  for (const path of listMessages(orders).map((name) => join(orders, name))) {
    const reading = readMessage(path, orderSchema);
    if (reading.ok) {
      obey(reading.message.data);
      removeMessage(path);
    } else setAside(out, path);
  }
}
