import { z } from 'zod';
import { caseSchema } from './case.js';
import { platformSchema } from './compiler-options.js';
import { fallbacksSchema, tallySchema } from './execution.js';
import { hexBytes } from './hex.js';
import { legacyRunSchema, portRunSchema, trialSchema, undefinedBehaviourSchema } from './observation.js';
import { reasonSchema } from './reason.js';
import {
  ASCII_ORDER,
  findingClassSchema,
  listedFindingSchema,
  severitySchema,
  vanishesUnderSchema,
} from './results.js';
import { portLineSchema, rootCauseSchema } from './root-cause.js';
import { questionSchema } from './surroundings.js';

export const differenceSchema = z.strictObject({
  class: findingClassSchema,
  kind: z.string(),
  /** A DD name, `stdout` or `return-code`. */
  output: z.string(),
  /** Counting from 1. */
  record: z.int().optional(),
  field: z.string().optional(),
  /** Where the port keeps the file in another form: its own name for the field, and its whole row. */
  port_field: z.string().optional(),
  port_row: z.string().optional(),
  expected: z.string(),
  actual: z.string(),
  /** Those of the two that are words, and not a value. */
  coded: z.strictObject({ expected: reasonSchema.optional(), actual: reasonSchema.optional() }).optional(),
  /** Why it is not a port defect. */
  excuse: reasonSchema.optional(),
  /** What the COBOL did that the mainframe may not, if that is the excuse. */
  doubt: undefinedBehaviourSchema.optional(),
  /** What the port threw, and the innermost places of its own in the stack trace, each as `File.java:12`. */
  crash: z.strictObject({ exception: z.string(), places: z.array(z.string()) }).optional(),
  /** The question, for an open one. */
  question: questionSchema.optional(),
  /** The whole record or line of each side that has one, as the port spells it. */
  bytes: z.strictObject({ expected: hexBytes.optional(), actual: hexBytes.optional() }).optional(),
  /** Where in them the field lies, and the first byte that differs. */
  span: z.strictObject({ offset: z.int(), size: z.int(), first: z.int() }).optional(),
  /** In a job, the step that wrote it. With `batches`, the run that did, counting from 1. */
  step: z.string().optional(),
  batch: z.int().optional(),
  /** In a job, those of its results that differ in the end: datasets, tables and `return-code`. Empty if none does. */
  reaches: z.array(z.string()).optional(),
});
export type Difference = z.infer<typeof differenceSchema>;

export function isDefect(difference: Pick<Difference, 'class'> | undefined): boolean {
  return difference?.class === 'port-defect';
}

/** The comparator's answer: the tally of all trials, and one suspect for each way of differing. */
export const comparisonSchema = z.strictObject({
  tally: tallySchema,
  suspects: z.array(z.strictObject({ difference: differenceSchema, trials: z.array(trialSchema) })),
});
export type Comparison = z.infer<typeof comparisonSchema>;

/** What one entry of `accepted` has covered. `trial` is its smallest case, and `difference` one that it covers there. */
const acceptanceUseSchema = z.strictObject({
  finding: z.string(),
  cases: z.int(),
  /** In words, each kind of difference that it has covered. */
  covers: z.array(reasonSchema),
  trial: trialSchema,
  difference: differenceSchema,
  /** How poor an example `trial` is. */
  weight: z.int(),
});
export type AcceptanceUse = z.infer<typeof acceptanceUseSchema>;

export const acceptanceUsesSchema = z.strictObject({
  uses: z.array(acceptanceUseSchema),
});

/** What one judge says. Its reasons hold no value of any field. */
export const opinionSchema = z.strictObject({
  judge: z.enum(['document', 'evidence', 'novelty', 'severity']),
  ruling: z.string(),
  reasons: z.array(reasonSchema),
});
export type Opinion = z.infer<typeof opinionSchema>;

