import type { Case } from '../../contracts/case.js';
import type { TraceEvent } from '../../contracts/feedback.js';
import { placeOfRecord } from '../../contracts/feedback.js';
import type { CaseSpace } from '../case-space.js';
import type { Cell } from '../draft.js';
import { withMissesFilled } from '../follow-ups.js';
import type { Mutator } from '../mutator.js';
import { hasGrammar } from '../text/tokens.js';
import type { Attempt } from './attempt.js';
import type { Frontier } from './frontier.js';
import { joinedCases } from './join-cases.js';
import type { Mend } from './levers.js';
import { Levers } from './levers.js';
import { Lookups } from './lookups.js';
import type { Origins } from './origins.js';
import { type Path, spellOperands } from './path.js';
import { countingBranches, Repeater, type TurnBack } from './repeat-records.js';
import type { Spot } from './spots.js';
import type { Goal, Turn } from './turns.js';
import { departuresOf, isMet, isTurned, obstaclesIn, settersFor, testsFlag, wishesFor } from './turns.js';
import type { Edit } from './write-operand.js';
import { editFor, redraw, withEdits } from './write-operand.js';

/** How many tests of one decision are turned, one after another. */
const MAX_TURNS = 12;
/** How many of several ways are tried: of the tests that stand in the way, or of the branches that set a flag. */
const MAX_TRIED = 3;
const MAX_SPOTS = { fields: 3, tokens: 14 };
const MAX_REPAIRS = 8;
const MAX_DEPARTURES = 24;
const MAX_SHAKES = 40;
/** How far back it goes, from a flag to the decision that set it. */
const MAX_DEPTH = 7;

interface Step {
  readonly attempt: Attempt;
  readonly depth: number;
  /** Edits that must stay as they are. */
  readonly locked: readonly Edit[];
  /** What the decision in hand is being turned for. */
  readonly goal?: Goal;
}

export interface SteeringParts {
  readonly space: CaseSpace;
  readonly origins: Origins;
  readonly frontier: Frontier;
  readonly mutator: Mutator;
}

function isLocked({ file, row, offset, size, form }: Spot, input: Case, locked: readonly Edit[]): boolean {
  const record = input.files[file]?.[row]?.bytes;
  const overlaps = (edit: Edit): boolean => offset < edit.offset + edit.bytes.length && edit.offset < offset + size;
  const isThere = (edit: Edit): boolean => record?.indexOf(edit.bytes, edit.offset) === edit.offset;
  return form !== 'token' && locked.some((edit) => edit.file === file && overlaps(edit) && isThere(edit));
}

/**
 * Changes a case so that it takes another branch deep in its path. It turns each test that stands in the way, in the
 * first of several ways that works. If a change makes the run leave its path earlier on, it turns that test back.
 */
export class Steerer {
  private readonly space: CaseSpace;
  private readonly levers: Levers;
  private readonly lookups: Lookups;
  /** The edits that have led to a path. The flags that they set must stay set. */
  private readonly edits = new WeakMap<Path, readonly Edit[]>();

  constructor(private readonly parts: SteeringParts) {
    this.space = parts.space;
    this.levers = new Levers(parts.space, (site) => parts.frontier.isOpen(site));
    this.lookups = new Lookups(parts.space, parts.origins);
  }

  async steer(path: Path, branch: number, attempt: Attempt, record?: number): Promise<Path | undefined> {
    this.lookups.collect(path);
    return this.decide(path, { branch, leave: false, record }, { attempt, depth: 0, locked: [] });
  }

  turnEvent(path: Path, turn: Turn, attempt: Attempt): Promise<Path | undefined> {
    return this.turn(path, turn, { attempt, depth: 0, locked: [] });
  }

  /** Makes the operands of an event equal. */
  equalise(path: Path, event: TraceEvent, attempt: Attempt): Promise<Path | undefined> {
    return this.turnEvent(path, { event, signs: [0] }, attempt);
  }

  /** As `equalise`, for a case that is too large to be changed number by number. */
  overwrite(path: Path, event: TraceEvent, attempt: Attempt): Promise<Path | undefined> {
    return this.byWriting(path, { event, signs: [0] }, { attempt, depth: MAX_DEPTH, locked: [] });
  }

