import { expect, test } from 'vitest';
import { isReason } from '../../../contracts/reason.js';
import { portKindOf } from '../../../runners/port/kinds.js';
import type { PortSetting } from '../../../runners/port/port-command.js';

const BY_PARM = { main: 'Port', env: { DAY: '{parm}' } };

test.each<[object, boolean, string, number]>([
  [{ main: 'Port' }, true, 'hosted', 0],
  [{ jar: 'port.jar' }, false, 'hosted', 0],
  [{ main: 'lockstep.calls.CallMethod', method: { name: 'Port.fee' } }, false, 'hosted', 1],
  [{ command: ['port'] }, false, 'hosted', 0],
  [BY_PARM, false, 'hosted', 0],
  [BY_PARM, true, 'environment-changes-with-parm', 0],
])('the target %j, where the PARM varies: %s, is %s', (target, parmVaries, expected, ownSources) => {
  const kind = portKindOf(target);
  const host = kind.hosted({ target } as PortSetting, { parmVaries });

  expect(isReason(host) ? host.code : 'hosted').toBe(expected);
  expect(kind.sources).toHaveLength(ownSources);
  expect(kind.fresh({ target } as PortSetting).capabilities.injectsFaults).toBe(true);
});
