// A `?` has no type of its own. Db2 gives it that of the other operand, and assigns the host variable's value to it.

import { COMPARISONS } from './keywords.js';
import type { Term } from './term.js';
import type { SqlToken } from './tokens.js';
import { isExact, plain } from './value-type.js';

const BINDING: Readonly<Record<string, number>> = { '*': 3, '/': 3, '+': 2, '-': 2 };

function bindingOf(operator: Term | undefined): number {
  const key = operator?.key ?? '';
  return BINDING[key] ?? Number(COMPARISONS.has(key));
}

function otherOperand(terms: readonly Term[], at: number): Term | undefined {
  const isUpperBound = terms[at - 1]?.key === 'AND' && terms[at - 3]?.key === 'BETWEEN';
  const before = isUpperBound ? 1 : bindingOf(terms[at - 1]);
  const after = bindingOf(terms[at + 1]);
  if (after > before) return terms[at + 2];
  if (before === 0) return undefined;
  const operator = isUpperBound ? at - 3 : at - 1;
  return terms[terms[operator - 1]?.key === 'NOT' ? operator - 2 : operator - 1];
}

/** The terms, with each marker of a number as a value of its other operand's type. */
export function typeMarkers(terms: readonly Term[]): Term[] {
  return terms.map((term, at) => {
    const type = term.isMarker ? otherOperand(terms, at)?.type : undefined;
    if (!isExact(type) || !isExact(term.type)) return term;
    const value = `CAST(${term.sql} AS numeric)`;
    if (type.kind === 'decimal') return { ...term, type, sql: `trunc(${value}, ${type.scale})` };
    return { ...term, type: plain(type), sql: `CAST(trunc(${value}) AS bigint)` };
  });
}

export function isMarker(token: SqlToken): boolean {
  return token.kind === 'symbol' && token.text === '?';
}

/** A statement with other tokens in the place of its markers, which count from 0. */
export function replaceMarkers(
  statement: readonly SqlToken[],
  replacement: (marker: SqlToken, number: number) => SqlToken,
): SqlToken[] {
  let number = 0;
  const replace = (token: SqlToken): SqlToken => {
    if (token.kind === 'group') return { ...token, items: token.items.map(replace) };
    return isMarker(token) ? replacement(token, number++) : token;
  };
  return statement.map(replace);
}
