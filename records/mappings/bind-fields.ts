import { type Field, type Holder, withoutSubscripts } from '../../contracts/field.js';
import type { Conversions } from '../../contracts/mapping-config.js';
import type { FieldForm } from './field-value.js';
import { type CobolName, pairNames, settingFor } from './pair-names.js';
import type { PortShape, ScalarType } from './port-shape.js';
import { type Path, showPath } from './value.js';

/** A field with the groups and tables that it lies in, the outermost first. A slot of the model is one. */
export interface NestedField extends Field {
  readonly within?: readonly Holder[];
  readonly aliases?: readonly string[];
  readonly tested_low_values?: boolean;
  readonly rule?: { readonly format?: string; readonly values?: readonly string[] };
}

/** A field and its place in the port's tree. Where the port has one value for a group, `field` is text over `parts`. */
export interface Binding {
  readonly field: NestedField;
  readonly parts: readonly NestedField[];
  readonly path: Path;
  readonly form: FieldForm;
}

/** A table that the port has as a list. `counter` says how many entries are in use, and is given the list's length. */
export interface ListBinding {
  readonly path: Path;
  readonly room: number;
  readonly counter?: NestedField;
}

export interface Bindings {
  readonly fields: readonly Binding[];
  readonly lists: readonly ListBinding[];
}

export interface BoundFields {
  readonly bindings: Bindings;
  /** The fields that have no partner, FILLER apart. */
  readonly unpaired: readonly NestedField[];
  /** The port's values that stand for no field. */
  readonly unused: readonly Path[];
  readonly ambiguous: readonly { readonly name: string; readonly candidates: readonly string[] }[];
}

/** A field with those of its holders that have not been paired yet. */
interface Member {
  readonly field: NestedField;
  readonly holders: readonly Holder[];
}

/** A group, or all the entries of a table. The holders of its members start with its own. */
interface Group extends CobolName {
  readonly isTable: boolean;
  readonly members: Member[];
}

interface Place {
  readonly path: Path;
  readonly shape: PortShape;
}

export function namedFields<Field extends NestedField>(fields: readonly Field[]): Field[] {
  return fields.filter(({ name }) => name !== 'FILLER');
}

/** Without `within`, each subscript is taken for a table of the field alone. */
export function holdersOf({ name, within }: NestedField): readonly Holder[] {
  const entries = /\(([\d,]+)\)$/.exec(name)?.[1]?.split(',') ?? [];
  return within ?? entries.map((entry) => ({ name: withoutSubscripts(name), entry: Number(entry) }));
}

/** How the port holds a field, by the configuration and by the port's own type where that is known. */
export function formOf(field: NestedField, conversions: Conversions, type?: ScalarType): FieldForm {
  const item = { name: withoutSubscripts(field.name), aliases: field.aliases };
  const pattern = settingFor(conversions.dates, item);
  const nulls = conversions.nulls?.map((name) => name.toUpperCase()) ?? [];
  return {
    type: pattern === undefined ? type : 'date',
    pattern: pattern ?? field.rule?.format,
    values: settingFor(conversions.values, item),
    nullable: ['*', item.name, ...(item.aliases ?? [])].some((name) => nulls.includes(name)),
  };
}

/** The groups at any depth, as far as the first table. A table also goes by the names of groups that hold only it. */
function groupsOf(members: readonly Member[]): Group[] {
  const groups = new Map<string, Group & { aliases: string[] }>();
  for (const { field, holders } of members) {
    let key = '';
    for (const [depth, { name, entry }] of holders.entries()) {
      key += ` ${name}`;
      const group = groups.get(key) ?? { name, aliases: [], isTable: entry !== undefined, members: [] };
      groups.set(key, group);
      group.members.push({ field, holders: holders.slice(depth) });
      if (group.isTable) break;
    }
  }
  for (const [key, table] of groups)
    for (const [outer, { name, members: own }] of table.isTable ? groups : [])
      if (key.startsWith(`${outer} `) && own.length === table.members.length) table.aliases.push(name);
  return [...groups.values()];
}

