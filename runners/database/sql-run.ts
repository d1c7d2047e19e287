import { ROLLED_BACK, SQLSTATES } from '../../cobol/sql/sqlcodes.js';
import type { Case } from '../../contracts/case.js';
import type { SqlStatement } from '../../contracts/database.js';
import type { Db2Session } from './db2-session.js';
import { getDiagnostics, NO_DIAGNOSTICS } from './diagnostics.js';
import { type HostStorage, SqlFailure } from './host-values.js';
import type { OpenCursor } from './open-cursor.js';
import { PreparedStatements } from './prepared-statements.js';
import { runChange } from './run-change.js';
import { runFetch, runOpen, runSelect } from './run-query.js';
import { RunningStatement } from './running-statement.js';
import type { SqlFeedback } from './sql-feedback.js';
import type { Uncertainty } from './uncertainty.js';

/** The flags of SQLWARN that are set, by their numbers, each with its SQLSTATE. */
const WARNINGS = new Map([
  [1, '01004'],
  [2, '01003'],
  [3, '01503'],
  [6, '01506'],
]);

const DEADLOCKS = [ROLLED_BACK, -913];
/** Db2's reason code 00C90088, which it gives in SQLERRD(3). */
const DEADLOCK_REASON = 0x00c9_0088;

/** The SQL of one run of the COBOL, as Db2 would carry it out. */
export class SqlRun {
  private readonly cursors = new Map<string, OpenCursor>();
  private readonly prepared: PreparedStatements;
  private last = NO_DIAGNOSTICS;

  constructor(
    private readonly session: Db2Session,
    private readonly input: Case,
    private readonly feedback: SqlFeedback,
    private readonly uncertainty: Uncertainty,
  ) {
    this.prepared = new PreparedStatements(session, uncertainty);
  }

  /** The prepared statements of the open cursors. */
  private get preparedInUse(): (string | undefined)[] {
    return [...this.cursors.values()].map(({ opening }) => opening.prepared);
  }

  private endTransaction(commits: boolean): number {
    if (commits) this.session.commit();
    else this.session.rollBack();
    for (const [name, cursor] of this.cursors) {
      cursor.current = [];
      if (!commits || !cursor.opening.cursor?.hold) this.cursors.delete(name);
    }
    this.prepared.endUnitOfWork(this.preparedInUse);
    return 0;
  }

  private async perform(running: RunningStatement, statement: SqlStatement): Promise<number> {
    const { storage } = running;
    const { verb, changes, name = '' } = statement;
    for (const id of statement.entries ?? []) this.uncertainty.note(id, statement);
    if (statement.rowset) this.uncertainty.note('sql-rowset', statement);
    switch (verb) {
      case 'select':
      case 'open': {
        const work = (): Promise<number> => (verb === 'open' ? runOpen : runSelect)(running, statement);
        return changes ? running.atomically(work) : work();
      }
      case 'fetch':
        return runFetch(running, statement);
      case 'close':
        return this.cursors.delete(name) ? 0 : -501;
      case 'change':
        return runChange(running, statement);
      case 'prepare':
        if (this.preparedInUse.includes(statement.prepared)) return -519;
        this.prepared.prepare(statement, storage);
        return 0;
      case 'commit':
      case 'rollback':
        return this.endTransaction(verb === 'commit');
      case 'savepoint':
        this.session.savepoint(name);
        return 0;
      case 'rollback-to':
        return this.session.rollBack(name) ? 0 : -880;
      case 'release':
        return this.session.release(name) ? 0 : -880;
      case 'row-count':
        return getDiagnostics(statement, storage, this.last, this.uncertainty);
      // What an EXECUTE runs has taken its place by now.
      case 'execute':
      case 'nothing':
        return 0;
    }
  }

  /** The SQLCODE of the case's fault, if it strikes this statement. */
  private injected({ tables }: SqlStatement, isFaultedOperation: boolean): number | undefined {
    const { status = 0, file } = this.input.fault ?? {};
    const isUnavailable = this.session.store.tables.some(
      (table) => table.index === file && tables.includes(table.file.dd),
    );
    const isOfSql = status < 0 || this.session.store.model.database.codes.includes(status);
    if (!isOfSql || !(isFaultedOperation || isUnavailable)) return undefined;
    if (status === ROLLED_BACK) this.endTransaction(false);
    return status;
  }

  /** What Db2 says of an error beside its code is not known. The other way shows whether the results depend on it. */
  private messageOf(statement: SqlStatement, code: number): Record<string, string | number> {
    const isRead = code !== 0 && statement.status.some(({ name }) => name === 'SQLERRP');
    const isOther = isRead && this.uncertainty.choose('sql-message', 2, statement) === 1;
    const standIn = isOther ? 'OTHER WORDS' : '(TOKENS OF DB2)';
    const tokens = code === 0 || code === 100 ? '' : standIn;
    return { SQLERRML: tokens.length, SQLERRMC: tokens, SQLERRP: isOther ? 'DSNOTHER' : 'DSN' };
  }

  /** Runs a statement, and sets its host variables and the SQLCA. */
  async run(statement: SqlStatement, storage: HostStorage, isFaultedOperation: boolean): Promise<void> {
    const { session, feedback, uncertainty, cursors } = this;
    const running = new RunningStatement({ session, feedback, uncertainty, cursors }, storage);
    let code: number;
    try {
      const actual = await this.prepared.statementAt(statement, storage);
      code = this.injected(actual, isFaultedOperation) ?? (await this.perform(running, actual));
    } catch (error) {
      if (!(error instanceof SqlFailure)) throw error;
      code = error.code;
    }
    if (code === 0) code = storage.warning;
    if (code === 802) this.uncertainty.note('sql-error-with-indicator', statement);
    if (storage.truncated) running.flags.add(1);
    if (storage.hasReturnCode && this.uncertainty.choose('sql-return-code', 2, statement) === 1)
      storage.clearReturnCode();
    this.feedback.noteEnding(statement, code);
    const warnings = [...WARNINGS].filter(([flag]) => code === 0 && running.flags.has(flag));
    const state = warnings[0]?.[1] ?? SQLSTATES.get(code) ?? '58004';
    const { rowCount, failures } = running;
    if (statement.verb !== 'row-count')
      this.last = { code, state, rowCount, failures, isOfRowset: statement.rowset !== undefined };
    const status: Record<string, string | number> = {
      ...this.messageOf(statement, code),
      SQLCODE: code,
      SQLSTATE: state,
      'SQLERRD(3)': DEADLOCKS.includes(code) ? DEADLOCK_REASON : rowCount,
      SQLWARN0: warnings.length > 0 ? 'W' : ' ',
      ...Object.fromEntries(warnings.map(([flag]) => [`SQLWARN${flag}`, 'W'])),
    };
    for (const field of statement.status) {
      const value = status[field.name] ?? '';
      if (typeof value === 'string') storage.setText(field, value);
      else if ('scale' in field.type) storage.setNumber(field, value);
    }
  }

  /** Under CICS. No cursor outlasts its task. */
  syncpoint({ commits, endsTask }: { commits: boolean; endsTask: boolean }): void {
    if (endsTask) this.cursors.clear();
    this.endTransaction(commits);
  }

  /** Db2 commits at a normal end, whatever the return code, and rolls back at an abend. */
  finish(isNormal: boolean): Promise<Buffer[][]> {
    this.endTransaction(isNormal);
    return this.session.records();
  }
}
