import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildModel } from '../../../cobol/model/build-model.js';
import { Application } from '../../../cobol/program/application.js';
import { parsePrograms } from '../../../cobol/program/parse-programs.js';
import { CopyLibrary } from '../../../cobol/source/copy-library.js';
import { readSource } from '../../../cobol/source/read-source.js';
import { asWritten } from '../../../compare/compare-file.js';
import { TrialComparer } from '../../../compare/trial-comparer.js';
import type { Case, Row } from '../../../contracts/case.js';
import type { TargetConfig } from '../../../contracts/config.js';
import type { PortRun } from '../../../contracts/observation.js';
import type { ProgramModel } from '../../../contracts/program-model.js';
import { english } from '../../../contracts/reason.js';
import { legacyStyle } from '../../../records/conventions.js';
import { plainBytes } from '../../../records/mappings/plain-value.js';
import { PortDatabase } from '../../../runners/database/port-database.js';
import { bindTableFiles } from '../../../runners/database/port-schema/table-files.js';
import { sqlModel } from '../../../runners/database/table-store.js';
import { CaseSpace } from '../../../search/case-space.js';
import { Random } from '../../../search/random.js';
import { DEFAULTS } from '../../support/model-of.js';
import { cobol } from '../../support/portfolio.js';
import { bytes, legacyRun, portRun } from '../../support/runs.js';

const PROGRAM = cobol('MAIN', {
  select: `SELECT MASTER ASSIGN TO MASTER ORGANIZATION INDEXED RECORD KEY M-CODE.
    SELECT LEDGER ASSIGN TO LEDGER. SELECT NOTES ASSIGN TO NOTES. SELECT RATES ASSIGN TO RATES.
    SELECT SLOTS ASSIGN TO SLOTS ORGANIZATION RELATIVE. SELECT DIARY ASSIGN TO DIARY. SELECT MARKS ASSIGN TO MARKS.
    SELECT BINS ASSIGN TO BINS ORGANIZATION RELATIVE. SELECT GRADES ASSIGN TO GRADES.`,
  files: `FD MASTER. 01 M-REC. 05 M-CODE PIC X(4). 05 M-BALANCE PIC S9(16)V99 COMP-3. 05 M-COUNT PIC S9(4) COMP.
    05 M-OPENED PIC 9(8). 05 M-SEEN PIC X(19). 05 M-ACTIVE PIC X. 05 M-KIND PIC X. 05 M-SHARE PIC 9V99.
    05 M-HOURS PIC 99 OCCURS 2. 05 M-TAGS PIC X(3) OCCURS 2.
    05 M-PHONE OCCURS 3. 10 M-DIGITS PIC X(5). 10 M-CALLS PIC 99.
    FD LEDGER. 01 L-REC. 05 L-PARTY PIC X(3). 05 L-LINES PIC 9.
    05 L-LINE OCCURS 0 TO 4 DEPENDING ON L-LINES. 10 L-AMOUNT PIC S9(3)V9.
    FD NOTES. 01 N-REC. 05 N-TEXT PIC X(6). 05 N-SIZE PIC 99.
    FD RATES. 01 R-REC. 05 R-BAND PIC X(2). 05 R-RATE PIC 9V99.
    FD SLOTS. 01 S-REC. 05 S-STOCK PIC S9(4) COMP.
    FD DIARY. 01 D-REC. 05 D-CODE PIC 9. FD MARKS. 01 K-REC. 05 K-GRADE PIC X.
    FD BINS. 01 B-REC. 05 B-CODE PIC 9. 05 B-PART OCCURS 2. 10 B-SIZE PIC 9. FD GRADES. 01 G-REC. 05 G-GRADE PIC X.`,
  procedure: `OPEN I-O MASTER LEDGER NOTES SLOTS INPUT RATES
    READ MASTER REWRITE M-REC READ LEDGER REWRITE L-REC READ NOTES REWRITE N-REC READ SLOTS REWRITE S-REC READ RATES
    OPEN OUTPUT DIARY MARKS BINS GRADES WRITE D-REC WRITE K-REC WRITE B-REC WRITE G-REC GOBACK.`,
});
const FIELDS = {
  'M-OPENED': { format: 'yyyymmdd' },
  'M-SEEN': { format: 'yyyy-mm-dd hh:mm:ss' },
  'M-ACTIVE': { values: ['Y', 'N'] },
  'M-KIND': { values: ['S', 'C'] },
};
const SCHEMA = `DROP TABLE gone;
  CREATE TYPE kind AS ENUM ('SAVINGS', 'CURRENT');
  CREATE TABLE branch (id int PRIMARY KEY, name text); INSERT INTO branch VALUES (7, 'Main');
  CREATE TABLE run_log (said text);
  CREATE TABLE shop.master (id bigserial PRIMARY KEY, code varchar(4) NOT NULL UNIQUE, balance numeric(18, 2), count smallint,
    opened date, seen timestamptz, active boolean, kind kind, share double precision, hours_1 int, hours_2 int, tags text[],
    version int, created_by varchar(5) NOT NULL, updated_at timestamp NOT NULL, branch_id int NOT NULL REFERENCES branch);
  CREATE TABLE shop.phone (master_id bigint REFERENCES shop.master, position int, digits char(5), calls int, PRIMARY KEY (master_id, position));
  CREATE TABLE ledger (seq int PRIMARY KEY, party varchar(3));
  CREATE TABLE posting (id serial, seq int, amount numeric);
  CREATE TABLE note (text varchar(6), size int CHECK (size <> 13));
  CREATE TABLE rate (band varchar(2) PRIMARY KEY, rate numeric(2, 1));
  CREATE TABLE slot (rrn int PRIMARY KEY, stock int);
  CREATE TABLE diary (id serial PRIMARY KEY, code numeric(1));
  CREATE TABLE mark (grade char CHECK (grade = 'A') REFERENCES rate DEFERRABLE INITIALLY DEFERRED);
  CREATE TABLE bin (rrn int PRIMARY KEY CHECK (rrn < 100), code int);
  CREATE TABLE part (rrn int, position int, size int, PRIMARY KEY (rrn, position));
  CREATE DOMAIN pass AS char CHECK (VALUE = 'A'); CREATE TABLE grade (grade pass);
  CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.size := 0; RETURN NEW; END $$;
  CREATE TRIGGER spoil BEFORE INSERT ON note FOR EACH ROW EXECUTE FUNCTION spoil();`;
