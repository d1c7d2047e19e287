import type { Case } from '../../contracts/case.js';
import type { Dialect } from '../../contracts/config.js';
import type { SeenValue } from '../../contracts/feedback.js';
import { padded, withoutTrailingSpaces } from '../../records/charset.js';
import { nextInOrder } from '../../records/collation.js';
import type { Decimal } from '../../records/decimal.js';
import { atScale, subtract } from '../../records/decimal.js';
import { formatDecimal } from '../../records/number.js';
import type { CaseSpace } from '../case-space.js';
import { isDate } from '../dates.js';
import type { Domain } from '../domain.js';
import { Draft } from '../draft.js';
import { withToken } from '../text/tokens.js';
import type { Spot } from './spots.js';
import { digitsOf } from './spots.js';

const DAY_MS = 86_400_000;

/** Bytes to put into a record. */
export interface Edit {
  readonly file: number;
  readonly row: number;
  readonly offset: number;
  readonly bytes: Buffer;
}

export function withEdits(space: CaseSpace, input: Case, edits: readonly Edit[]): Case | undefined {
  const draft = new Draft(space, input);
  const made = edits.filter(({ file, row, offset, bytes }) => draft.patch(file, row, offset, bytes));
  return made.length > 0 ? draft.finish() : undefined;
}

export function asNumber(value: SeenValue): Decimal | undefined {
  if (value.kind === 'number') return value;
  const text = value.bytes.toString('latin1');
  return /^\d{1,31}$/.test(text) ? { value: BigInt(text), scale: 0 } : undefined;
}

/** The nearest stored integer that stands to a goal as `sign` says. For 0, there may be none that is equal. */
function nearest(goal: Decimal, scale: number, sign: number): bigint {
  const stored = atScale(goal, scale);
  const own = Math.sign(Number(subtract({ value: stored, scale }, goal).value));
  return own === sign ? stored : stored + BigInt(sign);
}

/** The day before or after, if the text is a date. */
function nextDay(text: string, sign: number): string | undefined {
  const pattern = ['yyyymmdd', 'yyyy-mm-dd'].find((one) => /^(19|20)/.test(text) && isDate(text, one));
  if (!pattern || sign === 0) return undefined;
  const [, year, month, day] = /^(\d{4})-?(\d\d)-?(\d\d)/.exec(text) ?? [];
  const moved = new Date(Date.parse(`${year}-${month}-${day}`) + sign * DAY_MS).toISOString().slice(0, 10);
  return pattern.includes('-') ? moved : moved.replaceAll('-', '');
}

function nextText(text: Buffer, sign: number, collation: Dialect['collation']): Buffer {
  const spelt = text.toString('latin1');
  const day = nextDay(spelt, sign);
  if (day) return padded(Buffer.from(day), text.length);
  const number = /^\d+$/.test(spelt) ? BigInt(spelt) + BigInt(sign) : -1n;
  if (number >= 0n && String(number).length <= text.length) return digitsOf(number, text.length);
  const last = Math.max(0, withoutTrailingSpaces(text).length - 1);
  return Buffer.from(text.map((byte, at) => (at === last ? nextInOrder(byte, sign, collation) : byte)));
}

function asCharacters(goal: SeenValue, size: number): Buffer {
  // Beside text, a number counts as its own digits.
  if (goal.kind === 'number') return padded(digitsOf(goal.value, Math.min(goal.size || size, size)), size);
  return goal.repeated ? Buffer.alloc(size, goal.bytes) : padded(goal.bytes, size).subarray(0, size);
}

/** What an operand must be in order to be equal to a goal, or the least bit above or below it. */
function wantedText(seen: SeenValue, goal: SeenValue, sign: number, space: CaseSpace): Buffer | undefined {
  const { collation } = space.spec.dialect;
  if (seen.kind === 'text') return nextText(asCharacters(goal, seen.bytes.length), sign, collation);
  const number = asNumber(goal);
  const stored = number && nearest(number, seen.scale, sign);
  if (!number || stored === undefined || stored < 0n) return undefined;
  const day = nextDay(String(atScale(number, seen.scale)), sign);
  return digitsOf(day ? BigInt(day) : stored, seen.size);
}

