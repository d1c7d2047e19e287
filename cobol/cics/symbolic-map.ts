// The copybook that assembling a map set would give.
import { type DefinedMap, FIELD_PREFIX, type MapSet, type SymbolicField } from './map-set.js';

const filler = (level: number, size: number): string[] => (size > 0 ? [`${level} FILLER PIC X(${size}).`] : []);

function data(level: number, { name, length, picture }: SymbolicField, side: 'input' | 'output'): string[] {
  const suffix = side === 'input' ? 'I' : 'O';
  return length > 0 ? [`${level} ${name}${suffix} PIC ${picture[side] ?? `X(${length})`}.`] : [];
}

function inputEntries(field: SymbolicField, { suffixes }: DefinedMap, continues: boolean): string[] {
  const { name, occurs, group } = field;
  if (continues) return data(3, field, 'input');
  const level = occurs || group ? 3 : 2;
  // In a table, the attribute is named on the side of the output.
  const attribute = occurs ? [] : [`${level} FILLER REDEFINES ${name}F.`, `${level + 1} ${name}A PIC X.`];
  return [
    ...(occurs ? [`2 ${name}D OCCURS ${occurs}.`] : []),
    ...(group ? [`2 ${group}.`] : []),
    `${level} ${name}L COMP PIC S9(4).`,
    `${level} ${name}F PIC X.`,
    ...attribute,
    ...filler(level, suffixes.length),
    ...data(level, field, 'input'),
  ];
}

function outputEntries(field: SymbolicField, { suffixes }: DefinedMap, continues: boolean): string[] {
  const { name, occurs, line } = field;
  if (continues) return data(2, field, 'output');
  const level = occurs ? 3 : 2;
  const start = occurs
    ? [`2 DFHMS${line} OCCURS ${occurs}.`, ...filler(3, 2), `3 ${name}A PIC X.`]
    : filler(2, FIELD_PREFIX);
  return [...start, ...suffixes.map((letter) => `${level} ${name}${letter} PIC X.`), ...data(level, field, 'output')];
}

function entriesOf(map: DefinedMap, ofField: typeof inputEntries): string[] {
  const continues = ({ group }: SymbolicField, at: number): boolean =>
    group !== undefined && map.symbolic[at - 1]?.group === group;
  const entries = [
    ...filler(2, map.prefix),
    ...map.symbolic.flatMap((field, at) => ofField(field, map, continues(field, at))),
  ];
  return entries.length > 0 ? entries : filler(2, 1);
}

/** Its lines, in fixed format. */
export function symbolicMap({ maps, isSeparate }: MapSet): string[] {
  const entries = maps.flatMap((map, at) => {
    const first = `${(isSeparate ? map : (maps[0] ?? map)).name}I`;
    return [
      isSeparate || at === 0 ? `01 ${map.name}I.` : `01 ${map.name}I REDEFINES ${first}.`,
      ...entriesOf(map, inputEntries),
      `01 ${map.name}O REDEFINES ${first}.`,
      ...entriesOf(map, outputEntries),
    ];
  });
  return entries.map((entry) => `       ${entry}`);
}
