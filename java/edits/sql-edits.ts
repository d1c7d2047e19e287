// The usual mistakes in a port's SQL, in its reading of NULL, and in its transactions.
import { argumentsOf, BIG_DECIMAL, isLiteral, type JavaNode, JUMP_KINDS, STRING, textOf } from '../java-tree.js';
import { callsMethod, type Edit, replacing, withCall } from './edit.js';
import { variablesAt } from './scope.js';

const STATEMENT = /^"+\s*(SELECT|INSERT|UPDATE|DELETE|MERGE|WITH)\b/i;

/** Each match is replaced by itself. */
const CHANGES: readonly (readonly [RegExp, string])[] = [
  [/(?<!\b(?:LEFT|RIGHT|FULL|OUTER|CROSS|INNER)\s+)\b(INNER\s+)?JOIN\b/gi, 'LEFT JOIN'],
  [/\bLEFT\s+(OUTER\s+)?JOIN\b/gi, 'JOIN'],
  // Db2 refuses a second row with the same key, and the COBOL may count on that.
  [/("\s*\+\s*")?\s*\bON\s+CONFLICT\b[\s\S]*?(?=\s*"+$)/gi, ''],
  [/([<>])=/g, '$1'],
  [/(?<![<>-])([<>])(?![=>])/g, '$1='],
  [/\bAND\b/gi, 'OR'],
  [/\bOR\b/gi, 'AND'],
  [/\bIS\s+NULL\b/gi, 'IS NOT NULL'],
  [/\bIS\s+NOT\s+NULL\b/gi, 'IS NULL'],
  [/\bCOALESCE\(([\w.]+),[^()]*\)/gi, '$1'],
  [/\s+(DESC|DISTINCT|NULLS\s+(FIRST|LAST))\b/gi, ''],
  [/\bUNION\s+ALL\b/gi, 'UNION'],
  [/\bUNION\b(?!\s+ALL)/gi, 'UNION ALL'],
  [/\bMIN\(/gi, 'MAX('],
  [/\bMAX\(/gi, 'MIN('],
];

/** The Java text of an SQL statement, with each of its changes. */
export function changedStatements(java: string): string[] {
  if (!STATEMENT.test(java)) return [];
  return CHANGES.flatMap(([pattern, by]) =>
    [...java.matchAll(pattern)].map(({ 0: found, 1: kept = '', index }) => {
      const replacement = by.replace('$1', () => kept);
      return java.slice(0, index) + replacement + java.slice(index + found.length);
    }),
  );
}

const isFixedText = (node: JavaNode): boolean =>
  node.type === STRING && (isLiteral(node) || (node.kind === 'PLUS' && node.children.every(isFixedText)));

/** `getLong` gives zero for NULL. */
function nullKept(node: JavaNode): string[] {
  const [read] = callsMethod(node, BIG_DECIMAL, 'valueOf') ? argumentsOf(node) : [];
  const losesNull = read && callsMethod(read, 'java.sql.ResultSet', 'getInt', 'getLong', 'getDouble');
  return losesNull ? [withCall(read, 'getBigDecimal')] : [];
}

export function sqlEdits(node: JavaNode): Edit[] {
  const isWhole = isFixedText(node) && !(node.parent && isFixedText(node.parent));
  return replacing(node, 'sql', isWhole ? changedStatements(textOf(node)) : nullKept(node));
}

/** A commit or a rollback that is missing where a unit of work is left. */
export function transactionEdits(node: JavaNode): Edit[] {
  if (!JUMP_KINDS.includes(node.kind) || node.parent?.kind !== 'BLOCK') return [];
  const connections = variablesAt(node).filter(({ type }) => type === 'java.sql.Connection');
  return connections.flatMap(({ name }) =>
    ['rollback', 'commit'].map((verb) => ({
      family: 'sql',
      node,
      how: 'before',
      text: `${name}.${verb}();`,
      oddity: 0.3,
    })),
  );
}
