import type { Field } from '../../contracts/field.js';
import type { DataFile } from '../data-file.js';
import { type ByteMap, IDENTITY } from './data-files-fields.js';
import type { RecordComparer } from './data-files-records.js';
import type { Differences } from './data-files-report.js';

/** After this many equal records, a plain memory comparison is the faster way on. */
const LONG_EQUAL_RUN = 32;
/** Where the sieve settles nothing, it rests for this many records. */
const REST = 64;

interface Lane {
  readonly name: string;
  readonly field: Field;
  readonly offsetA: number;
  readonly offsetB: number;
  readonly size: number;
  readonly map: ByteMap;
  /** The same map for two bytes at a time. Undefined for the identity. */
  readonly wide: Int32Array | undefined;
}

function widen(map: ByteMap): Int32Array {
  const wide = new Int32Array(0x10000);
  // A byte that maps to -1 sets the sign bit.
  for (let pair = 0; pair < wide.length; pair += 1)
    wide[pair] = (map[pair & 0xff] ?? -1) | ((map[pair >> 8] ?? -1) << 8);
  return wide;
}

/** Reads four bytes at a time. The last four may overlap those before them. */
function agrees({ size, map, wide }: Lane, a: DataView, atA: number, b: DataView, atB: number): boolean {
  if (size < 4) {
    for (let at = 0; at < size; at += 1) if (map[a.getUint8(atA + at)] !== b.getUint8(atB + at)) return false;
    return true;
  }
  const last = size - 4;
  for (let step = 0; step < size; step += 4) {
    const at = Math.min(step, last);
    let word = a.getInt32(atA + at, true);
    if (wide) {
      const low = wide[word & 0xffff] ?? -1;
      const high = wide[word >>> 16] ?? -1;
      if ((low | high) < 0) return false;
      word = low | (high << 16);
    }
    if (word !== b.getInt32(atB + at, true)) return false;
  }
  return true;
}

const viewOf = (buffer: Buffer): DataView => new DataView(buffer.buffer, buffer.byteOffset, buffer.length);

/**
 * The fast way through two files of fixed records with one layout. It compares records where they lie in the read
 * buffers, and leaves to `RecordComparer` any that is to be shown or that takes more than a look at its bytes.
 */
export class Sieve {
  private lanes: Lane[] | undefined;
  private resting = 0;

  constructor(
    private readonly a: DataFile,
    private readonly b: DataFile,
    private readonly comparer: RecordComparer,
    private readonly differences: Differences,
  ) {}

  /** None if the files are not of that kind, which is known once a record of each has been compared. */
  private findLanes(): Lane[] {
    const { a, b } = this;
    const [shapeA, shapeB] = [a, b].map(({ reader, layout }) =>
      reader.format.framing === 'fixed' ? layout.onlyShape : undefined,
    );
    const pairs = shapeA && shapeB ? this.comparer.pairsOf(shapeA, shapeB) : [];
    const widened = new Map<ByteMap, Int32Array>();
    const fits = ({ offset, size }: Field, file: DataFile): boolean => offset + size <= file.reader.format.length;
    const lanes = pairs.flatMap(({ name, a: field, b: other, map, tolerance }): Lane[] => {
      if (tolerance || !field || !other || !map || !fits(field, a) || !fits(other, b)) return [];
      if (field.size !== other.size || field.type.kind !== other.type.kind) return [];
      if (map !== IDENTITY && !widened.has(map)) widened.set(map, widen(map));
      return [
        { name, field, offsetA: field.offset, offsetB: other.offset, size: field.size, map, wide: widened.get(map) },
      ];
    });
    return lanes.length === pairs.length ? lanes : [];
  }

  /** Takes from both files as many of the records already read as it can settle. */
  run(): void {
    if (--this.resting > 0) return;
    const [readerA, readerB] = [this.a.reader, this.b.reader];
    if (readerA.count === 0 || readerB.count === 0) return;
    this.lanes ??= this.findLanes();
    const taken = this.lanes.length > 0 ? this.settle(this.lanes) : 0;
    this.resting = taken === 0 ? REST : 0;
    for (const reader of [readerA, readerB]) {
      reader.window.skip(taken * reader.format.length);
      reader.count += taken;
    }
  }

  private settle(lanes: readonly Lane[]): number {
    const { comparer, differences } = this;
    const { fields } = comparer;
    const { window: a, format: formatA, count } = this.a.reader;
    const { window: b, format: formatB } = this.b.reader;
    const [viewA, viewB] = [viewOf(a.buffer), viewOf(b.buffer)];
    const whole = Math.floor(Math.min(a.available / formatA.length, b.available / formatB.length));
    const onlyCounts = !differences.wantsExample(count + 1);
    const differing: string[] = [];
    for (let taken = 0; taken < whole; taken += 1) {
      const startA = a.start + taken * formatA.length;
      const startB = b.start + taken * formatB.length;
      let found = 0;
      for (const lane of lanes) {
        const atA = startA + lane.offsetA;
        const atB = startB + lane.offsetB;
        if (agrees(lane, viewA, atA, viewB, atB)) continue;
        if (!onlyCounts || !fields.plainlyDiffer(lane.field, a.buffer, atA, b.buffer, atB)) return taken;
        differing[found++] = lane.name;
      }
      for (let index = 0; index < found; index += 1) differences.countField(differing[index] ?? '');
      if (found > 0) differences.differing += 1;
      comparer.equalRun = found > 0 ? 0 : comparer.equalRun + 1;
      if (comparer.equalRun > LONG_EQUAL_RUN && fields.alike) return taken + 1;
    }
    return whole;
  }
}
