import type { Case } from '../../contracts/case.js';
import type { SeenValue } from '../../contracts/feedback.js';
import { withoutTrailingSpaces } from '../../records/charset.js';
import type { Decimal } from '../../records/decimal.js';
import { absolute, subtract } from '../../records/decimal.js';
import type { CaseSpace } from '../case-space.js';
import type { Domain } from '../domain.js';
import type { Cell } from '../draft.js';

/** In a longer file, operands are looked for in this many records. */
const MAX_ROWS = 64;
const MAX_SPOTS = 48;

/** Bytes of a case that hold an operand: a field's number, some characters, or a part of delimited text. */
export interface Spot extends Cell {
  /** With `length`, the operand is the length of a token. */
  readonly form: 'number' | 'characters' | 'token' | 'length';
  /** For a token that is not there yet, the delimiters that must come before it. */
  readonly prefix?: string;
  readonly offset: number;
  readonly size: number;
}

/** The same for a spot in any record of its file. */
export function keyOfSpot({ file, offset }: Spot): string {
  return `${file} ${offset}`;
}

export function digitsOf(value: bigint, size: number): Buffer {
  return Buffer.from(String(absolute(value)).padStart(size, '0').slice(-size));
}

/** Whether so many characters or digits are unlikely to be in a field by chance. */
export function isDistinct(seen: SeenValue): boolean {
  if (seen.kind === 'number') return absolute(seen.value) >= 100n;
  return new Set(withoutTrailingSpaces(seen.bytes)).size >= 3;
}

function holdsNumber(domain: Domain, record: Buffer, number: Decimal): boolean {
  const value = domain.numberIn(record);
  return value !== undefined && subtract({ value, scale: domain.range?.scale ?? 0 }, number).value === 0n;
}

function startsAt(record: Buffer, offset: number, characters: Buffer, length: number): boolean {
  for (let at = 0; at < length; at += 1) if (record[offset + at] !== characters[at]) return false;
  return true;
}

/** Where an operand stands in these fields of a case. Whole fields come first. */
export function findSpots(
  space: CaseSpace,
  input: Case,
  seen: SeenValue,
  fieldsOf: (file: number, layout: number) => readonly Domain[],
  current?: { file: number; row: number },
): Spot[] {
  if (seen.kind === 'text' && seen.repeated) return [];
  const whole: Spot[] = [];
  const parts: Spot[] = [];
  const characters = seen.kind === 'text' ? seen.bytes : digitsOf(seen.value, Math.max(1, seen.size));
  const trimmed = withoutTrailingSpaces(characters);
  const mayBeCharacters = seen.kind === 'text' || (seen.size > 0 && seen.value >= 0n);
  for (const file of space.inputs) {
    const rows = input.files[file] ?? [];
    const first = file === current?.file ? [current.row] : [];
    for (const row of new Set([...first, ...rows.slice(0, MAX_ROWS).keys()])) {
      const { bytes, layout } = rows[row] ?? {};
      if (!bytes || layout === undefined) continue;
      let inner = mayBeCharacters && trimmed.length > 0 ? bytes.indexOf(trimmed) : -1;
      for (const domain of fieldsOf(file, layout)) {
        if (whole.length >= MAX_SPOTS) break;
        const { offset, size, type } = domain.slot;
        if (seen.kind === 'number' && domain.range) {
          const isEqual = holdsNumber(domain, bytes, seen);
          if (isEqual) whole.push({ file, row, domain, form: 'number', offset, size });
          if (isEqual || size === seen.size) continue;
        }
        if (!mayBeCharacters || (type.kind !== 'text' && type.kind !== 'zoned' && size !== characters.length)) continue;
        while (inner >= 0 && inner <= offset) inner = bytes.indexOf(trimmed, offset + 1);
        // Characters that start a field may go on through the next ones, as a date in three fields does.
        const isAligned = startsAt(
          bytes,
          offset,
          characters,
          Math.max(trimmed.length, Math.min(characters.length, size)),
        );
        if (!isAligned && (inner < 0 || inner + trimmed.length > offset + size || parts.length >= MAX_SPOTS)) continue;
        const spots = isAligned && (size === characters.length || characters.length > 2) ? whole : parts;
        spots.push({
          file,
          row,
          domain,
          form: 'characters',
          offset: isAligned ? offset : inner,
          size: characters.length,
        });
      }
    }
  }
  const isCurrent = ({ file, row }: Spot): boolean => file === current?.file && row === current.row;
  const needsParts = whole.length === 0 || (characters.length <= 2 && space.random.chance(0.2));
  return [...whole, ...(needsParts ? parts : parts.filter((spot) => isCurrent(spot) && !whole.some(isCurrent)))];
}
