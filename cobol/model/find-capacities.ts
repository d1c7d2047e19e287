import { decimalType } from '../procedure/arithmetic.js';
import { isAction, operandsAfter, receiversOf } from '../procedure/operands.js';
import type { Statement } from '../procedure/tree.js';
import type { Application } from '../program/application.js';
import { descendants } from '../program/item-tree.js';

const MOST_DIGITS = 9;

/** The counts at which the counters that a statement advances wrap. */
function wraps(statement: Statement): number[] {
  if (!isAction(statement, 'ADD', 'COMPUTE')) return [];
  const sources = operandsAfter(statement, '', '=').flatMap((one) => (one.kind === 'arithmetic' ? one.parts : [one]));
  if (!sources.some(({ kind }) => kind === 'literal')) return [];
  return receiversOf(statement).flatMap((receiver) => {
    const type = decimalType(receiver);
    if (type?.scale !== 0 || type.digits > MOST_DIGITS) return [];
    const isHalfword = type.kind === 'binary' && receiver.item?.size === 2;
    return isHalfword ? [10 ** type.digits, 2 ** 15, 2 ** 16] : [10 ** type.digits];
  });
}

/** The counts of records at which an application may change its ways: a table is full, or a counter wraps. */
export function findCapacities({ members, statements }: Application): number[] {
  const records = members.flatMap(({ program }) => [...program.workingStorage, ...program.localStorage]);
  const tables = records.flatMap((record) => descendants(record)).flatMap(({ occurs }) => occurs?.max ?? []);
  return [...new Set([...tables, ...statements.flatMap(wraps)])].sort((a, b) => a - b);
}
