// What some bytes may hold, as texts with a character for each byte. A character beyond latin1 is a mark: it stands for
// a byte of something that is known in another way, such as a number, or the handle of a certain queue.
import type { Literal } from '../data/data-item.js';

export type Texts = readonly string[];

export const UNKNOWN = '\uffff';
/** Storage that nothing has set. No program means to use it, so it adds no value. */
export const UNSET = '\ufffe';
/** More texts than this become one, with only the bytes that they share. */
const MAX_TEXTS = 48;
const FIRST_MARK = 0x100;

export class Marks {
  private readonly meanings: string[] = [];

  /** The character for a value of some kind. */
  of(kind: string, value: string | number): string {
    const meaning = `${kind} ${value}`;
    if (!this.meanings.includes(meaning)) this.meanings.push(meaning);
    return String.fromCharCode(FIRST_MARK + this.meanings.indexOf(meaning));
  }

  /** The value of this kind that a text is the mark of. */
  valueIn(kind: string, text: string): string | undefined {
    const meaning = isOneMark(text) ? this.meanings[text.charCodeAt(0) - FIRST_MARK] : undefined;
    return meaning?.startsWith(`${kind} `) ? meaning.slice(kind.length + 1) : undefined;
  }

  valuesIn(kind: string, texts: Texts): string[] {
    return texts.flatMap((text) => this.valueIn(kind, text) ?? []);
  }

  ofLiteral(literal: Literal, size: number): string {
    if (literal.kind === 'number') return this.of('number', String(literal.value)).repeat(size);
    if (literal.kind === 'string') return literal.bytes.padEnd(size, literal.all ? literal.bytes : ' ').slice(0, size);
    const fills: Partial<Record<typeof literal.name, string>> = { SPACE: ' ', 'LOW-VALUE': '\0', ZERO: '0' };
    return (fills[literal.name] ?? UNKNOWN).repeat(size);
  }
}

export function isOneMark(text: string): boolean {
  return text.charCodeAt(0) >= FIRST_MARK && text === text.charAt(0).repeat(text.length);
}

export function isPlain(text: string): boolean {
  return !/[\u0100-\uffff]/.test(text);
}

/** Without those that are only blanks, or storage that was never set. */
export function meant(texts: Texts): string[] {
  return texts.filter((text) => [...text].some((character) => !` \0${UNSET}`.includes(character)));
}

export function distinctTexts(texts: Texts): string[] {
  const all = [...new Set(texts)].sort();
  const [first = ''] = all;
  const shared = (at: number): string => (all.every((text) => text[at] === first[at]) ? first.charAt(at) : UNKNOWN);
  return all.length > MAX_TEXTS ? [Array.from({ length: first.length }, (_, at) => shared(at)).join('')] : all;
}

/** Each of the texts with each of the parts written over it. */
export function patched(texts: Texts, offset: number, parts: Texts): string[] {
  return distinctTexts(
    texts.flatMap((text) => parts.map((part) => text.slice(0, offset) + part + text.slice(offset + part.length))),
  );
}
