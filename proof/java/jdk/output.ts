// Output streams and writers. What a buffer holds when the port ends is lost, as it is in the JVM.
import { add, mod } from '../../terms/arithmetic.js';
import { equal } from '../../terms/logic.js';
import { decide, simplify, small } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { Int } from '../../terms/term.js';
import { digitsOf, LINE_FEED } from '../../values/cells.js';
import {
  boxed,
  isTrue,
  type JArray,
  JavaObject,
  type JString,
  jvm,
  type Model,
  type Models,
  type Value,
} from '../objects.js';
import { allCells, append, lengthOf, type Piece, type Text } from '../text.js';
import { NUMBER_SIZES } from './arrays.js';
import { ASCII, type Charset, charsetOf, decode, encode, type Locale } from './charsets.js';
import { format } from './format.js';
import { show } from './show.js';
import { bytesOf, part, slice } from './strings.js';

const USUAL_ROOM = 8192;

interface Settings {
  /** With it, text that is written becomes bytes. */
  readonly charset?: Charset;
  /** With it, what is written is held until it is flushed. */
  readonly room?: number;
  readonly flushesLines?: boolean;
  readonly onClose?: () => void;
}

export class Output extends JavaObject {
  readonly pending: Piece[] = [];
  private isClosed = false;

  constructor(
    readonly type: string,
    /** With none, what is written is not looked at. */
    readonly target: Output | Piece[] | undefined,
    readonly settings: Settings = {},
  ) {
    super();
    if (target === null || (target instanceof JavaObject && !(target instanceof Output))) unmodelled(type);
    if (settings.room && !this.isUnseen) jvm().world.buffers.push({ pending: this.pending, room: settings.room });
  }

  get isUnseen(): boolean {
    return this.target === undefined || (this.target instanceof Output && this.target.isUnseen);
  }

  private passOn(text: Text): void {
    if (this.target instanceof Output) this.target.put(text);
    else if (this.target) append(this.target, text);
  }

  /** Bytes, or characters for a writer that has no charset. */
  put(text: Text): this {
    if (this.isClosed) unmodelled(`${this.type} after close()`);
    if (this.settings.room) append(this.pending, text);
    else this.passOn(text);
    if (this.type === 'PrintStream' && this.settings.flushesLines) this.flush();
    return this;
  }

  /** Nothing is worked out for standard error, since each decision would be a path. */
  print(text: () => Text, endsLine = false): this {
    if (this.isUnseen) return this;
    const { charset, flushesLines } = this.settings;
    this.put(charset ? encode(text(), charset) : text());
    if (endsLine && flushesLines) this.flush();
    return this;
  }

  flush(): void {
    if (this.pending.length > 0) this.passOn(this.pending.splice(0));
    if (this.target instanceof Output) this.target.flush();
  }

  close(): void {
    this.flush();
    if (!this.isClosed) this.settings.onClose?.();
    this.isClosed = !/^(ByteArrayOutputStream|StringWriter)$/.test(this.type);
    if (this.target instanceof Output) this.target.close();
  }
}

export function writerOver(target: Output, charset: Charset = ASCII, type = 'OutputStreamWriter'): Output {
  return new Output(type, target, { charset, room: USUAL_ROOM });
}

const bufferOver = (type: string) => (target: Output, room?: Int) =>
  new Output(type, target, { room: Math.min(USUAL_ROOM, small(room ?? 8192n)) || unmodelled(type) });
const flag = (value: Int): boolean => decide(isTrue(value));

function writeByte(own: Output, value: Int): void {
  const byte = simplify(mod(value, 256n));
  // One byte flushes only if it ends a line.
  if (own.type === 'PrintStream' && own.target instanceof Output && !decide(equal(byte, LINE_FEED)))
    own.target.put([byte]);
  else own.put([byte]);
}

const PRINTED_TYPES = ['String', 'Object', 'int', 'long', 'char', 'boolean', 'double'];

function printing(type: string): [string, Model][] {
  // An object of the port's may do anything in its `toString`.
  const shown = (value: Value): (() => Text) => {
    const text = type === 'Object' ? show(value) : undefined;
    return () => text ?? show(boxed(value, type));
  };
  return [
    [`print(${type})`, (own: Output, value: Value) => own.print(shown(value))],
    [`println(${type})`, (own: Output, value: Value) => own.print(shown(value)).print(() => [LINE_FEED], true)],
  ];
}

/** It is worked out even for standard error, as a pattern that does not suit its values throws. */
const printFormatted = (own: Output, text: Text): Output => own.print(() => text, true);

