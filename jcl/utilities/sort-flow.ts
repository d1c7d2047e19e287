// How the bytes of a sort's input reach its outputs, and which of them it looks at.

import type { SortKey } from '../../contracts/job.js';
import { reason } from '../../contracts/reason.js';
import { showsText, spellingOf } from '../bytes/constants.js';
import type { Claim } from '../bytes/describe-bytes.js';
import type { Operand } from '../sort/conditions.js';
import { fieldsOf, testsOf } from '../sort/conditions.js';
import { faulty } from '../sort/control-cards.js';
import type { JoinPlan } from '../sort/join-plan.js';
import { joinedLength } from '../sort/join-plan.js';
import type { SortOutput } from '../sort/outfil-plan.js';
import { lineLength } from '../sort/outfil-plan.js';
import type { Copy } from '../sort/reformat.js';
import { allBut, chained, conditionsOf, copiesOf, fieldsRead, lengthAfter, WHOLE } from '../sort/reformat.js';
import { RDW } from '../sort/reformatter.js';
import { controlBytes, fieldsOfReport, widthOf } from '../sort/report-plan.js';
import type { SortField } from '../sort/sort-field.js';
import { asField, isBytes } from '../sort/sort-field.js';
import type { SortPlan } from '../sort/sort-plan.js';
import type { Flow, ReadField, RecordFormat } from './utility.js';

const MAX_BINARY_SIZE = 8;

/** Where a field lies once it is copied, if it is copied whole. */
export function moved<T extends { offset: number; size: number }>(field: T, copies: readonly Copy[]): T | undefined {
  const copy = copies.find(({ from, size }) => from <= field.offset && field.offset + field.size <= from + size);
  return copy && { ...field, offset: field.offset - copy.from + copy.to };
}

export function reversed(copies: readonly Copy[]): Copy[] {
  return copies.map(({ from, to, size }) => ({ from: to, to: from, size }));
}

/** The keys as far as they survive a copy. */
export function movedKeys<T extends { offset: number; size: number }>(
  keys: readonly T[],
  copies: readonly Copy[],
): T[] {
  const all = keys.map((key) => moved(key, copies));
  const lost = all.indexOf(undefined);
  return all.slice(0, lost < 0 ? undefined : lost).filter((key) => key !== undefined);
}

/** What a field's format shows of its bytes, with what it is compared to. `isNumber` if it is added or converted. */
function shownBy(
  { format, size }: SortField,
  others: readonly Operand[],
  isNumber: boolean,
): Claim['holds'] | undefined {
  if (format === 'PD') return 'packed';
  if (format === 'FI') return 'binary';
  if (format === 'ZD' || format === 'AC') return 'text';
  const constants = others.flatMap((other) => ('constant' in other ? other.constant : []));
  if (format === 'CH')
    return constants.some(showsText) || others.some(({ kind }) => kind === 'numeric') ? 'text' : undefined;
  if (constants.some(({ isHex }) => !isHex)) return 'text';
  if (isNumber || others.some(({ kind }) => kind === 'number')) return 'binary';
  return size <= MAX_BINARY_SIZE ? 'likely-binary' : undefined;
}

/** A key of format BI orders as bytes do, and the layout of its record says which of those are text. */
function asKey(key: SortPlan['keys'][number]): SortKey {
  const field = asField(isBytes(key) ? { ...key, format: 'CH' } : key);
  return { ...field, descending: key.descending, ...(key.format === 'AC' && { ascii: true }) };
}

/** What OUTFIL keeps of a record that has an RDW of `rdw` bytes, in a line that has none. */
function copiesToLine(output: SortOutput | undefined, rdw: number): Copy[] {
  const { lines = [], report, convertsTo } = output ?? {};
  if (lines.length > 1 || report?.flags.has('NODETAIL')) return [];
  const from = convertsTo === 'fixed' ? 0 : rdw;
  return chained(copiesOf(lines[0]), [{ from, to: controlBytes(report), size: Infinity }]);
}

function writtenLength(output: SortOutput | undefined, length: number, rdw: number): number {
  if (!output) return length - rdw;
  const line = lineLength(output, length) - (output.convertsTo === 'fixed' ? 0 : rdw);
  return controlBytes(output.report) + Math.max(line, widthOf(output.report));
}

/** The order of records that are in none. */
const UNORDERED = { keys: [], unique: false };

