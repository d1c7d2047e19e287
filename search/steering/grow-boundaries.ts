// The first case in which a total is on its boundary most often has nothing added to it, or one amount. A port may go
// wrong only with several, as when it adds in floating point.

import type { Case, Row } from '../../contracts/case.js';
import { placeOfRecord, type TraceEvent } from '../../contracts/feedback.js';
import type { ProgramModel } from '../../contracts/program-model.js';
import type { Cell } from '../draft.js';
import { addendOf, ownGroups, withAddition } from './additions.js';
import { Attempt } from './attempt.js';
import type { GateMeans } from './behind-gate.js';
import { PathMender } from './mend-path.js';
import type { Path } from './path.js';

/** How often each operand gets one more record, and how many tries in all may fail. */
const STEPS = 4;
const FAILURES = 16;
const RUNS_A_TRY = 40;
const MAX_REPEATED = 2;
const ANY_AMOUNT = 0.3;
/** Each starts afresh, and so has other records. */
const CHAINS = 3;

/** For each operand of a test that is a total, the branches that add to it. A counter is one if the other operand is too. */
export function summingOf({ sites }: Pick<ProgramModel, 'sites'>, site: number): (readonly number[])[] {
  const sources = sites[site]?.sources ?? [];
  const growing = sources.map((source) => source?.summed_in ?? source?.counted_in);
  const all = growing.includes(undefined) ? sources.map((source) => source?.summed_in) : growing;
  return all.filter((branches) => branches !== undefined);
}

/** Adds records to the totals of a test of order, and steers it back onto its boundary. */
export class BoundaryGrower {
  private readonly mender: PathMender;

  constructor(
    private readonly means: Omit<GateMeans, 'purpose'>,
    private readonly site: number,
  ) {
    this.mender = new PathMender(means.space, means.steerer, means.follow);
  }

  private onBoundary(path: Path | undefined): TraceEvent | undefined {
    return path?.run.doubt
      ? undefined
      : path?.run.events.findLast(({ site, sign }) => site === this.site && sign === 0);
  }

  /** How often a run comes to a branch that adds to the totals. If no test leads to those, how many results it has. */
  private additionsIn({ run }: Path): number {
    const { model } = this.means.space;
    const summing = new Set(summingOf(model, this.site).flat());
    const isTested = model.sites.some(({ arm }) => arm !== undefined && summing.has(arm));
    const adds = ({ site, branch }: TraceEvent): boolean =>
      isTested ? summing.has(branch) : model.sites[site]?.kind === 'result';
    return run.events.filter(adds).length;
  }

  /** The records go just before the one at which the test is made. */
  private async withAddends(parent: Path, event: TraceEvent): Promise<Case> {
    const { space } = this.means;
    const place = placeOfRecord(event.record);
    const fromEnd = place ? (parent.input.files[place.file]?.length ?? 0) - place.row : 0;
    let { input } = parent;
    for (const summing of summingOf(space.model, this.site)) {
      const addend = await addendOf(this.means, summing);
      if (!addend) continue;
      const { file, record } = addend;
      input = withAddition(space, input, { file, rows: [record], fromEnd: file === place?.file ? fromEnd : 0 });
    }
    return input;
  }

  /** Where a loop adds up a table, it is the record that filled the table that counts. */
  private withRepeat({ input }: Path): Case {
    const { space } = this.means;
    const group = space.random.pick(ownGroups(space, input).filter(({ rows }) => rows.length <= MAX_REPEATED));
    return group ? withAddition(space, input, group) : input;
  }

  private async grown(parent: Path, event: TraceEvent, input: Case): Promise<Path | undefined> {
    const { steerer, follow } = this.means;
    const lastOf = (path: Path | undefined) => path?.run.events.findLast(({ site }) => site === this.site);
    const [changed] = await follow([input]);
    if (!changed || changed.run.doubt) return undefined;
    const path = lastOf(changed) ? changed : await this.mender.rebalance(parent, changed, event.branch);
    const test = lastOf(path);
    const hasGrown = (one: Path): boolean => this.additionsIn(one) > this.additionsIn(parent);
    if (!path || !test || !hasGrown(path)) return undefined;
    if (test.sign === 0) return path;
    // The easiest way back is to make the new amount zero, which shows nothing.
    const old = new Set<Row | undefined>(parent.input.files.flat());
    const mayBeAny = this.means.space.random.chance(ANY_AMOUNT);
    const isFree = ({ file, row }: Cell): boolean => mayBeAny || old.has(path.input.files[file]?.[row]);
    const equal = await steerer.equaliseAmounts(path, test, new Attempt(follow, path, RUNS_A_TRY, 0), isFree);
    return equal && hasGrown(equal) ? equal : undefined;
  }

  private async chainFrom(start: Case): Promise<Case[]> {
    const cases: Case[] = [];
    let [path] = await this.means.follow([start]);
    for (let failures = 0; failures < FAILURES && cases.length < STEPS; ) {
      const event = this.onBoundary(path);
      if (!path || !event) break;
      const input = failures % 2 === 0 ? await this.withAddends(path, event) : this.withRepeat(path);
      const next = await this.grown(path, event, input);
      if (next && this.onBoundary(next)) {
        path = next;
        cases.push(next.input);
      } else failures += 1;
    }
    return cases;
  }

  /** `start` is on the boundary. */
  async grow(start: Case): Promise<Case[]> {
    const cases: Case[] = [];
    for (let chain = 0; chain < CHAINS && (chain === 0 || cases.length > 0); chain += 1)
      cases.push(...(await this.chainFrom(start)));
    return cases;
  }
}
