// The port of a subprogram, called as method-driver/CallMethod.java calls it. That driver works by reflection, so it is
// modelled here and not run. Each path's witness goes through the real one.
import { type Declared, FLAGS, typeName } from '../java/class-file.js';
import { objectsIn } from '../java/jdk/arrays.js';
import { JList } from '../java/jdk/containers.js';
import type { Machine } from '../java/machine.js';
import { boxed, Instance, JArray, type JavaObject, Plain, type Value } from '../java/objects.js';
import { between } from '../terms/logic.js';
import { decide, small } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import type { Int } from '../terms/term.js';
import { areSame, type Cells, cellsOf } from '../values/cells.js';
import { whole } from '../values/decimal.js';
import type { CallPlan, Item } from './call-items.js';
import { Properties, type Typed, typesOf, unboxed } from './properties.js';
import { CHANGEABLE, markOf, numberIn, Scalars, writeNumber, writeText } from './scalars.js';

/** What a value comes to in an item. `cells` is undefined if the item cannot hold it. */
interface Store {
  readonly item: Item;
  readonly start: number;
  readonly isNull: boolean;
  readonly cells: Cells | undefined;
}

type Stores = Map<string, Store>;

const LISTS = ['List', 'ArrayList', 'Collection', 'Iterable'];

function withoutOptional(value: Value): Value {
  return value instanceof Plain && value.type === 'Optional' ? value.content : value;
}

function put(stores: Stores, item: Item, shift: number, cells: Cells | undefined, isNull = false): void {
  stores.set(`${item.offset + shift} ${item.extent}`, { item, start: item.offset + shift, isNull, cells });
}

function putBlank(stores: Stores, item: Item, shift: number): void {
  for (let at = 0; at < item.occurs; at++) putBlank(stores, item.entry, shift + at * item.size);
  if (item.occurs > 0) return;
  if (item.members.length === 0) put(stores, item, shift, writeText(item, cellsOf(item.type ? '0' : '')), true);
  for (const member of item.members) if (!member.facts.has('redefines')) putBlank(stores, member, shift);
}

export class MethodCaller {
  private readonly scalars: Scalars;
  private readonly properties: Properties;
  private readonly method: Declared;
  private readonly target: Value[];

  constructor(
    private readonly machine: Machine,
    private readonly plan: CallPlan,
  ) {
    this.scalars = new Scalars(machine);
    this.properties = new Properties(machine);
    const words = plan.method.split('.');
    const name = words.pop();
    const owners = words.map((_, at) =>
      typeName([words.slice(0, words.length - at).join('/'), ...words.slice(words.length - at)].join('$')),
    );
    const file = owners.flatMap((owner) => machine.hierarchy.classes.find(owner) ?? [])[0] ?? unmodelled(plan.method);
    const isNamed = (one: Declared): boolean =>
      one.name === name && !(one.flags & FLAGS.bridge) && one.parameters.length === plan.passed.length;
    const [method, other] = [...file.methods.values()].filter(isNamed);
    this.method = method && !other ? method : unmodelled(plan.method);
    machine.initialise(file.name);
    this.target = this.method.flags & FLAGS.static ? [] : [machine.construct(file.name, '<init>()', [])];
  }

  /** A group that holds nothing but one item stands for that item. */
  private inner(item: Item, { type, element }: Typed): Item | undefined {
    const [only, second] = item.occurs > 0 ? [] : item.ownMembers;
    if (!only || second) return undefined;
    if (this.scalars.serves(type))
      return this.scalars.isNumber(type) || this.scalars.isConstant(type) ? only : undefined;
    return element && (only.occurs > 0 || only.isGroup) ? only : undefined;
  }

  private entriesInUse({ counter, occurs, name }: Item, record: Cells, shift: number): number {
    if (!counter) return occurs;
    const start = counter.offset + (counter.facts.has('inTable') ? shift : 0);
    const count = numberIn(counter, record.slice(start, start + counter.size));
    return count?.scale === 0 && decide(between(count.value, 0n, BigInt(occurs)))
      ? small(count.value)
      : unmodelled(name);
  }

  private make(item: Item, typed: Typed, record: Cells, shift: number, trims: boolean): Value {
    const { type, element } = typed;
    const partsTrim = this.plan.text !== 'padded';
    const inner = this.inner(item, typed);
    if (inner) return this.make(inner, typed, record, shift, partsTrim);
    if (this.scalars.serves(type))
      return this.scalars.read(item, type, record.slice(item.offset + shift, item.offset + shift + item.extent), trims);
    if (item.facts.has('slides')) unmodelled(item.name);
    if (element && item.occurs > 0 && (LISTS.includes(type) || type.endsWith('[]'))) {
      const length = this.entriesInUse(item, record, shift);
      const entries = Array.from({ length }, (_, at) =>
        this.make(item.entry, { type: element }, record, shift + at * item.size, partsTrim),
      );
      return LISTS.includes(type)
        ? new JList('ArrayList', entries)
        : new JArray(
            type,
            entries.map((entry) => unboxed(entry, element)),
          );
    }
    if (!this.machine.hierarchy.classes.find(type)) unmodelled(`${item.name} ${type}`);
    const all = this.properties.of(type);
    const filled = this.properties.pair(item, all).filter(([{ field, setter }]) => field ?? setter);
    return this.properties.make(
      type,
      all,
      new Map(filled.map(([property, own]) => [property, this.make(own, property, record, shift, partsTrim)])),
    );
  }