/** A field as a column: an entry of a table has its number, as in `HOURS-2` or `ITEM-2-PRICE`. */
export function asColumn({ field, holders }: Member): CobolName & { field: NestedField } {
  const name = withoutSubscripts(field.name);
  const numbers = holders.flatMap(({ entry }) => (entry === undefined ? [] : [`-${entry}`])).join('');
  const steps = holders.map((one) => (one.entry === undefined ? one.name : `${one.name}-${one.entry}`));
  const ends = [name, name.replace(/^[^-]+-/, '')];
  const qualified = steps.flatMap((_, from) => ends.map((end) => [...steps.slice(from), end].join('-')));
  const groupNames = holdersOf(field).map((one) => one.name);
  const others = (field.aliases ?? []).filter((alias) => !groupNames.includes(alias));
  const aliases = [field.name, ...others.map((alias) => alias + numbers), ...qualified];
  return { field, name: name + numbers, aliases };
}

/** Every value under an object, through its inner objects, by its name with dots. */
function placesIn(shape: PortShape, path: Path, depth = path.length): [string, Place][] {
  if (shape.kind !== 'object') return [];
  return [...shape.properties].flatMap(([name, own]): [string, Place][] => {
    const inner = [...path, name];
    return [[inner.slice(depth).join('.'), { path: inner, shape: own }], ...placesIn(own, inner, depth)];
  });
}

const isCharacters = ({ field: { type } }: Member): boolean => type.kind === 'text' || type.kind === 'zoned';

class Binder {
  readonly fields: Binding[] = [];
  readonly lists: ListBinding[] = [];
  readonly bound = new Set<NestedField>();
  readonly unused: Path[] = [];
  readonly ambiguous: BoundFields['ambiguous'][number][] = [];

  constructor(
    private readonly all: readonly NestedField[],
    private readonly conversions: Conversions,
  ) {}

  bind(members: readonly Member[], place: Place, name = ''): void {
    if (place.shape.kind === 'object') this.bindObject(members, place);
    else if (place.shape.kind === 'scalar') this.bindScalar(members, place, name);
    else {
      const [table, ...others] = groupsOf(members).filter(({ isTable }) => isTable);
      if (table && others.length === 0) this.bindList(table, place);
      else this.unused.push(place.path);
    }
  }

  private bindScalar(members: readonly Member[], { path, shape }: Place, name: string): void {
    const parts = members.map(({ field }) => field);
    const [first] = parts;
    const last = parts.at(-1);
    if (!first || !last || (parts.length > 1 && !members.every(isCharacters))) {
      this.unused.push(path);
      return;
    }
    const size = last.offset + last.size - first.offset;
    const field: NestedField = first === last ? first : { name, offset: first.offset, size, type: { kind: 'text' } };
    const type = shape.kind === 'scalar' ? shape.type : undefined;
    this.fields.push({ field, parts, path, form: formOf(field, this.conversions, type) });
    for (const part of parts) this.bound.add(part);
  }

  private counterOf({ members: [first] }: Group, path: Path): NestedField | undefined {
    const lengthName = `${path.at(-1) ?? ''}.length`.replace(/^\./, '');
    const names = (field: NestedField): boolean => settingFor(this.conversions.names, field) === lengthName;
    const counter = first?.holders[0]?.counter ?? '';
    return this.all.find(names) ?? this.all.find(({ name, aliases }) => name === counter || aliases?.includes(counter));
  }

  private bindList(table: Group, { path, shape }: Place): void {
    const entries: Member[][] = [];
    for (const { field, holders } of table.members) {
      const index = (holders[0]?.entry ?? 1) - 1;
      entries[index] ??= [];
      entries[index].push({ field, holders: holders.slice(1) });
    }
    this.lists.push({ path, room: entries.length, counter: this.counterOf(table, path) });
    const of = shape.kind === 'list' ? shape.of : undefined;
    for (const [index, members = []] of entries.entries()) {
      // A list that has always been empty tells nothing of its entries, so each field stands for itself.
      if (of) this.bind(members, { path: [...path, index], shape: of }, table.name);
      else for (const one of members) this.bindScalar([one], { path: [...path, index, one.field.name], shape }, '');
    }
  }

  /** `names` may give a whole path, of which the part below this object counts here. */
  private namesBelow(path: Path): Record<string, string> {
    const steps = path.filter((step) => typeof step === 'string');
    const prefix = steps.map((step) => `${step}.`).join('');
    const entries = Object.entries(this.conversions.names ?? {});
    return Object.fromEntries(
      entries.map(([key, name]) => [key, name.startsWith(prefix) ? name.slice(prefix.length) : name]),
    );
  }

