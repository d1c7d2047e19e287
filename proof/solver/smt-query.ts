// Conditions as SMT-LIB over integers. Each atom is a constant of its own, with assertions that define it.
import { div, multiply, sum } from '../terms/arithmetic.js';
import type { Input } from '../terms/input.js';
import type { Atom, AtomOf, Formula, Int, Ranges, Sum } from '../terms/term.js';
import { scale } from '../terms/term.js';

/** How a product of two terms, or a quotient, is put. */
export type Products =
  /** Only by linear bounds. `unsat` then holds, and `sat` may not. */
  | { readonly kind: 'bounded'; readonly within: Ranges }
  /** The variables in `mask` have the values of `input`. `sat` then holds, and `unsat` may not. */
  | { readonly kind: 'fixed'; readonly mask: bigint; readonly input: Input }
  | { readonly kind: 'exact' };

const MOST_MONOMIALS = 24;

const number = (value: bigint): string => (value < 0n ? `(- ${-value})` : String(value));

export class SmtQuery {
  /** The products and quotients that it has. */
  readonly nonlinear: Atom[] = [];
  private readonly declarations: string[] = [];
  private readonly assertions: string[] = [];
  private readonly names = new Map<Atom | Formula, string>();
  private readonly divisions = new Map<Sum, { by: bigint; name: string }[]>();

  constructor(
    conditions: readonly Formula[],
    private readonly products: Products,
  ) {
    for (const condition of conditions) this.assertions.push(this.formula(condition));
    for (const [of, quotients] of this.divisions) this.defineDivisions(of, quotients);
  }

  /** A quotient is defined by the one before it where it can be, so that a number is the sum of its pieces. */
  private defineDivisions(of: Sum, quotients: { by: bigint; name: string }[]): void {
    const smallestFirst = quotients.toSorted((a, b) => Number(a.by - b.by));
    for (const { by, name } of smallestFirst) {
      const before = smallestFirst.findLast((other) => other.by < by && by % other.by === 0n);
      const step = by / (before?.by ?? 1n);
      this.assertions.push(`(<= 0 (- ${before?.name ?? this.term(of)} (* ${step} ${name})) ${step - 1n})`);
    }
  }

  private table({ index, start, values }: AtomOf<'table'>): string {
    const at = this.term(index);
    const pieces = [`(ite (< ${at} ${number(start)}) ${number(values[0] ?? 0n)}`];
    for (let first = 0, last = 0; first < values.length; first = ++last) {
      const value = values[first] ?? 0n;
      const slope = values[first + 1] === value + 1n ? 1n : 0n;
      while (values[last + 1] === (values[last] ?? 0n) + slope) last += 1;
      const shown = slope ? `(+ ${at} ${number(value - start - BigInt(first))})` : number(value);
      pieces.push(`(ite (<= ${at} ${number(start + BigInt(last))}) ${shown}`);
    }
    return `${pieces.join(' ')} ${number(values.at(-1) ?? 0n)}${')'.repeat(pieces.length)}`;
  }

  /** McCormick's envelope: each factor's distance from either of its bounds is not negative, and nor is their product. */
  private bound(name: string, a: Int, b: Int, within: Ranges): void {
    const left = within(a);
    const right = within(b);
    const plane = (x: bigint, y: bigint): string =>
      `(+ (* ${number(x)} ${this.term(b)}) (* ${number(y)} ${this.term(a)}) ${number(-x * y)})`;
    this.assertions.push(
      `(>= ${name} ${plane(left.lo, right.lo)})`,
      `(>= ${name} ${plane(left.hi, right.hi)})`,
      `(<= ${name} ${plane(left.lo, right.hi)})`,
      `(<= ${name} ${plane(left.hi, right.lo)})`,
    );
    const [x, y] = [this.term(a), this.term(b)];
    this.assertions.push(
      `(= (= ${name} 0) (or (= ${x} 0) (= ${y} 0)))`,
      `(= (> ${name} 0) (or (and (> ${x} 0) (> ${y} 0)) (and (< ${x} 0) (< ${y} 0))))`,
    );
  }

