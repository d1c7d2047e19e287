import type { FieldRule } from '../../contracts/config.js';
import type { DatabaseModel, SqlStatement } from '../../contracts/database.js';
import type { DataFile } from '../../contracts/program-model.js';
import { parseDecimal } from '../../records/decimal.js';
import { UNAVAILABLE } from '../../resources/table/kind.js';
import type { DataItem } from '../data/data-item.js';
import type { ValueLinks } from '../model/value-links.js';
import type { Statement } from '../procedure/tree.js';
import type { Application } from '../program/application.js';
import {
  type Catalog,
  type CatalogColumn,
  type CatalogEntry,
  type CatalogTable,
  identifier,
  sqlName,
} from './catalog.js';
import { dateDoubter } from './date-sources.js';
import type { Schema } from './describe-statement.js';
import { basesOf, describeStatement } from './describe-statement.js';
import { sqlTokensOf } from './embedded.js';
import { isMessageField, mayReadMessage } from './error-message.js';
import { guessStatements } from './guess-statements.js';
import { isReferred, shiftedKeys } from './key-changes.js';
import { likelyCodes, possibleCodes, type SqlOutcomes } from './possible-codes.js';
import { alwaysFinds, type Precompiled, StatementPrecompiler } from './precompile-statement.js';
import { storeSchema } from './prepared-sql.js';
import { readDeclaration } from './read-ddl.js';
import type { SqlAction } from './sql-call.js';
import { isSql } from './sql-call.js';
import { CHECK_PENDING, ROLLED_BACK } from './sqlcodes.js';
import { tableFile } from './table-file.js';
import type { ColumnUse } from './term.js';
import { testedWarnings } from './tested-warnings.js';
import { findKeys, keyOf, mentions } from './tokens.js';
import { settingOf } from './translate-statement.js';
import type { Setting } from './translator.js';
import { writeDdl } from './write-ddl.js';

/** The SQL of an application, and the tables that its cases have. */
export class ApplicationSql {
  private readonly all: Precompiled[];
  /** For each dynamic statement, those that it is likely to run. */
  private readonly guesses: ReadonlyMap<Precompiled, readonly Precompiled[]>;
  /** Each after those that it refers to. */
  private readonly entries: CatalogEntry[] = [];
  private readonly changed = new Set<CatalogTable>();
  private readonly items = new Map<CatalogColumn, DataItem>();
  private readonly deciding = new Set<CatalogColumn>();
  /** That of the DDL. */
  private readonly setting: Setting;
  private readonly setsMessage: boolean;

  constructor(
    private readonly application: Application,
    private readonly catalog: Catalog,
    private readonly encoding: string,
    /** The DD names of its files. */
    private readonly taken: readonly string[],
    /** The statements that a job gives it to run. */
    given: readonly string[] = [],
  ) {
    const { members, main } = application;
    this.setting = settingOf(catalog, encoding, main.dialect);
    this.setsMessage = main.dialect.platform === 'zos' && mayReadMessage(application);
    for (const token of members.flatMap(({ program }) => program.source.tokens))
      readDeclaration(sqlTokensOf(token), catalog);
    const precompile = () =>
      members.map((member) => {
        const { program, statements } = member;
        const actions = statements.filter(isSql).filter(({ sql }) => !sql.declares);
        const positioned = new Set(
          actions.flatMap(({ sql }) => (/^(UPDATE|DELETE)$/.test(keyOf(sql.tokens[0])) && sql.cursor?.name) || []),
        );
        const setting = settingOf(catalog, encoding, program.dialect);
        const one = (action: SqlAction): Precompiled =>
          new StatementPrecompiler(action, program, setting, positioned).run();
        const own = actions.map(one);
        return { own, ...guessStatements(member, own, { catalog, encoding, given, precompile: one }) };
      });
    // The first time round settles the qualifier of each table.
    precompile();
    const programs = precompile();
    this.all = programs.flatMap(({ own }) => own);
    this.guesses = new Map(programs.flatMap(({ statements }) => [...statements]));
    for (const { translator } of this.known) for (const entry of translator.used) this.include(entry, []);
    for (const entry of programs.flatMap(({ named }) => named)) this.include(entry, []);
    for (const { change, tokens } of this.known)
      if (change) this.noteChange(change.table, mentions(tokens, /^DELETE$/));
    for (const { table, deletes } of programs.flatMap(({ changed }) => changed)) {
      this.include(table, []);
      this.noteChange(table, deletes);
    }
  }

