import { reason, verbatim } from '../../contracts/reason.js';
import { parseCommand } from '../cics/parse-command.js';
import type { QualifiedName } from '../data/data-item.js';
import type { Token } from '../source/token.js';
import { parseEmbeddedSql } from '../sql/embedded.js';
import { GRAMMARS, VERBS } from './keywords.js';
import { parseAction, peekPhrase } from './parse-action.js';
import { atPartialTest, atPredicate, opensExpression, parseGuard } from './parse-condition.js';
import {
  atOperand,
  nested,
  type Parser,
  parseExpression,
  parseOperand,
  parseQualifiedName,
  parseRange,
  parseReference,
} from './parse-expression.js';
import type { Arm, Block, Loop, Selection, Statement, StatementDetail } from './tree.js';

export function atStatement({ cursor, names }: Parser): boolean {
  const key = cursor.key();
  return (VERBS.has(key) && !names.defines(key)) || cursor.at('NEXT', 'SENTENCE') || cursor.peek().kind === 'exec';
}

export function parseBlock(parser: Parser): Block {
  const from = parser.cursor.index;
  const statements: Statement[] = [];
  while (atStatement(parser)) statements.push(nested(parser, () => parseStatement(parser)));
  return { statements, from, to: parser.cursor.index };
}

function parseIf(parser: Parser): StatementDetail {
  const guard = parseGuard(parser);
  parser.cursor.accept('THEN');
  const yes = parseBlock(parser);
  return { kind: 'if', guard, yes, no: parser.cursor.accept('ELSE') ? parseBlock(parser) : undefined };
}

function parseSubject(parser: Parser): Selection {
  const { cursor } = parser;
  const truth = cursor.acceptAny('TRUE', 'FALSE');
  if (truth) return { kind: 'truth', value: truth === 'TRUE' };
  const start = cursor.index;
  if (!cursor.at('NOT') && (!cursor.at('(') || opensExpression(parser))) {
    const value = parseExpression(parser);
    const isCondition = value.kind === 'reference' && value.condition;
    if (!isCondition && !atPredicate(parser)) return { kind: 'value', value, negated: false };
    cursor.index = start;
  }
  return { kind: 'guard', guard: parseGuard(parser) };
}

function parseObject(parser: Parser, subject: Selection): Selection {
  const { cursor, names } = parser;
  if (cursor.accept('ANY')) return { kind: 'any' };
  const truth = cursor.acceptAny('TRUE', 'FALSE');
  if (truth) return { kind: 'truth', value: truth === 'TRUE' };
  if (subject.kind !== 'value' || names.isCondition(cursor.key())) return { kind: 'guard', guard: parseGuard(parser) };
  if (atPartialTest(parser)) return { kind: 'guard', guard: parseGuard(parser, subject.value) };
  const negated = cursor.accept('NOT');
  const value = parseExpression(parser);
  const thru = cursor.acceptAny('THRU', 'THROUGH') ? parseExpression(parser) : undefined;
  return { kind: 'value', value, thru, negated };
}

function parseEvaluate(parser: Parser): StatementDetail {
  const { cursor } = parser;
  const subjects = [parseSubject(parser)];
  while (cursor.accept('ALSO')) subjects.push(parseSubject(parser));
  if (!cursor.at('WHEN')) cursor.fail(verbatim('WHEN'));
  const arms: Arm[] = [];
  const atArm = (): boolean => cursor.at('WHEN') && cursor.key(1) !== 'OTHER';
  while (atArm()) {
    const at = cursor.index;
    const rows: Selection[][] = [];
    while (atArm()) {
      cursor.next();
      const row = subjects.map((subject, position) => {
        if (position > 0) cursor.expect('ALSO');
        return parseObject(parser, subject);
      });
      rows.push(row);
    }
    arms.push({ at, rows, body: parseBlock(parser) });
  }
  return { kind: 'evaluate', subjects, arms, other: cursor.accept('WHEN', 'OTHER') ? parseBlock(parser) : undefined };
}

function parseLoops(parser: Parser): Loop[] {
  const { cursor } = parser;
  if (cursor.accept('UNTIL')) return [{ until: parseGuard(parser) }];
  const loops: Loop[] = [];
  while (cursor.accept(loops.length === 0 ? 'VARYING' : 'AFTER')) {
    const counter = parseReference(parser);
    cursor.expect('FROM');
    const start = parseExpression(parser);
    const step = cursor.accept('BY') ? parseExpression(parser) : undefined;
    cursor.expect('UNTIL');
    loops.push({ varying: { counter, start, step }, until: parseGuard(parser) });
  }
  return loops;
}

