import { ABSENT_CALLEE } from '../../contracts/observation.js';
import { type Reason, reason } from '../../contracts/reason.js';
import type { Evidence } from './evidence.js';

const MAX_NAMED = 5;

/** Present if a valid case has called a routine that is not there. */
export function whyCalleeAbsent({ execution }: Pick<Evidence, 'execution'>): Reason | undefined {
  const absent = execution.reached?.find(({ id }) => id === ABSENT_CALLEE);
  if (!absent) return undefined;
  const all = absent.callees?.map(({ name, place }) => `${name} (${place})`) ?? [];
  const calls = all.length > MAX_NAMED ? reason('places-and-more', { places: all.slice(0, MAX_NAMED) }) : all;
  return reason('calls-not-checked', { calls });
}

/** Present if no case gets past such a CALL. */
export function whyAlwaysStopped({ execution: { baseline } }: Pick<Evidence, 'execution'>): Reason | undefined {
  const doubts = baseline.map(({ legacy }) => legacy.doubt);
  const [first] = doubts;
  if (!first || doubts.some((doubt) => doubt?.kind !== ABSENT_CALLEE)) return undefined;
  return reason('every-case-stops', { place: first.place, what: reason('callee-missing', { name: first.name ?? '' }) });
}
