import { z } from 'zod';
import { blackBoxResultSchema } from './black-box.js';
import { proofResultSchema } from './proof-result.js';
import { reasonSchema } from './reason.js';
import { schemaVersion } from './schema-version.js';

export const verdictSchema = z.enum(['matched', 'diverged', 'inconclusive', 'baseline', 'blocked']);
export type Verdict = z.infer<typeof verdictSchema>;

export const findingClassSchema = z.enum([
  'port-defect',
  'error-handling',
  'invalid-input',
  'legacy-uncertain',
  'legacy-defect',
  'representation',
  'open-question',
]);
export type FindingClass = z.infer<typeof findingClassSchema>;

export const severitySchema = z.enum(['critical', 'high', 'medium', 'low', 'trivial']);
export type Severity = z.infer<typeof severitySchema>;

/** Against the earlier reports in the same run folder. */
export const statusSchema = z.enum(['new', 'known', 'fixed']);
export type Status = z.infer<typeof statusSchema>;

export const branchCountsSchema = z.strictObject({
  total: z.int(),
  covered: z.int(),
  compared: z.int(),
  dead: z.int(),
  fault_only: z.int(),
  /** Open branches that were not compared, and that the user has waived. Absent if there are none. */
  waived: z.int().optional(),
});
export type BranchCounts = z.infer<typeof branchCountsSchema>;

/** Cases that were put to the port and are not valid: by their data, or by an injected fault. */
export const lanesSchema = z.strictObject({ invalid: z.int(), fault: z.int() });

/** The tests in compound conditions, and those of them that were shown to decide the outcome alone. */
export const mcdcSchema = z.strictObject({ conditions: z.int(), shown: z.int() });

/** What is known of a program once its last round is judged. */
export const programOutcomeSchema = z.strictObject({
  verdict: verdictSchema,
  /** In English. */
  reason: z.string(),
  /** The same as a code and its values. A run folder of an earlier release has none. */
  coded_reason: reasonSchema.optional(),
  /** `largest` is the number of records in the largest case that was compared. */
  cases: z.strictObject({ explored: z.int(), compared: z.int(), largest: z.int().optional() }),
  branches: branchCountsSchema,
  /** These are absent for a program that was never run. */
  lanes: lanesSchema.optional(),
  mcdc: mcdcSchema.optional(),
  mutants: z.strictObject({ total: z.int(), told_apart: z.int() }).optional(),
  search_ended: z.string().optional(),
});
export type ProgramOutcome = z.infer<typeof programOutcomeSchema>;

/** A finding as `results.json` lists it. */
export const ASCII_ORDER = 'legacy.dialect.collation: ascii';
export const GNUCOBOL_PLATFORM = 'legacy.dialect.platform: gnucobol';
/** The line of configuration under which the case of a finding does not show it. */
export const vanishesUnderSchema = z.enum([ASCII_ORDER, GNUCOBOL_PLATFORM]);

export const listedFindingSchema = z.strictObject({
  id: z.string(),
  class: findingClassSchema,
  kind: z.string(),
  file: z.string().nullable(),
  field: z.string().nullable(),
  status: statusSchema.optional(),
  severity: severitySchema.optional(),
  fingerprint: z.string().optional(),
  /** The reason for which the user accepts it. */
  accepted: z.string().optional(),
  vanishes_under: vanishesUnderSchema.optional(),
  /** The statement to look at, as `file:line`, and its paragraph. */
  statement: z.string().optional(),
  paragraph: z.string().optional(),
  /** The port's method that most likely stands for that paragraph. */
  method: z.string().optional(),
  /** The lines of the port to look at, each as `file:line`, the likeliest first. */
  lines: z.array(z.string()).optional(),
  step: z.string().optional(),
  batch: z.int().optional(),
  trace_id: z.string().optional(),
});
export type ListedFinding = z.infer<typeof listedFindingSchema>;

export const programResultSchema = z.strictObject({
  name: z.string(),
  ...programOutcomeSchema.shape,
  findings: z.array(listedFindingSchema),
  /** Findings of earlier runs whose cases no longer show them. */
  fixed: z.array(listedFindingSchema).optional(),
  /** The ids of the known differences from z/OS that its valid cases reached. */
  reached: z.array(z.string()).optional(),
  /** What the verdict rests on that may be otherwise on the mainframe. */
  warnings: z.array(z.string()).optional(),
  /** Absent for a program with no port. */
  proof: proofResultSchema.optional(),
  /** Absent for a program that was stopped before it had any cases. */
  black_box: blackBoxResultSchema.optional(),
});
export type ProgramResult = z.infer<typeof programResultSchema>;

/** `results.json`. */
export const resultsSchema = z.strictObject({
  schema_version: schemaVersion,
  /** The sandbox in which the programs ran. */
  isolation: z.string().optional(),
  programs: z.array(programResultSchema),
  jobs: z.array(programResultSchema),
});
export type Results = z.infer<typeof resultsSchema>;
