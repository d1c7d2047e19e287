import type { DecimalRules } from '../../contracts/compiler-options.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { CatalogColumn } from './catalog.js';
import { type Catalog, type CatalogEntry, type CatalogView, identifier, sqlName } from './catalog.js';
import type { Arithmetic } from './exact-number.js';
import { foldTerms } from './fold-terms.js';
import { FUNCTIONS } from './functions.js';
import { COMPARISONS, RESERVED, UNRESERVED } from './keywords.js';
import { typeMarkers } from './parameter-markers.js';
import { noteOrderOf } from './sort-order.js';
import { byCommas, type ColumnUse, joined, resolve, type Scope, type Term } from './term.js';
import { isName, SqlCursor, type SqlToken } from './tokens.js';
import { translateCall } from './translate-call.js';
import type { Query } from './translate-query.js';
import { isQuery, QueryTranslator } from './translate-query.js';
import { SourceTranslator } from './translate-sources.js';
import { BIGINT, typeOfNumber } from './value-type.js';

export interface Met {
  readonly use: ColumnUse;
  readonly other: Term;
  readonly relation: 'equal' | 'other' | 'stored';
}

export interface Setting {
  readonly catalog: Catalog;
  /** The text of a literal as the database holds it. */
  readonly spell: (token: SqlToken) => string;
  /** How z/OS works out decimals. Absent on another platform. */
  readonly rules?: DecimalRules;
  /** Each host variable as a parameter. Without it, this is DDL, which can have none. */
  readonly inputs?: ReadonlyMap<SqlToken, Term>;
}

const DURATION = /^(YEAR|MONTH|DAY|HOUR|MINUTE|SECOND|MICROSECOND)S?$/;
const USER: Term = { sql: "'LOCKSTEP'::bpchar", type: { kind: 'text' } };
export const REGISTERS = {
  DATE: { sql: 'lockstep."current_date"()', type: { kind: 'date' } },
  TIME: { sql: `date_trunc('second', lockstep."localtimestamp"())::time`, type: { kind: 'time' } },
  TIMESTAMP: { sql: 'lockstep."localtimestamp"()', type: { kind: 'timestamp' } },
  SQLID: USER,
  USER,
} satisfies Record<string, Term>;
/** What text of this look stands for depends on what it meets: a date, a number or text. */
const AMBIGUOUS = /^[\d\s.:/+-]*\d[\d\s.:/+-]*([AP]M)?$/;

