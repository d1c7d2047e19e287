import type { SqlStatement } from '../../contracts/database.js';
import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { Program } from '../program/program.js';
import { keysOf } from './catalog.js';
import { fetchedCursorAt, receivingTokens } from './embedded.js';
import { readDiagnostics } from './get-diagnostics.js';
import { type BoundItem, HostVariables } from './host-variables.js';
import { rowOfRowset, takeRowsClause } from './rowset-clauses.js';
import { type SqlAction, statementId } from './sql-call.js';
import { findKeys, keyOf, mentions, notCovered, SqlCursor, type SqlToken, splitAt } from './tokens.js';
import type { Bind, OwnParts, Translated } from './translate-statement.js';
import { controlOf, isChange, isSelection, keepsRows, StatementTranslator } from './translate-statement.js';
import type { Setting } from './translator.js';

/** A statement, still tied to the program's items and the catalog's tables. */
export interface Precompiled extends Translated {
  readonly action: SqlAction;
  readonly statement: Omit<SqlStatement, 'tables' | 'meetings' | 'changes' | 'entries'>;
  readonly inputs: readonly BoundItem[];
  readonly outputs: readonly BoundItem[];
}

const MOVES = ['next', 'prior', 'first', 'last', 'current', 'before', 'after', 'absolute', 'relative'] as const;

/** Precompiles one statement. */
export class StatementPrecompiler {
  private readonly hosts: HostVariables;
  private readonly text: StatementTranslator;
  private inputs: BoundItem[] = [];
  private rowset: SqlStatement['rowset'];
  private readonly receivers: SqlToken[];

  constructor(
    private readonly action: SqlAction,
    private readonly program: Program,
    private readonly setting: Setting,
    /** The cursors that an UPDATE or a DELETE names. */
    private readonly positioned: ReadonlySet<string>,
  ) {
    this.hosts = new HostVariables(action, program.names);
    this.text = new StatementTranslator(setting, (tokens) => this.bind(tokens), action.place);
    this.receivers = receivingTokens(action.sql.tokens);
  }

  private bind(tokens: readonly SqlToken[]): ReturnType<Bind> {
    const bound = this.hosts.bind(tokens, this.rowset !== undefined);
    this.inputs = bound.inputs;
    return bound;
  }

  private refuse(what: Reason): never {
    throw notCovered(what, this.action.place);
  }

  private withoutRowsClause(given: readonly SqlToken[]): SqlToken[] {
    const { tokens, count, continues } = takeRowsClause(given);
    this.rowset = count && { rows: this.hosts.count(count), continues };
    return tokens;
  }

  private get cursor(): { name: string; declared: readonly SqlToken[] } {
    const { name = '', declared } = this.action.sql.cursor ?? {};
    if (declared) return { name: `${this.program.name} ${name}`, declared };
    throw new UserError(reason('cursor-undeclared', { name }), this.action.place);
  }

  /** The name of the prepared statement that these tokens start with. */
  private preparedName(tokens: readonly SqlToken[]): string {
    return `${this.program.name} ${new SqlCursor(tokens, this.action.place).cobolWord(reason('expected-sql-name'))}`;
  }

  /** Takes the host variables after a keyword for the statement's inputs. */
  private takeInputs(tokens: readonly SqlToken[], keyword: string): void {
    const at = findKeys(tokens, keyword);
    const listed = at < 0 ? [] : tokens.slice(at + 1);
    const other = listed.find((token) => token.kind !== 'host' && keyOf(token) !== ',');
    if (other) this.refuse(reason('uncovered-clause', { word: other.text, verb: keyOf(tokens[0]) }));
    this.bind(listed);
  }

