import type { Case } from '../../contracts/case.js';
import type { SeenValue } from '../../contracts/feedback.js';
import { placeOfRecord } from '../../contracts/feedback.js';
import type { OperandSource } from '../../contracts/program-model.js';
import type { CaseSpace } from '../case-space.js';
import type { Domain } from '../domain.js';
import { hasGrammar } from '../text/tokens.js';
import type { Spot } from './spots.js';
import { findSpots, isDistinct, keyOfSpot } from './spots.js';
import { findSpeltNumbers, findTokenSpots } from './token-spots.js';

const MAX_NAMED_ROWS = 2;

/** An operand of a site: 0 for the first and 1 for the second. */
export interface Side {
  readonly site: number;
  readonly side: number;
}

interface Looking {
  readonly guesses: boolean;
  /** The record that was current. */
  readonly record: number;
}

function idOf({ site, side }: Side): number {
  return 2 * site + side;
}

/** Finds the input that an operand is a copy of: by the names on its way there, and by what earlier edits have shown. */
export class Origins {
  private readonly named = new Map<string, readonly Domain[]>();
  /** For each operand and spot, how often an edit there has failed to change it. It is negative once one has. */
  private readonly failures = new Map<number, Map<string, number>>();

  private readonly found = new Set<number>();
  private readonly hasGrammar: boolean;

  constructor(private readonly space: CaseSpace) {
    this.hasGrammar = space.model.files.some(hasGrammar);
  }

  /** Null for a literal, and undefined where nothing is known. */
  sourceOf({ site, side }: Side): OperandSource | null | undefined {
    return this.space.model.sites[site]?.sources?.[side];
  }

  private namedFields({ names }: OperandSource, file: number, layout: number): readonly Domain[] {
    const key = `${file} ${layout} ${names}`;
    const isNamed = ({ slot }: Domain): boolean =>
      names.includes(slot.name.replace(/\(.*/, '')) || slot.aliases.some((alias) => names.includes(alias));
    const fields = this.named.get(key) ?? this.space.fieldsOf(file, layout).filter(isNamed);
    this.named.set(key, fields);
    return fields;
  }

  /** The fields that bear an operand's name, whatever they hold. A MOVE may have changed the value, as of a letter to a digit. */
  private namedSpots(input: Case, source: OperandSource, seen: SeenValue, record: number): Spot[] {
    const isOwn = ({ slot }: Domain): boolean =>
      slot.typed !== undefined || (slot.name !== 'FILLER' && source.names.includes(slot.name));
    const current = this.space.model.online && placeOfRecord(record);
    const isNear = (file: number, row: number): boolean =>
      row < MAX_NAMED_ROWS || (file === current?.file && row === current.row);
    return this.space.inputs.flatMap((file) =>
      (input.files[file] ?? []).flatMap(({ layout }, row) =>
        (isNear(file, row) ? this.namedFields(source, file, layout) : [])
          .filter((domain) => isOwn(domain) && !domain.slot.grammar)
          .map((domain): Spot => {
            const { offset, size } = domain.slot;
            const form = domain.range && seen.kind === 'number' ? 'number' : 'characters';
            return { file, row, domain, form, offset, size };
          }),
      ),
    );
  }

  /** The likeliest first. Unless it `guesses`, a value that any field could have by chance is looked for only by name. */
  spotsOf(input: Case, operand: Side, seen: SeenValue, { guesses, record }: Looking): Spot[] {
    const { space } = this;
    const source = this.sourceOf(operand);
    if (source === null) return [];
    const inText = this.hasGrammar ? findTokenSpots(space, input, record, seen) : [];
    const current = placeOfRecord(record);
    // An operand comes from the current record more often than from an earlier one, and never from a later one.
    const distanceOf = ({ file, row }: Spot): number => {
      if (file !== current?.file) return 1;
      return row > current.row ? 3 : Number(row < current.row);
    };
    const failures = this.failures.get(idOf(operand));
    const failuresAt = (spot: Spot): number => failures?.get(keyOfSpot(spot)) ?? 0;
    const isHopeful = (spot: Spot): boolean => failuresAt(spot) < 2;
    const named =
      source && findSpots(space, input, seen, (file, layout) => this.namedFields(source, file, layout), current);
    let spots = named?.filter(isHopeful) ?? [];
    if (source && !source.is_computed && spots.length === 0 && inText.length === 0)
      spots = this.namedSpots(input, source, seen, record).filter(isHopeful);
    const mayBeAnywhere = guesses || isDistinct(seen) || this.found.has(idOf(operand));
    if (spots.length === 0 && mayBeAnywhere) {
      const isLikely = (spot: Spot): boolean => guesses || isDistinct(seen) || failuresAt(spot) < 0;
      const all = findSpots(space, input, seen, (file, layout) => space.fieldsOf(file, layout), current);
      spots = all.filter(isHopeful).filter(isLikely);
    }
    const ranked = space.random
      .sample(spots, spots.length)
      .map((spot) => ({ spot, rank: failuresAt(spot) + 4 * distanceOf(spot) }));
    const inFields = ranked.sort((a, b) => a.rank - b.rank).map(({ spot }) => spot);
    const found = inText.length > 0 ? [...inFields.filter(({ domain }) => !domain.slot.grammar), ...inText] : inFields;
    const maySpell = seen.kind === 'number' && (isDistinct(seen) || (guesses && found.length === 0));
    return maySpell && inText.length === 0 ? [...found, ...findSpeltNumbers(space, input, record, seen)] : found;
  }

  learn(operand: Side, spot: Spot, hasChanged: boolean): void {
    if (spot.domain.slot.grammar) return;
    const failures = this.failures.get(idOf(operand)) ?? new Map<string, number>();
    this.failures.set(idOf(operand), failures);
    if (hasChanged) this.found.add(idOf(operand));
    const before = failures.get(keyOfSpot(spot)) ?? 0;
    failures.set(keyOfSpot(spot), hasChanged || before < 0 ? -1 : before + 1);
  }
}
