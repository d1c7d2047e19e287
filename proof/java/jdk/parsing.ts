// Numbers from text. A text that is all digits, as most are, takes no decisions but that one.
import { all, and, atMost, equal, less, or } from '../../terms/logic.js';
import { decide, lookUp, simplify } from '../../terms/path.js';
import { unmodelled } from '../../terms/stop.js';
import type { ValueMap } from '../../terms/tables.js';
import type { Int } from '../../terms/term.js';
import { areNumerals, type Cells, code, findPattern, fromDigits, fromNumerals } from '../../values/cells.js';
import { type Decimal, withSign } from '../../values/decimal.js';
import { check, fail } from '../objects.js';

const BAD_NUMBER = 'NumberFormatException';
const NO_DIGIT = 99n;

const digitValue: ValueMap = (character) => {
  const value = Number.parseInt(String.fromCharCode(Number(character)), 36);
  return Number.isNaN(value) ? NO_DIGIT : BigInt(value);
};

/** Other scripts have digits too. */
export function latin(cell: Int): Int {
  return decide(atMost(cell, 0xffn)) ? cell : unmodelled('Character beyond Latin-1');
}

/** 99 for what is no digit in any radix. */
export function digitOf(cell: Int): Int {
  return lookUp(latin(cell), digitValue);
}

function withoutSign(cells: Cells): { rest: Cells; isNegative: boolean } {
  const first = cells[0] ?? fail(BAD_NUMBER);
  const hasSign = decide(or(equal(first, code('-')), equal(first, code('+'))));
  return { rest: cells.slice(Number(hasSign)), isNegative: hasSign && decide(equal(first, code('-'))) };
}

export function parseInteger(cells: Cells, radix: bigint): Int {
  if (radix < 2n || radix > 36n) fail(BAD_NUMBER);
  const { rest, isNegative } = withoutSign(cells.map(latin));
  const areDigits = radix === 10n ? areNumerals(rest) : all(rest.map((cell) => less(digitOf(cell), radix)));
  check(and(rest.length > 0, areDigits), BAD_NUMBER);
  const magnitude = radix === 10n ? fromNumerals(rest) : simplify(fromDigits(rest.map(digitOf), radix));
  return withSign({ magnitude, isNegative });
}

export function parseDecimal(cells: Cells): Decimal {
  const { rest, isNegative } = withoutSign(cells.map(latin));
  const point = decide(areNumerals(rest)) ? -1 : findPattern(rest, [code('.')]);
  const digits = point < 0 ? rest : rest.toSpliced(point, 1);
  if (digits.length > 0 && decide(areNumerals(digits)))
    return {
      value: withSign({ magnitude: fromNumerals(digits), isNegative }),
      scale: point < 0 ? 0 : digits.length - point,
    };
  const mayHaveExponent = or(...rest.slice(1, -1).flatMap((cell) => [equal(cell, code('e')), equal(cell, code('E'))]));
  return decide(mayHaveExponent) ? unmodelled('BigDecimal with an exponent') : fail(BAD_NUMBER);
}
