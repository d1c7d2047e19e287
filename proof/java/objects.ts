// The values of a running port, and what the models of the JDK may ask of the machine.
import { bit, equal, not } from '../terms/logic.js';
import { decide } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import type { Bool, Int } from '../terms/term.js';
import { cellsOf } from '../values/cells.js';
import type { ClassFile } from './class-file.js';
import { type Text, unknownText } from './text.js';
import type { World } from './world.js';

export abstract class JavaObject {
  abstract readonly type: string;
}

/** A float or a double. Neither may depend on the input. */
export class Real {
  constructor(readonly value: number) {}
}

/** Booleans and characters are numbers, as in the JVM. */
export type Value = Int | Real | JavaObject | null;

export class JString extends JavaObject {
  readonly type = 'String';

  constructor(
    readonly text: Text,
    readonly isLiteral = false,
  ) {
    super();
  }
}

export class Box<Content extends Int | Real = Int> extends JavaObject {
  constructor(
    readonly type: string,
    readonly value: Content,
  ) {
    super();
  }
}

/** The items of a `byte[]` are from 0 to 255, as those of a file are. */
export class JArray<Item extends Value = Value> extends JavaObject {
  constructor(
    readonly type: string,
    readonly items: Item[],
  ) {
    super();
  }
}

/** An object of the port's own classes, an exception, or a constant of an enum. */
export class Instance extends JavaObject {
  /** By the class that declares each, and its name. */
  readonly fields = new Map<string, Value>();

  constructor(
    readonly type: string,
    readonly file?: ClassFile,
  ) {
    super();
  }
}

/** A lambda, or a function that the JDK has made. `method` is its interface's one abstract method. */
export class JFunction extends JavaObject {
  constructor(
    readonly type: string,
    readonly method: string,
    readonly run: (...given: Value[]) => Value,
  ) {
    super();
  }
}

/** A value of the JDK that never changes, and has nothing but its content. */
export class Plain<Content> extends JavaObject {
  constructor(
    readonly type: string,
    readonly content: Content,
  ) {
    super();
  }
}

export class Thrown {
  constructor(readonly exception: Instance) {}
}

export class Exit {
  constructor(readonly status: Int) {}
}

/** A model may give a condition for a boolean, a number for an int, and a string or a text for a String. */
export type Result = Value | Bool | number | string | Text | undefined;
export type Model = ((...given: never[]) => Result) | ((...given: never[]) => void);

/**
 * By classes, and then by methods, each with ` | ` between several. An instance method gets its object first, and a
 * constructor returns its object. A static field is a function of nothing, under its name alone.
 */
export type Models = Readonly<Record<string, Readonly<Record<string, Model>>>>;

export interface Jvm {
  readonly world: World;
  call(target: Value, key: string, ...given: Value[]): Value;
  callStatic(owner: string, key: string, ...given: Value[]): Value;
  isInstance(value: Value, type: string): boolean;
  /** Whether a class of the port's gives the object this method. */
  overrides(target: Instance, key: string): boolean;
  /** Does work that neither decides nor changes anything. Undefined if it would have to. */
  withoutEffects<T>(work: () => T): T | undefined;
}

let running: Jvm | undefined;

export function inJvm<T>(machine: Jvm, work: () => T): T {
  running = machine;
  try {
    return work();
  } finally {
    running = undefined;
  }
}

export function jvm(): Jvm {
  if (!running) throw new Error('No port is being run');
  return running;
}

export function isInt(value: Value | undefined): value is Int {
  return (
    typeof value === 'bigint' || (value !== null && value !== undefined && 'kind' in value && value.kind === 'sum')
  );
}

export function asValue(result: Result): Value {
  if (result === undefined || result === null) return null;
  if (typeof result === 'bigint' || result instanceof JavaObject || result instanceof Real) return result;
  if (typeof result === 'number' || typeof result === 'boolean') return BigInt(result);
  if (typeof result === 'string') return new JString(cellsOf(result));
  if (!('kind' in result)) return new JString(result);
  return result.kind === 'sum' ? result : bit(result);
}

export const MESSAGE = 'Throwable.message';
export const CAUSE = 'Throwable.cause';
export const NAME = 'Enum.name';
export const ORDINAL = 'Enum.ordinal';

/** Throws an exception of the JDK. */
export function fail(type: string): never {
  const exception = new Instance(type);
  exception.fields.set(MESSAGE, new JString(unknownText(`${type}.getMessage()`)));
  throw new Thrown(exception);
}

export function check(holds: Bool, exception: string): void {
  if (!decide(holds)) fail(exception);
}

export function nonNull<T extends Value>(value: T): NonNullable<T> {
  return value ?? fail('NullPointerException');
}

export function isTrue(value: Value): Bool {
  return not(equal(value as Int, 0n));
}

export function areEqualObjects(a: Value, b: Value): Bool {
  return a === b || (a !== null && isTrue(jvm().call(a, 'equals(Object)', b)));
}

const FUNCTIONAL_METHODS = [
  'apply(Object)',
  'test(Object)',
  'accept(Object)',
  'get()',
  'compare(Object,Object)',
  'apply(Object,Object)',
  'accept(Object,Object)',
];

/** Calls a function object. */
export function apply(target: Value, ...given: Value[]): Value {
  if (target instanceof JFunction) return target.run(...given);
  const object = nonNull(target);
  const [key, other] = FUNCTIONAL_METHODS.filter((one) => object instanceof Instance && jvm().overrides(object, one));
  return key && !other ? jvm().call(object, key, ...given) : unmodelled('FunctionalInterface');
}

export const BOXES: Readonly<Record<string, string>> = {
  boolean: 'Boolean',
  byte: 'Byte',
  char: 'Character',
  double: 'Double',
  float: 'Float',
  int: 'Integer',
  long: 'Long',
  short: 'Short',
};

/** A value of a type as an object. */
export function boxed(value: Value, type: string): Value {
  const box = Object.hasOwn(BOXES, type) ? BOXES[type] : undefined;
  return box ? new Box(box, value as Int) : value;
}

const constants = new Map<string, readonly Instance[]>();

/** The constants of an enum of the JDK. */
export function enumOf(
  type: string,
  names: readonly string[],
): { all: readonly Instance[]; models: Record<string, Model> } {
  const all =
    constants.get(type) ??
    names.map((name, ordinal) => {
      const constant = new Instance(type);
      constant.fields.set(NAME, new JString(cellsOf(name), true)).set(ORDINAL, BigInt(ordinal));
      return constant;
    });
  constants.set(type, all);
  const fields = Object.fromEntries(names.map((name, at) => [name, () => all[at]]));
  return { all, models: { ...fields, 'values()': () => new JArray(`${type}[]`, [...all]) } };
}

export function ordinalOf(constant: Instance): number {
  return Number(nonNull(constant).fields.get(ORDINAL));
}
