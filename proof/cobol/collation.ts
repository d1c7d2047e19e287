// The order of the legacy side's bytes, as records/collation.ts has it.
import type { Field } from '../../contracts/field.js';
import { codesUnder, type KeyPart, type OrderDialect, partsOf } from '../../records/collation.js';
import { between, equal, or } from '../terms/logic.js';
import { decide } from '../terms/path.js';
import { Stop } from '../terms/stop.js';
import type { ValueMap } from '../terms/tables.js';
import { areSame, type Cells, type Collation, comesFirst } from '../values/cells.js';

function mapsUnder(collation: OrderDialect['collation']): { text?: ValueMap; sign: ValueMap } {
  const { text, sign } = codesUnder(collation);
  const mapOf =
    (codes: typeof text): ValueMap =>
    (byte) =>
      BigInt(codes[Number(byte)] ?? 0);
  return { text: collation === 'ebcdic' ? mapOf(text) : undefined, sign: mapOf(sign) };
}

const MAPS = { ascii: mapsUnder('ascii'), ebcdic: mapsUnder('ebcdic') };

/** `parts` are counted from `start` bytes before the first that is compared. */
export function collationOf(parts: readonly KeyPart[], start: number, { collation }: OrderDialect): Collation {
  const { text, sign } = MAPS[collation];
  return (at) => {
    const part = parts.find(({ offset, size }) => start + at >= offset && start + at < offset + size);
    if (!part) return text;
    return part.kind === 'sign' ? sign : undefined;
  };
}

/** Whether `a` comes before `b`, which differs from it. `fields` describe both. */
export function precedes(a: Cells, b: Cells, fields: readonly Field[], dialect: OrderDialect, start = 0): boolean {
  const collation = collationOf(partsOf(fields, dialect), start, dialect);
  const { text } = MAPS[dialect.collation];
  const isExtreme = (cells: Cells): boolean =>
    cells.every((cell) => cell === 0n) || cells.every((cell) => cell === 0xffn);
  for (const cells of text && !isExtreme(a) && !isExtreme(b) ? [a, b] : []) {
    for (const [at, cell] of cells.entries()) {
      if (collation(at) !== text || decide(between(cell, 0x20n, 0x7en))) continue;
      if (!decide(or(equal(cell, 0n), equal(cell, 0xffn)))) throw new Stop('undefined', 'order-beyond-ascii');
    }
  }
  return decide(comesFirst(a, b, collation));
}

/** -1, 0 or 1, with a path for each. */
export function orderBytes(a: Cells, b: Cells, fields: readonly Field[], dialect: OrderDialect, start = 0): number {
  if (decide(areSame(a, b))) return 0;
  return precedes(a, b, fields, dialect, start) ? -1 : 1;
}
