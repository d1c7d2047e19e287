import type { SqlStatement } from '../../contracts/database.js';
import { reason } from '../../contracts/reason.js';
import type { Place } from '../../contracts/user-error.js';
import { codePage } from '../../records/code-page.js';
import { databaseText } from '../../records/table-row.js';
import type { ProgramDialect } from '../program/dialect.js';
import type { CatalogTable } from './catalog.js';
import { type Catalog, identifier, sqlName } from './catalog.js';
import { changeAt, selectFromChange } from './select-from-change.js';
import type { Term } from './term.js';
import type { SqlToken } from './tokens.js';
import { findKeys, keyOf, mentions, notCovered, SqlCursor } from './tokens.js';
import type { Change } from './translate-change.js';
import { ChangeTranslator } from './translate-change.js';
import type { Query } from './translate-query.js';
import type { Setting } from './translator.js';
import { Translator } from './translator.js';

/** What the text of a statement says of it. */
export type OwnParts = Pick<SqlStatement, 'verb'> & Partial<SqlStatement>;

/** Gives each host variable or marker among the tokens its parameter. */
export type Bind = (tokens: readonly SqlToken[]) => { tokens: SqlToken[]; terms: Map<SqlToken, Term> };

export interface Translated {
  /** Those of the change that it makes, or else its own. */
  readonly tokens: readonly SqlToken[];
  readonly translator: Translator;
  /** Of a query, its tokens. */
  readonly query: readonly SqlToken[];
  readonly change?: Change;
}

/** Clauses that tell Db2 how to lock and how to plan, at the end of a statement. */
const HINTS = ['FOR UPDATE', 'FOR READ', 'FOR FETCH', 'OPTIMIZE FOR', 'SKIP LOCKED', 'QUERYNO'].concat(
  ['UR', 'CS', 'RS', 'RR'].map((level) => `WITH ${level}`),
);
/** A query with one of these has its rows made when it is opened, or cannot be asked again. */
const MAKES_OWN_ROWS = /^(GROUP|DISTINCT|UNION|EXCEPT|INTERSECT|COUNT|SUM|AVG|MIN|MAX|OVER|NEXT|NEXTVAL)$/;
function withoutHints(tokens: readonly SqlToken[]): SqlToken[] {
  const starts = HINTS.map((hint) => findKeys(tokens, ...hint.split(' '))).filter((at) => at > 0);
  const start = Math.min(tokens.length, ...starts);
  // FETCH FIRST may stand among them.
  const limit = tokens.findIndex(
    (token, at) => at > start && keyOf(token) === 'FETCH' && keyOf(tokens[at + 1]) === 'FIRST',
  );
  const end = tokens.findLastIndex((token, at) => keyOf(token) === 'ONLY' && /^ROWS?$/.test(keyOf(tokens[at - 1])));
  return [...tokens.slice(0, start), ...(limit < 0 ? [] : tokens.slice(limit, end + 1))];
}

/** Literals are bytes in the program's code page, as its host variables are. */
export function settingOf(catalog: Catalog, encoding: string, { platform, sql_decimal }: ProgramDialect): Setting {
  const isZos = platform === 'zos';
  const bytesOf = ({ text, hex }: SqlToken): Buffer => {
    if (hex === undefined) return codePage(encoding).encode(text) ?? Buffer.from(text);
    return isZos ? Buffer.from(text, 'latin1') : Buffer.from(hex, 'hex');
  };
  const spell = (token: SqlToken): string => databaseText(bytesOf(token).toString('latin1'));
  return { catalog, spell, rules: isZos ? sql_decimal : undefined };
}

/** A program's bytes, one character for each, as the text that its source would have for them. */
export function sourceText(bytes: string, encoding: string): string {
  return codePage(encoding).decode(Buffer.from(bytes, 'latin1'));
}

/** What tells the row of a cursor from the others. Rows that are alike in every column are as good as one another. */
function identityOf(table: CatalogTable): string[] {
  return (table.primary ?? table.columns.map(({ name }) => name)).map(identifier);
}

/** Whether a query gives one row for each that it reads and finds to match. */
export function keepsRows(query: readonly SqlToken[]): boolean {
  return !mentions(query, MAKES_OWN_ROWS) && findKeys(query, 'FETCH') < 0;
}

export function isChange(tokens: readonly SqlToken[]): boolean {
  return /^(INSERT|UPDATE|DELETE|MERGE)$/.test(keyOf(tokens[0]));
}

