import { type Difference, isDefect } from '../contracts/evidence.js';
import type { UnmadeCall } from '../contracts/method-note.js';
import type { Trial, Written } from '../contracts/observation.js';
import type { DataFile } from '../contracts/program-model.js';
import { reason } from '../contracts/reason.js';
import { bothValues } from './both-values.js';

type CompareResults = (written: Written, data: Buffer, others: readonly Written[]) => Difference[];

/**
 * A case in which the port could not be given an argument. The calls before that one may still show a defect. If they
 * do not, the call is a question: only the user knows whether such a value occurs.
 */
export function compareUpTo(call: UnmadeCall, trial: Trial, file: DataFile, compare: CompareResults): Difference[] {
  const { input, legacy, target, other_fills } = trial;
  if (input.invalid || input.fault || input.question) return [];
  const made = call.bytesBefore / file.max_length;
  const [written, ...others] = [legacy, ...other_fills].map(({ files }): Written => {
    const { records = [], ...rest } = files[call.file] ?? {};
    return { advancing: [], ...rest, records: records.slice(0, made) };
  });
  const data = target.files[call.file]?.subarray(0, call.bytesBefore);
  const isSure = legacy.ending === 'normal' && !legacy.doubt && !legacy.leeway;
  const defects = isSure && written && data ? compare(written, data, others).filter(isDefect) : [];
  if (defects.length > 0) return defects;
  const values = bothValues(reason('call-made'), reason('call-not-made'));
  return [
    { class: 'open-question', kind: 'not-called', output: file.dd, record: made + 1, excuse: call.why, ...values },
  ];
}