  private bindObject(members: readonly Member[], { path, shape }: Place): void {
    const places = new Map(placesIn(shape, path));
    const names = this.namesBelow(path);
    const isOpen = ({ field }: Member): boolean => !this.bound.has(field);
    const free = (kind: PortShape['kind']): string[] =>
      [...places].filter(([, place]) => place.shape.kind === kind).map(([name]) => name);
    const take = (name: string, bind: (place: Place) => void): void => {
      const place = places.get(name);
      if (place) bind(place);
      for (const other of places.keys()) if (other === name || other.startsWith(`${name}.`)) places.delete(other);
    };
    const openGroups = (isTable: boolean): Group[] =>
      groupsOf(members).filter((group) => group.isTable === isTable && group.members.every(isOpen));
    const inside = (group: Group): Member[] =>
      group.members.map(({ field, holders }) => ({ field, holders: holders.slice(1) }));

    for (const [group, name] of pairNames(openGroups(false), free('object'), names).pairs)
      if (group.members.every(isOpen)) take(name, (place) => this.bindObject(inside(group), place));

    const lists = pairNames(openGroups(true), free('list'), names);
    for (const [table, name] of lists.pairs) take(name, (place) => this.bindList(table, place));
    const [table] = lists.unpaired;
    if (table && lists.unpaired.length === 1 && lists.unused.length === 1)
      take(lists.unused[0] ?? '', (place) => this.bindList(table, place));

    const columns = members.filter(isOpen).map(asColumn);
    const { pairs, ambiguous } = pairNames(columns, free('scalar'), {
      ...numberedNames(columns, names, places),
      ...names,
    });
    for (const [{ field }, name] of pairs) take(name, (place) => this.bindScalar([{ field, holders: [] }], place, ''));
    this.ambiguous.push(...ambiguous.map(({ item, candidates }) => ({ name: item.field.name, candidates })));

    const wholes = openGroups(false).filter((group) => group.members.every(isCharacters));
    for (const [group, name] of pairNames(wholes, free('scalar'), names).pairs)
      if (group.members.every(isOpen)) take(name, (place) => this.bindScalar(group.members, place, group.name));

    for (const place of places.values()) if (place.shape.kind !== 'object') this.unused.push(place.path);
  }
}

/** What `names` says of an item of a table holds for each of its numbered columns. */
function numberedNames(
  columns: readonly ReturnType<typeof asColumn>[],
  names: Readonly<Record<string, string>>,
  places: ReadonlyMap<string, Place>,
): Record<string, string> {
  const renamed = columns.flatMap(({ field, name }) => {
    const bare = withoutSubscripts(field.name);
    const given = name === bare ? undefined : settingFor(names, { name: bare });
    return given === undefined ? [] : [{ key: name, name: given + name.slice(bare.length) }];
  });
  const { pairs } = pairNames(renamed, [...places.keys()]);
  return Object.fromEntries([...pairs].map(([{ key }, name]) => [key, name]));
}

/**
 * Finds the place of each field in what the port has. A group may be an object there, or be left out, or be one value.
 * A table may be a list, or numbered columns. `names` may give `items.length` for the field that counts a list's entries.
 * `name` is that of the whole, for a port that has one value for it.
 */
export function bindFields(
  fields: readonly NestedField[],
  shape: PortShape,
  conversions: Conversions = {},
  name = '',
): BoundFields {
  const named = namedFields(fields);
  const binder = new Binder(named, conversions);
  const members = named.map((field) => ({ field, holders: holdersOf(field) }));
  binder.bind(members, { path: [], shape }, name);
  const { lists, bound, unused, ambiguous } = binder;
  const unpaired = named.filter((field) => !bound.has(field) && !lists.some(({ counter }) => counter === field));
  const distinct = new Map(unused.map((path) => [showPath(path).replace(/\[\d+\]/g, ''), path]));
  return {
    bindings: { fields: binder.fields.sort((a, b) => a.field.offset - b.field.offset), lists },
    unpaired,
    unused: [...distinct.values()],
    ambiguous,
  };
}
