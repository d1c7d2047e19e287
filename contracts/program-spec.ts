import { z } from 'zod';
import { llmSettingsSchema } from './black-box.js';
import {
  designEncodingSchema,
  dialectSchema,
  limitsSchema,
  plannedTargetSchema,
  programConfigSchema,
  signsSchema,
} from './config.js';
import { callPresetSchema, endpointSchema } from './endpoint.js';
import { jobFactsSchema, plannedJobSchema } from './job.js';
import { imsDefinitionsSchema } from './middleware.js';
import { onlineFactsSchema } from './online.js';
import { portSchemaSourceSchema } from './port-tables.js';
import { reasonSchema } from './reason.js';
import { findingClassSchema } from './results.js';
import { partSchema } from './sign-off.js';

const parmSchema = z.strictObject({ text: z.string(), place: z.string() });

/** All that the stages need to know of one program. Paths of sources are absolute. */
export const programSpecSchema = z.strictObject({
  /** The program's entry in the configuration, with the defaults merged into its target, if it has one. */
  ...programConfigSchema.shape,
  target: plannedTargetSchema.optional(),
  name: z.string(),
  root: z.string(),
  /** The folder that the paths in `target` are relative to. */
  base: z.string(),
  /** Its own source first, then those of all that it calls. */
  sources: z.array(z.string()),
  /** Set for a subprogram that is verified alone, through a main program that Lockstep writes. */
  alone: z.boolean().optional(),
  /** The entries of its `fields` that are not the user's, but say what any caller is relied on for. */
  implied_fields: z.array(z.string()).optional(),
  /** The fields of its calls that its port is never given. */
  presets: z.array(callPresetSchema).optional(),
  /** Set if the port of such a subprogram is a service. */
  endpoint: endpointSchema.optional(),
  /** The programs among those that have their member's name in place of their PROGRAM-ID. */
  by_member: z.array(z.string()).optional(),
  /** Called routines whose source is a stand-in. */
  stubs: z.array(z.string()),
  copybooks: z.array(z.string()),
  charset: z.array(z.string()).optional(),
  signs: signsSchema.optional(),
  dialect: dialectSchema,
  /** By member, the PARM of the step that compiles it, and those of any further steps that do. */
  compile_steps: z.record(z.string(), parmSchema.extend({ others: z.array(parmSchema).optional() })).optional(),
  /** For a program with embedded SQL: the files of DDL, and the user's server. */
  database: z.strictObject({ schema: z.array(z.string()), url: z.string().optional() }).optional(),
  /** For a program that CICS starts. */
  online: onlineFactsSchema.optional(),
  /** For a program that calls DL/I. */
  ims: imsDefinitionsSchema.optional(),
  /** The port has its queues in a JMS broker, which makes the id of every message. */
  has_broker: z.boolean().optional(),
  /** For a port that keeps files as tables: the scripts of its schema, and a hash of them. */
  port_schema: portSchemaSourceSchema.optional(),
  port_schema_key: z.string().optional(),
  clock: z.string(),
  /** The further clocks that are valid. */
  other_clocks: z.array(z.string()).optional(),
  /** For a program with recordings: the size of each of its items that `shown` names. */
  shown: z.record(z.string(), z.int()).optional(),
  /** The names of the fields that are never shown, and a hash of the recorded files. */
  sensitive: z.array(z.string()).optional(),
  recordings_key: z.string().optional(),
  limits: limitsSchema,
  coverage_gate: z.number(),
  diverge_on: z.array(findingClassSchema),
  seed: z.int(),
  budget_ms: z.number(),
  /** With none, no proof is attempted. */
  proof_budget_ms: z.number().optional(),
  require_target: z.boolean(),
  /** The DD names under its own `target.files`. Those of the defaults need not exist in every program. */
  own_files: z.array(z.string()).optional(),
  /** A hash of what the target is built from. Programs with the same one share a build. */
  build_key: z.string().optional(),
  /** A hash of the part of that build which this port can reach, and of the files that it may read. */
  port_key: z.string().optional(),
  /** By path, a digest of each file or folder that is read in place, and not from the run's snapshot. */
  watched: z.record(z.string(), z.string()).optional(),
  /** Its detailed design, and the documents that define its copybooks and tables. */
  documents: z.strictObject({ design: z.string().optional(), definitions: z.array(z.string()) }).optional(),
  design_encoding: designEncodingSchema.optional(),
  /** The folder of the user's own pattern rules. */
  rules: z.string().optional(),
  /** Present only if there is a key. */
  llm: llmSettingsSchema.optional(),
  /** The path of the strategy registry. */
  registry: z.string().optional(),
  /** For `lockstep generate`: the folder for its test data. */
  test_data: z.string().optional(),
  /** Present if this is the spec of a JCL job. */
  job: plannedJobSchema.optional(),
  /** What the jobs that run this program say of its PARM and files. */
  from_jobs: jobFactsSchema.optional(),
  /** Why it cannot be run, though its groups can be made. */
  not_runnable: reasonSchema.optional(),
});
export type ProgramSpec = z.infer<typeof programSpecSchema>;

/** What the reporter is told of the run as a whole. */
export const runSettingsSchema = z.strictObject({
  root: z.string(),
  seed: z.int(),
  /** Absent if each program has as much as its size calls for. */
  budget_ms: z.number().optional(),
  proof_budget_ms: z.number().optional(),
  clock: z.string(),
  coverage_gate: z.number(),
  /** The sandbox in which the programs ran. */
  isolation: z.string().optional(),
  compiler_flags: z.array(z.string()),
  tools: z.record(z.string(), z.string()),
  /** The SHA-256 of every file that the results rest on, by its path from `root`, as the keys have it. */
  inputs: z.record(z.string(), z.string()).optional(),
  /** The same files, with a hash for each side. Only `lockstep verify` gives them. */
  parts: z.array(partSchema).optional(),
  dialect: dialectSchema.optional(),
  /** What was found and not run, and why. */
  notes: z.array(reasonSchema),
  /** The language of `report.html`. */
  lang: z.enum(['en', 'ja']).optional(),
  /** The path of the configuration, and the other flags that bear on the results. */
  config: z.string().optional(),
  options: z
    .strictObject({ only: z.array(z.string()), require_target: z.boolean(), rules: z.string(), jobs: z.int() })
    .partial()
    .optional(),
});
export type RunSettings = z.infer<typeof runSettingsSchema>;
