import { reason } from '../../contracts/reason.js';
import { type Place, UserError } from '../../contracts/user-error.js';
import { type Catalog, type CatalogColumn, type CatalogTable, emptyTable, named } from './catalog.js';
import { readColumnType } from './column-type.js';
import { counterIn, sequenceIn } from './read-counter.js';
import { findKeys, keyOf, notCovered, SqlCursor, type SqlToken, splitAt, tokenise } from './tokens.js';

const COLUMN_CLAUSES = 'NOT NULL WITH DEFAULT CONSTRAINT PRIMARY UNIQUE REFERENCES CHECK GENERATED FOR CCSID'.split(
  ' ',
);
const CONSTRAINT_STARTS = /^(CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|CHECK)$/;

function columnList(tokens: readonly SqlToken[] = []): string[] {
  return splitAt(tokens).map(([first]) => first?.text.toUpperCase() ?? '');
}

/** Reads a constraint, if one comes next. `own` is the column in whose definition it stands. */
function readConstraint(cursor: SqlCursor, table: CatalogTable, own: readonly string[]): boolean {
  const columns = (): readonly string[] => (cursor.key() === '(' ? columnList(cursor.group()) : own);
  if (cursor.accept('CONSTRAINT')) cursor.name(reason('expected-constraint-name'));
  if (cursor.accept('PRIMARY', 'KEY')) {
    table.primary = columns();
  } else if (cursor.accept('UNIQUE')) table.unique.push(columns());
  else if (cursor.accept('CHECK'))
    table.checks.push(cursor.group() ?? cursor.fail(reason('expected-bracketed-condition')));
  else if (cursor.key() === 'FOREIGN' || cursor.key() === 'REFERENCES') {
    // Db2 lets the constraint's name stand after FOREIGN KEY.
    const listed = cursor.until('REFERENCES').find(({ kind }) => kind === 'group');
    cursor.expect('REFERENCES');
    const parent = cursor.name(reason('expected-table'));
    const parentColumns = cursor.key() === '(' ? columns() : undefined;
    const rules = ['CASCADE', 'SET NULL', 'NO ACTION', 'RESTRICT'] as const;
    const onDelete = rules.find((rule) => cursor.accept('ON', 'DELETE', ...rule.split(' '))) ?? 'RESTRICT';
    if (!cursor.accept('NOT', 'ENFORCED'))
      table.references.push({ columns: listed ? columnList(listed.items) : own, parent, parentColumns, onDelete });
  } else return false;
  return true;
}

function readColumn(cursor: SqlCursor, table: CatalogTable): void {
  const [name = ''] = cursor.name(reason('expected-column-name'));
  const written = cursor.key();
  const type = readColumnType(cursor);
  if (!type)
    throw notCovered(reason('uncovered-column-type', { type: written, table: table.name, column: name }), cursor.place);
  const column: CatalogColumn = { name, type, nullable: true };
  table.columns.push(column);
  while (!cursor.done) {
    if (cursor.accept('NOT', 'NULL')) column.nullable = false;
    else if (cursor.accept('DEFAULT', 'NULL')) column.default = undefined;
    else if (cursor.accept('DEFAULT')) column.default = cursor.until(...COLUMN_CLAUSES);
    else if (cursor.accept('FOR', 'BIT', 'DATA')) column.isBitData = true;
    else if (cursor.accept('GENERATED')) {
      column.isAlwaysGenerated = cursor.accept('ALWAYS');
      cursor.until('AS');
      if (!cursor.accept('AS', 'IDENTITY'))
        throw notCovered(reason('uncovered-generated-column', { table: table.name, column: name }), cursor.place);
      [column.identity, column.nullable] = [counterIn(cursor.group() ?? []), false];
    } else if (!readConstraint(cursor, table, [name])) cursor.next();
  }
}

function readElement(tokens: readonly SqlToken[], table: CatalogTable): void {
  const cursor = new SqlCursor(tokens, tokens[0]?.place ?? table.place);
  if (CONSTRAINT_STARTS.test(cursor.key())) readConstraint(cursor, table, []);
  else readColumn(cursor, table);
}

