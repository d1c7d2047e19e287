import { REQUESTS } from '../../../../contracts/online.js';
import { CONVERSATION } from '../../../../resources/conversation/kind.js';
import { kindOf } from '../../../../resources/kinds.js';
import type { PortSetting } from '../../port-command.js';
import { BatchRequest } from './batch-request.js';
import { EndpointCalls } from './endpoint-calls.js';
import { OnlineRequests } from './online-requests.js';

type Setting = Pick<PortSetting, 'target' | 'files' | 'folder' | 'style' | 'endpoint'>;

/** How the cases of a program become requests. */
export function shapeOfCases(setting: Setting): BatchRequest | EndpointCalls | OnlineRequests {
  const { target, endpoint, folder, style } = setting;
  const { http = {} } = target;
  const requests = setting.files.find((file) => file.dd === REQUESTS && kindOf(file) === CONVERSATION);
  if (requests) return new OnlineRequests(http, requests, style);
  return endpoint ? new EndpointCalls(http, endpoint, setting) : new BatchRequest(http, folder, style.encoding);
}