  private takeTable(stores: Stores, item: Item, entries: readonly Value[], shift: number, nullClears: boolean): void {
    const { counter, occurs, size } = item;
    if (entries.length > occurs) unmodelled(item.name);
    for (let at = 0; at < occurs; at++) {
      if (at < entries.length) this.take(stores, item.entry, entries[at] ?? null, shift + at * size, nullClears);
      else if (!counter) putBlank(stores, item.entry, shift + at * size);
    }
    if (!counter) return;
    const own = counter.facts.has('inTable') ? shift : 0;
    const cells = writeNumber(counter, whole(BigInt(entries.length)));
    // The port may give the counter a value of its own as well, before or after.
    stores.set(`length ${counter.offset + own}`, { item: counter, start: counter.offset + own, isNull: false, cells });
  }

  /** Null in a result leaves its item as it was. In an argument, it is a value that the method has taken away. */
  private take(stores: Stores, item: Item, given: Value, shift: number, nullClears: boolean): void {
    const value = withoutOptional(given);
    if (value === null && nullClears) putBlank(stores, item, shift);
    if (value === null) return;
    const object = value as JavaObject;
    const entries = value instanceof JArray ? objectsIn(value) : value instanceof JList && value.items;
    const inner = this.inner(item, { type: object.type, element: entries ? 'Object' : undefined });
    if (inner) this.take(stores, inner, value, shift, nullClears);
    else if (this.scalars.serves(object.type)) put(stores, item, shift, this.scalars.write(item, object));
    else if (entries && item.occurs > 0) this.takeTable(stores, item, entries, shift, nullClears);
    else if (!(value instanceof Instance) || !value.file || item.facts.has('slides'))
      unmodelled(`${item.name} ${object.type}`);
    else
      for (const [property, own] of this.properties.pair(item, this.properties.of(value.type)))
        if (property.getter ?? property.field)
          this.take(stores, own, this.properties.get(value, property), shift, nullClears);
  }

  private contentsOf(given: readonly Value[]): Stores {
    const stores: Stores = new Map();
    for (const [at, item] of this.plan.passed.entries()) {
      const type = this.method.parameters[at] ?? '';
      if (!this.scalars.serves(type) || CHANGEABLE.includes(type)) this.take(stores, item, given[at] ?? null, 0, true);
    }
    return stores;
  }

  /** Only what has changed is stored, so every other item keeps its very bytes. */
  private apply(record: Int[], stores: Stores, before: Stores): void {
    for (const [key, { item, start, isNull, cells }] of stores) {
      const own = key.startsWith('length') ? stores.get(`${start} ${item.extent}`)?.cells : undefined;
      if (own && !decide(areSame(own, cells ?? []))) unmodelled(item.name);
      const old = before.get(key);
      const isCopy = old?.cells && areSame(old.cells, record.slice(start, start + item.extent)) === true;
      const isSame =
        !isCopy &&
        old?.isNull === isNull &&
        (old.cells && cells ? decide(areSame(old.cells, cells)) : old.cells === cells);
      if (!isSame) record.splice(start, item.extent, ...(cells ?? markOf(item)));
    }
  }

  private partOf(whole: Value, step: string): Value {
    const value = withoutOptional(whole);
    if (value === null) return null;
    if (!(value instanceof Instance)) return unmodelled(`returns ${step}`);
    const property = this.properties.of(value.type).find(({ name }) => name === step);
    const method = this.machine.hierarchy.method(value.type, `${step}()`);
    if (property) return this.properties.get(value, property);
    return method ? boxed(this.machine.call(value, method.key), method.type) : unmodelled(`returns ${step}`);
  }

  /** The record of a call, as the call leaves it. */
  call(cells: Cells): Cells {
    const { plan, method } = this;
    const record = [...cells];
    const types = typesOf(method);
    const given = plan.passed.map((item, at) =>
      this.make(item, types[at] ?? { type: '' }, record, 0, plan.text === 'trimmed'),
    );
    const before = this.contentsOf(given);
    const plain = given.map((value, at) => unboxed(value, method.parameters[at] ?? ''));
    const result = boxed(this.machine.run(method, [...this.target, ...plain]), method.type);
    this.apply(record, this.contentsOf(given), before);
    const stores: Stores = new Map();
    for (const item of plan.returned) {
      const steps = item.facts.get('path')?.split('.').filter(Boolean) ?? [];
      this.take(
        stores,
        item,
        steps.reduce((value, step) => this.partOf(value, step), result),
        0,
        false,
      );
    }
    this.apply(record, stores, new Map());
    return record;
  }
}
