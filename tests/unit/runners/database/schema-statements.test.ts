import { describe, expect, test } from 'vitest';
import {
  atFirstStart,
  databaseProperties,
  databaseVariables,
} from '../../../../runners/database/database-variables.js';
import { schemaStatements } from '../../../../runners/database/port-schema/schema-statements.js';
import { splitScript } from '../../../../runners/database/port-schema/split-script.js';

const textsOf = (script: string): string[] => splitScript(script).map(({ text }) => text.replace(/\s+/g, ' '));

describe('splitting a script', () => {
  test.each([
    ["a ';'; b \";\"; c E'\\';'", ["a ';'", 'b ";"', "c E'\\';'"]],
    ['a $$ x; y $$; b $f$ $$; $f$;', ['a $$ x; y $$', 'b $f$ $$; $f$']],
    ["a -- it's; so\n b; /* c; */ d", ['a b', 'd']],
    ['\\connect shop\na\n/\nb\nGO\n', ['a', 'b']],
    [
      '--liquibase formatted sql\n--changeset me:1\na\n--rollback x;\n--changeset me:2 dbms:h2\nb;\n--changeset me:3 dbms:!h2\nc',
      ['a', 'c'],
    ],
  ])('%j', (script, statements) => {
    expect(textsOf(script)).toEqual(statements);
  });

  test('each statement has its line', () => {
    expect(splitScript("a '\n';\n/*\n*/\n\nb; c").map(({ line }) => line)).toEqual([1, 6, 6]);
  });
});

describe('the statements of a schema', () => {
  const statementsOf = (text: string, made: string[] = []): string[] =>
    schemaStatements([{ name: 's.sql', text }], { wanted: ['t'], made }).map((one) => one.text.replace(/\s+/g, ' '));

  test('owners and grants are left out, and the clock is stopped', () => {
    const script = `CREATE DATABASE shop; SET client_encoding = 'UTF8'; CREATE SCHEMA s AUTHORIZATION app;
      CREATE TABLE t (at timestamp DEFAULT now()); ALTER TABLE t OWNER TO app; GRANT ALL ON t TO app`;
    expect(statementsOf(script)).toEqual(['CREATE SCHEMA s', 'CREATE TABLE t (at timestamp DEFAULT lockstep."now"())']);
  });

  test("Db2's DDL is translated", () => {
    expect(statementsOf('CREATE TABLE T (A CHAR(2) NOT NULL WITH DEFAULT) IN DB.TS CCSID EBCDIC;')).toEqual([
      `CREATE TABLE "t" ( "a" char(2) NOT NULL DEFAULT '' )`,
    ]);
  });

  test("the COBOL's own tables are not made twice", () => {
    const script =
      'CREATE TABLE app.rate (a int); CREATE INDEX i ON RATE (a); INSERT INTO rate VALUES (1); CREATE TABLE t (b int)';
    expect(statementsOf(script, ['CREATE TABLE "rate" (a int)'])).toEqual(['CREATE TABLE t (b int)']);
  });
});

describe('what a port is told of its database', () => {
  const address = { url: 'jdbc:x', port: '1', name: 'n', password: 'p' };

  test('DATABASE_URL has the form that the language takes', () => {
    expect(databaseVariables(address, {}).DATABASE_URL).toBe('jdbc:x');
    expect(databaseVariables(address, { command: ['python3', 'a.py'] }).DATABASE_URL).toBe(
      'postgresql://lockstep:p@127.0.0.1:1/n',
    );
  });

  test("no property hides a variable of the user's", () => {
    const properties = databaseProperties(address, { env: { SPRING_DATASOURCE_URL: '{jdbc_url}&a=b' } });
    expect(properties).toMatchObject({ 'jdbc.url': 'jdbc:x' });
    expect(properties).not.toHaveProperty(['spring.datasource.url']);
  });

  test('only at its first start may it make the schema', () => {
    const usual = databaseVariables(address, {});
    expect(usual).toMatchObject({ SPRING_FLYWAY_ENABLED: 'false', SPRING_JPA_HIBERNATE_DDL_AUTO: 'none' });
    expect(atFirstStart(usual, {})).not.toHaveProperty('SPRING_FLYWAY_ENABLED');
    expect(atFirstStart(usual, {}).SPRING_JPA_HIBERNATE_DDL_AUTO).toBe('update');
    expect(atFirstStart(usual, { env: { SPRING_FLYWAY_ENABLED: 'false' } }).SPRING_FLYWAY_ENABLED).toBe('false');
  });
});
