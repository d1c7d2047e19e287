import { EXEC_CICS } from '../cics/translate-tokens.js';
import type { SourceText } from '../source/read-source.js';
import type { Token } from '../source/token.js';

/** Whether a word of the data division follows its level number, or INDEXED BY. */
function declares(tokens: readonly Token[], at: number): boolean {
  const before = tokens[at - 1];
  return before?.kind === 'number' ? tokens[at - 2]?.kind === 'period' : before?.text === 'BY';
}

/** How a source uses its words, wherever they stand: in statements, in clauses and inside EXEC blocks. */
export class Mentions {
  readonly inExec = new Set<string>();
  private readonly used = new Set<string>();

  constructor({ tokens }: SourceText) {
    let division = '';
    let isInCommand = false;
    for (let at = 0, token = tokens[0]; token; token = tokens[++at]) {
      const { kind, text } = token;
      if (kind === 'exec') for (const word of text.toUpperCase().split(/[\s:.,;()'"=<>+*/]+/)) this.inExec.add(word);
      isInCommand = kind === 'exec' ? text === EXEC_CICS : isInCommand && text !== 'END-EXEC';
      if (isInCommand) this.inExec.add(text);
      if (kind !== 'word') continue;
      if (text === 'DIVISION') division = tokens[at - 1]?.text ?? '';
      if (division !== 'DATA' || !declares(tokens, at)) this.used.add(text);
    }
  }

  /** Whether the word stands anywhere but in its declaration. */
  has(word: string): boolean {
    return this.used.has(word) || this.inExec.has(word);
  }
}
