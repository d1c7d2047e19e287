import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { type CatalogColumn, type CatalogTable, identifier, sqlName } from './catalog.js';
import { converted, isShortTimestamp, text } from './functions.js';
import { asOne, type Scope, type Term } from './term.js';
import { findKeys, keyOf, notCovered, SqlCursor, type SqlToken, splitAt } from './tokens.js';
import type { Translator } from './translator.js';

export interface Change {
  readonly text: string;
  readonly table: CatalogTable;
  /** The columns that it gives values to. */
  readonly stored: readonly CatalogColumn[];
  /** Those of them that get more than a constant or a host variable, each with the value that it gets. */
  readonly computed: ReadonlyMap<CatalogColumn, Term>;
  /** Whether it may find no row to work on. */
  readonly searches: boolean;
  /** Of an UPDATE, its table and its WHERE. */
  readonly searched?: string;
}

/** A value on its way into a column: a number loses its excess decimals, and text only its excess blanks. */
function assigned(value: Term, { type }: CatalogColumn): string {
  if (type.kind === 'char' || type.kind === 'varchar') return `db2.fit(${text(value)}, ${type.size})`;
  // A bare parameter takes the column's type, and is then checked even where no row is changed.
  return /^\$\d+$/.test(value.sql) && !isShortTimestamp(type) ? value.sql : converted(value, type);
}

/** Translates one INSERT, UPDATE, DELETE or MERGE. */
export class ChangeTranslator {
  private readonly table: CatalogTable;
  private readonly target: string;
  private scope: Scope;
  private readonly stored: CatalogColumn[] = [];
  private readonly computed = new Map<CatalogColumn, Term>();

  constructor(
    private readonly translator: Translator,
    private readonly cursor: SqlCursor,
    private readonly verb: string,
  ) {
    cursor.accept('INTO');
    cursor.accept('FROM');
    const entry = translator.entryAt(cursor);
    if (entry.kind !== 'table') throw notCovered(reason('uncovered-view-change', { verb }), cursor.place);
    this.table = entry;
    const isRenamed = verb !== 'INSERT' && !cursor.done && !/^(SET|WHERE|USING)$/.test(cursor.key());
    if (isRenamed) cursor.accept('AS');
    const name = isRenamed ? cursor.next().text.toUpperCase() : entry.name;
    this.target = `${sqlName(entry)} AS ${identifier(name)}`;
    this.scope = [{ name, table: entry }];
  }

  private columnsIn(tokens: readonly SqlToken[]): CatalogColumn[] {
    return splitAt(tokens).map((part) => {
      const written = part.at(-1)?.text.toUpperCase();
      const column = this.table.columns.find(({ name }) => name === written);
      if (column) return column;
      throw new UserError(
        reason('sql-column-unknown', { table: this.table.name, column: written ?? '' }),
        this.cursor.place,
      );
    });
  }

  private noteGiven(column: CatalogColumn): void {
    this.translator.noteColumn(column);
    if (column.isAlwaysGenerated) this.translator.entries.add('sql-generated-always');
  }

  private values(columns: readonly CatalogColumn[], tokens: readonly SqlToken[]): string {
    const parts = splitAt(tokens);
    if (parts.length !== columns.length)
      throw new UserError(
        reason('sql-value-count', { values: parts.length, columns: columns.length }),
        this.cursor.place,
      );
    const values = columns.map((column, at) => {
      const other = asOne(this.translator.terms(parts[at] ?? [], this.scope));
      if (other.key === 'NULL' || other.key === 'DEFAULT') return other.key;
      this.noteGiven(column);
      this.translator.met.push({ use: { table: this.table, column }, other, relation: 'stored' });
      if (other.input === undefined && other.constant === undefined) this.computed.set(column, other);
      if (isShortTimestamp(column.type)) this.translator.entries.add('sql-fraction-of-second');
      return assigned(other, column);
    });
    return values.join(', ');
  }

  private selection(columns: readonly CatalogColumn[], query: readonly SqlToken[], scope: Scope): string {
    const names = columns.map((_, at) => `c${at}`);
    const values = columns.map((column, at) => assigned({ sql: `c${at}` }, column));
    for (const column of columns) {
      this.computed.set(column, { sql: '' });
      this.noteGiven(column);
    }
    return `SELECT ${values.join(', ')} FROM (${this.translator.text(query, scope)}) AS chosen (${names.join(', ')})`;
  }

