// The clauses with which a statement works on many rows at once.

import type { SqlToken } from './tokens.js';
import { findKeys, keyOf } from './tokens.js';

export interface RowsClause {
  /** The statement without the clause. */
  readonly tokens: SqlToken[];
  /** The n of FOR n ROWS, if there is one. */
  readonly count?: SqlToken;
  /** NOT ATOMIC CONTINUE ON SQLEXCEPTION. */
  readonly continues: boolean;
}

const NOT_ATOMIC = ['NOT', 'ATOMIC', 'CONTINUE', 'ON', 'SQLEXCEPTION'];

function startsRows(token: SqlToken, at: number, tokens: readonly SqlToken[]): boolean {
  return keyOf(token) === 'FOR' && /^ROWS?$/.test(keyOf(tokens[at + 2])) && keyOf(tokens[at - 1]) !== 'OPTIMIZE';
}

function without(tokens: readonly SqlToken[], keys: readonly string[]): SqlToken[] {
  const at = findKeys(tokens, ...keys);
  return at < 0 ? [...tokens] : tokens.toSpliced(at, keys.length);
}

/** Takes FOR n ROWS out of a statement, at any depth, and with it ATOMIC or NOT ATOMIC. */
export function takeRowsClause(statement: readonly SqlToken[]): RowsClause {
  let count: SqlToken | undefined;
  let continues = false;
  const take = (tokens: readonly SqlToken[]): SqlToken[] => {
    const inner = tokens.map((token) => (token.kind === 'group' ? { ...token, items: take(token.items) } : token));
    const at = inner.findIndex(startsRows);
    count ??= at < 0 ? undefined : inner[at + 1];
    if (!count) return inner;
    continues ||= findKeys(inner, ...NOT_ATOMIC) >= 0;
    return without(without(at < 0 ? inner : inner.toSpliced(at, 3), NOT_ATOMIC), ['ATOMIC']);
  };
  const tokens = take(statement);
  return { tokens, count, continues };
}

/** The n of FOR ROW n OF ROWSET. */
export function rowOfRowset(tokens: readonly SqlToken[]): SqlToken | undefined {
  const at = findKeys(tokens, 'OF', 'ROWSET');
  return at > 0 && keyOf(tokens[at - 2]) === 'ROW' ? tokens[at - 1] : undefined;
}
