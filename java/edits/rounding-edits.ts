import { parseDecimal, powerOfTen } from '../../records/decimal.js';
import { argumentsOf, BIG_DECIMAL, isWhole, type JavaNode, textOf, withoutParentheses } from '../java-tree.js';
import { callsMethod, className, type Edit, type Hints, inPlaceOf, operand, replacing, withCall } from './edit.js';

const MODE = 'java.math.RoundingMode';
/** What COBOL does with ROUNDED and without it. */
const USUAL_MODES = ['HALF_UP', 'DOWN'];
const OTHER_MODES = ['HALF_EVEN', 'HALF_DOWN', 'UP', 'FLOOR', 'CEILING'];

function modeEdits(node: JavaNode): Edit[] {
  const old = /^ROUND_/.test(node.name) && node.symbol?.startsWith(BIG_DECIMAL);
  if (!old && !(node.type === MODE && node.choices.length > 0)) return [];
  const prefix = old ? `${className(node, BIG_DECIMAL)}.ROUND_` : `${className(node, MODE)}.`;
  const spelt = (modes: readonly string[]): string[] =>
    modes.filter((mode) => mode !== node.name).map((mode) => prefix + mode);
  return [...replacing(node, 'rounding', spelt(USUAL_MODES)), ...replacing(node, 'rounding', spelt(OTHER_MODES), 0.5)];
}

/** A quotient of two whole numbers, where the port may have written the divisor or a factor as a `double`. */
function asQuotient(node: JavaNode): { dividend: string; divisor: string } | undefined {
  const [left, right] = node.children;
  if (!left || !right || !isWhole(left)) return undefined;
  if (node.kind === 'DIVIDE' && isWhole(right)) return { dividend: textOf(left), divisor: textOf(right) };
  const number = right.kind === 'DOUBLE_LITERAL' ? parseDecimal(right.value.replace(/\.0$/, '')) : undefined;
  if (!number) return undefined;
  if (node.kind === 'MULTIPLY')
    return { dividend: `${textOf(left)} * ${number.value}L`, divisor: String(powerOfTen(number.scale)) };
  const isExact = node.kind === 'DIVIDE' && number.scale === 0;
  return isExact ? { dividend: textOf(left), divisor: String(number.value) } : undefined;
}

/** Whole numbers that are divided with the wrong rounding, or by way of floating point. */
function quotientEdits(node: JavaNode): Edit[] {
  const [first, second] = callsMethod(node, 'java.lang.Math', 'round', 'floorDiv') ? argumentsOf(node) : [];
  const inner = node.kind === 'TYPE_CAST' ? node.children[0] : first;
  const floored = first && second && { dividend: operand(first), divisor: operand(second) };
  const quotient = isWhole(node) ? (floored ?? asQuotient(withoutParentheses(inner ?? node))) : undefined;
  if (!quotient) return [];
  const { dividend, divisor } = quotient;
  const [decimal, mode] = [className(node, BIG_DECIMAL), className(node, MODE)];
  const divided = `${decimal}.valueOf(${dividend}).divide(${decimal}.valueOf(${divisor}), 0, ${mode}.HALF_UP)`;
  return replacing(node, 'rounding', [inPlaceOf(node, `${dividend} / ${divisor}`), `${divided}.${node.type}Value()`]);
}

/** A result that the COBOL cuts or rounds as it stores it, or that the port cuts too early. */
function scaleEdits(node: JavaNode, { pictures }: Hints): Edit[] {
  if (!callsMethod(node, BIG_DECIMAL, 'multiply', 'divide', 'round')) return [];
  const modes = USUAL_MODES.map((mode) => `${className(node, MODE)}.${mode}`);
  const scales = [...new Set(pictures.map(({ scale }) => scale))];
  const [divisor = '', ...rest] = argumentsOf(node).map(textOf);
  const lacksScale = node.name === 'divide' && rest.length < 2;
  const cut = (scale: number, mode: string): string =>
    lacksScale
      ? withCall(node, 'divide', [divisor, String(scale), mode])
      : `${textOf(node)}.setScale(${scale}, ${mode})`;
  const texts = scales.flatMap((scale) => modes.map((mode) => cut(scale, mode)));
  return replacing(node, 'scale', texts, 0.3);
}

export function roundingEdits(node: JavaNode, hints: Hints): Edit[] {
  return [...modeEdits(node), ...quotientEdits(node), ...scaleEdits(node, hints)];
}
