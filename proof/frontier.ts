import type { Shape } from './symbolic-case.js';
import type { Input } from './terms/input.js';
import { not } from './terms/logic.js';
import type { Decision } from './terms/path.js';
import type { Formula } from './terms/term.js';

/** A path that is yet to be run: one that was, up to the decision at `turn`, and then the other side of that. */
export interface Branching {
  readonly shape: Shape;
  readonly decisions: readonly Decision[];
  /** -1 for the first path of a shape. */
  readonly turn: number;
  readonly near: Input;
}

export function prefixOf({ decisions, turn }: Branching): Formula[] {
  return decisions.slice(0, turn + 1).map(({ condition }, at) => (at === turn ? not(condition) : condition));
}

/** Those that turn at a statement where few have turned come first, so that no corner takes the whole budget. */
export class Frontier {
  private readonly ranks: Branching[][] = [];
  private readonly turns = new Map<object | undefined, number>();

  add(branching: Branching): void {
    const site = branching.decisions[branching.turn]?.site;
    const count = (this.turns.get(site) ?? 0) + 1;
    this.turns.set(site, count);
    const rank = site ? 32 - Math.clz32(count) : 0;
    const waiting = this.ranks[rank] ?? [];
    this.ranks[rank] = waiting;
    waiting.push(branching);
  }

  get size(): number {
    return this.ranks.reduce((count, { length }) => count + length, 0);
  }

  take(): Branching | undefined {
    return this.ranks.find((waiting) => waiting && waiting.length > 0)?.shift();
  }
}
