import type { FileSettings, TargetConfig } from '../../contracts/config.js';
import type { DataFile } from '../../contracts/program-model.js';
import { type Conventions, fileSettings, recordFraming } from '../conventions.js';
import { TableLengths } from './fields-in-use.js';
import type { FileForm } from './file-form.js';
import { FileMapping } from './file-mapping.js';
import { CopybookForm } from './forms/copybook-form.js';
import { CsvForm } from './forms/csv-form.js';
import { JsonForm } from './forms/json-form.js';
import { TableForm } from './table/table-form.js';

export function isMapped({ format, copybook, table }: FileSettings): boolean {
  return (format ?? copybook ?? table) !== undefined;
}

export function withoutMappings(target: TargetConfig): TargetConfig {
  const kept = Object.entries(target.files ?? {}).filter(([, settings]) => !isMapped(settings));
  return { ...target, files: Object.fromEntries(kept) };
}

/** JSON is UTF-8. Delimited text is in the encoding of the port's other files, and UTF-8 in place of ASCII. */
function encodingOf(settings: FileSettings, target: TargetConfig, { target: style }: Conventions): string {
  if (!settings.format) return style.encoding;
  const given = settings.encoding ?? (settings.format === 'csv' ? target.encoding : 'utf-8');
  return given ?? (style.encoding === 'ascii' ? 'utf-8' : style.encoding);
}

function formOf(file: DataFile, target: TargetConfig, conventions: Conventions, lengths: TableLengths): FileForm {
  const settings = fileSettings(target, file.dd);
  if (settings.table !== undefined) return new TableForm(file, settings);
  const { copybooks = {}, literals = [], identifiers = [] } = target.facts ?? {};
  if (settings.copybook !== undefined) {
    const framings = { input: recordFraming(conventions.framing), result: recordFraming(conventions.resultFraming) };
    return new CopybookForm(settings, copybooks[settings.copybook] ?? [], conventions.target, framings);
  }
  const encoding = encodingOf(settings, target, conventions);
  if (settings.format !== 'csv') return new JsonForm(settings, encoding, { literals, identifiers });
  const layouts = (file.input ? file.layouts : file.written_layouts).map(({ fields }) => lengths.fullest(fields));
  return new CsvForm(settings, encoding, { literals, identifiers }, [...new Set(layouts)]);
}

/** Pairing names takes far longer than converting a record, so each file has one mapping for each target. */
const opened = new WeakMap<DataFile, WeakMap<TargetConfig, Conventions>>();

/**
 * The conventions of a file, with its mapping if the port keeps it in another form. The port's values are then read into
 * records like the COBOL's own.
 */
export function withMapping(file: DataFile, target: TargetConfig, conventions: Conventions): Conventions {
  const settings = fileSettings(target, file.dd);
  if (!isMapped(settings)) return conventions;
  const { legacy } = conventions;
  const byTarget = opened.get(file) ?? new WeakMap<TargetConfig, Conventions>();
  const known = byTarget.get(target);
  if (known?.legacy.sign === legacy.sign && known.legacy.encoding === legacy.encoding) return known;
  const lengths = new TableLengths([file.layouts, file.written_layouts], legacy);
  const form = formOf(file, target, conventions, lengths);
  const datePattern = settings.date_format ?? (settings.copybook === undefined ? undefined : 'yyyymmdd');
  const mapping = new FileMapping(file, settings, form, lengths, legacy, datePattern);
  const framings = settings.format ? ({ framing: 'lines', resultFraming: 'lines' } as const) : {};
  const mapped = { ...conventions, ...framings, target: legacy, mapping };
  opened.set(file, byTarget.set(target, mapped));
  return mapped;
}
