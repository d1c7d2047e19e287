// A data pointer is printed as a binary number of four bytes, which holds a 31-bit address as it does on z/OS.
import type { DataItem } from '../data/data-item.js';
import type { Rewrites } from '../probes/rewrites.js';
import type { Expression } from '../procedure/tree.js';
import { descendants, itemsOf, lineage, recordOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { findWord, ownEnd, tokenAt } from './entry-tokens.js';

const POINTER_USAGE = /^POINTER(-32)?$/;

export function isDataPointer(program: Program, item: DataItem | undefined): boolean {
  if (item?.type?.kind !== 'address') return false;
  return lineage(item).some((one) => findWord(program, one, POINTER_USAGE) !== undefined);
}

export function namesPointer(program: Program, operand: Expression): boolean {
  return operand.kind === 'reference' && isDataPointer(program, operand.item);
}

export function isNull(operand: Expression): boolean {
  return operand.kind === 'literal' && operand.literal.kind === 'figurative' && operand.literal.name === 'NULL';
}

/** Programs take a pointer with no VALUE for null, as it is in storage that starts as binary zeros. */
function needsValue({ workingStorage, localStorage }: Program, item: DataItem): boolean {
  const isOwn = [...workingStorage, ...localStorage].includes(recordOf(item));
  return isOwn && lineage(item).every(({ value, redefines, external }) => !value && !redefines && !external);
}

export function respellPointerItems(program: Program, rewrites: Rewrites): void {
  for (const item of itemsOf(program)) {
    const { span } = item;
    if (!span || !descendants(item).some((one) => isDataPointer(program, one))) continue;
    const usage = findWord(program, item, POINTER_USAGE);
    if (usage !== undefined) rewrites.replace(tokenAt(usage), () => ['COMP-N']);
    if (!item.type) continue;
    const period = tokenAt(span.to);
    const clauses = needsValue(program, item) ? 'PIC 9(9) VALUE 0' : 'PIC 9(9)';
    rewrites.replace(period, (print) => [clauses, ...print(period)]);
    for (let at = span.from; at < ownEnd(program, item); at += 1) {
      if (/^NULLS?$/.test(program.source.tokens[at]?.text ?? '')) rewrites.replace(tokenAt(at), () => ['0']);
    }
  }
}
