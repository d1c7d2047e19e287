import type { SqlStatement } from '../../contracts/database.js';
import type { Db2Session } from './db2-session.js';
import type { RowFailure } from './diagnostics.js';
import { codeOf, doubtOfError } from './error-codes.js';
import { entryAt, type HostStorage, SqlFailure } from './host-values.js';
import type { OpenCursor, Row } from './open-cursor.js';
import type { Answer } from './pipeline.js';
import type { SqlFeedback } from './sql-feedback.js';
import { UNKNOWN_ORDER } from './text-order.js';
import type { Uncertainty } from './uncertainty.js';

/** What all the statements of one run of the COBOL share. */
export interface RunState {
  readonly session: Db2Session;
  readonly feedback: SqlFeedback;
  readonly uncertainty: Uncertainty;
  readonly cursors: Map<string, OpenCursor>;
}

/** No savepoint of a program can have this name. */
const WHOLE_STATEMENT = 'the statement';

export function flagsOf({ notices }: Answer): number[] {
  return [...notices].filter((state) => state.startsWith('LW')).map((state) => Number(state.slice(2)));
}

/** One statement while it runs, with what its SQLCA will say beside the code. */
export class RunningStatement {
  rowCount = 0;
  readonly failures: RowFailure[] = [];
  /** The flags of SQLWARN that it sets. */
  readonly flags = new Set<number>();

  constructor(
    readonly state: RunState,
    readonly storage: HostStorage,
  ) {}

  warn(statement: SqlStatement, flags: readonly number[]): void {
    for (const flag of flags) this.flags.add(flag);
    if (flags.length > 0) this.state.uncertainty.note('sql-warning-flags', statement);
  }

  async execute(statement: SqlStatement, values: Row): Promise<Answer> {
    const { answer, refusal } = await this.state.session.execute(statement, values);
    const code = refusal ? codeOf(refusal, statement) : 0;
    this.state.feedback.noteValues(statement, values, code, answer?.count ?? 0);
    const doubt = doubtOfError(statement, code);
    if (doubt) this.state.uncertainty.note(doubt, statement);
    if (!answer) throw new SqlFailure(code);
    if (answer.notices.has(UNKNOWN_ORDER)) this.state.uncertainty.note('sql-order-beyond-ascii', statement);
    if (statement.verb !== 'open') this.warn(statement, flagsOf(answer));
    return answer;
  }

  /** The values of a statement's parameters. Those of arrays are for one row, from 0. */
  valuesOf(statement: SqlStatement, row = 0): Row {
    const values = statement.inputs.map((variable) => this.storage.read(entryAt(variable, row)));
    if (this.storage.hasByteOne) this.state.uncertainty.note('sql-byte-one', statement);
    return [...values, ...statement.constants];
  }

  /** Undoes all that `work` has changed if it fails. */
  async atomically<Result>(work: () => Promise<Result>): Promise<Result> {
    this.state.session.savepoint(WHOLE_STATEMENT);
    try {
      return await work();
    } catch (error) {
      this.state.session.rollBack(WHOLE_STATEMENT);
      this.rowCount = 0;
      throw error;
    } finally {
      this.state.session.release(WHOLE_STATEMENT);
    }
  }
}
