// The unique keys that a change may leave with a repeated value.

import { type Catalog, type CatalogEntry, equatesNulls, keysOf } from './catalog.js';
import { findKeys, keyOf } from './tokens.js';
import type { Translated } from './translate-statement.js';
import type { Key } from './write-ddl.js';

/** The keys that an UPDATE of many rows works out anew. Db2 lets their values repeat until the statement ends. */
export function shiftedKeys({ change, tokens }: Translated): Key[] {
  const isSearchedUpdate = keyOf(tokens[0]) === 'UPDATE' && findKeys(tokens, 'CURRENT', 'OF') < 0;
  if (!change || !isSearchedUpdate) return [];
  const computed = [...change.computed.keys()].map(({ name }) => name);
  return keysOf(change.table).filter((key) => key.some((name) => computed.includes(name)));
}

/** PostgreSQL checks a key row by row if a foreign key refers to it. `entries` are those that the database has. */
export function isReferred(one: Translated, key: Key, catalog: Catalog, entries: readonly CatalogEntry[]): boolean {
  const children = one.change ? catalog.childrenOf(one.change.table) : [];
  return children.some(
    ({ child, key: foreign }) =>
      entries.includes(child) && `${catalog.referred(foreign).toSorted()}` === `${key.toSorted()}`,
  );
}

/** Whether it may store a second NULL in a key that takes only one. */
export function mayRepeatNull({ change, tokens }: Translated): boolean {
  const verb = keyOf(tokens[0]);
  if (!change || verb === 'DELETE') return false;
  const isTouched = (key: Key): boolean => verb !== 'UPDATE' || change.stored.some(({ name }) => key.includes(name));
  return keysOf(change.table).some((key) => equatesNulls(change.table, key) && isTouched(key));
}
