import { stepTrialOf } from '../../compare/step-trial.js';
import { TrialComparer } from '../../compare/trial-comparer.js';
import type { Difference } from '../../contracts/evidence.js';
import type { StageContext } from '../../contracts/handler.js';
import type { Trial } from '../../contracts/observation.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import type { Sides } from '../../trials/both-sides.js';
import { PortLab, type PortSubject } from './port-lab.js';

export interface LabSetting {
  readonly context: StageContext;
  readonly spec: ProgramSpec;
  readonly model: ProgramModel;
  readonly sides: Sides;
  readonly comparer: TrialComparer;
}

/** The port in which a difference arose. */
export interface Located {
  readonly lab: PortLab;
  /** That port's share of a trial. In a job, it is its step's. */
  shareOf(trial: Trial): Trial | undefined;
}

/** A lab for each port of a program or a job, opened when a difference first needs it. */
export class PortLabs {
  private readonly labs = new Map<ProgramModel, PortLab | undefined>();

  constructor(private readonly setting: LabSetting) {}

  private async labOf(subject: PortSubject): Promise<PortLab | undefined> {
    const { model } = subject;
    if (!this.labs.has(model))
      this.labs.set(model, await PortLab.open(this.setting.context, subject, this.setting.sides.legacy.probed));
    return this.labs.get(model);
  }

  async locate(trial: Trial, difference: Difference): Promise<Located | undefined> {
    const { spec, model, sides, comparer } = this.setting;
    if (!model.job || model.job.whole) {
      const lab = await this.labOf({ spec, model, comparer, slowWay: sides.port?.fallbackReason });
      return lab && { lab, shareOf: (whole) => whole };
    }
    const part = sides.programAt(stepTrialOf(model, trial, difference)?.step ?? -1);
    if (!part?.spec.target) return undefined;
    const own = new TrialComparer(part.model, part.spec, part.spec.target);
    const lab = await this.labOf({ ...part, comparer: own, slowWay: part.port?.fallbackReason });
    return lab && { lab, shareOf: (whole) => stepTrialOf(model, whole, difference)?.trial };
  }

  async close(): Promise<void> {
    await Promise.all([...this.labs.values()].map((lab) => lab?.close()));
  }
}
