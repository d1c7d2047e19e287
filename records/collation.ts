import { codePage } from './code-page.js';

/** Respells the legacy side's text so that its bytes compare as the text does under a collation. */
export function collatorOf(collation: 'ascii' | 'ebcdic' = 'ascii'): (bytes: Buffer) => Buffer {
  if (collation === 'ascii') return (bytes) => bytes;
  const ebcdic = codePage('cp1047');
  const ranks = Array.from({ length: 256 }, (_, byte) => ebcdic.encode(String.fromCharCode(byte))?.[0] ?? byte);
  return (bytes) => Buffer.from(bytes.map((byte) => ranks[byte] ?? byte));
}
