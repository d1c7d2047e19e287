import { reason } from '../../contracts/reason.js';
import type { Names } from '../program/names.js';
import type { Cursor } from '../source/cursor.js';
import { type Parser, parseReference } from './parse-expression.js';
import { atStatement, parseBlock } from './parse-statement.js';
import type { Block, ErrorHandler, Paragraph, Procedure, Reference, Signature } from './tree.js';

export function atProgramBoundary(cursor: Cursor): boolean {
  return (
    cursor.done ||
    cursor.at('END', 'PROGRAM') ||
    cursor.at('END', 'FUNCTION') ||
    cursor.at('FUNCTION-ID') ||
    cursor.at('IDENTIFICATION', 'DIVISION') ||
    cursor.at('ID', 'DIVISION') ||
    cursor.at('PROGRAM-ID')
  );
}

function parseHeader(parser: Parser): Pick<Procedure, 'using' | 'header'> {
  const { cursor } = parser;
  const from = cursor.index;
  const using: Reference[] = [];
  const parameters: Signature['parameters'][number][] = [];
  let byValue = false;
  if (cursor.accept('USING')) {
    while (!cursor.at('.') && !cursor.at('RETURNING')) {
      const way = cursor.acceptAny('REFERENCE', 'VALUE');
      if (way) byValue = way === 'VALUE';
      if (way || cursor.acceptAny('BY', 'OPTIONAL')) continue;
      const parameter = parseReference(parser);
      using.push(parameter);
      if (parameter.item) parameters.push({ item: parameter.item, byValue });
    }
  }
  const returning = cursor.accept('RETURNING') ? parseReference(parser) : undefined;
  const to = cursor.index;
  cursor.expect('.');
  return {
    using,
    header: returning?.item && { from, to, returning, signature: { parameters, result: returning.item } },
  };
}

/** Reads a USE sentence, and returns what an error declarative applies to. */
function parseUse(cursor: Cursor): string[] | undefined {
  const sentence: string[] = [];
  while (!cursor.accept('.')) sentence.push(cursor.next().text);
  if (!sentence.includes('ERROR') && !sentence.includes('EXCEPTION')) return undefined;
  const noise = ['GLOBAL', 'AFTER', 'STANDARD', 'ERROR', 'EXCEPTION', 'PROCEDURE', 'ON'];
  return sentence.filter((word) => !noise.includes(word));
}

/** Reads from after `PROCEDURE DIVISION` to the end of the program or the start of a nested one. */
export function parseProcedure(cursor: Cursor, names: Names, isZos: boolean): Procedure {
  const parser: Parser = {
    cursor,
    names,
    argumentStarts: new Set(),
    invoked: new Map(),
    isZos,
    depth: 0,
    inException: false,
  };
  const { using, header } = parseHeader(parser);
  const paragraphs: Paragraph[] = [];
  const handlers: ErrorHandler[] = [];
  let sentences: Block[] | undefined;
  let section: string | undefined;
  let declarative = false;
  const open = (name?: string): Block[] => {
    const list: Block[] = [];
    paragraphs.push({ name, section, declarative, sentences: list, place: cursor.peek() });
    return list;
  };

  while (!atProgramBoundary(cursor)) {
    const { kind, text } = cursor.peek();
    const isLabel = kind === 'word' || kind === 'number';
    if (cursor.accept('.')) continue;
    if (cursor.accept('DECLARATIVES')) declarative = true;
    else if (cursor.accept('END', 'DECLARATIVES')) [declarative, section, sentences] = [false, undefined, undefined];
    else if (cursor.accept('USE')) {
      const applies = parseUse(cursor);
      if (applies && section) handlers.push({ section, applies });
    } else if (atStatement(parser)) {
      sentences ??= open();
      sentences.push(parseBlock(parser));
      // EXEC SQL INCLUDE needs no period, and what it brings in may start with a paragraph.
      const isBeforeLabel = cursor.peek(-1).kind === 'exec' && ['.', 'SECTION'].includes(cursor.key(1));
      if (!atProgramBoundary(cursor) && !isBeforeLabel) cursor.expect('.');
    } else if (isLabel && cursor.key(1) === 'SECTION') {
      section = text;
      sentences = open();
      cursor.index += cursor.peek(2).kind === 'number' ? 3 : 2;
    } else if (isLabel && cursor.key(1) === '.' && !/^(END-(IF|PERFORM|EVALUATE|READ|SEARCH)|ELSE)$/.test(text)) {
      sentences = open(text);
      cursor.next();
    } else cursor.fail(reason('expected-statement'));
  }
  return { using, header, paragraphs, handlers, argumentStarts: parser.argumentStarts, invoked: parser.invoked };
}
