import { reason } from '../../contracts/reason.js';
import type { CatalogTable } from './catalog.js';
import { type CatalogEntry, identifier, sqlName } from './catalog.js';
import { AFTER_FROM, RESERVED } from './keywords.js';
import type { Scope, Source, Term } from './term.js';
import type { TermTranslator } from './term-translator.js';
import { isName, keyOf, notCovered, SqlCursor, type SqlToken, splitAt } from './tokens.js';

type Columns = NonNullable<Source['columns']>;

const DUMMY_COLUMNS: Columns = [{ name: 'IBMREQD', type: { kind: 'text', length: 1 } }];

const namesIn = (tokens: readonly SqlToken[] = []): string[] =>
  splitAt(tokens).map(([first]) => first?.text.toUpperCase() ?? '');

function renamed(columns: Columns, names: readonly string[]): Columns {
  return names.length === 0 ? columns : names.map((name, at) => ({ name, type: columns[at]?.type }));
}

function atCorrelation(cursor: SqlCursor): boolean {
  const key = cursor.key();
  return key === 'AS' || (isName(cursor.tokens[cursor.index]) && !RESERVED.has(key) && !AFTER_FROM.has(key));
}

function holdsQuery(tokens: readonly SqlToken[]): boolean {
  const [first, second] = tokens;
  if (first?.kind !== 'group') return /^(SELECT|WITH|VALUES)$/.test(keyOf(first));
  return /^(UNION|EXCEPT|INTERSECT|ORDER|)$/.test(keyOf(second)) && holdsQuery(first.items);
}

/** Reads what the queries of one statement select from, and settles how the tokens of each source are written. */
export class SourceTranslator {
  readonly settled = new Map<SqlToken, Term>();
  /** The common table expressions. */
  private readonly temporary = new Map<string, Columns>();

  private changed?: { readonly token?: SqlToken; readonly table: CatalogTable; readonly sql: string };

  constructor(private readonly translator: TermTranslator) {}

  /** What stands between WITH and SELECT. */
  commonTables(tokens: readonly SqlToken[], outer: Scope): string {
    const tables = splitAt(tokens).map((part) => {
      const cursor = new SqlCursor(part, part[0]?.place ?? { file: '', line: 0 });
      const [name = ''] = cursor.name(reason('expected-sql-name'));
      const names = namesIn(cursor.group());
      cursor.expect('AS');
      // It may select from itself.
      this.temporary.set(name, renamed([], names));
      const query = this.translator.bracket(cursor.group() ?? cursor.fail(reason('expected-bracketed-query')), outer);
      this.temporary.set(name, renamed(query.columns ?? [], names));
      const list = names.length > 0 ? ` (${names.map(identifier).join(', ')})` : '';
      return `${identifier(name)}${list} AS ${query.sql}`;
    });
    return `WITH RECURSIVE ${tables.join(', ')}`;
  }

  private contentOf(entry: CatalogEntry): Omit<Source, 'name'> {
    if (entry.kind === 'table') return { table: entry };
    return entry.kind === 'view' ? { columns: renamed(this.translator.columnsOfView(entry), entry.columns) } : {};
  }

  /** Lets a token stand for rows of a table that the statement has made under the name `sql`. */
  standFor(token: SqlToken | undefined, table: CatalogTable, sql: string): void {
    this.changed = { token, table, sql };
  }

  private named(cursor: SqlCursor): Source {
    if (this.changed && this.changed.token === cursor.tokens[cursor.index]) {
      const { table, sql } = this.changed;
      const token = cursor.next();
      this.settled.set(token, { sql: atCorrelation(cursor) ? sql : `${sql} ${identifier(table.name)}` });
      return { name: table.name, table };
    }
    const start = cursor.index;
    const name = cursor.name(reason('expected-table-name')).at(-1) ?? '';
    const written = cursor.tokens.slice(start, cursor.index);
    const settle = (sql: string): void => {
      for (const [at, token] of written.entries()) this.settled.set(token, { sql: at > 0 ? '' : sql });
    };
    const isBuiltIn = /^SYSDUMMY[1AEU]$/.test(name);
    const columns = isBuiltIn ? DUMMY_COLUMNS : this.temporary.get(name);
    const entry = columns ? undefined : this.translator.entryAt(new SqlCursor(written, cursor.place));
    if (!entry) {
      settle(isBuiltIn ? 'sysibm.sysdummy1' : identifier(name));
      return { name, columns };
    }
    const isAlias = entry.name !== name && !atCorrelation(cursor);
    settle(isAlias ? `${sqlName(entry)} ${identifier(name)}` : sqlName(entry));
    return { name, ...this.contentOf(entry) };
  }

  private derived(group: SqlToken, outer: Scope): Source {
    const query = this.translator.bracket(group.items, outer);
    this.settled.set(group, { sql: query.sql });
    return { name: '', columns: query.columns };
  }

  /** Reads a table, a view or a query, with its correlation name. */
  one(cursor: SqlCursor, outer: Scope): Scope {
    const group = cursor.key() === '(' ? cursor.next() : undefined;
    if (group && !holdsQuery(group.items)) return this.all(new SqlCursor(group.items, cursor.place), outer);
    if (!group && (cursor.key(1) === '(' || cursor.key(1) === 'TABLE'))
      throw notCovered(reason('uncovered-source', { word: cursor.key() }), cursor.place);
    const source = group ? this.derived(group, outer) : this.named(cursor);
    if (!atCorrelation(cursor)) return [source];
    cursor.accept('AS');
    const token = cursor.next(reason('expected-sql-name'));
    const name = token.text.toUpperCase();
    this.settled.set(token, { sql: identifier(name) });
    return [{ ...source, name, columns: source.columns && renamed(source.columns, namesIn(cursor.group())) }];
  }

  /** Reads a FROM clause. */
  all(cursor: SqlCursor, outer: Scope): Scope {
    const scope = [...this.one(cursor, outer)];
    while (!cursor.done && !AFTER_FROM.has(cursor.key())) {
      const key = keyOf(cursor.next());
      if (key === ',' || key === 'JOIN') scope.push(...this.one(cursor, outer));
    }
    return scope;
  }
}
