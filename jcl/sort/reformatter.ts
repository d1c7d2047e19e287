import { type KindedBytes, ofKind, partAt, RAW, withBytesAt } from '../bytes/byte-kinds.js';
import type { UtilityContext } from '../utilities/utility.js';
import type { Tester } from './conditions.js';
import { type Clause, lengthAfter, type Piece, type Reformat } from './reformat.js';
import type { SortField } from './sort-field.js';
import { numberOf, spell } from './sort-field.js';

/** The bytes before a variable record, of which the first two hold its length. */
export const RDW = 4;

/** Stops the run with return code 16. */
export class Stopped extends Error {}

const BLANK = 0x20;

export function withLength(record: KindedBytes): KindedBytes {
  const length = Buffer.alloc(2);
  length.writeUInt16BE(record.bytes.length & 0xffff);
  return withBytesAt(record, 0, ofKind(length, RAW));
}

export function withRdw(record: KindedBytes): KindedBytes {
  return withLength(withBytesAt(ofKind(Buffer.alloc(RDW), RAW), RDW, record));
}

export function withoutRdw({ bytes, kinds }: KindedBytes): KindedBytes {
  return { bytes: bytes.subarray(RDW), kinds: kinds.subarray(RDW) };
}

/** Reformats the records of one run. */
export class Reformatter {
  /** Set once a number had bad digits, on which DFSORT abends. */
  metBadDigits = false;
  private readonly counts = new Map<Piece, bigint>();

  constructor(
    private readonly context: UtilityContext,
    private readonly tester: Tester,
  ) {}

  private content(piece: Piece, record: KindedBytes): KindedBytes {
    const { codes, note } = this.context;
    if (piece.kind === 'bytes') {
      if (piece.isHex) note('hex-in-cards');
      return piece.content;
    }
    if (piece.kind === 'copy') {
      const size = piece.size === Infinity ? Math.max(0, record.bytes.length - piece.from) : piece.size;
      return partAt(record, { offset: piece.from, size }, BLANK);
    }
    if (piece.kind === 'count') {
      const count = this.counts.get(piece) ?? piece.start;
      this.counts.set(piece, count + piece.step);
      return spell(count, { offset: 0, ...piece }, piece.format === 'ZD', codes);
    }
    return piece.spelling.spell(this.numberIn(record, piece.field), codes);
  }

  /** The value of a field that is converted or added up. */
  numberIn(record: KindedBytes, field: SortField): bigint {
    const { value, valid } = numberOf(record, field, this.context.codes);
    this.metBadDigits ||= !valid && !partAt(record, field, BLANK).bytes.every((byte) => byte === BLANK);
    return value;
  }

  private apply({ overlay, pieces }: Clause, record: KindedBytes): KindedBytes {
    let built = overlay ? record : ofKind(Buffer.alloc(0), RAW);
    for (const piece of pieces) built = withBytesAt(built, piece.to, this.content(piece, overlay ? built : record));
    return built;
  }

  private reformatted(reformat: Reformat, given: KindedBytes): KindedBytes {
    let record = given;
    let wasHit = false;
    for (const clause of reformat.clauses) {
      const { when } = clause;
      const isHit = typeof when !== 'string' && this.tester.holds(when, record);
      if (isHit || when === 'INIT' || (when === 'NONE' && !wasHit)) record = this.apply(clause, record);
      wasHit ||= isHit;
      if (isHit && !clause.goesOn) break;
    }
    return record;
  }

  private variable(reformat: Reformat, given: KindedBytes): KindedBytes {
    if (given.bytes.length < reformat.leastLength) {
      this.context.note('sort-short-record');
      throw new Stopped();
    }
    const record = this.reformatted(reformat, given);
    return withLength(
      partAt(record, { offset: 0, size: Math.min(record.bytes.length, reformat.length ?? Infinity) }, 0),
    );
  }

  /** `length` is that of the records, if they are fixed. */
  reformat(
    reformat: Reformat | undefined,
    records: readonly KindedBytes[],
    length: number | undefined,
  ): readonly KindedBytes[] {
    if (!reformat) return records;
    if (length === undefined) return records.map((given) => this.variable(reformat, given));
    const size = lengthAfter(reformat, length);
    return records.map((given) => {
      const record = this.reformatted(reformat, given);
      return record.bytes.length === size ? record : partAt(record, { offset: 0, size }, BLANK);
    });
  }
}
