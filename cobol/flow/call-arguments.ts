import type { DataItem } from '../data/data-item.js';
import { type ActionStatement, ARGUMENT_ROLES, referencesAfter } from '../procedure/operands.js';
import type { Program } from '../program/program.js';
import type { DataNodes } from './data-nodes.js';
import type { FlowNode } from './flow-node.js';
import { lengthOf } from './known-values.js';
import type { Bindings } from './memory.js';

/**
 * Ties a callee's parameters to what a CALL passes. `depth` counts the programs that are active. `enter` gives the
 * callee's first node, from its bindings and the node that it returns to.
 */
export function passArguments(
  statement: ActionStatement,
  callee: Program,
  data: DataNodes,
  depth: number,
  next: FlowNode,
  enter: (bindings: Bindings, back: FlowNode) => FlowNode,
): FlowNode {
  const { operands } = data;
  const bindings = new Map<DataItem, number>();
  const copies: ((node: FlowNode) => FlowNode)[] = [];
  let back = referencesAfter(statement, 'RETURNING', 'GIVING').reduce(
    (node, to) => data.assignReference(to, undefined, node),
    next,
  );
  const passed = statement.operands.filter(({ role }) => ARGUMENT_ROLES.includes(role));
  for (const [position, { role, value }] of passed.entries()) {
    const parameter = callee.procedure.using[position]?.item;
    const area = operands.area(value);
    const isText = value.kind === 'literal' && value.literal.kind === 'string';
    const copied = isText ? value.literal : area && { at: area.at, size: area.size };
    if (role === 'VALUE') continue;
    if (role === 'CONTENT' || isText) {
      if (!parameter || !copied) continue;
      const at = operands.memory.named(`argument ${position} at depth ${depth}`);
      const copy = { at, size: lengthOf(copied) };
      bindings.set(parameter, at);
      copies.push((node) => data.assign({ at, size: parameter.size }, undefined, data.assign(copy, copied, node)));
    } else if (parameter && area) bindings.set(parameter, area.at);
    // An argument with no fixed address is unknown to the callee, which may still change it.
    else if (value.kind === 'reference') back = data.assignReference(value, undefined, back);
  }
  return copies.reduce((node, copy) => copy(node), enter(bindings, back));
}
