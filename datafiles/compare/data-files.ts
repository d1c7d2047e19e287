import type { DataItem } from '../../cobol/data/data-item.js';
import { flatten } from '../../cobol/data/flatten.js';
import { namedItem } from '../../cobol/data/view-rule.js';
import { CommandError } from '../../contracts/command-error.js';
import type { Field } from '../../contracts/field.js';
import type { ByteWindow } from '../../records/byte-window.js';
import { NO_CHARACTER } from '../../records/character-table.js';
import { showField, showHex } from '../../records/show-field.js';
import type { RecordStyle } from '../../records/style.js';
import type { DataFile } from '../data-file.js';
import { slice } from './data-files-fields.js';
import { type KeyedRecord, matchByKey } from './data-files-keys.js';
import { RecordComparer } from './data-files-records.js';
import { type Comparison, Differences } from './data-files-report.js';
import { Sieve } from './data-files-sieve.js';
import { FilteredFile, type Filters } from './record-filter.js';
import { parseTolerance, type Tolerance } from './tolerance.js';

export interface CompareOptions extends Filters {
  /** The items that identify a record. With none, records are paired by position. */
  readonly keys: readonly string[];
  /** Items to leave out. */
  readonly ignore: readonly string[];
  readonly tolerances?: readonly string[];
  readonly examples: number;
}

/** Compares two data files field by field, in memory that does not grow with their size. */
export function compareDataFiles(a: DataFile, b: DataFile, options: CompareOptions): Comparison {
  const differences = new Differences(options.examples);
  const tolerances = tolerancesOf(a, options.tolerances ?? []);
  const comparer = new RecordComparer(a, b, ignoredFields(a, options.ignore), differences, tolerances);
  const keptA = new FilteredFile(a, options);
  const keptB = new FilteredFile(b, options);
  if (options.keys.length > 0) compareByKey(keptA, keptB, options.keys, comparer, differences);
  else compareByPosition(keptA, keptB, comparer, differences);
  const comparison = differences.conclude(a.reader.count, b.reader.count);
  if (keptA.keepsAll) return comparison;
  const skipped = { a: keptA.skipped, b: keptB.skipped };
  if (skipped.a + skipped.b > 0 && skipped.a === a.reader.count && skipped.b === b.reader.count)
    throw new CommandError('--where and --skip leave no record of either file, so nothing was compared. Check them');
  return { ...comparison, skipped };
}

const withoutEntry = (name: string): string => name.replace(/\([\d,]+\)$/, '');

/** Of two that name a field, the later holds. */
function tolerancesOf({ layout }: DataFile, written: readonly string[]): (name: string) => Tolerance | undefined {
  const all = written.map((text) => parseTolerance(text, layout.choices.records));
  const byName = new Map(all.flatMap((one) => one.items.map((item) => [layout.nameOf(item), one] as const)));
  return (name) => byName.get(withoutEntry(name));
}

function ignoredFields({ layout }: DataFile, written: readonly string[]): (name: string) => boolean {
  const names = new Set<string>();
  const add = (item: DataItem): void => {
    names.add(layout.nameOf(item));
    item.children.forEach(add);
  };
  const isFiller = (name: string) => name.toUpperCase() === 'FILLER';
  for (const name of written) if (!isFiller(name)) add(namedItem(layout.choices.records, name, '--ignore'));
  const fillers = written.some(isFiller);
  return (name) => (name.startsWith('FILLER #') ? fillers : names.has(withoutEntry(name)));
}

function compareByPosition(
  keptA: FilteredFile,
  keptB: FilteredFile,
  comparer: RecordComparer,
  differences: Differences,
): void {
  const { file: a } = keptA;
  const { file: b } = keptB;
  const sieve = new Sieve(a, b, comparer, differences);
  for (;;) {
    if (keptA.keepsAll) {
      skipIdentical(a, b, comparer);
      sieve.run();
    }
    const first = keptA.next();
    const second = keptB.next();
    if (first && second) comparer.compare(first, a.reader.count, second, b.reader.count);
    else if (first) differences.addAlone('a', a.reader.count);
    else if (second) differences.addAlone('b', b.reader.count);
    else return;
  }
}

/** Passes over records that are the same byte for byte, at the speed of a memory comparison. */
function skipIdentical({ reader: a }: DataFile, { reader: b }: DataFile, comparer: RecordComparer): void {
  // Where most records differ, looking for a stretch that does not would cost more than it saves.
  if (comparer.equalRun < 2 || !comparer.fields.alike) return;
  if (a.format.framing === b.format.framing && a.format.length === b.format.length)
    a.skipWith(b, commonLength(a.window, b.window));
}

/** About how many of the bytes already read are the same in both, and never more than are. */
function commonLength(a: ByteWindow, b: ByteWindow): number {
  const limit = Math.min(a.available, b.available);
  let same = 0;
  let growing = true;
  for (let step = 512; step >= 128 && same < limit; step = growing ? step * 4 : step / 2) {
    const end = Math.min(same + step, limit);
    if (a.buffer.compare(b.buffer, b.start + same, b.start + end, a.start + same, a.start + end) === 0) same = end;
    else growing = false;
  }
  return same;
}

function compareByKey(
  a: FilteredFile,
  b: FilteredFile,
  keys: readonly string[],
  comparer: RecordComparer,
  differences: Differences,
): void {
  const [readA, readB] = [keyedReader(a, 0, keys), keyedReader(b, 1, keys)];
  const shown = (key: string) => key.replaceAll(KEY_SEPARATOR, ', ');
  let [turn, unpaired] = [0, 0];
  const next = () => {
    if (unpaired === 0 && a.keepsAll) skipIdentical(a.file, b.file, comparer);
    unpaired += 1;
    // Taking from each file in turn means that files in the same order leave next to nothing waiting.
    return turn++ % 2 === 0 ? (readA() ?? readB()) : (readB() ?? readA());
  };
  matchByKey(next, {
    pair: (first, second) => {
      unpaired -= 2;
      comparer.compare(first.bytes, first.number, second.bytes, second.number, shown(first.key));
    },
    alone: ({ side, number, key }) => differences.addAlone(side === 0 ? 'a' : 'b', number, shown(key)),
  });
}

/** No code page decodes to this, so it cannot be taken for part of a field. */
const KEY_SEPARATOR = '\uffff';

function keyedReader(kept: FilteredFile, side: 0 | 1, keys: readonly string[]): () => KeyedRecord | undefined {
  const { file } = kept;
  const fields = keys.flatMap((name) => {
    const item = namedItem(file.layout.choices.records, name, '--key');
    return flatten(item).map((field) => ({ ...field, offset: field.offset + item.offset }));
  });
  return () => {
    const bytes = kept.next();
    if (!bytes) return undefined;
    const key = fields.map((field) => exactly(bytes, field, file.style)).join(KEY_SEPARATOR);
    return { side, number: file.reader.count, key, bytes };
  };
}

/** Bytes that are no character all decode alike, and would make different keys the same. */
function exactly(record: Buffer, field: Field, style: RecordStyle): string {
  const text = showField(record, field, style);
  return text.includes(NO_CHARACTER) ? showHex(slice(record, field)) : text;
}
