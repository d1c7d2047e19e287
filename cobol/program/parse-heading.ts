import { reason } from '../../contracts/reason.js';
import type { Span } from '../procedure/tree.js';
import type { Cursor } from '../source/cursor.js';
import type { Token } from '../source/token.js';
import { nameInLiteral } from './program-name.js';

/** A PROGRAM-ID or FUNCTION-ID paragraph. */
export interface Heading extends Span {
  readonly kind: 'program' | 'function' | 'prototype';
  readonly place: Token;
  readonly name: string;
  /** What it is linked as. */
  readonly linkedName: string;
  readonly initial: boolean;
}

export function parseHeading(cursor: Cursor, encoding: string): Heading {
  if (cursor.acceptAny('IDENTIFICATION', 'ID')) {
    cursor.expect('DIVISION');
    cursor.accept('.');
  }
  const from = cursor.index;
  const isFunction = cursor.accept('FUNCTION-ID');
  if (!isFunction) cursor.expect('PROGRAM-ID');
  cursor.accept('.');
  const place = cursor.peek();
  const parseName = (): string => {
    if (!['word', 'string', 'number'].includes(cursor.peek().kind)) cursor.fail(reason('expected-program-name'));
    const { kind, text } = cursor.next();
    return kind === 'string' ? nameInLiteral(text, encoding) : text;
  };
  const name = parseName();
  const linkedName = isFunction && cursor.accept('AS') ? parseName() : name;
  const clauses = isFunction
    ? [
        'IS',
        'PROTOTYPE',
        'ENTRY-NAME',
        'COMPAT',
        'LONGUPPER',
        'LONGMIXED',
        'ENTRY-INTERFACE',
        'STATIC',
        'DYNAMIC',
        'DLL',
      ]
    : ['IS', 'INITIAL', 'COMMON', 'RECURSIVE', 'PROGRAM'];
  const written = new Set<string>();
  while (cursor.acceptAny(...clauses)) written.add(cursor.key(-1));
  if (isFunction) cursor.accept('.');
  const kindOfFunction = written.has('PROTOTYPE') ? 'prototype' : 'function';
  const kind = isFunction ? kindOfFunction : 'program';
  return { kind, place, name, linkedName, initial: written.has('INITIAL'), from, to: cursor.index };
}
