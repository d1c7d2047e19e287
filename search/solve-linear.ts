import type { Case } from '../contracts/case.js';
import type { TraceEvent } from '../contracts/feedback.js';
import type { Site } from '../contracts/program-model.js';
import { absolute, atScale, type Decimal, powerOfTen, subtract } from '../records/decimal.js';
import type { CaseSpace } from './case-space.js';
import type { Dial } from './dial.js';
import { dialsOf, withDialAt } from './dials.js';
import { Draft } from './draft.js';
import { changesToHalf } from './half-units.js';
import type { Occurrence } from './steering/path.js';
import { findEvent, measure } from './steering/path.js';

const MAX_DIALS = 32;
const ROUNDS = 3;
/** So many whole results are made for a field, from those that lie up to so many away. */
const WHOLES = 6;
const NEAR_WHOLES = 50;
const ZERO: Decimal = { value: 0n, scale: 0 };

/** Runs cases with a trace, and gives the events of each. */
export type Trace = (cases: readonly Case[]) => Promise<(readonly TraceEvent[])[]>;

/** A field that a measured value follows: it was `before`, and became `after` when the field grew by `step`. */
interface Lever {
  readonly dial: Dial;
  readonly at: bigint;
  readonly step: bigint;
  readonly before: Decimal;
  readonly after: Decimal;
}

interface Aim {
  readonly occurrence: Occurrence;
  readonly goal: Decimal;
  /** The case, with any other levers that have been pushed to their ends. */
  readonly base: Case;
  readonly lever: Lever;
}

/** Where a lever must be for its measure to reach a goal, if the one is linear in the other. */
export function estimate({ at, step, before, after }: Omit<Lever, 'dial'>, goal: Decimal): bigint | undefined {
  const [gap, change] = [subtract(goal, before), subtract(after, before)];
  const scale = Math.max(gap.scale, change.scale);
  const divisor = atScale(change, scale);
  if (divisor === 0n) return undefined;
  const doubled = (2n * atScale(gap, scale) * step) / divisor;
  return at + (doubled + (doubled < 0n ? -1n : 1n)) / 2n;
}

function goalsOf(site: Site | undefined): Decimal[] {
  if (site?.kind !== 'result') return [ZERO];
  const limit = powerOfTen(site.integer_digits + site.scale);
  return [limit, -limit, 0n].map((value) => ({ value, scale: site.scale }));
}

/**
 * Brings computed values to their boundaries. It moves each number and date a little to see which values follow it, and
 * then takes them for linear in that field: sums, balances, interest and hash totals nearly always are.
 */
export class LinearSolver {
  constructor(
    private readonly space: CaseSpace,
    private readonly input: Case,
    private readonly trace: Trace,
  ) {}

  private withValue(base: Case, dial: Dial, value: bigint): Case | undefined {
    return withDialAt(this.space, base, dial, value);
  }

  /** Returns cases to try beside those that it has run itself. */
  async solve(events: readonly TraceEvent[], occurrences: readonly Occurrence[]): Promise<Case[]> {
    const { random, model } = this.space;
    const moves = random.sample(dialsOf(new Draft(this.space, this.input)), MAX_DIALS).flatMap((dial) => {
      const { at } = dial;
      const size = random.chance(0.5) ? 1n : absolute(at) / 16n + 1n;
      const step = at + size <= dial.max ? size : -size;
      const moved = this.withValue(this.input, dial, at + step);
      return moved ? [{ dial, at, step, moved }] : [];
    });
    const traces = await this.trace(moves.map(({ moved }) => moved));

    const found: Case[] = [];
    let aims: Aim[] = [];
    for (const occurrence of occurrences) {
      const [before, site] = [measure(findEvent(events, occurrence)), model.sites[occurrence.site]];
      const levers = moves.flatMap((move, index): Lever[] => {
        const after = measure(findEvent(traces[index] ?? [], occurrence));
        return before && after && subtract(after, before).value !== 0n ? [{ ...move, before, after }] : [];
      });
      for (const goal of goalsOf(site)) aims.push(...this.aim(occurrence, goal, random.sample(levers, levers.length)));
      if (site?.kind !== 'result') continue;
      for (const lever of random.sample(levers, 3))
        found.push(...this.halves(lever, site.scale), ...(site.rounded ? [] : this.wholes(lever, site.scale)));
    }
    for (let round = 0; round < ROUNDS && aims.length > 0; round += 1) aims = await this.advance(aims, found);
    return found;
  }

