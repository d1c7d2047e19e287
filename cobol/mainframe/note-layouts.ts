// Here a pointer to a program has eight bytes, and a digit of a national number one for the mainframe's two. That shows
// only where the bytes of a group are taken as a whole, or under another description.
import type { DataItem } from '../data/data-item.js';
import { wholeItem } from '../model/moves.js';
import type { Rewrites } from '../probes/rewrites.js';
import { isCorresponding } from '../procedure/arithmetic.js';
import { isAction, operandsAfter } from '../procedure/operands.js';
import type { Expression, Statement } from '../procedure/tree.js';
import { expressionsOf, partsOf, statementsOf } from '../procedure/walk.js';
import { descendants, itemsOf, lineage } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { redefinitionsIn } from './overlays.js';

const TAKE_BYTES = ['DISPLAY', 'STRING', 'UNSTRING', 'ACCEPT', 'READ', 'RETURN', 'WRITE', 'REWRITE', 'RELEASE'];

function hasOtherSize({ type, size, national }: DataItem): boolean {
  return type?.kind === 'address' ? size === 8 : type !== undefined && national === true;
}

export function noteLayouts(program: Program, rewrites: Rewrites): void {
  const resized = new Set(itemsOf(program).filter(hasOtherSize).flatMap(lineage));
  if (resized.size === 0) return;
  const overlaid = new Set(
    redefinitionsIn(program)
      .filter((forms) => forms.some((form) => resized.has(form)))
      .flatMap((forms) => forms.filter((form) => !resized.has(form)).flatMap((form) => descendants(form))),
  );
  const isResized = (operand: Expression | undefined): boolean =>
    operand?.kind === 'reference' && operand.item !== undefined && resized.has(operand.item);
  const isGroup = (operand: Expression): boolean => isResized(operand) && !wholeItem(operand)?.type;
  const shows = (part: Expression): boolean => {
    if (part.kind === 'function') return part.name.includes('LENGTH') && isResized(part.parts[0]);
    return part.kind === 'reference' && ((!!part.item && overlaid.has(part.item)) || (!!part.slice && isResized(part)));
  };
  const movesBytes = (from: Expression, to: Expression): boolean => {
    if (!isGroup(from) && !isGroup(to)) return false;
    if (from.kind === 'literal') return from.literal.kind !== 'figurative' || wholeItem(to)?.national === true;
    return !isGroup(from) || !isGroup(to) || wholeItem(from)?.size !== wholeItem(to)?.size;
  };
  const takesBytes = (statement: Statement): boolean => {
    if (isAction(statement, ...TAKE_BYTES)) return statement.operands.some(({ value }) => isGroup(value));
    if (!isAction(statement, 'MOVE') || isCorresponding(statement)) return false;
    return operandsAfter(statement, '').some((from) =>
      operandsAfter(statement, 'TO').some((to) => movesBytes(from, to)),
    );
  };
  if (program.files.some(({ sort, records }) => !sort && records.some((record) => resized.has(record))))
    rewrites.note('item-size');
  for (const statement of statementsOf(program.procedure))
    if (takesBytes(statement) || expressionsOf(statement).flatMap(partsOf).some(shows))
      rewrites.note('item-size', statement);
}