export function isSelection(tokens: readonly SqlToken[]): boolean {
  return /^(SELECT|WITH|\()$/.test(keyOf(tokens[0]));
}

/** A statement that names no table's rows and no host variable. */
export function controlOf(tokens: readonly SqlToken[], place: Place): OwnParts {
  const verb = keyOf(tokens[0]);
  const named = findKeys(tokens, 'SAVEPOINT');
  const name = tokens[named < 0 ? 1 : named + 1]?.text ?? '';
  if (/^(LOCK|CONNECT|DISCONNECT|SET)$/.test(verb)) return { verb: 'nothing' };
  if (verb === 'COMMIT') return { verb: 'commit' };
  if (verb === 'ROLLBACK') return named < 0 ? { verb: 'rollback' } : { verb: 'rollback-to', name };
  if (verb === 'SAVEPOINT') return { verb: 'savepoint', name };
  if (verb === 'RELEASE') return { verb: 'release', name };
  throw notCovered(verb ? reason('uncovered-statement', { verb }) : reason('uncovered-empty-statement'), place);
}

/** Translates one query or change, whether the program has it in its source or prepares it. */
export class StatementTranslator {
  translator: Translator;
  private inputs = 0;
  private query: SqlToken[] = [];
  private change?: Change;
  private changeTokens?: readonly SqlToken[];

  constructor(
    private readonly setting: Setting,
    private readonly bind: Bind,
    private readonly place: Place,
  ) {
    this.translator = new Translator(setting);
  }

  bound(tokens: readonly SqlToken[]): SqlToken[] {
    const bound = this.bind(withoutHints(tokens));
    this.inputs = bound.terms.size;
    this.translator = new Translator({ ...this.setting, inputs: bound.terms });
    return bound.tokens;
  }

  private fetched(): Pick<Query, 'sql' | 'otherOrders'> {
    if (changeAt(this.query) < 0) return this.translator.fetched(this.query);
    const selected = selectFromChange(this.translator, this.query, this.place);
    this.change = selected.change;
    this.changeTokens = selected.tokens;
    this.query = selected.query;
    return selected;
  }

  selecting(tokens: readonly SqlToken[], isCursor = false): Pick<OwnParts, 'text' | 'other_orders'> {
    this.query = this.bound(tokens);
    const { sql, otherOrders } = this.fetched();
    // A SELECT INTO of several rows is an error, unless it takes only the first.
    const hasOrder = isCursor || mentions(this.query, /^(FETCH|LIMIT)$/);
    return this.setting.rules && hasOrder ? { text: sql, other_orders: [...otherOrders] } : { text: sql };
  }

  /** `declared` is what the DECLARE says of the cursor. */
  opening(given: readonly SqlToken[], declared: NonNullable<SqlStatement['cursor']>): OwnParts {
    const from = findKeys(given, 'FROM');
    const first = given[from];
    const reader = first && declared.is_positioned ? new SqlCursor(given.slice(from + 1), first.place) : undefined;
    const table = reader && this.setting.catalog.table(reader.name(reason('expected-table')));
    const identity = table?.primary ?? table?.columns.map((column) => column.name) ?? [];
    const added = identity.flatMap((text): SqlToken[] =>
      first
        ? [
            { ...first, kind: 'symbol', text: ',' },
            { ...first, kind: 'quoted', text },
          ]
        : [],
    );
    const query = given.toSpliced(from, 0, ...added);
    const may_see_changes = declared.may_see_changes && !mentions(query, MAKES_OWN_ROWS) && changeAt(query) < 0;
    const cursor = { ...declared, key_columns: identity.length, may_see_changes };
    return { verb: 'open', ...this.selecting(query, true), cursor };
  }

  changing(tokens: readonly SqlToken[]): OwnParts {
    const current = findKeys(tokens, 'WHERE', 'CURRENT', 'OF');
    const own = this.bound(tokens.slice(1, current < 0 ? undefined : current));
    this.changeTokens = tokens;
    this.change = new ChangeTranslator(this.translator, new SqlCursor(own, this.place), keyOf(tokens[0])).run();
    const { text, table } = this.change;
    if (current < 0) return { verb: 'change', text };
    const identity = identityOf(table);
    const first = this.inputs + this.translator.constants.length + 1;
    const tests = identity.map((name, at) => `${name} IS NOT DISTINCT FROM $${first + at}`);
    const row = `SELECT ctid FROM ${sqlName(table)} WHERE ${tests.join(' AND ')} LIMIT 1`;
    return { verb: 'change', text: `${text} WHERE ctid = (${row}) RETURNING ${identity.join(', ')}` };
  }

  /** What it has learnt of the statement with these tokens. */
  parts(tokens: readonly SqlToken[]): Translated {
    const { translator, query, change, changeTokens } = this;
    return { tokens: changeTokens ?? tokens, translator, query, change };
  }
}
