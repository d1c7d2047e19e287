import { placeOfRecord, type TraceEvent } from '../../contracts/feedback.js';
import type { Decimal } from '../../records/decimal.js';
import { absolute, powerOfTen, subtract } from '../../records/decimal.js';
import type { CaseSpace } from '../case-space.js';
import type { Dial } from '../dial.js';
import { dialsOf, withDialAt } from '../dials.js';
import type { Domain } from '../domain.js';
import { type Cell, Draft } from '../draft.js';
import { estimate } from '../solve-linear.js';
import type { Attempt } from './attempt.js';
import type { Follow, Occurrence } from './path.js';
import { measure, type Path } from './path.js';
import type { Turn } from './turns.js';
import type { Edit } from './write-operand.js';

/** How many of a case's numbers are moved to see what follows them. */
const MAX_SWEPT = 160;
const MAX_REVERSED = 24;
const MAX_PUSHED = 14;
const MAX_TIED = 5;
const STEPS_A_DIAL = 4;
/** These further steps may go to finding how far a dial can be turned before the run leaves its path. */
const HALVINGS = 6;

function smallStep({ at, max }: Dial): bigint {
  const size = absolute(at) / 16n + 1n;
  return at + size <= max ? size : -size;
}

function note(fields: Map<number, Set<Domain>>, site: number, { cell }: Dial): void {
  fields.set(site, (fields.get(site) ?? new Set<Domain>()).add(cell.domain));
}

function isCloser(gap: Decimal, than: Decimal): boolean {
  return subtract({ ...gap, value: absolute(gap.value) }, { ...than, value: absolute(than.value) }).value < 0n;
}

/** Whether a dial that is turned from one place to another comes to a limit on the way. */
function isPast(to: bigint, limit: bigint, from: bigint): boolean {
  return limit > from ? to >= limit : to <= limit;
}

/** A computed value that is to come to a goal, and the signs of its event that will do. */
interface Aim extends Occurrence, Leeway {
  readonly goal: Decimal;
  readonly signs: readonly number[];
}

interface Leeway {
  readonly mend: Mend;
  /** Whether a field may be changed. One that was set for the sake of a later test may not. */
  readonly isFree: (cell: Cell) => boolean;
}

/** Brings a child back to an event of its parent, and leaves the edit that made it. */
export type Mend = (parent: Path, child: Path, edit: Edit) => Promise<Path | undefined>;

/** Learns which numbers of the input each computed value follows, and turns them until the value crosses a boundary. */
export class Levers {
  private readonly bySite = new Map<number, Set<Domain>>();
  /** The numbers that keep a run from a site if they alone are moved, as a part of a checked total does. */
  private readonly tied = new Map<number, Set<Domain>>();
  private readonly sweeps = new Map<number, number>();

  constructor(
    private readonly space: CaseSpace,
    /** Whether no case has taken some branch of the decision that a site is in. */
    private readonly isOpen: (site: number) => boolean,
  ) {}

  private isComputed(event: TraceEvent): boolean {
    const site = this.space.model.sites[event.site];
    return site?.kind === 'result' || (site?.sources?.some((source) => source?.is_computed) ?? false);
  }

  async turn(path: Path, { event, signs }: Turn, attempt: Attempt, leeway: Leeway): Promise<Path | undefined> {
    const value = this.isComputed(event) ? measure(event) : undefined;
    if (!value) return undefined;
    if ((this.sweeps.get(event.site) ?? 0) <= Math.log2(attempt.earlier + 1) / 2) {
      const open = path.run.events.filter((one) => this.isOpen(one.site) && this.isComputed(one));
      await this.sweep(path, [...open, event], attempt.follow);
    }
    const site = this.space.model.sites[event.site];
    const limit = site?.kind === 'result' ? powerOfTen(site.integer_digits) : 0n;
    const goal = { value: value.value < 0n ? -limit : limit, scale: 0 };
    return this.push(path, { site: event.site, nth: event.nth, goal, signs, ...leeway }, attempt);
  }

  /** Moves each number of a case a little, and notes which of these events change. */
  private async sweep(path: Path, events: readonly TraceEvent[], follow: Follow): Promise<void> {
    const dials = this.space.random.sample(dialsOf(new Draft(this.space, path.input)), MAX_SWEPT);
    const before = new Map(events.map((event) => [event.site, event]));
    for (const site of before.keys()) this.sweeps.set(site, (this.sweeps.get(site) ?? 0) + 1);
    const move = async (some: readonly Dial[], direction: bigint): Promise<Dial[]> => {
      const moves = some.flatMap((dial) => {
        const input = withDialAt(this.space, path.input, dial, dial.at + direction * smallStep(dial));
        return input ? [{ dial, input }] : [];
      });
      const paths = await follow(moves.map(({ input }) => input));
      return moves.flatMap(({ dial }, index) => (this.noteMove(dial, before, paths[index]) ? [] : [dial]));
    };
    // Steering leaves many a value at the very end of what an edit allows.
    await move((await move(dials, 1n)).slice(0, MAX_REVERSED), -1n);
  }

