import type { TraceEvent } from '../../contracts/feedback.js';
import type { Decimal } from '../../records/decimal.js';
import { absolute, powerOfTen, subtract } from '../../records/decimal.js';
import type { CaseSpace } from '../case-space.js';
import type { Dial } from '../dials.js';
import { dialsOf, withDialAt } from '../dials.js';
import type { Domain } from '../domain.js';
import { Draft } from '../draft.js';
import { estimate } from '../solve-linear.js';
import type { Attempt } from './attempt.js';
import type { Follow, Occurrence } from './path.js';
import { measure, type Path } from './path.js';
import type { Turn } from './turns.js';
import type { Edit } from './write-operand.js';

/** How many of a case's numbers are moved to see what follows them. */
const MAX_SWEPT = 160;
const MAX_PUSHED = 14;
const MAX_TIED = 5;
const STEPS_A_DIAL = 4;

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

/** A computed value that is to come to a goal, and the signs of its event that will do. */
interface Aim extends Occurrence {
  readonly goal: Decimal;
  readonly signs: readonly number[];
  readonly mend: Mend;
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

  async turn(path: Path, { event, signs }: Turn, attempt: Attempt, mend: Mend): Promise<Path | undefined> {
    const value = this.isComputed(event) ? measure(event) : undefined;
    if (!value) return undefined;
    if ((this.sweeps.get(event.site) ?? 0) <= Math.log2(attempt.earlier + 1) / 2) {
      const open = path.run.events.filter((one) => this.isOpen(one.site) && this.isComputed(one));
      await this.sweep(path, [...open, event], attempt.follow);
    }
    const site = this.space.model.sites[event.site];
    const limit = site?.kind === 'result' ? powerOfTen(site.integer_digits) : 0n;
    const goal = { value: value.value < 0n ? -limit : limit, scale: 0 };
    return this.push(path, { site: event.site, nth: event.nth, goal, signs, mend }, attempt);
  }

  /** Moves each number of a case a little, and notes which of these events change. */
  private async sweep(path: Path, events: readonly TraceEvent[], follow: Follow): Promise<void> {
    const { space } = this;
    const dials = space.random.sample(dialsOf(new Draft(space, path.input)), MAX_SWEPT);
    const moves = dials.flatMap((dial) => {
      const input = withDialAt(space, path.input, dial, dial.at + smallStep(dial));
      return input ? [{ dial, input }] : [];
    });
    const before = new Map(events.map((event) => [event.site, { nth: event.nth, value: measure(event) }]));
    for (const site of before.keys()) this.sweeps.set(site, (this.sweeps.get(site) ?? 0) + 1);
    const paths = await follow(moves.map(({ input }) => input));
    for (const [index, { dial }] of moves.entries()) {
      const unseen = new Set(before.keys());
      for (const event of paths[index]?.run.events ?? []) {
        unseen.delete(event.site);
        const earlier = before.get(event.site);
        const now = earlier?.nth === event.nth ? measure(event) : undefined;
        if (!now || !earlier?.value || subtract(now, earlier.value).value === 0n) continue;
        note(this.bySite, event.site, dial);
      }
      for (const site of unseen) note(this.tied, site, dial);
    }
  }

  /** Turns one dial after another towards the goal. Returns the first path on which the event has a wanted sign. */
  private async push(start: Path, aim: Aim, attempt: Attempt): Promise<Path | undefined> {
    const { space } = this;
    const among = (fields: ReadonlySet<Domain> | undefined): Dial[] =>
      fields ? dialsOf(new Draft(space, start.input), (domain) => fields.has(domain)) : [];
    const tied = attempt.earlier > 1 ? space.random.sample(among(this.tied.get(aim.site)), MAX_TIED) : [];
    const dials = [...among(this.bySite.get(aim.site)), ...tied];
    let path = start;
    for (const dial of space.random.sample(dials, MAX_PUSHED)) {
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
    for (let step = 0; step <= STEPS_A_DIAL && !attempt.isSpent && at !== best.at; step += 1) {
      const input = withDialAt(this.space, start.input, dial, at);
      const moved = await attempt.run(input);
      const { file, row, domain } = dial.cell;
      const edit = { file, row, offset: domain.slot.offset, bytes: dial.bytes(at) ?? Buffer.alloc(0) };
      const path = moved && !moved.find(aim) && attempt.earlier > 1 ? await aim.mend(start, moved, edit) : moved;
      if (path && aim.signs.includes(path.find(aim)?.sign ?? Number.NaN)) return path;
      const gap = gapOn(path);
      if (!path || !gap) {
        at = (at + best.at) / 2n;
        continue;
      }
      const wanted = estimate(
        { at: best.at, step: at - best.at, before: best.gap, after: gap },
        { value: 0n, scale: 0 },
      );
      if (wanted === undefined) break;
      if (isCloser(gap, best.gap)) best = { path, at, gap };
      at = this.beyond(wanted, best.at, dial, aim);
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
