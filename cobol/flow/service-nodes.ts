import type { DataItem } from '../data/data-item.js';
import type { CallEnding, CallOutcomes, Reported } from '../middleware/call-outcomes.js';
import { descendants, inTable, lineage } from '../program/item-tree.js';
import type { DataNodes } from './data-nodes.js';
import { either, type FlowNode, NORMAL_END } from './flow-node.js';
import { integer } from './operands.js';

/** The calls of MQ and DL/I with how each can end, and the numbers that a valid record need not hold. */
export interface ServiceFlow {
  readonly outcomes: ReadonlyMap<object, CallOutcomes>;
  readonly testedNumeric: ReadonlySet<DataItem>;
}

function reported(report: Reported, data: DataNodes, next: FlowNode): FlowNode {
  const area = data.operands.area(report.operand);
  if ('number' in report) return data.assign(area, integer(report.number), next);
  const { offset, text } = report;
  return data.assignText(area && { at: area.at + offset, size: text.length }, text, next);
}

/** Whether every valid record has a number here: no other form lies over it, and the program does not doubt it. */
function holdsNumber(item: DataItem, { testedNumeric }: ServiceFlow): boolean {
  const isOneOfSeveral = (one: DataItem): boolean =>
    one.redefines !== undefined || (one.parent?.children.some(({ redefines }) => redefines === one) ?? false);
  return !inTable(item) && !lineage(item).some((one) => isOneOfSeveral(one) || testedNumeric.has(one));
}

function ending({ reports, fills = [] }: CallEnding, flow: ServiceFlow, data: DataNodes, next: FlowNode): FlowNode {
  const told = reports.reduce((node, report) => reported(report, data, node), next);
  const numbers = fills.flatMap((area) => descendants(area)).filter((item) => holdsNumber(item, flow));
  const given = numbers
    .filter(({ type }) => type?.kind !== 'binary')
    .reduce((node, item) => data.anyNumber(item, node), told);
  return fills.reduce((node, area) => data.assignItem(area, undefined, node), given);
}

/** A call of MQ or DL/I in a case with no fault. */
export function serviceNode(call: CallOutcomes, flow: ServiceFlow, data: DataNodes, next: FlowNode): FlowNode {
  const endings = call.endings.map((one) => ending(one, flow, data, next));
  return call.changes.reduce(
    (node, operand) => (operand?.kind === 'reference' ? data.assignReference(operand, undefined, node) : node),
    either(...endings, ...(call.mayEndCase ? [NORMAL_END] : [])),
  );
}
