import type { TargetConfig } from '../../contracts/config.js';
import type { PortKind } from './driver.js';
import { SERVICE_PORT } from './drivers/http/kind.js';
import { JMS_PORT } from './drivers/jms/kind.js';
import { MAIN_PORT } from './drivers/jvm/kind.js';
import { METHOD_PORT } from './drivers/method/kind.js';
import { COMMAND_PORT } from './drivers/process/kind.js';

/** The first that serves a target is its kind. */
const KINDS: readonly PortKind[] = [SERVICE_PORT, METHOD_PORT, COMMAND_PORT, JMS_PORT, MAIN_PORT];

export function portKindOf(target: TargetConfig): PortKind {
  return KINDS.find((kind) => kind.serves(target)) ?? MAIN_PORT;
}