  private get known(): Precompiled[] {
    return this.all.flatMap((one) => this.guesses.get(one) ?? one);
  }

  private include(entry: CatalogEntry | undefined, waiting: readonly CatalogEntry[]): void {
    if (!entry || this.entries.includes(entry) || waiting.includes(entry)) return;
    if (entry.fault) throw entry.fault;
    for (const base of basesOf(entry, this.setting)) this.include(base, [...waiting, entry]);
    this.entries.push(entry);
  }

  /** A DELETE is refused by the rows that refer to its own, or changes them too. */
  private noteChange(table: CatalogTable, deletes: boolean, seen = new Set<CatalogTable>()): void {
    this.changed.add(table);
    if (!deletes || seen.has(table)) return;
    seen.add(table);
    for (const { child, key } of this.catalog.childrenOf(table)) {
      this.include(child, []);
      if (key.onDelete === 'CASCADE' || key.onDelete === 'SET NULL')
        this.noteChange(child, key.onDelete === 'CASCADE', seen);
    }
  }

  private get tables(): CatalogTable[] {
    return this.entries.filter((entry) => entry.kind === 'table');
  }

  private ddOf = (table: CatalogTable): string => {
    const isShared = this.catalog.tables.some((other) => other !== table && other.name === table.name);
    return isShared || this.taken.includes(table.name) ? `${table.schema ?? 'TABLE'}.${table.name}` : table.name;
  };

  /** The table that each INSERT, UPDATE and DELETE names. */
  get changes(): Map<Statement, string> {
    return new Map(this.known.flatMap(({ action, change }) => (change ? [[action, this.ddOf(change.table)]] : [])));
  }

  /** An item that stands for a column, so that it can be linked with those of the program. */
  private itemOf(column: CatalogColumn): DataItem {
    const { name, type } = column;
    const flags = { justified: false, external: false, global: false };
    const parts = { children: [], conditions: [], renamings: [], place: { file: '', line: 0 } };
    const item = this.items.get(column) ?? {
      level: 1,
      name,
      offset: 0,
      size: type.size,
      type: type.type,
      ...flags,
      ...parts,
    };
    this.items.set(column, item);
    return item;
  }

  /** The statements that select for one: itself, the OPEN of its cursor, or those that this is likely to run. */
  private queriesOf(one: Precompiled): readonly Precompiled[] {
    const { verb, name } = one.statement;
    if (verb !== 'fetch') return [one];
    const open = this.all.find(({ statement }) => statement.verb === 'open' && statement.name === name);
    return open ? (this.guesses.get(open) ?? [open]) : [];
  }

  /** Each item that is filled straight from a column. */
  private get fetched(): [DataItem, ColumnUse][] {
    return this.all.flatMap((one) =>
      one.outputs.flatMap(({ item }, at) =>
        this.queriesOf(one).flatMap(({ translator }): [DataItem, ColumnUse][] => {
          const use = translator.outermost?.selected[at];
          return use ? [[item, use]] : [];
        }),
      ),
    );
  }

  /** Links each column with the items, the constants and the other columns that it meets. */
  link(values: ValueLinks): void {
    for (const { translator, inputs } of this.known) {
      for (const { use, other, relation } of translator.met) {
        const own = this.itemOf(use.column);
        const twin = other.use ? this.itemOf(other.use.column) : inputs[other.input ?? -1]?.item;
        if (twin) values.join(twin, own);
        const number = use.column.type.kind === 'number' ? parseDecimal(other.constant ?? '') : undefined;
        if (other.constant !== undefined)
          values.addConstant(
            own,
            number ? { kind: 'number', ...number } : { kind: 'string', bytes: other.constant, all: false },
          );
        if (relation !== 'stored') for (const side of [use, other.use ?? use]) this.deciding.add(side.column);
      }
    }
    for (const [item, { column }] of this.fetched) {
      values.join(item, this.itemOf(column));
      if (values.deciding.has(item) || column.nullable) this.deciding.add(column);
    }
    for (const table of this.tables) {
      for (const key of table.references) {
        for (const [at, name] of key.columns.entries()) {
          const own = table.columns.find((column) => column.name === name);
          const twin = this.catalog
            .table(key.parent)
            ?.columns.find((one) => one.name === this.catalog.referred(key)[at]);
          if (own && twin) values.join(this.itemOf(twin), this.itemOf(own));
        }
      }
    }
  }

