// Java's text, and the bytes of the port's files. A number that is not padded and a field that is trimmed have lengths
// that depend on the input. They stay so until they are padded again, which saves a path for each length.
import { powerOfTen } from '../../records/decimal.js';
import { add, subtract, sum } from '../terms/arithmetic.js';
import { and, atLeast, choose, equal, greater } from '../terms/logic.js';
import { rangeOf, simplify, small } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import { type Bool, type Int, shift } from '../terms/term.js';
import { areSame, type Cells, code, filled, fitted, numerals, SPACE, textOf, ZERO } from '../values/cells.js';

/** The first `length` of its cells, or with `isRight` the last. */
export interface Run {
  readonly kind: 'run';
  readonly cells: Cells;
  readonly length: Int;
  readonly isRight?: boolean;
  /** What all its other cells are known to be. Its own outermost is not that, unless it is the only one. */
  readonly filler?: bigint;
}

/** Text that is not modelled, such as the message of an exception. It may be passed on, but not looked at. */
export interface Unknown {
  readonly kind: 'unknown';
  readonly what: string;
}

export type Piece = Int | Run | Unknown;
export type Text = readonly Piece[];

/** A number and its padding may have a sign or a currency symbol between them. */
const LONGEST_MIDDLE = 3;
const LONGEST_RUN = 4096n;

export function isCell(piece: Piece): piece is Int {
  return typeof piece === 'bigint' || piece.kind === 'sum';
}

export function unknownText(what: string): Text {
  return [{ kind: 'unknown', what }];
}

function runOf(piece: Run | Unknown): Run {
  return piece.kind === 'run' ? piece : unmodelled(piece.what);
}

function cellsAt({ cells, isRight }: Run, length: number): Cells {
  return isRight ? cells.slice(cells.length - length) : cells.slice(0, length);
}

/** A run, or its cells if its length is known. */
export function run(parts: Omit<Run, 'kind'>): Text {
  const length = simplify(parts.length);
  const made = { ...parts, length, kind: 'run' } as const;
  return typeof length === 'bigint' ? cellsAt(made, Number(length)) : [made];
}

export function lengthOf(text: Text): Int {
  const runs = text.filter((piece) => !isCell(piece)).map((piece) => runOf(piece as Run | Unknown).length);
  return simplify(shift(sum(runs), BigInt(text.length - runs.length)));
}

/** With a path for each length of each run. */
export function allCells(text: Text): Cells {
  if (text.every(isCell)) return text;
  return text.flatMap((piece) => (isCell(piece) ? [piece] : cellsAt(runOf(piece), small(runOf(piece).length))));
}

export function fixedText(text: Text, what: string): string {
  return textOf(allCells(text)) ?? unmodelled(what);
}

/** `count` is not negative. */
export function repeatCell(cell: Int, count: Int): Text {
  const { hi } = rangeOf(count);
  return run({ cells: filled(hi > LONGEST_RUN ? small(count) : Number(hi), cell), length: count });
}

const isUniform = (cells: Cells): boolean => cells.every((cell) => cell === cells[0]);

/** Two runs whose lengths add up to `total`, with a few cells between them. */
function fused(left: Run, middle: Cells, right: Run, total: number): Cells {
  const padsAlike = middle.length === 0 && isUniform(right.cells) && left.filler === right.cells[0];
  if (padsAlike && !left.isRight) return fitted(left.cells, total, left.filler);
  const size = total + middle.length;
  const fillsAlike = middle.length === 0 && isUniform(left.cells) && right.filler === left.cells[0];
  return Array.from({ length: size }, (_, at) => {
    const fromEnd = size - at;
    const own = right.cells.at(-fromEnd) ?? right.filler ?? right.cells[0] ?? 0n;
    if (fillsAlike && right.isRight) return own;
    let cell = left.cells[at] ?? left.cells[0] ?? 0n;
    for (const [place, one] of [...middle, own].entries())
      cell = choose(atLeast(right.length, BigInt(fromEnd - middle.length + place)), one, cell);
    return simplify(cell);
  });
}

function appendRun(text: Piece[], right: Run): void {
  const at = text.findLastIndex((piece, place) => place < text.length - 1 - LONGEST_MIDDLE || !isCell(piece));
  const left = text[at];
  const isPair = left !== undefined && !isCell(left) && left.kind === 'run' && (!left.isRight || isUniform(left.cells));
  const total =
    isPair && (right.isRight || isUniform(right.cells)) ? simplify(add(left.length, right.length)) : undefined;
  if (isPair && typeof total === 'bigint')
    text.splice(at, text.length, ...fused(left, allCells(text.slice(at + 1)), right, Number(total)));
  else text.push(right);
}

export function append(text: Piece[], more: Text): Piece[] {
  for (const piece of more) {
    if (isCell(piece) || piece.kind === 'unknown') text.push(piece);
    else appendRun(text, piece);
  }
  return text;
}

export function concat(...texts: readonly Text[]): Text {
  return texts.reduce<Piece[]>(append, []);
}

/** The text as one run that starts at the left. */
export function asLeftRun(text: Text): Run {
  const last = text.at(-1);
  const head = text.slice(0, -1);
  if (last === undefined || isCell(last) || last.kind !== 'run' || last.isRight || !head.every(isCell)) {
    const cells = allCells(text);
    return { kind: 'run', cells, length: BigInt(cells.length) };
  }
  if (head.length === 0) return last;
  return { kind: 'run', cells: [...head, ...last.cells], length: shift(last.length, BigInt(head.length)) };
}

