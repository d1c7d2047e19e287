// Bytes and characters, each of which is a term.
import { add, div, mod } from '../terms/arithmetic.js';
import { all, and, between, equal, less, not, or } from '../terms/logic.js';
import { decide, lookUp, rangeOf, simplify } from '../terms/path.js';
import type { ValueMap } from '../terms/tables.js';
import { type Bool, type Int, scale, shift, soleAtom } from '../terms/term.js';

export type Cells = readonly Int[];

export const SPACE = 0x20n;
export const ZERO = 0x30n;
export const LINE_FEED = 0x0an;

export function code(character: string): bigint {
  return BigInt(character.charCodeAt(0));
}

export function cellsOf(text: string | Buffer): bigint[] {
  return typeof text === 'string' ? text.split('').map(code) : Array.from(text, BigInt);
}

/** Undefined unless the path leaves each of them one value. */
export function textOf(cells: Cells): string | undefined {
  let text = '';
  for (const cell of cells) {
    const known = simplify(cell);
    if (typeof known !== 'bigint') return undefined;
    text += String.fromCharCode(Number(known));
  }
  return text;
}

export function filled(count: number, cell: Int): Int[] {
  return new Array<Int>(Math.max(0, count)).fill(cell);
}

/** Cut, or padded on the right. */
export function fitted(cells: Cells, size: number, fill: Int = SPACE): Int[] {
  return [...cells.slice(0, size), ...filled(size - cells.length, fill)];
}

/** The last digits of a number that is not negative, the highest first. */
export function digitsOf(number: Int, count: number, base = 10n): Int[] {
  const digits: Int[] = [];
  for (let rest = number; digits.length < count; rest = div(rest, base)) digits.push(mod(rest, base));
  return digits.reverse();
}

export function fromDigits(digits: Cells, base = 10n): Int {
  return digits.reduce((number: Int, digit) => add(scale(number, base), digit), 0n);
}

export function numerals(number: Int, count: number): Int[] {
  return digitsOf(number, count).map((digit) => shift(digit, ZERO));
}

export function fromNumerals(cells: Cells): Int {
  return simplify(fromDigits(cells.map((cell) => shift(cell, -ZERO))));
}

export function isNumeral(cell: Int): Bool {
  return between(cell, ZERO, ZERO + 9n);
}

export function areNumerals(cells: Cells): Bool {
  return all(cells.map(isNumeral));
}

export function isBlank(cells: Cells): Bool {
  return all(cells.map((cell) => equal(cell, SPACE)));
}

function isWithin(term: Int, least: bigint, most: bigint): boolean {
  const { lo, hi } = rangeOf(term);
  return lo >= least && hi <= most;
}

export type Pair = readonly [Int, Int];

/** The indexes of two entries of one table that has no value twice. */
function indexesOf(a: Int, b: Int): Pair | undefined {
  const [left, right] = [a, b].map((term) => {
    const atom = soleAtom(term);
    if (atom?.kind !== 'table' || atom.term !== term || new Set(atom.values).size < atom.values.length)
      return undefined;
    const index = shift(atom.index, -atom.start);
    return isWithin(index, 0n, BigInt(atom.values.length - 1)) ? { index, values: atom.values.join() } : undefined;
  });
  return left && right && left.values === right.values ? [left.index, right.index] : undefined;
}

function halvesOf(a: Int, b: Int): Pair[] {
  const isOfDigits = (cell: Int): boolean =>
    typeof cell === 'bigint' ||
    (!cell.isText && cell.parts.every(({ atom }) => atom.kind !== 'table' && atom.kind !== 'choice'));
  if (!isOfDigits(a) || !isOfDigits(b)) return [[a, b]];
  const halves: Pair[] = [
    [div(a, 16n), div(b, 16n)],
    [mod(a, 16n), mod(b, 16n)],
  ];
  const areDigits = halves.every(([x, y]) => x === y || (isWithin(x, 0n, 9n) && isWithin(y, 0n, 9n)));
  return areDigits ? halves : [[a, b]];
}