const TARGET: TargetConfig = {
  zone: 'Asia/Tokyo',
  files: {
    MASTER: { table: 'MASTER', values: { 'M-KIND': { SAVINGS: 'S', CURRENT: 'C' } }, columns: { branch_id: '99' } },
    LEDGER: { table: 'ledger', names: { 'L-LINE': 'posting' } },
    NOTES: { table: 'note' },
    RATES: { table: 'rate' },
    SLOTS: { table: 'slot' },
    DIARY: { table: 'diary' },
    MARKS: { table: 'mark' },
    BINS: { table: 'bin', names: { 'B-PART': 'part' } },
    GRADES: { table: 'grade' },
  },
};
const STYLE = legacyStyle(['ascii'], 'ebcdic');

let folder: string;
let model: ProgramModel;
let database: PortDatabase;
/** One connection for all cases, as a service's pool has. */
let port: pg.Client;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'lockstep-tables-'));
  writeFileSync(join(folder, 'MAIN'), PROGRAM);
  writeFileSync(join(folder, 'schema.sql'), SCHEMA);
  const programs = parsePrograms(readSource(join(folder, 'MAIN'), new CopyLibrary([], folder)), {});
  const application = new Application(programs[0] as (typeof programs)[number], programs);
  ({ model } = buildModel(application, programs, { fields: FIELDS, charset: ['ascii'] }));
  database = await PortDatabase.open(sqlModel(model), { clock: DEFAULTS.clock, target: TARGET });
  const spec = { root: folder, port_schema: { scripts: [join(folder, 'schema.sql')] } };
  await database.keepFiles({
    spec,
    target: TARGET,
    files: model.files,
    style: STYLE,
    startPort: async () => undefined,
  });
  port = new pg.Client({ connectionString: database.gateway.url.replace('jdbc:', '') });
  await port.connect();
});

afterAll(async () => {
  await port?.end();
  await database?.close();
  rmSync(folder, { recursive: true, force: true });
});

/** What differs if the COBOL leaves its files as they are, and the port runs this SQL. Or the question that the case raises. */
async function differences(input: Case, sql = ''): Promise<string[] | string> {
  const run: PortRun = { ending: 'exit', status: 0, uncaught: false, stdout: Buffer.alloc(0), stderr: '', files: [] };
  const target = await database.around(input, async () => {
    await port.query(sql);
    return { ...run, files: model.files.map(() => null) };
  });
  const question = database.kept?.tables.takeQuestion();
  if (!target) return question ? english(question) : '';
  const legacy = { ...legacyRun([]), files: model.files.map((file, index) => asWritten(file, input.files[index])) };
  const found = new TrialComparer(model, DEFAULTS, TARGET).compare({ input, legacy, other_fills: [], target });
  return found.differences.map(({ output, kind, field, port_field }) =>
    [output, kind, field, port_field].filter(Boolean).join(' '),
  );
}

