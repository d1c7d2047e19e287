// What every object has: a text and a hash.
import { div, mod } from '../../terms/arithmetic.js';
import { choose } from '../../terms/logic.js';
import { decide } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { Int } from '../../terms/term.js';
import { cellsOf, code } from '../../values/cells.js';
import { signed } from '../../values/decimal.js';
import { signExtend } from '../../values/stored-number.js';
import { Box, isTrue, JString, jvm, Real, type Value } from '../objects.js';
import { BITWISE } from '../operations.js';
import { concat, type NumberForm, numberText, type Text, unknownText } from '../text.js';

export function signedText(number: Int, form?: NumberForm): Text {
  const { magnitude, isNegative } = signed(number);
  return [...(isNegative ? [code('-')] : []), ...numberText(magnitude, form)];
}

/** JavaScript finds the same digits as Java does where there are this few. */
export function realText({ value }: Real, type: string): Text {
  const digits = String(value).replace(/^[-0.]*|\./g, '').length;
  const isPlain =
    type === 'Double' && digits <= 15 && (Object.is(value, 0) || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7));
  return isPlain ? cellsOf(Number.isInteger(value) ? `${value}.0` : String(value)) : unknownText(`${type}.toString()`);
}

/** `String.valueOf`. */
export function show(value: Value): Text {
  if (value === null) return cellsOf('null');
  if (value instanceof JString) return value.text;
  if (!(value instanceof Box)) return show(jvm().call(value, 'toString()'));
  if (value.value instanceof Real) return realText(value.value, value.type);
  if (value.type === 'Boolean') return cellsOf(String(decide(isTrue(value.value))));
  return value.type === 'Character' ? [value.value] : signedText(value.value);
}

export function joinTexts(texts: readonly Text[], between: Text, before: Text = [], after: Text = []): Text {
  return concat(before, ...texts.flatMap((text, at) => (at > 0 ? [between, text] : [text])), after);
}

export function showAll(values: readonly Value[]): Text {
  return joinTexts(values.map(show), cellsOf(', '), cellsOf('['), cellsOf(']'));
}

/** `Objects.hashCode`. */
export function hashOf(value: Value): Int {
  if (value === null) return 0n;
  if (!(value instanceof Box)) return jvm().call(value, 'hashCode()') as Int;
  if (value.value instanceof Real) return unmodelled(`${value.type}.hashCode()`);
  if (value.type === 'Boolean') return choose(isTrue(value.value), 1231n, 1237n);
  if (value.type !== 'Long') return value.value;
  return signExtend(BITWISE[5]?.(value.value, div(mod(value.value, 1n << 64n), 1n << 32n), 64) ?? 0n, 32);
}
