// The codes of two bytes a character. Each is known by its space, here and in runners/legacy/cobol-host/wide-text.c.
import { codePage } from '../../records/code-page.js';
import { decodeNational } from '../../records/text.js';
import type { DataItem, Literal } from '../data/data-item.js';
import type { Expression, Span } from '../procedure/tree.js';
import type { Program } from '../program/program.js';
import type { SourceText } from '../source/read-source.js';

/** The space of a code, or TEXT for one byte a character. */
export type WideCode = number;

export const TEXT: WideCode = 0;
export const NATIONAL: WideCode = 0x0020;

/** A code page with no double-byte characters of its own has DBCS items in UTF-16. */
const DBCS_SPACES: Readonly<Record<string, WideCode>> = { cp932: 0x8140, 'euc-jp': 0xa1a1, 'utf-8': 0x3000 };
const TWO_SPACES: WideCode = 0x2020;

/** These give text in the code of their argument. */
export const KEEP_CODE = ['REVERSE', 'TRIM', 'UPPER-CASE', 'LOWER-CASE', 'USUBSTR'];
/** In the order of runners/legacy/cobol-host/unicode.c. */
export const UNICODE_FUNCTIONS = ['ULENGTH', 'UPOS', 'USUBSTR', 'USUPPLEMENTARY', 'UVALID', 'UWIDTH'];

const FIGURATIVES: Readonly<Record<string, string>> = { SPACE: ' ', ZERO: '0', QUOTE: '"' };

/** These are the same in any code. */
export const EXTREMES: Readonly<Record<string, string>> = { 'HIGH-VALUE': '\xff\xff', 'LOW-VALUE': '\0\0' };

export function dbcsCode({ encoding }: Program): WideCode {
  return DBCS_SPACES[encoding] ?? TWO_SPACES;
}

export function isUtf16(code: WideCode): boolean {
  return code !== TEXT && code < 0x8000;
}

export function spaceOf(code: WideCode): string {
  return String.fromCharCode(code >> 8, code & 0xff);
}

/** Where text is in a Japanese code page, PIC N is too, unless the source shows that it is UTF-16. */
export function impliedNsymbol({ tokens, encoding: own }: SourceText, encoding: string): string[] {
  if (!codePage(encoding).doubleByte) return [];
  const isHalfWidth = (bytes: string): boolean => /[!-~]/.test(codePage(own).decode(Buffer.from(bytes, 'latin1')));
  const isNational = tokens.some(
    ({ kind, text, prefix }) =>
      prefix === 'NX' ||
      (prefix === 'N' && isHalfWidth(text)) ||
      (kind === 'word' && /^(NATIONAL|DISPLAY)-OF$/.test(text)),
  );
  return isNational ? [] : ['NSYMBOL(DBCS)'];
}

export function codeOfItem(program: Program, item: DataItem | undefined): WideCode {
  if (item?.type?.kind === 'dbcs') return dbcsCode(program);
  return item?.type?.kind === 'national' || (item?.national && !item.type) ? NATIONAL : TEXT;
}

export function codeOfLiteral({ source }: Program, { from, to }: Span): WideCode {
  const token = source.tokens.slice(from, to).find(({ kind }) => kind === 'string');
  return token?.wideSpace ?? (token?.prefix === 'NX' ? NATIONAL : TEXT);
}

export function codeOf(program: Program, operand: Expression | undefined): WideCode {
  if (operand?.kind === 'reference') return codeOfItem(program, operand.item);
  if (operand?.kind === 'literal') return codeOfLiteral(program, operand);
  if (operand?.kind !== 'function') return TEXT;
  if (operand.user) return codeOfItem(program, operand.user.signature?.result);
  if (operand.name === 'NATIONAL-OF') return NATIONAL;
  return KEEP_CODE.includes(operand.name) ? codeOf(program, operand.parts[0]) : TEXT;
}

function textOf({ source, encoding }: Program, bytes: string, code: WideCode): string {
  const buffer = Buffer.from(bytes, 'latin1');
  if (isUtf16(code)) return decodeNational(buffer);
  const page = code === TEXT ? source.encoding : encoding;
  return codePage(page === 'ascii' ? 'latin1' : page).decode(buffer);
}

function bytesOf({ source, encoding }: Program, text: string, code: WideCode): string | undefined {
  if (isUtf16(code)) return Buffer.from(text, 'utf16le').swap16().toString('latin1');
  const bytes = codePage(code === TEXT ? source.encoding : encoding)
    .encode(text)
    ?.toString('latin1');
  return code === TEXT ? bytes : bytes?.padEnd(bytes.length + (bytes.length % 2));
}

/** A literal in another code. Undefined for one that is the same in any, or that the code cannot hold. */
export function recode(
  program: Program,
  literal: Literal,
  from: WideCode,
  to: WideCode,
): (Literal & { kind: 'string' }) | undefined {
  if (literal.kind === 'number') return undefined;
  if (literal.kind === 'figurative' && literal.name === 'SPACE')
    return { kind: 'string', bytes: spaceOf(to), all: true };
  const text = literal.kind === 'string' ? textOf(program, literal.bytes, from) : FIGURATIVES[literal.name];
  const bytes = text && bytesOf(program, text, to);
  return bytes ? { kind: 'string', bytes, all: literal.kind === 'figurative' || literal.all } : undefined;
}

export function hasWideText({ tokens }: SourceText): boolean {
  return tokens.some(({ kind, text, prefix }) =>
    kind === 'picture'
      ? /[NG]/.test(text)
      : /^(N|NX|G)$/.test(prefix ?? '') || /^(NATIONAL-OF|DISPLAY-OF|DBCS|KANJI|XML-N(TEXT|NAMESPACE.*))$/.test(text),
  );
}
