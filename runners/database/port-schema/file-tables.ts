import type { Client } from 'pg';
import type { Case } from '../../../contracts/case.js';
import type { PortTable } from '../../../contracts/port-tables.js';
import type { Reason } from '../../../contracts/reason.js';
import { reason } from '../../../contracts/reason.js';
import { UserError } from '../../../contracts/user-error.js';
import { allStored, type StoredTable } from '../../../records/mappings/table/bind-table.js';
import { headingOf } from '../../../records/mappings/table/bound-table-form.js';
import type { TableRows } from '../../../records/mappings/table/table-rows.js';
import { type Answer, type Refusal, runSteps, type Step } from '../pipeline.js';
import { continueSequences, droppedKeys, movedSequences, setSequences } from './adjust-schema.js';
import { caseRows } from './case-rows.js';
import type { PortSequence } from './describe-tables.js';
import { addEarlierRows, afterEarlierRow, MAKE_MARK, staleTables } from './earlier-run.js';
import { OtherTables } from './other-tables.js';
import { recordQuery } from './record-query.js';
import { atOnce, quotedName } from './sql-words.js';
import type { NumberedTableFile } from './table-files.js';
import type { Unheld } from './unheld.js';
import { unheldRow } from './unheld.js';

/** Rows that are gone still take room and time, so the tables get new files after this many have been loaded. */
const ROWS_A_FILE = 1000;
const ZONE = "current_setting('TimeZone')";
/** What PostgreSQL says of a value, a constraint and a trigger's own error. */
const OF_THE_DATA = /^(2[23]|P0|54)/;

function insertOf({ table, given }: StoredTable, at: number): string {
  const names = given.map(({ name }) => quotedName(name));
  const values = given.map(({ sql_type }, index) => `(cells->>${index})::${sql_type}`);
  const rows = `SELECT ${values.join(', ')} FROM json_array_elements($${at + 1}::json) cells`;
  return `INSERT INTO ${table.sql} (${names.join(', ')}) OVERRIDING SYSTEM VALUE ${rows} RETURNING ctid`;
}

/** The statements that turn the port's own triggers off and on again, as a case's rows are no work of the port's. */
export function withoutTriggers(tables: readonly PortTable[], statements: readonly string[]): string[] {
  const altered = (how: string): string[] =>
    tables.filter(({ has_triggers }) => has_triggers).map(({ sql }) => `ALTER TABLE ${sql} ${how} TRIGGER USER`);
  const enabling = altered('ENABLE');
  return [
    ...altered('DISABLE'),
    ...statements,
    ...(enabling.length > 0 ? ['SET CONSTRAINTS ALL IMMEDIATE'] : []),
    ...enabling,
  ];
}

/** Fills the tables that hold a program's files before each case, and reads them back after it. */
export class FileTables {
  /** What has been changed in the schema, once and for all. */
  readonly adjustments: string[];
  /** The outputs whose tables take the row that stands for an earlier run. */
  readonly takingEarlierRows: string[] = [];
  /** For each that does not, the question that a case raises in which it should. */
  private readonly refusingEarlierRows = new Map<string, Reason>();
  /** Those that have it in this case. */
  private stale: readonly NumberedTableFile[] = [];
  private readonly stored: readonly StoredTable[];
  private readonly filled: readonly StoredTable[];
  readonly emptied: readonly PortTable[];
  private readonly rewound: readonly PortSequence[];
  private readonly aroundLoad: { readonly before: Step[]; readonly after: Step[] };
  private readonly headings: readonly string[];
  private loadedRows = 0;
  private signature = '';
  private question?: Reason;
  /** The records of each file that is only read, as they were loaded. */
  private asLoaded: readonly (string | null)[] = [];

