import type { Case } from '../contracts/case.js';
import type { TargetConfig } from '../contracts/config.js';
import type { DataFile } from '../contracts/program-model.js';
import { fileSettings, recordFraming } from '../records/conventions.js';
import { convertRecord } from '../records/convert-record.js';
import { frame } from '../records/framing.js';
import type { RecordStyle } from '../records/style.js';
import { conventionsOf, kindOf } from './kinds.js';

/** With several, some are left when a port writes fewer over them and does not cut the file short. */
const STALE_RECORDS = 4;

/** What an earlier run has left in an output, as the port spells it. */
export interface Stale {
  readonly bytes: Buffer;
  /** Each of its records, with its framing. */
  readonly record: Buffer;
}

/** Whether the configuration gives an output's path to anything else too, or has it read from another. */
function sharesPath(file: DataFile, target: TargetConfig): boolean {
  const own = fileSettings(target, file.dd);
  const path = own.result ?? own.path;
  if (path === undefined) return false;
  const others = Object.values(target.files ?? {}).filter((other) => other !== own);
  const taken = others.flatMap((other) => [other.path, other.result]);
  if (typeof target.stdout === 'object') taken.push(target.stdout.path);
  const isMoved = file.extends === true && (own.path ?? path) !== path;
  return isMoved || taken.includes(path) || path.includes('{file:');
}

/** A file that is read too starts with the case's own records. */
export function canBeStale(file: DataFile): boolean {
  return file.output && !file.input && kindOf(file).hasPath && !kindOf(file).startsEmpty;
}

/** Undefined for a file that the case does not start with stale content. */
export function staleContent(
  { stale }: Pick<Case, 'stale'>,
  file: DataFile,
  target: TargetConfig,
  legacy: RecordStyle,
): Stale | undefined {
  if (!stale?.includes(file.dd) || !canBeStale(file) || sharesPath(file, target)) return undefined;
  if (fileSettings(target, file.dd).table) return undefined;
  const { resultFraming, target: style } = conventionsOf(file, target, legacy);
  const text = Buffer.alloc(file.max_length, 'STALE.');
  const line = file.print && resultFraming === 'asa' ? Buffer.concat([Buffer.from(' '), text]) : text;
  const spelt = convertRecord(line, [], legacy, style);
  const framing = recordFraming(resultFraming);
  const count = file.keys.length > 0 ? 1 : STALE_RECORDS;
  return {
    bytes: frame(Array(count).fill(spelt), framing, style.encoding),
    record: frame([spelt], framing === 'bdw' ? 'rdw' : framing, style.encoding),
  };
}

/** What a port has added to stale content, or undefined if that is no longer at the start of the file. */
export function afterStale(data: Buffer | null, { bytes }: Stale): Buffer | undefined {
  return data?.subarray(0, bytes.length).equals(bytes) ? data.subarray(bytes.length) : undefined;
}
