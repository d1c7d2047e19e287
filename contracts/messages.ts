import { z } from 'zod';
import { failureSchema } from './failure.js';
import { INPUT_CHANGED } from './input-changed.js';
import { programOutcomeSchema } from './results.js';
import { schemaVersion } from './schema-version.js';
import { roleSchema } from './stage.js';

/** Every path in a message is relative to the run folder, so that the folder can be moved. */
const path = z.string().min(1);
const inputs = z.record(z.string(), path);

const envelope = {
  schema_version: schemaVersion,
  trace_id: z.string(),
  task_id: z.string(),
  ts_ms: z.int(),
};

/** `attempt` counts from 1 and rises only with a fault. `serial` rises with every posting: it is the fencing token. */
const posting = { ...envelope, attempt: z.int().positive(), serial: z.int().positive() };

export const taskSchema = z.discriminatedUnion('role', [
  z.strictObject({
    ...posting,
    role: roleSchema.exclude(['reporter']),
    data: z.strictObject({
      program: z.string(),
      spec: z.unknown().optional(),
      round: z.int(),
      dir: path,
      inputs,
      /** Set for the executor's second stage. */
      proves: z.boolean().optional(),
    }),
  }),
  z.strictObject({
    ...posting,
    role: z.literal('reporter'),
    data: z.strictObject({
      settings: z.unknown().optional(),
      programs: z.array(
        z.strictObject({
          name: z.string(),
          trace_id: z.string(),
          spec: z.unknown().optional(),
          outcome: programOutcomeSchema,
          inputs,
        }),
      ),
    }),
  }),
]);
export type Task = z.infer<typeof taskSchema>;

export const artifactSchema = z.strictObject({ path, sha256: z.string() });
export type Artifact = z.infer<typeof artifactSchema>;

export const resultDataSchema = z.strictObject({
  artifacts: z.record(z.string(), artifactSchema),
  outcome: programOutcomeSchema.optional(),
  /** Why the stage serves this run only, and the next run does it again. */
  provisional: z.string().optional(),
  /** From an execute: a proof is to be attempted next. */
  wants_proof: z.boolean().optional(),
});
export type ResultData = z.infer<typeof resultDataSchema>;

const resultErrorSchema = z.strictObject({
  code: z.enum(['user-error', 'disk-full', INPUT_CHANGED, 'handler-failed']),
  ...failureSchema.shape,
  stack: z.string().optional(),
});
export type ResultError = z.infer<typeof resultErrorSchema>;

export const resultSchema = z.discriminatedUnion('ok', [
  z.strictObject({ ...posting, ok: z.literal(true), data: resultDataSchema }),
  z.strictObject({ ...posting, ok: z.literal(false), error: resultErrorSchema }),
]);
export type Result = z.infer<typeof resultSchema>;

/** What a person asks of a run, from another shell. */
export const orderSchema = z.strictObject({
  ...envelope,
  data: z.strictObject({ action: z.enum(['retry', 'skip']), program: z.string() }),
});
export type Order = z.infer<typeof orderSchema>;
