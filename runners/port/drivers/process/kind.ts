import type { PortKind } from '../../driver.js';
import { ForkServerDriver } from './fork-server-driver.js';
import { ProcessDriver } from './process-driver.js';

/** `target.command`: any program. */
export const COMMAND_PORT: PortKind = {
  serves: ({ command }) => command !== undefined,
  sources: [],
  fresh: (setting) => new ProcessDriver(setting),
  hosted: (setting) => new ForkServerDriver(setting),
};
