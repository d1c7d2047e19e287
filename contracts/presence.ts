import { z } from 'zod';
import { schemaVersion } from './schema-version.js';
import { roleSchema } from './stage.js';

/** A process id alone is reused. With its start time, and the boot and namespace it belongs to, it is not. */
const processIdentitySchema = z.strictObject({
  pid: z.int(),
  started: z.string(),
  pid_space: z.string(),
  host: z.string(),
});
export type ProcessIdentity = z.infer<typeof processIdentitySchema>;

/** A file of `lock/`. */
export const holderSchema = z.strictObject({ schema_version: schemaVersion, process: processIdentitySchema });

/** `bus/open.json`: the run that agents may join. */
export const openBusSchema = holderSchema.extend({
  /** The prefix of its keys in Redis. */
  queue: z.string().optional(),
  /** What another machine must have: the portfolio's folder, the same tools and sandbox, and for a generator perhaps a key. */
  needs: z
    .strictObject({
      root: z.string(),
      tools: z.record(z.string(), z.string()),
      key: z.boolean(),
      isolation: z.string().optional(),
      /** The hash of Lockstep's build. */
      build: z.string().optional(),
    })
    .optional(),
  /** From the run folder, the path of the snapshot from which agents read the user's files. */
  snapshot: z.string().optional(),
});
export type OpenBus = z.infer<typeof openBusSchema>;

/** The address of Redis may hold a password, so it reaches agents by the environment. */
export const QUEUE_VARIABLE = 'LOCKSTEP_QUEUE';

const activitySchema = z.strictObject({ task_id: z.string(), program: z.string().nullable(), text: z.string() });
export type Activity = z.infer<typeof activitySchema>;

/** `heartbeat.json` in an agent's folder. */
export const heartbeatSchema = z.strictObject({
  schema_version: schemaVersion,
  role: roleSchema,
  process: processIdentitySchema,
  beat: z.int(),
  activity: activitySchema.nullable(),
});
export type Heartbeat = z.infer<typeof heartbeatSchema>;
