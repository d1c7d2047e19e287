// A database that the port keeps as a table for each segment. A record is the keys of its parents, and then its data.
import type { Row } from '../../contracts/case.js';
import type { Hierarchy, SegmentType } from '../../contracts/middleware.js';
import type { DataFile } from '../../contracts/program-model.js';
import type { ByteRange } from '../resource-kind.js';

export function ddOfSegment(database: Pick<Hierarchy, 'name'>, segment: SegmentType): string {
  return `${database.name}_${segment.name}`;
}

/** From the root down to its parent. */
export function parentsOf({ segments }: Hierarchy, { parent }: SegmentType): SegmentType[] {
  const above = (at: number): SegmentType[] => (segments[at] ? [...above(segments[at].parent), segments[at]] : []);
  return above(parent);
}

export function parentKeysSize(hierarchy: Hierarchy, segment: SegmentType): number {
  return parentsOf(hierarchy, segment).reduce((size, { key }) => size + (key?.size ?? 0), 0);
}

export function segmentOf({ dd, hierarchy }: DataFile): SegmentType | undefined {
  return hierarchy?.segments.find((segment) => ddOfSegment(hierarchy, segment) === dd);
}

/** The parts of a record that together name it. Undefined if its segment has no unique key. */
export function concatenatedKey(file: DataFile): ByteRange[] | undefined {
  const segment = segmentOf(file);
  if (!file.hierarchy || segment?.key?.duplicates !== false) return undefined;
  const size = parentKeysSize(file.hierarchy, segment);
  const own = { offset: size + segment.key.offset, size: segment.key.size };
  return size > 0 ? [{ offset: 0, size }, own] : [own];
}

/** Rows with a parent that is not there go together to one that has no children, or else to any. */
function adopted(rows: readonly Row[], parents: readonly string[]): readonly Row[] {
  const size = parents[0]?.length ?? 0;
  const parentOf = ({ bytes }: Row): string => bytes.toString('latin1', 0, size);
  const homes = new Map(parents.map((key) => [key, key]));
  const named = new Set(rows.map(parentOf));
  if ([...named].every((key) => homes.has(key))) return rows;
  const childless = parents.filter((key) => !named.has(key));
  for (const key of named) {
    const any = Buffer.from(key, 'latin1').reduce((sum, byte) => sum + byte, 0) % parents.length;
    if (!homes.has(key)) homes.set(key, childless.pop() ?? parents[any] ?? '');
  }
  return rows.map((row) => {
    const keys = Buffer.from(homes.get(parentOf(row)) ?? '', 'latin1');
    return { ...row, bytes: Buffer.concat([keys, row.bytes.subarray(size)]) };
  });
}

/** Gives each segment of a case a parent, or drops it if there is none. A parent's file comes before its children's. */
export function withParents(
  files: readonly DataFile[],
  given: readonly Row[][],
  arrange: (index: number, rows: readonly Row[]) => Row[],
): Row[][] {
  const all = [...given];
  for (const [index, file] of files.entries()) {
    const [rows = [], parent] = [all[index], file.hierarchy?.segments[segmentOf(file)?.parent ?? -1]];
    if (!parent || rows.length === 0) continue;
    const at = files.findIndex(
      (other) => segmentOf(other)?.name === parent.name && other.hierarchy?.name === file.hierarchy?.name,
    );
    const parts = (files[at] && concatenatedKey(files[at])) ?? [];
    const keys = (all[at] ?? []).map(({ bytes }) =>
      parts.map(({ offset, size }) => bytes.toString('latin1', offset, offset + size)).join(''),
    );
    const placed = keys.length > 0 ? adopted(rows, keys) : [];
    if (placed !== rows) all[index] = arrange(index, placed);
  }
  return all;
}
