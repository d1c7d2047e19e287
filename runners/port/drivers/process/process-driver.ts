import type { PortRun } from '../../../../contracts/observation.js';
import { machineOf } from '../../../../contracts/surroundings.js';
import type { PortDriver } from '../../driver.js';
import { localeVariables } from '../../locales.js';
import type { PortSetting, StagedCase } from '../../port-command.js';
import { runPortProcess } from './run-port-process.js';

/** Starts the port anew for each case. */
export class ProcessDriver implements PortDriver {
  readonly capabilities = { injectsFaults: true, keepsState: false, takesFilesOnDisk: true };

  constructor(private readonly setting: PortSetting) {}

  async start(): Promise<void> {}

  async run(cases: readonly StagedCase[]): Promise<PortRun[]> {
    const { target, cache } = this.setting;
    const runs: PortRun[] = [];
    for (const staged of cases) {
      const locale = target.command && (await localeVariables(machineOf(target, staged).locale, cache));
      runs.push(await runPortProcess(this.setting, { ...staged, locale }));
    }
    return runs;
  }

  /** No process outlives its case. */
  async reset(): Promise<void> {}
}
