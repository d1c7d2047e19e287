import { codePage } from '../../records/code-page.js';
import type { CodeLine } from './code-lines.js';
import { type JoinedLine, joinLines } from './join-lines.js';
import { TAB_FILL } from './reference-format.js';
import type { TextWord } from './text-word.js';
import { keyOf } from './word-key.js';

const COMMENT_PARAGRAPHS = new Set(['AUTHOR', 'INSTALLATION', 'DATE-WRITTEN', 'DATE-COMPILED', 'SECURITY', 'REMARKS']);
const HEADER =
  /^\s*(?:(?:ENVIRONMENT|DATA|PROCEDURE|IDENTIFICATION|ID)\s+DIVISION\s*(?:\.|USING\b|CHAINING\b|RETURNING\b|$)|(?:CONFIGURATION|INPUT-OUTPUT|WORKING-STORAGE)\s+SECTION\s*\.|(?:PROGRAM|FUNCTION)-ID\b|END\s+(?:PROGRAM|FUNCTION)\s+\S+\s*\.\s*$)/i;
const AREA_B = 12;
const [SPACE, STAR] = [0x20, 0x2a];
const EXEC_LANGUAGES = new Set(['SQL', 'CICS', 'DLI', 'SQLIMS', 'ADABAS', 'ORACLE', 'IDMS']);
const PREFIXES = new Set(['X', 'Z', 'N', 'NX', 'G', 'GX', 'NC', 'U', 'UX', 'H']);
const WIDE_SPACES: Readonly<Record<string, readonly string[]>> = {
  'utf-8': ['\xe3\x80\x80', '\xc2\xa0', '\xef\xbb\xbf'],
  cp932: ['\x81\x40'],
  'euc-jp': ['\xa1\xa1'],
  latin1: ['\xa0'],
};
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w-]/.test(String.fromCharCode(code))));
const isBlank = (code: number) => !(code > 0x20) || code === TAB_FILL.charCodeAt(0);
const isDigit = (code: number) => code >= 0x30 && code <= 0x39;

/** Splits a file's code into text words, and drops its comment entries. */
export function scanWords(lines: readonly CodeLine[], file: string, encoding: string): TextWord[] {
  const scanner = new Scanner(file, encoding);
  for (let index = 0, first = lines[0]; first; first = lines[index]) {
    const joined = joinLines(lines, index, first);
    index += joined.parts.length;
    if (scanner.scan(joined) === 'comment-entry') index = endOfCommentEntry(lines, index);
  }
  return scanner.words;
}

/** By the standard it ends at any text in area A, but old remarks stray there, and headers stray out of it. */
function endOfCommentEntry(lines: readonly CodeLine[], start: number): number {
  let strayHeader: { index: number; word: string } | undefined;
  for (let index = start, line = lines[index]; line; line = lines[++index]) {
    const inAreaA = line.column + line.text.search(/\S/) < AREA_B;
    if (inAreaA && /^\s*COPY\s+\S+\s*\.\s*$/i.test(line.text)) return strayHeader?.index ?? index;
    if (!HEADER.test(line.text)) continue;
    const word = line.text.trim().slice(0, 4).toUpperCase();
    if (!inAreaA) strayHeader ??= { index, word };
    else return strayHeader && word !== 'ENVI' && word !== strayHeader.word ? strayHeader.index : index;
  }
  return strayHeader?.index ?? lines.length;
}

class Scanner {
  readonly words: TextWord[] = [];
  private identifying = false;
  private embedded = false;
  private readonly wideSpaces: readonly string[];

  constructor(
    private readonly file: string,
    private readonly encoding: string,
  ) {
    this.wideSpaces = WIDE_SPACES[encoding] ?? [];
  }

  scan(line: JoinedLine): 'comment-entry' | undefined {
    const { text } = line;
    let glued = false;
    for (let at = 0; at < text.length; ) {
      const code = text.charCodeAt(at);
      const blank = code === SPACE ? 1 : this.blankLength(text, at);
      if (blank > 0) {
        at += blank;
        glued = false;
        continue;
      }
      if (code === STAR ? text[at + 1] === '>' : this.embedded && text.startsWith('--', at)) break;
      let end = this.endOfWord(text, at);
      const word = end > at ? this.decode(text.slice(at, end)) : '';
      const key = keyOf(word);
      if ((text[end] === '"' || text[end] === "'") && (key === '' || PREFIXES.has(key))) {
        end = this.literal(line, at, end, glued);
      } else if (key !== '') {
        if (this.startsCommentEntry(key)) return 'comment-entry';
        this.track(key);
        this.add(line, at, 'word', word === key ? key : word, key, glued);
      } else {
        end = at + (text.startsWith('==', at) ? 2 : 1);
        const symbol = text.slice(at, end);
        const separates =
          end >= text.length || this.blankLength(text, end) > 0 || /^(?:==|\*>)/.test(text.slice(end, end + 2));
        const kind = !separates ? 'symbol' : symbol === '.' ? 'period' : ',;'.includes(symbol) ? 'comma' : 'symbol';
        this.add(line, at, kind, symbol, symbol, glued);
      }
      at = end;
      glued = true;
    }
    return undefined;
  }

