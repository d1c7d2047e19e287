// Conditions in a normal form, so that the two programs spell the same test alike however they write it.
import { fixedQuotient, multiply, subtract } from './arithmetic.js';
import { Input } from './input.js';
import { abs, ceilDiv, floorDiv } from './integers.js';
import { LARGEST_TABLE, mapValues } from './tables.js';
import type { AtomOf, Bool, Formula, FormulaShape, Int, Ranges, Sum } from './term.js';
import {
  atomTerm,
  keyOf,
  linear,
  nodeOver,
  once,
  ownRange,
  primitive,
  remembered,
  scale,
  soleAtom,
  variablesIn,
} from './term.js';

function formulaOf(key: string, shape: FormulaShape, children: readonly (Sum | Formula)[]): Formula {
  return once(key, () => ({ ...shape, ...nodeOver(children) }));
}

function relation(kind: 'at-least' | 'equal', base: Sum, bound: bigint): Formula {
  return formulaOf(`${kind} ${base.id} ${bound}`, { kind, base, bound }, [base]);
}

export function not(condition: Formula): Formula;
export function not(condition: Bool): Bool;
export function not(condition: Bool): Bool {
  if (typeof condition === 'boolean') return !condition;
  if (condition.kind === 'not') return condition.of;
  condition.negation ??= { kind: 'not', of: condition, ...nodeOver([condition]) };
  return condition.negation;
}

/** What some conditions say of one base. */
interface Bounds {
  lo?: bigint;
  hi?: bigint;
  readonly holes: Set<bigint>;
}

function conditionsOf(base: Sum, { lo, hi, holes }: Bounds): Formula[] | undefined {
  if (lo !== undefined && hi !== undefined && lo >= hi)
    return lo > hi || holes.has(lo) ? undefined : [relation('equal', base, lo)];
  const inside = [...holes].filter((hole) => hole >= (lo ?? hole) && hole <= (hi ?? hole));
  return [
    ...(lo === undefined ? [] : [relation('at-least', base, lo)]),
    ...(hi === undefined ? [] : [not(relation('at-least', base, hi + 1n))]),
    ...inside.map((hole) => not(relation('equal', base, hole))),
  ];
}

/** The same conditions with only the strongest bounds of each base. Undefined if they contradict each other. */
function tightened(conditions: readonly Formula[]): Formula[] | undefined {
  const kept = new Set<Formula>();
  const byBase = new Map<Sum, Bounds>();
  for (const condition of conditions) {
    const test = condition.kind === 'not' ? condition.of : condition;
    if (test.kind !== 'at-least' && test.kind !== 'equal') {
      kept.add(condition);
      continue;
    }
    const bounds = byBase.get(test.base) ?? { holes: new Set() };
    byBase.set(test.base, bounds);
    const holds = test === condition;
    const isEquality = test.kind === 'equal';
    const top = isEquality ? test.bound : test.bound - 1n;
    if (holds && test.bound >= (bounds.lo ?? test.bound)) bounds.lo = test.bound;
    if (holds === isEquality && top <= (bounds.hi ?? top)) bounds.hi = top;
    if (!holds && isEquality) bounds.holes.add(test.bound);
  }
  for (const [base, bounds] of byBase) {
    const own = conditionsOf(base, bounds);
    if (!own) return undefined;
    for (const condition of own) kept.add(condition);
  }
  return [...kept].sort((a, b) => a.id - b.id);
}

export function all(conditions: readonly Bool[]): Bool {
  const flat: Formula[] = [];
  for (const condition of conditions) {
    if (condition === false) return false;
    if (condition !== true) flat.push(...(condition.kind === 'and' ? condition.parts : [condition]));
  }
  if (flat.length < 2) return flat[0] ?? true;
  return once(`all ${flat.map(({ id }) => id).join()}`, () => {
    const parts = tightened(flat);
    if (!parts || parts.length < 2) return parts?.[0] ?? false;
    return formulaOf(`and ${parts.map(({ id }) => id).join()}`, { kind: 'and', parts }, parts);
  });
}

export function any(conditions: readonly Bool[]): Bool {
  return not(all(conditions.map((condition) => not(condition))));
}

export const and = (...conditions: Bool[]): Bool => all(conditions);
export const or = (...conditions: Bool[]): Bool => any(conditions);

export function either(when: Bool, yes: Bool, no: Bool): Bool {
  if (yes === no) return yes;
  if (typeof yes === 'boolean') return yes ? or(when, no) : and(not(when), no);
  if (typeof no === 'boolean') return no ? or(not(when), yes) : and(when, yes);
  return or(and(when, yes), and(not(when), no));
}

/** A test of a table as one of its index, if the entries that pass lie together, or those that fail do. */
function testOfIndex({ index, start, values }: AtomOf<'table'>, passes: (value: bigint) => boolean): Bool | undefined {
  for (const wanted of [true, false]) {
    const results = values.map((value) => passes(value) === wanted);
    const first = results.indexOf(true);
    const last = results.lastIndexOf(true);
    if (first < 0) return !wanted;
    if (results.slice(first, last).includes(false)) continue;
    const lo = first === 0 ? index.lo : start + BigInt(first);
    const hi = last === values.length - 1 ? index.hi : start + BigInt(last);
    return wanted ? between(index, lo, hi) : not(between(index, lo, hi));
  }
  return undefined;
}

