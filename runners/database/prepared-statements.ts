// PREPARE, and what an EXECUTE or an OPEN then runs.

import type { Outline } from '../../cobol/sql/prepared-sql.js';
import type { SqlStatement, TableColumn } from '../../contracts/database.js';
import { programText, withoutBlanks } from '../../records/table-row.js';
import type { Db2Session } from './db2-session.js';
import { type HostStorage, SqlFailure } from './host-values.js';
import type { Uncertainty } from './uncertainty.js';

interface Prepared extends Outline {
  readonly text: string;
  /** Whether a unit of work has ended since. It is then still there only under the bind option KEEPDYNAMIC(YES). */
  isOld: boolean;
}

/** Whether a value could be assigned to a marker that has the type of this column. */
function fitsColumn(value: string, { kind, value: { size, type } }: TableColumn): boolean {
  if (kind === 'char' || kind === 'varchar') return withoutBlanks(value).length <= size;
  return !('digits' in type) || !(Math.abs(Number(value)) >= 10 ** (type.digits - type.scale));
}

/** The prepared statements of one run of the COBOL. */
export class PreparedStatements {
  private readonly byName = new Map<string, Prepared>();

  constructor(
    private readonly session: Db2Session,
    private readonly uncertainty: Uncertainty,
  ) {}

  /** Lockstep cannot tell a text that Db2 refuses from one that it only cannot run itself. */
  private unread(site: SqlStatement): never {
    this.uncertainty.note('sql-text-not-read', site);
    throw new SqlFailure(-104);
  }

  private read(site: SqlStatement, storage: HostStorage): Prepared {
    const text = programText(site.inputs.map((variable) => storage.read(variable)).join('')).trimEnd();
    const { isQuery, markers } = this.session.dynamic?.outline(text) ?? this.unread(site);
    this.uncertainty.note('sql-dynamic', site);
    return { text, isQuery, markers, isOld: false };
  }

  prepare(site: SqlStatement, storage: HostStorage): void {
    const name = site.prepared ?? '';
    this.byName.delete(name);
    this.byName.set(name, this.read(site, storage));
  }

  /** `kept` are those of the cursors that stay open. */
  endUnitOfWork(kept: readonly (string | undefined)[]): void {
    for (const [name, prepared] of this.byName) prepared.isOld ||= !kept.includes(name);
  }

  private named(site: SqlStatement): Prepared {
    const isOpen = site.verb === 'open';
    const prepared = this.byName.get(site.prepared ?? '');
    const isGone = prepared?.isOld && this.uncertainty.choose('sql-keep-dynamic', 2, site) === 1;
    if (!prepared || isGone) throw new SqlFailure(isOpen ? -514 : -518);
    if (prepared.isQuery !== isOpen) throw new SqlFailure(isOpen ? -517 : -518);
    if (prepared.markers > 0 && prepared.markers !== site.inputs.length) throw new SqlFailure(-313);
    return prepared;
  }

  private immediate(site: SqlStatement, storage: HostStorage): Prepared {
    const prepared = this.read(site, storage);
    return prepared.isQuery || prepared.markers > 0 ? this.unread(site) : prepared;
  }

  private noteMarkers(statement: SqlStatement, storage: HostStorage): void {
    for (const { table, column, relation, with: other } of statement.meetings) {
      const variable = relation !== 'stored' && 'input' in other ? statement.inputs[other.input] : undefined;
      const value = variable && storage.read(variable);
      const own = this.session.store.tables.find(({ file }) => file.dd === table)?.shape.columns[column];
      if (value && own && !fitsColumn(value, own)) this.uncertainty.note('sql-marker-overflow', statement);
    }
  }

  /** What is run at a statement of the program: itself, unless it is dynamic. */
  async statementAt(site: SqlStatement, storage: HostStorage): Promise<SqlStatement> {
    const isDynamic = site.verb === 'execute' || (site.verb === 'open' && site.prepared !== undefined);
    if (!isDynamic) return site;
    const { text } = site.prepared === undefined ? this.immediate(site, storage) : this.named(site);
    const statement = (await this.session.statementAt(site, text)) ?? this.unread(site);
    this.noteMarkers(statement, storage);
    return statement;
  }
}
