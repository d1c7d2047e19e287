import type { ProgramConfig } from '../../contracts/config.js';
import type { Program } from '../program/program.js';
import type { Token } from '../source/token.js';

const BEYOND_ASCII = /\P{ASCII}/u;

function needsCodePage({ kind, text, prefix }: Token): boolean {
  if (kind === 'picture') return /[NG]/.test(text);
  return prefix !== 'X' && BEYOND_ASCII.test(text);
}

/**
 * The code pages of a program for which `legacy.charset` says none. That of its source counts only if its code or its
 * settings need one. A character in a comment says nothing about the data.
 */
export function defaultCharset(
  { source }: Program,
  { parm, fields }: Pick<ProgramConfig, 'parm' | 'fields'>,
): string[] {
  const isNeeded = source.tokens.some(needsCodePage) || BEYOND_ASCII.test(JSON.stringify([parm, fields]));
  return isNeeded ? ['ascii', source.encoding] : ['ascii'];
}
