import { z } from 'zod';
import { count, flag, text, texts } from './config-scalars.js';
import { fieldHolderSchema, fieldSchema } from './field.js';

export const datePatternSchema = z
  .string()
  .regex(/^(yyyy|ccyy|yy|mm|ddd|dd|hh|ss|f|[-/.: T])+$/i, 'expected a date or time pattern such as yyyymmdd');

/** How the port names and holds the COBOL's fields, in whatever form it keeps them. Each key is a COBOL name. */
export const conversionsSchema = z.strictObject({
  names: z.record(z.string(), text).optional().describe("The port's name for each field whose own is not alike"),
  dates: z
    .record(z.string(), datePatternSchema)
    .optional()
    .describe('The fields that the port holds as dates, each with the pattern that it has in the COBOL'),
  values: z
    .record(z.string(), z.record(z.string(), text))
    .optional()
    .describe('For a field, the COBOL text of each enum constant, or of true and false'),
  nulls: texts.optional().describe('The fields for which the port is given null where they are blank'),
});
export type Conversions = z.infer<typeof conversionsSchema>;

const delimiter = text.pipe(z.string().regex(/^[^\r\n]+$/, 'expected a delimiter such as "|" or "\\t"'));
const NO_QUOTE = /^(none|false|)$/i;

/** The settings of a file that the port keeps as delimited text, as JSON, or with a layout of its own. */
export const fileFormSchema = z.strictObject({
  format: z
    .enum(['csv', 'json', 'json-array'])
    .optional()
    .describe('Delimited text, JSON Lines, or one JSON array, in place of records'),
  copybook: z.string().optional().describe("The port's own layout of the records"),
  delimiter: delimiter.optional().describe('For csv. Default: a comma'),
  other_delimiters: z.array(delimiter).optional().describe('For csv: more delimiters that the port writes'),
  skip_columns: count.optional().describe('For a csv output: how many columns come before the fields, such as a tag'),
  quote: text
    .transform((value) => (NO_QUOTE.test(value) ? '' : value.replace(/^true$/i, '"')))
    .pipe(z.string().max(1, 'expected one character, or none'))
    .optional()
    .describe('For csv: the character around a value that holds the delimiter, or none. Default: the double quote'),
  header: flag.optional().describe('For csv: whether the first line names the columns'),
  port_fields: z
    .array(text)
    .min(1)
    .optional()
    .describe("The port's columns in their order, or its properties, such as address.city and items[].price"),
  ...conversionsSchema.shape,
  date_format: datePatternSchema.optional().describe("The pattern of the port's dates. Default: ISO 8601"),
  as_text: texts.optional().describe('Numbers that the port is given as text, with their leading zeros'),
  skip_unfit: flag.optional().describe("Whether to leave out the cases with a value that the port's form cannot hold"),
});

const nestedFieldSchema = z.strictObject({ ...fieldSchema.shape, within: z.array(fieldHolderSchema).optional() });

/** What planning has read in the port's own files. */
export const portFactsSchema = z.strictObject({
  /** The words of its sources that may name a field: those in quotes, in their order, and the others. */
  literals: z.array(z.string()),
  identifiers: z.array(z.string()),
  /** By the path of each copybook, the layouts that it describes. */
  copybooks: z.record(z.string(), z.array(z.array(nestedFieldSchema))),
});
export type PortFacts = z.infer<typeof portFactsSchema>;

/** By program and DD name, the shapes of the rows that the port wrote, each as JSON with no values. */
export const portShapesSchema = z.record(z.string(), z.array(z.string()));
export type PortShapes = z.infer<typeof portShapesSchema>;
