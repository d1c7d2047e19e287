import type { ProgramResult, Results } from '../../contracts/results.js';
import type { SessionMetadata } from '../../contracts/session-metadata.js';
import type { Part, Seal, Signature } from '../../contracts/sign-off.js';
import { sha256 } from '../../system/hash.js';

/** What has changed since a signature was given. */
export interface Changes {
  readonly parts: readonly (Part['name'] | 'results')[];
  /** Those that differ, are new or are gone. */
  readonly files: readonly string[];
}

export interface Standing {
  readonly signature: Signature;
  /** Absent while it holds. */
  readonly changes?: Changes;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Without what changes when a run is only reported again. */
function lasting({ fixed: _fixed, black_box: _blackBox, findings, ...result }: ProgramResult): object {
  return { ...result, findings: findings.map(({ status: _status, trace_id: _trace, ...finding }) => finding) };
}

/** Undefined for a run that did not hash its sides. */
export function sealOf(
  metadata: SessionMetadata,
  { programs, jobs }: Pick<Results, 'programs' | 'jobs'>,
): Seal | undefined {
  const { parts, inputs, seed, clock, budget_ms, coverage_gate, isolation, compiler_flags } = metadata;
  const { node: _node, ...tools } = metadata.tools;
  const settings = { seed, clock, budget_ms, coverage_gate, isolation, compiler_flags, tools };
  const results = sha256(JSON.stringify([settings, programs.map(lasting), jobs.map(lasting)], withSortedKeys));
  return parts && { parts, results, inputs };
}

/** Undefined if nothing has. A new commit of the same files is no change. */
export function changesBetween(signed: Seal, now: Seal): Changes | undefined {
  const hashOf = ({ parts }: Seal, wanted: Part['name']) => parts.find(({ name }) => name === wanted)?.hash;
  const names = new Set([...signed.parts, ...now.parts].map(({ name }) => name));
  const parts = [...names].filter((name) => hashOf(signed, name) !== hashOf(now, name));
  const paths = Object.keys({ ...signed.inputs, ...now.inputs });
  const files = paths.filter((path) => signed.inputs[path] !== now.inputs[path]).sort();
  if (signed.results !== now.results) return { parts: [...parts, 'results'], files };
  return parts.length + files.length > 0 ? { parts, files } : undefined;
}

/** Newest first. */
export function standingsOf(signatures: readonly Signature[], now: Seal): Standing[] {
  return signatures.toReversed().map((signature) => ({ signature, changes: changesBetween(signature, now) }));
}
