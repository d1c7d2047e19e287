// Whole numbers and conditions that depend on the input. Each is made once, so two that are spelt alike are one object,
// and a value that depends on nothing is a plain bigint or boolean. Every term has a value for every input.
import { clamp, floorDiv, gcd, greatest, least } from './integers.js';

export type Int = bigint | Sum;
export type Bool = boolean | Formula;

export interface Range {
  readonly lo: bigint;
  readonly hi: bigint;
}

/** Tells between which values a term lies: for every input, or on one path. */
export type Ranges = (term: Int) => Range;

export interface Node {
  readonly id: number;
  /** A bit for each variable that it depends on. */
  readonly mask: bigint;
  /** Whether all of those are characters of text. */
  readonly isText: boolean;
}

export interface Part {
  readonly factor: bigint;
  readonly atom: Atom;
}

/** A constant plus multiples of atoms, in the order of their ids. */
export interface Sum extends Node, Range {
  readonly kind: 'sum';
  readonly constant: bigint;
  readonly parts: readonly Part[];
  /** The results of operations on it, by operation and second operand. */
  readonly results: Record<string, Map<unknown, unknown> | undefined>;
}

export type AtomShape =
  /** `usual` is its value in an input that says nothing of it. */
  | { readonly kind: 'variable'; readonly name: string; readonly usual: bigint }
  /** Both round down. `by` is above 1. */
  | { readonly kind: 'div' | 'mod'; readonly of: Sum; readonly by: bigint }
  | { readonly kind: 'product'; readonly factors: readonly Sum[] }
  /** It rounds down, and is 0 unless `by` is positive. */
  | { readonly kind: 'quotient'; readonly of: Int; readonly by: Sum }
  | { readonly kind: 'choice'; readonly when: Formula; readonly yes: Int; readonly no: Int }
  /** An index that is outside the table gives its nearest entry. */
  | { readonly kind: 'table'; readonly index: Sum; readonly start: bigint; readonly values: readonly bigint[] };

export type Atom = AtomShape & Node & Range & { readonly term: Sum };
export type AtomOf<Kind extends Atom['kind']> = Atom & { readonly kind: Kind };
export type Variable = AtomOf<'variable'>;

export type FormulaShape =
  /** `base` has no constant, and no common factor. */
  | { readonly kind: 'at-least' | 'equal'; readonly base: Sum; readonly bound: bigint }
  | { readonly kind: 'not'; readonly of: Formula }
  | { readonly kind: 'and'; readonly parts: readonly Formula[] };

export type Formula = FormulaShape & Node & { negation?: Formula };

const made = new Map<string, unknown>();
const variables: Variable[] = [];
let nextId = 0;

/** Frees all terms. None of them may be used again. */
export function forgetTerms(): void {
  made.clear();
  variables.length = 0;
}

export function termCount(): number {
  return made.size;
}

export function once<T>(key: string, make: () => T): T {
  let value = made.get(key) as T | undefined;
  if (value === undefined) {
    value = make();
    made.set(key, value);
  }
  return value;
}

/** Works an operation out once for each pair of operands. */
export function remembered<T>(term: Sum, operation: string, operand: unknown, work: () => T): T {
  const results = term.results[operation] ?? new Map();
  term.results[operation] = results;
  let result = results.get(operand) as T | undefined;
  if (result === undefined) {
    result = work();
    results.set(operand, result);
  }
  return result;
}

export function keyOf(term: Int | Formula): string {
  return typeof term === 'bigint' ? String(term) : `#${term.id}`;
}

export function nodeOver(children: readonly (bigint | Node)[]): Node {
  let mask = 0n;
  let isText = true;
  for (const child of children) {
    if (typeof child === 'bigint') continue;
    mask |= child.mask;
    isText &&= child.isText;
  }
  return { id: nextId++, mask, isText };
}

export const ownRange: Ranges = (term) => (typeof term === 'bigint' ? { lo: term, hi: term } : term);

export function rangeOfParts(parts: readonly Part[], constant: bigint, rangeOf: (atom: Atom) => Range): Range {
  let lo = constant;
  let hi = constant;
  for (const { factor, atom } of parts) {
    const own = rangeOf(atom);
    lo += factor * (factor > 0n ? own.lo : own.hi);
    hi += factor * (factor > 0n ? own.hi : own.lo);
  }
  return { lo, hi };
}

/** The parts are in order, and none has the factor 0. */
export function linear(parts: readonly Part[], constant: bigint): Int {
  if (parts.length === 0) return constant;
  let key = String(constant);
  for (const { factor, atom } of parts) key += ` ${factor}*${atom.id}`;
  return once(key, (): Sum => {
    const { id, mask, isText } = nodeOver(parts.map(({ atom }) => atom));
    const { lo, hi } = rangeOfParts(parts, constant, (atom) => atom);
    return { kind: 'sum', id, mask, isText, lo, hi, constant, parts, results: {} };
  });
}

