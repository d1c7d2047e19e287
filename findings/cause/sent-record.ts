import type { Difference } from '../../contracts/evidence.js';
import type { DataFile } from '../../contracts/program-model.js';
import { kindOf } from '../../resources/kinds.js';
import { cut } from './follow-value.js';
import type { Output, Step } from './steps.js';

/** The last call of MQ or DL/I that was passed a message or a segment, which it finds by its bytes. */
export function sentRecord(
  steps: readonly Step[],
  file: DataFile,
  records: readonly Buffer[],
  { record = 1, span, kind }: Difference,
): Output | undefined {
  const start = kindOf(file).areaStart?.(file);
  const data = start === undefined || kind === 'extra-record' ? undefined : records[record - 1]?.subarray(start);
  if (!data?.length) return undefined;
  const column = span ? span.first - (start ?? 0) : -1;
  for (const step of steps.toReversed()) {
    const sent = step.statement.source.verb === 'CALL' ? step.values : [];
    const area = sent.find(({ operand, bytes }) => operand.use === 'reads' && bytes.includes(data));
    if (area) return { step, stretch: column < 0 ? undefined : cut(area, area.bytes.indexOf(data) + column, 1) };
  }
  return undefined;
}
