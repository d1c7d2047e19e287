// The files that a port keeps as tables, as runner/Database.java loads them and reads them back.

import type { TargetConfig } from '../../contracts/config.js';
import type { MadeSchema } from '../../contracts/port-tables.js';
import { type Surroundings, surroundingsOf } from '../../contracts/surroundings.js';
import { legacyStyle } from '../../records/conventions.js';
import { allStored } from '../../records/mappings/table/bind-table.js';
import type { TableRows } from '../../records/mappings/table/table-rows.js';
import { continueSequences } from '../../runners/database/port-schema/adjust-schema.js';
import { caseRows } from '../../runners/database/port-schema/case-rows.js';
import { addEarlierRows, afterEarlierRow, staleTables } from '../../runners/database/port-schema/earlier-run.js';
import { withoutTriggers } from '../../runners/database/port-schema/file-tables.js';
import { recordQuery } from '../../runners/database/port-schema/record-query.js';
import { atOnce, insertOfRows, quotedText } from '../../runners/database/port-schema/sql-words.js';
import { bindTableFiles, type NumberedTableFile } from '../../runners/database/port-schema/table-files.js';
import { makeUnavailable } from '../../runners/database/unavailable-table.js';
import type { ProgramCase } from './program-case.js';
import type { SheetLine } from './sheet.js';

const scriptOf = (statements: readonly string[]): string => statements.map((text) => `${text};\n`).join('');

export class CaseTables {
  private readonly files: readonly NumberedTableFile[];
  private readonly surroundings: Surroundings;

  constructor(
    private readonly programCase: ProgramCase,
    target: TargetConfig,
    readonly schema: MadeSchema,
  ) {
    const { model, spec, input } = programCase;
    const style = legacyStyle(model.charset, spec.dialect.sign);
    this.files = bindTableFiles({ files: model.files, target, rules: spec.compare ?? [], style }, schema.tables);
    this.surroundings = surroundingsOf({ clock: spec.clock, target }, input);
  }

  /** The files whose tables start with a row of an earlier run. */
  private get stale(): NumberedTableFile[] {
    return staleTables(this.files, this.schema.earlier_rows ?? [], this.programCase.input);
  }

  fileAt(index: number): NumberedTableFile | undefined {
    return this.files.find((mapped) => mapped.index === index);
  }

  /** Whether a file's table starts with a row of an earlier run, which the port must leave there. */
  mustKeepRow(mapped: NumberedTableFile): boolean {
    return this.stale.includes(mapped) && this.programCase.legacy.files[mapped.index]?.kept === true;
  }

  /** The line of `case.txt` that has a file's records written to a path after the run, unless such a row is gone. */
  reading(mapped: NumberedTableFile, path: string): SheetLine {
    const zone = quotedText(this.surroundings.zone);
    if (!this.mustKeepRow(mapped)) return ['table', path, recordQuery(mapped, zone)];
    const { isLeft, records } = afterEarlierRow(mapped, zone);
    return ['table', path, `SELECT CASE WHEN ${isLeft} THEN ${records} END`];
  }

  /** What `database.sql` has beside the tables of the COBOL's own SQL. */
  get definitions(): string {
    const path = `EXECUTE format('ALTER DATABASE %I SET search_path = %s', current_database(), ${quotedText(this.schema.search_path)})`;
    return scriptOf([
      `DO ${quotedText(`BEGIN ${path}; END`)}`,
      `SET search_path = ${this.schema.search_path}`,
      ...this.schema.definitions,
    ]);
  }

  private loading(rows: TableRows): string[] {
    const { emptied, tables } = this.schema;
    const inserts = [...rows].filter(([, own]) => own.length > 0).map(([stored, own]) => insertOfRows(stored, own));
    const changed = tables.filter(({ sql }) => emptied.includes(sql));
    const emptying = atOnce(emptied.map((sql) => `DELETE FROM ${sql}`));
    return withoutTriggers(changed, [emptying, atOnce(inserts), ...addEarlierRows(this.stale)]);
  }

  /** `rows.sql`. Undefined if the tables cannot hold the case. */
  get rows(): string | undefined {
    const { input } = this.programCase;
    const rows = caseRows(this.files, input, this.surroundings.clock);
    if ('question' in rows) return undefined;
    const failing = this.fileAt(input.fault?.file ?? -1)?.stored.table;
    return scriptOf([
      `SET TIME ZONE ${quotedText(this.surroundings.zone)}`,
      ...this.schema.adjustments,
      ...this.loading(rows),
      continueSequences(this.files.flatMap(({ stored }) => allStored(stored))),
      ...(failing ? [makeUnavailable(failing.sql)] : []),
    ]);
  }
}
