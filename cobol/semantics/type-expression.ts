import { decimalType } from '../procedure/arithmetic.js';
import type { Expression, FunctionCall, Operand, Reference } from '../procedure/tree.js';
import type { Program } from '../program/program.js';
import { FLOAT_FUNCTIONS, MIXED_FUNCTIONS, placesOfFunction, WORD } from './functions.js';
import { type Limits, NO_LIMITS, powerOf, resultOf } from './places.js';
import type { Operation, Operator, Places, Value } from './value.js';

/**
 * IBM's manual can be read in two ways on whether the decimals inside a divisor that is an expression count, and on
 * whether the argument of a floating-point function is itself in floating point. Lockstep runs the `usual` reading.
 */
export type Reading = 'usual' | 'other';

type Kind<K extends Expression['kind']> = Extract<Expression, { kind: K }>;

/** How the operations of one evaluation are done. */
interface Mode extends Limits {
  readonly floatDigits?: number;
}

const FLOAT_DIGITS = { short: 6, long: 15, extended: 31 };
const ONE: Places = { integers: 1, decimals: 0 };

function placesOf(operand: Kind<'reference' | 'literal'>): Places {
  if (operand.kind === 'reference') {
    const type = decimalType(operand);
    if (!type) return WORD;
    return { integers: Math.max(0, type.digits - type.scale), decimals: Math.max(0, type.scale) };
  }
  const { literal } = operand;
  if (literal.kind !== 'number') return ONE;
  const digits = String(literal.value).replace('-', '').length;
  return { integers: Math.max(0, digits - literal.scale), decimals: literal.scale };
}

/** What a user-defined function gives, as if its RETURNING item stood in its place. */
function resultOfUser({ user, from, to }: FunctionCall): Reference {
  return { kind: 'reference', name: [], item: user?.signature?.result, subscripts: [], from, to };
}

function withoutSign(expression: Expression): Expression {
  const [only, second] = expression.kind === 'arithmetic' ? expression.parts : [];
  return only && !second ? withoutSign(only) : expression;
}

function literalExponent(exponent: Expression): number | undefined {
  if (exponent.kind === 'literal')
    return exponent.literal.kind === 'number' ? Number(exponent.literal.value) : undefined;
  const [only, second] = exponent.kind === 'arithmetic' ? exponent.parts : [];
  const inner = only && !second ? literalExponent(only) : undefined;
  return inner !== undefined && exponent.kind === 'arithmetic' && exponent.operator === '-' ? -inner : inner;
}

function hasOperator(expression: Expression, ...operators: string[]): boolean {
  if (expression.kind !== 'arithmetic') return false;
  return operators.includes(expression.operator) || expression.parts.some((part) => hasOperator(part, ...operators));
}

/** Gives the expressions of one program their precision. */
export class Typer {
  private readonly digits: number;

  constructor(
    private readonly program: Pick<Program, 'dialect' | 'source'>,
    private readonly reading: Reading = 'usual',
  ) {
    this.digits = program.dialect.arith === 'extend' ? 31 : 30;
  }

  /** The decimals that an expression brings to `dmax`. */
  private decimalsOf(expression: Expression): number {
    if (expression.kind === 'function' && expression.user) return this.decimalsOf(resultOfUser(expression));
    if (expression.kind === 'function') return MIXED_FUNCTIONS.has(expression.name) ? this.dmaxOf(expression.parts) : 0;
    if (expression.kind !== 'arithmetic') return placesOf(expression).decimals;
    const [left, right] = expression.parts;
    if (!left || !right || !['/', '**'].includes(expression.operator)) return this.dmaxOf(expression.parts);
    const { kind } = withoutSign(right);
    const counts =
      expression.operator === '/' && (kind === 'function' || (kind === 'arithmetic' && this.reading === 'usual'));
    return this.dmaxOf(counts ? [left, right] : [left]);
  }

  private dmaxOf(expressions: readonly Expression[]): number {
    return Math.max(0, ...expressions.map((expression) => this.decimalsOf(expression)));
  }

  /** The digits of the least precise part that is in floating point, or undefined if none is. */
  private floatIn(expressions: readonly Expression[], dmax: number): number | undefined {
    const found = expressions.flatMap((expression) => this.floatOf(expression, dmax) ?? []);
    return found.length > 0 ? Math.min(...found) : undefined;
  }

  private floatOf(expression: Expression, dmax: number): number | undefined {
    const finest = this.program.dialect.arith === 'extend' ? FLOAT_DIGITS.extended : FLOAT_DIGITS.long;
    switch (expression.kind) {
      case 'reference':
        if (expression.item?.type?.kind !== 'float' || expression.slice) return undefined;
        return expression.item.size === 4 ? FLOAT_DIGITS.short : FLOAT_DIGITS.long;
      case 'literal': {
        const tokens = this.program.source.tokens.slice(expression.from, expression.to);
        return tokens.some(({ kind, text }) => kind === 'number' && text.includes('E')) ? finest : undefined;
      }
      case 'function': {
        if (expression.user) return this.floatOf(resultOfUser(expression), dmax);
        const { name, parts } = expression;
        if (!FLOAT_FUNCTIONS.has(name) && !MIXED_FUNCTIONS.has(name)) return undefined;
        return this.floatIn(parts, this.dmaxOf(parts)) ?? (FLOAT_FUNCTIONS.has(name) ? finest : undefined);
      }
      case 'arithmetic': {
        const exponent = expression.operator === '**' ? expression.parts[1] : undefined;
        const hasFraction =
          exponent && (this.decimalsOf(exponent) > 0 || (dmax > 0 && hasOperator(exponent, '/', '**')));
        return this.floatIn(expression.parts, dmax) ?? (hasFraction ? finest : undefined);
      }
    }
  }

