import type { Row } from '../contracts/case.js';
import type { TargetConfig } from '../contracts/config.js';
import type { Written } from '../contracts/observation.js';
import type { DataFile } from '../contracts/program-model.js';
import { type Conventions, fileSettings } from '../records/conventions.js';
import { kindOf } from '../resources/kinds.js';

export interface UpdatedFile {
  readonly file: DataFile;
  readonly rows: readonly Row[];
  readonly written: Written;
  readonly data: Buffer | null;
}

/**
 * Whether neither side has changed a file that the program may update. The port need not then write it again, though
 * its results have another path or framing.
 */
export function isLeftAsGiven(
  { file, rows, written: { records }, data }: UpdatedFile,
  target: TargetConfig,
  conventions: () => Conventions,
): boolean {
  const isUnchanged = records.length === rows.length && records.every((record, at) => rows[at]?.bytes.equals(record));
  if (!file.input || !isUnchanged || !kindOf(file).hasPath) return false;
  const { path, result } = fileSettings(target, file.dd);
  if (!data) return result !== undefined && result !== path;
  return kindOf(file).fill(file, rows, conventions())?.file?.equals(data) === true;
}