function inNumber(spot: Spot, goal: Decimal, sign: number): Buffer | undefined {
  const { domain } = spot;
  const scale = domain.range?.scale ?? 0;
  const day = scale === 0 ? nextDay(String(atScale(goal, 0)), sign) : undefined;
  return domain.fromNumber(day ? BigInt(day) : nearest(goal, scale, sign));
}

/** The whole field, with the parts after the token moved along. */
function inToken({ domain, offset, size, prefix = '' }: Spot, record: Buffer, token: string): Buffer {
  const from = offset - domain.slot.offset;
  const text = withToken(domain.of(record).toString('latin1'), { from, to: from + size }, prefix + token);
  return padded(Buffer.from(text, 'latin1'), domain.slot.size).subarray(0, domain.slot.size);
}

/** An operand that is longer than its field was padded on the way, and the padding is not the next field's. */
function withinFields(fields: readonly Domain[], offset: number, text: Buffer, seen: SeenValue): Buffer {
  const filled = seen.kind === 'text' ? withoutTrailingSpaces(seen.bytes).length : text.length;
  const end = offset + Math.max(1, filled, withoutTrailingSpaces(text).length);
  const slot = fields.find((domain) => domain.slot.offset + domain.slot.size >= end)?.slot;
  return slot ? text.subarray(0, slot.offset + slot.size - offset) : text;
}

export interface Wish {
  /** The operand as it is, and what it is compared with. */
  readonly seen: SeenValue;
  readonly goal: SeenValue;
  /** How it is to stand to the goal. */
  readonly sign: number;
}

/** The edit that makes the operand at a spot what is wished, if its field can hold that. */
export function editFor(space: CaseSpace, input: Case, spot: Spot, { seen, goal, sign }: Wish): Edit | undefined {
  const { file, row, offset, domain, form } = spot;
  const record = input.files[file]?.[row];
  const number = asNumber(goal);
  if (!record) return undefined;
  if (form === 'number') {
    const bytes = number && inNumber(spot, number, sign);
    return bytes && { file, row, offset, bytes };
  }
  if (form === 'length') {
    const token = record.bytes.toString('latin1', offset, offset + spot.size);
    const length = number ? Math.max(0, Number(nearest(number, 0, sign))) : token.length;
    const resized = token.padEnd(Math.min(length, domain.slot.size), token.at(-1) ?? '1').slice(0, length);
    return { file, row, offset: domain.slot.offset, bytes: inToken(spot, record.bytes, resized) };
  }
  const text = wantedText(seen, goal, sign, space);
  if (form === 'characters')
    return text && { file, row, offset, bytes: withinFields(space.fieldsOf(file, record.layout), offset, text, seen) };
  const spelt = seen.kind === 'number' && number && formatDecimal(nearest(number, seen.scale, sign), seen.scale);
  const isAnyWord = sign !== 0 && seen.kind === 'text' && spot.size === 0;
  const word = isAnyWord ? String(space.random.digits(2)) : text?.toString('latin1').trimEnd();
  const token = spelt ? spelt.replace(/\.0+$/, '') : word;
  return token === undefined
    ? undefined
    : { file, row, offset: domain.slot.offset, bytes: inToken(spot, record.bytes, token) };
}

/** The edit that gives the field at a spot one of its constants, or any everyday value. */
export function redraw({ values, random }: CaseSpace, { file, row, domain }: Spot): Edit {
  const { offset, size } = domain.slot;
  const constant = random.chance(0.5) ? random.pick(domain.constants) : undefined;
  if (constant) return { file, row, offset, bytes: constant };
  const bytes = domain.range ? values.typical(domain) : values.fromText(domain, random.text('KQVWXZ', size));
  return { file, row, offset, bytes };
}
