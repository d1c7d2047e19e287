import { CodedError } from '../../../../contracts/coded-error.js';
import type { HttpConfig } from '../../../../contracts/http-config.js';
import { startSeconds } from '../../../../contracts/http-config.js';
import type { Reason } from '../../../../contracts/reason.js';
import { reason, verbatim } from '../../../../contracts/reason.js';
import type { HttpRequest } from './http-client.js';
import { renderRequest } from './request-template.js';
import type { ServiceLaunch, Start } from './service.js';
import { Service } from './service.js';

/** How often a service is started again because another program has taken its port. */
const ATTEMPTS = 3;
const SHOWN_LINES = 3;
const SHOWN_CHARACTERS = 600;

/** The lines of a start-up log that most likely tell why it failed. */
export function lastWords(log: string): Reason {
  const lines = log.split('\n').filter((line) => line.trim() !== '' && !/^\s+(at |\.\.\. \d)/.test(line));
  const said = lines.slice(-SHOWN_LINES).map((line) => line.trim());
  return said.length > 0 ? verbatim(said.join('; ').slice(-SHOWN_CHARACTERS)) : reason('service-said-nothing');
}

function whyNotReady(start: Start, http: HttpConfig, log: string): Reason {
  const said = lastWords(log);
  const seconds = startSeconds(http);
  if (start.kind === 'died') return reason('service-ends-at-start', { status: start.status, said });
  if (start.kind === 'not-ready') return reason('service-not-ready', { path: http.ready ?? '', seconds, said });
  return reason('service-does-not-listen', { seconds, said });
}

/** A request with no placeholders, such as the one that asks whether a service is ready. */
export function plainRequest(
  method: string,
  path: string | undefined,
  { headers }: HttpConfig,
): HttpRequest | undefined {
  const escaped = path?.replace(/[{}]/g, encodeURIComponent);
  return escaped === undefined ? undefined : renderRequest({ method, path: escaped, headers }, () => undefined);
}

/** A service that is ready, or why there is none. */
export async function startService(launch: ServiceLaunch, http: HttpConfig): Promise<Service | Reason> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
    const service = await Service.launch(launch);
    let start: Start | undefined;
    try {
      start = await service.waitUntilReady(startSeconds(http), plainRequest('GET', http.ready, http));
      if (start.kind === 'ready') return service;
      const log = (['stdout', 'stderr'] as const).map((name) => launch.token.hide(service.files.take(name))).join('\n');
      if (start.kind !== 'port-taken') return whyNotReady(start, http, log);
    } finally {
      if (start?.kind !== 'ready') await service.stop();
    }
  }
  throw new CodedError(reason('service-port-taken', { count: ATTEMPTS }));
}
