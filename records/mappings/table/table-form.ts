// A file as it is read back from its tables: a heading, and then a JSON object for each record. The heading gives the
// columns' types, so that a result can be compared where there is no database to ask.

import type { FileSettings } from '../../../contracts/config.js';
import type { DataFile } from '../../../contracts/program-model.js';
import { type Reason, reason } from '../../../contracts/reason.js';
import { type BoundFields, bindFields, type NestedField } from '../bind-fields.js';
import type { FileForm, Placing, PortRow } from '../file-form.js';
import { parseJson, printJson } from '../json-value.js';
import { columnsShape, type PortShape, type ScalarType } from '../port-shape.js';
import { type Misfit, misfit, type Path, type Scalar, showPath, type Value } from '../value.js';

/** The type of a column, a list of one type, or the columns of a row by their names. */
export type Columns = ScalarType | readonly [Columns] | { readonly [name: string]: Columns };

/** What a port has done with the row that an earlier run left in the table. That row is never among the records. */
export type EarlierRow = 'left' | 'gone';

export interface Heading {
  /** Whether the rows are in the order of the file's records. */
  readonly in_order: boolean;
  readonly columns: Columns;
  readonly earlier?: EarlierRow;
}

/** What stands for an empty slot of a relative file. */
export const EMPTY_SLOT = '{}';

/** Undefined if the table started with no such row. */
export function earlierRowIn(data: Buffer | null): EarlierRow | undefined {
  const [line = ''] = data?.toString().split('\n', 1) ?? [];
  const heading: Heading | undefined = line === '' ? undefined : JSON.parse(line);
  return heading?.earlier;
}

function shapeFrom(columns: Columns): PortShape {
  if (typeof columns === 'string') return { kind: 'scalar', type: columns };
  if (Array.isArray(columns)) return { kind: 'list', of: shapeFrom(columns[0]) };
  return { kind: 'object', properties: new Map(Object.entries(columns).map(([name, own]) => [name, shapeFrom(own)])) };
}

export class TableForm implements FileForm {
  readonly encoding = 'utf-8';
  isUnordered = false;
  private heading = '';
  private shape = columnsShape([]);

  constructor(
    private readonly file: Pick<DataFile, 'output'>,
    private readonly settings: FileSettings,
  ) {}

  protected learn(heading: string): void {
    if (heading === this.heading) return;
    const { in_order, columns }: Heading = JSON.parse(heading);
    this.heading = heading;
    this.isUnordered = !in_order;
    this.shape = shapeFrom(columns);
  }

  place(fields: readonly NestedField[]): Placing {
    return { bindings: this.pair(fields).bindings, guessed: [] };
  }

  /** Only the port's schema can tell. */
  refuse(_value: Scalar, _path: Path): Reason | undefined {
    return undefined;
  }

  write(trees: readonly Value[]): Buffer {
    return Buffer.from(trees.map((tree) => `${printJson(tree)}\n`).join(''));
  }

  read(data: Buffer): PortRow[] | Misfit {
    const [heading = '', ...lines] = data.toString().split('\n');
    if (heading === '') return misfit(reason('table-unreadable', { said: lines.join(' ') }));
    this.learn(heading);
    return lines.flatMap((line): PortRow[] => {
      const value = parseJson(line);
      return line === '' ? [] : [{ shown: line, values: value ? [value] : [], isEmptySlot: line === EMPTY_SLOT }];
    });
  }

  /** Every row has the same columns. A file that is only read need not have one for each field. */
  pair(fields: readonly NestedField[]): BoundFields {
    const bound = bindFields(fields, this.shape, this.settings);
    return this.file.output ? bound : { ...bound, unpaired: [] };
  }

  nameOf(path: Path): string {
    return `${this.settings.table}.${showPath(path)}`;
  }
}
