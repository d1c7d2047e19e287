import type { TrialResult } from '../../compare/trial-comparer.js';
import type { Trial } from '../../contracts/observation.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { SCHEMA_VERSION } from '../../contracts/schema-version.js';
import { findArtifact, readArtifact, writeArtifact } from '../artifacts.js';
import type { Sides } from '../both-sides.js';
import type { StageContext } from '../handler.js';
import { Acceptances, type Held } from './acceptances.js';
import { UseLog } from './use-log.js';

/** Holds every trial that differs to the acceptances, before the executor chooses which few to keep. */
export class TrialQueue {
  private readonly waiting: Trial[] = [];
  private readonly log: UseLog;

  private constructor(
    private readonly context: StageContext,
    private readonly acceptances: Acceptances,
  ) {
    this.log = new UseLog(findArtifact(context, 'acceptances')?.uses);
  }

  /** Undefined where nothing is accepted. */
  static async open(
    context: StageContext,
    spec: ProgramSpec,
    model: ProgramModel,
    rebuilt: Sides['rebuilt'],
  ): Promise<TrialQueue | undefined> {
    if (!spec.target || !spec.accepted?.length) return undefined;
    return new TrialQueue(context, await Acceptances.open(spec, model, readArtifact(context, 'sources'), rebuilt));
  }

  /** Whether the trial must wait for `release`. */
  takes(trial: Trial, { differences }: TrialResult): boolean {
    if (differences.length > 0) this.waiting.push(trial);
    return differences.length > 0;
  }

  /** The trials that have waited, each with only what no acceptance covers. */
  async release(): Promise<Held[]> {
    const held = await this.acceptances.hold(this.waiting.splice(0));
    for (const one of held) this.log.add(one, 'compared');
    return held;
  }

  /** Returns the entry for the stage's result. */
  store(): Record<string, string> {
    return writeArtifact(this.context, 'acceptances', { schema_version: SCHEMA_VERSION, uses: this.log.uses });
  }
}
