// From a statement to its typed steps. Probes, mutants, the flow graph, the solver and the printed source all use these.

import { ARITHMETIC_VERBS, decimalType, isCorresponding } from '../procedure/arithmetic.js';
import { comparisonsOf, impliedLiteral } from '../procedure/conditions.js';
import { words } from '../procedure/keywords.js';
import { type ActionStatement, operandsAfter, receiverRoles, receiversOf } from '../procedure/operands.js';
import type { Expression, Operand, Relation, Statement, Test } from '../procedure/tree.js';
import { functionsIn } from '../procedure/walk.js';
import { isMeasured } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import type { Comparison, Compute, Readings, Receiver, Step } from './step.js';
import { storageOfItem } from './storage.js';
import { Typer } from './type-expression.js';
import { type Operation, type Operator, type Value, valuesIn } from './value.js';

const STORING_VERBS = words('INITIALIZE INSPECT STRING UNSTRING');
const FILE_VERBS = words('CLOSE DELETE OPEN READ RELEASE RETURN REWRITE START WRITE');
const SIGN_TESTS: Readonly<Record<string, Relation>> = { POSITIVE: '>', NEGATIVE: '<', ZERO: '=' };
const ZERO = impliedLiteral({ kind: 'figurative', name: 'ZERO' });

function receiver(source: Expression): Receiver {
  const item = source.kind === 'reference' ? (source.item ?? source.condition?.parent) : undefined;
  return { source, storage: item && storageOfItem(item) };
}

function implied(left: Expression, operator: Operator, right: Expression): Expression {
  return { kind: 'arithmetic', operator, parts: [left, right], from: 0, to: 0 };
}

/** What an arithmetic statement works out for one receiver, as one expression. */
function formulaOf(statement: ActionStatement, to: Expression): Expression {
  const sum = (parts: readonly Expression[]): Expression =>
    parts.slice(1).reduce((total, part) => implied(total, '+', part), parts[0] ?? ZERO);
  const after = (role: string): Expression[] => operandsAfter(statement, role);
  const second = (role: string): Expression[] => (statement.keywords.has('GIVING') ? after(role) : [to]);
  switch (statement.verb) {
    case 'COMPUTE':
      return sum(after('='));
    case 'ADD':
      return sum([...after(''), ...second('TO')]);
    case 'SUBTRACT':
      return implied(sum(second('FROM')), '-', sum(after('')));
    case 'MULTIPLY':
      return implied(sum(after('')), '*', sum(second('BY')));
    default:
      return statement.keywords.has('BY')
        ? implied(sum(after('')), '/', sum(after('BY')))
        : implied(sum(second('INTO')), '/', sum(after('')));
  }
}

function cutsOf(value: Value): string {
  return valuesIn(value)
    .flatMap((part) => (part.kind === 'operation' ? [`${part.cut.decimals} ${part.inverseDecimals}`] : []))
    .join();
}

/** `type` is called for each reading. The other is kept if it cuts some result to other decimals. */
function readingsOf(program: Program, type: (typer: Typer) => Value): Readings {
  const value = type(new Typer(program));
  if (value.kind === 'operand') return { value };
  const other = type(new Typer(program, 'other'));
  return cutsOf(value) === cutsOf(other) ? { value } : { value, other };
}

/**
 * The last result has at least the decimals of each receiver, and one more for ROUNDED, so the store does its cut. Its
 * high digits matter only to a receiver that is wider.
 */
function asStored(value: Value, to: Expression): Value {
  if (value.kind !== 'operation' || value.operator === '**') return value;
  const { digits = 0, scale = 0 } = decimalType(to) ?? {};
  const { integers } = value.cut;
  return { ...value, cut: integers !== undefined && integers < digits - scale ? { integers } : {} };
}

function remainder(division: Operation, quotient: Expression): Pick<Compute, 'value' | 'remainderOf'> {
  const { left: dividend, right: divisor, source, places, floatDigits } = division;
  const whole = { ...division, cut: { decimals: decimalType(quotient)?.scale ?? 0 } };
  const exact = { kind: 'operation', source, places, floatDigits, cut: {} } as const;
  const product: Value = { ...exact, operator: '*', left: whole, right: divisor };
  return {
    value: { ...exact, operator: '-', left: dividend, right: product },
    remainderOf: { dividend, divisor, quotient: receiver(quotient) },
  };
}

function isFloat(to: Expression): boolean {
  return to.kind === 'reference' && to.item?.type?.kind === 'float';
}

