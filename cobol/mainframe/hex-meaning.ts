// Whether the bytes of a hexadecimal literal are characters of code page 037, by the bytes alone.
import { EBCDIC_CODES } from '../../records/collation.js';

/** Below this are the control codes that are control codes in ASCII too. */
const FIRST_CHANGED = 0x20;
/** With the cent sign and the not sign. */
const TEXT = /^[ -~\xa2\xac]+$/;
const LINE_ENDS = '\x0d\x15\x25\x3f';
/** So many codes in a row make a table of characters. */
const TABLE_RUN = 8;

const codesOf = (bytes: string): number[] => [...Buffer.from(bytes, 'latin1')];

/** The legacy side's characters for EBCDIC codes. */
export function fromEbcdic(bytes: string): string {
  const characters = codesOf(bytes).map((code) => (code < FIRST_CHANGED ? code : EBCDIC_CODES.indexOf(code)));
  return Buffer.from(characters).toString('latin1');
}

export type HexKind =
  /** Control codes and HIGH-VALUES, which are the same on both sides. */
  'neutral' | 'text' | 'table' | 'bytes';

export function kindOfHex(bytes: string): HexKind {
  const codes = codesOf(bytes);
  const isControl = (code: number): boolean => code < FIRST_CHANGED || code === 0xff;
  if (codes.every(isControl)) return 'neutral';
  // Control codes may end text. Before it, they are more likely the high bytes of a number.
  const end = codes.findLastIndex((code) => !isControl(code) && !LINE_ENDS.includes(String.fromCharCode(code))) + 1;
  if (end === 0 ? [...bytes].every((byte) => LINE_ENDS.includes(byte)) : TEXT.test(fromEbcdic(bytes.slice(0, end))))
    return 'text';
  const startsRun = (code: number, at: number): boolean =>
    Array.from({ length: TABLE_RUN }).every((_, step) => codes[at + step] === code + step);
  return codes.some(startsRun) ? 'table' : 'bytes';
}

/** The start of a feedback code of Language Environment's. Its services give these very bytes, whatever the layout. */
export function isConditionToken(bytes: string): boolean {
  const severity = 256 * bytes.charCodeAt(0) + bytes.charCodeAt(1);
  return bytes.length === 8 && severity <= 4 && ['CEE', 'IGZ'].includes(fromEbcdic(bytes.slice(5)));
}
