import { z } from 'zod';
import { fieldSchema } from './field.js';

/** `database` in the configuration. */
export const databaseConfigSchema = z.strictObject({
  schema: z
    .union([z.array(z.string()), z.string().transform((one) => [one])], 'expected a list')
    .optional()
    .describe(
      "Files or folders of DDL: Db2's for embedded SQL, and the port's own scripts for the files that it keeps as tables",
    ),
  url: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'expected a URL such as postgresql://user@host:5432/postgres')
    .refine((url) => URL.canParse(url), 'expected a URL such as postgresql://user@host:5432/postgres')
    .refine(
      (url) => !/^[^/]*\/\/[^/@]*:[^/]*@|[?&]password=/.test(url),
      'expected a URL with no password. Give that in LOCKSTEP_DATABASE_PASSWORD',
    )
    .optional()
    .describe('A PostgreSQL server on which Lockstep may make databases. Default: a private server'),
});
export type DatabaseConfig = z.infer<typeof databaseConfigSchema>;

export const columnKindSchema = z.enum(['char', 'varchar', 'number', 'float', 'date', 'time', 'timestamp', 'boolean']);
export type ColumnKind = z.infer<typeof columnKindSchema>;

/** A sequence, or the one behind an identity column. */
const counter = { start: z.string(), step: z.string() };

/** A column, and where it lies in the bytes of a row. Dates and times are spelt as Db2 hands them to a program. */
const tableColumnSchema = z.strictObject({
  /** Its name, and its type, as PostgreSQL is told them. */
  sql: z.string(),
  sql_type: z.string(),
  kind: columnKindSchema,
  value: fieldSchema,
  /** For a column that may be NULL: a byte that is `Y` if it is, and `N` if not. */
  null_at: z.int().optional(),
  /** For a VARCHAR: five digits that count the blanks at the end of its value. */
  blanks_at: z.int().optional(),
  identity: z.strictObject(counter).optional(),
  /** Db2 holds it in single precision. */
  is_single: z.boolean().optional(),
});
export type TableColumn = z.infer<typeof tableColumnSchema>;

const columnNumbers = z.array(z.int());

/** What makes a file of the model a table. Columns go by their indexes, and other tables by their DD names. */
export const tableSchema = z.strictObject({
  sql: z.string(),
  /** The file of DDL or the document that defines it. */
  defined_in: z.string().optional(),
  columns: z.array(tableColumnSchema),
  /** The key by which rows are ordered and compared. Empty if it has none. */
  key: columnNumbers,
  /** Every unique key, that one too. */
  unique: z.array(columnNumbers),
  /** Those of them in which NULL may repeat. */
  sparse: z.array(columnNumbers).optional(),
  /** Its CCSID is ASCII or UNICODE, so the collation does not bear on its text. */
  in_ascii_order: z.boolean().optional(),
  references: z.array(z.strictObject({ columns: columnNumbers, table: z.string(), parent_columns: columnNumbers })),
  /** Pairs of columns of which a CHECK wants the first to be no greater than the second. */
  ordered: z.array(z.tuple([z.int(), z.int()])),
});
export type TableShape = z.infer<typeof tableSchema>;

/** Bytes of one of the items that a statement hands to the host. */
const hostFieldSchema = z.strictObject({
  ...fieldSchema.shape,
  argument: z.int(),
  /** For a host variable array, of which it is the first entry. `step` is in bytes. */
  array: z.strictObject({ entries: z.int(), step: z.int() }).optional(),
});
export type HostField = z.infer<typeof hostFieldSchema>;

/** `length` is the first half of a VARCHAR. */
const hostVariableSchema = z.strictObject({
  value: hostFieldSchema,
  length: hostFieldSchema.optional(),
  indicator: hostFieldSchema.optional(),
});
export type HostVariable = z.infer<typeof hostVariableSchema>;

/** A number that a statement has as a constant, or in a host variable. */
const countSchema = z.union([z.int(), hostVariableSchema]);
export type SqlCount = z.infer<typeof countSchema>;

export const STATEMENT_DIAGNOSTICS = ['ROW_COUNT', 'NUMBER'] as const;
export const CONDITION_DIAGNOSTICS = [
  'DB2_RETURNED_SQLCODE',
  'RETURNED_SQLSTATE',
  'DB2_ROW_NUMBER',
  'MESSAGE_TEXT',
] as const;

const columnPlace = { table: z.string(), column: z.int() };

/** A column that a statement compares with a value, or stores one in. The search makes rows that meet it. */
const meetingSchema = z.strictObject({
  ...columnPlace,
  relation: z.enum(['equal', 'other', 'stored']),
  with: z.union([
    z.strictObject({ input: z.int() }),
    z.strictObject({ constant: z.string() }),
    z.strictObject(columnPlace),
  ]),
});
export type Meeting = z.infer<typeof meetingSchema>;

