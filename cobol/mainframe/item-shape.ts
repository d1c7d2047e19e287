// Describes items to the host, as runners/legacy/cobol-host/shapes.c reads them.

import { isUtf8 } from '../../contracts/field.js';
import type { DataItem } from '../data/data-item.js';
import { afterComma, printBytes } from '../probes/print-tokens.js';
import type { Expression } from '../procedure/tree.js';
import type { Program } from '../program/program.js';
import { fullBinary } from './correct-binary.js';
import { codeOf, codeOfItem, isUtf16, KEEP_CODE } from './wide-code.js';
import { LONGEST_LITERAL } from './wide-literals.js';

/** `own` is the legacy side's text. */
export const CCSID = { own: 0, utf16: 1200, utf8: 1208 } as const;

const KINDS: Readonly<Record<string, number>> = { zoned: 1, packed: 2, binary: 3, float: 4, edited: 5, group: 6 };
/** As libcob has them. */
const FLAGS = {
  signed: 1,
  separate: 2,
  leading: 4,
  blankWhenZero: 8,
  justified: 16,
  bigEndian: 32,
  everyBit: 64,
  signless: 256,
  floating: 512,
  truncated: 2048,
};
const SCALE_ZERO = 100;

export function ccsidOfItem(program: Program, item: DataItem | undefined): number {
  if (isUtf8(item?.type)) return CCSID.utf8;
  return isUtf16(codeOfItem(program, item)) ? CCSID.utf16 : CCSID.own;
}

export function ccsidOf(program: Program, operand: Expression | undefined): number {
  if (isUtf16(codeOf(program, operand))) return CCSID.utf16;
  if (operand?.kind === 'reference') return ccsidOfItem(program, operand.item);
  if (operand?.kind === 'function') {
    if (operand.user) return ccsidOfItem(program, operand.user.signature?.result);
    return KEEP_CODE.includes(operand.name) ? ccsidOf(program, operand.parts[0]) : CCSID.own;
  }
  const tokens = operand?.kind === 'literal' ? program.source.tokens.slice(operand.from, operand.to) : [];
  return tokens.some(({ prefix }) => prefix === 'U') ? CCSID.utf8 : CCSID.own;
}

export function charactersOf({ type }: DataItem): number | undefined {
  return type?.kind === 'text' ? type.characters : undefined;
}

/** How an item holds its text: its CCSID, whether its length is dynamic, and its limit. */
export function measureOf(program: Program, item: DataItem): number[] {
  return [
    ccsidOfItem(program, item),
    Number(item.lengthLimit !== undefined),
    item.lengthLimit ?? charactersOf(item) ?? 0,
  ];
}

export function printPage({ encoding }: Program): string[] {
  return [`"${encoding}"`];
}

export function bitsOf<Name extends string>(
  bits: Readonly<Record<Name, number>>,
  set: Partial<Record<Name, boolean>>,
): number {
  return (Object.keys(set) as Name[]).reduce((sum, name) => sum + (set[name] ? bits[name] : 0), 0);
}

function flagsOf(program: Program, item: DataItem): number {
  const { type, justified } = item;
  const everyBit = type?.kind === 'binary' && (type.native || fullBinary(program, item) !== undefined);
  return bitsOf(FLAGS, {
    signed: type !== undefined && (type.kind === 'float' || ('signed' in type && type.signed)),
    separate: type?.kind === 'zoned' && type.sign_separate,
    leading: type?.kind === 'zoned' && type.sign_leading,
    blankWhenZero: type?.kind === 'edited' && type.blank_when_zero,
    justified,
    bigEndian: type?.kind === 'binary' && (!type.native || type.big_endian),
    everyBit,
    signless: type?.kind === 'packed' && type.signless,
    floating: type?.kind === 'float',
    truncated: type?.kind === 'binary' && !everyBit,
  });
}

/** Numbers, and texts of one character for each byte, as a part of a plan. */
export function planOf(...parts: readonly (number | string)[]): string {
  return parts.map((part) => (typeof part === 'number' ? `${part} ` : `${part.length} ${part}`)).join('');
}

export function shapeOf(program: Program, item: DataItem): string {
  const { type, size } = item;
  const { digits, scale } = type && 'digits' in type ? type : { digits: 0, scale: 0 };
  const picture = type?.kind === 'edited' ? type.picture.replace('CR', 'C').replace('DB', 'D') : '';
  const kind = KINDS[type?.kind ?? 'group'] ?? 0;
  return planOf(kind, flagsOf(program, item), size, digits, scale + SCALE_ZERO, ...measureOf(program, item), picture);
}

export function printPlan(plan: string): string[] {
  const [first = [], ...others] = (plan.match(new RegExp(`.{1,${LONGEST_LITERAL}}`, 'gs')) ?? []).map(printBytes);
  return others.length === 0 ? first : ['FUNCTION CONCATENATE (', ...first, ...others.flatMap(afterComma), ')'];
}
