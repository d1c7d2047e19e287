// cobc is given UTF-8 and dynamic-length items as text of the size that they have in Lockstep.

import { isUtf8 } from '../../contracts/field.js';
import type { DataItem } from '../data/data-item.js';
import { LENGTH_DIGITS } from '../data/dynamic-length.js';
import { printBytes } from '../probes/print-tokens.js';
import type { Rewrites } from '../probes/rewrites.js';
import type { Span } from '../procedure/tree.js';
import { isMeasured, itemsOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { findPicture, findWord, tokenAt } from './entry-tokens.js';
import { charactersOf } from './item-shape.js';
import { literalUses } from './literal-uses.js';
import { bytesToAssign } from './measured-text.js';

/** From a keyword that follows the picture to the end of its clause. */
function clauseOf(program: Program, item: DataItem, keyword: RegExp): Span | undefined {
  const { tokens } = program.source;
  const from = findWord(program, item, keyword);
  if (from === undefined) return undefined;
  let to = from + 1;
  while (/^(LENGTH|LIMIT|IS|\d+)$/.test(tokens[to]?.text ?? '')) to += 1;
  return { from, to };
}

function respellClauses(program: Program, rewrites: Rewrites, item: DataItem): void {
  const picture = findPicture(program, item);
  const usage = findWord(program, item, /^UTF-8$/);
  const length = clauseOf(program, item, item.lengthLimit ? /^DYNAMIC$/ : /^BYTE-LENGTH$/);
  if (picture !== undefined && isMeasured(item)) rewrites.replace(tokenAt(picture), () => [`X(${item.size})`]);
  if (usage !== undefined) rewrites.replace(tokenAt(usage), () => ['DISPLAY']);
  if (length && isMeasured(item))
    rewrites.replace(length, () => (item.lengthLimit && !item.value ? ['VALUE SPACE'] : []));
}

export function respellMeasuredEntries(program: Program, rewrites: Rewrites): void {
  for (const item of itemsOf(program)) respellClauses(program, rewrites, item);
  for (const use of literalUses(program)) {
    const { owner, role, literal } = use;
    if (!owner || !isMeasured(owner)) continue;
    const bytes = bytesToAssign(literal);
    const isInUtf8 = program.source.encoding === 'utf-8' || program.source.tokens[use.to - 1]?.prefix === 'U';
    const isRepeated = literal.kind !== 'string' || literal.all;
    const fillsPadding = isRepeated && bytes !== ' ' && charactersOf(owner) !== undefined;
    if (isUtf8(owner.type) && (fillsPadding || (!isInUtf8 && /\P{ASCII}/u.test(bytes)))) rewrites.note('utf-8-use');
    if (role !== 'value' || !owner.lengthLimit) continue;
    const kept = bytes.slice(0, owner.lengthLimit);
    rewrites.replace(use, () => printBytes(String(kept.length).padStart(LENGTH_DIGITS, '0') + kept));
  }
}
