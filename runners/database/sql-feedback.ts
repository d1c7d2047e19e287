import type { Case } from '../../contracts/case.js';
import type { Meeting, SqlStatement, TableColumn } from '../../contracts/database.js';
import { FEATURE_KINDS, type Miss } from '../../contracts/feedback.js';
import { cellBytes, compareCells, readCell } from '../../records/table-row.js';
import type { ModelTable } from './table-store.js';

const DECISION = FEATURE_KINDS.indexOf('decision');
const MAX_MISSES = 16;
/** Rows beyond these, and later runs of one statement, tell nothing more. */
const [MAX_ROWS, MAX_RUNS] = [12, 12];
/** Up to this many tests of a row count in every combination, and more than that one by one. */
const MAX_COMBINED = 3;

interface Test {
  readonly column: TableColumn;
  readonly number: number;
  readonly relation: Meeting['relation'];
  readonly value: string;
}

/** What the SQL of a run tells the search. The conditions in a statement are branches that no probe can see. */
export class SqlFeedback {
  readonly features = new Set<number>();
  readonly misses: Miss[] = [];
  private readonly runs = new Map<SqlStatement, number>();

  constructor(
    private readonly tables: readonly ModelTable[],
    private readonly input: Case,
  ) {}

  private add({ id }: SqlStatement, what: string): void {
    const text = `${id} ${what}`;
    let hash = 0x811c9dc5;
    for (let at = 0; at < text.length; at += 1) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    this.features.add(((hash ^ (hash >>> 15)) & 0x1ffffffc) | DECISION);
  }

  private wish({ index }: ModelTable, tests: readonly Pick<Test, 'column' | 'value'>[]): void {
    const [first, ...also] = tests.flatMap(({ column: { value: field, null_at }, value }) => {
      const key = cellBytes(field, value);
      const present = null_at === undefined ? [] : [{ offset: null_at, key: Buffer.from('N') }];
      return key ? [{ offset: field.offset, key }, ...present] : [];
    });
    if (first && this.misses.length < MAX_MISSES) this.misses.push({ file: index, ...first, also });
  }

  /** How each of the case's rows stands to the values that it is tested with, and a row on every boundary if none is there. */
  private noteTests(statement: SqlStatement, table: ModelTable, tests: readonly Test[], found: boolean): void {
    const rows = (this.input.files[table.index] ?? []).slice(0, MAX_ROWS).map(({ bytes }) =>
      tests.map(({ column, relation, value }) => {
        const cell = readCell(bytes, column);
        const sign = cell === null ? 2 : compareCells(column, cell, value, table.collation);
        return relation === 'equal' && sign === -1 ? 1 : sign;
      }),
    );
    for (const signs of rows) {
      if (tests.length <= MAX_COMBINED) this.add(statement, `${table.index} ${signs} ${found}`);
      const othersHold = (at: number): boolean =>
        tests.every(({ relation }, other) => other === at || relation !== 'equal' || signs[other] === 0);
      for (const [at, sign] of signs.entries())
        this.add(statement, `${table.index} ${at}: ${sign} ${othersHold(at)} ${found}`);
    }
    for (const [at, test] of tests.entries()) {
      if (test.relation === 'equal' ? at > 0 || found : rows.some((signs) => signs[at] === 0)) continue;
      this.wish(table, [...tests.filter(({ relation }) => relation === 'equal'), test]);
    }
  }

  /** A row that is stored could meet its twin, and one that was refused lacks its parent. */
  private noteStores(table: ModelTable, stores: readonly Test[], code: number): void {
    const valuesOf = (numbers: readonly number[]): Test[] =>
      numbers.flatMap((at) => stores.find(({ number }) => number === at) ?? []);
    for (const key of code === 0 ? table.shape.unique : [])
      if (valuesOf(key).length === key.length) this.wish(table, valuesOf(key));
    for (const { columns, table: dd, parent_columns } of code === -530 ? table.shape.references : []) {
      const parent = this.tables.find(({ file }) => file.dd === dd);
      const wanted = valuesOf(columns).flatMap(({ number, value }) => {
        const column = parent?.shape.columns[parent_columns[columns.indexOf(number)] ?? -1];
        return column ? [{ column, value }] : [];
      });
      if (parent) this.wish(parent, wanted);
    }
  }

  noteValues(statement: SqlStatement, values: readonly (string | null)[], code: number, count: number): void {
    const runs = this.runs.get(statement) ?? 0;
    this.runs.set(statement, runs + 1);
    this.add(statement, `${Math.min(count, 3)} rows, ${values.map((value) => (value === null ? 'null' : ''))}`);
    for (const table of runs < MAX_RUNS ? this.tables : []) {
      const all = statement.meetings.flatMap(({ table: dd, column: number, relation, with: other }): Test[] => {
        const column = dd === table.file.dd ? table.shape.columns[number] : undefined;
        const value = 'input' in other ? values[other.input] : 'constant' in other ? other.constant : undefined;
        return column && typeof value === 'string' ? [{ column, number, relation, value }] : [];
      });
      const isEqual = ({ relation }: Test): number => Number(relation === 'equal');
      const tests = all.filter(({ relation }) => relation !== 'stored').sort((a, b) => isEqual(b) - isEqual(a));
      if (tests.length > 0) this.noteTests(statement, table, tests, count > 0);
      this.noteStores(
        table,
        all.filter(({ relation }) => relation === 'stored'),
        code,
      );
    }
  }

  noteRow(statement: SqlStatement, row: readonly (string | null)[]): void {
    for (const [at, value] of row.entries())
      this.add(statement, `column ${at} ${value === null ? 'null' : value.startsWith('-') ? 'negative' : ''}`);
  }

  /** Each step towards a full rowset counts, so that the search makes tables that fill one. */
  noteRowset(statement: SqlStatement, rows: number, size: number): void {
    const fetches = Math.min(2, this.runs.get(statement) ?? 0);
    this.runs.set(statement, fetches + 1);
    this.add(statement, `rowset ${fetches} ${rows === size ? 'full' : Math.ceil(Math.log2(rows + 1))}`);
  }

  noteEnding(statement: SqlStatement, code: number): void {
    this.add(statement, `code ${code}`);
  }
}
