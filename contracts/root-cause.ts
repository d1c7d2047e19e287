import { z } from 'zod';
import { mutantSchema } from './mutant.js';
import { reasonSchema } from './reason.js';

/** A statement of the COBOL. `file` and `line` are the user's, and `text` is its start, on one line. */
export const statementSchema = z.strictObject({
  program: z.string(),
  file: z.string(),
  line: z.int(),
  /** Empty before the first paragraph of a program. */
  paragraph: z.string(),
  section: z.string().optional(),
  verb: z.string(),
  text: z.string(),
});
export type SourceStatement = z.infer<typeof statementSchema>;

/** A decision, and the way that it went: `true`, `false`, `AT END`, a WHEN arm. */
const takenSchema = z.strictObject({
  ...statementSchema.shape,
  outcome: z.string(),
  /** Where `outcome` has words of ours, and not only those of COBOL. */
  coded_outcome: reasonSchema.optional(),
});
export type DecisionTaken = z.infer<typeof takenSchema>;

/** A line of the port that may hold a defect. `file` is relative to the portfolio. It holds no value of any field. */
export const portLineSchema = z.strictObject({
  file: z.string(),
  line: z.int(),
  text: z.string(),
  /** As in `bank.Loans.accrue`, with the line on which it starts. A field's own line has none. */
  method: z.strictObject({ name: z.string(), line: z.int() }).optional(),
  /** The strongest evidence against it. */
  why: reasonSchema,
});
export type PortLine = z.infer<typeof portLineSchema>;

/** Where a difference comes from in the COBOL, on the finding's own case. It holds no value of any field. */
export const rootCauseSchema = z.strictObject({
  /** The statement that last wrote the bytes that differ. For a whole record or an ending, the one that made it. */
  statement: statementSchema.optional(),
  /** The place to look, if not `statement`: where the bytes were worked out, or the decision that kept the port's value out. */
  origin: statementSchema.optional(),
  /** The statements that the value passed through, from the output back to where it began. */
  chain: z.array(statementSchema),
  /** The decisions that led there, the earliest first. */
  decisions: z.array(takenSchema),
  /** A change to the COBOL with which it does what the port does, on the cases that were tried. */
  mimic: mutantSchema.optional(),
  /** What COBOL does, and how Java usually gets it wrong. `topic` finds the same in other languages. */
  rule: z.strictObject({ topic: z.string(), cobol: z.string(), java: z.string() }).optional(),
});
export type RootCause = z.infer<typeof rootCauseSchema>;