  private insertion(cursor: SqlCursor): string {
    const isList = cursor.key() === '(' && keyOf(cursor.tokens[cursor.index]?.items[0]) !== 'SELECT';
    const columns = isList ? this.columnsIn(cursor.group() ?? []) : this.table.columns;
    this.stored.push(...columns);
    const head = `(${columns.map(({ name }) => identifier(name)).join(', ')})`;
    if (!cursor.accept('VALUES')) return `${head} ${this.selection(columns, cursor.until(), [])}`;
    const rest = cursor.until();
    if (findKeys(rest, 'ROWS') >= 0) throw notCovered(reason('uncovered-array-insert'), cursor.place);
    const rows = keyOf(rest[0]) === '(' ? splitAt(rest).map(([row]) => row?.items ?? []) : [rest];
    return `${head} VALUES ${rows.map((row) => `(${this.values(columns, row)})`).join(', ')}`;
  }

  private settings(tokens: readonly SqlToken[]): string {
    const settings = splitAt(tokens).map((part) => {
      const equals = findKeys(part, '=');
      const [left, right] = [part.slice(0, equals), part.slice(equals + 1)];
      const isRow = keyOf(left[0]) === '(';
      const columns = this.columnsIn(isRow ? (left[0]?.items ?? []) : left);
      this.stored.push(...columns);
      const names = columns.map(({ name }) => identifier(name)).join(', ');
      if (!isRow) return `${names} = ${this.values(columns, right)}`;
      const row = right[0]?.items ?? [];
      return keyOf(row[0]) === 'SELECT'
        ? `(${names}) = (${this.selection(columns, row, this.scope)})`
        : `(${names}) = ROW (${this.values(columns, row)})`;
    });
    return `SET ${settings.join(', ')}`;
  }

  private merge(): string {
    const { cursor, translator } = this;
    cursor.expect('USING');
    const source = cursor.until('ON');
    this.scope = [...this.scope, ...translator.sources.one(new SqlCursor(source, cursor.place), [])];
    const rest = cursor.until();
    const starts = [...rest.keys()].filter((at) =>
      /^WHEN (NOT )?MATCHED/.test(
        rest
          .slice(at, at + 3)
          .map(keyOf)
          .join(' '),
      ),
    );
    const arms = starts.map((start, at) => {
      const arm = new SqlCursor(rest.slice(start, starts[at + 1]), cursor.place);
      const head = arm.accept('WHEN', 'MATCHED') ? 'WHEN MATCHED' : 'WHEN NOT MATCHED';
      arm.accept('WHEN', 'NOT', 'MATCHED');
      const condition = `${head} ${translator.text(arm.until('THEN'), this.scope)} THEN`;
      if (arm.accept('THEN', 'DELETE')) return `${condition} DELETE`;
      if (arm.accept('THEN', 'UPDATE', 'SET')) return `${condition} UPDATE ${this.settings(arm.until())}`;
      arm.expect('THEN', 'INSERT');
      return `${condition} INSERT ${this.insertion(arm)}`;
    });
    const joining = translator.text([...source, ...rest.slice(0, starts[0])], this.scope);
    return `MERGE INTO ${this.target} USING ${joining} ${arms.join(' ')}`;
  }

  run(): Change {
    const { cursor, verb, table, target, stored, computed } = this;
    const searches = verb !== 'INSERT' || findKeys(cursor.tokens, 'VALUES') < 0;
    const where = (): string => this.translator.text(cursor.until(), this.scope);
    const change = { table, stored, computed, searches };
    if (verb === 'INSERT') return { ...change, text: `INSERT INTO ${target} ${this.insertion(cursor)}` };
    if (verb === 'MERGE') return { ...change, text: this.merge() };
    if (verb === 'DELETE') return { ...change, text: `DELETE FROM ${target} ${where()}` };
    cursor.expect('SET');
    const settings = this.settings(cursor.until('WHERE'));
    const filter = where();
    return { ...change, text: `UPDATE ${target} ${settings} ${filter}`, searched: `${target} ${filter}` };
  }
}
