// INSERT, UPDATE, DELETE and MERGE: of one row or many, through a cursor, or within a query.

import type { SqlStatement } from '../../contracts/database.js';
import { holdsRows, SqlFailure } from './host-values.js';
import type { OpenCursor, Row } from './open-cursor.js';
import type { Answer } from './pipeline.js';
import type { RunningStatement } from './running-statement.js';

const END_OF_DAY = /^\d{4}-\d\d-\d\d[- ]24[.:]00[.:]00/;

function storesEndOfDay({ meetings }: SqlStatement, values: Row): boolean {
  return meetings.some(({ relation, with: other }) => {
    const value = 'input' in other ? values[other.input] : 'constant' in other && other.constant;
    return relation === 'stored' && END_OF_DAY.test(value || '');
  });
}

async function changeRows(
  running: RunningStatement,
  statement: SqlStatement,
  values: Row,
  through?: OpenCursor,
): Promise<Answer> {
  const { uncertainty, cursors } = running.state;
  const answer = await running.execute(statement, values);
  const count = statement.changes?.hides_count ? Infinity : answer.count;
  if (count === 0) return answer;
  for (const other of cursors.values()) if (other !== through) other.noteChange(statement, values, count);
  if (storesEndOfDay(statement, values)) uncertainty.note('sql-hour-24', statement);
  running.rowCount += answer.count;
  return answer;
}

/** Makes a change once for each of its FOR n ROWS, and gives the answers of the rows that were not refused. */
async function changeEachRow(running: RunningStatement, statement: SqlStatement): Promise<Answer[]> {
  const { rows: given = 1, continues } = statement.rowset ?? {};
  const rows = running.storage.count(given);
  if (!holdsRows({ ...statement, outputs: [] }, rows)) throw new SqlFailure(-246);
  const answers: Answer[] = [];
  for (let row = 0; row < rows; row += 1) {
    try {
      answers.push(await changeRows(running, statement, running.valuesOf(statement, row)));
    } catch (error) {
      if (!(error instanceof SqlFailure)) throw error;
      if (statement.rowset) running.failures.push({ code: error.code, row: row + 1 });
      if (!continues) throw error;
    }
  }
  return answers;
}

/** A change can be made only once, so the order of the rows that it gives is chosen before it is run. */
export async function queryChange(running: RunningStatement, statement: SqlStatement): Promise<Answer> {
  const { session, uncertainty } = running.state;
  const orders = [statement, ...session.ordersOf(statement)];
  const way = orders.length > 1 ? uncertainty.wayOf('sql-open-order') : 0;
  const answers = await changeEachRow(running, orders[way] ?? statement);
  const rows = (way > 0 ? answers.toReversed() : answers).flatMap((answer) => answer.rows);
  const { hides_count, every_row } = statement.changes ?? {};
  if (hides_count && uncertainty.choose('sql-count-of-change', 2, statement) === 1) running.rowCount += 1;
  else if (every_row && uncertainty.choose('sql-mass-delete', 2, statement) === 1) running.rowCount = -1;
  const isOrderOpen = rows.length > 1 || (hides_count && rows.length > 0);
  if (isOrderOpen && orders.length > 1) uncertainty.choose('sql-open-order', orders.length, statement);
  const notices = new Set(answers.flatMap((answer) => [...answer.notices]));
  return { rows, columns: answers[0]?.columns ?? [], count: rows.length, notices };
}

/** WHERE CURRENT OF changes every row of a rowset, unless it names one. */
async function changeCurrent(running: RunningStatement, statement: SqlStatement): Promise<number> {
  const { name = '', row_of_rowset, changes } = statement;
  const cursor = running.state.cursors.get(name);
  if (!cursor) return -507;
  if (!cursor.opening.tables.includes(changes?.table ?? '')) return -509;
  const named = row_of_rowset === undefined ? undefined : running.storage.count(row_of_rowset) - 1;
  if (named !== undefined && cursor.current.length > 0 && !(named in cursor.current)) return -248;
  const values = running.valuesOf(statement);
  const current = [...cursor.current];
  const changeAll = async (): Promise<void> => {
    for (const [at, identity] of current.entries()) {
      if (!identity || (named ?? at) !== at) continue;
      const { rows } = await changeRows(running, statement, [...values, ...identity], cursor);
      current[at] = changes?.how === 'delete' ? undefined : rows[0];
    }
  };
  await (current.length > 1 ? running.atomically(changeAll) : changeAll());
  cursor.current = current;
  return running.rowCount === 0 ? -508 : 0;
}

export async function runChange(running: RunningStatement, statement: SqlStatement): Promise<number> {
  const { name, rowset, changes } = statement;
  if (name !== undefined) return changeCurrent(running, statement);
  const work = (): Promise<Answer[]> => changeEachRow(running, statement);
  const done = await (rowset && !rowset.continues ? running.atomically(work) : work());
  if (running.failures.length > 0) return done.length > 0 ? -253 : -254;
  if (running.rowCount === 0) return 100;
  if (changes?.every_row && running.state.uncertainty.choose('sql-mass-delete', 2, statement) === 1)
    running.rowCount = -1;
  return 0;
}