  private startsCommentEntry(key: string): boolean {
    // A copybook may hold nothing but these paragraphs, though SECURITY or REMARKS could also name a procedure.
    if (this.words.length === 0) return COMMENT_PARAGRAPHS.has(key) && key !== 'SECURITY' && key !== 'REMARKS';
    if (!this.identifying || !COMMENT_PARAGRAPHS.has(key)) return false;
    const last = this.words.at(-1);
    return (last?.text === '.' ? this.words.at(-2) : last)?.key !== 'PROGRAM-ID';
  }

  private track(key: string): void {
    if (key === 'PROGRAM-ID' || key === 'FUNCTION-ID') this.identifying = true;
    else if (key === 'DIVISION') this.identifying = /^ID/.test(this.words.at(-1)?.key ?? '');
    else if (key === 'SECTION') this.identifying = false;
    else if (key === 'END-EXEC') this.embedded = false;
    else if (EXEC_LANGUAGES.has(key) && /^EXEC(?:UTE)?$/.test(this.words.at(-1)?.key ?? '')) {
      this.embedded = true;
    }
  }

  private blankLength(text: string, at: number): number {
    const code = text.charCodeAt(at);
    if (isBlank(code)) return 1;
    return code < 0x80 ? 0 : (this.wideSpaces.find((space) => text.startsWith(space, at))?.length ?? 0);
  }

  private endOfWord(text: string, start: number): number {
    let at = start;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code >= 0x80) {
        if (this.blankLength(text, at) > 0) break;
        at += this.characterLength(code);
      } else if (IN_WORD[code]) at += 1;
      else if ((code === 0x2e || (code === 0x2b && at === start)) && isDigit(text.charCodeAt(at + 1))) at += 1;
      else break;
    }
    return Math.min(at, text.length);
  }

  /** Stepping over whole characters keeps a Shift_JIS trail byte from passing for `\`, `|` or a letter. */
  private characterLength(lead: number): number {
    if (this.encoding === 'cp932') return lead < 0xa0 || lead >= 0xe0 ? 2 : 1;
    if (this.encoding === 'euc-jp') return lead === 0x8f ? 3 : 2;
    return 1;
  }

  private literal(line: JoinedLine, start: number, open: number, glued: boolean): number {
    const { text } = line;
    const quote = text.charAt(open);
    let close = text.indexOf(quote, open + 1);
    while (close >= 0 && text[close + 1] === quote) close = text.indexOf(quote, close + 2);
    const end = close < 0 ? text.length : close + 1;
    // biome-ignore lint/suspicious/noControlCharactersInRegex: cp932 has no use for an EBCDIC source's shift codes
    const padding = this.encoding === 'cp932' ? /[\u2000\x0e\x0f]/g : /\u2000/g;
    const written = text.slice(start, end).replace(padding, '');
    const bytes = written.slice(open - start + 1, -1).replaceAll(quote + quote, quote);
    const key = `${text.slice(start, open).toUpperCase()}"${bytes}`;
    this.add(line, start, close < 0 ? 'unclosed' : 'string', this.decode(written), key, glued);
    return end;
  }

  private decode(bytes: string): string {
    if (this.encoding === 'ascii' || !/[\x80-\xff]/.test(bytes)) return bytes;
    return codePage(this.encoding).decode(Buffer.from(bytes, 'latin1'));
  }

  private add(from: JoinedLine, at: number, kind: TextWord['kind'], text: string, key: string, glued: boolean): void {
    const part = from.parts.length === 1 ? from.parts[0] : from.parts.findLast(({ offset }) => offset <= at);
    const line = part?.line ?? 1;
    const column = part ? part.column + at - part.offset : 1;
    const { file, embedded, encoding } = this;
    this.words.push({ kind, text, key, file, line, column, glued, debug: from.debug, embedded, encoding });
  }
}
