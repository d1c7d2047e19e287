import { flatten } from '../../cobol/data/flatten.js';
import { expandName } from '../../cobol/procedure/conditions.js';
import type { Condition, Relation, Test } from '../../cobol/procedure/tree.js';
import type { ProgramDialect } from '../../cobol/program/dialect.js';
import { comparisonOf } from '../../cobol/semantics/lower.js';
import type { Comparison } from '../../cobol/semantics/step.js';
import type { Field } from '../../contracts/field.js';
import { partsOf } from '../../records/collation.js';
import { mod } from '../terms/arithmetic.js';
import { all, atLeast, atMost, compare, equal, greater, less, not } from '../terms/logic.js';
import { decide, isAmong, small } from '../terms/path.js';
import { Stop, unmodelled } from '../terms/stop.js';
import type { Bool, Int } from '../terms/term.js';
import { areNumerals, areSame, type Cells, characterSet, fitted } from '../values/cells.js';
import { minus } from '../values/decimal.js';
import { holdsNumber, isStoredNumber } from '../values/stored-number.js';
import { orderBytes } from './collation.js';
import { bytesOf, type Datum, isNumeric, numberOf, repeated } from './datum.js';
import { requireAscii } from './functions.js';
import type { Operands } from './operands.js';

const RELATIONS: Readonly<Record<Relation, (a: Int, b: Int) => Bool>> = {
  '=': equal,
  '<>': (a, b) => not(equal(a, b)),
  '<': less,
  '<=': atMost,
  '>': greater,
  '>=': atLeast,
};

const LETTERS: Readonly<Record<string, (value: bigint) => bigint>> = {
  ALPHABETIC: characterSet(/[A-Za-z ]/),
  'ALPHABETIC-UPPER': characterSet(/[A-Z ]/),
  'ALPHABETIC-LOWER': characterSet(/[a-z ]/),
};

const expansions = new WeakMap<Test, Condition>();

function comparedCells(datum: Datum, other: Datum, size: number): Cells {
  if (datum.kind === 'fill') return repeated(datum.pattern, size);
  const type = datum.kind === 'bytes' ? datum.type : undefined;
  const isPlain = !isStoredNumber(type) || (type.kind === 'zoned' && !type.signed);
  // Against SPACES and its kin, cobc takes a signed zoned item as it is stored.
  if (!isPlain && !(type.kind === 'zoned' && other.kind === 'fill'))
    unmodelled(datum.kind === 'bytes' ? `IF ${datum.item?.name}` : 'IF');
  return fitted(bytesOf(datum), size);
}

function asRows(a: Datum, b: Datum): [Cells, Cells] {
  const size = Math.max(1, ...[a, b].map((one) => (one.kind === 'fill' ? 0 : bytesOf(one).length)));
  return [comparedCells(a, b, size), comparedCells(b, a, size)];
}

/** The fields by which two operands are ordered. Both must have their numbers in the same places. */
function orderingFields(a: Datum, b: Datum, dialect: ProgramDialect): Field[] {
  const sides = [a, b].flatMap((one) => (one.kind === 'bytes' ? [one.item && !one.type ? flatten(one.item) : []] : []));
  const [first = [], second = first] = sides;
  if (JSON.stringify(partsOf(first, dialect)) !== JSON.stringify(partsOf(second, dialect)))
    throw new Stop('undefined', 'text-or-number');
  return first;
}

function difference(a: Datum, b: Datum, dialect: ProgramDialect): Int {
  if (isNumeric(a) && isNumeric(b)) return minus(numberOf(a, dialect), numberOf(b, dialect)).value;
  return BigInt(orderBytes(...asRows(a, b), orderingFields(a, b, dialect), dialect));
}

/** -1, 0 or 1, with a path for each. */
export function orderData(a: Datum, b: Datum, dialect: ProgramDialect): number {
  return small(compare(difference(a, b, dialect), 0n));
}

function relates(a: Datum, operator: Relation, b: Datum, dialect: ProgramDialect): boolean {
  const isEquality = operator === '=' || operator === '<>';
  if (isEquality && !(isNumeric(a) && isNumeric(b))) return decide(areSame(...asRows(a, b))) === (operator === '=');
  return decide(RELATIONS[operator](difference(a, b, dialect), 0n));
}

function compares({ left, operator, right }: Comparison, operands: Operands): boolean {
  const { dialect } = operands.instance;
  const holds = relates(operands.datumOf(left.value), operator, operands.datumOf(right.value), dialect);
  if (!left.other && !right.other) return holds;
  const usual = orderData(operands.datumOf(left.value), operands.datumOf(right.value), dialect);
  const other = orderData(
    operands.datumOf(left.other ?? left.value),
    operands.datumOf(right.other ?? right.value),
    dialect,
  );
  if (usual !== other) throw new Stop('undefined', 'two-readings');
  return holds;
}

function isOfClass(name: string, datum: Datum, dialect: ProgramDialect): boolean {
  if (datum.kind !== 'bytes') return unmodelled(name);
  const { cells, type } = datum;
  const letters = LETTERS[name];
  if (letters) {
    cells.forEach(requireAscii);
    return decide(all(cells.map((cell) => isAmong(cell, letters))));
  }
  if (name !== 'NUMERIC') return unmodelled(`CLASS ${name}`);
  if (!isStoredNumber(type)) return decide(areNumerals(cells));
  if (decide(holdsNumber(cells, type, dialect.sign))) return true;
  // Which of the other signs of a packed number pass is the run time's affair.
  const hasSign = type.kind === 'packed' && decide(atLeast(mod(cells.at(-1) ?? 0n, 16n), 0xan));
  return hasSign ? unmodelled(`${datum.item?.name} NUMERIC`) : false;
}

/** It goes from left to right and stops when it knows, with a path for each way. */
export function holds(condition: Condition | boolean, operands: Operands): boolean {
  if (typeof condition === 'boolean') return condition;
  const { program, dialect } = operands.instance;
  switch (condition.kind) {
    case 'not':
      return !holds(condition.condition, operands);
    case 'and':
      return holds(condition.left, operands) && holds(condition.right, operands);
    case 'or':
      return holds(condition.left, operands) || holds(condition.right, operands);
    case 'name': {
      const { reference } = condition;
      const expanded = expansions.get(condition) ?? (reference.condition && expandName(reference, reference.condition));
      if (!expanded) return unmodelled(reference.name.join(' OF '));
      expansions.set(condition, expanded);
      return holds(expanded, operands);
    }
    default: {
      const comparison = comparisonOf(program, condition);
      if (comparison) return compares(comparison, operands);
      return condition.kind === 'class'
        ? isOfClass(condition.name, operands.datum(condition.subject), dialect)
        : unmodelled('IF');
    }
  }
}