  private modeOf(expressions: readonly Expression[], receivers: readonly Operand[]): Mode {
    if (this.program.dialect.platform === 'gnucobol') return NO_LIMITS;
    const stored = receivers.map(({ value, rounded }) => Math.max(0, decimalType(value)?.scale ?? 0) + Number(rounded));
    const dmax = Math.max(this.dmaxOf(expressions), ...stored);
    const ofReceiver = receivers.some(({ value }) => this.floatOf(value, dmax)) ? FLOAT_DIGITS.long : undefined;
    const floatDigits = this.floatIn(expressions, dmax) ?? ofReceiver;
    return floatDigits ? { ...NO_LIMITS, floatDigits } : { dmax, digits: this.digits };
  }

  /** Each argument is worked out as a COMPUTE into its parameter would be. */
  private invocation(source: FunctionCall, mode: Mode): Value {
    const parts = source.parts.map((part, at) => {
      const item = source.user?.signature?.parameters[at]?.item;
      const parameter = { role: '', value: { ...resultOfUser(source), item }, rounded: false };
      return this.together([part], [parameter])[0];
    });
    const { places, floatDigits } = this.value(resultOfUser(source), mode);
    return { kind: 'function', source, name: 'FUNCTION-ID', parts, places, floatDigits };
  }

  private call(source: Kind<'function'>): Value {
    const { name } = source;
    const own = this.modeOf(source.parts, []);
    const floatDigits = this.program.dialect.platform === 'zos' ? this.floatOf(source, 0) : undefined;
    const mode = floatDigits && this.reading === 'other' ? { ...NO_LIMITS, floatDigits } : own;
    const parts = source.parts.map((part) => this.value(part, mode));
    const limits = own.floatDigits ? { dmax: 0, digits: this.digits } : own;
    const given = parts.map((part) => (part.floatDigits ? { integers: this.digits, decimals: 0 } : part.places));
    const places = FLOAT_FUNCTIONS.has(name)
      ? { integers: NO_LIMITS.digits, decimals: NO_LIMITS.digits }
      : placesOfFunction(name, given, limits);
    return { kind: 'function', source, name, parts, places, floatDigits };
  }

  private power(base: Value, exponent: Value, mode: Mode): Pick<Operation, 'places' | 'cut' | 'inverseDecimals'> {
    const literal = literalExponent(exponent.source);
    const isWhole = exponent.places.decimals === 0;
    const power = powerOf(base.places, literal === undefined || !isWhole ? undefined : Math.abs(literal), mode);
    if (literal !== undefined && literal >= 0) return power;
    const inverse = resultOf('/', ONE, power.places, mode);
    const places = literal === undefined ? power.places : inverse.places;
    return { places, cut: power.cut, inverseDecimals: inverse.cut.decimals };
  }

  private value(source: Expression, mode: Mode): Value {
    if (source.kind === 'function') return source.user ? this.invocation(source, mode) : this.call(source);
    if (source.kind !== 'arithmetic') {
      const floatDigits = mode.floatDigits && this.floatOf(source, 0);
      const isOpen = source.kind === 'reference' && source.item?.type?.kind === 'float';
      const places = isOpen ? { integers: NO_LIMITS.digits, decimals: NO_LIMITS.digits } : placesOf(source);
      return { kind: 'operand', source, places, floatDigits };
    }
    const [left, right] = source.parts.map((part) => this.value(part, mode)) as [Value, Value?];
    if (!right) {
      const { places, floatDigits } = left;
      return source.operator === '-' ? { kind: 'negation', source, operand: left, places, floatDigits } : left;
    }
    const operator = source.operator as Operator;
    const result =
      operator === '**' ? this.power(left, right, mode) : resultOf(operator, left.places, right.places, mode);
    return { kind: 'operation', source, operator, left, right, ...result, floatDigits: mode.floatDigits };
  }

  /** Expressions that share one `dmax`: the two sides of a relation, or what a statement stores in its receivers. */
  together<T extends readonly Expression[]>(
    expressions: readonly [...T],
    receivers: readonly Operand[] = [],
  ): { [K in keyof T]: Value } {
    const mode = this.modeOf(expressions, receivers);
    return expressions.map((expression) => this.value(expression, mode)) as { [K in keyof T]: Value };
  }

  alone(expression: Expression): Value {
    return this.together([expression])[0];
  }
}
