import { arch, platform } from 'node:os';
import { relative, resolve } from 'node:path';
import { hashPath } from '../../bus/hash.js';
import { isSupplied } from '../../cobol/source/stand-ins.js';
import { type ProgramSpec, programSpecSchema, type RunSettings } from '../../contracts/program-spec.js';
import { SCHEMA_VERSION } from '../../contracts/schema-version.js';
import type { SessionMetadata } from '../../contracts/session-metadata.js';
import { METHOD_DRIVER } from '../../sandbox/method-target.js';
import { targetInputs } from '../../sandbox/target-files.js';
import { present } from './document.js';

/** A spec, with those of the programs that it runs if it is a job's. */
function withParts(spec: ProgramSpec): ProgramSpec[] {
  return [
    spec,
    ...Object.values(spec.job?.programs ?? {}).flatMap((part) => programSpecSchema.safeParse(part).data ?? []),
  ];
}

function legacyInputs(spec: ProgramSpec): string[] {
  const { sources, copybooks, documents, database, rules, recordings = {}, job, root } = spec;
  const recorded = Object.values(recordings).flatMap(({ inputs, outputs }) => [
    ...Object.values(inputs),
    ...Object.values(outputs),
  ]);
  const cards = job?.jcl.steps.flatMap((step) => [step, ...step.dds.flatMap(({ parts }) => parts)]) ?? [];
  return [
    ...[...sources, ...copybooks].filter((path) => !isSupplied(path)),
    ...present([documents?.design, rules, job?.jcl.file]),
    ...(documents?.definitions ?? []),
    ...(database?.schema ?? []),
    ...recorded.map(({ path }) => path),
    ...cards.map(({ file }) => file),
  ].map((path) => resolve(root, path));
}

function hashInputs(specs: readonly ProgramSpec[], { root, config }: RunSettings, out: string): Record<string, string> {
  const all = specs.flatMap(withParts);
  // Programs that share a build share its files, which are then listed once.
  const builds = new Map(all.flatMap((spec) => (spec.target ? [[spec.build_key, spec] as const] : [])));
  const ports = [...builds.values()].flatMap(({ target = {}, base }) => targetInputs(target, base, out));
  const paths = [...present([config]), ...all.flatMap(legacyInputs), ...ports];
  const hashed = [...new Set(paths)].filter((path) => !path.startsWith(METHOD_DRIVER)).sort();
  return Object.fromEntries(
    hashed.flatMap((path) => present([hashPath(path)]).map((hash) => [relative(root, path), hash])),
  );
}

function commandOf(
  { root, config, seed, budget_ms, lang, options = {} }: RunSettings,
  llm: ProgramSpec['llm'],
): string[] {
  const flags = {
    '--config': config,
    '--only': options.only?.join(','),
    '--seed': seed,
    '--budget': budget_ms && `${budget_ms / 1000}s`,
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
    model: llm?.model,
    command: specs.some(({ test_data }) => test_data) ? undefined : commandOf(settings, llm),
    inputs: hashInputs(specs, settings, out),
    findings,
  };
}
