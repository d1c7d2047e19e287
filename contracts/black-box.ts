import { z } from 'zod';
import { caseSchema } from './case.js';
import { reasonSchema } from './reason.js';
import { schemaVersion } from './schema-version.js';

/** The groups of a program's rule. Each has the case of its recipe first, then any that a model wrote for it. */
export const groupsSchema = z.strictObject({
  groups: z.array(
    z.strictObject({
      title: z.string(),
      description: z.string(),
      notes: z.array(z.string()),
      cases: z.array(z.strictObject({ input: caseSchema, source: z.enum(['rule', 'model']), purpose: z.string() })),
    }),
  ),
});
export type FilledGroup = z.infer<typeof groupsSchema>['groups'][number];

export const usageSchema = z.strictObject({
  requests: z.int(),
  /** Replies that came from the cache. Their tokens were paid for once, and are counted here too. */
  cached: z.int(),
  prompt_tokens: z.int(),
  completion_tokens: z.int(),
});
export type Usage = z.infer<typeof usageSchema>;

/** What came of asking under one strategy, before anything ran. */
const askingSchema = z.strictObject({
  source: z.string(),
  duplicates: z.int(),
  dropped_records: z.int(),
  reasons: z.array(z.string()),
});
export type Asking = z.infer<typeof askingSchema>;

/** The generator's account of a round's seeds. */
export const proposalsSchema = z.strictObject({
  /** For each seed, in order: `corpus`, `search`, `rules`, or `model` and its strategy. */
  origins: z.array(z.strictObject({ source: z.string(), purpose: z.string().optional() })),
  /** A hash of every case that a rule or a model has proposed, in any round. */
  seen: z.array(z.string()),
  /** Present in a round for which a model was to be asked. */
  model: z
    .strictObject({
      askings: z.array(askingSchema),
      usage: usageSchema,
      failure: reasonSchema.optional(),
      capped: z.boolean(),
    })
    .optional(),
});
export type Proposals = z.infer<typeof proposalsSchema>;

/** What the cases of one source did. `differing` counts those on which the port differed. */
export const contributionSchema = z.strictObject({
  source: z.string(),
  cases: z.int(),
  new_branches: z.int(),
  differing: z.int(),
  duplicates: z.int(),
  dropped_records: z.int(),
});
export type Contribution = z.infer<typeof contributionSchema>;

export const endReasonSchema = z.enum([
  'no-key',
  'no-inputs',
  'groups-made',
  'coverage-goal',
  'nothing-new',
  'max-rounds',
  'enough-defects',
  'token-cap',
  'white-box-failed',
  'failed',
  'unfinished',
]);
export type EndReason = z.infer<typeof endReasonSchema>;

const reflectionSchema = z.strictObject({
  round: z.int(),
  /** Present if a model was asked. */
  usage: usageSchema.optional(),
  contributions: z.array(contributionSchema),
  new_branches: z.int(),
  new_defects: z.int(),
  learnt: z.array(z.string()),
  rejected: z.array(z.string()),
  /** Indexes of branches. */
  uncovered: z.array(z.int()),
  exhausted: z.array(z.string()),
});
export type Reflection = z.infer<typeof reflectionSchema>;

/** The judge's account of every round so far. Until it has `ended`, the next round asks the model. */
export const reflectionsSchema = z.strictObject({
  rounds: z.array(reflectionSchema),
  ended: endReasonSchema.optional(),
  failure: reasonSchema.optional(),
});
export type Reflections = z.infer<typeof reflectionsSchema>;

/** The `black_box` of a program in `results.json`. */
export const blackBoxResultSchema = z.strictObject({
  rule: z.string(),
  matched_by: z.string(),
  groups: z.int(),
  /** Null if the rules alone made the groups. */
  model: z.string().nullable(),
  model_rounds: z.int(),
  ended: endReasonSchema,
  failure: z.string().nullable(),
  usage: usageSchema,
  sources: z.array(contributionSchema),
  warnings: z.array(z.string()),
});
export type BlackBoxResult = z.infer<typeof blackBoxResultSchema>;

/** How to reach a model, and how long to go on asking. It never holds the key. */
export const llmSettingsSchema = z.strictObject({
  base_url: z.string(),
  model: z.string(),
  max_tokens: z.int(),
  timeout_seconds: z.int(),
  thinking: z.boolean().optional(),
  token_cap: z.int().optional(),
  max_rounds: z.int(),
  max_defects: z.int(),
  coverage_goal: z.int(),
});
export type LlmSettings = z.infer<typeof llmSettingsSchema>;

/** `strategies.json`. A user may set `deprecated`, or remove an entry. */
export const registrySchema = z.strictObject({
  schema_version: schemaVersion,
  strategies: z.array(
    z.strictObject({
      pattern: z.string(),
      strategy: z.string(),
      rounds: z.int(),
      useful_rounds: z.int(),
      new_branches: z.int(),
      defects: z.int(),
      confidence: z.number(),
      deprecated: z.boolean(),
    }),
  ),
  /** Hashes of the rounds that are counted, so that a resumed run counts none twice. */
  recorded: z.array(z.string()),
});
export type Registry = z.infer<typeof registrySchema>;

/** The variable in which a generator agent, and no other process, is given the key. */
export const KEY_VARIABLE = 'LOCKSTEP_API_KEY';
