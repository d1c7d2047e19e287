// What GET DIAGNOSTICS tells of the statement before it.

import { SQLSTATES } from '../../cobol/sql/sqlcodes.js';
import type { SqlStatement } from '../../contracts/database.js';
import type { HostStorage } from './host-values.js';
import type { Uncertainty } from './uncertainty.js';

/** An error in one row of a statement that works on many. Rows count from 1. */
export interface RowFailure {
  readonly code: number;
  readonly row: number;
}

export interface Diagnostics {
  readonly code: number;
  readonly state: string;
  readonly rowCount: number;
  readonly failures: readonly RowFailure[];
  readonly isOfRowset: boolean;
}

export const NO_DIAGNOSTICS: Diagnostics = { code: 0, state: '00000', rowCount: 0, failures: [], isOfRowset: false };

type Condition = RowFailure & { readonly state: string };

/** The first is that of the SQLCA. The order of the others is not known, nor the row that the first has. */
function conditionsOf({ code, state, failures, rowCount }: Diagnostics, isOtherWay: boolean): Condition[] {
  const own = failures.map((failure) => ({ ...failure, state: SQLSTATES.get(failure.code) ?? '' }));
  if (own.length === 1 && own[0]?.code === code) return own;
  if (!isOtherWay) return [{ code, state, row: 0 }, ...own];
  return [{ code, state, row: failures.at(-1)?.row ?? rowCount + 1 }, ...own.reverse()];
}

/** Sets the host variables of a GET DIAGNOSTICS, and gives its own SQLCODE. */
export function getDiagnostics(
  statement: SqlStatement,
  storage: HostStorage,
  last: Diagnostics,
  uncertainty: Uncertainty,
): number {
  const { items = ['ROW_COUNT'], condition: asked } = statement.diagnostics ?? {};
  const isOpen = last.isOfRowset && last.code !== 0 && asked !== undefined;
  const conditions = conditionsOf(last, isOpen && uncertainty.choose('sql-conditions', 2, statement) === 1);
  const condition = conditions[asked === undefined ? 0 : storage.count(asked) - 1];
  if (!condition) return -393;
  const isOtherText = items.includes('MESSAGE_TEXT') && uncertainty.choose('sql-message', 2, statement) === 1;
  const values = {
    ROW_COUNT: last.rowCount,
    NUMBER: conditions.length,
    DB2_RETURNED_SQLCODE: condition.code,
    RETURNED_SQLSTATE: condition.state,
    DB2_ROW_NUMBER: condition.row,
    MESSAGE_TEXT: isOtherText ? 'OTHER WORDS' : '(MESSAGE OF DB2)',
  };
  for (const [at, variable] of statement.outputs.entries())
    storage.assign(variable, String(values[items[at] ?? 'ROW_COUNT']));
  return 0;
}