/** Keeps a fault with its table, so that it stops only the programs that use that table. */
function within(table: CatalogTable | undefined, read: (table: CatalogTable) => void): void {
  if (!table) return;
  try {
    read(table);
    for (const column of table.columns) if (table.primary?.includes(column.name)) column.nullable = false;
    const keys = [table.primary ?? [], ...table.unique, ...table.references.map(({ columns }) => columns)];
    const unknown = keys.flat().find((word) => !table.columns.some(({ name }) => name === word));
    if (unknown !== undefined)
      throw new UserError(reason('key-column-unknown', { table: table.name, column: unknown }), table.place);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    table.fault ??= error;
  }
}

function ccsidIn(tokens: readonly SqlToken[]): string | undefined {
  const at = findKeys(tokens, 'CCSID');
  return at < 0 ? undefined : keyOf(tokens[at + 1]);
}

/** Reads the name after IN, wherever that stands. */
function homeIn(tokens: readonly SqlToken[], place: Place): CatalogTable['home'] {
  const cursor = new SqlCursor(tokens, place);
  cursor.until('IN');
  if (!cursor.accept('IN')) return undefined;
  if (cursor.accept('DATABASE')) return { database: cursor.name(reason('expected-database')).at(-1) };
  const parts = cursor.name(reason('expected-table-space'));
  return { database: parts.at(-2), space: parts.at(-1) };
}

/** A table that names no CCSID has that of its table space, or else of its database. */
function handDownCcsid(cursor: SqlCursor, catalog: Catalog, kind: 'database' | 'space'): void {
  const name = cursor.name(reason('expected-sql-name')).at(-1);
  const rest = cursor.until();
  const database = homeIn(rest, cursor.place)?.space;
  for (const table of catalog.tables) {
    const isInside = table.home?.[kind] === name && (database ?? table.home?.database) === table.home?.database;
    if (isInside) table.ccsid ??= ccsidIn(rest);
  }
}

function createTable(parts: readonly string[], cursor: SqlCursor, catalog: Catalog): void {
  const table = emptyTable(parts, cursor.place);
  const twin = catalog.find(parts);
  if (twin && (twin.schema === table.schema || !twin.schema || !table.schema)) return;
  catalog.entries.push(table);
  within(table, () => {
    const model = cursor.accept('LIKE') ? catalog.table(cursor.name(reason('expected-table'))) : undefined;
    if (model)
      table.columns.push(
        ...model.columns.map((column) => ({ ...column, identity: undefined, isAlwaysGenerated: false })),
      );
    else
      for (const element of splitAt(cursor.group() ?? cursor.fail(reason('expected-columns'))))
        readElement(element, table);
    const clauses = cursor.until();
    table.ccsid = ccsidIn(clauses);
    table.home = homeIn(clauses, cursor.place);
  });
}

function alterTable(cursor: SqlCursor, table: CatalogTable): void {
  while (!cursor.done) {
    if (readConstraint(cursor, table, [])) continue;
    const word = keyOf(cursor.next());
    if (/^(ALTER|DROP|RENAME)$/.test(word)) throw notCovered(reason('uncovered-alter', { word }), cursor.place);
    const isColumn = word === 'ADD' && !CONSTRAINT_STARTS.test(cursor.key());
    if (!isColumn || /^(RESTRICT|PARTITION|VERSIONING)$/.test(cursor.key())) continue;
    cursor.accept('COLUMN');
    readElement(cursor.until('ADD'), table);
  }
}

