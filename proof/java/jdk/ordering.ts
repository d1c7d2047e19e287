// Comparator, and the JDK's sort.
import { negate } from '../../terms/arithmetic.js';
import { compare, equal, less } from '../../terms/logic.js';
import { decide } from '../../terms/path.js';
import type { Int } from '../../terms/term.js';
import { apply, JFunction, jvm, type Models, nonNull, type Value } from '../objects.js';

/** With no comparator, by their natural order. */
export function compareBy(comparator: Value, a: Value, b: Value): Int {
  return (
    comparator === null ? jvm().call(a, 'compareTo(Object)', b) : jvm().call(comparator, 'compare(Object,Object)', a, b)
  ) as Int;
}

/** -1, 0 or 1, with a path for each. */
export function orderBy(comparator: Value, a: Value, b: Value): number {
  const order = compareBy(comparator, a, b);
  if (decide(equal(order, 0n))) return 0;
  return decide(less(order, 0n)) ? -1 : 1;
}

/** It makes the comparisons that the JDK does for a short list, so a comparator that contradicts itself does the same harm. */
export function sorted(values: readonly Value[], comparator: Value): Value[] {
  const items = [...values];
  const precedes = (a: Value | undefined, b: Value | undefined): boolean =>
    decide(less(compareBy(comparator, a ?? null, b ?? null), 0n));
  if (items.length < 2) return items;
  const isFalling = precedes(items[1], items[0]);
  let count = 2;
  while (count < items.length && precedes(items[count], items[count - 1]) === isFalling) count += 1;
  const done = isFalling ? items.slice(0, count).reverse() : items.slice(0, count);
  for (const item of items.slice(count)) {
    let left = 0;
    for (let right = done.length; left < right; ) {
      const middle = (left + right) >> 1;
      if (precedes(item, done[middle])) right = middle;
      else left = middle + 1;
    }
    done.splice(left, 0, item);
  }
  return done;
}

export function comparator(order: (a: Value, b: Value) => Int): JFunction {
  return new JFunction('Comparator', 'compare(Object,Object)', (a = null, b = null) => order(a, b));
}

const byKey = (key: Value, order: Value = null) => comparator((a, b) => compareBy(order, apply(key, a), apply(key, b)));
const byNumber = (key: Value) => comparator((a, b) => compare(apply(key, a) as Int, apply(key, b) as Int));
const reversed = (order: Value = null) => comparator((a, b) => compareBy(order, b, a));

function chained(first: Value, second: Value): JFunction {
  return comparator((a, b) => {
    const order = compareBy(first, a, b);
    return decide(equal(order, 0n)) ? compareBy(nonNull(second), a, b) : order;
  });
}

function withNulls(sign: Int) {
  return (order: Value) =>
    comparator((a, b) => {
      if (a !== null && b !== null) return order === null ? 0n : compareBy(order, a, b);
      if (a === b) return 0n;
      return a === null ? sign : negate(sign);
    });
}

export const ORDERING: Models = {
  Comparator: {
    'naturalOrder()': () => comparator((a, b) => compareBy(null, a, b)),
    'reverseOrder() | reversed()': reversed,
    'comparing(Function) | comparing(Function,Comparator)': byKey,
    'comparingInt(ToIntFunction) | comparingLong(ToLongFunction)': byNumber,
    'thenComparing(Comparator)': chained,
    'thenComparing(Function) | thenComparing(Function,Comparator)': (own: Value, key: Value, order?: Value) =>
      chained(own, byKey(key, order)),
    'thenComparingInt(ToIntFunction) | thenComparingLong(ToLongFunction)': (own: Value, key: Value) =>
      chained(own, byNumber(key)),
    'nullsFirst(Comparator)': withNulls(-1n),
    'nullsLast(Comparator)': withNulls(1n),
  },
  Collections: { 'reverseOrder() | reverseOrder(Comparator)': reversed },
};
