import { z } from 'zod';
import { text } from './config-scalars.js';
import { conversionsSchema } from './mapping-config.js';

const items = z.array(z.string()).min(1);

/** `target.method`: the Java method that is the port of a subprogram. */
export const methodSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[^\s()#]+[.#][^\s().#]+$/, 'expected a class and a method, such as bank.Dates.check')
    .describe('The class and the method, such as bank.Dates.check'),
  arguments: z
    .array(z.union([z.string(), items], 'expected an item, or a list of the items of one object'))
    .default([])
    .describe('For each parameter its LINKAGE item, or a list of the items that make up one object'),
  returns: z
    .union(
      [z.string(), items, z.record(z.string(), z.string())],
      'expected an item, a list of items, or a map from items to properties',
    )
    .optional()
    .describe('The item that gets the result, a list of the items in it, or for each item its property of the result'),
  ...conversionsSchema.shape,
  values: z
    .record(z.string(), z.union([text, z.record(z.string(), text)], 'expected a text, or a map of texts'))
    .default({})
    .describe("The COBOL text for each enum constant or boolean, or under an item's name, for those of that item"),
  counts: z
    .record(z.string(), z.string())
    .optional()
    .describe('For a table with no DEPENDING ON, the item that says how many entries are in use'),
  text: z
    .enum(['padded', 'trimmed'])
    .optional()
    .describe('Whether a String keeps its trailing spaces. Default: a parameter does, and a part of one does not'),
});
export type MethodConfig = z.infer<typeof methodSchema>;
