import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { reason } from '../../../../contracts/reason.js';
import { UserError } from '../../../../contracts/user-error.js';
import type { PortKind } from '../../driver.js';
import { MAIN_PORT } from '../jvm/kind.js';
import { JARS } from './broker-properties.js';

function activeMq(): string[] {
  if (!JARS.every(existsSync)) throw new UserError(reason('activemq-missing'));
  return JARS;
}

/** `target.jms`: a Java main class, which a main class of Lockstep's runs with the queues of the case in a broker. */
export const JMS_PORT: PortKind = {
  ...MAIN_PORT,
  serves: ({ jms }) => jms !== undefined,
  sources: [fileURLToPath(new URL('broker-driver', import.meta.url))],
  wrapper: { main: 'lockstep.broker.WithBroker', libraries: activeMq },
};
