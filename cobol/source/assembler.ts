// The statements of an assembler source, such as the macros of a map set or of a database.

export interface AssemblerStatement {
  readonly label?: string;
  readonly operation: string;
  /** Joined from all its lines, without their remarks. */
  readonly operands: string;
  /** Counted from 1. */
  readonly line: number;
}

/** A mark in the next column continues a statement, at CONTINUED_AT. */
const LAST_COLUMN = 71;
const CONTINUED_AT = 15;

const isInQuotes = (text: string): boolean => text.split("'").length % 2 === 0;

/** The operands so far, with those of one more line. A blank outside quotes starts a remark. */
function withOperands(before: string, more: string): { text: string; reachesMargin: boolean } {
  let text = before;
  for (const character of more) {
    if (character === ' ' && !isInQuotes(text)) return { text, reachesMargin: false };
    text += character;
  }
  return { text, reachesMargin: true };
}

/** They may stand as in-stream data among JCL. */
export function readAssembler(lines: readonly string[]): AssemblerStatement[] {
  const statements: AssemblerStatement[] = [];
  const codeOf = (at: number): string => (lines[at] ?? '').padEnd(LAST_COLUMN).slice(0, LAST_COLUMN);
  for (let at = 0; at < lines.length; at += 1) {
    const line = at + 1;
    const [, label, operation, rest = ''] = /^([^\s*./]\S*)?\s+(\w+)\s*(.*)$/.exec(codeOf(at)) ?? [];
    if (!operation) continue;
    let operands = withOperands('', rest);
    // A download may have moved the mark of a continuation, but the comma before it stays.
    const goesOn = (): boolean => operands.text.endsWith(',') || (lines[at]?.[LAST_COLUMN] ?? '').trim() !== '';
    while (goesOn() && lines[at + 1]?.startsWith('  ')) {
      const { text, reachesMargin } = operands;
      const next = codeOf(++at);
      if (reachesMargin || text.endsWith(','))
        operands = withOperands(text, isInQuotes(text) ? next.slice(CONTINUED_AT) : next.trimStart());
    }
    statements.push({ label: label?.toUpperCase(), operation: operation.toUpperCase(), operands: operands.text, line });
  }
  return statements;
}
