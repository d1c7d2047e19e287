import { z } from 'zod';
import { schemaVersion } from './schema-version.js';

export const SIGNATURES = 'signatures.json';

const commitSchema = z.strictObject({
  /** The top of the repository, from the portfolio. */
  repository: z.string(),
  commit: z.string(),
  /** How many of the part's files in it are not as that commit has them. */
  uncommitted: z.int(),
});
export type Commit = z.infer<typeof commitSchema>;

/** The user's files that a run rests on, sorted by what they are. */
export const partSchema = z.strictObject({
  name: z.enum(['legacy', 'port', 'configuration', 'recordings']),
  files: z.int(),
  /** The SHA-256 of the files' paths and hashes. */
  hash: z.string(),
  commits: z.array(commitSchema).optional(),
});
export type Part = z.infer<typeof partSchema>;

/** All that a signature is given against. */
const sealSchema = z.strictObject({
  parts: z.array(partSchema),
  /** The SHA-256 of the results, with the settings and tools that gave them. */
  results: z.string(),
  /** By path, the hash of each file, so that those that change can be named. */
  inputs: z.record(z.string(), z.string()),
});
export type Seal = z.infer<typeof sealSchema>;

const signatureSchema = z.strictObject({
  name: z.string(),
  role: z.string().optional(),
  note: z.string().optional(),
  signed_at: z.iso.datetime(),
  ...sealSchema.shape,
});
export type Signature = z.infer<typeof signatureSchema>;

/** `signatures.json`, oldest first. No run removes it. */
export const signaturesSchema = z.strictObject({ schema_version: schemaVersion, signatures: z.array(signatureSchema) });
