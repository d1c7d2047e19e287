// Sums, products and divisions in a normal form. Its main rule: the digits of a number add up to that number again.
import { abs, floorDiv, floorMod, gcd } from './integers.js';
import { isOfTable, mapValues } from './tables.js';
import type { Atom, Int, Part, Ranges, Sum } from './term.js';
import { atomTerm, linear, ownRange, primitive, remembered, scale, shift, soleAtom } from './term.js';

const MOST_JOINS = 80;

const byAtom = (a: Part, b: Part): number => a.atom.id - b.atom.id;

class Total {
  private readonly factors = new Map<Atom, bigint>();
  private constant = 0n;

  put(times: bigint, term: Int): void {
    this.constant += times * (typeof term === 'bigint' ? term : term.constant);
    if (typeof term === 'bigint') return;
    for (const { factor, atom } of term.parts) {
      const sum = (this.factors.get(atom) ?? 0n) + times * factor;
      if (sum === 0n) this.factors.delete(atom);
      else this.factors.set(atom, sum);
    }
  }

  /** `x mod c + c * (x div c)` is `x`, and `x mod c + c * (x div c mod d)` is `x mod cd`. */
  private joinPieces(): boolean {
    for (const [low, times] of this.factors) {
      if (low.kind !== 'mod') continue;
      for (const [high, factor] of this.factors) {
        if (factor !== times * low.by) continue;
        const above = div(low.of, low.by);
        const head = soleAtom(above);
        if (high === head) {
          this.put(-factor, above);
          this.put(times, low.of);
        } else if (high.kind === 'mod' && high.of.parts.some((part) => part.atom === head && part.factor === 1n)) {
          const whole = add(low.of, scale(subtract(high.of, above), low.by));
          this.put(-factor, high.term);
          this.put(times, mod(whole, low.by * high.by));
        } else continue;
        this.put(-times, low.term);
        return true;
      }
    }
    return false;
  }

  get term(): Int {
    for (let joins = 0; joins < MOST_JOINS && this.joinPieces(); ) joins += 1;
    return linear([...this.factors].map(([atom, factor]) => ({ factor, atom })).sort(byAtom), this.constant);
  }
}

/** A sum with each of its atoms replaced. */
export function mapAtoms(term: Sum, replace: (part: Part) => Int): Int {
  const replaced = term.parts.map(replace);
  if (replaced.every((one, at) => one === term.parts[at]?.atom.term)) return term;
  const total = new Total();
  total.put(1n, term.constant);
  for (const [at, { factor }] of term.parts.entries()) total.put(factor, replaced[at] ?? 0n);
  return total.term;
}

export function add(a: Int, b: Int): Int {
  if (typeof b === 'bigint') return shift(a, b);
  if (typeof a === 'bigint') return shift(b, a);
  return remembered(a, 'add', b, () => {
    const total = new Total();
    total.put(1n, a);
    total.put(1n, b);
    return total.term;
  });
}

export function negate(term: Int): Int {
  return scale(term, -1n);
}

export function subtract(a: Int, b: Int): Int {
  return add(a, negate(b));
}

export function sum(terms: readonly Int[]): Int {
  return terms.reduce(add, 0n);
}

/** The greatest number that divides it whatever its atoms are. */
export function contentOf(term: Int): bigint {
  return typeof term === 'bigint' ? abs(term) : gcd(primitive(term).factor, term.constant);
}

/** `by` divides its content. */
function exactly(term: Int, by: bigint): Int {
  if (typeof term === 'bigint') return term / by;
  const parts = term.parts.map(({ factor, atom }) => ({ factor: factor / by, atom }));
  return linear(parts, term.constant / by);
}

/** `term` is `by * whole + rest`. */
function withoutMultiples({ parts, constant }: Sum, by: bigint): { whole: Int; rest: Int } {
  const multiples = parts.filter(({ factor }) => factor % by === 0n);
  const others = parts.filter(({ factor }) => factor % by !== 0n);
  const rest = floorMod(constant, by);
  return { whole: exactly(linear(multiples, constant - rest), by), rest: linear(others, rest) };
}

/** The quotient, if it is the same for all values of the term. */
export function fixedQuotient(term: Int, by: bigint, within: Ranges): bigint | undefined {
  const { lo, hi } = within(term);
  const quotient = floorDiv(lo, by);
  return quotient === floorDiv(hi, by) ? quotient : undefined;
}

