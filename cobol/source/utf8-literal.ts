import { codePage } from '../../records/code-page.js';

const ESCAPE = /\\(?:\\|u([\dA-Fa-f]{4})|U00(0[\dA-Fa-f]{5}|10[\dA-Fa-f]{4}))/g;

/** The UTF-8 bytes that a U literal stands for, from its bytes in the source. Each is one character. */
export function utf8Literal(bytes: string, encoding: string): string {
  const written = codePage(encoding).decode(Buffer.from(bytes, 'latin1'));
  const text = written.replace(ESCAPE, (_, short?: string, long?: string) => {
    const digits = short ?? long;
    return digits ? String.fromCodePoint(Number.parseInt(digits, 16)) : '\\';
  });
  return Buffer.from(text).toString('latin1');
}
