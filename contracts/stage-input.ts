// What each stage is given. A stage's key is a hash of just that, so it cannot rest on a setting that its key leaves out.
import { z } from 'zod';
import { type ProgramSpec, programSpecSchema } from './program-spec.js';

/** The settings that nothing reads before the first execute. A new setting is not among them until it is listed here. */
const PORT_SIDE = {
  target: true,
  endpoint: true,
  accepted: true,
  waived: true,
  one_jvm: true,
  recordings: true,
  recordings_key: true,
  shown: true,
  sensitive: true,
  own_files: true,
  build_key: true,
  port_key: true,
  port_schema: true,
  port_schema_key: true,
  watched: true,
  limits: true,
  coverage_gate: true,
  diverge_on: true,
  budget_ms: true,
  proof_budget_ms: true,
  require_target: true,
  llm: true,
  registry: true,
} as const;

/** All that is known to the parser, the rule matcher and the first round's generator. It drops the rest. */
export const legacySpecSchema = z.object(programSpecSchema.omit(PORT_SIDE).shape);
export type LegacySpec = z.infer<typeof legacySpecSchema>;

type Settings = Readonly<Record<string, unknown>>;

/** Without some settings, in a job's programs too. */
function without(spec: Settings, names: readonly string[]): Settings {
  const kept = Object.fromEntries(Object.entries(spec).filter(([name]) => !names.includes(name)));
  const job = (spec as Partial<ProgramSpec>).job;
  if (!job) return kept;
  const programs = Object.entries(job.programs).map(([name, own]) => [name, without(own as Settings, names)]);
  return { ...kept, job: { ...job, programs: Object.fromEntries(programs) } };
}

export function legacySpecOf(spec: ProgramSpec): LegacySpec {
  const { job, ...rest } = without(spec, Object.keys(PORT_SIDE)) as LegacySpec;
  return job ? { ...rest, job: { ...job, unported: undefined } } : rest;
}

/** These only say where files are. A key has the hashes of the files in their place, so a portfolio can be moved. */
export const PLACES = [
  'root',
  'base',
  'sources',
  'copybooks',
  'documents',
  'rules',
  'registry',
  'build_key',
  'watched',
  'database',
  'port_schema',
] as const satisfies (keyof ProgramSpec)[];

export function withoutPlaces(spec: LegacySpec): Settings {
  return without(spec, PLACES);
}
