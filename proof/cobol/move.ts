// MOVE, and the store of a result.
import type { DataItem } from '../../cobol/data/data-item.js';
import type { ProgramDialect } from '../../cobol/program/dialect.js';
import type { FieldType } from '../../contracts/field.js';
import { powerOfTen } from '../../records/decimal.js';
import { deEdit } from '../../records/edited.js';
import { div, mod } from '../terms/arithmetic.js';
import { atLeast, between, equal, less } from '../terms/logic.js';
import { decide, simplify } from '../terms/path.js';
import { Stop, unmodelled } from '../terms/stop.js';
import { type Int, scale } from '../terms/term.js';
import { type Cells, code, filled, fitted, isBlank, numerals, SPACE, textOf, ZERO } from '../values/cells.js';
import { magnitudeOf, type Signed, signed, withSign } from '../values/decimal.js';
import { encodeNumber, encodeSigned, isStoredNumber, type NumberType, PLUS } from '../values/stored-number.js';
import { bytesOf, type Datum, type Place, placeWithin, read, repeated, signedOf, write, ZEROS } from './datum.js';
import { edit } from './editing.js';

/** GnuCOBOL and the mainframe differ in a `0` or `/` among suppressed zeros. */
const SUPPRESSED_INSERTION = /[Z*$+-].*[0/]/;

type Receiving = Extract<FieldType, { digits: number }>;

export function usesAllBits(type: FieldType, dialect: ProgramDialect): boolean {
  return type.kind === 'binary' && (type.native || dialect.trunc === 'bin');
}

/** The path has decided whether digits are lost, so the usual path has the plain number. */
function lastDigits(magnitude: Int, digits: number): { kept: Int; isWhole: boolean } {
  const limit = powerOfTen(digits);
  const isWhole = decide(less(magnitude, limit));
  return { kept: isWhole ? magnitude : simplify(mod(magnitude, limit)), isWhole };
}

function putBits(number: Signed, to: Place, type: NumberType, dialect: ProgramDialect): void {
  const value = type.signed ? withSign(number) : number.magnitude;
  const room = 1n << BigInt(8 * to.size - Number(type.signed));
  if (!decide(between(value, -room, room - 1n))) unmodelled(`COMP-5 ${to.item?.name}`);
  write(to, encodeNumber(value, PLUS, type, to.size, dialect.sign));
}

/** The magnitude is at the receiver's scale. False if it does not fit. With `isGuarded`, nothing is then stored. */
function put(number: Signed, to: Place, type: Receiving, dialect: ProgramDialect, isGuarded = false): boolean {
  if (type.kind === 'binary' && usesAllBits(type, dialect) && !(isGuarded && dialect.platform === 'zos')) {
    putBits(number, to, type, dialect);
    return true;
  }
  const { kept, isWhole } = lastDigits(number.magnitude, type.digits);
  if (!isWhole && isGuarded) return false;
  if (!isWhole && type.kind === 'binary' && dialect.trunc === 'opt') throw new Stop('undefined', 'trunc-opt');
  const cut = { magnitude: kept, isNegative: number.isNegative };
  if (type.kind === 'edited' && dialect.platform !== 'zos') {
    const isOdd = !isWhole || SUPPRESSED_INSERTION.test(type.picture) || (cut.isNegative && decide(equal(kept, 0n)));
    if (isOdd) unmodelled(`PIC ${to.item?.picture}`);
  }
  write(to, type.kind === 'edited' ? edit(cut, type) : encodeSigned(cut, type, to.size, dialect.sign));
  return isWhole;
}

export function receivingType({ type, item }: Place): Receiving {
  return type && 'digits' in type ? type : unmodelled(item?.name ?? 'COMPUTE');
}

/** Stores the digits of a result, which are at the receiver's scale. False for a size error. */
export function store(digits: Int, to: Place, dialect: ProgramDialect, isGuarded = false): boolean {
  const type = receivingType(to);
  const number = type.signed ? signed(digits) : { magnitude: magnitudeOf(digits), isNegative: false };
  return put(number, to, type, dialect, isGuarded);
}

/** The characters that a number has as text: its digits, with no sign. */
export function asText(from: Datum, dialect: ProgramDialect): Cells {
  if (from.kind !== 'bytes' || !isStoredNumber(from.type)) return bytesOf(from);
  const { type, cells, item } = from;
  if (type.scale < 0 || type.scale > type.digits) unmodelled(`PIC ${item?.picture}`);
  if (type.kind === 'zoned' && !type.signed) return cells;
  const { magnitude } = signedOf(from, dialect);
  if (decide(atLeast(magnitude, powerOfTen(type.digits)))) unmodelled(`COMP ${item?.name}`);
  return numerals(magnitude, type.digits);
}

function symbolsOf({ picture = '' }: DataItem): string {
  return picture.replace(/(.)\((\d+)\)/g, (_, symbol: string, count: string) => symbol.repeat(Number(count)));
}

function placeText(cells: Cells, { size, item }: Place): Cells {
  if (item?.justified) return [...filled(size - cells.length, SPACE), ...cells.slice(-size)];
  const symbols = item?.type?.kind === 'text' ? symbolsOf(item) : '';
  if (!/[B0/]/.test(symbols)) return fitted(cells, size);
  let used = 0;
  return [...symbols].map((symbol) =>
    '0/'.includes(symbol) ? code(symbol) : ((symbol !== 'B' ? cells[used++] : SPACE) ?? SPACE),
  );
}

