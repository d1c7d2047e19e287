// The lines of the sheets with which runner/Service.java starts a service and sends its requests.

import type { TargetConfig } from '../../contracts/config.js';
import { REPLY_CODE, REPLY_STDOUT, startSeconds } from '../../contracts/http-config.js';
import { legacyStyle } from '../../records/conventions.js';
import { settingFor } from '../../records/mappings/pair-names.js';
import { showPath } from '../../records/mappings/value.js';
import type { CaseFolder, Staged } from '../../runners/port/case-folder.js';
import { BatchRequest } from '../../runners/port/drivers/http/batch-request.js';
import { shapeOfCases } from '../../runners/port/drivers/http/case-shape.js';
import type { HttpRequest } from '../../runners/port/drivers/http/http-client.js';
import { OnlineRequests } from '../../runners/port/drivers/http/online-requests.js';
import { parsePath } from '../../runners/port/drivers/http/reply.js';
import { plainRequest } from '../../runners/port/drivers/http/start-service.js';
import { expectedReplies } from './expected-replies.js';
import type { ProgramCase } from './program-case.js';
import type { SheetLine } from './sheet.js';

function requestLine(key: string, request: HttpRequest | undefined): SheetLine {
  if (!request) return undefined;
  const { method, url, body, headers } = request;
  return [key, method, url, body === undefined ? 'none' : 'body', body ?? '', ...Object.entries(headers).flat()];
}

/** For `port.txt`. */
export function serviceLines({ http }: TargetConfig): SheetLine[] {
  if (!http) return [];
  const pathOf = (name: string): SheetLine => {
    const path = settingFor(http.reply, { name });
    return path !== undefined && ['reply', name, showPath(parsePath(path))];
  };
  const statuses = Object.entries(http.statuses ?? {}).map(([status, entry]): SheetLine => {
    if (typeof entry === 'string') return ['status', status, entry];
    const values = Object.entries(entry).flatMap(([name, value]) => [name.toUpperCase(), value]);
    return ['status', status, settingFor(entry, { name: REPLY_CODE }) ?? '0', ...values];
  });
  return [
    ['service', startSeconds(http)],
    requestLine('ready', plainRequest('GET', http.ready, http)),
    requestLine('reset', plainRequest('POST', http.reset, http)),
    ...statuses,
    ...Object.entries(settingFor(http.values, { name: REPLY_CODE }) ?? {}).map((pair) => ['code', ...pair]),
    pathOf(REPLY_CODE),
    pathOf(REPLY_STDOUT),
  ];
}

/** For `case.txt`. Undefined if no requests can carry the case. */
export function requestLines(
  programCase: ProgramCase,
  target: TargetConfig,
  folder: CaseFolder,
  staged: Staged,
): SheetLine[] | undefined {
  if (!target.http) return [];
  const { model, spec } = programCase;
  const style = legacyStyle(model.charset, spec.dialect.sign);
  const shape = shapeOfCases({ target, files: model.files, folder, style, endpoint: spec.endpoint });
  if (shape instanceof BatchRequest) {
    const request = shape.requestOf(staged);
    return request && [requestLine('request', request)];
  }
  if (shape instanceof OnlineRequests) return shape.requestsOf(staged)?.map((one) => requestLine('request', one));
  const requests = shape.callsOf(staged)?.map(({ request }) => requestLine('request', request));
  return (
    requests && [
      ['endpoint'],
      spec.endpoint?.code_is_item === true && ['code_is_item'],
      ...requests,
      ...expectedReplies(programCase, target.http),
    ]
  );
}
