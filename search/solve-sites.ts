import type { TraceEvent } from '../contracts/feedback.js';
import type { CaseRunner } from './case-runner.js';
import type { CaseSpace } from './case-space.js';
import { OperandCopier } from './copy-operands.js';
import type { Entry } from './corpus.js';
import { LinearSolver } from './solve-linear.js';
import type { Origins } from './steering/origins.js';

/** Each site is solved for in this many cases, and ever more seldom after that. */
const SOLVES_A_SITE = 6;
const MAX_OCCURRENCES = 24;

/** Brings the comparisons and results of a kept case to their boundaries. */
export class SiteSolver {
  private readonly solves: number[] = [];

  constructor(
    private readonly space: CaseSpace,
    private readonly origins: Origins,
    private readonly runner: CaseRunner,
  ) {}

  /** One event of each site that is still worth solving for. A case that broke new ground has all of its sites solved. */
  private choose(events: readonly TraceEvent[], isPioneer: boolean): TraceEvent[] {
    const { random } = this.space;
    const groups = new Map<number, TraceEvent[]>();
    for (const event of events) {
      const key = 2 * event.site + Number(event.wrapped);
      if (!groups.get(key)?.push(event)) groups.set(key, [event]);
    }
    const solved = (key: number): number => this.solves[key] ?? 0;
    const wanted = [...groups].filter(([key]) =>
      random.chance((isPioneer ? 4 : 1) * (SOLVES_A_SITE / (solved(key) + 1)) ** 2),
    );
    const fresh = random.sample(wanted, wanted.length).sort(([a], [b]) => solved(a) - solved(b));
    return fresh.slice(0, MAX_OCCURRENCES).flatMap(([key, group]) => {
      this.solves[key] = solved(key) + 1;
      // A site in a loop over a table meets another entry each time.
      return random.sample(group, solved(key) <= 2 ? 8 : 1);
    });
  }

  async solve(entry: Entry): Promise<void> {
    const [events = []] = await this.runner.trace([entry.input]);
    const chosen = this.choose(events, this.runner.pioneers.delete(entry));
    if (chosen.length === 0) return;
    const copier = new OperandCopier(this.space, this.origins, entry.input);
    await this.runner.attempt(chosen.flatMap((event) => copier.candidates(event)));
    const numeric = chosen.filter((event) => event.values[0]?.kind === 'number');
    if (numeric.length > 0)
      await this.runner.attempt(
        await new LinearSolver(this.space, entry.input, this.runner.trace).solve(events, numeric),
      );
  }
}