function readStatement(cursor: SqlCursor, catalog: Catalog): void {
  const { place } = cursor;
  const name = (): string[] => cursor.name(reason('expected-sql-name'));
  const tableAfter = (key: string): CatalogTable | undefined => {
    cursor.until(key);
    return cursor.accept(key) ? catalog.table(name()) : undefined;
  };
  if (cursor.accept('ALTER', 'TABLE')) within(catalog.table(name()), (table) => alterTable(cursor, table));
  if (!cursor.accept('CREATE')) return;
  cursor.accept('OR', 'REPLACE');
  if (cursor.accept('TABLE')) {
    cursor.accept('IF', 'NOT', 'EXISTS');
    createTable(name(), cursor, catalog);
  } else if (findKeys(cursor.tokens.slice(0, 4), 'UNIQUE') >= 0) {
    const isSparse = findKeys(cursor.tokens, 'UNIQUE', 'WHERE', 'NOT', 'NULL') >= 0;
    within(tableAfter('ON'), (table) => {
      const key = columnList(cursor.group());
      table.unique.push(key);
      if (isSparse) table.sparse.push(key);
    });
  } else if (cursor.accept('TABLESPACE')) {
    handDownCcsid(cursor, catalog, 'space');
  } else if (cursor.accept('DATABASE')) {
    handDownCcsid(cursor, catalog, 'database');
  } else if (cursor.accept('TRIGGER')) {
    within(tableAfter('ON'), (table) => {
      throw notCovered(reason('uncovered-trigger', { table: table.name }), place);
    });
  } else if (cursor.accept('VIEW')) {
    const [view, columns] = [named(name(), place), columnList(cursor.group())];
    cursor.expect('AS');
    const query = cursor.until();
    const option =
      findKeys(query, 'CHECK', 'OPTION') < 0 ? undefined : query.findLastIndex((one) => keyOf(one) === 'WITH');
    catalog.entries.push({ ...view, kind: 'view', columns, query: query.slice(0, option) });
  } else if (cursor.accept('SEQUENCE')) {
    catalog.entries.push({ ...named(name(), place), kind: 'sequence', ...sequenceIn(cursor.until()) });
  } else if (cursor.accept('ALIAS') || cursor.accept('SYNONYM')) {
    const alias = name().at(-1) ?? '';
    if (cursor.accept('FOR')) catalog.aliases.set(alias, name());
  }
}

/** A member that was downloaded from the mainframe may have sequence numbers after column 72. */
function withoutSequenceNumbers(text: string): string {
  return text.replace(/^(.{72})[A-Z\d]{3}\d{5}[ \t]*$/gm, '$1');
}

/** Of a job, only the statements that define something, each on its own lines. */
function outOfJcl(text: string): string {
  if (!/^\s*\/\//.test(text)) return text;
  const parts = text.replace(/^\/[/*].*/gm, ';').split(/^( *(?:CREATE|ALTER)\s[^;]*;)/im);
  return parts.map((part, at) => (at % 2 === 1 ? part : part.replace(/.+/g, ''))).join('');
}

/** Adds what files of Db2 DDL define. Storage, grants and plain indexes mean nothing here. */
export function readDdl(files: readonly { name: string; text: string }[], catalog: Catalog): void {
  const statements = files.flatMap(({ name, text }) =>
    splitAt(tokenise(withoutSequenceNumbers(outOfJcl(text)), { file: name, line: 1 }), ';'),
  );
  // An index or a constraint may stand in a file that comes before that of its table.
  const rank = (tokens: readonly SqlToken[]): number => {
    if (findKeys(tokens, 'CREATE', 'TABLE') === 0) return Number(findKeys(tokens, 'LIKE') > 0);
    return findKeys(tokens, 'CREATE', 'DATABASE') === 0 ? 3 : 2;
  };
  for (const tokens of statements.sort((a, b) => rank(a) - rank(b))) {
    try {
      if (tokens[0]) readStatement(new SqlCursor(tokens, tokens[0].place), catalog);
    } catch (error) {
      // It is too broken to tell what it defines. A program that needs that is told that nothing does.
      if (!(error instanceof UserError)) throw error;
    }
  }
}

/** Adds the table of a DECLARE TABLE, unless something has defined it better. */
export function readDeclaration(tokens: readonly SqlToken[], catalog: Catalog): void {
  const at = findKeys(tokens, 'TABLE', '(');
  if (!tokens[0] || keyOf(tokens[0]) !== 'DECLARE' || at < 0) return;
  const cursor = new SqlCursor(tokens.slice(1), tokens[0].place);
  const parts = cursor.name(reason('expected-table-name'));
  if (!catalog.find(parts) && cursor.accept('TABLE')) createTable(parts, cursor, catalog);
}
