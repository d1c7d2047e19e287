import { z } from 'zod';
import { count, flag, text } from './config-scalars.js';

/** The settings of a file that the port keeps as a table. */
export const tableSettingsSchema = z.strictObject({
  table: z.string().min(1).optional().describe('The table in which the port keeps the file'),
  order: z
    .string()
    .optional()
    .describe("The table's column that numbers the records of a sequential or relative file, or none"),
  first_index: count.optional().describe('The number of the first entry of an OCCURS in its child table. Default: 1'),
  columns: z
    .record(z.string(), text)
    .optional()
    .describe('The value that a column has in the rows of a case, where the record has no field for it'),
  foreign_keys: flag.optional().describe("Whether the table's foreign keys are kept. Default: true"),
});
