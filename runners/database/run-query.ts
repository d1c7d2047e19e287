// SELECT INTO, OPEN and FETCH.

import { isDeepStrictEqual } from 'node:util';
import type { SqlStatement } from '../../contracts/database.js';
import { entryAt, holdsRows, SqlFailure } from './host-values.js';
import type { Row } from './open-cursor.js';
import { OpenCursor } from './open-cursor.js';
import type { Answer } from './pipeline.js';
import { queryChange } from './run-change.js';
import { flagsOf, type RunningStatement } from './running-statement.js';

/** Db2 promises no order of rows but that of the ORDER BY. */
async function query(running: RunningStatement, statement: SqlStatement): Promise<Answer> {
  const { session, uncertainty } = running.state;
  if (statement.changes) return queryChange(running, statement);
  const values = running.valuesOf(statement);
  const answer = await running.execute(statement, values);
  if (!uncertainty.triesLeeway || answer.rows.length === 0) return answer;
  const others = await session.inOtherOrders(statement, values);
  if (others.every(({ rows }) => isDeepStrictEqual(rows, answer.rows))) return answer;
  const answers = [answer, ...others];
  return answers[uncertainty.choose('sql-open-order', answers.length, statement)] ?? answer;
}

/** `entry` is the place of the row in its rowset. */
function deliver(running: RunningStatement, statement: SqlStatement, { columns }: Answer, row: Row, entry = 0): void {
  if (statement.outputs.length > row.length) throw new SqlFailure(-326);
  if (statement.outputs.length < row.length && statement.outputs.length > 0) running.warn(statement, [3]);
  running.state.feedback.noteRow(statement, row);
  for (const [at, variable] of statement.outputs.entries())
    running.storage.assign(entryAt(variable, entry), row[at] ?? null, columns[at]);
}

export async function runSelect(running: RunningStatement, statement: SqlStatement): Promise<number> {
  const answer = await query(running, statement);
  const { rows } = answer;
  if (rows.length === 0) return 100;
  // Of several rows, the host variables may get any, or none.
  const way = rows.length > 1 ? running.state.uncertainty.choose('sql-after-811', 3, statement) : 0;
  const row = [rows[0], undefined, rows.at(-1)][way];
  if (row) deliver(running, statement, answer, row);
  if (rows.length > 1) throw new SqlFailure(-811);
  return 0;
}

export async function runOpen(running: RunningStatement, statement: SqlStatement): Promise<number> {
  const { cursors } = running.state;
  const { name = '' } = statement;
  if (cursors.has(name)) return -502;
  const answer = await query(running, statement);
  cursors.set(name, new OpenCursor(statement, running.valuesOf(statement), answer));
  return 0;
}

/** An error or a warning in one row may end the FETCH there, or may be reported for the rowset as a whole. */
function deliverRowset(running: RunningStatement, statement: SqlStatement, answer: Answer, rows: Row[]): number {
  const isOtherWay = (): boolean => running.state.uncertainty.choose('sql-rowset-condition', 2, statement) === 1;
  for (const [entry, row] of rows.entries()) {
    try {
      deliver(running, statement, answer, row, entry);
    } catch (error) {
      if (!(error instanceof SqlFailure)) throw error;
      running.failures.push({ code: error.code, row: entry + 1 });
      if (!isOtherWay()) return error.code;
    }
    running.rowCount += 1;
  }
  if (running.failures.length > 0) return -354;
  return (running.storage.truncated || running.storage.warning !== 0) && isOtherWay() ? 354 : 0;
}

export async function runFetch(running: RunningStatement, statement: SqlStatement): Promise<number> {
  const { session, feedback, uncertainty, cursors } = running.state;
  const { name = '', move, rowset } = statement;
  const cursor = cursors.get(name);
  if (!cursor) return -501;
  if (rowset && !cursor.opening.cursor?.has_rowsets) return -249;
  const size = rowset && running.storage.count(rowset.rows ?? cursor.rowsAsked);
  if (size !== undefined && !holdsRows(statement, size)) return -246;
  if (cursor.isStale && !uncertainty.doubt) {
    const { answer } = await session.execute(cursor.opening, cursor.values);
    if (!answer || cursor.differsFrom(answer)) uncertainty.note('sql-cursor-sees-change', statement);
    cursor.isStale = false;
  }
  const rows = cursor.move(move, Number(running.valuesOf(statement)[0] ?? 0), size);
  if (size !== undefined) feedback.noteRowset(statement, rows.length, size);
  if (cursor.wasCutAtStart) uncertainty.note('sql-rowset-at-start', statement);
  const [row] = rows;
  if (!row) return move === 'before' || move === 'after' ? 0 : 100;
  const flags = flagsOf(cursor.answer);
  if (flags.length > 0 && uncertainty.choose('sql-warning-of-row', 2, statement) === 1) running.warn(statement, flags);
  if (size !== undefined)
    return deliverRowset(running, statement, cursor.answer, rows) || (rows.length < size ? 100 : 0);
  running.rowCount = 1;
  deliver(running, statement, cursor.answer, row);
  return 0;
}