  private constructor(
    private readonly client: Client,
    readonly files: readonly NumberedTableFile[],
    private readonly others: OtherTables,
    sequences: readonly PortSequence[],
  ) {
    this.headings = files.map((mapped) => headingOf(mapped));
    this.stored = files.flatMap(({ stored }) => allStored(stored));
    this.filled = files.flatMap(({ file, stored }) => (file.input ? allStored(stored) : []));
    const own = [...new Set(this.stored.map(({ table }) => table))];
    this.emptied = [...own, ...others.empty];
    const moved = movedSequences(sequences, this.filled);
    const unchecked = files.filter(({ settings }) => settings.foreign_keys === false).map(({ stored }) => stored.table);
    this.adjustments = [...droppedKeys(own, unchecked, others), setSequences(moved), MAKE_MARK];
    const isOfColumn = ({ sql }: PortSequence): boolean =>
      own.some(({ columns }) => columns.some(({ sequence }) => sequence === sql));
    // A port keeps the rest of a block of ids for its next case.
    this.rewound = moved.filter((sequence) => sequence.step === '1' && !isOfColumn(sequence));
    const steps = withoutTriggers(this.emptied, ['']).map((text) => ({ text }));
    const middle = steps.findIndex(({ text }) => text === '');
    this.aroundLoad = { before: steps.slice(0, middle), after: steps.slice(middle + 1) };
  }

  static async open(
    client: Client,
    files: readonly NumberedTableFile[],
    schema: { readonly tables: readonly PortTable[]; readonly sequences: readonly PortSequence[] },
  ): Promise<FileTables> {
    const own = files.flatMap(({ stored }) => allStored(stored)).map(({ table }) => table);
    const others = await OtherTables.remember(
      client,
      schema.tables.filter((table) => !own.includes(table)),
    );
    const tables = new FileTables(client, files, others, schema.sequences);
    await tables.run([...tables.adjustments, ...tables.preparing].map((text) => ({ text })));
    await tables.noteSignature();
    return tables;
  }

  private get preparing(): string[] {
    const inOrder = this.filled.map((_, at) => `(SELECT array_agg(ctid) = array_agg(ctid ORDER BY ctid) FROM t${at})`);
    const counters = [continueSequences(this.stored), setSequences(this.rewound), this.others.signature];
    const parts = counters.map((query, at) => `(${query}) part${at}`);
    const prepared = {
      files_empty: atOnce(this.emptied.map(({ sql }) => `DELETE FROM ${sql}`)),
      files_fill: atOnce(this.filled.map(insertOf), inOrder),
      files_count: `SELECT part2::text, part0::text, part1::text FROM ${parts.join(', ')}`,
      files_given: this.reading(this.files.filter(({ isOnlyRead }) => isOnlyRead)),
      files_left: this.reading(this.files),
    };
    return Object.entries(prepared).map(([name, query]) => `PREPARE ${name} AS ${query}`);
  }

  private reading(files: readonly NumberedTableFile[]): string {
    return `SELECT ${files.map((mapped) => `(${recordQuery(mapped, ZONE)})`).join(', ')}`;
  }

  private async run(steps: readonly Step[]): Promise<Answer[]> {
    const { answers, refusal } = await runSteps(this.client, steps);
    if (refusal) throw new UserError(reason('port-changed-tables', { said: refusal.message }));
    return answers;
  }

  private async noteSignature(): Promise<void> {
    this.signature = (await this.run([{ name: 'files_count' }]))[0]?.rows[0]?.[0] ?? '';
  }

  private async restoreSeeds(): Promise<void> {
    await this.run(withoutTriggers(this.others.seeded, this.others.restoring).map((text) => ({ text })));
    await this.noteSignature();
  }

  private refused(refusal: Refusal): Unheld {
    const inputs = this.files.filter(({ file }) => file.input);
    const holder = inputs.find(({ stored }) => allStored(stored).some(({ table }) => table.name === refusal.table));
    const mapped = holder ?? inputs[0];
    if (mapped && OF_THE_DATA.test(refusal.code)) return unheldRow(mapped, refusal);
    throw new UserError(reason('port-changed-tables', { said: refusal.message }));
  }

