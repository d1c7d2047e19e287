import type { Case } from '../contracts/case.js';
import type { SeenValue, TraceEvent } from '../contracts/feedback.js';
import { subtract } from '../records/decimal.js';
import type { CaseSpace } from './case-space.js';
import { OperandCopier } from './copy-operands.js';
import type { Trace } from './solve-linear.js';
import type { Origins } from './steering/origins.js';
import { spellValue } from './steering/path.js';

const MAX_REPAIRS = 4;

/** Undefined unless the event compares a number with another, or with text that starts as one. */
function isEqual({ values, sign }: TraceEvent): boolean | undefined {
  const isNumeric = (value: SeenValue): boolean =>
    value.kind === 'number' || (!value.repeated && /^\d/.test(spellValue(value)));
  return values.length === 2 && values.some(({ kind }) => kind === 'number') && values.every(isNumeric)
    ? sign === 0
    : undefined;
}

/**
 * Almost any change to a batch breaks its record count, its hash total or a check digit, and all that lies behind the
 * check is then out of reach. This mends, in a mutation, the equalities that held throughout its parent.
 */
export class BalanceKeeper {
  private readonly balanced = new WeakMap<Case, ReadonlySet<number>>();

  constructor(
    private readonly space: CaseSpace,
    private readonly origins: Origins,
    private readonly trace: Trace,
  ) {}

  /** The sites that found two numbers equal every time, if any of those was more than a constant of the program. */
  private balancedSites(events: readonly TraceEvent[]): Set<number> {
    const broken = new Set<number>();
    for (const event of events) if (!broken.has(event.site) && !isEqual(event)) broken.add(event.site);
    const held = events.filter(({ site }) => !broken.has(site));
    const isComputed = ({ values: [seen] }: TraceEvent): boolean =>
      seen?.kind === 'number' &&
      seen.value !== 0n &&
      this.space.values.numbers.every((constant) => subtract(constant, seen).value !== 0n);
    return new Set(held.some(isComputed) ? held.map(({ site }) => site) : []);
  }

  /** The children, mended as far as they can be. */
  async mend(family: readonly { parent: Case; child: Case }[]): Promise<Case[]> {
    const unknown = [...new Set(family.map(({ parent }) => parent))].filter((parent) => !this.balanced.has(parent));
    const traces = await this.trace(unknown);
    for (const [index, parent] of unknown.entries()) this.balanced.set(parent, this.balancedSites(traces[index] ?? []));
    const members = family.map(({ parent, child }) => ({ child, sites: this.balanced.get(parent) ?? new Set() }));
    let open = members.filter(({ sites }) => sites.size > 0);
    for (let round = 0; round < MAX_REPAIRS && open.length > 0; round += 1) {
      const children = await this.trace(open.map(({ child }) => child));
      open = open.filter((member, index) => {
        const broken =
          children[index]?.filter((event) => member.sites.has(event.site) && isEqual(event) === false) ?? [];
        const copier = broken.length > 0 ? new OperandCopier(this.space, this.origins, member.child) : undefined;
        const mended = this.space.random.pick(broken.slice(-2).flatMap((event) => copier?.equalising(event) ?? []));
        member.child = mended ?? member.child;
        return mended !== undefined;
      });
    }
    return members.map(({ child }) => child);
  }
}
