import { type CatalogColumn, type CatalogTable, identifier } from './catalog.js';
import { typeOfColumn, type ValueType } from './value-type.js';

export interface ColumnUse {
  readonly table: CatalogTable;
  readonly column: CatalogColumn;
}

/** An operand, an operator or a keyword, translated. Only an operand has no `key`. */
export interface Term {
  readonly sql: string;
  readonly key?: string;
  readonly type?: ValueType;
  /**
   * Of arithmetic that may fail, the form that gives NaN in place of the error. It is always a part of `sql`, so that
   * PostgreSQL finds what a GROUP BY names in either form.
   */
  readonly lax?: string;
  /** The last part of a name. */
  readonly name?: string;
  /** Of a column, its name with that of its source, however it was written. */
  readonly qualified?: string;
  readonly use?: ColumnUse;
  readonly input?: number;
  /** The input stands for a `?` of a prepared statement. */
  readonly isMarker?: boolean;
  readonly constant?: string;
  /** Of a bracket, the terms between its commas that stand alone. */
  readonly list?: readonly Term[];
  /** Of a query, those of its result. */
  readonly columns?: readonly Term[];
}

/** A table, or the result of a query, by the name that it goes by. */
export interface Source {
  readonly name: string;
  readonly table?: CatalogTable;
  readonly columns?: readonly Pick<Term, 'name' | 'type'>[];
}

/** What names may refer to. The innermost come first. */
export type Scope = readonly Source[];

export const joined = (terms: readonly Term[]): string => terms.map(({ sql }) => sql).join(' ');
export const laxOf = ({ lax, sql }: Term): string => lax ?? sql;

export function columnsOf({ name: qualifier, table, columns = [] }: Source): Term[] {
  const named = (name: string | undefined): Term => {
    const qualified = name === undefined ? undefined : `${identifier(qualifier)}.${identifier(name)}`;
    return { sql: qualified ?? 'NULL', name, qualified };
  };
  if (!table) return columns.map(({ name, type }) => ({ ...named(name), type }));
  return table.columns.map((column) => ({
    ...named(column.name),
    type: column.isBitData ? { kind: 'text', length: column.type.size, isBitData: true } : typeOfColumn(column.type),
    use: { table, column },
  }));
}

export function resolve(parts: readonly string[], scope: Scope): Term | undefined {
  return scope
    .filter(({ name }) => (parts.at(-2) ?? name) === name)
    .flatMap(columnsOf)
    .find(({ name }) => name === parts.at(-1));
}

export function byCommas(terms: readonly Term[]): Term[][] {
  const parts: Term[][] = [[]];
  for (const term of terms) {
    if (term.key === ',') parts.push([]);
    else parts.at(-1)?.push(term);
  }
  return parts;
}

/** Several terms as one, of which nothing is known. */
export function asOne(terms: readonly Term[]): Term {
  const [only, more] = terms;
  return only && !more ? only : { sql: joined(terms) };
}
