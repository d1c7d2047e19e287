// A loop closes each group when the next one starts, so the last group must be closed after the loop.
import { descendants, isTarget, isWhole, type JavaNode, JUMP_KINDS, LOOP_KINDS, textOf } from '../java-tree.js';
import type { Edit } from './edit.js';
import { isAtHand, variablesAt } from './scope.js';

/** The closing may belong after this many of the statements that follow the loop. */
const MAX_PASSED = 2;
const MAX_CLOSINGS = 4;
const MAX_GUARDS = 4;

/** The calls that a loop makes under a condition: each alone, and those of one block together. */
function closingsIn(loop: JavaNode, variables: readonly JavaNode[]): string[] {
  const fits = (statement: JavaNode): boolean =>
    statement.kind === 'EXPRESSION_STATEMENT' && isAtHand(statement, variables);
  const isCall = ({ children: [call] }: JavaNode): boolean => call?.kind === 'METHOD_INVOCATION';
  const closings = descendants(loop).flatMap(({ kind, children: [, then] }) => {
    if (kind !== 'IF' || !then) return [];
    const statements = (then.kind === 'BLOCK' ? then.children : [then]).filter(fits);
    const calls = statements.filter(isCall).map(textOf);
    return calls.length > 1 ? [calls.join(' '), ...calls] : calls;
  });
  return [...new Set(closings)].slice(0, MAX_CLOSINGS);
}

/** Tests of whether the loop has seen a record, by what it changes. */
function guardsAfter(loop: JavaNode, variables: readonly JavaNode[]): string[] {
  const changed = new Set(descendants(loop).flatMap((node) => (isTarget(node) ? [node.symbol] : [])));
  const guards = variables
    .filter(({ symbol }) => changed.has(symbol))
    .flatMap((variable) => {
      const { name, type } = variable;
      if (isWhole(variable)) return [`${name} > 0`];
      if (type === 'boolean') return [name, `!${name}`];
      return textOf(loop).match(new RegExp(`\\b${name.replaceAll('$', '\\$')}\\s*[!=]=\\s*null`))
        ? [`${name} != null`]
        : [];
    });
  const testsNull = (guard: string): number => Number(guard.endsWith('null'));
  return guards.sort((a, b) => testsNull(b) - testsNull(a)).slice(0, MAX_GUARDS);
}

export function lastGroupEdits(loop: JavaNode): Edit[] {
  const block = loop.parent;
  if (!LOOP_KINDS.includes(loop.kind) || block?.kind !== 'BLOCK') return [];
  const variables = variablesAt(loop);
  const guards = guardsAfter(loop, variables);
  const texts = closingsIn(loop, variables).flatMap((closing) => [
    closing,
    ...guards.map((guard) => `if (${guard}) { ${closing} }`),
  ]);
  const following = block.children.slice(block.children.indexOf(loop) + 1);
  const isOpenEnded = !JUMP_KINDS.includes(block.children.at(-1)?.kind ?? '');
  const places = [
    ...following.map((node) => ({ node, how: 'before' as const })),
    ...(isOpenEnded ? [{ node: block, how: 'append' as const }] : []),
  ].slice(0, 1 + MAX_PASSED);
  return places.flatMap((place, passed) =>
    texts.map((text) => ({ ...place, family: 'last-group', text, oddity: 0.15 * passed })),
  );
}
