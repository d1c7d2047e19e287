import { z } from 'zod';
import { hexBytes } from './hex.js';
import { reasonSchema } from './reason.js';
import { questionSchema, surroundingsSchema } from './surroundings.js';

/** A record as the legacy program reads it, and the index of its layout. Neither is ever changed in place. */
const rowSchema = z.strictObject({ bytes: hexBytes, layout: z.int() });
export type Row = Readonly<z.infer<typeof rowSchema>>;

const singleCaseSchema = z.strictObject({
  /** The records of each of the model's files, in the model's order. */
  files: z.array(z.array(rowSchema)),
  /**
   * The nth file operation, counting from 1, fails with this status. With `file`, it is instead that file's first OPEN
   * (status 35) or its every write (any other), which a port can be made to meet too. A case with a fault is not valid.
   * An SQL statement counts as an operation, and a negative status is its SQLCODE. A table with a fault is unavailable.
   */
  fault: z
    .strictObject({
      operation: z.int(),
      status: z.int(),
      file: z.int().optional(),
      /** A CICS command that fails while the first fault is being handled. */
      second: z.strictObject({ operation: z.int(), status: z.int() }).optional(),
    })
    .optional(),
  /** Why its data is not valid, if it is not. */
  invalid: reasonSchema.optional(),
  /** The DD names of OPTIONAL files that are not there, as long as they have no records. */
  absent: z.array(z.string()).optional(),
  /** The DD names of outputs that start with what an earlier run left in them. */
  stale: z.array(z.string()).optional(),
  /** Where they are not the program's usual ones. */
  surroundings: surroundingsSchema.partial().optional(),
  /** It is valid only if the user answers this question with yes. */
  question: questionSchema.optional(),
});

/** One full set of inputs for one run. Rules, the search, shrinking and findings all use this one type. */
export const caseSchema = singleCaseSchema.extend({
  /** The cases that a new service answers before this one. The COBOL takes no notice of them. */
  after: z.array(singleCaseSchema).optional(),
});
export type Case = z.infer<typeof caseSchema>;

export const caseListSchema = z.strictObject({ cases: z.array(caseSchema) });

/** The same case with other records. It has no fault, and its data must be valid. */
export function withFiles({ fault: _fault, invalid: _invalid, ...rest }: Case, files: Case['files']): Case {
  return { ...rest, files };
}

/** Whether the user may never have such a case: it has a fault, or data that is not known to be valid. */
export function isUnusual({ fault, invalid, question }: Case): boolean {
  return (fault ?? invalid ?? question) !== undefined;
}

export function isAbsent({ absent, files }: Case, dd: string, file: number): boolean {
  return absent?.includes(dd) === true && !files[file]?.length;
}

export function recordCount({ files }: Case): number {
  return files.reduce((count, rows) => count + rows.length, 0);
}
