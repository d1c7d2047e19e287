// StringBuilder, StringBuffer and StringJoiner.
import { subtract } from '../../terms/arithmetic.js';
import { atLeast, atMost, choose } from '../../terms/logic.js';
import { decide } from '../../terms/path.js';
import { type Int, shift } from '../../terms/term.js';
import { boxed, check, type JArray, JavaObject, type JString, type Models, type Value } from '../objects.js';
import { allCells, append, concat, lengthOf, type Piece, repeatCell, substring, type Text } from '../text.js';
import { joinTexts, show } from './show.js';
import { checkRange, part, slice, textIn } from './strings.js';

class Builder extends JavaObject {
  constructor(
    readonly type: string,
    public text: Piece[],
  ) {
    super();
  }

  add(text: Text): this {
    append(this.text, [...text]);
    return this;
  }

  /** An end that is past the text's stands for that. */
  replace(start: Int, end: Int, by: Text): this {
    const length = lengthOf(this.text);
    const last = choose(decide(atMost(end, length)), end, length);
    checkRange(start, last, length);
    this.text = [...concat(substring(this.text, 0n, start), by, substring(this.text, last, length))];
    return this;
  }

  replaceOne(at: Int, by: Text): this {
    checkRange(at, shift(at, 1n), lengthOf(this.text));
    return this.replace(at, shift(at, 1n), by);
  }
}

class Joiner extends JavaObject {
  readonly type = 'StringJoiner';
  readonly parts: Text[] = [];

  constructor(readonly marks: readonly Text[]) {
    super();
  }
}

const SHOWN_TYPES = ['String', 'CharSequence', 'Object', 'StringBuffer', 'int', 'long', 'char', 'boolean', 'double'];

function constructorsOf(type: string): Models[string] {
  return {
    '<init>() | <init>(int)'(room: Int = 0n) {
      check(atLeast(room, 0n), 'NegativeArraySizeException');
      return new Builder(type, []);
    },
    '<init>(String) | <init>(CharSequence)': (text: Value) => new Builder(type, [...textIn(text)]),
  };
}

export const BUILDERS: Models = {
  StringBuilder: constructorsOf('StringBuilder'),
  StringBuffer: constructorsOf('StringBuffer'),
  'StringBuilder | StringBuffer': {
    ...Object.fromEntries(
      SHOWN_TYPES.flatMap((type) => [
        [`append(${type})`, (own: Builder, value: Value) => own.add(show(boxed(value, type)))],
        [`insert(int,${type})`, (own: Builder, at: Int, value: Value) => own.replace(at, at, show(boxed(value, type)))],
      ]),
    ),
    'append(char[]) | append(char[],int,int)': (own: Builder, from: JArray<Int>, at?: Int, count?: Int) =>
      own.add(slice(from, at, count)),
    'append(CharSequence,int,int)': (own: Builder, from: Value, start: Int, end: Int) =>
      own.add(part(show(from), start, end, 'IndexOutOfBoundsException')),
    'toString()': (own: Builder) => [...own.text],
    'replace(int,int,String)': (own: Builder, start: Int, end: Int, by: JString) => own.replace(start, end, by.text),
    'delete(int,int)': (own: Builder, start: Int, end: Int) => own.replace(start, end, []),
    'deleteCharAt(int)': (own: Builder, at: Int) => own.replaceOne(at, []),
    'setCharAt(int,char)': (own: Builder, at: Int, cell: Int) => void own.replaceOne(at, [cell]),
    'setLength(int)'(own: Builder, length: Int) {
      const more = subtract(length, lengthOf(own.text));
      if (decide(atMost(more, 0n))) own.text = [...part(own.text, 0n, length)];
      else own.add(repeatCell(0n, more));
    },
    'reverse()': (own: Builder) => Object.assign(own, { text: allCells(own.text).toReversed() }),
  },
  StringJoiner: {
    '<init>(CharSequence) | <init>(CharSequence,CharSequence,CharSequence)': (...marks: Value[]) =>
      new Joiner(marks.map(textIn)),
    'add(CharSequence)'(own: Joiner, text: Value) {
      own.parts.push(show(text));
      return own;
    },
    'toString()': ({ parts, marks: [between = [], before, after] }: Joiner) => joinTexts(parts, between, before, after),
  },
};
