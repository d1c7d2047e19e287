import type { Rewrites } from '../probes/rewrites.js';
import { isAction } from '../procedure/operands.js';
import { statementsOf } from '../procedure/walk.js';
import type { Program } from '../program/program.js';
import { tokenAt } from './entry-tokens.js';

/** cobc would give a NOT ON EXCEPTION to the DISPLAY or ACCEPT before it. IBM's have no such phrase. */
export function correctExceptionPhrases({ procedure }: Program, rewrites: Rewrites): void {
  for (const statement of statementsOf(procedure)) {
    const phrase = statement.kind === 'action' ? statement.phrase : undefined;
    if (phrase?.name !== 'EXCEPTION' || !phrase.on || !phrase.not || phrase.not.from < phrase.on.to) continue;
    const last = phrase.on.statements.at(-1);
    const isOpen = last !== undefined && isAction(last, 'DISPLAY', 'ACCEPT') && !last.terminated && !last.phrase;
    if (isOpen) rewrites.replace(tokenAt(phrase.on.to), () => ['CONTINUE NOT']);
  }
}
