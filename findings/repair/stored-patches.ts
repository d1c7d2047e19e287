import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ReportContext } from '../../contracts/handler.js';
import { type Patch, patchSchema } from '../../contracts/patch.js';
import { programSpecSchema } from '../../contracts/program-spec.js';
import { SCHEMA_VERSION } from '../../contracts/schema-version.js';
import { sha256 } from '../../system/hash.js';
import { readStored } from '../../system/read-stored.js';
import { safeName } from '../../system/safe-name.js';
import { writeAtomically } from '../../system/write-atomically.js';

type Reported = Pick<ReportContext['programs'][number], 'name' | 'spec' | 'trace_id'>;

const pathOf = (out: string, name: string, extension: string): string =>
  join(out, 'fixes', `${safeName(name)}.${extension}`);

/** The trace id stands for the COBOL and its settings. */
function basisOf({ spec, trace_id }: Reported): string {
  const own = programSpecSchema.safeParse(spec).data;
  const steps = Object.values(own?.job?.programs ?? {}).map((one) => programSpecSchema.safeParse(one).data);
  return sha256(JSON.stringify([trace_id, [own, ...steps].map((part) => part?.port_key)]));
}

export function removePatch(out: string, name: string): void {
  for (const extension of ['json', 'patch']) rmSync(pathOf(out, name, extension), { force: true });
}

/** `bytes` are the diff in the encoding of the sources. Returns the path of the patch. */
export function storePatch(
  out: string,
  program: Reported,
  bytes: Buffer,
  facts: Omit<Patch, 'schema_version' | 'basis' | 'file'>,
): string {
  const path = pathOf(out, program.name, 'patch');
  const file = `${safeName(program.name)}.patch`;
  const patch: Patch = { schema_version: SCHEMA_VERSION, basis: basisOf(program), file, ...facts };
  mkdirSync(join(out, 'fixes'), { recursive: true });
  writeAtomically(path, bytes);
  writeAtomically(pathOf(out, program.name, 'json'), `${JSON.stringify(patch, null, 2)}\n`);
  return path;
}

/** Undefined if a program has none, or either of its sides has changed since. */
export function currentPatch(out: string, program: Reported): Patch | undefined {
  const patch = readStored(pathOf(out, program.name, 'json'), patchSchema);
  return patch && patch.basis === basisOf(program) ? patch : undefined;
}
