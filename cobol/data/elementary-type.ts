import type { FieldType } from '../../contracts/field.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { DataOptions } from './data-options.js';
import { dynamicSize } from './dynamic-length.js';
import type { Entry } from './entry.js';
import { type Picture, parsePicture } from './picture.js';
import type { Usage } from './usage.js';

export interface Storage {
  readonly type: FieldType;
  readonly size: number;
}

const HOST_POINTER_BYTES = 8;

/**
 * How an elementary item is stored. `entry` already has the USAGE and SIGN of its groups. Undefined for an entry that
 * describes no storage: a group whose items are in a copybook that is missing.
 */
export function elementaryType(entry: Entry, options: DataOptions): Storage | undefined {
  const { usage = { kind: 'display' }, name, place } = entry;
  if ('size' in usage) return withoutPicture(usage, options);
  if (entry.picture === undefined) {
    // IBM lets a literal stand in for the picture.
    return entry.value?.kind === 'string' ? { type: { kind: 'text' }, size: entry.value.bytes.length } : undefined;
  }
  const picture = parsePicture(entry.picture, options, place);
  if (entry.lengthLimit) return dynamicText(picture, entry.lengthLimit);
  if (usage.kind === 'display' || usage.kind === 'national' || usage.kind === 'dbcs')
    return characters(entry, picture, options);
  if (picture.category === 'text' && (usage.kind === 'comp-x' || usage.kind === 'comp-5') && picture.length <= 8) {
    const size = usage.kind === 'comp-x' ? picture.length : 2 ** Math.ceil(Math.log2(picture.length));
    return { type: integer(picture.length, false, usage.kind === 'comp-5'), size };
  }
  if (picture.category !== 'numeric') {
    throw new UserError(reason('usage-needs-numeric-picture', { name }), place);
  }
  const { digits, scale, signed } = picture;
  if (usage.kind === 'comp-6' && !signed) {
    return { type: { kind: 'packed', digits, scale, signed, signless: true }, size: Math.ceil(digits / 2) };
  }
  if (usage.kind === 'packed' || usage.kind === 'comp-6') {
    return { type: { kind: 'packed', digits, scale, signed }, size: Math.floor(digits / 2) + 1 };
  }
  const type = { kind: 'binary', digits, scale, signed, native: usage.kind === 'comp-5' } as const;
  if (usage.kind === 'comp-x') return { type, size: Math.ceil((digits * Math.log2(10)) / 8) };
  if (digits <= 2 && type.native && !options.mainframe) return { type, size: 1 };
  const size = digits <= 4 ? 2 : digits <= 9 ? 4 : digits <= 18 ? 8 : 16;
  return { type: type.native && options.compiled ? { ...type, big_endian: true } : type, size };
}

function isWhollyMainframe({ mainframe, compiled }: DataOptions): boolean {
  return Boolean(mainframe && !compiled);
}

function withoutPicture(
  { kind, size, signed = true }: Extract<Usage, { size: number }>,
  options: DataOptions,
): Storage {
  if (kind === 'float') return { type: { kind }, size };
  if (kind === 'integer') return { type: integer(size, signed, true), size };
  const isOfCobc = kind === 'data-pointer' ? !options.mainframe : kind === 'pointer' && !isWhollyMainframe(options);
  return { type: { kind: 'address' }, size: isOfCobc ? HOST_POINTER_BYTES : size };
}

/** A binary number that is declared by its size has as many digits as always fit. */
function integer(size: number, signed: boolean, native: boolean): FieldType {
  return { kind: 'binary', digits: Math.floor((size * 8 - Number(signed)) * Math.log10(2)), scale: 0, signed, native };
}

/** Only special registers are national. */
function dynamicText({ category }: Picture, limit: number): Storage {
  const size = dynamicSize(limit);
  if (category === 'national') return { type: { kind: 'national' }, size };
  return { type: category === 'utf-8' ? { kind: 'text', utf8: true } : { kind: 'text' }, size };
}

function utf8Text({ byteLength }: Entry, characters: number): Storage {
  if (byteLength) return { type: { kind: 'text', utf8: true }, size: byteLength };
  return { type: { kind: 'text', utf8: true, characters }, size: 4 * characters };
}

function characters(entry: Entry, picture: Picture, options: DataOptions): Storage {
  const { length } = picture;
  const usage = entry.usage?.kind;
  if (!('digits' in picture)) {
    if (picture.category === 'text') return { type: { kind: 'text' }, size: length };
    if (picture.category === 'alphabetic') return { type: { kind: 'text', alphabetic: true }, size: length };
    if (picture.category === 'utf-8') return utf8Text(entry, length);
    const dbcs = picture.category === 'dbcs' || usage === 'dbcs' || (options.nIsDbcs && usage !== 'national');
    return { type: { kind: dbcs ? 'dbcs' : 'national' }, size: length * 2 };
  }
  const { digits, scale, signed, symbols, currency } = picture;
  const national = usage === 'national' && isWhollyMainframe(options);
  if (picture.category === 'edited' || (entry.blankWhenZero && !signed)) {
    if (national) return { type: { kind: 'national' }, size: length * 2 };
    const sign = options.currencySigns?.get(currency ?? '');
    const extras = {
      ...(entry.blankWhenZero && { blank_when_zero: true }),
      ...(options.decimalComma && { decimal_comma: true }),
      ...(currency && currency !== '$' && { currency }),
      ...(sign && sign.text !== currency && { currency_sign: sign.text }),
    };
    const size = length + (sign?.bytes.length ?? 1) - 1;
    return { type: { kind: 'edited', digits, scale, signed, picture: symbols, ...extras }, size };
  }
  const { leading = false, separate = false } = (signed && entry.sign) || {};
  return {
    type: {
      kind: 'zoned',
      digits,
      scale,
      signed,
      sign_leading: leading,
      sign_separate: separate,
      ...(national && { national }),
    },
    size: (length + Number(separate)) * (national ? 2 : 1),
  };
}
