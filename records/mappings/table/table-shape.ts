// A table of the port's as the shape of a record: its columns, and its child tables as lists.
import type { PortColumn, PortTable } from '../../../contracts/port-tables.js';
import type { PortShape, ScalarType } from '../port-shape.js';

/** A table with the child tables that may hold the entries of an OCCURS. */
export interface TableTree {
  readonly table: PortTable;
  /** For a child: each column that says whose entry a row is, with the parent's column. */
  readonly link: ReadonlyMap<string, string>;
  readonly children: readonly TableTree[];
}

const TYPES: Readonly<Record<PortColumn['kind'], ScalarType>> = {
  text: 'text',
  integer: 'decimal',
  decimal: 'decimal',
  float: 'decimal',
  date: 'date',
  time: 'date',
  timestamp: 'date',
  boolean: 'boolean',
  enum: 'enum',
  uuid: 'text',
  other: 'text',
};

/** The tables that a name stands for, with or without their schema. Its own letter case comes first. */
export function tablesNamed(given: string, tables: readonly PortTable[]): PortTable[] {
  const wanted = given.replaceAll('"', '');
  const namesOf = ({ schema, name }: PortTable): string[] => [name, `${schema}.${name}`];
  const exact = tables.filter((table) => namesOf(table).includes(wanted));
  const isAlike = (name: string): boolean => name.toLowerCase() === wanted.toLowerCase();
  return exact.length > 0 ? exact : tables.filter((table) => namesOf(table).some(isAlike));
}

/** By its foreign key. A child that the user has named may instead have columns with the names of its parent's key. */
function linkOf(child: PortTable, parent: PortTable, isNamed: boolean): TableTree['link'] | undefined {
  const key = child.references.find(({ table }) => table === parent.sql);
  if (key) return new Map(key.columns.map((name, at) => [name, key.parent_columns[at] ?? '']));
  const hasKey = parent.key.length > 0 && parent.key.every((own) => child.columns.some(({ name }) => name === own));
  return isNamed && hasKey ? new Map(parent.key.map((name) => [name, name])) : undefined;
}

/** `named` are the port's names in `names`. */
export function childrenOf(parent: PortTable, tables: readonly PortTable[], named: readonly string[]): TableTree[] {
  const others = tables.filter((table) => table !== parent);
  const words = named.flatMap((name) => name.toLowerCase().split('.'));
  return others.flatMap((table) => {
    const link = linkOf(table, parent, words.includes(table.name.toLowerCase()));
    return link ? [{ table, link, children: childrenOf(table, others, named) }] : [];
  });
}

export function typeOfColumn({ kind }: PortColumn): ScalarType {
  return TYPES[kind];
}

function columnShape(column: PortColumn): PortShape {
  const scalar: PortShape = { kind: 'scalar', type: typeOfColumn(column) };
  return column.is_array ? { kind: 'list', of: scalar } : scalar;
}

/** The shape of one row, with those of its columns that `isOffered` lets a field have. */
export function rowShape({ table, link, children }: TableTree, isOffered: (column: PortColumn) => boolean): PortShape {
  const columns = table.columns.filter((column) => !link.has(column.name) && isOffered(column));
  const properties = new Map(columns.map((column) => [column.name, columnShape(column)]));
  for (const child of children) properties.set(child.table.name, { kind: 'list', of: rowShape(child, isOffered) });
  return { kind: 'object', properties };
}
