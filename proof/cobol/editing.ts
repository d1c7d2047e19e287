// A number in an edited picture, as records/edited.ts has it. Which zeros are suppressed is part of each byte's term.
import type { TypeOfKind } from '../../contracts/field.js';
import { powerOfTen } from '../../records/decimal.js';
import { planOf } from '../../records/edited.js';
import { and, atLeast, choose, equal, not } from '../terms/logic.js';
import { decide } from '../terms/path.js';
import { unmodelled } from '../terms/stop.js';
import type { Bool, Int } from '../terms/term.js';
import { code, filled, numerals, SPACE } from '../values/cells.js';
import type { Signed } from '../values/decimal.js';

/** The magnitude has no more digits than the picture. */
export function edit({ magnitude, isNegative }: Signed, type: TypeOfKind<'edited'>): Int[] {
  if (type.currency_sign || type.picture.includes('P')) unmodelled(`PIC ${type.picture}`);
  const { positions, significantFrom, floating, fill } = planOf(type);
  const blanksZero = type.blank_when_zero || !positions.some(({ role }) => role === 'digit');
  const isZero = (blanksZero || (isNegative && type.signed)) && decide(equal(magnitude, 0n));
  if (isZero && blanksZero) {
    if (fill === ' ' || type.blank_when_zero) return filled(positions.length, SPACE);
    return positions.map(({ role, symbol }) => code(role === 'point' ? symbol : fill));
  }
  const side = isNegative && !isZero ? 1 : 0;
  const digits = numerals(magnitude, type.digits);
  let used = 0;
  let isSuppressing = false;
  const shown = positions.map(({ role, shows }, index) => {
    const digit = role === 'digit' || role === 'suppressed' ? digits[used++] : undefined;
    isSuppressing ||= role === 'suppressed' || role === 'float-start';
    const isSignificant: Bool =
      index >= significantFrom || (used > 0 && atLeast(magnitude, powerOfTen(type.digits - used)));
    return { cell: digit ?? code(shows[side]), isSignificant, maySuppress: isSuppressing && role !== 'fixed' };
  });
  return shown.map(({ cell, isSignificant, maySuppress }, index) => {
    if (!maySuppress) return cell;
    const isNextShown = and(floating !== undefined, shown[index + 1]?.isSignificant ?? false);
    const blank = choose(isNextShown, code(floating?.shows[side] ?? fill), code(fill));
    return choose(not(isSignificant), blank, cell);
  });
}
