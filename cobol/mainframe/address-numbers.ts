// Numbers that share their storage with a pointer or an index item.
import type { DataItem } from '../data/data-item.js';
import { ARITHMETIC_VERBS } from '../procedure/arithmetic.js';
import { comparisonsOf } from '../procedure/conditions.js';
import { isAction, receiversOf } from '../procedure/operands.js';
import type { Expression, Statement } from '../procedure/tree.js';
import { expressionsOf, partsOf } from '../procedure/walk.js';
import { descendants, storageOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { isDataPointer } from './pointer-items.js';

function shares(a: DataItem, b: DataItem): boolean {
  return storageOf(a) === storageOf(b) && a.offset < b.offset + b.size && b.offset < a.offset + a.size;
}

function isZero(operand: Expression): boolean {
  if (operand.kind !== 'literal') return false;
  const { literal } = operand;
  return literal.kind === 'number' ? literal.value === 0n : literal.kind === 'figurative' && literal.name === 'ZERO';
}

/**
 * Makes the test of whether a statement depends on the value of an address. One that only steps a data pointer, or
 * compares two of them, does the same wherever the storage lies.
 */
export function readsAddress(program: Program): (statement: Statement) => boolean {
  const { workingStorage, localStorage, linkage } = program;
  const items = [...workingStorage, ...localStorage, ...linkage].flatMap((record) => descendants(record));
  const addresses = items.filter(({ type }) => type?.kind === 'address');
  const numbers = items.filter(({ type }) => /^(zoned|packed|binary)$/.test(type?.kind ?? ''));
  const views = numbers.filter((item) => addresses.some((address) => shares(item, address)));
  const ofPointers = views.filter((item) => addresses.some((one) => shares(item, one) && isDataPointer(program, one)));
  const isAmong = (some: readonly DataItem[], operand: Expression): boolean =>
    operand.kind === 'reference' && operand.item !== undefined && some.includes(operand.item);
  const isView = (operand: Expression): boolean => isAmong(views, operand);
  const isPointer = (operand: Expression): boolean => isAmong(ofPointers, operand);

  const isRelative = (statement: Statement): boolean => {
    if (isAction(statement, 'MOVE', ...ARITHMETIC_VERBS)) return receiversOf(statement).every(isPointer);
    const pairs = comparisonsOf(statement)
      .flatMap((test) => (test.kind === 'relation' ? [[test.left, test.right]] : []))
      .filter((pair) => pair.flatMap(partsOf).some(isView));
    return pairs.length > 0 && pairs.flat().every((operand) => isPointer(operand) || isZero(operand));
  };
  return (statement) =>
    views.length > 0 && expressionsOf(statement).flatMap(partsOf).some(isView) && !isRelative(statement);
}
