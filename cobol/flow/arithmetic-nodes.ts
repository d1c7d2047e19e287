import { formulaOf, isCorresponding } from '../procedure/arithmetic.js';
import { type ActionStatement, operandsAfter, receiverRoles, receiversOf } from '../procedure/operands.js';
import type { Expression, Operand, Reference } from '../procedure/tree.js';
import { referencesIn } from '../procedure/walk.js';
import { countedBy, hasCounted } from './counters.js';
import { type DataNodes, setBytes } from './data-nodes.js';
import { type Exits, either, type FlowNode, stepNode } from './flow-node.js';
import { SET } from './marks.js';
import type { Operands } from './operands.js';
import { mayOverlap, numberType } from './ranges/place.js';
import type { Operator, Quantity, Result } from './ranges/step.js';

function sumOf(parts: readonly Expression[], operands: Operands): Quantity {
  const [first, ...others] = parts.map((part) => operands.quantity(part));
  return others.reduce<Quantity>((left, right) => ({ operator: '+', left, right }), first);
}

function isWhole(quantity: Quantity, unsigned: boolean): boolean {
  const type = quantity && 'at' in quantity ? numberType(quantity) : undefined;
  return type?.scale === 0 && !(unsigned && type.signed);
}

function resultOf(
  statement: ActionStatement,
  { role, value, rounded }: Operand,
  operands: Operands,
): Result | undefined {
  const to = operands.place(value);
  if (!to) return undefined;
  const formula = formulaOf(statement, value);
  const left = sumOf(formula.left, operands);
  const right = sumOf(formula.right, operands);
  if (role !== 'REMAINDER') {
    const quantity = formula.operator ? { operator: formula.operator, left, right } : left;
    return { to, value: quantity, rounded };
  }
  // The remainder of two whole numbers, where neither is negative.
  const quotient = operands.quantity(operandsAfter(statement, 'GIVING')[0]);
  const isPlain = isWhole(left, true) && isWhole(quotient, false);
  return { to, value: isPlain ? { operator: 'mod', left, right } : undefined, rounded };
}

/** Whether a store into one receiver may change what a later one is computed from, or the same bytes twice. */
function interferes(statement: ActionStatement, receivers: readonly Operand[], operands: Operands): boolean {
  return receivers.slice(0, -1).some((receiver) => {
    const to = operands.place(receiver.value);
    const others = statement.operands.filter((one) => one !== receiver).flatMap(({ value }) => referencesIn(value));
    return others.some((other) => {
      const place = operands.place(other);
      return !to || !place || mayOverlap(to, place);
    });
  });
}

function stored(results: readonly Result[], data: DataNodes, next: FlowNode): FlowNode {
  return results.reduce((node, { to }) => data.overwrite(to, undefined, node), next);
}

/** ADD, SUBTRACT, MULTIPLY, DIVIDE or COMPUTE, with its SIZE ERROR. */
export function arithmeticNode(statement: ActionStatement, data: DataNodes, exits: Exits): FlowNode {
  const { operands } = data;
  const receivers = statement.operands.filter(({ role }) => receiverRoles(statement)?.includes(role));
  const results = receivers.flatMap((receiver) => resultOf(statement, receiver, operands) ?? []);
  const isFollowed =
    results.length === receivers.length &&
    !isCorresponding(statement) &&
    !statement.keywords.has('PROHIBITED') &&
    !interferes(statement, receivers, operands);
  const ends = statement.phrase ? [exits.not, exits.on] : [exits.not];
  if (!isFollowed)
    return receiversOf(statement).reduce((node, to) => data.assignReference(to, undefined, node), either(...ends));
  const counted = (next: FlowNode): FlowNode =>
    countedBy(statement).reduce((node, to) => setBytes(hasCounted(data.marks, operands.area(to)), SET, node), next);
  return stepNode({ kind: 'compute', results }, ...ends.map((end) => stored(results, data, counted(end))));
}

/** Steps a counter or an index, as PERFORM VARYING and SET UP BY do. */
export function stepping(to: Reference, operator: Operator, by: Quantity, data: DataNodes, next: FlowNode): FlowNode {
  const place = data.operands.place(to);
  if (!place) return data.assignReference(to, undefined, next);
  const results = [{ to: place, value: { operator, left: place, right: by }, rounded: false }];
  return stepNode({ kind: 'compute', results }, stored(results, data, next));
}
