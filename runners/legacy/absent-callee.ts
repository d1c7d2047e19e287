import { ABSENT_CALLEE, type LegacyRun } from '../../contracts/observation.js';
import { reason } from '../../contracts/reason.js';

/** The host ends a case at a CALL of a routine that is not there, with its name as the message. That outranks any doubt. */
export function withAbsentCallee<Run extends LegacyRun>(run: Run): Run {
  if (!run.reached?.includes(ABSENT_CALLEE)) return run;
  const { message: name, place } = run;
  return { ...run, coded_message: reason('callee-missing', { name }), doubt: { kind: ABSENT_CALLEE, place, name } };
}
