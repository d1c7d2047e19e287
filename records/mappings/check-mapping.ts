import type { FileSettings } from '../../contracts/config.js';
import { withoutSubscripts } from '../../contracts/field.js';
import type { DataFile } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { UserError } from '../../contracts/user-error.js';
import { holdersOf, namedFields } from './bind-fields.js';
import { isMapped } from './open-mapping.js';

const MAPPED_ORGANIZATIONS = ['sequential', 'line-sequential', 'indexed', 'gsam', 'segment'];
const MAX_NAMED = 12;

/** Refuses a mapping that the file cannot have. `ownFiles` are those whose settings are for this program alone. */
export function checkMapping(file: DataFile, settings: FileSettings, ownFiles: readonly string[] = []): void {
  if (!isMapped(settings)) return;
  const { dd } = file;
  const organizations = settings.table ? [...MAPPED_ORGANIZATIONS, 'relative'] : MAPPED_ORGANIZATIONS;
  if (file.print || !organizations.includes(file.organization))
    throw new UserError(reason(settings.table ? 'table-not-for-file' : 'mapping-not-for-file', { dd }));
  if (file.input && (settings.skip_columns || settings.other_delimiters))
    throw new UserError(reason('mapping-only-for-output', { dd }));
  const fields = namedFields([...file.layouts, ...file.written_layouts].flatMap((layout) => layout.fields));
  if (fields.length === 0) throw new UserError(reason('mapping-needs-fields', { dd }));
  const own = [...new Set(fields.map(({ name }) => withoutSubscripts(name)))];
  const others = fields.flatMap((field) => [field.name, ...field.aliases, ...holdersOf(field).map(({ name }) => name)]);
  const known = new Set(['*', ...own, ...others]);
  const { names, dates, values, nulls = [], as_text = [] } = settings;
  const given = [...Object.keys({ ...names, ...dates, ...values }), ...nulls, ...as_text];
  const name = given.find((one) => !known.has(one.toUpperCase()));
  const isOwn = ownFiles.some((one) => one.toUpperCase() === dd.toUpperCase());
  if (isOwn && name !== undefined)
    throw new UserError(reason('mapping-names-no-field', { dd, name, known: own.slice(0, MAX_NAMED) }));
}
