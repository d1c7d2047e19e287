import { join } from 'node:path';
import type { Case } from '../../contracts/case.js';
import type { Fallbacks } from '../../contracts/execution.js';
import type { StageContext } from '../../contracts/handler.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import type { RecordedRun } from '../../contracts/recorded-runs.js';
import { legacyStyle } from '../../records/conventions.js';
import { MEGABYTE } from '../../sandbox/confine.js';
import { findArtifact, readArtifact } from '../../state/artifacts.js';
import { type Sides, withSides } from '../both-sides.js';
import { wordsOf } from '../masking/secret-fields.js';
import { withheldError } from '../masking/withhold.js';
import { filesForDisk } from './on-disk/disk-plan.js';
import { DiskRun } from './on-disk/disk-run.js';
import { hasSeveralForms, type Played, RecordingPlayer } from './play-recording.js';
import { givenFiles, RecordedInputs, type Recording } from './recorded-inputs.js';

/** A report may be many times the size of its input. */
const OUTPUT_A_MEGABYTE = 16;
/** Where the parts only go to disk, they are this many times smaller. */
const FINENESS = 20;
/** A timer cannot wait for much more than ten times this. */
const MOST_SECONDS = 200_000;

export interface Recorded {
  /** Absent if none was run in this round. */
  readonly runs?: RecordedRun[];
  readonly seeds: readonly Case[];
  readonly suspects: readonly Case[];
}

/** The limits are meant for small cases, so they grow with the recording. The steps of a job have their own. */
function specFor({ spec, config }: Recording, bytes: number): ProgramSpec {
  const megabytes = Math.floor(bytes / MEGABYTE);
  const limits = {
    ...spec.limits,
    seconds: Math.min(MOST_SECONDS, spec.limits.seconds * (1 + megabytes)),
    output_mb: spec.limits.output_mb + OUTPUT_A_MEGABYTE * megabytes,
  };
  const own = { limits, clock: config.clock ?? spec.clock };
  const programs = Object.entries(spec.job?.programs ?? {}).map(([name, one]) => [
    name,
    { ...(one as object), ...own },
  ]);
  return { ...spec, ...own, job: spec.job && { ...spec.job, programs: Object.fromEntries(programs) } };
}

async function play(
  { dir, progress }: StageContext,
  name: string,
  recording: Recording,
  inputs: RecordedInputs,
  sides: Sides,
): Promise<Played> {
  const program = recording.spec.job ? undefined : sides.programAt(0);
  const { legacy, port } = program ?? sides;
  const report = (text: string): void => progress(`recording ${name}: ${text}`);
  const onDisk = program && inputs.parts > 1 && filesForDisk(recording, inputs, program);
  if (onDisk) {
    const sliced = new RecordedInputs(recording, hasSeveralForms(recording) ? 1 : FINENESS);
    const disk = new DiskRun(recording, program, onDisk, join(dir, 'scratch', 'recording'));
    try {
      const played = await new RecordingPlayer(name, recording, sliced, legacy, port).playOnDisk(disk, report);
      if (played) return played;
    } finally {
      sliced.close();
      disk.close();
    }
  }
  return new RecordingPlayer(name, recording, inputs, legacy, port).play(report);
}

/** Runs the recordings of a program or a job. A later round does so again only if one of them differed. */
export async function runRecordings(
  context: StageContext,
  spec: ProgramSpec,
  whole: ProgramModel,
  fallbacks: Fallbacks,
): Promise<Recorded> {
  const recordings = Object.entries(spec.recordings ?? {});
  const isSettled = findArtifact(context, 'recordings')?.runs.every(({ outcome }) => outcome !== 'differs');
  if (recordings.length === 0 || isSettled) return { seeds: [], suspects: [] };
  // With `batches`, a recording is one run of the program, whose files come first among those of the whole.
  const model = (!spec.job && whole.job?.parts[0]?.model) || whole;
  const owner = spec.job ? `jobs.${spec.job.jcl.name}` : `programs.${spec.name}`;
  const names = wordsOf(readArtifact(context, 'sources'));
  const all: Played[] = [];
  for (const [name, config] of recordings) {
    const style = legacyStyle(model.charset, spec.dialect.sign);
    const recording = { at: `${owner}.recordings.${name}`, config, spec, model, style, names };
    givenFiles(recording, 'outputs');
    const inputs = new RecordedInputs(recording);
    try {
      const own = specFor(recording, inputs.bytes);
      all.push(
        await withSides(context, own, whole, fallbacks, (sides) => play(context, name, recording, inputs, sides)),
      );
    } catch (error) {
      throw withheldError(error, name);
    } finally {
      inputs.close();
    }
  }
  const widened = ({ files }: Case): Case => ({ files: whole.files.map((_, index) => files[index] ?? []) });
  return {
    runs: all.map(({ run }) => run),
    seeds: all.flatMap(({ seeds }) => seeds.map(widened)),
    suspects: all.flatMap(({ suspects }) => suspects.map(widened)),
  };
}
