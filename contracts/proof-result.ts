import { z } from 'zod';
import { reasonSchema } from './reason.js';

export const proofStatusSchema = z.enum(['proved', 'open', 'not-attempted']);

/** A program's `proof` in `results.json`. */
export const proofResultSchema = z.strictObject({
  status: proofStatusSchema,
  /** With `proved`: the most records in each file, or calls, that it holds for. */
  bound: z.int().optional(),
  /** The pairs of paths that are closed, and those of them for which no input was found to replay. */
  paths: z.int().optional(),
  unwitnessed: z.int().optional(),
  /** In English, why it is not proved. With `proved`, why the bound is not higher. */
  reason: z.string().optional(),
  coded_reason: reasonSchema.optional(),
});
export type ProofResult = z.infer<typeof proofResultSchema>;
