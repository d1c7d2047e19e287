// Almost every mutation of a case that gets through a gate is turned away at it. So coverage is whole, and yet the port has
// seen only one order with one line, or nothing after its table was full.

import { type Case, recordCount } from '../../contracts/case.js';
import { placeOfRecord } from '../../contracts/feedback.js';
import { type Addition, donatedRecords, ownGroups, recordTaking, withAddition } from './additions.js';
import { Attempt } from './attempt.js';
import { withFullTables } from './full-tables.js';
import { PathMender } from './mend-path.js';
import { type OuterTest, outerTests } from './outer-tests.js';
import { type Follow, type Path, spellOperands } from './path.js';
import type { Steerer, SteeringParts } from './steer.js';

const RUNS_A_TURN = 16;
/** A test in a later round of a loop gets more, since each further entry of a table depends on it. */
const TRIES = { once: 1, inLoop: 4 };
/** A case may grow by this many records. */
const MAX_GROWTH = 16;
const MAX_CASES = 400;
const ADDITIONS_A_CASE = 12;
const COPIES = 4;
/** After this many mutations in a row that have shown nothing new, there is no more to see. */
const MAX_IDLE = 60;

/** Whether the cases are to reach new branches of the COBOL, or to show the port all that the COBOL does behind a gate. */
export type Purpose = 'coverage' | 'port';

export interface GateMeans extends SteeringParts {
  readonly steerer: Steerer;
  readonly follow: Follow;
  readonly purpose: Purpose;
}

/** Changes the cases that get through one gate, and mends each until it gets through again. */
export class GateExplorer {
  /** Those that showed something new, for the port. */
  readonly cases = new Set<Case>();
  private readonly parents: Path[] = [];
  /** Those with tests that are still to be turned. */
  private readonly unturned: Path[] = [];
  /** Those that have yet to get more records, and the additions that are left for the last such case. */
  private readonly ungrown: Path[];
  private growing?: { readonly parent: Path; readonly additions: Addition[] };
  /** The additions that have got through, and changed what the program saw at the gate. */
  private readonly proven = new Set<Addition>();
  private readonly keys = new Set<string>();
  private readonly features = new Set<number>();
  private readonly tries = new Map<string, number>();
  private readonly mender: PathMender;
  private idle = 0;
  private hasFilled = false;

  constructor(
    private readonly means: GateMeans,
    readonly gate: number,
    private readonly start: Path,
  ) {
    this.mender = new PathMender(means.space, means.steerer, means.follow);
    this.ungrown = [start];
    this.note(start);
  }

  get isDone(): boolean {
    return this.idle >= MAX_IDLE;
  }

  get hasStarted(): boolean {
    return !this.ungrown.includes(this.start);
  }

  private keep(input: Case): void {
    if (this.cases.size < MAX_CASES) this.cases.add(input);
  }

  private keepIfNew({ input, run }: Path): void {
    const known = this.features.size;
    for (const feature of run.features) this.features.add(feature);
    if (this.features.size > known) this.keep(input);
  }

  /** Returns whether it is worth changing further. */
  private note(path: Path): boolean {
    const known = this.keys.size;
    for (const { key } of outerTests(this.means.space.model.sites, path.run.events, this.gate)) this.keys.add(key);
    this.keepIfNew(path);
    if (this.keys.size === known) return false;
    this.keep(path.input);
    if (recordCount(path.input) > recordCount(this.start.input) + MAX_GROWTH) return false;
    this.idle = 0;
    this.parents.push(path);
    this.unturned.push(path);
    return true;
  }

  private async mended(parent: Path, changed: Path | undefined): Promise<Path | undefined> {
    return changed && !changed.run.doubt ? this.mender.mend(parent, changed, this.gate) : undefined;
  }