  private open(tokens: readonly SqlToken[]): OwnParts {
    const { name, declared } = this.cursor;
    const start = findKeys(declared, 'FOR') + 1;
    const says = (...keys: string[]): boolean => findKeys(declared.slice(0, start), ...keys) >= 0;
    const cursor = {
      hold: says('WITH', 'HOLD'),
      key_columns: 0,
      may_see_changes: this.setting.rules && !says('INSENSITIVE'),
      has_rowsets: says('WITH', 'ROWSET'),
      is_positioned: this.positioned.has(this.action.sql.cursor?.name ?? ''),
    };
    const query = declared.slice(start);
    if (!isSelection(query)) {
      this.takeInputs(tokens, 'USING');
      return { verb: 'open', name, cursor, prepared: this.preparedName(query) };
    }
    if (findKeys(tokens, 'USING') >= 0) this.refuse(reason('uncovered-open-using'));
    return { ...this.text.opening(this.withoutRowsClause(query), cursor), name };
  }

  private fetch(tokens: readonly SqlToken[]): OwnParts {
    const before = tokens
      .slice(1, fetchedCursorAt(tokens))
      .filter((token) => !/^(FROM|(IN)?SENSITIVE|ROWSET|STARTING|AT)$/.test(keyOf(token)));
    const move = MOVES.find((word) => word.toUpperCase() === keyOf(before[0])) ?? 'next';
    const distance = this.text.bound(before.slice(1));
    if (this.inputs.length === 0 && distance.length > 0)
      this.text.translator.constants.push(distance.map(({ text }) => text).join(''));
    this.withoutRowsClause(tokens);
    if (findKeys(tokens, 'ROWSET') >= 0) this.rowset ??= {};
    return { verb: 'fetch', name: this.cursor.name, move };
  }

  private changing(tokens: readonly SqlToken[]): OwnParts {
    const own = this.text.changing(this.withoutRowsClause(tokens));
    if (!this.action.sql.cursor) return own;
    const row = rowOfRowset(tokens);
    return { ...own, name: this.cursor.name, row_of_rowset: row && this.hosts.count(row) };
  }

  /** SELECT INTO, VALUES INTO and SET, as a query with no host variables to set. */
  private selecting(verb: string, tokens: readonly SqlToken[]): OwnParts {
    const first = tokens[0];
    const last = this.receivers.at(-1);
    if (!first || !last) throw new UserError(reason('sql-into-missing', { verb }), this.action.place);
    const into = findKeys(tokens, 'INTO');
    if (verb !== 'SET' && verb !== 'VALUES') {
      const query = [...tokens.slice(0, into), ...tokens.slice(tokens.indexOf(last) + 1)];
      return { verb: 'select', ...this.text.selecting(this.withoutRowsClause(query)) };
    }
    const parts = verb === 'SET' ? splitAt(tokens.slice(1)).map((part) => part.slice(2)) : [tokens.slice(1, into)];
    const values = parts.flatMap((part, at): SqlToken[] => {
      const isRow = part.length === 1 && keyOf(part[0]) === '(' && keyOf(part[0]?.items[0]) !== 'SELECT';
      return [
        { ...first, ...(at === 0 ? { text: 'SELECT' } : { kind: 'symbol', text: ',' }) },
        ...(isRow ? (part[0]?.items ?? []) : part),
      ];
    });
    return { verb: 'select', ...this.text.selecting(values) };
  }

  /** PREPARE, EXECUTE and EXECUTE IMMEDIATE. */
  private dynamic(verb: string, tokens: readonly SqlToken[]): OwnParts {
    const word = tokens.map(keyOf).find((key) => /^(INTO|ATTRIBUTES|FOR)$/.test(key));
    if (word) this.refuse(reason('uncovered-clause', { word, verb }));
    const isImmediate = keyOf(tokens[1]) === 'IMMEDIATE';
    if (verb === 'EXECUTE' && !isImmediate) {
      this.takeInputs(tokens, 'USING');
      return { verb: 'execute', prepared: this.preparedName(tokens.slice(1)) };
    }
    this.takeInputs(tokens, isImmediate ? 'IMMEDIATE' : 'FROM');
    if (this.inputs.length !== 1 || this.inputs[0]?.variable.value.type.kind !== 'text')
      throw new UserError(reason('sql-text-variable', { verb }), this.action.place);
    return isImmediate ? { verb: 'execute' } : { verb: 'prepare', prepared: this.preparedName(tokens.slice(1)) };
  }

