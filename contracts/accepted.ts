import { z } from 'zod';
import { scopeOfFingerprint } from './fingerprint.js';

const FINGERPRINT =
  "expected a finding's fingerprint, whole, as it is on its page. An id such as defect-3 is one run folder's own";
const REASON = 'an accepted finding needs a reason';

/** An entry of `accepted`: a finding that the user has read and lets stand. */
export const acceptedSchema = z.strictObject({
  finding: z
    .string(FINGERPRINT)
    .regex(/^f-[\w-]+$/, { error: FINGERPRINT, abort: true })
    .refine((text) => scopeOfFingerprint(text) !== undefined, FINGERPRINT),
  reason: z.string(REASON).trim().min(1, REASON),
});
export type Accepted = z.infer<typeof acceptedSchema>;