  /** Turns a test that has not had its other outcome. At the end of a loop, that leads to the next entry of a table. */
  private async turnTest(parent: Path): Promise<void> {
    const { space, steerer, frontier, follow, purpose } = this.means;
    // A test on the way to a branch that no case has taken is tried in every case, and with more effort.
    const isWanted = ({ turn }: OuterTest): boolean => frontier.isOpen(turn.event.site);
    const keyOf = (test: OuterTest): string =>
      isWanted(test) ? `${test.turnedKey} ${this.parents.indexOf(parent)}` : test.turnedKey;
    const triesOf = (test: OuterTest): number => this.tries.get(keyOf(test)) ?? 0;
    const isOpen = (test: OuterTest): boolean =>
      (purpose === 'port' || isWanted(test)) &&
      !this.keys.has(test.turnedKey) &&
      triesOf(test) < (test.round > 0 && !isWanted(test) ? TRIES.inLoop : TRIES.once);
    const test = space.random.pick(outerTests(space.model.sites, parent.run.events, this.gate).filter(isOpen));
    if (!test) return void this.unturned.pop();
    this.tries.set(keyOf(test), triesOf(test) + 1);
    const runs = RUNS_A_TURN * (isWanted(test) ? 2 : 1);
    const turned = await steerer.turnEvent(parent, test.turn, new Attempt(follow, parent, runs, 0));
    // It may never get through, as when the last entry of a table fails an edit.
    if (turned) this.keep(turned.input);
    const mended = await this.mended(parent, turned);
    if (mended) this.note(mended);
  }

  private seenAtGate(path: Path): string {
    const record = recordTaking(path, this.gate);
    return path.run.events.flatMap((event) => (event.record === record ? spellOperands(event) : [])).join();
  }

  private async add(parent: Path, addition: Addition): Promise<void> {
    const { space, follow } = this.means;
    const [changed] = await follow([withAddition(space, parent.input, addition)]);
    const mended = await this.mended(parent, changed);
    if (!mended) return;
    // A record that the gate knows nothing of would only be in the way of later changes.
    if (this.seenAtGate(mended) === this.seenAtGate(parent)) return this.keepIfNew(mended);
    // What one record leaves behind may spoil another, though nothing in the COBOL is new.
    this.keep(mended.input);
    if (parent === this.start && addition.isOwn) {
      this.proven.add(addition);
      // More copies may fill a table.
      this.growing?.additions.push({ ...addition, isOwn: false, rows: Array(COPIES).fill(addition.rows).flat() });
    }
    if (!this.note(mended)) return;
    this.proven.add(addition);
    this.ungrown.push(mended);
  }

  private async additionsFor(parent: Path): Promise<Addition[]> {
    const { space } = this.means;
    if (parent !== this.start) return space.random.sample([...this.proven], ADDITIONS_A_CASE);
    return [...ownGroups(space, parent.input), ...(await donatedRecords(this.means, parent, this.gate))];
  }

  private async mutate(): Promise<void> {
    const { space, mutator, follow } = this.means;
    const parent = space.random.pick(this.parents) ?? this.start;
    const input = space.random.chance(0.7) ? mutator.fewOtherAmounts(parent.input) : mutator.mutate(parent.input);
    this.idle += 1;
    const mended = await this.mended(parent, (await follow([input]))[0]);
    if (mended) this.note(mended);
  }

  /** Of the cases with a full table, the one that comes furthest has its tests turned, whether it gets through or not. */
  private async fillTables(): Promise<void> {
    const { space, follow } = this.means;
    const place = placeOfRecord(recordTaking(this.start, this.gate));
    const paths = await follow(place ? withFullTables(space, this.start.input, place) : []);
    const sure = paths.flatMap((path) => (path && !path.run.doubt ? [path] : []));
    for (const path of sure) this.keepIfNew(path);
    const [furthest] = sure.sort((a, b) => b.run.work - a.run.work);
    if (!furthest || furthest.run.work <= this.start.run.work) return;
    this.keep(furthest.input);
    const mended = await this.mender.rebalance(this.start, furthest, this.gate);
    if (mended) this.note(mended);
    else this.unturned.push(furthest);
  }

  /** Does the first of these that is left: filling tables, turning tests, adding records, and mutating. */
  async step(): Promise<void> {
    if (!this.hasFilled) {
      this.hasFilled = true;
      if (this.means.purpose === 'port') return this.fillTables();
    }
    const newest = this.unturned.at(-1);
    if (newest) return this.turnTest(newest);
    const addition = this.growing?.additions.pop();
    if (this.growing && addition) return this.add(this.growing.parent, addition);
    const parent = this.ungrown.shift();
    if (!parent) return this.mutate();
    this.growing = { parent, additions: await this.additionsFor(parent) };
  }
}
