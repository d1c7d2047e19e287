// The commands of a CICS program that put out what differs.
import type { Difference } from '../../contracts/evidence.js';
import { type OnlineModel, OWN_FIELDS, REPLIES } from '../../contracts/online.js';
import type { DataFile } from '../../contracts/program-model.js';
import { cut } from './follow-value.js';
import type { Output, Step, Stretch } from './steps.js';

const textOf = (bytes: Buffer): string => bytes.toString('latin1').replaceAll('\0', ' ').trimEnd();

function commands(steps: readonly Step[], ...verbs: string[]): Step[] {
  return steps.filter(({ statement: { source } }) => verbs.some((verb) => source.text.startsWith(`EXEC CICS ${verb}`)));
}

/** The largest of what a command reads is its record. */
function areaOf({ values }: Step): Stretch | undefined {
  return values.filter(({ operand }) => operand.use === 'reads').sort((a, b) => b.bytes.length - a.bytes.length)[0];
}

/** Of the outputs that have the text of one record, that which has its rank among them. */
function byRank(outputs: readonly Output[], texts: readonly string[], index: number): Output | undefined {
  const same = outputs.filter(({ stretch }) => stretch && textOf(stretch.bytes) === texts[index]);
  const rank = texts.slice(0, index).filter((text) => text === texts[index]).length;
  return same[rank] ?? same.at(-1);
}

function sent(
  steps: readonly Step[],
  { maps }: OnlineModel,
  records: readonly Buffer[],
  difference: Difference,
): Output | undefined {
  const { field: name, span, record = 1 } = difference;
  if (!span) return undefined;
  const outputs = commands(steps, 'SEND').flatMap((step): Output[] => {
    const area = areaOf(step);
    const named = maps.filter((map) => step.statement.source.text.includes(map.name));
    const field = (named.length > 0 ? named : maps).flatMap(({ fields }) => fields).find((one) => one.name === name);
    if (name === OWN_FIELDS.text) return [{ step, stretch: area }];
    return area && field ? [{ step, stretch: cut(area, field.data_at, field.length) }] : [];
  });
  const texts = records.map((one) => textOf(one.subarray(span.offset, span.offset + span.size)));
  const found = byRank(outputs, texts, record - 1);
  return found?.stretch && { step: found.step, stretch: cut(found.stretch, span.first - span.offset, 1) };
}

/** With no terminal, each request starts at the program's first statement, and its reply is what the task leaves. */
function left(steps: readonly Step[], { field, span, record = 1 }: Difference): Output | undefined {
  const starts = steps.filter(({ statement }) => statement === steps[0]?.statement);
  const own = steps.slice(starts[record - 1]?.at ?? steps.length, starts[record]?.at);
  const stores = own
    .flatMap(({ values }) => values)
    .filter(({ operand }) => operand.use === 'writes' || operand.use === 'changes');
  const whole = stores.findLast(({ operand }) => operand.name === 'DFHCOMMAREA');
  const item = stores.findLast(({ operand }) => operand.name === field?.replace(/\(.*/, ''));
  const step = own.at(-1);
  return step && { step, stretch: whole && span ? cut(whole, span.first, 1) : item };
}

export function onlineOutput(
  steps: readonly Step[],
  online: OnlineModel,
  { dd, max_length }: DataFile,
  records: readonly Buffer[],
  difference: Difference,
): Output | undefined {
  if (difference.kind === 'extra-record') return undefined;
  if (dd === REPLIES) return online.has_terminal ? sent(steps, online, records, difference) : left(steps, difference);
  const outputs = commands(steps, 'REWRITE', 'WRITE', 'START ').map((step): Output => {
    const area = areaOf(step);
    return { step, stretch: area && cut(area, 0, max_length) };
  });
  const found = byRank(outputs, records.map(textOf), (difference.record ?? 1) - 1);
  return (
    found && {
      step: found.step,
      stretch: found.stretch && difference.span && cut(found.stretch, difference.span.first, 1),
    }
  );
}
