// One run of both programs. It repeats the decisions that it is given, and from there on follows an input, or with none
// takes each condition to hold. So what a run does must follow from its decisions alone, never from that input.
import { Facts } from './facts.js';
import type { Input } from './input.js';
import { floorDiv } from './integers.js';
import { atMost, equal, not, passes } from './logic.js';
import { CannotMerge, NoSuchInput, Stop } from './stop.js';
import { mapValues, type ValueMap } from './tables.js';
import type { Bool, Formula, Int, Range } from './term.js';

const MOST_DECISIONS = 1500;
/** A value that must be concrete gets a path for each possibility, if there are no more than this. */
const MOST_VALUES = 40_000n;

export interface Decision {
  /** What holds on the path. */
  readonly condition: Formula;
  /** The statement or the instruction that asked. It has none if an input on which it fails is not valid. */
  readonly site?: object;
}

const NO_SITE = {};

export class Path {
  readonly facts = new Facts();
  readonly decisions: Decision[] = [];
  site: object = NO_SITE;
  /** While code runs for both sides of a condition, it may neither decide nor change anything. */
  isMerging = false;
  /** Counts the decisions that have no input behind them, such as the order of a hash table. */
  freeChoices = 0;
  hasOverflowed = false;

  constructor(
    private readonly prefix: readonly Formula[] = [],
    /** It is dropped if it turns out not to be valid. */
    public witness?: Input,
  ) {}

  private record(condition: Formula, site?: object): void {
    if (this.decisions.length >= MOST_DECISIONS) throw new Stop('too-long');
    const given = this.prefix[this.decisions.length];
    if (given && given !== condition) throw new Error('A path did not repeat its decisions');
    this.decisions.push({ condition, site });
    this.facts.assume(condition);
  }

  decide(given: Bool): boolean {
    const condition = this.facts.condition(given);
    if (typeof condition === 'boolean') return condition;
    if (this.isMerging) throw new CannotMerge();
    const earlier = this.prefix[this.decisions.length];
    const holds = earlier ? earlier === condition : (this.witness?.holds(condition) ?? true);
    this.record(holds ? condition : not(condition), this.site);
    return holds;
  }

  demand(given: Bool): void {
    const condition = this.facts.condition(given);
    if (condition === true) return;
    if (condition === false) throw new NoSuchInput();
    if (!this.witness?.holds(condition)) this.witness = undefined;
    this.record(condition);
  }
}

let current = new Path();

/** All that follows in this file is about the path that is being run. */
export function onPath<T>(path: Path, work: () => T): T {
  const outer = current;
  current = path;
  try {
    return work();
  } finally {
    current = outer;
  }
}

export function currentPath(): Path {
  return current;
}

/** Whether it holds. If it may or may not, another path takes the other side. */
export function decide(condition: Bool): boolean {
  return typeof condition === 'boolean' ? condition : current.decide(condition);
}

/** Only an input on which it holds is valid. */
export function demand(condition: Bool): void {
  current.demand(condition);
}

export function simplify(term: Int): Int {
  return current.facts.term(term);
}

export function simplifyCondition(condition: Bool): Bool {
  return current.facts.condition(condition);
}

export function rangeOf(term: Int): Range {
  return current.facts.range(term);
}

export function lookUp(term: Int, map: ValueMap): Int {
  return mapValues(simplify(term), map, current.facts.range);
}

/** `test` gives 1 for each value that passes, and else 0. */
export function isAmong(term: Int, test: (value: bigint) => bigint): Bool {
  return passes(simplify(term), test, current.facts.range);
}

/** The value of a term, with a path for each that it can have. */
export function concrete(given: Int): bigint {
  const term = simplify(given);
  if (typeof term === 'bigint') return term;
  for (const { atom } of term.parts) {
    if (atom.kind !== 'choice' || typeof simplifyCondition(atom.when) === 'boolean') continue;
    decide(atom.when);
    return concrete(term);
  }
  let { lo, hi } = rangeOf(term);
  if (hi - lo > MOST_VALUES) throw new Stop('too-many-values');
  while (hi - lo > 1n) {
    const middle = floorDiv(lo + hi, 2n);
    if (decide(atMost(term, middle))) hi = middle;
    else lo = middle + 1n;
  }
  return lo === hi || decide(equal(term, lo)) ? lo : hi;
}

export function small(term: Int): number {
  return Number(concrete(term));
}