  /** As `equalise`, but it changes only amounts, and so leaves each record on its own path. */
  async equaliseAmounts(
    path: Path,
    event: TraceEvent,
    attempt: Attempt,
    isFree: (cell: Cell) => boolean,
  ): Promise<Path | undefined> {
    const leeway = { mend: async () => undefined, isFree };
    return (
      (await this.overwrite(path, event, attempt)) ?? this.levers.turn(path, { event, signs: [0] }, attempt, leeway)
    );
  }

  /** Makes the record of an event leave the branch that follows it. */
  leave(
    path: Path,
    { branch, record }: TraceEvent,
    attempt: Attempt,
    locked: readonly Edit[],
  ): Promise<Path | undefined> {
    return this.decide(path, { branch, leave: true, record }, { attempt, depth: 1, locked });
  }

  private isOfDecision(site: number, branch: number): boolean {
    const { sites, branch_places: places = [] } = this.space.model;
    const arm = sites[site]?.arm;
    return arm !== undefined && places[arm]?.first === places[branch]?.first;
  }

  /** As `decide`, but it first brings the run to the decision if it does not come there. */
  private async reach(start: Path, goal: Goal, step: Step): Promise<Path | undefined> {
    const isMade = start.run.events.some(({ site }) => this.isOfDecision(site, goal.branch));
    if (isMade) return this.decide(start, goal, step);
    const outer = this.space.random.pick(this.space.model.branch_places?.[goal.branch]?.within ?? []);
    if (outer === undefined || start.takes(outer) || step.depth >= MAX_DEPTH) return undefined;
    const path = await this.reach(start, { branch: outer, leave: false }, { ...step, depth: step.depth + 1 });
    return path && this.decide(path, goal, step);
  }

  /** What stands in the way in one evaluation: in the one that comes furthest, unless any will do. */
  private nextObstacles(path: Path, goal: Goal, isAny: boolean): { obstacles: Turn[]; evaluations: number } {
    const blocked = path
      .evaluations((site) => this.isOfDecision(site, goal.branch))
      .filter(([first]) => goal.record === undefined || first?.record === goal.record)
      .map((events) => ({ obstacles: obstaclesIn(this.space.model.sites, events, goal), size: events.length }))
      .filter(({ obstacles }) => obstacles.length > 0)
      .map(({ obstacles, size }) => ({ obstacles, passed: size - obstacles.length }));
    const furthest = Math.max(...blocked.map(({ passed }) => passed));
    const chosen = this.space.random.pick(blocked.filter(({ passed }) => isAny || passed === furthest));
    return { obstacles: chosen?.obstacles ?? [], evaluations: blocked.length };
  }

  /** Turns the tests of a decision until a goal is met. */
  private async decide(start: Path, goal: Goal, step: Step): Promise<Path | undefined> {
    const { random } = this.space;
    const { attempt } = step;
    let path = start;
    let failures = 0;
    for (let turns = 0; turns < MAX_TURNS && !attempt.isSpent && !isMet(path, goal); turns += 1) {
      const isAny = failures > 0 || (turns === 0 && attempt.earlier > 0 && random.chance(0.3));
      const { obstacles, evaluations } = this.nextObstacles(path, goal, isAny);
      const inOrder = attempt.earlier === 0 ? obstacles.toReversed() : random.sample(obstacles, MAX_TRIED);
      let next: Path | undefined;
      for (const turn of inOrder.slice(0, MAX_TRIED)) next ??= await this.turn(path, turn, { ...step, goal });
      failures += Number(!next);
      if (!next && failures >= Math.min(evaluations, MAX_TRIED)) return undefined;
      path = next ?? path;
    }
    return isMet(path, goal) ? path : undefined;
  }

