// The records of a file are followed as the entries of one table: a READ takes any of them, and a WRITE adds one.
import type { DataFile, Layout, Slot } from '../../contracts/program-model.js';
import { atScale, parseDecimal } from '../../records/decimal.js';
import type { Reference } from '../procedure/tree.js';
import type { ProgramFile } from '../program/program.js';
import type { DataNodes } from './data-nodes.js';
import { type FlowNode, stepNode } from './flow-node.js';
import type { Memory } from './memory.js';
import { addressesOf, capacityOf, isDigits, keyOf, numberType, type Place, pictureOf } from './ranges/place.js';
import { type Interval, intersection, type Ranges, rangesOf } from './ranges/ranges.js';
import { type Collation, rankOfText } from './text-order.js';

/** No record is longer. */
const ANY_RECORD = { count: 2, stride: 2 ** 30 };
/** Of a larger table in a record, nothing is known. */
const MAX_ENTRIES = 4000;

export function contentsNamed(name: string, size: number, memory: Memory): Place {
  return { at: memory.named(`contents ${name}`), size, repeats: [ANY_RECORD] };
}

/** With no `from`, nothing is known of the record that is added. */
export function keepBytes(contents: Place, from: Pick<Place, 'at' | 'size'> | undefined, next: FlowNode): FlowNode {
  return stepNode({ kind: 'move', to: contents, from: from && { at: from.at, size: from.size, repeats: [] } }, next);
}

export function contentsOf(file: ProgramFile, memory: Memory): Place {
  const size = Math.max(...file.records.map((record) => record.size));
  return contentsNamed(`${file.sort ? file.name : ''} ${file.assign}`, size, memory);
}

/** A WRITE, REWRITE or RELEASE. What lies past the end of a short record is not known when it is read. */
export function keepRecord(
  file: ProgramFile,
  record: Reference | undefined,
  data: DataNodes,
  next: FlowNode,
): FlowNode {
  const place = data.operands.place(record);
  const from = place && {
    at: place.at,
    size: file.lengthItem ? Math.min(place.size, file.minLength) : place.size,
    repeats: [],
  };
  return stepNode({ kind: 'move', to: contentsOf(file, data.operands.memory), from }, next);
}

/** USING and GIVING. */
export function copyRecords(from: ProgramFile, to: ProgramFile, memory: Memory, next: FlowNode): FlowNode {
  return stepNode({ kind: 'move', to: contentsOf(to, memory), from: contentsOf(from, memory) }, next);
}

export function emptied(file: ProgramFile, memory: Memory, next: FlowNode): FlowNode {
  return stepNode({ kind: 'given', to: contentsOf(file, memory), rangesOf: () => [] }, next);
}

function ruledNumbers({ rule }: Slot, all: Ranges, scale: number): Ranges {
  const stored = (written: string | undefined): bigint | undefined => {
    const number = written === undefined ? undefined : parseDecimal(written);
    return number && atScale(number, scale);
  };
  const listed = rule?.values?.map(stored);
  if (listed)
    return listed.every((value) => value !== undefined) ? rangesOf(listed.map((value) => [value, value])) : all;
  return intersection(
    all,
    all.map(([low, high]): Interval => [stored(rule?.min) ?? low, stored(rule?.max) ?? high]),
  );
}

function listedTexts({ rule, type, size }: Slot, collation: Collation): Ranges | undefined {
  if (type.kind !== 'text' || !rule?.values?.every((value) => /^[ -~]*$/.test(value))) return undefined;
  const ranks = rule.values.map((value) => rankOfText(Buffer.from(value.padEnd(size)), collation));
  return ranks.every((rank) => rank !== undefined) ? rangesOf(ranks.map((rank) => [rank, rank])) : undefined;
}

/** A field that the program tests with NUMERIC may hold anything, unless a rule says what it holds. */
function holdsNumber({ tested_numeric, rule }: Slot): boolean {
  return !tested_numeric || rule?.values !== undefined || (rule?.min ?? rule?.max) !== undefined;
}

function holdsDigit(slot: Slot, offset: number): boolean {
  if (slot.type.kind !== 'text') return isDigits(slot) && holdsNumber(slot);
  return !slot.tested_numeric && !slot.rule && slot.template?.[offset - slot.offset] === '9';
}

/** What a valid record of one layout has in some of its bytes. */
function validIn({ fields }: Layout, part: Place, collation: Collation): Ranges | undefined {
  const type = numberType(part);
  const slot = fields.find(({ offset, size }) => offset === part.at && size === part.size);
  if (!type) return slot && listedTexts(slot, collation);
  if (slot && keyOf({ ...part, type: slot.type }) === keyOf(part)) {
    const all = intersection(pictureOf(type), capacityOf(type, part.size));
    // A COMP-5 item may use every bit.
    if (type.kind === 'binary' && type.native && !slot.rule) return undefined;
    return holdsNumber(slot) ? ruledNumbers(slot, all, type.scale) : undefined;
  }
  const offsets = Array.from({ length: part.size }, (_, index) => part.at + index);
  const isDigitAt = (offset: number): boolean =>
    fields.some((one) => offset >= one.offset && offset < one.offset + one.size && holdsDigit(one, offset));
  return isDigits(part) && offsets.every(isDigitAt) ? pictureOf(type) : undefined;
}

/** Says what a record of a valid case holds. */
export function validRecord(to: Place, described: DataFile, world: { collation: Collation }, next: FlowNode): FlowNode {
  const rangesOfPart = (part: Place): Ranges | undefined => {
    const entries = part.repeats.reduce((product, { count }) => product * count, 1);
    if (entries * described.layouts.length > MAX_ENTRIES) return undefined;
    const all = described.layouts.flatMap((layout) =>
      addressesOf(part).map((at) => validIn(layout, { ...part, at, repeats: [] }, world.collation)),
    );
    return all.length > 0 && all.every((ranges) => ranges !== undefined) ? rangesOf(all.flat()) : undefined;
  };
  return stepNode({ kind: 'given', to, rangesOf: rangesOfPart }, next);
}
