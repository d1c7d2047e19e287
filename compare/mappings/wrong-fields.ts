import { type Reason, reason } from '../../contracts/reason.js';
import {
  type Binding,
  type BoundFields,
  formOf,
  holdersOf,
  type ListBinding,
} from '../../records/mappings/bind-fields.js';
import { valueBytes } from '../../records/mappings/field-value.js';
import type { FieldsInUse } from '../../records/mappings/fields-in-use.js';
import type { FileMapping } from '../../records/mappings/file-mapping.js';
import { isBlank } from '../../records/mappings/plain-value.js';
import { entriesInUse, isBeyond, lengthAt } from '../../records/mappings/record-tree.js';
import { type Misfit, misfit, NULL, type Value, valueAt } from '../../records/mappings/value.js';
import { readNumber } from '../../records/number.js';

/** A field with what the port has for it. One with no partner has an empty path. */
export interface FieldCheck extends Binding {
  readonly value?: Value;
  readonly fault?: Reason;
}

/** Whether the port may have nothing for a field: it is blank, or it is zero in an entry of a table. */
export function mayBeAbsent({ style }: FileMapping, record: Buffer, { field, form }: Binding): boolean {
  if (isBlank(record, field, style)) return true;
  const isInTable = holdersOf(field).some(({ entry }) => entry !== undefined);
  return (isInTable || form.type === 'date') && readNumber(record, field, style) === 0n;
}

/** A counter that has no value of its own is held to its list's length. */
function lengthChecks(list: ListBinding, { bindings }: BoundFields, tree: Value): FieldCheck[] {
  const { path, room, counter } = list;
  const count = lengthAt(tree, list);
  const last = bindings.fields.findLast((binding) => isBeyond(binding.path, list, 0));
  if (last && count > room) return [{ ...last, path, fault: reason('misfit-too-many-entries', { count, most: room }) }];
  if (!counter || bindings.fields.some(({ field }) => field === counter)) return [];
  const value = { kind: 'decimal', value: BigInt(count), scale: 0 } as const;
  return [{ field: counter, parts: [counter], path: [...path, 'length'], form: {}, value }];
}

/** The fields that are in use in a record, with or without a partner. */
export function dueFields(mapping: FileMapping, record: Buffer, inUse: FieldsInUse, bound: BoundFields): Binding[] {
  const unused: ReadonlySet<Binding['field']> = inUse.unused;
  const cuts = bound.bindings.lists.flatMap((list) => {
    const count = list.counter && entriesInUse(record, list, mapping.style);
    return count === undefined ? [] : [{ list, count }];
  });
  const isDue = ({ field, path }: Binding): boolean =>
    !unused.has(field) && !cuts.some(({ list, count }) => isBeyond(path, list, count));
  const unpaired = bound.unpaired.map((field) => ({
    field,
    parts: [field],
    path: [],
    form: formOf(field, mapping.settings),
  }));
  return [...bound.bindings.fields.filter(isDue), ...unpaired];
}

/** The fields of a record that do not hold what the port has for them. */
export function wrongFields(
  mapping: FileMapping,
  record: Buffer,
  inUse: FieldsInUse,
  bound: BoundFields,
  tree: Value,
): FieldCheck[] {
  const lengths = bound.bindings.lists.flatMap((list) => lengthChecks(list, bound, tree));
  const wrong = lengths.filter((check) => check.fault || !mapping.holds(record, check, check.value ?? NULL));
  for (const binding of dueFields(mapping, record, inUse, bound)) {
    const value = binding.path.length > 0 ? valueAt(tree, binding.path) : undefined;
    const isRight = value ? mapping.holds(record, binding, value) : mayBeAbsent(mapping, record, binding);
    if (!isRight) wrong.push({ ...binding, value });
  }
  return wrong;
}

/** The bytes that a field would have with the port's value. */
export function portBytes(mapping: FileMapping, check: FieldCheck): Buffer | Misfit {
  const { field, form, value, fault } = check;
  if (fault || !value) return misfit(fault ?? reason('misfit-absent'));
  return valueBytes(mapping.normalised(value, check), field, form, mapping.style);
}

/** The record with the port's values wherever they differ and fit. */
export function overlaid(
  mapping: FileMapping,
  { record, wrong }: { record: Buffer; wrong: readonly FieldCheck[] },
): Buffer {
  const result = Buffer.from(record);
  for (const check of wrong) {
    const bytes = portBytes(mapping, check);
    if (Buffer.isBuffer(bytes)) bytes.copy(result, check.field.offset);
  }
  return result;
}
