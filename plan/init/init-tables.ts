import type { DataFile } from '../../contracts/program-model.js';
import { annotationOf, type TypeDeclaration } from '../../java/java-declarations.js';
import { nameParts, pairNames } from '../../records/mappings/pair-names.js';
import type { JavaClass } from './init-java.js';
import type { PortTypes } from './init-types.js';
import type { Proposal } from './proposal.js';

/** `property` is what the entity calls it. */
interface Column {
  readonly name: string;
  readonly property: string;
}

export interface PortTable {
  readonly name: string;
  readonly columns: readonly Column[];
}

const CREATE_TABLE = /\bCREATE\s+TABLE\s+(?:IF\s+NOT\s+EXISTS\s+)?([^\s(;]+)\s*\(([^;]*)\)/gi;
const NOT_A_COLUMN = /^(?:constraint|primary|foreign|unique|check|key|index|like|exclude)$/i;

/** As Spring Boot names a table or a column by default. */
const inSnakeCase = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z][a-z])/g, '_').toLowerCase();

function columnsOf(type: TypeDeclaration, from: JavaClass, types: PortTypes, isInner = false): Column[] {
  return types.fieldsOf(type, from).flatMap((field) => {
    const inner = !isInner && annotationOf(field, 'Embedded', 'EmbeddedId') && types.named(field.type, from);
    if (inner) return columnsOf(inner, from, types, true);
    const given = annotationOf(field, 'Column', 'JoinColumn')?.values.get('name');
    return [{ name: given ?? inSnakeCase(field.name), property: field.name }];
  });
}

/** The tables that a script makes. */
export function tablesIn(script: string): PortTable[] {
  return [...script.replace(/--.*|\/\*[\s\S]*?\*\//g, '').matchAll(CREATE_TABLE)].map(([, table = '', body = '']) => {
    const entries = body.replace(/\([^()]*\)/g, '').split(',');
    const names = entries.flatMap((entry) => /[\p{L}\p{N}_]+/u.exec(entry)?.[0] ?? []);
    const columns = names.filter((name) => !NOT_A_COLUMN.test(name)).map((name) => ({ name, property: name }));
    return { name: table.replace(/["`]/g, ''), columns };
  });
}

/** The entities among a port's classes, and the tables of `scripted` that its SQL names. */
export function tablesOf(classes: readonly JavaClass[], types: PortTypes, scripted: readonly PortTable[]): PortTable[] {
  const entities = classes.flatMap((holder) =>
    holder.types
      .filter((type) => annotationOf(type, 'Entity', 'Table'))
      .map((type) => {
        const { values } = annotationOf(type, 'Table') ?? {};
        const name = values?.get('name') ?? values?.get('value') ?? inSnakeCase(type.name.replace(/.*\./, ''));
        return { name: [values?.get('schema') ?? [], name].flat().join('.'), columns: columnsOf(type, holder, types) };
      }),
  );
  const sql = classes.flatMap(({ literals }) => literals).join(' ');
  const named = [...sql.matchAll(/\b(?:from|into|update|join)\s+([\w.]+)/gi)].map(([, name = '']) => name);
  const plain = (name: string): string => name.replace(/.*\./, '').toLowerCase();
  const used = scripted.filter(({ name }) => named.some((other) => plain(other) === plain(name)));
  return [...new Map([...used, ...entities].map((table) => [plain(table.name), table])).values()];
}

interface Match {
  readonly table: PortTable;
  readonly share: number;
  readonly names: Record<string, string>;
  readonly unpaired: readonly string[];
}

function match(file: DataFile, table: PortTable): Match {
  const layouts = file.input ? file.layouts : file.written_layouts;
  const named = layouts.flatMap(({ fields }) => fields).filter(({ name }) => name !== 'FILLER' && !name.endsWith(')'));
  const fields = [...new Map(named.map((field) => [field.name, field])).values()];
  const byColumn = pairNames(
    fields,
    table.columns.map(({ name }) => name),
  );
  const spare = table.columns.filter(({ name }) => byColumn.unused.includes(name));
  const byProperty = pairNames(
    fields,
    table.columns.map(({ property }) => property),
  );
  const renamed = byColumn.unpaired.flatMap((field): [string, string][] => {
    const column = spare.find(({ property }) => property === byProperty.pairs.get(field));
    return column ? [[field.name, column.name]] : [];
  });
  const names = Object.fromEntries(renamed);
  const unpaired = byColumn.unpaired.map(({ name }) => name).filter((name) => !Object.hasOwn(names, name));
  return { table, share: fields.length > 1 ? 1 - unpaired.length / fields.length : 0, names, unpaired };
}

/** Whether a port's source names a file, as one that opens it would. */
export function namesFile(code: string, dd: string): boolean {
  const wanted = nameParts(dd).join('');
  return (code.match(/[\p{L}\p{N}_-]+/gu) ?? []).some((word) => nameParts(word).join('').replace(/^dd/, '') === wanted);
}

/** Only an indexed file is surely a table. A port may well read a sequential file into the same entity. */
export function proposeTable(file: DataFile, tables: readonly PortTable[], literals: string): Proposal | undefined {
  const [best, next] = tables.map((table) => match(file, table)).sort((a, b) => b.share - a.share);
  if (!best || best.share < 0.5) return undefined;
  const { table, names, unpaired } = best;
  const doubts = [
    unpaired.length > 0 && `no column was found for ${unpaired.join(', ')}`,
    next?.share === best.share && `${next.table.name} fits as well`,
    (file.organization !== 'indexed' || namesFile(literals, file.dd)) && 'the port may keep it as a file',
  ];
  const value = { table: table.name, names: Object.keys(names).length > 0 ? names : undefined };
  return { key: ['files', file.dd], value, doubt: doubts.find((doubt) => doubt !== false) };
}