  private own(): OwnParts {
    const { sql, place } = this.action;
    const { tokens } = sql;
    const verb = keyOf(tokens[0]);
    if (/^(OPEN|FETCH|PREPARE|EXECUTE)$/.test(verb) && findKeys(tokens, 'DESCRIPTOR') >= 0)
      this.refuse(reason('uncovered-clause', { word: 'DESCRIPTOR', verb }));
    if (verb === 'OPEN') return this.open(tokens);
    if (verb === 'FETCH') return this.fetch(tokens);
    if (verb === 'CLOSE') return { verb: 'close', name: this.cursor.name };
    if (isChange(tokens)) return this.changing(tokens);
    if (/^(SELECT|WITH|VALUES)$/.test(verb) || (verb === 'SET' && this.receivers.length > 0))
      return this.selecting(verb, tokens);
    if (verb === 'GET') return { verb: 'row-count', diagnostics: readDiagnostics(tokens, this.hosts, place) };
    if (verb === 'PREPARE' || verb === 'EXECUTE') return this.dynamic(verb, tokens);
    return controlOf(tokens, place);
  }

  run(): Precompiled {
    const { action, program, hosts } = this;
    if (hosts.status.length === 0) throw new UserError(reason('sqlca-missing'), action.place);
    const own = this.own();
    const { inputs, rowset } = this;
    const outputs = this.receivers.flatMap((token) =>
      hosts.expand(token, own.verb === 'fetch' && rowset !== undefined),
    );
    const parts = this.text.parts(action.sql.tokens);
    // The change is made once for each row, and so is the query of it.
    const joinsRows = !keepsRows(parts.query) || findKeys(parts.query, 'ORDER', 'BY') >= 0;
    if (rowset && parts.query.length > 0 && (joinsRows || rowset.continues || !parts.change))
      this.refuse(reason('uncovered-rowset-query'));
    const statement = {
      id: statementId(program, action),
      place: `${action.place.file}:${action.place.line}`,
      text: '',
      ...own,
      rowset,
      inputs: inputs.map(({ variable }) => variable),
      constants: parts.translator.constants,
      outputs: outputs.map(({ variable }) => variable),
      status: hosts.status,
    };
    return { ...parts, action, statement, inputs, outputs };
  }
}

/** Whether a query is sure to give a row, as one that only sums or counts is. */
export function alwaysFinds({ query, translator, change }: Precompiled): boolean {
  if (change && !change.searches && findKeys(query, 'WHERE') < 0) return true;
  const list = query.slice(0, Math.max(0, findKeys(query, 'FROM')));
  const sums = mentions(list, /^(COUNT|COUNT_BIG|SUM|AVG|MIN|MAX)$/) && !mentions(query, /^(GROUP|HAVING|OVER)$/);
  return sums || (translator.used.size === 0 && findKeys(query, 'WHERE') < 0);
}

/** Whether a query of one table leaves all of its keys open, so that rows can make it give more than one. */
export function mayFindMany(one: Precompiled): boolean {
  if (one.change && !one.change.searches) return false;
  const [source, other] = one.translator.outermost?.scope ?? [];
  const fixed = one.translator.met.filter(({ relation }) => relation === 'equal').map(({ use }) => use.column.name);
  if (!source?.table || other || alwaysFinds(one) || mentions(one.query, /^(FETCH|LIMIT|DISTINCT|GROUP)$/))
    return false;
  return !keysOf(source.table).some((key) => key.every((name) => fixed.includes(name)));
}
