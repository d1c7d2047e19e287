import { z } from 'zod';
import { trialSchema } from './observation.js';
import { proofStatusSchema } from './proof-result.js';
import { reasonSchema } from './reason.js';

/** All shapes with up to `bound` records in each file are closed. */
export const proofProgressSchema = z.strictObject({
  bound: z.int(),
  /** Pairs of a path of the COBOL and one of the port. For the `unwitnessed` among them, no input was found. */
  paths: z.int(),
  unwitnessed: z.int(),
  /** The COBOL's branches that the witnesses took. */
  branches: z.array(z.int()),
});
export type ProofProgress = z.infer<typeof proofProgressSchema>;

/** `proof.json`. */
export const proofSchema = z.strictObject({
  status: proofStatusSchema,
  ...proofProgressSchema.partial().shape,
  /** Why it is not proved, or not for more records. */
  why: reasonSchema.optional(),
  /** Cases on which the real programs differ, for the judge. */
  trials: z.array(trialSchema).optional(),
});
export type Proof = z.infer<typeof proofSchema>;
