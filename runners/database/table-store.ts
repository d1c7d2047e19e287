import type { Client } from 'pg';
import { literal } from '../../cobol/sql/translator.js';
import type { Case } from '../../contracts/case.js';
import type { RunDialect } from '../../contracts/compiler-options.js';
import type { DatabaseModel, TableColumn, TableShape } from '../../contracts/database.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { legacyEncoding } from '../../records/charset.js';
import { codePage } from '../../records/code-page.js';
import {
  collationOf,
  compareCells,
  databaseText,
  isText,
  programText,
  readCell,
  writeCell,
} from '../../records/table-row.js';
import { DB2_OPERATORS, db2Functions } from './db2-library.js';
import { clockFunctions } from './frozen-sql.js';
import { type Answer, runSteps, type Step } from './pipeline.js';

export type Side = 'legacy' | 'target';
export type SqlModel = Pick<ProgramModel, 'files' | 'charset' | 'dialect'> & { readonly database: DatabaseModel };
type Value = string | null;

export interface ModelTable {
  /** Its place among the model's files. */
  readonly index: number;
  readonly file: DataFile;
  readonly shape: TableShape;
  /** The order of its text on the COBOL's side. */
  readonly collation: RunDialect['collation'];
}

/** Rows that are gone still take room and time, so the tables get new files after this many cases. */
const LOADS_A_FILE = 60;
const NOTHING: DatabaseModel = {
  ddl: { legacy: [], target: [] },
  schemas: [],
  sequences: [],
  statements: [],
  unordered: false,
  codes: [],
};

export function sqlModel(model: Pick<ProgramModel, 'files' | 'charset' | 'database' | 'dialect'>): SqlModel {
  return { ...model, database: model.database ?? NOTHING };
}

/** A column's value as text, with dates and times as Db2 spells them. */
function spelt({ sql, kind, value }: TableColumn): string {
  if (kind === 'time') return `translate(left(${sql}::text, 8), ':', '.')`;
  if (kind === 'timestamp') return `left(to_char(${sql}, 'YYYY-MM-DD-HH24.MI.SS.US'), ${value.size})`;
  return kind === 'boolean' ? `upper(${sql}::text)` : sql;
}

export function rowQuery({ sql, columns, key }: TableShape): string {
  const order = (key.length > 0 ? key : [...columns.keys()]).map((at) => at + 1);
  return `SELECT ${columns.map(spelt).join(', ')} FROM ${sql} ORDER BY ${order.join(', ')}`;
}

/** The tables of one side's database: how they are made, filled with a case's rows, and read back. */
export class TableStore {
  readonly tables: readonly ModelTable[];
  readonly searchPath: string;
  private loads = 0;
  /** The COBOL's database holds its bytes, one to a character, so that lengths and order are those of the bytes. */
  private readonly page;

  constructor(
    readonly model: SqlModel,
    private readonly side: Side,
  ) {
    this.tables = model.files.flatMap((file, index) =>
      file.table ? [{ index, file, shape: file.table, collation: collationOf(file.table, model.dialect) }] : [],
    );
    this.searchPath = [...(side === 'legacy' ? ['db2', 'pg_catalog'] : []), 'public', ...model.database.schemas].join(
      ',',
    );
    const encoding = legacyEncoding(model.charset);
    this.page = side === 'target' && encoding !== 'ascii' ? codePage(encoding) : undefined;
  }

  /** The COBOL has no table and no sequence. */
  get isEmpty(): boolean {
    return this.tables.length === 0 && !this.hasCounters;
  }

  /** The statements that make the tables, views and sequences. */
  get ownDefinitions(): readonly string[] {
    return this.model.database.ddl[this.side];
  }