function sentNumber(from: Datum, dialect: ProgramDialect): Signed & { scale: number } {
  if (from.kind !== 'bytes' || isStoredNumber(from.type)) return signedOf(from, dialect);
  if (from.type?.kind !== 'edited') return signedOf(decide(isBlank(from.cells)) ? ZEROS : from, dialect);
  const shown = textOf(from.cells);
  const value = shown === undefined ? undefined : deEdit(shown, from.type);
  return { ...signed(value ?? unmodelled(`MOVE ${from.item?.name}`)), scale: from.type.scale };
}

function isSameType(from: Datum, to: Place): from is Datum & { kind: 'bytes' } {
  return (
    from.kind === 'bytes' && from.cells.length === to.size && JSON.stringify(from.type) === JSON.stringify(to.type)
  );
}

function moveNumber(from: Datum, to: Place, type: Receiving, dialect: ProgramDialect): void {
  if (from.kind === 'fill' && !from.isZero) {
    if (type.kind === 'packed' || type.kind === 'binary' || from.pattern.length > 1)
      unmodelled(`MOVE ALL ${to.item?.name}`);
    write(to, repeated(from.pattern, to.size));
  } else if (type.kind !== 'edited' && isSameType(from, to)) write(to, from.cells);
  else {
    const number = sentNumber(from, dialect);
    const gap = type.scale - number.scale;
    const magnitude = gap >= 0 ? scale(number.magnitude, powerOfTen(gap)) : div(number.magnitude, powerOfTen(-gap));
    put({ magnitude: simplify(magnitude), isNegative: number.isNegative }, to, type, dialect);
  }
}

export function move(from: Datum, to: Place, dialect: ProgramDialect): void {
  const { type, item } = to;
  if (from.kind === 'bytes' && (!from.type || !type))
    write(to, item?.justified ? placeText(from.cells, to) : fitted(from.cells, to.size));
  else if (type && 'digits' in type) moveNumber(from, to, type, dialect);
  else write(to, placeText(from.kind === 'fill' ? repeated(from.pattern, to.size) : asText(from, dialect), to));
}

/** The elementary items of two groups that have one name, as MOVE CORRESPONDING pairs them. */
export function corresponding(from: Place, to: Place): [Place, Place][] {
  const membersOf = (group: Place): Place[] =>
    (group.item?.children ?? [])
      .filter(({ name, redefines, occurs }) => name !== 'FILLER' && !redefines && !occurs)
      .map((child) => placeWithin(group, child));
  const receivers = membersOf(to);
  return membersOf(from).flatMap((sender): [Place, Place][] => {
    const receiver = receivers.find(({ item }) => item?.name === sender.item?.name);
    if (!receiver) return [];
    return sender.type || receiver.type ? [[sender, receiver]] : corresponding(sender, receiver);
  });
}

/** Calls `visit` for each entry of each item of a group that redefines no other. */
export function forEachMember(group: Place, visit: (member: Place) => void): void {
  for (const child of group.item?.children ?? []) {
    if (child.redefines) continue;
    const first = placeWithin(group, child);
    for (let at = 0; at < (child.occurs?.max ?? 1); at++) visit({ ...first, offset: first.offset + at * child.size });
  }
}

export function isOverpunched(type: FieldType | undefined): boolean {
  return type?.kind === 'zoned' && !type.sign_separate;
}

export function isModelledType(type: FieldType | undefined): boolean {
  return !type || isStoredNumber(type) || type.kind === 'edited' || (type.kind === 'text' && !type.utf8);
}

/** What a record holds when its program starts. With no VALUE, that is what GnuCOBOL gives it. */
export function setInitial(
  place: Place,
  valueFor: (item: DataItem) => Datum | undefined,
  dialect: ProgramDialect,
): void {
  const { type, item, size } = place;
  if (!isModelledType(type)) unmodelled(item?.name ?? '');
  const value = item && valueFor(item);
  const isFilled = value?.kind === 'fill' && isOverpunched(type);
  const isText = !type || type.kind === 'text' || (type.kind === 'edited' && value?.kind !== 'number') || isFilled;
  if (value && type?.kind === 'edited' && type.blank_when_zero) unmodelled(`VALUE ${item?.name}`);
  if (value && isText)
    write(place, value.kind === 'fill' ? repeated(value.pattern, size) : fitted(bytesOf(value), size));
  else if (value) move(value, place, dialect);
  else if (!type) forEachMember(place, (member) => setInitial(member, valueFor, dialect));
  else if (type.kind === 'text') write(place, placeText([], place));
  else if (isOverpunched(type)) write(place, filled(size, ZERO));
  else move(ZEROS, place, dialect);
}

export function overlapsForwards(from: Place, to: Place): boolean {
  return from.area === to.area && to.offset > from.offset && to.offset < from.offset + Math.min(from.size, to.size);
}

/** On the mainframe a MOVE goes from left to right, and so repeats what it has just moved. */
export function moveOverlapping(from: Place, to: Place): void {
  const count = Math.min(from.size, to.size);
  write(to, fitted(repeated(read(from).slice(0, to.offset - from.offset), count), to.size));
}
