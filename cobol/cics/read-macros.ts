// The macros of a map set.
import { type AssemblerStatement, readAssembler } from '../source/assembler.js';

export interface Macro extends Omit<AssemblerStatement, 'operands'> {
  /** Each keyword with its values. A list has several. A quoted text is without its quotes. */
  readonly operands: ReadonlyMap<string, readonly string[]>;
}

const QUOTED = /'(?:[^']|'')*'/.source;
const OPERAND = new RegExp(`(\\w+)=(${QUOTED}|\\([^)]*\\)|[^,]*)`, 'g');

function valuesOf(written: string): string[] {
  if (written.startsWith("'")) return [written.slice(1, -1).replaceAll("''", "'").replaceAll('&&', '&')];
  return written
    .replace(/^\(|\)$/g, '')
    .toUpperCase()
    .split(',');
}

export function readMacros(lines: readonly string[]): Macro[] {
  return readAssembler(lines).map((statement) => {
    const pairs = [...statement.operands.matchAll(OPERAND)];
    return {
      ...statement,
      operands: new Map(pairs.map(([, key = '', value = '']) => [key.toUpperCase(), valuesOf(value)])),
    };
  });
}
