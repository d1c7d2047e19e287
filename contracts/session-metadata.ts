import { z } from 'zod';
import { runSettingsSchema } from './program-spec.js';
import { schemaVersion } from './schema-version.js';

export const SESSION_METADATA = 'session_metadata.json';

/** `session_metadata.json`: what is needed to repeat the last run that was reported. A new run does not remove it. */
export const sessionMetadataSchema = z.object({
  schema_version: schemaVersion,
  ...runSettingsSchema.omit({ notes: true }).shape,
  /** Where the run folder was, so that a portfolio that has moved with it can be found. */
  out: z.string(),
  platform: z.string(),
  reported_at: z.string().optional(),
  /** The language model that wrote cases, if one did. */
  model: z.string().optional(),
  /** The `lockstep verify` that repeats the run. `lockstep generate` leaves none. */
  command: z.array(z.string()).optional(),
  /** The SHA-256 of every file that the results rest on, by its path from `root`. */
  inputs: z.record(z.string(), z.string()),
  /** The ids of the findings that the report has. */
  findings: z.array(z.string()),
});
export type SessionMetadata = z.infer<typeof sessionMetadataSchema>;
