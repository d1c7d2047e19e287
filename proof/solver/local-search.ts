// Most conditions are met by changing one or two fields of an input that is near. That takes microseconds, and Z3 ms.
import type { Random } from '../../search/random.js';
import type { Input } from '../terms/input.js';
import { ceilDiv, clamp, floorDiv, floorMod } from '../terms/integers.js';
import { not } from '../terms/logic.js';
import type { Atom, AtomOf, Formula, Int, Range, Variable } from '../terms/term.js';

/** Which way a term may miss its target: 1 above it, -1 below, 0 neither. */
type Leeway = -1 | 0 | 1;

/** Of any size, small ones as often as large. */
export function randomWithin({ lo, hi }: Range, random: Random): bigint {
  const width = hi - lo + 1n;
  const most = String(width).length;
  const digits = random.chance(0.6) ? most + 1 : random.between(1, most);
  return lo + (BigInt(random.text('0123456789', digits)) % width);
}

class Repair {
  readonly changes = new Map<Variable, bigint>();

  constructor(
    private readonly input: Input,
    private readonly random: Random,
  ) {}

  private moveTable({ index, start, values }: AtomOf<'table'>, target: bigint, leeway: Leeway): void {
    const suits = (value: bigint): boolean => value === target || (value > target ? leeway > 0 : leeway < 0);
    const place = this.random.pick([...values.keys()].filter((at) => suits(values[at] ?? 0n)));
    if (place !== undefined) this.move(index, start + BigInt(place), 0);
  }

  private moveAtom(atom: Atom, wanted: bigint, leeway: Leeway): void {
    const { input, random } = this;
    const target = clamp(wanted, atom.lo, atom.hi);
    if (atom.kind === 'variable') this.changes.set(atom, target);
    else if (atom.kind === 'table') this.moveTable(atom, target, leeway);
    else if (atom.kind === 'mod') {
      const step = random.chance(0.7) ? 0n : BigInt(random.between(-2, 2)) * atom.by;
      this.move(atom.of, input.value(atom.of) - input.value(atom.term) + target + step, 0);
    } else if (atom.kind === 'div' || atom.kind === 'quotient') {
      const by = input.value(atom.by);
      if (atom.kind === 'quotient' && (by < 1n || random.chance(0.3)))
        this.move(atom.by, randomWithin(atom.by, random), 0);
      else this.move(atom.of, target * by + floorMod(input.value(atom.of), by), leeway);
    } else if (atom.kind === 'choice') {
      const holds = input.holds(atom.when);
      const side = holds ? atom.yes : atom.no;
      if (typeof side === 'bigint' || random.chance(0.3)) this.satisfy(holds ? not(atom.when) : atom.when);
      else this.move(side, target, leeway);
    } else if (atom.kind === 'product') {
      const at = random.below(atom.factors.length);
      const zero = atom.factors.find((factor) => input.value(factor) === 0n);
      const others = atom.factors.reduce((all, one, place) => (place === at ? all : all * input.value(one)), 1n);
      if (zero) this.move(zero, randomWithin(zero, random), 0);
      else this.moveFactor(atom.factors[at] ?? 0n, others, target, leeway);
    }
  }

  private moveFactor(term: Int, times: bigint, target: bigint, leeway: Leeway): void {
    const own = (times < 0n ? -leeway : leeway) as Leeway;
    this.move(term, own > 0 ? ceilDiv(target, times) : floorDiv(target, times), own);
  }

  private move(term: Int, target: bigint, leeway: Leeway): void {
    const part = typeof term === 'bigint' ? undefined : this.random.pick(term.parts);
    if (!part) return;
    const { factor, atom } = part;
    const share = target - this.input.value(term) + factor * this.input.value(atom.term);
    const own = (factor < 0n ? -leeway : leeway) as Leeway;
    this.moveAtom(atom, own > 0 ? ceilDiv(share, factor) : floorDiv(share, factor), own);
  }

  /** Takes one step towards an input on which a condition holds. */
  satisfy(condition: Formula): void {
    const { input, random } = this;
    const test = condition.kind === 'not' ? condition.of : condition;
    const holds = test === condition;
    if (test.kind === 'and') {
      const part = random.pick(test.parts);
      if (holds) for (const one of test.parts.filter((own) => !input.holds(own))) this.satisfy(one);
      else if (part) this.satisfy(not(part));
    } else if (test.kind === 'at-least') {
      const room = holds ? { lo: test.bound, hi: test.base.hi } : { lo: test.base.lo, hi: test.bound - 1n };
      const edge = holds ? room.lo : room.hi;
      this.move(test.base, random.chance(0.6) ? edge : randomWithin(room, random), holds ? 1 : -1);
    } else if (test.kind === 'equal' && holds) this.move(test.base, test.bound, 0);
    else if (test.kind === 'equal') {
      const target = randomWithin(test.base, random);
      this.move(test.base, target, target > test.bound ? 1 : -1);
    }
  }
}

/** An input near `start` on which all the conditions hold, if one is found in so many steps. */
export function searchNear(
  start: Input,
  conditions: readonly Formula[],
  random: Random,
  steps: number,
): Input | undefined {
  let input = start;
  for (let step = 0; step <= steps; step++) {
    const now = input;
    const failing = random.pick(conditions.filter((condition) => !now.holds(condition)));
    if (!failing) return input;
    const repair = new Repair(input, random);
    repair.satisfy(failing);
    input = input.with(repair.changes);
  }
  return undefined;
}

/** The same input with other values for these variables, wherever the conditions still hold. */
export function scramble(
  start: Input,
  variables: readonly Variable[],
  conditions: readonly Formula[],
  random: Random,
): Input {
  let input = start;
  for (const one of variables) {
    const own = conditions.filter(({ mask }) => (mask & one.mask) !== 0n);
    for (let tries = 0; tries < 4; tries++) {
      const other = input.with([[one, randomWithin(one, random)]]);
      if (!own.every((condition) => other.holds(condition))) continue;
      input = other;
      break;
    }
  }
  return input;
}
