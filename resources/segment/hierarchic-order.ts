import type { Row } from '../../contracts/case.js';
import type { SegmentType } from '../../contracts/middleware.js';
import type { DataFile } from '../../contracts/program-model.js';
import { mainframeKey, type OrderDialect } from '../../records/collation.js';
import { firstLayouts, NAME_SIZE, segmentNameOf } from './segment-layouts.js';

interface Node {
  readonly row: Row;
  readonly type: number;
  readonly key: Buffer;
  readonly children: Node[];
}

const NO_KEY = Buffer.alloc(0);

function nodesOf(file: DataFile, types: readonly SegmentType[], rows: readonly Row[], dialect: OrderDialect): Node[] {
  const layouts = firstLayouts(file);
  const readers = types.map(
    ({ key }, type) =>
      key && mainframeKey({ offset: NAME_SIZE + key.offset, size: key.size }, layouts[type]?.fields ?? [], dialect),
  );
  const numbers = new Map(types.map(({ name }, type) => [name, type]));
  return rows.flatMap((row) => {
    const type = numbers.get(segmentNameOf(row.bytes));
    return type === undefined ? [] : [{ row, type, key: readers[type]?.(row.bytes) ?? NO_KEY, children: [] }];
  });
}

/** Twins by their keys. One that repeats a unique key leaves its children to the first. */
function addInOrder(nodes: readonly Node[], types: readonly SegmentType[], rows: Row[]): void {
  const kept: Node[] = [];
  for (const node of nodes.toSorted((a, b) => a.type - b.type || a.key.compare(b.key))) {
    const before = kept.at(-1);
    const repeats =
      types[node.type]?.key?.duplicates === false && before?.type === node.type && before.key.equals(node.key);
    if (repeats) before.children.push(...node.children);
    else kept.push(node);
  }
  for (const { row, children } of kept) {
    rows.push(row);
    addInOrder(children, types, rows);
  }
}

/**
 * Makes a database of any list of segments. Each belongs to the last one before it that can be its parent, or else to
 * the first after it. One that has neither is dropped.
 */
export function inHierarchicOrder(file: DataFile, rows: readonly Row[], dialect: OrderDialect): Row[] {
  const types = file.hierarchy?.segments ?? [];
  const nodes = nodesOf(file, types, rows, dialect);
  const latest = types.map((_, type) => nodes.find((node) => node.type === type));
  const roots: Node[] = [];
  for (const node of nodes) {
    const parent = types[node.type]?.parent ?? -1;
    const siblings = parent < 0 ? roots : latest[parent]?.children;
    siblings?.push(node);
    latest[node.type] = node;
  }
  const ordered: Row[] = [];
  addInOrder(roots, types, ordered);
  return ordered;
}