  private async turn(path: Path, turn: Turn, step: Step): Promise<Path | undefined> {
    const { attempt, depth } = step;
    const anyWay = { ...turn, signs: [-1, 0, 1] };
    const mend: Mend = (parent, child, edit) => {
      const event = parent.find(turn.event) ?? turn.event;
      return this.repair(parent, child, { ...anyWay, event }, { attempt, depth: MAX_DEPTH - 1, locked: [edit] });
    };
    const isFree = (cell: Cell): boolean =>
      !isLocked(
        { ...cell, ...cell.domain.slot, form: cell.domain.slot.grammar ? 'token' : 'number' },
        path.input,
        step.locked,
      );
    const byFlag = () => this.byFlag(path, turn, step);
    const byLever = () => this.levers.turn(path, turn, attempt, { mend, isFree });
    // Going back through the decisions that lead to a computation can use up a whole try.
    const isLeverFirst = attempt.earlier % 2 === 0 && !testsFlag(this.space.model.sites[turn.event.site]);
    const ways = [
      () => this.byWriting(path, turn, step),
      isLeverFirst ? byLever : byFlag,
      () => (depth === 0 && attempt.earlier % 2 === 1 ? this.byRepeating(path, turn, step) : undefined),
      isLeverFirst ? byFlag : byLever,
      () => (depth === 0 && attempt.earlier > 0 ? this.lookups.turn(path, turn, attempt) : undefined),
      () => (attempt.earlier > 0 ? this.byShaking(path, turn, step) : undefined),
    ];
    for (const way of attempt.earlier % 4 === 3 ? this.space.random.sample(ways, ways.length) : ways) {
      const turned = attempt.isSpent ? undefined : await way();
      if (turned) return turned;
    }
    return undefined;
  }

  /** Writes to the input that an operand is a copy of. */
  private async byWriting(path: Path, turn: Turn, step: Step): Promise<Path | undefined> {
    const { space, origins } = this.parts;
    const { attempt, locked } = step;
    const guesses = attempt.earlier > 0 && step.depth === 0;
    for (const wish of attempt.isSpent ? [] : wishesFor(space, turn)) {
      const spots = origins
        .spotsOf(path.input, wish, wish.seen, { guesses, record: turn.event.record })
        .filter((spot) => !isLocked(spot, path.input, locked));
      for (const spot of spots.slice(0, spots[0]?.domain.slot.grammar ? MAX_SPOTS.tokens : MAX_SPOTS.fields)) {
        // The value next to one of a list is often on that list too.
        const isAnyOther = turn.signs.length === 2 && wish.sign !== 0 && !spot.domain.slot.grammar;
        const edit =
          isAnyOther && space.random.chance(0.5) ? redraw(space, spot) : editFor(space, path.input, spot, wish);
        const child = edit && (await attempt.run(withEdits(space, path.input, [edit])));
        if (!edit || !child) continue;
        const event = child.find(turn.event);
        const hasChanged = event !== undefined && spellOperands(event) !== spellOperands(turn.event);
        // In another record than the current one, the field may be right and the record wrong.
        const isCurrent =
          placeOfRecord(turn.event.record)?.row === spot.row || path.input.files[spot.file]?.length === 1;
        if (event && (hasChanged || isCurrent)) origins.learn(wish, spot, hasChanged);
        // Text that no longer parses was changed in the wrong place.
        const isWrongToken = !event && spot.domain.slot.grammar !== undefined;
        const repaired = isWrongToken
          ? undefined
          : await this.repair(path, child, turn, { ...step, locked: [...locked, edit] });
        if (!repaired) continue;
        this.edits.set(repaired, [...(this.edits.get(path) ?? []), edit]);
        return repaired;
      }
    }
    return undefined;
  }

  /** The child if it has turned the event. If it no longer comes to that event, it is first brought back to it. */
  private async repair(parent: Path, start: Path, turn: Turn, step: Step): Promise<Path | undefined> {
    const { space } = this;
    const { attempt, goal } = step;
    const deeper = { ...step, depth: step.depth + 1, goal: undefined };
    const tried = new Set<number>();
    let child = start;
    for (let repairs = 0; !(goal && !goal.leave && isMet(child, goal)); repairs += 1) {
      if (child.find(turn.event)) return isTurned(child, turn) ? child : undefined;
      if (repairs === MAX_REPAIRS || step.depth >= MAX_DEPTH || attempt.isSpent) return undefined;
      const lacksRecords = child.run.misses.length > parent.run.misses.length;
      let next = lacksRecords
        ? await attempt.run(withMissesFilled(space, child.input, child.run, parent.input))
        : undefined;
      const departures = next ? [] : departuresOf(space.model.sites, parent, child, turn.event);
      for (const departure of departures.filter(({ event }) => !tried.has(event.site)).slice(0, MAX_DEPARTURES)) {
        next = (await this.byWriting(child, departure, deeper)) ?? (await this.byFlag(child, departure, deeper));
        if (!next) continue;
        tried.add(departure.event.site);
        break;
      }
      if (!next) return undefined;
      child = next;
    }
    return child;
  }