/** A case with these values, in the order of each file's fields. Those that are left out are blank or zero. */
function caseWith(values: Record<string, string[][]>): Case {
  const files = model.files.map(({ dd, layouts: [layout] }) =>
    (values[dd] ?? []).map((texts): Row => {
      const parts = (layout?.fields ?? []).map((field, at) => {
        const own = plainBytes(texts[at] ?? (field.type.kind === 'text' ? '' : '0'), field, STYLE);
        if (!Buffer.isBuffer(own)) throw new Error(`${field.name} cannot hold ${texts[at]}`);
        return own;
      });
      return { bytes: texts.length > 0 ? Buffer.concat(parts) : Buffer.alloc(0), layout: 0 };
    }),
  );
  return { files };
}

test('random records come back from their tables as they went in', async () => {
  const random = new Random(1, 'tables');
  const space = new CaseSpace(model, { ...DEFAULTS, charset: ['ascii'] }, random);
  let records = 0;
  for (let count = 0; count < 60; count += 1) {
    const rowsOf = (index: number): Row[] =>
      Array.from({ length: random.below(6) }, () =>
        space.makeRow(index, space.pickLayout(index), (domain) => space.values.varied(domain)),
      );
    const input = space.settle(
      model.files.map(({ dd, input }, index) => (dd === 'RATES' || !input ? [] : rowsOf(index))),
    );
    const found = await differences(input);
    if (typeof found === 'string') expect(found).toContain('note_size_check');
    else records += input.files.flat().length;
    if (typeof found !== 'string') expect(found).toEqual([]);
  }
  expect(records).toBeGreaterThan(400);
});

describe('what a port does to its tables', () => {
  const input = (): Case =>
    caseWith({
      MASTER: [
        [
          'A1',
          '1.50',
          '2',
          '20240229',
          '2024-02-29 23:59:58',
          'Y',
          'S',
          '0.10',
          '1',
          '2',
          'a"',
          'b',
          'P1',
          '1',
          '',
          '0',
          'P3',
        ],
      ],
      NOTES: [
        ['z', '1'],
        ['a', '2'],
      ],
      RATES: [
        ['A', '1.5'],
        ['B', '2'],
      ],
      SLOTS: [[], ['5'], []],
    });

  test.each([
    ["UPDATE master SET version = version + 1, updated_at = now(), created_by = 'port'", []],
    ['UPDATE note SET size = size WHERE size = 1', []],
    ['DELETE FROM phone WHERE position = 2', []],
    ['BEGIN; UPDATE master SET count = 0; ROLLBACK', []],
    ['UPDATE master SET share = 0.101', ['MASTER unfit-value M-SHARE MASTER.share']],
    ['UPDATE master SET count = NULL', ['MASTER unfit-value M-COUNT MASTER.count']],
    ["UPDATE master SET seen = seen + interval '1 ms'", ['MASTER unfit-value M-SEEN MASTER.seen']],
    ['UPDATE master SET active = false', ['MASTER text M-ACTIVE MASTER.active']],
    ['UPDATE phone SET calls = 9 WHERE position = 3', ['MASTER value M-CALLS(3) MASTER.phone[2].calls']],
    ['INSERT INTO posting (seq, amount) VALUES (4, 1)', ['LEDGER extra-record']],
    ['UPDATE note SET size = 7 WHERE size = 1', ['NOTES value N-SIZE note.size']],
    ["DELETE FROM rate WHERE band = 'B'", ['RATES missing-record']],
    ['UPDATE slot SET rrn = 3', ['SLOTS extra-record']],
  ])('%s', async (sql, expected) => {
    expect(await differences(input(), sql)).toEqual(expected);
  });

  test('rows lie backwards, and the next case finds all other tables and counters as they were', async () => {
    await differences(
      input(),
      "INSERT INTO run_log VALUES ('ran'); UPDATE branch SET name = 'x'; SELECT nextval('master_id_seq')",
    );
    await database.around(input(), async () => {
      const { rows } = await port.query(`SELECT (SELECT count(*) FROM run_log) AS runs, (SELECT name FROM branch),
        nextval('master_id_seq') AS id, ARRAY(SELECT band::text FROM rate) AS bands,
        (SELECT seen = '2024-02-29 14:59:58Z' FROM master) AS is_local`);
      expect(rows).toEqual([{ runs: '0', name: 'Main', id: '2', bands: ['B', 'A'], is_local: true }]);
      return undefined;
    });
  });
});

