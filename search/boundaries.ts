import { type Case, recordCount } from '../contracts/case.js';
import type { ProbedRun } from '../contracts/feedback.js';
import type { Site } from '../contracts/program-model.js';

const CASES_A_SITE = 8;
const MAX_CASES = 1200;
const MAX_RECORDS = 24;

/**
 * Several cases for each test of order, such as `>`, in which its operands are equal. One is not enough: a flag that is
 * set already, or a later record, may hide which way that case went.
 */
export class Boundaries {
  readonly cases = new Set<Case>();
  /** For each site, the shapes of its cases. Cases of one shape are most often variants of one case. */
  private readonly shapes = new Map<number, Set<string>>();
  /** For each site, its case with the fewest records. */
  readonly smallest = new Map<number, Case>();
  /** The tests for equality that have seen what an overflow left, each with its latest such case. */
  readonly afterOverflow = new Map<number, Case>();

  constructor(private readonly sites: readonly Pick<Site, 'kind' | 'holds'>[]) {}

  private testsOrder(site: number): boolean {
    const { kind, holds = [] } = this.sites[site] ?? {};
    return kind === 'comparison' && holds.includes(1) !== holds.includes(-1);
  }

  /** The tests of order that have had no case with equal operands. */
  get unmet(): number[] {
    return [...this.sites.keys()].filter((site) => this.testsOrder(site) && !this.shapes.has(site));
  }

  isMet(site: number): boolean {
    return this.shapes.has(site);
  }

  /** Only a traced run shows its operands. */
  add(input: Case, { events, doubt, branches }: Pick<ProbedRun, 'events' | 'doubt' | 'branches'>): void {
    if (events.length === 0 || doubt || this.cases.size >= MAX_CASES || recordCount(input) > MAX_RECORDS) return;
    let shape: string | undefined;
    for (const { site, sign, wrapped } of events) {
      if (wrapped && !this.testsOrder(site)) this.afterOverflow.set(site, input);
      if (sign !== 0 || !this.testsOrder(site)) continue;
      const known = this.shapes.get(site) ?? new Set<string>();
      shape ??= `${input.files.map(({ length }) => length)} ${branches.length}`;
      if (known.size >= CASES_A_SITE || known.has(shape)) continue;
      this.shapes.set(site, known.add(shape));
      this.cases.add(input);
      if (recordCount(input) <= recordCount(this.smallest.get(site) ?? input)) this.smallest.set(site, input);
    }
  }
}
