import { equal } from '../terms/logic.js';
import { decide } from '../terms/path.js';
import { Stop } from '../terms/stop.js';
import type { Int } from '../terms/term.js';
import { areNumerals, type Cells, code, fromNumerals, isNumeral } from '../values/cells.js';
import { type Decimal, withSign } from '../values/decimal.js';

/** FUNCTION NUMVAL, with a path for each way in which the text is laid out. CR and DB are not modelled. */
export function numberInText(cells: Cells, point: string): Decimal {
  if (decide(areNumerals(cells))) return { value: fromNumerals(cells), scale: 0 };
  let at = 0;
  const takes = (character: string): boolean => {
    const isNext = at < cells.length && decide(equal(cells[at] ?? 0n, code(character)));
    at += Number(isNext);
    return isNext;
  };
  const skipSpaces = (): void => {
    while (takes(' '));
  };
  const sign = (): string | undefined => ['+', '-'].find(takes);
  const digits = (): Int[] => {
    const start = at;
    while (at < cells.length && decide(isNumeral(cells[at] ?? 0n))) at += 1;
    return cells.slice(start, at);
  };
  skipSpaces();
  if (at === cells.length) return { value: 0n, scale: 0 };
  const leading = sign();
  skipSpaces();
  const integers = digits();
  const decimals = takes(point) ? digits() : [];
  skipSpaces();
  const isNegative = (leading ?? sign()) === '-';
  skipSpaces();
  if (at < cells.length || integers.length + decimals.length === 0)
    throw new Stop('undefined', 'bad-function-argument');
  return {
    value: withSign({ magnitude: fromNumerals([...integers, ...decimals]), isNegative }),
    scale: decimals.length,
  };
}
