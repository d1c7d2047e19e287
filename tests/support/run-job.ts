import { type Dialect, dialectSchema } from '../../contracts/config.js';
import type { LegacyRun } from '../../contracts/observation.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { ProgramSpec } from '../../contracts/program-spec.js';
import { jobModel } from '../../jcl/model/job-model.js';
import { joinRuns } from '../../runners/job/join-runs.js';
import { StepWalker } from '../../runners/job/step-walker.js';
import { jobOf } from './read-jcl.js';

export interface JobSetting {
  readonly skip?: string[];
  readonly whole?: boolean;
  readonly dialect?: Partial<Dialect>;
  /** By name. They describe the job's records, and the run ends at the first that is not bypassed. */
  readonly programs?: Record<string, ProgramModel>;
}

export function jobModelOf(body: string, { skip = [], whole = false, programs = {} }: JobSetting = {}): ProgramModel {
  const planned = { jcl: jobOf(body), programs: {}, skip, own_rules: 0, whole };
  const names = Object.keys(programs);
  const partOf = ({ program }: { program: string }) => (names.includes(program) ? names.indexOf(program) : undefined);
  return jobModel({ name: 'NIGHT' } as ProgramSpec, planned, Object.values(programs), partOf);
}

/** Runs a job's utilities. `inputs` are by DD name, and the datasets that are left come back by their own names. */
export async function runJob(body: string, inputs: Record<string, string[]> = {}, setting: JobSetting = {}) {
  const whole = jobModelOf(body, setting);
  const { job, files } = whole;
  if (!job) throw new Error('It is no job');
  const rowsOf = (dd: string) => (inputs[dd] ?? []).map((text) => ({ bytes: Buffer.from(text, 'latin1'), layout: 0 }));
  const walker = new StepWalker(job, dialectSchema.parse(setting.dialect ?? {}), '2024-02-29T23:59:58');
  const input = { files: files.map(({ dd }) => rowsOf(dd)) };
  const [walk] = await walker.walk<LegacyRun>([input], { whole, run: async () => [] });
  if (!walk) throw new Error('It did not run');
  const left = job.datasets.flatMap(({ name, role }, at) => {
    const records = walk.state.contentOf(at)?.records.map((record) => record.toString('latin1'));
    return records && role !== 'fixed' ? [[name, records] as const] : [];
  });
  const { doubt, reached, steps } = joinRuns(whole, job, walk, walker.results(walk));
  return {
    codes: walk.state.endings.map(({ outcome, code }) => (outcome === 'normal' ? code : outcome)),
    left: Object.fromEntries(left),
    roles: Object.fromEntries(job.datasets.map(({ name, role }) => [name, role])),
    doubt: doubt?.kind,
    reached,
    steps,
  };
}
