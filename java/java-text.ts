import { isUtf8 } from 'node:buffer';
import { readInput } from '../system/input-files.js';

export interface JavaText {
  /** With a space for each comment and literal. */
  readonly code: string;
  readonly comments: string[];
  readonly literals: string[];
  /** The parts of its package's name. */
  readonly inPackage: string[];
}

const UNICODE_ESCAPE = /\\\\|\\u+([0-9a-fA-F]{4})/g;
export const LITERAL_OR_COMMENT =
  /"""(?:\\[\s\S]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g;

/** javac takes one encoding for all the files that it is given. */
export function javaEncoding(files: readonly string[]): 'UTF-8' | 'windows-31j' {
  return files.every((file) => isUtf8(readInput(file))) ? 'UTF-8' : 'windows-31j';
}

/** Takes a Java source apart without a JDK. It need not compile. */
export function splitJava(source: string): JavaText {
  const [comments, literals]: [string[], string[]] = [[], []];
  const code = source
    .replace(UNICODE_ESCAPE, (text, hex?: string) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : text))
    .replace(LITERAL_OR_COMMENT, (text) => {
      (text.startsWith('/') ? comments : literals).push(text);
      return ' ';
    });
  const name = /\bpackage\s+([^;]+);/.exec(code)?.[1];
  return { code, comments, literals, inPackage: name?.split('.').map((part) => part.trim()) ?? [] };
}
