// The tables of a port's own schema, as PostgreSQL describes them once they have been made.
import { z } from 'zod';

const names = z.array(z.string());

const portColumnSchema = z.strictObject({
  name: z.string(),
  /** Its type as it was declared, and the same with no length or scale, to which a cast cuts nothing off. */
  declared: z.string(),
  sql_type: z.string(),
  /** That of each element, for an array. */
  kind: z.enum([
    'text',
    'integer',
    'decimal',
    'float',
    'date',
    'time',
    'timestamp',
    'boolean',
    'enum',
    'uuid',
    'other',
  ]),
  is_array: z.boolean(),
  /** The most characters of a text, digits of a decimal, or bytes of an integer or a float. */
  size: z.int().optional(),
  /** The decimals of a number, or of the seconds of a time. */
  scale: z.int().optional(),
  /** The values of an enum. */
  labels: names.optional(),
  nullable: z.boolean(),
  has_default: z.boolean(),
  /** The database works it out from other columns. */
  is_computed: z.boolean(),
  /** The sequence that its default comes from. */
  sequence: z.string().optional(),
});
export type PortColumn = z.infer<typeof portColumnSchema>;

export const portTableSchema = z.strictObject({
  schema: z.string(),
  name: z.string(),
  /** Its whole name, quoted. */
  sql: z.string(),
  columns: z.array(portColumnSchema),
  /** The columns of its primary key. */
  key: names,
  references: z.array(z.strictObject({ name: z.string(), columns: names, table: z.string(), parent_columns: names })),
  has_triggers: z.boolean(),
});
export type PortTable = z.infer<typeof portTableSchema>;

/** The scripts of a port's schema in their order, and the user's server. */
export const portSchemaSourceSchema = z.strictObject({
  scripts: names,
  url: z.string().optional(),
});
export type PortSchemaSource = z.infer<typeof portSchemaSourceSchema>;

/** A port's schema as it was made. With this, a case can be loaded and read back with no server at hand to ask. */
export const madeSchemaSchema = z.strictObject({
  /** The statements of its scripts that took effect. */
  definitions: names,
  /** Whether the port had to be started once to make a table. */
  made_by_port: z.boolean(),
  /** What Lockstep then changed in it. */
  adjustments: names,
  /** The tables that are emptied before each case. */
  emptied: names,
  /** The outputs whose tables start with a row of an earlier run, in a case in which they are stale. */
  earlier_rows: names.optional(),
  search_path: z.string(),
  tables: z.array(portTableSchema),
});
export type MadeSchema = z.infer<typeof madeSchemaSchema>;
