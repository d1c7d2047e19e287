import type { Case } from '../../contracts/case.js';
import { recordCount } from '../../contracts/case.js';
import type { ProbedRun } from '../../contracts/feedback.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { Random } from '../random.js';
import { branchesInside } from './gates.js';
import type { Path } from './path.js';

/** For each branch, the cases that are kept beside the smallest. */
const MORE_TAKERS = 3;
/** A longer case is slow to trace, and is kept only if no other takes the branch. */
const MAX_ROWS = 24;
const IN_DOUBT = 1_000_000;
/** A branch is tried this often. */
const MAX_TRIES = 40;
const MOST_BEHIND = 64;

/** A branch that has many others behind it is tried up to eight times as often as one that has none. */
function weightOf(behind: number): number {
  return Math.max(1, Math.floor(Math.sqrt(Math.min(behind, MOST_BEHIND))));
}

interface Takers {
  smallest: Case;
  /** A case with something in doubt counts as larger than any other. */
  size: number;
  count: number;
  readonly foundAfter: number;
  readonly others: Case[];
}

/** The branches that no case has taken, though some have made their decision, and the cases to steer towards them. */
export class Frontier {
  private readonly takers: (Takers | undefined)[] = [];
  /** For each branch of the frontier, how often it has been tried. */
  private readonly tries = new Map<number, number>();
  /** The branches of each decision, by its first. */
  private readonly decisions = new Map<number, number[]>();
  /** For each branch, those that it leads to directly. */
  private readonly inside: ReadonlyMap<number, number[]>;
  private readonly weights = new Map<number, number>();
  private runs = 0;

  constructor(
    private readonly model: Pick<ProgramModel, 'branches' | 'branch_places' | 'sites'>,
    private readonly random: Random,
  ) {
    for (const [branch, { first }] of (model.branch_places ?? []).entries())
      if (!this.decisions.get(first)?.push(branch)) this.decisions.set(first, [branch]);
    this.inside = branchesInside(model);
  }

  private siblingsOf(branch: number): readonly number[] {
    return this.decisions.get(this.model.branch_places?.[branch]?.first ?? -1) ?? [];
  }

  /** Notes a valid case that has ended. A branch stays on the frontier until one takes it with nothing in doubt. */
  add(input: Case, { branches, doubt }: Pick<ProbedRun, 'branches' | 'doubt'>): void {
    const size = recordCount(input) + (doubt ? IN_DOUBT : 0);
    this.runs += 1;
    for (const branch of branches) {
      const takers = this.takers[branch];
      if (!takers) {
        this.takers[branch] = { smallest: input, size, count: 1, foundAfter: this.runs, others: [] };
        this.open(branch);
        if (!doubt) this.tries.delete(branch);
        continue;
      }
      if (!doubt && takers.size >= IN_DOUBT) this.tries.delete(branch);
      if (size < takers.size) Object.assign(takers, { smallest: input, size });
      takers.count += 1;
      // Recent cases have come further, so each is kept with a chance that never gets small.
      if (size <= MAX_ROWS && (takers.count < 8 || takers.count % 16 === 0))
        takers.others[takers.count % MORE_TAKERS] = input;
    }
  }

  private open(taken: number): void {
    for (const branch of this.siblingsOf(taken))
      if (
        (branch === taken || !this.takers[branch]) &&
        !this.tries.has(branch) &&
        this.model.branches[branch]?.reach === 'open'
      )
        this.tries.set(branch, 0);
  }

  /** Gives up a branch that is shown to be out of reach. */
  drop(branch: number): void {
    this.tries.set(branch, Number.POSITIVE_INFINITY);
  }

  has(branch: number): boolean {
    return Number.isFinite(this.tries.get(branch));
  }

  isOpen(site: number): boolean {
    return this.siblingsOf(this.model.sites[site]?.arm ?? -1).some((branch) => this.has(branch));
  }

  get size(): number {
    return this.tries.size;
  }

  /** How many branches that no case has taken lie behind one, as far as that matters for its weight. */
  private countBehind(branch: number): number {
    const found = new Set([branch]);
    for (const outer of found) {
      if (found.size > MOST_BEHIND) break;
      for (const inner of this.inside.get(outer) ?? []) if (!this.takers[inner]) found.add(inner);
    }
    return found.size - 1;
  }

  /** The branches that have been tried least for their weight, and how often that is. */
  next(): { branches: number[]; tries: number } | undefined {
    let least = Number.POSITIVE_INFINITY;
    let next: { branches: number[]; tries: number } | undefined;
    for (const [branch, tries] of this.tries) {
      const score = tries < MAX_TRIES ? tries / (this.weights.get(branch) ?? 1) : Number.POSITIVE_INFINITY;
      if (score < least) next = { branches: [], tries };
      least = Math.min(least, score);
      if (score === least && tries === next?.tries) next.branches.push(branch);
    }
    return next;
  }

  noteTry(branch: number): void {
    const tries = this.tries.get(branch);
    if (tries === undefined) return;
    this.tries.set(branch, tries + 1);
    this.weights.set(branch, weightOf(this.countBehind(branch)));
  }

  /** A case that makes the decision of a branch. */
  caseFor(branch: number): Case | undefined {
    const all = this.siblingsOf(branch).flatMap((sibling) => this.takers[sibling] ?? []);
    // A branch that few cases take is further into the program, and every other try starts from the rarest.
    const isFromRarest = (this.tries.get(branch) ?? 0) % 2 === 1;
    const pool = isFromRarest ? all.toSorted((a, b) => a.count - b.count).slice(0, 2) : all;
    const takers = this.random.pick(pool.filter(({ size }) => size < IN_DOUBT)) ?? this.random.pick(all);
    const other = this.tries.get(branch) === 0 ? undefined : this.random.pick(takers?.others ?? []);
    return other ?? takers?.smallest;
  }

  /** Any of the cases that make the decision of a branch, most often one that takes it. */
  anyCaseFor(branch: number): Case | undefined {
    const chosen = this.random.chance(0.5) ? branch : this.random.pick(this.siblingsOf(branch));
    return this.anyTakerOf(chosen ?? branch);
  }

  anyTakerOf(branch: number): Case | undefined {
    const takers = this.takers[branch];
    return takers && this.random.pick([takers.smallest, ...takers.others.filter(Boolean)]);
  }

  /** How many runs came before the first that took a branch. 0 if none has. */
  foundAfter(branch: number): number {
    return this.takers[branch]?.foundAfter ?? 0;
  }

  /** For each branch that steering has not reached, the least taken other branch of its decision. The newest first. */
  nearMisses(): number[] {
    const open = [...this.tries.keys()].filter((branch) => this.has(branch));
    const countOf = (branch: number): number => this.takers[branch]?.count ?? Number.POSITIVE_INFINITY;
    const nearest = open.flatMap(
      (branch) => this.siblingsOf(branch).toSorted((a, b) => countOf(a) - countOf(b))[0] ?? [],
    );
    return [...new Set(nearest)].sort((a, b) => this.foundAfter(b) - this.foundAfter(a));
  }

  takerOf(branch: number): Case | undefined {
    return this.takers[branch]?.smallest;
  }

  makesDecision(path: Path, branch: number): boolean {
    return this.siblingsOf(branch).some((sibling) => path.takes(sibling));
  }
}
