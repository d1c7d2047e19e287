import { z } from 'zod';
import { caseSchema } from './case.js';
import { portShapesSchema } from './mapping-config.js';
import { mutantSchema } from './mutant.js';
import { legacyRunSchema, trialSchema } from './observation.js';
import { madeSchemaSchema } from './port-tables.js';
import { reasonSchema } from './reason.js';
import { lanesSchema, mcdcSchema } from './results.js';

/** Why each side is run with a process for each case. A side that has no reason runs in its fast host. */
export const fallbacksSchema = z.strictObject({ legacy: reasonSchema.optional(), target: reasonSchema.optional() });
export type Fallbacks = z.infer<typeof fallbacksSchema>;

/** What the compared cases showed of one output. `name` is a DD name, `stdout` or `return-code`. */
const outputTallySchema = z.strictObject({
  name: z.string(),
  /** Cases in which the legacy side wrote to it, and those of them in which the port differed as legacy-uncertain. */
  written: z.int(),
  uncertain: z.int(),
});
export type OutputTally = z.infer<typeof outputTallySchema>;

export const tallySchema = z.strictObject({
  cases: z.int(),
  lanes: lanesSchema,
  branches: z.array(z.int()),
  outputs: z.array(outputTallySchema),
  return_codes: z.array(z.int()),
  /** For each compare rule, how many differences it excused. */
  excused: z.array(z.int()),
  /** For each way of differing, in how many cases it showed. */
  symptoms: z.record(z.string(), z.int()).optional(),
  /** The number of records in the largest case. */
  largest: z.int().optional(),
  /** The cases that were tried for an open question. */
  questions: z.int().optional(),
});
export type Tally = z.infer<typeof tallySchema>;

/** An entry of the register that a valid case reached. If it put cases in doubt: where it first did, and their branches. */
const reachedSchema = z.strictObject({
  id: z.string(),
  place: z.string().optional(),
  branches: z.array(z.int()).optional(),
  /** For `absent-callee`: each routine, with a place at which it was called. */
  callees: z.array(z.strictObject({ name: z.string(), place: z.string() })).optional(),
});
export type Reached = z.infer<typeof reachedSchema>;

/** The executor's answer. Its counts and times include the earlier rounds. */
export const executionSchema = z.strictObject({
  explored: z.int(),
  spent_ms: z.number(),
  stop: z.enum(['goals-met', 'no-progress', 'case-limit', 'budget']),
  /** What the budget stopped before its work was done: the search, the trial of the mutants, or the port's cases. */
  cut_short: z.enum(['search', 'mutants', 'port']).optional(),
  covered: z.array(z.int()),
  reached: z.array(reachedSchema).optional(),
  /** After how many cases of the round's search its coverage rose, and to what. */
  timeline: z.array(z.strictObject({ cases: z.int(), branches: z.int() })),
  /** For each case of the round's `seeds`, in order, what came of it. */
  seeds: z.array(
    z.strictObject({
      ending: z.string(),
      branches: z.array(z.int()),
      new_branches: z.array(z.int()),
      differs: z.boolean(),
    }),
  ),
  /** The open branches that the solver has shown no valid case to reach. */
  refuted: z.array(z.strictObject({ branch: z.int(), reach: z.enum(['dead', 'fault_only']) })),
  /** Both are absent where the mutants could not be built, or the COBOL runs too slowly for them. */
  mcdc: mcdcSchema.optional(),
  mutants: z.strictObject({ total: z.int(), survivors: z.array(mutantSchema) }).optional(),
  slow_ways: fallbacksSchema,
  /** Set if the legacy side gave two different results for one case, so that nothing can be held against it. */
  unrepeatable: reasonSchema.optional(),
  /** Set if the port could not be given a case, since the form of one of its files cannot hold a value. */
  unfit: reasonSchema.optional(),
  port_shapes: portShapesSchema.optional(),
  /** By input field, the most digits that the seeds from recordings have in it. */
  recorded_digits: z.record(z.string(), z.int()).optional(),
  /** By program, the schema of each port that keeps files as tables. */
  port_schemas: z.record(z.string(), madeSchemaSchema).optional(),
  /** Valid cases in which the program did not come to an end of its own, one for each place. */
  unfinished: z.array(z.strictObject({ input: caseSchema, legacy: legacyRunSchema })),
  /** Cases that between them take every branch that any valid case took, with the expected outputs. */
  baseline: z.array(z.strictObject({ input: caseSchema, legacy: legacyRunSchema })),
  /** The smallest trials for each way of differing, for the comparator. */
  trials: z.array(trialSchema),
  /** All other trials, which are too many to keep. */
  tally: tallySchema,
});
export type Execution = z.infer<typeof executionSchema>;

/** All that the search of the COBOL came to. It does not depend on the port, so it is kept for when only that changes. */
export const searchedSchema = z.strictObject({
  ...executionSchema.pick({
    explored: true,
    stop: true,
    cut_short: true,
    covered: true,
    reached: true,
    timeline: true,
    refuted: true,
    mcdc: true,
    mutants: true,
    unrepeatable: true,
    unfinished: true,
    baseline: true,
    spent_ms: true,
  }).shape,
  /** Why the COBOL needs a process for each case, if it does. */
  slow_way: reasonSchema.optional(),
  /** The cases that killed a mutant, and all others that showed something. */
  killers: z.array(caseSchema),
  kept: z.array(caseSchema),
});
export type Searched = z.infer<typeof searchedSchema>;
