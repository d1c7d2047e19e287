// The statements of an assembler source, such as the macros of a map set.

export interface Macro {
  readonly label?: string;
  readonly operation: string;
  /** Each keyword with its values. A list has several. A quoted text is without its quotes. */
  readonly operands: ReadonlyMap<string, readonly string[]>;
  /** Counted from 1. */
  readonly line: number;
}

/** A mark in the next column continues a statement, at CONTINUED_AT. */
const LAST_COLUMN = 71;
const CONTINUED_AT = 15;
const QUOTED = /'(?:[^']|'')*'/.source;
const OPERAND = new RegExp(`(\\w+)=(${QUOTED}|\\([^)]*\\)|[^,]*)`, 'g');

const isInQuotes = (text: string): boolean => text.split("'").length % 2 === 0;

/** The operands so far, with those of one more line. A blank outside quotes starts a remark. */
function withOperands(before: string, more: string): string {
  let text = before;
  for (const character of more) {
    if (character === ' ' && !isInQuotes(text)) break;
    text += character;
  }
  return text;
}

function valuesOf(written: string): string[] {
  if (written.startsWith("'")) return [written.slice(1, -1).replaceAll("''", "'").replaceAll('&&', '&')];
  return written
    .replace(/^\(|\)$/g, '')
    .toUpperCase()
    .split(',');
}

export function readMacros(lines: readonly string[]): Macro[] {
  const macros: Macro[] = [];
  const card = (at: number): string => (lines[at] ?? '').padEnd(LAST_COLUMN + 1);
  for (let at = 0; at < lines.length; at += 1) {
    const line = at + 1;
    const [, label, operation, rest = ''] = /^([^\s*.]\S*)?\s+(\w+)\s*(.*)$/.exec(card(at).slice(0, LAST_COLUMN)) ?? [];
    if (!operation) continue;
    let text = withOperands('', rest);
    while (at + 1 < lines.length && (card(at)[LAST_COLUMN] !== ' ' || text.endsWith(','))) {
      const next = card(++at).slice(0, LAST_COLUMN);
      text = withOperands(text, isInQuotes(text) ? next.slice(CONTINUED_AT) : next.trimStart());
    }
    const operands = [...text.matchAll(OPERAND)].map(
      ([, key = '', value = '']) => [key.toUpperCase(), valuesOf(value)] as const,
    );
    macros.push({ label: label?.toUpperCase(), operation: operation.toUpperCase(), operands: new Map(operands), line });
  }
  return macros;
}
