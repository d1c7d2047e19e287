import { type Case, recordCount } from '../../contracts/case.js';
import type { CaseSpace } from '../case-space.js';
import type { Domain } from '../domain.js';
import type { Cell } from '../draft.js';
import { Draft } from '../draft.js';
import { Shrinker } from '../shrink.js';
import { Attempt } from './attempt.js';
import { GateExplorer, type Purpose } from './behind-gate.js';
import { EarlierEdits } from './earlier-edits.js';
import type { Frontier } from './frontier.js';
import { BoundaryGrower } from './grow-boundaries.js';
import { type TotalCheck, TotalFiller } from './overflow-totals.js';
import type { Follow, Path } from './path.js';
import type { SteeringParts } from './steer.js';
import { Steerer } from './steer.js';

/** How many cases the first try at a branch may run. Each later try may run as many more. */
const RUNS_A_TRY = 32;
const MOST_RUNS = 160;
/** One case is steered towards this many branches. */
const BRANCHES_A_CASE = 48;
const MAX_TRIMS = 24;
const MAX_REDRAWS = 8;
const USUAL_BOUNDARY_TRIES = 16;
/** In later tries at a boundary, this share of a case's numbers is zero. */
const ZEROED_SHARE = 0.8;
/** A longer case is too slow to trace again and again. */
const MAX_GATE_RECORDS = 64;
const MAX_GATES = 6;
const GATE_TRIMS = 100;

/** Takes a case that makes some decisions of the frontier, and steers it to each of their other branches. */
export class FrontierPusher {
  private readonly steerer: Steerer;
  private readonly earlier: EarlierEdits;
  private readonly trimmed = new WeakSet<Case>();

  private readonly space: CaseSpace;
  private readonly frontier: Frontier;

  constructor(
    private readonly parts: SteeringParts,
    private readonly follow: Follow,
  ) {
    this.space = parts.space;
    this.frontier = parts.frontier;
    this.steerer = new Steerer(parts);
    this.earlier = new EarlierEdits(parts.space);
  }

  /** The case without the records that it does not need in order to make a decision. */
  private async trim(start: Path, branch: number): Promise<Path> {
    let path = start;
    let trims = this.trimmed.has(start.input) ? 0 : MAX_TRIMS;
    for (const file of this.space.inputs) {
      const rows = (): number => path.input.files[file]?.length ?? 0;
      for (let count = Math.floor(rows() / 2); count > 0; count = Math.floor(count / 2)) {
        for (let from = rows() - count; from >= 0 && rows() > count && trims > 0; from -= count) {
          trims -= 1;
          const draft = new Draft(this.space, path.input);
          draft.editRows(file).splice(from, count);
          const [shorter] = await this.follow([draft.finish()]);
          if (shorter && (!shorter.run.doubt || path.run.doubt) && this.frontier.makesDecision(shorter, branch))
            path = shorter;
        }
      }
    }
    this.trimmed.add(path.input);
    return path;
  }

  /** The case with new values in as many of these cells as the decision allows. */
  private async redrawn(
    start: Path,
    branch: number,
    cells: readonly Cell[],
    valueFor: (domain: Domain) => Buffer | undefined,
  ): Promise<Path> {
    const { space } = this;
    const base = new Draft(space, start.input);
    const groups = cells.length > 0 ? [space.random.sample(cells, cells.length)] : [];
    let path = start;
    for (let runs = 0, group = groups.shift(); group && runs < MAX_REDRAWS; runs += 1, group = groups.shift()) {
      const draft = new Draft(space, path.input);
      // Sorting may have moved the records.
      for (const cell of group)
        if (draft.rows(cell.file)[cell.row]?.layout === base.rows(cell.file)[cell.row]?.layout)
          draft.set(cell, valueFor(cell.domain));
      const [fresh] = await this.follow([draft.finish()]);
      const isAsGood = fresh && (!fresh.run.doubt || path.run.doubt) && this.frontier.makesDecision(fresh, branch);
      if (isAsGood) path = fresh;
      else if (group.length > 1) groups.push(group.slice(0, group.length >> 1), group.slice(group.length >> 1));
    }
    return path;
  }

  private numbersIn({ input }: Path): Cell[] {
    return new Draft(this.space, input).cells(
      ({ range, listed, slot }) => range !== undefined && !listed && slot.decides,
    );
  }

  /** A zero hides every number that it is multiplied by, and bad digits put the run in doubt. They get everyday values. */
  private freshen(path: Path, branch: number): Promise<Path> {
    const isDull = ({ domain, file, row }: Cell): boolean =>
      !domain.numberIn(path.input.files[file]?.[row]?.bytes ?? Buffer.alloc(0));
    return this.redrawn(path, branch, this.numbersIn(path).filter(isDull), (domain) =>
      this.space.values.typical(domain),
    );
  }

  /** A value that moves in steps may never land on its boundary. It often does once the other terms are zero. */
  private simplify(path: Path, branch: number): Promise<Path> {
    const cells = this.numbersIn(path).filter(() => this.space.random.chance(ZEROED_SHARE));
    return this.redrawn(path, branch, cells, (domain) => domain.fromNumber(0n));
  }