/** To the DD `to`, or with none, to what SORTOUT gets without an OUTFIL. */
export function flowOf(plan: SortPlan, to: string | undefined, { length, variable }: RecordFormat): Flow {
  const output = plan.outfils.findLast(({ dds }) => dds.includes(to ?? ''));
  const rdw = variable ? RDW : 0;
  const adding = [{ from: 0, to: rdw, size: Infinity }];
  const { lines = [], report, convertsTo, repeats = 1 } = output ?? {};
  if (variable && convertsTo === 'fixed' && lines.length === 0) faulty(reason('sort-vtof-without-build'));
  const toSorted = chained(adding, copiesOf(plan.inrec));
  const toWritten = chained(toSorted, copiesOf(plan.outrec));
  const fromSorted = chained(copiesOf(plan.outrec), copiesToLine(output, rdw));
  const unsummed = (plan.sum ?? []).reduce<readonly Copy[]>((kept, field) => chained(kept, allBut(field)), toSorted);
  const stages = [
    { copies: adding, filter: plan.filter, reformat: plan.inrec, own: [] },
    { copies: toSorted, reformat: plan.outrec, own: [...plan.keys, ...(plan.sum ?? [])] },
    {
      copies: toWritten,
      filter: output?.filter,
      reformat: lines[0],
      own: [...lines.slice(1).flatMap(fieldsRead), ...fieldsOfReport(report)],
    },
  ];
  const fields = stages.flatMap(({ copies, filter, reformat, own }) => {
    const conditions = [filter, ...conditionsOf(reformat)];
    const compared = [...plan.keys, ...conditions.flatMap(fieldsOf)];
    return [...fieldsOf(filter), ...own, ...fieldsRead(reformat)].flatMap((field): ReadField[] => {
      const source = moved(field, reversed(copies));
      if (!source) return [];
      const others = conditions.flatMap(testsOf).flatMap((test) => (test.field === field ? test.other : []));
      const holds = shownBy(field, others, !compared.includes(field));
      const isText = field.format === 'BI' && holds === 'text';
      return [
        {
          ...asField(isText ? { ...source, format: 'CH' } : source),
          holds,
          texts: others.flatMap((other) => ('constant' in other ? spellingOf(other.constant) : [])),
          numbers: others.flatMap((other) => (other.kind === 'number' ? String(other.value) : [])),
          testedNumeric: others.some(({ kind }) => kind === 'numeric'),
        },
      ];
    });
  });
  const keysIn = (copies: readonly Copy[]): SortKey[] => movedKeys(plan.keys, copies).map(asKey);
  const keys = keysIn(fromSorted);
  const sortedLength = lengthAfter(plan.inrec, length + rdw);
  const endOf = (some: readonly SortField[]): number => Math.max(0, ...some.map(({ offset, size }) => offset + size));
  const late = endOf([...plan.keys, ...(plan.sum ?? []), ...fieldsRead(plan.outrec)]);
  if (plan.inrec && !variable && late > sortedLength && length > 0)
    faulty(reason('sort-field-beyond-inrec', { reach: late, length: sortedLength }));
  // A total that overflows leaves two records with one key.
  const isOneOfKey = plan.sum?.length === 0 || (plan.operator?.keepsOne === true && to !== plan.operator.discard);
  const sorted = plan.mode === 'copy' ? undefined : { keys, unique: isOneOfKey && keys.length === plan.keys.length };
  const ofOutput = Math.max(
    endOf([...fieldsOf(output?.filter), ...fieldsOfReport(report)]),
    ...lines.map((line) => line.leastLength),
  );
  const isReadAsGiven = !plan.inrec && !plan.outrec && !variable;
  const early = endOf([...fieldsOf(plan.filter), ...fieldsRead(plan.inrec)]);
  return {
    copies: chained(unsummed, fromSorted),
    length: writtenLength(output, lengthAfter(plan.outrec, sortedLength), rdw),
    variable: convertsTo && convertsTo === 'variable',
    reach: Math.max(rdw, early, plan.inrec ? 0 : late, isReadAsGiven ? ofOutput : 0) - rdw,
    fields,
    needs: plan.mode === 'merge' ? keysIn(reversed(toSorted)) : undefined,
    order: report || lines.length > 1 || repeats > 1 ? UNORDERED : sorted,
  };
}

/** The flow of a step that writes nothing of its input. */
export function onlyReading(flow: Flow, { length }: RecordFormat): Flow {
  return { copies: [], length, reach: flow.reach, fields: flow.fields, needs: flow.needs };
}

/** From one file of a join to what `main` makes of the joined records. */
export function joinFlow(
  join: JoinPlan,
  side: number,
  format: RecordFormat,
  main: (joined: RecordFormat) => Flow,
): Flow {
  const { plan } = join.sides[side === 0 ? 0 : 1];
  const rdw = format.variable ? RDW : 0;
  const sorted = flowOf(plan, undefined, format);
  const own = join.fields?.filter((field) => field.side === side);
  const toJoined = own ? chained([{ from: 0, to: rdw, size: Infinity }], own) : WHOLE;
  const joined = join.fields
    ? { length: joinedLength(join.fields), variable: false }
    : { ...format, length: sorted.length };
  const last = main(joined);
  if (join.fields && last.reach > joined.length)
    faulty(reason('join-field-beyond', { reach: last.reach, length: joined.length }));
  const copies = chained(sorted.copies, toJoined);
  const keys = plan.keys.map((key) => moved({ ...key, offset: key.offset - rdw }, reversed(sorted.copies)));
  const paired = sorted.fields.map((field) => {
    const key = keys.findIndex((one) => one?.offset === field.offset && one.size === field.size);
    return key < 0 ? field : { ...field, pairedAs: `${join.sides[0].dd} ${key}` };
  });
  const reaches = format.variable || plan.inrec ? [] : (own?.map(({ from, size }) => from + size) ?? [last.reach]);
  // An unpaired record of the other file has no key of this one.
  const hasEveryKey = !join.sides[side === 0 ? 1 : 0].keepsUnpaired;
  const order = hasEveryKey ? movedKeys(sorted.order?.keys ?? [], chained(toJoined, last.copies)) : [];
  return {
    copies: chained(copies, last.copies),
    length: last.length,
    variable: last.variable ?? joined.variable,
    isJoined: join.fields !== undefined,
    reach: Math.max(sorted.reach, ...reaches),
    fields: [...paired, ...last.fields.flatMap((field) => moved(field, reversed(copies)) ?? [])],
    needs: sorted.needs,
    order: last.order ?? { keys: order, unique: false },
  };
}
