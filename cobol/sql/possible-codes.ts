import type { Slot } from '../../contracts/program-model.js';
import { powerOfTen } from '../../records/decimal.js';
import { formatDecimal } from '../../records/number.js';
import type { DataItem } from '../data/data-item.js';
import { type Catalog, type CatalogColumn, type CatalogTable, equatesNulls, keysOf } from './catalog.js';
import { checkedRule } from './check-rules.js';
import { alwaysFinds, mayFindMany, type Precompiled } from './precompile-statement.js';
import { fetchedBy, type RowKey, soughtBy, storedBy } from './row-keys.js';
import type { ColumnUse, Term } from './term.js';
import { allTokens, findKeys, keyOf, mentions } from './tokens.js';
import { asDecimal, type DecimalType, isExact, typeOfColumn } from './value-type.js';

export type Rule = NonNullable<Slot['rule']>;

/** Something that the flow analysis may know when a statement starts, or learns from how it ends. */
export type SqlFact =
  | { readonly kind: 'present' | 'absent'; readonly rows: RowKey }
  | { readonly kind: 'obeys'; readonly item: DataItem; readonly rule: Rule };

export interface Ending {
  readonly code: number;
  /** It cannot happen where this is known. */
  readonly unless?: SqlFact;
  readonly shows?: readonly SqlFact[];
  /** Though its code is not 0, some rows may have been fetched or changed. */
  readonly isPartial?: boolean;
}

/** How a statement can end on a valid case. A branch that needs any other SQLCODE is counted as needing a fault. */
export interface SqlOutcomes {
  readonly endings: readonly Ending[];
  /** Whether it may take a row away from those that a key names, and whether it may add one. */
  readonly removes: (rows: RowKey) => boolean;
  readonly adds: (rows: RowKey) => boolean;
}

export interface SqlSetting {
  readonly catalog: Catalog;
  readonly all: readonly Precompiled[];
  /** The rule that the configuration has for a column. */
  readonly ruleOf: (use: ColumnUse) => Rule | undefined;
  /** Whether what a valid case puts in a host variable may be no date or time. */
  readonly mayBeNoDate: (item: DataItem) => boolean;
}

function verbOf({ tokens }: Precompiled): string {
  return keyOf(tokens[0]);
}

function fact(kind: 'present' | 'absent', rows: RowKey | undefined): SqlFact | undefined {
  return rows && { kind, rows };
}

/** The least and the greatest value of a numeric column. */
function boundsOf({ type: { type, rule } }: CatalogColumn): Required<Pick<Rule, 'min' | 'max'>> | undefined {
  if (!('digits' in type)) return undefined;
  const most = formatDecimal(powerOfTen(type.digits) - 1n, type.scale);
  return { min: rule?.min ?? `-${most}`, max: rule?.max ?? most };
}

function ofKeys(one: Precompiled, table: CatalogTable, given: readonly string[], catalog: Catalog): Ending[] {
  const verb = verbOf(one);
  const touches = (key: readonly string[]): boolean => key.some((name) => given.includes(name));
  const isLeftNull = (name: string, key: readonly string[]): boolean =>
    verb === 'INSERT' &&
    one.translator.arithmetic.rules !== undefined &&
    equatesNulls(table, key) &&
    table.columns.some((column) => column.name === name && column.nullable);
  const repeats = (key: readonly string[]): boolean =>
    verb === 'UPDATE' ? touches(key) : key.every((name) => given.includes(name) || isLeftNull(name, key));
  const duplicates = (verb === 'MERGE' ? [] : keysOf(table).filter(repeats)).map((key): Ending => {
    const rows = verb === 'INSERT' ? storedBy(one, key, table) : undefined;
    return { code: -803, unless: fact('absent', rows), shows: rows && [{ kind: 'present', rows }] };
  });
  const orphans = table.references
    .filter(({ columns }) => touches(columns))
    .map((key): Ending => {
      const parent = catalog.table(key.parent);
      return {
        code: -530,
        unless: fact('present', parent && storedBy(one, key.columns, parent, catalog.referred(key))),
      };
    });
  const children = catalog.childrenOf(table).map(({ key }) => key);
  const isReferred = verb === 'UPDATE' && children.some((key) => touches(catalog.referred(key)));
  const isKept =
    verb === 'DELETE' && children.some(({ onDelete }) => onDelete === 'RESTRICT' || onDelete === 'NO ACTION');
  return [...duplicates, ...orphans, ...(isReferred ? [{ code: -531 }] : []), ...(isKept ? [{ code: -532 }] : [])];
}

function checksOn(table: CatalogTable, { name }: CatalogColumn): number {
  return table.checks.filter((check) => allTokens(check).some((token) => keyOf(token) === name)).length;
}

