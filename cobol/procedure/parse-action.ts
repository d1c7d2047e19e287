import { anyOf } from '../../contracts/any-of.js';
import { reason } from '../../contracts/reason.js';
import type { Cursor } from '../source/cursor.js';
import type { Grammar } from './keywords.js';
import { atOperand, type Parser, parseExpression, parseOperand, parseRange } from './parse-expression.js';
import { parseMarkup } from './parse-markup.js';
import type { Action, Block, Operand, PhraseName, ProcedureRange } from './tree.js';

interface PhraseStart {
  readonly name: PhraseName;
  readonly negated: boolean;
  readonly length: number;
}

const PHRASE_WORDS: ReadonlyMap<string, PhraseName> = new Map([
  ['END', 'AT END'],
  ['INVALID', 'INVALID KEY'],
  ['SIZE', 'SIZE ERROR'],
  ['OVERFLOW', 'OVERFLOW'],
  ['EXCEPTION', 'EXCEPTION'],
  ['END-OF-PAGE', 'END-OF-PAGE'],
  ['EOP', 'END-OF-PAGE'],
]);

/** The conditional phrase that comes next, if one does. */
export function peekPhrase(cursor: Cursor): PhraseStart | undefined {
  const negated = cursor.at('NOT');
  let length = negated ? 1 : 0;
  if (cursor.key(length) === 'AT' || cursor.key(length) === 'ON') length += 1;
  const name = PHRASE_WORDS.get(cursor.key(length));
  if (!name) return undefined;
  const following = cursor.key(length + 1);
  if (name === 'SIZE ERROR' && following !== 'ERROR') return undefined;
  if (name === 'AT END' && ['PROGRAM', 'FUNCTION', 'DECLARATIVES'].includes(following)) return undefined;
  const hasSecondWord = name === 'SIZE ERROR' || (name === 'INVALID KEY' && following === 'KEY');
  return { name, negated, length: length + (hasSecondWord ? 2 : 1) };
}

/** Keywords that are a verb or a boundary elsewhere, and belong to this verb only before certain words. */
function atBorrowedKeyword(verb: string, cursor: Cursor, role: string): boolean {
  if (verb === 'START') return cursor.at('NOT') && role === 'KEY';
  if (verb === 'EXIT') return cursor.at('PERFORM') && cursor.key(-1) === 'EXIT' && exitsPerform(cursor);
  if (verb === 'SET') return cursor.at('ENTRY') && cursor.key(-1) === 'TO';
  return verb === 'OPEN' && cursor.at('READ', 'ONLY');
}

/** In `EXIT PERFORM X`, with X on the same line as a PERFORM that starts its own, the EXIT does nothing. */
function exitsPerform(cursor: Cursor): boolean {
  return cursor.peek().line === cursor.peek(-1).line;
}

function parseOperands(parser: Parser, verb: string, grammar: Grammar): Omit<Action, 'kind' | 'phrase'> {
  const { cursor, names } = parser;
  const operands: Operand[] = [];
  const keywords = new Set<string>();
  const procedures: ProcedureRange[] = [];
  const takesNoOperand = ['CONTINUE', 'EXIT', 'GOBACK', 'COMMIT', 'ROLLBACK'].includes(verb);
  let role = '';
  while (!peekPhrase(cursor) && !cursor.at('NEXT', 'SENTENCE')) {
    const key = cursor.key();
    const isKeyword = (grammar.roles.has(key) || grammar.options.has(key)) && !names.defines(key);
    if (isKeyword || atBorrowedKeyword(verb, cursor, role)) {
      keywords.add(cursor.next().text);
      if (grammar.roles.has(key)) role = key.startsWith('EQUAL') ? '=' : key;
    } else if (cursor.accept('PROCEDURE')) {
      cursor.accept('IS');
      procedures.push(parseRange(cursor));
    } else if (role === '=' && operands.at(-1)?.role !== '=') {
      operands.push({ role, value: parseExpression(parser), rounded: false });
      break;
    } else if (atOperand(parser) && !(takesNoOperand && role === '')) {
      operands.push({ role, value: parseOperand(parser), rounded: cursor.at('ROUNDED') });
    } else break;
  }
  if (grammar.needs.length > 0 && !grammar.needs.some((word) => keywords.has(word))) {
    cursor.fail(reason('expected-keyword-of-verb', { keywords: anyOf(grammar.needs), verb }));
  }
  const endsInRole = grammar.needs.includes(role) && operands.at(-1)?.role !== role && verb !== 'SET';
  if (endsInRole && verb !== 'INSPECT') cursor.fail(reason('expected-operand-after', { role }));
  return { operands, keywords, procedures };
}

/** Reads what follows a verb that takes a list of operands. */
export function parseAction(parser: Parser, verb: string, grammar: Grammar, parseBlock: () => Block): Action {
  const { cursor } = parser;
  const head = verb === 'JSON' || verb === 'XML' ? parseMarkup(parser) : parseOperands(parser, verb, grammar);
  const { inException } = parser;
  // IBM's DISPLAY and ACCEPT have no such phrase, so it is that of the statement around them.
  const leavesNot = parser.isZos && inException && (verb === 'DISPLAY' || verb === 'ACCEPT');
  let phrase: Action['phrase'];
  for (let next = peekPhrase(cursor); next && grammar.phrases.includes(next.name); next = peekPhrase(cursor)) {
    const side = next.negated ? 'not' : 'on';
    if (phrase && (phrase[side] || (phrase.name !== next.name && verb !== 'CALL'))) break;
    if (leavesNot && next.negated && !phrase) break;
    cursor.index += next.length;
    parser.inException ||= next.name === 'EXCEPTION' && !next.negated;
    const { name, on, not } = phrase ?? { name: next.name };
    phrase = next.negated ? { name, on, not: parseBlock() } : { name, on: parseBlock(), not };
    parser.inException = inException;
  }
  return { kind: 'action', ...head, phrase };
}
