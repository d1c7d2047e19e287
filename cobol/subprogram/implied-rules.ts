import type { FieldRule } from '../../contracts/config.js';
import type { CallPreset } from '../../contracts/endpoint.js';
import type { Field } from '../../contracts/field.js';
import { withoutSubscripts } from '../../contracts/field.js';
import type { DataItem } from '../data/data-item.js';
import { type CallRecord, RETURN_CODE } from './call-record.js';

export interface Given {
  /** The fields that the port is given, each as a value of its own. */
  readonly passed?: readonly Field[];
  /** For a table, the item that counts its entries, where the configuration names one. */
  readonly counters?: ReadonlyMap<DataItem, DataItem>;
  readonly presets?: readonly CallPreset[];
}

/** What a caller can be relied on for, as `fields`: a number is a number, and the count of a table is within its bounds. */
export function impliedRules(
  record: CallRecord,
  { passed = [], counters, presets = [] }: Given,
): Record<string, FieldRule> {
  const rules: Record<string, FieldRule> = { [RETURN_CODE]: { values: ['0'] } };
  const { items } = record;
  const numbers = new Set(passed.filter(({ type }) => 'digits' in type).map(({ name }) => withoutSubscripts(name)));
  for (const name of numbers) if (items.filter((item) => item.name === name).length === 1) rules[name] = {};
  const isPreset = (item: DataItem): boolean =>
    presets.some(({ field }) => field.offset === record.fieldOf(item)?.offset);
  for (const table of items) {
    const { min = 0, max, dependingOn } = table.occurs ?? {};
    const counter = counters?.get(table) ?? items.find(({ name }) => name === dependingOn?.[0]);
    if (counter && !isPreset(counter)) rules[counter.name] = { min: String(dependingOn ? min : 0), max: String(max) };
  }
  return rules;
}
