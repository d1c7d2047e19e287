import { type ActionStatement, referencesAfter } from '../procedure/operands.js';
import type { ProcedureRange } from '../procedure/tree.js';
import { filesAfter } from '../program/file-statements.js';
import type { Program } from '../program/program.js';
import type { DataNodes } from './data-nodes.js';
import { copyRecords, emptied } from './file-contents.js';
import type { FlowNode } from './flow-node.js';
import type { KeyMarks } from './key-marks.js';
import { KeyNodes } from './key-nodes.js';
import { integer } from './operands.js';

interface SortContext {
  readonly program: Program;
  readonly data: DataNodes;
  readonly faults: boolean;
  readonly keys: readonly KeyMarks[];
  readonly perform: (range: ProcedureRange, next: FlowNode) => FlowNode;
}

/** A SORT or a MERGE, of a file or of a table. */
export function sortNode(context: SortContext, statement: ActionStatement, next: FlowNode): FlowNode {
  const { program, data, faults, keys, perform } = context;
  const { memory, sortReturn } = data.operands;
  const [work] = filesAfter(program, statement, '');
  const inputs = filesAfter(program, statement, 'USING');
  const outputs = filesAfter(program, statement, 'GIVING');
  const changed = [
    ...[...(work ? [work] : []), ...inputs, ...outputs].flatMap((file) => file.records),
    ...referencesAfter(statement, '').map(({ item }) => item),
  ];
  const forget = (node: FlowNode): FlowNode =>
    changed.reduce((after, item) => data.assignItem(item, undefined, after), node);
  const result = faults ? undefined : integer(0);
  const written = outputs.reduce(
    (node, file) => new KeyNodes(keys, file).opened(false, work ? copyRecords(work, file, memory, node) : node),
    data.assign(sortReturn, result, next),
  );
  const sorted = statement.procedures.reduceRight((node, range) => forget(perform(range, node)), forget(written));
  const filled = work && inputs.reduce((node, file) => copyRecords(file, work, memory, node), sorted);
  return data.assign(sortReturn, result, work && filled ? emptied(work, memory, filled) : sorted);
}
