// Object, Enum, Throwable, Class and System.
import { decide } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { Int } from '../../terms/term.js';
import {
  CAUSE,
  Exit,
  fail,
  Instance,
  JArray,
  type JavaObject,
  JString,
  jvm,
  MESSAGE,
  type Models,
  NAME,
  nonNull,
  ORDINAL,
  ordinalOf,
  Plain,
  type Value,
} from '../objects.js';
import { areEqual, fixedText, type Text, unknownText } from '../text.js';

const nameOf = (constant: Instance): JString => constant.fields.get(NAME) as JString;

/** The JDK's own classes have their own, which must each be modelled. */
function plain(own: JavaObject, method: string): void {
  if (!(own instanceof Instance || own instanceof JArray)) unmodelled(`${own.type}.${method}`);
}

function setting(
  settings: ReadonlyMap<string, Text>,
  name: JString,
  isKnown: (name: string) => boolean,
): Text | undefined {
  const key = fixedText(name.text, 'System.getenv');
  return settings.get(key) ?? (isKnown(key) ? undefined : unmodelled(key));
}

/** The machine or the host may set any of these. */
const isOwnVariable = (name: string): boolean =>
  !/^(PATH|HOME|LANG|LC_.*|TZ|TMP.*|USER|PWD|LD_.*|JAVA.*|LOCKSTEP.*)$/.test(name);
const isOwnProperty = (name: string): boolean =>
  !/^(java|jdk|sun|os|user|file|path|line|native|stdout|stderr|lockstep)\./.test(name);

function property(name: JString, other: Value = null): Text | Value {
  if (fixedText(name.text, 'System.getProperty') === 'line.separator') return [0x0an];
  return setting(jvm().world.surroundings.properties, name, isOwnProperty) ?? other;
}

const variable = (name: JString): Text | undefined =>
  setting(jvm().world.surroundings.env, nonNull(name), isOwnVariable);

function exit(status: Int): never {
  throw new Exit(status);
}

function startException(own: Instance, message: Value = null, cause: Value = null): void {
  own.fields.set(MESSAGE, message).set(CAUSE, cause);
}

export const SYSTEM: Models = {
  Object: {
    '<init>()': () => undefined,
    'equals(Object)'(own: JavaObject, other: Value) {
      plain(own, 'equals(Object)');
      return own === other;
    },
    'toString()': (own: JavaObject) => unknownText(`${own.type}.toString()`),
    'getClass()'(own: JavaObject) {
      plain(own, 'getClass()');
      return new Plain('Class', own.type);
    },
  },
  Class: {
    'desiredAssertionStatus()': () => false,
    'equals(Object)': (own: Plain<string>, other: Value) =>
      other instanceof Plain && other.type === 'Class' && other.content === own.content,
    'getName() | getSimpleName()': () => unknownText('Class.getName()'),
  },
  Enum: {
    '<init>(String,int)': (own: Instance, name: Value, ordinal: Int) =>
      void own.fields.set(NAME, name).set(ORDINAL, ordinal),
    'name() | toString()': nameOf,
    'ordinal()': ordinalOf,
    'compareTo(Enum) | compareTo(Object)': (own: Instance, other: Instance) => ordinalOf(own) - ordinalOf(other),
    'valueOf(Class,String)'({ content: type }: Plain<string>, name: JString) {
      const { items } = jvm().callStatic(type, 'values()') as JArray<Instance>;
      return (
        items.find((constant) => decide(areEqual(nameOf(constant).text, nonNull(name).text))) ??
        fail('IllegalArgumentException')
      );
    },
  },
  Throwable: {
    '<init>() | <init>(String) | <init>(String,Throwable) | <init>(String,IOException)': startException,
    '<init>(Throwable) | <init>(IOException) | <init>(Object)': (own: Instance, cause: Value) =>
      startException(own, new JString(unknownText('Throwable.getMessage()')), cause instanceof Instance ? cause : null),
    'getMessage() | getLocalizedMessage()': (own: Instance) => own.fields.get(MESSAGE),
    'getCause()': (own: Instance) =>
      own.fields.has(CAUSE) ? own.fields.get(CAUSE) : unmodelled('Throwable.getCause()'),
    'addSuppressed(Throwable) | printStackTrace()': () => undefined,
  },
  System: {
    'exit(int)': exit,
    'getenv(String)': variable,
    'getenv()': () => new Plain('Environment', undefined),
    'getProperty(String) | getProperty(String,String)': property,
    'lineSeparator()': () => '\n',
  },
  Environment: {
    'get(Object) | getOrDefault(Object,Object)': (_: Value, name: JString, other: Value = null) =>
      variable(name) ?? other,
    'containsKey(Object)': (_: Value, name: JString) => variable(name) !== undefined,
  },
  Runtime: {
    'getRuntime()': () => new Plain('Runtime', undefined),
    'exit(int) | halt(int)': (_: Value, status: Int) => exit(status),
  },
};
