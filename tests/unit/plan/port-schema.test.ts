import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { readConfig } from '../../../plan/config/read-config.js';
import { PortSchemaPlanner } from '../../../plan/port-schema/plan-port-schema.js';
import { inScriptOrder } from '../../../plan/port-schema/script-order.js';
import { RunInputs } from '../../../plan/run-inputs.js';
import { type Files, folderWith } from '../../support/sample-files.js';

test.each([
  [
    'R__view.sql V10__c.sql V1_1__b.sql V1__a.sql U1__a.sql V2__x.sql notes.sql afterMigrate.sql h2/V3__h.sql',
    'V1__a.sql V1_1__b.sql V2__x.sql V10__c.sql R__view.sql afterMigrate.sql',
  ],
  ['V1__a.sql V2__b.sql B2__all.sql V3__c.sql', 'B2__all.sql V3__c.sql'],
  ['data.sql schema.sql schema-h2.sql', 'schema.sql data.sql'],
  ['10-b.sql 2-a.sql', '2-a.sql 10-b.sql'],
])('the scripts %s run as %s', (given, ordered) => {
  expect(inScriptOrder(given.split(' ')).join(' ')).toBe(ordered);
});

const MAKES = 'CREATE TABLE IF NOT EXISTS shop."Stock" (a int);';
const RESOURCES = 'src/main/resources';
const changelog = (body: string): string => `<databaseChangeLog>${body}</databaseChangeLog>`;

/** The scripts for the table `stock`, or the code of what blocks its program. */
function scriptsIn(files: Files, schema: string[] = []): string[] | string | undefined {
  const database = { schema, url: 'postgresql://localhost/none' };
  const root = folderWith({ ...files, 'lockstep.yaml': JSON.stringify({ database }) });
  const out = join(root, '.lockstep');
  const planner = new PortSchemaPlanner(readConfig(root, undefined), { root, out }, new RunInputs({ base: root, out }));
  const { settings, obstacle } = planner.plan({ files: { STOCK: { table: 'stock' } } });
  return (
    obstacle?.code ?? settings?.port_schema?.scripts.map((path) => relative(root, path).replace(`${RESOURCES}/`, ''))
  );
}

test('named scripts come first, then migrations, then any DDL that makes the table', () => {
  const loose = { 'sql/stock.sql': MAKES, 'sql/report.sql': 'SELECT 1', 'ddl/other.ddl': 'CREATE TABLE OTHER (A INT)' };
  const files = {
    ...loose,
    [`${RESOURCES}/db/migration/V1__a.sql`]: MAKES,
    [`${RESOURCES}/db/migration/more/V2__b.sql`]: '',
  };
  const migrations = ['db/migration/V1__a.sql', 'db/migration/more/V2__b.sql'];
  expect(scriptsIn(files, ['sql/stock.sql'])).toEqual(['sql/stock.sql']);
  expect(scriptsIn(files, ['ddl'])).toEqual(migrations);
  expect(scriptsIn(loose)).toEqual(['sql/stock.sql']);
  expect(scriptsIn({ 'a/stock.sql': MAKES, 'b/stock.sql': MAKES })).toBe('table-made-twice');
});

test('a changelog gives the order of its SQL files', () => {
  const folder = `${RESOURCES}/db/changelog`;
  const files = {
    [`${folder}/master.yaml`]: `databaseChangeLog:
      - include: {file: db/changelog/z.sql}
      - include: {file: more.xml, relativeToChangelogFile: true}`,
    [`${folder}/more.xml`]: changelog(`<changeSet dbms="h2"><sqlFile path="h.sql"/></changeSet>
      <changeSet><sqlFile path="classpath:db/changelog/a.sql"/><rollback><dropTable/></rollback></changeSet>`),
    [`${folder}/z.sql`]: MAKES,
    [`${folder}/a.sql`]: '',
  };
  expect(scriptsIn(files)).toEqual(['db/changelog/z.sql', 'db/changelog/a.sql']);
  expect(scriptsIn({ ...files, [`${folder}/more.xml`]: changelog('<include file="gone.sql"/>') })).toBe(
    'changelog-names-no-file',
  );
});

test('migrations that are not all SQL are left to the port', () => {
  const mixed = changelog('<include file="a.sql"/><changeSet><addColumn/></changeSet>');
  expect(scriptsIn({ 'changelog/master.xml': mixed, 'changelog/a.sql': MAKES })).toEqual([]);
  expect(scriptsIn({ 'db/migration/V1__a.sql': MAKES, 'java/V2__Fill.java': '' })).toEqual([]);
});
