// Which column stands for each field of a file that the port keeps as a table.

import type { FileSettings } from '../../../contracts/config.js';
import { withoutSubscripts } from '../../../contracts/field.js';
import type { PortColumn, PortTable } from '../../../contracts/port-tables.js';
import type { DataFile } from '../../../contracts/program-model.js';
import { reason } from '../../../contracts/reason.js';
import { UserError } from '../../../contracts/user-error.js';
import { type BoundFields, bindFields, holdersOf, type NestedField } from '../bind-fields.js';
import type { TableLengths } from '../fields-in-use.js';
import { settingFor } from '../pair-names.js';
import type { Path } from '../value.js';
import { isBookkeeping, isNamedForCounting, isVersion, numberingColumn } from './spare-columns.js';
import { childrenOf, rowShape, type TableTree, tablesNamed } from './table-shape.js';

/** A table, or a child table, that holds a part of a file. */
export interface StoredTable extends TableTree {
  readonly children: readonly StoredTable[];
  /** The columns that stand for a field. They alone are read back. */
  readonly paired: readonly PortColumn[];
  /** The column that keeps the order of the records, or of the entries of an OCCURS. */
  readonly numbering?: PortColumn;
  /** The columns that get a value when a case is loaded. The others get their defaults. */
  readonly given: readonly PortColumn[];
  /** For a child, how many entries its OCCURS has. */
  readonly room: number;
}

export interface TableFile {
  readonly file: DataFile;
  readonly settings: FileSettings;
  readonly stored: StoredTable;
}

export interface TableSetting {
  readonly tables: readonly PortTable[];
  readonly lengths: TableLengths;
  /** Whether a compare rule ignores a field. */
  readonly isIgnored: (field: NestedField) => boolean;
  /** Whether another of the program's files gives the table its rows, as an old master does for the new one. */
  readonly isUpdatedInPlace: boolean;
}

type Attempt = { readonly tree: TableTree; readonly bound: readonly BoundFields[] };

const namesAlong = (path: Path): string[] => path.filter((step) => typeof step === 'string');

export function allStored(stored: StoredTable): StoredTable[] {
  return [stored, ...stored.children.flatMap(allStored)];
}

export function findTable(dd: string, name: string, tables: readonly PortTable[]): PortTable {
  const [table, ...others] = tablesNamed(name, tables);
  if (table && others.length === 0) return table;
  const known = (table ? [table, ...others] : tables).map((one) => (table ? `${one.schema}.${one.name}` : one.name));
  if (known.length === 0) throw new UserError(reason('table-not-made', { dd, table: name }));
  throw new UserError(reason('table-unknown', { dd, table: name, known }));
}

/** Ids, audit stamps and child tables are offered only if some field has no partner without them. */
function bestAttempt(
  file: DataFile,
  table: PortTable,
  { tables, lengths }: TableSetting,
  settings: FileSettings,
): Attempt {
  const layouts = [...new Set([...file.written_layouts, ...file.layouts].map(({ fields }) => lengths.fullest(fields)))];
  const named = Object.values(settings.names ?? {});
  const hasOccurs = layouts.some((fields) => fields.some((one) => holdersOf(one).some(({ entry }) => entry)));
  const families = hasOccurs ? [[], childrenOf(table, tables, named)] : [[]];
  const attempts = families.flatMap((children) =>
    [(column: PortColumn) => !isBookkeeping(column, table), () => true].map((isOffered): Attempt => {
      const tree = { table, link: new Map(), children };
      const shape = rowShape(tree, isOffered);
      return { tree, bound: layouts.map((fields) => bindFields(fields, shape, settings)) };
    }),
  );
  const unpaired = ({ bound }: Attempt): number => bound.flatMap((one) => one.unpaired).length;
  return attempts.reduce((best, other) => (unpaired(other) < unpaired(best) ? other : best));
}

export function columnAt(tree: TableTree, path: Path): PortColumn | undefined {
  const [name, ...rest] = namesAlong(path);
  const child = rest.length > 0 ? tree.children.find(({ table }) => table.name === name) : undefined;
  return child ? columnAt(child, rest) : tree.table.columns.find((column) => column.name === name);
}

class TableBinder {
  private readonly paired: Set<PortColumn | undefined>;

  constructor(
    private readonly file: DataFile,
    private readonly settings: FileSettings,
    private readonly setting: TableSetting,
    private readonly attempt: Attempt,
  ) {
    const paths = this.all.flatMap(({ bindings }) => bindings.fields.map(({ path }) => path));
    this.paired = new Set(paths.map((path) => columnAt(attempt.tree, path)));
  }

  private get all(): readonly BoundFields[] {
    return this.attempt.bound;
  }

  private spareIn({ table, link }: TableTree): PortColumn[] {
    return table.columns.filter((column) => !this.paired.has(column) && !link.has(column.name));
  }

  private isSet(column: PortColumn): boolean {
    return settingFor(this.settings.columns, column) !== undefined;
  }

