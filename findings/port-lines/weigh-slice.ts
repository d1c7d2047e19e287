import { isLiteral, isVariableUse, type JavaNode } from '../../java/java-tree.js';
import { groupBy } from '../../system/group-by.js';
import type { Evaluation, PortTrace } from './port-trace.js';

/** What is left of the suspicion after one step back through a computation, or out to a condition. */
const KEPT = { computed: 0.8, guard: 0.7, guardOfConstant: 0.95, furtherGuard: 0.75, change: 0.5 };
/** A line that only passes a value on is seldom what is wrong with it. */
const OF_A_COPY = 0.35;
const ON_THE_WAY = 0.55;
const LEAST = 0.1;
const MAX_VISITS = 4000;

const isCopy = ({ source, node }: Evaluation): boolean =>
  source !== undefined && node.kind !== 'CONDITIONAL_EXPRESSION';

/**
 * From 0 to 1, how near each expression is to where the wrong value was made. `path` leads from the output back to that
 * place, and the slice goes on from there through operands and conditions.
 */
export function weighSlice(trace: PortTrace, path: readonly Evaluation[]): Map<JavaNode, number> {
  const weights = new Map<Evaluation, number>();
  const queue: Evaluation[] = [];
  const reach = (evaluation: Evaluation | undefined, weight: number): void => {
    if (!evaluation || weight < LEAST || weight <= (weights.get(evaluation) ?? 0)) return;
    weights.set(evaluation, weight);
    queue.push(evaluation);
  };
  const reachGuards = (evaluation: Evaluation, weight: number): void => {
    for (const [rank, tests] of trace.guardsOf(evaluation).entries())
      for (const test of tests) reach(test, weight * KEPT.furtherGuard ** rank);
  };
  reach(path.at(-1), 1);
  for (const evaluation of path) reachGuards(evaluation, ON_THE_WAY * KEPT.guard);
  for (const [visits, evaluation] of queue.entries()) {
    if (visits > MAX_VISITS) break;
    const { node, source, operands, changes } = evaluation;
    const weight = weights.get(evaluation) ?? 0;
    const isChosen = evaluation === path.at(-1) && (isLiteral(node) || node.holder === 'constant');
    reach(source, weight);
    for (const operand of operands) reach(operand, weight * (isVariableUse(operand.node) ? KEPT.computed : 0.97));
    for (const change of changes) reach(change, weight * KEPT.change);
    reachGuards(evaluation, weight * (isChosen ? KEPT.guardOfConstant : KEPT.guard));
  }
  for (const evaluation of path) weights.set(evaluation, Math.max(ON_THE_WAY, weights.get(evaluation) ?? 0));

  const byNode = groupBy([...weights], ([{ node }]) => [node]);
  return new Map(
    [...byNode].map(([node, own]) => {
      const most = Math.max(...own.map(([evaluation, weight]) => weight * (isCopy(evaluation) ? OF_A_COPY : 1)));
      // A helper that also makes values that are right is less likely to be wrong.
      const share = own.length / (trace.byNode.get(node)?.length ?? 1);
      return [node, most * (0.5 + 0.5 * share)];
    }),
  );
}
