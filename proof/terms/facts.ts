// What the decisions of a path say of terms, as far as that shows without a solver.
import { div, mapAtoms, mod, multiply, quotient } from './arithmetic.js';
import { greatest, least } from './integers.js';
import { all, atLeast, choose, equal, not } from './logic.js';
import { NoSuchInput } from './stop.js';
import { LARGEST_TABLE, mapValues, type ValueMap } from './tables.js';
import type { Atom, AtomOf, Bool, Formula, Int, Range, Ranges, Sum } from './term.js';
import { entryOf, primitive, rangeOfParts, rangeOfShape, shift, soleAtom, spanOf } from './term.js';

interface Values extends Range {
  /** Values between the two ends that it does not have. */
  readonly holes: readonly bigint[];
}

const LONGEST_CLAUSE = 3;

const lookups = new WeakMap<Atom, ValueMap>();

function lookupOf(table: AtomOf<'table'>): ValueMap {
  const lookup = lookups.get(table) ?? ((index) => entryOf(table, index));
  lookups.set(table, lookup);
  return lookup;
}

function common(a: Range, b: Range | undefined): Range {
  if (!b) return a;
  const range = { lo: greatest(a.lo, b.lo), hi: least(a.hi, b.hi) };
  if (range.lo > range.hi) throw new NoSuchInput();
  return range;
}

export class Facts {
  private readonly bases = new Map<Sum, Values>();
  private readonly truths = new Map<Formula, boolean>();
  private readonly clauses = new Map<Formula, readonly Formula[]>();
  /** Variables that are equal to an earlier one, plus some constant. */
  private readonly twins = new Map<Atom, Int>();
  /** The variables of which anything is known. */
  private touched = 0n;
  private undo?: (() => void)[];
  private ranges = new Map<Sum, Range>();
  private simpler = new Map<Sum | Formula, Int | Bool>();

