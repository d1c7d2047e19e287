// Records that each hold their own length in a field.

import type { DataItem } from '../cobol/data/data-item.js';
import { namedItem } from '../cobol/data/view-rule.js';
import { descendants, inTable, recordOf } from '../cobol/program/item-tree.js';
import { CommandError } from '../contracts/command-error.js';
import type { Field } from '../contracts/field.js';
import { readNumber } from '../records/number.js';
import { showField } from '../records/show-field.js';
import type { RecordStyle } from '../records/style.js';

/** The field that `--length-field` names. */
export function lengthFieldOf(records: readonly DataItem[], written: string): Field {
  const item = namedItem(records, written, '--length-field');
  const { name, offset, size, type } = item;
  if (!type || !('scale' in type) || type.scale !== 0)
    throw new CommandError(`--length-field: ${name} is no whole number. Name the field that has the record's length`);
  const followsTable = descendants(recordOf(item)).some((one) => one.occurs?.dependingOn && one.offset < offset);
  if (inTable(item) || followsTable)
    throw new CommandError(`--length-field: ${name} is in a table, or after one that varies. Name a field before it`);
  return { name, offset, size, type };
}

/** The length of the record that `start` begins with. `most` is the record length. */
export function lengthIn(start: Buffer, field: Field, style: RecordStyle, most: number): number | { fault: string } {
  const least = field.offset + field.size;
  // The reader reports a file that ends within the field.
  if (start.length < least) return least;
  const length = readNumber(start, field, style);
  if (length !== undefined && length >= least && length <= most) return Number(length);
  const shown = showField(start, field, style);
  return {
    fault: `${field.name} is ${shown}, but a record has from ${least} to ${most} bytes. Check --length-field, the copybook and the encoding, or give --record-length`,
  };
}
