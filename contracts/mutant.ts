import { z } from 'zod';
import { type Reason, reason, verbatim } from './reason.js';

/** The kinds of change. */
const operatorSchema = z.enum([
  'replace-relation',
  'replace-connective',
  'replace-arithmetic',
  'replace-literal',
  'negate-test',
  'drop-statement',
  'drop-rounded',
  'add-rounded',
  'lose-highest-digit',
  'lose-last-character',
]);

/** Where a token starts in the user's source. A statement may go on in a copybook, so each names its file. */
const tokenPlaceSchema = z.strictObject({ file: z.string(), line: z.int(), column: z.int() });

const mutationSchema = z.strictObject({
  operator: operatorSchema,
  /** What is there, in short: a statement by its verb, a test by its name, and a text literal by its start. */
  from: z.string(),
  /** What takes its place. It is empty where something is dropped, as `from` is where something is added. */
  to: z.string(),
});
export type Mutation = z.infer<typeof mutationSchema>;

/** How a mutant is shown to do what the original does in every valid case. */
const equivalenceSchema = z.enum(['same-outcome', 'same-value', 'equal-move', 'never-read']);
export type Equivalence = z.infer<typeof equivalenceSchema>;

/** A small change to the COBOL, such as a port might make by mistake. Older run folders hold only the first three keys. */
export const mutantSchema = z.strictObject({
  /** Where its statement or condition starts. */
  file: z.string(),
  line: z.int(),
  /** Its description in English. */
  change: z.string(),
  ...mutationSchema.partial().shape,
  /** The code that changes. For an operator or a test in a condition, it runs from the first operand to the last. */
  span: z.strictObject({ first: tokenPlaceSchema, last: tokenPlaceSchema }).optional(),
  equivalent: equivalenceSchema.optional(),
});
export type Mutant = z.infer<typeof mutantSchema>;

const WORDING = {
  'replace-relation': 'mutant-replaces',
  'replace-connective': 'mutant-replaces',
  'replace-arithmetic': 'mutant-replaces',
  'replace-literal': 'mutant-replaces',
  'negate-test': 'mutant-negates',
  'drop-statement': 'mutant-drops',
  'drop-rounded': 'mutant-drops',
  'add-rounded': 'mutant-adds',
  'lose-highest-digit': 'mutant-loses-digit',
  'lose-last-character': 'mutant-loses-character',
} as const satisfies Record<Mutation['operator'], string>;

export function describeMutant({ operator, from = '', to = '', change = '' }: Partial<Mutant>): Reason {
  return operator ? reason(WORDING[operator], { from, to }) : verbatim(change);
}