  private set<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): void {
    const before = map.get(key);
    this.undo?.push(() => (before === undefined ? map.delete(key) : map.set(key, before)));
    map.set(key, value);
    if (this.ranges.size > 0) this.ranges = new Map();
    if (this.simpler.size > 0) this.simpler = new Map();
  }

  /** Does some work as if a condition held. */
  supposing<T>(condition: Formula, work: () => T): T {
    const { undo: outer, touched, ranges, simpler } = this;
    const undo: (() => void)[] = [];
    Object.assign(this, { undo, ranges: new Map(), simpler: new Map() });
    try {
      this.assume(condition);
      return work();
    } finally {
      for (const step of undo.reverse()) step();
      Object.assign(this, { undo: outer, touched, ranges, simpler });
    }
  }

  /** The values of an index that are left, if they are few. */
  private valuesOf(base: Sum): bigint[] | undefined {
    const { lo, hi } = this.range(base);
    if (hi - lo >= LARGEST_TABLE) return undefined;
    const holes = new Set(this.bases.get(base)?.holes);
    const values: bigint[] = [];
    for (let value = lo; value <= hi; value++) if (!holes.has(value)) values.push(value);
    if (values.length === 0) throw new NoSuchInput();
    return values;
  }

  private rangeOfAtom(atom: Atom): Range {
    if (atom.kind === 'variable') {
      const twin = this.twins.get(atom);
      return twin === undefined ? atom : this.range(twin);
    }
    if (atom.kind === 'table') return spanOf(this.valuesOf(atom.index)?.map((at) => entryOf(atom, at)) ?? atom.values);
    if (atom.kind !== 'choice') return rangeOfShape(atom, this.range);
    const when = this.condition(atom.when);
    return typeof when === 'boolean' ? this.range(when ? atom.yes : atom.no) : rangeOfShape(atom, this.range);
  }

  private rangeOfSum(term: Sum): Range {
    const { base, factor } = primitive(term);
    if (base !== term) {
      const { lo, hi } = this.range(base);
      return spanOf([factor * lo + term.constant, factor * hi + term.constant]);
    }
    const atom = soleAtom(term);
    const derived = atom ? this.rangeOfAtom(atom) : rangeOfParts(term.parts, 0n, (one) => this.range(one.term));
    return common(common(derived, term), this.bases.get(term));
  }

  readonly range: Ranges = (term) => {
    if (typeof term === 'bigint') return { lo: term, hi: term };
    if ((term.mask & this.touched) === 0n) return term;
    let range = this.ranges.get(term);
    if (!range) {
      range = this.rangeOfSum(term);
      this.ranges.set(term, range);
    }
    return range;
  };

  private simplerAtom(atom: Atom): Int {
    switch (atom.kind) {
      case 'variable':
        return this.twins.has(atom) ? this.term(this.twins.get(atom) ?? 0n) : atom.term;
      case 'div':
      case 'mod':
        return (atom.kind === 'div' ? div : mod)(this.term(atom.of), atom.by, this.range);
      case 'product':
        return atom.factors.map((factor) => this.term(factor)).reduce(multiply);
      case 'quotient':
        return quotient(this.term(atom.of), this.term(atom.by));
      case 'choice': {
        const when = this.condition(atom.when);
        if (typeof when === 'boolean') return this.term(when ? atom.yes : atom.no);
        return choose(when, this.term(atom.yes), this.term(atom.no));
      }
      case 'table': {
        const index = this.term(atom.index);
        const { lo, hi } = this.range(index);
        return hi - lo < LARGEST_TABLE ? mapValues(index, lookupOf(atom), this.range) : atom.term;
      }
    }
  }

  /** A term that has the same value on this path, and is as simple as the facts allow. */
  term(term: Int): Int {
    if (typeof term === 'bigint' || (term.mask & this.touched) === 0n) return term;
    let simpler = this.simpler.get(term) as Int | undefined;
    if (simpler === undefined) {
      const { lo, hi } = this.range(term);
      const atom = term.constant === 0n ? soleAtom(term) : undefined;
      if (lo === hi) simpler = lo;
      else simpler = atom ? this.simplerAtom(atom) : mapAtoms(term, (part) => this.term(part.atom.term));
      this.simpler.set(term, simpler);
    }
    return simpler;
  }

  private simplerCondition(condition: Formula): Bool {
    if (condition.kind === 'not') return not(this.condition(condition.of));
    if (condition.kind === 'and') {
      const parts = condition.parts.map((part) => this.condition(part));
      const whole = parts.every((part, at) => part === condition.parts[at]) ? condition : all(parts);
      return typeof whole === 'boolean' ? whole : (this.truthOf(whole) ?? whole);
    }
    const { kind, base, bound } = condition;
    const { lo, hi } = this.range(base);
    if (hi < bound) return false;
    if (kind === 'at-least' && lo >= bound) return true;
    if (kind === 'equal' && (lo > bound || this.bases.get(base)?.holes.includes(bound))) return false;
    const simpler = this.term(base);
    return simpler === base ? condition : this.condition((kind === 'equal' ? equal : atLeast)(simpler, bound));
  }

  private truthOf(condition: Formula): boolean | undefined {
    if (condition.kind !== 'not') return this.truths.get(condition);
    const truth = this.truths.get(condition.of);
    return truth === undefined ? undefined : !truth;
  }

  condition(condition: Bool): Bool {
    if (typeof condition === 'boolean' || (condition.mask & this.touched) === 0n) return condition;
    let simpler = this.truthOf(condition) ?? (this.simpler.get(condition) as Bool | undefined);
    if (simpler === undefined) {
      simpler = this.simplerCondition(condition);
      this.simpler.set(condition, simpler);
    }
    return simpler;
  }

  private restrict(base: Sum, to: Partial<Range>, more: readonly bigint[] = []): void {
    const known = this.range(base);
    const holes = [...(this.bases.get(base)?.holes ?? []), ...more];
    let { lo, hi } = common(known, { lo: to.lo ?? known.lo, hi: to.hi ?? known.hi });
    while (holes.includes(lo)) lo += 1n;
    while (holes.includes(hi)) hi -= 1n;
    if (lo > hi) throw new NoSuchInput();
    this.set(this.bases, base, { lo, hi, holes: holes.filter((hole) => hole > lo && hole < hi) });
    const atom = soleAtom(base);
    if (atom?.kind !== 'table') return;
    const isOut = (value: bigint): boolean => value < lo || value > hi || holes.includes(value);
    const out = this.valuesOf(atom.index)?.filter((index) => isOut(entryOf(atom, index)));
    if (out?.length) this.restrict(atom.index, {}, out);
  }

  private assumeEqual(base: Sum, value: bigint): void {
    const [first, second, third] = base.parts;
    const arePlain = first?.atom.kind === 'variable' && second?.atom.kind === 'variable' && !third;
    if (arePlain && first.factor === 1n && second.factor === -1n) {
      const { lo, hi } = this.range(second.atom.term);
      const holes = this.bases.get(second.atom.term)?.holes.map((hole) => hole + value);
      this.restrict(first.atom.term, { lo: lo + value, hi: hi + value }, holes);
      this.set(this.twins, second.atom, shift(first.atom.term, -value));
    } else this.restrict(base, { lo: value, hi: value });
  }

  /** Throws `NoSuchInput` if it shows the path to be impossible. */
  assume(given: Bool): void {
    const condition = this.condition(given);
    if (condition === false) throw new NoSuchInput();
    if (condition === true) return;
    this.touched |= condition.mask;
    const test = condition.kind === 'not' ? condition.of : condition;
    const holds = test === condition;
    if (test.kind === 'at-least') this.restrict(test.base, holds ? { lo: test.bound } : { hi: test.bound - 1n });
    else if (test.kind === 'equal' && holds) this.assumeEqual(test.base, test.bound);
    else if (test.kind === 'equal') this.restrict(test.base, {}, [test.bound]);
    else if (test.kind === 'and' && holds) for (const part of test.parts) this.assume(part);
    this.set(this.truths, test, holds);
    if (test.kind === 'and' && !holds && test.parts.length <= LONGEST_CLAUSE) this.set(this.clauses, test, test.parts);
    for (const [clause, parts] of this.clauses) if ((clause.mask & condition.mask) !== 0n) this.propagate(parts);
  }

  /** These do not all hold. So if all but one do, that one does not. */
  private propagate(parts: readonly Formula[]): void {
    const [only, other] = parts.filter((part) => this.condition(part) !== true);
    if (other === undefined) this.assume(only !== undefined && not(only));
  }
}