  /** All that an empty database needs. */
  definitions(clock: string): string[] {
    const { ddl, schemas } = this.model.database;
    const own = ddl[this.side];
    const isLegacy = this.side === 'legacy';
    const collation = (isLegacy && this.model.dialect?.collation) || 'ascii';
    const isOtherCodePage = !['ascii', 'latin1'].includes(legacyEncoding(this.model.charset));
    return [
      ...[...schemas, 'sysibm'].map((name) => `CREATE SCHEMA IF NOT EXISTS ${name}`),
      "CREATE VIEW sysibm.sysdummy1 AS SELECT 'Y'::bpchar AS ibmreqd",
      ...clockFunctions(clock),
      ...(isLegacy || own.some((text) => text.includes('db2.')) ? db2Functions({ collation, isOtherCodePage }) : []),
      ...(isLegacy ? DB2_OPERATORS : []),
      ...own.map((text) => text.replace(/^CREATE (TABLE|VIEW|SEQUENCE) (?="(?:[^"]|"")*" )/, '$&public.')),
    ];
  }

  /** Whether a scan of an index could give the rows of a query that has no ORDER BY in ASCII's order of a key. */
  get hasMisleadingIndex(): boolean {
    const endsInText = ({ shape: { unique, columns }, collation }: ModelTable): boolean =>
      collation === 'ebcdic' && unique.some((key) => key.slice(1).some((at) => columns[at] && isText(columns[at])));
    return this.model.database.unordered && this.tables.some(endsInText);
  }

  get hasCounters(): boolean {
    return (
      this.model.database.sequences.length > 0 ||
      this.tables.some(({ shape }) => shape.columns.some(({ identity }) => identity))
    );
  }

  /** The statements that set every sequence and identity column going from the rows that the tables hold. */
  get counters(): string[] {
    const identities = this.tables.flatMap(({ shape }) =>
      shape.columns.flatMap(({ sql, identity }) => {
        const sequence = `pg_get_serial_sequence(${literal(shape.sql)}, ${literal(sql.slice(1, -1).replaceAll('""', '"'))})`;
        const next = identity && `greatest(${identity.start}, max(${sql}) + ${identity.step})`;
        return next ? `SELECT setval(${sequence}, ${next}, false) FROM ${shape.sql}` : [];
      }),
    );
    return [
      ...identities,
      ...this.model.database.sequences.map(({ sql, start }) => `SELECT setval(${literal(sql)}, ${start}, false)`),
    ];
  }

  async install(client: Client, clock: string): Promise<void> {
    const inserts = this.tables.map(({ shape: { sql, columns } }, at) => {
      const values = columns.map(
        (column, index) => `(cells->>${index})${isText(column) ? '' : `::${column.sql_type}`}`,
      );
      return `t${at} AS (INSERT INTO ${sql} SELECT ${values.join(', ')} FROM json_array_elements($${at + 1}::json) cells RETURNING ctid)`;
    });
    const inOrder = this.tables.map((_, at) => `(SELECT array_agg(ctid) = array_agg(ctid ORDER BY ctid) FROM t${at})`);
    const deletes = this.tables.map(({ shape }, at) => `t${at} AS (DELETE FROM ${shape.sql})`);
    const prepared = [
      `PREPARE fill AS WITH ${inserts.join(', ')} SELECT ${inOrder.join(', ')}`,
      `PREPARE empty AS WITH ${deletes.join(', ')} SELECT`,
      ...this.tables.map(({ shape }, at) => `PREPARE rows${at} AS ${rowQuery(shape)}`),
    ];
    const texts = [...this.definitions(clock), ...(this.tables.length > 0 ? prepared : [])];
    const { answers, refusal } = await runSteps(
      client,
      texts.map((text) => ({ text })),
    );
    const start = texts[answers.length]?.split(/\s+/, 3).join(' ');
    if (refusal) throw new UserError(reason('postgres-refuses-ddl', { start: start ?? '', said: refusal.message }));
  }

  /** The values of a row, as PostgreSQL takes them. */
  valuesOf({ columns }: TableShape, row: Buffer): Value[] {
    return columns.map((column) => {
      const value = readCell(row, column);
      if (value === null || column.kind === 'number' || column.kind === 'float') return value;
      if (isText(column)) return databaseText(this.page?.decode(Buffer.from(value, 'latin1')) ?? value);
      return value.replace(/(^|-)(\d\d)\.(\d\d)\./, ' $2:$3:').trim();
    });
  }

  /**
   * A table's rows in the order in which they are stored. That is against the key, so that a port which forgets an ORDER BY
   * shows it, unless the COBOL itself leaves the order open.
   */
  rowsOf({ index, shape, collation }: ModelTable, input: Case): Value[][] {
    const key = shape.key.flatMap((at) => shape.columns[at] ?? []);
    const order = (a: Buffer, b: Buffer): number =>
      key.reduce(
        (sign, column) => sign || compareCells(column, readCell(a, column), readCell(b, column), collation),
        0,
      );
    const rows = (input.files[index] ?? []).map(({ bytes }) => bytes).sort(order);
    return (this.model.database.unordered ? rows : rows.reverse()).map((row) => this.valuesOf(shape, row));
  }

  /** The step that gives the tables new files, if that is due. */
  renewal(isForced = false): Step[] {
    this.loads += 1;
    if (this.tables.length === 0 || (!isForced && this.loads < LOADS_A_FILE)) return [];
    this.loads = 0;
    return [{ text: `TRUNCATE ${this.tables.map(({ shape }) => shape.sql).join(', ')}` }];
  }

  /** The steps that put a case's rows into empty tables. */
  filling(input: Case): Step[] {
    const values = this.tables.map((table) => JSON.stringify(this.rowsOf(table, input)));
    const counters = this.hasCounters ? [...this.counters, 'DISCARD SEQUENCES'] : [];
    return [...(values.length > 0 ? [{ name: 'fill', values }] : []), ...counters.map((text) => ({ text }))];
  }

  /** Whether rows went into room that others had left, and so lie in another order than on the other side. */
  isScattered(steps: readonly Step[], answers: readonly Answer[]): boolean {
    return answers[steps.findIndex((step) => 'name' in step && step.name === 'fill')]?.rows[0]?.includes('f') ?? false;
  }

  get reading(): Step[] {
    return this.tables.map((_, at) => ({ name: `rows${at}` }));
  }

  /** The answers to `reading`, as the records of each table in the order of their bytes. */
  records(answers: readonly Answer[]): Buffer[][] {
    return this.tables.map(({ file, shape }, at) => {
      const records = (answers[at]?.rows ?? []).map((values) => {
        const record = Buffer.alloc(file.max_length);
        for (const [index, column] of shape.columns.entries()) {
          const value = values[index] ?? null;
          writeCell(record, column, value !== null && isText(column) ? this.bytesOf(value) : value);
        }
        return record;
      });
      return records.sort(Buffer.compare);
    });
  }

  private bytesOf(value: string): string {
    const text = programText(value);
    const bytes = this.page?.encode(text) ?? (this.page || /[^\0-\xff]/.test(text) ? Buffer.from(text) : undefined);
    return bytes?.toString('latin1') ?? text;
  }
}