  /** Uses the first lever that is long enough. Those before it are pushed as far as they go. */
  private aim(occurrence: Occurrence, goal: Decimal, levers: readonly Lever[]): Aim[] {
    let base = this.input;
    for (const lever of levers) {
      const [wanted, range] = [estimate(lever, goal), lever.dial];
      if (wanted === undefined) continue;
      if (wanted >= range.min && wanted <= range.max) return [{ occurrence, goal, base, lever }];
      if (this.space.random.chance(0.5))
        base = this.withValue(base, lever.dial, wanted > range.max ? range.max : range.min) ?? base;
    }
    const [last] = levers.slice(-1);
    return last && base !== this.input ? [{ occurrence, goal, base, lever: last }] : [];
  }

  /** One step of the secant method for each aim. An aim that has settled leaves the cases on either side of it. */
  private async advance(aims: readonly Aim[], found: Case[]): Promise<Aim[]> {
    const tries = aims.flatMap((aim) => {
      const [wanted, range] = [estimate(aim.lever, aim.goal), aim.lever.dial];
      if (wanted === undefined) return [];
      const at = wanted < range.min || wanted > range.max ? (wanted < range.min ? range.min : range.max) : wanted;
      const input = this.withValue(aim.base, aim.lever.dial, at);
      return input ? [{ aim, at, input }] : [];
    });
    const traces = await this.trace(tries.map(({ input }) => input));
    return tries.flatMap(({ aim, at }, index) => {
      const { lever, base, goal } = aim;
      const reached = measure(findEvent(traces[index] ?? [], aim.occurrence));
      if (!reached) return [];
      // Once other levers have moved, only the slope of the first measurement still holds.
      const slopeOnly = base !== this.input && lever.before !== reached && at !== lever.at;
      const next: Lever =
        slopeOnly || at === lever.at
          ? { ...lever, at, before: reached, after: subtract(reached, subtract(lever.before, lever.after)) }
          : { ...lever, at, step: lever.at - at, before: reached, after: lever.before };
      if (estimate(next, goal) !== at) return [{ ...aim, lever: next }];
      found.push(...[1n, -1n].flatMap((step) => this.withValue(base, lever.dial, at + step) ?? []));
      return [];
    });
  }

  /** Cases in which a result that is cut has nothing to lose. In floating point it may be just below, and lose a unit. */
  private wholes({ dial, at, step, before, after }: Lever, scale: number): Case[] {
    const { first = 0n, period = 1n } = changesToHalf(before, after, step, scale, true) ?? {};
    if (period === 1n) return [];
    const near = Array.from({ length: WHOLES }, () => BigInt(this.space.random.between(-NEAR_WHOLES, NEAR_WHOLES)));
    return near.flatMap((count) => this.withValue(this.input, dial, at + first + count * period) ?? []);
  }

  /** Cases in which a result falls on a half, next to an odd and an even digit, and on both sides of zero. */
  private halves({ dial, at, step, before, after }: Lever, scale: number): Case[] {
    const changes = changesToHalf(before, after, step, scale);
    if (!changes) return [];
    const { first, period } = changes;
    const nearest = at + first;
    const least = ((nearest % period) + period) % period;
    return [
      nearest,
      nearest - period,
      nearest + period,
      least,
      least + period,
      least - period,
      least - 2n * period,
    ].flatMap((value) => this.withValue(this.input, dial, value) ?? []);
  }
}
