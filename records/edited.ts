import type { TypeOfKind } from '../contracts/field.js';
import { toDigits } from './digits.js';

type Edited = TypeOfKind<'edited'>;

/** What one character position of an edited picture does. */
interface Position {
  readonly role: 'digit' | 'suppressed' | 'float-start' | 'point' | 'insertion' | 'fixed';
  readonly symbol: string;
  /** What it shows for a value that is not negative, and for one that is. */
  readonly shows: readonly [string, string];
}

interface Plan {
  readonly positions: readonly Position[];
  /** The first position that is never suppressed: a 9, or the decimal point, written or assumed. */
  readonly significantFrom: number;
  readonly floating?: Position;
  readonly fill: string;
}

const plans = new WeakMap<Edited, Plan>();

export function planOf(type: Edited): Plan {
  const known = plans.get(type);
  if (known) return known;
  const { picture, currency = '$' } = type;
  const floats = ['+', '-', currency].find((symbol) => picture.indexOf(symbol) !== picture.lastIndexOf(symbol));
  const positions: Position[] = [];
  let significantFrom = Number.POSITIVE_INFINITY;
  let floating: Position | undefined;
  for (const symbol of picture.match(/CR|DB|./gs) ?? []) {
    const isPoint = symbol === (type.decimal_comma ? ',' : '.');
    if (symbol === '9' || symbol === 'V' || isPoint) significantFrom = Math.min(significantFrom, positions.length);
    if (symbol === 'V' || symbol === 'P') continue;
    if (symbol.length === 2) {
      for (const letter of symbol) positions.push({ role: 'fixed', symbol, shows: [' ', letter] });
      continue;
    }
    const text = symbol === 'B' ? ' ' : symbol;
    const shows =
      symbol === '+' ? (['+', '-'] as const) : symbol === '-' ? ([' ', '-'] as const) : ([text, text] as const);
    let role: Position['role'] = 'fixed';
    if (symbol === '9') role = 'digit';
    else if (isPoint) role = 'point';
    else if (symbol === floats) role = floating ? 'suppressed' : 'float-start';
    else if (symbol === 'Z' || symbol === '*') role = 'suppressed';
    else if ('B0/,.'.includes(symbol)) role = 'insertion';
    positions.push({ role, symbol, shows });
    if (role === 'float-start') floating = positions.at(-1);
  }
  const plan = { positions, significantFrom, floating, fill: picture.includes('*') ? '*' : ' ' };
  plans.set(type, plan);
  return plan;
}

/** The text that a MOVE of the stored integer `value` leaves in the item. */
export function edit(value: bigint, type: Edited): string {
  const { currency = '$', currency_sign: sign = currency } = type;
  const text = editWithSymbol(value, type);
  if (text.includes(currency)) return text.replace(currency, () => sign);
  return text.charAt(0).repeat(sign.length - 1) + text;
}

/** The stored integer that `text` shows, or undefined if no MOVE to this picture could have left it. */
export function deEdit(text: string, type: Edited): bigint | undefined {
  const { currency = '$', currency_sign: sign = currency } = type;
  const plain = text.includes(sign) ? text.replace(sign, () => currency) : text.slice(sign.length - 1);
  return deEditWithSymbol(plain, type);
}

function editWithSymbol(value: bigint, type: Edited): string {
  const { positions, significantFrom, floating, fill } = planOf(type);
  const digits = toDigits(value, type.digits).subarray(0, type.digits);
  const zero = digits.every((digit) => digit === 0);
  if (zero && (type.blank_when_zero || !positions.some(({ role }) => role === 'digit'))) {
    if (fill === ' ' || type.blank_when_zero) return ' '.repeat(positions.length);
    return positions.map(({ role, symbol }) => (role === 'point' ? symbol : fill)).join('');
  }
  const side = value < 0n && !zero ? 1 : 0;
  const text: string[] = [];
  let [next, suppressing, significant] = [0, false, false];
  for (const [index, { role, shows }] of positions.entries()) {
    const digit = role === 'digit' || role === 'suppressed' ? digits[next++] : undefined;
    if (!significant && (digit || index >= significantFrom)) {
      significant = true;
      if (floating && suppressing) text[index - 1] = floating.shows[side];
    }
    if (role === 'suppressed' || role === 'float-start') suppressing = true;
    if (suppressing && !significant && role !== 'fixed') text.push(fill);
    else text.push(digit === undefined ? shows[side] : String(digit));
  }
  return text.join('');
}

function deEditWithSymbol(text: string, type: Edited): bigint | undefined {
  const { positions } = planOf(type);
  const digits = positions
    .map(({ role }, index) => (role === 'digit' || role === 'suppressed' ? text.charAt(index).replace(/\D/, '0') : ''))
    .join('');
  const negative = /-|CR|DB/.test(text);
  const value = negative ? -BigInt(digits) : BigInt(digits);
  // A negative number that was cut down to zero can keep its sign, and some writers put a plus where none is due.
  const shown =
    value === 0n || !negative
      ? [text, text.replace('-', '+'), text.replace(/CR|DB|[-+]/, (sign) => ' '.repeat(sign.length))]
      : [text];
  return shown.includes(editWithSymbol(value, type)) ? value : undefined;
}