  /** Leaves the branch that last set a flag, or takes one that would give it the wanted value. */
  private flagGoals(path: Path, turn: Turn): Goal[] {
    const { random, model } = this.space;
    const { helping, harming } = settersFor(model.sites[turn.event.site], turn);
    if (helping.length + harming.length === 0) return [];
    const before = path.run.events.slice(0, path.run.events.indexOf(turn.event));
    const culprit = before.findLast(({ branch }) => harming.includes(branch));
    const leaving = culprit ? [{ branch: culprit.branch, leave: true, record: culprit.record }] : [];
    const taking = random.sample(helping, 4 * MAX_TRIED).map((branch) => {
      const record = before.findLast(({ site }) => this.isOfDecision(site, branch))?.record;
      return { branch, leave: false, record };
    });
    return [...leaving, ...taking.filter((goal) => !isMet(path, goal)).slice(0, MAX_TRIED)];
  }

  private async byFlag(path: Path, turn: Turn, step: Step): Promise<Path | undefined> {
    if (step.depth >= MAX_DEPTH || step.attempt.isSpent) return undefined;
    const deeper = { ...step, depth: step.depth + 1, locked: [...step.locked, ...(this.edits.get(path) ?? [])] };
    for (const goal of this.flagGoals(path, turn)) {
      const child = await this.reach(path, goal, deeper);
      const event = child?.find(turn.event);
      if (isTurned(child, turn)) return child;
      // The next edit in a chain may now have set the flag.
      const further = child && event && goal.leave ? await this.byFlag(child, { ...turn, event }, deeper) : undefined;
      const turned = further ?? (child && (await this.repair(path, child, turn, deeper)));
      if (turned) return turned;
    }
    return step.depth <= 1 && step.attempt.earlier > 0 ? this.byEarlierRecord(path, turn, step) : undefined;
  }

  /** Puts before the event's record one that has set the flag in another case. */
  private async byEarlierRecord(path: Path, turn: Turn, { attempt }: Step): Promise<Path | undefined> {
    const { space, frontier } = this.parts;
    const { helping } = settersFor(space.model.sites[turn.event.site], turn);
    for (const branch of space.random.sample(
      helping.filter((one) => frontier.takerOf(one)),
      MAX_TRIED,
    )) {
      const donor = await attempt.run(frontier.takerOf(branch));
      for (const { input, record } of donor ? joinedCases(space, path, turn.event, donor, branch) : []) {
        const child = await attempt.run(input);
        const isHere = (event: TraceEvent): boolean => event.site === turn.event.site && event.record === record;
        if (child?.run.events.some((event) => isHere(event) && turn.signs.includes(event.sign))) return child;
      }
    }
    return undefined;
  }

  /** Brings a counter up to its limit, by repeating the records that have counted it up once. */
  private async byRepeating(start: Path, turn: Turn, { attempt, goal }: Step): Promise<Path | undefined> {
    const { space, frontier } = this.parts;
    const counting = countingBranches(space.model.sites[turn.event.site], turn);
    const branch = space.random.pick(counting.filter((one) => frontier.takerOf(one)));
    if (branch === undefined || !goal) return undefined;
    const path = start.takes(branch) ? start : await attempt.run(frontier.takerOf(branch));
    const turnBack: TurnBack = (child, departure, own) =>
      this.turn(child, departure, { attempt: own, depth: 1, locked: [] });
    return path && new Repeater(space, attempt, turnBack).repeat(path, branch, goal);
  }

  /** Changes the event's record at random, and writes to the operand again whenever that has changed it. */
  private async byShaking(start: Path, turn: Turn, step: Step): Promise<Path | undefined> {
    const { space, mutator } = this.parts;
    const place = placeOfRecord(turn.event.record);
    const file = place && space.model.files[place.file];
    if (!place || !file || !hasGrammar(file)) return undefined;
    for (let shakes = 0; shakes < MAX_SHAKES && !step.attempt.isSpent; shakes += 1) {
      const child = await step.attempt.run(mutator.mutateRecord(start.input, place.file, place.row));
      const event = child?.find(turn.event);
      if (isTurned(child, turn)) return child;
      const hasChanged = child && event && spellOperands(event) !== spellOperands(turn.event);
      const written = hasChanged ? await this.byWriting(child, { ...turn, event }, step) : undefined;
      if (written) return written;
    }
    return undefined;
  }
}
