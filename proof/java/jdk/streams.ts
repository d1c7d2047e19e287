// Streams. Each item goes through all the steps before the next is taken, as in the JDK.
import { add, sum } from '../../terms/arithmetic.js';
import { all, bit, less, not } from '../../terms/logic.js';
import { decide, small } from '../../terms/path.js';
import { Stop } from '../../terms/stop.js';
import { type Bool, type Int, shift } from '../../terms/term.js';
import {
  apply,
  type Box,
  boxed,
  fail,
  isTrue,
  JArray,
  JavaObject,
  type JString,
  jvm,
  type Model,
  type Models,
  nonNull,
  type Value,
} from '../objects.js';
import { wrap } from '../operations.js';
import { allCells } from '../text.js';
import { itemsOf, JList, newSet } from './containers.js';
import { best } from './lists.js';
import { type Optional, optional, passes } from './optionals.js';
import { sorted } from './ordering.js';

const ITEM_TYPES: Readonly<Record<string, string>> = { IntStream: 'int', LongStream: 'long' };
const LONGEST_RANGE = 100_000;

export class Stream extends JavaObject {
  private isUsed = false;

  constructor(
    readonly type: string,
    private readonly source: Iterable<Value>,
    /** The test of a filter that has yet to be applied to a source that is a list. */
    readonly unfiltered?: { readonly items: readonly Value[]; readonly test: Value },
  ) {
    super();
  }

  get items(): Iterable<Value> {
    if (this.isUsed) fail('IllegalStateException');
    this.isUsed = true;
    return this.source;
  }

  get itemType(): string {
    return ITEM_TYPES[this.type] ?? 'Object';
  }

  /** The items as objects, and an object as an item. */
  box = (item: Value): Value => boxed(item, this.itemType);
  unbox = (object: Value): Value => (this.itemType === 'Object' ? object : (object as Box).value);

  through(step: (items: Iterable<Value>) => Iterable<Value>, type = this.type): Stream {
    const { items } = this;
    return new Stream(type, { [Symbol.iterator]: () => step(items)[Symbol.iterator]() });
  }
}

function* mapped(items: Iterable<Value>, change: (item: Value) => Iterable<Value>): Generator<Value> {
  for (const item of items) yield* change(item);
}

function mapTo(type?: string) {
  return (own: Stream, change: Value) => own.through((items) => mapped(items, (item) => [apply(change, item)]), type);
}

/** The results of a test of text that has no effects, which need no path for each item. */
function testedAtOnce(items: Iterable<Value>, test: Value): Bool[] | undefined {
  const results = Array.isArray(items)
    ? jvm().withoutEffects(() => items.map((item) => isTrue(apply(test, item))))
    : undefined;
  return results?.every((result) => typeof result === 'boolean' || result.isText) ? results : undefined;
}

function allGive(own: Stream, test: Value, wanted: boolean): Bool {
  const { items } = own;
  const results = testedAtOnce(items, test);
  if (results) return all(results.map((result) => (wanted ? result : not(result))));
  for (const item of items) if (passes(test, item) !== wanted) return false;
  return true;
}

function* range(from: Int, to: Int): Generator<Value> {
  for (let count = 0; decide(less(shift(from, BigInt(count)), to)); count++) {
    if (count > LONGEST_RANGE) throw new Stop('too-long');
    yield shift(from, BigInt(count));
  }
}

function* limited(items: Iterable<Value>, most: number): Generator<Value> {
  let count = 0;
  for (const item of most > 0 ? items : []) {
    yield item;
    if (++count === most) return;
  }
}

function reduced(own: Stream, combine: Value, ...start: Value[]): Value | undefined {
  let total = start[0];
  for (const item of own.items) total = total === undefined ? item : apply(combine, total, item);
  return total;
}

function found(own: Stream, item: Value | undefined): Optional {
  return optional(item === undefined ? item : nonNull(item), `Optional${own.type.replace('Stream', '')}`);
}

function extreme(isGreatest: boolean) {
  return (own: Stream, comparator: Value = null) => {
    const chosen = best([...own.items].map(own.box), comparator, isGreatest);
    return found(own, chosen === undefined ? chosen : own.unbox(chosen));
  };
}

const countOf = (count: Int): number => (small(count) < 0 ? fail('IllegalArgumentException') : small(count));