export const findingSchema = z.strictObject({
  /** What the user accepts it by. See contracts/fingerprint.ts. */
  fingerprint: z.string(),
  /** In words, all that the fingerprint covers. It is empty if that is nothing. */
  covers: z.array(reasonSchema).optional(),
  /** Made from its symptom and paragraph, to know it again. Where there is none, the fingerprint was made so. */
  identity: z.string().optional(),
  /** The identities of the other ways of differing that have the same cause. */
  merged: z.array(z.string()),
  /** The id under which an earlier run reported it, if that run's case still shows it. */
  earlier_id: z.string().optional(),
  trace_id: z.string().optional(),
  /** The recording that shows it, where no small case does. `input` is then empty. */
  recording: z.string().optional(),
  input: caseSchema,
  /** The one that names the finding, then the others of the same case. */
  differences: z.array(differenceSchema).min(1),
  /** Other outputs and fields that the same cause spoils, in this case or another. */
  also_spoils: z.array(differenceSchema.pick({ output: true, field: true })),
  /** What each side did with `input`. The port is not run on a legacy defect. */
  legacy: legacyRunSchema,
  other_fills: z.array(legacyRunSchema).optional(),
  /** Set if accepted changes bear on the case, so that `legacy` is what the COBOL does with them. */
  amended: z.boolean().optional(),
  target: portRunSchema.optional(),
  /** What the database answered the COBOL, in the words of its host. */
  sql_replies: hexBytes.optional(),
  stderr: z.string(),
  /** How often the port was run on the case in a process of its own. */
  runs: z.int(),
  cause: rootCauseSchema,
  /** The lines of the port to look at, the likeliest first. */
  port_lines: z.array(portLineSchema).optional(),
  /** Set if no case showed it whose fields were within these bounds, which are those of ordinary values. */
  only_beyond: z.array(z.strictObject({ field: z.string(), min: z.string().optional(), max: z.string() })).optional(),
  vanishes_under: vanishesUnderSchema.optional(),
  severity: severitySchema,
  /** It showed in `cases` `of` the cases of its lane that were put to the port. */
  frequency: z.strictObject({ cases: z.int(), of: z.int() }),
  /** What the design document says of the fields concerned. */
  citations: z.array(z.strictObject({ file: z.string(), line: z.int().optional(), text: z.string() })),
  opinions: z.array(opinionSchema),
  /** The reason for which the user accepts it. It then counts against no verdict. */
  accepted: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

/** Whether it is a port defect that comes only of the order of characters. */
export function isOfOrder({ differences, vanishes_under }: Pick<Finding, 'differences' | 'vanishes_under'>): boolean {
  return vanishes_under === ASCII_ORDER && differences[0]?.class === 'port-defect';
}

/** A difference that the judges did not confirm. */
export const discardedSchema = z.strictObject({
  difference: differenceSchema,
  reason: reasonSchema,
  opinions: z.array(opinionSchema),
});
export type Discarded = z.infer<typeof discardedSchema>;

/** A compare rule or an accepted finding. `applied` counts differences for the one and cases for the other. */
export const excuseUseSchema = z.strictObject({
  kind: z.enum(['ignore', 'tolerance', 'accepted']),
  /** The field, with its file and tolerance if the rule has them, or the fingerprint. */
  subject: reasonSchema,
  reason: z.string(),
  applied: z.int(),
});
export type ExcuseUse = z.infer<typeof excuseUseSchema>;

/** The judge's answer. */
export const judgementSchema = z.strictObject({
  findings: z.array(findingSchema),
  discarded: z.array(discardedSchema),
  excuses: z.array(excuseUseSchema),
  warnings: z.array(reasonSchema),
  /** Ids of earlier findings whose cases were run again and showed nothing. */
  mended: z.array(z.string()),
  slow_ways: fallbacksSchema,
  /** Open branches that no compared case took. */
  missed: z.array(z.int()),
  /** What the judge saw, beside the findings, that keeps the port from passing. */
  inconclusive_reason: reasonSchema.optional(),
});
export type Judgement = z.infer<typeof judgementSchema>;

/** `findings/defect-N.json`: what keeps a finding's id from run to run, and what `replay` runs. */
export const storedFindingSchema = z.strictObject({
  program: z.string(),
  listed: listedFindingSchema,
  /** Whether a whole report has shown it. */
  reported: z.boolean(),
  /** The DD names of the case's files, in order. */
  files: z.array(z.string()),
  /** Whose layout the case's records have. Where none is said, GnuCOBOL's. */
  platform: platformSchema.optional(),
  /** The items whose recorded values it may hold, and the names that were `sensitive` then. */
  masking: z.strictObject({ shown: z.array(z.string()), sensitive: z.array(z.string()) }).optional(),
  finding: findingSchema,
});
export type StoredFinding = z.infer<typeof storedFindingSchema>;
