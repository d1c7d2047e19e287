// Collection, List, Deque and Set.
import { between, less } from '../../terms/logic.js';
import { decide, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { Int } from '../../terms/term.js';
import {
  apply,
  areEqualObjects,
  check,
  fail,
  isTrue,
  JArray,
  jvm,
  type Models,
  nonNull,
  type Value,
} from '../objects.js';
import { itemsOf, JCollection, JIterator, JList, type JMap, MapView, newSet } from './containers.js';
import { compareBy, sorted } from './ordering.js';
import { joinTexts, show, showAll } from './show.js';
import { checkRange, textIn } from './strings.js';

const OUT_OF_BOUNDS = 'IndexOutOfBoundsException';

/** The keys of `of` for each count of arguments. */
export const forEachCount = (most: number, step: number): string =>
  Array.from({ length: most + 1 }, (_, count) => `of(${new Array(count * step).fill('Object')})`).join(' | ');

function indexIn({ items }: JList, index: Int, room = 0): number {
  check(between(index, 0n, BigInt(items.length - 1 + room)), OUT_OF_BOUNDS);
  return small(index);
}

/** A set that does not keep the order in which it is filled need not know that of its source. */
function sourceOf(target: JCollection, source: Value): Iterable<Value> {
  const isUnordered = target instanceof MapView && target.map.order !== 'insertion' && target.map.comparator === null;
  const isOfStrings =
    source instanceof JCollection &&
    source.members.every((member) => /^(String|Integer|Long)$/.test((member as JList | null)?.type ?? ''));
  return isUnordered && isOfStrings ? [...source.members] : [...itemsOf(source)];
}

function addAll<Target extends JCollection>(target: Target, source: Value | undefined): Target {
  if (source instanceof JCollection) for (const value of sourceOf(target, source)) target.add(value);
  else if (source !== undefined && typeof source !== 'bigint') unmodelled('Collection');
  return target;
}

function removeIf(own: JCollection, isRemoved: (value: Value) => boolean): boolean {
  const { length } = own.members;
  for (const iterator = new JIterator(own); iterator.hasNext; ) if (isRemoved(iterator.next())) iterator.remove();
  return own.members.length < length;
}

export function best(values: Iterable<Value>, comparator: Value, isGreatest: boolean): Value | undefined {
  const isBetter = (next: Value, chosen: Value): boolean =>
    decide(isGreatest ? less(compareBy(comparator, chosen, next), 0n) : less(0n, compareBy(comparator, chosen, next)));
  const [first, ...rest] = values;
  return rest.reduce((chosen, next) => (isBetter(next, chosen) ? next : chosen), first as Value);
}

function immutable(set: MapView): MapView {
  set.access = 'immutable';
  set.map.access = 'immutable';
  return set;
}

function setOf(values: readonly Value[]): MapView {
  const set = immutable(newSet('Set', 'hash', values.map(nonNull)));
  return set.members.length === values.length ? set : fail('IllegalArgumentException');
}

function rearrange(own: JList, items: readonly Value[]): void {
  own.change(false);
  own.items.splice(0, items.length, ...items);
}

const listOf = (type: string) => ({
  '<init>() | <init>(int) | <init>(Collection)': (source?: Value) => addAll(new JList(type, []), source),
});
const setOfKind = (type: string, order: JMap['order']) => ({
  '<init>() | <init>(int) | <init>(Collection)': (source?: Value) => addAll(newSet(type, order), source),
});
const required = (value: Value | undefined): Value => (value === undefined ? fail('NoSuchElementException') : value);
const take = (own: JList, at: number): Value | undefined => (own.items.length > 0 ? own.splice(at, 1) : undefined);

export const LISTS: Models = {
  Iterable: {
    'forEach(Consumer)'(own: Value, action: Value) {
      for (const item of itemsOf(own)) apply(action, item);
    },
  },
  Iterator: {
    'hasNext()': (own: JIterator) => own.hasNext,
    'next()': (own: JIterator) => own.next(),
    'remove()': (own: JIterator) => own.remove(),
  },
  Collection: {
    'size()': (own: JCollection) => own.members.length,
    'isEmpty()': (own: JCollection) => own.members.length === 0,
    'iterator()': (own: JCollection) => new JIterator(own),
    'contains(Object)': (own: JCollection, value: Value) => own.contains(value),
    'containsAll(Collection)': (own: JCollection, other: JCollection) =>
      other.members.every((value) => own.contains(value)),
    'add(Object)': (own: JCollection, value: Value) => own.add(value),
    'addAll(Collection)': (own: JCollection, other: Value) => own.members.length < addAll(own, other).members.length,
    'remove(Object)': (own: JCollection, value: Value) => own.remove(value),
    'removeIf(Predicate)': (own: JCollection, test: Value) =>
      removeIf(own, (value) => decide(isTrue(apply(test, value)))),
    'retainAll(Collection)': (own: JCollection, other: JCollection) => removeIf(own, (value) => !other.contains(value)),
    'clear()'(own: JCollection) {
      own.change();
      if (own instanceof MapView) for (const entry of [...own.map.entries]) own.map.delete(entry);
      else (own as JList).items.length = 0;
    },
    'toArray()': (own: JCollection) => new JArray('Object[]', [...own.ordered]),
    'toArray(Object[])': (own: JCollection, to: JArray) =>
      to.items.length === 0 ? new JArray(to.type, [...own.ordered]) : unmodelled('Collection.toArray(Object[])'),
    'toArray(IntFunction)': (own: JCollection, make: Value) =>
      new JArray((apply(make, 0n) as JArray).type, [...own.ordered]),
    'toString()': (own: JCollection) => showAll(own.ordered),
  },
  List: {
    [forEachCount(10, 1)]: (...values: Value[]) => new JList('List', values, 'immutable'),
    'of(Object[])': ({ items }: JArray) => new JList('List', [...items], 'immutable'),
    'copyOf(Collection)': (source: JCollection) => new JList('List', [...source.ordered], 'immutable'),
    'get(int)': (own: JList, index: Int) => own.items[indexIn(own, index)],
    'set(int,Object)'(own: JList, index: Int, value: Value) {
      own.change(false);
      return own.items.splice(indexIn(own, index), 1, value)[0];
    },
    'add(int,Object)': (own: JList, index: Int, value: Value) => own.splice(indexIn(own, index, 1), 0, value),
    'addAll(int,Collection)'(own: JList, index: Int, other: JCollection) {
      const at = indexIn(own, index, 1);
      const added = [...itemsOf(other)];
      own.splice(at, 0, ...added);
      return added.length > 0;
    },
    'remove(int)': (own: JList, index: Int) => own.splice(indexIn(own, index), 1),
    'indexOf(Object)': (own: JList, value: Value) => own.indexOf(value),
    'lastIndexOf(Object)': (own: JList, value: Value) =>
      own.items.findLastIndex((item) => new JList('List', [item], own.access).contains(value)),
    'removeAll(Collection)': (own: JList, other: JCollection) => removeIf(own, (value) => other.contains(value)),
    'sort(Comparator)': (own: JList, comparator: Value) => rearrange(own, sorted(own.items, comparator)),
    'replaceAll(UnaryOperator)': (own: JList, change: Value) =>
      rearrange(
        own,
        own.items.map((item) => apply(change, item)),
      ),
    'subList(int,int)'(own: JList, start: Int, end: Int) {
      checkRange(start, end, BigInt(own.items.length), OUT_OF_BOUNDS);
      // Neither may change from here on, as each would show it.
      if (own.access !== 'immutable') own.access = 'view';
      return new JList('List', own.items.slice(small(start), small(end)), 'view');
    },
    'equals(Object)': (own: JList, other: Value) =>
      jvm().isInstance(other, 'List') &&
      own.items.length === (other as JList).items.length &&
      own.items.every((item, at) => decide(areEqualObjects(item, (other as JList).items[at] ?? null))),
  },
  ArrayList: listOf('ArrayList'),
  LinkedList: listOf('LinkedList'),
  ArrayDeque: listOf('ArrayDeque'),
  Deque: {
    'addFirst(Object) | push(Object)': (own: JList, value: Value) => own.splice(0, 0, value),
    'addLast(Object) | offer(Object) | offerLast(Object)': (own: JList, value: Value) => own.add(value),
    'peek() | peekFirst()': (own: JList) => own.items[0],
    'peekLast()': (own: JList) => own.items.at(-1),
    'getFirst() | element()': (own: JList) => required(own.items[0]),
    'getLast()': (own: JList) => required(own.items.at(-1)),
    'poll() | pollFirst()': (own: JList) => take(own, 0),
    'pollLast()': (own: JList) => take(own, -1),
    'pop() | remove() | removeFirst()': (own: JList) => required(take(own, 0)),
    'removeLast()': (own: JList) => required(take(own, -1)),
  },
  Set: {
    [forEachCount(10, 1)]: (...values: Value[]) => setOf(values),
    'of(Object[])': ({ items }: JArray) => setOf(items),
    'copyOf(Collection)': (source: JCollection) => immutable(newSet('Set', 'hash', source.members.map(nonNull))),
  },
  HashSet: setOfKind('HashSet', 'hash'),
  LinkedHashSet: setOfKind('LinkedHashSet', 'insertion'),
  TreeSet: {
    ...setOfKind('TreeSet', 'sorted'),
    '<init>(Comparator)': (comparator: Value) => newSet('TreeSet', 'sorted', [], comparator),
    '<init>(SortedSet)': (source: MapView) => newSet('TreeSet', 'sorted', source.members, source.map.comparator),
    'first()': (own: MapView) => required(own.members[0]),
    'last()': (own: MapView) => required(own.members.at(-1)),
  },
  EnumSet: {
    'noneOf(Class)': () => newSet('EnumSet', 'sorted'),
    'of(Enum) | of(Enum,Enum) | of(Enum,Enum,Enum) | of(Enum,Enum,Enum,Enum)': (...values: Value[]) =>
      newSet('EnumSet', 'sorted', values),
  },
  Collections: {
    'emptyList() | singletonList(Object)': (...values: Value[]) => new JList('List', values, 'view'),
    'emptySet()': () => Object.assign(newSet('Set', 'hash'), { access: 'view' }),
    'nCopies(int,Object)': (count: Int, value: Value) => new JList('List', new Array(small(count)).fill(value), 'view'),
    'unmodifiableList(List)': (own: JList) => new JList('List', own.items, 'view'),
    'unmodifiableSet(Set)': (own: MapView) => Object.assign(new MapView('Set', own.map, own.shows), { access: 'view' }),
    'sort(List) | sort(List,Comparator)': (own: JList, comparator: Value = null) =>
      rearrange(own, sorted(own.items, comparator)),
    'swap(List,int,int)'(own: JList, first: Int, second: Int) {
      const [a, b] = [indexIn(own, first), indexIn(own, second)];
      rearrange(own, own.items.with(a, own.items[b] ?? null).with(b, own.items[a] ?? null));
    },
    'frequency(Collection,Object)': (own: JCollection, value: Value) =>
      own.members.filter((member) => decide(areEqualObjects(value, member))).length,
    'reverse(List)': (own: JList) => rearrange(own, own.items.toReversed()),
    'addAll(Collection,Object[])': (own: JCollection, { items }: JArray) =>
      items.filter((item) => own.add(item)).length > 0,
    'max(Collection) | max(Collection,Comparator)': (own: JCollection, comparator: Value = null) =>
      required(best(own.ordered, comparator, true)),
    'min(Collection) | min(Collection,Comparator)': (own: JCollection, comparator: Value = null) =>
      required(best(own.ordered, comparator, false)),
  },
  String: {
    'join(CharSequence,Iterable)': (between: Value, items: Value) =>
      joinTexts([...itemsOf(items)].map(show), textIn(between)),
    'join(CharSequence,CharSequence[])': (between: Value, { items }: JArray) =>
      joinTexts(items.map(show), textIn(between)),
  },
};
