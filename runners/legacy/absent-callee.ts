import { ABSENT_CALLEE, type LegacyRun } from '../../contracts/observation.js';
import { reason } from '../../contracts/reason.js';

/** The host ends a case at a CALL of a routine that is not there, with its name as the message. That outranks any doubt. */
export function withAbsentCallee<Run extends LegacyRun>(run: Run): Run {
  const { message: name, place, doubt, ending } = run;
  // CICS ends a case in the same way at what is not modelled.
  if (doubt?.kind.startsWith('cics-') && ending === 'abend' && name) return { ...run, doubt: { ...doubt, name } };
  if (!run.reached?.includes(ABSENT_CALLEE)) return run;
  return { ...run, coded_message: reason('callee-missing', { name }), doubt: { kind: ABSENT_CALLEE, place, name } };
}
