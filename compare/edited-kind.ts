import type { Field, TypeOfKind } from '../contracts/field.js';
import { atScale, type Decimal, subtract } from '../records/decimal.js';
import { numberKind } from './difference-kind.js';

type Edited = TypeOfKind<'edited'>;

/** The number that a person would read in a text, whether or not the picture could have made it. */
function numberShown(text: string, { picture, scale, decimal_comma }: Edited): Decimal {
  const digits = BigInt(text.replace(/\D/g, ''));
  const isNegative = /^\D*[-(]|-\D*$|CR|DB/.test(text);
  const value = isNegative ? -digits : digits;
  const point = decimal_comma ? ',' : '.';
  if (!picture.includes(point)) return { value, scale };
  const [, mark, decimals = ''] = /([.,])(\d*)\D*$/.exec(text) ?? [];
  // Another locale has the other mark as its point.
  const isPoint = mark === point || (mark !== undefined && decimals.length === scale);
  return { value, scale: isPoint ? decimals.length : 0 };
}

/** Names a difference in an edited item that one side has not spelt as its picture does. Only the same value is `editing`. */
export function editedKind(expected: string, actual: string, field: Field, type: Edited): string {
  const wanted = numberShown(expected, type);
  const shown = numberShown(actual, type);
  if (subtract(wanted, shown).value === 0n) return 'editing';
  const kind = numberKind(atScale(wanted, type.scale), atScale(shown, type.scale), field);
  // They differ only in decimals that the picture does not have.
  return kind === 'editing' ? 'rounding' : kind;
}
