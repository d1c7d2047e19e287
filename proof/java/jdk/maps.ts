import { apply, fail, type JArray, type Models, nonNull, type Value } from '../objects.js';
import { Entry, itemsOf, JMap, MapView } from './containers.js';
import { forEachCount } from './lists.js';
import { comparator, compareBy } from './ordering.js';

function putAll(own: JMap, other: Value | undefined): JMap {
  // Only a map that keeps the order in which it is filled needs that of the other.
  if (other instanceof JMap)
    for (const { key, value } of [...(own.order === 'insertion' ? other.ordered : other.entries)]) own.put(key, value);
  else if (other === null) fail('NullPointerException');
  return own;
}

function immutableOf(entries: readonly (readonly [Value, Value])[]): JMap {
  const map = new JMap('Map', 'hash');
  for (const [key, value] of entries)
    if (map.put(nonNull(key), nonNull(value)) !== null) fail('IllegalArgumentException');
  return Object.assign(map, { access: 'immutable' as const });
}

/** Null takes the key out. */
export function update(own: JMap, key: Value, valueFor: (before: Value) => Value): Value {
  const entry = own.find(key);
  const value = valueFor(entry?.value ?? null);
  if (value === null) own.delete(entry);
  else own.put(key, value);
  return value;
}

export function merge(own: JMap, key: Value, value: Value, combine: Value): Value {
  nonNull(value);
  return update(own, key, (before) => (before === null ? value : apply(combine, before, value)));
}

const mapOf = (type: string, order: JMap['order']) => ({
  '<init>() | <init>(int) | <init>(Map)': (other?: Value) => putAll(new JMap(type, order), other),
});
const copyOf = (entry: Entry | undefined): Value => (entry ? new Entry(entry.key, entry.value) : null);

const NEAREST = { floor: [-1, true], lower: [-1, false], ceiling: [1, true], higher: [1, false] } as const;

export const MAPS: Models = {
  Map: {
    [forEachCount(10, 2)]: (...values: Value[]) =>
      immutableOf(values.flatMap((key, at) => (at % 2 === 0 ? [[key, values[at + 1] ?? null] as const] : []))),
    'ofEntries(Map$Entry[])': ({ items }: JArray<Entry>) => immutableOf(items.map(({ key, value }) => [key, value])),
    'copyOf(Map)': (other: JMap) => immutableOf(other.entries.map(({ key, value }) => [key, value])),
    'entry(Object,Object)': (key: Value, value: Value) => new Entry(nonNull(key), nonNull(value)),
    'size()': (own: JMap) => own.entries.length,
    'isEmpty()': (own: JMap) => own.entries.length === 0,
    'get(Object) | getOrDefault(Object,Object)': (own: JMap, key: Value, other: Value = null) =>
      (own.find(key) ?? { value: other }).value,
    'containsKey(Object)': (own: JMap, key: Value) => own.find(key) !== undefined,
    'containsValue(Object)': (own: JMap, value: Value) => new MapView('Collection', own, 'value').contains(value),
    'put(Object,Object)': (own: JMap, key: Value, value: Value) => own.put(key, value),
    'putAll(Map)': (own: JMap, other: Value) => void putAll(own, other),
    'putIfAbsent(Object,Object)': (own: JMap, key: Value, value: Value) => own.find(key)?.value ?? own.put(key, value),
    'replace(Object,Object)': (own: JMap, key: Value, value: Value) => (own.find(key) ? own.put(key, value) : null),
    'remove(Object)': (own: JMap, key: Value) => own.delete(own.find(key))?.value,
    'clear()'(own: JMap) {
      for (const entry of [...own.entries]) own.delete(entry);
    },
    'computeIfAbsent(Object,Function)'(own: JMap, key: Value, make: Value) {
      const value = own.find(key)?.value ?? apply(make, key);
      if (value !== null) own.put(key, value);
      return value;
    },
    'computeIfPresent(Object,BiFunction)': (own: JMap, key: Value, make: Value) =>
      (own.find(key)?.value ?? null) === null ? null : update(own, key, (before) => apply(make, key, before)),
    'compute(Object,BiFunction)': (own: JMap, key: Value, make: Value) =>
      update(own, key, (before) => apply(make, key, before)),
    'merge(Object,Object,BiFunction)': merge,
    'keySet()': (own: JMap) => new MapView('Set', own, 'key'),
    'values()': (own: JMap) => new MapView('Collection', own, 'value'),
    'entrySet()': (own: JMap) => new MapView('Set', own, 'entry'),
    'forEach(BiConsumer)'(own: JMap, action: Value) {
      for (const entry of itemsOf(new MapView('Set', own, 'entry')))
        apply(action, (entry as Entry).key, (entry as Entry).value);
    },
  },
  Map$Entry: {
    'getKey()': (own: Entry) => own.key,
    'getValue()': (own: Entry) => own.value,
    'setValue(Object)'(own: Entry, value: Value) {
      const before = own.value;
      own.value = value;
      return before;
    },
    'comparingByKey() | comparingByKey(Comparator)': (order: Value = null) =>
      comparator((a, b) => compareBy(order, (a as Entry).key, (b as Entry).key)),
    'comparingByValue() | comparingByValue(Comparator)': (order: Value = null) =>
      comparator((a, b) => compareBy(order, (a as Entry).value, (b as Entry).value)),
  },
  HashMap: mapOf('HashMap', 'hash'),
  LinkedHashMap: mapOf('LinkedHashMap', 'insertion'),
  EnumMap: {
    '<init>(Class)': () => new JMap('EnumMap', 'sorted'),
    'put(Enum,Object)': (own: JMap, key: Value, value: Value) => own.put(key, value),
  },
  TreeMap: {
    ...mapOf('TreeMap', 'sorted'),
    '<init>(Comparator)': (order: Value) => new JMap('TreeMap', 'sorted', order),
    '<init>(SortedMap)': (other: JMap) => putAll(new JMap('TreeMap', 'sorted', other.comparator), other),
    'firstKey()': (own: JMap) => (own.entries[0] ?? fail('NoSuchElementException')).key,
    'lastKey()': (own: JMap) => (own.entries.at(-1) ?? fail('NoSuchElementException')).key,
    'firstEntry()': (own: JMap) => copyOf(own.entries[0]),
    'lastEntry()': (own: JMap) => copyOf(own.entries.at(-1)),
    'pollFirstEntry()': (own: JMap) => own.delete(own.entries[0]),
    ...Object.fromEntries(
      Object.entries(NEAREST).flatMap(([name, [direction, isInclusive]]) => [
        [`${name}Key(Object)`, (own: JMap, key: Value) => own.nearest(key, direction, isInclusive)?.key],
        [`${name}Entry(Object)`, (own: JMap, key: Value) => copyOf(own.nearest(key, direction, isInclusive))],
      ]),
    ),
  },
  Collections: {
    'emptyMap()': () => Object.assign(new JMap('Map', 'hash'), { access: 'view' }),
    'unmodifiableMap(Map)': (own: JMap) =>
      Object.assign(new JMap('Map', own.order, own.comparator), { entries: own.entries, access: 'view' }),
  },
};
