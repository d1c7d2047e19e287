import { holdsCall } from '../subprogram/call-record.js';
import type { FileUse } from './file-uses.js';
import { fit, itemsOf, type Piece, type Shape, sizeOf } from './shape.js';

/** A form at one of its lengths. `count` is the value that the item which counts a variable table must have. */
export interface Sized {
  readonly shape: Shape;
  readonly count?: { readonly piece: Piece; readonly value: number };
}

const MAX_COUNTS = 12;

/** Every count of a small table; of a large one, the ends and the middle. */
function countsOf(min: number, max: number): number[] {
  const all = Array.from({ length: Math.min(max - min + 1, MAX_COUNTS - 3) }, (_, index) => min + index);
  return [...new Set([...all, (min + max) >> 1, max - 1, max])].filter((count) => count >= min);
}

function tableLengths(shape: Shape, keepsLength: boolean): Sized[] | undefined {
  const table = shape.flatMap(itemsOf).find((item) => item.occurs?.dependingOn);
  const counter = shape.find((piece) => piece.items.some(({ name }) => name === table?.occurs?.dependingOn?.[0]));
  const start = shape.find((piece) => table && itemsOf(piece).includes(table))?.offset;
  if (!table?.occurs || !counter || start === undefined) return undefined;
  const end = start + table.size * table.occurs.max;
  // A field that is only moved to an entry of the table is not the table.
  const held = sizeOf(shape.filter((piece) => itemsOf(piece).includes(table)));
  if (counter.offset >= start || held < Math.min(end, sizeOf(shape))) return undefined;
  return countsOf(table.occurs.min, table.occurs.max).map((value) => {
    const cut = start + table.size * value;
    const slid = shape
      .filter(({ offset }) => offset >= end)
      .map((piece) => ({ ...piece, offset: piece.offset - end + cut }));
    const kept = [...shape.filter(({ offset }) => offset < cut), ...slid];
    return { shape: keepsLength ? fit(kept, sizeOf(shape)) : kept, count: { piece: counter, value } };
  });
}

/** The lengths at which a form can come. `tested` are those that the program compares a record's length with. */
export function lengthsOf(shape: Shape, use: FileUse, tested: readonly number[]): Sized[] {
  const { file, records, lengthItem } = use;
  const isFixed = !file.variable || use.keepsLengths === true;
  const counted = use.hasFixedPlaces || records.some(holdsCall) ? undefined : tableLengths(shape, isFixed);
  if (counted) return counted;
  if (isFixed) return [{ shape }];
  const declared = shape.findLast((piece) => itemsOf(piece).length > 0) ?? shape.at(-1);
  const natural = Math.max(file.min_length, declared ? declared.offset + declared.size : 0);
  const others = lengthItem
    ? [file.min_length, (file.min_length + natural) >> 1, ...tested.flatMap((n) => [n, n - 1, n + 1])]
    : [];
  // A record may end inside text, but never inside a number, which would then not fit its picture.
  const endsWell = (length: number): boolean =>
    shape.every(
      ({ offset, size, type }) =>
        type.kind === 'text' || offset + size <= length || (offset >= length && tested.length > 0),
    );
  const lengths = [
    natural,
    ...others.filter((length) => length >= file.min_length && length < natural && endsWell(length)),
  ];
  return [...new Set(lengths)].map((length) => ({ shape: fit(shape, length) }));
}
