import type { Dialect } from '../../contracts/config.js';
import { collatorOf } from '../../records/collation.js';

export type Collation = NonNullable<Dialect['collation']>;

/** A program that names a collating sequence has its `own` order, in which even two different characters may be equal. */
export type TextOrder = Collation | 'own';

export const HIGHEST = 0xff;

/** The characters that have the same place in every EBCDIC code page, and in GnuCOBOL's table. */
const INVARIANT = /[A-Za-z0-9 \0"%&'()*+,\-./:;<=>?_]/;

const toEbcdic = collatorOf('ebcdic');
const EBCDIC_RANKS = Array.from({ length: HIGHEST + 1 }, (_, byte) => {
  if (byte === HIGHEST) return byte;
  return INVARIANT.test(String.fromCharCode(byte)) ? toEbcdic(Buffer.of(byte))[0] : undefined;
});

/** The place of a byte in the order. Undefined where that is not certain. */
export function rankOfByte(byte: number | undefined, collation: Collation): number | undefined {
  return byte === undefined || collation === 'ascii' ? byte : EBCDIC_RANKS[byte];
}

/** A number that has the same order among texts of this length. */
export function rankOfText(bytes: Iterable<number | undefined>, collation: Collation): bigint | undefined {
  let number = 0n;
  for (const byte of bytes) {
    const rank = rankOfByte(byte, collation);
    if (rank === undefined) return undefined;
    number = (number << 8n) + BigInt(rank);
  }
  return number;
}
