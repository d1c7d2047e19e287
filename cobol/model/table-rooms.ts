import type { TableRoom } from '../../contracts/program-model.js';
import type { DataItem } from '../data/data-item.js';
import { printName, printWord } from '../probes/print-tokens.js';
import type { Reference } from '../procedure/tree.js';
import { expressionsOf, referencesIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { lineage, recordOf, storageOf } from '../program/item-tree.js';

/** How many bytes of its record follow the last occurrence of an item. */
function bytesAfter(item: DataItem): number {
  const record = recordOf(item);
  const recordSize = Math.max(record.size * (record.occurs?.max ?? 1), storageOf(item).size);
  const lastEnd = lineage(item).reduce(
    (end, { occurs, size }) => end + ((occurs?.max ?? 1) - 1) * size,
    item.offset + item.size,
  );
  return recordSize - lastEnd;
}

/** For each table that holds an item, the subscripts that keep it inside its record, whatever its other subscripts are. */
export function roomsOf(item: DataItem): Omit<TableRoom, 'program' | 'item'>[] {
  const tables = lineage(item).flatMap(({ occurs, size }) => (occurs ? [{ occurs, stride: size }] : []));
  return tables.map(({ occurs, stride }) => ({
    occurs: occurs.max,
    is_variable: occurs.dependingOn !== undefined,
    least: 1 - Math.floor(item.offset / Math.max(1, stride)),
    most: occurs.max + Math.floor(bytesAfter(item) / Math.max(1, stride)),
  }));
}

function sliceRooms(program: string, references: readonly Reference[]): TableRoom[] {
  const items = new Set(references.flatMap(({ item, slice }) => (item && slice ? [item] : [])));
  return [...items].map((item) => ({
    program,
    item: printName(item.name),
    occurs: item.size,
    is_variable: false,
    is_slice: true,
    least: 1,
    most: item.size + bytesAfter(item),
  }));
}

export function tableRooms({ members }: Application): TableRoom[] {
  return members.flatMap(({ program, statements }) => {
    const references = statements.flatMap(expressionsOf).flatMap(referencesIn);
    const subscripted = references.filter(({ subscripts }) => subscripts.length > 0);
    const items = new Set(subscripted.flatMap(({ item, condition }) => item ?? condition?.parent ?? []));
    // cobc checks a level-88 name under its own name in some statements, and under that of its item in others.
    const tables = [...items].flatMap((item) =>
      [item, ...item.conditions].flatMap(({ name }) =>
        roomsOf(item).map((room) => ({ program: printWord(program.name), item: printName(name), ...room })),
      ),
    );
    return [...tables, ...sliceRooms(printWord(program.name), references)];
  });
}
