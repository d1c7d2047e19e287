import {
  argumentsOf,
  BIG_DECIMAL,
  enclosing,
  isCall,
  isLiteral,
  isVariableUse,
  isWhole,
  type JavaNode,
  receiverOf,
  STRING,
  textOf,
} from '../java-tree.js';
import {
  callsMethod,
  className,
  type Edit,
  type Hints,
  inPlaceOf,
  operand,
  replacing,
  withCall,
  withOperator,
  withPart,
} from './edit.js';
import { type Declarations, likeness } from './scope.js';

const OPERATORS: Readonly<Record<string, string>> = {
  PLUS: '-',
  MINUS: '+',
  MULTIPLY: '/',
  DIVIDE: '*',
  PLUS_ASSIGNMENT: '-=',
  MINUS_ASSIGNMENT: '+=',
};
const OPPOSITES: Readonly<Record<string, string>> = { add: 'subtract', subtract: 'add' };
const MAX_OTHERS = 8;

/** What is left of an expression without one of its steps. */
function partsOf(node: JavaNode): JavaNode[] {
  if (node.kind === 'CONDITIONAL_EXPRESSION') return node.children.slice(1);
  if (/^(PLUS|MINUS|MULTIPLY|DIVIDE|REMAINDER|UNARY_MINUS)$/.test(node.kind)) return node.children;
  const receiver = receiverOf(node);
  const earlier = receiver?.kind === 'METHOD_INVOCATION' && receiver.type === node.type ? partsOf(receiver) : [];
  // Two lists may differ in their elements, which types here do not tell.
  const first = argumentsOf(node).slice(0, node.type.startsWith('java.util.') ? 0 : 1);
  return isCall(node) ? [...[receiver ?? []].flat(), ...earlier, ...first] : [];
}

function arithmeticEdits(node: JavaNode): Edit[] {
  const operator = node.type === STRING ? undefined : OPERATORS[node.kind];
  const opposite = callsMethod(node, BIG_DECIMAL, 'add', 'subtract') ? OPPOSITES[node.name] : undefined;
  const isStatement = node.parent?.kind === 'EXPRESSION_STATEMENT';
  const isLike = (part: JavaNode): boolean => part.type === node.type || (isWhole(part) && node.type === 'long');
  const parts = isStatement || node.type === 'boolean' || node.is_generic ? [] : partsOf(node).filter(isLike);
  const shorter = parts.map((part) => (operand(part) === textOf(part) ? textOf(part) : inPlaceOf(node, textOf(part))));
  return [
    ...replacing(node, 'arithmetic', operator ? [withOperator(node, operator)] : []),
    ...replacing(node, 'arithmetic', opposite ? [withCall(node, opposite)] : []),
    ...replacing(node, 'arithmetic', shorter, 0.2),
  ];
}

/** A value that takes the place of what it should have been added to or compared with. */
function assignmentEdits(node: JavaNode): Edit[] {
  const [target, value] = node.children;
  if (node.parent?.kind !== 'EXPRESSION_STATEMENT' || !target || !value) return [];
  const name = textOf(target);
  if (node.kind === 'PLUS_ASSIGNMENT') return replacing(node, 'arithmetic', [withOperator(node, '=')], 0.4);
  const isFirstValue = enclosing(node, 'METHOD')?.name === '<init>';
  if (node.kind !== 'ASSIGNMENT' || isFirstValue || textOf(value).includes(name)) return [];
  if (node.type === BIG_DECIMAL) return replacing(node, 'arithmetic', [`${name} = ${name}.add(${textOf(value)})`], 0.4);
  const kept = isLiteral(value)
    ? [`${name}++`]
    : ['max', 'min'].map((one) => `${name} = Math.${one}(${name}, ${textOf(value)})`);
  return isWhole(node) ? replacing(node, 'arithmetic', [withOperator(node, '+='), ...kept], 0.4) : [];
}

function swappedArguments(node: JavaNode): Edit[] {
  const args = isCall(node) && node.type !== 'void' ? argumentsOf(node) : [];
  const swapped = args.flatMap((one, at) => {
    const next = args[at + 1];
    if (next?.type !== one.type || (isLiteral(one) && isLiteral(next))) return [];
    const between = node.source.text.slice(one.end, next.start);
    return [withPart(node, { start: one.start, end: next.end }, textOf(next) + between + textOf(one))];
  });
  return replacing(node, 'operand', swapped, 0.3);
}

/** Another value of the same type that is at hand, those with the COBOL's words first. */
function otherOperands(node: JavaNode, { words }: Hints, declarations: Declarations): Edit[] {
  const isGetter =
    node.kind === 'METHOD_INVOCATION' &&
    declarations.gettersOf(node.owner ?? '').some(({ name }) => name === node.name);
  const isData = /^(char|int|long|double|boolean)$/.test(node.type) || [BIG_DECIMAL, STRING].includes(node.type);
  const isNamed = isVariableUse(node) && (isData || node.holder === 'constant') && node.choices.length === 0;
  if (!isNamed && !(isGetter && isData)) return [];
  const own = [...words, textOf(node).replace(/.*\.|\(\)/g, '')];
  const others = declarations
    .valuesAt(node)
    .filter(({ type }) => type === node.type)
    .map(({ text }) => text);
  const likely = others.toSorted((a, b) => likeness(b, own) - likeness(a, own)).slice(0, MAX_OTHERS);
  const isArgument = node.parent !== undefined && isCall(node.parent);
  const zero = node.type === BIG_DECIMAL ? [`${className(node, BIG_DECIMAL)}.ZERO`] : [];
  const offByOne = isWhole(node) ? ['+', '-'].map((sign) => inPlaceOf(node, `${textOf(node)} ${sign} 1`)) : [];
  return [
    ...replacing(node, 'operand', likely, 0.3),
    ...replacing(node, 'operand', isArgument ? [...zero, ...offByOne] : [], 0.6),
  ];
}

/** A result that the COBOL does not store, as after a size error. */
function unstoredResult(node: JavaNode): Edit[] {
  const isStored = node.kind === 'METHOD_INVOCATION' && node.type === BIG_DECIMAL && node.parent?.kind === 'NEW_CLASS';
  return isStored ? replacing(node, 'operand', [`${className(node, BIG_DECIMAL)}.ZERO`], 0.6) : [];
}

export function operandEdits(node: JavaNode, hints: Hints, declarations: Declarations): Edit[] {
  return [
    ...arithmeticEdits(node),
    ...assignmentEdits(node),
    ...swappedArguments(node),
    ...otherOperands(node, hints, declarations),
    ...unstoredResult(node),
  ];
}
