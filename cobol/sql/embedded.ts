import { reason } from '../../contracts/reason.js';
import type { DataItem } from '../data/data-item.js';
import type { Action, Operand, SqlCondition } from '../procedure/tree.js';
import { lineage } from '../program/item-tree.js';
import type { Names } from '../program/names.js';
import type { Token } from '../source/token.js';
import { allTokens, findKeys, keyOf, SqlCursor, type SqlToken, tokenise } from './tokens.js';

const read = new WeakMap<Token, SqlToken[]>();

/** In GET DIAGNOSTICS, a host variable that follows the number of a CONDITION is no indicator. */
function withoutIndicator({ indicator, ...token }: SqlToken): SqlToken[] {
  return indicator ? [token, { ...token, text: indicator }] : [token];
}

/** The tokens between EXEC SQL and END-EXEC. None for another token. */
export function sqlTokensOf(token: Token): SqlToken[] {
  const text = token.kind === 'exec' ? /^EXEC\w*\s+SQL\b(.*)END-EXEC$/is.exec(token.text)?.[1] : undefined;
  if (text === undefined) return [];
  if (!read.has(token)) {
    const tokens = tokenise(text, token).filter((part) => keyOf(part) !== ';');
    read.set(token, keyOf(tokens[0]) === 'GET' ? tokens.flatMap(withoutIndicator) : tokens);
  }
  return read.get(token) ?? [];
}

export function hostItem(names: Names, name: string): DataItem | undefined {
  return names.resolve(name.split('.').reverse()).item;
}

/** The name that `hostItem` finds an item by. */
export function hostName(item: DataItem | undefined): string {
  const names = item ? lineage(item).flatMap(({ name }) => (name === 'FILLER' ? [] : name)) : [];
  return names.reverse().join('.');
}

/** The word that starts at a token, with its hyphens. */
function wordAt(tokens: readonly SqlToken[], at: number): { word: string; rest: SqlToken[] } {
  const first = tokens[at];
  const cursor = first && new SqlCursor(tokens.slice(at), first.place);
  return { word: cursor?.cobolWord(reason('expected-sql-name')) ?? '', rest: cursor?.until() ?? [] };
}

/** Where a FETCH has the name of its cursor: in the last word before INTO. */
export function fetchedCursorAt(tokens: readonly SqlToken[]): number {
  const end = tokens.findIndex((token) => keyOf(token) === 'INTO' || keyOf(token) === 'FOR');
  return tokens.slice(0, end < 0 ? undefined : end).findLastIndex(({ glued }) => !glued);
}

function cursorNamed(tokens: readonly SqlToken[]): string | undefined {
  const verb = keyOf(tokens[0]);
  if (verb === 'OPEN' || verb === 'CLOSE') return wordAt(tokens, 1).word;
  if (verb === 'FETCH') return wordAt(tokens, fetchedCursorAt(tokens)).word;
  const current = findKeys(tokens, 'WHERE', 'CURRENT', 'OF');
  return current < 0 ? undefined : wordAt(tokens, current + 3).word;
}

/** WHENEVER holds for what follows it in the source, whatever the flow of control. */
function jumpsAfter(blocks: readonly SqlToken[][]): Map<SqlCondition, string> {
  const jumps = new Map<SqlCondition, string>();
  for (const tokens of blocks.filter(([verb]) => keyOf(verb) === 'WHENEVER')) {
    const word = keyOf(tokens[1]);
    const condition = word === 'SQLERROR' || word === 'SQLWARNING' ? word : 'NOT FOUND';
    const go = Math.max(findKeys(tokens, 'TO'), findKeys(tokens, 'GOTO'));
    if (go < 0) jumps.delete(condition);
    else jumps.set(condition, wordAt(tokens, go + 1).word);
  }
  return jumps;
}

/** The host variables that a statement sets, as opposed to those that it only reads. */
export function receivingTokens(tokens: readonly SqlToken[]): SqlToken[] {
  const verb = keyOf(tokens[0]);
  if (verb === 'SET' || verb === 'GET')
    return allTokens(tokens.filter((_, at) => keyOf(tokens[at + 1]) === '=')).filter(({ kind }) => kind === 'host');
  const into = findKeys(tokens, 'INTO');
  const list = into < 0 ? [] : tokens.slice(into + 1);
  const end = list.findIndex((token) => token.kind !== 'host' && keyOf(token) !== ',');
  return list.slice(0, end < 0 ? undefined : end).filter(({ kind }) => kind === 'host');
}

/**
 * The EXEC SQL block at `at` as a statement that reads its operands after USING and sets those after INTO, which is all
 * that most analyses need to know. It never fails: the precompiler reports what is wrong.
 */
export function parseEmbeddedSql(source: readonly Token[], at: number, names: Names): Action {
  const blocks = (part: readonly Token[]): SqlToken[][] => part.filter(({ kind }) => kind === 'exec').map(sqlTokensOf);
  const [before, tokens = []] = [blocks(source.slice(0, at)), ...blocks(source.slice(at, at + 1))];
  const verb = keyOf(tokens[0]);
  const declares = /^(DECLARE|INCLUDE|WHENEVER|BEGIN|END)$/.test(verb);
  const name = declares ? undefined : cursorNamed(tokens);
  const declared = (name === undefined ? [] : [...before.toReversed(), ...blocks(source.slice(at))])
    .filter(([first]) => keyOf(first) === 'DECLARE')
    .map((block) => wordAt(block, 1))
    .find(({ word, rest }) => word === name && findKeys(rest, 'CURSOR') >= 0)?.rest;
  const area = hostItem(names, 'SQLCA');
  const status = area ? [area] : ['SQLCODE', 'SQLSTATE'].flatMap((word) => hostItem(names, word) ?? []);

  const set = receivingTokens(tokens);
  const used = allTokens([...tokens, ...(verb === 'OPEN' ? (declared ?? []) : [])]).filter(
    (token) => token.kind === 'host' && !set.includes(token),
  );
  const itemsOf = (hosts: readonly SqlToken[]): DataItem[] =>
    hosts.flatMap(({ text, indicator }) => [text, indicator].flatMap((word) => (word && hostItem(names, word)) || []));
  const operands = (role: string, items: readonly DataItem[]): Operand[] =>
    [...new Set(items)].map((item) => ({
      role,
      rounded: false,
      value: { kind: 'reference', name: [item.name], item, subscripts: [], from: at, to: at + 1 },
    }));
  return {
    kind: 'action',
    operands: declares ? [] : [...operands('USING', itemsOf(used)), ...operands('INTO', [...itemsOf(set), ...status])],
    keywords: new Set(),
    procedures: [],
    sql: {
      tokens,
      cursor: name === undefined ? undefined : { name, declared },
      declares,
      jumps: jumpsAfter(before),
      status,
    },
  };
}