  /** Ask once the columns are linked. */
  files(linkOf: (item: DataItem | undefined) => number, rules: ReadonlyMap<string, FieldRule>): DataFile[] {
    return this.tables.map((table) =>
      tableFile(table, this.catalog, {
        ddOf: this.ddOf,
        output: this.changed.has(table),
        traits: (column) => ({
          link: linkOf(column && this.itemOf(column)),
          decides: column !== undefined && this.deciding.has(column),
        }),
        ruleOf: (name) => rules.get(`${table.name}.${name}`) ?? rules.get(name),
      }),
    );
  }

  /** Where in a case each item that is filled straight from a column gets its value. */
  inputFields(files: readonly DataFile[]): [DataItem, { file: number; offset: number; size: number }][] {
    return this.fetched.flatMap(([item, { table, column }]) => {
      const file = files.findIndex(({ dd }) => dd === this.ddOf(table));
      const field = files[file]?.table?.columns[table.columns.indexOf(column)]?.value;
      return field ? [[item, { file, offset: field.offset, size: field.size }] as const] : [];
    });
  }

  outcomes(rules: ReadonlyMap<string, FieldRule>): Map<Statement, SqlOutcomes> {
    const { known, catalog } = this;
    const ruleOf = ({ table, column }: ColumnUse) =>
      rules.get(`${table.name}.${column.name}`) ?? rules.get(column.name);
    const setting = { all: known, catalog, ruleOf, mayBeNoDate: dateDoubter(this.application, rules) };
    const codesOf = (one: Precompiled): SqlOutcomes => {
      const guesses = this.guesses.get(one);
      return guesses ? likelyCodes(one, guesses.map(codesOf)) : possibleCodes(one, this.queriesOf(one)[0], setting);
    };
    return new Map(this.all.map((one) => [one.action, codesOf(one)]));
  }

  private get schema(): Schema {
    const { setting, entries, ddOf, application } = this;
    return { setting, entries, ddOf, isEbcdic: application.main.dialect.collation === 'ebcdic' };
  }

  private statement(one: Precompiled): SqlStatement {
    const status = one.statement.status.filter((field) => this.setsMessage || !isMessageField(field));
    return { ...one.statement, status, ...describeStatement(one, this.schema) };
  }

  /** `numbers` are the constants of the procedure division. */
  model(numbers: readonly string[]): DatabaseModel {
    const { entries, catalog, all, known, guesses } = this;
    const singled = numbers
      .map(Number)
      .filter((code) => Number.isInteger(code) && code <= -100 && code > -32_000 && code !== -999);
    const isUnordered = (one: Precompiled): boolean =>
      findKeys(one.query, 'ORDER', 'BY') < 0 &&
      (one.statement.verb === 'open' ? !alwaysFinds(one) : findKeys(one.query, 'FETCH') >= 0);
    const isDynamic = guesses.size > 0 || all.some(({ statement }) => statement.verb === 'prepare');
    const deferred = known.flatMap((one) => shiftedKeys(one).filter((key) => !isReferred(one, key, catalog, entries)));
    return {
      ddl: writeDdl(entries, this.setting, this.setting.rules ? deferred : []),
      schemas: [...new Set(entries.flatMap(({ schema }) => (schema ? identifier(schema) : [])))],
      sequences: entries.flatMap((entry) =>
        entry.kind === 'sequence' ? { sql: sqlName(entry), start: entry.start, step: entry.step } : [],
      ),
      statements: all.map((one) => this.statement(one)),
      dynamic: isDynamic
        ? storeSchema(this.schema, [...this.changed], this.encoding, this.application.main.dialect)
        : undefined,
      unordered:
        known.some(isUnordered) ||
        [...guesses].some(([{ statement }, likely]) => statement.verb === 'open' && likely.length === 0),
      codes: [
        ...new Set([
          UNAVAILABLE,
          ...singled.slice(0, 12),
          ROLLED_BACK,
          CHECK_PENDING,
          ...testedWarnings(this.application),
        ]),
      ],
    };
  }
}
