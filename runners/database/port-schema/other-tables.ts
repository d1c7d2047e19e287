// The port's tables that hold no file of this program: reference data, logs and a framework's own. Each case finds them
// as the schema left them.
import type { Client } from 'pg';
import type { PortTable } from '../../../contracts/port-tables.js';
import { atOnce, quotedName } from './sql-words.js';

/** Spring Batch refuses a job that these say it has run. */
const JOB_HISTORY = /^batch_(job|step)_(instance|execution)(_params|_context)?$/i;

export class OtherTables {
  private constructor(
    /** Those that start each case with no rows, and those that have rows of the schema's. */
    readonly empty: readonly PortTable[],
    readonly seeded: readonly PortTable[],
  ) {}

  /** Takes a copy of the rows that the tables have now. */
  static async remember(client: Client, tables: readonly PortTable[]): Promise<OtherTables> {
    const seeded: PortTable[] = [];
    for (const table of tables.filter(({ name }) => !JOB_HISTORY.test(name))) {
      if (!(await client.query(`SELECT FROM ${table.sql} LIMIT 1`)).rowCount) continue;
      await client.query(`CREATE TABLE lockstep.seeded_${seeded.length} AS TABLE ${table.sql}`);
      seeded.push(table);
    }
    const empty = tables.filter((table) => !seeded.includes(table));
    return new OtherTables(empty, seeded);
  }

  /** A query whose answer changes with any row of the seeded tables. */
  get signature(): string {
    const parts = this.seeded.map(({ sql }) => `(SELECT concat(count(*), ' ', sum(xmin::text::bigint)) FROM ${sql})`);
    return `SELECT ${parts.join(', ')}`;
  }

  /** The statements that put their rows back. */
  get restoring(): string[] {
    const inserts = this.seeded.map(({ sql, columns }, at) => {
      const names = columns.flatMap(({ name, is_computed }) => (is_computed ? [] : quotedName(name))).join(', ');
      return `INSERT INTO ${sql} (${names}) OVERRIDING SYSTEM VALUE SELECT ${names} FROM lockstep.seeded_${at}`;
    });
    return [atOnce(this.seeded.map(({ sql }) => `DELETE FROM ${sql}`)), atOnce(inserts)];
  }
}
