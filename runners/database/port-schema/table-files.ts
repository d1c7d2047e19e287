// The files of one program that its port keeps as tables.

import { Excuses } from '../../../compare/excuses.js';
import type { CompareRule, TargetConfig } from '../../../contracts/config.js';
import type { PortTable } from '../../../contracts/port-tables.js';
import type { DataFile, Slot } from '../../../contracts/program-model.js';
import { reason } from '../../../contracts/reason.js';
import { UserError } from '../../../contracts/user-error.js';
import { fileSettings } from '../../../records/conventions.js';
import type { NestedField } from '../../../records/mappings/bind-fields.js';
import { TableLengths } from '../../../records/mappings/fields-in-use.js';
import { FileMapping } from '../../../records/mappings/file-mapping.js';
import { bindTable, findTable, type TableFile } from '../../../records/mappings/table/bind-table.js';
import { BoundTableForm } from '../../../records/mappings/table/bound-table-form.js';
import type { RecordStyle } from '../../../records/style.js';
import { kindOf } from '../../../resources/kinds.js';

export interface NumberedTableFile extends TableFile {
  /** Its place among the model's files. */
  readonly index: number;
  /** It knows what each column can hold. */
  readonly mapping: FileMapping;
  /** Whether its table is to be as the case left it. That of an old master holds the new one after the run. */
  readonly isOnlyRead: boolean;
  /** Whether it is an output that has a table to itself. */
  readonly canBeStale: boolean;
}

export interface FilesSetting {
  readonly files: readonly DataFile[];
  readonly target: TargetConfig;
  readonly rules: readonly CompareRule[];
  /** That of the COBOL's records. */
  readonly style: RecordStyle;
}

export function namesTables({ files = {} }: TargetConfig): boolean {
  return Object.values(files).some(({ table }) => table !== undefined);
}

export function tableOf(file: DataFile, target: TargetConfig): string | undefined {
  return kindOf(file).hasPath ? fileSettings(target, file.dd).table : undefined;
}

/** Throws what the configuration must mend. */
export function bindTableFiles(
  { files, target, rules, style }: FilesSetting,
  tables: readonly PortTable[],
): NumberedTableFile[] {
  const excuses = new Excuses(rules);
  const kept = files.flatMap((file, index) => {
    const name = tableOf(file, target);
    return name === undefined ? [] : [{ file, index, table: findTable(file.dd, name, tables) }];
  });
  return kept.map(({ file, index, table }) => {
    const { dd } = file;
    const others = kept.filter((other) => other.table === table && other.file !== file).map((other) => other.file);
    const rival = others.find(({ input, output }) => (input && file.input) || (output && file.output));
    if (rival) throw new UserError(reason('table-holds-two-files', { dd, other: rival.dd, table: table.name }));
    const isIgnored = (field: NestedField): boolean => excuses.ignores(dd, field as Slot);
    const lengths = new TableLengths([file.layouts, file.written_layouts], style);
    const setting = { tables, lengths, isIgnored, isUpdatedInPlace: file.output && others.length > 0 };
    const isOnlyRead = !file.output && others.length === 0;
    const mapped = bindTable(file, fileSettings(target, dd), setting);
    const mapping = new FileMapping(file, mapped.settings, new BoundTableForm(mapped), lengths, style, undefined);
    const canBeStale = !file.input && others.length === 0;
    return { ...mapped, index, mapping, isOnlyRead, canBeStale };
  });
}
