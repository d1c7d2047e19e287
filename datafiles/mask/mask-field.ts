import { createHmac } from 'node:crypto';
import type { Field } from '../../contracts/field.js';
import { codePage } from '../../records/code-page.js';
import { absolute } from '../../records/decimal.js';
import { readNumber, writeNumber } from '../../records/number.js';
import type { RecordStyle } from '../../records/style.js';
import { decodeDbcs, decodeNational, encodeDbcs, fitText } from '../../records/text.js';
import { maskText } from './mask-text.js';

/** Tells whether a name is one of these, in any letter case and without its subscripts. `*` matches anything. */
export function nameMatcher(patterns: readonly string[]): (name: string) => boolean {
  const sources = patterns.map((pattern) =>
    pattern
      .trim()
      .split('*')
      .map((part) => part.replace(/[$()+.?[\\\]^{|}]/g, '\\$&'))
      .join('.*'),
  );
  const matches = new RegExp(`^(${sources.join('|')})(\\(.*)?$`, 'i');
  return (name) => patterns.length > 0 && matches.test(name);
}

/** Replaces one field of a record in place. `pattern` is that of its date, where one is declared. */
export function maskField(key: Buffer, record: Buffer, field: Field, style: RecordStyle, pattern?: string): void {
  const { type, offset, size } = field;
  const bytes = record.subarray(offset, offset + size);
  const number = readNumber(record, field, style);
  if (number !== undefined) {
    const masked = BigInt(maskText(key, String(absolute(number)).padStart(pattern?.length ?? 0, '0'), pattern));
    if (number !== 0n) writeNumber(record, field, number < 0n ? -masked : masked, style);
    return;
  }
  if (bytes.every((byte) => byte === 0) || bytes.every((byte) => byte === 0xff)) return;
  const encoding = type.kind === 'text' && type.utf8 ? 'utf-8' : style.encoding;
  const page = codePage(encoding === 'ascii' ? 'latin1' : encoding);
  const text = page.decode(bytes);
  if (type.kind === 'float' || type.kind === 'address') bytes.fill(0);
  else if (type.kind === 'national')
    Buffer.from(maskText(key, decodeNational(bytes)), 'utf16le')
      .swap16()
      .copy(bytes);
  else if (type.kind === 'dbcs') encodeDbcs(maskText(key, decodeDbcs(bytes, page)), bytes.length, page).copy(bytes);
  else if (/[\p{Cc}\ufffd]/u.test(text.replace(/[ \0]+$/, ''))) {
    // It is no text, so any of its bytes may be a part of a packed number, and none can stay.
    const noise = createHmac('sha256', key).update(bytes).digest('hex').toUpperCase();
    fitText(noise.padEnd(bytes.length, noise), bytes.length, page).copy(bytes);
  } else fitText(maskText(key, text, pattern), bytes.length, page).copy(bytes);
}
