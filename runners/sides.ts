import type { Case } from '../contracts/case.js';
import type { PortRun } from '../contracts/observation.js';
import type { ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import type { LegacySide } from './legacy/legacy-side.js';
import type { PortRunner } from './port/port-runner.js';
import type { HasRunMode } from './run-mode.js';

/** The COBOL of a program, or of a whole job. What only one program can do is reached through its step. */
export type Legacy = HasRunMode &
  Pick<LegacySide, 'prepare' | 'probed' | 'runsWithOtherInitialBytes' | 'mutated' | 'runInFreshProcess' | 'close'>;

/** The port of a program, or of a whole job. */
export type Port = HasRunMode &
  Pick<PortRunner, 'coverage' | 'outlivesCases' | 'sharesState' | 'run' | 'runInFreshProcess' | 'restart' | 'close'> & {
    readonly whyUnfit?: PortRunner['whyUnfit'];
    /** For a service, the cases that it had answered before it gave a run. */
    readonly casesBefore?: (run: PortRun) => readonly Case[] | undefined;
  };

/** One program, alone or as a part of a job. */
export interface ProgramSides {
  readonly spec: ProgramSpec;
  readonly model: ProgramModel;
  readonly legacy: LegacySide;
  readonly port?: PortRunner;
}