  private async prepare(input: Case, branch: number, tries: number): Promise<Path | undefined> {
    const [whole] = await this.follow([input]);
    const path = whole && tries % 3 !== 2 ? await this.trim(whole, branch) : whole;
    return path && (path.run.doubt || tries % 4 !== 0) ? this.freshen(path, branch) : path;
  }

  private async steer(path: Path, branch: number, tries: number): Promise<void> {
    const attempt = new Attempt(this.follow, path, Math.min(MOST_RUNS, RUNS_A_TRY * (tries + 1)), tries);
    for (const input of this.earlier.casesFor(branch, path.input))
      if ((await attempt.run(input))?.takes(branch)) return;
    const steered = await this.steerer.steer(path, branch, attempt);
    if (steered) this.earlier.note(branch, path.input, steered.input);
    else this.earlier.noteFailure(branch);
  }

  /** Steers a case that makes a test of order onto its boundary. */
  async pushBoundary(site: number, tries: number): Promise<void> {
    const { random, model } = this.space;
    const arm = model.sites[site]?.arm ?? -1;
    const input = this.frontier.anyCaseFor(arm);
    const prepared = input && (await this.prepare(input, arm, tries));
    const path = prepared && tries >= USUAL_BOUNDARY_TRIES ? await this.simplify(prepared, arm) : prepared;
    const event = random.pick(path?.run.events.filter((one) => one.site === site) ?? []);
    const runs = Math.min(MOST_RUNS, RUNS_A_TRY * (tries + 1));
    if (path && event) await this.steerer.equalise(path, event, new Attempt(this.follow, path, runs, tries));
  }

  /** Steers a case so that a total that has overflowed is found equal, and its decision holds. A port's total is wider. */
  async pushAfterOverflow(site: number, input: Case, tries: number): Promise<void> {
    const [path] = await this.follow([input]);
    const event = path?.run.events.findLast((one) => one.site === site && one.wrapped);
    if (!path || !event) return;
    const attempt = new Attempt(this.follow, path, 2 * RUNS_A_TRY, tries);
    const equal = await this.steerer.equalise(path, event, attempt);
    const { arm = -1, holds } = this.space.model.sites[site] ?? {};
    if (equal && holds?.includes(0)) await this.steerer.steer(equal, arm, attempt, event.record);
  }

  /** A small case that gets through a gate. Copies of a record get amounts of their own, so that a mix-up shows. */
  private async through(gate: number): Promise<Path | undefined> {
    const taker = this.frontier.takerOf(gate);
    let start: Path | undefined;
    const holds = async (input: Case): Promise<boolean> => {
      const [path] = await this.follow([input]);
      const isThrough = path?.input === input && path.takes(gate) && !path.run.doubt;
      if (isThrough) start = path;
      return isThrough;
    };
    if (!taker || recordCount(taker) > MAX_GATE_RECORDS || !(await holds(taker))) return undefined;
    await new Shrinker(this.space, taker, holds, GATE_TRIMS).fewestRecords();
    for (let draws = 0; start && draws < MAX_REDRAWS; draws += 1)
      await holds(this.parts.mutator.fewOtherAmounts(start.input));
    return start;
  }

  /** Cases like this one that are still on the boundary of a total, after more records have added to it. */
  growBoundary(site: number, input: Case): Promise<Case[]> {
    const { steerer, follow } = this;
    return new BoundaryGrower({ ...this.parts, steerer, follow }, site).grow(input);
  }

  /** Undefined unless a small case passes the check. */
  async fillerOf(check: TotalCheck): Promise<TotalFiller | undefined> {
    const { steerer, follow } = this;
    const start = await this.through(check.balanced);
    return start && new TotalFiller({ ...this.parts, steerer, follow }, check, start);
  }

  /** One for each of the first gates, other than those which lie on the way to an earlier one. */
  async gateExplorers(gates: readonly number[], purpose: Purpose): Promise<GateExplorer[]> {
    const { steerer, follow } = this;
    const means = { ...this.parts, steerer, follow, purpose };
    const starts = new Map<number, Path>();
    for (const gate of gates) {
      if (starts.size === MAX_GATES) break;
      const start = [...starts.values()].some((path) => path.takes(gate)) ? undefined : await this.through(gate);
      if (start) starts.set(gate, start);
    }
    return [...starts].map(([gate, start]) => new GateExplorer(means, gate, start));
  }

  async push({ branches, tries }: { branches: readonly number[]; tries: number }): Promise<void> {
    const { frontier } = this;
    // The newest is the deepest.
    const branch = (tries === 0 ? branches.at(-1) : this.space.random.pick(branches)) ?? -1;
    const input = this.earlier.isWorthTrying(branch) ? frontier.caseFor(branch) : undefined;
    const path = input && (await this.prepare(input, branch, tries));
    const others = branches.filter((other) => other !== branch && path && frontier.makesDecision(path, other));
    for (const target of [branch, ...others.slice(0, BRANCHES_A_CASE)]) {
      if (path && frontier.has(target) && (target === branch || this.earlier.isWorthTrying(target)))
        await this.steer(path, target, tries);
      frontier.noteTry(target);
    }
  }
}
