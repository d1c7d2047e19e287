import type { CallPreset } from '../../contracts/endpoint.js';
import { type Piece, type Shape, sizeOf, TEXT } from '../model/shape.js';

function bytesOf(marks: Uint8Array, { offset, size }: Pick<Piece, 'offset' | 'size'>): Uint8Array {
  return marks.subarray(offset, offset + size);
}

function marksOf(size: number, places: readonly Pick<Piece, 'offset' | 'size'>[]): Uint8Array {
  const marks = new Uint8Array(size);
  for (const place of places) bytesOf(marks, place).fill(1);
  return marks;
}

/** The parts of a piece that no preset takes. */
function restOf(piece: Piece, taken: Uint8Array): Piece[] {
  const own = bytesOf(taken, piece);
  if (!own.includes(1)) return [piece];
  return [...own.join('').matchAll(/0+/g)].map(({ index, 0: { length } }) => ({
    name: piece.name,
    offset: piece.offset + index,
    size: length,
    type: TEXT,
    items: [],
    holders: [...piece.items, ...piece.holders],
    template: piece.template?.slice(index, index + length),
  }));
}

/** A form of the record of a call, in which each preset is one piece. A number is never cut through for one. */
export function withPresets(shape: Shape, presets: readonly CallPreset[]): Shape {
  const size = sizeOf(shape);
  const takenBy = (some: readonly CallPreset[]): Uint8Array =>
    marksOf(
      size,
      some.map(({ field }) => field),
    );
  const wanted = takenBy(presets);
  const numbers = marksOf(
    size,
    shape.filter((piece) => piece.type.kind !== 'text' && bytesOf(wanted, piece).includes(0)),
  );
  const usable = presets.filter(({ field }) => !bytesOf(numbers, field).includes(1));
  const byOffset = new Map(shape.map((piece) => [piece.offset, piece]));
  const own = usable.map(({ field, values }): Piece => {
    const same = byOffset.get(field.offset);
    const isSame = same?.size === field.size && same.type.kind === field.type.kind;
    return { ...field, items: isSame ? same.items : [], holders: isSame ? same.holders : [], values };
  });
  const taken = takenBy(usable);
  return [...shape.flatMap((piece) => restOf(piece, taken)), ...own].sort((a, b) => a.offset - b.offset);
}
