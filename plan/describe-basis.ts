import { relative } from 'node:path';
import type { PlannedProgram } from '../contracts/plan.js';
import type { ProgramSpec } from '../contracts/program-spec.js';
import { PLACES } from '../contracts/stage-input.js';
import { sha256 } from '../system/hash.js';
import type { Plan } from './plan-run.js';

/** What a person calls the parts of a spec whose key does not say it. */
const WORDS: Partial<Record<string, string>> = {
  port_key: 'the port',
  port_schema_key: "the port's schema",
  budget_ms: 'the budget',
  proof_budget_ms: "the proof's budget",
  other_clocks: 'the setting clock',
  seed: '--seed',
  require_target: '--require-target',
  recordings_key: 'a recording',
  job: 'the job',
  from_jobs: 'a job that runs it',
} satisfies Partial<Record<keyof ProgramSpec, string>>;
/** These only say where things are, or repeat another part. */
const UNNAMED = new Set<string>([...PLACES, 'name', 'own_files']);

const short = (hash: string | undefined) => hash?.slice(0, 12) ?? '';

/** Gives each program the files, settings and tools that it rests on, so that a later run can say which changed. */
export function describeBasis({ programs, settings, files: { copies } }: Plan): PlannedProgram[] {
  const { node: _node, ...tools } = settings.tools;
  const versions = Object.entries(tools).map(([tool, version]) => [`the version of ${tool}`, version]);
  const sandbox = ['the isolation', settings.isolation];
  return programs.map((program) => {
    const spec = program.spec as Partial<ProgramSpec>;
    const { sources = [], copybooks = [], documents, database } = spec;
    const more = [documents?.design ?? [], documents?.definitions ?? [], database?.schema ?? []].flat();
    const files = [...sources, ...copybooks, ...more].map((path) => [
      relative(settings.root, path),
      short(copies.get(path)),
    ]);
    const rest = Object.entries({ ...spec, 'database.url': database?.url }).flatMap(([key, value]) =>
      UNNAMED.has(key) ? [] : [[WORDS[key] ?? `the setting ${key}`, short(sha256(JSON.stringify(value ?? null)))]],
    );
    return { ...program, basis: Object.fromEntries([...files, ...versions, sandbox, ...rest]) };
  });
}
