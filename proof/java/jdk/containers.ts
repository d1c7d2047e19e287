// What lists, sets and maps are made of. A key is looked for by comparing it with each, with a path for each answer.
import { equal } from '../../terms/logic.js';
import { currentPath, decide, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import { type Int, variable } from '../../terms/term.js';
import { areEqualObjects, fail, Instance, isTrue, JavaObject, jvm, nonNull, type Value } from '../objects.js';
import { orderBy } from './ordering.js';
import { hashOf } from './show.js';

/** Each order of a hash table is a path. */
const MOST_UNORDERED = 4;

export abstract class Container extends JavaObject {
  /** Counts the changes of its size, which an iterator must not meet. */
  changes = 0;
  /** A `view` cannot be changed itself, but shows the changes of another. */
  access: 'open' | 'fixed-size' | 'view' | 'immutable' = 'open';

  change(isOfSize = true): void {
    if (this.access === 'fixed-size' ? isOfSize : this.access !== 'open') unmodelled('UnsupportedOperationException');
    this.changes += Number(isOfSize);
  }
}

export abstract class JCollection extends Container {
  /** In any order. */
  abstract get members(): readonly Value[];
  abstract add(value: Value): boolean;
  abstract remove(value: Value): boolean;

  /** In the order of its iterator. */
  get ordered(): readonly Value[] {
    return this.members;
  }

  contains(value: Value): boolean {
    return this.members.some((member) =>
      decide(areEqualObjects(this.access === 'immutable' ? nonNull(value) : value, member)),
    );
  }
}

export class JList extends JCollection {
  constructor(
    readonly type: string,
    public items: Value[],
    access: Container['access'] = 'open',
  ) {
    super();
    this.access = access;
    if (access === 'immutable') items.forEach(nonNull);
  }

  get members(): readonly Value[] {
    return this.items;
  }

  splice(at: number, count: number, ...values: Value[]): Value {
    this.change();
    if (this.type === 'ArrayDeque') values.forEach(nonNull);
    return this.items.splice(at, count, ...values)[0] ?? null;
  }

  add(value: Value): boolean {
    this.splice(this.items.length, 0, value);
    return true;
  }

  indexOf(value: Value): number {
    return this.items.findIndex((item) =>
      decide(areEqualObjects(this.access === 'immutable' ? nonNull(value) : value, item)),
    );
  }

  remove(value: Value): boolean {
    const at = this.indexOf(value);
    if (at >= 0) this.splice(at, 1);
    return at >= 0;
  }
}

export class Entry extends JavaObject {
  readonly type = 'Map$Entry';

  constructor(
    readonly key: Value,
    public value: Value,
    readonly hash?: Int,
  ) {
    super();
  }
}

/** The JDK's classes have a hash that agrees with `equals`. One of the port's own may not. */
function ownHash(key: Value): Int | undefined {
  const isOwn = key instanceof Instance && key.file?.parent !== 'Record' && jvm().overrides(key, 'equals(Object)');
  return isOwn ? hashOf(key) : undefined;
}

export class JMap extends Container {
  entries: Entry[] = [];
  /** The count of changes at which a hash table's order was last chosen. */
  private orderedAt = -1;

  constructor(
    readonly type: string,
    readonly order: 'hash' | 'insertion' | 'sorted',
    readonly comparator: Value = null,
  ) {
    super();
  }

  /** The place of the key, or where it would be put. */
  private search(key: Value): { at: number; isThere: boolean } {
    const { entries } = this;
    if (this.access === 'immutable' || (this.order === 'sorted' && this.comparator === null)) nonNull(key);
    const hash = this.order === 'sorted' ? undefined : ownHash(key);
    for (const [at, entry] of entries.entries()) {
      const order = this.order === 'sorted' ? orderBy(this.comparator, key, entry.key) : 1;
      if (order <= 0) return { at, isThere: order === 0 };
      const isSame =
        this.order !== 'sorted' &&
        decide(areEqualObjects(key, entry.key)) &&
        decide(equal(hash ?? 0n, entry.hash ?? 0n));
      if (isSame) return { at, isThere: true };
    }
    return { at: entries.length, isThere: false };
  }

  find(key: Value): Entry | undefined {
    // In their natural order, strings are equal or not whichever comes first, and that saves a path for each order.
    if (this.order === 'sorted' && this.comparator === null && key instanceof JavaObject && key.type === 'String')
      return this.entries.find((entry) => decide(areEqualObjects(key, entry.key)));
    const { at, isThere } = this.search(key);
    return isThere ? this.entries[at] : undefined;
  }

  /** The entry with the nearest key in a direction. */
  nearest(key: Value, direction: 1 | -1, isInclusive: boolean): Entry | undefined {
    const { at, isThere } = this.search(key);
    if (isThere) return this.entries[isInclusive ? at : at + direction];
    return this.entries[direction > 0 ? at : at - 1];
  }

  /** Returns the value that it had. */
  put(key: Value, value: Value): Value {
    const { at, isThere } = this.search(key);
    const entry = isThere ? this.entries[at] : undefined;
    const before = entry?.value ?? null;
    this.change(!entry);
    if (entry) entry.value = value;
    else this.entries.splice(at, 0, new Entry(key, value, this.order === 'sorted' ? undefined : ownHash(key)));
    return before;
  }

  delete(entry: Entry | undefined): Entry | undefined {
    this.change(entry !== undefined);
    if (entry) this.entries.splice(this.entries.indexOf(entry), 1);
    return entry;
  }

  /** A hash table's order is not worked out. The proof must hold for each that it may have. */
  get ordered(): readonly Entry[] {
    const { entries } = this;
    if (this.order !== 'hash' || this.orderedAt === this.changes) return entries;
    if (entries.length > MOST_UNORDERED) unmodelled(`${this.type}.iterator()`);
    for (let at = 0; at < entries.length - 1; at++) {
      const choices = entries.length - at;
      const name = `order ${currentPath().freeChoices++} of ${choices}`;
      entries.splice(at, 0, ...entries.splice(at + small(variable(name, { lo: 0n, hi: BigInt(choices - 1) }, 0n)), 1));
    }
    this.orderedAt = this.changes;
    return entries;
  }
}

/** A set, or the keys, the values or the entries of a map. */
export class MapView extends JCollection {
  constructor(
    readonly type: string,
    readonly map: JMap,
    readonly shows: 'own' | 'key' | 'value' | 'entry',
  ) {
    super();
  }

  private shown = (entry: Entry): Value => {
    if (this.shows === 'entry') return entry;
    return this.shows === 'value' ? entry.value : entry.key;
  };

  get members(): readonly Value[] {
    return this.map.entries.map(this.shown);
  }

  override get ordered(): readonly Value[] {
    return this.map.ordered.map(this.shown);
  }

  private get isOfKeys(): boolean {
    return this.shows === 'own' || this.shows === 'key';
  }

  override contains(value: Value): boolean {
    return this.isOfKeys ? this.map.find(value) !== undefined : super.contains(value);
  }

  add(value: Value): boolean {
    this.change();
    if (this.shows !== 'own') fail('UnsupportedOperationException');
    return this.map.put(value, this) === null;
  }

  remove(value: Value): boolean {
    this.change();
    return this.isOfKeys
      ? this.map.delete(this.map.find(value)) !== undefined
      : unmodelled('Collection.remove(Object)');
  }
}

export class JIterator extends JavaObject {
  readonly type = 'Iterator';
  private readonly items: readonly Value[];
  private readonly owner: Container;
  private changes: number;
  private removed = 0;
  private canRemove = false;
  private at = 0;

  constructor(private readonly collection: JCollection) {
    super();
    this.items = [...collection.ordered];
    this.owner = collection instanceof MapView ? collection.map : collection;
    this.changes = this.owner.changes;
  }

  get hasNext(): boolean {
    const isUnchanged =
      this.owner.changes === this.changes && this.collection.members.length === this.items.length - this.removed;
    return isUnchanged ? this.at < this.items.length : unmodelled('ConcurrentModificationException');
  }

  next(): Value {
    if (!this.hasNext) fail('NoSuchElementException');
    this.canRemove = true;
    const at = this.at++;
    return (this.collection instanceof JList ? this.collection.items[at - this.removed] : this.items[at]) ?? null;
  }

  remove(): void {
    const { collection } = this;
    if (!this.canRemove) fail('IllegalStateException');
    const at = this.at - 1 - this.removed++;
    if (collection instanceof JList) collection.splice(at, 1);
    else if (collection instanceof MapView && collection.access === 'open')
      collection.map.delete(collection.map.entries[at]);
    else unmodelled('Iterator.remove()');
    Object.assign(this, { changes: this.owner.changes, canRemove: false });
  }
}

/** The items of any Iterable, as they are asked for. */
export function* itemsOf(iterable: Value): Generator<Value> {
  const iterator = jvm().call(iterable, 'iterator()');
  while (decide(isTrue(jvm().call(iterator, 'hasNext()')))) yield jvm().call(iterator, 'next()');
}

export function newSet(
  type: string,
  order: JMap['order'],
  values: Iterable<Value> = [],
  comparator: Value = null,
): MapView {
  const set = new MapView(type, new JMap(type, order, comparator), 'own');
  for (const value of values) set.add(value);
  return set;
}