/** A literal in which no character can be taken for anything else. */
export function literal(text: string): string {
  const escaped = text.replace(/[^ -~]|['\\$]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return escaped === text ? `'${text}'` : `E'${escaped}'`;
}

/** Puts the queries and expressions of one Db2 statement into PostgreSQL's words, and notes what they touch. */
export class Translator {
  /** Literals that are bound, after the host variables. */
  readonly constants: string[] = [];
  readonly used = new Set<CatalogEntry>();
  readonly met: Met[] = [];
  /** The tables of the outermost SELECT, and what it selects where that is no more than a column. */
  outermost?: { readonly scope: Scope; readonly selected: readonly (ColumnUse | undefined)[] };
  /** The ids of the entries of the register that the statement reaches. */
  readonly entries = new Set<string>();
  /** What it divides by, where nothing but the data keeps that from being zero. */
  readonly divisors: ColumnUse[] = [];
  readonly sources: SourceTranslator = new SourceTranslator(this);
  readonly arithmetic: Arithmetic;
  private depth = 0;

  constructor(
    private readonly setting: Setting,
    /** The views whose queries are being read. */
    private readonly within: readonly CatalogView[] = [],
  ) {
    this.arithmetic = { rules: setting.rules, note: (id) => this.entries.add(id) };
  }

  /** Reads the name of a table, a view or a sequence. */
  entryAt(cursor: SqlCursor): CatalogEntry {
    const place = cursor.tokens[cursor.index]?.place ?? cursor.place;
    const parts = cursor.name(reason('expected-table-name'));
    const entry = this.setting.catalog.find(parts);
    if (!entry) throw new UserError(reason('sql-table-undefined', { name: parts.join('.') }), place);
    if (entry.fault) throw entry.fault;
    // A port is likely to qualify it as the COBOL does.
    if (!this.used.has(entry) && this.setting.inputs) entry.schema ??= parts.at(-2);
    this.used.add(entry);
    return entry;
  }

  columnsOfView(view: CatalogView): readonly Term[] {
    if (this.within.includes(view)) throw new UserError(reason('view-selects-itself', { name: view.name }), view.place);
    const inner = new Translator({ ...this.setting, inputs: undefined }, [...this.within, view]);
    const [query] = inner.terms(view.query, []);
    for (const id of inner.entries) this.entries.add(id);
    return query?.columns ?? [];
  }

  /** Hears of a column that is read or set. */
  noteColumn(column: CatalogColumn | undefined): void {
    if (column?.type.isSingle) this.entries.add('sql-floating-point');
  }

  noteSelect(scope: Scope, columns: readonly Term[]): void {
    for (const { use } of columns) this.noteColumn(use?.column);
    if (this.depth === 0) this.outermost ??= { scope, selected: columns.map(({ use }) => use) };
  }

  /** A query whose rows go to host variables. */
  fetched(tokens: readonly SqlToken[]): Query {
    if (!tokens[0]) return { sql: '', otherOrders: [] };
    return new QueryTranslator(this, [], tokens[0].place, true).query(tokens);
  }

  /** A query, or an expression in which columns are those of `scope`. */
  text(tokens: readonly SqlToken[], scope: Scope): string {
    return joined(this.terms(tokens, scope));
  }

  terms(tokens: readonly SqlToken[], scope: Scope): Term[] {
    if (!tokens[0] || !isQuery(tokens)) return this.operands(tokens, scope);
    return [new QueryTranslator(this, scope, tokens[0].place, false).query(tokens)];
  }

  /** Keywords, and one term for each expression between them. */
  operands(tokens: readonly SqlToken[], scope: Scope): Term[] {
    const terms: Term[] = [];
    const cursor = tokens[0] && new SqlCursor(tokens, tokens[0].place);
    while (cursor && !cursor.done) {
      const unit = cursor.key(1) === '(' ? undefined : DURATION.exec(cursor.key())?.[1];
      const sign = terms.at(-2)?.key;
      const last = terms.at(-1);
      if (unit && last && !last.key && (sign === '+' || sign === '-')) {
        cursor.next();
        terms.splice(-1, 1, { sql: `(trunc(${last.sql}) * interval '1 ${unit}')`, type: { kind: 'duration' } });
      } else if (cursor.key() === 'ESCAPE' && last) {
        terms.splice(-1, 1, { ...last, sql: `db2.raw(${last.sql})` }, { sql: cursor.next().text, key: 'ESCAPE' });
      } else terms.push(this.operand(cursor, scope, last));
    }
    this.noteComparisons(terms);
    this.divisors.push(...terms.flatMap(({ use }, at) => (use && terms[at - 1]?.key === '/' ? [use] : [])));
    return foldTerms(this.setting.rules ? typeMarkers(terms) : terms, this.arithmetic);
  }

  private noteComparisons(terms: readonly Term[]): void {
    const isLoose = (term: Term | undefined): boolean => /^([-+*/]|\|\|)$/.test(term?.key ?? '');
    for (const [at, { key = '' }] of terms.entries()) {
      if (!COMPARISONS.has(key)) continue;
      const before = terms[at - 1]?.key === 'NOT' ? at - 2 : at - 1;
      const [left, right] = [terms[before], terms[at + 1]];
      if (!left || !right || isLoose(terms[before - 1]) || isLoose(terms[at + 2])) continue;
      const isOrdering = /^([<>]=?|BETWEEN)$/.test(key);
      if (isOrdering && left.type?.kind === 'text' && right.type?.kind === 'text')
        for (const { type } of [left, right]) noteOrderOf(type, this.arithmetic);
      const others = key === 'BETWEEN' ? [right, ...terms.slice(at + 3, at + 4)] : (right.list ?? [right]);
      const relation = key === '=' ? 'equal' : 'other';
      for (const other of others) {
        if (left.use) this.met.push({ use: left.use, other, relation });
        else if (other.use) this.met.push({ use: other.use, other: left, relation });
      }
    }
  }

  private spelt(constant: string): string {
    const { inputs } = this.setting;
    if (!AMBIGUOUS.test(constant)) return `${literal(constant)}::bpchar`;
    if (!inputs) return literal(constant.replace(/^(\d{4}-\d\d-\d\d)-(\d\d)\.(\d\d)\./, '$1 $2:$3:'));
    if (!this.constants.includes(constant)) this.constants.push(constant);
    return `$${inputs.size + this.constants.indexOf(constant) + 1}`;
  }

  private string(token: SqlToken): Term {
    const constant = this.setting.spell(token);
    if (token.hex !== undefined && this.setting.rules) this.entries.add('sql-hex-constant');
    return { sql: this.spelt(constant), constant, type: { kind: 'text', length: constant.length } };
  }

  bracket(tokens: readonly SqlToken[], scope: Scope): Term {
    this.depth += 1;
    const terms = this.terms(tokens, scope);
    this.depth -= 1;
    const list = isQuery(tokens) ? [] : byCommas(terms).flatMap((part) => (part.length === 1 ? part : []));
    return { ...(terms.length === 1 && terms[0]), key: undefined, sql: `(${joined(terms)})`, list };
  }

  private operand(cursor: SqlCursor, scope: Scope, last: Term | undefined): Term {
    const [key, token] = [cursor.key(), cursor.next()];
    const known = this.sources.settled.get(token) ?? this.setting.inputs?.get(token);
    if (known) return known;
    if (token.kind === 'number') return { sql: token.text, constant: token.text, type: typeOfNumber(token.text) };
    if (token.kind === 'string' || (token.kind === 'quoted' && !this.isKnownName(token, scope, last)))
      return this.string(token);
    if (token.kind === 'group') return this.bracket(token.items, scope);
    const isSign =
      key === '-' && cursor.tokens[cursor.index]?.kind === 'number' && (!last || (last.key && last.key !== 'END'));
    if (isSign) {
      const { text } = cursor.next();
      return { sql: `-${text}`, constant: `-${text}`, type: typeOfNumber(text) };
    }
    if (token.kind === 'symbol' && /^([-+*/,=<>]|[<>]=|<>|\|\|)$/.test(key)) return { sql: key, key };
    cursor.index -= 1;
    if (!isName(token)) cursor.fail(reason('expected-sql-term'));
    return this.word(cursor, scope, last);
  }

  /** COBOL programs may put strings in double quotes too. */
  private isKnownName({ text }: SqlToken, scope: Scope, last: Term | undefined): boolean {
    const name = text.toUpperCase();
    return last?.key === 'AS' || scope.some((source) => source.name === name) || resolve([name], scope) !== undefined;
  }

  private special(cursor: SqlCursor, scope: Scope): Term | undefined {
    for (const [name, register] of Object.entries(REGISTERS)) {
      if (!cursor.accept('CURRENT', name) && !cursor.accept(`CURRENT_${name}`)) continue;
      if (name === 'TIMESTAMP') cursor.group();
      return register;
    }
    if (!resolve(['USER'], scope) && cursor.accept('USER')) return USER;
    const isNext = cursor.accept('NEXT', 'VALUE', 'FOR') || cursor.accept('NEXTVAL', 'FOR');
    if (!isNext && !cursor.accept('PREVIOUS', 'VALUE', 'FOR') && !cursor.accept('PREVVAL', 'FOR')) return undefined;
    if (isNext) this.entries.add('sql-sequence-range');
    return { sql: `${isNext ? 'nextval' : 'currval'}(${literal(sqlName(this.entryAt(cursor)))})`, type: BIGINT };
  }

  private word(cursor: SqlCursor, scope: Scope, last: Term | undefined): Term {
    const special = this.special(cursor, scope);
    if (special) return special;
    const key = cursor.key();
    const isAfterOperand = last !== undefined && (!last.key || last.key === 'END');
    if (key === 'CONCAT' && isAfterOperand) return cursor.next() && { sql: '||', key: '||' };
    const isColumn = !isAfterOperand && last?.key !== 'FETCH' && resolve([key], scope) !== undefined;
    const isKeyword = RESERVED.has(key) || (UNRESERVED.has(key) && !isColumn);
    if (cursor.key(1) === '(' && (FUNCTIONS.has(key) || !isKeyword)) return translateCall(this, cursor, scope);
    if (isKeyword) return { sql: cursor.next().text, key };
    const parts = [cursor.next().text.toUpperCase()];
    while (cursor.accept('.')) parts.push(cursor.next(reason('expected-sql-name')).text.toUpperCase());
    const sql = parts.slice(-2).map((name) => (name === '*' ? name : identifier(name)));
    const column = resolve(parts, scope);
    this.noteColumn(column?.use?.column);
    return { ...column, sql: sql.join('.'), name: parts.at(-1) };
  }
}
