// Whether some input meets a list of conditions. An input that it gives has been evaluated, and does meet them.
import { Random } from '../../search/random.js';
import { Facts } from '../terms/facts.js';
import { Input } from '../terms/input.js';
import { NoSuchInput } from '../terms/stop.js';
import type { Atom, Formula, Variable } from '../terms/term.js';
import { variablesIn } from '../terms/term.js';
import { scramble, searchNear } from './local-search.js';
import { type Products, SmtQuery } from './smt-query.js';
import { Z3Session } from './z3.js';

export type Answer = Input | 'impossible' | 'unknown';

/** A path may be taken though it is not known to be possible. Whether its outputs can differ must be known. */
const EFFORTS = {
  light: { steps: 30, work: 60_000, fixings: 1, exactWork: 0 },
  full: { steps: 60, work: 600_000, fixings: 8, exactWork: 100_000 },
} as const;
export type Effort = keyof typeof EFFORTS;

type Settled = ReadonlyMap<Variable, bigint> | 'impossible';

const maskOf = (conditions: readonly Formula[]): bigint => conditions.reduce((mask, one) => mask | one.mask, 0n);

/** The goal, and the conditions that share variables with it, directly or through others. */
function bearingOn(goal: Formula, conditions: readonly Formula[]): Formula[] {
  let chosen: Formula[] = [];
  for (let mask = goal.mask, count = -1; count < chosen.length; mask |= maskOf(chosen)) {
    count = chosen.length;
    chosen = conditions.filter((condition) => (condition.mask & mask) !== 0n);
  }
  return [...new Set([...chosen, goal])];
}

/** The variables that must have values for all products to be linear. `turn` picks the factor that stays free. */
function maskToFix(nonlinear: readonly Atom[], turn: number): bigint {
  const factors = nonlinear.flatMap((atom) => (atom.kind === 'product' ? atom.factors : []));
  const widestFirst = [...new Set(factors)].sort((a, b) => Number(b.hi - b.lo - (a.hi - a.lo)));
  let mask = nonlinear.reduce((all, atom) => (atom.kind === 'quotient' ? all | atom.by.mask : all), 0n);
  const candidates = widestFirst.filter((factor) => (factor.mask & mask) === 0n);
  const preferred = candidates[turn % 2 === 0 ? 0 : turn % candidates.length];
  for (const atom of nonlinear) {
    if (atom.kind !== 'product') continue;
    const loose = atom.factors.filter((factor) => (factor.mask & ~mask) !== 0n);
    const free = loose.find((factor) => (factor.mask & (preferred?.mask ?? 0n)) !== 0n) ?? loose[0];
    const at = free ? loose.indexOf(free) : -1;
    for (const [place, factor] of loose.entries()) if (place !== at) mask |= factor.mask;
  }
  return mask;
}

export class Solver {
  readonly z3 = new Z3Session();
  private readonly random: Random;
  private readonly settled = new Map<string, Settled>();
  private readonly unsettled = new Set<string>();

  constructor(
    seed: number,
    private readonly isLate: () => boolean,
  ) {
    this.random = new Random(seed, 'proof');
  }

  private async ask(query: SmtQuery, work: number, variables: readonly Variable[], near: Input): Promise<Answer> {
    const reply = this.isLate() ? undefined : await this.z3.check(String(query), work);
    if (reply?.answer !== 'sat') return reply?.answer === 'unsat' ? 'impossible' : 'unknown';
    return near.with(variables.map((one) => [one, reply.values.get(one.id) ?? near.value(one.term)]));
  }

  private async askZ3(conditions: readonly Formula[], near: Input, effort: Effort): Promise<Answer> {
    const { steps, work, fixings, exactWork } = EFFORTS[effort];
    const variables = variablesIn(maskOf(conditions));
    const isMet = (answer: Answer): boolean =>
      answer instanceof Input && conditions.every((condition) => answer.holds(condition));
    const facts = new Facts();
    for (const condition of conditions) facts.assume(condition);
    const query = (products: Products): SmtQuery => new SmtQuery(conditions, products);
    const bounded = query({ kind: 'bounded', within: facts.range });
    const rough = await this.ask(bounded, work, variables, near);
    if (rough === 'impossible' || isMet(rough)) return rough;
    if (bounded.nonlinear.length === 0) return 'unknown';
    const repaired = rough instanceof Input && searchNear(rough, conditions, this.random, steps);
    if (repaired) return repaired;
    const met = conditions.filter((condition) => near.holds(condition));
    for (let turn = 0; turn < fixings; turn++) {
      const mask = maskToFix(bounded.nonlinear, turn);
      const isRough = turn % 4 === (effort === 'light' ? 0 : 3) && rough instanceof Input;
      const input = isRough ? rough : scramble(near, variablesIn(mask), met, this.random);
      const answer = await this.ask(query({ kind: 'fixed', mask, input }), work / 4, variables, input);
      if (isMet(answer)) return answer;
    }
    const exact = exactWork > 0 ? await this.ask(query({ kind: 'exact' }), exactWork, variables, near) : 'unknown';
    return exact === 'impossible' || isMet(exact) ? exact : 'unknown';
  }

  private async settle(conditions: readonly Formula[], near: Input, effort: Effort): Promise<Settled | undefined> {
    try {
      const answer =
        searchNear(near, conditions, this.random, EFFORTS[effort].steps) ??
        (await this.askZ3(conditions, near, effort));
      if (!(answer instanceof Input)) return answer === 'impossible' ? answer : undefined;
      return new Map(variablesIn(maskOf(conditions)).map((one) => [one, answer.value(one.term)]));
    } catch (error) {
      if (error instanceof NoSuchInput) return 'impossible';
      throw error;
    }
  }

  private async solvePart(conditions: readonly Formula[], near: Input, effort: Effort): Promise<Answer> {
    const key = conditions
      .map(({ id }) => id)
      .sort()
      .join();
    const isHopeless = this.unsettled.has(`${effort} ${key}`);
    const settled = this.settled.get(key) ?? (isHopeless ? undefined : await this.settle(conditions, near, effort));
    if (settled) this.settled.set(key, settled);
    else this.unsettled.add(`${effort} ${key}`);
    if (!settled) return 'unknown';
    return settled === 'impossible' ? settled : near.with(settled);
  }

  /** Only the conditions that fail on `near` are looked into, the last first, each with those that bear on it. */
  async solve(conditions: readonly Formula[], near: Input, effort: Effort): Promise<Answer> {
    let input = near;
    let done = 0n;
    let isUnknown = false;
    for (const goal of conditions.toReversed()) {
      if ((goal.mask & done) !== 0n || input.holds(goal)) continue;
      const part = bearingOn(goal, conditions);
      done |= maskOf(part);
      const answer = await this.solvePart(part, input, effort);
      if (answer === 'impossible') return answer;
      if (answer === 'unknown') isUnknown = true;
      else input = answer;
    }
    return isUnknown ? 'unknown' : input;
  }
}
