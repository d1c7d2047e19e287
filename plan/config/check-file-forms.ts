import type { FileSettings } from '../../contracts/config.js';
import { namedPath } from '../open-portfolio.js';
import type { ConfigFile } from './read-config.js';

const ONLY_FOR_CSV = ['delimiter', 'other_delimiters', 'skip_columns', 'quote', 'header'] as const;
const ONLY_FOR_FORMS = ['port_fields', 'date_format', 'as_text'] as const;
const ONLY_FOR_TABLES = ['order', 'first_index', 'columns', 'foreign_keys'] as const;
const NOT_FOR_TABLES = ['path', 'result', 'framing', 'result_framing', 'sign', 'encoding'] as const;
const CONVERSIONS = ['names', 'dates', 'values', 'nulls', 'skip_unfit'] as const;
const ONLY_FOR_RECORDS = ['framing', 'result_framing', 'sign', 'copybook'] as const;

/** Fails on a setting that the file's form would leave without effect. `at` leads to the file's settings. */
export function checkFileForm(file: ConfigFile, at: readonly PropertyKey[], settings: FileSettings): void {
  const { format, copybook, delimiter = ',', quote = '"' } = settings;
  const refuse = (keys: readonly (keyof FileSettings)[], why: string): void => {
    const key = keys.find((one) => settings[one] !== undefined);
    if (key) file.fail([...at, key], `${key} ${why}`);
  };
  if (format !== 'csv') refuse(ONLY_FOR_CSV, 'is for delimited text. Add format: csv, or remove it');
  if (format) refuse(ONLY_FOR_RECORDS, `does not go with format: ${format}. Remove one of them`);
  else if (copybook === undefined) refuse(ONLY_FOR_FORMS, 'needs a format or a copybook. Add one, or remove it');
  if (format || copybook) refuse(['table'], 'does not go with a format or a copybook. Remove one of them');
  else if (!settings.table) refuse(CONVERSIONS, 'needs a format, a copybook or a table. Add one, or remove it');
  if (settings.table) refuse(NOT_FOR_TABLES, 'does not go with table. Remove one of them');
  else refuse(ONLY_FOR_TABLES, 'needs a table. Add one, or remove it');
  if (quote !== '' && delimiter.includes(quote))
    file.fail([...at, 'delimiter'], 'the delimiter holds the quote. Change one of them, or set quote: none');
  if (copybook !== undefined) namedPath(file, [...at, 'copybook'], copybook);
}
