import { z } from 'zod';
import { caseSchema } from './case.js';
import { hexBytes } from './hex.js';
import { stepEndingSchema } from './job.js';
import { reasonSchema } from './reason.js';

/**
 * Why a run may not be what the mainframe does: the id of an entry of the register that is not modelled, or `ruled-out`
 * for a step that is handed data which the user has ruled out.
 */
export const undefinedBehaviourSchema = z.string();
export type UndefinedBehaviour = z.infer<typeof undefinedBehaviourSchema>;

/** The case ended at a CALL of a routine that is not there. Its doubt has the routine's `name`. */
export const ABSENT_CALLEE = 'absent-callee';

const doubtSchema = z.strictObject({ kind: undefinedBehaviourSchema, place: z.string(), name: z.string().optional() });

/**
 * The bytes of a record up to `end`, and the layouts that they may have: indexes into the file's `written_layouts`,
 * followed by its `layouts`.
 */
const stretchSchema = z.strictObject({ end: z.int(), layouts: z.array(z.int()) });
export type Stretch = z.infer<typeof stretchSchema>;

/** An output at the end of a run. */
const writtenSchema = z.strictObject({
  records: z.array(hexBytes),
  /** For a print file, each line's ADVANCING. */
  advancing: z.array(z.int()),
  /** How the program wrote each record. One that has no stretches may have any layout. */
  stretches: z.array(z.array(stretchSchema)).optional(),
  /** It was never opened for OUTPUT, so what it held before the run was not thrown away. */
  kept: z.boolean().optional(),
  /** It was opened to be changed and then closed, so it outlasts an abend. */
  closed: z.boolean().optional(),
});
export type Written = z.infer<typeof writtenSchema>;

/** What the legacy program did with a case. Places are `file:line`, or '' where the build cannot tell. */
const programRunSchema = z.strictObject({
  ending: z.enum(['normal', 'abend', 'loop', 'output-limit', 'crash']),
  /** The return code, or the abend code. */
  code: z.int(),
  /** Why it did not end normally, in the words of the run time. Where the words are Lockstep's, they are coded too. */
  message: z.string(),
  coded_message: reasonSchema.optional(),
  place: z.string(),
  doubt: doubtSchema.optional(),
  /** z/OS may give other results than these. A port that agrees is right, and one that differs may be. */
  leeway: doubtSchema.optional(),
  /** The ids of the entries of the register that it reached. */
  reached: z.array(z.string()).optional(),
  branches: z.array(z.int()),
  stdout: hexBytes,
  /** Where each displayed item lies in `stdout`. */
  spans: z.array(z.strictObject({ signed: z.boolean(), offset: z.int(), size: z.int() })),
  /** For each of the model's files. One that is no output has no records. */
  files: z.array(writtenSchema),
  /** In a conversation, what runners/legacy/turns.ts reads of each request. */
  turns: z.array(hexBytes).optional(),
});

export const legacyRunSchema = z.strictObject({
  ...programRunSchema.shape,
  /** In a job, each step as far as the job got. That of a COBOL program has what it was handed and what it did. */
  steps: z
    .array(
      z.strictObject({
        ...stepEndingSchema.shape,
        input: caseSchema.optional(),
        run: programRunSchema.optional(),
        /** That of its utility, or of the JCL that decides whether it runs. */
        doubt: programRunSchema.shape.doubt,
      }),
    )
    .optional(),
});
export type LegacyRun = z.infer<typeof legacyRunSchema>;

/** How the replies of a subprogram's service were read. */
const repliesSchema = z.strictObject({
  /** For each field that a reply had a place for, the path to it. */
  paths: z.record(z.string(), z.string()),
  /** The values that their fields cannot hold. `record` counts the calls from 1. */
  unfit: z.array(z.strictObject({ record: z.int(), field: z.string(), what: reasonSchema })),
});
export type Replies = z.infer<typeof repliesSchema>;

const programPortRunSchema = z.strictObject({
  /** With `no-reply`, a service has ended, or did not start. */
  ending: z.enum(['exit', 'timeout', 'output-limit', 'no-reply']),
  status: z.int(),
  uncaught: z.boolean(),
  /** How a service ended the case. Its `status` is then a whole return code, and `uncaught` says that it failed. */
  ended_as: reasonSchema.optional(),
  replies: repliesSchema.optional(),
  stdout: hexBytes,
  /** The start of standard error. It is shown, never compared. */
  stderr: z.string(),
  /** For each of the model's files, the bytes of the result, or null if there is none. An input has them if it was changed. */
  files: z.array(hexBytes.nullable()),
});

const portStepsSchema = z.array(z.strictObject({ ...stepEndingSchema.shape, run: programPortRunSchema.optional() }));

export const portRunSchema = z.strictObject({
  ...programPortRunSchema.shape,
  /** In a job that is run step by step, each step as far as the job got. `run` is that of a program's target. */
  steps: portStepsSchema.optional(),
  /** With `batches`, the same runs again with the port's classes kept from one to the next. */
  one_jvm: portStepsSchema.optional(),
  /** The service had first answered the cases in the input's `after`. */
  after_others: z.boolean().optional(),
});
export type PortRun = z.infer<typeof portRunSchema>;

/** One case on both sides. `other_fills` is the legacy side again, with other bytes in storage that is never set. */
export const trialSchema = z.strictObject({
  input: caseSchema,
  legacy: legacyRunSchema,
  other_fills: z.array(legacyRunSchema),
  target: portRunSchema,
});
export type Trial = z.infer<typeof trialSchema>;

/** Whether the program came to an end of its own, so that there is something to hold the port to. */
export function hasEnded({ ending }: Pick<LegacyRun, 'ending'>): boolean {
  return ending === 'normal' || ending === 'abend';
}

/** The system's own code stands above the twelve bits of a user's. */
export function abendName(code: number): string {
  if (code > 0xfff) return `S${(code >> 12).toString(16).toUpperCase().padStart(3, '0')}`;
  return `U${String(code).padStart(4, '0')}`;
}