function hasConstantSide({ yes, no }: AtomOf<'choice'>): boolean {
  return typeof yes === 'bigint' || typeof no === 'bigint';
}

function baseAtLeast(base: Sum, bound: bigint): Bool {
  const atom = soleAtom(base);
  if (atom?.kind === 'div') return atLeast(atom.of, bound * atom.by);
  if (atom?.kind === 'quotient') return atLeast(atom.of, multiply(bound, atom.by));
  if (atom?.kind === 'choice' && hasConstantSide(atom))
    return either(atom.when, atLeast(atom.yes, bound), atLeast(atom.no, bound));
  if (atom?.kind === 'table') return testOfIndex(atom, (value) => value >= bound) ?? relation('at-least', base, bound);
  // Where the other parts together are less than one step of the largest, that one decides.
  const largest = base.parts.reduce((a, b) => (abs(b.factor) > abs(a.factor) ? b : a));
  const others = base.parts.filter((part) => part !== largest);
  const carry = atom ? undefined : fixedQuotient(linear(others, -bound), abs(largest.factor), ownRange);
  if (carry === undefined) return relation('at-least', base, bound);
  return atLeast(scale(largest.atom.term, largest.factor < 0n ? -1n : 1n), -carry);
}

export function atLeast(a: Int, b: Int): Bool {
  if (typeof b !== 'bigint') return atLeast(subtract(a, b), 0n);
  if (typeof a === 'bigint') return a >= b;
  if (a.lo >= b || a.hi < b) return a.lo >= b;
  return remembered(a, 'at-least', b, () => {
    const { base, factor } = primitive(a);
    const gap = b - a.constant;
    return factor > 0n ? baseAtLeast(base, ceilDiv(gap, factor)) : not(baseAtLeast(base, floorDiv(gap, factor) + 1n));
  });
}

export const less = (a: Int, b: Int): Bool => not(atLeast(a, b));
export const atMost = (a: Int, b: Int): Bool => (typeof b === 'bigint' ? less(a, b + 1n) : atLeast(b, a));
export const greater = (a: Int, b: Int): Bool => not(atMost(a, b));

export function between(term: Int, lo: bigint, hi: bigint): Bool {
  return lo === hi ? equal(term, lo) : and(atLeast(term, lo), atMost(term, hi));
}

function baseEquals(base: Sum, value: bigint): Bool {
  const atom = soleAtom(base);
  if (atom?.kind === 'div' || atom?.kind === 'quotient') return and(atLeast(base, value), atMost(base, value));
  if (atom?.kind === 'choice' && hasConstantSide(atom))
    return either(atom.when, equal(atom.yes, value), equal(atom.no, value));
  const ofIndex = atom?.kind === 'table' ? testOfIndex(atom, (entry) => entry === value) : undefined;
  return ofIndex ?? relation('equal', base, value);
}

export function equal(a: Int, b: Int): Bool {
  if (a === b) return true;
  if (typeof b !== 'bigint') return typeof a === 'bigint' ? equal(b, a) : equal(subtract(a, b), 0n);
  if (typeof a === 'bigint' || a.lo > b || a.hi < b) return false;
  return remembered(a, 'equal', b, () => {
    const { base, factor } = primitive(a);
    const gap = b - a.constant;
    return gap % factor === 0n && baseEquals(base, gap / factor);
  });
}

function implies(condition: Formula, part: Bool): boolean {
  return condition === part || (condition.kind === 'and' && condition.parts.some((own) => own === part));
}

function newChoice(when: Formula, yes: Int, no: Int): Int {
  if (typeof yes === 'bigint' && implies(when, equal(no, yes))) return no;
  if (typeof no === 'bigint' && implies(not(when), equal(yes, no))) return yes;
  const { mask, isText } = nodeOver([when, yes, no]);
  const [only] = isText && (mask & (mask - 1n)) === 0n ? variablesIn(mask) : [];
  if (!only || only.hi - only.lo >= LARGEST_TABLE) return atomTerm({ kind: 'choice', when, yes, no });
  return mapValues(only.term, (value) => {
    const input = new Input(new Map([[only, value]]));
    return input.value(input.holds(when) ? yes : no);
  });
}

export function choose(when: Bool, yes: Int, no: Int): Int {
  if (typeof when === 'boolean' || yes === no) return when ? yes : no;
  if (when.kind === 'not') return choose(when.of, no, yes);
  return once(`choose ${when.id} ${keyOf(yes)} ${keyOf(no)}`, () => newChoice(when, yes, no));
}

/** 1 if it holds, and else 0. */
export function bit(condition: Bool): Int {
  return choose(condition, 1n, 0n);
}

/** -1, 0 or 1. */
export function compare(a: Int, b: Int): Int {
  return choose(less(a, b), -1n, bit(greater(a, b)));
}

/** Whether a term with few values has one that passes a test. `test` gives 1 or 0. */
export function passes(term: Int, test: (value: bigint) => bigint, within: Ranges): Bool {
  return atLeast(mapValues(term, test, within), 1n);
}
