import { type Holder, withoutSubscripts } from '../../contracts/field.js';
import type { DataItem } from '../data/data-item.js';
import { asHolder } from '../data/nested-fields.js';
import { itemsOf, type Piece } from './shape.js';

/** The groups and tables of a record that a piece lies in, the outermost first. Undefined if there are none. */
export function holdersOfPiece(piece: Piece): Holder[] | undefined {
  const all = itemsOf(piece);
  const chain: DataItem[] = [];
  const named = piece.items.find(({ name }) => name === withoutSubscripts(piece.name));
  for (let item = named; item && all.includes(item); item = item.parent) chain.push(item);
  // An entry that is moved to a group of its own has its fields from that group, and its table from the record.
  const tables = all.filter((item) => item.occurs && !chain.includes(item));
  const outermost = chain.at(-1);
  const subscripts = /\(([\d,]+)\)$/.exec(piece.name)?.[1]?.split(',').map(Number) ?? [];
  const holders: Holder[] = [];
  for (const item of [...chain, ...tables]) {
    if (item.occurs && subscripts.length > 0) holders.unshift(...asHolder(item, subscripts.pop()));
    else if (!item.occurs && item !== outermost && item !== named) holders.unshift(...asHolder(item, undefined));
  }
  return holders.length > 0 && subscripts.length === 0 ? holders : undefined;
}
