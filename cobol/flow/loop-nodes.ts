import type { Loop, Statement } from '../procedure/tree.js';
import { stepping } from './arithmetic-nodes.js';
import type { DataNodes } from './data-nodes.js';
import { deferred, either, type FlowNode, landmarkNode } from './flow-node.js';
import { constant } from './memory.js';
import { integer } from './operands.js';
import type { TestNodes } from './test-nodes.js';

type Perform = Extract<Statement, { kind: 'perform' }>;

/** A PERFORM's repetition. `once` runs its body, and `first` is the number of its first branch. */
export function loopNode(
  { loops, times, forever, testAfter }: Perform,
  { data, tests }: { data: DataNodes; tests: TestNodes },
  once: (after: FlowNode) => FlowNode,
  first: number,
  next: FlowNode,
): FlowNode {
  const { operands } = data;
  if (times || forever) {
    const body: FlowNode = deferred(() => once(forever ? body : either(body, next)));
    return forever || (constant(times) ?? 0) >= 1 ? body : either(body, next);
  }
  // Compilers differ in when an inner counter starts again, which shows only if it starts from a variable.
  const isFollowed =
    loops.length === 1 || (!testAfter && loops.slice(1).every(({ varying }) => varying?.start.kind === 'literal'));
  const forgotten = (node: FlowNode): FlowNode =>
    loops.reduce(
      (after, { varying }) => (varying ? data.assignReference(varying.counter, undefined, after) : after),
      node,
    );
  const started = ({ varying }: Loop, node: FlowNode): FlowNode => {
    if (!varying || !isFollowed) return forgotten(node);
    return data.assignReference(varying.counter, operands.source(varying.start), node);
  };
  const stepped = ({ varying }: Loop, node: FlowNode): FlowNode => {
    if (!varying || !isFollowed) return forgotten(node);
    return stepping(varying.counter, '+', varying.step ? operands.quantity(varying.step) : integer(1), data, node);
  };
  const nest = (depth: number, leave: FlowNode): FlowNode => {
    const loop = loops[depth];
    if (!loop) return once(leave);
    const inner: FlowNode = deferred(() => nest(depth + 1, testAfter ? test : stepped(loop, test)));
    const done = landmarkNode(first + 2 * depth, depth > 0 ? started(loop, leave) : leave);
    const again = landmarkNode(first + 2 * depth + 1, testAfter ? stepped(loop, inner) : inner);
    const test = tests.test(loop.until.condition, done, again);
    return testAfter ? inner : test;
  };
  return loops.reduceRight((node, loop) => started(loop, node), nest(0, next));
}
