import type { TableShape } from '../../../contracts/database.js';
import { readCell, writeCell } from '../../../records/table-row.js';

const LONGEST_RUN_MS = 86_400_000;

function instantOf(timestamp: string): number {
  return Date.parse(`${timestamp.slice(0, 10)}T${timestamp.slice(11, 19).replaceAll('.', ':')}Z`);
}

/**
 * The mainframe's clock ran on, and that of both sides here stands still. So where the COBOL has stored the clock in a
 * column, a timestamp of the mainframe's from the day after it is taken for the same.
 */
export function withClockStopped(
  table: TableShape,
  rows: readonly Buffer[],
  own: readonly Buffer[],
  clock: string,
): Buffer[] {
  const start = Date.parse(`${clock}Z`);
  const stopped = rows.map((row) => Buffer.from(row));
  for (const column of table.columns.filter(({ kind }) => kind === 'timestamp')) {
    const values = new Set(own.map((row) => readCell(row, column)));
    const now = [...values].find((value) => value !== null && instantOf(value) === start);
    if (!now) continue;
    for (const row of stopped) {
      const value = readCell(row, column);
      const later = value === null || values.has(value) ? -1 : instantOf(value) - start;
      if (later >= 0 && later <= LONGEST_RUN_MS) writeCell(row, column, now);
    }
  }
  return stopped.sort(Buffer.compare);
}
