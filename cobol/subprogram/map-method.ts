import type { ProgramConfig } from '../../contracts/config.js';
import type { Field } from '../../contracts/field.js';
import type { MethodConfig } from '../../contracts/method-config.js';
import { overlaps } from '../../records/collation.js';
import type { DataItem } from '../data/data-item.js';
import { descendants, inTable } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { CallRecord } from './call-record.js';
import { ItemUses } from './item-uses.js';

/** Reports a fault at a key under `method`. */
export type Refuse = (at: readonly PropertyKey[], message: string) => never;

/** Something in a call that has a name. The field of a table has all its entries. RETURN-CODE has no item. */
export interface CallItem {
  readonly field: Field;
  readonly item?: DataItem;
  /** It is one entry of its item, as `RATE(2)` is. */
  readonly isEntry?: boolean;
}

/** What one Java value stands for: an item, or several that make up an object. */
export type Mapped = CallItem | CallItem[];

/** The items of a call that a Java method is given, and those that it answers with. */
export interface MethodMap {
  readonly parameters: readonly Mapped[];
  /** The property '' is the result itself. */
  readonly results: readonly { readonly mapped: Mapped; readonly property: string }[];
  /** All the fields of each, with the counters of their tables. */
  readonly passed: readonly Field[];
  readonly returned: readonly Field[];
  /** For a table, the item that says how many of its entries are in use. */
  readonly counters: ReadonlyMap<DataItem, DataItem>;
  readonly uses: ItemUses;
  isIgnored(field: Field): boolean;
}

function namedItems(record: CallRecord): CallItem[] {
  const { items, returnCode } = record;
  const whole = items.flatMap((item) => {
    const field = item.parent && inTable(item.parent) ? undefined : record.fieldOf(item);
    return field ? [{ item, field: { ...field, size: field.size * (item.occurs?.max ?? 1) } }] : [];
  });
  const entries = record.fields
    .filter(({ name }) => name.endsWith(')'))
    .map((field) => ({ field, item: items.find(({ name }) => field.name.startsWith(`${name}(`)), isEntry: true }));
  const codes = [{ ...returnCode, name: 'RETURN-CODE' }, returnCode].map((field) => ({ field }));
  return [...whole, ...entries, ...codes].filter(({ field }) => field.name !== 'FILLER');
}

function countersOf({ items }: CallRecord, method: MethodConfig, refuse: Refuse): Map<DataItem, DataItem> {
  const itemNamed = (wanted = ''): DataItem | undefined => items.find(({ name }) => name === wanted.toUpperCase());
  const counters = new Map<DataItem, DataItem>();
  for (const item of items) {
    const counter = itemNamed(item.occurs?.dependingOn?.[0]);
    if (counter) counters.set(item, counter);
  }
  for (const [tableName, counterName] of Object.entries(method.counts ?? {})) {
    const table = itemNamed(tableName);
    const counter = itemNamed(counterName);
    if (!table?.occurs)
      return refuse(['counts', tableName], `${tableName} is no item of the arguments that has OCCURS`);
    if (!counter?.type || !('digits' in counter.type))
      return refuse(['counts', tableName], `${counterName} is no number among the arguments`);
    counters.set(table, counter);
  }
  return counters;
}

/** A setting that names nothing would be ignored in silence. */
function checkConversions({ items }: CallRecord, method: MethodConfig, refuse: Refuse): void {
  const known = new Set(['*', 'RETURN-CODE', ...items.map(({ name }) => name)]);
  const named = {
    names: Object.keys(method.names ?? {}),
    dates: Object.keys(method.dates ?? {}),
    nulls: method.nulls ?? [],
    values: Object.keys(method.values).filter((key) => typeof method.values[key] !== 'string'),
  };
  for (const [key, names] of Object.entries(named)) {
    const unknown = names.find((name) => !known.has(name.toUpperCase()));
    if (unknown !== undefined) refuse([key], `${unknown} is no part of the arguments. Correct or remove it`);
  }
}

/** A result that the mapping forgot would otherwise be reported as a defect of the port. */
export function mapMethod(
  program: Program,
  record: CallRecord,
  method: MethodConfig,
  compare: ProgramConfig['compare'],
  refuse: Refuse,
): MethodMap {
  const all = namedItems(record);
  const named = (name: string): CallItem[] => all.filter(({ field }) => field.name === name.toUpperCase());
  const find = (name: string, at: readonly PropertyKey[]): CallItem => {
    const [found, twin] = named(name.replaceAll(' ', ''));
    const known = all.slice(0, 12).map(({ field }) => field.name);
    if (!found)
      return refuse(at, `${name} is no part of the arguments of ${program.name}. Use one of ${known.join(', ')}`);
    return twin ? refuse(at, `${name} stands twice in the arguments. Map the group that holds it`) : found;
  };
  const findAll = (names: string | string[], at: readonly PropertyKey[]): Mapped =>
    typeof names === 'string' ? find(names, at) : names.map((name) => find(name, at));

  const { returns = {} } = method;
  const parameters = method.arguments.map((names, index) => findAll(names, ['arguments', index]));
  const results =
    typeof returns === 'string' || Array.isArray(returns)
      ? [{ mapped: findAll(returns, ['returns']), property: '' }]
      : Object.entries(returns).map(([name, property]) => ({ mapped: find(name, ['returns', name]), property }));
  checkConversions(record, method, refuse);

  const counters = countersOf(record, method, refuse);
  const withCounters = ({ field, item, isEntry }: CallItem): Field[] => {
    const own = item && !isEntry ? descendants(item).flatMap((table) => counters.get(table) ?? []) : [];
    return [field, ...own.flatMap((counter) => record.fieldOf(counter) ?? []).filter((one) => !overlaps(one, field))];
  };
  const passed = parameters.flat().flatMap(withCounters);
  const returned = results.flatMap(({ mapped }) => mapped).flatMap(withCounters);
  const ignored = (compare ?? []).filter(({ ignore }) => ignore).map(({ field }) => field.toUpperCase());
  const ignoredFields = ignored.flatMap(named).map(({ field }) => field);
  const isIgnored = (field: Field): boolean =>
    ignored.includes(field.name) || ignoredFields.some((other) => overlaps(field, other));

  const uses = new ItemUses(program, record);
  const forgotten = uses.set.find(
    (field) => !isIgnored(field) && ![...passed, ...returned].some((other) => overlaps(field, other)),
  );
  if (!forgotten) return { parameters, results, passed, returned, counters, uses, isIgnored };
  return refuse(
    ['returns'],
    `${program.name} sets ${forgotten.name}, and the method gives nothing for it. Add it to returns, or ignore it under compare with a reason`,
  );
}
