// Text to bytes and back. Of each charset only the characters that are one byte each are modelled.
import { codePage } from '../../../records/code-page.js';
import { between } from '../../terms/logic.js';
import { decide, lookUp, simplifyCondition } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { ValueMap } from '../../terms/tables.js';
import type { Int } from '../../terms/term.js';
import { type JString, type Models, Plain } from '../objects.js';
import { allCells, fixedText, isCell, type Text } from '../text.js';

interface Coding {
  /** The highest character, and the highest byte. */
  readonly most: bigint;
  readonly encode?: ValueMap;
  readonly decode?: ValueMap;
}

export type Charset = Plain<Coding>;

const PRINTABLE = Buffer.from(Array.from({ length: 95 }, (_, at) => 0x20 + at));

/** -1 stands for what is not modelled. */
function ebcdic(name: string): Coding {
  const codes = codePage(name).encode(PRINTABLE.toString('latin1')) ?? Buffer.alloc(0);
  return {
    most: 0xffn,
    encode: (character) => BigInt(codes[Number(character) - 0x20] ?? -1),
    decode: (byte) => BigInt(PRINTABLE[codes.indexOf(Number(byte))] ?? -1),
  };
}

/** Any charset of which ASCII is a part. The JVM's default is one, whatever it is. */
export const ASCII: Charset = new Plain('Charset', { most: 0x7fn });
const LATIN_1: Charset = new Plain('Charset', { most: 0xffn });
const NAMED: readonly (readonly [RegExp, Charset])[] = [
  [/^(ISO[-_]?8859[-_]1|latin1)$/i, LATIN_1],
  [/^(UTF-?8|(US-)?ASCII|windows-1252|cp1252|windows-31j|MS932)$/i, ASCII],
  [/^(IBM-?0?37|cp037)$/i, new Plain('Charset', ebcdic('cp037'))],
  [/^(IBM-?1047|cp1047)$/i, new Plain('Charset', ebcdic('cp1047'))],
];

export function charsetOf(given: Charset | JString | undefined): Charset {
  if (given === undefined || given instanceof Plain) return given ?? ASCII;
  const name = fixedText(given.text, 'Charset');
  return NAMED.find(([pattern]) => pattern.test(name))?.[1] ?? unmodelled(`Charset ${name}`);
}

function recode(text: Text, most: bigint, map: ValueMap | undefined): Text {
  const isModelled = (cell: Int) => between(cell, 0n, most);
  const isPlain = (piece: Text[number]): boolean =>
    isCell(piece)
      ? decide(isModelled(piece))
      : piece.kind === 'unknown' || piece.cells.every((cell) => simplifyCondition(isModelled(cell)) === true);
  if (!map && text.every(isPlain)) return text;
  return allCells(text).map((cell) => {
    const coded = map && decide(isModelled(cell)) ? lookUp(cell, map) : cell;
    return decide(isModelled(coded)) ? coded : unmodelled('Charset');
  });
}

export function encode(text: Text, { content }: Charset = ASCII): Text {
  return recode(text, content.most, content.encode);
}

export function decode(bytes: Text, { content }: Charset = ASCII): Text {
  return recode(bytes, content.most, content.decode);
}

export type Locale = Plain<string>;

const locale = (tag: string) => (): Locale => new Plain('Locale', tag);

export const CHARSETS: Models = {
  StandardCharsets: { ISO_8859_1: () => LATIN_1, 'US_ASCII | UTF_8': () => ASCII },
  Charset: { 'forName(String)': charsetOf, 'defaultCharset()': () => ASCII },
  Locale: {
    ROOT: locale('und'),
    US: locale('en-US'),
    ENGLISH: locale('en'),
    UK: locale('en-GB'),
    JAPAN: locale('ja-JP'),
  },
};
