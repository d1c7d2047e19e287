// String.format and DecimalFormat.
import { div, mod, subtract } from '../../terms/arithmetic.js';
import { atLeast, atMost, equal } from '../../terms/logic.js';
import { decide, lookUp, rangeOf } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { Int } from '../../terms/term.js';
import { cellsOf, code, digitsOf, SPACE, upperCase, ZERO } from '../../values/cells.js';
import { atScale, type Decimal, type Rounding, signed, whole } from '../../values/decimal.js';
import {
  Box,
  boxed,
  type Instance,
  type JArray,
  JavaObject,
  type JString,
  jvm,
  type Models,
  Plain,
  Real,
  type Value,
} from '../objects.js';
import {
  allCells,
  concat,
  fixedText,
  lengthOf,
  type NumberForm,
  numberText,
  repeatCell,
  substring,
  type Text,
  unknownText,
} from '../text.js';
import { BigNumber, roundingOf } from './big-numbers.js';
import type { Locale } from './charsets.js';
import { show } from './show.js';
import { changeCase } from './strings.js';

const SPECIFIER = /%(?:(\d+)\$)?([-#+ 0,(<]*)(\d+)?(?:\.(\d+))?(.?)|[^%]+/gs;
const BITS: Readonly<Record<string, number>> = { Byte: 8, Short: 16, Integer: 32, Long: 64 };
/** The flags that are modelled, for each conversion that is. */
const FLAGS: Readonly<Record<string, RegExp>> = {
  d: /^[-+ 0,]*$/,
  f: /^[-+ 0,]*$/,
  s: /^-?$/,
  c: /^-?$/,
  x: /^[-0]?$/,
};

const hexDigit = (digit: bigint): bigint => code(digit.toString(16));

function paddingFor(text: Text, width: number, fill: Int): Text {
  const missing = subtract(BigInt(width), lengthOf(text));
  return decide(atLeast(missing, 0n)) ? repeatCell(fill, missing) : [];
}

export function hexText(number: Int, leastDigits: number): Text {
  const digits = digitsOf(number, Math.max(leastDigits, rangeOf(number).hi.toString(16).length), 16n);
  while (digits.length > leastDigits && decide(equal(div(number, 16n ** BigInt(digits.length - 1)), 0n)))
    digits.shift();
  return digits.map((digit) => lookUp(digit, hexDigit));
}

function integerIn(value: Value): Int | undefined {
  if (value instanceof BigNumber) return value.type === 'BigInteger' ? value.value : undefined;
  return value instanceof Box && value.type in BITS ? value.value : undefined;
}

function formatNumber(number: Decimal, decimals: number, flags: string, width: number): Text {
  const { magnitude, isNegative } = signed(number.value);
  const sign = cellsOf(isNegative ? '-' : (/[+ ]/.exec(flags)?.[0] ?? ''));
  const digits = atScale({ value: magnitude, scale: number.scale }, decimals, 'HALF_UP');
  const form = { decimals, isGrouped: flags.includes(',') };
  if (!flags.includes('0')) return concat(sign, numberText(digits, form));
  const room = width - sign.length;
  if (form.isGrouped) return concat(sign, paddingFor(numberText(digits, form), room, ZERO), numberText(digits, form));
  const leastIntegers = Math.max(1, room - decimals - Number(decimals > 0));
  // Ports pad a number that they know to fit, and where it does its length is fixed.
  decide(atMost(digits, 10n ** BigInt(leastIntegers + decimals) - 1n));
  return concat(sign, numberText(digits, { decimals, leastIntegers }));
}

function convert(
  letter: string,
  value: Value,
  flags: string,
  width: number,
  precision: number | undefined,
): Text | undefined {
  if (letter === 's') {
    const text = show(value);
    return precision === undefined || decide(atMost(lengthOf(text), BigInt(precision)))
      ? text
      : substring(text, 0n, BigInt(precision));
  }
  if (letter === 'f') {
    if (value instanceof Box && value.value instanceof Real) return unknownText('String.format double');
    return value instanceof BigNumber && value.type === 'BigDecimal'
      ? formatNumber(value, precision ?? 6, flags, width)
      : undefined;
  }
  if (precision !== undefined) return undefined;
  if (letter === 'c') return value instanceof Box && value.type === 'Character' ? [value.value] : undefined;
  const number = integerIn(value);
  if (number === undefined || letter === 'd')
    return number === undefined ? undefined : formatNumber(whole(number), 0, flags, width);
  const bits = value instanceof Box ? BITS[value.type] : undefined;
  return bits ? hexText(mod(number, 1n << BigInt(bits)), flags === '0' ? width : 1) : undefined;
}

export function format(pattern: Text, values: JArray, locale?: Locale): Text {
  let next = 0;
  const parts = [...fixedText(pattern, 'String.format').matchAll(SPECIFIER)].map(
    ([all, index, flags = '', width, precision, letter]): Text => {
      if (letter === undefined) return cellsOf(all);
      if (all === '%n' || all === '%%') return cellsOf(all === '%n' ? '\n' : '%');
      const kind = 'SCX'.includes(letter) ? letter.toLowerCase() : letter;
      const value = values.items[index ? Number(index) - 1 : next++];
      const clashes = /(.).*\1|-.*0|0.*-|\+.* | .*\+/.test(flags) || (!width && /[-0]/.test(flags));
      if (letter !== 's' && letter !== 'c' && letter !== 'x') jvm().world.requireUsualLocale(locale?.content);
      const isKnown = value !== undefined && FLAGS[kind]?.test(flags) && !clashes;
      const shown =
        (isKnown && convert(kind, value, flags, Number(width ?? 0), precision ? Number(precision) : undefined)) ||
        unmodelled(`String.format ${all}`);
      const text = kind === letter ? shown : allCells(shown).map((cell) => changeCase(cell, upperCase));
      const padding = width && !flags.includes('0') ? paddingFor(text, Number(width), SPACE) : [];
      return flags.includes('-') ? concat(text, padding) : concat(padding, text);
    },
  );
  return concat(...parts);
}

class DecimalFormat extends JavaObject {
  readonly type = 'DecimalFormat';
  rounding: Rounding | undefined = 'HALF_EVEN';
  private readonly form: NumberForm;
  private readonly marks: readonly string[];

  constructor(pattern: string) {
    super();
    const [, before = '', integers = '', decimals = '', after = ''] =
      /^([$ +*]*)((?:[#,]*)[0,]*0)(?:\.(0+))?([ +*]*)$/.exec(pattern) ?? unmodelled(`DecimalFormat ${pattern}`);
    if (/,(?![#0]{3}(,|$))|^,/.test(integers)) unmodelled(`DecimalFormat ${pattern}`);
    this.form = {
      decimals: decimals.length,
      leastIntegers: integers.replace(/[#,]/g, '').length,
      isGrouped: integers.includes(','),
    };
    this.marks = [before, after];
  }

  format(value: Value): Text {
    const integer = integerIn(value);
    const number = value instanceof BigNumber ? value : whole(integer ?? unmodelled('DecimalFormat.format(double)'));
    const isNegative = signed(number.value).isNegative;
    const { magnitude } = signed(atScale(number, this.form.decimals ?? 0, this.rounding ?? unmodelled('UNNECESSARY')));
    const [before = '', after = ''] = this.marks;
    return concat(cellsOf((isNegative ? '-' : '') + before), numberText(magnitude, this.form), cellsOf(after));
  }
}

function symbolsOf(locale?: Locale): Value {
  jvm().world.requireUsualLocale(locale?.content);
  return new Plain('DecimalFormatSymbols', undefined);
}

export const FORMATS: Models = {
  String: {
    'format(String,Object[]) | formatted(Object[])': (pattern: JString, values: JArray) => format(pattern.text, values),
    'format(Locale,String,Object[])': (locale: Locale, pattern: JString, values: JArray) =>
      format(pattern.text, values, locale ?? unmodelled('Locale null')),
  },
  DecimalFormatSymbols: { '<init>() | <init>(Locale) | getInstance() | getInstance(Locale)': symbolsOf },
  DecimalFormat: {
    '<init>(String) | <init>(String,DecimalFormatSymbols)': (pattern: JString, symbols: Value = symbolsOf()) =>
      symbols && new DecimalFormat(fixedText(pattern.text, 'DecimalFormat')),
    'setRoundingMode(RoundingMode)': (own: DecimalFormat, mode: Instance) =>
      void Object.assign(own, { rounding: roundingOf(mode) }),
    'format(Object)': (own: DecimalFormat, value: Value) => own.format(value),
    'format(long)': (own: DecimalFormat, value: Int) => own.format(boxed(value, 'long')),
  },
};
