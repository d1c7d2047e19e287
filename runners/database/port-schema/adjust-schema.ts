// What is changed in a port's schema, so that the files of one program can stand alone in it.
import type { PortTable } from '../../../contracts/port-tables.js';
import type { StoredTable } from '../../../records/mappings/table/bind-table.js';
import type { PortSequence } from './describe-tables.js';
import type { OtherTables } from './other-tables.js';
import { quotedName, quotedText } from './sql-words.js';

/** No case has as many records. */
const BEYOND_LOADED_IDS = 1_000_000n;

/** Drops each foreign key of these tables that does not lead to one of `kept`. */
function dropKeys(tables: readonly PortTable[], kept: readonly PortTable[]): string[] {
  return tables.flatMap(({ sql, references }) =>
    references
      .filter(({ table }) => !kept.some((parent) => parent.sql === table))
      .map(({ name }) => `ALTER TABLE ${sql} DROP CONSTRAINT IF EXISTS ${quotedName(name)}`),
  );
}

/**
 * A case cannot know the rows of a table that holds none of its files. So a foreign key to such a table is dropped, and
 * so is one from the schema's own sample rows to a table that a case fills. Of the `unchecked` tables, all are dropped.
 */
export function droppedKeys(
  filled: readonly PortTable[],
  unchecked: readonly PortTable[],
  { empty, seeded }: OtherTables,
): string[] {
  return [
    ...dropKeys(filled, filled),
    ...dropKeys(unchecked, []),
    ...dropKeys(seeded, seeded),
    ...dropKeys(empty, [...filled, ...empty, ...seeded]),
  ];
}

/** Where the port gives the ids that a case makes up, as JPA does, its sequences must start beyond those. */
export function movedSequences(sequences: readonly PortSequence[], stored: readonly StoredTable[]): PortSequence[] {
  const hasOwnIds = stored.some(({ table, given, paired, link }) =>
    given.some(
      (column) =>
        table.key.includes(column.name) && !paired.includes(column) && !link.has(column.name) && !column.sequence,
    ),
  );
  return sequences.map((sequence) => {
    const half = BigInt(sequence.most) / 2n;
    const beyond = half < BEYOND_LOADED_IDS ? half : BEYOND_LOADED_IDS;
    const moves = hasOwnIds && !sequence.isOwned && BigInt(sequence.next) < beyond;
    return moves ? { ...sequence, next: String(beyond) } : sequence;
  });
}

export function setSequences(sequences: readonly PortSequence[]): string {
  return `SELECT ${sequences.map(({ sql, next }) => `setval(${quotedText(sql)}, ${next}, false)`).join(', ')}`;
}

/** Sets each sequence that a column's default comes from going after the rows that the table holds. */
export function continueSequences(stored: readonly StoredTable[]): string {
  const parts = stored.flatMap(({ table }) =>
    table.columns.flatMap(({ name, sequence, kind }) => {
      if (!sequence || (kind !== 'integer' && kind !== 'decimal')) return [];
      const id = `${quotedText(sequence)}::regclass`;
      const last = `(SELECT max(${quotedName(name)}) FROM ${table.sql})`;
      // A port that takes ids in blocks keeps them from case to case, and must not be given them twice.
      const least = `CASE WHEN seqincrement > 1 THEN greatest(pg_sequence_last_value(${id}) + seqincrement, ${BEYOND_LOADED_IDS}) END`;
      const next = `least(greatest(seqstart, ${last} + 1, ${least}), seqmax)::bigint`;
      return `(SELECT setval(${id}, ${next}, false) FROM pg_sequence WHERE seqrelid = ${id})`;
    }),
  );
  return `SELECT ${parts.join(', ')}`;
}
