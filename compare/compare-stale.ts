import { type Difference, isDefect } from '../contracts/evidence.js';
import type { Written } from '../contracts/observation.js';
import type { Reason } from '../contracts/reason.js';
import { reason } from '../contracts/reason.js';
import type { EarlierRow } from '../records/mappings/table/table-form.js';
import { afterStale, type Stale } from '../resources/stale-content.js';
import { bothValues } from './both-values.js';

export function countOf({ records: { length } }: Written): Reason {
  return reason('count-of-records', { count: length });
}

/** Whether a port has not touched a file that the COBOL starts afresh. */
export function isLeftStale(stale: Stale, written: Written, data: Buffer | null): boolean {
  return !written.kept && data?.equals(stale.bytes) === true;
}

function whatIsLeft(data: Buffer, stale: Stale): Reason | undefined {
  const added = afterStale(data, stale);
  if (added?.length === 0) return reason('stale-not-written');
  if (added) return reason('stale-appended-to');
  return data.includes(stale.record) ? reason('stale-partly-left') : undefined;
}

function lostContent(output: string, written: Written, actual: Reason): Difference {
  const expected = written.closed
    ? reason('stale-extended', { records: countOf(written) })
    : reason('stale-not-opened');
  return { class: 'port-defect', kind: 'lost-content', output, ...bothValues(expected, actual) };
}

function staleOutput(output: string, written: Written, actual: Reason): Difference {
  const expected = reason('new-file-of', { records: countOf(written) });
  return { class: 'port-defect', kind: 'stale-output', output, ...bothValues(expected, actual) };
}

/**
 * Compares an output that started with stale content, or whose table started with an earlier row. `compare` holds what
 * the port wrote to what the COBOL did.
 */
export function compareStale(
  output: string,
  stale: Stale | EarlierRow,
  written: Written,
  data: Buffer | null,
  compare: (own: Buffer | null) => Difference[],
): Difference[] {
  if (stale === 'gone')
    return written.kept ? [lostContent(output, written, reason('table-without-stale'))] : compare(data);
  if (stale === 'left') return written.kept ? compare(data) : [staleOutput(output, written, reason('stale-row-left'))];
  if (written.kept) {
    const added = afterStale(data, stale);
    if (!added) return [lostContent(output, written, reason(data ? 'file-without-stale' : 'no-file'))];
    return compare(added);
  }
  const differences = compare(data);
  const actual = data && differences.some(isDefect) ? whatIsLeft(data, stale) : undefined;
  return actual ? [staleOutput(output, written, actual)] : differences;
}
