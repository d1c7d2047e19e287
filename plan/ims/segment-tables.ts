import type { Hierarchy, Psb } from '../../contracts/middleware.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { ddOfSegment, parentsOf } from '../../resources/segment/segment-tables.js';

/** A database is kept segment by segment if the port's `files` have an entry for any of its segments. */
export function withTables(database: Hierarchy, psbs: readonly Psb[], portFiles: readonly string[]): Hierarchy {
  const named = database.segments.filter((segment) =>
    portFiles.some((dd) => dd.toUpperCase() === ddOfSegment(database, segment)),
  );
  if (named.length === 0) return database;
  const pcbs = psbs.flatMap(({ pcbs }) => pcbs).filter(({ name }) => name === database.name);
  const parents = named.flatMap((segment) => parentsOf(database, segment));
  for (const segment of database.segments) {
    const dd = ddOfSegment(database, segment);
    const isNeeded = parents.includes(segment) || pcbs.some(({ segments }) => segments[segment.name]);
    if (!named.includes(segment) && isNeeded) throw new UserError(reason('segment-lacks-table', { dd }));
    const isNameless = parents.includes(segment) && segment.key?.duplicates !== false;
    if (named.includes(segment) && (isNameless || segment.is_variable))
      throw new UserError(reason('segment-not-for-table', { segment: segment.name, database: database.name }));
  }
  return { ...database, tables: named.map(({ name }) => name) };
}
