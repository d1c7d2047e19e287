// What one run of the COBOL has met of the register's entries for Db2.
import type { SqlStatement } from '../../contracts/database.js';
import type { LegacyRun } from '../../contracts/observation.js';
import { entryOf } from '../../contracts/register/register.js';

/** One of the things that Db2 may do at an entry of the register. A case is first run with way 0 of each. */
export interface Alternative {
  readonly kind: string;
  readonly place: string;
  readonly way: number;
}

export class Uncertainty {
  readonly reached = new Set<string>();
  doubt: LegacyRun['doubt'];
  private readonly open = new Map<string, Alternative[]>();

  constructor(
    readonly triesLeeway: boolean,
    private readonly taken?: Alternative,
  ) {}

  note(kind: string, { place }: SqlStatement): void {
    this.reached.add(kind);
    if (entryOf(kind)?.state === 'not-modelled') this.doubt ??= { kind, place };
  }

  /** Which of its `ways` Db2 goes in this run. The case is in doubt only if another way changes its results. */
  choose(kind: string, ways: number, { place }: SqlStatement): number {
    const others = Array.from({ length: ways - 1 }, (_, at) => ({ kind, place, way: at + 1 }));
    if (!this.open.has(kind)) this.open.set(kind, others);
    return this.wayOf(kind);
  }

  /** The way of this run, for a statement that must know it before it is clear that there is a choice. */
  wayOf(kind: string): number {
    return this.taken?.kind === kind ? this.taken.way : 0;
  }

  get alternatives(): Alternative[] {
    return [...this.open.values()].flat();
  }
}

export function haveSameResults(a: LegacyRun, b: LegacyRun): boolean {
  const written = ({ stdout, files }: LegacyRun): Buffer[] => [stdout, ...files.flatMap(({ records }) => records)];
  const counts = ({ ending, code, files }: LegacyRun): string =>
    `${ending} ${code} ${files.map(({ records }) => records.length)}`;
  const theirs = written(b);
  return counts(a) === counts(b) && written(a).every((bytes, at) => theirs[at]?.equals(bytes));
}
