import { z } from 'zod';

const BRANCH =
  "expected a branch's id, such as b-0123456789. The report gives it beside each branch that was not compared";
const REASON = 'a waived branch needs a reason';

/** An entry of `waived`: a branch that the user lets go without being compared. */
export const waiverSchema = z.strictObject({
  branch: z.string(BRANCH).regex(/^b-[0-9a-f]{10}$/, BRANCH),
  reason: z.string(REASON).trim().min(1, REASON),
});
export type Waiver = z.infer<typeof waiverSchema>;
