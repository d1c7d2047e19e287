import type { Case } from '../contracts/case.js';
import type { SeenValue, TraceEvent } from '../contracts/feedback.js';
import type { CaseSpace } from './case-space.js';
import type { Domain } from './domain.js';
import type { Origins, Side } from './steering/origins.js';
import type { Spot } from './steering/spots.js';
import { findSpots } from './steering/spots.js';
import type { Edit, Wish } from './steering/write-operand.js';
import { editFor, withEdits } from './steering/write-operand.js';

const MAX_SPOTS = 3;
/** A key is changed in all the records that have it, if they are no more than this. */
const MAX_TWINS = 16;
const SIGNS = [0, 1, -1];

/**
 * Most operands are an input field that has only been moved. Such a comparison is met by finding the operand in the
 * case and writing the other operand over it.
 */
export class OperandCopier {
  constructor(
    private readonly space: CaseSpace,
    private readonly origins: Origins,
    private readonly input: Case,
  ) {}

  /** Cases in which the event's operands are equal, and one unit apart each way. */
  candidates({ site, record, values: [a, b] }: TraceEvent): Case[] {
    const around = (side: number, seen: SeenValue, goal: SeenValue): Case[] =>
      this.write(
        { site, side, record },
        seen,
        SIGNS.map((sign) => ({ seen, goal, sign })),
      );
    if (a && b) return [...around(0, a, b), ...around(1, b, a)];
    if (this.space.model.sites[site]?.kind !== 'class' || a?.kind !== 'text') return [];
    const goals = ['0123456789', 'ABCXYZ', 'abcxyz'].map((alphabet) =>
      this.space.random.text(alphabet, a.bytes.length),
    );
    const wishes = goals.map((text) => ({ seen: a, goal: { ...a, bytes: Buffer.from(text) }, sign: 0 }));
    return this.write({ site, side: 0, record }, a, wishes);
  }

  /** Cases in which the one field that holds an operand holds the other instead. */
  equalising({ site, record, values }: TraceEvent): Case[] {
    return values.flatMap((seen, side) => {
      const goal = values[1 - side];
      if (goal?.kind !== 'number') return [];
      const holders = this.origins
        .spotsOf(this.input, { site, side }, seen, { guesses: true, record })
        .filter(
          ({ form, size, domain }) =>
            form === 'token' ||
            (form === 'number' && seen.kind === 'number' && size === seen.size && domain.slot.decides),
        )
        .sort((a, b) => a.file - b.file || a.row - b.row || a.offset - b.offset);
      return holders.slice(-2).flatMap((spot) => this.edited([spot], { seen, goal, sign: 0 }));
    });
  }

  private edited(spots: readonly Spot[], wish: Wish): Case[] {
    const edits = spots.flatMap((spot) => editFor(this.space, this.input, spot, wish) ?? []);
    const changes = ({ file, row, offset, bytes }: Edit): boolean =>
      !this.input.files[file]?.[row]?.bytes.subarray(offset, offset + bytes.length).equals(bytes);
    const edited = edits.some(changes) && withEdits(this.space, this.input, edits);
    return edited ? [edited] : [];
  }

  private write(operand: Side & { record: number }, seen: SeenValue, wishes: readonly Wish[]): Case[] {
    const spots = this.origins.spotsOf(this.input, operand, seen, { guesses: true, record: operand.record });
    const groups = spots.slice(0, MAX_SPOTS).map((spot) => [spot]);
    // A key that changes in one file alone no longer joins.
    const fieldsOf = (file: number, layout: number): readonly Domain[] => this.space.fieldsOf(file, layout);
    const twins =
      spots.length > 0 && seen.kind === 'text' && seen.bytes.length > 1
        ? findSpots(this.space, this.input, seen, fieldsOf)
        : [];
    if (twins.length > 1 && twins.length <= MAX_TWINS) groups.push(twins);
    return groups.flatMap((group) => wishes.flatMap((wish) => this.edited(group, wish)));
  }
}
