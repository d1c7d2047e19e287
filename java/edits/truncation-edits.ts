import { powerOfTen } from '../../records/decimal.js';
import { formatDecimal } from '../../records/number.js';
import { BIG_DECIMAL, isLiteral, isWhole, type JavaNode, textOf, withoutParentheses } from '../java-tree.js';
import { callsMethod, className, type Edit, type Hints, inPlaceOf, operand, operandsOf, replacing } from './edit.js';

const MAX_DIGITS = { int: 9, long: 18 };
const OPERATIONS = ['PLUS', 'MINUS', 'MULTIPLY'];

const mostDigits = ({ type }: JavaNode): number => (type === 'int' ? MAX_DIGITS.int : MAX_DIGITS.long);

/** A limit that the port may have put in the place of the COBOL's own. */
function unlimited(node: JavaNode): JavaNode[] {
  const isLimit = /^(min|remainder|floorMod)$/.test(node.name) && /^java\./.test(node.owner ?? '');
  const operands = node.kind === 'REMAINDER' ? node.children.slice(0, 1) : [];
  const isFixed = (one: JavaNode): boolean => isLiteral(one) || one.holder === 'constant' || one.kind === 'NEW_CLASS';
  return (isLimit ? operandsOf(node) : operands).filter((one) => !isFixed(one)).slice(0, 1);
}

function wholeLimits(node: JavaNode, value: JavaNode, { pictures }: Hints): string[] {
  const counts = new Set(pictures.flatMap(({ whole, scale }) => [whole + scale, whole]));
  const fitting = [...counts].filter((count) => count > 0 && count <= mostDigits(node));
  return fitting.flatMap((count) => {
    const suffix = count > MAX_DIGITS.int ? 'L' : '';
    const cut = inPlaceOf(node, `${operand(value)} % ${powerOfTen(count)}${suffix}`);
    const held = `Math.min(${textOf(withoutParentheses(value))}, ${powerOfTen(count) - 1n}${suffix})`;
    return value === node ? [cut] : [cut, held];
  });
}

function decimalLimits(node: JavaNode, value: JavaNode, { pictures }: Hints): string[] {
  const decimal = className(node, BIG_DECIMAL);
  return pictures.flatMap(({ whole, scale }) => {
    const cut = `${operand(value)}.remainder(${decimal}.TEN.pow(${whole}))`;
    const held = `${operand(value)}.min(new ${decimal}("${formatDecimal(powerOfTen(whole + scale) - 1n, scale)}"))`;
    return value === node ? [cut] : [cut, held];
  });
}

/** A sum that the COBOL keeps in a picture. */
function runningTotalEdits(node: JavaNode, hints: Hints): Edit[] {
  const [target, added] = node.children;
  const isSum = /^(PLUS_ASSIGNMENT|\w+_INCREMENT)$/.test(node.kind) && node.parent?.kind === 'EXPRESSION_STATEMENT';
  if (!isSum || !target || !isWhole(node)) return [];
  const sum = `(${textOf(target)} + ${added ? operand(added) : 1})`;
  const moduli = hints.pictures.map(({ whole, scale }) => whole + scale).filter((count) => count <= mostDigits(node));
  const spelt = (count: number): string => `${powerOfTen(count)}${count > MAX_DIGITS.int ? 'L' : ''}`;
  const texts = moduli.map((count) => `${textOf(target)} = ${sum} % ${spelt(count)}`);
  return replacing(node, 'truncation', texts, 0.2);
}

/** An item with no sign keeps the absolute value, and a size error does not look at the sign. */
function signEdits(node: JavaNode, isResult: boolean): Edit[] {
  const { parent } = node;
  const isTested =
    parent?.name === 'compareTo' || (parent?.kind.startsWith('GREATER_THAN') && parent.children[0] === node);
  if ((!isResult && !isTested) || (parent?.kind === 'METHOD_INVOCATION' && !isResult)) return [];
  if (node.type === BIG_DECIMAL) return replacing(node, 'truncation', [`${operand(node)}.abs()`], 0.4);
  const isCompared = /^(compareTo|signum)$/.test(node.name);
  return isWhole(node) && !isCompared ? replacing(node, 'truncation', [`Math.abs(${textOf(node)})`], 0.4) : [];
}

/** Digits that the COBOL drops and the port keeps, or the reverse. */
export function truncationEdits(node: JavaNode, hints: Hints): Edit[] {
  const isDecimal = node.type === BIG_DECIMAL;
  if (!isDecimal && !isWhole(node)) return [];
  const isResult =
    OPERATIONS.includes(node.kind) ||
    node.kind === 'DIVIDE' ||
    callsMethod(node, BIG_DECIMAL, 'add', 'subtract', 'multiply', 'divide', 'setScale');
  const values = isResult ? [node] : unlimited(node);
  const limits = values.flatMap((value) => (isDecimal ? decimalLimits : wholeLimits)(node, value, hints));
  const mayOverflow = node.type === 'int' && OPERATIONS.includes(node.kind) && node.parent?.type === 'long';
  return [
    ...replacing(node, 'truncation', mayOverflow ? [`(long) ${textOf(node)}`] : []),
    ...replacing(node, 'truncation', limits, isResult ? 0.2 : 0),
    ...runningTotalEdits(node, hints),
    ...signEdits(node, isResult),
  ];
}
