import { EXEC_CICS } from '../cics/translate-tokens.js';
import type { DataItem } from '../data/data-item.js';
import { type Edits, printBytes, printName, printWord } from '../probes/print-tokens.js';
import type { ActionStatement } from '../procedure/operands.js';
import type { EmbeddedSql, SqlCondition, Statement } from '../procedure/tree.js';
import { statementsOf } from '../procedure/walk.js';
import { lineage, recordOf } from '../program/item-tree.js';
import type { Program } from '../program/program.js';

export type SqlAction = ActionStatement & { readonly sql: EmbeddedSql };

/** cobc passes no more than 192. */
const MAX_ARGUMENTS = 180;
const TESTS: Record<SqlCondition, string> = {
  SQLERROR: 'SQLCODE < 0',
  'NOT FOUND': 'SQLCODE = 100',
  SQLWARNING: 'SQLWARN0 = "W" OR (SQLCODE > 0 AND SQLCODE NOT = 100)',
};

export function isSql(statement: Statement): statement is SqlAction {
  return statement.kind === 'action' && statement.sql !== undefined;
}

/** How the compiled program tells the host which statement it has reached. */
export function statementId(program: Program, { from }: Statement): string {
  return `${printWord(program.name)} ${from}`;
}

/** The items that the statement hands to the host, after its id. */
export function argumentsOf({ operands }: SqlAction): DataItem[] {
  const items = operands.flatMap(({ value }) => (value.kind === 'reference' && value.item) || []);
  // An array of indicators goes with the group that holds it.
  const whole = items.map((item) => lineage(item).findLast(({ occurs }) => occurs)?.parent ?? item);
  return [...new Set(whole.length > MAX_ARGUMENTS ? whole.map(recordOf) : whole)];
}

function qualified(item: DataItem): string[] {
  const named = lineage(item).filter(({ name }) => name !== 'FILLER');
  return named.flatMap(({ name }, at) => [...(at > 0 ? ['OF'] : []), printName(name)]);
}

/** Takes every EXEC SQL block out of a source, and puts a call of the host where one is a statement to run. */
export function callHostForSql(tokens: Program['source']['tokens'], programs: readonly Program[], edits: Edits): void {
  if (!tokens.some(({ kind }) => kind === 'exec')) return;
  for (const [at, { kind, text }] of tokens.entries()) {
    if (kind === 'exec' && text !== EXEC_CICS)
      edits.replacements.set(at, { to: at + (tokens[at + 1]?.kind === 'period' ? 2 : 1), pieces: [] });
  }
  for (const program of programs) {
    for (const statement of statementsOf(program.procedure).filter(isSql)) {
      const { from, to, sql } = statement;
      const call = [
        'CALL "LOCKSTEP_SQL" USING',
        ...printBytes(statementId(program, statement)),
        ...argumentsOf(statement).flatMap(qualified),
        'RETURN-CODE RETURNING NOTHING END-CALL',
        ...[...sql.jumps].flatMap(([condition, to]) => [`IF ${TESTS[condition]}`, `GO TO ${printName(to)} END-IF`]),
      ];
      // What an INCLUDE brings in may start with a paragraph, before which the sentence must end.
      const endsSentence = program.procedure.paragraphs.some(({ sentences }) => sentences.at(-1)?.to === to);
      const period = endsSentence && tokens[to]?.kind !== 'period' ? ['.'] : [];
      edits.replacements.set(from, { to, pieces: [...(sql.declares ? ['CONTINUE'] : call), ...period] });
    }
  }
}
