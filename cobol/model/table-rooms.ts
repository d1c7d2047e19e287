import type { TableRoom } from '../../contracts/program-model.js';
import type { DataItem } from '../data/data-item.js';
import { printName, printWord } from '../probes/print-tokens.js';
import { expressionsOf, referencesIn } from '../procedure/walk.js';
import type { Application } from '../program/application.js';
import { lineage, recordOf, storageOf } from '../program/item-tree.js';

/** For each table that holds an item, the subscripts that keep it inside its record, whatever its other subscripts are. */
export function roomsOf(item: DataItem): Omit<TableRoom, 'program' | 'item'>[] {
  const tables = lineage(item).flatMap(({ occurs, size }) => (occurs ? [{ occurs, stride: size }] : []));
  const record = recordOf(item);
  const recordSize = Math.max(record.size * (record.occurs?.max ?? 1), storageOf(item).size);
  const lastEnd = tables.reduce((end, { occurs, stride }) => end + (occurs.max - 1) * stride, item.offset + item.size);
  return tables.map(({ occurs, stride }) => ({
    occurs: occurs.max,
    is_variable: occurs.dependingOn !== undefined,
    least: 1 - Math.floor(item.offset / Math.max(1, stride)),
    most: occurs.max + Math.floor((recordSize - lastEnd) / Math.max(1, stride)),
  }));
}

export function tableRooms({ members }: Application): TableRoom[] {
  return members.flatMap(({ program, statements }) => {
    const references = statements.flatMap(expressionsOf).flatMap(referencesIn);
    const subscripted = references.filter(({ subscripts }) => subscripts.length > 0);
    const items = new Set(subscripted.flatMap(({ item, condition }) => item ?? condition?.parent ?? []));
    // cobc checks a level-88 name under its own name in some statements, and under that of its item in others.
    return [...items].flatMap((item) =>
      [item, ...item.conditions].flatMap(({ name }) =>
        roomsOf(item).map((room) => ({ program: printWord(program.name), item: printName(name), ...room })),
      ),
    );
  });
}
