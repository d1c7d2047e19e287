import type { SqlStatement } from '../../contracts/database.js';
import { withoutBlanks } from '../../records/table-row.js';
import type { Answer } from './pipeline.js';

export type Row = readonly (string | null)[];

/** Its rows are those that the query found when it was opened. */
export class OpenCursor {
  /** What tells each row of the current rowset from the others, while it is there. A plain FETCH gives a set of one. */
  current: (Row | undefined)[] = [];
  /** The size of a rowset for which a FETCH gives none. */
  rowsAsked = 1;
  /** Whether the last rowset would have started before the first row. */
  wasCutAtStart = false;
  /** Whether its tables have been changed since its rows were last held to them. */
  isStale = false;
  /** From 1; 0 is before the first row. */
  private position = 0;
  /** How many rows from there on the last FETCH gave. */
  private held = 0;

  constructor(
    readonly opening: SqlStatement,
    readonly values: Row,
    readonly answer: Answer,
  ) {}

  /** Goes to a row, or to a set of `size` rows, and gives their values for the host variables. */
  move(how: SqlStatement['move'], distance: number, size?: number): Row[] {
    const { position, answer, opening } = this;
    const count = answer.rows.length;
    const rows = size ?? 1;
    // A plain FETCH goes on from the first row of a rowset.
    const passed = size === undefined ? 1 : Math.max(1, this.held);
    const wanted = {
      next: position + passed,
      prior: position - rows,
      first: 1,
      last: count + 1 - rows,
      current: position,
      before: 0,
      after: count + 1,
      absolute: distance < 0 ? count + 1 + distance : distance,
      relative: position + distance,
    }[how ?? 'next'];
    this.rowsAsked = rows;
    this.wasCutAtStart = count > 0 && wanted < 1 && wanted + rows > 1;
    this.position = Math.max(0, Math.min(count + 1, wanted));
    const found = this.position === 0 ? [] : answer.rows.slice(this.position - 1, this.position - 1 + rows);
    const shown = (found[0]?.length ?? 0) - (opening.cursor?.key_columns ?? 0);
    this.held = found.length;
    this.current = found.map((row) => row.slice(shown));
    return found.map((row) => row.slice(0, shown));
  }

  /** How many rows lie before those that are still to be fetched. */
  private get passed(): number {
    return this.position + Math.max(0, this.held - 1);
  }

  /** Whether a change named one row by values of a current row, and so was a change of that row. */
  private isCurrentRow({ meetings, changes }: SqlStatement, values: Row, count: number): boolean {
    if (count > 1 || changes?.how === 'insert' || this.opening.tables.length > 1) return false;
    const sought = meetings.flatMap(({ relation, with: other }) =>
      relation === 'equal' && 'input' in other ? withoutBlanks(values[other.input] ?? '') : [],
    );
    const has = (row: Row): boolean => sought.every((value) => row.some((own) => withoutBlanks(own ?? '') === value));
    return sought.length > 0 && this.answer.rows.slice(Math.max(0, this.position - 1), this.passed).some(has);
  }

  /** Hears of a change of `count` rows that was not made through it. */
  noteChange(statement: SqlStatement, values: Row, count: number): void {
    const { cursor, tables } = this.opening;
    if (!cursor?.may_see_changes || !tables.includes(statement.changes?.table ?? '')) return;
    this.isStale ||= !this.isCurrentRow(statement, values, count);
  }

  /** Whether the query now has more rows than it had, or lacks one that is still to be fetched. */
  differsFrom(now: Answer): boolean {
    const present = new Set(now.rows.map((row) => JSON.stringify(row)));
    const waiting = this.answer.rows.slice(this.passed);
    return now.rows.length > this.answer.rows.length || waiting.some((row) => !present.has(JSON.stringify(row)));
  }
}
