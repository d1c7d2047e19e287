// SELECT FROM FINAL TABLE and OLD TABLE: a query of the rows that a change works on.
import { reason } from '../../contracts/reason.js';
import type { Place } from '../../contracts/user-error.js';
import type { SqlToken } from './tokens.js';
import { findKeys, keyOf, notCovered, SqlCursor } from './tokens.js';
import type { Change } from './translate-change.js';
import { ChangeTranslator } from './translate-change.js';
import type { Query } from './translate-query.js';
import type { Translator } from './translator.js';

export interface SelectedChange extends Pick<Query, 'sql' | 'otherOrders'> {
  readonly change: Change;
  /** The INSERT, UPDATE or DELETE. */
  readonly tokens: readonly SqlToken[];
  /** The query around it. */
  readonly query: SqlToken[];
}

const VERBS: Readonly<Record<string, RegExp>> = { FINAL: /^(INSERT|UPDATE)$/, OLD: /^(UPDATE|DELETE)$/ };
const ROWS = '"changed rows"';

/** Where FINAL or OLD stands in a query that selects from a change, or -1. */
export function changeAt(tokens: readonly SqlToken[]): number {
  if (keyOf(tokens[0]) !== 'SELECT') return -1;
  const from = Math.max(...Object.keys(VERBS).map((word) => findKeys(tokens, 'FROM', word, 'TABLE', '(')));
  return from < 0 ? -1 : from + 1;
}

/** PostgreSQL returns only the new values of an UPDATE. Another part of the same statement still sees the old ones. */
function commonTables({ text, searched }: Change, verb: string, isOld: boolean): string {
  if (isOld && verb === 'UPDATE') return `WITH "the change" AS (${text}), ${ROWS} AS (SELECT * FROM ${searched})`;
  return `WITH ${ROWS} AS (${text} RETURNING *)`;
}

export function selectFromChange(translator: Translator, whole: readonly SqlToken[], place: Place): SelectedChange {
  const at = changeAt(whole);
  const word = keyOf(whole[at]);
  const tokens = whole[at + 2]?.items ?? [];
  const verb = keyOf(tokens[0]);
  if (!VERBS[word]?.test(verb)) throw notCovered(reason('uncovered-change-source', { word, what: verb }), place);
  if (findKeys(tokens, 'INCLUDE', '(') >= 0)
    throw notCovered(reason('uncovered-change-source', { word, what: 'INCLUDE' }), place);
  const change = new ChangeTranslator(translator, new SqlCursor(tokens.slice(1), place), verb).run();
  const outer = whole.toSpliced(at + 1, 2);
  // The rows of an INSERT are returned in the order in which they were given.
  const sequence = findKeys(outer, 'ORDER', 'BY', 'INPUT', 'SEQUENCE');
  const query = sequence < 0 ? outer : outer.toSpliced(sequence, 4);
  translator.sources.standFor(whole[at], change.table, ROWS);
  translator.outermost = undefined;
  const { sql, otherOrders } = translator.fetched(query);
  const head = commonTables(change, verb, word === 'OLD');
  const others = sequence < 0 ? otherOrders : [];
  return { sql: `${head} ${sql}`, otherOrders: others.map((other) => `${head} ${other}`), change, tokens, query };
}
