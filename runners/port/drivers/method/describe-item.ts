// The items of a call, as method-driver/Item.java reads them: a query for each, and then those of its members.

import type { DataItem } from '../../../../cobol/data/data-item.js';
import { descendants, inTable, lineage } from '../../../../cobol/program/item-tree.js';
import type { CallRecord } from '../../../../cobol/subprogram/call-record.js';
import { literalText } from '../../../../cobol/subprogram/item-uses.js';
import type { CallItem, Mapped, MethodMap } from '../../../../cobol/subprogram/map-method.js';
import type { CompareRule, FieldRule } from '../../../../contracts/config.js';
import type { CallPreset } from '../../../../contracts/endpoint.js';
import { type Field, isUtf8 } from '../../../../contracts/field.js';
import type { MethodConfig } from '../../../../contracts/method-config.js';
import { codePage } from '../../../../records/code-page.js';
import { usualPatterns } from '../../../../records/mappings/date-pattern.js';
import { settingFor } from '../../../../records/mappings/pair-names.js';
import { validRange } from './valid-range.js';

/** A fact that is true has no value, and one that is a list stands once for each value. */
export type Facts = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

export interface CallSetting {
  readonly record: CallRecord;
  readonly map: MethodMap;
  readonly method: MethodConfig;
  /** `fields`, with those that are implied, by names in capitals. */
  readonly rules: Readonly<Record<string, FieldRule>>;
  readonly presets: readonly CallPreset[];
  readonly compare: readonly CompareRule[];
  readonly encoding: string;
}

const JAVA_CHARSETS: Readonly<Record<string, string>> = { ascii: 'ISO-8859-1', cp932: 'windows-31j' };

export function javaCharset(encoding: string): string {
  return JAVA_CHARSETS[encoding] ?? encoding;
}

/** What holds of a field at the start of a call. `name` is that of its item. */
export function ruleOf({ rules, presets }: CallSetting, name: string, { offset, size }: Field): FieldRule | undefined {
  const preset = presets.find(({ field }) => field.offset === offset && field.size === size);
  return preset ? { values: preset.values } : rules[name];
}

export function query(facts: Facts): string {
  const pairs = Object.entries(facts).flatMap(([name, value]): [string, string][] => {
    if (value === undefined || value === false) return [];
    return [value === true ? '' : value].flat().map((one) => [name, String(one)]);
  });
  return new URLSearchParams(pairs).toString();
}

function storageFacts({ type, size }: Field, encoding: string): Facts {
  const own = type.kind === 'national' ? 'UTF-16BE' : javaCharset(encoding);
  const charset = isUtf8(type) ? 'UTF-8' : own;
  if (type.kind === 'float' || type.kind === 'edited') return { kind: type.kind, charset };
  if (!('digits' in type)) return { kind: 'text', charset, digits: size };
  return {
    kind: type.kind,
    charset,
    digits: type.digits,
    scale: type.scale,
    signed: type.signed,
    leading: type.kind === 'zoned' && type.sign_leading,
    separate: type.kind === 'zoned' && type.sign_separate,
    native: type.kind === 'binary' && type.native,
    signless: type.kind === 'packed' && type.signless,
  };
}

/** A FILLER group is no level of its own. */
function membersOf({ children }: DataItem): DataItem[] {
  return children.flatMap((child) => {
    if (child.name !== 'FILLER' || (child.occurs && child.children.length > 0)) return [child];
    return membersOf(child);
  });
}

/** Whether the place of one of its items depends on the length of a table before it. */
function slides(item: DataItem): boolean {
  const varies = (one: DataItem): boolean => descendants(one).some(({ occurs }) => occurs?.dependingOn);
  return (item.occurs ? item.children : item.children.slice(0, -1)).some(varies);
}

/** A group of three parts is a date in the usual pattern only if its year comes first. */
function patternsOf({ field, item }: CallItem): readonly string[] {
  const [first, second] = item?.children ?? [];
  if (first && second && first.size < 4) return [];
  const isSix = ('digits' in field.type ? field.type.digits : field.size) === 6;
  return isSix ? ['yyyymm', 'hhmmss'] : usualPatterns(field);
}

