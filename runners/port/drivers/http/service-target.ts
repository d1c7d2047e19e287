import type { TargetConfig } from '../../../../contracts/config.js';
import type { HttpConfig } from '../../../../contracts/http-config.js';
import { placeholdersOf } from './request-template.js';

/** Spring Boot, Quarkus and Micronaut take their port from the last three. */
const PORT_VARIABLES = ['PORT', 'SERVER_PORT', 'QUARKUS_HTTP_PORT', 'MICRONAUT_SERVER_PORT'];

/** A target with what every service is given: its port, and no PARM as an argument if its request has that. */
export function serviceTarget(target: TargetConfig, http: HttpConfig): TargetConfig {
  const env = {
    ...Object.fromEntries(PORT_VARIABLES.map((name) => [name, '{port}'])),
    SERVER_ADDRESS: '127.0.0.1',
    // Python would keep what it prints for a later case.
    PYTHONUNBUFFERED: '1',
    ...target.env,
  };
  const args = target.args ?? (placeholdersOf(http).includes('parm') ? [] : undefined);
  return { ...target, http, env, args };
}

/** Whether the PARM is part of the command or the environment, so that another one needs another process. */
export function startsWithParm({ args, env, properties }: TargetConfig): boolean {
  const words = [...(args ?? ['{parm}']), ...Object.values({ ...env, ...properties })];
  return words.some((word) => word.includes('{parm}'));
}
