import type { PortSetting } from '../../port-command.js';
import { BatchRequest } from './batch-request.js';
import { EndpointCalls } from './endpoint-calls.js';

type Setting = Pick<PortSetting, 'target' | 'files' | 'folder' | 'style' | 'endpoint'>;

/** How the cases of a program become requests. */
export function shapeOfCases(setting: Setting): BatchRequest | EndpointCalls {
  const { target, endpoint, folder, style } = setting;
  const { http = {} } = target;
  return endpoint ? new EndpointCalls(http, endpoint, setting) : new BatchRequest(http, folder, style.encoding);
}
