import type { DataItem } from '../cobol/data/data-item.js';
import { descendants } from '../cobol/program/item-tree.js';
import type { CallRecord } from '../cobol/subprogram/call-record.js';
import type { MethodMap } from '../cobol/subprogram/map-method.js';
import type { MethodConfig } from '../contracts/method-config.js';
import { overlaps } from '../records/collation.js';
import { pairNames } from '../records/mappings/pair-names.js';
import { findJava } from './init/init-java.js';
import { PortTypes } from './init/init-types.js';

/**
 * Where one group is both passed and returned, the items for which the parameter's class has no field. They are results,
 * and must start blank before the port is built, so this reads its source. The driver refuses a method for which that
 * has missed one.
 */
export function unseenItems(record: CallRecord, map: MethodMap, method: MethodConfig, base: string): DataItem[] {
  if (!map.passed.some((field) => map.returned.some((other) => overlaps(field, other)))) return [];
  const types = new PortTypes(findJava(base).classes);
  const [, owner = '', name] = /^(.*)[.#](.*)$/.exec(method.name) ?? [];
  const holder = types.classes.find((one) => `${owner.replaceAll('$', '.')}.`.startsWith(`${one.name}.`));
  const declared = holder && types.named(owner.replaceAll('$', '.'), holder);
  const [own, overload] =
    declared?.methods.filter((one) => one.name === name && one.parameters.length === map.parameters.length) ?? [];
  if (!holder || !own || overload) return [];
  const namesIn = (type: string, depth: number): string[] => {
    const inner = depth > 0 ? types.named(type, holder) : undefined;
    return (inner ? types.fieldsOf(inner, holder) : []).flatMap((field) => [
      field.name,
      ...namesIn(field.type, depth - 1),
    ]);
  };
  const isReadTable = (item: DataItem): boolean => {
    const field = record.fieldOf(item);
    return descendants(item).some(({ occurs }) => occurs) && field !== undefined && map.uses.isRead(field);
  };
  return map.parameters.flatMap((mapped, at) => {
    const group = Array.isArray(mapped) ? undefined : mapped.item;
    const names = namesIn(own.parameters[at]?.type ?? '', 3);
    if (!group || group.occurs || names.length === 0) return [];
    const { pairs, ambiguous } = pairNames(descendants(group).slice(1), names, method.names);
    const seen = [...pairs.keys(), ...ambiguous.map(({ item }) => item)];
    const unseenIn = (item: DataItem): DataItem[] => {
      if (seen.includes(item)) return [];
      return descendants(item).some((one) => seen.includes(one)) ? item.children.flatMap(unseenIn) : [item];
    };
    // The driver pairs one table with one list whatever their names, so a table that the COBOL reads may be seen.
    return group.children.flatMap(unseenIn).filter((item) => !isReadTable(item));
  });
}
