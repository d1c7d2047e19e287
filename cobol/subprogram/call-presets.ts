// The fields of a call that a port is never given, and what they hold at its start. They go by their place in the call,
// since a name may stand twice, or also be that of a field of a file.
import type { CallPreset, Endpoint } from '../../contracts/endpoint.js';
import type { Field } from '../../contracts/field.js';
import type { DataItem } from '../data/data-item.js';
import { lineage } from '../program/item-tree.js';
import type { CallEntry, CallRecord } from './call-record.js';
import type { ItemUses } from './item-uses.js';
import type { MethodMap } from './map-method.js';

/** Bytes of a call. */
class ByteSet {
  private readonly bytes: Uint8Array;

  constructor({ size }: CallRecord, fields: readonly Field[] = []) {
    this.bytes = new Uint8Array(size);
    for (const field of fields) this.add(field);
  }

  add({ offset, size }: Field): void {
    this.bytes.fill(1, offset, offset + size);
  }

  hasAny({ offset, size }: Field): boolean {
    return this.bytes.subarray(offset, offset + size).includes(1);
  }

  hasAll({ offset, size }: Field): boolean {
    return !this.bytes.subarray(offset, offset + size).includes(0);
  }
}

const fieldsOf = (entries: readonly CallEntry[]): Field[] => entries.map(({ field }) => field);
const isFiller = ({ item }: CallEntry): boolean => item.name === 'FILLER';

/** Whether it is, or lies in, a redefinition that is inside `outer`. */
function redefinesWithin(item: DataItem, outer?: DataItem): boolean {
  const around = outer ? lineage(outer) : [];
  return lineage(item).some((one) => one.redefines && !around.includes(one));
}

function blank({ item, field }: CallEntry): (CallEntry & CallPreset)[] {
  if ('digits' in field.type) return [{ item, field, values: ['0'] }];
  return field.type.kind === 'text' ? [{ item, field, values: [''] }] : [];
}

/** FILLER is blank too. Of two that share bytes, the first counts. An item in `ruled` has an entry under `fields`. */
function settle(record: CallRecord, own: readonly (CallEntry & CallPreset)[], ruled: readonly string[]): CallPreset[] {
  const { entries } = record;
  const named = new ByteSet(record, fieldsOf(entries.filter((one) => !isFiller(one))));
  const fillers = entries.filter((one) => isFiller(one) && !named.hasAny(one.field)).flatMap(blank);
  const isRuled = ({ item }: CallEntry): boolean => lineage(item).some(({ name }) => ruled.includes(name));
  const taken = new ByteSet(record, fieldsOf(entries.filter(isRuled)));
  const presets: CallPreset[] = [];
  for (const { field, values } of [...own, ...fillers]) {
    if (taken.hasAny(field)) continue;
    taken.add(field);
    presets.push({ field, values });
  }
  return presets;
}

/**
 * A result starts blank, since the method never sees what it held. A flag that is passed and only set has one of its two
 * values. `unseen` are the items of a passed group for which its object has no place.
 */
export function methodPresets(
  record: CallRecord,
  map: MethodMap,
  unseen: readonly DataItem[],
  ruled: readonly string[],
): CallPreset[] {
  const { entries } = record;
  const passed = new ByteSet(record, map.passed);
  const returned = new ByteSet(record, map.returned);
  const given = entries.filter(
    ({ item, field }) => passed.hasAll(field) && !lineage(item).some((one) => unseen.includes(one)),
  );
  const seen = new ByteSet(record, fieldsOf(given));
  const results = entries.filter(({ field }) => returned.hasAll(field) && !seen.hasAny(field));
  // Bytes that have two descriptions are blank by the one that the method returns.
  const mapped = map.results.flatMap((result) => result.mapped).flatMap(({ item }) => item ?? []);
  const asReturned = results.filter(({ item }) =>
    mapped.some((outer) => lineage(item).includes(outer) && !redefinesWithin(item, outer)),
  );
  const flags = given.flatMap(({ item, field }) => {
    const first = record.fieldOf(item) ?? field;
    const isArgument = 'digits' in field.type && map.passed.some(({ name }) => name === item.name);
    const truths = !isArgument && map.uses.isOnlySet(first) && map.uses.truthsOf(item, first);
    return truths ? [{ item, field, values: [...truths] }] : [];
  });
  return settle(record, [...[...asReturned, ...results].flatMap(blank), ...flags], ruled);
}

/** What is not in the request and may be set starts blank, since the service never sees what it held. */
export function endpointPresets(
  record: CallRecord,
  { fields }: Endpoint,
  uses: ItemUses,
  ruled: readonly string[],
): CallPreset[] {
  const passed = new ByteSet(
    record,
    fields.filter((field) => field.passed),
  );
  const results = record.entries.filter(
    ({ item, field }) => !redefinesWithin(item) && !passed.hasAny(field) && uses.isSet(record.fieldOf(item) ?? field),
  );
  return settle(record, results.flatMap(blank), ruled);
}
