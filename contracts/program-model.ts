import { z } from 'zod';
import { runDialectSchema } from './compiler-options.js';
import { databaseModelSchema, tableSchema } from './database.js';
import { fieldHolderSchema, fieldSchema } from './field.js';
import { decisionSchema, guardsSchema } from './formula.js';
import { jobSchemaOf, sortKeySchema } from './job.js';
import { hierarchySchema, middlewareSchema, queueSchema } from './middleware.js';
import { mutantSchema } from './mutant.js';
import { onlineModelSchema } from './online.js';
import { reasonSchema } from './reason.js';
import { tracedStatementSchema } from './traced-statement.js';

/** What a program expects of a text that it takes apart. */
export interface TextGrammar {
  readonly size: number;
  /** What the text is compared with. */
  readonly words: string[];
  /** Whether it is taken for a number, or tested for being one. */
  readonly is_number: boolean;
  /** What the program looks for as its end, and what else it looks for or replaces in it. */
  readonly endings: string[];
  readonly marks: string[];
  /** Each way in which it is split. With `repeats`, the parts may come again and again. */
  readonly splits: { delimiters: string[]; parts: TextGrammar[]; repeats: boolean }[];
}
const grammarSchema: z.ZodType<TextGrammar> = z.strictObject({
  size: z.int(),
  words: z.array(z.string()),
  is_number: z.boolean(),
  endings: z.array(z.string()),
  marks: z.array(z.string()),
  splits: z.array(
    z.strictObject({
      delimiters: z.array(z.string()),
      parts: z.array(z.lazy(() => grammarSchema)),
      repeats: z.boolean(),
    }),
  ),
});

/** A field, with what the program and the configuration say of its values. */
export const slotSchema = z.strictObject({
  ...fieldSchema.shape,
  /** Its other names, in the records that it is moved to or from and in the groups that hold it. */
  aliases: z.array(z.string()),
  /** The groups and tables of its record that it lies in, the outermost first. */
  within: z.array(fieldHolderSchema).optional(),
  /** An index into `links`. */
  link: z.int(),
  /** Whether its value can reach a condition. */
  decides: z.boolean(),
  tested_numeric: z.boolean(),
  tested_low_values: z.boolean(),
  /** For text that the program takes apart as numbers: `9` wherever it expects a digit. */
  template: z.string().optional(),
  grammar: grammarSchema.optional(),
  /** For digits that the program only ever reads as text: the other texts that it compares them with. */
  other_texts: z.array(z.string()).optional(),
  /** In an output, the text that it always starts with. It tells the lines of a report apart. */
  constant: z.string().optional(),
  /** In a request, a field of a screen. A blank one is left alone, and LOW-VALUES erase it. */
  typed: z.enum(['text', 'digits']).optional(),
  /** It lies in a key that only the records of its layout have, as a segment's does. */
  is_key: z.boolean().optional(),
  /** A value that starts with this text is one that the system makes, and is not compared. */
  made_by_system: z.string().optional(),
  /** Its entry under `fields` in the configuration. */
  rule: z
    .strictObject({
      min: z.string(),
      max: z.string(),
      format: z.string(),
      values: z.array(z.string()),
      charset: z.array(z.string()),
    })
    .partial()
    .optional(),
});
export type Slot = z.infer<typeof slotSchema>;

/** One form that a record can take. Its fields cover it without overlapping. */
export const layoutSchema = z.strictObject({
  size: z.int(),
  /** Layouts that differ only in length have the same form. */
  form: z.int(),
  fields: z.array(slotSchema),
});
export type Layout = z.infer<typeof layoutSchema>;

const byteRange = { offset: z.int(), size: z.int() };

/** A label of the host has a bit for each. */
export const MAX_WRITTEN_FORMS = 128;

/** One step in telling the forms of a written record's bytes. See cobol/model/record-labels.ts. */
export const labelStepSchema = z.strictObject({
  /** With `share`, the area is a parameter, and has the labels of its argument from then on. */
  kind: z.enum(['store', 'share', 'write']),
  area: z.int(),
  ...byteRange,
  from: z.strictObject({ area: z.int(), ...byteRange }).optional(),
  /** The forms that the bytes can have afterwards. Of those, they keep the ones that they came with. */
  forms: z.array(z.int()),
});
export type LabelStep = z.infer<typeof labelStepSchema>;

