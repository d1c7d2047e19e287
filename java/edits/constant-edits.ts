import { atScale, type Decimal, parseDecimal } from '../../records/decimal.js';
import { formatDecimal } from '../../records/number.js';
import { argumentsOf, BIG_DECIMAL, isCall, type JavaNode, STRING, textOf } from '../java-tree.js';
import { className, type Edit, type Hints, replacing } from './edit.js';

const IDLE_OPERANDS: Readonly<Record<string, string>> = { PLUS: '0', MINUS: '0', MULTIPLY: '1', DIVIDE: '1' };
const MAX_INT = 2n ** 31n - 1n;
const MAX_LONG = 2n ** 63n - 1n;
/** A constant of the COBOL may be in the port as cents. */
const SHIFTS = [0, 2];
const MAX_CHOICES = 12;

function otherNumbers({ value, scale }: Decimal, hints: Hints, isWhole: boolean): { near: string[]; hinted: string[] } {
  const near = [value + 1n, value - 1n].map((one) => formatDecimal(one, scale));
  const tenth = isWhole ? String(value / 10n) : formatDecimal(value, scale + 1);
  const hinted = hints.numbers
    .flatMap((text) => parseDecimal(text) ?? [])
    .flatMap((number) => {
      if (!isWhole) return [formatDecimal(number.value, number.scale)];
      const shifts = new Set([...SHIFTS, number.scale].filter((shift) => shift >= number.scale));
      return [...shifts].map((shift) => String(atScale(number, shift)));
    });
  const isPlain = (text: string): boolean => !text.startsWith('-');
  return { near: near.filter(isPlain), hinted: [...hinted, formatDecimal(value * 10n, scale), tenth].filter(isPlain) };
}

function spellerOf(node: JavaNode): ((number: string) => string[]) | undefined {
  switch (node.kind) {
    case 'INT_LITERAL':
      return (number) => (BigInt(number) <= MAX_INT ? [number] : []);
    case 'LONG_LITERAL':
      return (number) => (BigInt(number) <= MAX_LONG ? [`${number}L`] : []);
    case 'DOUBLE_LITERAL':
      return (number) => [number.includes('.') ? number : `${number}.0`];
    case 'STRING_LITERAL':
      return (number) => [`"${number}"`];
    default:
      return undefined;
  }
}

/** A count of decimals, as in `setScale(2, …)`. */
function isScale(node: JavaNode): boolean {
  const { parent } = node;
  if (!parent || !isCall(parent) || parent.owner !== BIG_DECIMAL) return false;
  const at = argumentsOf(parent).indexOf(node);
  return /^(setScale|movePoint)/.test(parent.name) ? at === 0 : at === 1;
}

function numberEdits(node: JavaNode, hints: Hints): Edit[] {
  const number = parseDecimal(node.value);
  const spell = spellerOf(node);
  const isCode = node.kind === 'STRING_LITERAL' && /^(0\d|\s)/.test(node.value);
  if (!number || !spell || isCode) return [];
  const { near, hinted } = otherNumbers(number, hints, /^(INT|LONG)_/.test(node.kind));
  if (isScale(node)) {
    const scales = hints.pictures.map(({ scale }) => String(scale));
    return replacing(node, 'scale', [...scales, ...near, String(number.value + 2n)]);
  }
  // Another edit takes out the whole step, which reads better than `n - 0`.
  const isStep = node.parent?.children[1] === node && node.parent.type !== STRING;
  const idle = isStep ? IDLE_OPERANDS[node.parent?.kind ?? ''] : undefined;
  const spelt = (numbers: readonly string[]): string[] => numbers.filter((one) => one !== idle).flatMap(spell);
  return [...replacing(node, 'constant', spelt(near)), ...replacing(node, 'constant', spelt(hinted), 0.3)];
}

function textEdits(node: JavaNode, { texts }: Hints): Edit[] {
  const { kind, value } = node;
  const plain = texts.filter((text) => /^[ -~]+$/.test(text));
  if (kind === 'CHAR_LITERAL') {
    const characters = [...plain.filter((text) => /^[^'\\]$/.test(text)), ' '];
    return replacing(
      node,
      'constant',
      characters.map((one) => `'${one}'`),
      0.3,
    );
  }
  if (kind !== 'STRING_LITERAL' || value.includes('%')) return [];
  const slack = value.length > 4 ? value.length / 2 : 0;
  const alike = plain.filter((text) => Math.abs(text.length - value.length) <= slack);
  const spaced = /^ | $/.test(value)
    ? [`${value} `, ` ${value}`, value.replace(/ $/, ''), value.replace(/^ /, '')]
    : [];
  return replacing(
    node,
    'constant',
    [...alike, ...spaced].map((text) => JSON.stringify(text)),
    0.3,
  );
}

/** Another constant of the same enum. */
function choiceEdits(node: JavaNode): Edit[] {
  if (node.type === 'java.math.RoundingMode') return [];
  const prefix = textOf(node).slice(0, -node.name.length) || `${className(node, node.type)}.`;
  const others = node.choices.slice(0, MAX_CHOICES).map((name) => prefix + name);
  return replacing(node, 'constant', others, 0.4);
}

export function constantEdits(node: JavaNode, hints: Hints): Edit[] {
  return [...numberEdits(node, hints), ...textEdits(node, hints), ...choiceEdits(node)];
}
