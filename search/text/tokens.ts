import type { DataFile, TextGrammar } from '../../contracts/program-model.js';

/** Text between two delimiters. */
export interface Token {
  readonly from: number;
  readonly to: number;
}

const delimiterLists = new WeakMap<TextGrammar, string[]>();

/** The grammar and those of all its parts. */
export function grammarsIn(grammar: TextGrammar): TextGrammar[] {
  return [grammar, ...grammar.splits.flatMap(({ parts }) => parts.flatMap(grammarsIn))];
}

/** The delimiters at every depth, the longest first. */
export function delimitersOf(grammar: TextGrammar): string[] {
  let delimiters = delimiterLists.get(grammar);
  if (!delimiters) {
    const all = grammarsIn(grammar).flatMap(({ splits }) => splits.flatMap((split) => split.delimiters));
    delimiters = [...new Set([...all, ...grammar.endings])].sort((a, b) => b.length - a.length);
    delimiterLists.set(grammar, delimiters);
  }
  return delimiters;
}

/** Every stretch between these delimiters, the empty ones too. */
export function tokensOf(text: string, delimiters: readonly string[]): Token[] {
  const tokens: Token[] = [];
  let from = 0;
  for (let at = 0; at < text.length; ) {
    const delimiter = delimiters.find((one) => text.startsWith(one, at));
    if (delimiter) tokens.push({ from, to: at });
    at += delimiter?.length ?? 1;
    if (delimiter) from = at;
  }
  return [...tokens, { from, to: text.length }];
}

export function withToken(text: string, { from, to }: Token, token: string): string {
  return text.slice(0, from) + token + text.slice(to);
}

export function hasGrammar({ layouts }: DataFile): boolean {
  return layouts.some(({ fields }) => fields.some(({ grammar }) => grammar));
}
