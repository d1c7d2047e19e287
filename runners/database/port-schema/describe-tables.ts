// Asks PostgreSQL what a port's schema has come to, so that no dialect of DDL has to be read.
import type { Client } from 'pg';
import type { PortColumn, PortTable } from '../../../contracts/port-tables.js';

const IS_THE_PORTS = "n.nspname !~ '^pg_' AND n.nspname NOT IN ('information_schema', 'lockstep', 'db2', 'sysibm')";
const WHOLE_NAME = "format('%I.%I', n.nspname, c.relname)";

const namesIn = (table: string, numbers: string): string => `(
  SELECT array_agg(attname ORDER BY at) FROM unnest(${numbers}) WITH ORDINALITY AS listed(number, at)
  JOIN pg_attribute ON attrelid = ${table} AND attnum = number)`;
const nameOf = (oid: string): string =>
  `(SELECT ${WHOLE_NAME} FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = ${oid})`;

/** `plain` is the type behind a domain, and `element` that of its elements if it is an array. */
const COLUMNS = `
  SELECT json_agg(json_build_object(
    'name', a.attname, 'declared', format_type(a.atttypid, a.atttypmod), 'sql_type', format_type(plain.oid, -1),
    'type', element.typname, 'modifier', greatest(a.atttypmod, own.typtypmod), 'is_array', element.oid <> plain.oid,
    'labels', (SELECT json_agg(enumlabel ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = element.oid),
    'nullable', NOT (a.attnotnull OR own.typnotnull), 'has_default', a.atthasdef OR a.attidentity <> '',
    'is_computed', a.attgenerated <> '',
    'sequence', coalesce(pg_get_serial_sequence(c.oid::regclass::text, a.attname), (
      SELECT ${nameOf('refobjid')} FROM pg_attrdef d
      JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid JOIN pg_sequence ON seqrelid = refobjid
      WHERE d.adrelid = a.attrelid AND d.adnum = a.attnum LIMIT 1))
  ) ORDER BY a.attnum)
  FROM pg_attribute a JOIN pg_type own ON own.oid = a.atttypid
  JOIN pg_type plain ON plain.oid = CASE own.typtype WHEN 'd' THEN own.typbasetype ELSE own.oid END
  JOIN pg_type element ON element.oid = CASE plain.typcategory WHEN 'A' THEN plain.typelem ELSE plain.oid END
  WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped`;

const TABLES = `
  SELECT n.nspname AS schema, c.relname AS name, ${WHOLE_NAME} AS sql, coalesce((${COLUMNS}), '[]') AS columns,
    coalesce((SELECT to_json(${namesIn('conrelid', 'conkey')}) FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p'), '[]') AS key,
    coalesce((
      SELECT json_agg(json_build_object('name', conname, 'columns', ${namesIn('conrelid', 'conkey')},
        'table', ${nameOf('confrelid')}, 'parent_columns', ${namesIn('confrelid', 'confkey')}) ORDER BY conname)
      FROM pg_constraint WHERE conrelid = c.oid AND contype = 'f' AND conparentid = 0), '[]') AS references,
    EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal) AS has_triggers
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND ${IS_THE_PORTS} ORDER BY c.oid`;

const SEQUENCES = `
  SELECT ${WHOLE_NAME} AS sql, seqincrement::text AS step, seqmax::text AS most, seqstart::text AS start,
    coalesce(pg_sequence_last_value(c.oid) + seqincrement, seqstart)::text AS next,
    EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype IN ('a', 'i')) AS "isOwned"
  FROM pg_sequence JOIN pg_class c ON c.oid = seqrelid JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE ${IS_THE_PORTS} ORDER BY c.oid`;

export interface PortSequence {
  readonly sql: string;
  readonly step: string;
  readonly start: string;
  readonly most: string;
  readonly next: string;
  /** It belongs to a column. */
  readonly isOwned: boolean;
}

type Described = Omit<PortColumn, 'kind' | 'size' | 'scale' | 'labels' | 'sequence'> & {
  readonly type: string;
  readonly modifier: number;
  readonly labels: string[] | null;
  readonly sequence: string | null;
};

/** PostgreSQL adds this to the length or the precision in a type's modifier. */
const HEADER = 4;
const MICROSECONDS = 6;

function capacityOf(type: string, modifier: number): Pick<PortColumn, 'kind' | 'size' | 'scale'> {
  const given = modifier - HEADER;
  if (/^int[248]$/.test(type)) return { kind: 'integer', size: Number(type.at(-1)), scale: 0 };
  if (/^float[48]$/.test(type)) return { kind: 'float', size: Number(type.at(-1)) };
  // The scale is a signed number in the lowest eleven bits.
  if (type === 'numeric' && given >= 0) return { kind: 'decimal', size: given >> 16, scale: (given << 21) >> 21 };
  if (type === 'numeric') return { kind: 'decimal' };
  if (/^(bpchar|varchar|text|citext)$/.test(type)) return { kind: 'text', size: given >= 0 ? given : undefined };
  const scale = modifier < 0 ? MICROSECONDS : modifier;
  if (/^timestamp(tz)?$/.test(type)) return { kind: 'timestamp', scale };
  if (type === 'time') return { kind: 'time', scale };
  if (type === 'bool') return { kind: 'boolean' };
  return { kind: type === 'date' || type === 'uuid' ? type : 'other' };
}

function columnOf({ type, modifier, labels, sequence, ...rest }: Described): PortColumn {
  const capacity = labels ? { kind: 'enum' as const, labels } : capacityOf(type, modifier);
  return { ...rest, ...capacity, sequence: sequence ?? undefined };
}

export async function describeTables(client: Client): Promise<PortTable[]> {
  const { rows } = await client.query<Omit<PortTable, 'columns'> & { columns: Described[] }>(TABLES);
  return rows.map((table) => ({ ...table, columns: table.columns.map(columnOf) }));
}

export async function describeSequences(client: Client): Promise<PortSequence[]> {
  return (await client.query<PortSequence>(SEQUENCES)).rows;
}
