// The parts of the port's objects, as method-driver/Property.java and ObjectMaker.java find them.
import { nameParts, pairNames } from '../../records/mappings/pair-names.js';
import { type Declared, FLAGS, isPrimitive, isWide, typesIn } from '../java/class-file.js';
import { initialValue } from '../java/execute.js';
import type { Machine } from '../java/machine.js';
import { type Box, boxed, type Instance, type Value } from '../java/objects.js';
import { unmodelled } from '../terms/stop.js';
import type { Item } from './call-items.js';
import { boxOf } from './scalars.js';

/** A type, and for a list that of its items. */
export interface Typed {
  readonly type: string;
  readonly element?: string;
}

export interface Property extends Typed {
  readonly name: string;
  readonly field?: Declared;
  getter?: Declared;
  setter?: Declared;
}

/** The types of a field, or of a method's parameters and then its result. */
export function typesOf({ parameters, type, generic }: Declared): Typed[] {
  const spelt = generic?.match(/\[*(?:L[^<;]+(?:<.*?>)?;|T[^;]+;|[A-Z])/g) ?? [];
  const all = [...parameters, type];
  return all.map((own, at) => {
    const argument = spelt.length === all.length ? /<(L[^<;]+;)>;$/.exec(spelt[at] ?? '')?.[1] : undefined;
    return { type: own, element: own.endsWith('[]') ? own.slice(0, -2) : argument && typesIn(argument)[0] };
  });
}

export function unboxed(value: Value, type: string): Value {
  return isPrimitive(type) ? ((value as Box | null)?.value ?? initialValue(type)) : value;
}

const keyOf = (name: string): string => name.replaceAll('_', '').toLowerCase();
const isOwn = ({ flags }: Declared): boolean => !(flags & (FLAGS.static | FLAGS.synthetic));

function addMethod(found: Map<string, Property>, method: Declared): void {
  const sets = method.parameters.length === 1;
  if (!sets && (method.parameters.length > 0 || method.type === 'void')) return;
  const [, first = '', rest = ''] = (sets ? /^set([^a-z])(.*)/ : /^(?:get|is)([^a-z])(.*)/).exec(method.name) ?? [];
  const name = first.toLowerCase() + rest;
  const [typed = { type: '' }] = typesOf(method);
  const known = found.get(keyOf(name)) ?? found.get(sets ? `is${keyOf(name)}` : keyOf(method.name));
  if (!known && (name === '' || method.flags & FLAGS.private)) return;
  const property: Property = known ?? { name, ...typed };
  found.set(keyOf(property.name), property);
  if (!sets) property.getter ??= method;
  else if (boxOf(typed.type) === boxOf(property.type)) property.setter ??= method;
}

export class Properties {
  constructor(private readonly machine: Machine) {}

  of(type: string): Property[] {
    const { hierarchy } = this.machine;
    const files = hierarchy
      .ancestorsOf(type)
      .flatMap((one) => hierarchy.classes.find(one) ?? [])
      .filter(({ flags }) => !(flags & FLAGS.interface));
    const found = new Map<string, Property>();
    for (const field of files.toReversed().flatMap(({ fields }) => [...fields.values()].filter(isOwn)))
      found.set(keyOf(field.name), { name: field.name, field, ...(typesOf(field)[0] ?? field) });
    for (const method of files.flatMap(({ methods }) => [...methods.values()].filter(isOwn)))
      if (method.name !== '<init>') addMethod(found, method);
    return [...found.values()];
  }

  /** The item of each property that has one. The driver's last resorts are not modelled. */
  pair(item: Item, all: readonly Property[]): [Property, Item][] {
    const [only, second] = all.filter(({ field }) => field);
    if (item.occurs > 0 || !item.isGroup) return only && !second ? [[only, item]] : unmodelled(item.name);
    const paired = new Map<string, Item>();
    const open: Item[] = [];
    for (let level = item.members; level.length > 0 && paired.size < all.length; ) {
      const given = Object.fromEntries(
        level.flatMap(({ name, facts }) => facts.getAll('portName').map((own) => [name, own])),
      );
      const { pairs } = pairNames(
        level,
        all.map(({ name }) => name).filter((name) => !paired.has(name)),
        given,
      );
      for (const [one, name] of pairs) paired.set(name, one);
      const left = level.filter((one) => !pairs.has(one));
      open.push(...left.filter(({ isGroup, occurs }) => !isGroup || occurs > 0));
      level = left.flatMap(({ isGroup, occurs, members }) => (isGroup && occurs === 0 ? members : []));
    }
    const free = all.filter(({ name }) => !paired.has(name));
    const [table, other] = open.filter(({ occurs }) => occurs > 0);
    const [list, another] = free.filter(({ element }) => element);
    if (table && list && !other && !another) paired.set(list.name, table);
    if (open.length > 0 && free.some(({ type, name }) => type.startsWith('/') && !paired.has(name)))
      unmodelled(item.name);
    return all.flatMap((property) =>
      [paired.get(property.name) ?? []].flat().map((one): [Property, Item] => [property, one]),
    );
  }

  get(object: Instance, { getter, field }: Property): Value {
    if (getter) return boxed(this.machine.call(object, getter.key), getter.type);
    return field ? boxed(this.machine.fieldOf(object, field), field.type) : null;
  }

  private takenBy({ parameters, names }: Declared, all: readonly Property[]): Property[] | undefined {
    let slot = 1;
    const taken = parameters.flatMap((type) => {
      const words = nameParts(names.get(slot) ?? '').join();
      slot += isWide(type) ? 2 : 1;
      const typed = all.filter((one) => one.field && boxOf(one.type) === boxOf(type));
      return typed.find(({ name }) => nameParts(name).join() === words) ?? (typed.length === 1 ? typed : []);
    });
    return new Set(taken).size === parameters.length ? taken : undefined;
  }

  /** With the shortest constructor that leaves nothing but setters and fields to be filled. */
  make(type: string, all: readonly Property[], values: ReadonlyMap<Property, Value>): Value {
    const { machine } = this;
    const isWritable = ({ setter, field }: Property): boolean =>
      setter !== undefined || (field !== undefined && !(field.flags & FLAGS.final));
    const [best] = [...(machine.hierarchy.classes.find(type)?.methods.values() ?? [])]
      .filter((method) => method.name === '<init>' && isOwn(method))
      .flatMap((method) => [this.takenBy(method, all) ?? []].map((taken) => ({ method, taken })))
      .filter(
        ({ method, taken }) =>
          taken.length === method.parameters.length &&
          [...values.keys()].every((one) => taken.includes(one) || isWritable(one)),
      )
      .sort((a, b) => a.taken.length - b.taken.length);
    const { method, taken } = best ?? unmodelled(`${type.slice(1)}.<init>`);
    const given = taken.map((one, at) => unboxed(values.get(one) ?? null, method.parameters[at] ?? ''));
    const made = machine.construct(type, method.key, given) as Instance;
    for (const [property, value] of values) {
      const { setter, field } = property;
      if (taken.includes(property)) continue;
      if (setter) machine.call(made, setter.key, unboxed(value, setter.parameters[0] ?? ''));
      else if (field) machine.setField(made, field, unboxed(value, field.type));
    }
    return made;
  }
}
