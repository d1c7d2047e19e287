import { isUtf8 as isUtf8Bytes } from 'node:buffer';
import type { FieldType } from '../contracts/field.js';
import { type CodePage, SHIFT_IN, SHIFT_OUT } from './code-page.js';

export const spaceOf = (page: CodePage): number => (page.ebcdic ? 0x40 : 0x20);

/** `text` in exactly `size` bytes: padded with spaces or cut between characters, with `?` for one that `page` lacks. */
export function fitText(text: string, size: number, page: CodePage): Buffer {
  const fitted = Buffer.alloc(size, spaceOf(page));
  let bytes = page.encode(text);
  if (!bytes || bytes.length > size) {
    const characters = [...text].slice(0, size).map((character) => (page.encode(character) ? character : '?'));
    for (
      bytes = page.encode(characters.join(''));
      bytes && bytes.length > size;
      bytes = page.encode(characters.join(''))
    ) {
      // No character takes more than five bytes, even with its shift codes.
      characters.length -= Math.ceil((bytes.length - size) / 5);
    }
  }
  bytes?.copy(fitted);
  return fitted;
}

/** A DBCS item is stored without the shift codes that the same characters would need in text. */
export function decodeDbcs(bytes: Buffer, page: CodePage): string {
  const shifts = page.ebcdic && page.doubleByte;
  return page.decode(shifts ? Buffer.concat([Buffer.of(SHIFT_OUT), bytes, Buffer.of(SHIFT_IN)]) : bytes);
}

export function encodeDbcs(text: string, size: number, page: CodePage): Buffer {
  if (!page.doubleByte) return fitText(text.replace(/\u3000+$/, ''), size, page);
  const pair = (character: string) => {
    const bytes = page.encode(character);
    const bare = page.ebcdic ? bytes?.subarray(1, -1) : bytes;
    return bare?.length === 2 ? bare : undefined;
  };
  const padded = [...text.trimEnd().padEnd(size / 2, '\u3000')];
  return Buffer.concat(
    padded.flatMap((character) => pair(character) ?? pair('？') ?? []),
    size,
  );
}

export function decodeNational(bytes: Buffer): string {
  return Buffer.from(bytes.subarray(0, bytes.length & ~1))
    .swap16()
    .toString('utf16le');
}

/** A DBCS item with the double-byte space for each pair of spaces. In EBCDIC they are the same bytes. */
export function withWideSpaces(bytes: Buffer, page: CodePage): Buffer {
  const result = Buffer.from(bytes);
  const wide = page.doubleByte && !page.ebcdic ? page.encode('\u3000') : undefined;
  for (let at = 0; wide && at + 1 < bytes.length; at += 2) if (bytes.readUInt16BE(at) === 0x2020) wide.copy(result, at);
  return result;
}

/** Whether a PIC U field is given UTF-8, with no more characters than it has. True for any other field. */
export function suitsUtf8(bytes: Buffer, type: FieldType): boolean {
  if (type.kind !== 'text' || !type.utf8) return true;
  return isUtf8Bytes(bytes) && [...bytes.toString().replace(/ +$/, '')].length <= (type.characters ?? bytes.length);
}
