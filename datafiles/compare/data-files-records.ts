import type { RecordShape } from '../../cobol/data/record-shape.js';
import type { Field } from '../../contracts/field.js';
import { showField, showHex } from '../../records/show-field.js';
import type { DataFile } from '../data-file.js';
import { type ByteMap, FieldComparer, IDENTITY, slice } from './data-files-fields.js';
import type { Differences } from './data-files-report.js';
import type { Tolerance } from './tolerance.js';

/** A field of both files, or of one whose record has more table entries or another layout. */
export interface Pair {
  readonly name: string;
  readonly a: Field | undefined;
  readonly b: Field | undefined;
  readonly map: ByteMap | undefined;
  readonly tolerance?: Tolerance;
}

/** Compares one record of each file, and tells `differences` what it finds. */
export class RecordComparer {
  readonly fields: FieldComparer;
  /** How many of the latest pairs were equal. */
  equalRun = 0;
  private readonly pairings = new WeakMap<RecordShape, { shapeB: RecordShape; pairs: readonly Pair[] }>();

  constructor(
    private readonly fileA: DataFile,
    private readonly fileB: DataFile,
    private readonly ignored: (name: string) => boolean,
    private readonly differences: Differences,
    private readonly toleranceOf: (name: string) => Tolerance | undefined,
  ) {
    this.fields = new FieldComparer(fileA.style, fileB.style);
  }

  compare(a: Buffer, numberA: number, b: Buffer, numberB: number, key?: string): void {
    const { differences } = this;
    let differs = false;
    for (const pair of this.pairsOf(this.fileA.layout.shapeOf(a), this.fileB.layout.shapeOf(b))) {
      if (agrees(pair, a, b)) continue;
      const outcome = pair.a && pair.b ? this.fields.compare(a, pair.a, b, pair.b) : 'different';
      if (outcome === 'respelled') differences.respelled += 1;
      if (outcome !== 'different') continue;
      if (this.isTolerated(pair, a, b)) {
        differences.countTolerated(pair.name);
        continue;
      }
      differs = true;
      differences.countField(pair.name);
      if (differences.wantsExample(numberA)) {
        differences.addExample({
          record_a: numberA,
          record_b: numberB,
          key,
          field: pair.name,
          ...this.show(pair, a, b),
        });
      }
    }
    if (!differs && a.length !== b.length && this.fileA.variable && this.fileB.variable) {
      differs = true;
      const field = 'record length';
      differences.countField(field);
      differences.addExample({ record_a: numberA, record_b: numberB, key, field, a: `${a.length}`, b: `${b.length}` });
    }
    if (differs) differences.differing += 1;
    this.equalRun = differs ? 0 : this.equalRun + 1;
  }

  private isTolerated({ tolerance, a: fieldA, b: fieldB }: Pair, a: Buffer, b: Buffer): boolean {
    if (!tolerance || !fieldA || !fieldB) return false;
    const first = { record: a, field: fieldA, style: this.fileA.style };
    return tolerance.allows(first, { record: b, field: fieldB, style: this.fileB.style });
  }

  private show(pair: Pair, a: Buffer, b: Buffer): { a: string | null; b: string | null } {
    const [textA, textB] = [
      pair.a && showField(a, pair.a, this.fileA.style),
      pair.b && showField(b, pair.b, this.fileB.style),
    ];
    if (pair.a && pair.b && textA === textB) return { a: showHex(slice(a, pair.a)), b: showHex(slice(b, pair.b)) };
    return { a: textA ?? null, b: textB ?? null };
  }

  pairsOf(shapeA: RecordShape, shapeB: RecordShape): readonly Pair[] {
    const known = this.pairings.get(shapeA);
    if (known?.shapeB === shapeB) return known.pairs;
    const [namedA, namedB] = [byName(shapeA, this.fileA), byName(shapeB, this.fileB)];
    const pairs = [...new Set([...namedA.keys(), ...namedB.keys()])].flatMap((name) => {
      const [a, b] = [namedA.get(name), namedB.get(name)];
      if (this.ignored(name) || (name === REST && !(a && b))) return [];
      const filler = name.startsWith('FILLER #') ? (a ?? b) : undefined;
      return {
        name: filler ? `FILLER at byte ${filler.offset + 1}` : name,
        a,
        b,
        map: a && b && this.fields.byteMap(a, b),
        tolerance: this.toleranceOf(name),
      };
    });
    this.pairings.set(shapeA, { shapeB, pairs });
    return pairs;
  }
}

const REST = 'bytes after the last field';

function byName({ fields, size, shortened }: RecordShape, file: DataFile): Map<string, Field> {
  let fillers = 0;
  const named = new Map(fields.map((field) => [field.name === 'FILLER' ? `FILLER #${++fillers}` : field.name, field]));
  // In a fixed record, what follows a short table is left over from earlier records, and means nothing.
  if (size < file.reader.format.length && (file.variable || !shortened)) {
    named.set(REST, { name: REST, offset: size, size: file.reader.format.length - size, type: { kind: 'text' } });
  }
  return named;
}

function agrees({ a: fieldA, b: fieldB, map }: Pair, a: Buffer, b: Buffer): boolean {
  if (!fieldA || !fieldB || !map) return false;
  const end = fieldA.offset + fieldA.size;
  const shift = fieldB.offset - fieldA.offset;
  if (end > a.length || end + shift > b.length) return fieldA.offset >= a.length && fieldB.offset >= b.length;
  let at = fieldA.offset;
  if (map === IDENTITY) while (at < end && a[at] === b[at + shift]) at += 1;
  else while (at < end && map[a[at] ?? 0] === b[at + shift]) at += 1;
  return at === end;
}