  private async fill(rows: TableRows, isRenewed: boolean): Promise<Unheld | undefined> {
    const renewal = { text: `TRUNCATE ${this.emptied.map(({ sql }) => sql).join(', ')}` };
    const fill = { name: 'files_fill', values: this.filled.map((stored) => JSON.stringify(rows.get(stored) ?? [])) };
    const { before, after } = this.aroundLoad;
    const earlier = addEarlierRows(this.stale).map((text) => ({ text }));
    const steps = [...before, isRenewed ? renewal : { name: 'files_empty' }, fill, ...earlier, ...after];
    const { answers, refusal } = await runSteps(this.client, [
      ...steps,
      { name: 'files_count' },
      { name: 'files_given' },
    ]);
    if (refusal) return this.refused(refusal);
    if (isRenewed) this.loadedRows = 0;
    // Rows that went into room that others had left lie in another order than they were given in.
    if (!isRenewed && answers[steps.indexOf(fill)]?.rows[0]?.includes('f')) return this.fill(rows, true);
    this.asLoaded = answers.at(-1)?.rows[0] ?? [];
    if (answers.at(-2)?.rows[0]?.[0] !== this.signature) await this.restoreSeeds();
    return undefined;
  }

  /** A column's type or a partition may refuse the row that stands for an earlier run. Such a table starts empty. */
  async tryEarlierRows(outputs: readonly NumberedTableFile[]): Promise<void> {
    const { before, after } = this.aroundLoad;
    for (const mapped of outputs) {
      const adding = addEarlierRows([mapped]).map((text) => ({ text }));
      const { refusal } = await runSteps(this.client, [...before, { name: 'files_empty' }, ...adding, ...after]);
      const { dd } = mapped.file;
      const values = refusal && { dd, table: mapped.stored.table.name, said: refusal.message };
      if (values) this.refusingEarlierRows.set(dd, reason('table-refuses-earlier-row', values));
      else this.takingEarlierRows.push(dd);
    }
  }

  /** Leaves the tables with the rows of a case. Returns whether they can hold it. */
  async load(input: Case, clock: string): Promise<boolean> {
    this.stale = staleTables(this.files, this.takingEarlierRows, input);
    const rows = caseRows(this.files, input, clock);
    const unheld = 'question' in rows ? rows : await this.fill(rows, this.isRenewalDue(rows));
    this.question ??= unheld?.question ?? input.stale?.map((dd) => this.refusingEarlierRows.get(dd)).find(Boolean);
    return unheld === undefined;
  }

  private isRenewalDue(rows: TableRows): boolean {
    this.loadedRows += [...rows.values()].reduce((count, own) => count + own.length, 1);
    return this.loadedRows > ROWS_A_FILE;
  }

  /** The question of the first case that the tables could not hold, since this was last asked. */
  takeQuestion(): Reason | undefined {
    const { question } = this;
    this.question = undefined;
    return question;
  }

  private async readStale(mapped: NumberedTableFile): Promise<Buffer> {
    const { isLeft, records } = afterEarlierRow(mapped, ZONE);
    const [answer] = await this.run([{ text: `SELECT ${isLeft}, ${records}` }]);
    const [found, text] = answer?.rows[0] ?? [];
    return Buffer.from(`${headingOf(mapped, found === 't' ? 'left' : 'gone')}\n${text}`);
  }

  /** By the place of its file, what TableForm reads for each output, and for each other file that the port has changed. */
  async read(): Promise<Map<number, Buffer>> {
    const { answers, refusal } = await runSteps(this.client, [{ name: 'files_left' }]);
    const onlyRead = this.files.filter(({ isOnlyRead }) => isOnlyRead);
    const left = new Map<number, Buffer>();
    for (const [at, mapped] of this.files.entries()) {
      const text = answers[0]?.rows[0]?.[at];
      const isShown = mapped.isOnlyRead ? text !== this.asLoaded[onlyRead.indexOf(mapped)] : mapped.file.output;
      if (isShown)
        left.set(mapped.index, Buffer.from(refusal ? `\n${refusal.message}` : `${this.headings[at]}\n${text}`));
    }
    for (const mapped of refusal ? [] : this.stale) left.set(mapped.index, await this.readStale(mapped));
    return left;
  }
}
