// Prints what runners/legacy/cobol-host/measured-text.c does with dynamic-length and UTF-8 items.
import type { DataItem, Literal } from '../data/data-item.js';
import { printBytes } from '../probes/print-tokens.js';
import type { Program } from '../program/program.js';
import { hostFunction, hostNumber, hostStatement } from './host-calls.js';
import { measureOf, printPage } from './item-shape.js';

type Pieces = readonly string[];

/** An item, and how the source names the whole of it. */
export interface Named {
  readonly item: DataItem;
  readonly pieces: Pieces;
}

const FIGURATIVES: Readonly<Record<string, string>> = { SPACE: ' ', ZERO: '0', QUOTE: '"', 'HIGH-VALUE': '\xff' };

/** A figurative constant is one character, and a number is its digits. */
export function bytesToAssign(literal: Literal): string {
  if (literal.kind === 'figurative') return FIGURATIVES[literal.name] ?? '\0';
  return literal.kind === 'string' ? literal.bytes : String(literal.value);
}

export function printContent(program: Program, { item, pieces }: Named): string[] {
  return hostFunction('content', measureOf(program, item), pieces);
}

/** Some of its characters, as a reference modification, which can also receive. `bounds` are the start and the length. */
export function printPart(
  program: Program,
  { item, pieces }: Named,
  bounds: readonly Pieces[],
  mayBeEmpty = false,
): string[] {
  const numbers = [...measureOf(program, item), Number(mayBeEmpty)];
  const start = hostNumber('partStart', numbers, pieces, ...bounds);
  return [...pieces, '(', ...start, ':', ...hostNumber('partLength', numbers, pieces, ...bounds), ')'];
}

/** A MOVE into the whole of an item. `pieces` of a plain literal may be those of a mutant. */
export function printAssign(
  program: Program,
  sender: { pieces: Pieces; ccsid: number; literal?: Literal },
  to: Named,
): string[] {
  const { literal, ccsid } = sender;
  const isRepeated = literal !== undefined && literal.kind !== 'number' && (literal.kind !== 'string' || literal.all);
  const isEmpty = literal?.kind === 'string' && literal.bytes === '';
  const value = isRepeated ? printBytes(bytesToAssign(literal)) : sender.pieces;
  const numbers = [...measureOf(program, to.item), Number(isRepeated && !isEmpty && !to.item.lengthLimit)];
  return hostStatement('assign', numbers, printPage(program), to.pieces, [String(ccsid)], ...(isEmpty ? [] : [value]));
}

/** Text in another coded character set. Each CCSID is an operand. */
export function printTranscoded(program: Program, from: Pieces, to: Pieces, text: Pieces): string[] {
  return hostFunction('transcode', [], printPage(program), from, to, text);
}
