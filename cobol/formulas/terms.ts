import type { Formula, Term, Variable } from '../../contracts/formula.js';
import { formatDecimal } from '../../records/number.js';
import type { DataItem } from '../data/data-item.js';
import { type Collation, rankOfText } from '../flow/text-order.js';
import { decimalType, formulaOf } from '../procedure/arithmetic.js';
import { expandName } from '../procedure/conditions.js';
import type { ActionStatement } from '../procedure/operands.js';
import type { Condition, Expression, Operand, Relation } from '../procedure/tree.js';

const ZERO: Term = ['number', '0'];
const SIGNS: Record<string, Relation> = { POSITIVE: '>', NEGATIVE: '<', ZERO: '=' };

export function relate(left: Term, operator: Relation, right: Term): Formula {
  if (operator === '<>') return ['not', ['=', left, right]];
  return operator === '>' ? ['<', right, left] : operator === '>=' ? ['<=', right, left] : [operator, left, right];
}

/** Turns expressions and conditions into terms and formulas, with a variable for each item. */
export class Terms {
  readonly variables: Variable[] = [];
  readonly items: DataItem[] = [];
  private unknowns = 0;
  private readonly numbers = new Map<DataItem | Expression, number>();

  constructor(private readonly collation: Collation) {}

  /** An entry of a table is a variable of its own each time that it is written, as its subscripts may have changed. */
  private variable(expression: Expression, picture: Pick<Variable, 'digits' | 'scale' | 'signed'>): Term | undefined {
    if (expression.kind !== 'reference' || !expression.item || expression.slice) return undefined;
    const key = expression.subscripts.length > 0 ? expression : expression.item;
    if (!this.numbers.has(key)) {
      this.numbers.set(key, this.variables.push({ ...picture }) - 1);
      this.items.push(expression.item);
    }
    return ['variable', this.numbers.get(key) ?? 0];
  }

  number(expression: Expression): Term | undefined {
    if (expression.kind === 'literal') {
      const { literal } = expression;
      if (literal.kind === 'number') return ['number', formatDecimal(literal.value, literal.scale)];
      return literal.kind === 'figurative' && literal.name === 'ZERO' ? ZERO : undefined;
    }
    if (expression.kind === 'reference') {
      const type = decimalType(expression);
      if (!type || type.kind === 'edited') return undefined;
      // A binary item can hold more digits than its picture says, and a packed one of an even length one more.
      const size = expression.item?.size ?? 8;
      const digits = {
        binary: Math.ceil(size * 2.41),
        packed: Math.max(type.digits, 2 * size - 1),
        zoned: type.digits,
      }[type.kind];
      return this.variable(expression, { digits, scale: type.scale, signed: type.signed });
    }
    const [a, b] = expression.parts.map((part) => this.number(part));
    const operator = expression.kind === 'function' ? expression.name : expression.operator;
    if (a && expression.parts.length === 1) return operator === '-' ? ['-', ZERO, a] : operator === '+' ? a : undefined;
    if (!a || !b) return undefined;
    return operator === '+' || operator === '-' || operator === '*' || operator === '/'
      ? [operator, a, b]
      : operator === 'MOD'
        ? ['mod', a, b]
        : undefined;
  }

  /** Text of a given length is its rank in the collation. */
  private text(expression: Expression, size: number): Term | undefined {
    if (expression.kind === 'reference') {
      const { item } = expression;
      const isText = item?.size === size && item.type?.kind === 'text';
      return isText
        ? this.variable(expression, { digits: Math.ceil(size * 2.41), scale: 0, signed: false })
        : undefined;
    }
    const literal = expression.kind === 'literal' ? expression.literal : undefined;
    const bytes =
      literal?.kind === 'string' && !literal.all
        ? literal.bytes
        : literal?.kind === 'figurative' && literal.name === 'SPACE'
          ? ''
          : undefined;
    if (bytes === undefined || bytes.length > size) return undefined;
    const rank = rankOfText(Buffer.from(bytes.padEnd(size), 'latin1'), this.collation);
    return rank === undefined ? undefined : ['number', String(rank)];
  }

  unknown(): Formula {
    this.unknowns += 1;
    return ['unknown', this.unknowns];
  }

  /** `ordered` is false under a collating sequence of the program's own. */
  formula(condition: Condition | boolean, ordered: boolean): Formula {
    if (typeof condition === 'boolean') return [condition ? 'and' : 'or'];
    switch (condition.kind) {
      case 'not':
        return ['not', this.formula(condition.condition, ordered)];
      case 'and':
      case 'or':
        return [condition.kind, this.formula(condition.left, ordered), this.formula(condition.right, ordered)];
      case 'name': {
        const { reference } = condition;
        const expanded = reference.condition && expandName(reference, reference.condition);
        return expanded ? this.formula(expanded, ordered) : this.unknown();
      }
      case 'class': {
        const [operator, subject] = [SIGNS[condition.name], this.number(condition.subject)];
        return operator && subject ? relate(subject, operator, ZERO) : this.unknown();
      }
      case 'relation': {
        const sides = [condition.left, condition.right];
        const size = Math.max(...sides.map((side) => (side.kind === 'reference' ? (side.item?.size ?? 0) : 0)));
        const numbers = sides.map((side) => this.number(side));
        const [a, b] = numbers.includes(undefined)
          ? sides.map((side) => (ordered && size > 0 && size <= 32 ? this.text(side, size) : undefined))
          : numbers;
        return a && b ? relate(a, condition.operator, b) : this.unknown();
      }
    }
  }

  /** The exact value that a statement works out for a receiver, before it is stored. */
  result(statement: ActionStatement, { role, value }: Operand): Term | undefined {
    const sum = (parts: readonly Expression[]): Term | undefined =>
      parts
        .map((part) => this.number(part))
        .reduce<Term | undefined>(
          (total, part, index) => (index === 0 ? part : total && part && ['+', total, part]),
          undefined,
        );
    const { left, operator, right } = formulaOf(statement, value);
    const [a, b] = [sum(left), sum(right)];
    return !operator ? a : a && b && [role === 'REMAINDER' ? 'mod' : operator, a, b];
  }
}
