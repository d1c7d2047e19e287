// The rows that a statement names by the values of host variables.
import type { DataItem } from '../data/data-item.js';
import { type CatalogColumn, type CatalogTable, keysOf } from './catalog.js';
import type { BoundItem } from './host-variables.js';
import { alwaysFinds, type Precompiled } from './precompile-statement.js';
import { findKeys, keyOf, mentions, splitAt } from './tokens.js';

/** The rows of a table whose columns equal these host variables. */
export interface RowKey {
  readonly table: CatalogTable;
  readonly columns: ReadonlyMap<string, DataItem>;
}

/** Whether the value is the same, or is refused, when it goes from the host variable to the column. */
function keepsValue({ item, variable }: BoundItem, { type: column }: CatalogColumn): boolean {
  if (variable.indicator || variable.length || variable.value.array) return false;
  if (item.type?.kind === 'text') return column.kind === 'char' || column.kind === 'date';
  const isDecimal = item.type !== undefined && 'scale' in item.type && item.type.kind !== 'edited';
  return isDecimal && 'scale' in column.type && item.type.scale <= column.type.scale;
}

function metInputs({ translator, inputs }: Precompiled, relation: 'equal' | 'stored'): Map<string, DataItem> {
  return new Map(
    translator.met.flatMap(({ use, other, relation: own }) => {
      const input = inputs[other.input ?? -1];
      return own === relation && input && keepsValue(input, use.column) ? [[use.column.name, input.item] as const] : [];
    }),
  );
}

/** The rows that a SELECT, UPDATE or DELETE of one table asks for, if its WHERE is no more than `column = :host AND …`. */
export function soughtBy(one: Precompiled): RowKey | undefined {
  const { change, statement, translator, query } = one;
  if (change && statement.verb !== 'change') return undefined;
  const scope = translator.outermost?.scope ?? [];
  const isQuery = statement.verb === 'select' && scope.length === 1 && !alwaysFinds(one);
  const isChange = /^(UPDATE|DELETE)$/.test(keyOf(one.tokens[0]));
  const table = isChange ? change?.table : scope[0]?.table;
  const tokens = isChange ? one.tokens : query;
  const where = findKeys(tokens, 'WHERE');
  if (!table || where < 0 || !(isQuery || isChange) || translator.used.size > 1) return undefined;
  if (mentions(tokens.slice(1), /^(SELECT|OR|NOT|CASE|GROUP|HAVING|OFFSET)$/)) return undefined;
  const parts = splitAt(tokens.slice(where + 1), 'AND');
  const isPlain = parts.every((part) => part.every(({ kind }) => kind !== 'group') && keyOf(part.at(-2)) === '=');
  const columns = metInputs(one, 'equal');
  return isPlain && columns.size === parts.length ? { table, columns } : undefined;
}

/** The host variables that a change of one row puts in some columns, under the names of `as`. */
export function storedBy(
  one: Precompiled,
  names: readonly string[],
  table: CatalogTable,
  as = names,
): RowKey | undefined {
  const stored = metInputs(one, 'stored');
  const count = one.translator.met.filter(
    ({ relation, use }) => relation === 'stored' && names.includes(use.column.name),
  );
  const isOneRow = splitAt(one.tokens.slice(findKeys(one.tokens, 'VALUES') + 1)).length === 1;
  const verb = keyOf(one.tokens[0]);
  const isPlain = verb === 'UPDATE' || (verb === 'INSERT' && isOneRow);
  const columns = new Map(
    names.flatMap((name, at) => {
      const item = stored.get(name);
      return item ? [[as[at] ?? name, item] as const] : [];
    }),
  );
  return isPlain && count.length === names.length && columns.size === names.length ? { table, columns } : undefined;
}

/** The unique keys that a query of one table leaves whole in host variables. */
export function fetchedBy({ outputs, statement }: Precompiled, query: Precompiled | undefined): RowKey[] {
  const { scope = [], selected = [] } = query?.translator.outermost ?? {};
  const table = scope.length === 1 ? scope[0]?.table : undefined;
  if (!table || !query || query.change || statement.rowset || mentions(query.query, /^(UNION|ROLLUP|CUBE|GROUPING)$/))
    return [];
  const holds = ({ item, variable }: BoundItem, { type }: CatalogColumn): boolean => {
    if (variable.indicator || variable.length || !item.type) return false;
    if ('scale' in item.type && 'scale' in type.type) return item.type.signed && item.type.scale === type.type.scale;
    return item.type.kind === 'text' && item.size >= type.size;
  };
  return keysOf(table).flatMap((key) => {
    const pairs = outputs.flatMap((output, at) => {
      const column = selected[at]?.column;
      return column && key.includes(column.name) && holds(output, column) ? [[column.name, output.item] as const] : [];
    });
    const columns = new Map(pairs);
    return columns.size === key.length ? [{ table, columns }] : [];
  });
}
