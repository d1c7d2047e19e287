import { isSamePlace } from '../../compare/symptoms.js';
import { type Difference, isDefect } from '../../contracts/evidence.js';
import type { Trial } from '../../contracts/observation.js';
import type { Orders } from '../../runners/port/probe-page.js';
import type { PortLab } from './port-lab.js';

/**
 * What a change to the port does to a case. It `clears` it of every difference, `cures` the symptom and leaves others,
 * `eases` it by removing only others, `alters` the wrong value alone, or `breaks` what was right.
 */
export type Effect = 'none' | 'clears' | 'cures' | 'eases' | 'alters' | 'breaks';

/** A trial, with what differs in it before any change. */
export interface LabCase {
  readonly trial: Trial;
  readonly before: readonly Difference[];
}

const placeKey = ({ output, record, field }: Difference): string => [output, record, field].join('\n');
const valueKey = (one: Difference): string => [placeKey(one), one.expected, one.actual].join('\n');

/** One symptom of one finding. */
export class Target {
  private readonly lead: Difference;

  constructor(lead: Difference) {
    // In the lab a step runs by itself.
    this.lead = { ...lead, step: undefined, kind: lead.kind === 'state-carried-over' ? 'value' : lead.kind };
  }

  readonly counts = (difference: Difference): boolean => isDefect(difference) || difference.class === this.lead.class;

  readonly isOwn = (difference: Difference): boolean =>
    isSamePlace(difference, this.lead) && difference.crash?.exception === this.lead.crash?.exception;

  readonly showsIn = ({ before }: LabCase): boolean => before.some(this.isOwn);

  effectOf(before: readonly Difference[], after: readonly Difference[] | undefined): Effect {
    if (!after) return 'breaks';
    const known = new Set(before.map(valueKey));
    const places = new Set(before.map(placeKey));
    const fresh = after.filter((one) => !known.has(valueKey(one)));
    if (fresh.length > 0) return fresh.every((one) => places.has(placeKey(one))) ? 'alters' : 'breaks';
    if (after.length === before.length) return 'none';
    if (after.length === 0) return 'clears';
    return after.some(this.isOwn) || !before.some(this.isOwn) ? 'eases' : 'cures';
  }

  caseOf(lab: PortLab, trial: Trial): LabCase {
    return { trial, before: lab.differencesIn(trial).filter(this.counts) };
  }

  /** Runs the lab's present copy under these orders. */
  async effects(lab: PortLab, cases: readonly LabCase[], orders: Orders): Promise<Effect[]> {
    const trials = cases.map(({ trial }) => trial);
    const runs = await lab.run(trials, orders);
    return cases.map(({ before }, at) => {
      const run = runs[at];
      return this.effectOf(before, run && this.caseOf(lab, run).before);
    });
  }
}

export const isCure = (effect: Effect | undefined): boolean => effect === 'clears' || effect === 'cures';
