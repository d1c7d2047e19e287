import type { DataItem, Literal } from '../data/data-item.js';
import { isCorresponding } from '../procedure/arithmetic.js';
import { type ActionStatement, ARGUMENT_ROLES, operandsAfter, receiversOf } from '../procedure/operands.js';
import type { Expression, Reference } from '../procedure/tree.js';
import { descendants } from '../program/item-tree.js';
import type { Program } from '../program/program.js';
import { type Range, rangeOf, rangeOfItem, wholeNumberIn } from './byte-range.js';

/** One store of a statement. With no source, nothing is known of what it leaves. */
export interface Transfer {
  readonly to: Range;
  readonly from?: Range | Literal;
  /** The source is an entry of a table, and so may be any of them. */
  readonly table?: DataItem;
  /** It keeps a value and not its bytes. */
  readonly isNumeric?: boolean;
  /** It changes one entry of a table, and the others keep what they had. */
  readonly isPartial?: boolean;
}

const SPACES: Literal = { kind: 'figurative', name: 'SPACE' };

export function sourceOf(operand: Expression | undefined): Pick<Transfer, 'from' | 'table'> {
  const number = wholeNumberIn(operand);
  if (number !== undefined) return { from: { kind: 'number', value: BigInt(number), scale: 0 } };
  if (operand?.kind === 'literal') return { from: operand.literal };
  const table = operand?.kind === 'reference' && operand.subscripts.length > 0 ? operand.item : undefined;
  return { from: rangeOf(operand), table };
}

function transferTo(receiver: Reference, source: Pick<Transfer, 'from' | 'table'>): Transfer[] {
  const item = receiver.item ?? receiver.condition?.parent;
  if (!item) return [];
  const to = receiver.condition ? rangeOfItem(item) : rangeOf(receiver);
  const isNumeric = !receiver.slice && item.type !== undefined && item.type.kind !== 'text';
  return [to ? { to, ...source, isNumeric, isPartial: receiver.subscripts.length > 0 } : { to: rangeOfItem(item) }];
}

export function transfersOf(statement: ActionStatement): Transfer[] {
  const { verb, keywords } = statement;
  const receivers = verb === 'ENTRY' ? [] : receiversOf(statement);
  if (verb === 'INITIALIZE' && keywords.size === 0) {
    const items = receivers.flatMap(({ item }) => (item ? descendants(item) : []));
    return items
      .filter(({ type, name }) => type && name !== 'FILLER')
      .map((item) => ({ to: rangeOfItem(item), from: SPACES }));
  }
  if (verb === 'SET' && keywords.has('TRUE'))
    return receivers.flatMap((to) => transferTo(to, { from: to.condition?.values[0]?.from }));
  const isCopy = verb === 'COMPUTE' || (verb === 'MOVE' && !isCorresponding(statement));
  const source = isCopy ? sourceOf(operandsAfter(statement, verb === 'MOVE' ? '' : '=')[0]) : {};
  return receivers.flatMap((to) => transferTo(to, source));
}

/** The arguments of a CALL on their way into the callee's parameters, and back. */
export function passingTo(statement: ActionStatement, callee: Program): { there: Transfer[]; back: Transfer[] } {
  const there: Transfer[] = [];
  const back: Transfer[] = [];
  const passed = statement.operands.filter(({ role }) => ARGUMENT_ROLES.includes(role));
  for (const [position, { role, value }] of passed.entries()) {
    const parameter = rangeOf(callee.procedure.using[position]);
    const argument = rangeOf(value);
    if (!parameter) continue;
    there.push({ to: parameter, ...sourceOf(value) });
    const size = Math.min(parameter.size, argument?.size ?? 0);
    if (argument && role !== 'CONTENT' && role !== 'VALUE') back.push({ to: { ...argument, size }, from: parameter });
  }
  return { there, back };
}
