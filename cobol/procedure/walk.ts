import type {
  Block,
  Condition,
  Expression,
  FunctionCall,
  Guard,
  Procedure,
  Reference,
  Selection,
  Statement,
  Test,
} from './tree.js';

/** The blocks directly inside a statement, in source order. */
export function blocksOf(statement: Statement): Block[] {
  switch (statement.kind) {
    case 'action': {
      if (!statement.phrase) return [];
      const { on, not } = statement.phrase;
      return on && not && not.from < on.from ? [not, on] : [on, not].filter((block) => block !== undefined);
    }
    case 'if':
      return statement.no ? [statement.yes, statement.no] : [statement.yes];
    case 'evaluate':
      return statement.arms.map((arm) => arm.body).concat(statement.other ?? []);
    case 'perform':
      return statement.body ? [statement.body] : [];
    case 'search':
      return (statement.atEnd ? [statement.atEnd] : []).concat(statement.arms.map((arm) => arm.body));
    default:
      return [];
  }
}

/** Every statement in these blocks, nested ones too, each before those inside it. */
export function statementsIn(blocks: readonly Block[], found: Statement[] = []): Statement[] {
  for (const block of blocks) {
    for (const statement of block.statements) {
      found.push(statement);
      statementsIn(blocksOf(statement), found);
    }
  }
  return found;
}

export function statementsOf(procedure: Procedure): Statement[] {
  const found: Statement[] = [];
  for (const { sentences } of procedure.paragraphs) statementsIn(sentences, found);
  return found;
}

function selectionsOf(statement: Statement): Selection[] {
  if (statement.kind !== 'evaluate') return [];
  return [...statement.subjects, ...statement.arms.flatMap((arm) => arm.rows.flat())];
}

/** The conditions written in the statement itself. */
export function guardsOf(statement: Statement): Guard[] {
  if (statement.kind === 'if') return [statement.guard];
  if (statement.kind === 'perform') return statement.loops.map((loop) => loop.until);
  if (statement.kind === 'search') return statement.arms.map((arm) => arm.guard);
  return selectionsOf(statement).flatMap((selection) => (selection.kind === 'guard' ? [selection.guard] : []));
}

export function testsOf(condition: Condition): Test[] {
  switch (condition.kind) {
    case 'not':
      return testsOf(condition.condition);
    case 'and':
    case 'or':
      return [...testsOf(condition.left), ...testsOf(condition.right)];
    default:
      return [condition];
  }
}

export function operandsOfTest(test: Test): Expression[] {
  if (test.kind === 'relation') return [test.left, test.right];
  return [test.kind === 'class' ? test.subject : test.reference];
}

/** The expressions written in the statement itself, not those in its blocks. */
export function expressionsOf(statement: Statement): Expression[] {
  const found: (Expression | undefined)[] = guardsOf(statement)
    .flatMap((guard) => testsOf(guard.condition))
    .flatMap(operandsOfTest);
  for (const selection of selectionsOf(statement)) {
    if (selection.kind === 'value') found.push(selection.value, selection.thru);
  }
  if (statement.kind === 'action') found.push(...statement.operands.map((operand) => operand.value));
  if (statement.kind === 'go') found.push(statement.dependingOn);
  if (statement.kind === 'search') found.push(statement.table, statement.varying);
  if (statement.kind === 'perform') {
    found.push(statement.times);
    for (const { varying } of statement.loops) found.push(varying?.counter, varying?.start, varying?.step);
  }
  return found.filter((expression) => expression !== undefined);
}

/** An expression and everything inside it, subscripts included. */
export function partsOf(expression: Expression): Expression[] {
  if (expression.kind === 'literal') return [expression];
  const inner =
    expression.kind === 'reference'
      ? [...expression.subscripts, expression.slice?.start, expression.slice?.length]
      : expression.parts;
  return [expression, ...inner.flatMap((part) => (part ? partsOf(part) : []))];
}

export function referencesIn(expression: Expression): Reference[] {
  return partsOf(expression).filter((part) => part.kind === 'reference');
}

/** The expressions directly inside one, also those that modify the result of a function. */
export function innerExpressions(expression: Expression): Expression[] {
  if (expression.kind === 'literal') return [];
  if (expression.kind === 'arithmetic') return [...expression.parts];
  const { start, length } = expression.slice ?? {};
  const own = expression.kind === 'reference' ? expression.subscripts : expression.parts;
  return [...own, start, length].filter((part) => part !== undefined);
}

/** The functions in a statement itself, each after those in its arguments. */
export function functionsIn(statement: Statement): FunctionCall[] {
  const within = (part: Expression): FunctionCall[] => [
    ...innerExpressions(part).flatMap(within),
    ...(part.kind === 'function' ? [part] : []),
  ];
  return [...new Set(expressionsOf(statement).flatMap(within))];
}