/** The size of each area that holds a file's records, and the steps of each statement that has a probe for them. */
const labellingSchema = z.strictObject({ areas: z.array(z.int()), steps: z.array(z.array(labelStepSchema)) });
export type Labelling = z.infer<typeof labellingSchema>;

/** A resource: a file, the PARM (one record), SYSIN (a record a line) or a table (a record a row). */
export const dataFileSchema = z.strictObject({
  dd: z.string(),
  /** It tells the kind of resource: see resources/kinds.ts. */
  organization: z.string(),
  assigned_to_literal: z.boolean(),
  min_length: z.int(),
  max_length: z.int(),
  variable: z.boolean(),
  /** Whether a case gives its contents, and whether the program changes them. */
  input: z.boolean(),
  output: z.boolean(),
  /** Whether records are fetched by key. */
  keyed: z.boolean(),
  print: z.boolean(),
  /** SELECT OPTIONAL: it need not be there. */
  optional: z.boolean().optional(),
  /** A print file that is opened with EXTEND. Any other such file is an input too. */
  extends: z.boolean().optional(),
  advances_before: z.boolean(),
  /** The primary key first. */
  keys: z.array(z.strictObject({ name: z.string(), ...byteRange, duplicates: z.boolean() })),
  sorted_by: z.array(sortKeySchema),
  unique: z.boolean(),
  layouts: z.array(layoutSchema),
  /** The forms of the records that the program writes, where they are not those that it reads. */
  written_layouts: z.array(layoutSchema),
  /** Present if its records have more than one form. */
  labelling: labellingSchema.optional(),
  /** For each way in which the program looks at a record, the forms that allow it. */
  views: z.array(z.array(z.int())),
  /** A table's rows are reported by both sides even where it is no output, since a port may change it. */
  table: tableSchema.optional(),
  /** CICS serves it, to commands and not to statements. */
  is_online: z.boolean().optional(),
  queue: queueSchema.optional(),
  hierarchy: hierarchySchema.optional(),
});
export type DataFile = z.infer<typeof dataFileSchema>;

export const branchSchema = z.strictObject({
  /** What a waiver names it by. Edits elsewhere in the source do not change it. */
  id: z.string().optional(),
  program: z.string(),
  file: z.string(),
  line: z.int(),
  label: z.string(),
  reach: z.enum(['open', 'dead', 'fault_only']),
  /** No normal end can follow it. */
  abend_only: z.boolean(),
});
export type Branch = z.infer<typeof branchSchema>;

/** Where an operand gets its value. */
const sourceSchema = z.strictObject({
  /** Its own name, and those of the items that are moved to it. */
  names: z.array(z.string()),
  /** Whether arithmetic stores into any of them. */
  is_computed: z.boolean(),
  /** The branches in which it is given the constant that it is compared with, and those in which it is given another. */
  set_same: z.array(z.int()),
  set_other: z.array(z.int()),
  /** The branches in which it is counted up. */
  counted_in: z.array(z.int()).optional(),
  /** The branches in which another item is added to it, or taken from it. */
  summed_in: z.array(z.int()).optional(),
});
export type OperandSource = z.infer<typeof sourceSchema>;

const steeringShape = {
  /** The branch that its test leads to when it holds. A result holds when it overflows. */
  arm: z.int().optional(),
  /** For each operand. A literal has none. */
  sources: z.array(sourceSchema.nullable()).optional(),
  /** The signs of an event with which the test holds. */
  holds: z.array(z.int()).optional(),
};

/** Where a branch stands: the first branch of its decision, and the branches from which that decision is reached. */
const branchPlaceSchema = z.strictObject({ first: z.int(), within: z.array(z.int()) });
export type BranchPlace = z.infer<typeof branchPlaceSchema>;

/** One dimension of a subscripted item, and the subscripts that keep the item inside its record. */
const tableRoomSchema = z.strictObject({
  program: z.string(),
  item: z.string(),
  occurs: z.int(),
  is_variable: z.boolean(),
  /** The room is that of a reference modification: `occurs` is the item's size, and `most` the last byte in its record. */
  is_slice: z.boolean().optional(),
  least: z.int(),
  most: z.int(),
});
export type TableRoom = z.infer<typeof tableRoomSchema>;

