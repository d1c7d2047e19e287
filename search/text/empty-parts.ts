// UNSTRING and a library's `split` differ over empty parts, most of all at the end. No branch of the COBOL leads there.
import type { Case } from '../../contracts/case.js';
import type { CaseSpace } from '../case-space.js';
import { Draft } from '../draft.js';
import { delimitersOf } from './tokens.js';

const MAX_CASES = 1500;
const MAX_DELIMITERS = 8;
/** One case gives no more than this many, so that the others have their turn. */
const CASES_A_BASE = 150;

/** The text with empty parts at its end, at its start, and after the first and the last of a delimiter. */
export function withEmptyParts(text: string, delimiter: string): string[] {
  // A last sign may be a closing quote or the end of a segment.
  const ends = /\W$/.test(text) ? [text.length, text.length - 1] : [text.length];
  const inner = [text.indexOf(delimiter), text.lastIndexOf(delimiter)].filter((at) => at >= 0);
  const insert = (at: number, count: number): string => text.slice(0, at) + delimiter.repeat(count) + text.slice(at);
  return [...new Set([...[0, ...inner, ...ends].map((at) => insert(at, 1)), ...ends.map((at) => insert(at, 2))])];
}

/** Each delimited text of these cases with empty parts, once for each text that differs from those before it. */
export function sweepEmptyParts(space: CaseSpace, bases: readonly Case[]): Case[] {
  const { values, random } = space;
  // A program that scans its text character by character has its delimiters only as constants.
  const signs = values.texts.filter((text) => /^[^\w\s]$/.test(text));
  const seen = new Set<string>();
  const swept: Case[] = [];
  for (const base of bases) {
    if (swept.length >= MAX_CASES) break;
    const plain = new Draft(space, base);
    const edits = plain
      .cells(({ slot }) => slot.grammar !== undefined)
      .flatMap((cell) => {
        const text = plain.get(cell).toString('latin1').trimEnd();
        const { grammar, size } = cell.domain.slot;
        if (!grammar || seen.size === seen.add(text).size) return [];
        const delimiters = [...new Set([...delimitersOf(grammar), ...signs])].slice(0, MAX_DELIMITERS);
        const texts = delimiters.flatMap((delimiter) => withEmptyParts(text, delimiter));
        return texts.filter(({ length }) => length <= size).map((changed) => ({ cell, changed }));
      });
    for (const { cell, changed } of random.sample(edits, CASES_A_BASE)) {
      const draft = new Draft(space, base);
      if (draft.set(cell, values.fromText(cell.domain, changed))) swept.push(draft.finish());
    }
  }
  return swept;
}