export class ItemDescriber {
  constructor(private readonly setting: CallSetting) {}

  private of(item: DataItem): CallItem[] {
    const field = this.setting.record.fieldOf(item);
    return field ? [{ item, field }] : [];
  }

  /** The texts of constants, the item's own first, and those of its level-88 names. */
  private constantFacts({ field, item }: CallItem, name: string): Facts {
    const { method, map, encoding } = this.setting;
    const own = settingFor(method.values, { name });
    const truths = item?.type && map.uses.truthsOf(item, field);
    const texts = [
      ...Object.entries(typeof own === 'object' ? own : {}),
      ...Object.entries(method.values).filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
      ...Object.entries(truths ? { true: truths[0], false: truths[1] } : {}),
    ];
    const decoded = (bytes: string): string => codePage(encoding).decode(Buffer.from(bytes, 'latin1'));
    const conditions = (item?.conditions ?? []).filter(({ values }) => values.every(({ thru }) => !thru));
    return {
      constant: texts.map(([constant]) => constant),
      text: texts.map(([, text]) => text),
      condition: conditions.map((one) =>
        query({ name: one.name, text: one.values.flatMap(({ from }) => literalText(from) ?? []).map(decoded) }),
      ),
    };
  }

  private factsOf(one: CallItem): Facts {
    const { map, method, rules, compare, encoding } = this.setting;
    const { field, item } = one;
    const name = item?.name ?? field.name;
    const holders = item ? lineage(item) : [];
    const names = [name, ...holders.map((holder) => holder.name)];
    const isNamed = (other: string): boolean => names.includes(other.toUpperCase());
    const pattern = settingFor(method.dates, { name }) ?? rules[name]?.format;
    const size = item?.size ?? field.size;
    return {
      name: field.name,
      portName: settingFor(method.names, { name }),
      offset: field.offset,
      size,
      ...storageFacts({ ...field, size }, encoding),
      ...(item?.children.length
        ? { kind: 'group' }
        : validRange({ ...field, size }, ruleOf(this.setting, name, { ...field, size }))),
      ...this.constantFacts(one, name),
      pattern: pattern ?? patternsOf({ item, field: { ...field, size } }),
      nullable: method.nulls?.some((other) => other === '*' || isNamed(other)),
      tolerance: compare.find((rule) => rule.tolerance !== undefined && isNamed(rule.field))?.tolerance,
      onlySet: map.uses.isOnlySet(field),
    };
  }

  private describeItem(one: CallItem, more: Facts): string[] {
    const { item, isEntry } = one;
    if (!item || isEntry) return [query({ ...this.factsOf(one), ...more })];
    const members = membersOf(item).flatMap((member) => this.of(member));
    const counter = this.setting.map.counters.get(item);
    const [counted] = counter ? this.of(counter) : [];
    const own = query({
      ...this.factsOf(one),
      occurs: item.occurs?.max,
      counter: counter && counted && query({ ...this.factsOf(counted), inTable: inTable(counter) }),
      slides: slides(item),
      members: members.length,
      ...more,
    });
    const placeOf = (member: DataItem | undefined): Facts => ({
      alias: `${item.name}-${member?.name}`,
      redefines: member && lineage(member).some((part) => part.redefines && !lineage(item).includes(part)),
    });
    return [own, ...members.flatMap((member) => this.describeItem(member, placeOf(member.item)))];
  }

  describe(mapped: Mapped, more: Facts): string[] {
    if (!Array.isArray(mapped)) return this.describeItem(mapped, more);
    const name = `[${mapped.map(({ field }) => field.name).join(', ')}]`;
    const own = query({ name, kind: 'group', gathered: true, members: mapped.length, ...more });
    return [own, ...mapped.flatMap((member) => this.describeItem(member, {}))];
  }
}
