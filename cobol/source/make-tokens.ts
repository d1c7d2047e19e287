import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { codePage } from '../../records/code-page.js';
import { EXEC_CICS } from '../cics/translate-tokens.js';
import { endOfRun, joinText, stringParts, type TextWord } from './text-word.js';
import type { Token } from './token.js';
import { utf8Literal } from './utf8-literal.js';
import { keyOf } from './word-key.js';

const LETTER = '[\\w$#@\\u0080-\\uffff]';
const WORD = new RegExp(`${LETTER}+(?:-+${LETTER}+)*`, 'y');
const PLAIN_WORD = /^[A-Z][\w-]*(?<!-)$/;
const INTEGER = /^\d+$/;
const numberWith = (point: string) => new RegExp(`[+-]?(?:\\d*${point}\\d+(?:E[+-]?\\d+)?|\\d+(?!-*${LETTER}))`, 'y');
const NUMBER = { point: numberWith('\\.'), comma: numberWith('[.,]') };
const SYMBOL = /\*\*|<=|>=|<>|[():+\-*/=<>&]/y;
const PREFIXES: Readonly<Record<string, string>> = {
  X: 'X',
  Z: 'Z',
  N: 'N',
  NX: 'NX',
  G: 'G',
  NC: 'N',
  U: 'U',
  UX: 'U',
  GX: 'X',
};

/** Puts text words together as tokens. Literals from a file in another code page are converted to `encoding`. */
export function makeTokens(words: readonly TextWord[], encoding: string): Token[] {
  return new TokenMaker(activeWords(words), encoding).run();
}

function activeWords(words: readonly TextWord[]): readonly TextWord[] {
  if (!words.some((word) => word.debug)) return words;
  const mode = words.findIndex((word, at) => !word.debug && word.key === 'DEBUGGING' && words[at + 1]?.key === 'MODE');
  return words.filter((word, at) => !word.debug || (mode >= 0 && at > mode));
}

class TokenMaker {
  private readonly tokens: Token[] = [];
  private at = 0;
  private decimalComma = false;
  private openPrograms = 0;
  private readonly keepsCase: boolean;

  constructor(
    private readonly words: readonly TextWord[],
    private readonly encoding: string,
  ) {
    this.keepsCase = words.some(({ key }) => key === 'JSON' || key === 'XML');
  }

  run(): Token[] {
    for (let word = this.words[0]; word; word = this.words[this.at]) {
      const next = this.words[this.at + 1];
      if (word.kind === 'comma' || word.kind === 'period') {
        if (word.kind === 'period') this.add('period', '.', word);
        this.at += 1;
      } else if (word.kind === 'string') this.literal(word);
      else if (word.kind === 'unclosed') {
        throw new UserError(reason('literal-unclosed'), word);
      } else if (!word.embedded && next?.embedded && word.key.startsWith('EXEC')) this.exec(word);
      else if ((word.key === 'PIC' || word.key === 'PICTURE') && next?.key !== 'SYMBOL') this.picture(word);
      else this.characterString(word);
    }
    return this.tokens;
  }

  private add(kind: Token['kind'], text: string, { file, line, column }: TextWord, offset = 0): void {
    this.tokens.push({ kind, text, file, line, column: column + offset });
  }

  private exec(first: TextWord): void {
    let end = this.at + 1;
    while (this.words[end]?.embedded && !(this.words[end]?.key === 'EXEC' && this.words[end + 1]?.key === 'SQL'))
      end += 1;
    if (this.words[end]?.key !== 'END-EXEC') throw new UserError(reason('end-exec-missing'), first);
    // The operands of a CICS command are COBOL's own, and are read as such.
    const isCommand = this.words[this.at + 1]?.key === 'CICS';
    this.add('exec', isCommand ? EXEC_CICS : joinText(this.words, this.at, end + 1), first);
    this.at = isCommand ? this.at + 2 : end + 1;
  }

  private picture(keyword: TextWord): void {
    this.add('word', keyword.key, keyword);
    let first = this.words[++this.at];
    if (first?.key === 'IS') {
      this.add('word', 'IS', first);
      first = this.words[++this.at];
    }
    if (first?.kind !== 'word' && first?.kind !== 'symbol') return;
    let end = endOfRun(this.words, this.at);
    // Compilers forgive a space before or inside a repetition: X (10), X( 10 ).
    const splitsRepetition = () => ['(', ')'].includes(this.words[end]?.key ?? '') || this.words[end - 1]?.key === '(';
    while (end < this.words.length && splitsRepetition()) end = endOfRun(this.words, end);
    this.add('picture', joinText(this.words, this.at, end).replaceAll(' ', '').toUpperCase(), first);
    this.at = end;
  }