/** The cells of a run that starts at the left, with `fill` past its end. */
export function padded({ cells, length, filler }: Run, size: number, fill: Int = SPACE): Cells {
  const all = fitted(cells, size, fill);
  return filler === fill ? all : all.map((cell, at) => choose(greater(length, BigInt(at)), cell, fill));
}

export function areEqual(a: Text, b: Text): Bool {
  if (a.every(isCell) && b.every(isCell)) return areSame(a, b);
  const left = asLeftRun(a);
  const right = asLeftRun(b);
  const size = Math.max(left.cells.length, right.cells.length);
  const areTrimmed = left.filler === SPACE && right.filler === SPACE;
  return and(areTrimmed || equal(left.length, right.length), areSame(padded(left, size), padded(right, size)));
}

/** The first cells of a text that is long enough, if its first run is followed by one character over and over. */
function prefixOf(text: Text, count: number): Cells | undefined {
  const at = text.findIndex((piece) => !isCell(piece));
  const tail = text.slice(at + 1);
  if (at < 0 || at >= count) return allCells(text.slice(0, count));
  const piece = text[at] as Run | Unknown;
  if (runOf(piece).isRight || !tail.every(isCell) || !isUniform(tail)) return undefined;
  const rest =
    tail[0] === undefined ? fitted(runOf(piece).cells, count - at) : padded(runOf(piece), count - at, tail[0]);
  return [...allCells(text.slice(0, at)), ...rest];
}

function mirrored(text: Text): Text {
  return text
    .toReversed()
    .map((piece) =>
      isCell(piece)
        ? piece
        : { ...runOf(piece), cells: runOf(piece).cells.toReversed(), isRight: !runOf(piece).isRight },
    );
}

/** The path has decided that both ends are within the text, and in order. */
export function substring(text: Text, start: Int, givenEnd: Int): Text {
  const end = simplify(givenEnd);
  if (!text.every(isCell)) {
    const length = lengthOf(text);
    const from = simplify(start);
    if (from === 0n && end === length) return text;
    const prefix = typeof end === 'bigint' ? prefixOf(text, Number(end)) : undefined;
    if (prefix) return prefix.slice(small(start));
    const fromEnd = simplify(subtract(length, start));
    const suffix = typeof fromEnd === 'bigint' ? prefixOf(mirrored(text), Number(fromEnd)) : undefined;
    if (suffix) return suffix.toReversed().slice(0, small(subtract(end, start)));
    const left = asLeftRun(text);
    return substring(left.cells, start, end);
  }
  const from = small(start);
  return run({ cells: text.slice(from, Number(rangeOf(end).hi)), length: shift(end, -BigInt(from)) });
}

/** Without the characters at its end for which `isCut` holds. */
export function withoutTrailing(text: Text, isCut: (cell: Int) => Bool): Text {
  const { cells, length, filler } = asLeftRun(text);
  const onlySpaces =
    cells.every((cell) => isCut(cell) === equal(cell, SPACE)) && (typeof length === 'bigint' || filler === SPACE);
  let kept: Int = 0n;
  for (const [at, cell] of cells.entries()) {
    const isPast = !onlySpaces && atLeast(BigInt(at), length);
    kept = choose(isPast, kept, choose(isCut(cell), kept, BigInt(at + 1)));
  }
  return run({ cells, length: kept, filler: onlySpaces ? SPACE : undefined });
}

export interface NumberForm {
  readonly decimals?: number;
  readonly leastIntegers?: number;
  readonly isGrouped?: boolean;
}

/** The digits of a number that is not negative. The last `decimals` of them follow a point. */
export function numberText(given: Int, { decimals = 0, leastIntegers = 1, isGrouped = false }: NumberForm = {}): Text {
  const magnitude = simplify(given);
  const integers = Math.max(leastIntegers, String(rangeOf(magnitude).hi).length - decimals);
  const digits = numerals(magnitude, integers + decimals);
  const widthOf = (count: number): bigint => BigInt(count + (isGrouped && count > 0 ? Math.floor((count - 1) / 3) : 0));
  let length: Int = widthOf(leastIntegers);
  for (let count = leastIntegers + 1; count <= integers; count++)
    length = choose(atLeast(magnitude, powerOfTen(count + decimals - 1)), widthOf(count), length);
  const cells = digits
    .slice(0, integers)
    .flatMap((digit, at) => (isGrouped && at > 0 && (integers - at) % 3 === 0 ? [code(','), digit] : [digit]));
  const whole = run({ cells, length, isRight: true, filler: isGrouped ? undefined : ZERO });
  return decimals > 0 ? [...whole, code('.'), ...digits.slice(integers)] : whole;
}

/** One text where a condition holds, and another where it does not. */
export function eitherText(when: Bool, yes: Text, no: Text): Text {
  const left = asLeftRun(yes);
  const right = asLeftRun(no);
  const cells = Array.from({ length: Math.max(left.cells.length, right.cells.length) }, (_, at) =>
    choose(when, left.cells[at] ?? right.cells[at] ?? 0n, right.cells[at] ?? left.cells[at] ?? 0n),
  );
  return run({ cells, length: choose(when, left.length, right.length) });
}