export const OUTPUT: Models = {
  System: {
    out: () =>
      new Output('PrintStream', new Output('BufferedOutputStream', jvm().world.stdout, { room: 128 }), {
        charset: ASCII,
        flushesLines: true,
      }),
    err: () => new Output('PrintStream', undefined),
  },
  'OutputStream | Writer': { 'flush()': (own: Output) => own.flush(), 'close()': (own: Output) => own.close() },
  OutputStream: {
    'write(int)': writeByte,
    'write(byte[]) | write(byte[],int,int) | writeBytes(byte[])': (
      own: Output,
      from: JArray<Int>,
      at?: Int,
      count?: Int,
    ) => own.put(slice(from, at, count)),
  },
  'Writer | PrintStream': {
    'append(CharSequence)': (own: Output, text: Value) => own.print(() => show(text)),
    'append(char)': (own: Output, cell: Int) => own.print(() => [cell]),
    'append(CharSequence,int,int)': (own: Output, text: Value, start: Int, end: Int) =>
      own.print(() => part(show(text), start, end)),
  },
  Writer: {
    'write(String)': (own: Output, { text }: JString) => own.print(() => text),
    'write(String,int,int)': (own: Output, { text }: JString, at: Int, count: Int) =>
      own.print(() => part(text, at, add(at, count))),
    'write(int)': (own: Output, cell: Int) => own.print(() => [simplify(mod(cell, 0x10000n))]),
    'write(char[]) | write(char[],int,int)': (own: Output, from: JArray<Int>, at?: Int, count?: Int) =>
      own.print(() => slice(from, at, count)),
  },
  'PrintStream | PrintWriter': {
    ...Object.fromEntries(PRINTED_TYPES.flatMap(printing)),
    'println()': (own: Output) => own.print(() => [LINE_FEED], true),
    'print(char[])': (own: Output, from: JArray<Int>) => own.print(() => slice(from)),
    'println(char[])': (own: Output, from: JArray<Int>) => own.print(() => [...slice(from), LINE_FEED], true),
    'printf(String,Object[]) | format(String,Object[])': (own: Output, pattern: JString, values: JArray) =>
      printFormatted(own, format(pattern.text, values)),
    'printf(Locale,String,Object[]) | format(Locale,String,Object[])': (
      own: Output,
      locale: Locale,
      pattern: JString,
      values: JArray,
    ) => printFormatted(own, format(pattern.text, values, locale)),
    'checkError()'(own: Output) {
      own.flush();
      return false;
    },
  },
  PrintStream: {
    '<init>(OutputStream) | <init>(OutputStream,boolean) | <init>(OutputStream,boolean,String) | <init>(OutputStream,boolean,Charset)':
      (target: Output, flushes: Int = 0n, charset?: Charset) =>
        new Output('PrintStream', target, { charset: charsetOf(charset), flushesLines: flag(flushes) }),
  },
  PrintWriter: {
    '<init>(Writer) | <init>(Writer,boolean)': (target: Output, flushes: Int = 0n) =>
      new Output('PrintWriter', target, { flushesLines: flag(flushes) }),
    '<init>(OutputStream) | <init>(OutputStream,boolean) | <init>(OutputStream,boolean,Charset)': (
      target: Output,
      flushes: Int = 0n,
      charset?: Charset,
    ) => new Output('PrintWriter', writerOver(target, charset), { flushesLines: flag(flushes) }),
  },
  OutputStreamWriter: {
    '<init>(OutputStream) | <init>(OutputStream,Charset) | <init>(OutputStream,String)': (
      target: Output,
      charset?: Charset,
    ) => writerOver(target, charsetOf(charset)),
  },
  BufferedWriter: {
    '<init>(Writer) | <init>(Writer,int)': bufferOver('BufferedWriter'),
    'newLine()': (own: Output) => own.print(() => [LINE_FEED]),
  },
  BufferedOutputStream: { '<init>(OutputStream) | <init>(OutputStream,int)': bufferOver('BufferedOutputStream') },
  DataOutputStream: {
    '<init>(OutputStream)': (target: Output) => new Output('DataOutputStream', target),
    'writeBytes(String)': (own: Output, { text }: JString) =>
      own.put(allCells(text).map((cell) => simplify(mod(cell, 256n)))),
    ...Object.fromEntries(
      Object.entries(NUMBER_SIZES).map(([name, size]) => [
        `write${name}(${size === 8 ? 'long' : 'int'})`,
        (own: Output, value: Int) => own.put(digitsOf(simplify(value), size, 256n)),
      ]),
    ),
  },
  StringWriter: {
    '<init>()': () => new Output('StringWriter', []),
    'toString()': (own: Output) => [...(own.target as Piece[])],
  },
  ByteArrayOutputStream: {
    '<init>() | <init>(int)': () => new Output('ByteArrayOutputStream', []),
    'toByteArray()': (own: Output) => bytesOf(own.target as Piece[]),
    'size()': (own: Output) => lengthOf(own.target as Piece[]),
    'reset()': (own: Output) => void (own.target as Piece[]).splice(0),
    'writeTo(OutputStream)': (own: Output, to: Output) => to.put([...(own.target as Piece[])]),
    'toString() | toString(Charset) | toString(String)': (own: Output, charset?: Charset) =>
      decode([...(own.target as Piece[])], charsetOf(charset)),
  },
};