/** `term` is `unit * high + low`, where `unit` divides `by` and `low` is from 0 to `unit - 1`. */
function splitAtUnit(term: Sum, by: bigint, within: Ranges): { unit: bigint; high: Int; low: Int } | undefined {
  const largestFirst = term.parts.toSorted((a, b) => Number(abs(b.factor) - abs(a.factor)));
  let unit = by;
  for (const [at, { factor }] of largestFirst.entries()) {
    unit = gcd(unit, factor);
    if (unit === 1n) return undefined;
    const rest = linear(largestFirst.slice(at + 1).sort(byAtom), term.constant);
    const carry = fixedQuotient(rest, unit, within);
    if (carry === undefined) continue;
    const high = exactly(linear(largestFirst.slice(0, at + 1).sort(byAtom), carry * unit), unit);
    return { unit, high, low: shift(rest, -carry * unit) };
  }
  return undefined;
}

function divideAtom(term: Sum, by: bigint, within: Ranges): Int | undefined {
  const atom = soleAtom(term);
  if (atom?.kind === 'div') return div(shift(atom.of, term.constant * atom.by), atom.by * by, within);
  if (atom?.kind === 'mod' && term.constant === 0n && atom.by % by === 0n)
    return mod(div(atom.of, by, within), atom.by / by, within);
  if (atom?.kind !== 'quotient') return undefined;
  const common = gcd(gcd(contentOf(atom.of), by), term.constant);
  if (common === 1n) return undefined;
  return div(shift(quotient(exactly(atom.of, common), atom.by), term.constant / common), by / common, within);
}

function divide(term: Sum, by: bigint, within: Ranges): Int {
  const fixed = fixedQuotient(term, by, within);
  if (fixed !== undefined) return fixed;
  const { whole, rest } = withoutMultiples(term, by);
  if (whole !== 0n) return add(whole, div(rest, by, within));
  if (isOfTable(term)) return mapValues(term, (value) => floorDiv(value, by), within);
  const split = splitAtUnit(term, by, within);
  if (split) return div(split.high, by / split.unit, within);
  return divideAtom(term, by, within) ?? atomTerm({ kind: 'div', of: term, by });
}

/** It rounds down. `by` is positive. */
export function div(term: Int, by: bigint, within: Ranges = ownRange): Int {
  if (typeof term === 'bigint') return floorDiv(term, by);
  if (by === 1n) return term;
  return within === ownRange ? remembered(term, 'div', by, () => divide(term, by, within)) : divide(term, by, within);
}

function reduce(term: Sum, by: bigint, within: Ranges): Int {
  const fixed = fixedQuotient(term, by, within);
  if (fixed !== undefined) return shift(term, -fixed * by);
  const { whole, rest } = withoutMultiples(term, by);
  if (whole !== 0n) return mod(rest, by, within);
  if (isOfTable(term)) return mapValues(term, (value) => floorMod(value, by), within);
  const unwrapped = mapAtoms(term, ({ factor, atom }) =>
    atom.kind === 'mod' && (factor * atom.by) % by === 0n ? atom.of : atom.term,
  );
  if (unwrapped !== term) return mod(unwrapped, by, within);
  const split = splitAtUnit(term, by, within);
  if (split) return add(scale(mod(split.high, by / split.unit, within), split.unit), split.low);
  return atomTerm({ kind: 'mod', of: term, by });
}

/** From 0 to `by - 1`. */
export function mod(term: Int, by: bigint, within: Ranges = ownRange): Int {
  if (typeof term === 'bigint') return floorMod(term, by);
  if (by === 1n) return 0n;
  return within === ownRange ? remembered(term, 'mod', by, () => reduce(term, by, within)) : reduce(term, by, within);
}

function factorsOf(term: Sum): { times: bigint; factors: readonly Sum[] } {
  const times = primitive(term).factor < 0n ? -contentOf(term) : contentOf(term);
  const rest = exactly(term, times) as Sum;
  const atom = rest.constant === 0n ? soleAtom(rest) : undefined;
  return { times, factors: atom?.kind === 'product' ? atom.factors : [rest] };
}

/** A product is not multiplied out, which would lose what is known of the sign of each factor. */
export function multiply(a: Int, b: Int): Int {
  if (typeof a === 'bigint') return scale(b, a);
  if (typeof b === 'bigint') return scale(a, b);
  return remembered(a, 'multiply', b, () => {
    const left = factorsOf(a);
    const right = factorsOf(b);
    const factors = [...left.factors, ...right.factors].sort((x, y) => x.id - y.id);
    return scale(atomTerm({ kind: 'product', factors }), left.times * right.times);
  });
}

/** It rounds down. It is only to be used on a path on which `by` is positive. */
export function quotient(of: Int, by: Int): Int {
  if (typeof by === 'bigint') return by > 0n ? div(of, by) : 0n;
  if (of === 0n) return 0n;
  const common = gcd(contentOf(of), contentOf(by));
  const divisor = exactly(by, contentOf(by)) as Sum;
  return div(atomTerm({ kind: 'quotient', of: exactly(of, common), by: divisor }), contentOf(by) / common);
}
