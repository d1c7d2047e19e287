import type { SqlStatement } from '../../contracts/database.js';
import { CONDITION_DIAGNOSTICS, STATEMENT_DIAGNOSTICS } from '../../contracts/database.js';
import { reason } from '../../contracts/reason.js';
import type { Place } from '../../contracts/user-error.js';
import type { HostVariables } from './host-variables.js';
import type { SqlToken } from './tokens.js';
import { notCovered, SqlCursor, splitAt } from './tokens.js';

/** What GET DIAGNOSTICS asks for, in the order of its host variables. */
export function readDiagnostics(
  tokens: readonly SqlToken[],
  hosts: HostVariables,
  place: Place,
): SqlStatement['diagnostics'] {
  const cursor = new SqlCursor(tokens.slice(1), place);
  cursor.accept('CURRENT');
  cursor.expect('DIAGNOSTICS');
  const condition = cursor.accept('CONDITION') || cursor.accept('EXCEPTION') ? hosts.count(cursor.next()) : undefined;
  const known = condition === undefined ? STATEMENT_DIAGNOSTICS : CONDITION_DIAGNOSTICS;
  const items = splitAt(cursor.until()).map((part) => {
    const written = part.slice(2).map(({ text }) => text);
    const item = known.find((name) => name === written.join(' '));
    if (item) return item;
    throw notCovered(reason('uncovered-diagnostic', { item: written.join(' ') }), place);
  });
  return { items, condition };
}
