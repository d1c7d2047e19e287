import { type Field, isUtf8 } from '../contracts/field.js';
import { hasMachineOrder } from './binary.js';
import { type CodePage, codePage } from './code-page.js';
import { floatFormat, readFloat, writeFloat } from './float.js';
import { readNumber } from './number.js';
import type { RecordStyle } from './style.js';
import { decodeDbcs, encodeDbcs, fitText } from './text.js';
import { convertZoned } from './zoned.js';

/**
 * A copy of `record` in another style, field by field and at the same length. Packed and binary bytes stay whole,
 * a zoned field that holds no number is converted as text, and so is whatever follows the last field.
 */
export function convertRecord(record: Buffer, fields: readonly Field[], from: RecordStyle, to: RecordStyle): Buffer {
  const result = Buffer.from(record);
  const [source, target] = [codePage(from.encoding), codePage(to.encoding)];
  const swapped = Boolean(from.littleEndian) !== Boolean(to.littleEndian);
  let end = 0;
  for (const field of fields) {
    const { type, offset, size } = field;
    end = Math.max(end, offset + size);
    if (offset >= record.length || isUtf8(type)) continue;
    const bytes = result.subarray(offset, offset + size);
    if (type.kind === 'zoned' && readNumber(record, field, from) !== undefined)
      convertZoned(result, field, type, from, to);
    else if (type.kind === 'text' || type.kind === 'edited' || (type.kind === 'zoned' && !type.national)) {
      convertText(bytes, source, target);
    } else if (bytes.length < size) continue;
    else if (type.kind === 'dbcs' && source !== target && source.doubleByte) {
      encodeDbcs(decodeDbcs(bytes, source), size, target).copy(bytes);
    } else if (hasMachineOrder(type) && swapped) bytes.reverse();
    else if (type.kind === 'float' && (swapped || floatFormat(from) !== floatFormat(to))) {
      const value = readFloat(bytes, from);
      if (value) writeFloat(value, size, to).copy(bytes);
    }
  }
  convertText(result.subarray(end), source, target);
  return result;
}

function convertText(bytes: Buffer, source: CodePage, target: CodePage): void {
  // HIGH-VALUES is the same bytes in every code page, and no character at all.
  if (source === target || bytes.every((byte) => byte === 0xff)) return;
  // ASCII says nothing about other bytes: they stay as they are, or go to and from EBCDIC as latin1 does.
  if ((source.name === 'ascii' && !target.ebcdic) || (target.name === 'ascii' && !source.ebcdic)) return;
  const [from, to] = [source, target].map((page) => (page.name === 'ascii' ? codePage('latin1') : page));
  if (from && to) fitText(from.decode(bytes), bytes.length, to).copy(bytes);
}

/** Whether `convertRecord` would leave every record with these fields as it is. */
export function needsNoConversion(fields: readonly Field[], from: RecordStyle, to: RecordStyle): boolean {
  const hasMachineNumbers = fields.some(({ type }) => type.kind === 'float' || hasMachineOrder(type));
  return from.encoding === to.encoding && from.sign === to.sign && !hasMachineNumbers;
}