function joined(run: Pair, next: Pair, base: bigint): Pair | undefined {
  if (![...run, ...next].every((term) => rangeOf(term).lo >= 0n) || !next.every((term) => rangeOf(term).hi < base))
    return undefined;
  const both = [add(scale(run[0], base), next[0]), add(scale(run[1], base), next[1])] as const;
  const continues = (side: 0 | 1): boolean => {
    const piece = soleAtom(next[side]);
    const whole = both[side];
    return piece?.kind === 'mod' && typeof whole !== 'bigint' && whole.parts.every(({ atom }) => atom !== piece);
  };
  return continues(0) || continues(1) ? both : undefined;
}

/**
 * Two rows of one length as pairs of numbers, which are equal where the rows are. The digits of one number are one pair,
 * as no solver can add them up. Unless `keepsOrder`, a pair may be in another order than its cells.
 */
export function differingPairs(a: Cells, b: Cells, keepsOrder = false): Pair[] {
  const pairs: Pair[] = [];
  for (const [at, own] of a.entries()) {
    if (own === b[at]) continue;
    const left = simplify(own);
    const right = simplify(b[at] ?? 0n);
    const indexes = keepsOrder ? undefined : indexesOf(left, right);
    for (const pair of indexes ? [indexes] : halvesOf(left, right)) {
      if (pair[0] === pair[1]) continue;
      const run = pairs.at(-1);
      const longer = run && (joined(run, pair, 10n) ?? joined(run, pair, 256n));
      pairs[longer ? pairs.length - 1 : pairs.length] = longer ?? pair;
    }
  }
  return pairs;
}

export function areSame(a: Cells, b: Cells): Bool {
  if (a.length !== b.length) return false;
  if (a.some((cell, at) => cell !== b[at] && typeof cell === 'bigint' && typeof b[at] === 'bigint')) return false;
  return all(differingPairs(a, b).map(([left, right]) => equal(left, right)));
}

/** For each place, the codes by which its bytes are ordered, if not by their own values. Digits keep their order. */
export type Collation = (at: number) => ValueMap | undefined;

/** The order of two rows of one length that are known to differ, as a condition that is the same whichever is first. */
export function comesFirst(a: Cells, b: Cells, collation?: Collation): Bool {
  const coded = (cells: Cells, other: Cells): Int[] =>
    cells.map((cell, at) => {
      const codes = collation?.(at);
      const twin = other[at] ?? 0n;
      const isPlain = cell === twin || [cell, twin].every((one) => isWithin(one, ZERO, ZERO + 9n));
      return codes && !isPlain ? lookUp(cell, codes) : cell;
    });
  const pairs = differingPairs(coded(a, b), coded(b, a), true);
  const precedes = (ordered: readonly Pair[]): Bool =>
    ordered.reduceRight((later: Bool, [x, y]) => or(less(x, y), and(equal(x, y), later)), false);
  const rank = (term: Int | undefined): number => (typeof term === 'object' ? term.id : -1);
  const [first] = pairs.filter((pair) => pair.some((term) => typeof term !== 'bigint'));
  if (rank(first?.[0]) <= rank(first?.[1])) return precedes(pairs);
  return not(precedes(pairs.map(([x, y]) => [y, x])));
}

/** -1, 0 or 1, with a path for each. */
export function orderOf(a: Cells, b: Cells, collation?: Collation): number {
  if (decide(areSame(a, b))) return 0;
  return decide(comesFirst(a, b, collation)) ? -1 : 1;
}

/** The first place from `from` on at which `cells` have the pattern, or -1, with a path for each. */
export function findPattern(cells: Cells, pattern: Cells, from = 0, end = cells.length): number {
  for (let at = from; at + pattern.length <= end; at++)
    if (decide(areSame(cells.slice(at, at + pattern.length), pattern))) return at;
  return -1;
}

const isLetter = (value: bigint, first: string): boolean => value >= code(first) && value < code(first) + 26n;
export const upperCase: ValueMap = (value) => (isLetter(value, 'a') ? value - 32n : value);
export const lowerCase: ValueMap = (value) => (isLetter(value, 'A') ? value + 32n : value);

/** For `isAmong`. */
export function characterSet(pattern: RegExp): (value: bigint) => bigint {
  return (value) => BigInt(pattern.test(String.fromCharCode(Number(value))));
}
