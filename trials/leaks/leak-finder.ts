import { symptomName } from '../../compare/symptoms.js';
import type { Case } from '../../contracts/case.js';
import { isDefect } from '../../contracts/evidence.js';
import type { Trial } from '../../contracts/observation.js';
import { reason } from '../../contracts/reason.js';
import type { Port } from '../../runners/sides.js';
import type { Outcome } from '../outcome.js';
import { fewestEarlier } from './fewest-earlier.js';

/** Once this many ways of differing have come again on a new service, the port is known to have defects of its own. */
const MOST_CHECKED = 3;

export interface LeakMeans {
  readonly port: Port;
  /** Compares a trial in full, as the bench does. */
  readonly outcomeOf: (trial: Trial) => Promise<Outcome | undefined>;
  readonly mayKeepState: (input: Case, earlier: readonly Case[]) => Promise<boolean>;
}

/** Tells a defect that a new service has too from one that comes of what the service kept from earlier cases. */
export class LeakFinder {
  private readonly checked = new Set<string>();

  constructor(private readonly means: LeakMeans) {}

  private async onNewService({ trial }: Outcome, after?: readonly Case[]): Promise<Outcome | undefined> {
    const input = after ? { ...trial.input, after: [...after] } : trial.input;
    const target = await this.means.port.runInFreshProcess(input);
    return target && this.means.outcomeOf({ ...trial, input, target });
  }

  private needsCheck({ result }: Outcome): boolean {
    const first = result.differences.find(isDefect);
    if (!first || this.checked.size >= MOST_CHECKED) return false;
    return this.checked.size < this.checked.add(symptomName(first)).size;
  }

  /**
   * What to log in place of an outcome that only a used service gives. Each later case then gets a new service.
   * Undefined for any other outcome.
   */
  async explain(outcome: Outcome): Promise<Outcome | undefined> {
    const { port, mayKeepState } = this.means;
    const { input, target } = outcome.trial;
    const earlier = port.casesBefore?.(target);
    if (!earlier || !this.needsCheck(outcome)) return undefined;
    const alone = await this.onNewService(outcome);
    if (!alone || alone.isDefect) return undefined;

    let leak: Outcome | undefined;
    const after = await fewestEarlier(input, earlier, async (cases) => {
      const tried = await this.onNewService(outcome, cases);
      if (tried?.isDefect) leak = tried;
      return tried?.isDefect === true;
    });
    if (await mayKeepState(input, after ?? earlier)) {
      port.fallBack(reason('subprogram-keeps-state'));
      return alone;
    }
    port.fallBack(reason('service-keeps-state'));
    // One that does not come again stays a suspect. The judge cannot confirm it, and so gives no pass.
    return leak ?? outcome;
  }
}
