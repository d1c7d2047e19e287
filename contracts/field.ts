import { z } from 'zod';

/** A stored integer `n` stands for `n / 10^scale`. P in a picture makes `scale` negative, or greater than `digits`. */
const decimal = { digits: z.int(), scale: z.int(), signed: z.boolean() };

export const fieldTypeSchema = z.discriminatedUnion('kind', [
  /** PIC X, A or U, or an alphanumeric-edited picture. */
  z.strictObject({
    kind: z.literal('text'),
    alphabetic: z.boolean().optional(),
    /** PIC U. It holds UTF-8 and is padded with X'20', whatever the code page of the other fields. */
    utf8: z.boolean().optional(),
    /** Of PIC U(n): it has four bytes for each of these characters, and spaces follow them. */
    characters: z.int().optional(),
  }),
  /** UTF-16, big-endian. */
  z.strictObject({ kind: z.literal('national') }),
  /** Two bytes a character in the file's code page, with no shift codes. */
  z.strictObject({ kind: z.literal('dbcs') }),
  /** Numeric-edited, or BLANK WHEN ZERO. `picture` has its repetitions written out. `currency` defaults to `$`. */
  z.strictObject({
    kind: z.literal('edited'),
    ...decimal,
    picture: z.string(),
    blank_when_zero: z.boolean().optional(),
    decimal_comma: z.boolean().optional(),
    currency: z.string().optional(),
    /** What the symbol `currency` stands for, if not for itself. */
    currency_sign: z.string().optional(),
  }),
  /** With `national`, each digit and the sign are UTF-16 characters. */
  z.strictObject({
    kind: z.literal('zoned'),
    ...decimal,
    sign_leading: z.boolean(),
    sign_separate: z.boolean(),
    national: z.boolean().optional(),
  }),
  /** `signless` is COMP-6, whose last half-byte is a digit too. */
  z.strictObject({ kind: z.literal('packed'), ...decimal, signless: z.boolean().optional() }),
  /** `native` is COMP-5, whose value may use every bit. Unless it is `big_endian`, it has the machine's byte order. */
  z.strictObject({ kind: z.literal('binary'), ...decimal, native: z.boolean(), big_endian: z.boolean().optional() }),
  /** COMP-1 or COMP-2, by its size. */
  z.strictObject({ kind: z.literal('float') }),
  /** A pointer or an index. */
  z.strictObject({ kind: z.literal('address') }),
]);
export type FieldType = z.infer<typeof fieldTypeSchema>;
export type TypeOfKind<Kind extends FieldType['kind']> = Extract<FieldType, { kind: Kind }>;

/** One elementary item of a record. A table entry is a field of its own, named like `HOURS(2,1)`. */
export const fieldSchema = z.strictObject({
  name: z.string(),
  offset: z.int(),
  size: z.int(),
  type: fieldTypeSchema,
});
export type Field = z.infer<typeof fieldSchema>;

/**
 * A group that a field lies in, or with `entry`, counting from 1, one entry of a table. An item that OCCURS by itself is
 * its own last holder. `counter` is the item that the table depends on.
 */
export const fieldHolderSchema = z.strictObject({
  name: z.string(),
  entry: z.int().optional(),
  counter: z.string().optional(),
});
export type Holder = z.infer<typeof fieldHolderSchema>;

export const signStyleSchema = z.enum(['ebcdic', 'ascii']);
export type SignStyle = z.infer<typeof signStyleSchema>;

/** The name of an item of a table, whichever of its entries is meant. */
export function withoutSubscripts(name: string): string {
  return name.replace(/\(.*/, '');
}

export function isUtf8(type: FieldType | undefined): boolean {
  return type?.kind === 'text' && type.utf8 === true;
}
