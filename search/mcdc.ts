import type { Execution } from '../contracts/execution.js';
import type { Decision } from '../contracts/formula.js';

/** One evaluation. Bits stand for tests: those that were made, and those that were true. */
interface Path {
  readonly made: number;
  readonly held: number;
  readonly outcome: boolean;
}

function follow(decision: Decision, held: number): Omit<Path, 'held'> {
  if (typeof decision === 'number') return { made: 1 << decision, outcome: (held & (1 << decision)) !== 0 };
  const first = follow(decision[1], held);
  if (decision[0] === 'not') return { ...first, outcome: !first.outcome };
  if (first.outcome === (decision[0] === 'or')) return first;
  const second = follow(decision[2], held);
  return { made: first.made | second.made, outcome: second.outcome };
}

function testCount(decision: Decision): number {
  return typeof decision === 'number'
    ? 1
    : decision[0] === 'not'
      ? testCount(decision[1])
      : testCount(decision[1]) + testCount(decision[2]);
}

/**
 * A test is shown to decide alone by two evaluations with different outcomes, in which it is the only test that both
 * made and that came out differently. `runs` are the `decisions` of the cases.
 */
export function measureMcdc(
  decisions: readonly Decision[],
  runs: readonly (readonly number[])[],
): NonNullable<Execution['mcdc']> {
  const seen = decisions.map(() => new Set<number>());
  for (const pairs of runs) for (let at = 0; at < pairs.length; at += 2) seen[pairs[at] ?? 0]?.add(pairs[at + 1] ?? 0);
  const shown = decisions.map((decision, index) => {
    const paths = [...(seen[index] ?? [])].map((held): Path => ({ held, ...follow(decision, held) }));
    const apart = paths.flatMap((a) =>
      paths.filter((b) => a.outcome && !b.outcome).map((b) => (a.held ^ b.held) & a.made & b.made),
    );
    return new Set(apart.filter((bits) => bits !== 0 && (bits & (bits - 1)) === 0)).size;
  });
  return {
    conditions: decisions.reduce<number>((sum, decision) => sum + testCount(decision), 0),
    shown: shown.reduce((a, b) => a + b, 0),
  };
}