  private defineProduct(name: string, factors: readonly Sum[]): void {
    const { products } = this;
    if (products.kind !== 'bounded') {
      this.assertions.push(`(= ${name} (* ${factors.map((factor) => this.term(factor)).join(' ')}))`);
      return;
    }
    const without = (at: number): Int =>
      factors.reduce<Int>((all, one, place) => (place === at ? all : multiply(all, one)), 1n);
    const split = factors.length === 2 ? factors.slice(0, 1) : factors.slice(0, 3);
    for (const [at, factor] of split.entries()) this.bound(name, factor, without(at), products.within);
    // One side may have multiplied out what the other has not.
    const sizes = factors.map(({ parts, constant }) => parts.length + Number(constant !== 0n));
    const at = sizes.findIndex((size) => size > 1);
    const factor = factors[at];
    if (!factor || sizes.reduce((a, b) => a * b) > MOST_MONOMIALS) return;
    const pieces = [factor.constant, ...factor.parts.map((part) => scale(part.atom.term, part.factor))];
    this.assertions.push(`(= ${name} ${this.term(sum(pieces.map((piece) => multiply(piece, without(at)))))})`);
  }

  private define(name: string, atom: Atom): void {
    const { assertions } = this;
    if (atom.kind === 'div') {
      this.term(atom.of);
      this.divisions.set(atom.of, [...(this.divisions.get(atom.of) ?? []), { by: atom.by, name }]);
    } else if (atom.kind === 'mod') {
      assertions.push(`(= ${name} (- ${this.term(atom.of)} (* ${atom.by} ${this.term(div(atom.of, atom.by))})))`);
    } else if (atom.kind === 'choice') {
      assertions.push(`(= ${name} (ite ${this.formula(atom.when)} ${this.term(atom.yes)} ${this.term(atom.no)}))`);
    } else if (atom.kind === 'table') assertions.push(`(= ${name} ${this.table(atom)})`);
    else if (atom.kind === 'product') this.defineProduct(name, atom.factors);
    else if (atom.kind === 'quotient') {
      const by = this.term(atom.by);
      const rest = `(- ${this.term(atom.of)} ${this.term(multiply(atom.term, atom.by))})`;
      assertions.push(`(ite (> ${by} 0) (and (<= 0 ${rest}) (< ${rest} ${by})) (= ${name} 0))`);
    }
    if (atom.kind === 'product' || atom.kind === 'quotient') this.nonlinear.push(atom);
  }

  private atom(atom: Atom): string {
    let name = this.names.get(atom);
    if (name) return name;
    name = `a${atom.id}`;
    this.names.set(atom, name);
    this.declarations.push(`(declare-const ${name} Int)`);
    this.assertions.push(`(<= ${number(atom.lo)} ${name} ${number(atom.hi)})`);
    this.define(name, atom);
    return name;
  }

  private term(term: Int): string {
    const { products } = this;
    if (typeof term === 'bigint') return number(term);
    if (products.kind === 'fixed' && (term.mask & ~products.mask) === 0n) return number(products.input.value(term));
    const [only] = term.parts;
    if (only?.atom.term === term) return this.atom(only.atom);
    const parts = term.parts.map(({ factor, atom }) => `(* ${number(factor)} ${this.term(atom.term)})`);
    return `(+ ${number(term.constant)} ${parts.join(' ')})`;
  }

  private formula(condition: Formula): string {
    if (condition.kind === 'not') return `(not ${this.formula(condition.of)})`;
    if (condition.kind !== 'and')
      return `(${condition.kind === 'equal' ? '=' : '>='} ${this.term(condition.base)} ${number(condition.bound)})`;
    let name = this.names.get(condition);
    if (!name) {
      name = `f${condition.id}`;
      this.names.set(condition, name);
      const parts = condition.parts.map((part) => this.formula(part));
      this.declarations.push(`(define-fun ${name} () Bool (and ${parts.join(' ')}))`);
    }
    return name;
  }

  toString(): string {
    return [...this.declarations, ...this.assertions.map((assertion) => `(assert ${assertion})`)].join('\n');
  }
}
