import type { Case } from '../../contracts/case.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import { groupBy } from '../../system/group-by.js';
import type { CaseSpace } from '../case-space.js';
import { Draft } from '../draft.js';
import { type Edit, withEdits } from './write-operand.js';

const KEPT_A_DECISION = 2;
/** Of branches that are alike and have all been tried in vain, about this many are tried again each time. */
const TRIED_OF_ALIKE = 3;

/** The fields in which one case differs from another that has the same records. */
export function editsBetween(space: CaseSpace, before: Case, after: Case): Edit[] {
  const isAlike = before.files.every((rows, file) => rows.length === after.files[file]?.length);
  const old = new Draft(space, before);
  const changed = new Draft(space, after);
  return (isAlike ? changed.cells(() => true) : [])
    .filter((cell) => !old.get(cell).equals(changed.get(cell)))
    .map((cell) => ({ file: cell.file, row: cell.row, offset: cell.domain.slot.offset, bytes: changed.get(cell) }));
}

/** For each branch, a key that is the same where another decision tests items of the same names in the same way. */
export function likenessOf({
  sites,
  branch_places: places = [],
}: Pick<ProgramModel, 'sites' | 'branch_places'>): string[] {
  const byDecision = groupBy(sites, ({ arm = -1 }) => [places[arm]?.first]);
  return places.map(({ first }, branch) => {
    const tests = (byDecision.get(first) ?? []).map(({ sources = [], holds }) => [
      sources.map((one) => one?.names[0]),
      holds,
    ]);
    return JSON.stringify([branch - first, tests]);
  });
}

/** Programs repeat their logic for each year or product. The edits that led to a branch are tried on those like it. */
export class EarlierEdits {
  private readonly likeness: readonly string[];
  private readonly known = new Map<string | undefined, Edit[][]>();
  private readonly failed = new Map<string | undefined, Set<number>>();

  constructor(private readonly space: CaseSpace) {
    this.likeness = likenessOf(space.model);
  }

  /** `after` takes the branch, and was made from `before`, which does not. */
  note(branch: number, before: Case, after: Case): void {
    const edits = editsBetween(this.space, before, after);
    const others = this.known.get(this.likeness[branch]) ?? [];
    if (edits.length > 0) this.known.set(this.likeness[branch], [edits, ...others].slice(0, KEPT_A_DECISION));
  }

  noteFailure(branch: number): void {
    const key = this.likeness[branch];
    this.failed.set(key, (this.failed.get(key) ?? new Set<number>()).add(branch));
  }

  isWorthTrying(branch: number): boolean {
    const key = this.likeness[branch];
    const failures = this.known.has(key) ? 0 : (this.failed.get(key)?.size ?? 0);
    return failures <= TRIED_OF_ALIKE || this.space.random.chance(TRIED_OF_ALIKE / failures);
  }

  casesFor(branch: number, input: Case): Case[] {
    return (this.known.get(this.likeness[branch]) ?? []).flatMap((edits) => withEdits(this.space, input, edits) ?? []);
  }
}