  private columnNamed(name: string, among: readonly PortColumn[]): PortColumn {
    const column = among.find((one) => one.name.toLowerCase() === name.toLowerCase());
    if (column) return column;
    const known = among.map((one) => one.name);
    throw new UserError(reason('table-column-unknown', { dd: this.file.dd, column: name, known }));
  }

  private numberingOf(tree: TableTree): PortColumn | undefined {
    const { order } = this.settings;
    const found = numberingColumn(
      this.spareIn(tree).filter((column) => !this.isSet(column)),
      tree.table,
    );
    if (tree.link.size > 0) return found;
    if (order !== undefined) return order === 'none' ? undefined : this.columnNamed(order, tree.table.columns);
    return this.file.keys.length > 0 || this.setting.isUpdatedInPlace ? undefined : found;
  }

  stored(tree: TableTree, place: readonly string[] = []): StoredTable {
    const { table, link } = tree;
    const lists = this.all
      .flatMap(({ bindings }) => bindings.lists)
      .filter(({ path }) => `${namesAlong(path)}` === `${place}`);
    const children = tree.children
      .map((child) => this.stored(child, [...place, child.table.name]))
      .filter((child) => child.paired.length > 0 || child.children.length > 0);
    const numbering = this.numberingOf(tree);
    const linked = [...link.keys(), ...children.flatMap((child) => [...child.link.values()])];
    const isGiven = (column: PortColumn): boolean => {
      if (this.paired.has(column) || column === numbering || linked.includes(column.name)) return true;
      if (this.isSet(column) || column.sequence !== undefined) return true;
      return !column.has_default && (!column.nullable || isVersion(column));
    };
    return {
      table,
      link,
      children,
      numbering,
      paired: table.columns.filter((column) => this.paired.has(column)),
      given: table.columns.filter((column) => !column.is_computed && isGiven(column)),
      room: Math.max(0, ...lists.map(({ room }) => room)),
    };
  }

  /**
   * An FD often has only the key and one text for the rest, which another layout takes apart. If the program does write
   * such a text as it is, the comparison finds that it has no column.
   */
  private isWholeArea(field: NestedField, lacking: readonly (readonly NestedField[])[]): boolean {
    const isInside = ({ offset, size }: NestedField): boolean =>
      offset >= field.offset && offset + size <= field.offset + field.size;
    const takesItApart = ({ bindings }: BoundFields, at: number): boolean =>
      lacking[at]?.length === 0 && bindings.fields.some((binding) => isInside(binding.field));
    const isRead = this.file.layouts.some(({ fields }) => fields.some((own) => own === field));
    return field.type.kind === 'text' && !isRead && this.all.some(takesItApart);
  }

  /** A port that is given nothing, or something made up, in a column that it needs would seem to be wrong. */
  check(stored: StoredTable): void {
    const { dd, input, output, organization } = this.file;
    const table = stored.table.name;
    const [ambiguous] = this.all.flatMap((one) => one.ambiguous);
    if (ambiguous)
      throw new UserError(reason('names-ambiguous', { field: ambiguous.name, candidates: ambiguous.candidates }));
    const parts = allStored(stored);
    const spare = parts.flatMap((part) => this.spareIn(part));
    for (const name of Object.keys(this.settings.columns ?? {})) this.columnNamed(name, spare);
    const unexplained = parts.flatMap((part) =>
      this.spareIn(part).filter(
        (column) =>
          !isBookkeeping(column, part.table) &&
          !this.isSet(column) &&
          !(column === part.numbering && isNamedForCounting(column)),
      ),
    );
    const lacking = this.all.map((one) => one.unpaired.filter((field) => !this.setting.isIgnored(field)));
    const unpaired = lacking.flat().filter((field) => !this.isWholeArea(field, lacking));
    const fields = [...new Set(unpaired.map(({ name }) => withoutSubscripts(name)))];
    const columns = unexplained.map(({ name }) => name);
    if (fields.length > 0 && columns.length > 0)
      throw new UserError(reason('table-fields-unpaired', { dd, table, fields, columns }));
    if (fields.length > 0 && output) throw new UserError(reason('table-lacks-fields', { dd, table, fields }));
    const isMadeUp = (column: PortColumn): boolean =>
      column.kind !== 'timestamp' && parts.some((part) => part.given.includes(column) && part.numbering !== column);
    const needy = input ? unexplained.find(isMadeUp) : undefined;
    if (needy) throw new UserError(reason('table-column-needs-value', { dd, table, column: needy.name }));
    if (organization === 'relative' && !stored.numbering)
      throw new UserError(reason('table-lacks-slot', { dd, table }));
  }
}

/** Throws what the configuration must mend. */
export function bindTable(file: DataFile, settings: FileSettings, setting: TableSetting): TableFile {
  const table = findTable(file.dd, settings.table ?? '', setting.tables);
  const attempt = bestAttempt(file, table, setting, settings);
  const binder = new TableBinder(file, settings, setting, attempt);
  const stored = binder.stored(attempt.tree);
  binder.check(stored);
  return { file, settings, stored };
}
