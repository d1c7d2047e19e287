import { z } from 'zod';

// YAML is read with every scalar as text, so that 00123 and 18-digit numbers arrive whole.
export const text = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);
export const decimal = text.pipe(z.string().regex(/^[+-]?(\d+\.?\d*|\.\d+)$/, 'expected a number such as 36 or -0.5'));
export const count = text.pipe(z.string().regex(/^\d{1,9}$/, 'expected a whole number')).transform(Number);
export const flag = text
  .pipe(z.string().regex(/^(true|false)$/i, 'expected true or false'))
  .transform((value) => value.toLowerCase() === 'true');
export const texts = z.union([z.array(text), z.string().transform((one) => [one])], 'expected a list');
