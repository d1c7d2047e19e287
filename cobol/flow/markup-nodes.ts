import { receiversOf, referencesAfter } from '../procedure/operands.js';
import type { ProcedureRange } from '../procedure/tree.js';
import { isMeasured, isWide } from '../program/item-tree.js';
import { isMarkupRegister, MARKUP_REGISTERS } from '../program/markup-registers.js';
import { longestJson, type MarkupStatement, markupTree } from '../semantics/markup-tree.js';
import type { DataNodes } from './data-nodes.js';
import { deferred, type Exits, either, type FlowNode } from './flow-node.js';
import { integer, type Operands } from './operands.js';

/** JSON GENERATE fails only if its text does not fit, or if it is given an encoding that does not exist. */
function alwaysSucceeds(statement: MarkupStatement, operands: Operands): boolean {
  const { verb, keywords, markup } = statement;
  const { program } = operands;
  if (verb !== 'JSON' || keywords.has('ENCODING') || !markup.isModelled || program.dialect.platform !== 'zos')
    return false;
  const [receiver] = referencesAfter(statement, 'GENERATE');
  const room = (operands.place(receiver)?.size ?? 0) / (isWide(receiver?.item) ? 2 : 1);
  const tree = markupTree(program, statement);
  return tree !== undefined && !isMeasured(receiver?.item) && longestJson(tree) <= room;
}

/** A JSON or XML statement. A processing procedure runs any number of times, and finds anything in the registers. */
export function markupNode(
  statement: MarkupStatement,
  data: DataNodes,
  perform: (range: ProcedureRange, next: FlowNode) => FlowNode,
  exits: Exits,
): FlowNode {
  const { names } = data.operands.program;
  const registers = [...MARKUP_REGISTERS.keys()]
    .filter((name) => name.startsWith(statement.verb))
    .map((name) => names.resolve([name]).item)
    .filter(isMarkupRegister);
  const code = registers.find(({ name }) => name.endsWith('-CODE'));
  const success = data.assignItem(code, integer(0), exits.not);
  const ends = alwaysSucceeds(statement, data.operands) ? [success] : [success, exits.on];
  const events = statement.procedures.map((range) => deferred(() => perform(range, start)));
  const stored = receiversOf(statement).reduce(
    (node, { item }) => data.assignItem(item, undefined, node),
    either(...ends, ...events),
  );
  const start: FlowNode = registers.reduce((node, item) => data.assignItem(item, undefined, node), stored);
  return start;
}