  /** Returns whether the run has still come to all the sites. */
  private noteMove(dial: Dial, before: ReadonlyMap<number, TraceEvent>, moved: Path | undefined): boolean {
    const unseen = new Set(before.keys());
    for (const event of moved?.run.events ?? []) {
      unseen.delete(event.site);
      const earlier = before.get(event.site);
      if (earlier?.nth !== event.nth) continue;
      const was = measure(earlier);
      const now = measure(event);
      if (was && now && subtract(now, was).value !== 0n) note(this.bySite, event.site, dial);
    }
    for (const site of unseen) note(this.tied, site, dial);
    return unseen.size === 0;
  }

  /** Turns one dial after another towards the goal. Returns the first path on which the event has a wanted sign. */
  private async push(start: Path, aim: Aim, attempt: Attempt): Promise<Path | undefined> {
    const { space } = this;
    const among = (fields: ReadonlySet<Domain> | undefined): Dial[] =>
      fields ? dialsOf(new Draft(space, start.input), (domain) => fields.has(domain)) : [];
    const tied = attempt.earlier > 1 ? space.random.sample(among(this.tied.get(aim.site)), MAX_TIED) : [];
    const dials = [...among(this.bySite.get(aim.site)), ...tied].filter(({ cell }) => aim.isFree(cell));
    let path = start;
    // Every line of delimited text is one field, and has many numbers. Those of the current line are the likeliest.
    const current = placeOfRecord(start.find(aim)?.record ?? -1);
    const isNear = ({ cell }: Dial): boolean => !cell.domain.slot.grammar || cell.row === current?.row;
    const shuffled = space.random.sample(dials, dials.length);
    for (const dial of [...shuffled.filter(isNear), ...shuffled.filter((one) => !isNear(one))].slice(0, MAX_PUSHED)) {
      path = await this.turnDial(path, dial, aim, attempt);
      if (aim.signs.includes(path.find(aim)?.sign ?? Number.NaN)) return path;
    }
    return undefined;
  }

  /** The secant method, with a shorter step wherever the run leaves its path. Returns the path that came nearest. */
  private async turnDial(start: Path, dial: Dial, aim: Aim, attempt: Attempt): Promise<Path> {
    const gapOn = (path: Path | undefined): Decimal | undefined => {
      const value = measure(path?.find(aim));
      return value && subtract(value, aim.goal);
    };
    const first = gapOn(start);
    if (!first) return start;
    let best = { path: start, at: dial.at, gap: first };
    let at = dial.at + smallStep(dial);
    let tooFar: bigint | undefined;
    for (
      let step = 0;
      step <= STEPS_A_DIAL + (tooFar === undefined ? 0 : HALVINGS) && !attempt.isSpent && at !== best.at;
      step += 1
    ) {
      const input = withDialAt(this.space, start.input, dial, at);
      const moved = await attempt.run(input);
      const { file, row, domain } = dial.cell;
      const edit = { file, row, offset: domain.slot.offset, bytes: dial.bytes(at) ?? Buffer.alloc(0) };
      const path = moved && !moved.find(aim) && attempt.earlier > 1 ? await aim.mend(start, moved, edit) : moved;
      if (path && aim.signs.includes(path.find(aim)?.sign ?? Number.NaN)) return path;
      const gap = gapOn(path);
      if (!path || !gap) {
        tooFar = at;
        at = step === 0 ? 2n * best.at - at : (at + best.at) / 2n;
        continue;
      }
      const wanted = estimate(
        { at: best.at, step: at - best.at, before: best.gap, after: gap },
        { value: 0n, scale: 0 },
      );
      if (wanted === undefined) break;
      if (isCloser(gap, best.gap)) best = { path, at, gap };
      at = this.beyond(wanted, best.at, dial, aim);
      if (tooFar !== undefined && isPast(at, tooFar, best.at)) at = best.at + (tooFar - best.at) / 2n;
    }
    return best.path;
  }

  /** Where the value need only pass the goal, the dial goes a little further than it is estimated to need. */
  private beyond(wanted: bigint, from: bigint, { min, max }: Dial, { signs }: Aim): bigint {
    const direction = wanted === from ? this.space.random.pick([1n, -1n]) : wanted - from;
    const needsEquality = signs.every((sign) => sign === 0) && wanted !== from;
    const at = needsEquality ? wanted : wanted + direction / 8n + (direction < 0n ? -1n : 1n);
    if (at < min) return min;
    return at > max ? max : at;
  }
}