export function scale(term: Int, by: bigint): Int {
  if (typeof term === 'bigint') return term * by;
  if (by === 1n || by === 0n) return by && term;
  return remembered(term, 'scale', by, () =>
    linear(
      term.parts.map(({ factor, atom }) => ({ factor: factor * by, atom })),
      term.constant * by,
    ),
  );
}

export function shift(term: Int, by: bigint): Int {
  if (typeof term === 'bigint') return term + by;
  return by === 0n ? term : remembered(term, 'shift', by, () => linear(term.parts, term.constant + by));
}

/** `term` is `factor * base + term.constant`, where the first factor of `base` is positive. */
export function primitive(term: Sum): { readonly base: Sum; readonly factor: bigint } {
  return remembered(term, 'primitive', 0, () => {
    const common = term.parts.reduce((divisor, { factor }) => gcd(divisor, factor), 0n);
    const factor = (term.parts[0]?.factor ?? 1n) < 0n ? -common : common;
    const parts = term.parts.map((part) => ({ factor: part.factor / factor, atom: part.atom }));
    return { base: linear(parts, 0n) as Sum, factor };
  });
}

/** The atom of a term that is one atom, plus any constant. */
export function soleAtom(term: Int): Atom | undefined {
  if (typeof term === 'bigint' || term.parts.length > 1) return undefined;
  return term.parts[0]?.factor === 1n ? term.parts[0].atom : undefined;
}

export function entryOf({ start, values }: Pick<AtomOf<'table'>, 'start' | 'values'>, index: bigint): bigint {
  return values[Number(clamp(index - start, 0n, BigInt(values.length - 1)))] ?? 0n;
}

export function spanOf(values: readonly bigint[]): Range {
  return { lo: values.reduce(least), hi: values.reduce(greatest) };
}

export function productRange(a: Range, b: Range): Range {
  return spanOf([a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi]);
}

/** The range of an atom that is worked out from others. */
export function rangeOfShape(shape: Exclude<AtomShape, { kind: 'variable' }>, within: Ranges): Range {
  switch (shape.kind) {
    case 'div': {
      const { lo, hi } = within(shape.of);
      return { lo: floorDiv(lo, shape.by), hi: floorDiv(hi, shape.by) };
    }
    case 'mod': {
      const { lo, hi } = within(shape.of);
      const start = floorDiv(lo, shape.by) * shape.by;
      return hi - start < shape.by ? { lo: lo - start, hi: hi - start } : { lo: 0n, hi: shape.by - 1n };
    }
    case 'product':
      return shape.factors.map(within).reduce(productRange);
    case 'quotient': {
      const of = within(shape.of);
      const by = within(shape.by);
      const divisors = [greatest(by.lo, 1n), greatest(by.hi, 1n)];
      const ends = divisors.flatMap((divisor) => [floorDiv(of.lo, divisor), floorDiv(of.hi, divisor)]);
      return spanOf(by.lo < 1n ? [0n, ...ends] : ends);
    }
    case 'choice': {
      const yes = within(shape.yes);
      const no = within(shape.no);
      return { lo: least(yes.lo, no.lo), hi: greatest(yes.hi, no.hi) };
    }
    case 'table':
      return spanOf(shape.values);
  }
}

export function childrenOf(shape: AtomShape): (Int | Formula)[] {
  switch (shape.kind) {
    case 'variable':
      return [];
    case 'div':
    case 'mod':
    case 'quotient':
      return [shape.of, shape.by];
    case 'product':
      return [...shape.factors];
    case 'choice':
      return [shape.when, shape.yes, shape.no];
    case 'table':
      return [shape.index, shape.start, ...shape.values];
  }
}

function termOfNew(shape: AtomShape, node: Node, { lo, hi }: Range): Int {
  if (lo === hi) return lo;
  const atom = { ...shape, ...node, lo, hi } as Atom & { term: Sum };
  atom.term = linear([{ factor: 1n, atom }], 0n) as Sum;
  return atom.term;
}

export function atomTerm(shape: Exclude<AtomShape, { kind: 'variable' }>): Int {
  const children = childrenOf(shape);
  const key = `${shape.kind} ${children.map(keyOf).join()}`;
  return once(key, () => termOfNew(shape, nodeOver(children), rangeOfShape(shape, ownRange)));
}

/** A part of the input. One name always has one range. */
export function variable(name: string, range: Range, usual: bigint, isText = false): Int {
  return once(`variable ${name}`, () => {
    const node = { id: nextId++, mask: 1n << BigInt(variables.length), isText };
    const term = termOfNew({ kind: 'variable', name, usual: clamp(usual, range.lo, range.hi) }, node, range);
    const atom = soleAtom(term);
    if (atom?.kind === 'variable') variables.push(atom);
    return term;
  });
}

export function variablesIn(mask: bigint): Variable[] {
  const bits = mask.toString(2);
  return variables.filter((_, bit) => bits[bits.length - 1 - bit] === '1');
}