function computes(program: Program, statement: ActionStatement, receivers: readonly Operand[]): Compute[] {
  const guarded = statement.phrase !== undefined;
  const results = receivers.filter(({ role }) => role !== 'REMAINDER');
  return receivers.map(({ role, value: to, rounded }) => {
    const formula = formulaOf(statement, to);
    const typed = readingsOf(program, (typer) => asStored(typer.together([formula], results)[0], to));
    const { value } = typed;
    const rounds = rounded || (value.floatDigits !== undefined && !isFloat(to));
    const step = { kind: 'compute', to: receiver(to), rounded: rounds, guarded, ...typed } as const;
    const quotient = results[0]?.value;
    const isRemainder = role === 'REMAINDER' && quotient && value.kind === 'operation';
    return isRemainder ? { ...step, rounded: false, ...remainder(value, quotient) } : step;
  });
}

/** A MOVE from floating point to a decimal item rounds, as arithmetic does. */
function moves(program: Program, statement: ActionStatement, receivers: readonly Operand[]): Step[] {
  const [source] = operandsAfter(statement, '');
  const from = source && new Typer(program).alone(source);
  const isCopied = (to: Expression): boolean => to.kind !== 'reference' || !isMeasured(to.item);
  return receivers.map(({ value: to }) =>
    from?.floatDigits && decimalType(to)
      ? { kind: 'compute', to: receiver(to), value: from, rounded: true, guarded: false }
      : { kind: 'assign', to: receiver(to), from: isCopied(to) ? from : undefined },
  );
}

function actionSteps(program: Program, statement: ActionStatement): Step[] {
  const { verb } = statement;
  const into = receiversOf(statement).map(receiver);
  const isArithmetic = ARITHMETIC_VERBS.includes(verb);
  if (STORING_VERBS.has(verb) || isCorresponding(statement)) return into.map((to) => ({ kind: 'assign', to }));
  if (isArithmetic || verb === 'MOVE') {
    const receivers = statement.operands.filter(({ role }) => receiverRoles(statement)?.includes(role));
    return isArithmetic ? computes(program, statement, receivers) : moves(program, statement, receivers);
  }
  if (verb === 'CONTINUE') return [];
  if (statement.sql) return [{ kind: 'io', device: 'database', into }];
  if (verb === 'DISPLAY' || verb === 'ACCEPT') return [{ kind: 'io', device: 'console', into }];
  if (FILE_VERBS.has(verb)) return [{ kind: 'io', device: 'file', into }];
  return ['EXIT', 'GOBACK', 'STOP'].includes(verb) ? [{ kind: 'branch', tests: [], jumps: true }] : [{ kind: 'call' }];
}

function lower(program: Program, statement: Statement): Step[] {
  if (statement.kind === 'action') return actionSteps(program, statement);
  if (statement.kind === 'exec') return [{ kind: 'call' }];
  const jumps = statement.kind !== 'if' && statement.kind !== 'evaluate';
  const branch: Step = { kind: 'branch', tests: comparisonsOf(statement), jumps };
  return statement.kind === 'perform' && statement.range ? [branch, { kind: 'call' }] : [branch];
}

function invocations({ procedure }: Program, statement: Statement): Step[] {
  return procedure.invoked.size > 0 && functionsIn(statement).some(({ user }) => user) ? [{ kind: 'call' }] : [];
}

const lowered = new WeakMap<Statement, readonly Step[]>();

export function stepsOf(program: Program, statement: Statement): readonly Step[] {
  const steps = lowered.get(statement) ?? [...lower(program, statement), ...invocations(program, statement)];
  lowered.set(statement, steps);
  return steps;
}

export function computesOf(program: Program, statement: Statement): Compute[] {
  return statement.kind === 'action' ? stepsOf(program, statement).filter((step) => step.kind === 'compute') : [];
}

/** The sides of a relation share their `dmax`, unless it stands for a WHEN. */
function lowerTest(program: Program, test: Test): Comparison | undefined {
  if (test.kind === 'name') return undefined;
  const alone = (side: Expression): Readings => readingsOf(program, (typer) => typer.alone(side));
  if (test.kind === 'class') {
    const operator = SIGN_TESTS[test.name];
    return operator && { left: alone(test.subject), operator, right: alone(ZERO) };
  }
  const { left, operator, right } = test;
  if (test.ofSelection) return { left: alone(left), operator, right: alone(right) };
  return {
    left: readingsOf(program, (typer) => typer.together([left, right])[0]),
    operator,
    right: readingsOf(program, (typer) => typer.together([left, right])[1]),
  };
}

const comparisons = new WeakMap<Test, Comparison | undefined>();

/** Undefined for a class test or a name. */
export function comparisonOf(program: Program, test: Test): Comparison | undefined {
  if (!comparisons.has(test)) comparisons.set(test, lowerTest(program, test));
  return comparisons.get(test);
}