  private literal(word: TextWord): void {
    const { prefix } = stringParts(word);
    let bytes = this.bytesOf(word);
    this.at += 1;
    // Free format continues a literal with a hyphen after its closing quote.
    for (let next = this.words[this.at + 1]; next?.kind === 'string'; next = this.words[this.at + 1]) {
      const hyphen = this.words[this.at];
      if (hyphen?.key !== '-' || !hyphen.glued || hyphen.line === next.line) break;
      bytes += this.bytesOf(next);
      this.at += 2;
    }
    if (prefix === 'H' || prefix.endsWith('X')) {
      if (!(prefix === 'H' ? /^[\dA-F]+$/i : /^(?:[\dA-F]{2})*$/i).test(bytes)) {
        throw new UserError(reason('literal-not-hexadecimal', { literal: word.text.slice(0, 40) }), word);
      }
      bytes = prefix === 'H' ? BigInt(`0x${bytes}`).toString() : Buffer.from(bytes, 'hex').toString('latin1');
    }
    if (prefix === 'U') bytes = utf8Literal(bytes, this.encoding);
    const { file, line, column } = word;
    const [text, known] = [prefix === 'Z' ? `${bytes}\0` : bytes, PREFIXES[prefix]];
    if (known) this.tokens.push({ kind: 'string', text, file, line, column, prefix: known });
    else this.add(prefix === 'H' ? 'number' : 'string', text, word);
  }

  private bytesOf(word: TextWord): string {
    const { bytes } = stringParts(word);
    if (word.encoding === this.encoding || !/[\x80-\xff]/.test(bytes)) return bytes;
    const text = codePage(word.encoding).decode(Buffer.from(bytes, 'latin1'));
    return codePage(this.encoding).encode(text)?.toString('latin1') ?? bytes;
  }

  /** Splits text that has no spaces in it, such as `TOTAL(I+1)` or `NOT=`. */
  private characterString(first: TextWord): void {
    let end = endOfRun(this.words, this.at);
    // After a period with no space, a word may start something that is read in its own way.
    for (let at = this.at + 1; at < end; at++) if (/^(?:EXEC|PIC|PICTURE)$/.test(this.words[at]?.key ?? '')) end = at;
    const text = end === this.at + 1 ? first.key : joinText(this.words, this.at, end).toUpperCase();
    const afterLiteral = first.glued && this.words[this.at - 1]?.kind === 'string';
    const written = this.keepsCase ? joinText(this.words, this.at, end) : undefined;
    this.at = end;
    if (PLAIN_WORD.test(text)) {
      this.word(text, first, 0, written);
      return;
    }
    if (INTEGER.test(text)) {
      this.add('number', text, first);
      return;
    }
    let afterOperand = afterLiteral;
    for (let at = 0; at < text.length; ) {
      const match = (pattern: RegExp) => {
        pattern.lastIndex = at;
        return pattern.exec(text)?.[0];
      };
      const character = text.charAt(at);
      const signOrPoint = afterOperand && '+-.,'.includes(character);
      const number = signOrPoint ? undefined : match(this.decimalComma ? NUMBER.comma : NUMBER.point);
      const word = number ? undefined : match(WORD);
      const symbol = number || word ? undefined : match(SYMBOL);
      if (number) this.add('number', number, first, at);
      else if (word) this.word(keyOf(word), first, at, written?.slice(at, at + word.length));
      else if (symbol) this.add('symbol', symbol, first, at);
      else if (character === '.') this.add('period', '.', first, at);
      else if (character !== ',' && character !== ';') {
        throw new UserError(reason('character-outside-literal', { character }), first);
      }
      afterOperand = number !== undefined || word !== undefined || symbol === ')';
      at += (number ?? word ?? symbol ?? character).length;
    }
  }

  private word(text: string, from: TextWord, offset: number, written?: string): void {
    const endsProgram = (text === 'PROGRAM' || text === 'FUNCTION') && this.tokens.at(-1)?.text === 'END';
    if (text === 'DECIMAL-POINT') this.decimalComma = true;
    else if (text === 'PROGRAM-ID' || text === 'FUNCTION-ID') this.openPrograms += 1;
    else if (endsProgram && --this.openPrograms <= 0) this.decimalComma = false;
    if (written === undefined) this.add('word', text, from, offset);
    else
      this.tokens.push({ kind: 'word', text, file: from.file, line: from.line, column: from.column + offset, written });
  }
}
