// DISPLAY and ACCEPT, as runners/legacy/cobol-host has them.
import { type ActionStatement, operandsAfter } from '../../cobol/procedure/operands.js';
import type { Expression } from '../../cobol/procedure/tree.js';
import { powerOfTen } from '../../records/decimal.js';
import { atLeast } from '../terms/logic.js';
import { decide } from '../terms/path.js';
import { Stop, unmodelled } from '../terms/stop.js';
import type { Int } from '../terms/term.js';
import { type Cells, cellsOf, code, fitted, LINE_FEED, numerals } from '../values/cells.js';
import { encodeSigned, isStoredNumber } from '../values/stored-number.js';
import { soleOperand } from './data-verbs.js';
import { bytesOf, type Datum, signedOf, write } from './datum.js';
import { clockDigits } from './functions.js';
import type { Instance } from './instance.js';
import { usesAllBits } from './move.js';
import type { Operands } from './operands.js';

/** By its size, the digits of a binary item that uses every bit. */
const ALL_DIGITS = [0, 3, 5, 8, 10, 13, 15, 17, 20];
const REGISTER_DIGITS: Readonly<Record<string, readonly [digits: number, isSigned: boolean]>> = {
  'RETURN-CODE': [4, true],
  'SORT-RETURN': [4, true],
  TALLY: [5, false],
  'LENGTH OF': [9, false],
  LENGTH: [9, false],
};
const CARD_SIZE = 80;
const DAY_MS = 86_400_000;

function zoned(digits: number, signed = false) {
  return { kind: 'zoned', digits, scale: 0, signed, sign_leading: false, sign_separate: false } as const;
}

function shownNumber(datum: Datum, digits: number, isSigned: boolean, { dialect }: Instance): Cells {
  const number = signedOf(datum, dialect);
  if (decide(atLeast(number.magnitude, powerOfTen(digits)))) unmodelled('DISPLAY');
  if (isSigned && dialect.dispsign === 'sep')
    return [code(number.isNegative ? '-' : '+'), ...numerals(number.magnitude, digits)];
  return encodeSigned(number, zoned(digits, number.isNegative), digits, dialect.sign);
}

function shown(operand: Expression, operands: Operands): Cells {
  const { instance } = operands;
  const { dialect } = instance;
  const datum = operands.datum(operand);
  const isZos = dialect.platform === 'zos';
  if (datum.kind === 'number') {
    const [written = ''] = operands.wordsBetween(operand.from, operand.to);
    if (operand.kind === 'literal' && /^\d+$/.test(written)) return cellsOf(written);
    const name = operand.kind === 'function' ? operand.name : written;
    const picture = isZos ? REGISTER_DIGITS[name] : undefined;
    return picture ? shownNumber(datum, ...picture, instance) : unmodelled(`DISPLAY ${name}`);
  }
  if (datum.kind === 'fill' || !isStoredNumber(datum.type)) return bytesOf(datum);
  const { type, cells, item } = datum;
  const isPlain =
    type.kind === 'zoned' &&
    (isZos ? !type.signed || type.sign_separate || dialect.dispsign === 'compat' : !type.signed && type.scale === 0);
  if (isPlain) return cells;
  if (!isZos || type.scale < 0 || type.scale > type.digits) unmodelled(`DISPLAY ${item?.name}`);
  const allDigits = (ALL_DIGITS[cells.length] ?? 0) - Number(cells.length === 8 && type.signed);
  return shownNumber(datum, usesAllBits(type, dialect) ? allDigits : type.digits, type.signed, instance);
}

function fromClock(words: string, instance: Instance): string | undefined {
  const now = clockDigits(instance);
  const day = new Date(`${instance.clock.slice(0, 10)}T00:00:00Z`);
  const ordinal = String((day.getTime() - Date.UTC(day.getUTCFullYear(), 0, 0)) / DAY_MS).padStart(3, '0');
  return {
    DATE: now.slice(2, 8),
    'DATE YYYYMMDD': now.slice(0, 8),
    DAY: now.slice(2, 4) + ordinal,
    'DAY YYYYDDD': now.slice(0, 4) + ordinal,
    'DAY-OF-WEEK': String(day.getUTCDay() || 7),
    TIME: now.slice(8, 16),
  }[words];
}

export class Console {
  readonly stdout: Int[] = [];
  private accepted = 0;

  constructor(private readonly cards: readonly Cells[]) {}

  display(statement: ActionStatement, operands: Operands): void {
    const [device] = operandsAfter(statement, 'UPON').flatMap(({ from, to }) => operands.wordsBetween(from, to));
    const odd = [...statement.keywords].find((word) => !['UPON', 'WITH', 'NO', 'ADVANCING'].includes(word));
    if (odd || (device && !['SYSOUT', 'CONSOLE', 'SYSERR'].includes(device))) unmodelled(`DISPLAY ${odd ?? device}`);
    if (device === 'SYSERR') return;
    for (const operand of operandsAfter(statement, '')) this.stdout.push(...shown(operand, operands));
    if (!statement.keywords.has('ADVANCING')) this.stdout.push(LINE_FEED);
  }

  /** Returns the number of the card that it has read, or -1 if none was left. */
  accept(statement: ActionStatement, operands: Operands): number | undefined {
    const target = soleOperand(statement, '');
    const source = operandsAfter(statement, 'FROM')
      .flatMap(({ from, to }) => operands.wordsBetween(from, to))
      .join(' ');
    const digits = fromClock(source, operands.instance);
    if (digits) {
      operands.assign({ kind: 'bytes', cells: cellsOf(digits), type: zoned(digits.length) }, target);
      return undefined;
    }
    if (source !== '' && source !== 'SYSIN') unmodelled(`ACCEPT FROM ${source}`);
    const place = operands.receiver(target);
    const card = this.cards[this.accepted];
    const isZos = operands.instance.dialect.platform === 'zos';
    if (!card && (!isZos || this.cards.length === 0)) throw new Stop('undefined', 'sysin-exhausted');
    if (!card) return -1;
    const isCopied = !place.type || place.type.kind === 'text' || (isZos && place.type.kind === 'zoned');
    if (!isCopied || place.size > CARD_SIZE) unmodelled(`ACCEPT ${place.item?.name}`);
    write(place, fitted(card, place.size));
    return this.accepted++;
  }
}
