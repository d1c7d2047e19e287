import type { Place } from '../../contracts/user-error.js';

/**
 * One token of a program after COPY and REPLACE. Comments, comment entries (AUTHOR and its kin), listing statements,
 * inactive debugging lines and separator commas and semicolons are gone, and continued lines are joined.
 *
 * | Kind | `text` |
 * |---|---|
 * | `word` | In upper case, decoded (so it may be Japanese) |
 * | `number` | As written, with its sign and its decimal point or comma: `05`, `-1.50`, `1.5E+3` |
 * | `string` | The bytes that the literal stands for, one character each (latin1), quotes and hex undone |
 * | `picture` | The character string after PIC or PICTURE [IS], in upper case |
 * | `symbol` | One of `( ) : + - * / ** = < > <= >= <> &` |
 * | `period` | `.` as a separator |
 * | `exec` | All of `EXEC … END-EXEC`, decoded, with its commas and letter case |
 */
export interface Token extends Place {
  readonly kind: 'word' | 'number' | 'string' | 'picture' | 'symbol' | 'period' | 'exec';
  readonly text: string;
  readonly column: number;
  /** On a string: its prefix in upper case (X, Z, N, NX, G or U). A Z literal has its NUL, and a U literal is UTF-8. */
  readonly prefix?: string;
  /** On a word of a source that has JSON or XML statements: its letters as they were written. */
  readonly written?: string;
  /** On a hexadecimal string: its bytes spelt EBCDIC text, and are now that text. */
  readonly wasEbcdic?: boolean;
  /** On a string that has been put into a code of two bytes a character: the space of that code. */
  readonly wideSpace?: number;
}
