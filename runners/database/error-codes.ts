// From PostgreSQL's refusal of a statement to Db2's SQLCODE.

import type { SqlStatement } from '../../contracts/database.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import type { Refusal } from './pipeline.js';

/** Errors that one row of a query may cause while the others are sound. */
const ERRORS_OF_A_ROW = [-138, -183, -420, -802, -811];
/** By PostgreSQL's SQLSTATE. Those that depend on the statement are in `codeOf`. */
const CODES: Record<string, number> = {
  '21000': -811,
  '22001': -404,
  '22007': -180,
  '22008': -181,
  '2200H': -359,
  '22011': -138,
  '22012': -802,
  '22P02': -420,
  '23502': -407,
  '23505': -803,
  '23514': -545,
  '23P01': -803,
  '55000': -845,
  '57014': -905,
};

export function codeOf({ code, message, table }: Refusal, { changes, place, text }: SqlStatement): number {
  if (code.startsWith('LS')) return -Number(code.slice(2));
  if (code === '22003') return !changes ? -802 : changes.computes ? -406 : -302;
  if (code === '21000' && text.startsWith('MERGE')) return -788;
  if (code === '23503' || code === '23001') {
    if (changes?.how === 'delete') return -532;
    return changes?.how === 'insert' || changes?.table.replace(/.*\./, '') === table?.toUpperCase() ? -530 : -531;
  }
  const known = CODES[code] ?? (code.startsWith('22') ? -802 : undefined);
  if (known) return known;
  throw new UserError(reason('postgres-cannot-run-statement', { place, said: message }));
}

/** The entry of the register that leaves it open whether Db2 would give this error, and at this statement. */
export function doubtOfError({ verb, outputs, changes }: SqlStatement, code: number): string | undefined {
  if (verb === 'open' && ERRORS_OF_A_ROW.includes(code)) return 'sql-error-in-row';
  if (code === -802 && outputs.some(({ indicator }) => indicator)) return 'sql-error-in-row';
  return code === -803 && changes?.shifts_referred_key ? 'sql-referred-key-shift' : undefined;
}
