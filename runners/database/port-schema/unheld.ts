// The question that a case raises when the port's tables cannot hold it.
import { ruledOutBy } from '../../../compare/mappings/mapping-log.js';
import { type Reason, reason } from '../../../contracts/reason.js';
import type { Unfit } from '../../../records/mappings/file-mapping.js';
import type { Refusal } from '../pipeline.js';
import type { NumberedTableFile } from './table-files.js';

export interface Unheld {
  /** Undefined if the user has said that such cases are to be left out. */
  readonly question: Reason | undefined;
}

const DUPLICATE_KEY = '23505';
const NO_PARENT = '23503';

function asked({ settings }: NumberedTableFile, question: Reason): Unheld {
  return { question: settings.skip_unfit ? undefined : question };
}

/** The line which says that a file is in the order of its table's key. Undefined unless that key is made of fields. */
function sortedByKey({ file, mapping, stored }: NumberedTableFile): string | undefined {
  const { fields } = mapping.form.place(file.layouts[0]?.fields ?? []).bindings;
  const names = stored.table.key.map((column) => fields.find(({ path }) => path[0] === column)?.field.name);
  if (file.keys.length > 0 || file.unique || names.length === 0 || names.includes(undefined)) return undefined;
  return `inputs: {${file.dd}: {sorted_by: [${names.join(', ')}], unique: true}}`;
}

function unheldRows(mapped: NumberedTableFile, why: Reason, own: string | undefined): Unheld {
  const { dd } = mapped.file;
  const line = own ?? `target.files.${dd}.skip_unfit: true`;
  return asked(mapped, reason('table-cannot-hold', { dd, table: mapped.stored.table.name, why, line }));
}

export function unheldValue(mapped: NumberedTableFile, unfit: Unfit): Unheld {
  const { field, portField, why } = unfit;
  const line = ruledOutBy(unfit, mapped.mapping);
  return asked(mapped, reason('input-unfit', { dd: mapped.file.dd, field: field.name, portField, why, line }));
}

export function unheldOrder(mapped: NumberedTableFile): Unheld {
  return unheldRows(mapped, reason('table-loses-order', { key: mapped.stored.table.key }), sortedByKey(mapped));
}

export function unheldRow(mapped: NumberedTableFile, { code, message }: Refusal): Unheld {
  const why = reason('table-refuses-row', { said: message });
  if (code === NO_PARENT) return unheldRows(mapped, why, `target.files.${mapped.file.dd}.foreign_keys: false`);
  return unheldRows(mapped, why, code === DUPLICATE_KEY ? sortedByKey(mapped) : undefined);
}
