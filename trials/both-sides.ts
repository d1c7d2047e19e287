import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Fallbacks } from '../contracts/execution.js';
import type { StageContext } from '../contracts/handler.js';
import type { LegacySources, ProgramModel } from '../contracts/program-model.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { UserError } from '../contracts/user-error.js';
import type { KeptFiles } from '../runners/database/port-schema/make-schema.js';
import { type Folders, LegacySide } from '../runners/legacy/legacy-side.js';
import { PortRunner } from '../runners/port/port-runner.js';
import { ReusedPort } from '../runners/reused-port.js';
import type { Legacy, Port, ProgramSides } from '../runners/sides.js';
import { readArtifact } from '../state/artifacts.js';
import { JobSides } from './job-sides.js';
import type { Ported } from './kept-files.js';
import { keptFilesOf } from './kept-files.js';

export interface Sides {
  readonly legacy: Legacy;
  readonly port?: Port;
  /** The program that a step runs, if it runs one. Where there is no job, step 0 is the program itself. */
  programAt(step: number): ProgramSides | undefined;
  /** By the name of its program or job, each port's files that are kept as tables. */
  readonly keptFiles: ReadonlyMap<string, KeptFiles>;
  /** The same program or job, built from other sources or under other settings. */
  rebuilt(build: {
    readonly model: ProgramModel;
    readonly sources: LegacySources;
    readonly spec?: ProgramSpec;
  }): Rebuilt;
}

export interface Rebuilt {
  readonly legacy: Legacy;
  openPort(): Promise<Port | undefined>;
  /** It is closed with the sides, if not before. */
  close(): Promise<void>;
}

class OneProgram implements ProgramSides {
  readonly legacy: LegacySide;
  port?: PortRunner;

  constructor(
    readonly spec: ProgramSpec,
    readonly model: ProgramModel,
    sources: LegacySources,
    private readonly folders: Folders,
  ) {
    this.legacy = new LegacySide(spec, model, sources, folders);
  }

  async openPort(out: string): Promise<Port | undefined> {
    const { spec, model, folders } = this;
    this.port =
      spec.target && (await PortRunner.open(spec, spec.target, model, out, folders, { runLegacy: this.legacy.probed }));
    return this.port;
  }

  get ports(): Ported[] {
    return [this];
  }

  programAt(step: number): ProgramSides | undefined {
    return step === 0 ? this : undefined;
  }

  async close(): Promise<void> {
    await Promise.all([this.legacy.close(), this.port?.close()]);
  }
}

/** Gives a stage the two programs to run, and leaves no process of theirs behind. */
export function withSides<T>(
  context: StageContext,
  spec: ProgramSpec,
  model: ProgramModel,
  fallbacks: Fallbacks,
  work: (sides: Sides) => Promise<T>,
): Promise<T> {
  if (spec.not_runnable) throw new UserError(spec.not_runnable);
  return withFolders(context, async (folders) => {
    const open = (own: ProgramModel, sources: LegacySources, place: Folders, settings = spec): JobSides | OneProgram =>
      own.job ? new JobSides(settings, own, own.job, sources, place) : new OneProgram(settings, own, sources, place);
    const sides = open(model, readArtifact(context, 'sources'), folders);
    const { legacy } = sides;
    legacy.fallBack(fallbacks.legacy);
    const others = new Set<JobSides | OneProgram>();
    const rebuilt: Sides['rebuilt'] = (build) => {
      const scratch = mkdtempSync(join(folders.scratch, 'rebuilt-'));
      const other = open(build.model, build.sources, { ...folders, scratch }, build.spec);
      other.legacy.fallBack(legacy.fallbackReason);
      others.add(other);
      const close = async (): Promise<void> => {
        if (others.delete(other)) await other.close();
      };
      return { legacy: other.legacy, openPort: () => other.openPort(context.out), close };
    };
    try {
      await legacy.prepare();
      const opened = await sides.openPort(context.out);
      const port = opened?.outlivesCases ? new ReusedPort(opened) : opened;
      port?.fallBack(fallbacks.target);
      return await work({
        legacy,
        port,
        programAt: (step) => sides.programAt(step),
        keptFiles: keptFilesOf(sides.ports),
        rebuilt,
      });
    } finally {
      await Promise.all([sides, ...others].map((one) => one.close()));
    }
  });
}

/** Gives a stage the folders in which programs are built and run, and clears up after it. */
async function withFolders<T>({ out, dir }: StageContext, work: (folders: Folders) => Promise<T>): Promise<T> {
  const scratch = join(dir, 'scratch');
  mkdirSync(scratch);
  try {
    return await work({ cache: join(out, 'cache'), scratch });
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
