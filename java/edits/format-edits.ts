import { argumentsOf, BIG_DECIMAL, isWhole, type JavaNode, STRING, textOf } from '../java-tree.js';
import { type Edit, inPlaceOf, operand, replacing } from './edit.js';

const SPECIFIER = /%([-+, 0]*)(\d*)(?:\.(\d+))?([sdf])/g;
const DATE_PATTERN = /^"(?=.*(?:yy|YY|MM|dd|HH|hh|mm))[yYuMdDHhkKmsS\W_T]+"$/;
/** Letters of a date pattern that are easily taken for others. */
const MISTAKEN: readonly (readonly [RegExp, string])[] = [
  [/hh|kk|KK/g, 'HH'],
  [/YY/g, 'yy'],
  [/DD(?!D)/g, 'dd'],
  [/mm/, 'MM'],
  [/(?<=HH\W?)MM/, 'mm'],
  [/SS(?!S)/, 'ss'],
  [/MM(\W?)dd/, 'dd$1MM'],
  [/dd(\W?)MM/, 'MM$1dd'],
];

function toggled(flags: string, flag: string): string {
  return flags.includes(flag) ? flags.replace(flag, '') : flags + flag;
}

/** The specifiers that differ from one in a flag, or by one in the width or the precision. */
function otherSpecifiers([, flags = '', width = '', precision, letter = '']: RegExpExecArray): string[] {
  const spelt = (change: { flags?: string; width?: number; precision?: number }): string => {
    const decimals = change.precision ?? precision;
    return `%${change.flags ?? flags}${change.width ?? width}${decimals === undefined ? '' : `.${decimals}`}${letter}`;
  };
  const near = (count: string | undefined): number[] => (Number(count) ? [Number(count) + 1, Number(count) - 1] : []);
  const possible = [...(letter === 's' ? '' : ',+'), ...(width ? '-' : ''), ...(width && letter !== 's' ? '0' : '')];
  // Text is cut to its picture.
  const cut = letter === 's' && width && !precision ? [Number(width)] : [];
  return [
    ...possible.map((flag) => spelt({ flags: toggled(flags, flag) })),
    ...near(width).map((one) => spelt({ width: one })),
    ...[...near(precision), ...cut].map((one) => spelt({ precision: one })),
  ];
}

/** The patterns that differ from a literal in one usual mistake. */
export function otherPatterns(literal: string): string[] {
  if (DATE_PATTERN.test(literal)) return MISTAKEN.map(([letters, right]) => literal.replace(letters, right));
  return [...literal.matchAll(SPECIFIER)].flatMap((found) =>
    otherSpecifiers(found).map(
      (one) => literal.slice(0, found.index) + one + literal.slice(found.index + found[0].length),
    ),
  );
}

/** BLANK WHEN ZERO, or a picture with no 9. */
function blankEdits(node: JavaNode): Edit[] {
  const [number, other] = node.kind === 'METHOD_INVOCATION' && node.type === STRING ? argumentsOf(node) : [];
  if (!number || other || !(number.type === BIG_DECIMAL || isWhole(number))) return [];
  const isZero = `${operand(number)}${isWhole(number) ? '' : '.signum()'} == 0`;
  return replacing(node, 'format', [inPlaceOf(node, `${isZero} ? "" : ${textOf(node)}`)], 0.5);
}

export function formatEdits(node: JavaNode): Edit[] {
  const patterns = node.kind === 'STRING_LITERAL' ? otherPatterns(textOf(node)) : [];
  return [...replacing(node, 'format', patterns), ...blankEdits(node)];
}
