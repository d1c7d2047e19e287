import { z } from 'zod';
import { verdictSchema } from './results.js';
import { schemaVersion } from './schema-version.js';

/** `fixes/NAME.json`: what the report says of the patch beside it. */
export const patchSchema = z.strictObject({
  schema_version: schemaVersion,
  /** A hash of the COBOL and the port that it was checked on. It is not shown for any others. */
  basis: z.string(),
  /** The patch's name in `fixes/`. */
  file: z.string(),
  diff: z.string(),
  /** The ids of the findings that it mends. */
  findings: z.array(z.string()),
  /** The language model that wrote it, if one did. */
  model: z.string().optional(),
  /** Of the verification that it passed. */
  seed: z.int(),
  verdict: verdictSchema,
  cases: z.int(),
});
export type Patch = z.infer<typeof patchSchema>;
