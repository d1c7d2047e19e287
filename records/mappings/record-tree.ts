// A whole record to a tree of values, and back.

import type { Reason } from '../../contracts/reason.js';
import { reason } from '../../contracts/reason.js';
import { showField } from '../show-field.js';
import type { RecordStyle } from '../style.js';
import type { Binding, Bindings, ListBinding, NestedField } from './bind-fields.js';
import { readValue, writeValue } from './field-value.js';
import { holdsNumber, readPlain } from './plain-value.js';
import { type Misfit, NULL, type Path, type Scalar, type Value, valueAt } from './value.js';

/** A value that did not fit, with each side's name for it. */
export interface FieldMisfit {
  readonly field: NestedField;
  readonly path: Path;
  readonly why: Reason;
}

function isUnder(path: Path, start: Path): boolean {
  return start.every((step, at) => path[at] === step);
}

/** A tree with these values at these paths. Properties are in the order in which they first come. */
export function treeOf(leaves: readonly { readonly path: Path; readonly value: Value }[], depth = 0): Value {
  const children = new Map<string | number, (typeof leaves)[number][]>();
  for (const leaf of leaves) {
    const step = leaf.path[depth];
    if (step === undefined) continue;
    const own = children.get(step);
    if (own) own.push(leaf);
    else children.set(step, [leaf]);
  }
  const [first] = children.keys();
  if (first === undefined) return leaves[0]?.value ?? { kind: 'object', properties: new Map() };
  const entries = [...children].map(([step, own]) => [String(step), treeOf(own, depth + 1)] as const);
  if (typeof first === 'number') return { kind: 'list', items: entries.map(([, value]) => value) };
  return { kind: 'object', properties: new Map(entries) };
}

/** How many entries of a table are in use. Undefined if its counter holds no such number. */
export function entriesInUse(record: Buffer, { counter, room }: ListBinding, style: RecordStyle): number | undefined {
  if (!counter) return room;
  const count = readPlain(record, counter, style);
  return count.kind === 'decimal' && count.value >= 0n && count.value <= room ? Number(count.value) : undefined;
}

/** Whether a path leads into an entry that comes after the first `count` of a list. */
export function isBeyond(path: Path, list: ListBinding, count: number): boolean {
  return isUnder(path, list.path) && Number(path[list.path.length] ?? -1) >= count;
}

/**
 * The record as the port is to have it. A field that does not fit is null there, and is among the misfits. `read` may
 * stand in for `readValue`, for a form that holds more or less.
 */
export function recordToTree(
  record: Buffer,
  { fields, lists }: Bindings,
  style: RecordStyle,
  read = ({ field, form }: Binding): Scalar | Misfit => readValue(record, field, form, style),
): { value: Value; misfits: FieldMisfit[] } {
  const misfits: FieldMisfit[] = [];
  const counted = lists.map((list) => {
    const { counter, path, room } = list;
    const count = entriesInUse(record, list, style);
    if (counter && count === undefined) {
      const why = reason('misfit-bad-count', { value: showField(record, counter, style), most: room });
      misfits.push({ field: counter, path, why });
    }
    return { list, count: count ?? 0 };
  });
  const isInUse = ({ path }: { path: Path }): boolean =>
    !counted.some(({ list, count }) => isBeyond(path, list, count));
  const leaves = fields.filter(isInUse).map((binding): { path: Path; value: Value } => {
    const { field, path } = binding;
    const value = read(binding);
    if (value.kind !== 'misfit') return { path, value };
    misfits.push({ field, path, why: value.why });
    return { path, value: NULL };
  });
  for (const { path } of lists.filter(isInUse)) leaves.push({ path, value: { kind: 'list', items: [] } });
  return { value: treeOf(leaves), misfits };
}

/** How many entries the port has for a table. */
export function lengthAt(tree: Value, { path }: ListBinding): number {
  const list = valueAt(tree, path);
  return list?.kind === 'list' ? list.items.length : 0;
}

const ZERO = { kind: 'decimal', value: 0n, scale: 0 } as const;

/**
 * Stores the port's values in `record`, and returns those that do not fit or are absent. A counter with no value of its
 * own gets its list's length, and the entries after that are left as they were. With no counter they are zero or blank.
 */
export function treeToRecord(tree: Value, bindings: Bindings, record: Buffer, style: RecordStyle): FieldMisfit[] {
  const { fields, lists } = bindings;
  const misfits: FieldMisfit[] = [];
  const store = ({ field, path, form }: Omit<Binding, 'parts'>, value: Value | undefined): void => {
    const why = value ? writeValue(record, field, form, value, style)?.why : reason('misfit-absent');
    if (why) misfits.push({ field, path, why });
  };
  for (const list of lists) {
    const { path, room, counter } = list;
    const count = lengthAt(tree, list);
    const field = fields.findLast((one) => isUnder(one.path, path))?.field ?? counter;
    if (field && count > room)
      misfits.push({ field, path, why: reason('misfit-too-many-entries', { count, most: room }) });
    else if (counter) store({ field: counter, path, form: {} }, { ...ZERO, value: BigInt(count) });
  }
  for (const binding of fields) {
    const { field, path } = binding;
    const ended = lists.find((list) => isBeyond(path, list, lengthAt(tree, list)));
    if (!ended) store(binding, valueAt(tree, path));
    else if (!ended.counter) store({ field, path, form: {} }, holdsNumber(field) ? ZERO : NULL);
  }
  return misfits;
}