/** `$` stands for the prefix of the stream's own functional interfaces. */
const STEPS: Record<string, Model> = {
  'filter($Predicate)'(own: Stream, test: Value) {
    const { items } = own;
    return new Stream(
      own.type,
      mapped(items, (item) => (passes(test, item) ? [item] : [])),
      Array.isArray(items) ? { items, test } : undefined,
    );
  },
  'map(Function) | map($UnaryOperator)': mapTo(),
  'mapToObj($Function)': mapTo('Stream'),
  'mapToInt(ToIntFunction) | mapToInt($ToIntFunction)': mapTo('IntStream'),
  'mapToLong(ToLongFunction) | mapToLong($ToLongFunction)': mapTo('LongStream'),
  'flatMap($Function)': (own: Stream, change: Value) =>
    own.through((items) => mapped(items, (item) => (apply(change, item) as Stream | null)?.items ?? [])),
  'boxed()': (own: Stream) => own.through((items) => mapped(items, (item) => [own.box(item)]), 'Stream'),
  'asLongStream()': (own: Stream) => own.through((items) => items, 'LongStream'),
  'sorted() | sorted(Comparator)': (own: Stream, comparator: Value = null) =>
    own.through((items) => sorted([...items].map(own.box), comparator).map(own.unbox)),
  'distinct()'(own: Stream) {
    const seen = newSet('Set', 'insertion');
    return own.through((items) => mapped(items, (item) => (seen.add(own.box(item)) ? [item] : [])));
  },
  'limit(long)': (own: Stream, most: Int) => own.through((items) => limited(items, countOf(most))),
  'skip(long)'(own: Stream, count: Int) {
    let left = countOf(count);
    return own.through((items) => mapped(items, (item) => (left-- > 0 ? [] : [item])));
  },
  'forEach($Consumer) | forEachOrdered($Consumer)'(own: Stream, action: Value) {
    for (const item of own.items) apply(action, item);
  },
  'allMatch($Predicate)': (own: Stream, test: Value) => allGive(own, test, true),
  'noneMatch($Predicate)': (own: Stream, test: Value) => allGive(own, test, false),
  'anyMatch($Predicate)': (own: Stream, test: Value) => not(allGive(own, test, false)),
  'count()'({ items, unfiltered }: Stream) {
    const results = unfiltered && testedAtOnce(unfiltered.items, unfiltered.test);
    return results ? sum(results.map(bit)) : [...items].length;
  },
  'findFirst() | findAny()'(own: Stream) {
    const [first] = own.items;
    return found(own, first);
  },
  'reduce($BinaryOperator)': (own: Stream, combine: Value) => found(own, reduced(own, combine)),
  'reduce(Object,BinaryOperator) | reduce(int,IntBinaryOperator) | reduce(long,LongBinaryOperator)': (
    own: Stream,
    start: Value,
    combine: Value,
  ) => reduced(own, combine, start),
  'max() | max(Comparator)': extreme(true),
  'min() | min(Comparator)': extreme(false),
  'sum()': (own: Stream) => wrap(([...own.items] as Int[]).reduce(add, 0n), own.type === 'IntStream' ? 32 : 64),
  'toList()': (own: Stream) => new JList('List', [...own.items], 'view'),
  'toArray()': (own: Stream) => new JArray(`${own.itemType}[]`, [...own.items]),
  'toArray(IntFunction)': (own: Stream, make: Value) => new JArray((apply(make, 0n) as JArray).type, [...own.items]),
  'collect(Supplier,BiConsumer,BiConsumer) | collect(Supplier,Obj$Consumer,BiConsumer)'(
    own: Stream,
    make: Value,
    accept: Value,
  ) {
    const result = apply(make);
    for (const item of own.items) apply(accept, result, item);
    return result;
  },
  'close()': () => undefined,
};

function stepsOf(prefix: string): Record<string, Model> {
  return Object.fromEntries(Object.entries(STEPS).map(([key, model]) => [key.replaceAll('$', prefix), model]));
}

function numbersOf(type: string, item: string): Record<string, Model> {
  return {
    ...stepsOf(type.replace('Stream', '')),
    [`range(${item},${item})`]: (from: Int, to: Int) => new Stream(type, range(from, to)),
    [`rangeClosed(${item},${item})`]: (from: Int, to: Int) => new Stream(type, range(from, shift(to, 1n))),
    [`of(${item}[])`]: ({ items }: JArray) => new Stream(type, items),
  };
}

export const STREAMS: Models = {
  Stream: {
    ...stepsOf(''),
    'empty() | of(Object)': (...items: Value[]) => new Stream('Stream', items),
    'of(Object[])': ({ items }: JArray) => new Stream('Stream', items),
    'concat(Stream,Stream)': (...parts: Stream[]) =>
      new Stream(
        'Stream',
        mapped(parts, (part) => (part as Stream).items),
      ),
  },
  IntStream: numbersOf('IntStream', 'int'),
  LongStream: numbersOf('LongStream', 'long'),
  Collection: { 'stream()': (own: Value) => new Stream('Stream', itemsOf(own)) },
  Optional: { 'stream()': ({ content }: Optional) => new Stream('Stream', content === null ? [] : [content]) },
  Arrays: {
    'stream(Object[])': ({ items }: JArray) => new Stream('Stream', items),
    'stream(int[])': ({ items }: JArray) => new Stream('IntStream', items),
    'stream(long[])': ({ items }: JArray) => new Stream('LongStream', items),
  },
  'String | StringBuilder': { 'chars()': ({ text }: JString) => new Stream('IntStream', [...allCells(text)]) },
};
