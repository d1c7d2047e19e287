import { basename, extname } from 'node:path';
import { codePage } from '../../records/code-page.js';
import type { SourceText } from '../source/read-source.js';
import type { Token } from '../source/token.js';

/** The name of a program or entry that a literal's bytes spell. */
export function nameInLiteral(bytes: string, encoding: string): string {
  const text = /[\x80-\xff]/.test(bytes) ? codePage(encoding).decode(Buffer.from(bytes, 'latin1')) : bytes;
  return text.trim().toUpperCase();
}

/** The name of the member that a source is. */
export function memberOf(path: string): string {
  return basename(path, extname(path)).toUpperCase();
}

/** A source whose first program has its member's name, if that is among `members`. */
export function withMemberName(source: SourceText, members: readonly string[] = []): SourceText {
  const { path, tokens } = source;
  const member = memberOf(path);
  const keyword = members.includes(member) ? tokens.findIndex(({ text }) => text === 'PROGRAM-ID') : -1;
  if (keyword < 0) return source;
  const first = keyword + (tokens[keyword + 1]?.kind === 'period' ? 2 : 1);
  const isName = ({ text }: Token, at: number): boolean =>
    at === first || (tokens[at - 1]?.text === 'PROGRAM' && text.toUpperCase() === tokens[first]?.text.toUpperCase());
  const renamed = tokens.map(
    (token, at): Token => (isName(token, at) ? { ...token, kind: 'word', text: member } : token),
  );
  return { ...source, tokens: renamed };
}
