import { z } from 'zod';

/** These go into COBOL that is compiled, so each is one word of it and no more. */
const NAME = /^[\w-]+$/;
const LITERAL = /^([+-]?\d*[.,]?\d+|"([ !#-~]|"")+"|X"([0-9a-f]{2})+")$/;

const name = z.string().regex(NAME);
const literal = z.string().regex(LITERAL);

export const ROUNDING_MODES = [
  'NEAREST-AWAY-FROM-ZERO',
  'TRUNCATION',
  'NEAREST-EVEN',
  'NEAREST-TOWARD-ZERO',
  'AWAY-FROM-ZERO',
  'TOWARD-GREATER',
  'TOWARD-LESSER',
] as const;

const editSchema = z.discriminatedUnion('kind', [
  /** The site's own mutant. */
  z.strictObject({ kind: z.literal('mutant') }),
  z.strictObject({ kind: z.literal('rounding'), item: name, mode: z.enum(ROUNDING_MODES) }),
  /** An item or a literal is read as another value. */
  z.strictObject({
    kind: z.literal('operand'),
    item: z.union([name, literal]),
    rule: z.enum(['is', 'at-most', 'at-least', 'plus']),
    value: literal,
  }),
  /** What the statement has stored is changed. */
  z.strictObject({
    kind: z.literal('result'),
    item: name,
    rule: z.enum(['is', 'at-most', 'at-least', 'plus', 'times']),
    value: literal,
  }),
]);
export type Edit = z.infer<typeof editSchema>;

const guardSchema = z.strictObject({ item: name, relation: z.enum(['=', '<', '<=', '>', '>=']), value: literal });
export type Guard = z.infer<typeof guardSchema>;

/** A change to the COBOL with which it does what the port does. It is in force where all of `when` hold. */
export const amendmentSchema = z.strictObject({
  /** The keys of the statements or conditions that it changes. */
  sites: z.array(z.string().regex(/^[0-9a-f]{8}$/)).min(1),
  edit: editSchema,
  when: z.array(guardSchema),
});
export type Amendment = z.infer<typeof amendmentSchema>;
