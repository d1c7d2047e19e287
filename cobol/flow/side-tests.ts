// Tests that the program does not make. Each leaves the graph by a path of its own, so it changes nothing that is known.
import type { Condition, Statement } from '../procedure/tree.js';
import { ABEND, either, type FlowNode, landmarkNode } from './flow-node.js';
import { TestNodes } from './test-nodes.js';

export type SideTest =
  /** It holds where the two conditions have different outcomes. */
  | { readonly when: 'instead'; readonly of: Condition; readonly condition: Condition }
  | { readonly when: 'before' | 'after'; readonly of: Statement; readonly condition: Condition };

/** The landmarks of branches count up from 0, so these count down. */
const madeAt = (index: number): number => -2 * index - 1;
const heldAt = (index: number): number => -2 * index - 2;

export class SideTests {
  private readonly indexes = new Map<Condition | Statement, number[]>();

  constructor(private readonly all: readonly SideTest[]) {
    for (const [index, { of }] of all.entries()) this.indexes.set(of, [...(this.indexes.get(of) ?? []), index]);
  }

  /** `next`, and beside it the tests of one place. Each holds if its condition has the outcome `wanted`. */
  beside(when: SideTest['when'], of: Condition | Statement, tests: TestNodes, next: FlowNode, wanted = true): FlowNode {
    const paths = (this.indexes.get(of) ?? []).flatMap((index) => {
      const test = this.all[index];
      if (test?.when !== when) return [];
      const held = landmarkNode(heldAt(index), ABEND);
      const node = wanted ? tests.test(test.condition, held, ABEND) : tests.test(test.condition, ABEND, held);
      return [landmarkNode(madeAt(index), node)];
    });
    return either(next, ...paths);
  }

  /** Those that were made, and held in no run. */
  neverHeld(isReached: (landmark: number) => boolean): SideTest[] {
    return this.all.filter((_, index) => isReached(madeAt(index)) && !isReached(heldAt(index)));
  }
}

/** Makes the program's own tests, each with the side tests that stand in its place. */
export class TestsWithSides extends TestNodes {
  private readonly plain: TestNodes;

  constructor(
    private readonly sides: SideTests,
    ...parts: ConstructorParameters<typeof TestNodes>
  ) {
    super(...parts);
    this.plain = new TestNodes(...parts);
  }

  override test(condition: Condition | boolean, yes: FlowNode, no: FlowNode): FlowNode {
    if (typeof condition === 'boolean') return super.test(condition, yes, no);
    const { sides, plain } = this;
    const ifTrue = sides.beside('instead', condition, plain, yes, false);
    const ifFalse = sides.beside('instead', condition, plain, no, true);
    return super.test(condition, ifTrue, ifFalse);
  }
}
