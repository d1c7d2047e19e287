// COBOL compares text byte for byte. A port may trim it or ignore its case, and no branch of the COBOL leads there.
import type { Case } from '../../contracts/case.js';
import { groupBy } from '../../system/group-by.js';
import type { CaseSpace } from '../case-space.js';
import { type Cell, Draft } from '../draft.js';

const MAX_CASES = 800;
const CASES_A_BASE = 24;
/** One change of one field is made in this many cases, since most of them hide its effect. */
const BASES_A_CHANGE = 12;
/** It has room to move, and small letters. */
const SHORT_KEY = 'K';

interface Change {
  readonly key: string;
  readonly texts: readonly (readonly [Cell, string])[];
}

/** A word in small letters, and moved one place to the right. */
function lookAlikes(word: string, size: number): string[] {
  return [word.toLowerCase(), ` ${word}`].filter((other) => other !== word && other.length <= size);
}

/** Each constant of the program that a field holds, or has within it. */
function ofConstants(draft: Draft, cell: Cell, words: readonly string[]): Change[] {
  const text = draft.get(cell).toString('latin1').trimEnd();
  const { size, link } = cell.domain.slot;
  return words.flatMap((word) => {
    if (text === word)
      return lookAlikes(word, size).map((other) => ({ key: `${link} ${other}`, texts: [[cell, other] as const] }));
    const isPart = word.length > 1 && word !== word.toLowerCase() && text.includes(word);
    const changed = isPart ? text.replace(word, () => word.toLowerCase()) : undefined;
    return changed ? [{ key: `${link} ${word}`, texts: [[cell, changed] as const] }] : [];
  });
}

/** Fields that join their records get one short key, and one of them only looks like it. */
function ofKeys(joined: readonly Cell[]): Change[] {
  return joined.flatMap((odd) =>
    lookAlikes(SHORT_KEY, odd.domain.slot.size).map((other) => ({
      key: `${odd.file} ${odd.domain.slot.offset} ${other}`,
      texts: joined.map((cell) => [cell, cell === odd ? other : SHORT_KEY] as const),
    })),
  );
}

/** These cases, each with one text that only looks like the constant or the key that it equalled. */
export function sweepNearTexts(space: CaseSpace, bases: readonly Case[]): Case[] {
  const { values, random } = space;
  const words = [...new Set(values.texts.map((text) => text.trimEnd()))].filter((word) => /^\w/.test(word));
  const uses = new Map<string, number>();
  const swept: Case[] = [];
  for (const base of bases) {
    if (swept.length >= MAX_CASES) break;
    const plain = new Draft(space, base);
    const cells = plain.cells(({ slot, listed }) => slot.type.kind === 'text' && !listed && slot.name !== 'FILLER');
    const alike = groupBy(cells, (cell) => [
      `${cell.domain.slot.link} ${plain.get(cell).toString('latin1').trimEnd()}`,
    ]);
    const joins = [...alike.values()].filter((group) => group.length > 1 && !group[0]?.domain.slot.grammar);
    const changes = [...cells.flatMap((cell) => ofConstants(plain, cell, words)), ...joins.flatMap(ofKeys)];
    const open = changes.filter(({ key }) => (uses.get(key) ?? 0) < BASES_A_CHANGE);
    for (const { key, texts } of random.sample(open, CASES_A_BASE)) {
      uses.set(key, (uses.get(key) ?? 0) + 1);
      const draft = new Draft(space, base);
      if (texts.every(([cell, text]) => draft.set(cell, values.fromText(cell.domain, text))))
        swept.push(draft.finish());
    }
  }
  return swept;
}
