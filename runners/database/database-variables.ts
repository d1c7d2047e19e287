// How a port is told of its database. Spring Boot lets these win over the port's own application.properties.
import type { TargetConfig } from '../../contracts/config.js';

/** Where a port finds its database, on 127.0.0.1. */
export interface DatabaseAddress {
  readonly url: string;
  readonly port: string;
  readonly name: string;
  readonly password: string;
}

const USER = 'lockstep';
const DRIVER = 'org.postgresql.Driver';
const DIALECT = 'org.hibernate.dialect.PostgreSQLDialect';

/** The tables are there and hold the case's rows, so the port must neither make them again nor add its sample data. */
const LEAVE_SCHEMA = {
  SPRING_FLYWAY_ENABLED: 'false',
  SPRING_LIQUIBASE_ENABLED: 'false',
  SPRING_SQL_INIT_MODE: 'never',
  SPRING_JPA_HIBERNATE_DDL_AUTO: 'none',
};

/** For the one start at which a port makes its own tables. A variable that is not listed here is then not set. */
const MAKE_SCHEMA = {
  SPRING_FLYWAY_BASELINE_ON_MIGRATE: 'true',
  SPRING_FLYWAY_BASELINE_VERSION: '0',
  SPRING_SQL_INIT_MODE: 'always',
  SPRING_JPA_HIBERNATE_DDL_AUTO: 'update',
};

export function databaseVariables(
  { url, port, name, password }: DatabaseAddress,
  { command }: Pick<TargetConfig, 'command'>,
): Record<string, string> {
  const startsJvm = !command || command.some((word) => /(^|\/)java$|\.jar$/.test(word));
  return {
    JDBC_URL: url,
    JDBC_DATABASE_URL: url,
    DATABASE_URL: startsJvm ? url : `postgresql://${USER}:${password}@127.0.0.1:${port}/${name}`,
    DB_URL: url,
    DB_HOST: '127.0.0.1',
    DB_PORT: port,
    DB_NAME: name,
    DB_USER: USER,
    DB_USERNAME: USER,
    DB_PASSWORD: password,
    PGHOST: '127.0.0.1',
    PGPORT: port,
    PGDATABASE: name,
    PGUSER: USER,
    PGPASSWORD: password,
    SPRING_DATASOURCE_URL: url,
    SPRING_DATASOURCE_USERNAME: USER,
    SPRING_DATASOURCE_PASSWORD: password,
    SPRING_DATASOURCE_DRIVER_CLASS_NAME: DRIVER,
    SPRING_JPA_DATABASE_PLATFORM: DIALECT,
    SPRING_JPA_PROPERTIES_HIBERNATE_DIALECT: DIALECT,
    SPRING_BATCH_JDBC_INITIALIZE_SCHEMA: 'always',
    ...LEAVE_SCHEMA,
  };
}

/** A property would win over a variable or an option of the user's for the same setting, and is then left out. */
export function databaseProperties(
  { url, password }: DatabaseAddress,
  { env = {}, jvm_args = [] }: Pick<TargetConfig, 'env' | 'jvm_args'>,
): Record<string, string> {
  const isSet = (name: string): boolean =>
    name.toUpperCase().replaceAll('.', '_') in env || jvm_args.some((option) => option.startsWith(`-D${name}=`));
  const usual = {
    'jdbc.url': url,
    'db.url': url,
    'spring.datasource.url': url,
    'spring.datasource.username': USER,
    'spring.datasource.password': password,
  };
  return Object.fromEntries(Object.entries(usual).filter(([name]) => !isSet(name)));
}

/** The variables of a case, for the start at which the port makes its tables. The user's own still win. */
export function atFirstStart(
  variables: Readonly<Record<string, string>>,
  { env }: Pick<TargetConfig, 'env'>,
): Record<string, string> {
  const isKept = (name: string): boolean => !(name in LEAVE_SCHEMA) || env?.[name] !== undefined;
  return { ...MAKE_SCHEMA, ...Object.fromEntries(Object.entries(variables).filter(([name]) => isKept(name))) };
}
