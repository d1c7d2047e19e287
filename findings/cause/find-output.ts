import type { Difference } from '../../contracts/evidence.js';
import type { LegacyRun } from '../../contracts/observation.js';
import { REPLIES } from '../../contracts/online.js';
import type { DataFile, ProgramModel } from '../../contracts/program-model.js';
import { withoutTrailingSpaces } from '../../records/charset.js';
import { wordsOf } from '../../records/name-words.js';
import { isShared } from '../../resources/kinds.js';
import { copied, cut } from './follow-value.js';
import { onlineOutput } from './online-output.js';
import { sentRecord } from './sent-record.js';
import type { Output, Step } from './steps.js';

const verbOf = (step: Step): string => step.statement.source.verb;

function displayed(steps: readonly Step[], { stdout }: LegacyRun, { bytes, span }: Difference): Output | undefined {
  const line = bytes?.expected ? stdout.indexOf(bytes.expected) : -1;
  if (line < 0) return undefined;
  let column = line + (span?.first ?? 0);
  for (const step of steps.filter((each) => verbOf(each) === 'DISPLAY')) {
    const size = (steps[step.at + 1]?.written ?? Number.POSITIVE_INFINITY) - step.written;
    column -= size;
    if (column >= 0) continue;
    column = Number.isFinite(size) ? column + size : (span?.first ?? 0);
    for (const operand of span ? step.statement.operands.filter(({ use }) => use !== 'steers') : []) {
      const value = step.values.find((candidate) => candidate.operand === operand);
      const width = operand.shown ?? value?.bytes.length ?? 0;
      if (column < width) return { step, stretch: value && (operand.type ? value : cut(value, column, 1)) };
      column -= width;
    }
    return { step };
  }
  return undefined;
}

function written(
  steps: readonly Step[],
  file: DataFile,
  all: readonly Buffer[],
  difference: Difference,
): Output | undefined {
  const records = all.map((record) => withoutTrailingSpaces(record)).filter(({ length }) => length > 0 || !file.print);
  const index = (difference.record ?? 1) - 1;
  const record = records[index];
  if (!record || difference.kind === 'extra-record') return undefined;
  const isRecord = (step: Step): boolean => {
    const bytes = copied(step)?.bytes.subarray(0, file.max_length);
    return bytes !== undefined && withoutTrailingSpaces(bytes).equals(record);
  };
  const own = steps.filter((step) => step.statement.dd === file.dd && /WRITE$/.test(verbOf(step)) && isRecord(step));
  const rank = records.slice(0, index).filter((other) => other.equals(record)).length;
  const step = own[rank] ?? own.at(-1) ?? steps.find((each) => verbOf(each) === 'RELEASE' && isRecord(each));
  const [source, { span }] = [step && copied(step), difference];
  return step && { step, stretch: source && span && cut(source, span.first, 1) };
}

/** A column is matched with the host variable that holds its value, or else with the one whose name is most like its own. */
function stored(steps: readonly Step[], table: string, { field, bytes, span }: Difference): Output | undefined {
  const name = table.split('.').at(-1)?.toUpperCase() ?? '';
  const changes = steps.filter((step) => {
    const words = step.statement.source.text.toUpperCase().split(/[^\p{L}\d_$#@]+/u);
    return verbOf(step) === 'EXEC' && /^(INSERT|UPDATE|DELETE|MERGE)$/.test(words[2] ?? '') && words.includes(name);
  });
  const words = wordsOf(field ?? '');
  const wanted = span && bytes?.expected?.subarray(span.offset, span.offset + span.size);
  const candidates = changes.flatMap((step) =>
    step.values
      .filter(({ operand }) => operand.use === 'reads')
      .map((stretch) => {
        const shared = wordsOf(stretch.operand.name).filter((word) => words.includes(word)).length;
        return { step, stretch, score: shared + Number(wanted?.equals(stretch.bytes) ?? 0) / 2 };
      }),
  );
  const best = candidates.sort((a, b) => a.score - b.score).findLast(({ score }) => score > 0);
  return best ?? changes.slice(-1).map((step) => ({ step }))[0];
}

function ended(steps: readonly Step[], { ending }: LegacyRun): Output | undefined {
  const sets = (step: Step): boolean => /(?:TO|COMPUTE|GIVING) RETURN-CODE\b/.test(step.statement.source.text);
  const step = ending === 'normal' ? steps.findLast(sets) : steps.at(-1);
  return step && { step, stretch: step.values.find(({ operand }) => operand.use === 'reads') };
}

/** Undefined for what the COBOL never did, such as a record that only the port writes. */
export function findOutput(
  steps: readonly Step[],
  { files, online }: Pick<ProgramModel, 'files' | 'online'>,
  run: LegacyRun,
  difference: Difference,
): Output | undefined {
  if (['abend', 'hang', 'output-limit'].includes(difference.kind)) return undefined;
  const index = files.findIndex(({ dd }) => dd === difference.output);
  const file = files[index];
  if (!file) return difference.output === 'stdout' ? displayed(steps, run, difference) : ended(steps, run);
  if (isShared(file)) return stored(steps, file.dd, difference);
  const records = run.files[index]?.records ?? [];
  if (online && (file.is_online || file.dd === REPLIES)) return onlineOutput(steps, online, file, records, difference);
  return written(steps, file, records, difference) ?? sentRecord(steps, file, records, difference);
}