describe('the table of an output in which an earlier run has left a row', () => {
  const ADD = 'INSERT INTO diary (code) VALUES (7)';

  test.each([
    { kept: false, sql: `DELETE FROM diary; ${ADD}`, found: [] },
    { kept: false, sql: `TRUNCATE diary; ${ADD}; ${ADD}`, found: ['port-defect extra-record'] },
    { kept: false, sql: ADD, found: ['open-question stale-output'] },
    { kept: false, sql: ADD, overwrites: true, found: ['port-defect stale-output'] },
    { kept: true, sql: '', found: [] },
    { kept: true, sql: ADD, found: ['port-defect extra-record'] },
    { kept: true, sql: 'DELETE FROM diary', found: ['port-defect lost-content'] },
  ])('%j', async ({ kept, sql, overwrites, found }) => {
    const input = { ...caseWith({}), stale: ['DIARY'] };
    const target = await database.around(input, async () => {
      await port.query(sql);
      return { ...portRun(null), files: model.files.map(() => null) };
    });
    const files = model.files.map(({ dd }) => ({
      records: dd === 'DIARY' && !kept ? [bytes('7')] : [],
      advancing: [],
      kept,
    }));
    const trial = { input, legacy: { ...legacyRun([]), files }, other_fills: [], target: target ?? expect.fail() };
    const result = new TrialComparer(model, DEFAULTS, { ...TARGET, overwrites }).compare(trial);
    expect(result.differences.map((one) => `${one.class} ${one.kind}`)).toEqual(found);
  });

  test.each([
    ['MARKS', '', ['MARKS stale-output']],
    ['MARKS', 'DELETE FROM mark', []],
    ['BINS', '', ['BINS stale-output']],
    ['BINS', 'DELETE FROM bin', ['BINS stale-output']],
    ['BINS', 'DELETE FROM part; DELETE FROM bin', []],
  ])('%s has it in spite of its constraints and slots, and the port runs "%s"', async (dd, sql, found) => {
    expect(await differences({ ...caseWith({}), stale: [dd] }, sql)).toEqual(found);
  });

  test('the constraints still hold for what the port writes', async () => {
    const input = { ...caseWith({}), stale: ['MARKS'] };
    await expect(differences(input, "INSERT INTO mark VALUES ('B')")).rejects.toThrow('mark_grade_check');
    await expect(differences(input, "INSERT INTO mark VALUES ('A')")).rejects.toThrow('mark_grade_fkey');
  });

  test('one whose type refuses that row raises a question', async () => {
    await database.around({ ...caseWith({}), stale: ['GRADES'] }, async () => undefined);
    const question = database.kept?.tables.takeQuestion() ?? expect.fail();
    expect(english(question)).toMatch(/empties its table grade.*pass_check.*target\.overwrites: false$/);
  });
});

test.each([
  [{ RATES: [['A', '1.25']] }, /R-RATE, its rate\.rate: 1\.25 does not fit numeric\(2,1\).*RATES\.skip_unfit: true$/],
  [{ RATES: [['B'], ['A']] }, /not in the order of band.*inputs: \{RATES: \{sorted_by: \[R-BAND\], unique: true\}\}$/],
  [{ RATES: [['A'], ['A']] }, /duplicate key.*sorted_by: \[R-BAND\]/],
  [{ NOTES: [['a', '13']] }, /table note cannot hold.*note_size_check/],
  [{ NOTES: [['a\0']] }, /LOW-VALUES.*legacy\.charset/],
])('a case that the tables cannot hold is a question: %j', async (values, question) => {
  expect(await differences(caseWith(values))).toMatch(question);
});

test.each([
  [{ NOTES: { table: 'notes' } }, 'table-unknown'],
  [{ NOTES: { table: 'rate' } }, 'table-fields-unpaired'],
  [{ NOTES: { table: 'note', order: 'line' } }, 'table-column-unknown'],
  [{ NOTES: { table: 'note' }, LEDGER: { table: 'note' } }, 'table-holds-two-files'],
  [{ NOTES: { table: 'run_log', names: { 'N-TEXT': 'said' } } }, 'table-lacks-fields'],
  [{ MASTER: { table: 'master' } }, 'table-column-needs-value'],
  [{ SLOTS: { table: 'slot', order: 'none', columns: { rrn: '1' } } }, 'table-lacks-slot'],
])('a mapping that cannot work is refused: %j', (files, code) => {
  const setting = { files: model.files, target: { files }, rules: [], style: STYLE };
  expect(() => bindTableFiles(setting, database.kept?.schema.tables ?? [])).toThrow(expect.objectContaining({ code }));
});
