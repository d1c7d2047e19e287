import { RESULTS } from '../cobol/subprogram/call-record.js';
import type { Difference } from '../contracts/evidence.js';
import type { PortRun } from '../contracts/observation.js';
import { REPLIES } from '../contracts/online.js';
import { bothValues, sideValue } from './both-values.js';

/** A field that could not hold what a service gave for it differs. This says what the service gave. */
export function withUnfitValues(differences: readonly Difference[], { replies }: PortRun): Difference[] {
  return differences.map((difference) => {
    const { output, record, field } = difference;
    const unfit =
      (output === RESULTS || output === REPLIES) &&
      replies?.unfit.find((one) => one.record === record && one.field === field);
    if (!unfit) return difference;
    return { ...difference, kind: 'value', ...bothValues(sideValue(difference, 'expected'), unfit.what) };
  });
}
