import type { TableColumn } from '../../contracts/database.js';
import type { DataFile, Slot } from '../../contracts/program-model.js';
import { BLANKS_SIZE } from '../../records/table-row.js';
import {
  type Catalog,
  type CatalogColumn,
  type CatalogTable,
  identifier,
  isInAsciiOrder,
  keysOf,
  sqlName,
} from './catalog.js';
import { checkedRule, orderedColumns } from './check-rules.js';

/** What the program does with a column. */
export type ColumnTraits = (column: CatalogColumn | undefined) => Pick<Slot, 'link' | 'decides'>;

const SOMETIMES_NULL = { values: ['N', 'N', 'Y'] };
/** The ids of a case's rows stay far from the end of their range, where the next could not be made. */
const IDS = { min: '1', max: '9999' };
const COUNT = {
  kind: 'zoned',
  digits: BLANKS_SIZE,
  scale: 0,
  signed: false,
  sign_leading: false,
  sign_separate: false,
} as const;

/** A table as a keyed file of fixed records, with its key first, so that its rows are made and compared as records are. */
export function tableFile(
  table: CatalogTable,
  catalog: Catalog,
  context: {
    ddOf: (table: CatalogTable) => string;
    traits: ColumnTraits;
    ruleOf: (name: string) => Slot['rule'];
    output: boolean;
  },
): DataFile {
  const { ddOf, traits, ruleOf, output } = context;
  const numbers = (names: readonly string[], of = table): number[] =>
    names.map((name) => of.columns.findIndex((column) => column.name === name));
  const unique = keysOf(table).map((names) => numbers(names));
  const key = unique.find((columns) => columns.every((at) => !table.columns[at]?.nullable)) ?? [];
  const fields: Slot[] = [];
  let size = 0;
  const add = (slot: Pick<Slot, 'name' | 'size' | 'type' | 'aliases' | 'link' | 'decides' | 'rule'>): number => {
    fields.push({ ...slot, offset: size, tested_numeric: false, tested_low_values: false });
    size += slot.size;
    return size - slot.size;
  };
  const order = [...new Set([...key, ...table.columns.keys()])];
  const offsets: number[] = [];
  for (const at of order) {
    const column = table.columns[at] as CatalogColumn;
    const { name, type, identity } = column;
    const own = traits(column);
    const rule = {
      ...type.rule,
      ...(identity && type.size > 5 && IDS),
      ...column.rule,
      ...checkedRule(table, column),
      ...ruleOf(name),
    };
    const aliases = [`${table.name}.${name}`];
    offsets[at] = add({
      name,
      size: type.size,
      type: type.type,
      aliases,
      ...own,
      rule: Object.keys(rule).length > 0 ? rule : undefined,
    });
  }
  const columns = table.columns.map((column, at): TableColumn => {
    const { name, type, nullable, identity } = column;
    const side = { ...traits(undefined), aliases: [name, `${table.name}.${name}`] };
    const flag: Parameters<typeof add>[0] = {
      ...side,
      aliases: [...side.aliases, `${table.name}.${name}(NULL)`],
      name: `${name}(NULL)`,
      size: 1,
      type: { kind: 'text' },
      decides: traits(column).decides,
    };
    return {
      sql: identifier(name),
      sql_type: type.sql,
      kind: type.kind,
      value: { name, offset: offsets[at] ?? 0, size: type.size, type: type.type },
      null_at: nullable ? add({ ...flag, rule: ruleOf(flag.name) ?? SOMETIMES_NULL }) : undefined,
      blanks_at:
        type.kind === 'varchar'
          ? add({ ...side, name: `${name}(BLANKS)`, size: BLANKS_SIZE, type: COUNT, rule: { values: ['0'] } })
          : undefined,
      identity,
      is_single: type.isSingle || undefined,
    };
  });
  const references = table.references.flatMap((foreign) => {
    const parent = catalog.table(foreign.parent);
    const referred = parent ? numbers(catalog.referred(foreign), parent) : [];
    return parent && referred.length > 0
      ? [{ columns: numbers(foreign.columns), table: ddOf(parent), parent_columns: referred }]
      : [];
  });
  const keyFields = fields.slice(0, key.length);
  const keySize = keyFields.reduce((sum, field) => sum + field.size, 0);
  return {
    dd: ddOf(table),
    organization: 'table',
    assigned_to_literal: false,
    min_length: size,
    max_length: size,
    variable: false,
    input: true,
    output,
    keyed: true,
    print: false,
    advances_before: false,
    keys:
      key.length > 0
        ? [{ name: keyFields.map(({ name }) => name).join(', '), offset: 0, size: keySize, duplicates: false }]
        : [],
    sorted_by: [],
    unique: false,
    layouts: [{ size, form: 0, fields }],
    written_layouts: [],
    views: [],
    table: {
      sql: sqlName(table),
      defined_in: table.place.file,
      columns,
      key,
      unique,
      sparse: table.sparse.map((names) => numbers(names)),
      in_ascii_order: isInAsciiOrder(table),
      references,
      ordered: orderedColumns(table),
    },
  };
}
