import { join } from 'node:path';
import { CommandError } from '../../contracts/command-error.js';
import { SCHEMA_VERSION } from '../../contracts/schema-version.js';
import { SIGNATURES, type Signature, signaturesSchema } from '../../contracts/sign-off.js';
import { parseJson, readText } from '../../system/read-stored.js';
import { writeAtomically } from '../../system/write-atomically.js';

/** Undefined if the file is damaged. */
export function findSignatures(out: string): Signature[] | undefined {
  const text = readText(join(out, SIGNATURES));
  return text === undefined ? [] : signaturesSchema.safeParse(parseJson(text)).data?.signatures;
}

export function readSignatures(out: string): Signature[] {
  const signatures = findSignatures(out);
  if (signatures) return signatures;
  throw new CommandError(`${join(out, SIGNATURES)} is damaged. Restore it, or move it away and sign again`);
}

export function addSignature(out: string, signature: Signature): Signature[] {
  const signatures = [...readSignatures(out), signature];
  writeAtomically(
    join(out, SIGNATURES),
    `${JSON.stringify({ schema_version: SCHEMA_VERSION, signatures }, null, 2)}\n`,
  );
  return signatures;
}
