import { reason } from '../../../../contracts/reason.js';
import type { PortKind } from '../../driver.js';
import type { PortSetting } from '../../port-command.js';
import { shapeOfCases } from './case-shape.js';
import { ServiceDriver } from './service-driver.js';
import { startsWithParm } from './service-target.js';

function driverFor(setting: PortSetting, isReused: boolean): ServiceDriver {
  const { http = {} } = setting.target;
  return new ServiceDriver(setting, { http, shape: shapeOfCases(setting), isReused });
}

/** `target.http`: a service, started with `main`, `jar` or `command`. */
export const SERVICE_PORT: PortKind = {
  serves: ({ http }) => http !== undefined,
  sources: [],
  fresh: (setting) => driverFor(setting, false),
  hosted(setting, { parmVaries }) {
    const { target } = setting;
    if (target.http?.reuse === false) return reason('service-not-reused');
    if (parmVaries && startsWithParm(target)) return reason('parm-not-in-request', { placeholder: '{parm}' });
    return driverFor(setting, true);
  },
};
