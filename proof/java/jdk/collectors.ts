// Collectors. Each takes all the items of its stream, or of its group, at once.
import { sum } from '../../terms/arithmetic.js';
import type { Int } from '../../terms/term.js';
import { apply, boxed, fail, JString, jvm, type Models, nonNull, Plain, type Value } from '../objects.js';
import { wrap } from '../operations.js';
import { type JCollection, JList, JMap, newSet } from './containers.js';
import { best } from './lists.js';
import { merge } from './maps.js';
import { optional, passes } from './optionals.js';
import { joinTexts, show } from './show.js';
import type { Stream } from './streams.js';
import { textIn } from './strings.js';

type Collector = Plain<(items: readonly Value[]) => Value>;

const collector = (collect: Collector['content']): Collector => new Plain('Collector', collect);
const toList = (): Collector => collector((items) => new JList('ArrayList', [...items]));
const newMap = (make: Value | undefined): JMap =>
  make === undefined ? new JMap('HashMap', 'hash') : (apply(make) as JMap);

function grouped(
  map: JMap,
  items: readonly Value[],
  keyOf: (item: Value) => Value,
  { content: collect }: Collector,
): JMap {
  for (const item of items) {
    const key = nonNull(keyOf(item));
    const group = (map.find(key)?.value ?? new JList('ArrayList', [])) as JList;
    group.add(item);
    map.put(key, group);
  }
  for (const entry of map.entries) entry.value = collect((entry.value as JList).items);
  return map;
}

const groupingBy = (key: Value, make: Value | undefined, each: Collector): Collector =>
  collector((items) => grouped(newMap(make), items, (item) => apply(key, item), each));

function toMap(key: Value, value: Value, combine?: Value, make?: Value): Collector {
  return collector((items) => {
    const map = newMap(make);
    for (const item of items) {
      const entry = [apply(key, item), nonNull(apply(value, item))] as const;
      if (combine !== undefined) merge(map, ...entry, combine);
      else if (map.put(...entry) !== null) fail('IllegalStateException');
    }
    return map;
  });
}

const summing = (type: string, bits: number) => (value: Value) =>
  collector((items) => boxed(wrap(sum(items.map((item) => apply(value, item) as Int)), bits), type));
const reducing = (start: Value, change: (item: Value) => Value, combine: Value) =>
  collector((items) => items.reduce((total, item) => apply(combine, total, change(item)), start));

export const COLLECTORS: Models = {
  Stream: { 'collect(Collector)': (own: Stream, { content: collect }: Collector) => collect([...own.items]) },
  Collectors: {
    'toList()': toList,
    'toUnmodifiableList()': () => collector((items) => new JList('List', [...items], 'immutable')),
    'toSet()': () => collector((items) => newSet('HashSet', 'hash', items)),
    'toCollection(Supplier)': (make: Value) =>
      collector((items) => {
        const result = apply(make) as JCollection;
        for (const item of items) jvm().call(result, 'add(Object)', item);
        return result;
      }),
    'joining() | joining(CharSequence) | joining(CharSequence,CharSequence,CharSequence)'(...marks: Value[]) {
      const [between = [], before, after] = marks.map(textIn);
      return collector((items) => new JString(joinTexts(items.map(show), between, before, after)));
    },
    'counting()': () => collector((items) => boxed(BigInt(items.length), 'long')),
    'summingInt(ToIntFunction)': summing('int', 32),
    'summingLong(ToLongFunction)': summing('long', 64),
    'reducing(Object,BinaryOperator)': (start: Value, combine: Value) => reducing(start, (item) => item, combine),
    'reducing(Object,Function,BinaryOperator)': (start: Value, change: Value, combine: Value) =>
      reducing(start, (item) => apply(change, item), combine),
    'maxBy(Comparator)': (order: Value) => collector((items) => optional(best(items, nonNull(order), true))),
    'minBy(Comparator)': (order: Value) => collector((items) => optional(best(items, nonNull(order), false))),
    'mapping(Function,Collector)': (change: Value, next: Collector) =>
      collector((items) => next.content(items.map((item) => apply(change, item)))),
    'filtering(Predicate,Collector)': (test: Value, next: Collector) =>
      collector((items) => next.content(items.filter((item) => passes(test, item)))),
    'collectingAndThen(Collector,Function)': (first: Collector, finish: Value) =>
      collector((items) => apply(finish, first.content(items))),
    'groupingBy(Function) | groupingBy(Function,Collector)': (key: Value, each: Collector = toList()) =>
      groupingBy(key, undefined, each),
    'groupingBy(Function,Supplier,Collector)': groupingBy,
    'partitioningBy(Predicate) | partitioningBy(Predicate,Collector)': (test: Value, each: Collector = toList()) =>
      collector((items) => {
        const map = new JMap('Map', 'insertion');
        for (const side of [0n, 1n]) map.put(boxed(side, 'boolean'), new JList('ArrayList', []));
        return grouped(map, items, (item) => boxed(BigInt(passes(test, item)), 'boolean'), each);
      }),
    'toMap(Function,Function) | toMap(Function,Function,BinaryOperator) | toMap(Function,Function,BinaryOperator,Supplier)':
      toMap,
  },
};
