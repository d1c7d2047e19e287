// Optional, Objects, and the default methods of functions.
import { not } from '../../terms/logic.js';
import { decide } from '../../terms/path.js';
import {
  apply,
  areEqualObjects,
  asValue,
  fail,
  type Instance,
  isTrue,
  type JArray,
  JFunction,
  type Models,
  nonNull,
  Plain,
  Thrown,
  type Value,
} from '../objects.js';
import { hashOfAll } from './arrays.js';
import { hashOf, show } from './show.js';

export type Optional = Plain<Value>;

export const optional = (value: Value | undefined, type = 'Optional'): Optional => new Plain(type, value ?? null);

const predicate = (test: (value: Value) => boolean) =>
  new JFunction('Predicate', 'test(Object)', (value = null) => asValue(test(value)));
const unary = (run: (value: Value) => Value) =>
  new JFunction('UnaryOperator', 'apply(Object)', (value = null) => run(value));
export const passes = (test: Value, ...values: Value[]): boolean => decide(isTrue(apply(test, ...values)));

export const OPTIONALS: Models = {
  Optional: {
    'empty() | ofNullable(Object)': (value?: Value) => optional(value),
    'of(Object)': (value: Value) => optional(nonNull(value)),
    'map(Function)': ({ content }: Optional, change: Value) =>
      optional(content === null ? null : apply(change, content)),
    'flatMap(Function)': (own: Optional, change: Value) =>
      own.content === null ? own : nonNull(apply(change, own.content)),
    'filter(Predicate)': (own: Optional, test: Value) =>
      own.content === null || passes(test, own.content) ? own : optional(null),
    'or(Supplier)': (own: Optional, other: Value) => (own.content === null ? nonNull(apply(other)) : own),
  },
  'Optional | OptionalInt | OptionalLong': {
    'isPresent()': ({ content }: Optional) => content !== null,
    'isEmpty()': ({ content }: Optional) => content === null,
    'get() | getAsInt() | getAsLong() | orElseThrow()': ({ content }: Optional) =>
      content ?? fail('NoSuchElementException'),
    'orElse(Object) | orElse(int) | orElse(long)': ({ content }: Optional, other: Value) => content ?? other,
    'orElseGet(Supplier)': ({ content }: Optional, other: Value) => content ?? apply(other),
    'orElseThrow(Supplier)'({ content }: Optional, exception: Value) {
      if (content === null) throw new Thrown(nonNull(apply(exception)) as Instance);
      return content;
    },
    'ifPresent(Consumer) | ifPresent(IntConsumer) | ifPresent(LongConsumer) | ifPresentOrElse(Consumer,Runnable)'(
      { content }: Optional,
      action: Value,
      otherwise?: Value,
    ) {
      if (content !== null) apply(action, content);
      else if (otherwise !== undefined) apply(otherwise);
    },
  },
  Objects: {
    'equals(Object,Object)': areEqualObjects,
    'hashCode(Object)': hashOf,
    'hash(Object[])': ({ items }: JArray) => hashOfAll(items),
    'isNull(Object)': (value: Value) => value === null,
    'nonNull(Object)': (value: Value) => value !== null,
    'requireNonNull(Object) | requireNonNull(Object,String)': nonNull,
    'requireNonNullElse(Object,Object)': (value: Value, other: Value) => value ?? nonNull(other),
    'toString(Object)': show,
    'toString(Object,String)': (value: Value, other: Value) => (value === null ? other : show(value)),
  },
  'Function | UnaryOperator': { 'identity()': () => unary((value) => value) },
  Function: {
    'andThen(Function)': (own: Value, next: Value) => unary((value) => apply(next, apply(own, value))),
    'compose(Function)': (own: Value, first: Value) => unary((value) => apply(own, apply(first, value))),
  },
  Predicate: {
    'negate() | not(Predicate)': (own: Value) => predicate((value) => decide(not(isTrue(apply(own, value))))),
    'and(Predicate)': (own: Value, other: Value) => predicate((value) => passes(own, value) && passes(other, value)),
    'or(Predicate)': (own: Value, other: Value) => predicate((value) => passes(own, value) || passes(other, value)),
  },
};
