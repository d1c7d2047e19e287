import { type Field, isUtf8 } from '../contracts/field.js';
import { codePage } from './code-page.js';
import { readFloat, shortestDecimal } from './float.js';
import { formatDecimal, readNumber } from './number.js';
import { NATIVE, type RecordStyle } from './style.js';
import { decodeDbcs, decodeNational } from './text.js';

export const INVALID = 'invalid ';

/**
 * A field for people to read: text, edited numbers too, without trailing spaces, and other numbers exactly, with their
 * declared decimals. Bytes that are not a number are shown in hex, as `invalid X'4040'`.
 */
export function showField(record: Buffer, field: Field, style: RecordStyle = NATIVE): string {
  const { type, offset, size } = field;
  if (type.kind === 'zoned' || type.kind === 'packed' || type.kind === 'binary') {
    const value = readNumber(record, field, style);
    if (value !== undefined) return formatDecimal(value, type.scale);
  }
  const bytes = record.subarray(offset, offset + size);
  switch (type.kind) {
    case 'text':
    case 'edited':
      return trimEnd(codePage(isUtf8(type) ? 'utf-8' : style.encoding).decode(bytes), ' ');
    case 'national':
      return trimEnd(decodeNational(bytes), ' \u3000');
    case 'dbcs':
      return trimEnd(decodeDbcs(bytes, codePage(style.encoding)), ' \u3000');
    case 'address':
      return showHex(bytes);
    default: {
      const float = type.kind === 'float' && bytes.length === size ? readFloat(bytes, style) : undefined;
      if (!float) return INVALID + showHex(bytes);
      const { value, scale } = shortestDecimal(float);
      return formatDecimal(value, scale);
    }
  }
}

export const showHex = (bytes: Buffer): string => `X'${bytes.toString('hex').toUpperCase()}'`;

function trimEnd(text: string, spaces: string): string {
  let end = text.length;
  while (end > 0 && spaces.includes(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end);
}
