import type { Case } from '../../contracts/case.js';
import { placeOfRecord, type TraceEvent } from '../../contracts/feedback.js';
import { groupBy } from '../../system/group-by.js';
import type { CaseSpace } from '../case-space.js';
import { Attempt } from './attempt.js';
import { editsBetween } from './earlier-edits.js';
import type { Follow, Path } from './path.js';
import type { Steerer } from './steer.js';

const MAX_REPAIRS = 10;
/** A later repair may lead back into a branch. */
const TRIES_A_BRANCH = 2;
const RUNS_A_REPAIR = 30;
const RUNS_A_LARGE_REPAIR = 8;
/** A branch is seldom tried once leaving it has failed this much more often than it has helped. */
const PATIENCE = 4;
const SECOND_CHANCE = 0.1;

type Equalise = (path: Path, event: TraceEvent) => Promise<Path | undefined>;

/** The record of the parent that a record of the child is a copy of, or was made from. */
function originOf(parent: Case, child: Case, record: number): number | undefined {
  const { file = -1, row = 0 } = placeOfRecord(record) ?? {};
  const before = parent.files[file] ?? [];
  const after = child.files[file] ?? [];
  const own = after[row];
  if (!own || before.length === after.length) return record;
  const original = before.indexOf(own);
  return original < 0 ? undefined : record - row + original;
}

/** Steers a changed case back along the path of its parent: past the counts, totals and edits that the change has broken. */
export class PathMender {
  /** For each branch, how much more often leaving it has helped than failed. */
  private readonly merits = new Map<number, number>();

  constructor(
    private readonly space: CaseSpace,
    private readonly steerer: Steerer,
    private readonly follow: Follow,
  ) {}

  private meritOf({ branch }: TraceEvent): number {
    return this.merits.get(branch) ?? 0;
  }

  /** The tests of one item against another that find them equal throughout a path, as the checks of counts and totals do. */
  private balancesOf({ run }: Path): Set<number> {
    const unequal = new Set(run.events.flatMap(({ site, sign }) => (sign === 0 ? [] : [site])));
    const isBalance = (site: number): boolean => {
      const { kind, sources = [] } = this.space.model.sites[site] ?? {};
      const isComputed = sources.some((source) => source?.is_computed);
      return kind === 'comparison' && isComputed && !sources.includes(null) && !unequal.has(site);
    };
    return new Set(run.events.map(({ site }) => site).filter(isBalance));
  }

  /** Makes those equal again, one after another, until the path takes the branch. */
  private async equalised(parent: Path, changed: Path, branch: number, equalise: Equalise): Promise<Path> {
    const open = this.balancesOf(parent);
    let child = changed;
    while (!child.takes(branch)) {
      const event = child.run.events.find(({ site, sign }) => sign !== 0 && open.has(site));
      if (!event) break;
      open.delete(event.site);
      child = (await equalise(child, event)) ?? child;
    }
    return child;
  }

  /** As `mend`, but it starts with the balances. A new total may take other branches of a parser, which do no harm. */
  async rebalance(parent: Path, changed: Path, branch: number): Promise<Path | undefined> {
    const child = await this.equalised(parent, changed, branch, (path, event) =>
      this.steerer.equalise(path, event, new Attempt(this.follow, path, RUNS_A_REPAIR, 0)),
    );
    return child.takes(branch) ? child : this.mend(parent, child, branch);
  }

  /** Each run of a large case is slow, so it only writes the program's totals to the fields that they are checked with. */
  async rebalanceLarge(parent: Path, changed: Path, branch: number): Promise<Path | undefined> {
    const child = await this.equalised(parent, changed, branch, (path, event) =>
      this.steerer.overwrite(path, event, new Attempt(this.follow, path, RUNS_A_LARGE_REPAIR, 0)),
    );
    return child.takes(branch) ? child : undefined;
  }

  /** A path that takes the branch, as the parent does, and keeps the fields in which `changed` differs from it. */
  async mend(parent: Path, changed: Path, branch: number): Promise<Path | undefined> {
    const locked = editsBetween(this.space, parent.input, changed.input);
    const byRecord = groupBy(parent.run.events, ({ record }) => [record]);
    const isForeign = (event: TraceEvent): boolean => {
      const origin = originOf(parent.input, changed.input, event.record);
      if (origin === undefined) return !parent.takes(event.branch);
      return !byRecord.get(origin)?.some((one) => one.branch === event.branch);
    };
    const lostIn = (path: Path): number => parent.run.branches.filter((one) => !path.takes(one)).length;
    const tries = new Map<string, number>();
    const keyOf = (event: TraceEvent): string => `${event.branch} ${event.record}`;
    let child = changed;
    let hasFailed = false;
    for (let repairs = 0; repairs < MAX_REPAIRS && !child.takes(branch); repairs += 1) {
      const open = child.run.events.filter(
        (event) => event.branch >= 0 && (tries.get(keyOf(event)) ?? 0) < TRIES_A_BRANCH,
      );
      const leastMerit = this.space.random.chance(SECOND_CHANCE) ? Number.NEGATIVE_INFINITY : -PATIENCE;
      const foreign = open.filter((event) => this.meritOf(event) > leastMerit && isForeign(event));
      // A record that was added is there for what it does, so the others are made to fit it first.
      const inOthers = foreign.filter(({ record }) => originOf(parent.input, changed.input, record) !== undefined);
      const likeliest = inOthers.length > 0 ? inOthers : foreign;
      const event = likeliest.find((one) => this.meritOf(one) > 0) ?? likeliest[0];
      if (!event) return undefined;
      const next = await this.steerer.leave(child, event, new Attempt(this.follow, child, RUNS_A_REPAIR, 0), locked);
      const gain = next ? lostIn(child) - lostIn(next) : -1;
      // A failure after another that is not mended says nothing about its own branch.
      if (gain < 0) this.merits.set(event.branch, this.meritOf(event) - Number(!hasFailed));
      else this.merits.set(event.branch, Math.max(0, this.meritOf(event)) + (gain > 0 ? PATIENCE : 0));
      hasFailed ||= gain < 0;
      tries.set(keyOf(event), gain < 0 ? TRIES_A_BRANCH : (tries.get(keyOf(event)) ?? 0) + 1);
      // A record that passes one edit and fails the next has lost as much as before.
      if (next && gain >= 0) child = next;
    }
    return child.takes(branch) ? child : undefined;
  }
}