/** Whether all that an item's picture allows lies within the bounds. The flow analysis tests no array. */
function alwaysObeys({ type }: DataItem, { min, max }: Required<Pick<Rule, 'min' | 'max'>>): boolean {
  if (!type || !('digits' in type)) return false;
  const most = Number(formatDecimal(powerOfTen(type.digits) - 1n, type.scale));
  return most <= Number(max) && (type.signed ? -most : 0) >= Number(min);
}

/** Values that a column refuses. */
function ofInputs({ translator, inputs }: Precompiled, { mayBeNoDate }: SqlSetting): Ending[] {
  return translator.met.flatMap(({ use: { table, column }, other, relation }) => {
    const { item, variable } = inputs[other.input ?? -1] ?? {};
    if (!item || !variable) return [];
    const { kind, size } = column.type;
    const endings: Ending[] = [];
    if (/^(date|time|timestamp)$/.test(kind) && mayBeNoDate(item)) endings.push({ code: -180 }, { code: -181 });
    if (relation !== 'stored') return endings;
    const bounds = boundsOf(column);
    if (bounds && !(variable.value.array && alwaysObeys(item, bounds)))
      endings.push({ code: -302, unless: { kind: 'obeys', item, rule: bounds } });
    if (/char$/.test(kind) && item.size > size) endings.push({ code: -404 });
    if (variable.indicator && !column.nullable) endings.push({ code: -407 });
    if (checksOn(table, column) > 0) {
      const rule = checkedRule(table, column);
      const isUnderstood = checksOn(table, column) === 1 && Boolean(rule?.values ?? rule?.min ?? rule?.max);
      endings.push({ code: -545, unless: rule && isUnderstood ? { kind: 'obeys', item, rule } : undefined });
    }
    return endings;
  });
}

/** Whether a value's own type holds no more than its column, so that it overflows before it is stored. */
function overflowsFirst({ lax, type }: Term, column: CatalogColumn): boolean {
  const own = typeOfColumn(column.type);
  if (!lax || !isExact(type) || !isExact(own)) return false;
  const wholeDigits = ({ digits, scale }: DecimalType): number => digits - scale;
  return wholeDigits(asDecimal(type)) <= wholeDigits(asDecimal(own));
}

/** An UPDATE that works out a number from a row's own can go past the column's size, or past a CHECK. */
function ofComputed({ tokens, change }: Precompiled): Ending[] {
  const where = findKeys(tokens, 'WHERE');
  const computes = mentions(tokens.slice(0, where < 0 ? undefined : where), /^[-+*/]$/);
  const numbers = change?.stored.filter(({ type }) => type.kind === 'number') ?? [];
  if (!change || keyOf(tokens[0]) !== 'UPDATE' || !computes || numbers.length === 0) return [];
  const overflows = [...change.computed]
    .filter(([column]) => numbers.includes(column))
    .map(([column, value]) => (overflowsFirst(value, column) ? -802 : -406));
  const isChecked = numbers.some((column) => checksOn(change.table, column) > 0);
  return [...new Set(overflows), ...(isChecked ? [-545] : [])].map((code) => ({ code }));
}

function allowsZero(use: ColumnUse, { ruleOf }: SqlSetting): boolean {
  const { table, column } = use;
  const { values, min = 0, max = 0 } = { ...column.rule, ...checkedRule(table, column), ...ruleOf(use) };
  const isUnderstood = checksOn(table, column) === 0 || Object.keys(checkedRule(table, column)).length > 0;
  return isUnderstood && (values?.some((value) => Number(value) === 0) ?? (Number(min) <= 0 && Number(max) >= 0));
}

/** A column that is a divisor can be zero, unless the statement tests it. An indicator makes the error a warning. */
function ofDivisors(
  { outputs, statement }: Precompiled,
  query: Precompiled | undefined,
  setting: SqlSetting,
): Ending[] {
  if (!query || statement.verb === 'open' || mentions(query.query, /^CASE$/)) return [];
  const { divisors, met, arithmetic, outermost } = query.translator;
  const isTested = ({ column }: ColumnUse): boolean => met.some(({ use }) => use.column === column);
  if (!arithmetic.rules || !divisors.some((use) => !isTested(use) && allowsZero(use, setting))) return [];
  const computed = outputs.filter((_, at) => !outermost?.selected[at]);
  const codes = computed.map(({ variable }) => (variable.indicator ? 802 : -802));
  return [...new Set(codes.length > 0 ? codes : [-802])].map((code) => ({ code }));
}