/** A probe that reports values: the operands of a comparison or class test, or a result and its receiver. */
export const siteSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('comparison'), ...steeringShape }),
  z.strictObject({ kind: z.literal('class'), name: z.string(), ...steeringShape }),
  z.strictObject({
    kind: z.literal('result'),
    integer_digits: z.int(),
    scale: z.int(),
    rounded: z.boolean(),
    ...steeringShape,
  }),
]);
export type Site = z.infer<typeof siteSchema>;

/** Items that are moved to or compared with one another, and the constants that they meet. */
export const linkSchema = z.strictObject({ numbers: z.array(z.string()), texts: z.array(z.string()) });
export type Link = z.infer<typeof linkSchema>;

/** What the source shows of how records are processed. Files are indexes into `files`. */
export const traitsSchema = z.strictObject({
  /** Fields of two files that are compared for order or equality. */
  matches: z.array(z.strictObject({ files: z.array(z.int()), link: z.int() })),
  /** Fields that are compared with a saved copy of themselves. */
  breaks: z.array(z.strictObject({ file: z.int(), link: z.int() })),
  sorts: z.boolean(),
  reads_clock: z.boolean().optional(),
  /** The counts at which a table is full, or a counter wraps. */
  capacities: z.array(z.int()).optional(),
});
export type Traits = z.infer<typeof traitsSchema>;

/** A main program with all that it calls: the parser's answer, and all that later stages know of the COBOL. */
const oneModelSchema = z.strictObject({
  name: z.string(),
  /** The name by which the compiled module knows the main program. */
  entry: z.string(),
  calls: z.array(z.string()),
  charset: z.array(z.string()),
  /** Without it, the programs run as GnuCOBOL runs them. */
  dialect: runDialectSchema.optional(),
  files: z.array(dataFileSchema),
  branches: z.array(branchSchema),
  /** By DD name, or `stdout`: a valid case that writes there and ends normally takes all the branches of some list. */
  writes: z.record(z.string(), z.array(z.array(z.int()))).optional(),
  sites: z.array(siteSchema),
  /** For each of the branches. */
  branch_places: z.array(branchPlaceSchema).optional(),
  table_rooms: z.array(tableRoomSchema).optional(),
  mutants: z.array(mutantSchema),
  decisions: z.array(decisionSchema),
  guards: guardsSchema,
  links: z.array(linkSchema),
  /** Every constant of the procedure division. */
  constants: linkSchema,
  traits: traitsSchema,
  database: databaseModelSchema.optional(),
  middleware: middlewareSchema.optional(),
  online: onlineModelSchema.optional(),
  /** Beside those of files and SQL, the statuses that the fault lane injects. */
  fault_codes: z.array(z.int()).optional(),
  /** Why files in memory cannot serve this program, if they cannot. */
  needs_real_files: reasonSchema.optional(),
});

export const programModelSchema = z.strictObject({
  ...oneModelSchema.shape,
  /** Present if this is a job or a row of batches, whose programs are then joined into one model. */
  job: jobSchemaOf(oneModelSchema).optional(),
});
export type ProgramModel = z.infer<typeof programModelSchema>;
export type Job = NonNullable<ProgramModel['job']>;

/** A source as cobc is given it, with the user's `file:line` for each of its lines. */
const emittedSchema = z.strictObject({ text: z.string(), origins: z.array(z.string()) });
export type EmittedSource = z.infer<typeof emittedSchema>;

const oneSourcesSchema = z.strictObject({
  plain: z.array(emittedSchema),
  /** With probes for branches and values. */
  probed: z.array(emittedSchema),
  /** With probes for branches alone, for a program in which cobc refuses the others. */
  branch_probed: z.array(emittedSchema),
  /** With every mutant built in, each behind a probe. */
  mutated: z.array(emittedSchema),
  /** With a probe before every statement, and those statements by their numbers. */
  traced: z.array(emittedSchema),
  statements: z.array(tracedStatementSchema),
});

export const legacySourcesSchema = z.strictObject({
  ...oneSourcesSchema.shape,
  /** In a job, those of each of its parts. It has none of its own. */
  parts: z.array(oneSourcesSchema).optional(),
});
export type LegacySources = z.infer<typeof legacySourcesSchema>;