/** Whether `n TIMES` comes next. A paragraph's name may be a number, so only the keyword tells. */
function atTimes(parser: Parser): boolean {
  if (!atOperand(parser)) return false;
  const start = parser.cursor.index;
  parseOperand(parser);
  const found = parser.cursor.at('TIMES');
  parser.cursor.index = start;
  return found;
}

function parsePerform(parser: Parser): StatementDetail {
  const { cursor } = parser;
  const namesProcedure = atOperand(parser) && !cursor.at('FOREVER') && !atTimes(parser);
  const range = namesProcedure ? parseRange(cursor) : undefined;
  const times = atTimes(parser) ? parseOperand(parser) : undefined;
  if (times) cursor.expect('TIMES');
  const forever = cursor.accept('FOREVER') || cursor.accept('UNTIL', 'EXIT');
  cursor.accept('WITH');
  const testAfter = cursor.accept('TEST') && cursor.acceptAny('BEFORE', 'AFTER') === 'AFTER';
  const loops = parseLoops(parser);
  const body = range ? undefined : parseBlock(parser);
  if (body && !cursor.at('END-PERFORM') && !cursor.at('.')) cursor.fail(verbatim('END-PERFORM'));
  return { kind: 'perform', range, body, times, forever, testAfter, loops };
}

function parseSearch(parser: Parser): StatementDetail {
  const { cursor } = parser;
  const all = cursor.accept('ALL');
  const table = parseReference(parser);
  const varying = cursor.accept('VARYING') ? parseReference(parser) : undefined;
  const phrase = peekPhrase(cursor);
  if (phrase?.name === 'AT END') cursor.index += phrase.length;
  const atEnd = phrase?.name === 'AT END' ? parseBlock(parser) : undefined;
  const arms = [];
  do {
    const at = cursor.index;
    cursor.expect('WHEN');
    arms.push({ at, guard: parseGuard(parser), body: parseBlock(parser) });
  } while (!all && cursor.at('WHEN') && cursor.key(1) !== 'OTHER');
  return { kind: 'search', all, table, varying, atEnd, arms };
}

function parseGo(parser: Parser): StatementDetail {
  const { cursor } = parser;
  cursor.accept('TO');
  const targets: QualifiedName[] = [];
  while (atOperand(parser)) targets.push(parseQualifiedName(cursor, reason('expected-paragraph')));
  if (!cursor.accept('DEPENDING')) return { kind: 'go', targets };
  cursor.accept('ON');
  return { kind: 'go', targets, dependingOn: parseOperand(parser) };
}

function parseAlter(parser: Parser): StatementDetail {
  const { cursor } = parser;
  const changes = [];
  do {
    const paragraph = parseQualifiedName(cursor, reason('expected-paragraph'));
    cursor.expect('TO');
    cursor.accept('PROCEED', 'TO');
    changes.push({ paragraph, target: parseQualifiedName(cursor, reason('expected-paragraph')) });
  } while (atOperand(parser));
  return { kind: 'alter', changes };
}

const CONTROL: Record<string, (parser: Parser) => StatementDetail> = {
  IF: parseIf,
  EVALUATE: parseEvaluate,
  PERFORM: parsePerform,
  SEARCH: parseSearch,
  GO: parseGo,
  ALTER: parseAlter,
};

function parseDetail(parser: Parser, verb: string): StatementDetail {
  const grammar = GRAMMARS.get(verb);
  if (grammar) return parseAction(parser, verb, grammar, () => parseBlock(parser));
  const control = CONTROL[verb];
  if (control) return control(parser);
  parser.cursor.expect('SENTENCE');
  return { kind: 'next-sentence' };
}

function parseExec(parser: Parser, { text }: Token, at: number): StatementDetail {
  const language = /^EXEC\w*\s+(\w+)/i.exec(text)?.[1]?.toUpperCase() ?? '';
  if (language === 'CICS') return parseCommand(parser);
  if (language === 'SQL') return parseEmbeddedSql(parser.cursor.tokens, at, parser.names);
  return { kind: 'exec', language, text };
}

function parseStatement(parser: Parser): Statement {
  const { cursor } = parser;
  const from = cursor.index;
  const place = cursor.next();
  if (place.kind === 'exec') {
    const detail = parseExec(parser, place, from);
    return { ...detail, verb: 'EXEC', place, terminated: true, from, to: cursor.index };
  }
  const verb = place.text;
  const detail = parseDetail(parser, verb);
  // An END-PERFORM after an out-of-line PERFORM belongs to an enclosing in-line one.
  const hasEndWord = !(detail.kind === 'perform' && detail.range) && cursor.accept(`END-${verb}`);
  const isRunByHost = parser.isZos && detail.kind === 'action' && detail.markup !== undefined && !detail.phrase;
  const terminated = hasEndWord || isRunByHost;
  return Object.assign(detail, { verb, place, terminated, from, to: cursor.index });
}