function ofOutputs({ outputs }: Precompiled, query: Precompiled | undefined, { ruleOf }: SqlSetting): Ending[] {
  const selected = query?.translator.outermost?.selected ?? [];
  const excludesNull = findKeys(query?.query ?? [], 'NOT', 'NULL') >= 0;
  return outputs.flatMap(({ item: { type }, variable }, at) => {
    const use = selected[at];
    if (!use) return [];
    const { column, table } = use;
    const rule = { ...boundsOf(column), ...column.rule, ...checkedRule(table, column), ...ruleOf(use) };
    const largest = Math.max(...(rule.values ?? [rule.min, rule.max]).map((value) => Math.abs(Number(value))));
    const isDecimal = type?.kind === 'packed' || type?.kind === 'zoned';
    const overflows = isDecimal && !(column.identity && !ruleOf(use)) && largest > 10 ** (type.digits - type.scale);
    return [
      ...(overflows ? [{ code: variable.indicator ? 304 : -304 }] : []),
      ...(column.nullable && !variable.indicator && !excludesNull ? [{ code: -305 }] : []),
    ];
  });
}

function changesKey(one: Precompiled, { table, columns }: RowKey): boolean {
  return one.change?.table === table && one.change.stored.some(({ name }) => columns.has(name));
}

/** A DELETE may reach any table through its foreign keys. */
function removes(one: Precompiled, rows: RowKey): boolean {
  const deletes = one.change !== undefined && mentions(one.tokens, /^DELETE$/);
  if (deletes && (one.change?.table === rows.table || rows.table.references.length > 0)) return true;
  return verbOf(one) !== 'INSERT' && changesKey(one, rows);
}

function successOf(one: Precompiled, query: Precompiled | undefined, { all }: SqlSetting): SqlFact[] {
  const verb = verbOf(one);
  const sought = soughtBy(one);
  if (verb === 'DELETE') return sought ? [{ kind: 'absent', rows: sought }] : [];
  const { table } = one.change ?? {};
  const inserted = table && verb === 'INSERT' ? keysOf(table).flatMap((key) => storedBy(one, key, table) ?? []) : [];
  // A cursor may give a row that has been changed since it was opened.
  const fetched = fetchedBy(one, query).filter((rows) => query === one || !all.some((other) => removes(other, rows)));
  const overwritten = one.outputs.some(({ item }) => [...(sought?.columns.values() ?? [])].includes(item));
  const found = sought && !changesKey(one, sought) && !overwritten ? [sought] : [];
  // The query of a change may put other values in the host variables that it was made with.
  if (one.change && one.outputs.length > 0) return [];
  return [...inserted, ...fetched, ...found].map((rows) => ({ kind: 'present', rows }));
}

/** `query` is the statement that selects for this one: itself, or the OPEN of its cursor. */
export function possibleCodes(one: Precompiled, query: Precompiled | undefined, setting: SqlSetting): SqlOutcomes {
  const { change, statement } = one;
  const sought = soughtBy(one);
  const searches =
    change?.searches && statement.verb === 'change' && statement.name === undefined && verbOf(one) !== 'MERGE';
  const mayMiss = searches || statement.verb === 'fetch' || (statement.verb === 'select' && !alwaysFinds(one));
  const miss: Ending = {
    code: 100,
    unless: fact('present', sought),
    shows: sought && [{ kind: 'absent', rows: sought }],
    isPartial: statement.rowset !== undefined || (change !== undefined && statement.verb === 'select'),
  };
  const given = change?.stored.filter(({ identity }) => !identity).map(({ name }) => name) ?? [];
  const rollsBack = statement.verb.startsWith('rollback');
  const refusals = [
    ...(change ? ofKeys(one, change.table, given, setting.catalog) : []),
    ...ofInputs(one, setting),
    ...ofComputed(one),
  ];
  const ofSomeRows = [{ code: -253, isPartial: true }, { code: -254 }];
  return {
    endings: [
      { code: 0, shows: successOf(one, query, setting) },
      ...(mayMiss ? [miss] : []),
      ...(statement.verb === 'select' && mayFindMany(one) ? [{ code: -811 }] : []),
      ...(statement.rowset?.continues && refusals.length > 0 ? ofSomeRows : refusals),
      ...ofDivisors(one, query, setting),
      ...ofOutputs(one, query, setting),
    ],
    removes: (rows) => rollsBack || removes(one, rows),
    adds: (rows) => rollsBack || (change?.table === rows.table && (verbOf(one) !== 'UPDATE' || changesKey(one, rows))),
  };
}

/** How a dynamic statement can end, from the texts that it is likely to have. It may change any row. */
export function likelyCodes({ statement }: Precompiled, likely: readonly SqlOutcomes[]): SqlOutcomes {
  const unknown: Ending[] = statement.verb === 'execute' && likely.length === 0 ? [{ code: 100 }] : [];
  const failures = likely.flatMap(({ endings }) => endings).filter(({ code }) => code !== 0);
  const endings = [{ code: 0 }, ...unknown, ...failures.map(({ code, unless }) => ({ code, unless }))];
  const changes = (rows: RowKey, how: 'adds' | 'removes'): boolean =>
    statement.verb === 'execute' || likely.some((outcomes) => outcomes[how](rows));
  return { endings, removes: (rows) => changes(rows, 'removes'), adds: (rows) => changes(rows, 'adds') };
}
