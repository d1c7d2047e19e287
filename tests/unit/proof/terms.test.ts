import { beforeEach, expect, test } from 'vitest';
import { Solver } from '../../../proof/solver/solver.js';
import { add, div, mod, multiply, subtract } from '../../../proof/terms/arithmetic.js';
import { Facts } from '../../../proof/terms/facts.js';
import { Input } from '../../../proof/terms/input.js';
import { floorDiv, floorMod } from '../../../proof/terms/integers.js';
import { and, atLeast, choose, equal, not, or } from '../../../proof/terms/logic.js';
import { mapValues } from '../../../proof/terms/tables.js';
import type { Bool, Int, Variable } from '../../../proof/terms/term.js';
import { forgetTerms, scale, soleAtom, variable } from '../../../proof/terms/term.js';
import { digitsOf, fromDigits } from '../../../proof/values/cells.js';
import { Random } from '../../../search/random.js';

/** A term, and the same worked out plainly. */
type Made<Term, Value> = { term: Term; at: (values: readonly bigint[]) => Value };

const RANGES = [
  { lo: -30n, hi: 130n },
  { lo: 0n, hi: 9n },
  { lo: 3n, hi: 12n },
];
const CONSTANTS: [bigint, ...bigint[]] = [2n, 3n, 4n, 5n, 10n, 16n, 20n, 100n];

beforeEach(forgetTerms);

const variables = (): Int[] => RANGES.map((range, at) => variable(`v${at}`, range, range.lo, at > 0));
const inputOf = (values: readonly bigint[]) =>
  new Input(new Map(variables().map((one, at) => [soleAtom(one) as Variable, values[at] ?? 0n])));
const draw = (random: Random) => RANGES.map(({ lo, hi }) => BigInt(random.between(Number(lo), Number(hi))));

function someTerm(random: Random, depth: number): Made<Int, bigint> {
  const which = random.below(3);
  const c = random.pick(CONSTANTS);
  if (depth === 0 && random.chance(0.25)) return { term: c - 4n, at: () => c - 4n };
  if (depth === 0) return { term: variables()[which] ?? 0n, at: (values) => values[which] ?? 0n };
  const a = someTerm(random, depth - 1);
  const b = someTerm(random, random.below(depth));
  const scrambled = (value: bigint): bigint => (value < 4n ? value + c : (value * 7n) % 11n);
  const makers: (() => Made<Int, bigint>)[] = [
    () => ({ term: add(scale(a.term, c), b.term), at: (v) => a.at(v) * c + b.at(v) }),
    () => ({ term: subtract(a.term, b.term), at: (v) => a.at(v) - b.at(v) }),
    () => ({ term: multiply(a.term, b.term), at: (v) => a.at(v) * b.at(v) }),
    () => ({ term: div(a.term, c), at: (v) => floorDiv(a.at(v), c) }),
    () => ({ term: mod(a.term, c), at: (v) => floorMod(a.at(v), c) }),
    () => ({
      term: fromDigits(digitsOf(a.term, which + 1, c), c),
      at: (v) => floorMod(a.at(v), c ** BigInt(which + 1)),
    }),
    () => ({ term: mapValues(mod(a.term, 10n), scrambled), at: (v) => scrambled(floorMod(a.at(v), 10n)) }),
    () => {
      const when = someCondition(random, depth - 1);
      return { term: choose(when.term, a.term, b.term), at: (v) => (when.at(v) ? a.at(v) : b.at(v)) };
    },
  ];
  return random.pick(makers)?.() ?? a;
}

function someCondition(random: Random, depth: number): Made<Bool, boolean> {
  if (random.chance(0.35)) {
    const a = someCondition(random, depth);
    const b = someCondition(random, Math.max(0, depth - 1));
    if (random.chance(0.5)) return { term: and(a.term, not(b.term)), at: (v) => a.at(v) && !b.at(v) };
    return { term: or(a.term, b.term), at: (v) => a.at(v) || b.at(v) };
  }
  const a = someTerm(random, depth);
  const b = someTerm(random, 0);
  if (random.chance(0.4)) return { term: equal(a.term, b.term), at: (v) => a.at(v) === b.at(v) };
  return { term: atLeast(a.term, b.term), at: (v) => a.at(v) >= b.at(v) };
}

test('a term keeps its value and its range, in normal form and under the facts of a path', () => {
  const random = new Random(1, 'terms');
  for (let round = 0; round < 2500; round++) {
    const { term, at } = someTerm(random, random.between(1, 4));
    const asked = someCondition(random, random.below(3));
    const witness = draw(random);
    const taken = Array.from({ length: random.below(5) }, () => someCondition(random, random.below(3)));
    const facts = new Facts();
    for (const one of taken) facts.assume(one.at(witness) ? one.term : not(one.term));
    const others = Array.from({ length: 6 }, () => draw(random));
    for (const values of [
      witness,
      ...others.filter((other) => taken.every((one) => one.at(other) === one.at(witness))),
    ]) {
      const input = inputOf(values);
      const { lo, hi } = facts.range(term);
      const value = at(values);
      const seen = [
        input.value(term),
        input.value(facts.term(term)),
        lo <= value && value <= hi,
        input.holds(facts.condition(asked.term)),
      ];
      if (String(seen) !== String([value, value, true, asked.at(values)]))
        expect.fail(`round ${round}: ${seen}, not ${value}`);
    }
  }
});

test('the digits of a sum add up to that very sum', () => {
  const [a = 0n, b = 0n] = variables();
  const total = add(scale(add(a, 30n), 150n), multiply(a, b));
  const number = add(total, 300n);
  expect(fromDigits(digitsOf(number, 7))).toBe(number);
});

test('the solver says impossible only where no input meets the conditions, and its inputs meet them', async () => {
  const random = new Random(2, 'solver');
  const solver = new Solver(1, () => false);
  const all: bigint[][] = [];
  for (let a = -30n; a <= 130n; a++) for (let b = 0n; b <= 9n; b++) for (let c = 3n; c <= 12n; c++) all.push([a, b, c]);
  const answers = { impossible: 0, possible: 0, unknown: 0 };
  while (answers.impossible + answers.possible + answers.unknown < 120) {
    const made = Array.from({ length: 4 }, () => someCondition(random, 2));
    const conditions = made.map(({ term }) => term);
    if (!conditions.every((one) => typeof one !== 'boolean')) continue;
    const answer = await solver.solve(conditions, new Input(), 'full');
    const meets = (values: readonly bigint[]): boolean => made.every(({ at }) => at(values));
    if (answer instanceof Input) expect(meets(variables().map((one) => answer.value(one)))).toBe(true);
    if (answer === 'impossible') expect(all.find(meets)).toBeUndefined();
    answers[answer instanceof Input ? 'possible' : answer] += 1;
  }
  solver.z3.close();
  expect(Math.min(answers.impossible, answers.possible)).toBeGreaterThan(20);
  expect(answers.unknown).toBeLessThan(4);
});
