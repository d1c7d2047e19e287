import type { FileFraming } from '../../contracts/config.js';
import type { DataFile } from '../../contracts/program-model.js';
import { reason } from '../../contracts/reason.js';
import { conventionsWith, fileSettings, writeInput } from '../../records/conventions.js';
import { withMapping } from '../../records/mappings/open-mapping.js';
import { showField } from '../../records/show-field.js';
import type { ResourceKind } from '../resource-kind.js';

const MISSING = 35;
const DISK_FULL = 34;

function defaultFraming(file: DataFile): FileFraming {
  if (file.print) return 'print';
  if (file.organization === 'line-sequential') return 'lines';
  return file.variable ? 'rdw' : 'fixed';
}

/** A file of the FILE SECTION. */
export const FILE: ResourceKind = {
  organizations: { sequential: 0, 'line-sequential': 1, relative: 2, indexed: 3 },
  holds: 'data',
  isShared: false,
  isTyped: false,
  hasPath: true,

  isLines: ({ organization }) => organization === 'line-sequential',

  uniqueKeys({ keys, sorted_by, unique, max_length }) {
    const sortKey = sorted_by.length > 0 ? sorted_by : [{ offset: 0, size: max_length }];
    return [...keys.filter((key) => !key.duplicates).map((key) => [key]), ...(unique ? [sortKey] : [])];
  },

  conventions(file, target, legacy) {
    const framing = fileSettings(target, file.dd).framing ?? target.framing ?? defaultFraming(file);
    const encoding = target.encoding ?? legacy.encoding;
    return withMapping(file, target, conventionsWith(file, target, legacy, { framing, encoding }));
  },

  fill(file, rows, conventions) {
    // runners/database loads a table.
    if (conventions.mapping?.settings.table) return {};
    const mapped = conventions.mapping?.write(rows);
    if (mapped)
      return Buffer.isBuffer(mapped) ? { file: mapped, stdin: file.dd === 'SYSIN' ? mapped : undefined } : undefined;
    const bytes = writeInput(file, rows, conventions);
    if (!bytes || file.dd !== 'SYSIN') return bytes && { file: bytes };
    return { file: bytes, stdin: writeInput(file, rows, { ...conventions, framing: 'lines' }) ?? bytes };
  },

  fault({ input, output, optional, is_online }) {
    // CICS opens it, and its commands have faults of their own.
    if (is_online) return undefined;
    if (input) return optional ? undefined : { status: MISSING, empties: true, needsWrite: false };
    return output ? { status: DISK_FULL, empties: true, needsWrite: true } : undefined;
  },

  describeFault: ({ dd }, status) =>
    reason(status === MISSING ? 'file-is-missing' : 'file-is-unwritable', { dd, status }),

  describe: ({ organization }) => `${organization} file`,
  shownFields: (_file, fields) => fields,
  showField: (_file, record, field, style) => showField(record, field, style),
};
