// What the runner is told of a translated statement's tables.

import type { Meeting, SqlStatement } from '../../contracts/database.js';
import type { CatalogEntry, CatalogTable } from './catalog.js';
import { isInAsciiOrder } from './catalog.js';
import { isReferred, mayRepeatNull, shiftedKeys } from './key-changes.js';
import type { ColumnUse } from './term.js';
import { findKeys, keyOf, mentions } from './tokens.js';
import type { Translated } from './translate-statement.js';
import { keepsRows } from './translate-statement.js';
import type { Met, Setting } from './translator.js';
import { Translator } from './translator.js';

/** The tables of an application's database. */
export interface Schema {
  /** That of the DDL. */
  readonly setting: Setting;
  /** Those of the catalog that the database has. */
  readonly entries: readonly CatalogEntry[];
  readonly isEbcdic: boolean;
  ddOf(table: CatalogTable): string;
}

/** What must be in the database for an entry to be. */
export function basesOf(entry: CatalogEntry, setting: Setting): (CatalogEntry | undefined)[] {
  if (entry.kind === 'table') return entry.references.map(({ parent }) => setting.catalog.table(parent));
  const translator = new Translator(setting);
  if (entry.kind === 'view') translator.text(entry.query, []);
  return [...translator.used];
}

function meetingOf({ use, other, relation }: Met, schema: Schema): Meeting[] {
  const placeOf = ({ table, column }: ColumnUse) => ({
    table: schema.ddOf(table),
    column: table.columns.indexOf(column),
  });
  const meeting = (met: Meeting['with']): Meeting[] => [{ ...placeOf(use), relation, with: met }];
  if (other.input !== undefined) return meeting({ input: other.input });
  if (other.constant !== undefined) return meeting({ constant: other.constant });
  return other.use ? meeting(placeOf(other.use)) : [];
}

function entriesOf(one: Translated, { setting, isEbcdic }: Schema): string[] {
  if (!setting.rules) return [];
  const ofKeys = [
    ...(shiftedKeys(one).length > 0 ? ['sql-key-at-end'] : []),
    ...(mayRepeatNull(one) ? ['sql-unique-null'] : []),
  ];
  const isInAscii = [...one.translator.used].some((entry) => entry.kind === 'table' && isInAsciiOrder(entry));
  const isOfOrder = (id: string): boolean => id === 'sql-text-order' || id === 'sql-bit-data-order';
  const own = [...one.translator.entries].map((id) => (isOfOrder(id) && isInAscii ? 'sql-ccsid' : id));
  return [...own.filter((id) => isEbcdic || !isOfOrder(id)), ...ofKeys];
}

const HOW: Readonly<Record<string, 'insert' | 'delete'>> = { INSERT: 'insert', DELETE: 'delete' };

export function describeStatement(
  one: Translated,
  schema: Schema,
): Pick<SqlStatement, 'changes' | 'entries' | 'tables' | 'meetings'> {
  const { translator, change, tokens, query } = one;
  const { setting, entries } = schema;
  const used = new Set(translator.used);
  for (const entry of used)
    if (entry.kind === 'view') for (const base of basesOf(entry, setting)) if (base) used.add(base);
  const verb = keyOf(tokens[0]);
  return {
    changes: change && {
      table: schema.ddOf(change.table),
      how: HOW[verb] ?? 'update',
      computes: mentions(tokens, /^[-+*/]$/),
      every_row: verb === 'DELETE' && findKeys(tokens, 'WHERE') < 0,
      hides_count: !keepsRows(query) || findKeys(query, 'WHERE') >= 0 || undefined,
      shifts_referred_key: shiftedKeys(one).some((key) => isReferred(one, key, setting.catalog, entries)),
    },
    entries: entriesOf(one, schema),
    tables: [...used].filter((entry) => entry.kind === 'table').map((table) => schema.ddOf(table)),
    meetings: translator.met.flatMap((met) => meetingOf(met, schema)),
  };
}
