// Pairs the records of two files by their keys.

import type { KindedBytes } from '../bytes/byte-kinds.js';
import { type ByteCodes, NO_BYTES, ofKind, partAt, repeated, TEXT, withBytesAt } from '../bytes/byte-kinds.js';
import type { SortListener, UtilityContext } from '../utilities/utility.js';
import type { JoinedField, JoinPlan, JoinSide } from './join-plan.js';
import { joinedLength } from './join-plan.js';
import { lengthAfter } from './reformat.js';
import { withoutRdw, withRdw } from './reformatter.js';
import type { SortResult } from './run-sort.js';
import { runSort } from './run-sort.js';

/** `length` is that of the records, and undefined if they are variable. */
export interface SortInput {
  readonly records: readonly KindedBytes[];
  readonly length: number | undefined;
}

type Pair = readonly [KindedBytes | undefined, KindedBytes | undefined];

interface Group {
  /** Bytes that are in ascending order from group to group. */
  readonly key: Buffer;
  readonly records: KindedBytes[];
}

function groupsOf({ plan }: JoinSide, records: readonly KindedBytes[], codes: ByteCodes): Group[] {
  const groups: Group[] = [];
  for (const record of records) {
    const parts = plan.keys.map((key) =>
      codes.ordered(partAt(record, key, 0)).map((byte) => (key.descending ? ~byte : byte)),
    );
    const key = Buffer.concat(parts);
    if (groups.at(-1)?.key.equals(key)) groups.at(-1)?.records.push(record);
    else groups.push({ key, records: [record] });
  }
  return groups;
}

function pairsOf({ sides, keepsPaired }: JoinPlan, first: KindedBytes[], second: KindedBytes[]): Pair[] {
  if (second.length === 0) return sides[0].keepsUnpaired ? first.map((record) => [record, undefined]) : [];
  if (first.length === 0) return sides[1].keepsUnpaired ? second.map((record) => [undefined, record]) : [];
  return keepsPaired ? first.flatMap((one) => second.map((other): Pair => [one, other])) : [];
}

function paired(join: JoinPlan, first: Group[], second: Group[], listener: SortListener | undefined): Pair[] {
  const pairs: Pair[][] = [];
  for (let left = 0, right = 0; left < first.length || right < second.length; ) {
    const a = first[left];
    const b = second[right];
    const order = a && b ? a.key.compare(b.key) : Number(!a) - Number(!b);
    const ofFirst = (order <= 0 && first[left++]?.records) || [];
    const ofSecond = (order >= 0 && second[right++]?.records) || [];
    listener?.grouped(Math.min(2, ofFirst.length), Math.min(2, ofSecond.length));
    pairs.push(pairsOf(join, ofFirst, ofSecond));
  }
  return pairs.flat();
}

function indicatorOf([first, second]: Pair): string {
  if (first && second) return 'B';
  return first ? '1' : '2';
}

function joined(pair: Pair, fields: readonly JoinedField[], fill: KindedBytes): KindedBytes {
  const contentOf = ({ side, from, size }: JoinedField): KindedBytes => {
    if (side === undefined) return ofKind(Buffer.from(indicatorOf(pair)), TEXT);
    const record = pair[side] ?? NO_BYTES;
    return partAt(record, { offset: from, size: Math.max(0, Math.min(size, record.bytes.length - from)) }, 0);
  };
  const empty = repeated(fill, joinedLength(fields));
  return fields.reduce((built, field) => withBytesAt(built, field.to, contentOf(field)), empty);
}

/** The joined records, or the result of the sort of one side if that fails. */
export function runJoin(join: JoinPlan, inputs: readonly SortInput[], context: UtilityContext): SortInput | SortResult {
  const { sides, fields, fill } = join;
  const groups: Group[][] = [];
  const lengths: SortInput['length'][] = [];
  for (const [at, side] of sides.entries()) {
    const { records = [], length } = inputs[at] ?? {};
    const result = runSort(side.plan, [records], length, context);
    if (result.code === 16 && side.isUnchecked) context.note('join-unsorted');
    if (result.abends || result.code === 16) return { ...result, outputs: new Map() };
    const sorted = result.outputs.get('SORTOUT') ?? [];
    groups.push(groupsOf(side, length === undefined ? sorted.map(withRdw) : sorted, context.codes));
    lengths.push(length && lengthAfter(side.plan.inrec, length));
  }
  const pairs = paired(join, groups[0] ?? [], groups[1] ?? [], context.listener);
  if (fields) return { records: pairs.map((pair) => joined(pair, fields, fill)), length: joinedLength(fields) };
  const length = lengths[sides.findIndex(({ keepsUnpaired }) => keepsUnpaired)];
  const records = pairs.flatMap(([first, second]) => first ?? second ?? []);
  return { records: length === undefined ? records.map(withoutRdw) : records, length };
}
