import { arch, platform } from 'node:os';
import type { ProgramSpec, RunSettings } from '../../contracts/program-spec.js';
import { SCHEMA_VERSION } from '../../contracts/schema-version.js';
import type { SessionMetadata } from '../../contracts/session-metadata.js';

function commandOf(
  { root, config, seed, budget_ms, proof_budget_ms, lang, options = {} }: RunSettings,
  llm: ProgramSpec['llm'],
): string[] {
  const flags = {
    '--config': config,
    '--only': options.only?.join(','),
    '--seed': seed,
    '--budget': budget_ms && `${budget_ms / 1000}s`,
    '--proof-budget': proof_budget_ms && `${proof_budget_ms / 1000}s`,
    '--jobs': options.jobs,
    '--rules': options.rules,
    '--model': llm?.model,
    '--lang': lang,
  };
  const given = Object.entries(flags).flatMap(([flag, value]) => (value === undefined ? [] : [flag, String(value)]));
  return ['lockstep', 'verify', root, ...given, ...(options.require_target ? ['--require-target'] : [])];
}

export function sessionMetadata(
  out: string,
  settings: RunSettings,
  specs: readonly ProgramSpec[],
  findings: string[],
): SessionMetadata {
  const { notes: _notes, ...kept } = settings;
  const llm = specs.find((spec) => spec.llm)?.llm;
  return {
    schema_version: SCHEMA_VERSION,
    ...kept,
    out,
    platform: `${platform()} ${arch()}`,
    reported_at: new Date().toISOString(),
    model: llm?.model,
    command: specs.some(({ test_data }) => test_data) ? undefined : commandOf(settings, llm),
    inputs: settings.inputs ?? {},
    findings,
  };
}
