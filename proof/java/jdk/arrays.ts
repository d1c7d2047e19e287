// Arrays, System.arraycopy and ByteBuffer.
import { add, mod } from '../../terms/arithmetic.js';
import { atLeast, atMost } from '../../terms/logic.js';
import { decide, simplify, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import { type Int, scale } from '../../terms/term.js';
import { areSame, type Cells, digitsOf, filled, fromDigits } from '../../values/cells.js';
import { signExtend } from '../../values/stored-number.js';
import { initialValue } from '../execute.js';
import {
  areEqualObjects,
  type Box,
  boxed,
  check,
  fail,
  JArray,
  JavaObject,
  type Model,
  type Models,
  nonNull,
  type Value,
} from '../objects.js';
import { signedByte } from '../operations.js';
import { allCells } from '../text.js';
import { JList } from './containers.js';
import { sorted } from './ordering.js';
import { hashOf, showAll } from './show.js';
import { checkRange, slice } from './strings.js';

const OUT_OF_BOUNDS = 'ArrayIndexOutOfBoundsException';
const ITEM_TYPES = ['byte', 'char', 'short', 'int', 'long', 'boolean', 'Object'];

const itemType = ({ type }: JArray): string => type.slice(0, -2);

export function objectsIn(array: JArray): Value[] {
  return array.items.map((item) => boxed(array.type === 'byte[]' ? signedByte(item as Int) : item, itemType(array)));
}

export function hashOfAll(values: readonly Value[]): Int {
  return values.reduce((hash: Int, value) => signExtend(add(scale(hash, 31n), hashOf(value)), 32), 1n);
}

function copyOfRange(array: JArray, from: Int, to: Int): JArray {
  check(atMost(from, to), 'IllegalArgumentException');
  checkRange(from, from, BigInt(array.items.length), OUT_OF_BOUNDS);
  const items = array.items.slice(small(from), small(to));
  return new JArray(array.type, [
    ...items,
    ...new Array(small(to) - small(from) - items.length).fill(initialValue(itemType(array))),
  ]);
}

function fill(array: JArray, value: Value, from: Int = 0n, to: Int = BigInt(array.items.length)): void {
  check(atMost(from, to), 'IllegalArgumentException');
  checkRange(from, to, BigInt(array.items.length), OUT_OF_BOUNDS);
  array.items.fill(array.type === 'byte[]' ? mod(value as Int, 256n) : value, small(from), small(to));
}

function arrayModels(type: string): [string, Model][] {
  const isOfObjects = type === 'Object';
  return Object.entries({
    [`copyOf(${type}[],int)`](array: JArray, length: Int) {
      check(atLeast(length, 0n), 'NegativeArraySizeException');
      return copyOfRange(array, 0n, length);
    },
    [`copyOfRange(${type}[],int,int)`]: copyOfRange,
    [`fill(${type}[],${type})`]: (array: JArray, value: Value) => fill(array, value),
    [`fill(${type}[],int,int,${type})`]: (array: JArray, from: Int, to: Int, value: Value) =>
      fill(array, value, from, to),
    [`equals(${type}[],${type}[])`]: ({ items }: JArray, other: JArray) =>
      isOfObjects
        ? items.length === other.items.length &&
          items.every((item, at) => decide(areEqualObjects(item, other.items[at] ?? null)))
        : areSame(items as Int[], other.items as Int[]),
    [`hashCode(${type}[])`]: (array: JArray) => hashOfAll(objectsIn(array)),
    [`toString(${type}[])`]: (array: JArray) => showAll(objectsIn(array)),
    [`sort(${type}[]) | sort(${type}[],Comparator)`](array: JArray, comparator: Value = null) {
      const plain = (item: Value): Value => (type === 'byte' ? mod((item as Box).value, 256n) : (item as Box).value);
      array.items.splice(
        0,
        array.items.length,
        ...sorted(objectsIn(array), comparator).map((item) => (isOfObjects ? item : plain(item))),
      );
    },
  });
}

/** It is always big-endian. */
class ByteBuffer extends JavaObject {
  readonly type = 'ByteBuffer';

  constructor(
    readonly array: JArray<Int>,
    public position = 0,
    public limit = array.items.length,
  ) {
    super();
  }

  /** Where so many bytes start: at an index, or else at the position, which then moves on. */
  private claim(count: number, index: Int | undefined, exception: string): number {
    const at = index === undefined ? this.position : small(index);
    if (at < 0 || at + count > this.limit) fail(index === undefined ? exception : 'IndexOutOfBoundsException');
    if (index === undefined) this.position += count;
    return at;
  }

  get(count: number, index?: Int): Cells {
    const at = this.claim(count, index, 'BufferUnderflowException');
    return this.array.items.slice(at, at + count);
  }

  put(cells: Cells, index?: Int): this {
    this.array.items.splice(this.claim(cells.length, index, 'BufferOverflowException'), cells.length, ...cells);
    return this;
  }
}

export const NUMBER_SIZES = { Byte: 1, Short: 2, Int: 4, Long: 8 };

export function fromBytes(cells: Cells): Int {
  return simplify(signExtend(fromDigits(cells, 256n), 8 * cells.length));
}

function bufferModels([name, size]: [string, number]): [string, Model][] {
  const own = name === 'Byte' ? '' : name;
  const type = name.toLowerCase();
  return Object.entries({
    [`get${own}() | get${own}(int)`]: (buffer: ByteBuffer, index?: Int) => fromBytes(buffer.get(size, index)),
    [`put${own}(${type})`]: (buffer: ByteBuffer, value: Int) => buffer.put(digitsOf(simplify(value), size, 256n)),
    [`put${own}(int,${type})`]: (buffer: ByteBuffer, index: Int, value: Int) =>
      buffer.put(digitsOf(simplify(value), size, 256n), index),
  });
}

export const ARRAYS: Models = {
  '[]': { 'clone()': (own: JArray) => new JArray(own.type, [...own.items]) },
  Arrays: {
    ...Object.fromEntries(ITEM_TYPES.flatMap(arrayModels)),
    'asList(Object[])': ({ items }: JArray) => new JList('List', items, 'fixed-size'),
  },
  System: {
    'arraycopy(Object,int,Object,int,int)'(from: JArray, start: Int, to: JArray, at: Int, count: Int) {
      if (nonNull(from).type !== nonNull(to).type) unmodelled('System.arraycopy');
      checkRange(start, add(start, count), BigInt(from.items.length), OUT_OF_BOUNDS);
      checkRange(at, add(at, count), BigInt(to.items.length), OUT_OF_BOUNDS);
      to.items.splice(small(at), small(count), ...from.items.slice(small(start), small(add(start, count))));
    },
  },
  ByteBuffer: {
    ...Object.fromEntries(Object.entries(NUMBER_SIZES).flatMap(bufferModels)),
    'allocate(int)': (size: Int) => new ByteBuffer(new JArray('byte[]', filled(small(size), 0n))),
    'wrap(byte[]) | wrap(byte[],int,int)'(array: JArray<Int>, at: Int = 0n, count: Int = BigInt(array.items.length)) {
      checkRange(at, add(at, count), BigInt(array.items.length), 'IndexOutOfBoundsException');
      return new ByteBuffer(array, small(at), small(add(at, count)));
    },
    'array()': (own: ByteBuffer) => own.array,
    'position()': (own: ByteBuffer) => own.position,
    'position(int)'(own: ByteBuffer, at: Int) {
      checkRange(at, at, BigInt(own.limit), 'IllegalArgumentException');
      return Object.assign(own, { position: small(at) });
    },
    'remaining()': (own: ByteBuffer) => own.limit - own.position,
    'hasRemaining()': (own: ByteBuffer) => own.limit > own.position,
    'flip()': (own: ByteBuffer) => Object.assign(own, { limit: own.position, position: 0 }),
    'put(byte[]) | put(byte[],int,int)': (own: ByteBuffer, from: JArray<Int>, at?: Int, count?: Int) =>
      own.put(allCells(slice(from, at, count))),
    'get(byte[])'(own: ByteBuffer, { items }: JArray<Int>) {
      items.splice(0, items.length, ...own.get(items.length));
      return own;
    },
  },
};
