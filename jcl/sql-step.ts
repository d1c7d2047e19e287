// A step that runs the SQL statements of its SYSIN: DSNTEP2 and its kin.

import type { Dd, JclStep } from '../contracts/job.js';
import type { Reason } from '../contracts/reason.js';
import { reason, sentences } from '../contracts/reason.js';
import { cardsOf } from './step-program.js';

/** The supplied program that stands in for them all. */
export const SQL_PROCESSOR = 'DSNTEP2';

export function isSqlProcessor(program: string): boolean {
  return /^(DSNTEP[24]|DSNTIAD)$/.test(program);
}

/** What the supplied program has room for. */
const MAX_STATEMENT = 32_700;
const COLUMNS = 72;
const PIECE = /'[^']*'|"[^"]*"|--[^\n]*|\/\*[\s\S]*?\*\/|[\s\S]/g;

/** The cards run on from column 72 to column 1, even within a word or a string. */
export function sqlStatementsIn(cards: readonly string[], parm = ''): string[] {
  let terminator = /SQLTERM\((.)\)/.exec(parm)?.[1] ?? ';';
  const lines = cards.filter((card) => !card.startsWith('*')).map((card) => card.slice(0, COLUMNS).padEnd(COLUMNS));
  const statements = [''];
  for (const [piece] of lines.join('\n').matchAll(PIECE)) {
    const isComment = piece.startsWith('--') || piece.startsWith('/*');
    if (isComment) terminator = /^--#SET\s+TERMINATOR\s+(\S)/i.exec(piece)?.[1] ?? terminator;
    if (piece === terminator) statements.push('');
    else statements[statements.length - 1] += isComment ? ' ' : piece.replaceAll('\n', '');
  }
  return statements.map((text) => text.trim().replace(/('[^']*')| +/g, (_, string) => string ?? ' ')).filter(Boolean);
}

/** As the supplied program reads them. Column 1 has + where the text goes on, and else Q for a query or X. */
function cardsOfStatement(text: string): string[] {
  const pieces = text.match(/[\s\S]{1,79}/g) ?? [];
  const last = /^(SELECT|WITH|\()/i.test(text) ? 'Q' : 'X';
  return pieces.map((piece, at) => `${at === pieces.length - 1 ? last : '+'}${piece}`);
}

/** Has a step run the supplied program. `later` are the steps after it. Gives its statements, or why it cannot run. */
export function adaptSqlStep(step: JclStep, later: readonly JclStep[]): { statements: string[]; obstacle?: Reason } {
  const partsOf = (name: string): Dd[] => step.dds.find((dd) => dd.name === name)?.parts ?? [];
  const fault = (what: Reason): Reason =>
    reason('step-program-fault', { step: step.name, program: step.program, what });
  const [first] = partsOf('SYSIN');
  const cards = cardsOf(step, 'SYSIN');
  if (!first || !cards)
    return { statements: [], obstacle: fault(reason('control-statements-missing', { dsn: first?.dsn ?? 'SYSIN' })) };
  const printed = partsOf('SYSPRINT')[0]?.dsn;
  const isRead = later.some(({ dds }) => dds.some(({ parts }) => parts.some(({ dsn }) => dsn && dsn === printed)));
  if (isRead)
    return { statements: [], obstacle: fault(sentences(reason('sql-listing-read'), reason('step-cure-skip'))) };
  const statements = sqlStatementsIn(cards, step.parm);
  if (statements.some(({ length }) => length > MAX_STATEMENT))
    return {
      statements: [],
      obstacle: fault(sentences(reason('sql-statement-too-long', { most: MAX_STATEMENT }), reason('step-cure-skip'))),
    };
  const given: Dd = { ...first, kind: 'cards', dsn: undefined, cards: statements.flatMap(cardsOfStatement) };
  step.dds = step.dds.map((dd) => (dd.name === 'SYSIN' ? { ...dd, parts: [given] } : dd));
  step.program = SQL_PROCESSOR;
  step.parm = undefined;
  return { statements };
}