const sqlStatementSchema = z.strictObject({
  /** What the compiled program calls it. */
  id: z.string(),
  place: z.string(),
  /** `select` gives one row, `change` is INSERT, UPDATE, DELETE or MERGE, and `row-count` is GET DIAGNOSTICS. */
  verb: z.enum([
    'select',
    'change',
    'open',
    'fetch',
    'close',
    'commit',
    'rollback',
    'savepoint',
    'rollback-to',
    'release',
    'row-count',
    'prepare',
    'execute',
    'nothing',
  ]),
  /** As PostgreSQL takes it. `$1` is the first input; `constants` follow the inputs, then the key of a cursor's row. */
  text: z.string(),
  /** The same query, with other orders among the rows that its ORDER BY does not set apart. */
  other_orders: z.array(z.string()).optional(),
  inputs: z.array(hostVariableSchema),
  constants: z.array(z.string()),
  outputs: z.array(hostVariableSchema),
  /** The fields of the SQLCA that the program has. */
  status: z.array(hostFieldSchema),
  /** The cursor or the savepoint that it names. */
  name: z.string().optional(),
  /** For OPEN: WITH HOLD, and how many columns at the end of each row only tell which row it is. */
  cursor: z
    .strictObject({
      hold: z.boolean(),
      key_columns: z.int(),
      /** Db2 may read each row only when it is fetched. */
      may_see_changes: z.boolean().optional(),
      /** WITH ROWSET POSITIONING. */
      has_rowsets: z.boolean().optional(),
      /** An UPDATE or a DELETE names it. */
      is_positioned: z.boolean().optional(),
    })
    .optional(),
  /** For FETCH: where it goes. With `absolute` and `relative`, the distance is its one input or constant. */
  move: z.enum(['next', 'prior', 'first', 'last', 'current', 'before', 'after', 'absolute', 'relative']).optional(),
  /** For a FETCH of a rowset, and a change with FOR n ROWS. `continues` is NOT ATOMIC. */
  rowset: z.strictObject({ rows: countSchema.optional(), continues: z.boolean().optional() }).optional(),
  /** FOR ROW n OF ROWSET. */
  row_of_rowset: countSchema.optional(),
  /** For GET DIAGNOSTICS: what each output gets. Without it, that is ROW_COUNT. */
  diagnostics: z
    .strictObject({
      items: z.array(z.enum([...STATEMENT_DIAGNOSTICS, ...CONDITION_DIAGNOSTICS])),
      condition: countSchema.optional(),
    })
    .optional(),
  /** The prepared statement that it names. PREPARE has the text as its one input, as has an `execute` that names none. */
  prepared: z.string().optional(),
  /** For a change, and a query of FINAL TABLE or OLD TABLE: the table, and whether any value is worked out by arithmetic. */
  changes: z
    .strictObject({
      table: z.string(),
      how: z.enum(['insert', 'update', 'delete']),
      computes: z.boolean(),
      /** A DELETE with no WHERE. */
      every_row: z.boolean().optional(),
      /** The query of its FINAL TABLE or OLD TABLE need not give one row for each that is changed. */
      hides_count: z.boolean().optional(),
      /** It works out anew a key that PostgreSQL checks row by row. */
      shifts_referred_key: z.boolean().optional(),
    })
    .optional(),
  /** The ids of the entries of the register that it reaches whenever it runs. */
  entries: z.array(z.string()).optional(),
  tables: z.array(z.string()),
  meetings: z.array(meetingSchema),
});
export type SqlStatement = z.infer<typeof sqlStatementSchema>;

/** The SQL of an application. Its tables are among the model's files. */
export const databaseModelSchema = z.strictObject({
  /** The statements that make the tables: for the COBOL's database, which behaves as Db2, and for the port's. */
  ddl: z.strictObject({ legacy: z.array(z.string()), target: z.array(z.string()) }),
  schemas: z.array(z.string()),
  sequences: z.array(z.strictObject({ sql: z.string(), ...counter })),
  statements: z.array(sqlStatementSchema),
  /** With dynamic SQL: what its texts are translated with when a case runs, as JSON. */
  dynamic: z.string().optional(),
  /** Whether a query leaves the order of its rows open. */
  unordered: z.boolean(),
  /** The SQLCODEs of errors that the program singles out, and one warning. The fault lane brings each about. */
  codes: z.array(z.int()),
});
export type DatabaseModel = z.infer<typeof databaseModelSchema>;
