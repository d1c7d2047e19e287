import { BIG_DECIMAL, isVariableUse, type JavaNode, textOf, withoutParentheses } from '../java-tree.js';
import { callsMethod, className, type Edit, inPlaceOf, operand, operandsOf, replacing, withOperator } from './edit.js';
import { variablesAt } from './scope.js';

/** The usual slip first. */
const RELATIONS: Readonly<Record<string, readonly [string, ...string[]]>> = {
  LESS_THAN: ['<=', '>', '>=', '!=', '=='],
  LESS_THAN_EQUAL: ['<', '==', '>=', '>'],
  GREATER_THAN: ['>=', '<', '<=', '!=', '=='],
  GREATER_THAN_EQUAL: ['>', '==', '<=', '<'],
  EQUAL_TO: ['!=', '<=', '>='],
  NOT_EQUAL_TO: ['==', '<', '>'],
};
const CONNECTIVES: Readonly<Record<string, string>> = { CONDITIONAL_AND: '||', CONDITIONAL_OR: '&&' };

function relationEdits(node: JavaNode): Edit[] {
  const [usual, ...others] = RELATIONS[node.kind] ?? [];
  const [left, right] = node.children;
  if (!usual || !left || !right) return [];
  const areOrdered = [left, right].every(({ type }) => /^(byte|short|char|int|long|float|double)$/.test(type));
  const unusual = (areOrdered ? others : []).map((one) => withOperator(node, one));
  const areObjects = node.kind.endsWith('EQUAL_TO') && [left, right].every(({ type }) => type.startsWith('java.'));
  const equals = `${node.kind === 'EQUAL_TO' ? '' : '!'}${operand(left)}.equals(${textOf(right)})`;
  return [
    ...replacing(node, 'relation', [withOperator(node, usual)]),
    ...replacing(node, 'relation', unusual, 0.5),
    ...replacing(node, 'relation', areObjects ? [equals] : [], 0.2),
  ];
}

function isWholeCondition({ parent, kind }: JavaNode): boolean {
  const holder = parent?.kind === 'PARENTHESIZED' ? parent.parent : parent;
  return kind !== 'PARENTHESIZED' && /^(IF|CONDITIONAL_EXPRESSION|VARIABLE|RETURN)$/.test(holder?.kind ?? '');
}

/** A test that is turned round, or that lacks a flag which is at hand. */
function wholeConditionEdits(node: JavaNode): Edit[] {
  const [inner] = node.children;
  const negated = node.kind === 'LOGICAL_COMPLEMENT' && inner ? textOf(inner) : `!${operand(node)}`;
  const flags = variablesAt(node).filter(({ type, name }) => type === 'boolean' && !textOf(node).includes(name));
  const own = node.kind === 'CONDITIONAL_OR' ? operand(node) : textOf(node);
  const joined = flags.flatMap(({ name }) => [`${name} || ${own}`, `${own} && ${name}`, `${own} && !${name}`]);
  return [...replacing(node, 'logic', [negated], 0.3), ...replacing(node, 'logic', joined, 0.5)];
}

/** A year that is taken for a leap year by a rule of the port's own. */
function leapYearEdits(node: JavaNode): Edit[] {
  let first = withoutParentheses(node);
  while (first.kind in CONNECTIVES && first.children[0]) first = withoutParentheses(first.children[0]);
  const year = first.children[0]?.children[0];
  if (!year || !isVariableUse(year) || !/^[\w.]+\s*%\s*4\s*==\s*0$/.test(textOf(first))) return [];
  return replacing(node, 'library', [`${className(node, 'java.time.Year')}.isLeap(${textOf(year)})`]);
}

export function conditionEdits(node: JavaNode): Edit[] {
  if (node.type !== 'boolean') return [];
  const connective = CONNECTIVES[node.kind];
  const [value, other] = callsMethod(node, BIG_DECIMAL, 'equals') ? operandsOf(node) : [];
  const byValue = value && other ? [inPlaceOf(node, `${operand(value)}.compareTo(${textOf(other)}) == 0`)] : [];
  return [
    ...relationEdits(node),
    ...replacing(node, 'relation', byValue),
    ...replacing(node, 'logic', connective ? [...node.children.map(textOf), withOperator(node, connective)] : []),
    ...replacing(node, 'constant', node.kind === 'BOOLEAN_LITERAL' ? [String(node.value !== 'true')] : []),
    ...(isWholeCondition(node) && node.kind !== 'BOOLEAN_LITERAL' ? wholeConditionEdits(node) : []),
    ...leapYearEdits(node),
  ];
}
